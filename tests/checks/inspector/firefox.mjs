// Opens a page in the Firefox that FIREFOX names, moves and picks. It needs a display, without which it has no WebGL.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { compile } from "./compile.mjs";
import { eastFloor, hall, lineOf } from "./levels.mjs";

/** With no names and no proxy, none of Firefox's own services can call home. */
const offline = {
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
};

test("in Firefox, the page draws, moves, picks and leads from the orbit into a room", async (t) => {
    const map = hall({ cubes: false });
    compile("firefox", map, "firefox.html");
    const browser = await puppeteer.launch({
        browser: "firefox",
        executablePath: process.env.FIREFOX,
        defaultViewport: { width: 1000, height: 600 },
        timeout: 120_000,
        extraPrefsFirefox: { ...offline, "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 },
    });
    t.after(() => browser.close());
    const [page] = await browser.pages();
    page.setDefaultTimeout(60_000);
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error));
    const cameraAfter = async (action) => {
        const at = () => page.evaluate(() => /at=([^&]*)/.exec(location.hash)?.[1]);
        const before = await at();
        await action();
        await page.waitForFunction((old) => /at=([^&]*)/.exec(location.hash)?.[1] !== old, {}, before);
        return `${await at()}`.split(",").map(Number);
    };

    await page.goto(`${pathToFileURL("firefox.html")}#at=300,200,200,0,90`);
    await page.waitForSelector("#loading", { hidden: true });
    assert.equal(await page.$("#no-webgl:not([hidden])"), null);
    const before = await page.screenshot();
    const [, , z] = await cameraAfter(() => page.keyboard.press("w", { delay: 50 }));
    assert.ok(z < 200 && z > 0);
    assert.notDeepEqual(await page.screenshot(), before);

    await page.click("#view");
    await page.waitForSelector(`::-p-text("firefox.map:${lineOf(map, eastFloor) + 6}")`);

    await cameraAfter(() => page.click("#orbit"));
    const [x, y, height] = await cameraAfter(() => page.click("#view", { count: 2, offset: { x: 420, y: 260 } }));
    assert.ok(x > 0 && x < 1024 && y > 0 && y < 512 && Math.abs(height - 46) < 1, `${[x, y, height]}`);
    assert.deepEqual(complaints, []);
});
