// A level's hulls as convex meshes that no viewer draws.
#pragma once

#include "plugins/models/gltf/document.hpp"

#include <levelc/scene.hpp>

#include <functional>

namespace levelc::gltf {

struct VolumeChoice {
    bool solids = false;  // solid and clip
    bool areas = false;   // triggers and liquids
};

struct Volume {
    const Hull* hull = nullptr;
    std::string name{};  // Godot makes a static body of a node whose name ends in `-convcolonly`
    Index mesh = 0;
};

/// Each mesh is relative to `pivot_of(entity)` of its owner.
std::vector<Volume> add_volumes(Document& document, const Scene& scene, const VolumeChoice& choice,
                                const std::function<Vec3(Index)>& pivot_of);

/// Says on a volume's node what fills it.
void write_volume_extras(JsonWriter& json, const Hull& hull);

}  // namespace levelc::gltf
