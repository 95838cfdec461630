// Draws the 3D view: the sky, the level in the chosen mode, the layers, and last what is selected.
import { clipMatrixOf } from "./camera.mjs";
import { accentColor, cornerColors, isLit } from "./colors.mjs";
import { Gpu } from "./gpu.mjs";
import { isSky, polygonsOf } from "./level.mjs";

/**
 * @typedef {import("./level.mjs").Mesh} Mesh
 * @typedef {import("./gpu.mjs").Indices} Indices
 * @typedef {import("./gpu.mjs").Paint} Paint
 * @typedef {{array: WebGLVertexArrayObject, indices: Indices, texture: WebGLTexture}} Triangles
 * @typedef {import("./colors.mjs").Mode} Mode
 */

/**
 * A mesh on the GPU. Its parts are made when they are first drawn, since most never are.
 * @typedef {object} Uploaded
 * @property {WebGLVertexArrayObject} array
 * @property {WebGLBuffer} colors
 * @property {Mode} [mode] That its colours are for.
 * @property {Record<string, Indices>} whole By how it is drawn, and whether with its sky faces.
 * @property {{texture: number, style: string, indices: Indices}[]} [batches]
 */

/**
 * @typedef {object} Picture
 * @property {import("./camera.mjs").Lens} lens
 * @property {Mode} mode
 * @property {Mesh[]} layers
 * @property {boolean} isOverview It has no sky and no fog, which would hide a level that is seen from afar.
 * @property {number} [cut] Nothing above this height is drawn.
 * @property {number} sky Into the level's skies, or -1.
 */

export class Renderer {
    /** @type {Map<Mesh, Uploaded>} */
    #uploaded = new Map();
    /** @type {{mesh: Mesh, fill: Indices, outline: Indices}[]} */
    #highlight = [];
    #hidesSky = false;

    /**
     * @param {WebGL2RenderingContext} gl
     * @param {import("./level.mjs").Level} level
     */
    constructor(gl, level) {
        this.gl = gl;
        this.level = level;
        this.gpu = new Gpu(gl);
        this.textures = level.textures.map((texture) => this.gpu.texture(texture));
        /** @type {(triangles: {positions: Float32Array, uvs: Float32Array}, texture: WebGLTexture) => Triangles} */
        const textured = (triangles, texture) => ({
            array: this.gpu.corners(triangles).array,
            indices: this.gpu.indicesFrom([...Array(triangles.positions.length / 3).keys()], gl.TRIANGLES),
            texture,
        });
        this.skies = (level.budget?.skies ?? []).map((sky) =>
            sky.map((shell) => textured(shell, this.textures[shell.texture])),
        );
        this.lightmaps = level.lightmaps.map((atlas) => textured(atlas, this.gpu.lightmap(atlas)));
        if (level.budget?.fog) this.gpu.setFog(level.budget.fog);
    }

