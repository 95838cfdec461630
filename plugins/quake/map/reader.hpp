// From a .map file in any dialect to a Scene.
#pragma once

#include "formats/map/document.hpp"

#include <levelc/context.hpp>

namespace levelc::map {

Scene read_level(const File& file, Context& context);

// Steps that the readers of other editors' files share.

/// The last value wins, as in the compilers. The others go, since TrenchBroom would choose the first.
void drop_repeated_keys(std::vector<Property>& properties, Diagnostics& diagnostics);
/// The WADs and folders that the world's keys name.
std::vector<std::string> image_sources_of(const std::vector<Entity>& entities);
/// As polygons for the mesh, and as text for a .map writer.
void add_patches(Scene& scene, const std::vector<Patch>& patches, Context& context);

}  // namespace levelc::map
