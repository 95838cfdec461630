// Vertices, indices and their accessors.
#pragma once

#include <levelc/model.hpp>
#include "plugins/models/gltf/materials.hpp"

namespace levelc::gltf {

struct MeshSource {
    const model::Model& model;
    std::span<const Attributes> attributes;  // by paint
    std::span<const Vec2> lightmap;          // the second UV set, by model::Vertex::corner
    UpAxis up;
};

/// Stores the object with Y up and relative to `pivot`, a point of the Scene. Returns the mesh's position.
Index add_mesh(Document& document, const MeshSource& source, const model::Object& object, std::string_view name,
               const Vec3& pivot);

}  // namespace levelc::gltf
