// From a compiled level to a Scene. See docs/bsp.md.
#pragma once

#include <levelc/context.hpp>

namespace levelc::bsp {

Scene read_scene(const File& file, Context& context);

}  // namespace levelc::bsp
