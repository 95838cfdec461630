// What is under the pointer, and why a face is missing there.
import { polygonsOf, sourcesOf, styleOf, vecAt } from "./level.mjs";
import { hitsAlong, shownAlong } from "./rays.mjs";
import { along, dot, scaled, sub } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./level.mjs").Level} Level
 * @typedef {import("./level.mjs").Mesh} Mesh
 * @typedef {import("./rays.mjs").Hit} Hit
 */

/**
 * @typedef {object} Picked
 * @property {Mesh} mesh
 * @property {number} polygon
 * @property {Vec} point
 * @property {number} distance
 * @property {Hit} [source] The brush face that a compiled polygon shows there.
 * @property {boolean} [isGap] It is a wall's face that is not drawn, and so leaves a hole in the picture.
 */

/** Rounding moves a compiled face up to this far from the brush face that it shows, in map units. */
const sameSurface = 0.5;

/** What the layers have is listed until this far behind the wall, in map units. */
const depthBehindWall = 128;

/**
 * One compiled polygon may cover the faces of many brushes, and keeps the line of only one. This finds the brush face
 * that is really there. Where several overlap, the later brush wins, as it does in the compiler.
 * @type {(hit: Hit, brushFaces: Hit[]) => Hit | undefined}
 */
function brushFaceAt({ mesh, polygon, point }, brushFaces) {
    if (mesh.brush[polygon] < 0) return undefined;
    const normal = vecAt(mesh.normals, polygon);
    return brushFaces
        .filter((hit) => hit.mesh.material[hit.polygon] === mesh.material[polygon])
        .filter((hit) => dot(vecAt(hit.mesh.normals, hit.polygon), normal) > 0.999)
        .filter((hit) => Math.abs(dot(sub(hit.point, point), normal)) < sameSurface)
        .sort((a, b) => b.polygon - a.polygon)[0];
}

/**
 * A solid tool face is a gap if it is seen from within the level, and either the rest of its brush is drawn or there is
 * nothing behind it. Otherwise it is the back of the level, or an invisible wall.
 * @type {(level: Level, hit: Hit, direction: Vec, wallDistance: number) => boolean}
 */
function isGap(level, { mesh, polygon, point, distance }, direction, wallDistance) {
    if (mesh.kind !== "tools" || styleOf(level, mesh, polygon) !== "solid") return false;
    if (distance > wallDistance - sameSurface) return false;
    const [sources, before] = [sourcesOf(level), along(point, direction, -1)];
    /** @type {Vec[]} */
    const ways = [scaled(direction, -1), [0, 0, -1]];
    const isWithin = ways.some((way) => hitsAlong(level.meshes[0], before, way)[0]?.facing);
    const faces = polygonsOf(sources, (p) => sources.brush[p] === mesh.brush[polygon]);
    return isWithin && (wallDistance === Infinity || faces.some((p) => level.materials[sources.material[p]].drawn));
}

/**
 * All that a click may mean with every layer on, the likeliest first. It goes through water, glass and bars to the
 * first wall, and takes in what the layers have just behind that.
 * @type {(level: Level, from: Vec, direction: Vec) => Picked[]}
 */
export function pickAlong(level, from, direction) {
    const drawn = hitsAlong(level.meshes[0], from, direction).filter((hit) => hit.facing);
    const wall = drawn.find(({ mesh, polygon }) => ["opaque", "sky"].includes(styleOf(level, mesh, polygon)));
    const [reach, brushFaces] = [wall?.distance ?? Infinity, hitsAlong(sourcesOf(level), from, direction)];
    // A layer is drawn over a face that it lies on, so it comes first.
    const faces = drawn
        .slice(0, wall && drawn.indexOf(wall) + 1)
        .map((hit) => ({ ...hit, distance: hit.distance + 0.1, source: brushFaceAt(hit, brushFaces) }));
    const others = level.layers
        .flatMap((mesh) => hitsAlong(mesh, from, direction).filter((hit) => hit.facing || mesh.kind === "removed"))
        .filter((hit) => hit.distance < reach + (hit.mesh.kind === "entities" ? 0 : depthBehindWall))
        .map((hit) => ({ ...hit, isGap: isGap(level, hit, direction, reach) }));
    return [...others, ...faces].sort((a, b) => a.distance - b.distance);
}

/**
 * Where a pick along a ray from the eye must start, so that it passes over what the view leaves out.
 * @type {(level: Level, view: import("./address.mjs").View, direction: Vec) => Vec}
 */
export function startOfPick(level, view, direction) {
    const [{ eye }, cut] = [view.camera, view.cut ?? Infinity];
    const shown = shownAlong(level, view, direction)?.distance ?? Infinity;
    const leftOut = hitsAlong(level.meshes[0], eye, direction).findLast((hit) => hit.facing && hit.distance < shown);
    const toCut = eye[2] > cut && direction[2] < 0 ? (cut - eye[2]) / direction[2] : 0;
    return along(eye, direction, Math.max(toCut, leftOut ? leftOut.distance + 0.1 : 0));
}

/**
 * The brush that covers a face at a point, or -1. It lies against the face, or has a face of its own in that plane.
 * @type {(level: Level, face: Picked) => number}
 */
export function brushCovering(level, { mesh, polygon, point }) {
    const sources = sourcesOf(level);
    const owner = mesh.entity[polygon];
    /** @type {(other: number) => boolean} */
    const movesAlike = (other) => other === owner || (level.entities[other].isStatic && level.entities[owner].isStatic);
    const candidates = polygonsOf(
        sources,
        (p) => sources.brush[p] !== mesh.brush[polygon] && movesAlike(sources.entity[p]),
    );
    const holding = [0.25, -0.25].flatMap((lift) => {
        const probe = along(point, vecAt(mesh.normals, polygon), lift);
        /** @type {(p: number) => boolean} */
        const isBefore = (p) =>
            dot(vecAt(sources.normals, p), sub(probe, vecAt(sources.positions, sources.firstCorner[p]))) > 0.05;
        const missed = new Set(candidates.filter(isBefore).map((p) => sources.brush[p]));
        return candidates.filter((p) => !missed.has(sources.brush[p])).reverse();
    });
    // Water and bars hide nothing, but for the faces between two of their own kind.
    const cover =
        holding.find((p) => level.materials[sources.material[p]].hides) ??
        holding.find((p) => sources.material[p] === mesh.material[polygon]);
    return cover === undefined ? -1 : sources.brush[cover];
}
