// The frame budget: the gauges over the view, and the Budget panel with its plan and hot spots.
import { onDoubleClick } from "./controls.mjs";
import { byId, counted, fill, linkButton, make, numberText, pointText, quiet, row, rows, typedById } from "./dom.mjs";
import { fullness } from "./frame.mjs";
import { sourceText, titleOf } from "./level.mjs";
import { Plan } from "./plan.mjs";
import { eyeAt, facingRoom } from "./travel.mjs";
import { clamp } from "./vec.mjs";

/**
 * @typedef {import("./level.mjs").Budget} Budget
 * @typedef {import("./level.mjs").HotSpot} HotSpot
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 */

/** A player who is further than this outside all that is drawn has left the level. In map units. */
const edgeOfLevel = 256;

/** @type {(share: number) => string} */
const loadClass = (share) => (share > 1 ? "error" : share > 0.85 ? "warning" : "fine");

/** @type {(inspector: Inspector, budget: Budget) => void} */
function showGauges({ level, frame, view }, { limit, ds }) {
    if (!frame) return;
    // From inside a wall or outside the level the DS draws every cell, which says nothing about the level.
    // Where sight can leave a level, its outermost cells have no end, so the cell alone does not tell.
    const { min, max } = level.bounds;
    const isFarOff = view.camera.eye.some((at, a) => at < min[a] - edgeOfLevel || at > max[a] + edgeOfLevel);
    const isOutside = isFarOff || (frame.eyeCell < 0 && ds.nodes.length > 0);
    byId("gauges").classList.toggle("outside", isOutside);
    for (const what of /** @type {const} */ (["polygons", "vertices"])) {
        const meter = typedById(`${what}-meter`, HTMLMeterElement);
        Object.assign(meter, { max: limit[what], value: frame[what], className: loadClass(frame[what] / limit[what]) });
        fill(byId(what), numberText(frame[what]), quiet(` / ${numberText(limit[what])}`));
    }
    const where = isOutside ? "where no player stands" : `at ${pointText(view.camera.eye)}`;
    fill(byId("cells"), `${numberText(frame.cells.length)} of ${counted(ds.cells.length, "cell")}, ${where}`);
    const from = frame.eyeCell >= 0 ? ` from cell ${frame.eyeCell}` : "";
    if (view.tab === "budget") fill(byId("cell-list"), `Drawn${from}, in blue: ${frame.cells.join(", ") || "none"}`);
}

/** @type {(cost: import("./level.mjs").Cost) => string} */
const costText = (cost) => `${counted(cost.polygons, "polygon")}, ${counted(cost.vertices, "vertex", "vertices")}`;

/**
 * A culprit is an entity or, in the world, one brush.
 * @type {(level: import("./level.mjs").Level, culprit: HotSpot["culprits"][0]) => import("./selection.mjs").Choice}
 */
function choiceOfCulprit(level, { entity, source }) {
    /** @type {(other: import("./level.mjs").Source) => boolean} */
    const isSame = ({ file, line, offset }) => file === source.file && line === source.line && offset === source.offset;
    const brush = isSame(level.entities[entity].source) ? -1 : level.brushes.findIndex(isSame);
    return brush >= 0 ? ["brush", brush] : ["entity", entity];
}

/**
 * Stands there, and highlights one of the things that cost most.
 * @type {(inspector: Inspector, spot: HotSpot, culprit?: HotSpot["culprits"][0]) => void}
 */
export function visitHotSpot(inspector, spot, culprit = spot.culprits[0]) {
    inspector.select(culprit ? choiceOfCulprit(inspector.level, culprit) : []);
    inspector.flyTo(spot);
}

