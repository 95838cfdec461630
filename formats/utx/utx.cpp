#include "formats/utx/utx.hpp"

#include <levelc/contract.hpp>

namespace levelc::utx {
namespace {

constexpr std::size_t bytes_per_color = 4;

std::string_view value_of(const unr::Properties& properties, std::string_view key) {
    const auto found = std::ranges::find_if(
        properties.values, [&](const Property& property) { return equal_ignoring_case(property.key, key); });
    return found != properties.values.end() ? std::string_view(found->value) : std::string_view();
}

[[noreturn]] void refuse(const Texture& texture, std::string_view code, std::string_view fault) {
    throw Error(texture.origin, code, concat("the texture ", excerpt(texture.name), ' ', fault));
}

void check_format(const Texture& texture, std::string_view format) {
    constexpr std::array<std::string_view, 6> names = {"P8", "RGBA7", "RGB16", "DXT1", "RGB8", "RGBA8"};
    const std::int64_t number = format.empty() ? 0 : parse_integer(format).value_or(-1);
    if (number != 0)
        refuse(texture, "unread-texture",
               concat("is in format ", number > 0 && number < std::ssize(names) ? names[number] : format,
                      ", and only P8, with a palette, is read; export it as an image"));
}

void read_first_mipmap(unr::Stream& stream, Texture& texture) {
    constexpr std::uint16_t first_with_end_offset = 63;
    if (stream.get<std::uint8_t>() == 0)
        return;
    if (stream.package().version >= first_with_end_offset)
        stream.take(4);
    const std::int64_t size = stream.compact();
    if (size < 0)
        refuse(texture, "bad-texture", concat("claims ", size, " bytes of pixels"));
    texture.pixels = stream.take(static_cast<std::uint64_t>(size));
    texture.width = stream.get<std::uint32_t>();
    texture.height = stream.get<std::uint32_t>();
    if (std::max(texture.width, texture.height) > max_texture_side)
        refuse(texture, "limit",
               concat("is ", texture.width, " by ", texture.height, ", and the limit is ", max_texture_side));
    if (size > 0 && size != std::int64_t{texture.width} * texture.height)
        refuse(texture, "bad-texture",
               concat("is ", texture.width, " by ", texture.height, ", but has ", size, " bytes of pixels"));
}

}  // namespace

bool is_texture(const unr::Object& object) {
    const std::string name = lower(object.class_name);
    return name.ends_with("texture") && name != "triggeredtexture";  // which is an actor
}

bool is_masked(const unr::Package& package, const unr::Object& object) {
    unr::Stream stream(package, object);
    return value_of(read_properties(stream, object), "bMasked") == "True";
}

Texture read_texture(const unr::Package& package, const unr::Object& object) {
    unr::Stream stream(package, object);
    Texture texture{.name = object.name, .origin = stream.position()};
    const unr::Properties properties = read_properties(stream, object);
    texture.palette = find_link(properties, "Palette").target;
    texture.source = find_link(properties, "SourceTexture").target;
    check_format(texture, value_of(properties, "Format"));
    read_first_mipmap(stream, texture);
    if (texture.source != 0)
        texture.pixels = {};
    else if (texture.pixels.empty())
        refuse(texture, "unread-texture",
               equal_ignoring_case(object.class_name, "Texture")
                   ? "has no pixels, as in the packages of a dedicated server"
                   : concat("is a ", excerpt(object.class_name), ", which the game computes as it runs"));
    else if (texture.palette == 0)
        refuse(texture, "bad-texture", "has no palette");
    return texture;
}

std::string_view read_palette(const unr::Package& package, const unr::Object& object) {
    unr::Stream stream(package, object);
    read_properties(stream, object);
    const SourcePos where = stream.position();
    const std::size_t count = stream.checked_count(stream.compact(), bytes_per_color);
    if (count > 256)
        throw Error(where, "bad-palette",
                    concat("the palette ", excerpt(object.name), " has ", count, " colours, and 256 is the most"));
    return stream.take(count * bytes_per_color);
}

Image decode(const Texture& texture, std::string_view palette, bool with_holes) {
    LEVELC_ASSERT(texture.pixels.size() == std::size_t{texture.width} * texture.height);
    Image image{texture.width, texture.height, std::vector<std::uint8_t>(4 * texture.pixels.size())};
    auto out = image.rgba.begin();
    for (const char pixel : texture.pixels) {
        const std::size_t index = static_cast<std::uint8_t>(pixel);
        if (index >= palette.size() / bytes_per_color)
            refuse(texture, "bad-texture",
                   concat("uses colour ", index, " of a palette of ", palette.size() / bytes_per_color));
        if (index != 0 || !with_holes) {
            std::ranges::copy(palette.substr(index * bytes_per_color, 3), out);
            out[3] = 255;
        }
        out += 4;
    }
    return image;
}

}  // namespace levelc::utx
