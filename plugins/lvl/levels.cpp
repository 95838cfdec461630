#include "formats/lvl/dat.hpp"
#include "plugins/common/lemmings/scene.hpp"
#include "plugins/lvl/lower.hpp"
#include "plugins/lvl/lvl.hpp"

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

}  // namespace

bool is_lvl(std::string_view bytes) {
    // There is no signature, but the first four words are small numbers.
    return bytes.size() == lvl::file_size && (bytes[0] | bytes[2] | bytes[4] | bytes[6]) == 0 &&
           !lvl::is_container(bytes);
}

Scene read_lvl(const File& file, Context& /*context*/) { return to_scene(lvl::parse(file.bytes, file.id)); }

std::vector<Scene> read_pack(const File& file, Context& context) {
    const std::vector<lvl::Section> sections = lvl::unpack(file.bytes, file.id);
    const std::int64_t wanted = context.integer("lvl.index");
    if (std::cmp_greater_equal(wanted, sections.size()))
        throw Error({.file = file.id}, "no-such-level",
                    concat("lvl.index is ", wanted, ", and the pack's levels run from 0 to ", sections.size() - 1));
    std::vector<Scene> scenes;
    for (std::size_t i = 0; i < sections.size(); ++i)
        if (wanted < 0 || std::cmp_equal(i, wanted))
            scenes.push_back(read_packed_level(sections[i], i));
    return scenes;
}

void write_lvl(const Scene& scene, WriteContext& context) {
    const auto level = is_classic(scene) ? classic_level_of(scene) : lower_level(load_level(scene, context), context);
    if (!level)
        return;
    context.write(lvl::print(*level));
    context.summarize(concat("ground set ", level->ground, ", ",
                             counted(level->terrain.size(), "terrain piece", "terrain pieces"), ", ",
                             counted(level->objects.size(), "object", "objects"), ", ",
                             counted(level->steel.size(), "steel area", "steel areas")));
}

}  // namespace levelc::lemmings
