#include "formats/nxlv/fields.hpp"

#include <levelc/text.hpp>

#include <map>
#include <span>

#include "formats/nxlv/lines.hpp"

namespace levelc::nxlv {
namespace {

constexpr int slowest_classic_interval = 53, longest_time = 5999, most_minutes = 255;

constexpr std::pair<std::string_view, std::string_view> old_spellings[] = {
    {"STYLE", "COLLECTION"},
    {"SAVE_REQUIREMENT", "REQUIREMENT"},
    {"SPAWN_INTERVAL_LOCKED", "RELEASE_RATE_LOCKED"},
    {"FLIP_HORIZONTAL", "FLIP_LEMMING"},
};

/// How the entry spells `key`.
std::string_view spelling(const Entry& entry, std::string_view key) {
    for (const auto& [current, old] : old_spellings)
        if (key == current && find(entry, key) == nullptr && find(entry, old) != nullptr)
            return old;
    return key;
}

bool is_infinite(std::string_view value) { return equal_ignoring_case(value, "infinite"); }

/// Fills fields from an entry. A missing key leaves its field alone.
struct FieldReader {
    const Entry& entry;
    Dialect dialect;

    void operator()(std::string_view key, std::string& field) const { field = text_of(entry, spelling(entry, key)); }
    void operator()(std::string_view key, std::optional<int>& field) const { field = number_of(entry, key); }
    void operator()(std::string_view key, int& field, bool /*required*/ = false) const {
        field = number_of(entry, spelling(entry, key)).value_or(field);
    }
    void operator()(std::string_view key, bool& field) const {
        const Property* flag = find(entry, spelling(entry, key));
        field = flag != nullptr &&
                (dialect == Dialect::neolemmix || (flag->value != "0" && !equal_ignoring_case(flag->value, "false")));
    }
};

/// Writes the fields that the entry does not say already, or all of them.
struct FieldWriter {
    FieldWriter(Source& source, Dialects dialects)
        : entry(source.entry), dialect(dialects.to), anew(dialects.from != dialects.to || source.order == none) {}

    void operator()(std::string_view key, const std::string& field) const {
        put(key, field, field.empty() ? std::nullopt : std::optional(field));
    }
    void operator()(std::string_view key, const std::optional<int>& field) const {
        put(key, field, field ? std::optional(concat(*field)) : std::nullopt);
    }
    void operator()(std::string_view key, int field, bool required = false) const {
        put(key, field, field != 0 || required ? std::optional(concat(field)) : std::nullopt);
    }
    void operator()(std::string_view key, bool field) const {
        put(key, field, field ? std::optional<std::string>(dialect == Dialect::neolemmix ? "" : "true") : std::nullopt);
    }

    template <class Field>
    void put(std::string_view key, const Field& field, std::optional<std::string> value) const {
        Field old{};
        FieldReader{entry, dialect}(key, old);
        if (anew || old != field)
            write(key, std::move(value));
    }

    /// Nothing for a value removes the key.
    void write(std::string_view key, std::optional<std::string> value) const {
        const std::string_view old_key = spelling(entry, key);
        for (Property& property : entry.properties)
            if (property.key == old_key)
                property.key = key;
        if (value)
            set(entry, key, std::move(*value));
        else
            erase(entry, key);
    }

    Entry& entry;
    Dialect dialect;
    bool anew;
};

/// Collects the keys that the fields stand for.
struct KeyLister {
    std::vector<std::string_view>& keys;

