// What the .map reader leaves in a Scene for the .map writers.
#pragma once

#include <string_view>

namespace levelc::map::attachment {

inline constexpr std::string_view game = "map.game", format = "map.format";  // of the Scene: TrenchBroom's header
inline constexpr std::string_view face_colors = "map.face_colors";           // of the Scene, empty: the file had some
inline constexpr std::string_view patches = "map.patches";                   // of an entity: their text

}  // namespace levelc::map::attachment
