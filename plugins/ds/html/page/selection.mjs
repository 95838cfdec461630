// What is selected. A choice is a few numbers, so that an address can keep it; a selection is what those lead to.
import { axesOf } from "./camera.mjs";
import { layerKeyOf, placeOfPolygon, polygonsOf, sourcesOf } from "./level.mjs";
import { pickAlong } from "./pick.mjs";

/**
 * @typedef {import("./level.mjs").Level} Level
 * @typedef {import("./level.mjs").Mesh} Mesh
 * @typedef {import("./pick.mjs").Picked} Picked
 * @typedef {{mesh: Mesh, polygons: number[]}[]} Highlight
 */

/**
 * The numbers that each kind of choice has:
 *
 *     entity, material, brush   its index
 *     face                      the index of a mesh, and of a polygon in it
 *     ray                       X, Y, Z, yaw and pitch of a click; then which of its hits, if not the first
 *     point                     X, Y and Z of a message's place
 *
 * @typedef {[kind: string, ...numbers: number[]] | []} Choice
 */

/**
 * @typedef {object} Selection
 * @property {Picked} [face]
 * @property {number} [entity]
 * @property {number} [material]
 * @property {number} [brush]
 * @property {import("./vec.mjs").Vec} [point]
 * @property {{hit: Picked, choice: Choice, isChosen: boolean}[]} [hits] All that a click passed through.
 */

/** @type {(level: Level, layers: string[], numbers: number[]) => Selection} */
function selectionAlong(level, layers, [x, y, z, yaw, pitch, wanted]) {
    const shown = [...pickAlong(level, [x, y, z], axesOf({ eye: [x, y, z], yaw, pitch }).forward).entries()].filter(
        ([i, { mesh, isGap }]) => i === wanted || isGap || mesh.kind === "level" || layers.includes(layerKeyOf(mesh)),
    );
    if (shown.length === 0) return {};
    const [, chosen] = shown.find(([i]) => i === wanted) ?? shown[0];
    /** @type {Selection["hits"]} */
    const hits = shown.map(([i, hit]) => ({ hit, choice: ["ray", x, y, z, yaw, pitch, i], isChosen: hit === chosen }));
    return chosen.mesh.kind === "entities"
        ? { entity: chosen.mesh.entity[chosen.polygon], hits }
        : { face: chosen, hits };
}

/**
 * An address may be edited, or older than the page, so a choice that leads nowhere selects nothing.
 * @type {(level: Level, layers: string[], choice: Choice) => Selection}
 */
export function selectionOf(level, layers, [kind, ...numbers]) {
    const [first, second, third] = numbers;
    if (kind === "entity" && level.entities[first]) return { entity: first };
    if (kind === "material" && level.materials[first]) return { material: first };
    if (kind === "brush" && level.brushes[first]) return { brush: first };
    if (kind === "point" && numbers.length === 3) return { point: [first, second, third] };
    if (kind === "ray" && numbers.length >= 5) return selectionAlong(level, layers, numbers);
    const mesh = level.meshes[first];
    if (kind !== "face" || !(mesh?.material[second] >= 0)) return {};
    return { face: { mesh, polygon: second, point: placeOfPolygon(mesh, second).centre, distance: 0 } };
}

/** @type {(level: Level, selection: Selection) => Highlight} */
export function highlightOf(level, { face, entity, material, brush }) {
    if (face) return [{ mesh: (face.source ?? face).mesh, polygons: [(face.source ?? face).polygon] }];
    if (entity !== undefined && level.entities[entity].isWorld) return [];
    /** @type {(meshes: Mesh[]) => Highlight} */
    const partsOf = (meshes) =>
        meshes
            .map((mesh) => ({
                mesh,
                polygons: polygonsOf(
                    mesh,
                    (p) => mesh.entity[p] === entity || mesh.material[p] === material || mesh.brush[p] === brush,
                ),
            }))
            .filter(({ polygons }) => polygons.length > 0);
    // The world's polygons are merged across brushes and groups, so those are shown by their own faces.
    const isMerged = brush !== undefined || (entity !== undefined && level.entities[entity].isStatic);
    const own = isMerged ? partsOf([sourcesOf(level)]) : [];
    return own.length > 0
        ? own
        : partsOf(level.meshes.filter(({ kind }) => ["level", "tools", "entities"].includes(kind)));
}
