// What the writer put into the page, and how it is unpacked. Lengths are map units with Z up; -1 means none.
// The JSON stands in the page as text. Its long arrays lie in one deflated block, which the JSON points into.
import { boxAround, cross, distanceBetween, dot, middleOf, mix, sub } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./vec.mjs").Box} Box
 * @typedef {import("./camera.mjs").Camera} Camera
 * @typedef {{file: number, line: number, offset: number}} Source A line of 0 is unknown, as in a binary file.
 * @typedef {{centre: Vec, radius: number, normal?: Vec}} Place Something to look at, and the side to see it from.
 * @typedef {{polygons: number, vertices: number}} Cost
 * @typedef {{width: number, height: number, rgba: Uint8Array}} Pixels
 */

/**
 * Convex polygons, stored by column. Polygon `p` has the corners from `firstCorner[p]` to `firstCorner[p + 1]`, and
 * its triangles likewise.
 * @typedef {object} Mesh
 * @property {string} name
 * @property {"level" | "entities" | "tools" | "removed" | "collision" | "sources"} kind
 * @property {Float32Array} positions Three for each corner.
 * @property {Float32Array} uvs Two for each corner, in whole images; empty in a mesh that is never textured.
 * @property {Uint8Array} colors Four for each corner; empty likewise.
 * @property {Uint32Array} triangles Three corners each.
 * @property {Uint32Array} firstCorner
 * @property {Uint32Array} firstTriangle
 * @property {Float32Array} normals Three for each polygon.
 * @property {Int32Array} material
 * @property {Int32Array} entity
 * @property {Int32Array} brush
 * @property {Int32Array} cell
 * @property {Uint8Array} style Into `Level.styles`.
 * @property {Int32Array} file
 * @property {Int32Array} line
 * @property {Int32Array} offset
 */

/**
 * @typedef {object} Material
 * @property {string} name
 * @property {string} surface How it behaves, in words.
 * @property {boolean} drawn
 * @property {boolean} hides Whether it removes what it covers of other brushes.
 * @property {string} classedBy The rule that decided that.
 * @property {number} width 0 if its image was not found.
 * @property {number} height
 * @property {number} texture
 */

/**
 * @typedef {object} Texture
 * @property {string} name
 * @property {[number, number]} source The size of its image.
 * @property {number} width
 * @property {number} height
 * @property {string} format The DS's; empty if the level is out of its reach, and this is the source image.
 * @property {number} bytes Of video memory, without the palette.
 * @property {boolean} reduced For want of memory.
 * @property {boolean} repeats
 * @property {Uint8Array} rgba
 * @property {number} colors How many of the DS's it has.
 * @property {Pixels & {colors: number}} [original] Its image, which may be scaled down; absent if nothing was lost.
 */

/**
 * @typedef {object} Entity
 * @property {string} className
 * @property {string} writtenClass With its `;N`.
 * @property {[string, string][]} keys
 * @property {Source} source
 * @property {boolean} isStatic Whether its brushes are part of the world.
 * @property {boolean} isWorld
 * @property {boolean} isStart Whether a player may start there.
 * @property {Place} [place]
 * @property {{number: number, type: number, params: number[]}} [record] What an engine gets.
 */

/**
 * @typedef {object} Message
 * @property {"note" | "warning" | "error"} severity
 * @property {string} code
 * @property {string} text
 * @property {Source} source
 * @property {Place} [place]
 */

/**
 * @typedef {object} Budget
 * @property {Cost} limit
 * @property {number} views How many the compiler tried.
 * @property {number} within The share of them that fit.
 * @property {HotSpot[]} hotSpots The worst first.
 * @property {import("./frame.mjs").DsLevel} ds
 * @property {Shell[][]} skies Each from the back.
 * @property {Fog} [fog]
 */

