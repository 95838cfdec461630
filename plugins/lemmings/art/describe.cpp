#include "plugins/lemmings/art/describe.hpp"

#include <levelc/encoding.hpp>

#include "plugins/lemmings/art/painter.hpp"
#include "plugins/lemmings/levels/scene.hpp"

namespace levelc::lemmings {
namespace {

std::string rect_text(const Rect& rect) { return concat(rect.width, 'x', rect.height, " at ", rect.x, ',', rect.y); }

/// "orig_dirt:clump_01", or "4 (clump_05)".
std::string name_text(const Stamp& stamp, const Loaded& loaded) {
    const auto id = id_of(*stamp.piece, stamp.kind, loaded.level.dialect);
    const PieceInfo* info = id ? find_piece(loaded.style, stamp.kind, *id) : nullptr;
    return info != nullptr ? concat(*id, " (", info->name, ')') : id ? concat(*id) : full_name(*stamp.piece);
}

std::string stamp_text(const Stamp& stamp, const Loaded& loaded) {
    std::string text = concat(name_text(stamp, loaded), ", ", rect_text(box_of(stamp)));
    if (!is_empty(stamp.sprite->trigger))
        append(text, ", ", stamp.sprite->effect, " trigger ", rect_text(trigger_of(stamp)));
    if (const std::uint32_t line = origin_of(*stamp.piece).line; line > 0)
        append(text, ", line ", line);
    return text;
}

std::string header_text(const nxlv::Level& level) {
    const nxlv::Header& header = level.header;
    std::string text =
        concat("title: ", header.title, "\nsize: ", header.width, 'x', header.height, "\nlemmings: ", header.lemmings,
               ", save ", header.save_requirement,
               "\ntime: ", header.seconds ? concat(*header.seconds, " seconds") : "no limit", "\nskills:");
    for (const nxlv::Skill& skill : level.skillset.skills)
        if (skill.count != 0)
            append(text, text.ends_with(':') ? " " : ", ", lower(skill.name), ' ',
                   skill.count ? concat(*skill.count) : "infinite");
    return text + (text.ends_with(':') ? " none\n" : "\n");
}

std::string pieces_text(const Painter& painter) {
    std::string text;
    std::map<const Sprite*, std::size_t> uses;
    for (const Stamp& stamp : painter.stamps())
        ++uses[stamp.sprite];
    for (const Stamp& stamp : painter.stamps()) {
        const Sprite& sprite = *stamp.sprite;
        if (stamp.kind == PieceKind::gadget)
            append(text, sprite.effect == "entrance" || sprite.effect == "exit" ? sprite.effect : "gadget", ": ",
                   stamp_text(stamp, painter.loaded()), '\n');
        else if (const std::size_t count = std::exchange(uses[&sprite], 0); count > 0)
            append(text, "terrain: ", name_text(stamp, painter.loaded()), ", ", sprite.width, 'x', sprite.height,
                   sprite.steel ? ", steel" : "", ", used ", counted(count, "time", "times"), '\n');
    }
    return text;
}

/// The piece that shows at the pixel, or else the last whose box holds it.
std::string hit_text(Painter& painter, const Rect& pixel) {
    const auto text_for = [&](const Stamp& stamp) {
        return concat(kind_name(stamp.kind), ' ', stamp_text(stamp, painter.loaded()));
    };
    const std::vector<Stamp>& stamps = painter.stamps();
    if (const Index owner = painter.draw_level(pixel).pixels.front().owner; owner != none)
        return text_for(stamps[owner]);
    const auto around = std::find_if(stamps.rbegin(), stamps.rend(),
                                     [&](const Stamp& stamp) { return !is_empty(intersection(box_of(stamp), pixel)); });
    return around != stamps.rend() ? "empty, in the box of " + text_for(*around) : "nothing";
}

std::string hits_text(Painter& painter, const Value& points) {
    std::vector<int> numbers;
    for (const std::string_view word : split(points.text, ", ")) {
        const auto number = parse_number<std::int16_t>(word);
        if (!number)
            throw Error(points.origin, "bad-point", concat("lemmings.at takes whole numbers, not ", excerpt(word)));
        numbers.push_back(*number);
    }
    if (numbers.size() % 2 != 0)
        throw Error(points.origin, "bad-point", "lemmings.at takes points, as in 120,80");

    std::string text;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        append(text, "at ", numbers[i], ',', numbers[i + 1], ": ",
               hit_text(painter, {numbers[i], numbers[i + 1], 1, 1}), '\n');
    return text;
}

}  // namespace

std::string describe_level(const Scene& scene, Context& context) {
    Loaded loaded = load_level(scene, context);
    const nxlv::Level& level = loaded.level;
    std::string text =
        concat("dialect: ", is_classic(scene) ? "classic" : dialect_name(level.dialect), '\n', header_text(level));
    if (level.dialect == nxlv::Dialect::neolemmix)
        append(text, "theme: ", level.header.theme, '\n');
    else
        append(text, "style: ", loaded.style.name, '\n');
    append(text, "pieces: ", level.terrain.size(), " terrain, ", counted(level.gadgets.size(), "gadget", "gadgets"),
           ", ", counted(level.steel.size(), "steel area", "steel areas"), '\n');

    Painter painter(std::move(loaded), context);
    const std::string& source = painter.art().source;
    append(text, "graphics: ", source.empty() ? "none found; sizes are the registry's, or else 32x32" : source, '\n',
           pieces_text(painter), hits_text(painter, context.option("lemmings.at")));
    std::ranges::replace_if(text, [](char c) { return is_blank(c) && c != '\n'; }, ' ');
    return to_utf8(text);
}

}  // namespace levelc::lemmings
