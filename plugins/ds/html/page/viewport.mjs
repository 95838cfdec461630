// The 3D view, joined to the page's state.
import { lensOf, rayThrough } from "./camera.mjs";
import { listenToKeys, listenToPointers } from "./controls.mjs";
import { byId, fitCanvas, penOf, typedById } from "./dom.mjs";
import { polygonsOf } from "./level.mjs";
import { drawOverlay } from "./overlay.mjs";
import { pickAlong } from "./pick.mjs";
import { Renderer } from "./renderer.mjs";

/** @typedef {import("./inspector.mjs").Inspector} Inspector */

/** @type {(inspector: Inspector) => import("./renderer.mjs").Highlight} */
function highlightOf({ level, selection: { face, entity, material } }) {
    if (face) return [{ mesh: (face.source ?? face).mesh, polygons: [(face.source ?? face).polygon] }];
    if (entity !== undefined && level.entities[entity].className === "worldspawn") return [];
    return level.meshes
        .filter(({ kind }) => kind === "level" || kind === "tools" || kind === "entities")
        .map((mesh) => ({
            mesh,
            polygons: polygonsOf(mesh, (p) => mesh.entity[p] === entity || mesh.material[p] === material),
        }))
        .filter(({ polygons }) => polygons.length > 0);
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

    inspector.on("selection", () => renderer.highlight(highlightOf(inspector)));
    inspector.on("view", () => {
        const [lens, { view, layers, frame }] = [currentLens(), inspector];
        [canvas, overlay].forEach(fitCanvas);
        renderer.draw({ lens, mode: view.mode, layers, hasAir: !view.camera.orbit, sky: frame?.sky ?? -1 });
        drawOverlay(penOf(overlay), lens, inspector);
    });
    new ResizeObserver(() => inspector.refresh()).observe(byId("stage"));

    // A browser takes the GPU from a page when it runs short, and gives it back only if this event is cancelled.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
        renderer = new Renderer(gl, level);
        inspector.select(inspector.selection);
    });

    /** @type {(x: number, y: number) => void} */
    const pickAt = (x, y) => {
        const lens = currentLens();
        const hits = pickAlong(level, inspector.layers, lens.eye, rayThrough(lens, x, y));
        if (hits.length === 0) return inspector.select({});
        inspector.selectHit(hits[0], hits);
        inspector.change({ tab: "inspect" });
    };
    listenToPointers(inspector, canvas, pickAt);
    listenToKeys(inspector, canvas);
    canvas.onkeydown = ({ key }) => {
        if (key === "Enter") pickAt(canvas.clientWidth / 2, canvas.clientHeight / 2);
    };
    canvas.focus();
    return true;
}
