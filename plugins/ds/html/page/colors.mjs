// The colours of the modes and the layers. A colour is red, green and blue out of 255.
import { isLight, polygonCount, styleOf, vecAt } from "./level.mjs";
import { byAxis, dot, scaled } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./level.mjs").Level} Level
 * @typedef {import("./level.mjs").Mesh} Mesh
 * @typedef {keyof typeof modes} Mode
 */

export const modes = {
    textures: "Textures",
    light: "Light alone",
    wireframe: "Wireframe",
    brush: "By brush",
    entity: "By entity",
    cell: "By cell",
    lightmaps: "Lightmaps",
};

/**
 * Whether a mode shows the corners' light, and not flat colours.
 * @type {(mode: Mode) => boolean}
 */
export const isLit = (mode) => ["textures", "light", "lightmaps"].includes(mode);

/** @type {Vec} */
export const accentColor = [255, 200, 87];

/** @type {Vec} */
const neutralColor = [150, 156, 168];

/** @type {Vec} */
const lightColor = [255, 236, 170];

/** @type {Record<string, Vec>} */
const contentsColors = {
    solid: [110, 220, 160],
    liquid: [90, 170, 255],
    clip: [220, 120, 255],
    trigger: [255, 170, 70],
};

/** @type {Vec[]} */
const removedColors = [
    [255, 130, 190],
    [100, 200, 255],
    [240, 225, 100],
    [200, 150, 255],
];

/** @type {(color: Vec) => string} */
export const cssColor = (color) => `rgb(${color.join(" ")})`;

/**
 * Hues a golden angle apart, so that neighbouring numbers never look alike.
 * @type {(number: number) => Vec}
 */
function colorOfNumber(number) {
    if (number < 0) return neutralColor;
    return byAxis((channel) =>
        Math.round(175 - 20 * (number % 3) + 70 * Math.cos(2.39996 * number + 2.0944 * channel)),
    );
}

/** @type {(entity: import("./level.mjs").Entity) => Vec} */
export function colorOfEntity(entity) {
    if (isLight(entity)) return lightColor;
    return colorOfNumber([...entity.className].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 997, 0));
}

/**
 * The colour that stands for a layer; nothing if each polygon has its own.
 * @type {(level: Level, mesh: Mesh) => Vec | undefined}
 */
function colorOfLayer(level, mesh) {
    const index = level.meshes.filter(({ kind }) => kind === "removed").indexOf(mesh);
    return index >= 0 ? removedColors[index % removedColors.length] : undefined;
}

/**
 * What the colours of a layer's polygons mean.
 * @type {(level: Level, mesh: Mesh) => [meaning: string, color: Vec][]}
 */
export function colorKeyOf(level, mesh) {
    const ofLayer = colorOfLayer(level, mesh);
    if (ofLayer) return [["", ofLayer]];
    if (mesh.kind === "entities") return [["lights; others by class", lightColor]];
    const styles = [...new Set(mesh.style)].sort().map((style) => level.styles[style]);
    return styles.map((style) => [style, contentsColors[style] ?? neutralColor]);
}

/** @type {(level: Level, mesh: Mesh, mode: Mode) => (polygon: number) => Vec} */
function polygonColors(level, mesh, mode) {
    const ofLayer = colorOfLayer(level, mesh);
    if (ofLayer) return () => ofLayer;
    if (mesh.kind === "entities") return (p) => colorOfEntity(level.entities[mesh.entity[p]]);
    if (mesh.kind !== "level") return (p) => contentsColors[styleOf(level, mesh, p)] ?? neutralColor;
    if (mode === "entity") return (p) => colorOfNumber(level.entities[mesh.entity[p]].isWorld ? -1 : mesh.entity[p]);
    if (mode === "brush")
        return (p) => colorOfNumber(mesh.brush[p] >= 0 ? mesh.brush[p] : mesh.line[p] || mesh.offset[p]);
    return mode === "cell" ? (p) => colorOfNumber(mesh.cell[p]) : () => [34, 39, 49];
}

/**
 * Four bytes for each corner. Flat colours are shaded by the way that a polygon faces, so that shapes can be made out.
 * @type {(level: Level, mesh: Mesh, mode: Mode) => Uint8Array}
 */
export function cornerColors(level, mesh, mode) {
    if (mesh.colors.length > 0 && isLit(mode)) return mesh.colors;
    const [colors, colorOf] = [new Uint8Array((mesh.positions.length / 3) * 4), polygonColors(level, mesh, mode)];
    for (let polygon = 0; polygon < polygonCount(mesh); ++polygon) {
        const shade = 0.76 + 0.24 * dot(vecAt(mesh.normals, polygon), [0.3, 0.55, 0.78]);
        const color = [...scaled(colorOf(polygon), shade), 255];
        for (let k = mesh.firstCorner[polygon]; k < mesh.firstCorner[polygon + 1]; ++k) colors.set(color, 4 * k);
    }
    return colors;
}
