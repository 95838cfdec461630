// Shows level.glb from its start. Drag to look, and fly with W, A, S and D. An address that ends in #X,Y,Z,YAW puts
// the eye there, in metres and degrees.
import * as THREE from "three";
import { loadLevel } from "./level.mjs";

// Games light their textures as they are encoded. Ending on a plain gamma of 2.2 keeps dark places as bright as there.
THREE.ShaderChunk.colorspace_fragment = "gl_FragColor.rgb = pow(gl_FragColor.rgb, vec3(1.0 / 2.2));";

const level = await loadLevel("level.glb");
const renderer = new THREE.WebGLRenderer();
const camera = new THREE.PerspectiveCamera(74, 1, 0.1, 1000);
camera.rotation.order = "YXZ";
document.body.append(renderer.domElement);

function draw() {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    level.cull(camera.position);
    renderer.render(level.scene, camera);
    document.getElementsByTagName("output")[0].value = `${renderer.info.render.calls} draw calls`;
}

/** An entity faces along its +X, and a camera along its -Z. */
function placeCamera() {
    const [x, y, z, yaw] = location.hash.slice(1).split(",").map(Number);
    const start = level.nodes.find((node) => /^info_player_(start|deathmatch)/.test(node.name));
    if (Number.isFinite(yaw)) {
        camera.position.set(x, y, z);
        camera.rotation.set(0, THREE.MathUtils.degToRad(yaw - 90), 0);
    } else if (start) {
        camera.position.copy(start.position).y += 22 / 32;
        camera.quaternion.copy(start.quaternion);
        camera.rotateY(-Math.PI / 2);
    }
    draw();
}

addEventListener("hashchange", placeCamera);
addEventListener("resize", draw);
addEventListener("pointermove", (event) => {
    if (event.buttons === 0) return;
    camera.rotation.y -= event.movementX / 300;
    camera.rotation.x = THREE.MathUtils.clamp(camera.rotation.x - event.movementY / 300, -1.5, 1.5);
    draw();
});
addEventListener("keydown", ({ code }) => {
    camera.translateX((Number(code === "KeyD") - Number(code === "KeyA")) / 2);
    camera.translateZ((Number(code === "KeyS") - Number(code === "KeyW")) / 2);
    draw();
});
placeCamera();
