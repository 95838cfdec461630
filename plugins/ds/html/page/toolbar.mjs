// The switches round the view: camera, mode, layers and the panel's tabs, with their keys.
import { orbiting } from "./camera.mjs";
import { colorOfLayer, cssColor, modes } from "./colors.mjs";
import { isForThePage } from "./controls.mjs";
import { byId, fill, make, numberText, quiet, typedById } from "./dom.mjs";
import { layerKeyOf } from "./inspector.mjs";
import { polygonCount, removalOf } from "./level.mjs";
import { leakColor } from "./overlay.mjs";

/**
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 * @typedef {import("./colors.mjs").Mode} Mode
 */

const tabNames = ["inspect", "messages", "budget", "textures"];

/** @type {Record<string, string>} */
const layerTitles = { entities: "Entities and targets", tools: "Tool brushes", collision: "Collision" };

/** @param {Inspector} inspector */
function startCameraButtons(inspector) {
    const [fly, orbit] = [byId("fly"), byId("orbit")];
    let lastFlying = inspector.level.start;
    fly.onclick = () => inspector.flyTo(lastFlying);
    orbit.onclick = () => {
        if (!inspector.view.camera.orbit) lastFlying = inspector.view.camera;
        inspector.flyTo(orbiting(inspector.level.bounds));
    };
    byId("start").onclick = () => inspector.flyTo(inspector.level.start);
    inspector.on("view", () => {
        const { camera } = inspector.view;
        if (!camera.orbit) lastFlying = camera;
        fly.ariaPressed = String(!camera.orbit);
        orbit.ariaPressed = String(Boolean(camera.orbit));
    });
}

/** @param {Inspector} inspector */
function startModeMenu(inspector) {
    const menu = typedById("mode", HTMLSelectElement);
    fill(menu, ...Object.entries(modes).map(([value, title]) => make("option", { value }, title)));
    menu.onchange = () => inspector.change({ mode: /** @type {Mode} */ (menu.value) });
    inspector.on("view", () => (menu.value = inspector.view.mode));
}

/** @param {Inspector} inspector */
function startLayerMenu(inspector) {
    const { level } = inspector;
    const layers = level.meshes
        .filter(({ kind }) => kind !== "level" && kind !== "sources")
        .map((mesh) => {
            const color = colorOfLayer(level, mesh);
            return {
                key: layerKeyOf(mesh),
                title: layerTitles[mesh.kind] ?? removalOf(mesh).title,
                color: color && cssColor(color),
                remark: mesh.kind === "entities" ? "" : numberText(polygonCount(mesh)),
            };
        });
    layers.push({
        key: "leak",
        title: "Leak trail",
        color: leakColor,
        remark: level.leakTrail.length > 0 ? "" : "none",
    });

    const boxes = layers.map(({ key, title, color, remark }) => {
        const onchange = () => inspector.change({ layers: boxes.filter((b) => b.checked).map((b) => b.value) });
        const box = make("input", { type: "checkbox", value: key, onchange });
        box.style.accentColor = color ?? "";
        byId("layer-list").append(make("label", {}, box, title, quiet(remark)));
        return box;
    });
    inspector.on("view", () => boxes.forEach((box) => (box.checked = inspector.view.layers.includes(box.value))));
}

/** @param {Inspector} inspector */
function startTabs(inspector) {
    for (const [index, name] of tabNames.entries()) {
        const button = byId(`${name}-tab`);
        button.onclick = () => inspector.change({ tab: name });
        button.onkeydown = ({ key }) => {
            const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
            if (step === 0) return;
            const next = byId(`${tabNames.at((index + step) % tabNames.length)}-tab`);
            next.click();
            next.focus();
        };
        inspector.on("view", () => {
            const isOpen = name === (tabNames.includes(inspector.view.tab) ? inspector.view.tab : tabNames[0]);
            button.ariaSelected = String(isOpen);
            button.tabIndex = isOpen ? 0 : -1;
            byId(name).hidden = !isOpen;
        });
    }
}

/** @param {Inspector} inspector */
function startShortcuts(inspector) {
    const layerMenu = typedById("layers", HTMLDetailsElement);
    /** @type {Map<string, () => void>} */
    const actions = new Map([
        ["o", () => byId(inspector.view.camera.orbit ? "fly" : "orbit").click()],
        ["h", () => byId("start").click()],
        ["/", () => byId("search").focus()],
        ["Escape", () => (layerMenu.open ? (layerMenu.open = false) : inspector.select({}))],
    ]);
    Object.keys(modes).forEach((mode, i) =>
        actions.set(`${i + 1}`, () => inspector.change({ mode: /** @type {Mode} */ (mode) })),
    );
    window.addEventListener("keydown", (event) => {
        const action = isForThePage(event) ? actions.get(event.key) : undefined;
        if (action) event.preventDefault();
        action?.();
    });
    byId("view").addEventListener("pointerdown", () => (layerMenu.open = false));
}

/** @param {Inspector} inspector */
export function startToolbar(inspector) {
    for (const start of [startCameraButtons, startModeMenu, startLayerMenu, startTabs, startShortcuts])
        start(inspector);
}
