// The picture of a Lemmings level.
#pragma once

#include <levelc/context.hpp>

namespace levelc::lemmings {

/// Of a level, or of a ground set by `write_sheet`.
void write_picture(const Scene& scene, WriteContext& context);
/// The pieces of the GROUNDxO.DAT that is the input, each labelled.
void write_sheet(const Scene& scene, WriteContext& context);

}  // namespace levelc::lemmings
