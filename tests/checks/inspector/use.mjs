// Uses the inspector as a mapper would: only through the mouse, the keys, the address and what the page says.
// CHROMIUM names the browser, SAMPLE the sample level and BSP a compiled one; files are written to the current folder.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { compile, convert } from "./compile.mjs";
import { badFace, block, clip, crate, eastFloor, entity, hall, lineOf, markup, skipWall, yard } from "./levels.mjs";

/** With no names and no proxy, none of Chromium's own services can call home. */
const offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"];
const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", ...offline],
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
const withoutChrome = ".card { visibility: hidden !important } #view { outline: none !important }";
const picture = () => page.locator("#stage").screenshot({ style: withoutChrome });

async function liveCount() {
    const read = async (id) => parseInt(`${await page.locator(id).textContent()}`.replaceAll(",", ""));
    return { polygons: await read("#polygons"), vertices: await read("#vertices") };
}

const map = hall();
const small = hall({ cubes: false });
compile("hall", map, "hall.html");
compile("small", small, "small.html");
compile("yard", yard(), "yard.html");
compile("leak", hall({ leaks: true, cubes: false }), "leak.html", "--set", "optimize.require_seal=true");
const sample = `${process.env.SAMPLE}`;
const sampleReport = convert(sample, "sample.html", "--set", "lunx.texture_memory=8192");

/** A tab opens with the next frame, and until then its text has no lines. */
const textsOf = (selector) => nextFrame().then(() => page.locator(selector).allInnerTexts());
const isWithin = (point, min, max) => min.every((low, axis) => point[axis] > low && point[axis] < max[axis]);
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** The cosine of the angle between where a camera looks and a point. */
function aimAt(camera, point) {
    const [x, y, z, yaw, pitch] = camera;
    const [turn, tilt] = [yaw, pitch].map((degrees) => (degrees * Math.PI) / 180);
    const gaze = [Math.cos(turn) * Math.cos(tilt), Math.sin(turn) * Math.cos(tilt), -Math.sin(tilt)];
    return [x, y, z].reduce((sum, at, a) => sum + (point[a] - at) * gaze[a], 0) / distance([x, y, z], point);
}

async function search(text) {
    await page.keyboard.press("/");
    await page.locator("#search").fill(text);
    await nextFrame();
}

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
    assert.ok(await page.locator(".swatch", { hasText: "clip" }).first().isVisible());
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
        const [dearest] = hot_spots[0].costliest;
        const culprit = page.locator(".culprit").first();
        assert.match(
            await culprit.innerText(),
            RegExp(`^func_detail, hall.map:${dearest.line} .* polygons, .* vertices`),
        );
        assert.equal(await fact("Source"), `hall.map:${dearest.line}`);
        assert.match(await page.locator("#hot-spots").innerText(), /levelc divided.*To lighten a view/);
        for (const [i, { polygons, vertices }] of hot_spots.slice(1).entries()) {
            await cameraAfter(() =>
                page
                    .locator("#hot-spots .row")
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

    await open("small.html", "#at=768,256,900,90,90&orbit=900");
    const tapTwice = async () => {
        for (const [i, type] of /** @type {const} */ (["touchStart", "touchEnd", "touchStart", "touchEnd"]).entries()) {
            const touchPoints = type === "touchStart" ? [{ x: 180, y: 170 }] : [];
            await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: now + i / 20 });
        }
    };
    const now = Date.now() / 1000;
    assert.ok(isWithin(await cameraAfter(tapTwice), [512, 0, 0], [1024, 512, 256]));
    await page.setViewportSize({ width: 780, height: 420 });
});

test("on a phone that lies on its side the view is high, and the panel and the cards fold away", async () => {
    await page.setViewportSize({ width: 667, height: 331 });
    await open("small.html");
    const sizeOf = (selector) => page.locator(selector).evaluate((box) => [box.clientWidth, box.clientHeight]);
    assert.ok((await sizeOf("#view"))[1] > 280);
    assert.ok(!(await page.locator("#keys").isVisible()) && !(await page.locator("#vertices").isVisible()));
    await page.locator("#gauges summary").click();
    assert.ok(await page.locator("#vertices").isVisible());
    await page.getByRole("button", { name: "Panel" }).click();
    await nextFrame();
    assert.equal((await sizeOf("#view"))[0], 667);
    await page.locator("#view").click();
    await page.locator("#selected").click();
    await page.getByText("Classed by").waitFor();
    await page.setViewportSize({ width: 780, height: 420 });
});

