#include "plugins/ds/lun/grf.hpp"

#include "plugins/ds/compiler/lone_textures.hpp"
#include "plugins/ds/compiler/report.hpp"

#include <levelc/bytes.hpp>

namespace levelc::lun {
namespace {

std::string riff_chunk(std::string_view id, std::string_view data) {
    std::string chunk(id);
    put<std::uint32_t>(chunk, static_cast<std::uint32_t>(data.size()));
    return chunk.append(data);
}

/// Data starts with the word that the BIOS's unpackers take: its size, over a method of 0 for none. No words, no chunk.
std::string data_chunk(std::string_view id, lunx::Words words) {
    if (words.empty())
        return "";
    words.insert(words.begin(), static_cast<std::uint32_t>(4 * words.size() << 8U));
    return riff_chunk(id, lunx::to_bytes(words));
}

/// The bits of a texel, or a code for the formats that have no such number.
std::uint16_t depth_of(lunx::Format format) {
    using enum lunx::Format;
    return format == a3i5         ? 129
           : format == compressed ? 130
                                  : static_cast<std::uint16_t>(texel_bytes(format, {8, 8}) / 8);
}

std::string grf_of(const lunx::Texture& texture) {
    constexpr std::uint16_t version = 2, first_color_is_clear = 1, no_map = 0;
    const auto colors = static_cast<std::uint16_t>(2 * texture.palette.size());
    std::string header;
    for (const std::uint16_t field : {version, depth_of(texture.format), no_map, no_map, colors})
        put<std::uint16_t>(header, field);
    header.append("\1\1\1\1");  // tiles and metatiles are single texels
    put<std::uint16_t>(header, (texture_parameters(texture) >> 29U & 1U) != 0 ? first_color_is_clear : 0);
    put<std::uint32_t>(header, texture.size.width);
    put<std::uint32_t>(header, texture.size.height);
    return riff_chunk("RIFF", concat("GRF ", riff_chunk("HDRX", header), data_chunk("GFX ", texture.texels),
                                     data_chunk("PIDX", texture.block_palettes), data_chunk("PAL ", texture.palette)));
}

}  // namespace

void write_grf(const Scene& scene, WriteContext& context) {
    const auto lone = lunx::lone_textures_of(scene, context);
    if (lone->textures.empty())
        throw Error({context.input().id}, "no-textures", "the level has no texture to write");
    context.write(grf_of(lone->textures[0]));
    for (std::size_t i = 1; i < lone->textures.size(); ++i)
        context.write_side_file(concat(stem_of(context.output_path()), '_', i, ".grf"), grf_of(lone->textures[i]));
    report_textures(lone->fits, context);
}

}  // namespace levelc::lun
