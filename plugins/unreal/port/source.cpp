#include "plugins/unreal/port/source.hpp"

#include "plugins/unreal/csg/covered.hpp"
#include "plugins/unreal/csg/merge.hpp"
#include "plugins/unreal/csg/thicken.hpp"
#include "plugins/unreal/csg/world.hpp"
#include "plugins/unreal/csg/zones.hpp"
#include "plugins/unreal/port/bodies.hpp"
#include "plugins/unreal/port/entities.hpp"
#include "plugins/unreal/port/liquids.hpp"

namespace levelc::unreal {
namespace {

enum class Part : std::uint8_t {
    // These take part in CSG.
    hollow,
    structure,
    detail,
    // These are cut by later subtractions, but hide nothing.
    glass,
    clip,
    illusion,
    portal,  // is left out
};

bool has(std::uint32_t flags, std::uint32_t any_of) { return (flags & any_of) != 0; }

bool operation_is(const Actor& actor, std::string_view operation) {
    return is_plain_brush(actor) && equal_ignoring_case(text_of(actor, "CsgOper"), operation);
}

bool subtracts(const Body& body) { return operation_is(*body.actor, "CSG_Subtract"); }
bool comes_last(const Body& body) { return !subtracts(body) && has(body.actor_flags, flag::semisolid); }

Part part_of(const Body& body, bool keep_portals) {
    constexpr std::uint32_t see_through = flag::masked | flag::translucent | flag::modulated;
    if (subtracts(body) && !body.pieces.empty())
        return Part::hollow;
    if (body.pieces.empty() || has(body.common_flags, flag::not_solid) || has(body.actor_flags, flag::portal)) {
        const bool is_kept = keep_portals && !has(body.common_flags, flag::invisible);
        return has(body.common_flags, flag::portal) && !is_kept ? Part::portal : Part::illusion;
    }
    if (has(body.common_flags, flag::invisible))
        return Part::clip;
    if (comes_last(body))
        return has(body.some_flags, see_through | flag::invisible) ? Part::glass : Part::detail;
    return has(body.common_flags, see_through) ? Part::glass : Part::structure;
}

/// In the editor's order, which has the semisolids last so that nothing cuts them. Their actors' polygons are freed.
std::vector<Body> read_world_bodies(Builder& builder, std::span<Actor> actors) {
    std::vector<Body> bodies;
    for (Actor& actor : actors) {
        if (operation_is(actor, "CSG_Add") || operation_is(actor, "CSG_Subtract")) {
            if (auto body = read_body(builder, actor))
                bodies.push_back(std::move(*body));
            actor.polygons = std::vector<Poly>();
        } else if (is_plain_brush(actor) && !operation_is(actor, "") && !operation_is(actor, "CSG_Active")) {
            builder.context.warn(actor.origin, "bad-brush",
                                 concat("the brush of ", excerpt(actor.name), " neither adds nor subtracts; skipped"));
        }
    }
    std::ranges::stable_sort(bodies, {}, comes_last);
    builder.context.measure("unreal.steps", concat(bodies.size()));
    if (const auto steps = static_cast<std::size_t>(builder.context.integer("unreal.steps")); steps > 0)
        bodies.resize(std::min(steps, bodies.size()));
    weld_bodies(bodies, builder.state);
    return bodies;
}

/// Body `i` is operand `i` of the world.
struct Carving {
    std::vector<Body> bodies;
    std::vector<Part> parts;
    csg::World world;
};

Carving carve(Builder& builder, std::span<Actor> actors) {
    std::vector<Body> bodies = read_world_bodies(builder, actors);
    std::vector<Part> parts;
    std::vector<csg::Operand> operands;
    for (const Body& body : bodies) {
        parts.push_back(part_of(body, builder.context.flag("unreal.portals")));
        const bool is_inlay = parts.back() == Part::structure && builder.context.flag("unreal.inlays");
        operands.push_back({parts.back() == Part::hollow ? csg::Operation::subtract
                            : is_inlay                   ? csg::Operation::inlay
                                                         : csg::Operation::add});
        if (parts.back() <= Part::detail)
            operands.back().pieces = body.pieces;
    }
    return {std::move(bodies), std::move(parts), csg::World(std::move(operands), builder.state)};
}

std::vector<csg::Fragment> visible_surface(Builder& builder, const Carving& carving) {
    std::vector<csg::Fragment> surface;
    std::size_t inlays = 0;
    for (Index i = 0; i < carving.bodies.size(); ++i) {
        if (carving.parts[i] > Part::detail)
            continue;
        const Body& body = carving.bodies[i];
        if (carving.world.add_visible(surface, i, csg::painted_facets(body.shape, body.pieces, builder.state)))
            inlays += carving.parts[i] == Part::structure ? 1 : 0;
    }
    if (inlays > 0)
        builder.context.summarize(concat("kept earlier faces over the flush faces of ",
                                         counted(inlays, "added brush", "added brushes"), " (unreal.inlays)"));
    return surface;
}

/// The surface around one whole brush. What later brushes show on its faces need not split it, since the later brush
/// wins in a .map too.
csg::FragmentIndex surface_around(Index operand, const Box& bounds, const csg::FragmentIndex& surface,
                                  const Carving& carving) {
    std::vector<csg::Fragment> near;
    for (const Index i : surface.tree.overlapping(padded(bounds, csg::most_thickening + 1))) {
        csg::Fragment& fragment = near.emplace_back(surface.fragments[i]);
        fragment.filler =
            fragment.filler || (fragment.operand > operand && carving.parts[fragment.operand] == Part::structure);
    }
    return csg::FragmentIndex(std::move(near));
}

std::vector<csg::ConvexBrush> added_brushes(Builder& builder, Index operand, const csg::FragmentIndex& surface,
                                            const Carving& carving) {
    csg::CsgState& state = builder.state;
    std::vector<csg::Polyhedron> cells = carving.world.remains(carving.bodies[operand].pieces, operand);
    if (cells.size() != 1 || carving.parts[operand] != Part::structure || !builder.context.flag("unreal.inlays"))
        return csg::make_brushes(std::move(cells), surface, csg::Growth::in_solid, state);
    const csg::FragmentIndex around = surface_around(operand, cells[0].bounds, surface, carving);
    std::vector<csg::ConvexBrush> brushes = csg::make_brushes(std::move(cells), around, csg::Growth::in_solid, state);
    for (csg::ConvexBrush& brush : brushes)
        brush.may_be_overlaid = true;
    return brushes;
}

struct Solids {
    std::vector<csg::ConvexBrush> rock;
    std::vector<std::vector<csg::ConvexBrush>> added;  // by body
};

Solids solids_of(Builder& builder, const Carving& carving) {
    const csg::FragmentIndex surface(visible_surface(builder, carving));
    Solids solids{csg::make_brushes(carving.world.rock(builder.context.number("unreal.wall")), surface,
                                    csg::Growth::in_solid, builder.state),
                  std::vector<std::vector<csg::ConvexBrush>>(carving.bodies.size())};
    std::vector<std::vector<csg::ConvexBrush>*> sealing{&solids.rock};
    for (Index i = 0; i < solids.added.size(); ++i) {
        if (carving.parts[i] == Part::structure || carving.parts[i] == Part::detail)
            solids.added[i] = added_brushes(builder, i, surface, carving);
        if (carving.parts[i] == Part::structure)
            sealing.push_back(&solids.added[i]);
    }
    csg::drop_covered(sealing, builder.state);
    return solids;
}

/// The surface is gone by now, and each body's brushes go as they become brushes, which keeps the peak of memory low.
void add_solids(Builder& builder, Solids solids, const Carving& carving) {
    const Index unseen = builder.textures.unseen();
    builder.add_brushes(solids.rock, Builder::world, unseen, builder.scene.entities[Builder::world].origin);
    for (Index i = 0; i < solids.added.size(); ++i) {
        const Actor& actor = *carving.bodies[i].actor;
        const Index entity = carving.parts[i] == Part::detail
                                 ? add_detail_entity(builder, "func_detail", actor.name, actor.origin)
                                 : Builder::world;
        builder.add_brushes(std::exchange(solids.added[i], {}), entity, unseen, actor.origin);
    }
}

/// Zones are bounded by portals and by all solids but the semisolids, also by those that can be seen through.
/// Returns the paints of the portals that have become a liquid's surface.
std::set<Index> add_liquids_of(Builder& builder, const CompletedActors& completed, const Carving& carving) {
    std::vector<LiquidZone> zones = liquid_zones(completed.actors, builder.context);
    if (zones.empty())
        return {};
    std::vector<csg::Operand> walls;
    std::vector<csg::Fragment> faces;
    for (Index i = 0; i < carving.bodies.size(); ++i) {
        const Body& body = carving.bodies[i];
        if (carving.parts[i] < Part::illusion && !comes_last(body))
            walls.push_back({subtracts(body) ? csg::Operation::subtract : csg::Operation::add, body.pieces});
        std::ranges::copy_if(body.shape.faces, std::back_inserter(faces), [&](const csg::Fragment& face) {
            return !face.filler && has(builder.state.paints[face.paint].flags, flag::portal);
        });
    }
    const csg::FragmentIndex portals(std::move(faces));
    std::vector<Vec3> seeds(zones.size());
    std::ranges::transform(zones, seeds.begin(), &LiquidZone::location);
    auto floods = csg::flood_zones(csg::World(std::move(walls), builder.state).open_cells(portals.fragments), portals,
                                   seeds, builder.state);
    for (std::size_t i = 0; i < zones.size(); ++i)
        zones[i].cells = std::move(floods[i]);
    return add_liquids(builder, std::move(zones), portals);
}

/// `liquid_surfaces` are paints that are shown already.
void add_non_solids(Builder& builder, Carving& carving, const std::set<Index>& liquid_surfaces) {
    std::size_t portals = 0;
    for (Index i = 0; i < carving.bodies.size(); ++i) {
        Body& body = carving.bodies[i];
        const Part part = carving.parts[i];
        const auto new_entity = [&](std::string_view class_name) {
            return add_detail_entity(builder, class_name, body.actor->name, body.actor->origin);
        };
        const auto is_shown = [&](const csg::Fragment& face) { return liquid_surfaces.contains(face.paint); };
        const bool is_surface = has(body.common_flags, flag::portal) && std::ranges::any_of(body.shape.faces, is_shown);
        if (part >= Part::illusion && is_surface)
            continue;
        if (part == Part::portal) {
            ++portals;
        } else if (part == Part::structure || part == Part::detail) {
            if (std::vector<csg::Fragment> strays = stray_faces(body); !strays.empty())
                add_sheets(builder, std::move(strays), has(body.some_flags, flag::two_sided),
                           new_entity("func_detail_illusionary"), body.actor->origin);
        } else if (part != Part::hollow) {
            if (part == Part::clip)
                repaint(builder, body, "clip");
            if (std::vector<csg::Polyhedron> cells = carving.world.remains(body.pieces, i);
                !cells.empty() || body.pieces.empty())
                add_free_body(builder, body, std::move(cells),
                              part == Part::clip    ? Builder::world
                              : part == Part::glass ? new_entity("func_detail")
                                                    : new_entity("func_detail_illusionary"));
        }
    }
    summarize_portals(portals, builder.context);
}

}  // namespace

Scene build_from_brushes(std::vector<Actor> actors, Context& context) {
    Builder builder(context);
    const std::string& show = context.text("unreal.show");
    if (show == "polygons") {
        for (const Actor& actor : actors)
            if (!actor.polygons.empty())
                read_body(builder, actor);
        return std::move(builder).finish_as_outlines();
    }
    Carving carving = carve(builder, actors);
    if (show == "surface") {
        builder.scene.mesh.compiled = true;
        for (const csg::Fragment& fragment : visible_surface(builder, carving))
            if (!fragment.filler)
                builder.add_polygon(fragment.winding, fragment.paint);
        return std::move(builder).finish();
    }
    add_solids(builder, solids_of(builder, carving), carving);
    const CompletedActors completed = completed_actors(actors, context);
    add_non_solids(builder, carving, add_liquids_of(builder, completed, carving));
    add_actors(builder, completed,
               {.is_rock = [&](const Vec3& point) { return carving.world.is_uncarved(point); },
                .is_solid = [&](const Vec3& point) { return carving.world.is_solid(point); }});
    if (builder.scene.brushes.empty())
        context.note({context.input().id}, "no-brushes", "the file has no brush that adds, subtracts or moves");
    return std::move(builder).finish();
}

void summarize_portals(std::size_t count, Context& context) {
    if (count > 0)
        context.summarize(concat("left out ", counted(count, "zone portal", "zone portals"), " (unreal.portals)"));
}

}  // namespace levelc::unreal
