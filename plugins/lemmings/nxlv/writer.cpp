#include "plugins/lemmings/levels/classic_stats.hpp"
#include "plugins/lemmings/levels/game_files.hpp"
#include "plugins/lemmings/levels/load.hpp"
#include "plugins/lemmings/levels/scene.hpp"
#include "plugins/lemmings/levels/special_pictures.hpp"
#include "plugins/lemmings/levels/steel.hpp"
#include "plugins/lemmings/levels/translate.hpp"
#include "plugins/lemmings/nxlv/nxlv.hpp"

namespace levelc::lemmings {
namespace {

using nxlv::Dialect;

/// What the classic game does, and a .nxlv cannot say.
void check_classic(const lvl::Level& classic, const Style& style, Dialect dialect, Losses& losses) {
    if (classic.special_picture != 0 &&
        (dialect != Dialect::neolemmix || find_special_picture(classic.special_picture) == nullptr))
        losses.add(classic.origin, "special-picture",
                   concat("the level's terrain is the picture ", special_file_name(classic.special_picture)),
                   "noted as SPECIAL_PICTURE, which no editor draws");
    if (classic.superlemming == lvl::superlemming_on)
        losses.add(classic.origin, "superlemming", "the level runs at superlemming speed",
                   "noted as SUPERLEMMING, which only SuperLemmix heeds");
    for (std::size_t i = 0; i < classic.objects.size(); ++i) {
        const lvl::Object& object = classic.objects[i];
        const PieceInfo* info = find_piece(style, PieceKind::gadget, object.id);
        const bool wakes = object.slot.index >= lvl::trigger_slots && object.slot.index != none &&
                           (dialect == Dialect::neolemmix || i < lvl::trigger_slots);
        if (wakes && info != nullptr && info->effect != Effect::none)
            losses.add(object.slot.origin, "trigger-slot", "an object past the 16th slot is only a picture",
                       "its trigger now works", info->name);
    }
}

void place_special_picture(nxlv::Level& level, Context& context) {
    const SpecialPicture* picture = find_special_picture(level.header.special_picture);
    if (picture == nullptr)
        return;
    level.terrain.insert(level.terrain.begin(), piece_of(*picture));
    level.header.special_picture = 0;
    context.note(origin_of(level.header), "special-picture",
                 concat(special_file_name(picture->number), " is taken to be the DOS game's, which is NeoLemmix's ",
                        full_name(level.terrain.front())));
}

void translate_to_neolemmix(nxlv::Level& level, const Style& style, Losses& losses) {
    constexpr int most_skills = 99, longest_time = 5999;
    Losses foreseen;  // name_pieces reports these pieces
    nxlv::Level numbered = level;
    number_pieces(numbered, style, Unknown::drop, foreseen);
    const auto pieces = steel_pieces(numbered, style);
    for (const nxlv::Steel& area : uncovered(level.steel, pieces))
        losses.add(origin_of(area), "steel", "NeoLemmix has steel only where there is a steel piece", "area left out");
    for (const nxlv::Steel& piece : uncovered(pieces, level.steel))
        losses.add(origin_of(piece), "steel", "a steel piece lies outside the steel areas", "it is now steel");
    level.steel.clear();

    name_pieces(level, style, losses);
    for (const nxlv::Skill& skill : level.skillset.skills)
        if (skill.count > most_skills)
            losses.add(skill.origin, "skill-count", "NeoLemmix counts skills up to 99", "now infinite", skill.name);
    std::erase_if(level.skillset.skills, [](const nxlv::Skill& skill) { return skill.count == 0; });

    nxlv::Header& header = level.header;
    if (header.seconds > longest_time)
        header.seconds.reset();
    if (header.theme.empty())
        header.theme = style.theme;
    header.style.clear();
}

void translate_to_lemmingsjs(nxlv::Level& level, const Style& style, Losses& losses) {
    number_pieces(level, style, Unknown::keep, losses);
    const auto steel = cover(steel_pieces({.dialect = Dialect::lemmingsjs, .terrain = level.terrain}, style));
    level.steel.insert(level.steel.end(), steel.begin(), steel.end());
    fit_time_and_rate(level.header, losses);
    level.header.style = style.editor_name();
}

nxlv::Document translated(const Scene& scene, Dialect dialect, Context& context) {
    auto [level, registry, style] = load_level(scene, context);
    Losses losses;
    if (is_classic(scene))
        check_classic(classic_level_of(scene), style, dialect, losses);
    if (is_classic(scene) && dialect == Dialect::neolemmix)
        level.header.width = lvl::playable_width;  // its edges are deadly, so the difference matters
    if (dialect == Dialect::neolemmix) {
        translate_to_neolemmix(level, style, losses);
        place_special_picture(level, context);
    } else if (level.dialect == Dialect::neolemmix) {
        replace_foreign_gadgets(level, registry, style, losses);
        translate_to_lemmingsjs(level, style, losses);
    }
    losses.report(context);
    context.summarize(concat("style ", style.name));
    return nxlv::compose(std::move(level), dialect);
}

}  // namespace

void write_nxlv(const Scene& scene, WriteContext& context) {
    const Dialect dialect = dialect_named(context.text("nxlv.dialect")).value_or(dialect_of(scene));
    const bool as_read = !is_classic(scene) && dialect == dialect_of(scene);
    context.summarize(concat(dialect_name(dialect), " dialect"));
    context.write(nxlv::print(as_read ? document_of(scene) : translated(scene, dialect, context)));
}

void write_registry(const Scene& /*scene*/, WriteContext& context) { context.write(to_yaml(load_registry(context))); }

}  // namespace levelc::lemmings
