// WebGL's plumbing: the one program, and meshes and textures as it takes them.

/**
 * @typedef {import("./level.mjs").Mesh} Mesh
 * @typedef {{shape: number, buffer: WebGLBuffer, count: number}} Indices
 */

/**
 * How to paint. A pixel is its corner's colour, or `tint`, times its texel.
 * @typedef {object} Paint
 * @property {WebGLTexture} [texture]
 * @property {import("./vec.mjs").Vec} [tint]
 * @property {number} [opacity]
 * @property {number} [cutoff] Texels that are less opaque than this are holes.
 * @property {boolean} [whitened] Takes only the texture's holes, and not its colours.
 * @property {boolean} [fogged]
 * @property {number} [reach] It fades away towards this distance from the eye.
 */

const vertexShader = `#version 300 es
uniform mat4 clip;
uniform vec3 eye;
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 uv;
centroid out vec4 light;
centroid out vec2 place;
out vec3 offset;
void main() {
    light = color;
    place = uv;
    offset = position - eye;
    gl_Position = clip * vec4(offset, 1);
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D image;
uniform vec4 tint;
uniform float opacity, cutoff, whitened, fogged, reach;
uniform float cut; // as a height above the eye
uniform vec4 fog; // its colour, and the spacing of its densities
uniform float densities[32];
centroid in vec4 light;
centroid in vec2 place;
in vec3 offset;
out vec4 pixel;
void main() {
    vec4 texel = texture(image, place);
    if (texel.a < cutoff || offset.z > cut) discard;
    pixel = mix(light, vec4(tint.rgb, 1), tint.a) * vec4(mix(texel.rgb, vec3(1), whitened), texel.a * opacity);
    if (fogged > 0.0) {
        float entry = clamp(1.0 / (gl_FragCoord.w * fog.a) - 1.0, 0.0, 30.999);
        pixel.rgb = mix(pixel.rgb, fog.rgb, mix(densities[int(entry)], densities[int(entry) + 1], fract(entry)));
    }
    pixel.a *= max(0.0, 1.0 - length(offset) / reach);
}`;

/** @param {WebGL2RenderingContext} gl */
function linkProgram(gl) {
    const program = gl.createProgram();
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
        const shader = /** @type {WebGLShader} */ (gl.createShader(type));
        gl.shaderSource(shader, type === gl.VERTEX_SHADER ? vertexShader : fragmentShader);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    return program;
}

