// The Inspect panel: what is selected.
import { byId, facts, fill, linkButton, make, numberText, quiet, row, rows, titled } from "./dom.mjs";
import { areaOf, placeOfPolygon, placeOfPolygons, polygonCount, polygonsOf, removalOf } from "./level.mjs";
import { sourceOf, sourcesOf, sourceText, styleOf, titleOf } from "./level.mjs";
import { brushCovering } from "./pick.mjs";
import { comparisonOf, textureText, thumbnailOf } from "./textures.mjs";

/**
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 * @typedef {import("./level.mjs").Level} Level
 * @typedef {import("./level.mjs").Mesh} Mesh
 * @typedef {import("./pick.mjs").Picked} Picked
 * @typedef {import("./dom.mjs").Child} Child
 */

/** @type {(inspector: Inspector, index: number, remark?: string) => HTMLElement} */
export function entityRow(inspector, index, remark = "") {
    const entity = inspector.level.entities[index];
    const visit = () => inspector.visit(["entity", index], entity.isWorld ? undefined : entity.place);
    return row(visit, make("span", {}, titleOf(entity), quiet(remark, sourceText(inspector.level, entity.source))));
}

/** @type {(inspector: Inspector, brush: number) => HTMLElement} */
export function brushRow(inspector, brush) {
    const { level } = inspector;
    const visit = () => {
        const places = [sourcesOf(level), level.meshes[0]].map((mesh) =>
            placeOfPolygons(mesh, (p) => mesh.brush[p] === brush),
        );
        inspector.visit(["brush", brush], places.find(Boolean));
    };
    return row(visit, make("span", {}, "Brush", quiet(sourceText(level, level.brushes[brush]))));
}

/** @type {(inspector: Inspector, mesh: Mesh, polygon: number) => HTMLElement} */
export function faceRow(inspector, mesh, polygon) {
    const { level } = inspector;
    const visit = () => inspector.visit(["face", level.meshes.indexOf(mesh), polygon], placeOfPolygon(mesh, polygon));
    const source = sourceText(level, sourceOf(mesh, polygon));
    return row(visit, make("span", {}, `Face, ${level.materials[mesh.material[polygon]].name}`, quiet(source)));
}

/** @type {(inspector: Inspector, entity: number) => HTMLElement} */
const entityLink = (inspector, entity) =>
    linkButton(titleOf(inspector.level.entities[entity]), () => inspector.select(["entity", entity]));

/** @type {(inspector: Inspector, brush: number) => Child} */
const brushLink = (inspector, brush) =>
    brush >= 0 &&
    linkButton(sourceText(inspector.level, inspector.level.brushes[brush]), () => inspector.select(["brush", brush]));

/** @type {(inspector: Inspector, index: number) => Child[]} */
function entityDetails(inspector, index) {
    const { level, links } = inspector;
    const { className, keys, source, record } = level.entities[index];
    /** @type {(title: string, end: "from" | "to", otherEnd: "from" | "to") => Child[]} */
    const related = (title, end, otherEnd) => {
        const own = links.filter((link) => link[end] === index);
        const list = rows(own, ({ key, name, [otherEnd]: other }) =>
            other >= 0
                ? entityRow(inspector, other, `as ${key} · `)
                : row(
                      undefined,
                      make(
                          "span",
                          {},
                          make("b", { className: "warning" }, name),
                          quiet(`as ${key} · no entity has this name`),
                      ),
                  ),
        );
        return own.length > 0 ? titled(title, list) : [];
    };
    return [
        make("h2", {}, className),
        facts([
            ["Source", sourceText(level, source)],
            ["Record", record && `${record.number}`],
            ["Type", record && `${record.type}`],
            ["Parameters", record?.params.join(", ")],
        ]),
        ...related("Targets", "from", "to"),
        ...related("Targeted by", "to", "from"),
        ...(keys.length > 0 ? titled("Keys", facts(keys)) : []),
    ];
}

