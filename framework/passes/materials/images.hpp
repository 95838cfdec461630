// Giving the materials their images, in the form that the writer takes.
#pragma once

#include <levelc/context.hpp>

#include <functional>
#include <span>

namespace levelc::passes {

/// As the Context's functions of these meanings.
struct ImageLookup {
    using Shared = std::shared_ptr<const Image>;

    std::function<std::optional<ImageSize>(std::string_view name)> size{};
    std::function<Shared(std::string_view name, std::uint32_t longest_side)> reduced{};
    std::function<Shared(std::string_view name)> encoded{};
    std::function<Shared(const Shared& image)> with_pixels{};
    std::function<std::vector<TextureFacts>(std::span<const std::string_view> names)> facts{};
    std::function<void(std::span<const std::string_view> names, std::uint32_t longest_side)> expect{};
};

/// Which images may stay undecoded, and how large the others need be.
struct ImageForm {
    bool png = false, jpeg = false;
    std::uint32_t longest_side = none;
};

/// The size that is taken for a texture without an image.
inline constexpr std::uint32_t assumed_size = 64;

/// What `find` gives for the name of the material's image, or else for its own.
template <class Find>
auto find_image(const Material& material, const Find& find) {
    if (!material.image_name.empty())
        if (auto found = find(material.image_name))
            return found;
    return find(material.name);
}

/// Gives each `wanted` material its image, if there is one. Where their pixels would not fit into memory together,
/// the largest are reduced further than `form` asks, with a warning.
void fetch_images(Scene& scene, std::span<const char> wanted, const ImageForm& form, const ImageLookup& images,
                  Diagnostics& diagnostics);

/// Gives each of the engine's textures its image, or a checker pattern.
void load_images(Scene& scene, const ImageForm& form, const ImageLookup& images, Diagnostics& diagnostics);

}  // namespace levelc::passes
