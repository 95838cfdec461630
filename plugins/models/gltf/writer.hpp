// glTF 2.0. See docs/gltf.md.
#pragma once

#include "plugins/tables/rows/keys.hpp"

#include <levelc/exposure.hpp>
#include <levelc/plugin.hpp>

namespace levelc::gltf {

inline constexpr Option options[] = {
    tables::defaults_option,
    {.key = "gltf.lights",
     .type = OptionType::choice,
     .fallback = "auto",
     .help = "Lamps that a viewer shines, vertex colours, lightmaps, or none; auto keeps a level's own lightmaps",
     .choices = "auto punctual baked lightmap none"},
    {"gltf.light_units", OptionType::choice, "photometric",
     "Lamps' strengths as glTF defines them, or as Godot 4 takes them", "photometric godot"},
    {"gltf.maps", OptionType::choice, "auto",
     "Give materials their emission, normals and roughness; auto does with lightmaps", "auto true false"},
    {"gltf.frames", OptionType::flag, "false", "Add all the frames of animated textures"},
    {"gltf.sky", OptionType::choice, "texture", "Sky faces wear their texture, or show a panorama", "texture panorama"},
    {"gltf.filter", OptionType::choice, "nearest", "How textures are magnified", "nearest linear"},
    {"gltf.images", OptionType::choice, "embedded", "Images are in the file, or in a folder beside it",
     "embedded beside"},
    {"gltf.animations", OptionType::flag, "true", "Give each door, button, lift, train and rotor an animation"},
    {"gltf.collision", OptionType::flag, "false", "Add each solid and clip brush as a convex shape, named for Godot"},
    {"gltf.collision_mesh", OptionType::flag, "false", "Join the collision of all but movers into meshes of triangles"},
    {"gltf.volumes", OptionType::flag, "false", "Add each trigger and liquid brush as a volume that is not drawn"},
    {"gltf.merge", OptionType::flag, "false", "Make one mesh of the static world, with a primitive for each material"},
    {"gltf.chunks", OptionType::integer, "1", "The most parts to cut the world's mesh into, for culling", {}, 1, 4096},
    {"gltf.cells", OptionType::flag, "false", "Add the level's cells, and what can be seen from each"},
    {"gltf.moving_models", OptionType::flag, "false", "Show the models of models.moving at their entities"},
    {"gltf.lightmap_uv", OptionType::flag, "false", "Add a second UV set without overlaps, for baking light elsewhere"},
    {.key = "gltf.lightmap_size",
     .type = OptionType::integer,
     .fallback = "2048",
     .help = "The longest side of a baked lightmap, or the one that gltf.lightmap_uv is laid out for",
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
