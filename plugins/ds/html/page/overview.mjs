// What the orbit and the plan show: the part of a level where the player can be, and where to cut it open.
import { cornersOf, isLight, isSky, polygonsOf } from "./level.mjs";
import { roomAlong } from "./rays.mjs";
import { boxAround, byAxis } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./level.mjs").Level} Level
 */

/** Entities in cubes of this side that touch are taken to be in one part of the level. In map units. */
const cubeSide = 768;

/** Fewer entities than this say nothing of how far a level reaches, and more only cost rays. */
const [fewestLandmarks, mostLandmarks] = [8, 400];

/** How high an entity may be above a floor, and how far a room may reach beyond its entities. In map units. */
const [reachAboveFloor, margins] = [192, [512, 512, 256]];

/**
 * The points that a chain of touching cubes joins to one of the seeds.
 * @type {(points: Vec[], seeds: Vec[]) => Vec[]}
 */
function pointsJoinedTo(points, seeds) {
    /** @type {(point: Vec, neighbour?: number) => string} */
    const cubeOf = (point, neighbour = 13) =>
        byAxis((a) => Math.floor(point[a] / cubeSide) + (Math.floor(neighbour / 3 ** a) % 3) - 1).join();
    const unreached = new Map(points.map((point) => [cubeOf(point), point]));
    const pending = [...seeds];
    for (const point of pending) {
        for (let neighbour = 0; neighbour < 27; ++neighbour) {
            const next = unreached.get(cubeOf(point, neighbour));
            if (next && unreached.delete(cubeOf(next))) pending.push(next);
        }
    }
    return points.filter((point) => !unreached.has(cubeOf(point)));
}

/**
 * The entities that stand on a floor and are joined to a player start. Lights count only where there is little else.
 * @type {(level: Level) => Vec[] | undefined}
 */
function landmarksOf(level) {
    /** @type {(wanted: (entity: import("./level.mjs").Entity) => boolean) => Vec[]} */
    const centres = (wanted) => level.entities.flatMap((e) => (e.place && wanted(e) ? [e.place.centre] : []));
    const starts = [level.start.eye, ...centres(({ isStart }) => isStart)];
    for (const withLights of [false, true]) {
        const joined = pointsJoinedTo(
            centres((e) => !e.isStatic && (withLights || !isLight(e))),
            starts,
        );
        const sample = joined.filter((_, i) => i % Math.ceil(joined.length / mostLandmarks) === 0);
        const standing = sample.filter((point) => roomAlong(level, point, [0, 0, -1]) < reachAboveFloor);
        if (standing.length >= fewestLandmarks) return [...starts, ...standing];
    }
    return undefined;
}

/**
 * A sky box or a backdrop may be many times the size of the rooms, and things to use stand only in the rooms. So this
 * is the box round those, with a margin. `corners` are those of the polygons in it.
 * @type {(level: Level) => import("./vec.mjs").Box & {corners: Vec[]}}
 */
export function playAreaOf(level) {
    const solid = polygonsOf(level.meshes[0], (p) => !isSky(level, p)).flatMap((p) => cornersOf(level.meshes[0], p));
    const all = solid.length > 0 ? solid : [level.bounds.min, level.bounds.max];
    const landmarks = landmarksOf(level);
    if (!landmarks) return { ...boxAround(all), corners: all };
    const { min, max } = boxAround(landmarks);
    const near = all.filter((corner) => corner.every((at, a) => at > min[a] - margins[a] && at < max[a] + margins[a]));
    const corners = [...near, ...landmarks];
    return { ...boxAround(corners), corners };
}

/**
 * A level that leaks keeps its outer faces, so from above it is a closed box. This height takes off the ceiling over
 * the trail's start. A sealed level needs no cut, since the backs of its ceilings are not drawn.
 * @type {(level: Level) => number | undefined}
 */
export function cutForLeak(level) {
    const [start] = level.leakTrail;
    const headroom = start && roomAlong(level, start, [0, 0, 1]);
    return headroom < Infinity ? Math.floor(start[2] + 0.75 * headroom) : undefined;
}