test("the orbit frames the rooms and not the sky box, and a double click on it or the plan goes there", async () => {
    await open("yard.html", "#at=64,256,46,0,0");
    const overview = await cameraAfter(() => page.keyboard.press("o"));
    assert.ok(aimAt(overview, [512, 256, 64]) > 0.99 && distance(overview, [512, 256, 64]) < 1500, `${overview}`);
    const standing = await cameraAfter(() => page.locator("#view").dblclick());
    assert.ok(isWithin(standing, [400, 150, 45], [700, 450, 49]), `${standing}`);
    assert.doesNotMatch(page.url(), /orbit/);

    await open("small.html", "#at=64,256,46,0,0&tab=budget");
    const side = await page.locator("#plan").evaluate((plan) => plan.clientWidth);
    await page.addStyleTag({ content: ".pin { display: none }" });
    const east = await cameraAfter(() => page.locator("#plan").dblclick({ position: { x: 0.7 * side, y: side / 2 } }));
    assert.ok(isWithin(east, [700, 240, 45], [780, 272, 49]), `${east}`);
});

test("the wheel closes in on what is under the pointer, and Fly goes on from there", async () => {
    await open("small.html", "#at=512,256,900,90,90&orbit=900");
    const view = page.locator("#view");
    const position = { x: 330, y: 150 };
    const spotUnderPointer = async () => {
        const before = await page.evaluate(() => location.hash);
        const spot = await cameraAfter(() => view.dblclick({ position }));
        await cameraAfter(() => page.evaluate((hash) => (location.hash = hash), before));
        return spot;
    };
    const spot = await spotUnderPointer();
    const closer = await cameraAfter(() => page.mouse.wheel(0, -300));
    assert.ok(closer[0] > 540 && closer[2] < 700, `${closer}`);
    assert.ok(distance(spot, await spotUnderPointer()) < 1);
    await page.getByRole("button", { name: "Fly" }).click();
    await page.waitForFunction(() => !location.hash.includes("orbit"));
    assert.ok(page.url().includes(`at=${closer}`));
});

test("the keys move and turn after every control has been used, in any layout", async () => {
    await open("small.html", "#at=200,256,46,0,0");
    const click = (selector) => () => page.locator(selector).first().click();
    const controls = ["#orbit", "#cut", "#fly", "#start", "#budget-tab", "#fold", "#layers summary", "#layers label"];
    const chooseMode = async () => {
        await page.locator("#mode").focus();
        await page.locator("#mode").selectOption("light");
    };
    const settled = async () => {
        await page.waitForTimeout(200); // the address follows after 150 ms
        await nextFrame();
    };
    for (const use of [chooseMode, ...controls.map(click)]) {
        await use();
        await settled();
        const moved = await cameraAfter(() => page.keyboard.press("w", { delay: 20 }));
        const turned = await cameraAfter(() => page.keyboard.press("ArrowLeft", { delay: 20 }));
        assert.ok(turned[3] > moved[3]);
        assert.equal(await page.evaluate(() => document.activeElement?.id), "view");
    }
    assert.equal(await page.locator("#mode").inputValue(), "light");

    await page.locator("#view").dispatchEvent("keydown", { code: "Digit3", key: '"' }); // as in France
    await cameraAfter(() => page.locator("#view").dispatchEvent("keydown", { code: "KeyO", key: "Щ" }));
    assert.match(page.url(), /orbit=.*mode=wireframe/);
});

test("far outside a level the gauges are grey, even where its cells have no end", async () => {
    await open("leak.html", "#at=64,256,46,0,0");
    assert.equal(await page.locator("#gauges.outside").count(), 0);
    await open("leak.html", "#at=-3000,256,46,0,0");
    assert.equal(await page.locator("#gauges.outside").count(), 1);
});

