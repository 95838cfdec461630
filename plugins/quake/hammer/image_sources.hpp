// Where a level's images may be. The editors keep that in their own settings, and name WADs only when they export.
#pragma once

#include <levelc/context.hpp>

namespace levelc::hammer {

/// For Scene::image_sources: the WADs, and Source's folders of images, beside the input and in the folder above it.
std::vector<std::string> nearby_image_sources(Context& context);

}  // namespace levelc::hammer
