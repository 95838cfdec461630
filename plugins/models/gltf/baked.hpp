// The light that the host baked, in the forms that a glTF file holds it in.
#pragma once

#include <levelc/model.hpp>
#include "plugins/models/gltf/document.hpp"

namespace levelc::gltf {

/// As MOZ_lightmap has it: a pixel, decoded from sRGB and times intensity / pi, multiplies linear colour.
struct EncodedLightmap {
    std::shared_ptr<const Image> image{};
    double intensity = 0;
};

EncodedLightmap encode_lightmap(const Lightmap& lightmap);

/// Where each model::Vertex::corner lies in its lightmap, in shares of that image's sides.
std::vector<Vec2> baked_uvs(const model::Model& model, const Lighting& light);

/// Gives the file's extras `probes`, if the level has any.
void add_probes(Document& document, const Scene& scene);

}  // namespace levelc::gltf