    void operator()(std::string_view key, const auto&... /*field*/) const { keys.push_back(key); }
};

constexpr bool always = true;

// The fields that mean the same in both dialects, listed once for reading, writing and telling unknown keys.

template <class AnyHeader>
void header_fields(AnyHeader& header, const auto& field) {
    field("TITLE", header.title);
    field("AUTHOR", header.author);
    field("STYLE", header.style);
    field("THEME", header.theme);
    field("MUSIC", header.music);
    field("BACKGROUND", header.background);
    field("SPECIAL_PICTURE", header.special_picture);
    field("LEMMINGS", header.lemmings, always);
    field("SAVE_REQUIREMENT", header.save_requirement, always);
    field("SPAWN_INTERVAL_LOCKED", header.rate_locked);
    field("SUPERLEMMING", header.superlemming);
}

template <class AnyPiece>
void piece_fields(AnyPiece& piece, const auto& field) {
    field("STYLE", piece.style);
    field("PIECE", piece.name);
    field("X", piece.x, always);
    field("Y", piece.y, always);
    field("WIDTH", piece.width);
    field("HEIGHT", piece.height);
    field("FLIP_HORIZONTAL", piece.flip_horizontal);
    field("FLIP_VERTICAL", piece.flip_vertical);
    field("NO_OVERWRITE", piece.no_overwrite);
    field("ERASE", piece.erase);
    field("ONE_WAY", piece.one_way);
    field("ONLY_ON_TERRAIN", piece.only_on_terrain);
    field("SKILL", piece.skill);
    field("LEMMINGS", piece.lemmings);
    field("PAIRING", piece.pairing);
}

void group_fields(Group& group, const auto& field) {
    field("NAME", group.name);
    field("STEEL", group.steel);
}

void steel_fields(Steel& steel, const auto& field) {
    field("X", steel.x, always);
    field("Y", steel.y, always);
    field("WIDTH", steel.width, always);
    field("HEIGHT", steel.height, always);
}

std::vector<Property> properties_other_than(std::span<const std::string_view> keys, const Entry& entry) {
    std::vector<Property> others;
    for (const Property& property : entry.properties) {
        const auto is_it = [&](const auto& pair) { return pair.second == property.key; };
        if (std::ranges::find(keys, property.key) == keys.end() && std::ranges::none_of(old_spellings, is_it))
            others.push_back(property);
    }
    return others;
}

/// NeoLemmix counts seconds. LemmingsJS counts minutes, up to what the classic game allows.
std::optional<int> read_seconds(const Entry& entry, Dialect dialect) {
    const auto time = is_infinite(text_of(entry, "TIME_LIMIT")) ? std::nullopt : number_of(entry, "TIME_LIMIT");
    if (!time || (dialect == Dialect::lemmingsjs && *time <= 0))
        return std::nullopt;
    if (dialect == Dialect::neolemmix)
        return std::clamp(*time, 1, longest_time);
    return *time <= most_minutes ? *time * 60 : *time;
}

std::optional<std::string> time_text(std::optional<int> seconds, Dialect dialect) {
    if (dialect == Dialect::lemmingsjs)
        return seconds ? concat((*seconds + 59) / 60) : "INFINITE";
    return seconds && *seconds <= longest_time ? std::optional(concat(*seconds)) : std::nullopt;
}

/// LemmingsJS keeps the release rate itself under the interval's name.
int read_release_rate(const Entry& entry, Dialect dialect) {
    const auto interval = number_of(entry, "MAX_SPAWN_INTERVAL");
    if (dialect == Dialect::lemmingsjs)
        return interval.value_or(50);
    if (interval)
        return 2 * (slowest_classic_interval - std::clamp(*interval, 4, 102)) + 1;
    return number_of(entry, "RELEASE_RATE").value_or(1);
}

int interval_number(int release_rate, Dialect dialect) {
    if (dialect == Dialect::lemmingsjs)
        return release_rate;
    return std::clamp(slowest_classic_interval - (release_rate >> 1), 4, 102);
}

/// START_X is the view's centre in NeoLemmix, and its left edge in LemmingsJS.
int view_anchor(Dialect dialect) { return dialect == Dialect::neolemmix ? view_width / 2 : 0; }

bool faces_left(const Entry& entry) { return starts_ignoring_case(text_of(entry, "DIRECTION"), "l"); }

int read_quarter_turns(const Entry& entry, Dialect dialect) {
    const Property* rotate = find(entry, "ROTATE");
    if (rotate == nullptr)
        return 0;
    if (dialect == Dialect::neolemmix || rotate->value.empty() || equal_ignoring_case(rotate->value, "true"))
        return 1;
    return equal_ignoring_case(rotate->value, "false") ? 0 : (to_number(*rotate) % 360 + 360 + 45) / 90 % 4;
}

/// `CLIMBER 10`, or `SKILL CLIMBER 10`, as a key and a count.
Property skill_line(const Property& property) {
    if (property.key != "SKILL")
        return property;
    const std::string_view value = property.value;
    const std::size_t gap = std::min(value.find_first_of(" \t"), value.size());
    return {upper(value.substr(0, gap)), std::string(trimmed(value.substr(gap))), property.origin};
}

bool is_skill(const Property& line) {
    return is_infinite(line.value) || parse_value(line.value) ||
           std::ranges::find(classic_skills, line.key) != classic_skills.end();
}

}  // namespace

Header read_header(const Entry& entry, Dialect dialect) {
    const bool has_default_size = dialect == Dialect::lemmingsjs;
    Header header{.seconds = read_seconds(entry, dialect),
                  .release_rate = read_release_rate(entry, dialect),
                  .width = number_of(entry, "WIDTH").value_or(has_default_size ? 1600 : 0),
                  .height = number_of(entry, "HEIGHT").value_or(has_default_size ? 160 : 0)};
    header_fields(header, FieldReader{entry, dialect});
    const auto start = number_of(entry, "START_X");
    if (start && (dialect == Dialect::lemmingsjs || find(entry, "START_Y") != nullptr))
        header.view_left = *start - view_anchor(dialect);
    return header;
}

void store(Header& header, Dialects dialects) {
    const Header old = read_header(header.source.entry, dialects.from);
    const FieldWriter writer(header.source, dialects);
    header_fields(header, writer);
    if (writer.anew || old.seconds != header.seconds)
        writer.write("TIME_LIMIT", time_text(header.seconds, dialects.to));
    if (writer.anew || old.release_rate != header.release_rate) {
        writer.write("MAX_SPAWN_INTERVAL", concat(interval_number(header.release_rate, dialects.to)));
        writer.write("RELEASE_RATE", std::nullopt);
    }
    if (writer.anew || old.width != header.width || old.height != header.height) {
        writer("WIDTH", header.width, always);
        writer("HEIGHT", header.height, always);
    }
    if (writer.anew || old.view_left != header.view_left) {
        const auto& left = header.view_left;
        writer("START_X", left ? std::optional(*left + view_anchor(dialects.to)) : std::nullopt);
        if (left && (writer.anew || !old.view_left))
            writer("START_Y", dialects.to == Dialect::neolemmix ? header.height / 2 : 0, always);
    }
}

std::vector<Skill> read_skills(const Entry& entry, Dialect dialect) {
    constexpr int neolemmix_infinity = 100;
    std::vector<Skill> skills;
    for (const Property& property : entry.properties) {
        const Property line = skill_line(property);
        if (!is_skill(line))
            continue;
        Skill& skill = skills.emplace_back(Skill{.name = line.key, .origin = line.origin});
        if (!is_infinite(line.value))
            skill.count = line.value.empty() ? 0 : to_number(line);
        if (dialect == Dialect::neolemmix && skill.count >= neolemmix_infinity)
            skill.count.reset();
    }
    return skills;
}

void store(Skillset& skillset, Dialects dialects) {
    Entry& entry = skillset.source.entry;
    const std::vector<Skill> old = read_skills(entry, dialects.from);
    const auto line_for = [&](const Skill& skill) {
        const std::string count = skill.count ? concat(*skill.count) : "INFINITE";
        return dialects.to == Dialect::neolemmix ? Property{skill.name, count, skill.origin}
                                                 : Property{"SKILL", concat(skill.name, ' ', count), skill.origin};
    };
    std::multimap<std::string_view, const Skill*> unwritten;
    for (const Skill& skill : skillset.skills)
        unwritten.emplace(skill.name, &skill);

    std::vector<Property> properties;
    auto before = old.begin();
    for (const Property& property : entry.properties) {
        if (!is_skill(skill_line(property))) {
            properties.push_back(property);
            continue;
        }
        if (const auto same = unwritten.lower_bound(before->name);
            same != unwritten.end() && same->first == before->name) {
            const bool unchanged = same->second->count == before->count && dialects.from == dialects.to;
            properties.push_back(unchanged ? property : line_for(*same->second));
            unwritten.erase(same);
        }
        ++before;
    }
    std::vector<const Skill*> added;
    for (const auto& [name, skill] : unwritten)
        added.push_back(skill);
    std::ranges::sort(added);
    for (const Skill* skill : added)
        properties.push_back(line_for(*skill));
    entry.properties = std::move(properties);
}

Piece read_piece(const Entry& entry, Dialect dialect) {
    Piece piece{.quarter_turns = read_quarter_turns(entry, dialect)};
    piece_fields(piece, FieldReader{entry, dialect});
    piece.flip_horizontal = piece.flip_horizontal || faces_left(entry);
    return piece;
}

void store(Piece& piece, Dialects dialects) {
    Entry& entry = piece.source.entry;
    const FieldWriter writer(piece.source, dialects);
    if (dialects.to == Dialect::neolemmix)
        reduce_turns(piece);
    // An old `DIRECTION left` stays for as long as it is true.
    const bool said_by_direction = faces_left(entry) && piece.flip_horizontal && !writer.anew;
    if (said_by_direction)
        FieldReader{entry, dialects.to}("FLIP_HORIZONTAL", piece.flip_horizontal);
    else if (faces_left(entry))
        erase(entry, "DIRECTION");
    piece_fields(piece, writer);

    if (writer.anew || read_quarter_turns(entry, dialects.from) != piece.quarter_turns) {
        const std::string degrees = dialects.to == Dialect::neolemmix ? "" : concat(90 * piece.quarter_turns);
        writer.write("ROTATE", piece.quarter_turns != 0 ? std::optional(degrees) : std::nullopt);
    }
}

Group read_group(const Entry& entry, Dialect dialect) {
    Group group;
    group_fields(group, FieldReader{entry, dialect});
    return group;
}

void store(Group& group, Dialects dialects) { group_fields(group, FieldWriter(group.source, dialects)); }

Steel read_steel(const Entry& entry, Dialect dialect) {
    Steel steel;
    steel_fields(steel, FieldReader{entry, dialect});
    return steel;
}

void store(Steel& steel, Dialects dialects) { steel_fields(steel, FieldWriter(steel.source, dialects)); }

bool places_group(const Piece& piece) { return equal_ignoring_case(piece.style, group_style); }

void reduce_turns(Piece& piece) {
    if (piece.quarter_turns < 2)
        return;
    piece.quarter_turns -= 2;
    piece.flip_horizontal = !piece.flip_horizontal;
    piece.flip_vertical = !piece.flip_vertical;
}

std::vector<Property> unknown_lines(const Header& header) {
    std::vector<std::string_view> keys = {
        "ID", "VERSION", "TIME_LIMIT", "MAX_SPAWN_INTERVAL", "RELEASE_RATE", "WIDTH", "HEIGHT", "START_X", "START_Y"};
    header_fields(header, KeyLister{keys});
    return properties_other_than(keys, header.source.entry);
}

std::vector<Property> unknown_lines(const Piece& piece) {
    static const auto keys = [] {
        std::vector<std::string_view> listed = {"ROTATE", "DIRECTION"};
        const Piece any;
        piece_fields(any, KeyLister{listed});
        return listed;
    }();
    return properties_other_than(keys, piece.source.entry);
}

}  // namespace levelc::nxlv
