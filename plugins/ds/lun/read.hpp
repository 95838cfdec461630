// From a .lun to the Scene, so that it can be inspected and exported.
#pragma once

#include "formats/lun/lun.hpp"

#include <levelc/context.hpp>

namespace levelc::lun {

/// Entity N becomes class `entity;TYPE` with the keys `origin`, `angle`, `param1` and `param2`. A .lun does not say
/// whose its faces are, so all belong to the first entity.
Scene read_scene(const File& file, Context& context);

std::string describe(const Scene& scene, Context& context);

}  // namespace levelc::lun
