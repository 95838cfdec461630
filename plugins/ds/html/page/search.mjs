// The search field: entities by their class, keys and values, textures by name, and what stands on a line.
import { brushRow, entityRow, faceRow } from "./details.mjs";
import { byId, counted, fill, row, rows, titled, typedById } from "./dom.mjs";
import { nameOf, polygonsOf, sourcesOf, titleOf } from "./level.mjs";
import { thumbnailOf, visitMaterial } from "./textures.mjs";

/**
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 * @typedef {{rank: number, title: string, list: HTMLElement}} Results The lowest rank is shown first.
 */

const ranks = { name: 0, line: 1, className: 2, value: 3, inTitle: 4, inKeys: 5, nowhere: 6 };

/** Numbers count as numbers, so that t2 comes before t10. */
const nameOrder = new Intl.Collator("en", { numeric: true });

/** @type {(text: string, query: string) => boolean} */
const hasEveryWord = (text, query) => query.split(/\s+/).every((word) => text.toLowerCase().includes(word));

/** @type {(entity: import("./level.mjs").Entity, query: string) => number} */
function rankOfEntity(entity, query) {
    const { className, writtenClass, keys } = entity;
    /** @type {(...texts: string[]) => boolean} */
    const isAmong = (...texts) => texts.some((text) => text.toLowerCase() === query);
    if (isAmong(nameOf(entity))) return ranks.name;
    if (isAmong(className, writtenClass, titleOf(entity))) return ranks.className;
    if (isAmong(...keys.map(([, value]) => value))) return ranks.value;
    if (hasEveryWord(`${writtenClass} ${nameOf(entity)}`, query)) return ranks.inTitle;
    return hasEveryWord([writtenClass, ...keys.flat()].join(" "), query) ? ranks.inKeys : ranks.nowhere;
}

/** @type {(name: string, query: string) => number} */
function rankOfTexture(name, query) {
    if (name.toLowerCase() === query || name.toLowerCase().endsWith(`/${query}`)) return ranks.name;
    return hasEveryWord(name, query) ? ranks.inTitle : ranks.nowhere;
}

/**
 * @param {{rank: number, name: string}[]} all
 * @param {[string, string]} nouns
 * @param {(index: number) => HTMLElement} rowOf
 * @returns {Results}
 */
function resultsAmong(all, nouns, rowOf) {
    const found = [...all.keys()]
        .filter((i) => all[i].rank < ranks.nowhere)
        .sort((a, b) => all[a].rank - all[b].rank || nameOrder.compare(all[a].name, all[b].name));
    return {
        rank: all[found[0]]?.rank ?? ranks.nowhere,
        title: counted(found.length, ...nouns),
        list: rows(found, rowOf),
    };
}

/**
 * For "41" or "cellar.map:41": the face on that line, and the brush or entity whose text holds it.
 * @type {(inspector: Inspector, query: string) => Results[]}
 */
function resultsOnLine(inspector, query) {
    const { level } = inspector;
    const [, fileName, digits] = /^(?:(.*):|line\s+)?(\d+)$/.exec(query) ?? [];
    const [line, list] = [Number(digits), /** @type {HTMLElement[]} */ ([])];
    const blocks = [
        ...level.entities.map(({ source }, i) => ({ source, rowOf: () => entityRow(inspector, i) })),
        ...level.brushes.map((source, i) => ({ source, rowOf: () => brushRow(inspector, i) })),
    ].sort((a, b) => a.source.line - b.source.line);
    for (const [number, name] of line > 0 ? Object.entries(level.files) : []) {
        if (fileName && !fileName.endsWith(name.toLowerCase())) continue;
        const file = Number(number);
        const block = blocks.findLast(({ source }) => source.file === file && source.line > 0 && source.line <= line);
        const [face] = [sourcesOf(level), level.meshes[0]].flatMap((mesh) =>
            polygonsOf(mesh, (p) => mesh.file[p] === file && mesh.line[p] === line).map((polygon) => ({
                mesh,
                polygon,
            })),
        );
        if (face && block?.source.line !== line) list.push(faceRow(inspector, face.mesh, face.polygon));
        if (block) list.push(block.rowOf());
    }
    return list.length > 0
        ? [{ rank: ranks.line, title: `At or before line ${line}`, list: rows(list, (item) => item) }]
        : [];
}

/** @type {(inspector: Inspector, query: string) => Results[]} */
function resultsFor(inspector, query) {
    const { level } = inspector;
    const entities = level.entities.map((entity) => ({ rank: rankOfEntity(entity, query), name: titleOf(entity) }));
    const materials = level.materials.map(({ name }) => ({ rank: rankOfTexture(name, query), name }));
    /** @param {number} i */
    const materialRow = (i) => row(() => visitMaterial(inspector, i), thumbnailOf(level, i), level.materials[i].name);
    return [
        resultsAmong(entities, ["entity", "entities"], (i) => entityRow(inspector, i)),
        resultsAmong(materials, ["texture", "textures"], materialRow),
        ...resultsOnLine(inspector, query),
    ].sort((a, b) => a.rank - b.rank);
}

/** @param {Inspector} inspector */
export function startSearch(inspector) {
    const [field, results] = [typedById("search", HTMLInputElement), byId("results")];
    /** @param {boolean} isShown */
    const showResults = (isShown) => {
        results.hidden = !isShown;
        byId("details").hidden = isShown;
    };
    field.oninput = field.onfocus = () => {
        const query = field.value.trim().toLowerCase();
        showResults(query !== "");
        if (query === "") return;
        fill(results, ...resultsFor(inspector, query).flatMap(({ title, list }) => titled(title, list)));
        inspector.change({ tab: "inspect" });
    };
    field.onkeydown = ({ key }) => {
        if (key === "Enter" && !results.hidden) results.querySelector("button")?.click();
        if (key === "Enter" || key === "Escape") byId("view").focus();
    };
    window.addEventListener("keydown", ({ key }) => {
        if (key !== "Escape") return;
        field.value = "";
        showResults(false);
    });
    inspector.on("selection", () => showResults(false));
}
