// Vertices, indices and their accessors.
#pragma once

#include <levelc/model.hpp>
#include "plugins/gltf/document.hpp"

namespace levelc::gltf {

/// Stores the object with Y up and relative to `pivot`, a point of the Scene. Returns the mesh's position.
Index add_mesh(Document& document, const model::Model& model, const model::Object& object, const Vec3& pivot,
               UpAxis up);

}  // namespace levelc::gltf
