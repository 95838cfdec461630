// How bright a level is on the screen.
#pragma once

#include <levelc/context.hpp>

#include <array>

namespace levelc::lunx {

inline constexpr double highest_gamma = 4;

/// What each value of a colour channel becomes.
using Curve = std::array<std::uint8_t, 256>;

/// That of `lunx.gamma`. The hardware multiplies texels by vertex colours, so the same power applied to both is that
/// power applied to the screen, and dark colours are lifted before they are cut to five bits.
Curve gamma_curve(Context& context);

Image brightened(Image image, const Curve& curve);

/// Tells the mapper of a level that is too dark to make out, and which gamma helps.
void note_darkness(const Scene& scene, Context& context);

}  // namespace levelc::lunx
