// The largest .bsp that is read. Together these keep the reader well inside 1 GiB.
#pragma once

#include <cstddef>

namespace levelc::bsp::limits {

inline constexpr std::size_t records = 1'000'000;  // in any lump but the edges and the indices
inline constexpr std::size_t indices = 4'000'000;
inline constexpr std::size_t entities = 65'536, keys = 1'000'000;
inline constexpr std::size_t textures = 65'536;
inline constexpr std::size_t tree_depth = 1024;
inline constexpr std::size_t corners_of_a_face = 1024, sides_of_a_brush = 1024;
inline constexpr std::size_t patch_side = 255;  // control points
inline constexpr double coordinate = 1 << 20;

// Records may be used many times over, so what is made of them has limits of its own.
inline constexpr std::size_t elements = 1'200'000;  // corners of polygons, and sides of brushes
inline constexpr std::size_t light_samples = 16'000'000;
inline constexpr std::size_t pixels = 32'000'000;    // of the textures within the file
inline constexpr std::size_t steps = 1'000'000'000;  // of cutting space, each about one corner against one plane

}  // namespace levelc::bsp::limits