export class Gpu {
    /** @param {WebGL2RenderingContext} gl */
    constructor(gl) {
        const program = linkProgram(gl);
        const names = [
            "clip",
            "eye",
            "cut",
            "tint",
            "opacity",
            "cutoff",
            "whitened",
            "fogged",
            "reach",
            "fog",
            "densities",
        ];
        this.gl = gl;
        this.uniforms = Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(program, name)]));
        this.white = this.texture({ width: 1, height: 1, rgba: new Uint8Array([255, 255, 255, 255]), repeats: true });
        gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    }

    /**
     * Texels are square, as on the DS. It has no mipmaps, but a large screen glitters without them.
     * @param {{width: number, height: number, rgba: Uint8Array, repeats: boolean}} image
     */
    texture({ width, height, rgba, repeats }) {
        const [gl, texture] = [this.gl, this.gl.createTexture()];
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
        gl.generateMipmap(gl.TEXTURE_2D);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
        for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
            gl.texParameteri(gl.TEXTURE_2D, axis, repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE);
        return texture;
    }

    /**
     * It is smoothed, and has no mipmaps, in which the faces of an atlas would run together.
     * @param {import("./level.mjs").Pixels} image
     */
    lightmap(image) {
        const [gl, texture] = [this.gl, this.texture({ ...image, repeats: false })];
        for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
            gl.texParameteri(gl.TEXTURE_2D, filter, gl.LINEAR);
        return texture;
    }

    /**
     * A mesh's corners. Their colours come later, through `recolor`.
     * @param {{positions: Float32Array, uvs: Float32Array}} mesh
     */
    corners(mesh) {
        const [gl, array] = [this.gl, this.gl.createVertexArray()];
        /** @type {(location: number, size: number, type: number, values: ArrayBufferView) => WebGLBuffer} */
        const attribute = (location, size, type, values) => {
            const buffer = gl.createBuffer();
            gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
            gl.bufferData(gl.ARRAY_BUFFER, values, gl.STATIC_DRAW);
            gl.enableVertexAttribArray(location);
            gl.vertexAttribPointer(location, size, type, true, 0, 0);
            return buffer;
        };
        gl.bindVertexArray(array);
        attribute(0, 3, gl.FLOAT, mesh.positions);
        if (mesh.uvs.length > 0) attribute(2, 2, gl.FLOAT, mesh.uvs);
        return { array, colors: attribute(1, 4, gl.UNSIGNED_BYTE, new Uint8Array((mesh.positions.length / 3) * 4)) };
    }

    /**
     * @param {WebGLBuffer} buffer
     * @param {Uint8Array} colors
     */
    recolor(buffer, colors) {
        this.gl.bindBuffer(this.gl.ARRAY_BUFFER, buffer);
        this.gl.bufferData(this.gl.ARRAY_BUFFER, colors, this.gl.STATIC_DRAW);
    }

    /**
     * Some of a mesh's polygons: filled, as outlines, or as the outlines of their triangles.
     * @param {Mesh} mesh
     * @param {number[]} polygons
     * @param {"fill" | "outline" | "triangles"} as
     * @returns {Indices}
     */
    indices({ firstCorner, firstTriangle, triangles }, polygons, as) {
        const list = [];
        for (const p of polygons) {
            for (let k = firstCorner[p]; as === "outline" && k < firstCorner[p + 1]; ++k)
                list.push(k, k + 1 < firstCorner[p + 1] ? k + 1 : firstCorner[p]);
            for (let t = firstTriangle[p]; as !== "outline" && t < firstTriangle[p + 1]; ++t) {
                const [a, b, c] = triangles.subarray(3 * t, 3 * t + 3);
                list.push(...(as === "fill" ? [a, b, c] : [a, b, b, c, c, a]));
            }
        }
        return this.indicesFrom(list, as === "fill" ? this.gl.TRIANGLES : this.gl.LINES);
    }

    /** @type {(list: number[], shape: number) => Indices} */
    indicesFrom(list, shape) {
        const [gl, buffer] = [this.gl, this.gl.createBuffer()];
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(list), gl.STATIC_DRAW);
        return { shape, buffer, count: list.length };
    }

    /** @param {import("./level.mjs").Fog} fog */
    setFog({ color, spacing, densities }) {
        this.gl.uniform4fv(this.uniforms.fog, [...color.map((channel) => channel / 255), spacing]);
        this.gl.uniform1fv(
            this.uniforms.densities,
            densities.map((density) => density / 127),
        );
    }

    /**
     * @param {number[]} clip
     * @param {import("./vec.mjs").Vec} eye
     * @param {number} cut Nothing above this height is drawn.
     */
    look(clip, eye, cut = 1e30) {
        this.gl.uniform1f(this.uniforms.cut, cut - eye[2]);
        this.gl.uniformMatrix4fv(this.uniforms.clip, false, clip);
        this.gl.uniform3fv(this.uniforms.eye, eye);
    }

    /**
     * @param {WebGLVertexArrayObject} corners
     * @param {Indices} indices
     * @param {Paint} paint
     */
    draw(corners, indices, { texture, tint, opacity = 1, cutoff = 0, whitened, fogged, reach = 1e30 }) {
        const { gl, uniforms } = this;
        gl.bindVertexArray(corners);
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices.buffer);
        gl.bindTexture(gl.TEXTURE_2D, texture ?? this.white);
        gl.uniform4fv(uniforms.tint, tint ? [...tint.map((channel) => channel / 255), 1] : [0, 0, 0, 0]);
        gl.uniform1f(uniforms.opacity, opacity);
        gl.uniform1f(uniforms.cutoff, cutoff);
        gl.uniform1f(uniforms.whitened, whitened ? 1 : 0);
        gl.uniform1f(uniforms.fogged, fogged ? 1 : 0);
        gl.uniform1f(uniforms.reach, reach);
        gl.drawElements(indices.shape, indices.count, gl.UNSIGNED_INT, 0);
    }
}
