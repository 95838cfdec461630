// The frame in which a normal map is read.
#pragma once

#include <levelc/model.hpp>

namespace levelc::gltf {

struct Tangent {
    Vec3 right{};     // of length 1 and across the normal: where u grows
    double side = 1;  // cross(normal, right) times this points up the image; -1 where the image is mirrored
};

/// One for each corner of each face, in their order.
std::vector<Tangent> tangents_of(const model::Model& model, const model::Batch& batch);

}  // namespace levelc::gltf
