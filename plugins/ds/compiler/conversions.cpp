#include "plugins/ds/compiler/conversions.hpp"

#include "plugins/ds/compiler/shrink.hpp"

#include <algorithm>
#include <array>

namespace levelc::lunx {
namespace {

/// Formats from the one that can show most to the one that can show least.
constexpr std::array formats_by_reach{Format::a3i5, Format::direct, Format::colors_256, Format::colors_16,
                                      Format::colors_4};

std::ptrdiff_t rank_of(Format format) { return std::ranges::find(formats_by_reach, format) - formats_by_reach.begin(); }

std::vector<Format> formats_for(const Conversions& conversions, bool may_compress) {
    const Format best = conversions.best[0].format;
    if (format_named(conversions.storage.format) || best == Format::a3i5)
        return {best};
    std::vector<Format> formats(formats_by_reach.begin() + rank_of(best), formats_by_reach.end());
    if (may_compress && best != Format::colors_4)
        formats.push_back(Format::compressed);
    return formats;
}

bool have_same_pixels(const std::shared_ptr<const Image>& a, const std::shared_ptr<const Image>& b) {
    return size_of(*a) == size_of(*b) && a->rgba == b->rgba;
}

}  // namespace

Conversions conversions_of(std::vector<std::shared_ptr<const Image>> images, const ImageStorage& storage,
                           const Conversions* earlier) {
    if (earlier != nullptr && earlier->storage == storage &&
        std::ranges::equal(earlier->images, images, have_same_pixels))
        return *earlier;
    Conversions conversions{std::move(images), storage};
    Format format = Format::colors_4;
    for (const std::shared_ptr<const Image>& image : conversions.images)
        format = std::ranges::min(format, fitting_format(*image), {}, rank_of);
    format = format_named(storage.format).value_or(format);
    for (const std::shared_ptr<const Image>& image : conversions.images)
        conversions.best.push_back(encode_texture(*image, format));
    return conversions;
}

const Errors& errors_of(Conversions& conversions, bool may_compress) {
    const std::vector<Format> formats = formats_for(conversions, may_compress);
    const Image& image = *conversions.images[0];
    if (conversions.errors.formats != formats)
        conversions.errors = {formats,
                              formats.size() == 1
                                  ? std::vector{error_between(image, decode_texture(conversions.best[0]))}
                                  : encoding_errors(image, formats),
                              conversions.storage.size == 0 ? halving_errors(image) : std::vector<double>()};
    return conversions.errors;
}

const std::vector<Texture>& textures_of(Conversions& conversions, Format format, ImageSize size) {
    for (const std::vector<Texture>* made : {&conversions.best, &conversions.reduced})
        if (!made->empty() && made->front().format == format && made->front().size == size)
            return *made;
    conversions.reduced.clear();
    for (const std::shared_ptr<const Image>& image : conversions.images)
        conversions.reduced.push_back(encode_texture(shrunk(*image, size), format));
    return conversions.reduced;
}

}  // namespace levelc::lunx
