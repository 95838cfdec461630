// The frame budget: the gauges over the view, and the Budget panel with its plan and hot spots.
import { byId, counted, fill, make, numberText, pointText, quiet, row, rows, typedById } from "./dom.mjs";
import { fullness } from "./frame.mjs";
import { sourceText } from "./level.mjs";
import { Plan } from "./plan.mjs";

/**
 * @typedef {import("./level.mjs").Budget} Budget
 * @typedef {import("./level.mjs").HotSpot} HotSpot
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 */

/** @type {(share: number) => string} */
const loadClass = (share) => (share > 1 ? "error" : share > 0.85 ? "warning" : "fine");

/** @type {(inspector: Inspector, budget: Budget) => void} */
function showGauges({ frame, view }, { limit, ds }) {
    if (!frame) return;
    // From inside a wall or outside the level the DS draws every cell, which says nothing about the level.
    const isOutside = frame.eyeCell < 0 && ds.nodes.length > 0;
    byId("gauges").classList.toggle("outside", isOutside);
    for (const what of /** @type {const} */ (["polygons", "vertices"])) {
        const meter = typedById(`${what}-meter`, HTMLMeterElement);
        Object.assign(meter, { max: limit[what], value: frame[what], className: loadClass(frame[what] / limit[what]) });
        fill(byId(what), numberText(frame[what]), quiet(` / ${numberText(limit[what])}`));
    }
    const where = isOutside ? "outside every cell" : `at ${pointText(view.camera.eye)}`;
    fill(byId("cells"), `${numberText(frame.cells.length)} of ${counted(ds.cells.length, "cell")}, ${where}`);
    const from = frame.eyeCell >= 0 ? ` from cell ${frame.eyeCell}` : "";
    if (view.tab === "budget") fill(byId("cell-list"), `Drawn${from}, in blue: ${frame.cells.join(", ") || "none"}`);
}

/** @type {(level: import("./level.mjs").Level, spot: HotSpot) => string} */
function culpritsText(level, { culprits: [dearest] }) {
    if (!dearest) return "";
    const { className, source } = level.entities[dearest.entity];
    const what = source.line === dearest.source.line ? className : "a brush";
    return `${numberText(dearest.vertices)} from ${what}, ${sourceText(level, dearest.source)}`;
}

/** @type {(inspector: Inspector, budget: Budget, plan: Plan) => void} */
function listHotSpots(inspector, { hotSpots, limit, views, within }, plan) {
    /** @type {(spot: HotSpot) => string} */
    const costText = (spot) => `${numberText(spot.polygons)} polygons, ${numberText(spot.vertices)} vertices`;
    /** @type {(spot: HotSpot) => string} */
    const pinClass = (spot) => `pin ${loadClass(fullness(spot, limit))}`;
    for (const [i, spot] of [...hotSpots.entries()].reverse()) {
        const title = `Hot spot ${i + 1}: ${costText(spot)}`;
        const onclick = () => inspector.flyTo(spot);
        const pin = make(
            "button",
            { className: pinClass(spot), title, ariaLabel: title, tabIndex: -1, onclick },
            `${i + 1}`,
        );
        [pin.style.left, pin.style.top] = plan.locate(spot.eye).map((share) => `${100 * share}%`);
        plan.canvas.parentElement?.append(pin);
    }
    const share = `${Math.floor(1000 * within) / 10}% of ${counted(views, "view")} fit the DS's frame.`;
    fill(
        byId("hot-spots"),
        make("p", {}, views > 0 ? share : "No views were tried, since lunx.views is 0."),
        rows([...hotSpots.entries()], ([i, spot]) =>
            row(
                () => inspector.flyTo(spot),
                make("span", { className: pinClass(spot) }, `${i + 1}`),
                make(
                    "span",
                    {},
                    costText(spot),
                    quiet(`at ${pointText(spot.eye)} facing ${spot.yaw}`),
                    quiet(culpritsText(inspector.level, spot)),
                ),
            ),
        ),
    );
}

/** @param {Inspector} inspector */
export function startBudget(inspector) {
    const { budget } = inspector.level;
    const plan = new Plan(typedById("plan", HTMLCanvasElement), inspector.level);
    inspector.on("view", () => plan.draw(inspector));
    byId("gauges").hidden = !budget;
    if (!budget)
        return fill(
            byId("hot-spots"),
            make("p", {}, "The level is out of the DS's reach, so no frame can be counted. The messages say why."),
        );
    listHotSpots(inspector, budget, plan);
    inspector.on("view", () => showGauges(inspector, budget));
}
