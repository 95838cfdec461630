// The reader of Unreal's text format.
#pragma once

#include <levelc/context.hpp>

namespace levelc::t3d {

Scene read_scene(const File& file, Context& context);

}  // namespace levelc::t3d
