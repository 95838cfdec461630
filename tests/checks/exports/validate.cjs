// Runs Khronos's glTF validator on each file named, and fails on any error or warning. With --all first, it
// fails on lesser findings too, but for those that `isExpected` names.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

const WARNING = 1;

/** An image's sides are the level's own. The validator cannot know what a lightmap or an `extras` refers to. */
function isExpected({ code, pointer, message }, gltf) {
    const textures = (gltf.materials ?? []).flatMap(({ extensions, extras }) =>
        [extensions?.MOZ_lightmap?.index, extras?.panorama, extras?.frames, extras?.alternate_frames].flat(),
    );
    const named = [
        ...textures.map((texture) => `/textures/${texture}`),
        ...["colors", "directions"].map((field) => `/accessors/${gltf.extras?.probes?.[field]}`),
    ];
    return (
        code === "IMAGE_NPOT_DIMENSIONS" ||
        (code === "UNSUPPORTED_EXTENSION" && message.includes("MOZ_lightmap")) ||
        (code === "UNUSED_OBJECT" && named.includes(pointer))
    );
}

function faultsInGlb(messages, bytes) {
    const gltf = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)).toString());
    return messages.filter((issue) => !isExpected(issue, gltf));
}

async function main(files, faultsIn) {
    let faulty = 0;
    for (const file of files) {
        const bytes = fs.readFileSync(file);
        const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
        const faults = faultsIn(issues.messages, bytes);
        for (const issue of faults.slice(0, 5))
            console.error(`${path.basename(file)}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
        faulty += faults.length > 0 ? 1 : 0;
    }
    console.log(`${files.length - faulty} of ${files.length} glTF files pass the validator`);
    process.exitCode = faulty > 0 ? 1 : 0;
}

if (process.argv[2] === "--all") main(process.argv.slice(3), faultsInGlb);
else main(process.argv.slice(2), (messages) => messages.filter((issue) => issue.severity <= WARNING));
