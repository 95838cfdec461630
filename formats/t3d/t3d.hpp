// Unreal's text format: whole maps, clipboard text, bare polygon lists, and the maps of editor 0.84.
#pragma once

#include "formats/unreal/actor.hpp"

namespace levelc::t3d {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_actors = 200'000;
inline constexpr std::size_t max_statements = 4'000'000;  // properties and polygons, in all

bool recognizes(std::string_view bytes);

/// The actors in file order. A bare polygon list, and a brush of editor 0.84, come as a modern `Brush` actor.
std::vector<unreal::Actor> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics);

}  // namespace levelc::t3d
