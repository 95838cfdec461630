// Runs Khronos's glTF validator on each file named, and fails on any error or warning. With --all first, it
// fails on lesser findings too, but for an image whose sides are no powers of two: those are the level's own.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

const WARNING = 1;

async function main(files, isFault) {
    let faulty = 0;
    for (const file of files) {
        const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
        const faults = issues.messages.filter(isFault);
        for (const issue of faults.slice(0, 5))
            console.error(`${path.basename(file)}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
        faulty += faults.length > 0 ? 1 : 0;
    }
    console.log(`${files.length - faulty} of ${files.length} glTF files pass the validator`);
    process.exitCode = faulty > 0 ? 1 : 0;
}

if (process.argv[2] === "--all") main(process.argv.slice(3), (issue) => issue.code !== "IMAGE_NPOT_DIMENSIONS");
else main(process.argv.slice(2), (issue) => issue.severity <= WARNING);
