// Loads what `levelc --profile engine` writes. Copy this file into a game.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @typedef {import("three/addons/loaders/GLTFLoader.js").GLTF} GLTF */

const fullLight = new THREE.DataTexture(new Uint8Array(4).fill(255));
fullLight.needsUpdate = true;

/**
 * Shows the panorama in the direction of each pixel, so that the sky has no distance.
 * @param {THREE.Texture} panorama
 */
function skyMaterial(panorama) {
    return new THREE.ShaderMaterial({
        uniforms: { panorama: { value: panorama } },
        vertexShader: `varying vec3 ray;
            void main() {
                ray = (modelMatrix * vec4(position, 1)).xyz - cameraPosition;
                gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1);
            }`,
        fragmentShader: `uniform sampler2D panorama;
            varying vec3 ray;
            void main() {
                vec2 angles = vec2(atan(ray.z, ray.x), acos(normalize(ray).y));
                gl_FragColor = texture2D(panorama, angles / radians(vec2(360, 180)) + vec2(0.5, 0));
            }`,
    });
}

/**
 * @param {THREE.Mesh<THREE.BufferGeometry, THREE.Material>} mesh
 * @param {GLTF} level
 */
async function dress(mesh, level) {
    const material = mesh.material;
    const lightmap = material.userData.gltfExtensions?.MOZ_lightmap;
    if (material.opacity === 0) {
        mesh.visible = false; // collision, or a volume
    } else if (material.userData.panorama !== undefined) {
        mesh.material = skyMaterial(await level.parser.getDependency("texture", material.userData.panorama));
    } else if (lightmap && material instanceof THREE.MeshStandardMaterial) {
        const texture = await level.parser.getDependency("texture", lightmap.index);
        texture.channel = lightmap.texCoord;
        texture.colorSpace = THREE.SRGBColorSpace;
        material.lightMap = texture;
        material.lightMapIntensity = lightmap.intensity;
    } else if (material instanceof THREE.MeshStandardMaterial) {
        // A model that moves, or a level without light. A game would use the probes or its own lamps.
        material.lightMap = fullLight;
        material.lightMapIntensity = Math.PI;
    }
}

/** @param {string} url */
export async function loadLevel(url) {
    const level = await new GLTFLoader().loadAsync(url);
    /** @type {Promise<void>[]} */
    const dressed = [];
    level.scene.traverse((node) => node instanceof THREE.Mesh && dressed.push(dress(node, level)));
    await Promise.all(dressed);
    /** @type {THREE.Object3D[]} */
    const nodes = await level.parser.getDependencies("node");
    /** @type {{ nodes?: number[], visible?: number[] }[]} */
    const cells = level.userData.cells ?? [];
    const tree = level.userData.cell_tree ?? [{}];

    /**
     * Hides the chunks and entities that cannot be seen from a point. From inside a wall, all are drawn.
     * @param {THREE.Vector3} eye
     */
    function cull(eye) {
        let at = tree[0];
        while (at.plane) at = tree[eye.dot(new THREE.Vector3(...at.plane)) >= at.plane[3] ? at.front : at.back];
        for (const cell of cells) for (const node of cell.nodes ?? []) nodes[node].visible = at.cell === undefined;
        for (const seen of cells[at.cell]?.visible ?? [])
            for (const node of cells[seen].nodes ?? []) nodes[node].visible = true;
    }
    return { scene: level.scene, nodes, cull };
}
