// The Textures panel: what each image became on the DS, and what it lost on the way.
import { byId, counted, fill, make, numberText, penOf, quiet, row, rows } from "./dom.mjs";
import { placeOfPolygon, polygonsOf } from "./level.mjs";

/**
 * @typedef {import("./level.mjs").Level} Level
 * @typedef {import("./level.mjs").Texture} Texture
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 */

/** @type {(bytes: number) => string} */
const sizeText = (bytes) => (bytes < 1024 ? `${bytes} bytes` : `${Number((bytes / 1024).toFixed(1))} KiB`);

/** @type {(texture: Texture) => number} */
const texelsKept = ({ width, height, source }) => Math.min(1, (width * height) / (source[0] * source[1]));

/** @type {(texture: Texture) => number} */
const colorsKept = ({ colors, original }) => Math.min(1, colors / (original?.colors || colors) || 1);

/** @type {Record<string, {title: string, compare: (a: Texture, b: Texture) => number}>} */
const textureOrders = {
    loss: {
        title: "Most lost first",
        compare: (a, b) =>
            Number(b.reduced) - Number(a.reduced) || texelsKept(a) - texelsKept(b) || colorsKept(a) - colorsKept(b),
    },
    bytes: { title: "Largest first", compare: (a, b) => b.bytes - a.bytes },
    name: { title: "By name", compare: (a, b) => a.name.localeCompare(b.name, "en", { numeric: true }) },
};

/** @type {(level: Level, texture: Texture) => string} */
export function textureText(level, { width, height, format, bytes }) {
    if (format === "") return "does not fit";
    const share = ((100 * bytes) / (level.textureMemory || bytes)).toFixed(1);
    return `${width}×${height}, ${format}, ${sizeText(bytes)} (${share}%)`;
}

/** @type {(image: import("./level.mjs").Pixels | undefined, title?: string) => HTMLElement} */
function pictureOf(image, title = "") {
    const canvas = make("canvas", {
        className: "thumbnail",
        title,
        width: image?.width ?? 1,
        height: image?.height ?? 1,
    });
    if (image) penOf(canvas).putImageData(new ImageData(new Uint8ClampedArray(image.rgba), image.width), 0, 0);
    return canvas;
}

/** @type {(level: Level, material: number) => HTMLElement} */
export const thumbnailOf = (level, material) => pictureOf(level.textures[level.materials[material].texture]);

/**
 * The image before and after, both in the shape that it has on a wall.
 * @type {(texture: Texture) => HTMLElement}
 */
export function comparisonOf(texture) {
    const pictures = [pictureOf(texture.original ?? texture, "Before"), pictureOf(texture, "On the DS")];
    for (const { style } of pictures)
        style.scale = texture.source.map((side) => side / Math.max(...texture.source)).join(" ");
    return make("span", { className: "comparison" }, ...pictures);
}

/**
 * Selects it, and flies to the largest polygon that wears it.
 * @type {(inspector: Inspector, material: number) => void}
 */
export function visitMaterial(inspector, material) {
    const places = inspector.level.meshes
        .filter(({ kind }) => kind === "level" || kind === "tools")
        .flatMap((mesh) => polygonsOf(mesh, (p) => mesh.material[p] === material).map((p) => placeOfPolygon(mesh, p)));
    inspector.visit(["material", material], places.sort((a, b) => b.radius - a.radius)[0]);
}

/** @type {(texture: Texture) => string} */
function lossText(texture) {
    const shares = /** @type {const} */ ([
        [texelsKept(texture), "texels"],
        [colorsKept(texture), "colours"],
    ]);
    const lost = shares
        .filter(([kept]) => kept < 1)
        .map(([kept, what]) => `${Math.floor(100 - 100 * kept) || "<1"}% of ${what}`);
    return lost.length > 0 ? `lost ${lost.join(", ")}` : "";
}

/** @type {(inspector: Inspector, texture: Texture) => HTMLElement} */
function textureRow(inspector, texture) {
    const { level } = inspector;
    const { name, source, width, height, colors, original, format, bytes, reduced } = texture;
    // A sky's layers and an animation's later frames belong to no material.
    const material = level.materials.findIndex((candidate) => level.textures[candidate.texture] === texture);
    const isMissing = level.materials[material]?.width === 0;
    /** @type {(before: string, after: string) => string} */
    const change = (before, after) => (before === after ? after : `${before} → ${after}`);
    const text = make(
        "span",
        {},
        name,
        make(
            "small",
            { className: isMissing || reduced ? "warning" : "" },
            isMissing ? "not found" : format && lossText(texture),
        ),
        quiet(format ? `${change(source.join("×"), `${width}×${height}`)}, ${sizeText(bytes)}` : "does not fit"),
        quiet(`${change(numberText(original?.colors ?? colors), numberText(colors))} colours`, format && `, ${format}`),
    );
    return row(material >= 0 ? () => visitMaterial(inspector, material) : undefined, comparisonOf(texture), text);
}

/** @param {Inspector} inspector */
export function startTextures(inspector) {
    const { textures, textureMemory } = inspector.level;
    const used = textures.reduce((sum, { bytes }) => sum + bytes, 0);
    const reduced = textures.filter((texture) => texture.reduced).length;
    const options = Object.entries(textureOrders).map(([value, { title }]) => make("option", { value }, title));
    const [menu, list] = [make("select", { ariaLabel: "Order" }, ...options), make("div")];
    const showList = () => {
        const ordered = textures.toSorted(textureOrders[menu.value].compare);
        fill(
            list,
            rows(ordered, (texture) => textureRow(inspector, texture)),
        );
    };
    menu.value = reduced > 0 ? "loss" : "bytes";
    menu.onchange = showList;
    showList();
    fill(
        byId("textures"),
        make(
            "p",
            {},
            counted(textures.length, "texture"),
            used > 0 && `: ${sizeText(used)} of ${sizeText(textureMemory)}`,
        ),
        used > 0 && make("meter", { max: textureMemory, value: used, ariaLabel: "Texture memory" }),
        reduced > 0 &&
            make(
                "p",
                { className: "quiet" },
                `${numberText(reduced)} had to be reduced. A surfaces rule can give one a size or a priority.`,
            ),
        menu,
        list,
    );
}
