// Doors, lifts, trains and rotors as animations.
#pragma once

#include "plugins/models/gltf/document.hpp"

#include <levelc/scene.hpp>

#include <span>

namespace levelc::gltf {

/// An entity's node, which has no rotation of its own.
struct EntityNode {
    Index entity = 0;
    Index node = 0;
    std::string_view name{};
    Vec3 pivot{};  // its translation, in the Scene's space
};

/// Adds an animation for each of the entities that moves, under its node's name.
void add_animations(Document& document, const Scene& scene, std::span<const EntityNode> nodes);

}  // namespace levelc::gltf
