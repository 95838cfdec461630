#include "plugins/unreal/unr/reader.hpp"

#include "formats/unreal/placement.hpp"
#include "plugins/unreal/csg/covered.hpp"
#include "plugins/unreal/csg/merge.hpp"
#include "plugins/unreal/csg/solids.hpp"
#include "plugins/unreal/port/bodies.hpp"
#include "plugins/unreal/port/entities.hpp"
#include "plugins/unreal/port/liquids.hpp"
#include "plugins/unreal/port/source.hpp"
#include "plugins/unreal/unr/cells.hpp"

#include <levelc/geometry/outline.hpp>

namespace levelc::unr {
namespace {

using unreal::Builder;
namespace flag = unreal::flag;

/// The compiled level, with a paint on each node that has a polygon.
struct Compiled {
    const Bsp& bsp;
    NodeFragments nodes;
    std::set<Index> liquid_surfaces{};  // the paints that liquid brushes show

    std::uint32_t flags_of(std::size_t node) const { return bsp.surfaces[bsp.nodes[node].surface].flags; }
};

Compiled paint_nodes(Builder& builder, const Bsp& bsp) {
    std::vector<csg::Winding> outlines(bsp.nodes.size());
    std::vector<Index> paints(bsp.nodes.size(), none);
    for (std::size_t i = 0; i < bsp.nodes.size(); ++i) {
        const Node& node = bsp.nodes[i];
        if (!std::ranges::all_of(node.vertices, unreal::is_in_range))
            throw Error(node.origin, "bad-vertex", "a BSP node has a vertex that is not a number within the world");
        if (node.vertices.size() < 3)
            continue;
        const unreal::Skin& skin = bsp.surfaces[node.surface];
        paints[i] = builder.add_paint({node.vertices, skin, node.origin}, skin.flags);
        outlines[i] = builder.state.paints[paints[i]].outline;
    }
    Compiled level{bsp, node_fragments(bsp, std::move(outlines), builder.state)};
    for (std::size_t i = 0; i < paints.size(); ++i)
        level.nodes[i].paint = paints[i];
    return level;
}

bool is_left_out(std::uint32_t flags, Context& context) {
    return (flags & flag::portal) != 0 && ((flags & flag::invisible) != 0 || !context.flag("unreal.portals"));
}

bool is_liquid_surface(std::span<const csg::Fragment> surface, const Compiled& level) {
    return std::ranges::any_of(surface,
                               [&](const csg::Fragment& it) { return level.liquid_surfaces.contains(it.paint); });
}

/// The nodes that have a polygon, for each surface.
std::vector<std::vector<csg::Fragment>> fragments_by_surface(const Compiled& level) {
    std::vector<std::vector<csg::Fragment>> surfaces(level.bsp.surfaces.size());
    for (std::size_t i = 0; i < level.nodes.size(); ++i)
        if (level.nodes[i].paint != none)
            surfaces[level.bsp.nodes[i].surface].push_back(level.nodes[i]);
    return surfaces;
}

/// One surface's polygons without the cuts that the BSP made in it, if they fit together exactly.
std::vector<csg::Winding> rejoined(std::span<const csg::Fragment> fragments, csg::CsgState& state) {
    // The stored corners, which neighbours share exactly, and not those moved onto the plane.
    std::vector<csg::Winding> pieces;
    std::size_t corners = 0;
    for (const csg::Fragment& fragment : fragments)
        corners += pieces.emplace_back(state.paints[fragment.paint].outline).size();
    state.spend(corners * corners);
    const auto area_of = [&](std::span<const csg::Winding> windings) {
        double total = 0;
        for (const csg::Winding& winding : windings)
            total += std::abs(dot(geometry::vector_area(winding), fragments[0].plane.normal));
        return total;
    };
    auto parts = geometry::convex_parts(
        geometry::outline_of(std::vector<csg::Points>(pieces.begin(), pieces.end()), fragments[0].plane));
    return parts && std::abs(area_of(*parts) - area_of(pieces)) < 1 ? std::move(*parts) : pieces;
}

void add_mesh(Builder& builder, const Compiled& level) {
    const auto surfaces = fragments_by_surface(level);
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        const std::uint32_t flags = level.bsp.surfaces[i].flags;
        if (surfaces[i].empty() || is_left_out(flags, builder.context) || is_liquid_surface(surfaces[i], level))
            continue;
        for (const csg::Winding& corners : rejoined(surfaces[i], builder.state)) {
            builder.add_polygon(corners, surfaces[i][0].paint);
            if ((flags & flag::two_sided) != 0 && (flags & flag::invisible) == 0)
                builder.add_polygon(csg::Winding(corners.rbegin(), corners.rend()), surfaces[i][0].paint);
        }
    }
}

/// Holds all that was ever carved, even where it was filled again.
Box level_bounds(const Compiled& level, std::span<const unreal::Actor> actors) {
    Box bounds;
    for (const csg::Fragment& node : level.nodes)
        extend(bounds, geometry::bounds_of(node.winding));
    for (const unreal::Actor& actor : actors)
        if (equal_ignoring_case(text_of(actor, "CsgOper"), "CSG_Subtract"))
            for (const unreal::Poly& polygon : placed_polygons(actor))
                for (const Vec3& vertex : polygon.vertices)
                    if (unreal::is_in_range(vertex))
                        extend(bounds, unreal::mirrored(vertex));
    return bounds;
}

template <class Test>
csg::FragmentIndex surface_where(const Compiled& level, const Test& test_flags) {
    std::vector<csg::Fragment> fragments;
    for (std::size_t i = 0; i < level.nodes.size(); ++i)
        if (level.nodes[i].paint != none && test_flags(level.flags_of(i)))
            fragments.push_back(level.nodes[i]);
    return csg::FragmentIndex(std::move(fragments));
}

void add_solids(Builder& builder, const Compiled& level, Cells& cells) {
    const SourcePos origin = level.bsp.nodes[0].origin;
    const Index unseen = builder.textures.unseen();
    // A semisolid's faces can be all that closes the structure. Structure does not close the semisolids.
    const csg::FragmentIndex surface =
        surface_where(level, [](std::uint32_t flags) { return matter_of(flags) != Matter::air; });

    std::vector<csg::ConvexBrush> walls =
        csg::make_brushes(std::move(cells.structure), surface, csg::Growth::in_solid, builder.state);
    csg::drop_covered(std::array{&walls}, builder.state);
    builder.add_brushes(walls, Builder::world, unseen, origin);
    if (!cells.clip.empty())
        builder.add_brushes(
            csg::make_brushes(std::move(cells.clip), csg::FragmentIndex({}), csg::Growth::never, builder.state),
            Builder::world, builder.textures.tool("clip"), origin);
    if (!cells.detail.empty())
        builder.add_brushes(csg::make_brushes(std::move(cells.detail), surface, csg::Growth::never, builder.state),
                            unreal::add_detail_entity(builder, "func_detail", "", origin), unseen, origin);
}

void add_sheets(Builder& builder, const Compiled& level) {
    auto surfaces = fragments_by_surface(level);
    std::size_t portals = 0;
    Index entity = none;
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        std::vector<csg::Fragment>& fragments = surfaces[i];
        const std::uint32_t flags = level.bsp.surfaces[i].flags;
        if (fragments.empty() || matter_of(flags) != Matter::air || is_liquid_surface(fragments, level))
            continue;
        const SourcePos origin = builder.state.paints[fragments[0].paint].origin;
        if (is_left_out(flags, builder.context)) {
            ++portals;
            continue;
        }
        if (entity == none)
            entity = unreal::add_detail_entity(builder, "func_detail_illusionary", "", origin);
        unreal::add_sheets(builder, std::move(fragments), (flags & flag::two_sided) != 0, entity, origin);
    }
    unreal::summarize_portals(portals, builder.context);
}

