// What the DS would store of a view. This is `lunx_cull` of lunx.h and the compiler's FrameCounter once more, with the
// same arithmetic in the same order, so that the counts are equal and not merely close:
//
//   1. Cells, brush entities and meshes are sent if the eye's cell may see them and their box meets the view. In a
//      zone, only the batches of its set are, and the meshes.
//   2. Of their polygons, a back face or one wholly outside the view is free. The rest are clipped to the view.
//   3. In a strip, a polygon shares its first two vertices with the one before if both kept their number of vertices
//      and neither of the two was clipped.
//
// Boxes, planes and the eye are the file's fixed point, in its axes. Corners are vertex steps from its origin.
import { vecAt } from "./level.mjs";
import { add, byAxis, cross, dot, mix, scaled, sub } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./vec.mjs").Box} Box
 * @typedef {import("./level.mjs").Cost} Cost
 * @typedef {{first: number, count: number}} Batches
 * @typedef {{normal: Vec, distance: number}} Plane
 * @typedef {{eye: Vec, forward: Vec, right: Vec, up: Vec}} DsCamera
 * @typedef {{origin: Vec, step: number, axes?: Vec[]}} Grid Of some vertices; without axes, it is not turned.
 * @typedef {Cost & {eyeCell: number, cells: number[], sky: number}} Frame
 */

/**
 * @typedef {object} DsLevel
 * @property {number} scale Of the profile's transform.
 * @property {boolean} yUp
 * @property {number} unit
 * @property {number} step
 * @property {Vec} origin
 * @property {number} focal
 * @property {number} nearDistance
 * @property {number} farDistance 0 for no limit.
 * @property {(Box & Batches & {sky: number})[]} cells
 * @property {(Box & Batches)[]} models
 * @property {(Box & Batches & Grid)[]} meshes
 * @property {Batches[]} skies
 * @property {(Box & {cell: number, set: number})[]} zones
 * @property {Uint32Array} sets As the file has them.
 * @property {number} backdrop The sky that is drawn when no cell in view has one.
 * @property {Uint32Array} visibility A row of bits for each cell.
 * @property {Int32Array} nodes Normal, distance, front and back. A negative child is -2 - its cell.
 * @property {Uint32Array} firstFaces Of each batch, and then their number.
 * @property {Int16Array} corners Four for each face.
 * @property {Uint8Array} cornerCounts
 * @property {Uint8Array} continuesStrip
 */

const fixedOne = 4096;

/** @type {(value: number) => number} */
const roundedAway = (value) => Math.sign(value) * Math.round(Math.abs(value));

/**
 * `lunx_sin`: a full turn is 65536.
 * @param {number} angle
 */
function fixedSin(angle) {
    const halfTurn = angle & 0x7fff;
    const x = halfTurn > 0x4000 ? 0x8000 - halfTurn : halfTurn;
    const square = (x * x) >> 14;
    const size = (x * (102920 - ((square * (42109 - ((square * 4729) >> 14))) >> 14)) + 0x20000) >> 18;
    return angle & 0x8000 ? -size : size;
}

/** @type {(ds: DsLevel, camera: import("./camera.mjs").Camera) => DsCamera} */
function dsCameraOf(ds, camera) {
    /** @type {(v: Vec) => Vec} */
    const upright = ([x, y, z]) => (ds.yUp ? [x, z, -y] : [x, y, z]);
    /** @type {(a: number, b: number) => number} */
    const times = (a, b) => Math.trunc((a * b) / fixedOne);
    const [yaw, pitch] = [camera.yaw, camera.pitch].map((degrees) => roundedAway(((degrees % 360) / 360) * 65536));
    const [sy, cy, sp, cp] = [yaw, yaw + 0x4000, pitch, pitch + 0x4000].map(fixedSin);
    return {
        eye: upright(byAxis((a) => roundedAway(camera.eye[a] * ds.scale * fixedOne))),
        forward: upright([times(cy, cp), times(sy, cp), -sp]),
        right: upright([sy, -cy, 0]),
        up: upright([times(cy, sp), times(sy, sp), cp]),
    };
}

/**
 * A 64-bit dot product, shifted right by 30. It is taken in two halves, since a double holds only 53 bits.
 * @type {(normal: Vec, point: Vec) => number}
 */
function wideDot(normal, point) {
    const [high, low] = [byAxis((a) => normal[a] >> 15), byAxis((a) => normal[a] & 0x7fff)];
    return Math.floor((dot(high, point) + Math.floor(dot(low, point) / 0x8000)) / 0x8000);
}

/** @type {(box: Box, direction: Vec, furthest: boolean) => Vec} */
const cornerOf = (box, direction, furthest) => byAxis((a) => (direction[a] > 0 === furthest ? box.max : box.min)[a]);

/** @type {(ds: DsLevel, node: number) => Plane & {front: number, back: number}} */
function nodeAt({ nodes }, node) {
    const [distance, front, back] = vecAt(nodes, 2 * node + 1);
    return { normal: vecAt(nodes, 2 * node), distance, front, back };
}

