// What is drawn flat on top of the 3D view: names, target lines, the leak trail, a marker and the DS's picture.
import { depthOf, dsHalfWidth, onScreen } from "./camera.mjs";
import { accentColor, colorOfEntity, cssColor } from "./colors.mjs";
import { isLight, nameOf, titleOf } from "./level.mjs";
import { shownAlong } from "./rays.mjs";
import { distanceBetween, mix, normalized, sub } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./camera.mjs").Lens} Lens
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 * @typedef {CanvasRenderingContext2D} Pen
 */

export const leakColor = "#ff6b6b";

/** Each costs a ray through the whole level. */
const mostLabelsTried = 48;

/** In orbit, names of entities further off than this would hide the rooms. In map units. */
const furthestLabelInOrbit = 1000;

/**
 * As much of a line as is ahead of the eye, with an arrow at its end.
 * @type {(pen: Pen, lens: Lens, from: Vec, to: Vec) => void}
 */
function drawArrow(pen, lens, from, to) {
    const [before, after] = [depthOf(lens, from) - lens.near, depthOf(lens, to) - lens.near];
    if (before < 0 && after < 0) return;
    const crossing = mix(from, to, before / (before - after));
    const [[x0, y0], [x1, y1]] = [before < 0 ? crossing : from, after < 0 ? crossing : to].map((p) =>
        onScreen(lens, p),
    );
    pen.beginPath();
    pen.moveTo(x0, y0);
    pen.lineTo(x1, y1);
    for (const spread of Math.hypot(x1 - x0, y1 - y0) > 24 ? [-0.4, 0.4] : []) {
        const angle = Math.atan2(y0 - y1, x0 - x1) + spread;
        pen.moveTo(x1, y1);
        pen.lineTo(x1 + 10 * Math.cos(angle), y1 + 10 * Math.sin(angle));
    }
    pen.stroke();
}

/**
 * The nearest entities that are on the screen and in sight. Lights are many, so only named ones count.
 * @type {(inspector: Inspector, lens: Lens) => number[]}
 */
function entitiesToName({ level, view, selectedEntity }, lens) {
    const furthest = view.camera.orbit ? furthestLabelInOrbit : Infinity;
    const candidates = level.entities.flatMap((entity, index) => {
        if (!entity.place || entity.isStatic || (isLight(entity) && !nameOf(entity) && index !== selectedEntity))
            return [];
        const [depth, [x, y]] = [depthOf(lens, entity.place.centre), onScreen(lens, entity.place.centre)];
        const isShown = depth > 8 && x > 0 && x < lens.width && y > 0 && y < lens.height;
        return isShown ? [{ index, depth: index === selectedEntity ? 0 : depth, place: entity.place }] : [];
    });
    return candidates
        .filter(({ depth, place }) => depth < furthest && place.centre[2] <= (view.cut ?? Infinity))
        .sort((a, b) => a.depth - b.depth)
        .slice(0, mostLabelsTried)
        .filter(({ depth, place: { centre, radius } }) => {
            if (depth <= radius) return true;
            // A brush entity hides its own centre, so the ray stops short of it.
            const wall = shownAlong(level, view, normalized(sub(centre, lens.eye)));
            return !wall || wall.distance > distanceBetween(lens.eye, centre) - radius;
        })
        .map(({ index }) => index);
}

/** @type {(pen: Pen, lens: Lens, entities: import("./level.mjs").Entity[]) => void} */
function drawLabels(pen, lens, entities) {
    /** @type {{x: number, y: number, half: number}[]} */
    const taken = [];
    pen.font = "12px system-ui, sans-serif";
    pen.textAlign = "center";
    for (const entity of entities) {
        if (!entity.place) continue;
        const [text, { centre }] = [titleOf(entity).slice(0, 48), entity.place];
        const [x, middle] = onScreen(lens, centre);
        const [y, half] = [middle - 8 - (12 * lens.focal) / depthOf(lens, centre), pen.measureText(text).width / 2 + 5];
        if (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 20)) continue;
        taken.push({ x, y, half });
        pen.fillStyle = "rgb(14 16 21 / 75%)";
        pen.beginPath();
        pen.roundRect(x - half, y - 13, 2 * half, 18, 4);
        pen.fill();
        pen.fillStyle = cssColor(mix(colorOfEntity(entity), [255, 255, 255], 0.45));
        pen.fillText(text, x, y);
    }
}

/** @type {(pen: Pen, lens: Lens, inspector: Inspector) => void} */
function drawEntities(pen, lens, inspector) {
    const { level, links, selectedEntity } = inspector;
    const named = inspector.view.layers.includes("entities") ? entitiesToName(inspector, lens) : [];
    for (const { from, to } of links) {
        const [start, end] = [level.entities[from].place, level.entities[to]?.place];
        const isSelected = from === selectedEntity || to === selectedEntity;
        if (!start || !end || !(isSelected || named.includes(from) || named.includes(to))) continue;
        pen.strokeStyle = isSelected ? cssColor(accentColor) : "rgb(130 200 255 / 45%)";
        pen.lineWidth = isSelected ? 2 : 1;
        drawArrow(pen, lens, start.centre, end.centre);
    }
    drawLabels(
        pen,
        lens,
        named.map((index) => level.entities[index]),
    );
}

/**
 * The corners of what the DS would show, and a dot for where Enter picks.
 * @type {(pen: Pen, lens: Lens) => void}
 */
function drawDsPicture(pen, { width, height, focal }) {
    pen.strokeStyle = pen.fillStyle = "rgb(255 255 255 / 45%)";
    pen.lineWidth = 1.5;
    pen.beginPath();
    for (const across of [-1, 1]) {
        for (const down of [-1, 1]) {
            const [x, y] = [width / 2 + across * focal * dsHalfWidth, height / 2 + down * focal * dsHalfWidth * 0.75];
            pen.moveTo(x - 16 * across, y);
            pen.lineTo(x, y);
            pen.lineTo(x, y - 16 * down);
        }
    }
    pen.stroke();
    pen.fillRect(width / 2 - 1, height / 2 - 1, 2, 2);
}

/** @type {(pen: Pen, lens: Lens, inspector: Inspector) => void} */
export function drawOverlay(pen, lens, inspector) {
    const { level, view, selection } = inspector;
    pen.resetTransform();
    pen.scale(pen.canvas.width / lens.width, pen.canvas.height / lens.height);
    pen.clearRect(0, 0, lens.width, lens.height);
    pen.lineCap = pen.lineJoin = "round";
    if (!view.camera.orbit) drawDsPicture(pen, lens);
    if (view.layers.includes("leak")) {
        pen.strokeStyle = leakColor;
        pen.lineWidth = 2.5;
        level.leakTrail.slice(1).forEach((point, i) => drawArrow(pen, lens, level.leakTrail[i], point));
    }
    drawEntities(pen, lens, inspector);
    if (selection.point && depthOf(lens, selection.point) > lens.near) {
        pen.strokeStyle = cssColor(accentColor);
        pen.lineWidth = 2;
        pen.beginPath();
        pen.arc(...onScreen(lens, selection.point), 18, 0, 2 * Math.PI);
        pen.stroke();
    }
}
