#include "plugins/ds/lunx/info.hpp"

#include "plugins/ds/compiler/fixed.hpp"
#include "plugins/ds/compiler/report.hpp"

#include <levelc/entity.hpp>

namespace levelc::lunx {
namespace {

constexpr std::string_view description_name = "lunx.description";

/// A ROM is searched for what starts like a level. After this many that turn out to be none, the search ends.
constexpr int most_false_starts = 256;

/// Up to its first control character, and of a length that suits a line.
std::string_view name_at(const lunx_level& level, std::uint32_t offset) {
    constexpr std::size_t longest = 200;
    const char* name = level.strings + offset;
    std::size_t size = 0;
    while (size < longest && static_cast<unsigned char>(name[size]) >= ' ')
        ++size;
    return {name, size};
}

void append_textures(std::string& text, const lunx_level& level) {
    append(text, "textures: ", lunx_count(&level, LUNX_TEXTURES), '\n');
    for (std::uint32_t i = 0; i < lunx_count(&level, LUNX_TEXTURES); ++i) {
        const lunx_texture& texture = level.textures[i];
        const ImageSize size = size_in(texture.parameters);
        const std::string number = concat(i);
        append(text, std::string(8 - std::min<std::size_t>(number.size(), 8), ' '), number, "  ",
               name_at(level, texture.name), ": ", storage_text(size, format_in(texture.parameters)));
        if (size.width != texture.source_width || size.height != texture.source_height)
            append(text, ", from ", texture.source_width, 'x', texture.source_height);
        const lunx_surface surface = level.surfaces != nullptr ? level.surfaces[i] : lunx_surface{};
        append(text, surface.frames.count > 0 ? concat(", ", surface.frames.count, " frames") : "",
               surface.alternates.count > 0 ? ", switches" : "", surface.sky.count > 0 ? ", sky" : "",
               surface.sway > 0 ? ", liquid" : "", '\n');
    }
}

std::string description_of(const lunx_level& level) {
    const lunx_header& header = *level.header;
    const auto count = [&](int section) { return std::uint64_t{lunx_count(&level, section)}; };
    std::string text = concat("version: ", header.version, "\nmain memory: ", header.size, " bytes, of which ",
                              4 * count(LUNX_LISTS), " are display lists\nvideo memory: ", 4 * count(LUNX_TEXELS),
                              " bytes of texels and ", 4 * count(LUNX_PALETTES), " of palettes\n");
    append(text, "bounds: ", to_text(from_fixed(level.models[0].box.min)), " to ",
           to_text(from_fixed(level.models[0].box.max)), ", with ", header.up_axis == 1 ? 'Y' : 'Z',
           " up and vertices in steps of ", static_cast<double>(1U << header.vertex_shift) / LUNX_ONE, '\n');
    append(text, "cells: ", count(LUNX_CELLS), "\nzones: ", level.table_counts[LUNX_ZONES],
           "\nbatches: ", count(LUNX_BATCHES), "\nbrush entities: ", count(LUNX_MODELS) - 1,
           "\ncollision brushes: ", count(LUNX_BRUSHES), "\nmeshes: ", level.table_counts[LUNX_MESHES],
           "\nlight probes: ", level.table_counts[LUNX_PROBES], '\n');
    append(text, "fog: ", level.atmosphere != nullptr && level.atmosphere->fog_control != 0 ? "yes" : "no", '\n');
    if (level.far_distance > 0)
        append(text, "far limit: ", 1.0 * level.far_distance / LUNX_ONE, '\n');
    append_textures(text, level);
    return text;
}

Scene scene_of(const lunx_level& level, std::string_view further_lines) {
    Scene scene{.kind = "ds-level"};
    for (const lunx_entity& entity : std::span(level.entities, lunx_count(&level, LUNX_ENTITIES)))
        scene.entities.push_back({.class_name = std::string(name_at(level, entity.class_name))});
    scene.attachments.push_back({std::string(description_name), concat(further_lines, description_of(level))});
    return scene;
}

}  // namespace

bool is_lunx(std::string_view bytes) { return bytes.starts_with("LUNX"); }

Scene read_lunx(const File& file, Context& /*context*/) {
    const Words words = to_words(file.bytes);
    lunx_level level{};
    switch (lunx_open(&level, words.data(), 4 * words.size())) {
        case LUNX_OK:
            return scene_of(level, "");
        case LUNX_OTHER_VERSION:
            throw Error(at_offset(file.id, 4), "bad-version",
                        concat("this .lunx has version ", words[1], ", and levelc knows 1 to 3"));
        case LUNX_DAMAGED:
            throw Error(at_offset(file.id, 8), "damaged",
                        words.size() > 2 && words[2] > file.bytes.size()
                            ? concat("the .lunx is cut short: it has ", file.bytes.size(), " of ", words[2], " bytes")
                            : "the .lunx is damaged: an offset or an index in it is out of range");
        default:
            throw Error(at_offset(file.id, 0), "bad-magic",
                        "this is not a .lunx, which starts with LUNX and a version");
    }
}

std::vector<Scene> read_rom(const File& file, Context& /*context*/) {
    constexpr std::size_t title_size = 12;
    const std::string_view title = file.bytes.substr(0, std::min(title_size, file.bytes.find('\0')));
    const Words words = to_words(file.bytes);
    std::vector<Scene> scenes;
    int false_starts = 0;
    for (std::size_t at = 0; at < words.size() && false_starts < most_false_starts; ++at) {
        lunx_level level{};
        if (words[at] != LUNX_MAGIC)
            continue;
        if (lunx_open(&level, &words[at], 4 * (words.size() - at)) != LUNX_OK ||
            level.header->size < sizeof(lunx_header)) {
            ++false_starts;
            continue;
        }
        scenes.push_back(scene_of(level, concat("ROM: ", excerpt(title), ", ", file.bytes.size(),
                                                " bytes, with this level at offset ", 4 * at, '\n')));
        at += level.header->size / 4 - 1;
    }
    if (scenes.empty())
        throw Error({file.id}, "no-level", "this ROM holds no .lunx level, or a damaged one");
    for (std::size_t i = 0; i < scenes.size() && scenes.size() > 1; ++i)
        scenes[i].name = concat("level", i + 1);
    return scenes;
}

std::string describe_level(const Scene& scene, Context& /*context*/) {
    const Attachment* description = find_attachment(scene.attachments, description_name);
    return description != nullptr ? description->bytes : "";
}

}  // namespace levelc::lunx