/** @type {(ds: DsLevel, point: Vec) => number} */
function cellAt(ds, point) {
    let at = ds.nodes.length > 0 ? 0 : -1;
    while (at >= 0) {
        const node = nodeAt(ds, at);
        at = wideDot(node.normal, point) >= node.distance ? node.front : node.back;
    }
    return -2 - at;
}

/**
 * -1 inside a wall or outside the level.
 * @type {(ds: DsLevel, eye: Vec) => number}
 */
export const cellOfEye = (ds, eye) => cellAt(ds, dsCameraOf(ds, { eye, yaw: 0, pitch: 0 }).eye);

/** @type {(ds: DsLevel, from: number, cell: number) => boolean} */
function cellSees(ds, from, cell) {
    return from < 0 || ((ds.visibility[from * Math.ceil(ds.cells.length / 32) + (cell >> 5)] >> (cell & 31)) & 1) === 1;
}

/** @type {(ds: DsLevel, from: number, box: Box) => boolean} */
function cellSeesBox(ds, from, box) {
    if (from < 0) return true;
    for (const pending = [0]; pending.length > 0; ) {
        const at = pending.pop() ?? -1;
        if (pending.length > 62) return true; // where lunx.h's stack is full
        if (at >= 0) {
            const { normal, distance, front, back } = nodeAt(ds, at);
            if (wideDot(normal, cornerOf(box, normal, true)) - distance >= -ds.unit) pending.push(front);
            if (wideDot(normal, cornerOf(box, normal, false)) - distance <= ds.unit) pending.push(back);
        } else if (at < -1 && cellSees(ds, from, -2 - at)) {
            return true;
        }
    }
    return false;
}

/**
 * Whether the zone of an eye lets a batch be drawn. Where there is none, all are.
 * @type {(ds: DsLevel, cell: number, eye: Vec) => (batch: number) => boolean}
 */
function zoneSetAt(ds, cell, eye) {
    const zone = ds.zones.find((z) => z.cell === cell && eye.every((at, a) => at >= z.min[a] && at <= z.max[a]));
    if (!zone) return () => true;
    const bits = new Uint32Array(Math.ceil((ds.firstFaces.length - 1) / 32));
    for (let [word, at, stored] = [0, zone.set, 0]; word < bits.length; ++word, stored >>>= 1) {
        if (word % 32 === 0) stored = ds.sets[at++];
        if (stored & 1) bits[word] = ds.sets[at++];
    }
    return (batch) => ((bits[batch >> 5] >> (batch & 31)) & 1) === 1;
}

/** @type {(ds: DsLevel, camera: DsCamera) => (box: Box) => boolean} */
function pyramidOf(ds, { eye, forward, right, up }) {
    const [ahead, across] = [scaled(forward, fixedOne), scaled(right, ds.focal)];
    const above = scaled(up, Math.trunc((ds.focal * 4) / 3));
    const sides = [add(ahead, across), sub(ahead, across), add(ahead, above), sub(ahead, above)];
    return (box) =>
        sides.every((side) => wideDot(side, sub(cornerOf(box, side, true), eye)) >= 0) &&
        (ds.farDistance === 0 ||
            Math.floor(dot(sub(cornerOf(box, forward, false), eye), forward) / fixedOne) <= ds.farDistance);
}

/**
 * The planes that the hardware clips by, facing in. A `furthest` of 0 is no limit.
 * @type {(ds: DsLevel, camera: DsCamera, nearest: number, furthest: number) => Plane[]}
 */
function clipPlanesOf(ds, { eye, forward, right, up }, nearest, furthest) {
    const focal = ds.focal / fixedOne;
    const [ahead, across] = [scaled(forward, 1 / fixedOne), scaled(right, focal / fixedOne)];
    const above = scaled(up, (focal * 4) / 3 / fixedOne);
    /** @type {(normal: Vec, offset?: number) => Plane} */
    const side = (normal, offset = 0) => ({ normal, distance: dot(normal, eye) + offset });
    const sides = [sub(ahead, above), add(ahead, above), sub(ahead, across), add(ahead, across)].map((n) => side(n));
    return [side(ahead, nearest), ...sides, ...(furthest > 0 ? [side(scaled(ahead, -1), -furthest)] : [])];
}

/** @type {(corners: Vec[], plane: Plane) => Vec[]} */
function clipped(corners, { normal, distance }) {
    const kept = [];
    for (const [i, a] of corners.entries()) {
        const b = corners[(i + 1) % corners.length];
        const [from, to] = [dot(normal, a) - distance, dot(normal, b) - distance];
        if (from >= 0) kept.push(a);
        if (from < 0 !== to < 0) kept.push(mix(a, b, from / (from - to)));
    }
    return kept;
}

/**
 * How many corners a face is left with, and whether its first two are among them.
 * @type {(ds: DsLevel, face: number, eye: Vec, planes: Plane[]) => {count: number, keepsFirstEdge: boolean}}
 */
