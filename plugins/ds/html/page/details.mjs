// The Inspect panel: what is selected, or what a search has found.
import { byId, counted, facts, fill, linkButton, make, numberText, quiet, row, rows, typedById } from "./dom.mjs";
import { polygonCount, polygonsOf, removalOf, sourceOf, sourceText, titleOf } from "./level.mjs";
import { placeOfPolygon } from "./pick.mjs";
import { textureText, thumbnailOf, visitMaterial } from "./textures.mjs";

/**
 * @typedef {import("./inspector.mjs").Inspector} Inspector
 * @typedef {import("./inspector.mjs").Picked} Picked
 * @typedef {import("./dom.mjs").Child} Child
 */

/** @type {(inspector: Inspector, entity: number) => void} */
function visitEntity(inspector, entity) {
    const { place, isStatic } = inspector.level.entities[entity];
    inspector.select({ entity });
    if (place && !isStatic) inspector.visit(place);
}

/** @type {(inspector: Inspector, index: number) => HTMLElement} */
function entityRow(inspector, index) {
    const entity = inspector.level.entities[index];
    const source = sourceText(inspector.level, entity.source);
    return row(() => visitEntity(inspector, index), make("span", {}, titleOf(entity), quiet(source)));
}

/** @type {(title: string, content: Child) => Child[]} */
const section = (title, content) => [make("h3", {}, title), content];

/** @type {(inspector: Inspector, index: number) => Child[]} */
function entityDetails(inspector, index) {
    const { level, links } = inspector;
    const { className, keys, source, record } = level.entities[index];
    /** @type {(title: string, others: number[]) => Child[]} */
    const related = (title, others) =>
        others.length > 0
            ? section(
                  title,
                  rows(others, (i) => entityRow(inspector, i)),
              )
            : [];
    return [
        make("h2", {}, className),
        facts([
            ["Source", sourceText(level, source)],
            ["Record", record && `${record.number}`],
            ["Type", record && `${record.type}`],
            ["Parameters", record?.params.join(", ")],
        ]),
        ...(keys.length > 0 ? section("Keys", facts(keys)) : []),
        ...related(
            "Targets",
            links.filter(({ from }) => from === index).map(({ to }) => to),
        ),
        ...related(
            "Targeted by",
            links.filter(({ to }) => to === index).map(({ from }) => from),
        ),
    ];
}

/** @type {(level: import("./level.mjs").Level, index: number) => [string, Child][]} */
function materialFacts(level, index) {
    const { surface, classedBy, width, height, texture } = level.materials[index];
    return [
        ["Surface", surface],
        ["Classed by", classedBy || "no rule"],
        ["Image", width > 0 ? `${width}×${height}` : "not found"],
        ["On the DS", texture >= 0 && textureText(level, level.textures[texture])],
    ];
}

/** @type {(hit: Picked) => string} */
function faceTitle({ mesh }) {
    const titles = { level: "Face", tools: "Tool face", collision: "Collision brush", removed: "Removed face" };
    return titles[/** @type {keyof typeof titles} */ (mesh.kind)];
}

/** @type {(inspector: Inspector, face: Picked) => Child[]} */
function faceDetails(inspector, face) {
    const { level, selectedEntity } = inspector;
    const { mesh, polygon } = face.source ?? face;
    const [material, brush, cell] = [mesh.material[polygon], mesh.brush[polygon], face.mesh.cell[face.polygon]];
    return [
        make("h2", {}, material >= 0 && thumbnailOf(level, material), faceTitle(face)),
        facts([
            ["Why", mesh.kind === "removed" && removalOf(mesh).why],
            ["Contents", mesh.kind === "collision" && level.styles[mesh.style[polygon]]],
            [
                "Texture",
                material >= 0 && linkButton(level.materials[material].name, () => inspector.select({ material })),
            ],
            ["Source", sourceText(level, sourceOf(mesh, polygon))],
            ["Brush", brush >= 0 && sourceText(level, level.brushes[brush])],
            [
                "Entity",
                linkButton(titleOf(level.entities[selectedEntity]), () => inspector.select({ entity: selectedEntity })),
            ],
            ["Drawn as", face.mesh.kind === "level" && level.styles[face.mesh.style[face.polygon]]],
            ["Cell", face.mesh.kind === "level" && cell >= 0 && `${cell}`],
            ...(material >= 0 ? materialFacts(level, material) : []),
        ]),
        ...(level.entities[selectedEntity].isStatic ? [] : entityDetails(inspector, selectedEntity)),
    ];
}

