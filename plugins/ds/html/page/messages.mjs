// The Messages panel: the compiler's errors, warnings and notes, with repeats of a kind folded together.
import { byId, fill, make, numberText, quiet, row, rows } from "./dom.mjs";
import { sourceText } from "./level.mjs";
import { distanceBetween } from "./vec.mjs";

/**
 * @typedef {import("./level.mjs").Message} Message
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 */

const severities = ["error", "warning", "note"];

/** Of each kind; the rest are a click away. */
const shownAtFirst = 3;

/** @type {(inspector: Inspector, message: Message) => HTMLElement} */
function messageRow(inspector, { severity, code, text, source, place }) {
    // A message about a hot spot names where to stand, and not what to look at.
    const view = place && inspector.level.budget?.hotSpots.find(({ eye }) => distanceBetween(eye, place.centre) < 1);
    const follow = () => {
        inspector.select({});
        if (view) return inspector.flyTo(view);
        inspector.marker = place?.centre;
        if (place) inspector.visit(place);
    };
    const where = [sourceText(inspector.level, source), code].filter(Boolean).join(" · ");
    return row(
        place && follow,
        make("span", {}, make("b", { className: severity }, `${severity} `), text, quiet(where)),
    );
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
