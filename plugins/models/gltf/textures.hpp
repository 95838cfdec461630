// Images, and the samplers that read them.
#pragma once

#include "plugins/models/gltf/document.hpp"
#include "plugins/models/model/names.hpp"

#include <map>

namespace levelc::gltf {

enum class Sampling : std::uint8_t {
    nearest,   // repeats, with mipmaps
    linear,    // likewise
    lightmap,  // linear, with no mipmaps, which would blend neighbouring charts
    panorama,  // the same, but its left and right edges meet
};

/// Stores each image on its first use. All must be added before anything is put into Document::buffer.
class Textures {
public:
    /// With `beside`, the images are files in a folder beside the output.
    Textures(Document& document, WriteContext& context, bool beside);

    /// Returns the texture's position. An image keeps the name and the sampling that it was first added with.
    Index add(std::string_view name, const std::shared_ptr<const Image>& image, Sampling sampling);

private:
    Index sampler_for(Sampling sampling);
    Index add_image(std::string_view name, const std::shared_ptr<const Image>& image);

    Document& document_;
    WriteContext& context_;
    std::string folder_;  // empty for embedded images
    model::UniqueWords file_names_;
    std::map<std::shared_ptr<const Image>, Index> textures_;
    std::map<Sampling, Index> samplers_;
};

}  // namespace levelc::gltf
