#include "plugins/lemmings/lvl/lower.hpp"

#include "plugins/lemmings/levels/special_pictures.hpp"
#include "plugins/lemmings/levels/steel.hpp"
#include "plugins/lemmings/levels/translate.hpp"

namespace levelc::lemmings {
namespace {

using nxlv::Piece;

constexpr int object_step = 8, last_view = lvl::playable_width - nxlv::view_width;
constexpr std::size_t most_entrances = 4;

/// Lowers the pieces of a level, once they are numbered.
class PieceLowering {
public:
    PieceLowering(nxlv::Level& level, const Style& style, Losses& losses)
        : level_(level), style_(style), losses_(losses), from_neolemmix_(level.dialect == nxlv::Dialect::neolemmix) {
        level.dialect = nxlv::Dialect::lemmingsjs;
    }

    void lower_into(lvl::Level& classic) {
        const int shift = from_neolemmix_ && level_.header.special_picture == 0 ? choose_shift() : 0;
        for (auto* pieces : {&level_.terrain, &level_.gadgets})
            for (Piece& piece : *pieces)
                piece.x += shift;
        classic.terrain = lower_terrain();
        classic.objects = lower_gadgets();
        classic.steel = from_neolemmix_ ? steel_over_pieces() : projected_steel();
        classic.view_left = lower_view(classic.objects, shift);
    }

private:
    static int id(const Piece& piece) { return parse_number<int>(piece.name).value(); }

    /// The level's own idea of it; without a size in the registry, as large as a classic piece can be.
    bool is_visible(const Piece& piece, PieceKind kind) const {
        constexpr int largest = 255;
        const PieceInfo* info = find_piece(style_, kind, id(piece));
        const bool sized = info != nullptr && info->width > 0;
        const Rect rect{piece.x, piece.y, sized ? info->width : largest, sized ? info->height : largest};
        return !is_empty(intersection(rect, {0, 0, lvl::world_width, lvl::world_height}));
    }

    /// NeoLemmix levels are cropped to their content. This is the least move to the right that brings all terrain
    /// within what a record holds and most gadgets onto their grid, so that the deadly left edge stays near.
    int choose_shift() const {
        const int room = lvl::playable_width - level_.header.width;
        int least = 0;
        for (const Piece& piece : level_.terrain)
            if (const int needed = lvl::least_x - piece.x; needed <= room || is_visible(piece, PieceKind::terrain))
                least = std::max(least, needed);
        if (least == 0 && room <= 0)
            return 0;

        const auto aligned = [&](int shift) {
            return std::ranges::count_if(level_.gadgets,
                                         [&](const Piece& g) { return (g.x + shift) % object_step == 0; });
        };
        int best = least;
        for (int shift = least + 1; shift < least + object_step; ++shift)
            if (aligned(shift) > aligned(best))
                best = shift;
        return best;
    }

    template <class Record>
    void add_if_it_fits(std::vector<Record>& records, Record record, const Piece& piece, PieceKind kind) {
        record.no_overwrite = piece.no_overwrite;
        record.upside_down = piece.flip_vertical;
        record.slot.origin = origin_of(piece);
        if (!lvl::fits(record)) {
            losses_.add(origin_of(piece), "out-of-range", "a piece lies where a .lvl cannot put it", "left out");
            return;
        }
        if (find_piece(style_, kind, record.id) == nullptr && find_style(classic_sets(), style_.name) &&
            !style_.terrain.empty())
            losses_.add(origin_of(piece), "unknown-id", concat("the set ", style_.name, " has no piece of this number"),
                        "written as it is", numbered_name(kind, record.id));
        records.push_back(record);
    }

    std::vector<lvl::Terrain> lower_terrain() {
        std::vector<lvl::Terrain> records;
        for (const Piece& piece : level_.terrain)
            add_if_it_fits(records, {.id = id(piece), .x = piece.x, .y = piece.y, .erase = piece.erase}, piece,
                           PieceKind::terrain);
        return records;
    }

    Effect effect_of(const lvl::Object& object) const {
        const PieceInfo* info = find_piece(style_, PieceKind::gadget, object.id);
        const Effect listed = info != nullptr ? info->effect : Effect::none;
        return listed == Effect::none && object.id == 0 ? Effect::exit : listed;
    }