test("a leak's message looks along the trail, one more click goes to the hole, and the orbit is cut open", async () => {
    await open("leak.html", "#at=900,256,46,0,0&layers=entities");
    assert.throws(() => convert("leak.map", "leak.lunx", "--set", "optimize.require_seal=true"));
    const trail = readFileSync("leak.pts", "utf8")
        .trim()
        .split("\n")
        .map((line) => line.split(" ").map(Number));
    const along = await cameraAfter(() => page.getByRole("button", { name: "not sealed" }).click());
    assert.ok(
        distance(along, trail[0]) < 100 && trail.slice(1).some((point) => aimAt(along, point) > 0.95),
        `${along}`,
    );
    assert.doesNotMatch(page.url(), /layers=/); // as by default, which has the trail
    const near = await cameraAfter(() => page.getByRole("button", { name: "Go to the hole" }).click());
    const hole = `${await page.getByText("Go to the hole").textContent()}`.split(" ").slice(-3).map(Number);
    assert.ok(isWithin(hole, [-32, 0, 128], [16, 512, 256]), `${hole}`);
    assert.ok(isWithin(near, [0, 0, 0], [496, 512, 256]) && aimAt(near, hole) > 0.99, `${near}`);

    await cameraAfter(() => page.keyboard.press("o"));
    const cut = Number(await page.locator("#cut").inputValue());
    assert.ok(cut > 46 && cut < 256);
    await open("leak.html", `#at=300,200,900,0,90&orbit=900&cut=${cut}`);
    const opened = await picture();
    await page.keyboard.press("Enter");
    assert.equal(await fact("Texture"), "floor");
    await open("leak.html", "#at=300,200,900,0,90&orbit=900&cut=-100");
    assert.ok(!opened.equals(await picture()));
});

test("the first texture is the most reduced, with what it lost, and each line that uses one is listed", async () => {
    await open("sample.html", "#tab=textures");
    const kept = ({ source, stored }) => (stored[0] * stored[1]) / (source[0] * source[1]);
    const [first] = await textsOf("#textures .row");
    const worst = sampleReport.lunx.reduced.find(({ name }) => first.startsWith(`${name}\n`));
    assert.equal(kept(worst), Math.min(...sampleReport.lunx.reduced.map(kept)));
    assert.ok(first.includes(`lost ${Math.floor(100 - 100 * kept(worst))}% of texels`), first);
    assert.match(
        first,
        RegExp(`${worst.source.join("×")} → ${worst.stored.join("×")}, [\\d.]+ (bytes|KiB)\n.* colours`),
    );
    const widths = await page.locator("#textures canvas").evaluateAll((all) => all.map((c) => c.getAttribute("width")));
    assert.deepEqual(widths.slice(0, 2).map(Number), [worst.source[0], worst.stored[0]]);
    await page.getByLabel("Order").selectOption("name");
    const names = (await textsOf("#textures .row")).map((text) => text.split("\n")[0]);
    assert.deepEqual(names, names.toSorted(Intl.Collator("en").compare));

    await search("floor");
    await page.keyboard.press("Enter");
    const lines = readFileSync(sample, "utf8").split("\n");
    assert.deepEqual(
        (await textsOf("#details .row")).map((text) => parseInt(text.split(":")[1])).sort((a, b) => a - b),
        lines.flatMap((line, i) => (line.includes(") cellar/floor ") ? [i + 1] : [])),
    );
});

test("a prop names the entity that placed it", async () => {
    await open("sample.html", "#layers=");
    await search("misc_model");
    await cameraAfter(() => page.keyboard.press("Enter"));
    await page.locator("#view").click();
    assert.equal(await fact("Entity"), "misc_model");
});

