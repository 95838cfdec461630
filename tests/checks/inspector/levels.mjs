// The maps that the inspector is tried on.

export const markup = `</script><img src=x onerror='document.title=1'><!-- & {{script}}`;

/** A box. Its faces are on consecutive lines, in the order -X, +X, -Y, +Y, -Z, +Z. */
export function block(min, max, texture = "wall") {
    const faces = [0, 1, 2].flatMap((axis) =>
        [-1, 1].map((sign) => {
            const point = sign < 0 ? min : max;
            const moved = (along, by) => point.map((value, i) => value + (i === along % 3 ? by : 0));
            const points = [moved(axis + 1, 8 * sign), point, moved(axis + 2, 8)];
            return `${points.map((p) => `( ${p.join(" ")} )`).join(" ")} ${texture} 0 0 0 1 1`;
        }),
    );
    return ["{", ...faces, "}"].join("\n");
}

export function entity(keys, ...brushes) {
    return ["{", ...Object.entries(keys).map(([key, value]) => `"${key}" "${value}"`), ...brushes, "}"].join("\n");
}

export const eastFloor = block([256, 0, -16], [1024, 512, 0], "floor");
export const clip = block([64, 448, 0], [128, 512, 64], "clip");
export const door = block([496, 0, 0], [512, 96, 128], "door");

/** A pillar, one of whose faces has three points in a line. */
export const badFace = "( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) wall 0 0 0 1 1";
const pillar = block([400, 400, 0], [432, 432, 256]).replace("\n}", `\n${badFace}\n}`);

/** Two rooms. The east one has more cubes than the DS can draw at once, and the west one is nearly empty. */
export function hall({ leaks = false, cubes = true } = {}) {
    const cloud = Array.from({ length: cubes ? 1000 : 0 }, (_, i) => {
        const corner = [860 + 14 * (i % 10), 190 + 14 * (Math.floor(i / 10) % 10), 60 + 14 * Math.floor(i / 100)];
        return block(
            corner,
            corner.map((value) => value + 6),
        );
    });
    const walls = [
        block([0, 0, -16], [256, 512, 0], "floor"),
        eastFloor,
        block([0, 0, 256], [1024, 512, 272], "sky1"),
        block([-16, 0, 0], [0, 512, leaks ? 128 : 256]),
        block([1024, 0, 0], [1040, 512, 256]),
        block([0, -16, 0], [1024, 0, 256]),
        block([0, 512, 0], [1024, 528, 256]),
        block([496, 96, 0], [512, 512, 256]),
    ];
    return [
        entity({ classname: "worldspawn" }, ...walls, pillar, clip),
        entity({ classname: "func_detail" }, block([600, 0, 0], [632, 32, 32]), ...cloud),
        entity({ classname: "func_door", targetname: "gate" }, door),
        entity({ classname: "info_player_start", origin: "64 256 24", angle: "10" }),
        entity({ classname: "item_key;7", origin: "200 100 32", target: "gate", [markup]: markup }),
        entity({ classname: "light", origin: "256 256 200" }),
        entity({ classname: "light", origin: "700 256 200" }),
    ].join("\n");
}

/** The number of the line on which some text starts. */
export const lineOf = (map, text) => map.slice(0, map.indexOf(text)).split("\n").length;
