// Marks what a picture of a level hides: where steel is, and where gadgets act.
#pragma once

#include "plugins/lemmings/art/canvas.hpp"

namespace levelc::lemmings {

void mark_steel(Pixel& pixel);
void mark_steel_area(Canvas& canvas, const Rect& area);
/// For an entrance, a cross where the lemmings appear.
void mark_trigger(Canvas& canvas, const Stamp& gadget);

}  // namespace levelc::lemmings