test("search puts an exact name first, finds lines, classes and groups, and Escape clears it", async () => {
    await open("yard.html", "#at=64,256,46,0,0");
    await search("t1");
    const titles = (await textsOf("#results .row")).map((text) => text.split("\n")[0]);
    assert.deepEqual(titles, ["info_null t1", "trigger_relay", "info_null t10", "info_null t11"]);
    await page.keyboard.press("Escape");
    assert.ok(!(await page.locator("#results").isVisible()));
    assert.equal(await page.locator("#search").inputValue(), "");

    const line = lineOf(yard(), crate) + 6;
    await search(`${line}`);
    assert.ok(aimAt(await cameraAfter(() => page.keyboard.press("Enter")), [96, 96, 64]) > 0.999);
    assert.equal(await fact("Source"), `yard.map:${line}`);
    await search("altar");
    assert.ok(aimAt(await cameraAfter(() => page.keyboard.press("Enter")), [916, 416, 16]) > 0.999);

    await open("small.html");
    await search("item_key;7");
    assert.equal((await textsOf("#results .row")).length, 1);
});

test("a link between entities names its key, and one that leads nowhere is marked", async () => {
    await open("yard.html");
    await search("t1");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "trigger_relay as killtarget" }).click();
    assert.match((await textsOf("#details .row")).join(), /nobody\nas target · no entity has this name/);
});

test("a pick goes through bars and water, its rows stay in place, and a link keeps it", async () => {
    await open("yard.html", "#at=320,128,200,0,90");
    await page.keyboard.press("Enter");
    const hits = page.locator("#hits .row");
    const titles = (await textsOf("#hits .row")).map((text) => text.split("\n")[0]);
    assert.deepEqual(titles, ["Face, {bars", "Face, *water", "Face, wall"]);
    // The address follows a moment later, so the first choice must be in it before the second can be told from it.
    await page.waitForFunction(() => location.hash.includes("select="));
    const first = await page.evaluate(() => location.hash);
    const place = await hits.nth(1).boundingBox();
    await hits.nth(1).click();
    assert.deepEqual(await hits.nth(1).boundingBox(), place);
    await page.waitForFunction((old) => location.hash !== old, first);
    await page.reload();
    assert.equal(await fact("Texture"), "*water");
    assert.match(await page.locator("#hits [aria-current=true]").innerText(), /water/);
    await open("yard.html", "#select=face,99,x");
    await open("yard.html", "#select=entity,1e9");
    assert.equal(await fact("Entities"), "12");
});

test("a removed face names the brush that covers it, and a gap the face that is not drawn", async () => {
    await open("yard.html", "#at=96,96,200,0,90&layers=hidden");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Removed: hidden, wall" }).click();
    assert.equal(await fact("Covered by"), `yard.map:${lineOf(yard(), crate)}`);

    await open("yard.html", "#at=300,300,100,90,0");
    await page.keyboard.press("Enter");
    assert.match(`${await fact("Why")}`, /wears skip/);
    assert.equal(await fact("Source"), `yard.map:${lineOf(yard(), skipWall) + 3}`);
});

test(
    "only a level that brings lightmaps has a mode for them",
    { skip: !existsSync(`${process.env.BSP}`) },
    async () => {
        await open("small.html");
        assert.ok(!(await page.locator("#mode option").allTextContents()).includes("Lightmaps"));
        convert(`${process.env.BSP}`, "bsp.html", "--set", "lunx.views=0");
        await open("bsp.html", "#mode=light");
        const cornerLight = await picture();
        await page.getByLabel("Mode").selectOption("Lightmaps");
        await nextFrame();
        assert.ok(!cornerLight.equals(await picture()));
    },
);

test("a level that leaks gets its page and its trail, even where a leak is an error", async () => {
    await open("leak.html", "#at=300,-900,600,90,30");
    assert.match(`${await page.locator("#messages").textContent()}`, /leak/);
    const withTrail = await picture();
    await open("leak.html", "#at=300,-900,600,90,30&layers=entities");
    assert.ok(!withTrail.equals(await picture()));
});

test("a level that is too large for the DS gets its page, which says so", async () => {
    const wide = entity({ classname: "worldspawn" }, block([-20000, 0, -16], [20000, 64, 0], "floor"));
    compile("wide", wide, "wide.html", "--set", "lunx.main_memory=100", "--set", "lunx.grid=0.25");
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
