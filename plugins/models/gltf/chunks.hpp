// The world in parts that an engine can leave undrawn, and the cells that tell which.
#pragma once

#include <levelc/model.hpp>
#include "plugins/models/gltf/document.hpp"

namespace levelc::gltf {

/// At most `most` objects that share the faces of `whole`, each with one batch for a paint.
std::vector<model::Object> chunks_of(const model::Object& whole, std::size_t most);

struct DrawnNode {
    Index node = 0;
    const model::Object* object = nullptr;
};

/// Gives the file's extras `cells` and `cell_tree`, if the level has any.
void add_cells(Document& document, const Scene& scene, std::span<const DrawnNode> nodes);

}  // namespace levelc::gltf
