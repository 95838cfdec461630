#include "plugins/unreal/port/liquids.hpp"

#include "plugins/unreal/csg/merge.hpp"
#include "plugins/unreal/csg/solids.hpp"
#include "plugins/unreal/port/bodies.hpp"

namespace levelc::unreal {
namespace {

Liquid kind_of(const Actor& zone) {
    if (has_value(zone, "DamageType", "Burned") || class_ends_with(zone, "LavaZone"))
        return Liquid::lava;
    const bool hurts = has_value(zone, "DamageType", "Corroded") || number_or(zone, "DamagePerSec", 0) > 0;
    return hurts || class_ends_with(zone, "SlimeZone") ? Liquid::slime : Liquid::water;
}

bool is_liquid(const Actor& actor) {
    if (find(actor, "bWaterZone") != nullptr)
        return has_value(actor, "bWaterZone", "True");
    return class_ends_with(actor, "WaterZone") || class_ends_with(actor, "LavaZone") ||
           class_ends_with(actor, "SlimeZone");
}

/// The portals near a zone, painted as its liquid. Each faces both ways, since the liquid may lie on either side.
struct LiquidSurface {
    std::vector<csg::Fragment> fragments;
    std::map<Index, Index> sources;  // the portal's own paint, by the liquid's
};

LiquidSurface surface_near(Builder& builder, const Box& bounds, Liquid kind, const csg::FragmentIndex& portals) {
    LiquidSurface surface;
    std::vector<csg::Paint>& paints = builder.state.paints;
    for (const Index i : portals.tree.overlapping(padded(bounds, csg::tolerance::skin))) {
        builder.state.spend(2 * csg::CsgState::steps_per_paint);  // or each new paint would pay for the next
        csg::Fragment fragment = portals.fragments[i];
        csg::Paint paint = paints[fragment.paint];
        paint.material = builder.textures.liquid(kind, paint.material);
        const Index source = std::exchange(fragment.paint, static_cast<Index>(paints.size()));
        surface.sources[fragment.paint] = source;
        paints.push_back(std::move(paint));
        surface.fragments.push_back(csg::reversed(fragment));
        surface.fragments.push_back(std::move(fragment));
    }
    return surface;
}

}  // namespace

std::vector<LiquidZone> liquid_zones(std::span<const Actor> actors, Context& context) {
    std::vector<LiquidZone> zones;
    for (const Actor& actor : actors)
        if (is_liquid(actor) && !is_class(actor, "LevelInfo"))
            if (const Vec3 location = parse_triple(text_of(actor, "Location")); is_in_range(location))
                zones.push_back({&actor, mirrored(location)});
    if (zones.empty() || context.flag("unreal.liquids"))
        return zones;
    context.summarize(concat("left ", counted(zones.size(), "liquid zone", "liquid zones"), " dry (unreal.liquids)"));
    return {};
}

std::set<Index> add_liquids(Builder& builder, std::vector<LiquidZone> zones, const csg::FragmentIndex& portals) {
    std::set<Index> shown;
    for (auto& [actor, location, cells] : zones) {
        if (!cells)
            builder.context.report({Severity::warning, actor->origin, "buried-zone",
                                    concat(excerpt(actor->name), " stands in solid, so it has no zone to fill"),
                                    location * builder.scale});
        if (!cells || cells->empty())
            continue;
        Box bounds;
        for (const csg::Polyhedron& cell : *cells)
            extend(bounds, cell.bounds);
        const Liquid kind = kind_of(*actor);
        LiquidSurface surface = surface_near(builder, bounds, kind, portals);
        const std::vector<csg::ConvexBrush> brushes = csg::make_brushes(
            std::move(*cells), csg::FragmentIndex(std::move(surface.fragments)), csg::Growth::never, builder.state);
        for (const csg::ConvexBrush& brush : brushes)
            for (const Index paint : brush.paints)
                if (paint != none)
                    shown.insert(surface.sources.at(paint));
        // Quake's compilers keep a liquid a liquid in this class, and it neither blocks nor seals for other tools.
        builder.add_brushes(brushes, add_detail_entity(builder, "func_detail_illusionary", actor->name, actor->origin),
                            builder.textures.liquid(kind, none), actor->origin);
    }
    return shown;
}

}  // namespace levelc::unreal
