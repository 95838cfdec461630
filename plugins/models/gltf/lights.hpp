// A level's lights as KHR_lights_punctual.
#pragma once

#include "plugins/models/gltf/document.hpp"

#include <levelc/behaviour.hpp>

namespace levelc::gltf {

/// Returns the light's position in the list, or none if it starts off or only darkens.
Index add_light(Document& document, const Lamp& lamp);
Index add_light(Document& document, const Sun& sun);

}  // namespace levelc::gltf
