// Looks at levels through the three.js example. REAL names a real level's .glb, if there is one.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { compile } from "../inspector/compile.mjs";
import { block, entity } from "../inspector/levels.mjs";
import { browser, jsonOf, open } from "./page.mjs";

after(() => browser.close());

/** Of 512 by 512 by 256 units, with the sky to the north. */
const room = entity(
    { classname: "worldspawn" },
    block([0, 0, -16], [512, 512, 0]),
    block([0, 0, 256], [512, 512, 272]),
    block([-16, 0, 0], [0, 512, 256]),
    block([512, 0, 0], [528, 512, 256]),
    block([0, -16, 0], [512, 0, 256]),
    block([0, 512, 0], [512, 528, 256], "sky1"),
);

const assertNear = (color, expected) =>
    assert.ok(
        color.every((channel, i) => Math.abs(channel - expected[i]) <= 7),
        `${color} is not near ${expected}`,
    );

test("a wall shows its texture times its light, and the sky its horizon", async () => {
    const lamp = entity({ classname: "light", origin: "384 256 128", light: "512" });
    compile("room", `${room}\n${lamp}`, "room.glb", "-p", "engine", "--set", "gltf.gamma=1", "--textures", "textures");
    const { look, complaints } = await open("room.glb", { width: 128, height: 96 });
    // The texture is a grey of 100. Quake multiplies it by the lamp's strength, less its distance, over 256.
    assertNear((await look([8, 4, -8, 0])).color, [150, 150, 150]);
    assertNear((await look([8, 4, -8, 180])).color, [50, 50, 50]);
    assertNear((await look([8, 4, -8, 90])).color, [40, 80, 160]);
    assert.deepEqual(complaints, []);
});

test(
    "no view from an entity of a real level takes over 300 draw calls",
    { skip: !process.env.REAL },
    async (context) => {
        const { look, complaints } = await open(`${process.env.REAL}`, { width: 32, height: 18 });
        const places = jsonOf(process.env.REAL).nodes.filter((node) => /^(info|item|weapon)_/.test(node.name));
        const calls = [];
        for (const [i, { translation }] of places.entries())
            for (const yaw of [0, 180])
                calls.push((await look([translation[0], translation[1] + 0.7, translation[2], yaw + 45 * i])).calls);
        context.diagnostic(`${calls.length} views take at most ${Math.max(...calls)} draw calls`);
        assert.ok(calls.length > 50 && Math.max(...calls) <= 300);
        assert.deepEqual(complaints, []);
    },
);