function clipFace(ds, face, eye, planes) {
    const corners = [];
    for (let k = 0; k < ds.cornerCounts[face]; ++k) corners.push(vecAt(ds.corners, 4 * face + k));
    const normal = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
    const nothing = { count: 0, keepsFirstEdge: false };
    if (dot(normal, eye) - dot(normal, corners[0]) < 0) return nothing;
    let [kept, keepsFirstEdge] = [corners, true];
    for (const plane of planes) {
        let behind = 0; // a bit for each corner
        for (let k = 0; k < corners.length; ++k) if (dot(plane.normal, corners[k]) < plane.distance) behind |= 1 << k;
        if (behind === (1 << corners.length) - 1) return nothing;
        if (behind !== 0) kept = clipped(kept, plane);
        keepsFirstEdge &&= (behind & 3) === 0;
    }
    return { count: kept.length, keepsFirstEdge };
}

/** @type {(cost: Cost, ds: DsLevel, batch: number, eye: Vec, planes: Plane[]) => void} */
function addBatch(cost, ds, batch, eye, planes) {
    let canShare = false;
    for (let face = ds.firstFaces[batch]; face < ds.firstFaces[batch + 1]; ++face) {
        const { count, keepsFirstEdge } = clipFace(ds, face, eye, planes);
        const keepsCount = count === ds.cornerCounts[face];
        const shares = canShare && ds.continuesStrip[face] === 1 && keepsCount && keepsFirstEdge;
        canShare = keepsCount;
        cost.polygons += count > 0 ? 1 : 0;
        cost.vertices += count - (shares ? 2 : 0);
    }
}

/**
 * The camera as it is seen from a grid, with its eye in steps.
 * @type {(camera: DsCamera, grid: Grid) => DsCamera}
 */
function cameraOnGrid({ eye, forward, right, up }, { origin, step, axes }) {
    /** @type {(v: Vec) => Vec} */
    const own = (v) => (axes?.length ? byAxis((a) => dot(axes[a], v) / fixedOne) : v);
    return { eye: scaled(own(sub(eye, origin)), 1 / step), forward: own(forward), right: own(right), up: own(up) };
}

/**
 * @type {(cost: Cost, ds: DsLevel, camera: DsCamera, grid: Grid, senders: Batches[],
 *     isShown?: (batch: number) => boolean) => void}
 */
function addSenders(cost, ds, camera, grid, senders, isShown = () => true) {
    const own = cameraOnGrid(camera, grid);
    const planes = clipPlanesOf(ds, own, ds.nearDistance / grid.step, ds.farDistance / grid.step);
    for (const { first, count } of senders)
        for (let batch = first; batch < first + count; ++batch)
            if (isShown(batch)) addBatch(cost, ds, batch, own.eye, planes);
}

/**
 * That of the nearest cell which has one. Distance is measured as lunx.h does, in 32 bands of 512 vertex steps.
 * @type {(ds: DsLevel, cells: number[], eye: Vec) => number}
 */
function skyInView(ds, cells, eye) {
    /** @type {(box: Box) => number} */
    const band = ({ min, max }) =>
        Math.min(31, Math.floor(Math.max(0, ...sub(min, eye), ...sub(eye, max)) / ds.step / 512));
    const withSky = cells.map((cell) => ds.cells[cell]).filter((cell) => cell.sky >= 0);
    return withSky.sort((a, b) => band(a) - band(b))[0]?.sky ?? ds.backdrop;
}

/** @type {(ds: DsLevel, view: import("./camera.mjs").Camera) => Frame} */
export function countFrame(ds, view) {
    const camera = dsCameraOf(ds, view);
    const [eyeCell, inPyramid] = [cellAt(ds, camera.eye), pyramidOf(ds, camera)];
    const cells = [...ds.cells.keys()].filter(
        (cell) => cellSees(ds, eyeCell, cell) && ds.cells[cell].count > 0 && inPyramid(ds.cells[cell]),
    );
    /** @type {(box: Box) => boolean} */
    const isInSight = (box) => inPyramid(box) && cellSeesBox(ds, eyeCell, box);
    const frame = { polygons: 0, vertices: 0, eyeCell, cells, sky: skyInView(ds, cells, camera.eye) };

    const aroundTheEye = { origin: camera.eye, step: 1 };
    if (frame.sky >= 0)
        addSenders(frame, { ...ds, nearDistance: 1, farDistance: 0 }, camera, aroundTheEye, [ds.skies[frame.sky]]);
    const senders = [...ds.models.filter(isInSight), ...cells.map((cell) => ds.cells[cell])];
    addSenders(frame, ds, camera, ds, senders, zoneSetAt(ds, eyeCell, camera.eye));
    for (const mesh of ds.meshes.filter(isInSight)) addSenders(frame, ds, camera, mesh, [mesh]);
    return frame;
}

/**
 * Above 1, the frame loses polygons.
 * @type {(cost: Cost, limit: Cost) => number}
 */
export const fullness = (cost, limit) => Math.max(cost.polygons / limit.polygons, cost.vertices / limit.vertices);
