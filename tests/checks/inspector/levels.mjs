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

/** The brushes of a room's six sides, from the floor to the ceiling. */
function room([x, y, z], [toX, toY, toZ], texture = "wall") {
    return [
        block([x, y, z - 16], [toX, toY, z], texture),
        block([x - 16, y, z], [x, toY, toZ], texture),
        block([toX, y, z], [toX + 16, toY, toZ], texture),
        block([x, y - 16, z], [toX, y, toZ], texture),
        block([x, toY, z], [toX, toY + 16, toZ], texture),
        block([x, y, toZ], [toX, toY, toZ + 16], texture),
    ];
}

export const crate = block([64, 64, 0], [128, 128, 64], "crate");
export const skipWall = block([0, 512, 0], [1024, 528, 256]).replace(/(\n.*\n.*\n.*?) wall/, "$1 skip");

/**
 * One room with something for each kind of answer, and a far room of the kind that holds a sky box. The north wall's
 * inner face is not drawn.
 */
export function yard() {
    const names = ["t10", "t11", "t1", "t2", "t3", "t4", "t5"];
    const walls = room([0, 0, 0], [1024, 512, 256]).with(4, skipWall);
    const pool = block([256, 64, 0], [384, 192, 32], "*water");
    const bars = block([256, 64, 64], [384, 192, 66], "{bars");
    return [
        entity({ classname: "worldspawn" }, ...walls, crate, pool, bars, ...room([9000, 0, 0], [9512, 512, 256])),
        entity(
            { classname: "func_group", _tb_type: "_tb_group", _tb_name: "Altar" },
            block([900, 400, 0], [932, 432, 32]),
        ),
        entity({ classname: "info_player_start", origin: "64 256 24" }),
        entity({ classname: "trigger_relay", origin: "64 400 24", killtarget: "t1", target: "nobody" }),
        ...names.map((targetname, i) =>
            entity({ classname: "info_null", origin: `${500 + 64 * i} 300 24`, targetname }),
        ),
        entity({ classname: "sky_camera", origin: "9256 256 128" }),
    ].join("\n");
}

/** The number of the line on which some text starts. */
export const lineOf = (map, text) => map.slice(0, map.indexOf(text)).split("\n").length;