/** @type {(inspector: Inspector, brush: number) => Child[]} */
function brushDetails(inspector, brush) {
    const { level } = inspector;
    const sources = sourcesOf(level);
    const faces = polygonsOf(sources, (p) => sources.brush[p] === brush);
    return [
        make("h2", {}, "Brush"),
        facts([
            ["Source", sourceText(level, level.brushes[brush])],
            ["Entity", faces.length > 0 && entityLink(inspector, sources.entity[faces[0]])],
        ]),
        ...(faces.length > 0
            ? titled(
                  "Faces",
                  rows(faces, (polygon) => faceRow(inspector, sources, polygon)),
              )
            : []),
    ];
}

/** @type {(level: Level, index: number) => [string, Child][]} */
function materialFacts(level, index) {
    const { surface, classedBy, width, height, texture } = level.materials[index];
    return [
        ["Surface", surface],
        ["Classed by", classedBy || "no rule"],
        ["Image", width > 0 ? `${width}×${height}` : "not found"],
        ["On the DS", texture >= 0 && textureText(level, level.textures[texture])],
    ];
}

/** @type {(level: Level, hit: Picked) => string} */
function hitTitle(level, { mesh, polygon, isGap }) {
    if (mesh.kind === "entities") return titleOf(level.entities[mesh.entity[polygon]]);
    if (mesh.kind === "removed") return removalOf(mesh).title;
    if (mesh.kind === "collision") return `Collision: ${styleOf(level, mesh, polygon)}`;
    return isGap ? "Gap" : mesh.kind === "tools" ? "Tool face" : "Face";
}

/** @type {(inspector: Inspector, face: Picked) => Child[]} */
function faceDetails(inspector, face) {
    const { level, selectedEntity } = inspector;
    const { mesh, polygon } = face.source ?? face;
    const [material, cell] = [mesh.material[polygon], face.mesh.cell[face.polygon]];
    const name = level.materials[material]?.name;
    const owner = level.entities[selectedEntity];
    return [
        make("h2", {}, material >= 0 && thumbnailOf(level, material), hitTitle(level, face)),
        facts([
            ["Why", mesh.kind === "removed" && removalOf(mesh).why],
            ["Why", face.isGap && `this face wears ${name}, which is never drawn; give it a texture that is`],
            ["Covered by", mesh.name === "hidden" && brushLink(inspector, brushCovering(level, face))],
            ["Texture", material >= 0 && linkButton(name, () => inspector.select(["material", material]))],
            ["Source", sourceText(level, sourceOf(mesh, polygon))],
            ["Brush", brushLink(inspector, mesh.brush[polygon])],
            ["Entity", entityLink(inspector, selectedEntity)],
            ["Drawn as", face.mesh.kind === "level" && styleOf(level, face.mesh, face.polygon)],
            ["Cell", face.mesh.kind === "level" && cell >= 0 && `${cell}`],
            ...(material >= 0 ? materialFacts(level, material) : []),
        ]),
        ...(owner.isStatic ? [] : entityDetails(inspector, selectedEntity)),
    ];
}

/**
 * One for each line that has the material, those that are drawn first. A compiled polygon keeps only one line of those
 * that were merged into it, so the brushes' own faces are asked first.
 * @type {(level: Level, material: number) => {text: string, mesh: Mesh, polygon: number, isRemoved: boolean}[]}
 */
function usesOf(level, material) {
    /** @type {(meshes: Mesh[]) => Map<string, {mesh: Mesh, polygon: number, area: number}>} */
    const byLine = (meshes) => {
        const lines = new Map();
        for (const mesh of meshes) {
            for (const polygon of polygonsOf(mesh, (p) => mesh.material[p] === material)) {
                const text = sourceText(level, sourceOf(mesh, polygon));
                if (!lines.has(text)) lines.set(text, { mesh, polygon, area: 0 });
                lines.get(text).area += areaOf(mesh, polygon);
            }
        }
        return lines;
    };
    const compiled = byLine(level.meshes.filter(({ kind }) => kind === "level" || kind === "tools"));
    const removed = byLine(level.meshes.filter(({ kind }) => kind === "removed"));
    return [...new Map([...compiled, ...byLine([sourcesOf(level)])])]
        .map(([text, { mesh, polygon, area }]) => {
            const isRemoved = !compiled.has(text) && (removed.get(text)?.area ?? 0) > 0.999 * area;
            return { text, mesh, polygon, isRemoved };
        })
        .sort(
            (a, b) =>
                Number(a.isRemoved) - Number(b.isRemoved) || a.text.localeCompare(b.text, "en", { numeric: true }),
        );
}

