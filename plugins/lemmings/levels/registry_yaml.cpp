// The style registry as users write it; docs/lemmings.md describes the keys.
#include <levelc/json.hpp>

#include "formats/lvl/level.hpp"
#include "plugins/lemmings/levels/registry.hpp"

namespace levelc::lemmings {
namespace {

constexpr std::array<std::string_view, 3> repeat_names = {"never", "across", "both"};
constexpr std::array<std::string_view, 2> truth_names = {"false", "true"};
constexpr std::array effects = {Effect::none, Effect::exit, Effect::trap, Effect::water,
                                Effect::fire, Effect::left, Effect::right};
constexpr int longest_side = 4096;

[[noreturn]] void refuse(const Value& value, std::string_view expected) {
    throw Error(value.origin, "bad-registry",
                concat(value.key.empty() ? "this" : excerpt(value.key), " must be ", expected));
}

const std::vector<Value>& entries_of(const Value& value) {
    if (value.kind != Value::Kind::map && value.kind != Value::Kind::empty)
        refuse(value, "a map of names to values");
    return value.items;
}

const std::string& word_from(const Value& value) {
    if (value.kind != Value::Kind::scalar)
        refuse(value, "a name");
    return value.text;
}

int number_from(const Value& value, int least, int most) {
    const auto number = parse_number<int>(value.text);
    if (!number || *number < least || *number > most)
        refuse(value, concat("a whole number from ", least, " to ", most));
    return *number;
}

std::pair<int, int> pair_from(const Value& value, int least) {
    if (value.kind != Value::Kind::list || value.items.size() != 2)
        refuse(value, "two numbers, as in [16, 8]");
    return {number_from(value.items[0], least, longest_side), number_from(value.items[1], least, longest_side)};
}

/// The place of `word` among the names.
std::size_t choice_from(const Value& value, std::string_view word, const auto& names) {
    const auto found = std::ranges::find(names, word);
    if (found != std::end(names))
        return found - std::begin(names);
    std::string list;
    for (const auto& name : names)
        append(list, list.empty() ? "" : ", ", name);
    throw Error(value.origin, "bad-registry", concat(excerpt(word), " is none of ", list));
}

Effect effect_from(const Value& value) {
    std::array<std::string, effects.size()> names;
    std::ranges::transform(effects, names.begin(), lvl::effect_name);
    return effects[choice_from(value, value.text, names)];
}

void require_keys(const Value& map, std::initializer_list<std::string_view> keys) {
    for (const Value& item : entries_of(map))
        choice_from(item, item.key, keys);
}

PieceInfo piece_from(const Value& value, PieceKind kind) {
    const std::size_t colon = value.key.find(':');
    PieceInfo info{.style = colon == std::string::npos ? "" : value.key.substr(0, colon),
                   .name = value.key.substr(colon + 1)};
    const int last_id = (kind == PieceKind::terrain ? lvl::terrain_ids : lvl::object_ids) - 1;
    if (value.kind == Value::Kind::scalar) {
        info.id = number_from(value, 0, last_id);
        return info;
    }
    require_keys(value, {"id", "size", "offset", "picture", "steel", "effect", "repeat", "part_of"});
    const Value* item = find_item(value, "id");
    if (item == nullptr)
        refuse(value, "an id, or a map that has one");
    info.id = number_from(*item, 0, last_id);

    const auto has = [&](std::string_view key) { return (item = find_item(value, key)) != nullptr; };
    const auto [x, y] = has("offset") ? pair_from(*item, -longest_side) : std::pair(0, 0);
    if (has("size"))
        std::tie(info.width, info.height) = pair_from(*item, 1);
    if (has("part_of"))
        info.part_of = {number_from(*item, 0, last_id), x, y};
    else
        info.picture = {x, y};
    std::tie(info.picture.width, info.picture.height) =
        has("picture") ? pair_from(*item, 1) : std::pair(info.width - info.picture.x, info.height - info.picture.y);
    info.steel = has("steel") && choice_from(*item, lower(item->text), truth_names) == 1;
    if (has("effect"))
        info.effect = effect_from(*item);
    if (has("repeat"))
        info.repeat = static_cast<Repeat>(choice_from(*item, item->text, repeat_names));
    if (info.repeat != Repeat::never && (info.width == 0 || info.picture.height <= 0))
        refuse(value, "given a size, since it repeats");
    return info;
}

void add_pieces(std::vector<PieceInfo>& pieces, const Value& map, PieceKind kind) {
    constexpr std::size_t max_pieces = 4096;
    for (const Value& item : entries_of(map)) {
        PieceInfo info = piece_from(item, kind);
        const auto same = std::ranges::find_if(pieces, [&](const PieceInfo& other) {
            return equal_ignoring_case(other.name, info.name) &&
                   (info.style.empty() || equal_ignoring_case(other.style, info.style));
        });
        if (same != pieces.end()) {
            info.style = same->style;
            *same = std::move(info);
        } else if (pieces.size() < max_pieces) {
            pieces.push_back(std::move(info));
        } else {
            throw Error(item.origin, "limit", concat("a style has more than ", max_pieces, " pieces of one kind"));
        }
    }
}

void update_style(Style& style, const Value& value) {
    require_keys(value, {"ground", "theme", "alias", "terrain", "gadgets"});
    for (const Value& item : value.items) {
        if (item.key == "theme")
            style.theme = word_from(item);
        else if (item.key == "alias")
            style.alias = word_from(item);
        else if (item.key == "terrain")
            add_pieces(style.terrain, item, PieceKind::terrain);
        else if (item.key == "gadgets")
            add_pieces(style.gadgets, item, PieceKind::gadget);
        else if (item.kind != Value::Kind::map)
            style.grounds.fill(number_from(item, 0, 0xFFFF));
        else
            for (const Value& game : item.items)
                style.grounds[choice_from(game, game.key, game_names)] = number_from(game, 0, 0xFFFF);
    }
    if (std::ranges::none_of(style.grounds, &std::optional<int>::has_value))
        refuse(value, "given a ground set's number, as in `ground: 5`");
}

/// A JSON string is a YAML string.
std::string yaml_word(std::string_view word) {
    const auto is_plain = [](char c) { return c == '_' || is_digit(c) || (c >= 'a' && c <= 'z'); };
    return std::ranges::all_of(word, is_plain) && word != "null" ? std::string(word) : JsonWriter().value(word).text();
}

void append_piece(std::string& yaml, const PieceInfo& info) {
    const Rect& picture = info.picture;
    append(yaml, "    ", yaml_word(info.style.empty() ? info.name : info.style + ':' + info.name), ": {id: ", info.id);
    if (info.width > 0)
        append(yaml, ", size: [", info.width, ", ", info.height, ']');
    if (info.part_of)
        append(yaml, ", part_of: ", info.part_of->id, ", offset: [", info.part_of->x, ", ", info.part_of->y, ']');
    else if (picture.x != 0 || picture.y != 0)
        append(yaml, ", offset: [", picture.x, ", ", picture.y, ']');
    if (picture.x + picture.width != info.width || picture.y + picture.height != info.height)
        append(yaml, ", picture: [", picture.width, ", ", picture.height, ']');
    if (info.steel)
        yaml += ", steel: true";
    if (info.effect != Effect::none)
        append(yaml, ", effect: ", lvl::effect_name(info.effect));
    if (info.repeat != Repeat::never)
        append(yaml, ", repeat: ", repeat_names[static_cast<std::size_t>(info.repeat)]);
    yaml += "}\n";
}

}  // namespace

void extend(Registry& registry, const Value& styles) {
    constexpr std::size_t max_styles = 1024;
    for (const Value& item : entries_of(styles)) {
        auto style = std::ranges::find_if(registry, [&](const Style& each) { return each.is_called(item.key); });
        if (style == registry.end())
            style = registry.insert(style, {.name = item.key, .theme = item.key});
        if (registry.size() > max_styles)
            throw Error(item.origin, "limit", concat("the registry has more than ", max_styles, " styles"));
        update_style(*style, item);
    }
}

std::string to_yaml(const Registry& registry) {
    std::string yaml;
    for (const Style& style : registry) {
        append(yaml, yaml_word(style.name), ":\n  theme: ", yaml_word(style.theme), '\n');
        if (!style.alias.empty())
            append(yaml, "  alias: ", yaml_word(style.alias), '\n');
        yaml += "  ground: {";
        for (std::size_t game = 0; game < game_names.size(); ++game)
            if (style.grounds[game])
                append(yaml, yaml.ends_with('{') ? "" : ", ", game_names[game], ": ", *style.grounds[game]);
        yaml += "}\n  terrain:\n";
        for (const PieceInfo& info : style.terrain)
            append_piece(yaml, info);
        yaml += "  gadgets:\n";
        for (const PieceInfo& info : style.gadgets)
            append_piece(yaml, info);
    }
    return yaml;
}

}  // namespace levelc::lemmings
