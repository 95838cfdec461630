// Unpacks the level and starts the page.
import { startBudget } from "./budget.mjs";
import { startDetails } from "./details.mjs";
import { byId, fill, typedById } from "./dom.mjs";
import { Inspector } from "./inspector.mjs";
import { unpackLevel } from "./level.mjs";
import { startMessages } from "./messages.mjs";
import { startSearch } from "./search.mjs";
import { startTextures } from "./textures.mjs";
import { startToolbar } from "./toolbar.mjs";
import { startViewport } from "./viewport.mjs";

/**
 * Waits a moment, so that the browser can paint it.
 * @type {(step: string, fraction: number) => Promise<void>}
 */
function showProgress(step, fraction) {
    fill(byId("loading-step"), step);
    typedById("loading-bar", HTMLProgressElement).value = fraction;
    return new Promise((resolve) => (document.hidden ? resolve() : setTimeout(resolve)));
}

async function startPage() {
    const [json, arrays] = ["level", "arrays"].map((id) => byId(id).textContent ?? "");
    const level = await unpackLevel(json, arrays, (fraction) => showProgress("Unpacking the level", 0.7 * fraction));
    await showProgress("Preparing the view", 0.8);
    const inspector = new Inspector(level);
    for (const start of [startToolbar, startDetails, startSearch, startMessages, startBudget, startTextures])
        start(inspector);
    if (!startViewport(inspector)) {
        byId("no-webgl").hidden = false;
        inspector.view.tab = inspector.defaults.tab = "messages";
    }
    inspector.on("view", () => (byId("loading").hidden = true));
    inspector.select(inspector.view.choice);
}

startPage().catch((error) => {
    fill(byId("loading-step"), `This page is damaged, or the browser is too old for it (${error}).`);
    byId("loading-bar").hidden = true;
    throw error;
});
