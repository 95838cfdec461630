// BSPX is a second directory, of named lumps, at the first multiple of four after the ordinary ones. Most of them only
// add to the level. Those read here change what the ordinary lumps mean, or hold the light's colours.
#include "formats/bsp/parts.hpp"

#include <map>

namespace levelc::bsp {
namespace {

using NamedLumps = std::map<std::string, Lump>;

NamedLumps find_extensions(std::span<const Lump> lumps) {
    constexpr std::size_t name_size = 24, most_lumps = 1024;
    const std::string_view bytes = lumps[0].file_bytes;
    std::size_t end = 0;
    for (const Lump& lump : lumps)
        end = std::max(end, (lump.offset + lump.size + 3) / 4 * 4);
    if (end >= bytes.size() || !bytes.substr(end).starts_with("BSPX"))
        return {};
    Fields directory(bytes, lumps[0].file);
    directory.seek(end + 4);
    const auto count = directory.get<std::uint32_t>();
    require_within(count, most_lumps, "BSPX lumps", at_offset(lumps[0].file, end + 4));
    NamedLumps found;
    for (std::uint32_t i = 0; i < count; ++i) {
        std::string name = directory.name(name_size);
        found.emplace(std::move(name), take_lump(directory, bytes));
    }
    return found;
}

void read_own_mappings(const Lump& lump, std::span<Face> faces) {
    Fields fields = lump.fields();
    for (Face& face : faces) {
        face.light.own_size = {fields.get<std::uint16_t>(), fields.get<std::uint16_t>()};
        const auto offset = fields.get<std::int32_t>();
        const bool is_lit = offset >= 0 && face.light.own_size.width > 0 && face.light.own_size.height > 0;
        face.light.offset = is_lit ? static_cast<Index>(offset) : none;
        face.light.own_mapping = take_projection(fields);
    }
}

void read_sample_spacings(const Lump& lump, std::span<Face> faces) {
    constexpr std::size_t shifts = 16;
    Fields fields = lump.fields();
    for (Face& face : faces)
        face.light.texels_apart = 1U << fields.index<std::uint8_t>(shifts, "lightmap scale");
}

}  // namespace

void read_extensions(std::span<const Lump> lumps, Level& level) {
    const NamedLumps found = find_extensions(lumps);
    if (found.contains("DECOUPLED_LM"))
        read_own_mappings(found.at("DECOUPLED_LM"), level.faces);
    else if (found.contains("LMSHIFT") && !found.contains("LMOFFSET"))  // with that, the faces keep ordinary light too
        read_sample_spacings(found.at("LMSHIFT"), level.faces);
    if (level.game == Game::quake && found.contains("RGBLIGHTING"))
        level.light_colors = found.at("RGBLIGHTING").bytes();
}

}  // namespace levelc::bsp
