// What the steps from actors to entities share.
#pragma once

#include "plugins/unreal/port/builder.hpp"
#include "plugins/unreal/port/links.hpp"

#include <functional>

namespace levelc::unreal {

/// Questions about the static world. Like every point here, theirs are mirrored and in Unreal's units.
struct Terrain {
    std::function<bool(const Vec3&)> is_rock;   // where an entity would make the level leak
    std::function<bool(const Vec3&)> is_solid;  // also within the brushes that were added
};

struct Port {
    Builder& builder;
    const Terrain& terrain;
    Links links;
};

/// Unreal places a player by the middle of the body.
inline constexpr double feet_below_location = 40;

/// After a warning, 0 0 0 if it is unusable.
Vec3 location_of(const Actor& actor, Diagnostics& diagnostics);

/// An entity with no keys yet, at the actor's place in the file.
Entity entity_for(const Actor& actor, std::string_view class_name);

void set_origin(Entity& entity, const Vec3& point, const Port& port);

/// `targetname` and `target`, from Tag and Event.
void set_link_keys(Entity& entity, const Actor& actor, const Port& port);

/// A brush with a tool's texture on every side.
void add_tool_box(Builder& builder, Index entity, const Box& box, std::string_view tool);

}  // namespace levelc::unreal
