#include "formats/lvl/ground.hpp"

#include <levelc/bytes.hpp>

#include <span>

#include "formats/lvl/level.hpp"

namespace levelc::lvl {
namespace {

constexpr int trigger_grid = 4;

Asset read_object(ByteReader& reader, int id) {
    Asset object{.id = id, .origin = reader.position()};
    reader.take(3);  // how it is animated
    object.frames = reader.get<std::uint8_t>();
    object.width = reader.get<std::uint8_t>();
    object.height = reader.get<std::uint8_t>();
    reader.take(2);  // bytes in a frame
    const auto mask_in_frame = reader.get<std::uint16_t>();
    reader.take(4);
    object.trigger.x = reader.get<std::uint16_t>() * trigger_grid;
    object.trigger.y = (reader.get<std::uint16_t>() - 1) * trigger_grid;
    object.trigger.width = reader.get<std::uint8_t>() * trigger_grid;
    object.trigger.height = reader.get<std::uint8_t>() * trigger_grid;
    object.effect = reader.get<Effect>();
    reader.take(2);  // the first frame
    object.image_offset = reader.get<std::uint16_t>();
    object.mask_offset = object.image_offset + mask_in_frame;
    reader.take(3);
    return object;
}

Asset read_terrain(ByteReader& reader, int id) {
    Asset terrain{.id = id, .origin = reader.position()};
    terrain.width = reader.get<std::uint8_t>();
    terrain.height = reader.get<std::uint8_t>();
    terrain.image_offset = reader.get<std::uint16_t>();
    terrain.mask_offset = reader.get<std::uint16_t>();
    reader.take(2);
    return terrain;
}

/// VGA colours have six bits a channel.
void read_colors(ByteReader& reader, std::span<Color> colors) {
    const auto channel = [&] { return static_cast<std::uint8_t>(reader.get<std::uint8_t>() << 2U); };
    for (Color& color : colors)
        color = {channel(), channel(), channel()};
}

/// Adds a plane's bits, the leftmost pixel in the top bit, to the pixels' colour numbers.
void add_plane(std::span<std::uint8_t> indices, std::string_view plane, unsigned weight) {
    for (std::size_t i = 0; i < indices.size(); ++i)
        if ((static_cast<unsigned char>(plane[i / 8]) << (i % 8) & 0x80U) != 0)
            indices[i] |= static_cast<std::uint8_t>(weight);
}

constexpr unsigned opaque_bit = 16;

Image colored(std::span<const std::uint8_t> indices, int width, int height, const Palette& palette) {
    Image image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    image.rgba.reserve(indices.size() * 4);
    for (const std::uint8_t index : indices) {
        const Color color = (index & opaque_bit) != 0 ? palette[index % palette.size()] : Color{0, 0, 0, 0};
        image.rgba.insert(image.rgba.end(), {color.red, color.green, color.blue, color.alpha});
    }
    return image;
}

/// With three planes, the mask doubles as the fourth.
Image planar_image(const Asset& asset, unsigned planes, const Palette& palette, const std::vector<Section>& graphics,
                   std::size_t section) {
    std::vector<std::uint8_t> indices(asset.width * asset.height);
    const std::size_t plane_size = (indices.size() + 7) / 8;
    const std::string_view bytes = section < graphics.size() ? graphics[section].bytes : std::string_view();
    if (std::max(asset.image_offset + planes * plane_size, asset.mask_offset + plane_size) > bytes.size())
        throw Error(asset.origin, "bad-offset",
                    concat("the picture of piece ", asset.id, " lies outside the VGAGR file; are the two a pair?"));
    for (unsigned plane = 0; plane < planes; ++plane)
        add_plane(indices, bytes.substr(asset.image_offset + plane * plane_size), 1U << plane);
    add_plane(indices, bytes.substr(asset.mask_offset), planes == 3 ? opaque_bit | 8 : opaque_bit);
    return colored(indices, asset.width, asset.height, palette);
}

/// Run-length data, up to the code that ends a strip.
std::string read_strip(ByteReader& reader, std::size_t size) {
    constexpr unsigned end_of_strip = 128;
    std::string strip;
    for (unsigned code = 0; strip.size() <= size && (code = reader.get<std::uint8_t>()) != end_of_strip;) {
        if (code < end_of_strip)
            strip += reader.take(code + 1);
        else
            strip.append(257 - code, reader.get<char>());
    }
    if (strip.size() != size)
        throw Error(reader.position(), "bad-picture", concat("a strip has ", strip.size(), " bytes, not ", size));
    return strip;
}

Image read_special(ByteReader reader) {
    constexpr int width = 960, strip_height = 40, planes = 3, strip_pixels = width * strip_height;
    Palette palette;
    read_colors(reader, std::span(palette).first(8));
    reader.take(16);

    std::vector<std::uint8_t> indices(width * world_height);
    for (std::size_t first = 0; first < indices.size(); first += strip_pixels) {
        const std::string strip = read_strip(reader, planes * strip_pixels / 8);
        for (unsigned plane = 0; plane < planes; ++plane)
            add_plane(std::span(indices).subspan(first, strip_pixels),
                      std::string_view(strip).substr(plane * strip_pixels / 8), opaque_bit | 1U << plane);
    }
    return colored(indices, width, world_height, palette);
}

}  // namespace

std::string effect_name(Effect effect) {
    constexpr std::string_view names[] = {"none",         "exit",         "", "", "trap", "water", "fire",
                                          "one-way-left", "one-way-right"};
    const auto number = static_cast<std::size_t>(effect);
    return number < std::size(names) && !names[number].empty() ? std::string(names[number]) : concat("effect-", number);
}

Ground parse_ground(std::string_view bytes, FileId file) {
    if (bytes.size() != ground_size)
        throw Error({.file = file}, "not-a-ground-set",
                    concat("a GROUNDxO.DAT has ", ground_size, " bytes, and this file has ", bytes.size()));
    ByteReader reader(bytes, file);
    Ground ground;
    for (int id = 0; id < object_ids; ++id)
        if (const Asset object = read_object(reader, id); object.width > 0)
            ground.objects.push_back(object);
    for (int id = 0; id < terrain_ids; ++id)
        if (const Asset terrain = read_terrain(reader, id); terrain.width > 0)
            ground.terrain.push_back(terrain);

    reader.take(24);  // EGA colours
    read_colors(reader, std::span(ground.palette).last(8));
    read_colors(reader, std::span(ground.palette).first(8));
    ground.palette[7] = ground.palette[8];
    return ground;
}

const Asset* find_asset(const std::vector<Asset>& assets, int id) {
    const auto found = std::ranges::find(assets, id, &Asset::id);
    return found != assets.end() ? &*found : nullptr;
}

const Asset* find_exit(const Ground& ground) {
    const auto found = std::ranges::find(ground.objects, Effect::exit, &Asset::effect);
    return found != ground.objects.end() ? &*found : nullptr;
}

Image terrain_image(const Asset& asset, const Palette& palette, const std::vector<Section>& graphics) {
    return planar_image(asset, 3, palette, graphics, 0);
}

Image object_image(const Asset& asset, const Palette& palette, const std::vector<Section>& graphics) {
    return planar_image(asset, 4, palette, graphics, 1);
}

Image special_image(const Section& section) {
    try {
        return read_special({section.bytes, section.origin.file});
    } catch (const Error& error) {  // its offset counts unpacked bytes
        throw Error(section.origin, "bad-picture", concat("this is not a special picture: ", error.what()));
    }
}

}  // namespace levelc::lvl
