// The Textures panel: what each image became on the DS, the largest first.
import { byId, counted, fill, make, penOf, quiet, row, rows } from "./dom.mjs";
import { polygonsOf } from "./level.mjs";
import { placeOfPolygon } from "./pick.mjs";

/**
 * @typedef {import("./level.mjs").Level} Level
 * @typedef {import("./level.mjs").Texture} Texture
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 */

/** @type {(bytes: number) => string} */
const sizeText = (bytes) => (bytes < 1024 ? `${bytes} bytes` : `${Number((bytes / 1024).toFixed(1))} KiB`);

/** @type {(level: Level, texture: Texture) => string} */
export function textureText(level, { width, height, format, bytes }) {
    if (format === "") return "does not fit";
    return `${width}×${height}, ${format}, ${((100 * bytes) / (level.textureMemory || bytes)).toFixed(1)}%`;
}

/** @type {(texture: Texture | undefined) => HTMLElement} */
function pictureOf(texture) {
    const canvas = make("canvas", { className: "thumbnail", width: texture?.width ?? 1, height: texture?.height ?? 1 });
    if (texture) penOf(canvas).putImageData(new ImageData(new Uint8ClampedArray(texture.rgba), texture.width), 0, 0);
    return canvas;
}

/** @type {(level: Level, material: number) => HTMLElement} */
export const thumbnailOf = (level, material) => pictureOf(level.textures[level.materials[material].texture]);

/**
 * Selects it, and flies to the largest polygon that wears it.
 * @type {(inspector: Inspector, material: number) => void}
 */
export function visitMaterial(inspector, material) {
    const places = inspector.level.meshes
        .filter(({ kind }) => kind === "level" || kind === "tools")
        .flatMap((mesh) => polygonsOf(mesh, (p) => mesh.material[p] === material).map((p) => placeOfPolygon(mesh, p)));
    inspector.select({ material });
    if (places.length > 0) inspector.visit(places.reduce((a, b) => (b.radius > a.radius ? b : a)));
}

/** @type {(inspector: Inspector, texture: Texture) => HTMLElement} */
function textureRow(inspector, texture) {
    const { level } = inspector;
    // A sky's layers and an animation's later frames belong to no material.
    const material = level.materials.findIndex((candidate) => level.textures[candidate.texture] === texture);
    const isMissing = level.materials[material]?.width === 0;
    const remark = isMissing ? " not found" : texture.reduced && " reduced";
    const sizes = `${texture.source.join("×")} → ${textureText(level, texture)}`;
    return row(
        material >= 0 ? () => visitMaterial(inspector, material) : undefined,
        pictureOf(texture),
        make("span", {}, texture.name, remark && make("small", { className: "warning" }, remark), quiet(sizes)),
    );
}

/** @param {Inspector} inspector */
export function startTextures(inspector) {
    const { textures, textureMemory } = inspector.level;
    const used = textures.reduce((sum, { bytes }) => sum + bytes, 0);
    const share = used > 0 ? `: ${sizeText(used)} of ${sizeText(textureMemory)}` : "";
    fill(
        byId("textures"),
        make("p", {}, counted(textures.length, "texture") + share),
        used > 0 && make("meter", { max: textureMemory, value: used, ariaLabel: "Texture memory" }),
        rows(
            textures.toSorted((a, b) => b.bytes - a.bytes),
            (texture) => textureRow(inspector, texture),
        ),
    );
}
