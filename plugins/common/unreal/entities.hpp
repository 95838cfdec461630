// From actors to entities in Quake's vocabulary.
#pragma once

#include "plugins/common/unreal/builder.hpp"

#include <functional>

namespace levelc::unreal {

/// Whether it is a brush of the static world, or the editor's builder brush.
bool is_plain_brush(const Actor& actor);

/// Adds an entity for each other actor, with its brushes if it has any. `is_rock` takes a mirrored point.
void add_actors(Builder& builder, std::span<const Actor> actors, const std::function<bool(const Vec3&)>& is_rock);

}  // namespace levelc::unreal
