// glTF 2.0. See docs/exports.md.
#pragma once

#include "plugins/common/tables/keys.hpp"

#include <levelc/plugin.hpp>

namespace levelc::gltf {

inline constexpr Option options[] = {
    tables::defaults_option,
    {.key = "gltf.lights",
     .type = OptionType::choice,
     .fallback = "punctual",
     .help = "The level's lights: as lamps that a viewer shines, baked into vertex colours, or left out",
     .choices = "punctual baked none"},
};

void adjust_needs(Needs& needs, const Scene& scene, Context& context);

/// An output named .glb or .gltf gets the form that its name promises, whichever of these is called.
void write_binary(const Scene& scene, WriteContext& context);
void write_text(const Scene& scene, WriteContext& context);

}  // namespace levelc::gltf
