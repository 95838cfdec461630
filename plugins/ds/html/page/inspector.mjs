// The page's state. Controls and panels change it through these methods, and listen for what has changed.
import { fragmentOf, viewOf } from "./address.mjs";
import { cameraBetween } from "./camera.mjs";
import { countFrame } from "./frame.mjs";
import { layerKeyOf, linksOf } from "./level.mjs";
import { cutForLeak, playAreaOf } from "./overview.mjs";
import { selectionOf } from "./selection.mjs";
import { viewOfPlace } from "./travel.mjs";

/**
 * @typedef {import("./address.mjs").View} View
 * @typedef {import("./camera.mjs").Camera} Camera
 * @typedef {import("./selection.mjs").Choice} Choice
 */

/**
 * "view" is any change of camera, mode, layers or tab, at most once for each frame of the screen.
 * @typedef {"view" | "selection"} Change
 */

const flightMilliseconds = 450;

export class Inspector {
    /** @type {import("./selection.mjs").Selection} What `view.choice` leads to. */
    selection = {};
    /** @type {import("./frame.mjs").Frame | undefined} What the DS would store of the view. */
    frame;

    /** @type {Record<Change, (() => void)[]>} */
    #listeners = { view: [], selection: [] };
    /** @type {{from: Camera, to: Camera, cut?: number, start: number} | undefined} */
    #flight;
    #isRefreshDue = false;
    #saveTimer = 0;

    /** @param {import("./level.mjs").Level} level */
    constructor(level) {
        this.level = level;
        this.links = linksOf(level);
        this.playArea = playAreaOf(level);
        this.leakCut = cutForLeak(level);
        const needsAttention = level.leakTrail.length > 0 || level.messages.some(({ severity }) => severity !== "note");
        /** @type {View} */
        this.defaults = {
            camera: level.start,
            mode: "textures",
            layers: ["entities", "leak"],
            tab: needsAttention ? "messages" : "inspect",
            isFolded: false,
            choice: [],
        };
        this.view = viewOf(location.hash, this.defaults);
        window.addEventListener("hashchange", () => {
            this.change(viewOf(location.hash, this.defaults));
            this.select(this.view.choice);
        });
    }

    /** The meshes of the layers that are on. */
    get layers() {
        return this.level.layers.filter((mesh) => this.view.layers.includes(layerKeyOf(mesh)));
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

    /** @param {Choice} choice */
    select(choice) {
        this.selection = selectionOf(this.level, this.view.layers, choice);
        // The address names a click's very hit, so that it does not depend on the layers.
        const exact =
            this.selection.hits?.find(({ isChosen }) => isChosen)?.choice ?? (choice[0] === "ray" ? [] : choice);
        if (exact.join() !== this.view.choice.join()) this.change({ choice: exact });
        for (const listener of this.#listeners.selection) listener();
        this.refresh();
    }

    /**
     * A cut serves the overview, so it ends with a flight unless that brings its own.
     * @type {(camera: Camera, cut?: number) => void}
     */
    flyTo({ eye, yaw, pitch, orbit }, cut) {
        const to = { eye, yaw, pitch, orbit };
        if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.change({ camera: to, cut });
        this.#flight = { from: this.view.camera, to, cut, start: performance.now() };
        this.change({ cut: cut ?? this.view.cut });
    }

    /**
     * Selects a thing and flies to it. Either part may be left out.
     * @type {(choice: Choice | undefined, place: import("./level.mjs").Place | undefined) => void}
     */
    visit(choice, place) {
        if (choice) this.select(choice);
        if (place) this.flyTo(viewOfPlace(this.level, place));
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
        const { from, to, cut, start } = this.#flight;
        const share = (performance.now() - start) / flightMilliseconds;
        if (share >= 1) return this.change({ camera: to, cut });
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
