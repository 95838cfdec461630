// Rays against a mesh's polygons. A direction always has length 1.
import { cornersOf, isSky, placeOfPolygon, polygonCount, vecAt } from "./level.mjs";
import { along, cross, distanceBetween, dot, normalized, sub } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./level.mjs").Level} Level
 * @typedef {import("./level.mjs").Mesh} Mesh
 * @typedef {{mesh: Mesh, polygon: number, distance: number, point: Vec, facing: boolean}} Hit
 */

/** @type {WeakMap<Mesh, Float64Array>} */
const sphereCache = new WeakMap();

/**
 * The centre and radius of each polygon. They reject nearly all, which makes trying every polygon fast enough.
 * @param {Mesh} mesh
 */
function spheresOf(mesh) {
    let spheres = sphereCache.get(mesh);
    if (spheres) return spheres;
    sphereCache.set(mesh, (spheres = new Float64Array(4 * polygonCount(mesh))));
    for (let polygon = 0; polygon < polygonCount(mesh); ++polygon) {
        const { centre, radius } = placeOfPolygon(mesh, polygon);
        spheres.set([...centre, radius], 4 * polygon);
    }
    return spheres;
}

/** @type {(mesh: Mesh, polygon: number, from: Vec, direction: Vec) => Hit | undefined} */
function hitOn(mesh, polygon, from, direction) {
    const [corners, normal] = [cornersOf(mesh, polygon), vecAt(mesh.normals, polygon)];
    const slope = dot(normal, direction);
    const distance = dot(normal, sub(corners[0], from)) / slope;
    if (!(distance > 0 && distance < Infinity)) return undefined;
    const point = along(from, direction, distance);
    const inside = corners.every((corner, k) => {
        const inward = normalized(cross(normal, sub(corners[(k + 1) % corners.length], corner)));
        return dot(inward, sub(point, corner)) > -0.05;
    });
    return inside ? { mesh, polygon, distance, point, facing: slope < 0 } : undefined;
}

/**
 * Every polygon that a ray passes through, from either side, the nearest first.
 * @type {(mesh: Mesh, from: Vec, direction: Vec) => Hit[]}
 */
export function hitsAlong(mesh, from, direction) {
    const [spheres, hits, [ex, ey, ez], [dx, dy, dz]] = [spheresOf(mesh), /** @type {Hit[]} */ ([]), from, direction];
    for (let at = 0; at < spheres.length; at += 4) {
        const x = spheres[at] - ex;
        const y = spheres[at + 1] - ey;
        const z = spheres[at + 2] - ez;
        const ahead = x * dx + y * dy + z * dz;
        if (x * x + y * y + z * z - ahead * ahead > spheres[at + 3] * spheres[at + 3]) continue;
        const hit = hitOn(mesh, at / 4, from, direction);
        if (hit) hits.push(hit);
    }
    return hits.sort((a, b) => a.distance - b.distance);
}

/**
 * How far it is to the first drawn face that looks back.
 * @type {(level: Level, from: Vec, direction: Vec) => number}
 */
export function roomAlong(level, from, direction) {
    return hitsAlong(level.meshes[0], from, direction).find((hit) => hit.facing)?.distance ?? Infinity;
}

/** @type {(level: Level, eye: Vec, point: Vec) => boolean} */
export const isInSight = (level, eye, point) =>
    roomAlong(level, eye, normalized(sub(point, eye))) > distanceBetween(eye, point);

/**
 * The first face that a view shows along a ray from its eye. It has nothing above the cut, and in orbit no sky.
 * @type {(level: Level, view: import("./address.mjs").View, direction: Vec) => Hit | undefined}
 */
export function shownAlong(level, { camera, cut = Infinity }, direction) {
    return hitsAlong(level.meshes[0], camera.eye, direction).find(
        ({ polygon, point, facing }) => facing && point[2] <= cut && !(camera.orbit && isSky(level, polygon)),
    );
}
