// Uses the inspector as a mapper would: only through the mouse, the keys, the address and what the page says.
// LEVELC and CHROMIUM name the programs, and files are written to the current folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { badFace, block, clip, eastFloor, entity, hall, lineOf, markup } from "./levels.mjs";

const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader"],
});
const context = await browser.newContext({ viewport: { width: 780, height: 420 }, reducedMotion: "reduce" });
const page = await context.newPage();
page.setDefaultTimeout(60_000);
after(() => browser.close());

const complaints = [];
page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
page.on("pageerror", (error) => complaints.push(error.stack));
page.on("request", (request) => !request.isNavigationRequest() && complaints.push(`it asked for ${request.url()}`));
afterEach(() => assert.deepEqual(complaints.splice(0), []));

function compile(name, map, output, ...options) {
    writeFileSync(`${name}.map`, map);
    execFileSync(`${process.env.LEVELC}`, [`${name}.map`, "-o", output, "--report", "report.json", ...options], {
        stdio: "pipe",
    });
    return JSON.parse(readFileSync("report.json", "utf8"));
}

const nextFrame = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

async function open(file, fragment = "") {
    await page.goto("about:blank");
    await page.goto(pathToFileURL(file) + fragment);
    await page.locator("#loading").waitFor({ state: "hidden" });
}

/** Does something, and returns the camera that the address then has: X, Y, Z, yaw and pitch. */
async function cameraAfter(action) {
    const at = () => page.evaluate(() => /at=([^&]*)/.exec(location.hash)?.[1]);
    const before = await at();
    await action();
    await page.waitForFunction((old) => /at=([^&]*)/.exec(location.hash)?.[1] !== old, before);
    await nextFrame();
    return `${await at()}`.split(",").map(Number);
}

const fact = (name) => page.locator(`#inspect dt:text-is("${name}") + dd`).first().textContent();
const withoutChrome = ".card { visibility: hidden } #view { outline: none !important }";
const picture = () => page.locator("#stage").screenshot({ style: withoutChrome });

async function liveCount() {
    const read = async (id) => parseInt(`${await page.locator(id).textContent()}`.replaceAll(",", ""));
    return { polygons: await read("#polygons"), vertices: await read("#vertices") };
}

const map = hall();
const small = hall({ cubes: false });
compile("hall", map, "hall.html");
compile("small", small, "small.html");

test("a click on a merged floor gives the line of the brush face that is there", async () => {
    await open("small.html", "#at=300,200,100,0,90");
    await page.locator("#view").click();
    assert.equal(await fact("Source"), `small.map:${lineOf(small, eastFloor) + 6}`);
    assert.equal(await fact("Texture"), "floor");
    assert.equal(await fact("Entity"), "worldspawn");
    assert.match(`${await fact("Classed by")}`, /\w/);
});

test("a tool brush and a removed face can be picked once their layers are on", async () => {
    await open("small.html", "#at=96,480,200,0,90");
    await page.getByText("Layers").click();
    await page.getByLabel("Tool brushes").check();
    await page.keyboard.press("Escape");
    await page.locator("#view").click();
    assert.equal(await fact("Source"), `small.map:${lineOf(small, clip) + 6}`);

    await open("small.html", "#at=300,200,-200,0,-90&layers=outside");
    await page.keyboard.press("Enter");
    assert.equal(await fact("Source"), `small.map:${lineOf(small, eastFloor) + 5}`);
    assert.match(`${await fact("Why")}`, /void/);
});

test("search finds an entity, a click finds it too, and its keys stay text", async () => {
    await open("small.html");
    await page.keyboard.press("/");
    await page.keyboard.type("ITEM_KEY");
    await cameraAfter(() => page.keyboard.press("Enter"));
    await page.keyboard.press("Escape");
    await page.locator("#view").click();
    assert.equal(await fact("Type"), "7");
    assert.deepEqual((await page.locator("#inspect :is(dt, dd)").allTextContents()).slice(-2), [markup, markup]);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.title(), "small.map · levelc");
    await page.getByRole("button", { name: "func_door gate" }).click();
    assert.equal(await fact("targetname"), "gate");
});

test("a message flies to its brush", async () => {
    await open("small.html");
    await cameraAfter(() => page.getByRole("button", { name: `small.map:${lineOf(small, badFace)} ` }).click());
    await page.locator("#view").click();
    assert.equal(await fact("Brush"), `small.map:${lineOf(small, badFace) - 7}`);
});

