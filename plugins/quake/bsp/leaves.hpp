// Brushes for a model that has only a tree.
#pragma once

#include "plugins/quake/bsp/source.hpp"

namespace levelc::bsp {

/// One for each leaf that is not empty. They are not drawn, but hide, seal and collide as the mapper's did.
std::vector<Brush> brushes_of_leaves(const Source& source, const Instance& instance);

}  // namespace levelc::bsp
