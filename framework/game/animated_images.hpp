// What a texture's name and pixels say of how it moves.
#pragma once

#include <levelc/image.hpp>

namespace levelc::game {

/// +0name to +9name take turns, and +aname to +jname are the set that a brush entity switches to.
inline constexpr std::string_view frame_marks[] = {"0123456789", "abcdefghij"};

/// Where the frame's mark is in the name; nothing for a still image.
std::optional<std::size_t> frame_mark_at(std::string_view name);

/// A Quake sky is two squares side by side: clouds with black or clear holes, and what lies behind them.
bool has_sky_layers(const Image& image);

struct SkyLayers {
    Image clouds{};  // its holes are clear
    Image back{};
};

/// The image must be twice as wide as it is high.
SkyLayers sky_layers_of(const Image& image);

}  // namespace levelc::game
