// A level's hulls as meshes that no viewer draws.
#pragma once

#include "plugins/models/gltf/document.hpp"

#include <levelc/scene.hpp>

#include <functional>

namespace levelc::gltf {

struct VolumeChoice {
    bool solids = false;  // solid and clip
    bool areas = false;   // triggers and liquids
    bool joined = false;  // one mesh for the solids of the static world, and of each entity that is no mover
};

struct Volume {
    Index entity = 0;
    Contents contents = Contents::solid;
    Liquid liquid = Liquid::water;
    std::string name{};  // Godot makes a static body of a node whose name ends in `-colonly` or `-convcolonly`
    Index mesh = 0;
};

/// Each mesh is relative to `pivot_of(entity)` of its owner.
std::vector<Volume> add_volumes(Document& document, const Scene& scene, const VolumeChoice& choice,
                                const std::function<Vec3(Index)>& pivot_of);

/// Says on a volume's node what fills it.
void write_volume_extras(JsonWriter& json, const Volume& volume);

}  // namespace levelc::gltf
