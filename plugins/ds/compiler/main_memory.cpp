#include "plugins/ds/compiler/main_memory.hpp"

#include <levelc/entity.hpp>

namespace levelc::lunx {
namespace {

/// The most that leaves room for a small program in the DS's 4 MiB.
constexpr std::int64_t largest_file = 3840000;

struct Sizes {
    std::int64_t lists = 0, collision = 0, texels = 0, rest = 0;
};

/// Each remedy is given only if it is enough by itself.
std::string remedies(const Sizes& sizes, std::int64_t size, std::int64_t limit) {
    const std::int64_t excess = size - limit, geometry = sizes.lists + sizes.collision;
    std::string text;
    if (size <= largest_file)
        append(text, "raise lunx.main_memory to ", size, ", or ");
    if (excess < sizes.texels * 3 / 4)
        append(text, "lower lunx.texture_memory to ", sizes.texels - excess, ", or ");
    if (excess < sizes.collision / 2)
        text += "give fine detail `collides: false` in a `surfaces` rule, or ";
    if (excess < geometry)
        append(text, "keep under ", 100 * (geometry - excess) / geometry, "% of the polygons, or ");
    return text + "split the level";
}

/// Whether a rule of the profile might stop polygons from colliding or from being drawn.
bool may_change_surfaces(const Value& rules) {
    return std::ranges::any_of(rules.items, [](const Value& rule) {
        return std::ranges::any_of(std::array{"collides", "contents", "drawn"},
                                   [&](const char* field) { return find_item(rule, field) != nullptr; });
    });
}

}  // namespace

void check_main_memory(const Level& level, std::int64_t size, const DsOptions& options, Diagnostics& faults) {
    if (size <= options.main_memory)
        return;
    const auto bytes = [](const auto&... sections) {
        return static_cast<std::int64_t>((std::span(sections).size_bytes() + ...));
    };
    Sizes sizes{
        .lists = bytes(level.lists, level.batches),
        .collision = bytes(level.groups, level.brushes, level.sides, level.planes, level.triangles, level.skins),
        .texels = bytes(level.texels)};
    sizes.rest = size - sizes.lists - sizes.collision - sizes.texels;
    faults.report(
        {Severity::error,
         {options.input},
         "main-memory",
         concat("the level takes ", size, " bytes (display lists ", sizes.lists, ", collision ", sizes.collision,
                ", texels ", sizes.texels, ", the rest ", sizes.rest, "), and lunx.main_memory is ",
                options.main_memory, "; ", remedies(sizes, size, options.main_memory))});
}

void check_main_memory_early(const Scene& scene, Context& context) {
    // With brushes, polygons need not collide, and what is left of either is not known before the passes have run.
    if (!scene.brushes.empty() || may_change_surfaces(context.option("surfaces")))
        return;
    std::int64_t triangles = 0;
    for (const Polygon& polygon : scene.mesh.polygons) {
        const Surface& surface = scene.materials[polygon.material].surface;
        const Entity& owner = scene.entities[polygon.entity];
        if (surface.collides && surface.contents == Contents::solid && !owner.omitted &&
            (is_static(owner) || owner.class_name == "worldspawn"))
            triangles += std::ssize(polygon.corners) - 2;
    }
    // A triangle's collision has a fixed size. Its share of the lists and of the rest is that of a typical landscape.
    constexpr std::int64_t collision = sizeof(lunx_triangle) + 8, lists = 28, usual_rest = 300000;
    const std::int64_t limit = context.integer("lunx.main_memory");
    if (triangles * collision > limit)
        throw Error({context.input().id}, "main-memory",
                    concat("the level's ", triangles, " triangles would take ", triangles * collision,
                           " bytes of collision and about ", triangles * lists,
                           " of display lists, and lunx.main_memory is ", limit, "; simplify it to ",
                           std::max(limit - usual_rest, limit / 2) / (collision + lists) / 100 * 100,
                           " triangles, or split it"));
}

}  // namespace levelc::lunx
