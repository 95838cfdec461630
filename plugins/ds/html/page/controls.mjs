// The mouse, fingers and keys that move the camera.
import { moved, turned } from "./camera.mjs";
import { add, clamp } from "./vec.mjs";

/** @typedef {import("./inspector.mjs").Inspector} Inspector */

const degreesPerPixel = 0.22;
const unitsPerSecond = 320;
const degreesPerSecond = 100;
/** A press that wanders no further than this is a click, in pixels. */
const clickSlack = 5;

/** By their place on the keyboard, so that they are the same four in any layout. */
const movingKeys = ["KeyW", "KeyS", "KeyA", "KeyD", "KeyQ", "KeyE"];
const turningKeys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/** The second tap of a double tap comes within so many milliseconds and pixels of the first. */
const [doubleTapTime, doubleTapSlack] = [400, 32];

/**
 * Whether a key is meant for the page, and not for the search field or the browser.
 * @param {KeyboardEvent} event
 */
export function isForThePage({ target, ctrlKey, metaKey, altKey }) {
    const isTyping = target instanceof HTMLInputElement && target.type === "search";
    return !isTyping && !ctrlKey && !metaKey && !altKey;
}

/**
 * A control that was clicked would keep the keys, and take the arrows and Enter for itself. So the view gets them back.
 * Who came to a control by the Tab key stays there.
 * @param {HTMLElement} surface
 */
function takeKeysBack(surface) {
    let usesPointer = true;
    window.addEventListener("pointerdown", () => (usesPointer = true), true);
    window.addEventListener("keydown", ({ key }) => (usesPointer &&= key !== "Tab"), true);
    /** @type {(controls: string) => (event: Event) => void} */
    const after = (controls) => (event) => {
        if (usesPointer && event.target instanceof Element && event.target.closest(controls)) surface.focus();
    };
    window.addEventListener("click", after("button, summary, [type=checkbox], [type=range]"));
    window.addEventListener("change", after("select, [type=range]"));
}

/**
 * Browsers differ in whether two taps make a `dblclick`, so those are timed here.
 * @type {(surface: HTMLElement, action: (x: number, y: number) => void) => void}
 */
export function onDoubleClick(surface, action) {
    /** @type {PointerEvent | undefined} */
    let press;
    /** @type {PointerEvent | undefined} */
    let lastTap;
    /** @type {(a: PointerEvent, b: PointerEvent | undefined) => boolean} */
    const follows = (a, b) =>
        b !== undefined &&
        a.timeStamp - b.timeStamp < doubleTapTime &&
        Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < doubleTapSlack;
    surface.addEventListener("pointerdown", (event) => (press = event));
    surface.addEventListener(
        "dblclick",
        (event) => press?.pointerType === "mouse" && action(event.offsetX, event.offsetY),
    );
    surface.addEventListener("pointerup", (event) => {
        const isTap = event.pointerType !== "mouse" && press?.isPrimary && follows(event, press);
        const isSecond = isTap && follows(event, lastTap);
        lastTap = isTap && !isSecond ? event : undefined;
        if (isSecond) action(event.offsetX, event.offsetY);
    });
}

/**
 * One pointer turns, and the other buttons slide. Two fingers slide by their middle and go forward by their spread.
 * @param {Inspector} inspector
 * @param {HTMLElement} surface
 * @param {(x: number, y: number) => void} onClick
 * @param {(x: number, y: number, ahead: number) => void} onWheel
 */
export function listenToPointers(inspector, surface, onClick, onWheel) {
    /** @type {Map<number, PointerEvent>} */
    const pressed = new Map();
    let wandered = 0;
    surface.onpointerdown = (event) => {
        surface.setPointerCapture(event.pointerId);
        pressed.set(event.pointerId, event);
        wandered = pressed.size === 1 && event.button === 0 ? 0 : Infinity;
    };
    surface.onpointermove = (event) => {
        const before = pressed.get(event.pointerId);
        if (!before) return;
        pressed.set(event.pointerId, event);
        const [right, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
        wandered += Math.hypot(right, down);
        if (wandered <= clickSlack) return;
        const other = [...pressed.values()].find(({ pointerId }) => pointerId !== event.pointerId);
        let camera = inspector.view.camera;
        if (other) {
            const [was, is] = [before, event].map((p) =>
                Math.hypot(p.clientX - other.clientX, p.clientY - other.clientY),
            );
            camera = moved(camera, 2 * (is - was), -right / 2, down / 2);
        } else if (event.buttons > 1 || event.shiftKey) {
            camera = moved(camera, 0, -right, down);
        } else {
            // A finger drags the picture, where a mouse turns the head.
            const rate = event.pointerType === "touch" && !camera.orbit ? -degreesPerPixel : degreesPerPixel;
            camera = turned(camera, -right * rate, down * rate);
        }
        inspector.change({ camera });
    };
    surface.onpointerup = (event) => {
        if (pressed.delete(event.pointerId) && wandered <= clickSlack) onClick(event.offsetX, event.offsetY);
    };
    surface.onpointercancel = (event) => pressed.delete(event.pointerId);
    surface.oncontextmenu = (event) => event.preventDefault();
    surface.onwheel = (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
        onWheel(event.offsetX, event.offsetY, clamp(-pixels / 2, -160, 160));
    };
}

/** @type {(inspector: Inspector, surface: HTMLElement) => void} */
export function listenToKeys(inspector, surface) {
    /** @type {Set<string>} */
    const held = new Set();
    let [isFast, isRunning, lastStep] = [false, false, 0];
    /** @type {(more: string, less: string) => number} */
    const axis = (more, less) => Number(held.has(more)) - Number(held.has(less));
    const step = () => {
        const seconds = Math.min((performance.now() - lastStep) / 1000, 0.1);
        lastStep = performance.now();
        if (held.size === 0) return;
        const [way, turn] = [seconds * unitsPerSecond * (isFast ? 3 : 1), seconds * degreesPerSecond];
        const looking = turned(
            inspector.view.camera,
            turn * axis("ArrowLeft", "ArrowRight"),
            turn * axis("ArrowDown", "ArrowUp"),
        );
        const camera = moved(looking, way * axis("KeyW", "KeyS"), way * axis("KeyD", "KeyA"), 0);
        inspector.change({ camera: { ...camera, eye: add(camera.eye, [0, 0, way * axis("KeyE", "KeyQ")]) } });
    };
    const run = () => {
        step();
        isRunning = held.size > 0;
        if (isRunning) requestAnimationFrame(run);
    };
    window.addEventListener("keydown", (event) => {
        isFast = event.shiftKey;
        // The Tab key leads to tabs, lists and a slider, which need the arrows.
        const needsArrows = event.target instanceof Element && event.target.closest("nav, section, [type=range]");
        const isOurs = movingKeys.includes(event.code) || (!needsArrows && turningKeys.includes(event.code));
        if (!isOurs || !isForThePage(event)) return;
        event.preventDefault();
        step();
        held.add(event.code);
        if (!isRunning) run();
    });
    window.addEventListener("keyup", (event) => {
        step(); // so that a tap between two frames still counts
        isFast = event.shiftKey;
        held.delete(event.code);
    });
    window.addEventListener("blur", () => held.clear());
    takeKeysBack(surface);
}
