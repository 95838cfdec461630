// The level's textures as materials.
#pragma once

#include "plugins/quake/bsp/source.hpp"

namespace levelc::bsp {

/// The bits of Quake 2's brushes and faces that matter here.
namespace quake2 {
inline constexpr std::uint32_t solid = 1, window = 2, liquids = 0x38, mist = 64, clips = 0x30000, detail = 0x8000000;
inline constexpr std::uint32_t sky = 4, third_opaque = 16, two_thirds_opaque = 32, undrawn = 0x380;  // surface
}  // namespace quake2

/// Quake 2 draws the sky whatever else its flags say.
constexpr bool is_undrawn_in_quake2(std::uint32_t flags) {
    return (flags & quake2::undrawn) != 0 && (flags & quake2::sky) == 0;
}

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
