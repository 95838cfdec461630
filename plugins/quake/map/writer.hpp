// From a Scene to a .map file.
#pragma once

#include <levelc/plugin.hpp>

namespace levelc::map {

void write_valve(const Scene& scene, WriteContext& context);
void write_standard(const Scene& scene, WriteContext& context);

/// A level of patches alone has no brushes, yet can be written.
void allow_patches(Needs& needs, const Scene& scene, Context& context);

}  // namespace levelc::map