Scene build_from_bsp(const Level& stored, Context& context) {
    Builder builder(context);
    Compiled level = paint_nodes(builder, stored.bsp);
    if (context.text("unreal.show") != "level")
        return std::move(builder).finish_as_outlines();
    const auto place = [&](const Vec3& point) { return place_at(level.bsp, level.nodes, point, builder.state); };

    const unreal::CompletedActors completed = unreal::completed_actors(stored.actors, context);
    std::vector<unreal::LiquidZone> liquids = unreal::liquid_zones(completed.actors, context);
    Zones wet;
    for (const unreal::LiquidZone& liquid : liquids)
        wet.set(place(liquid.location).zone);
    const Box bounds = csg::whole_box(level_bounds(level, stored.actors), context.number("unreal.wall"));
    Cells cells = cells_of(level.bsp, level.nodes, bounds, wet.reset(0), builder.state);
    for (unreal::LiquidZone& liquid : liquids)
        if (const std::uint8_t zone = place(liquid.location).zone; zone != 0)
            liquid.cells = std::exchange(cells.open[zone], {});
    level.liquid_surfaces = unreal::add_liquids(
        builder, std::move(liquids), surface_where(level, [](std::uint32_t flags) { return flags & flag::portal; }));

    const std::size_t liquid_brushes = builder.scene.brushes.size();
    add_mesh(builder, level);
    add_solids(builder, level, cells);
    add_sheets(builder, level);
    for (Brush& brush : std::span(builder.scene.brushes).subspan(liquid_brushes))
        brush.meshed = true;
    const auto is_solid = [&](const Vec3& point) { return place(point).is_solid; };
    unreal::add_actors(builder, completed, {is_solid, is_solid});
    return std::move(builder).finish();
}

}  // namespace

Scene read_scene(const File& file, Context& context) {
    constexpr std::uint16_t first_tried = 68, last_tried = 69;
    Level level = read_level(file.bytes, file.id);
    if (level.version < first_tried || level.version > last_tried)
        context.note({file.id}, "untried-version",
                     concat("package version ", level.version, " is read by its description; only versions ",
                            first_tried, " and ", last_tried, " have been tried on real files"));
    if (context.flag("unreal.source_brushes"))
        return unreal::build_from_brushes(std::move(level.actors), context);
    if (std::ranges::any_of(level.bsp.nodes, [](const Node& node) { return node.vertices.size() >= 3; }))
        return build_from_bsp(level, context);
    context.note({file.id}, "no-bsp", "the level was saved without being built; its source brushes are used");
    return unreal::build_from_brushes(std::move(level.actors), context);
}

}  // namespace levelc::unr
