#include "plugins/models/model_reader/skins.hpp"

#include "formats/image/image.hpp"

#include <levelc/image.hpp>

namespace levelc::model_reader {
namespace {

constexpr std::size_t max_pixel_bytes = std::size_t{512} << 20U;

std::string_view parent_of(std::string_view folder) { return folder_of(folder.substr(0, folder.size() - 1)); }

}  // namespace

std::optional<File> find_beside(std::string_view name, const File& named_in, Context& context) {
    std::string path(name);
    std::ranges::replace(path, '\\', '/');
    if (file_name_of(path).empty())
        return std::nullopt;
    const std::string_view home = folder_of(named_in.path);
    // A path from the modeller's own computer is worth only its last part.
    const bool absolute = path.starts_with('/') || path.find(':') != std::string::npos;
    std::vector<std::string> guesses{concat(home, file_name_of(path)), concat(home, "textures/", file_name_of(path))};
    if (!absolute)
        guesses.insert(guesses.begin(), concat(home, path));
    for (const std::string& guess : guesses)
        if (const auto file = context.read_file(guess))
            return file;
    if (absolute)
        return context.read_file(path);

    // Quake's models name their skins from the game's folder, which is one of those above.
    for (std::string_view folder = home; !folder.empty() && !folder_of(path).empty();)
        if (const auto file = context.read_file(concat(folder = parent_of(folder), path)))
            return file;
    return context.game_file(path);
}

File embedded_file(std::string_view bytes, const File& model) {
    return {model.id, bytes.starts_with("\xFF\xD8") ? "embedded.jpg" : "embedded.png", bytes};
}

SharedImage Skins::named(std::string_view name, const File& named_in, SourcePos origin) {
    if (!find_beside(name, named_in, context_))
        context_.warn(origin, "missing-skin", concat("cannot find the model's image ", excerpt(name)));
    return try_named(name, named_in);
}

SharedImage Skins::try_named(std::string_view name, const File& named_in) {
    const std::optional<File> file = find_beside(name, named_in, context_);
    if (!file)
        return nullptr;
    const auto [known, fresh] = decoded_.try_emplace(file->id);
    if (fresh)
        known->second = load(*file, excerpt(name), {named_in.id});
    return known->second;
}

SharedImage Skins::embedded(std::string_view bytes, std::string_view label, const File& model) {
    return load(embedded_file(bytes, model), label, {model.id});
}

SharedImage Skins::undecoded(const File& file) {
    undecoded_bytes_ += file.bytes.size();
    try {
        return undecoded_bytes_ <= max_pixel_bytes ? context_.copy_image(file) : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

SharedImage Skins::undecoded(std::string_view name, const File& named_in) {
    const std::optional<File> file = find_beside(name, named_in, context_);
    return file ? undecoded(*file) : nullptr;
}

SharedImage Skins::load(const File& file, std::string_view label, SourcePos origin) {
    try {
        SharedImage image = context_.copy_image(file);
        if (!image)
            image = hold(context_.decode_image(file), origin);
        else if (!image->png.empty())
            pixels_of(image);  // its checksums may hold and its pixels still be damaged
        return image;
    } catch (const Error& error) {
        context_.warn(origin, "unreadable-skin", concat("cannot use the model's image ", label, ": ", error.what()));
        return nullptr;
    }
}

const Image& Skins::pixels_of(const SharedImage& image) {
    if (image != latest_) {
        latest_ = latest_pixels_ = nullptr;
        latest_pixels_ = with_pixels(image, context_);
        latest_ = image;
    }
    return *latest_pixels_;
}

SharedImage Skins::hold(Image image, SourcePos origin) {
    pixel_bytes_ += image.rgba.size();
    if (pixel_bytes_ > max_pixel_bytes)
        throw Error(
            origin, "model-too-large",
            concat("the model's decoded, tinted and masked images pass the limit of ", max_pixel_bytes >> 20U, " MiB"));
    return std::make_shared<const Image>(std::move(image));
}

Image Skins::copy_of(const SharedImage& image) {
    const Image& pixels = pixels_of(image);
    return {.width = pixels.width, .height = pixels.height, .rgba = pixels.rgba};
}

SharedImage Skins::without_alpha(const SharedImage& image, SourcePos origin) {
    const auto [known, fresh] = opaque_.try_emplace(image, image);
    if (fresh && image && image->jpeg.empty() && has_alpha(pixels_of(image))) {
        Image copy = copy_of(image);
        for (std::size_t alpha = 3; alpha < copy.rgba.size(); alpha += 4)
            copy.rgba[alpha] = 255;
        known->second = hold(std::move(copy), origin);
    }
    return known->second;
}

SharedImage plain_image(Color color) {
    constexpr ImageSize size{8, 8};  // the least that the DS takes
    Image image = blank_image(size);
    for (std::size_t pixel = 0; pixel < pixel_count(size); ++pixel)
        set_pixel(image, pixel, color);
    return std::make_shared<const Image>(std::move(image));
}

Look look_of_alpha(const Image& image) {
    constexpr std::uint8_t nearly_clear = 32, nearly_opaque = 224;
    std::size_t clear = 0, partial = 0;
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
        clear += image.rgba[alpha] < nearly_clear ? 1 : 0;
        partial += image.rgba[alpha] >= nearly_clear && image.rgba[alpha] < nearly_opaque ? 1 : 0;
    }
    // Soft edges make up to a tenth of the pixels of leaves and fences.
    if (10 * partial > image.rgba.size() / 4)
        return Look::translucent;
    return clear > 0 ? Look::cutout : Look::opaque;
}

Surface surface_that_looks(Look look) {
    const bool closed = look == Look::opaque || look == Look::sky;
    return {.hides = closed, .seals = closed, .look = look};
}

}  // namespace levelc::model_reader
