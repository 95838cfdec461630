// Runs Khronos's glTF validator on each file named, and fails on any error or warning.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

const WARNING = 1;

async function main(files) {
    let faulty = 0;
    for (const file of files) {
        const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
        for (const issue of issues.messages.filter((each) => each.severity <= WARNING).slice(0, 5))
            console.error(`${path.basename(file)}: ${issue.code} at ${issue.pointer}: ${issue.message}`);
        faulty += issues.numErrors + issues.numWarnings > 0 ? 1 : 0;
    }
    console.log(`${files.length - faulty} of ${files.length} glTF files have no error and no warning`);
    process.exitCode = faulty > 0 ? 1 : 0;
}

main(process.argv.slice(2));
