// From a .map file in any dialect to a Scene.
#pragma once

#include <levelc/context.hpp>

namespace levelc::map {

Scene read_level(const File& file, Context& context);

}  // namespace levelc::map
