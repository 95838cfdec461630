// Quake 3's shader scripts, as far as they say which image shows a texture and how its surface behaves.
#pragma once

#include <levelc/context.hpp>

namespace levelc::shader {

inline constexpr std::size_t max_file_bytes = std::size_t{4} << 20U;
inline constexpr std::size_t max_entries = 20'000;
inline constexpr std::size_t max_facts_in_an_entry = 64;  // of images, and of words; further ones are dropped

/// An entry's words are "surfaceparm NAME" for each of those, "cull none", each q3map_ command with its arguments, and
/// what its stages add up to: "stages opaque", "stages tested" (holes), "stages added" or "stages blended"; "stages
/// unlit" if none takes light; and "glow IMAGE" for one that is added on top of the light. At a fault, it warns and
/// returns the entries before that. Throws Error at a limit.
std::vector<TextureFacts> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics);

}  // namespace levelc::shader
