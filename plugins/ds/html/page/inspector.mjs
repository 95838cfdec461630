// The page's state. Controls and panels change it through these methods, and listen for what has changed.
import { fragmentOf, viewOf } from "./address.mjs";
import { cameraBetween } from "./camera.mjs";
import { countFrame } from "./frame.mjs";
import { linksOf } from "./level.mjs";
import { viewOfPlace } from "./pick.mjs";

/**
 * @typedef {import("./address.mjs").View} View
 * @typedef {import("./camera.mjs").Camera} Camera
 * @typedef {import("./pick.mjs").Hit & {source?: import("./pick.mjs").Hit}} Picked
 */

/**
 * One of a face, an entity or a material; `hits` is all that the click passed through.
 * @typedef {{face?: Picked, entity?: number, material?: number, hits?: Picked[]}} Selection
 */

/**
 * "view" is any change of camera, mode, layers or tab, at most once for each frame of the screen.
 * @typedef {"view" | "selection"} Change
 */

const flightMilliseconds = 450;

/** @type {(mesh: import("./level.mjs").Mesh) => string} */
export const layerKeyOf = (mesh) => mesh.name.toLowerCase().replace(/\W+/g, "-");

export class Inspector {
    /** @type {Selection} */
    selection = {};
    /** @type {import("./vec.mjs").Vec | undefined} The place of the message that was followed. */
    marker;
    /** @type {import("./frame.mjs").Frame | undefined} What the DS would store of the view. */
    frame;

    /** @type {Record<Change, (() => void)[]>} */
    #listeners = { view: [], selection: [] };
    /** @type {{from: Camera, to: Camera, start: number} | undefined} */
    #flight;
    #isRefreshDue = false;
    #saveTimer = 0;

    /** @param {import("./level.mjs").Level} level */
    constructor(level) {
        this.level = level;
        this.links = linksOf(level);
        const needsAttention = level.leakTrail.length > 0 || level.messages.some(({ severity }) => severity !== "note");
        /** @type {View} */
        this.defaults = {
            camera: level.start,
            mode: "textures",
            layers: ["entities", "leak"],
            tab: needsAttention ? "messages" : "inspect",
        };
        this.view = viewOf(location.hash, this.defaults);
        window.addEventListener("hashchange", () => this.change(viewOf(location.hash, this.defaults)));
    }

    /** The meshes of the layers that are on. */
    get layers() {
        return this.level.meshes.filter(
            (mesh) => mesh.kind !== "level" && mesh.kind !== "sources" && this.view.layers.includes(layerKeyOf(mesh)),
        );
    }

    /** The entity that is selected, or that owns the selected face; -1 if none. */
    get selectedEntity() {
        const { face, entity } = this.selection;
        const owner = face?.source ?? face;
        return entity ?? owner?.mesh.entity[owner.polygon] ?? -1;
    }

    /** @type {(change: Change, listener: () => void) => void} */
    on(change, listener) {
        this.#listeners[change].push(listener);
    }

    /** @param {Partial<View>} changes */
    change(changes) {
        if (changes.camera) this.#flight = undefined;
        this.view = { ...this.view, ...changes };
        this.refresh();
        this.#saveSoon();
    }

    /** @param {Selection} selection */
    select(selection) {
        this.selection = selection;
        this.marker = undefined;
        for (const listener of this.#listeners.selection) listener();
        this.refresh();
    }

    /** @param {Picked} hit @param {Picked[]} hits */
    selectHit(hit, hits) {
        this.select(
            hit.mesh.kind === "entities" ? { entity: hit.mesh.entity[hit.polygon], hits } : { face: hit, hits },
        );
    }

    /** @param {Camera} camera */
    flyTo({ eye, yaw, pitch, orbit }) {
        const to = { eye, yaw, pitch, orbit };
        if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.change({ camera: to });
        this.#flight = { from: this.view.camera, to, start: performance.now() };
        this.refresh();
    }

    /** @param {import("./level.mjs").Place} place */
    visit(place) {
        this.flyTo(viewOfPlace(this.level, place));
    }

    /** Nothing is drawn or counted unless this is called, so a page that is left alone costs nothing. */
    refresh() {
        if (this.#isRefreshDue) return;
        this.#isRefreshDue = true;
        requestAnimationFrame(() => {
            this.#isRefreshDue = false;
            this.#advanceFlight();
            this.frame = this.level.budget && countFrame(this.level.budget.ds, this.view.camera);
            for (const listener of this.#listeners.view) listener();
        });
    }

    #advanceFlight() {
        if (!this.#flight) return;
        const { from, to, start } = this.#flight;
        const share = (performance.now() - start) / flightMilliseconds;
        if (share >= 1) return this.change({ camera: to });
        this.view = { ...this.view, camera: cameraBetween(from, to, share * share * (3 - 2 * share)) };
        this.refresh();
    }

    /** Browsers limit how often the address may change, so it waits for the camera to rest. */
    #saveSoon() {
        clearTimeout(this.#saveTimer);
        this.#saveTimer = window.setTimeout(() => {
            if (this.#flight) return;
            history.replaceState(null, "", fragmentOf(this.view, this.defaults));
            // The address has fewer digits. Taking them back makes a reload give the very same picture and count.
            this.view = viewOf(location.hash, this.defaults);
            this.refresh();
        }, 150);
    }
}
