// Which game a level is for. The editors keep that in their own settings, so only the content can tell.
#pragma once

#include "formats/hammer/document.hpp"

namespace levelc::hammer {

/// TrenchBroom's names, where it has one.
namespace titles {
inline constexpr std::string_view quake = "Quake", quake2 = "Quake 2", quake3 = "Quake 3";
inline constexpr std::string_view half_life = "Half-Life", source = "Source";
}  // namespace titles

std::string_view game_of(const Document& document);

}  // namespace levelc::hammer
