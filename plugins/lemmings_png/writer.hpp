// The picture of a Lemmings level.
#pragma once

#include <levelc/context.hpp>

namespace levelc::lemmings {

void write_picture(const Scene& scene, WriteContext& context);

}  // namespace levelc::lemmings
