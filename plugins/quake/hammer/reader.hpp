// From what a Hammer-family editor saved to a Scene.
#pragma once

#include "formats/hammer/document.hpp"

#include <levelc/context.hpp>

namespace levelc::hammer {

Scene scene_of(Document document, Context& context);

}  // namespace levelc::hammer
