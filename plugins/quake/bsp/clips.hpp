// The clip brushes of Quake and Half-Life, which survive only in the clip hulls.
#pragma once

#include "plugins/quake/bsp/source.hpp"

namespace levelc::bsp {

/// Brushes that stop the player's box wherever the model's clip hull does and its solid leaves do not.
std::vector<Brush> clip_brushes(const Source& source, const Instance& instance);

}  // namespace levelc::bsp
