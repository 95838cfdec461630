// Where the camera goes to show something: a place, a spot that was double-clicked, or a leak.
import { axesOf, lookingAt } from "./camera.mjs";
import { cellOfEye } from "./frame.mjs";
import { vecAt } from "./level.mjs";
import { hitsAlong, isInSight, roomAlong } from "./rays.mjs";
import { add, along, clamp, distanceBetween, dot, mix, normalized, sub } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./camera.mjs").Camera} Camera
 * @typedef {import("./level.mjs").Level} Level
 */

/** Above the floor, in map units. */
const eyeHeight = 46;

/** @type {(yaw: number, pitch?: number) => Vec} */
const heading = (yaw, pitch = 0) => axesOf({ eye: [0, 0, 0], yaw, pitch }).forward;

/** The directions from which a place may be looked at, the best first. */
const allRound = [-20, 0, -55, 35].flatMap((pitch) =>
    Array.from({ length: 12 }, (_, i) => heading(15 + 30 * i, pitch)),
);

/**
 * Backs away from a place in many directions, and takes the one that leaves most room. A place may be sunk in a wall or
 * be the middle of a brush, so a ray may first come out of something: it ends only at a face that looks back at it.
 * @type {(level: Level, place: import("./level.mjs").Place) => Camera}
 */
export function viewOfPlace(level, { centre, radius, normal }) {
    const wanted = clamp(2.5 * radius, 144, 1024);
    const from = normal ? along(centre, normal, 1) : centre;
    const choices = [...(normal ? [normal] : []), ...allRound].map((direction) => {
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

/**
 * The eye of a player who stands on a floor, or before a wall or under a ceiling. Over a drop, it stays in the air.
 * @type {(level: Level, hit: {mesh: import("./level.mjs").Mesh, polygon: number, point: Vec}) => Vec}
 */
export function eyeAt(level, { mesh, polygon, point }) {
    const normal = vecAt(mesh.normals, polygon);
    const onFace = along(point, normal, 1);
    const spot = normal[2] > 0.5 ? onFace : along(onFace, normal, Math.min(96, roomAlong(level, onFace, normal) / 2));
    const [below, above] = [roomAlong(level, spot, [0, 0, -1]), roomAlong(level, spot, [0, 0, 1])];
    return below > 256 ? spot : add(spot, [0, 0, Math.min(eyeHeight, 0.75 * (below + above)) - below]);
}

/**
 * A level gaze, which keeps to `yaw` unless a wall is in the way and another way is open.
 * @type {(level: Level, eye: Vec, yaw: number) => Camera}
 */
export function facingRoom(level, eye, yaw) {
    const choices = Array.from({ length: 16 }, (_, i) => {
        const turn = 22.5 * Math.ceil(i / 2) * (-1) ** i;
        const rooms = [-20, 0, 20].map((aside) => Math.min(384, roomAlong(level, eye, heading(yaw + turn + aside))));
        return { turn, room: rooms[0] + rooms[1] + rooms[2] };
    });
    return { eye, yaw: yaw + choices.reduce((best, each) => (each.room > best.room ? each : best)).turn, pitch: 0 };
}

/**
 * The last point of the trail that is near its start and in sight of it.
 * @type {(level: Level) => Vec}
 */
function endOfFirstStretch(level) {
    const trail = level.leakTrail;
    const points = trail.slice(1).flatMap((end, i) => [1, 2, 3, 4].map((k) => mix(trail[i], end, k / 4)));
    const lost = points.findIndex(
        (point) => distanceBetween(trail[0], point) > 512 || !isInSight(level, trail[0], point),
    );
    return points[lost < 0 ? points.length - 1 : Math.max(lost - 1, 0)];
}

/**
 * From behind its start and a little above, since a line that is seen end on is only a dot.
 * @type {(level: Level) => Camera}
 */
export function viewAlongTrail(level) {
    const [from, to] = [level.leakTrail[0], endOfFirstStretch(level)];
    const away = normalized(add(normalized(sub(from, to)), [0, 0, 0.3]));
    const eye = along(from, away, Math.min(96, 0.7 * roomAlong(level, from, away)));
    return lookingAt(isInSight(level, eye, to) ? eye : from, to);
}

/**
 * From the way that the trail comes, which is the inside.
 * @type {(level: Level, hole: Vec) => Camera}
 */
export function viewOfHole(level, hole) {
    const trail = level.leakTrail;
    const detours = trail
        .slice(1)
        .map((end, i) => distanceBetween(trail[i], hole) + distanceBetween(hole, end) - distanceBetween(trail[i], end));
    const inward = normalized(sub(trail[detours.indexOf(Math.min(...detours))], hole));
    const choices = [inward, ...allRound.filter((direction) => dot(direction, inward) > 0.6)].map((direction) => ({
        direction,
        room: Math.min(256, 0.85 * roomAlong(level, hole, direction)),
    }));
    const { direction, room } = choices.reduce((best, choice) => (choice.room > best.room ? choice : best));
    return lookingAt(along(hole, direction, room), hole);
}
