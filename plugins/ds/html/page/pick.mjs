// Rays against the level: what is under the pointer, what is in sight, and where a place can be seen from.
import { axesOf, lookingAt } from "./camera.mjs";
import { cellOfEye } from "./frame.mjs";
import { cornersOf, polygonCount, vecAt } from "./level.mjs";
import { along, clamp, cross, distanceBetween, dot, middleOf, normalized, sub } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./level.mjs").Level} Level
 * @typedef {import("./level.mjs").Mesh} Mesh
 * @typedef {import("./level.mjs").Place} Place
 * @typedef {{mesh: Mesh, polygon: number, distance: number, facing: boolean}} Hit
 */

/** Rounding moves a compiled face up to this far from the brush face that it shows, in map units. */
const sameSurface = 0.5;

/** @type {(mesh: Mesh, polygon: number) => Place} */
export function placeOfPolygon(mesh, polygon) {
    const corners = cornersOf(mesh, polygon);
    const centre = middleOf(corners);
    const radius = Math.max(...corners.map((corner) => distanceBetween(corner, centre)));
    return { centre, radius, normal: vecAt(mesh.normals, polygon) };
}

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
    return inside ? { mesh, polygon, distance, facing: slope < 0 } : undefined;
}

/**
 * Every polygon that a ray passes through, from either side, the nearest first. `direction` has length 1.
 * @type {(mesh: Mesh, from: Vec, direction: Vec) => Hit[]}
 */
function hitsAlong(mesh, from, direction) {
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
 * One compiled polygon may cover the faces of many brushes, and keeps the line of only one. This finds the brush face
 * that is really there. Where several overlap, the later brush wins, as it does in the compiler.
 * @type {(level: Level, hit: Hit, from: Vec, direction: Vec) => Hit | undefined}
 */
function brushFaceAt(level, { mesh, polygon, distance }, from, direction) {
    const sources = level.meshes.find(({ kind }) => kind === "sources");
    if (!sources || mesh.kind !== "level" || mesh.brush[polygon] < 0) return undefined;
    const normal = vecAt(mesh.normals, polygon);
    return hitsAlong(sources, from, direction)
        .filter((hit) => sources.material[hit.polygon] === mesh.material[polygon])
        .filter((hit) => dot(vecAt(sources.normals, hit.polygon), normal) > 0.999)
        .filter((hit) => Math.abs((hit.distance - distance) * dot(normal, direction)) < sameSurface)
        .sort((a, b) => b.polygon - a.polygon)[0];
}

/**
 * What a click may mean, the likeliest first: all that the layers show before the nearest wall, that wall, and then
 * what the layers have just behind it.
 * @type {(level: Level, layers: Mesh[], from: Vec, direction: Vec) => (Hit & {source?: Hit})[]}
 */
export function pickAlong(level, layers, from, direction) {
    const wall = hitsAlong(level.meshes[0], from, direction).find((hit) => hit.facing);
    const hits = layers
        .flatMap((mesh) => hitsAlong(mesh, from, direction).filter((hit) => hit.facing || mesh.kind === "removed"))
        .filter((hit) => hit.distance < (wall?.distance ?? Infinity) + (hit.mesh.kind === "entities" ? 0 : 128));
    // A layer is drawn over a wall that it lies on, so it comes first.
    const walls = wall
        ? [{ ...wall, distance: wall.distance + 0.1, source: brushFaceAt(level, wall, from, direction) }]
        : [];
    return [...hits, ...walls].sort((a, b) => a.distance - b.distance);
}

/** @type {(level: Level, eye: Vec, point: Vec) => boolean} */
export function isInSight(level, eye, point) {
    const wall = hitsAlong(level.meshes[0], eye, normalized(sub(point, eye))).find((hit) => hit.facing);
    return !wall || wall.distance > distanceBetween(eye, point);
}

/**
 * Backs away from a place in many directions, and takes the one that leaves most room. A place may be sunk in a wall or
 * be the middle of a brush, so a ray may first come out of something: it ends only at a face that looks back at it.
 * @type {(level: Level, place: Place) => import("./camera.mjs").Camera}
 */
export function viewOfPlace(level, { centre, radius, normal }) {
    const wanted = clamp(2.5 * radius, 144, 1024);
    const from = normal ? along(centre, normal, 1) : centre;
    const directions = [-20, 0, -55, 35].flatMap((pitch) =>
        Array.from({ length: 12 }, (_, i) => axesOf({ eye: from, yaw: 15 + 30 * i, pitch }).forward),
    );
    const choices = [...(normal ? [normal] : []), ...directions].map((direction) => {
        const hits = hitsAlong(level.meshes[0], from, direction);
        const room = Math.min(wanted, 0.85 * (hits.find((hit) => hit.facing)?.distance ?? Infinity));
        const eye = along(from, direction, room);
        const isInside = level.budget ? cellOfEye(level.budget.ds, eye) >= 0 : hits.length > 0;
        const walls = hits.filter((hit) => hit.distance < room && hit.distance > radius).length;
        const squareness = normal ? dot(normal, direction) : 0;
        return { eye, score: room / wanted + squareness / 2 + (isInside ? 1 : 0) - walls / 4 };
    });
    return lookingAt(choices.reduce((best, choice) => (choice.score > best.score ? choice : best)).eye, centre);
}
