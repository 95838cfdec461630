// A level's lights as KHR_lights_punctual.
#pragma once

#include "plugins/models/gltf/document.hpp"

#include <levelc/behaviour.hpp>

namespace levelc::gltf {

/// What an intensity means to the file's reader.
enum class LightUnits : std::uint8_t {
    photometric,  // lux and candela, as glTF defines them
    godot,        // Godot 4 takes the number as a light's energy, of which 1 is pi lux, fading with the plain distance
};

/// Returns the light's position in the list, or none if it starts off or only darkens.
Index add_light(Document& document, const Lamp& lamp, LightUnits units);
Index add_light(Document& document, const Sun& sun, LightUnits units);

}  // namespace levelc::gltf
