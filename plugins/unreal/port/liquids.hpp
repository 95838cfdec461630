// A liquid has no brush in Unreal: an actor declares the zone that it stands in to be one. Quake needs brushes.
#pragma once

#include "plugins/unreal/port/builder.hpp"

#include <optional>

namespace levelc::unreal {

struct LiquidZone {
    const Actor* actor = nullptr;
    Vec3 location{};
    std::optional<std::vector<csg::Polyhedron>> cells{};  // that fill it; nothing if the actor stands in solid
};

/// Without their cells, which the caller finds. `actors` have their classes' defaults.
std::vector<LiquidZone> liquid_zones(std::span<const Actor> actors, Context& context);

/// Adds an entity of liquid brushes for each zone, which show the portals that bound it and nothing else.
/// Returns the paints of those portals.
std::set<Index> add_liquids(Builder& builder, std::vector<LiquidZone> zones, const csg::FragmentIndex& portals);

}  // namespace levelc::unreal
