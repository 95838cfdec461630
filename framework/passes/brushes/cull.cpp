#include "framework/passes/brushes/cull.hpp"

#include "framework/passes/brushes/debug_meshes.hpp"
#include "framework/passes/brushes/outside.hpp"

#include <levelc/parallel.hpp>

#include <ranges>

namespace levelc::passes {
namespace {

/// Of the world, and with `all` of each entity that has brushes enough to hide anything.
Spaces build_spaces(const CutSolids& level, bool all, unsigned jobs) {
    std::map<Index, std::vector<Index>> members;
    for (Index first = 0; const Solid& solid : level.solids) {
        const Index end = first + static_cast<Index>(solid.shape.facets.size());
        if (all || solid.model == none)
            std::ranges::copy(std::views::iota(first, end), std::back_inserter(members[solid.model]));
        first = end;
    }
    std::vector<std::span<const Index>> models;
    for (const auto& [model, faces] : members)
        if (model != none && level.faces[faces.front()].solid != level.faces[faces.back()].solid)
            models.emplace_back(faces);

    // The entities are many and small, so each is built on one thread, while the world's first cuts keep only one busy.
    std::vector<std::optional<Space>> built(models.size());
    std::optional<Space> world;
    const std::span<const Index> world_faces = members[none];
    side_by_side(
        world_faces.size() > 2000 ? jobs : 1,
        [&] { world = world_faces.empty() ? std::nullopt : build_space(level, world_faces, jobs); },
        [&] {
            parallel_for(models.size(), jobs, 16, [&](std::size_t i) { built[i] = build_space(level, models[i], 1); });
        });
    Spaces spaces;
    if (world)
        spaces.of_model.emplace(none, std::move(*world));
    for (std::size_t i = 0; i < built.size(); ++i)
        if (built[i])
            spaces.of_model.emplace(level.faces[models[i][0]].solid->model, std::move(*built[i]));
    return spaces;
}

/// Removes the pieces of faces that look into space which the flood did not reach. A face that is merely covered by
/// other brushes is not removed here, since `optimize.hidden` decides that.
void remove_unseen(std::span<Face> faces, std::span<const Uncovered> uncovered, const Space& world, bool hidden,
                   unsigned jobs) {
    parallel_for(faces.size(), jobs, 1024, [&](std::size_t i) {
        Face& face = faces[i];
        const auto exposed = uncovered_pieces(face, uncovered[i]);
        const auto is_unseen = [&](const geometry::Winding& piece) {
            const Vec3& normal = face.facet->plane.normal;
            return !faces_seen_space(world, piece, normal) &&
                   !(face.two_sided && faces_seen_space(world, piece, -normal));
        };
        if (face.solid->model != none || exposed.empty())
            return;
        if (hidden && face.remains)
            std::erase_if(*face.remains, is_unseen);
        else if (std::ranges::all_of(exposed, is_unseen))
            face.remains.emplace();
    });
}

/// Nothing may run on inside a brush that can be looked into.
void mark_windows(std::span<const Face> faces, Spaces& spaces) {
    std::map<Index, std::vector<Box>> windows;
    const Solid* marked = nullptr;
    for (const Face& face : faces)
        if (!face.drawn && face.solid->hides && !pieces_of(face).empty() &&
            std::exchange(marked, face.solid) != face.solid)
            windows[face.solid->model].push_back(padded(face.solid->shape.bounds, -geometry::tolerance::skin));
    for (auto& [model, space] : spaces.of_model)
        space.windows = geometry::BoxTree(windows[model]);
}

/// For each solid, whether an engine may show what is inside it: some draw nothing for the sky.
std::vector<char> see_through_solids(const CutSolids& level) {
    std::vector<char> flags(level.solids.size());
    for (const Face& face : level.faces)
        if ((!face.drawn || face.look == Look::sky) && face.solid->hides && !pieces_of(face).empty())
            flags[static_cast<std::size_t>(face.solid - level.solids.data())] = 1;
    return flags;
}

/// What is left of the faces that the profile keeps.
struct Tally {
    std::size_t faces = 0;
    StepCounts mesh{};
};

Tally tally_of(const Scene& scene, std::span<const Face> faces, unsigned jobs) {
    constexpr std::size_t batch = 4096;
    std::vector<Tally> parts((faces.size() + batch - 1) / batch);
    parallel_for(parts.size(), jobs, 1, [&](std::size_t i) {
        Tally part;
        for (const Face& face : faces.subspan(i * batch, std::min(batch, faces.size() - i * batch))) {
            const std::size_t copies = !face.kept ? 0 : face.two_sided ? 2 : 1;
            part.faces += face.kept && !pieces_of(face).empty() ? 1 : 0;
            for (const geometry::Winding& piece : pieces_of(face)) {
                part.mesh.polygons += copies;
                part.mesh.triangles += copies * (piece.size() - 2);
            }
        }
        parts[i] = part;
    });
    Tally all{.mesh = counts_of(scene.mesh.polygons)};
    for (const Tally& part : parts)
        all = {all.faces + part.faces,
               {all.mesh.polygons + part.mesh.polygons, all.mesh.triangles + part.mesh.triangles}};
    return all;
}

}  // namespace

StepCounts counts_with(const Scene& scene, std::span<const Face> faces, unsigned jobs) {
    return tally_of(scene, faces, jobs).mesh;
}

void count_tool_faces(std::span<const Face> faces, StepLog& log) {
    const auto count = std::ranges::count_if(faces, [](const Face& face) { return !face.kept && !face.drawn; });
    log.leave_out(static_cast<std::size_t>(count), "tool face", "tool faces", "mesh.keep");
}

Culling cull(std::span<Face> faces, std::span<const Solid> solids, Scene& scene, const BrushOptions& on,
             bool wants_spaces, const ImageLookup& images, Run& run) {
    if (solids.empty() || !(on.hidden || on.outside || on.require_seal || wants_spaces))
        return {};
    const geometry::BoxTree tree = tree_of(solids);
    auto found = uncover_faces(faces, solids, tree, run.jobs);
    if (!found) {
        const std::string reason = "the brushes overlap each other too often to work out what is hidden";
        if (on.require_seal)
            report_unsealed(run.input, reason, true, run);
        run.diagnostics.note(run.input, "too-tangled", reason + "; every face is kept whole");
        return {.spaces = std::nullopt};
    }
    std::vector<Uncovered>& uncovered = *found;
    const CutSolids level{solids, tree, faces, uncovered};
    auto left = static_cast<std::size_t>(std::ranges::count(faces, true, &Face::kept));
    const auto close_step = [&](std::string_view name) {
        const Tally now = tally_of(scene, faces, run.jobs);
        const std::size_t before = std::exchange(left, now.faces);
        run.log.leave_out(before - left, concat(name, " face"), concat(name, " faces"), concat("optimize.", name));
        run.finish(name, now.mesh);
    };
    if (on.hidden) {
        for (std::size_t i = 0; i < faces.size(); ++i)
            faces[i].remains = on.inspection ? uncovered[i].open : std::exchange(uncovered[i].open, std::nullopt);
        close_step("hidden");
    }
    if (!on.outside && !on.require_seal && !wants_spaces && !on.inspection)
        return {};

    Spaces spaces = build_spaces(level, wants_spaces, run.jobs);
    run.finish("partition");
    WorldFlood flood;
    if (on.outside || on.require_seal) {
        const auto world = spaces.of_model.find(none);
        const bool has_world = std::ranges::any_of(solids, [](const Solid& solid) { return solid.model == none; });
        if (world == spaces.of_model.end())
            report_unsealed(run.input,
                            has_world ? "the brushes cross each other too often to tell inside from outside"
                                      : "no brush belongs to the world",
                            on.require_seal, run);
        else
            flood = flood_world(world->second, scene, level, on.require_seal, run);
        scene.leak_trail = std::move(flood.leak_trail);
        if (flood.sealed && on.outside) {
            report_empty_rooms(flood.empty_rooms, world->second, level, scene, on.see_through ? &images : nullptr, run);
            remove_unseen(faces, uncovered, world->second, on.hidden, run.jobs);
        }
        close_step("outside");
    }
    if (on.inspection)
        add_removed_meshes(scene, faces, uncovered);
    if (!wants_spaces)
        return {.outside = flood.outside};
    for (auto& [model, space] : spaces.of_model)
        space = {std::move(space.partition), std::move(space.leaves)};  // the cover can use the portals' memory
    mark_windows(faces, spaces);
    spaces.whole_faces = whole_faces(level, see_through_solids(level), run.jobs);
    return {std::move(spaces), flood.outside};
}

}  // namespace levelc::passes