/** @type {(inspector: Inspector, spot: HotSpot) => HTMLElement[]} */
function culpritLines(inspector, spot) {
    const { level } = inspector;
    return spot.culprits.slice(0, 3).map((culprit) => {
        const what = choiceOfCulprit(level, culprit)[0] === "brush" ? "Brush" : titleOf(level.entities[culprit.entity]);
        const link = linkButton(`${what}, ${sourceText(level, culprit.source)}`, () =>
            visitHotSpot(inspector, spot, culprit),
        );
        return make("p", { className: "sequel culprit" }, link, " ", quiet(costText(culprit)));
    });
}

/**
 * How the level fares, in the compiler's own words where it had any, and what has been and can be done.
 * @type {(level: import("./level.mjs").Level, budget: Budget) => HTMLElement[]}
 */
function verdictOf(level, { views, within, ds }) {
    if (views === 0) return [make("p", {}, "No views were tried, since lunx.views is 0.")];
    const findings = level.messages.filter(({ code }) => code.startsWith("frame-"));
    const cells = counted(ds.cells.length, "cell");
    const farLimit = ds.farDistance > 0 ? `, up to ${numberText(Math.round(ds.farDistance / ds.unit))} units away` : "";
    const advice =
        findings.length > 0
            ? "To lighten a view, simplify what is listed under it, or hide that behind a wall or a bend of the world."
            : "Nothing needs doing. These views are the fullest.";
    return [
        make("p", {}, `${Math.floor(1000 * within) / 10}% of ${counted(views, "random view")} fit the DS's frame.`),
        ...findings.map(({ severity, text }) =>
            make("p", {}, make("b", { className: severity }, `${severity} `), text),
        ),
        make(
            "p",
            {},
            quiet(`levelc divided the level into ${cells}, and the DS draws those in sight${farLimit}. `, advice),
        ),
    ];
}

/** @type {(inspector: Inspector, budget: Budget, plan: Plan) => void} */
function listHotSpots(inspector, budget, plan) {
    const { hotSpots, limit } = budget;
    /** @type {(spot: HotSpot) => string} */
    const pinClass = (spot) => `pin ${loadClass(fullness(spot, limit))}`;
    for (const [i, spot] of [...hotSpots.entries()].reverse()) {
        const title = `Hot spot ${i + 1}: ${costText(spot)}`;
        const onclick = () => visitHotSpot(inspector, spot);
        const pin = make(
            "button",
            { className: pinClass(spot), title, ariaLabel: title, tabIndex: -1, onclick },
            `${i + 1}`,
        );
        [pin.style.left, pin.style.top] = plan.locate(spot.eye).map((share) => `${clamp(100 * share, 3, 97)}%`);
        plan.canvas.parentElement?.append(pin);
    }
    const list = rows([...hotSpots.entries()], ([i, spot]) => {
        const item = row(
            () => visitHotSpot(inspector, spot),
            make("span", { className: pinClass(spot) }, `${i + 1}`),
            make("span", {}, costText(spot), quiet(`at ${pointText(spot.eye)} facing ${spot.yaw}°`)),
        );
        item.append(...culpritLines(inspector, spot));
        return item;
    });
    fill(byId("hot-spots"), ...verdictOf(inspector.level, budget), list);
}

/** @param {Inspector} inspector */
export function startBudget(inspector) {
    const { budget } = inspector.level;
    const plan = new Plan(typedById("plan", HTMLCanvasElement), inspector.level, inspector.playArea);
    inspector.on("view", () => plan.draw(inspector));
    onDoubleClick(plan.canvas, (x, y) => {
        const [{ level, view }, floor] = [inspector, plan.floorAt(x, y)];
        if (floor) inspector.flyTo(facingRoom(level, eyeAt(level, floor), view.camera.yaw));
    });
    byId("gauges").hidden = !budget;
    if (!budget)
        return fill(
            byId("hot-spots"),
            make("p", {}, "The level is out of the DS's reach, so no frame can be counted. The messages say why."),
        );
    listHotSpots(inspector, budget, plan);
    inspector.on("view", () => showGauges(inspector, budget));
}
