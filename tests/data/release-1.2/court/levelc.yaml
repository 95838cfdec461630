textures.paths: [textures]
lunx.far: 1024
models.moving:
  item_gem: {file: models/pyramid.obj, scale: 0.25}
  monster_hopper: {file: models/hopper.gltf, clips: [hop]}
