#include "plugins/lemmings/levels/registry.hpp"

#include <map>
#include <ranges>

namespace levelc::lemmings {
namespace {

constexpr std::string_view ground_prefix = "ground_";

Style bare_ground(int number) {
    const std::string name = concat(ground_prefix, number);
    return {.name = name, .theme = name, .grounds = {number, number, number, number}};
}

constexpr std::string_view number_prefix(PieceKind kind) { return kind == PieceKind::terrain ? "terrain_" : "object_"; }

/// One of each different piece, and how often it is used.
using Census = std::map<std::pair<std::string_view, std::string_view>, std::pair<const nxlv::Piece*, std::size_t>>;

Census census_of(const std::vector<nxlv::Piece>& pieces) {
    Census census;
    for (const nxlv::Piece& piece : pieces)
        ++census.try_emplace({piece.style, piece.name}, &piece, 0).first->second.second;
    return census;
}

/// How well a set suits a level. Earlier fields count first: no gadget is worth the whole landscape, since another
/// set's entrance and exit have stand-ins; but between sets that share a style's terrain, as snow and xmas do, the
/// entrance and exit matter more than a few pieces.
struct Fit {
    std::size_t terrain_of_its_styles = 0;
    bool is_in_game = false;
    std::size_t doors = 0, pieces = 0;

    friend auto operator<=>(const Fit&, const Fit&) = default;
};

Fit fit_of(const Style& style, const Census& terrain, const Census& gadgets, nxlv::Dialect dialect, Game game) {
    const auto has = [&](PieceKind kind, const nxlv::Piece& piece) {
        return find_piece(style, kind, piece) != nullptr ||
               (style.is_called(piece.style) && id_of(piece, kind, dialect));
    };
    const auto draws_on = [&](const std::string& name) {
        const auto is_from_it = [&](const PieceInfo& info) { return equal_ignoring_case(info.style, name); };
        return style.is_called(name) || (!name.empty() && std::ranges::any_of(style.terrain, is_from_it));
    };
    Fit fit;
    for (const auto& [piece, uses] : std::views::values(terrain)) {
        const bool is_member = has(PieceKind::terrain, *piece);
        fit.pieces += is_member ? uses : 0;
        fit.terrain_of_its_styles += is_member || draws_on(piece->style) ? uses : 0;
    }
    for (const auto& [piece, uses] : std::views::values(gadgets)) {
        const PieceInfo* info = find_piece(style, PieceKind::gadget, *piece);
        fit.pieces += has(PieceKind::gadget, *piece) ? uses : 0;
        fit.doors += info != nullptr && is_door(*info) ? uses : 0;
    }
    fit.is_in_game = fit.terrain_of_its_styles > 0 && style.grounds[static_cast<std::size_t>(game)];
    return fit;
}

}  // namespace

bool Style::is_called(std::string_view any_name) const {
    return !any_name.empty() && (equal_ignoring_case(any_name, name) || equal_ignoring_case(any_name, alias) ||
                                 equal_ignoring_case(any_name, theme));
}

Registry load_registry(Context& context) {
    Registry registry = classic_sets();
    for (const Value& path : context.option("lemmings.registry").items) {
        const auto file = context.read_file(path.text);
        if (!file)
            throw Error(path.origin, "missing-file", concat("the style registry ", path.text, " does not exist"));
        extend(registry, context.read_yaml(*file));
    }
    return registry;
}

std::optional<Style> find_style(const Registry& registry, std::string_view name) {
    for (const Style& style : registry)
        if (style.is_called(name))
            return style;
    if (starts_ignoring_case(name, ground_prefix))
        if (const auto number = parse_number<std::uint16_t>(name.substr(ground_prefix.size())))
            return bare_ground(*number);
    return std::nullopt;
}

Style style_of_ground(const Registry& registry, int number, Game game) {
    for (const Style& style : registry)
        if (style.grounds[static_cast<std::size_t>(game)] == number)
            return style;
    return bare_ground(number);
}

const Style* identify(const Registry& registry, const lvl::Ground& ground) {
    for (const Style& style : registry) {
        const auto has_all = [&](const std::vector<lvl::Asset>& assets, PieceKind kind) {
            return std::ranges::all_of(assets, [&](const lvl::Asset& asset) {
                const PieceInfo* info = find_piece(style, kind, asset.id);
                return info != nullptr && info->width == asset.width && info->height == asset.height;
            });
        };
        // Only their objects tell snow from xmas.
        if (!ground.terrain.empty() && has_all(ground.terrain, PieceKind::terrain) &&
            has_all(ground.objects, PieceKind::gadget))
            return &style;
    }
    return nullptr;
}

Style choose_style(const Registry& registry, const nxlv::Level& level, Game game) {
    const nxlv::Header& header = level.header;
    if (level.dialect == nxlv::Dialect::lemmingsjs && !header.style.empty())
        return find_style(registry, header.style).value_or(Style{.name = header.style, .theme = header.style});

    const Census terrain = census_of(level.terrain), gadgets = census_of(level.gadgets);
    const Style themed = find_style(registry, header.theme).value_or(registry.front());
    const Style* best = &themed;
    Fit best_fit = fit_of(themed, terrain, gadgets, level.dialect, game);
    for (const Style& style : registry) {
        if (const Fit fit = fit_of(style, terrain, gadgets, level.dialect, game); fit > best_fit) {
            best = &style;
            best_fit = fit;
        }
    }
    return *best;
}

const PieceInfo* find_piece(const Style& style, PieceKind kind, int id) {
    const auto found = std::ranges::find(style.pieces(kind), id, &PieceInfo::id);
    return found != style.pieces(kind).end() ? &*found : nullptr;
}

const PieceInfo* find_piece(const Style& style, PieceKind kind, const nxlv::Piece& piece) {
    const bool of_this_style = piece.style.empty() || style.is_called(piece.style);
    for (const PieceInfo& info : style.pieces(kind))
        if (equal_ignoring_case(info.name, piece.name) &&
            (of_this_style || equal_ignoring_case(info.style, piece.style)))
            return &info;
    return nullptr;
}

const PieceInfo* find_in_any_set(const Registry& registry, PieceKind kind, const nxlv::Piece& piece) {
    for (const Style& style : registry)
        if (const PieceInfo* info = find_piece(style, kind, piece))
            return info;
    return nullptr;
}

std::optional<int> id_of(const nxlv::Piece& piece, PieceKind kind, nxlv::Dialect dialect) {
    if (nxlv::places_group(piece))
        return std::nullopt;
    std::string_view digits = piece.name;
    if (starts_ignoring_case(digits, number_prefix(kind)))
        digits.remove_prefix(number_prefix(kind).size());
    else if (dialect == nxlv::Dialect::neolemmix)
        return std::nullopt;
    const auto id = parse_number<int>(digits);
    const int ids = kind == PieceKind::terrain ? lvl::terrain_ids : lvl::object_ids;
    return id && *id >= 0 && *id < ids ? id : std::nullopt;
}

std::string numbered_name(PieceKind kind, int id) { return concat(number_prefix(kind), id); }

}  // namespace levelc::lemmings
