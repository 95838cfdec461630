// The pieces of a lightmap: runs of neighbouring polygons, laid flat.
#pragma once

#include <levelc/model.hpp>

namespace levelc::gltf {

struct Island {
    std::vector<const model::Face*> faces{};
    Vec2 size{};  // at least as wide as high
};

/// Puts each of the object's faces into one island. `flat` gets, at each model::Vertex::corner, the corner's place
/// between (0, 0) and its island's size, in the Scene's units. No two faces of an island overlap there.
void add_islands(const model::Object& object, double scale, std::vector<Island>& islands, std::span<Vec2> flat);

}  // namespace levelc::gltf
