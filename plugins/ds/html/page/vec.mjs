// Vectors of three numbers.

/**
 * @typedef {[number, number, number]} Vec
 * @typedef {{min: Vec, max: Vec}} Box
 */

/** @type {(a: Vec, b: Vec) => Vec} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(a: Vec, b: Vec) => Vec} */
export const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: Vec, factor: number) => Vec} */
export const scaled = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];

/** @type {(from: Vec, direction: Vec, distance: number) => Vec} */
export const along = (from, direction, distance) => add(from, scaled(direction, distance));

/** @type {(a: Vec, b: Vec, share: number) => Vec} */
export const mix = (a, b, share) => along(a, sub(b, a), share);

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec, b: Vec) => number} */
export const distanceBetween = (a, b) => Math.hypot(...sub(a, b));

/** @type {(a: Vec) => Vec} */
export const normalized = (a) => scaled(a, 1 / (Math.hypot(...a) || 1));

/** @type {(component: (axis: number) => number) => Vec} */
export const byAxis = (component) => [component(0), component(1), component(2)];

/** @type {(points: Vec[]) => Vec} */
export const middleOf = (points) => scaled(points.reduce(add), 1 / points.length);

/** @type {(points: Vec[]) => Box} */
export const boxAround = (points) => ({
    min: byAxis((a) => points.reduce((least, point) => Math.min(least, point[a]), Infinity)),
    max: byAxis((a) => points.reduce((most, point) => Math.max(most, point[a]), -Infinity)),
});

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(degrees: number) => number} */
export const radians = (degrees) => (degrees * Math.PI) / 180;