for (const options of [[], ["--set", "transform.up=y", "--set", "transform.scale=0.125", "--set", "lunx.far=700"]]) {
    test(`the plan leads to the hot spots, where the live count is the .lunx's ${options.join(" ")}`, async () => {
        const { worst, hot_spots } = compile("hall", map, "hall.lunx", ...options).frame_budget;
        assert.ok(worst.polygons > 2048);
        compile("hall", map, "spots.html", ...options);
        await open("spots.html", "#tab=budget");
        const camera = await cameraAfter(() => page.getByTitle("Hot spot 1:").click());
        assert.deepEqual(camera, [...worst.position, worst.yaw, 0]);
        assert.deepEqual(await liveCount(), { polygons: worst.polygons, vertices: worst.vertices });
        for (const [i, { polygons, vertices }] of hot_spots.slice(1).entries()) {
            await cameraAfter(() =>
                page
                    .locator("#hot-spots button")
                    .nth(i + 1)
                    .click(),
            );
            assert.deepEqual(await liveCount(), { polygons, vertices });
        }
    });
}

test("it opens at the player start, and a reload keeps the view to the pixel", async () => {
    await open("small.html");
    assert.deepEqual(await cameraAfter(() => page.keyboard.press("6")), [64, 256, 46, 10, 0]);
    const [x] = await cameraAfter(() => page.keyboard.press("w", { delay: 100 }));
    assert.ok(x > 64);
    await page.mouse.move(200, 200);
    await page.mouse.down();
    const [, , , yaw, pitch] = await cameraAfter(() => page.mouse.move(260, 230));
    await page.mouse.up();
    assert.ok(yaw < 10 && pitch > 0);

    const [address, before, count] = [page.url(), await picture(), await liveCount()];
    await page.reload();
    await page.locator("#loading").waitFor({ state: "hidden" });
    assert.equal(page.url(), address);
    assert.deepEqual(await liveCount(), count);
    assert.ok(before.equals(await picture()));
});

test("each mode, and the orbit, has a picture of its own", async () => {
    await open("small.html", "#at=nonsense&mode=nonsense&tab=nonsense");
    const pictures = new Set();
    for (const key of "123456o") {
        await page.keyboard.press(key);
        await nextFrame();
        pictures.add((await picture()).toString("base64"));
    }
    assert.equal(pictures.size, 7);
});

test("in a narrow window nothing spills over, and fingers turn and move", async () => {
    await page.setViewportSize({ width: 360, height: 560 });
    await open("small.html", "#at=64,256,46,0,0");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const session = await context.newCDPSession(page);
    const touch = async (from, to) => {
        const points = (xs) => xs.map((x, id) => ({ x, y: 200, id }));
        await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: points(from) });
        await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: points(to) });
        await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    assert.ok((await cameraAfter(() => touch([160, 200], [120, 240])))[0] > 64);
    assert.ok((await cameraAfter(() => touch([100], [200])))[3] > 0);
    await page.setViewportSize({ width: 780, height: 420 });
});

test("a level that leaks gets its page and its trail, even where a leak is an error", async () => {
    compile("leak", hall({ leaks: true, cubes: false }), "leak.html", "--set", "optimize.require_seal=true");
    await open("leak.html", "#at=300,-900,600,90,30");
    assert.match(`${await page.locator("#messages").textContent()}`, /leak/);
    const withTrail = await picture();
    await open("leak.html", "#at=300,-900,600,90,30&layers=entities");
    assert.ok(!withTrail.equals(await picture()));
});

test("a level that is too large for the DS gets its page, which says so", async () => {
    const wide = entity({ classname: "worldspawn" }, block([-20000, 0, -16], [20000, 64, 0], "floor"));
    compile("wide", wide, "wide.html", "--set", "lunx.main_memory=100");
    await open("wide.html");
    assert.match(
        `${await page.locator("#messages").textContent()}`,
        /vertex-range.*main-memory|main-memory.*vertex-range/,
    );

    compile("wide", wide, "far.html", "--set", "transform.scale=64");
    await open("far.html", "#at=0,32,100,0,90");
    await page.locator("#view").click();
    assert.equal(await fact("Source"), "wide.map:9");
});

test("without WebGL it says so, and still lists the messages", async () => {
    await page.addInitScript(() => {
        const getContext = HTMLCanvasElement.prototype.getContext;
        Object.assign(HTMLCanvasElement.prototype, {
            getContext(kind) {
                return kind === "webgl2" ? null : getContext.call(this, kind);
            },
        });
    });
    await open("hall.html");
    assert.ok(await page.getByText("no WebGL").isVisible());
    assert.ok(await page.getByText(`hall.map:${lineOf(map, badFace)} `).isVisible());
});
