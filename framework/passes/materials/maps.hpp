// The images that a renderer with lamps of its own takes beside a material's colours.
#pragma once

#include "framework/passes/materials/images.hpp"
#include "framework/passes/materials/options.hpp"

namespace levelc::passes {

/// Fills in Material::maps from the images beside each drawn texture. A reader puts a material's glow into its image
/// too, for targets that take no maps, and here that is taken out again.
void load_maps(Scene& scene, const MapNames& names, const ImageForm& form, const ImageLookup& images,
               Diagnostics& diagnostics);

/// A renderer adds emission to the lit image. So where an emission image only repeats some pixels of the material's
/// own, as with a palette's fullbright colours, those become black in the latter.
void blacken_fullbright_pixels(Scene& scene, const ImageLookup& images);

}  // namespace levelc::passes
