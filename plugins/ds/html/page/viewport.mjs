// The 3D view, joined to the page's state.
import { lensOf, lookingAt, rayThrough, zoomed } from "./camera.mjs";
import { listenToKeys, listenToPointers, onDoubleClick } from "./controls.mjs";
import { byId, fitCanvas, penOf, typedById } from "./dom.mjs";
import { drawOverlay } from "./overlay.mjs";
import { startOfPick } from "./pick.mjs";
import { shownAlong } from "./rays.mjs";
import { Renderer } from "./renderer.mjs";
import { highlightOf } from "./selection.mjs";
import { eyeAt, facingRoom } from "./travel.mjs";
import { along } from "./vec.mjs";

/**
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 * @typedef {import("./vec.mjs").Vec} Vec
 */

/** @type {(inspector: Inspector, direction: Vec) => void} */
function inspectAlong(inspector, direction) {
    const { yaw, pitch } = lookingAt([0, 0, 0], direction);
    const ray = [...startOfPick(inspector.level, inspector.view, direction), yaw, pitch];
    inspector.select(["ray", ...ray.map((number) => Number(number.toFixed(3)))]);
    if (inspector.selection.hits) inspector.change({ tab: "inspect" });
}

/**
 * Who is flying goes up to a wall to look at it. Who comes from the overview wants to see the room.
 * @type {(inspector: Inspector, direction: Vec) => void}
 */
function goAlong(inspector, direction) {
    const { level, view } = inspector;
    const hit = shownAlong(level, view, direction);
    if (!hit) return;
    const [eye, { yaw }] = [eyeAt(level, hit), lookingAt([0, 0, 0], direction)];
    inspector.select([]);
    inspector.flyTo(view.camera.orbit ? facingRoom(level, eye, yaw) : { eye, yaw, pitch: 0 });
}

/** @type {(inspector: Inspector, direction: Vec, ahead: number) => void} */
function zoomAlong(inspector, direction, ahead) {
    const { level, view } = inspector;
    const { eye, orbit } = view.camera;
    if (!orbit) return inspector.change({ camera: { ...view.camera, eye: along(eye, direction, ahead) } });
    const point = shownAlong(level, view, direction)?.point ?? along(eye, direction, orbit);
    inspector.change({ camera: zoomed(view.camera, point, ahead) });
}

/**
 * Returns false if the browser has no WebGL 2.
 * @param {Inspector} inspector
 */
export function startViewport(inspector) {
    const [canvas, overlay] = [typedById("view", HTMLCanvasElement), typedById("overlay", HTMLCanvasElement)];
    const gl = canvas.getContext("webgl2", { alpha: false });
    if (!gl) return false;
    const { level } = inspector;
    let renderer = new Renderer(gl, level);
    const currentLens = () => lensOf(inspector.view.camera, canvas.clientWidth, canvas.clientHeight);

    inspector.on("selection", () => renderer.highlight(highlightOf(level, inspector.selection)));
    inspector.on("view", () => {
        const [lens, { view, layers, frame }] = [currentLens(), inspector];
        [canvas, overlay].forEach(fitCanvas);
        renderer.draw({
            lens,
            mode: view.mode,
            layers,
            isOverview: Boolean(view.camera.orbit),
            cut: view.cut,
            sky: frame?.sky ?? -1,
        });
        drawOverlay(penOf(overlay), lens, inspector);
    });
    new ResizeObserver(() => inspector.refresh()).observe(byId("stage"));

    // A browser takes the GPU from a page when it runs short, and gives it back only if this event is cancelled.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
        renderer = new Renderer(gl, level);
        inspector.select(inspector.view.choice);
    });

    listenToPointers(
        inspector,
        canvas,
        (x, y) => inspectAlong(inspector, rayThrough(currentLens(), x, y)),
        (x, y, ahead) => zoomAlong(inspector, rayThrough(currentLens(), x, y), ahead),
    );
    onDoubleClick(canvas, (x, y) => goAlong(inspector, rayThrough(currentLens(), x, y)));
    listenToKeys(inspector, canvas);
    canvas.onkeydown = ({ key }) => {
        if (key === "Enter") inspectAlong(inspector, currentLens().forward);
    };
    canvas.focus();
    return true;
}
