// The level's textures as materials.
#pragma once

#include "plugins/quake/bsp/source.hpp"

namespace levelc::bsp {

/// The bits of Quake 3's shaders and brushes that matter here.
namespace quake3 {
inline constexpr std::uint32_t solid = 1, lava = 8, slime = 16, water = 32, liquids = lava | slime | water, fog = 64,
                               player_clip = 0x10000, translucent = 0x20000000, trigger = 0x40000000;  // contents
inline constexpr std::uint32_t sky = 4, no_draw = 0x80;                                                // surface
}  // namespace quake3

/// Adds one for each texture, with its image if the file holds that, and then one for each Tool. Names the archives
/// that the other images are in.
void add_materials(const Source& source, Scene& scene, Context& context);

/// In Quake and Half-Life, the compiler and the engine go by these marks.
inline bool is_liquid(const Texture& texture) { return texture.name.starts_with('*') || texture.name.starts_with('!'); }
inline bool has_holes(const Texture& texture) { return texture.name.starts_with('{'); }
inline bool is_sky(const Texture& texture) { return starts_ignoring_case(texture.name, "sky"); }

}  // namespace levelc::bsp
