// Packages that come without types.
declare module "gltf-validator";