    /** @param {import("./selection.mjs").Highlight} parts */
    highlight(parts) {
        for (const { fill, outline } of this.#highlight) [fill, outline].forEach((i) => this.gl.deleteBuffer(i.buffer));
        this.#highlight = parts.map(({ mesh, polygons }) => ({
            mesh,
            fill: this.gpu.indices(mesh, polygons, "fill"),
            outline: this.gpu.indices(mesh, polygons, "outline"),
        }));
    }

    /** @param {Picture} picture */
    draw({ lens, mode, layers, isOverview, cut, sky }) {
        const { gl, gpu } = this;
        this.#hidesSky = isOverview;
        const [shells, fog] =
            !isOverview && mode === "textures" ? [this.skies[sky] ?? [], this.level.budget?.fog] : [[]];
        const [red, green, blue] = fog?.color ?? [14, 16, 21];
        gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
        gl.depthMask(true);
        gl.clearColor(red / 255, green / 255, blue / 255, 1);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        gl.enable(gl.CULL_FACE);
        gl.enable(gl.BLEND);
        gl.disable(gl.DEPTH_TEST);
        gpu.look(clipMatrixOf(lens), [0, 0, 0]);
        for (const { array, indices, texture } of shells) gpu.draw(array, indices, { texture, tint: [255, 255, 255] });
        gl.disable(gl.BLEND);
        gl.enable(gl.DEPTH_TEST);
        gl.depthFunc(gl.LEQUAL);
        gpu.look(clipMatrixOf(lens), lens.eye, cut);

        // The level is pushed back a little, so that whatever lies on it wins.
        gl.enable(gl.POLYGON_OFFSET_FILL);
        gl.polygonOffset(1, 2);
        if (isLit(mode)) this.#drawLit(mode, shells.length > 0, fog !== undefined);
        else this.#drawFlat(mode);
        gl.disable(gl.POLYGON_OFFSET_FILL);
        gl.enable(gl.BLEND);
        gl.depthMask(false);
        for (const mesh of layers) this.#drawLayer(mesh);
        this.#drawHighlight(mode);
    }

    /** @type {(mesh: Mesh, mode: Mode) => Uploaded} */
    #upload(mesh, mode) {
        const uploaded = this.#uploaded.get(mesh) ?? { ...this.gpu.corners(mesh), whole: {} };
        this.#uploaded.set(mesh, uploaded);
        const wanted = mesh.kind === "level" ? mode : "textures";
        if (uploaded.mode !== wanted) this.gpu.recolor(uploaded.colors, cornerColors(this.level, mesh, wanted));
        uploaded.mode = wanted;
        return uploaded;
    }

    /** @type {(mesh: Mesh, mode: Mode, as: "fill" | "outline" | "triangles", paint: Paint) => void} */
    #drawWhole(mesh, mode, as, paint) {
        const { array, whole } = this.#upload(mesh, mode);
        const hidesSky = this.#hidesSky && mesh.kind === "level";
        const wanted = () => polygonsOf(mesh, (p) => !hidesSky || !isSky(this.level, p));
        this.gpu.draw(array, (whole[`${as} ${hidesSky}`] ??= this.gpu.indices(mesh, wanted(), as)), paint);
    }

    /**
     * One for each texture and look.
     * @param {Mesh} mesh
     */
    #batchesOf(mesh) {
        /** @type {Map<number, number[]>} */
        const groups = new Map();
        for (const polygon of polygonsOf(mesh)) {
            const key = 256 * mesh.material[polygon] + mesh.style[polygon];
            if (!groups.get(key)?.push(polygon)) groups.set(key, [polygon]);
        }
        return [...groups.values()].map((polygons) => ({
            texture: this.level.materials[mesh.material[polygons[0]]].texture,
            style: this.level.styles[mesh.style[polygons[0]]],
            indices: this.gpu.indices(mesh, polygons, "fill"),
        }));
    }

    /** @type {(mode: Mode, hasSky: boolean, fogged: boolean) => void} */
    #drawLit(mode, hasSky, fogged) {
        const [gl, mesh] = [this.gl, this.level.meshes[0]];
        const uploaded = this.#upload(mesh, mode);
        /** @type {(wanted: string, cutoff: number) => void} */
        const drawStyle = (wanted, cutoff) => {
            for (const { texture, style, indices } of (uploaded.batches ??= this.#batchesOf(mesh))) {
                const paint = { texture: this.textures[texture], cutoff, fogged, whitened: mode !== "textures" };
                if (style === wanted) this.gpu.draw(uploaded.array, indices, paint);
            }
        };
        // Where the sky is drawn already, its faces only hide what is behind them.
        gl.colorMask(!hasSky, !hasSky, !hasSky, true);
        if (!this.#hidesSky) drawStyle("sky", 0);
        gl.colorMask(true, true, true, true);
        drawStyle("opaque", 0.5);
        drawStyle("cutout", 0.5);
        for (const { array, indices, texture } of mode === "lightmaps" ? this.lightmaps : [])
            this.gpu.draw(array, indices, { texture, tint: [255, 255, 255] });
        gl.enable(gl.BLEND);
        gl.depthMask(false);
        drawStyle("translucent", 0);
    }

    /** @param {Mode} mode */
    #drawFlat(mode) {
        const mesh = this.level.meshes[0];
        this.#drawWhole(mesh, mode, "fill", {});
        this.gl.disable(this.gl.POLYGON_OFFSET_FILL); // some drivers would push the lines back too
        this.gl.enable(this.gl.BLEND);
        this.gl.depthMask(false);
        if (mode === "wireframe") {
            this.#drawWhole(mesh, mode, "triangles", { tint: [120, 150, 190], opacity: 0.2 });
            this.#drawWhole(mesh, mode, "outline", { tint: [170, 205, 245], opacity: 0.6 });
        } else {
            this.#drawWhole(mesh, mode, "outline", { tint: [0, 0, 0], opacity: 0.12 });
        }
    }

    /** @param {Mesh} mesh */
    #drawLayer(mesh) {
        const gl = this.gl;
        this.#drawWhole(mesh, "textures", "fill", { opacity: mesh.kind === "entities" ? 0.4 : 0.25 });
        this.#drawWhole(mesh, "textures", "outline", { opacity: 0.85 });
        if (mesh.kind !== "removed") return;
        // Most removed faces are inside or behind a wall, so the near ones show through it.
        gl.depthFunc(gl.GREATER);
        this.#drawWhole(mesh, "textures", "outline", { opacity: 0.6, reach: 640 });
        gl.depthFunc(gl.LEQUAL);
    }

    /** @param {Mode} mode */
    #drawHighlight(mode) {
        const { gl, gpu } = this;
        gl.disable(gl.CULL_FACE);
        for (const { mesh, fill, outline } of this.#highlight) {
            const { array } = this.#upload(mesh, mode);
            gpu.draw(array, fill, { tint: accentColor, opacity: 0.2 });
            gpu.draw(array, outline, { tint: accentColor });
            gl.depthFunc(gl.GREATER);
            gpu.draw(array, outline, { tint: accentColor, opacity: 0.25 });
            gl.depthFunc(gl.LEQUAL);
        }
    }
}
