// The reader of Unreal 1's level packages.
#pragma once

#include <levelc/context.hpp>

namespace levelc::unr {

Scene read_scene(const File& file, Context& context);

}  // namespace levelc::unr
