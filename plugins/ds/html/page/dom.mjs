// Making the page's elements. Strings always become text nodes, so nothing in a level is ever read as markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    fill(made, ...children);
    return made;
}

/** @type {(parent: Element, ...children: Child[]) => void} */
export function fill(parent, ...children) {
    parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * @template {Element} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function typedById(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
    return found;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => typedById(id, HTMLElement);

/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Gives a canvas the pixels that it covers on the screen. Returns whether that changed it, and so cleared it.
 * @param {HTMLCanvasElement} canvas
 */
export function fitCanvas(canvas) {
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * density));
    if (canvas.width === width && canvas.height === height) return false;
    Object.assign(canvas, { width, height });
    return true;
}

/** @type {(number: number) => string} */
export const numberText = (number) => number.toLocaleString("en");

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${numberText(count)} ${count === 1 ? one : many}`;

/** @type {(point: number[]) => string} */
export const pointText = (point) => point.map(Math.round).join(" ");

/** @type {(...children: Child[]) => HTMLElement} */
export const quiet = (...children) => make("span", { className: "quiet" }, ...children);

/** @type {(title: string, content: Child) => Child[]} */
export const titled = (title, content) => [make("h3", {}, title), content];

/** @type {(text: string, onclick: () => void) => HTMLElement} */
export const linkButton = (text, onclick) => make("button", { className: "link", onclick }, text);

/**
 * An item of a list, which is a button if it does something.
 * @type {(onclick: (() => void) | undefined, ...children: Child[]) => HTMLElement}
 */
export function row(onclick, ...children) {
    return make("li", {}, make(onclick ? "button" : "div", { className: "row", onclick }, ...children));
}

/**
 * Names and values. A pair without a value is left out.
 * @type {(pairs: [string, Child][]) => HTMLElement}
 */
export function facts(pairs) {
    const list = make("dl");
    for (const [name, value] of pairs)
        if (value !== undefined && value !== false) list.append(make("dt", {}, name), make("dd", {}, value));
    return list;
}

/**
 * A list that shows its rows a hundred at a time, since a level may have many thousands.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} rowOf
 */
export function rows(items, rowOf) {
    const list = make("ul", { className: "rows" });
    /** @param {number} from */
    const show = (from) => {
        list.append(...items.slice(from, from + 100).map(rowOf));
        const left = items.length - from - 100;
        if (left <= 0) return;
        const more = row(
            () => {
                more.remove();
                show(from + 100);
                list.children[from + 100].querySelector("button")?.focus();
            },
            quiet(`${numberText(left)} more…`),
        );
        list.append(more);
    };
    show(0);
    return list;
}
