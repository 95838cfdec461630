#include <levelc/encoding.hpp>

#include <map>

#include "plugins/lemmings/levels/classic_stats.hpp"
#include "plugins/lemmings/lvl/lower.hpp"

namespace levelc::lemmings {
namespace {

constexpr int most_lemmings = 114, most_of_a_skill = 250, longest_minutes = 255;
constexpr int infinite_skill = 99;                  // the most that the panel shows
constexpr int infinite_minutes = (6039 + 59) / 60;  // the editor's "99:99", rounded up

/// NeoLemmix offers only the first ten of these that a level has.
constexpr std::string_view panel_order[] = {"WALKER",     "JUMPER",  "SHIMMIER", "SLIDER",  "CLIMBER", "SWIMMER",
                                            "FLOATER",    "GLIDER",  "DISARMER", "BOMBER",  "STONER",  "BLOCKER",
                                            "PLATFORMER", "BUILDER", "STACKER",  "LASERER", "BASHER",  "FENCER",
                                            "MINER",      "DIGGER",  "CLONER"};
constexpr int panel_size = 10;

int clamped(int value, int most, std::string_view name, SourcePos origin, Losses& losses) {
    const int result = std::clamp(value, 0, most);
    if (result != value)
        losses.add(origin, "out-of-range", concat(name, " is ", value, ", and the classic game takes 0 to ", most),
                   concat("now ", result));
    return result;
}

std::string lower_title(const nxlv::Header& header, Losses& losses) {
    const SourcePos origin = origin_of(header, "TITLE");
    std::string title;
    for (const char c : to_utf8(header.title))
        if ((c & 0xC0) != 0x80)
            title += is_blank(c) ? ' ' : (c & 0x80) != 0 ? '?' : c;
    if (std::ranges::count(title, '?') != std::ranges::count(header.title, '?'))
        losses.add(origin, "title", "the title has letters beyond ASCII", "each is now a question mark");
    if (title.size() > lvl::title_size) {
        title.resize(lvl::title_size);
        losses.add(origin, "title", "the title is longer than 32 characters", concat("cut to ", excerpt(title)));
    }
    return title.empty() ? "Untitled" : title;
}

int lower_minutes(const nxlv::Level& level, Context& context, Losses& losses) {
    const SourcePos origin = origin_of(level.header, "TIME_LIMIT");
    if (level.header.seconds)
        return clamped(*level.header.seconds / 60, longest_minutes, "the time in minutes", origin, losses);
    if (const auto chosen = context.integer("lvl.minutes"); chosen > 0)
        return static_cast<int>(chosen);
    if (level.dialect == nxlv::Dialect::neolemmix)
        losses.add(origin, "time", "the level has no time limit, and a .lvl must have one",
                   concat("it is ", infinite_minutes, " minutes, unless lvl.minutes says otherwise"));
    return infinite_minutes;
}

std::array<int, 8> lower_skills(const nxlv::Level& level, Losses& losses) {
    std::map<std::string_view, const nxlv::Skill*> skills;  // the last of each name
    for (const nxlv::Skill& skill : level.skillset.skills)
        skills[skill.name] = &skill;
    std::map<std::string_view, bool> off_panel;
    for (const std::string_view name : panel_order)
        if (level.dialect == nxlv::Dialect::neolemmix && skills.contains(name))
            off_panel.emplace(name, off_panel.size() >= panel_size);

    std::array<int, 8> counts{};
    for (const auto& [name, skill] : skills) {
        const auto classic = std::ranges::find(nxlv::classic_skills, name);
        // NeoLemmix lists a skill with a count of 0 when a pickup gives it.
        if (off_panel[name] || (skill->count == 0 && level.dialect == nxlv::Dialect::lemmingsjs))
            continue;
        if (classic == nxlv::classic_skills.end()) {
            losses.add(skill->origin, "new-skill", "the classic game lacks a skill", "left out", skill->name);
            continue;
        }
        if (!skill->count)
            losses.add(skill->origin, "skill-count", "a skill is infinite", concat("now ", infinite_skill),
                       skill->name);
        counts[classic - nxlv::classic_skills.begin()] =
            clamped(skill->count.value_or(infinite_skill), most_of_a_skill, name, skill->origin, losses);
    }
    return counts;
}

}  // namespace

lvl::Level lower_header(nxlv::Level& level, Context& context, Losses& losses) {
    nxlv::Header& header = level.header;
    if (header.width > lvl::world_width || header.height > lvl::world_height)
        losses.add(origin_of(header, header.width > lvl::world_width ? "WIDTH" : "HEIGHT"), "size",
                   concat("the level's size is ", header.width, 'x', header.height, ", and the classic world's ",
                          lvl::world_width, 'x', lvl::world_height),
                   "what lies beyond is out of play");
    if (header.rate_locked)
        losses.add(origin_of(header, "SPAWN_INTERVAL_LOCKED"), "locked-interval",
                   "the classic game cannot lock the spawn interval", "the player can raise the rate");
    if (header.save_requirement > header.lemmings)
        losses.add(origin_of(header, "SAVE_REQUIREMENT"), "unwinnable", "more lemmings must be saved than there are",
                   "written as it is");
    fit_time_and_rate(header, losses);

    const auto count = [&](int value, int most, std::string_view key) {
        return clamped(value, most, key, origin_of(header, key), losses);
    };
    return {.release_rate = header.release_rate,
            .lemmings = count(header.lemmings, most_lemmings, "LEMMINGS"),
            .to_save = count(header.save_requirement, most_lemmings, "SAVE_REQUIREMENT"),
            .minutes = lower_minutes(level, context, losses),
            .skills = lower_skills(level, losses),
            .special_picture = count(header.special_picture, 0xFFFF, "SPECIAL_PICTURE"),
            .superlemming = header.superlemming ? lvl::superlemming_on : 0,
            .title = lower_title(header, losses),
            .origin = origin_of(header)};
}

}  // namespace levelc::lemmings
