// Faces that one polygon could stand in for are gathered into sheets. Each sheet gets two candidate regions: what is
// visible of its faces, and its faces whole. Both run on through solid wherever that loses a corner. The cheaper one is
// chosen, its edges are tucked into walls to avoid T-junctions, and it is cut into convex polygons.
//
// At every step a region holds all that is visible of its sheet, and whatever else it holds cannot be seen.
#include "framework/passes/cover/cover.hpp"

#include "framework/geometry/scratch.hpp"
#include "framework/passes/brushes/cut_faces.hpp"
#include "framework/passes/cover/choice.hpp"
#include "framework/passes/cover/sheets.hpp"
#include "framework/passes/cover/tuck.hpp"

#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

using geometry::Winding;
using Pieces = std::span<const Winding> Fragment::*;

geometry::Outline outline_of(Sheet sheet, Pieces which) {
    thread_local auto& pieces = geometry::scratch<std::vector<geometry::Points>>();
    pieces.clear();
    for (const Fragment& fragment : sheet)
        pieces.insert(pieces.end(), (fragment.*which).begin(), (fragment.*which).end());
    return geometry::outline_of(pieces, sheet[0].face->facet->plane);
}

Region region_of(Sheet sheet, Pieces which, const Spaces& spaces) {
    const Face& leader = *sheet[0].face;
    if (leader.uncut)
        return {};
    const auto space = spaces.of_model.find(leader.solid->model);
    Region region{outline_of(sheet, which), space != spaces.of_model.end() ? &space->second : nullptr,
                  leader.solid->model, leader.two_sided, which == &Fragment::pieces};
    run_on(region);
    return region;
}

/// Arithmetic that fails costs triangles, never a hole: each way back is simpler than the last.
std::vector<Winding> parts_of(Sheet sheet, geometry::Outline outline) {
    if (!sheet[0].face->uncut) {
        if (auto parts = convex_parts(std::move(outline)))
            return std::move(*parts);
        for (const Pieces which : {&Fragment::whole, &Fragment::pieces})
            if (auto parts = convex_parts(outline_of(sheet, which)))
                return std::move(*parts);
    }
    std::vector<Winding> parts;
    for (const Fragment& fragment : sheet) {
        const auto fewest = fragment.whole.size() < fragment.pieces.size() ? fragment.whole : fragment.pieces;
        parts.insert(parts.end(), fewest.begin(), fewest.end());
    }
    return parts;
}

/// The earliest face that reaches well into the part.
const Face& owner_of(const Winding& part, Sheet sheet) {
    if (sheet.size() == 1)
        return *sheet[0].face;
    const Vec3 middle = geometry::middle(part);
    Box core;
    for (const Vec3& corner : part)
        extend(core, mix(middle, corner, 0.95));
    const auto reaches = [&](const Face* face) {
        return overlap(padded(core, geometry::tolerance::contact), geometry::bounds_of(face->facet->winding));
    };
    const auto owner = std::ranges::find_if(sheet, reaches, &Fragment::face);
    return owner != sheet.end() ? *owner->face : *sheet[0].face;
}

void add_polygons(Sheet sheet, geometry::Outline outline, std::vector<Polygon>& polygons) {
    for (const Winding& part : parts_of(sheet, std::move(outline))) {
        // The leader's mapping was checked against every face of the sheet; the owner's was not.
        const Face& owner = owner_of(part, sheet);
        Polygon& polygon = polygons.emplace_back(polygon_on(*sheet[0].face, part));
        polygon.brush = owner.solid->brush;
        polygon.entity = owner.entity;
        polygon.origin = owner.source->origin;
        if (owner.two_sided)
            polygons.push_back(reversed(polygons.back()));
    }
}

bool has_a_choice(Sheet sheet) {
    return std::ranges::any_of(sheet, [](const Fragment& each) { return each.whole.data() != each.pieces.data(); });
}

/// A sheet that is down to one quad has only junctions to gain, and tucking removes most of those for less work. That
/// does not hold where brushes are tumbled together, like rocks.
bool may_be_cheaper_whole(const Region& trimmed) {
    const Vec3& normal = trimmed.outline.plane.normal;
    return (normal.x != 0 && normal.y != 0 && normal.z != 0) || triangles_of(trimmed) > 2;
}

std::vector<Polygon> cover_faces(std::span<const Face> faces, const Scene& scene, std::span<const Vec2> periods,
                                 const Spaces& spaces, const CoverOptions& options, unsigned jobs) {
    constexpr std::size_t batch = 128;
    const Sheets gathered = gather_sheets(faces, spaces.whole_faces, scene, periods, jobs);
    const std::vector<Sheet>& sheets = gathered.all;

    std::vector<Candidates> candidates(sheets.size());
    std::vector<Index> brushes;  // for each region
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        const auto next = static_cast<Index>(brushes.size());
        const Index brush = sheets[i][0].face->solid->brush;  // a sheet that has none stands alone
        candidates[i] = {next, has_a_choice(sheets[i]) ? next + 1 : none,
                         brush != none ? brush : static_cast<Index>(scene.brushes.size() + i)};
        brushes.resize(candidates[i].whole != none ? next + 2 : next + 1, candidates[i].brush);
    }
    std::vector<Region> regions(brushes.size());
    parallel_for(sheets.size(), jobs, batch, [&](std::size_t i) {
        regions[candidates[i].trimmed] = region_of(sheets[i], &Fragment::pieces, spaces);
        if (candidates[i].whole != none && may_be_cheaper_whole(regions[candidates[i].trimmed]))
            regions[candidates[i].whole] = region_of(sheets[i], &Fragment::whole, spaces);
        else
            candidates[i].whole = none;
    });
    if (!spaces.whole_faces.empty()) {
        Network network = network_of(regions, options.avoid_junctions, jobs);
        const Districts districts = districts_of(network, brushes);
        choose_regions(network, districts, candidates, jobs);
        if (options.tuck)
            tuck_edges(network, districts, jobs);
        choose_regions(network, districts, candidates, jobs);  // the neighbours have changed, and the costs with them
    }

    std::vector<std::vector<Polygon>> batches((sheets.size() + batch - 1) / batch);
    parallel_for(sheets.size(), jobs, batch, [&](std::size_t i) {
        const Index chosen = regions[candidates[i].trimmed].is_drawn ? candidates[i].trimmed : candidates[i].whole;
        batches[i / batch].reserve(2 * batch);
        add_polygons(sheets[i], std::move(regions[chosen].outline), batches[i / batch]);
    });
    std::vector<Polygon> polygons;
    polygons.reserve(2 * sheets.size());
    for (std::vector<Polygon>& some : batches)
        std::ranges::move(some, std::back_inserter(polygons));
    return polygons;
}

}  // namespace

void add_cover(Scene& scene, std::span<const Face> faces, std::span<const Vec2> periods,
               const std::optional<Spaces>& spaces, const CoverOptions& options, Run& run) {
    CutFaces cut = take_cut_faces(scene);
    if (!cut.faces.empty()) {
        cut.faces.insert(cut.faces.begin(), faces.begin(), faces.end());
        faces = cut.faces;
    }
    std::vector<Polygon> polygons = options.merge && spaces
                                        ? cover_faces(faces, scene, periods, *spaces, options, run.jobs)
                                        : polygons_of(faces, run.jobs);
    std::ranges::move(scene.mesh.polygons, std::back_inserter(polygons));
    scene.mesh.polygons = std::move(polygons);
    if (options.merge)
        run.finish("merge", counts_of(scene.mesh.polygons));
}

}  // namespace levelc::passes
