// The view as the fragment of the page's address:
// #at=X,Y,Z,YAW,PITCH&orbit=900&cut=128&mode=cell&layers=tools,leak&tab=budget&folded&select=entity,12
import { modes } from "./colors.mjs";
import { clamp } from "./vec.mjs";

/**
 * All that a reload or a link keeps.
 * @typedef {object} View
 * @property {import("./camera.mjs").Camera} camera
 * @property {import("./colors.mjs").Mode} mode
 * @property {string[]} layers
 * @property {string} tab
 * @property {boolean} isFolded Whether the panel is folded away.
 * @property {import("./selection.mjs").Choice} choice
 * @property {number} [cut] Nothing above this height is shown.
 */

const furthestEye = 1e9;

/**
 * Whatever equals its default is left out, but for the camera: the player start may move before the next reload.
 * @type {(view: View, defaults: View) => string}
 */
export function fragmentOf({ camera, mode, layers, tab, isFolded, choice, cut }, defaults) {
    const numbers = [...camera.eye, camera.yaw, camera.pitch].map((number) => Number(number.toFixed(2)));
    const parts = [`at=${numbers.join(",")}`];
    if (camera.orbit) parts.push(`orbit=${Math.round(camera.orbit)}`);
    if (cut !== undefined) parts.push(`cut=${cut}`);
    if (mode !== defaults.mode) parts.push(`mode=${mode}`);
    if (layers.join() !== defaults.layers.join()) parts.push(`layers=${layers.map(encodeURIComponent).join(",")}`);
    if (tab !== defaults.tab) parts.push(`tab=${tab}`);
    if (isFolded) parts.push("folded");
    if (choice.length > 0) parts.push(`select=${choice.map((part) => encodeURIComponent(part ?? "")).join(",")}`);
    return `#${parts.join("&")}`;
}

/**
 * People edit addresses, so a part that makes no sense gets its default.
 * @type {(fragment: string, defaults: View) => View}
 */
export function viewOf(fragment, defaults) {
    const parts = new URLSearchParams(fragment.slice(1));
    const [x, y, z, yaw = 0, pitch = 0] = (parts.get("at") ?? "").split(/[, ]+/).map(Number);
    const [orbit, mode] = [Number(parts.get("orbit")), parts.get("mode") ?? ""];
    /** @type {import("./camera.mjs").Camera} */
    const camera = { eye: [x, y, z], yaw, pitch: clamp(pitch, -90, 90) };
    if (orbit > 0 && orbit < furthestEye) camera.orbit = orbit;
    const cut = parseFloat(parts.get("cut") ?? "");
    const [kind, ...chosen] = (parts.get("select") ?? "").split(",");
    return {
        camera: [x, y, z, yaw, pitch].every((number) => Math.abs(number) < furthestEye) ? camera : defaults.camera,
        mode: Object.hasOwn(modes, mode) ? /** @type {View["mode"]} */ (mode) : defaults.mode,
        layers: parts.get("layers")?.split(",").filter(Boolean) ?? defaults.layers,
        tab: parts.get("tab") ?? defaults.tab,
        isFolded: parts.has("folded"),
        choice: kind && chosen.map(Number).every(Number.isFinite) ? [kind, ...chosen.map(Number)] : [],
        cut: Math.abs(cut) < furthestEye ? cut : undefined,
    };
}