/** @type {(inspector: Inspector, material: number) => Child[]} */
function materialDetails(inspector, material) {
    const { level } = inspector;
    const uses = level.meshes
        .filter(({ kind }) => kind === "level" || kind === "tools")
        .flatMap((mesh) =>
            polygonsOf(mesh, (p) => mesh.material[p] === material).map((polygon) => ({ mesh, polygon })),
        );
    const places = [...new Map(uses.map((use) => [sourceText(level, sourceOf(use.mesh, use.polygon)), use]))];
    return [
        make("h2", {}, thumbnailOf(level, material), level.materials[material].name),
        facts([...materialFacts(level, material), ["Polygons", numberText(uses.length)]]),
        ...section(
            places.length > 0 ? "Used at" : "No face with it is left",
            rows(places, ([source, { mesh, polygon }]) =>
                row(() => inspector.visit(placeOfPolygon(mesh, polygon)), source),
            ),
        ),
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

/** @type {(inspector: Inspector) => Child[]} */
function otherHits(inspector) {
    const { level, selection } = inspector;
    const hits = selection.hits ?? [];
    /** @param {Picked} hit */
    const rowOf = (hit) => {
        const { mesh, polygon } = hit.source ?? hit;
        const title = mesh.kind === "entities" ? titleOf(level.entities[mesh.entity[polygon]]) : faceTitle(hit);
        const source = sourceText(level, sourceOf(mesh, polygon));
        return row(() => inspector.selectHit(hit, hits), make("span", {}, title, quiet(source)));
    };
    return hits.length > 1 ? section("Under the pointer", rows(hits, rowOf)) : [];
}

/** @type {(inspector: Inspector) => Child[]} */
function selectionDetails(inspector) {
    const { face, entity, material } = inspector.selection;
    if (face) return faceDetails(inspector, face);
    if (entity !== undefined) return entityDetails(inspector, entity);
    return material !== undefined ? materialDetails(inspector, material) : levelDetails(inspector);
}

/**
 * Entities by their class, keys and values, and textures by name. Each word must be found, in any letter case.
 * @type {(inspector: Inspector, query: string) => Child[]}
 */
function searchResults(inspector, query) {
    const { level } = inspector;
    const words = query.toLowerCase().split(/\s+/);
    /** @type {(text: string) => boolean} */
    const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
    const named = [...level.entities.keys()].filter((i) => matches(titleOf(level.entities[i])));
    const byKeys = [...level.entities.keys()].filter((i) =>
        matches([level.entities[i].className, ...level.entities[i].keys.flat()].join(" ")),
    );
    const entities = [...new Set([...named, ...byKeys])];
    const materials = [...level.materials.keys()].filter((i) => matches(level.materials[i].name));
    /** @param {number} i */
    const materialRow = (i) => row(() => visitMaterial(inspector, i), thumbnailOf(level, i), level.materials[i].name);
    return [
        ...section(
            counted(entities.length, "entity", "entities"),
            rows(entities, (i) => entityRow(inspector, i)),
        ),
        ...section(counted(materials.length, "texture"), rows(materials, materialRow)),
    ];
}

/** @param {Inspector} inspector */
export function startDetails(inspector) {
    const [panel, search] = [byId("inspect"), typedById("search", HTMLInputElement)];
    const showSelection = () => {
        const hadFocus = panel.contains(document.activeElement);
        fill(panel, ...selectionDetails(inspector), ...otherHits(inspector));
        panel.scrollTop = 0;
        if (hadFocus) panel.focus();
    };
    search.oninput = search.onfocus = () => {
        const query = search.value.trim();
        if (query === "") return showSelection();
        fill(panel, ...searchResults(inspector, query));
        inspector.change({ tab: "inspect" });
    };
    search.onkeydown = ({ key }) => {
        if (key === "Enter" && search.value.trim() !== "") panel.querySelector("button")?.click();
        if (key === "Enter" || key === "Escape") byId("view").focus();
    };
    inspector.on("selection", showSelection);
    showSelection();
}
