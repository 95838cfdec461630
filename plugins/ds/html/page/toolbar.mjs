// The switches round the view: camera, cut, mode, layers and the panel, with their keys.
import { orbiting } from "./camera.mjs";
import { colorKeyOf, cssColor, modes } from "./colors.mjs";
import { isForThePage } from "./controls.mjs";
import { byId, fill, make, numberText, quiet, typedById } from "./dom.mjs";
import { layerKeyOf, polygonCount, removalOf } from "./level.mjs";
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
    fly.onclick = () => inspector.change({ camera: { ...inspector.view.camera, orbit: undefined } });
    orbit.onclick = () => {
        const { clientWidth, clientHeight } = byId("stage");
        inspector.flyTo(
            orbiting(inspector.playArea.corners, clientWidth, clientHeight),
            inspector.view.cut ?? inspector.leakCut,
        );
    };
    byId("start").onclick = () => inspector.flyTo(inspector.level.start);
    inspector.on("view", () => {
        fly.ariaPressed = String(!inspector.view.camera.orbit);
        orbit.ariaPressed = String(Boolean(inspector.view.camera.orbit));
    });
}

/**
 * At its top, the slider cuts nothing.
 * @param {Inspector} inspector
 */
function startCutSlider(inspector) {
    const slider = typedById("cut", HTMLInputElement);
    const [{ playArea, leakCut = 0 }, margin] = [inspector, 256];
    const top = Math.ceil(Math.min(inspector.level.bounds.max[2], Math.max(playArea.max[2], leakCut) + margin));
    Object.assign(slider, { min: Math.floor(playArea.min[2]), max: top });
    slider.oninput = () => inspector.change({ cut: slider.valueAsNumber < top ? slider.valueAsNumber : undefined });
    inspector.on("view", () => {
        const { camera, cut } = inspector.view;
        byId("cut-card").hidden = !camera.orbit && cut === undefined;
        slider.valueAsNumber = cut ?? top;
        fill(byId("cut-height"), cut === undefined ? "none" : `${cut}`);
    });
}

/** @param {Inspector} inspector */
function startModeMenu(inspector) {
    const menu = typedById("mode", HTMLSelectElement);
    const offered = Object.entries(modes).filter(
        ([mode]) => mode !== "lightmaps" || inspector.level.lightmaps.length > 0,
    );
    fill(menu, ...offered.map(([value, title]) => make("option", { value }, title)));
    menu.onchange = () => inspector.change({ mode: /** @type {Mode} */ (menu.value) });
    inspector.on("view", () => (menu.value = inspector.view.mode));
}

/** @param {Inspector} inspector */
function startLayerMenu(inspector) {
    const { level } = inspector;
    const layers = level.layers.map((mesh) => ({
        key: layerKeyOf(mesh),
        title: layerTitles[mesh.kind] ?? removalOf(mesh).title,
        colors: colorKeyOf(level, mesh).map(([meaning, color]) => ({ meaning, color: cssColor(color) })),
        remark: mesh.kind === "entities" ? "" : numberText(polygonCount(mesh)),
    }));
    layers.push({
        key: "leak",
        title: "Leak trail",
        colors: [{ meaning: "", color: leakColor }],
        remark: level.leakTrail.length > 0 ? "" : "none",
    });

    const boxes = layers.map(({ key, title, colors, remark }) => {
        const onchange = () => inspector.change({ layers: boxes.filter((b) => b.checked).map((b) => b.value) });
        const box = make("input", { type: "checkbox", value: key, onchange });
        const swatches = colors.map(({ meaning, color }) => {
            const swatch = make("span", { className: "swatch" }, meaning);
            swatch.style.setProperty("--tone", color);
            return swatch;
        });
        const colorKey = make("span", { className: colors[0]?.meaning ? "color-key" : "" }, ...swatches);
        byId("layer-list").append(make("label", {}, box, make("span", {}, title, " ", colorKey), quiet(remark)));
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
function startFolding(inspector) {
    const button = byId("fold");
    button.onclick = () => inspector.change({ isFolded: !inspector.view.isFolded });
    inspector.on("view", () => {
        document.body.classList.toggle("folded", inspector.view.isFolded);
        button.ariaPressed = String(!inspector.view.isFolded);
    });
    // On a small screen the cards would cover most of the view.
    const hasRoom = matchMedia("(min-width: 761px) and (min-height: 481px)").matches;
    for (const card of ["gauges", "help"]) typedById(card, HTMLDetailsElement).open = hasRoom;
}

/**
 * Keys count by their place on the keyboard, so that neither Caps Lock nor the layout matters.
 * @param {Inspector} inspector
 */
function startShortcuts(inspector) {
    const layerMenu = typedById("layers", HTMLDetailsElement);
    const search = () => {
        inspector.change({ isFolded: false });
        document.body.classList.remove("folded"); // at once, since what is hidden cannot take the keys
        byId("search").focus();
    };
    /** @type {Map<string, () => void>} */
    const actions = new Map([
        ["KeyO", () => byId(inspector.view.camera.orbit ? "fly" : "orbit").click()],
        ["KeyH", () => byId("start").click()],
        ["KeyP", () => byId("fold").click()],
        ["Slash", search],
        ["Escape", () => (layerMenu.open ? (layerMenu.open = false) : inspector.select([]))],
    ]);
    for (const [i, { value }] of [...typedById("mode", HTMLSelectElement).options].entries())
        for (const block of ["Digit", "Numpad"])
            actions.set(`${block}${i + 1}`, () => inspector.change({ mode: /** @type {Mode} */ (value) }));
    window.addEventListener("keydown", (event) => {
        // The search field shows a slash, so that works wherever a layout has it.
        const action = isForThePage(event) ? actions.get(event.key === "/" ? "Slash" : event.code) : undefined;
        if (action) event.preventDefault();
        action?.();
    });
    for (const outside of document.querySelectorAll("main, aside"))
        outside.addEventListener("pointerdown", () => (layerMenu.open = false));
}

/** @param {Inspector} inspector */
export function startToolbar(inspector) {
    const parts = [startCameraButtons, startCutSlider, startModeMenu, startLayerMenu, startTabs, startFolding];
    for (const start of [...parts, startShortcuts]) start(inspector);
}
