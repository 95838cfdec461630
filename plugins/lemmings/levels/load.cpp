#include "plugins/lemmings/levels/load.hpp"

#include <numeric>

#include "plugins/lemmings/levels/game_files.hpp"
#include "plugins/lemmings/levels/scene.hpp"

namespace levelc::lemmings {
namespace {

nxlv::Source source_at(SourcePos origin) { return {.entry = {.origin = origin}}; }

template <class Record>
nxlv::Piece piece_from_record(const Record& record, const Style& style) {
    return {.style = style.editor_name(),
            .name = concat(record.id),
            .x = record.x,
            .y = record.y,
            .flip_vertical = record.upside_down,
            .no_overwrite = record.no_overwrite,
            .source = source_at(record.slot.origin)};
}

nxlv::Header header_from_classic(const lvl::Level& classic, const Style& style) {
    std::string title = classic.title;
    std::ranges::replace_if(title, is_blank, ' ');
    return {.title = std::string(trimmed(title)),
            .style = style.editor_name(),
            .lemmings = classic.lemmings,
            .save_requirement = classic.to_save,
            .seconds = classic.minutes > 0 ? std::optional(classic.minutes * 60) : std::nullopt,
            .release_rate = classic.release_rate,
            .superlemming = classic.superlemming == lvl::superlemming_on,
            .special_picture = classic.special_picture,
            .width = lvl::world_width,
            .height = lvl::world_height,
            .view_left = classic.view_left,
            .source = source_at(classic.origin)};
}

nxlv::Level level_from_classic(const lvl::Level& classic, const Style& style) {
    nxlv::Level level{.dialect = nxlv::Dialect::lemmingsjs, .header = header_from_classic(classic, style)};
    for (std::size_t i = 0; i < classic.skills.size(); ++i)
        level.skillset.skills.push_back({std::string(nxlv::classic_skills[i]), classic.skills[i], classic.origin});
    for (const lvl::Object& object : classic.objects)
        level.gadgets.emplace_back(piece_from_record(object, style)).only_on_terrain = object.only_on_terrain;
    for (const lvl::Terrain& terrain : classic.terrain)
        level.terrain.emplace_back(piece_from_record(terrain, style)).erase = terrain.erase;
    for (const lvl::Steel& steel : classic.steel)
        level.steel.push_back({steel.x, steel.y, steel.width, steel.height, source_at(steel.slot.origin)});
    return level;
}

/// NeoLemmix stops reading at a `$END` that closes nothing; LemmingsJS skips it.
void settle_stray_end(nxlv::Entry& root, nxlv::Dialect dialect) {
    const auto stray = std::ranges::find(root.properties, nxlv::stray_end, &Property::key);
    if (stray != root.properties.end() && dialect == nxlv::Dialect::neolemmix) {
        std::erase_if(root.sections, [&](const nxlv::Entry& entry) { return entry.origin.line > stray->origin.line; });
        root.properties.erase(stray, root.properties.end());
    }
    nxlv::erase(root, nxlv::stray_end);
}

}  // namespace

Loaded load_level(const Scene& scene, Context& context) {
    Loaded loaded{.registry = load_registry(context)};
    if (is_classic(scene)) {
        const lvl::Level classic = classic_level_of(scene);
        loaded.style = style_of_classic_level(loaded.registry, classic.ground, context);
        loaded.level = level_from_classic(classic, loaded.style);
        return loaded;
    }
    nxlv::Document document = document_of(scene);
    settle_stray_end(document.root, dialect_of(scene));
    if (nxlv::has_obsolete_syntax(document))
        nxlv::modernize(document);
    loaded.level = nxlv::interpret(std::move(document), dialect_of(scene));
    loaded.style = choose_style(loaded.registry, loaded.level, game_of(context));
    return loaded;
}

std::vector<std::size_t> wanted_levels(std::size_t count, const File& pack, Context& context) {
    const std::int64_t wanted = context.integer("lvl.index");
    if (std::cmp_greater_equal(wanted, count))
        throw Error({.file = pack.id}, "no-such-level",
                    concat("lvl.index is ", wanted, ", and the pack's levels run from 0 to ", count - 1));
    if (wanted >= 0)
        return {static_cast<std::size_t>(wanted)};
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), std::size_t{0});
    return all;
}

}  // namespace levelc::lemmings
