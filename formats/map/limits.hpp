// The largest .map that is read. Together these keep the reader well inside 1 GiB.
#pragma once

#include <cstddef>

namespace levelc::map::limits {

inline constexpr std::size_t file_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t entities = 250'000;
inline constexpr std::size_t keys = 1'000'000;
inline constexpr std::size_t brushes = 250'000;  // with patches
inline constexpr std::size_t faces = 1'500'000;  // with the control points of patches
inline constexpr std::size_t faces_on_a_brush = 4096;
inline constexpr std::size_t textures = 65'536;
inline constexpr std::size_t patch_side = 255;  // control points

}  // namespace levelc::map::limits
