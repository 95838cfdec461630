#include "formats/wad/wad.hpp"

#include "formats/image/image.hpp"

#include <levelc/bytes.hpp>

namespace levelc::wad {
namespace {

constexpr std::size_t max_entries = 65'536;
constexpr std::size_t entry_size = 32, name_size = 16;
constexpr std::uint8_t palette_type = 0x40, half_life_texture_type = 0x43, quake_texture_type = 0x44;

}  // namespace

MipTexture mip_texture_at(std::string_view bytes, SourcePos origin) {
    const std::uint64_t start = origin.offset;
    ByteReader reader(bytes, origin.file);
    reader.seek(start + name_size);
    const SourcePos size_origin = reader.position();
    const auto width = reader.get<std::uint32_t>();
    const auto height = reader.get<std::uint32_t>();
    const auto full = reader.get<std::uint32_t>();
    reader.take(8);  // half and quarter size
    return {bytes, origin.file, checked_image_size(width, height, size_origin), start + full,
            start + reader.get<std::uint32_t>()};
}

Image decode(const MipTexture& texture, std::string_view name, std::optional<std::string_view> shared_palette) {
    ByteReader reader(texture.bytes, texture.file);
    reader.seek(texture.full_offset);
    const SourcePos origin = reader.position();
    const std::string_view indices = reader.take(pixel_count(texture.size));

    std::string_view triples = shared_palette.value_or("");
    if (!shared_palette) {
        reader.seek(texture.eighth_offset + std::size_t{texture.size.width / 8} * (texture.size.height / 8));
        triples = reader.take(3 * std::min<std::size_t>(reader.get<std::uint16_t>(), 256));
    }
    std::vector<Color> colors;
    for (ByteReader palette(triples, texture.file); palette.remaining() >= 3;)
        colors.push_back({palette.get<std::uint8_t>(), palette.get<std::uint8_t>(), palette.get<std::uint8_t>()});
    if (name.starts_with('{') && colors.size() > 255)
        colors[255] = {0, 0, 0, 0};

    Image image = blank_image(texture.size);
    for (std::size_t pixel = 0; pixel < indices.size(); ++pixel)
        set_pixel(image, pixel, palette_color(colors, static_cast<std::uint8_t>(indices[pixel]), origin));
    return image;
}

struct Archive::Entry {
    std::uint64_t offset = 0, size = 0;
    std::uint8_t type = 0, compression = 0;
    std::string_view name{};
};

Archive::Archive(std::string_view bytes, FileId file) : bytes_(bytes), file_(file), quake_(bytes.starts_with("WAD2")) {
    if (bytes.starts_with("IWAD") || bytes.starts_with("PWAD"))
        throw Error(at_offset(file, 0), "bad-wad", "this is a Doom WAD; textures come from WAD2 and WAD3 archives");
    if (!quake_ && !bytes.starts_with("WAD3"))
        throw Error(at_offset(file, 0), "bad-wad", "this is not a WAD2 or WAD3 archive");
    ByteReader reader(bytes, file);
    reader.seek(4);
    entry_count_ = reader.get<std::uint32_t>();
    if (entry_count_ > max_entries)
        throw Error(at_offset(file, 4), "bad-wad",
                    concat("the archive has ", entry_count_, " entries; the limit is ", max_entries));
    directory_offset_ = reader.get<std::uint32_t>();
    reader.seek(directory_offset_);
    reader.require(entry_count_, entry_size);
}

std::vector<std::string_view> Archive::texture_names() const {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < entry_count_; ++i)
        if (const Entry each = entry(i); is_texture(each))
            names.push_back(each.name);
    return names;
}

ImageSize Archive::size(std::string_view name) const { return texture(name).size; }

std::optional<std::string_view> Archive::palette() const {
    for (std::size_t i = 0; i < entry_count_; ++i) {
        const Entry each = entry(i);
        if (each.type == palette_type && each.size == palette_size && each.offset + each.size <= bytes_.size())
            return bytes_.substr(each.offset, palette_size);
    }
    return std::nullopt;
}

Image Archive::decode(std::string_view name, std::string_view shared_palette) const {
    return wad::decode(texture(name), name, quake_ ? std::optional(shared_palette) : std::nullopt);
}

Archive::Entry Archive::entry(std::size_t index) const {
    ByteReader reader(bytes_.substr(directory_offset_ + index * entry_size, entry_size), file_);
    Entry result;
    result.offset = reader.get<std::uint32_t>();
    result.size = reader.get<std::uint32_t>();
    reader.take(4);  // its size when unpacked
    result.type = reader.get<std::uint8_t>();
    result.compression = reader.get<std::uint8_t>();
    reader.take(2);
    const std::string_view padded_name = reader.take(name_size);
    result.name = padded_name.substr(0, padded_name.find('\0'));
    return result;
}

bool Archive::is_texture(const Entry& entry) const {
    return entry.type == (quake_ ? quake_texture_type : half_life_texture_type) && !entry.name.empty();
}

MipTexture Archive::texture(std::string_view name) const {
    for (std::size_t i = 0; i < entry_count_; ++i) {
        const Entry each = entry(i);
        if (!is_texture(each) || each.name != name)
            continue;
        if (each.compression != 0)
            throw Error(at_offset(file_, each.offset + name_size), "bad-wad",
                        concat("the texture ", excerpt(name), " is compressed, which is not supported"));
        return mip_texture_at(bytes_, at_offset(file_, each.offset));
    }
    throw Error({.file = file_}, "bad-wad", concat("the archive has no texture ", excerpt(name)));
}

}  // namespace levelc::wad