/** @type {(inspector: Inspector, material: number) => Child[]} */
function materialDetails(inspector, material) {
    const { level } = inspector;
    const { name, texture } = level.materials[material];
    const uses = usesOf(level, material);
    const list = rows(uses, ({ text, mesh, polygon, isRemoved }) =>
        row(() => inspector.visit(undefined, placeOfPolygon(mesh, polygon)), text, isRemoved && quiet(" removed")),
    );
    return [
        make("h2", {}, name),
        texture >= 0 && make("div", { className: "large" }, comparisonOf(level.textures[texture])),
        facts([
            ...materialFacts(level, material),
            ["Polygons", numberText(level.meshes[0].material.filter((each) => each === material).length)],
        ]),
        ...titled(uses.length > 0 ? "Used at" : "No face has it", list),
    ];
}

/** @type {(inspector: Inspector) => Child[]} */
function levelDetails({ level }) {
    const [drawn] = level.meshes;
    return [
        make("p", { className: "quiet" }, "Click a face or an entity to see where it came from."),
        facts([
            ["Brushes", numberText(level.brushes.length)],
            ["Entities", numberText(level.entities.length)],
            ["Polygons", numberText(polygonCount(drawn))],
            ["Triangles", numberText(drawn.triangles.length / 3)],
            ["Textures", numberText(level.textures.length)],
            ["Cells", level.budget && numberText(level.budget.ds.cells.length)],
            ["Size", level.bounds.max.map((high, axis) => Math.round(high - level.bounds.min[axis])).join(" × ")],
        ]),
    ];
}

/**
 * They stand above the details, whose length varies, so that choosing one moves none of them.
 * @type {(inspector: Inspector) => Child[]}
 */
function hitsUnderPointer(inspector) {
    const { level, selection } = inspector;
    const hits = selection.hits ?? [];
    const list = rows(hits, ({ hit, choice, isChosen }) => {
        const { mesh, polygon } = hit.source ?? hit;
        const title = [hitTitle(level, hit), level.materials[mesh.material[polygon]]?.name].filter(Boolean).join(", ");
        const depth = Math.round(hit.distance - hits[0].hit.distance);
        const where = quiet(sourceText(level, sourceOf(mesh, polygon)), depth > 0 && ` · ${depth} units further`);
        const item = row(() => inspector.select(choice), make("span", {}, title, where));
        item.ariaCurrent = String(isChosen);
        return item;
    });
    list.id = "hits";
    return hits.length > 1 ? titled("Under the pointer", list) : [];
}

/** @type {(inspector: Inspector) => Child[]} */
function selectionDetails(inspector) {
    const { face, entity, material, brush } = inspector.selection;
    if (face) return faceDetails(inspector, face);
    if (entity !== undefined) return entityDetails(inspector, entity);
    if (brush !== undefined) return brushDetails(inspector, brush);
    return material !== undefined ? materialDetails(inspector, material) : levelDetails(inspector);
}

/** @param {Inspector} inspector */
export function startDetails(inspector) {
    const [panel, details, card] = [byId("inspect"), byId("details"), byId("selected")];
    let lastRay = "";
    inspector.on("selection", () => {
        const ray = inspector.selection.hits ? inspector.view.choice.slice(0, 6).join() : "";
        const [scrolled, hitsScrolled] = [panel.scrollTop, document.getElementById("hits")?.scrollTop ?? 0];
        const hadFocus = details.contains(document.activeElement);
        fill(details, ...hitsUnderPointer(inspector), ...selectionDetails(inspector));
        const isSameClick = ray !== "" && ray === lastRay;
        panel.scrollTop = isSameClick ? scrolled : 0;
        document.getElementById("hits")?.scrollTo(0, isSameClick ? hitsScrolled : 0);
        lastRay = ray;
        if (hadFocus) panel.focus();

        // While the panel is folded away, a card over the view says what is selected.
        fill(card, details.querySelector("h2")?.textContent ?? "", " ›");
        card.hidden = !details.querySelector("h2");
    });
    card.onclick = () => inspector.change({ tab: "inspect", isFolded: false });
}
