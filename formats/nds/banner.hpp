// The banner of a ROM: the title and the icon that a console's menu shows.
#pragma once

#include <levelc/image.hpp>

namespace levelc::nds {

inline constexpr std::size_t most_title_lines = 3;
inline constexpr std::size_t longest_title = 127;  // in units of UTF-16

/// Whether a title in UTF-8 is within both limits.
bool fits_banner(std::string_view title);

/// A cube, for a ROM that has no icon of its own.
Image plain_icon();

/// The title is the same in every language, and is cut short if it must be. The icon is fitted to 32 by 32 pixels and
/// 15 colours; what is less than half opaque is left clear.
std::string make_banner(std::string_view title, const Image& icon);

}  // namespace levelc::nds
