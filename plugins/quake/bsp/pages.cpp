#include "plugins/quake/bsp/pages.hpp"

namespace levelc::bsp {

bool Pages::is_page(std::string_view image) {
    return starts_ignoring_case(image, "maps/") && starts_ignoring_case(file_name_of(image), "lm_");
}

Index Pages::numbered(const DrawSurface& surface) {
    constexpr std::size_t page_size = std::size_t{3} * lightmap_page_side * lightmap_page_side, digits = 4;
    const auto [known, is_new] = by_number_.try_emplace(surface.lightmap, none);
    if (!is_new)
        return known->second;
    const std::string_view light = source_.level.light;
    if (surface.lightmap < light.size() / page_size) {
        const std::string_view page = light.substr(surface.lightmap * page_size, page_size);
        return known->second = add({lightmap_page_side, lightmap_page_side},
                                   std::vector<std::uint8_t>(page.begin(), page.end()), neutral_quake3_light);
    }
    if (!light.empty())
        throw Error(surface.origin, "bad-index",
                    concat("this names lightmap ", surface.lightmap, ", and the level has ", light.size() / page_size));
    std::string number = concat(surface.lightmap);
    number.insert(0, digits - std::min(digits, number.size()), '0');
    return known->second =
               from_file(concat(stem_of(source_.file.path), "/lm_", number), neutral_quake3_light, surface.origin);
}

Index Pages::named(const std::string& image, SourcePos origin) {
    const auto [known, is_new] = by_name_.try_emplace(image, none);
    if (is_new)  // to the engine it is an ordinary image, which is not doubled
        known->second = from_file(image.substr(image.find('/') + 1), neutral_light, origin);
    return known->second;
}

/// `name` is below the folder `maps`, and has no extension.
Index Pages::from_file(const std::string& name, float neutral, SourcePos origin) {
    constexpr std::size_t steps_of_a_search = 100'000;
    source_.steps.spend(steps_of_a_search);
    for (const std::string_view extension : {".tga", ".png", ".jpg", ".webp"}) {
        std::optional<File> file = context_.read_file(concat(folder_of(source_.file.path), name, extension));
        if (!file)
            file = context_.game_file(concat("maps/", name, extension));
        if (file) {
            const Image image = context_.decode_image(*file);
            return add({image.width, image.height}, image.rgba, neutral);
        }
    }
    context_.warn(origin, "missing-lightmap",
                  concat("the lightmap ", excerpt("maps/" + name), " was not found; the vertices' light is used"));
    return none;
}

/// `bytes` has three or four for each sample.
Index Pages::add(ImageSize size, std::span<const std::uint8_t> bytes, float neutral) {
    const std::size_t count = std::size_t{size.width} * size.height, bytes_each = bytes.size() / count;
    source_.samples.spend(count);
    Lightmap& lightmap = lightmaps_.emplace_back(Lightmap{size.width, size.height, std::vector<float>(3 * count)});
    for (std::size_t sample = 0; sample < count; ++sample)
        for (std::size_t channel = 0; channel < 3; ++channel)
            lightmap.rgb[3 * sample + channel] = static_cast<float>(bytes[bytes_each * sample + channel]) / neutral;
    return static_cast<Index>(lightmaps_.size() - 1);
}

}  // namespace levelc::bsp
