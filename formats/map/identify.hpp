// Telling from its first bytes what a file is.
#pragma once

#include "formats/map/document.hpp"

#include <string_view>

namespace levelc::map {

enum class Family : std::uint8_t { other, valve, standard };

/// Goes by the first face, since headers can be missing or wrong. A map with no early face counts as Valve's.
Family family_of(std::string_view bytes);

/// For a file whose signature shows it to be something else than a level's source: what, and what to do. Else empty.
std::string_view explain_lookalike(std::string_view bytes);

/// The same for a file that was given as a .map, so that its first words count too.
std::string_view why_not_a_map(std::string_view text, FileId file);

inline constexpr std::string_view doom3_refusal =
    "this is a Doom 3 or Quake 4 map, which levelc does not read; save it in a Quake or Valve 220 format";

Header header_of(std::string_view text);

}  // namespace levelc::map