/**
 * @typedef {Camera & Cost & {culprits: (Cost & {entity: number, source: Source})[]}} HotSpot
 * @typedef {{texture: number, positions: Float32Array, uvs: Float32Array}} Shell Triangles round the eye.
 * @typedef {{color: Vec, spacing: number, densities: number[]}} Fog Out of 127; entry n is at (n + 1) * spacing.
 */

/**
 * @typedef {object} Level
 * @property {string} name
 * @property {Record<number, string>} files
 * @property {string[]} styles A polygon's look or, where it is not drawn, what fills its brush.
 * @property {Camera} start
 * @property {Box} bounds
 * @property {Mesh[]} meshes The first is what is drawn.
 * @property {Mesh[]} layers Those of the meshes that can be switched on and off.
 * @property {Source[]} brushes
 * @property {Material[]} materials
 * @property {Texture[]} textures
 * @property {(Pixels & {positions: Float32Array, uvs: Float32Array})[]} lightmaps Its own, each with its triangles.
 * @property {number} textureMemory
 * @property {Entity[]} entities
 * @property {Message[]} messages
 * @property {Vec[]} leakTrail
 * @property {Vec} [hole] Where the trail leaves the level.
 * @property {Budget} [budget] Absent if the level is out of the DS's reach.
 */

const arrayTypes = { Uint8Array, Int16Array, Int32Array, Uint32Array, Float32Array };

/**
 * @param {string} base64
 * @param {(fraction: number) => Promise<void>} onProgress
 */
async function inflate(base64, onProgress) {
    const step = 1 << 19; // a multiple of 4, so that each part decodes alone
    const stream = new DecompressionStream("deflate");
    const whole = new Response(stream.readable).arrayBuffer();
    const writer = stream.writable.getWriter();
    const feed = async () => {
        for (let at = 0; at < base64.length; at += step) {
            await onProgress(at / base64.length);
            const text = atob(base64.slice(at, at + step));
            const bytes = new Uint8Array(text.length);
            for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
            await writer.write(bytes);
        }
        await writer.close();
    };
    return (await Promise.all([whole, feed()]))[0];
}

/**
 * @param {string} json
 * @param {string} base64
 * @param {(fraction: number) => Promise<void>} onProgress
 * @returns {Promise<Level>}
 */
export async function unpackLevel(json, base64, onProgress) {
    const block = await inflate(base64, onProgress);
    /** @type {Level} */
    const level = JSON.parse(json, (_, value) => {
        if (!value?.array) return value;
        const type = arrayTypes[/** @type {keyof typeof arrayTypes} */ (value.array)];
        return new type(block, value.offset, value.length);
    });
    level.layers = level.meshes.filter(({ kind }) => ["entities", "tools", "removed", "collision"].includes(kind));
    return level;
}

/** @type {Record<string, {title: string, why: string}>} */
const removals = {
    hidden: { title: "Removed: hidden", why: "another brush covers it" },
    outside: { title: "Removed: outside", why: "it faces the void or a sealed space, which no entity can reach" },
};

/**
 * What to call a mesh of removed faces, and the reason in words.
 * @param {Mesh} mesh
 */
export const removalOf = ({ name }) => removals[name] ?? { title: `Removed: ${name}`, why: name };

/** @type {(mesh: Mesh) => string} */
export const layerKeyOf = (mesh) => mesh.name.toLowerCase().replace(/\W+/g, "-");

/**
 * Each brush face, whole, as it is in the editor.
 * @type {(level: Level) => Mesh}
 */
export const sourcesOf = (level) => /** @type {Mesh} */ (level.meshes.find(({ kind }) => kind === "sources"));

/** @type {(level: Level, mesh: Mesh, polygon: number) => string} */
export const styleOf = (level, mesh, polygon) => level.styles[mesh.style[polygon]];

/**
 * For a polygon that is drawn.
 * @type {(level: Level, polygon: number) => boolean}
 */
export const isSky = (level, polygon) => styleOf(level, level.meshes[0], polygon) === "sky";

/** @type {(mesh: Mesh) => number} */
export const polygonCount = (mesh) => mesh.material.length;

