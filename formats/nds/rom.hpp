// A Nintendo DS cartridge image.
#pragma once

#include "formats/nds/viewer/start.h"

#include <levelc/image.hpp>

namespace levelc::nds {

/// What the firmware loads into main memory for the ARM9.
inline constexpr std::size_t largest_program = 0x3BFE00;

/// The viewer finds where to start, and then the level, right behind its own last byte.
std::string link_viewer(std::string_view viewer, const viewer_start& start, std::string_view level);

/// A ROM whose ARM9 runs `program` at the start of main memory, and whose ARM7 halts. The title and the icon are
/// those of `make_banner`.
std::string make_rom(std::string_view title, const Image& icon, std::string_view program);

}  // namespace levelc::nds
