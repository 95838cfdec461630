#include "framework/passes/brush_surface.hpp"

#include "framework/passes/cover.hpp"
#include "framework/passes/debug_meshes.hpp"
#include "framework/passes/outside.hpp"

#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

struct Switches {
    bool hidden, outside, require_seal, merge, run_on, cracks;
};

Switches switches_of(Context& context) {
    const bool merge = context.flag("optimize.merge");
    return {.hidden = context.flag("optimize.hidden"),
            .outside = context.flag("optimize.outside"),
            .require_seal = context.flag("optimize.require_seal"),
            .merge = merge,
            .run_on = merge && context.flag("optimize.run_on"),
            .cracks = context.flag("optimize.cracks")};
}

Keep keep_of(Context& context) {
    const std::string& keep = context.text("mesh.keep");
    return keep == "all" ? Keep::all : keep == "drawn" ? Keep::drawn : Keep::touchable;
}

/// The mesh as it would be now: the reader's polygons, and the kept faces.
Counts counts_with(const Scene& scene, std::span<const Face> faces) {
    Counts counts = counts_of(scene.mesh.polygons);
    for (const Face& face : faces) {
        const std::size_t copies = !face.kept ? 0 : face.two_sided ? 2 : 1;
        for (const geometry::Winding& piece : pieces_of(face)) {
            counts.polygons += copies;
            counts.triangles += copies * (piece.size() - 2);
        }
    }
    return counts;
}

geometry::BoxTree tree_of(std::span<const Solid> solids) {
    std::vector<Box> bounds(solids.size());
    std::ranges::transform(solids, bounds.begin(), [](const Solid& solid) { return solid.shape.bounds; });
    return geometry::BoxTree(bounds);
}

/// Of the world, and with `all` of each entity that has brushes enough to hide anything.
Spaces build_spaces(const ExposedSolids& level, bool all, unsigned jobs) {
    std::map<Index, std::vector<Index>> members;
    for (Index i = 0; i < level.faces.size(); ++i)
        if (const Index model = level.faces[i].solid->model; all || model == none)
            members[model].push_back(i);
    Spaces spaces;
    for (const auto& [model, faces] : members)
        if (model == none || level.faces[faces.front()].solid != level.faces[faces.back()].solid)
            if (auto space = build_space(level, faces, jobs))
                spaces.emplace(model, std::move(*space));
    return spaces;
}

/// A face that is only buried is left to the other switch.
void remove_unseen(std::span<Face> faces, std::span<const Exposure> exposures, const Space& world, bool hidden,
                   unsigned jobs) {
    parallel_for(faces.size(), jobs, 1024, [&](std::size_t i) {
        Face& face = faces[i];
        const auto exposed = pieces_of(face, exposures[i].open);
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
    for (auto& [model, space] : spaces)
        space.windows = geometry::BoxTree(windows[model]);
}

std::size_t count_left(std::span<const Face> faces) {
    return static_cast<std::size_t>(
        std::ranges::count_if(faces, [](const Face& face) { return face.kept && !pieces_of(face).empty(); }));
}

void summarize_left_out(std::size_t count, std::string_view kind, std::string_view key, Context& context) {
    if (count > 0)
        context.summarize(concat("left out ", count, ' ', kind, count == 1 ? " face (" : " faces (", key, ')'));
}

/// Removes what is hidden or outside, and returns the spaces that it learned that from. Nothing if it had to give up.
std::optional<Spaces> cull(std::span<Face> faces, std::span<const Solid> solids, const Scene& scene, const Switches& on,
                           StepLog& log, Context& context) {
    const geometry::BoxTree tree = tree_of(solids);
    const auto found = expose_faces(faces, solids, tree, context.jobs());
    if (!found) {
        const std::string reason = "the brushes overlap each other too often to work out what is hidden";
        if (on.require_seal)
            report_unsealed({.file = context.input().id}, reason, true, context);
        context.note({.file = context.input().id}, "too-tangled", reason + "; every face is kept whole");
        return std::nullopt;
    }
    const std::vector<Exposure>& exposures = *found;
    const ExposedSolids level{solids, tree, faces, exposures};
    std::size_t left = count_left(faces);
    const auto close_step = [&](std::string_view name) {
        const std::size_t before = std::exchange(left, count_left(faces));
        summarize_left_out(before - left, name, concat("optimize.", name), context);
        log.done(std::string(name), counts_with(scene, faces));
    };
    if (on.hidden) {
        parallel_for(faces.size(), context.jobs(), 4096, [&](std::size_t i) { faces[i].remains = exposures[i].open; });
        close_step("hidden");
    }
    if (!on.outside && !on.require_seal && !on.run_on)
        return Spaces{};

    Spaces spaces = build_spaces(level, on.run_on, context.jobs());
    log.done("partition", log.latest());
    if (on.outside || on.require_seal) {
        const auto world = spaces.find(none);
        const bool has_world = std::ranges::any_of(solids, [](const Solid& solid) { return solid.model == none; });
        if (world == spaces.end())
            report_unsealed({.file = context.input().id},
                            has_world ? "the brushes cross each other too often to tell inside from outside"
                                      : "no brush belongs to the world",
                            on.require_seal, context);
        else if (flood_world(world->second, scene, level, on.require_seal, context) && on.outside)
            remove_unseen(faces, exposures, world->second, on.hidden, context.jobs());
        close_step("outside");
    }
    mark_windows(faces, spaces);
    return on.run_on ? std::move(spaces) : Spaces{};
}

}  // namespace

void build_surface(Scene& scene, std::span<const Solid> solids, std::span<const Vec2> periods, StepLog& log,
                   Context& context) {
    const Switches on = switches_of(context);
    std::vector<Face> faces = list_faces(scene, solids, keep_of(context), context.jobs());
    log.done("build", counts_with(scene, faces));
    const auto tools = std::ranges::count_if(faces, [](const Face& face) { return !face.kept && !face.drawn; });
    summarize_left_out(static_cast<std::size_t>(tools), "tool", "mesh.keep", context);

    std::optional<Spaces> spaces = Spaces{};
    if (!solids.empty() && (on.hidden || on.outside || on.require_seal || on.run_on))
        spaces = cull(faces, solids, scene, on, log, context);
    if (context.flag("debug.tools"))
        scene.debug_meshes.push_back(tool_mesh(faces, scene));
    if (context.flag("debug.removed"))
        scene.debug_meshes.push_back(removed_mesh(faces, scene));

    std::vector<Polygon> polygons = on.merge && spaces
                                        ? cover_faces(faces, scene, periods, *spaces, on.cracks, context.jobs())
                                        : polygons_of(faces, scene, context.jobs());
    std::ranges::move(scene.mesh.polygons, std::back_inserter(polygons));
    scene.mesh.polygons = std::move(polygons);
    if (on.merge)
        log.done("merge", counts_of(scene.mesh.polygons));
}

}  // namespace levelc::passes
