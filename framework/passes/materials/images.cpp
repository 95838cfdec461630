#include "framework/passes/materials/images.hpp"

#include "framework/game/animated_images.hpp"
#include "framework/passes/materials/materials.hpp"

#include <levelc/image.hpp>

#include <map>

namespace levelc::passes {
namespace {

/// 448 MiB, which leaves some of the host's limit for skies and the frames of animations.
constexpr std::uint64_t most_pixels = std::uint64_t{7} << 24U;

std::shared_ptr<const Image> checker_pattern() {
    Image image{.width = assumed_size, .height = assumed_size};
    for (std::uint32_t y = 0; y < assumed_size; ++y) {
        for (std::uint32_t x = 0; x < assumed_size; ++x) {
            const std::uint8_t level = (x / 8 + y / 8) % 2 == 0 ? 200 : 90;
            image.rgba.insert(image.rgba.end(), {level, level, level, 255});
        }
    }
    return std::make_shared<const Image>(std::move(image));
}

bool suits(const Image& image, const ImageForm& form) {
    return (form.png && !image.png.empty()) || (form.jpeg && !image.jpeg.empty());
}

/// The longest side, up to the one wanted, at which all the images fit into memory.
std::uint32_t side_that_fits(std::span<Material* const> materials, std::uint32_t wanted) {
    std::map<const void*, ImageSize> sizes;  // a model's materials may share an image
    std::uint32_t side = 1;
    for (const Material* material : materials) {
        sizes[material->image ? static_cast<const void*>(material->image.get()) : material] = {material->width,
                                                                                               material->height};
        side = std::max({side, material->width, material->height});
    }
    const auto fits = [&](std::uint32_t longest) {
        std::uint64_t pixels = 0;
        for (const auto& [image, size] : sizes)
            pixels += std::uint64_t{reduced_size(size, longest).width} * reduced_size(size, longest).height;
        return pixels <= most_pixels;
    };
    if (fits(wanted))
        return wanted;
    for (side = std::min(side, wanted); !fits(side);)
        side /= 2;
    return side;
}

/// For an image that a reader brought.
std::shared_ptr<const Image> decoded(const std::shared_ptr<const Image>& image, std::uint32_t side,
                                     const ImageLookup& images) {
    const std::shared_ptr<const Image> whole = images.with_pixels(image);
    const ImageSize size = reduced_size(size_of(*whole), side);
    return size == size_of(*whole) ? whole : std::make_shared<const Image>(resized(*whole, size));
}

}  // namespace

void fetch_images(Scene& scene, std::span<const char> wanted, const ImageForm& form, const ImageLookup& images,
                  Diagnostics& diagnostics) {
    std::vector<Material*> to_decode;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        Material& material = scene.materials[i];
        if (!wanted[i])
            continue;
        if (material.width == 0)
            measure_image(material, images);
        if (!material.image && (form.png || form.jpeg)) {
            const bool has_own = !material.image_name.empty() && images.size(material.image_name);
            if (auto file = images.encoded(has_own ? material.image_name : material.name); file && suits(*file, form))
                material.image = std::move(file);
        }
        if (!material.image || !suits(*material.image, form))
            to_decode.push_back(&material);
    }

    const std::uint32_t side = side_that_fits(to_decode, form.longest_side);
    if (side < form.longest_side &&
        std::ranges::any_of(to_decode, [](const Material* m) { return !m->image || m->image->rgba.empty(); }))
        diagnostics.warn({}, "images-too-large",
                         concat("the level's images would take more than ", most_pixels >> 18U,
                                " MiB of pixels, so the largest were reduced to ", side, " on a side"));
    std::vector<std::string_view> names;
    for (const Material* material : to_decode)
        if (!material->image)
            names.push_back(material->image_name.empty() ? material->name : material->image_name);
    images.expect(names, side);

    std::map<std::shared_ptr<const Image>, std::shared_ptr<const Image>> brought;
    for (Material* material : to_decode) {
        if (!material->image) {
            material->image = find_image(*material, [&](std::string_view name) { return images.reduced(name, side); });
            continue;
        }
        const auto [known, fresh] = brought.try_emplace(material->image);
        material->image = fresh ? known->second = decoded(material->image, side, images) : known->second;
    }
}

void load_images(Scene& scene, const ImageForm& form, const ImageLookup& images, Diagnostics& diagnostics) {
    fetch_images(scene, std::vector<char>(scene.texture_count, 1), form, images, diagnostics);

    constexpr std::size_t most_names = 8;
    const std::vector<char> drawn = materials_drawn(scene);
    const auto checker = checker_pattern();
    std::vector<const Material*> missing;
    for (Index i = 0; i < scene.texture_count; ++i) {
        Material& material = scene.materials[i];
        if (material.image) {
            material.layered_sky = material.surface.look == Look::sky &&
                                   material.image->width == 2 * material.image->height &&
                                   game::has_sky_layers(*images.with_pixels(material.image));
            continue;
        }
        material.image = checker;
        if (drawn[i])
            missing.push_back(&material);
    }
    if (missing.empty())
        return;
    std::string names;
    for (std::size_t i = 0; i < std::min(missing.size(), most_names); ++i)
        append(names, i > 0 ? ", " : "", excerpt(missing[i]->name));
    diagnostics.warn(missing[0]->origin, "missing-image",
                     concat("no image for ", counted(missing.size(), "texture", "textures"), " (", names,
                            missing.size() > most_names ? ", ..." : "", "); using a checker pattern (see --textures)"));
}

}  // namespace levelc::passes
