// Opens the three.js example in Chromium, which CHROMIUM names. Its requests are answered from the current folder.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const origin = "http://example.invalid";
const offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"];

export const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", ...offline],
});

export function jsonOf(level) {
    const bytes = readFileSync(level);
    return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)).toString());
}

export async function open(level, viewport) {
    const page = await browser.newPage({ viewport });
    const complaints = [];
    page.setDefaultTimeout(120_000);
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    await page.route(`${origin}/**`, (route) => {
        const path = new URL(route.request().url()).pathname;
        return route.fulfill({ path: path === "/level.glb" ? level : `.${path}` });
    });
    await page.goto(`${origin}/index.html`);
    await page.getByText("draw calls").waitFor();

    /** Moves the eye, and returns the draw calls of that frame and the colour in its middle. */
    const look = (view) =>
        page.evaluate(async (hash) => {
            location.hash = hash;
            await new Promise((drawn) => addEventListener("hashchange", drawn, { once: true }));
            const canvas = document.getElementsByTagName("canvas")[0];
            const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2"));
            const pixel = new Uint8Array(4);
            gl.readPixels(canvas.width / 2, canvas.height / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
            return { calls: parseInt(document.getElementsByTagName("output")[0].value), color: [...pixel].slice(0, 3) };
        }, view.join());
    return { page, look, complaints };
}
