// `base(...)`: how an FGD class takes keys from others.
#pragma once

#include "formats/fgd/fgd.hpp"

namespace levelc::fgd {

inline constexpr std::size_t max_base_depth = 64;
inline constexpr std::size_t max_inherited_bytes = std::size_t{256} << 20U;

/// A class's own key beats its bases', and an earlier base beats a later one; flags add up. Size, colour and model
/// are inherited too. A class replaces an earlier one of the same name and kind.
std::vector<Definition> inherit(std::vector<Class> classes, Diagnostics& diagnostics);

}  // namespace levelc::fgd
