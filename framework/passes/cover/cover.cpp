#include "framework/passes/cover/cover.hpp"

#include "framework/passes/cover/sheets.hpp"
#include "framework/passes/cover/tuck.hpp"

#include <levelc/geometry/projection.hpp>
#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

using geometry::Winding;

std::vector<geometry::Points> pieces_in(const Sheet& sheet) {
    std::vector<geometry::Points> pieces;
    for (const Face* face : sheet)
        pieces.insert(pieces.end(), pieces_of(*face).begin(), pieces_of(*face).end());
    return pieces;
}

/// Only a single face can bring this many to a sheet, and outlining takes time with their square.
constexpr std::size_t most_pieces_outlined = 1500;

bool keeps_its_pieces(const Sheet& sheet) {
    return sheet[0]->uncut || pieces_of(*sheet[0]).size() > most_pieces_outlined;
}

Region patch_of(const Sheet& sheet, const Spaces& spaces) {
    const Face& leader = *sheet[0];
    if (keeps_its_pieces(sheet))
        return {};
    const auto space = spaces.find(leader.solid->model);
    Region region{geometry::outline_of(pieces_in(sheet), leader.facet->plane),
                  space != spaces.end() ? &space->second : nullptr, leader.solid->model, leader.two_sided};
    run_on(region);
    return region;
}

/// Arithmetic that fails costs triangles, never a hole: each way back is simpler than the last.
std::vector<Winding> parts_of(const Sheet& sheet, geometry::Outline outline) {
    if (!keeps_its_pieces(sheet)) {
        if (auto parts = convex_parts(std::move(outline)))
            return std::move(*parts);
        if (auto parts = convex_parts(geometry::outline_of(pieces_in(sheet), sheet[0]->facet->plane)))
            return std::move(*parts);
    }
    std::vector<Winding> parts;
    for (const geometry::Points piece : pieces_in(sheet))
        parts.emplace_back(piece.begin(), piece.end());
    return parts;
}

/// The earliest face that reaches well into the part.
const Face& owner_of(const Winding& part, const Sheet& sheet) {
    if (sheet.size() == 1)
        return *sheet[0];
    const Vec3 middle = geometry::middle(part);
    Box core;
    for (const Vec3& corner : part)
        extend(core, mix(middle, corner, 0.95));
    const auto reaches = [&](const Face* face) {
        return overlap(padded(core, geometry::tolerance::contact), geometry::bounds_of(face->facet->winding));
    };
    const auto owner = std::ranges::find_if(sheet, reaches);
    return owner != sheet.end() ? **owner : *sheet[0];
}

std::vector<Polygon> polygons_for(const Sheet& sheet, geometry::Outline outline, const Scene& scene) {
    std::vector<Polygon> polygons;
    for (const Winding& part : parts_of(sheet, std::move(outline))) {
        // The leader's mapping was checked against every face of the sheet; the owner's was not.
        const Face& owner = owner_of(part, sheet);
        Polygon polygon = polygon_on(*sheet[0], part, scene);
        polygon.brush = owner.solid->brush;
        polygon.entity = scene.brushes[polygon.brush].entity;
        polygon.origin = owner.source->origin;
        polygons.push_back(std::move(polygon));
        if (owner.two_sided)
            polygons.push_back(reversed(polygons.back()));
    }
    return polygons;
}

}  // namespace

std::vector<Polygon> cover_faces(std::span<const Face> faces, const Scene& scene, std::span<const Vec2> periods,
                                 const Spaces& spaces, bool avoid_junctions, unsigned jobs) {
    constexpr std::size_t batch = 128;
    const std::vector<Sheet> sheets = gather_sheets(faces, scene, periods);
    std::vector<Region> regions(sheets.size());
    parallel_for(sheets.size(), jobs, batch, [&](std::size_t i) { regions[i] = patch_of(sheets[i], spaces); });
    if (avoid_junctions && !spaces.empty())
        tuck_edges(regions, jobs);

    std::vector<std::vector<Polygon>> covers(sheets.size());
    parallel_for(sheets.size(), jobs, batch,
                 [&](std::size_t i) { covers[i] = polygons_for(sheets[i], std::move(regions[i].outline), scene); });
    std::vector<Polygon> polygons;
    polygons.reserve(2 * sheets.size());
    for (std::vector<Polygon>& cover : covers)
        std::ranges::move(cover, std::back_inserter(polygons));
    return polygons;
}

void add_cover(Scene& scene, std::span<const Face> faces, std::span<const Vec2> periods,
               const std::optional<Spaces>& spaces, const CoverOptions& options, Run& run) {
    std::vector<Polygon> polygons = options.merge && spaces
                                        ? cover_faces(faces, scene, periods, *spaces, options.avoid_junctions, run.jobs)
                                        : polygons_of(faces, scene, run.jobs);
    std::ranges::move(scene.mesh.polygons, std::back_inserter(polygons));
    scene.mesh.polygons = std::move(polygons);
    if (options.merge)
        run.finish("merge", counts_of(scene.mesh.polygons));
}

}  // namespace levelc::passes
