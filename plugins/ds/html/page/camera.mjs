// Where the view is from, and how points get onto the screen.
import { add, along, boxAround, clamp, dot, mix, normalized, radians, scaled, sub } from "./vec.mjs";

/**
 * Angles are degrees, as in a map: yaw 0 faces +X and grows to the left, and a positive pitch looks down.
 * @typedef {object} Camera
 * @property {Vec} eye
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} [orbit] How far ahead the point is that it circles; absent when it flies.
 */

/**
 * A camera before a screen of so many CSS pixels.
 * @typedef {{eye: Vec, forward: Vec, right: Vec, up: Vec, width: number, height: number, focal: number, near: number}} Lens
 * @typedef {import("./vec.mjs").Vec} Vec
 */

/** The tangent of half the width of the DS's picture, which is 75 degrees wide and 4:3. */
export const dsHalfWidth = Math.tan(radians(75 / 2));

/** @type {(camera: Camera) => {forward: Vec, right: Vec, up: Vec}} */
export function axesOf({ yaw, pitch }) {
    const [sy, cy] = [Math.sin(radians(yaw)), Math.cos(radians(yaw))];
    const [sp, cp] = [Math.sin(radians(pitch)), Math.cos(radians(pitch))];
    return { forward: [cy * cp, sy * cp, -sp], right: [sy, -cy, 0], up: [cy * sp, sy * sp, cp] };
}

/**
 * The DS's picture always fits inside the screen, so all that the frame budget counts can be seen.
 * @type {(camera: Camera, width: number, height: number) => Lens}
 */
export function lensOf(camera, width, height) {
    const focal = (0.9 * Math.min(width, (height * 4) / 3)) / 2 / dsHalfWidth;
    const near = Math.max(2, (camera.orbit ?? 0) / 100); // from far away, depth needs the precision
    return { eye: camera.eye, ...axesOf(camera), width, height, focal, near };
}

/**
 * For points given from the eye; by columns, and with no far plane.
 * @type {(lens: Lens) => number[]}
 */
export function clipMatrixOf({ forward, right, up, width, height, focal, near }) {
    const [across, above] = [scaled(right, (2 * focal) / width), scaled(up, (2 * focal) / height)];
    return [...[0, 1, 2].flatMap((a) => [across[a], above[a], forward[a], forward[a]]), 0, 0, -2 * near, 0];
}

/** @type {(lens: Lens, point: Vec) => number} */
export const depthOf = (lens, point) => dot(sub(point, lens.eye), lens.forward);

/**
 * The point must be ahead of the eye.
 * @type {(lens: Lens, point: Vec) => [number, number]}
 */
export function onScreen(lens, point) {
    const [offset, scale] = [sub(point, lens.eye), lens.focal / depthOf(lens, point)];
    return [lens.width / 2 + dot(offset, lens.right) * scale, lens.height / 2 - dot(offset, lens.up) * scale];
}

/** @type {(lens: Lens, x: number, y: number) => Vec} */
export function rayThrough(lens, x, y) {
    const aside = add(scaled(lens.right, x - lens.width / 2), scaled(lens.up, lens.height / 2 - y));
    return normalized(along(aside, lens.forward, lens.focal));
}

/** @type {(eye: Vec, target: Vec) => Camera} */
export function lookingAt(eye, target) {
    const [x, y, z] = sub(target, eye);
    return { eye, yaw: Math.atan2(y, x) / radians(1), pitch: Math.atan2(-z, Math.hypot(x, y)) / radians(1) };
}

/**
 * From as near as a screen of this size can hold all the points, with a margin.
 * @type {(points: Vec[], width: number, height: number) => Camera}
 */
export function orbiting(points, width, height) {
    const { min, max } = boxAround(points);
    const camera = { eye: mix(min, max, 0.5), yaw: 55, pitch: 50 };
    const { eye, forward, right, up, focal } = lensOf(camera, width, height);
    const distances = points.map((point) => {
        const offset = sub(point, eye);
        const spread = Math.max(Math.abs(dot(offset, right)) / width, Math.abs(dot(offset, up)) / height);
        return (2 * focal * spread) / 0.9 - dot(offset, forward);
    });
    const orbit = distances.reduce((a, b) => Math.max(a, b), 64);
    return { ...camera, orbit, eye: along(eye, forward, -orbit) };
}

/**
 * Closes in on a point, which stays where it is on the screen. The orbit then circles at that point's depth.
 * @type {(camera: Camera, point: Vec, ahead: number) => Camera}
 */
export function zoomed(camera, point, ahead) {
    const depth = dot(sub(point, camera.eye), axesOf(camera).forward);
    const orbit = clamp(depth * Math.exp(-ahead / 400), 16, 1e7);
    return { ...camera, orbit, eye: mix(point, camera.eye, orbit / depth) };
}

/** @type {(camera: Camera, left: number, down: number) => Camera} */
export function turned(camera, left, down) {
    const next = { ...camera, yaw: (camera.yaw + left) % 360, pitch: clamp(camera.pitch + down, -90, 90) };
    const swing = sub(axesOf(camera).forward, axesOf(next).forward);
    return { ...next, eye: along(camera.eye, swing, camera.orbit ?? 0) };
}

/**
 * Along the camera's own axes. In orbit a step is a share of the distance, so it suits a level of any size.
 * @type {(camera: Camera, ahead: number, aside: number, above: number) => Camera}
 */
export function moved(camera, ahead, aside, above) {
    const { forward, right, up } = axesOf(camera);
    const [reach, sideways] = [camera.orbit ?? 0, along(scaled(right, aside), up, above)];
    if (reach === 0) return { ...camera, eye: add(along(camera.eye, forward, ahead), sideways) };
    const orbit = clamp(reach * Math.exp(-ahead / 400), 16, 1e7);
    return { ...camera, orbit, eye: along(along(camera.eye, forward, reach - orbit), sideways, reach / 600) };
}

/**
 * Part of the way from one camera to another, turning the short way round.
 * @type {(from: Camera, to: Camera, share: number) => Camera}
 */
export function cameraBetween(from, to, share) {
    const turn = ((((to.yaw - from.yaw) % 360) + 540) % 360) - 180;
    const pitch = from.pitch + (to.pitch - from.pitch) * share;
    return { ...to, eye: mix(from.eye, to.eye, share), yaw: from.yaw + turn * share, pitch };
}