    std::vector<lvl::Object> lower_gadgets() {
        std::vector<lvl::Object> objects;
        for (const Piece& piece : level_.gadgets) {
            add_if_it_fits(objects,
                           {.id = id(piece), .x = piece.x, .y = piece.y, .only_on_terrain = piece.only_on_terrain},
                           piece, PieceKind::gadget);
            if (piece.x % object_step != 0)
                losses_.add(origin_of(piece), "gadget-grid", "a gadget's x is not a multiple of 8",
                            "written as it is, though the DOS game will move it to the left");
        }
        if (from_neolemmix_)
            make_room(objects);
        check_objects(objects);
        return objects;
    }

    /// Decorations that lowering added give way to the level's own gadgets, and triggers go where they work.
    void make_room(std::vector<lvl::Object>& objects) {
        for (std::size_t i = objects.size(); objects.size() > lvl::max_objects && i-- > 0;) {
            const PieceInfo* info = find_piece(style_, PieceKind::gadget, objects[i].id);
            if (info != nullptr && info->part_of && objects.size() <= 2 * lvl::max_objects) {
                losses_.add(objects[i].slot.origin, "no-room", "no slot is left for part of a gadget", "left out",
                            info->name);
                objects.erase(objects.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
        const auto has_trigger = [&](const lvl::Object& object) { return effect_of(object) != Effect::none; };
        if (objects.size() <= lvl::trigger_slots ||
            std::none_of(objects.begin() + lvl::trigger_slots, objects.end(), has_trigger))
            return;
        std::ranges::stable_partition(objects, has_trigger);
        std::ranges::stable_partition(objects, [&](const lvl::Object& o) { return effect_of(o) == Effect::exit; });
    }

    void check_objects(const std::vector<lvl::Object>& objects) {
        std::size_t entrances = 0, exits = 0;
        for (std::size_t slot = 0; slot < objects.size(); ++slot) {
            const lvl::Object& object = objects[slot];
            exits += effect_of(object) == Effect::exit ? 1 : 0;
            if (object.id == lvl::entrance_id && ++entrances > most_entrances)
                losses_.add(object.slot.origin, "entrances", "the classic game opens only four entrances",
                            "the others are pictures");
            if (slot >= lvl::trigger_slots && effect_of(object) != Effect::none)
                losses_.add(object.slot.origin, "trigger-slot", "only the first 16 objects have triggers",
                            "the others are pictures");
        }
        if (entrances == 0 || exits == 0)
            losses_.add(origin_of(level_.header), "unwinnable",
                        concat("the classic level has no ", entrances > 0 ? "exit"
                                                            : exits > 0   ? "entrance"
                                                                          : "entrance or exit"),
                        "written as it is");
    }

    std::vector<lvl::Steel> steel_over_pieces() {
        const std::vector<nxlv::Steel> pieces = steel_pieces(level_, style_);
        for (const nxlv::Steel& piece : pieces)
            if (is_empty(rect_of(piece)))
                losses_.add(origin_of(piece), "steel", "the registry gives no size for a steel piece",
                            "it is not steel");
        std::vector<lvl::Steel> records;
        for (const nxlv::Steel& area : cover(pieces)) {
            if (records.size() < lvl::max_steel)
                records.push_back({area.x, area.y, area.width, area.height, {.origin = origin_of(area)}});
            else
                losses_.add(origin_of(area), "steel", "covering the steel pieces takes more than 32 areas",
                            "the smallest are left out");
        }
        return records;
    }

    std::vector<lvl::Steel> projected_steel() {
        constexpr Rect reach = rect_between(lvl::least_x, 0, 2032, 512);
        constexpr int step = lvl::longest_steel;
        std::vector<lvl::Steel> records;
        for (const nxlv::Steel& area : level_.steel) {
            if (is_empty(rect_of(area)) || records.size() > lvl::max_steel)
                continue;
            const Rect rect = intersection(on_steel_grid(rect_of(area)), reach);
            if (rect != rect_of(area))
                losses_.add(origin_of(area), "steel", "classic steel lies on a grid of 4 pixels, within the world",
                            "the area was fitted to it");
            for (int y = rect.y; y < bottom_of(rect); y += step)
                for (int x = rect.x; x < right_of(rect); x += step)
                    records.push_back({x,
                                       y,
                                       std::min(step, right_of(rect) - x),
                                       std::min(step, bottom_of(rect) - y),
                                       {.origin = origin_of(area)}});
        }
        return records;
    }

    /// With none given, the view is on the first entrance.
    int lower_view(const std::vector<lvl::Object>& objects, int shift) {
        constexpr int entrance_centre = 24;
        const std::optional<int>& given = level_.header.view_left;
        if (!from_neolemmix_) {
            const int left = std::clamp(given.value_or(0), 0, lvl::world_width - nxlv::view_width);
            if (given && left != given)
                losses_.add(origin_of(level_.header, "START_X"), "out-of-range", "the first view is outside the world",
                            concat("it starts at ", left));
            return left;
        }
        int left = given.value_or(0) + shift;
        if (const auto entrance = std::ranges::find(objects, lvl::entrance_id, &lvl::Object::id);
            !given && entrance != objects.end())
            left = entrance->x + entrance_centre - nxlv::view_width / 2;
        return std::clamp(round_down(left + object_step / 2, object_step), 0, last_view);
    }

    nxlv::Level& level_;
    const Style& style_;
    Losses& losses_;
    bool from_neolemmix_;
};

int ground_number(const Loaded& loaded, Game numbering) {
    const auto& [level, registry, style] = loaded;
    const auto game = static_cast<std::size_t>(numbering);
    if (style.grounds[game])
        return *style.grounds[game];
    if (find_style(registry, style.name))
        throw Error(origin_of(level.header), "wrong-game",
                    concat("the set ", style.name, " has no number when lemmings.game is ", game_names[game]));
    std::string known;
    for (const Style& each : registry)
        append(known, each.name, ", ");
    throw Error(
        origin_of(level.header, "STYLE"), "unknown-style",
        concat("the style ", excerpt(style.name), " is none of ", known, "and lemmings.registry does not add it"));
}

template <class Part>
void check_count(const std::vector<Part>& parts, std::size_t most, std::string_view what, const auto& origin,
                 std::vector<Diagnostic>& errors) {
    const std::string code = concat("too-many-", what.substr(0, what.find(' ')));
    if (parts.size() > most && std::ranges::find(errors, code, &Diagnostic::code) == errors.end())
        errors.push_back({Severity::error, origin(parts[most]), code,
                          concat("the level takes ", parts.size(), ' ', what, ", and a .lvl holds ", most)});
}

}  // namespace

std::optional<lvl::Level> lower_level(Loaded loaded, Game game, std::string_view losses_key, Context& context) {
    auto& [level, registry, style] = loaded;
    const auto of_part = [](const auto& part) { return origin_of(part); };
    const auto of_record = [](const auto& record) { return record.slot.origin; };
    std::vector<Diagnostic> errors;
    Losses losses;
    if (level.dialect == nxlv::Dialect::neolemmix) {
        replace_foreign_gadgets(level, registry, style, losses);
        lower_special_picture(level, style, losses);
    }
    check_count(level.terrain, lvl::max_terrain, "terrain pieces", of_part, errors);
    check_count(level.gadgets, lvl::max_objects, "gadgets", of_part, errors);

    lvl::Level classic = lower_header(level, context, losses);
    classic.ground = ground_number(loaded, game);
    strip_extras(level, losses);
    number_pieces(level, style, Unknown::drop, losses);
    PieceLowering(level, style, losses).lower_into(classic);
    losses.report(context, losses_key);

    check_count(classic.objects, lvl::max_objects, "gadgets once resized ones are repeated", of_record, errors);
    check_count(classic.steel, lvl::max_steel, "steel areas or more, of at most 64x64", of_record, errors);
    for (const Diagnostic& error : errors)
        context.report(error);
    return errors.empty() ? std::optional(std::move(classic)) : std::nullopt;
}

}  // namespace levelc::lemmings
