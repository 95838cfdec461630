// The level from above, north up: its floors, the cells that the DS would draw, the hot spots and the camera.
import { axesOf } from "./camera.mjs";
import { accentColor, cssColor } from "./colors.mjs";
import { fitCanvas, make, penOf } from "./dom.mjs";
import { cornersOf, isSky, polygonsOf } from "./level.mjs";
import { leakColor } from "./overlay.mjs";
import { hitsAlong } from "./rays.mjs";
import { middleOf, mix } from "./vec.mjs";

/**
 * @typedef {import("./vec.mjs").Vec} Vec
 * @typedef {import("./level.mjs").Level} Level
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 */

export class Plan {
    /** The floors change only with the cut, so they are painted once and copied. */
    #backdrop = make("canvas");
    /** @type {Map<number, Path2D>} */
    #cellFloors = new Map();
    /** Floors above this height are left out. */
    #cut = Infinity;

    /**
     * @param {HTMLCanvasElement} canvas A square.
     * @param {Level} level
     * @param {import("./vec.mjs").Box} area What it must show.
     */
    constructor(canvas, level, { min, max }) {
        this.canvas = canvas;
        this.level = level;
        this.centre = mix(min, max, 0.5);
        this.side = 1.2 * Math.max(max[0] - min[0], max[1] - min[1], 1);
    }

    /**
     * From the top left corner, as shares of the side.
     * @type {(point: Vec) => [number, number]}
     */
    locate([x, y]) {
        return [0.5 + (x - this.centre[0]) / this.side, 0.5 - (y - this.centre[1]) / this.side];
    }

    /**
     * The floor that is painted at a pixel. A passage may be narrower than a finger, so one close by counts too.
     * @type {(x: number, y: number) => import("./rays.mjs").Hit | undefined}
     */
    floorAt(x, y) {
        const [{ meshes, bounds }, size] = [this.level, this.canvas.clientWidth];
        for (let i = 0; i < 48; ++i) {
            const spiral = [x + (i / 4) * Math.cos(2.4 * i), y + (i / 4) * Math.sin(2.4 * i)];
            const [east, south] = spiral.map((pixels) => (pixels / size - 0.5) * this.side);
            /** @type {Vec} */
            const above = [this.centre[0] + east, this.centre[1] - south, Math.min(this.#cut, bounds.max[2] + 1)];
            const floor = hitsAlong(meshes[0], above, [0, 0, -1]).find(({ polygon }) => this.#isFloor(polygon));
            if (floor) return floor;
        }
        return undefined;
    }

    /** @type {(polygon: number) => boolean} */
    #isFloor(polygon) {
        return this.level.meshes[0].normals[3 * polygon + 2] > 0.5 && !isSky(this.level, polygon);
    }

    /** @param {Inspector} inspector */
    draw({ view, frame, leakCut, playArea }) {
        const [canvas, pen] = [this.canvas, penOf(this.canvas)];
        if (canvas.clientWidth === 0) return;
        const cutBefore = this.#cut;
        this.#cut = view.cut ?? leakCut ?? playArea.max[2] + 1;
        if (fitCanvas(canvas) || this.#cut !== cutBefore) this.#paintFloors();
        pen.resetTransform();
        pen.clearRect(0, 0, canvas.width, canvas.height);
        pen.drawImage(this.#backdrop, 0, 0);
        pen.fillStyle = "rgb(96 170 255 / 55%)";
        for (const cell of view.camera.orbit ? [] : (frame?.cells ?? []))
            pen.fill(this.#cellFloors.get(cell) ?? new Path2D());
        if (view.layers.includes("leak")) {
            pen.strokeStyle = leakColor;
            pen.lineWidth = canvas.width / 160;
            pen.stroke(this.#pathThrough(this.level.leakTrail));
        }
        this.#drawCamera(pen, view.camera);
    }

    /** @param {Vec[]} points */
    #pathThrough(points) {
        const path = new Path2D();
        for (const [x, y] of points.map((point) => this.locate(point)))
            path.lineTo(x * this.canvas.width, y * this.canvas.height);
        return path;
    }

    /** Higher floors are lighter, and lie on top. */
    #paintFloors() {
        const [mesh] = this.level.meshes;
        const floors = polygonsOf(mesh, (p) => this.#isFloor(p))
            .map((p) => ({ cell: mesh.cell[p], corners: cornersOf(mesh, p), height: middleOf(cornersOf(mesh, p))[2] }))
            .filter(({ height }) => height <= this.#cut)
            .sort((a, b) => a.height - b.height);
        const pen = penOf(Object.assign(this.#backdrop, { width: this.canvas.width, height: this.canvas.height }));
        const [lowest, highest] = [floors[0]?.height ?? 0, floors.at(-1)?.height ?? 0];
        this.#cellFloors.clear();
        pen.lineWidth = 0.5;
        for (const { cell, corners, height } of floors) {
            const path = this.#pathThrough(corners);
            const color = mix([56, 62, 76], [160, 168, 184], (height - lowest) / (highest - lowest || 1));
            pen.fillStyle = pen.strokeStyle = cssColor(color);
            pen.fill(path);
            pen.stroke(path); // hides the seams between neighbours
            if (!this.#cellFloors.has(cell)) this.#cellFloors.set(cell, new Path2D());
            this.#cellFloors.get(cell)?.addPath(path);
        }
    }

    /** @type {(pen: CanvasRenderingContext2D, camera: import("./camera.mjs").Camera) => void} */
    #drawCamera(pen, camera) {
        const size = this.canvas.width;
        const [x, y] = this.locate(camera.eye).map((share) => share * size);
        const { forward } = axesOf({ ...camera, pitch: 0 });
        const [heading, half] = [Math.atan2(-forward[1], forward[0]), (Math.PI * 37.5) / 180];
        pen.fillStyle = cssColor(accentColor);
        pen.globalAlpha = 0.45;
        pen.beginPath();
        pen.moveTo(x, y);
        pen.arc(x, y, size / 10, heading - half, heading + half);
        pen.fill();
        pen.globalAlpha = 1;
        pen.beginPath();
        pen.arc(x, y, size / 90, 0, 2 * Math.PI);
        pen.fill();
    }
}
