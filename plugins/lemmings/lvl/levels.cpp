#include "formats/lvl/dat.hpp"
#include "plugins/lemmings/levels/game_files.hpp"
#include "plugins/lemmings/levels/scene.hpp"
#include "plugins/lemmings/lvl/lower.hpp"
#include "plugins/lemmings/lvl/lvl.hpp"

namespace levelc::lemmings {
namespace {

Scene read_packed_level(const lvl::Section& section, std::size_t index) {
    if (section.bytes.size() != lvl::file_size)
        throw Error(section.origin, "not-a-level",
                    concat("section ", index, " unpacks to ", section.bytes.size(), " bytes, and a level has ",
                           lvl::file_size, "; for a VGAGRx.DAT's pieces, give its GROUNDxO.DAT"));
    Scene scene = to_scene(lvl::parse(section.bytes));
    // An offset in the unpacked bytes would point at nothing in the file.
    for (Entity& entity : scene.entities) {
        entity.origin = section.origin;
        for (Property& property : entity.properties)
            property.origin = section.origin;
    }
    scene.name = concat(index);
    return scene;
}

/// LEVEL003.DAT for LEVEL001.DAT and 2. A name with no number counts as 0.
std::string later_pack_name(std::string_view first, std::size_t steps) {
    constexpr std::size_t digits = 3;
    const std::string_view stem = stem_of(first);
    std::size_t start = stem.size();
    while (start > 0 && stem.size() - start < digits && is_digit(stem[start - 1]))
        --start;
    const std::string number = concat(parse_number<std::size_t>(stem.substr(start)).value_or(0) + steps);
    return concat(stem.substr(0, start), std::string(digits - std::min(digits, number.size()), '0'), number,
                  first.substr(stem.size()));
}

}  // namespace

bool is_lvl(std::string_view bytes) {
    // There is no signature, but the first four words are small numbers.
    return bytes.size() == lvl::file_size && (bytes[0] | bytes[2] | bytes[4] | bytes[6]) == 0 &&
           !lvl::is_container(bytes);
}

Scene read_lvl(const File& file, Context& /*context*/) { return to_scene(lvl::parse(file.bytes, file.id)); }

std::vector<Scene> read_pack(const File& file, Context& context) {
    const std::vector<lvl::Section> sections = lvl::unpack(file.bytes, file.id);
    std::vector<Scene> scenes;
    for (const std::size_t index : wanted_levels(sections.size(), file, context))
        scenes.push_back(read_packed_level(sections[index], index));
    return scenes;
}

void write_lvl(const Scene& scene, WriteContext& context) {
    std::optional<lvl::Level> level;
    if (is_classic(scene)) {
        level = classic_level_of(scene);
    } else {
        Loaded loaded = load_level(scene, context);
        context.summarize(concat("style ", loaded.style.name));
        level = lower_level(std::move(loaded), game_of(context), "losses", context);
    }
    if (!level)
        return;
    context.write(lvl::print(*level));
    context.summarize(concat("ground set ", level->ground, ", ",
                             counted(level->terrain.size(), "terrain piece", "terrain pieces"), ", ",
                             counted(level->objects.size(), "object", "objects"), ", ",
                             counted(level->steel.size(), "steel area", "steel areas")));
}

void write_pack(std::span<const Scene> scenes, WriteContext& context) {
    const auto asked = static_cast<std::size_t>(context.integer("lvl.per_file"));
    const std::size_t per_file = asked > 0 ? asked : scenes.size();
    if (per_file > lvl::max_sections)
        throw Error({}, "limit",
                    concat("a pack holds ", lvl::max_sections, " levels, and there are ", scenes.size(),
                           "; lvl.per_file spreads them over several"));

    const Game game = game_of(context.output_path(), context);
    std::vector<std::string> files;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        if (i % per_file == 0)
            files.emplace_back();
        const auto level = is_classic(scenes[i])
                               ? classic_level_of(scenes[i])
                               : lower_level(load_level(scenes[i], context), game, concat("pack_losses.", i), context);
        if (level)  // otherwise an error is reported, and the host writes nothing
            files.back() += lvl::pack_section(lvl::print(*level));
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (i == 0)
            context.write(std::move(files[i]));
        else
            context.write_side_file(later_pack_name(file_name_of(context.output_path()), i), std::move(files[i]));
    }
    context.summarize(counted(files.size(), "pack", "packs"));
}

}  // namespace levelc::lemmings
