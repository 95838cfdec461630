// Runs the levelc that LEVELC names, in the current folder.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

/** Returns the report. */
export function convert(input, output, ...options) {
    execFileSync(`${process.env.LEVELC}`, [input, "-o", output, "--report", "report.json", ...options], {
        stdio: "pipe",
    });
    return JSON.parse(readFileSync("report.json", "utf8"));
}

export function compile(name, map, output, ...options) {
    writeFileSync(`${name}.map`, map);
    return convert(`${name}.map`, output, ...options);
}
