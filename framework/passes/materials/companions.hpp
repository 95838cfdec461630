// Images that go with a level, although no face wears them by name.
#pragma once

#include "framework/passes/materials/images.hpp"

namespace levelc::passes {

/// Gives each of the engine's textures that is a frame of an animation all the frames that have an image.
void load_frames(Scene& scene, const ImageForm& form, const ImageLookup& images);

/// Fills in Scene::sky_box if the world names one, or warns that its images are missing.
void load_sky_box(Scene& scene, const ImageForm& form, const ImageLookup& images, Diagnostics& diagnostics);

}  // namespace levelc::passes
