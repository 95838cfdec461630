// A level's lights as KHR_lights_punctual.
#pragma once

#include "plugins/gltf/document.hpp"

#include <levelc/geometry/lights.hpp>

namespace levelc::gltf {

/// Returns the light's position in the list, or none if it starts off or only darkens.
Index add_light(Document& document, const geometry::Light& light);
Index add_light(Document& document, const geometry::Sun& sun);

}  // namespace levelc::gltf
