// Vertices, indices and their accessors.
#pragma once

#include <levelc/model.hpp>
#include "plugins/models/gltf/document.hpp"

namespace levelc::gltf {

struct MeshSource {
    const model::Model& model;
    std::span<const Vec2> lightmap;  // by model::Vertex::corner; empty for no second UV set
    UpAxis up;
};

/// Stores the object with Y up and relative to `pivot`, a point of the Scene. Returns the mesh's position.
Index add_mesh(Document& document, const MeshSource& source, const model::Object& object, const Vec3& pivot);

}  // namespace levelc::gltf
