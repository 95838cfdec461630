// glTF 2.0. See docs/exports.md.
#pragma once

#include "plugins/tables/rows/keys.hpp"

#include <levelc/exposure.hpp>
#include <levelc/plugin.hpp>

namespace levelc::gltf {

inline constexpr Option options[] = {
    tables::defaults_option,
    {.key = "gltf.lights",
     .type = OptionType::choice,
     .fallback = "punctual",
     .help = "The level's lights: as lamps that a viewer shines, baked into vertex colours, or left out",
     .choices = "punctual baked none"},
    {"gltf.animations", OptionType::flag, "true", "Give each door, button, lift, train and rotor an animation"},
    {"gltf.collision", OptionType::flag, "false", "Add each solid and clip brush as a convex shape, named for Godot"},
    {"gltf.volumes", OptionType::flag, "false", "Add each trigger and liquid brush as a volume that is not drawn"},
    {"gltf.merge", OptionType::flag, "false", "Make one mesh of the static world, with a primitive for each material"},
    {"gltf.moving_models", OptionType::flag, "false", "Show the models of models.moving at their entities"},
    {"gltf.lightmap_uv", OptionType::flag, "false", "Add a second UV set without overlaps, for baking light"},
    {.key = "gltf.lightmap_size",
     .type = OptionType::integer,
     .fallback = "2048",
     .help = "The side of the smallest lightmap in which the second UV set's islands are two texels apart",
     .min = 16,
     .max = 16384},
    gamma_option("gltf.gamma", "auto"),
    highlights_option("gltf.highlights"),
};

void adjust_needs(Needs& needs, const Scene& scene, Context& context);

/// An output named .glb or .gltf gets the form that its name promises, whichever of these is called.
void write_binary(const Scene& scene, WriteContext& context);
void write_text(const Scene& scene, WriteContext& context);

}  // namespace levelc::gltf
