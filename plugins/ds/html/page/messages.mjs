// The Messages panel: the compiler's errors, warnings and notes, with repeats of a kind folded together.
import { visitHotSpot } from "./budget.mjs";
import { byId, fill, linkButton, make, numberText, pointText, quiet, row, rows } from "./dom.mjs";
import { sourceText } from "./level.mjs";
import { viewAlongTrail, viewOfHole } from "./travel.mjs";
import { distanceBetween } from "./vec.mjs";

/**
 * @typedef {import("./level.mjs").Message} Message
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 */

const severities = ["error", "warning", "note"];

/** Of each kind; the rest are a click away. */
const shownAtFirst = 3;

/** @type {(inspector: Inspector, point: import("./vec.mjs").Vec, camera: import("./camera.mjs").Camera) => void} */
function showLeak(inspector, point, camera) {
    inspector.change({ layers: [...new Set([...inspector.view.layers, "leak"])] });
    inspector.select(["point", ...point]);
    inspector.flyTo(camera);
}

/** @type {(inspector: Inspector, message: Message) => HTMLElement} */
function messageRow(inspector, { severity, code, text, source, place }) {
    const { level } = inspector;
    const hole = code === "leak" ? level.hole : undefined;
    // A message about a hot spot names where to stand, and not what to look at.
    const spot = place && level.budget?.hotSpots.find(({ eye }) => distanceBetween(eye, place.centre) < 1);
    const follow = () => {
        if (hole) showLeak(inspector, level.leakTrail[0], viewAlongTrail(level));
        else if (spot) visitHotSpot(inspector, spot);
        else if (place) inspector.visit(["point", ...place.centre], place);
    };
    const where = [sourceText(level, source), code].filter(Boolean).join(" · ");
    const item = row(
        (hole ?? place) && follow,
        make("span", {}, make("b", { className: severity }, `${severity} `), text, quiet(where)),
    );
    // An entity that stands in the void itself has no hole to go through.
    if (hole && distanceBetween(hole, level.leakTrail[0]) > 0) {
        const goToHole = () => showLeak(inspector, hole, viewOfHole(level, hole));
        item.append(
            make("p", { className: "sequel" }, linkButton(`Go to the hole, near ${pointText(hole)}`, goToHole)),
        );
    }
    return item;
}

/** @param {Inspector} inspector */
export function startMessages(inspector) {
    const messages = inspector.level.messages.toSorted(
        (a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity),
    );
    /** @type {(list: Message[]) => HTMLElement} */
    const listOf = (list) => rows(list, (message) => messageRow(inspector, message));
    const groups = [...new Set(messages.map(({ code }) => code))].flatMap((code) => {
        const alike = messages.filter((message) => message.code === code);
        const rest = alike.slice(shownAtFirst);
        const summary = make("summary", {}, `${numberText(rest.length)} more of ${code}`);
        return [listOf(alike.slice(0, shownAtFirst)), rest.length > 0 && make("details", {}, summary, listOf(rest))];
    });
    fill(byId("messages"), ...groups, messages.length === 0 && make("p", { className: "quiet" }, "No messages."));
    if (messages.length > 0)
        byId("messages-tab").append(make("b", { className: messages[0].severity }, ` ${numberText(messages.length)}`));
}
