// From actors to entities in Quake's vocabulary.
#pragma once

#include "plugins/unreal/port/port.hpp"

namespace levelc::unreal {

/// Whether it is a brush of the static world, or the editor's builder brush.
bool is_plain_brush(const Actor& actor);

/// The actors that are not plain brushes, completed with their classes' defaults, beside the same as they are stored.
struct CompletedActors {
    std::vector<Actor> actors;
    std::vector<const Actor*> stored;
};

CompletedActors completed_actors(std::span<const Actor> actors, Context& context);

/// Adds the entities of each actor, with their brushes if they have any.
void add_actors(Builder& builder, const CompletedActors& completed, const Terrain& terrain);

}  // namespace levelc::unreal
