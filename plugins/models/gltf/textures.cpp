#include "plugins/models/gltf/textures.hpp"

#include <levelc/image.hpp>
#include <levelc/png.hpp>

namespace levelc::gltf {
namespace {

std::string percent_encoded(std::string_view path) {
    constexpr std::string_view hex = "0123456789ABCDEF", marks = "/-_.";
    std::string uri;
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        if (is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z') || marks.find(c) != std::string_view::npos)
            uri += c;
        else
            append(uri, '%', hex[byte >> 4U], hex[byte & 15U]);
    }
    return uri;
}

}  // namespace

Textures::Textures(Document& document, WriteContext& context, bool beside) : document_(document), context_(context) {
    if (beside && context.output_path() == "-")
        context.warn({}, "no-side-files", "standard output can have no images beside it, so they are embedded");
    else if (beside)
        folder_ = model::file_word_for(stem_of(context.output_path())) + "_images/";
}

Index Textures::add(std::string_view name, const std::shared_ptr<const Image>& image, Sampling sampling) {
    const auto [known, fresh] = textures_.try_emplace(image);
    if (fresh) {
        const Index sampler = sampler_for(sampling), source = add_image(name, image);
        known->second =
            document_.textures.add([&](JsonWriter& json) { json.field("sampler", sampler).field("source", source); });
    }
    return known->second;
}

Index Textures::sampler_for(Sampling sampling) {
    constexpr int nearest = 9728, linear = 9729, nearest_between_mipmaps = 9986, linear_between_mipmaps = 9987,
                  clamp = 33071;
    const auto [known, fresh] = samplers_.try_emplace(sampling);
    if (!fresh)
        return known->second;
    const int minified = sampling == Sampling::nearest  ? nearest_between_mipmaps
                         : sampling == Sampling::linear ? linear_between_mipmaps
                                                        : linear;
    return known->second = document_.samplers.add([&](JsonWriter& json) {
        json.field("magFilter", sampling == Sampling::nearest ? nearest : linear).field("minFilter", minified);
        if (sampling == Sampling::lightmap)
            json.field("wrapS", clamp);
        if (sampling == Sampling::lightmap || sampling == Sampling::panorama)
            json.field("wrapT", clamp);
    });
}

Index Textures::add_image(std::string_view name, const std::shared_ptr<const Image>& image) {
    const std::shared_ptr<const std::string> file = file_of(*image).empty()
                                                        ? std::make_shared<const std::string>(png::encode(*image))
                                                        : std::shared_ptr<const std::string>(image, &file_of(*image));
    return document_.images.add([&](JsonWriter& json) {
        json.field("name", name).field("mimeType", image->jpeg.empty() ? "image/png" : "image/jpeg");
        if (folder_.empty()) {
            json.field("bufferView", add_file_view(document_, file));
            return;
        }
        const std::string path =
            concat(folder_, file_names_.claim(model::file_word_for(name)), file_extension_of(*image));
        context_.write_side_file(path, *file);
        json.field("uri", percent_encoded(path));
    });
}

}  // namespace levelc::gltf