/** @type {(values: ArrayLike<number>, index: number) => Vec} */
export const vecAt = (values, index) => [values[3 * index], values[3 * index + 1], values[3 * index + 2]];

/** @type {(mesh: Mesh, polygon: number) => Vec[]} */
export function cornersOf(mesh, polygon) {
    const corners = [];
    for (let k = mesh.firstCorner[polygon]; k < mesh.firstCorner[polygon + 1]; ++k)
        corners.push(vecAt(mesh.positions, k));
    return corners;
}

/** @type {(mesh: Mesh, wanted?: (polygon: number) => boolean) => number[]} */
export function polygonsOf(mesh, wanted = () => true) {
    return [...mesh.material.keys()].filter(wanted);
}

/** @type {(mesh: Mesh, polygon: number) => number} */
export function areaOf(mesh, polygon) {
    const [[first, ...others], normal] = [cornersOf(mesh, polygon), vecAt(mesh.normals, polygon)];
    const spokes = others.map((corner) => sub(corner, first));
    return spokes.slice(1).reduce((sum, spoke, k) => sum + dot(cross(spokes[k], spoke), normal) / 2, 0);
}

/** @type {(mesh: Mesh, polygon: number) => Place} */
export function placeOfPolygon(mesh, polygon) {
    const corners = cornersOf(mesh, polygon);
    const centre = middleOf(corners);
    const radius = Math.max(...corners.map((corner) => distanceBetween(corner, centre)));
    return { centre, radius, normal: vecAt(mesh.normals, polygon) };
}

/** @type {(mesh: Mesh, wanted: (polygon: number) => boolean) => Place | undefined} */
export function placeOfPolygons(mesh, wanted) {
    const corners = polygonsOf(mesh, wanted).flatMap((polygon) => cornersOf(mesh, polygon));
    const { min, max } = boxAround(corners);
    return corners.length > 0 ? { centre: mix(min, max, 0.5), radius: distanceBetween(min, max) / 2 } : undefined;
}

/** @type {(mesh: Mesh, polygon: number) => Source} */
export function sourceOf(mesh, polygon) {
    return { file: mesh.file[polygon], line: mesh.line[polygon], offset: mesh.offset[polygon] };
}

/**
 * As the compiler prints it: "cellar.map:41".
 * @type {(level: Level, source: Source) => string}
 */
export function sourceText(level, { file, line, offset }) {
    return (level.files[file] ?? "") + (line > 0 ? `:${line}` : offset >= 0 ? `: offset ${offset}` : "");
}

/**
 * Where a key is repeated, the last.
 * @type {(entity: Entity, key: string) => string}
 */
const valueOf = (entity, key) => entity.keys.findLast(([name]) => name === key)?.[1] ?? "";

/**
 * The name that other entities call it by or, for a group or a layer, the editor.
 * @type {(entity: Entity) => string}
 */
export const nameOf = (entity) => valueOf(entity, "targetname") || valueOf(entity, "_tb_name");

/** @type {(entity: Entity) => string} */
export const titleOf = (entity) => `${entity.className} ${nameOf(entity)}`.trim();

/** @type {(entity: Entity) => boolean} */
export const isLight = ({ className }) => /^light/i.test(className);

/**
 * Which entities name which in their `target`, `target2` or `killtarget` keys. `to` is -1 if none has the name.
 * @type {(level: Level) => {from: number, to: number, key: string, name: string}[]}
 */
export function linksOf(level) {
    /** @type {Map<string, number[]>} */
    const named = new Map();
    level.entities.forEach((entity, index) => {
        const name = valueOf(entity, "targetname");
        if (name !== "") named.set(name, [...(named.get(name) ?? []), index]);
    });
    return level.entities.flatMap((entity, from) =>
        entity.keys
            .filter(([key, name]) => /^(kill)?target\d*$/.test(key) && name !== "")
            .flatMap(([key, name]) => (named.get(name) ?? [-1]).map((to) => ({ from, to, key, name }))),
    );
}
