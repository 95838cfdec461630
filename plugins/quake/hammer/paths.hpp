// From the path tool's paths to the chains of entities that games know.
#pragma once

#include "formats/hammer/document.hpp"

namespace levelc::hammer {

/// Each targets the next. They are named as the editors export them: "lift", "lift01", "lift02".
std::vector<Entity> entities_along(const Path& path);

}  // namespace levelc::hammer
