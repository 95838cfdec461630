// Sprites from NeoLemmix's styles folder.
#include <map>

#include "formats/image/image.hpp"
#include "formats/png/png.hpp"
#include "plugins/lemmings/art/art.hpp"
#include "plugins/lemmings/levels/losses.hpp"

namespace levelc::lemmings {
namespace {

using nxlv::Entry;

constexpr std::size_t max_style_pixels = 64 << 20;  // of all the images that one level loads

int number_in(const Entry& entry, std::string_view key, int fallback = 0) {
    return nxlv::number_of(entry, key).value_or(fallback);
}

bool has_flag(const Entry& entry, std::string_view key) { return nxlv::find(entry, key) != nullptr; }

Margins margins_in(const Entry& entry) {
    return {number_in(entry, "NINE_SLICE_LEFT"), number_in(entry, "NINE_SLICE_TOP"),
            number_in(entry, "NINE_SLICE_RIGHT"), number_in(entry, "NINE_SLICE_BOTTOM")};
}

void read_resizing(Sprite& sprite, const Entry& entry) {
    sprite.resizes_across = has_flag(entry, "RESIZE_HORIZONTAL") || has_flag(entry, "RESIZE_BOTH");
    sprite.resizes_down = has_flag(entry, "RESIZE_VERTICAL") || has_flag(entry, "RESIZE_BOTH");
    sprite.default_width = number_in(entry, "DEFAULT_WIDTH");
    sprite.default_height = number_in(entry, "DEFAULT_HEIGHT");
}

Depth depth_of(std::string_view effect) {
    if (effect.starts_with("oneway"))
        return Depth::arrows;
    return effect == "background" ? Depth::background : effect == "paint" ? Depth::paint : Depth::by_flags;
}

/// Whether an animation is hidden when the level starts.
bool starts_hidden(const Entry& animation) {
    bool hidden = has_flag(animation, "HIDE");
    for (const Entry& trigger : animation.sections)
        if (equal_ignoring_case(nxlv::text_of(trigger, "CONDITION"), "READY"))
            hidden = has_flag(trigger, "HIDE");
    return hidden;
}

Image first_frame(const Image& strip, const Entry& animation, Color tint) {
    const auto frames = static_cast<std::uint32_t>(std::max(number_in(animation, "FRAMES", 1), 1));
    const bool across = has_flag(animation, "HORIZONTAL_STRIP");
    const auto frame = parse_number<std::uint32_t>(nxlv::text_of(animation, "INITIAL_FRAME")).value_or(0) % frames;
    Image image = blank_image({strip.width / (across ? frames : 1), strip.height / (across ? 1 : frames)});
    const std::size_t first = std::size_t{frame} * (across ? image.width : strip.width * image.height);
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>(a * b / 255); };
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const Color c = pixel_at(strip, first + y * strip.width + x);
            set_pixel(image, y * image.width + x,
                      {times(c.red, tint.red), times(c.green, tint.green), times(c.blue, tint.blue), c.alpha});
        }
    }
    return image;
}

struct PieceName {
    std::string style{}, name{};
    int width = 0, height = 0;  // defaults that an alias sets
};

PieceName split_name(std::string_view text, std::string_view own_style) {
    const std::size_t colon = text.find(':');
    const std::string_view style = colon == std::string_view::npos ? "" : text.substr(0, colon);
    return {lower(style.empty() ? own_style : style), lower(text.substr(colon + 1))};
}

class StyleFolder {
public:
    StyleFolder(std::string folder, std::string_view theme, Context& context)
        : folder_(std::move(folder)), context_(&context) {
        for (Entry& section : read_text(follow_aliases({lower(theme)}, "STYLE").style, "theme.nxtm").sections)
            if (section.name == "COLORS")
                colors_ = std::move(section);
    }

    std::optional<Sprite> operator()(PieceKind kind, const nxlv::Piece& piece) {
        const bool is_terrain = kind == PieceKind::terrain;
        const PieceName name =
            follow_aliases({lower(piece.style), lower(piece.name)}, is_terrain ? "TERRAIN" : "GADGET");
        auto sprite = is_terrain ? load_terrain(name) : load_gadget(name);
        if (sprite && name.width > 0)
            sprite->default_width = name.width;
        if (sprite && name.height > 0)
            sprite->default_height = name.height;
        return sprite;
    }

    std::optional<Sprite> load_backdrop(std::string_view style_and_name) {
        const PieceName name = follow_aliases(split_name(style_and_name, ""), "BACKGROUND");
        auto image = read_image(name.style, concat("backgrounds/", name.name));
        return image ? std::optional(plain_sprite(std::move(*image))) : std::nullopt;
    }

    Color theme_color(std::string_view name, Color fallback) const {
        for (const Property& color : colors_.properties) {
            if (equal_ignoring_case(color.key, name)) {
                const int rgb = nxlv::to_number(color);
                return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                        static_cast<std::uint8_t>(rgb)};
            }
        }
        return fallback;
    }

private:
    /// Names come from the level, which must not lead out of the styles folder.
    std::optional<File> read_style_file(std::string_view style, std::string_view file) const {
        const std::string path = concat(style, '/', file);
        const bool escapes = style.empty() || std::ranges::count(split(path, "/\\"), "..") > 0;
        return escapes ? std::nullopt : context_->read_file(folder_ + path);
    }

    Entry read_text(std::string_view style, std::string_view name) const {
        const auto file = read_style_file(style, name);
        return file ? nxlv::parse(file->bytes, file->id).root : Entry();
    }

    std::optional<Image> read_image(std::string_view style, std::string_view stem) {
        const auto file = read_style_file(style, concat(stem, ".png"));
        if (!file)
            return std::nullopt;
        pixels_ += pixel_count(png::size(file->bytes, file->id));
        if (pixels_ > max_style_pixels)
            throw Error({.file = file->id}, "limit",
                        concat("the level's images have more than ", max_style_pixels, " pixels"));
        return png::decode(file->bytes, file->id);
    }

    bool apply_alias(PieceName& name, std::string_view section, const std::string& owner) {
        const auto [aliases, is_new] = aliases_.try_emplace(owner);
        if (is_new)
            aliases->second = read_text(owner, "alias.nxmi");
        for (const Entry& alias : aliases->second.sections) {
            const std::string_view from = nxlv::text_of(alias, "FROM"), to = nxlv::text_of(alias, "TO");
            if (alias.name == "STYLE" && equal_ignoring_case(from, name.style)) {
                name.style = lower(to);
                return true;
            }
            if (alias.name != section || section == "STYLE")
                continue;
            if (const PieceName old = split_name(from, owner); old.style == name.style && old.name == name.name) {
                const PieceName next = split_name(to, owner);
                name = {next.style, next.name, number_in(alias, "WIDTH", name.width),
                        number_in(alias, "HEIGHT", name.height)};
                return true;
            }
        }
        return false;
    }

    PieceName follow_aliases(PieceName name, std::string_view section) {
        constexpr int longest_chain = 16;
        for (int step = 0; step < longest_chain; ++step)
            if (!apply_alias(name, section, std::string(name.style)) && !apply_alias(name, section, "default"))
                break;
        return name;
    }

    std::optional<Sprite> load_terrain(const PieceName& name) {
        const std::string stem = "terrain/" + name.name;
        auto image = read_image(name.style, stem);
        if (!image)
            return std::nullopt;
        const Entry facts = read_text(name.style, stem + ".nxmt");
        Sprite sprite = plain_sprite(std::move(*image));
        sprite.layers.front().margins = margins_in(facts);
        sprite.steel = has_flag(facts, "STEEL");
        read_resizing(sprite, facts);
        return sprite;
    }

    /// Animations whose names begin with `*` are made by the game, and have no file.
    std::optional<Image> load_frame(const PieceName& name, const Entry& animation) {
        constexpr int pickup_size = 24;
        const std::string_view suffix = nxlv::text_of(animation, "NAME");
        if (suffix.starts_with('*'))
            return blank_image(checked_image_size(std::min(number_in(animation, "WIDTH", pickup_size), 512),
                                                  std::min(number_in(animation, "HEIGHT", pickup_size), 512),
                                                  animation.origin));
        const auto strip = read_image(name.style, concat("objects/", name.name, suffix.empty() ? "" : "_", suffix));
        if (!strip)
            return std::nullopt;
        return first_frame(*strip, animation, theme_color(nxlv::text_of(animation, "COLOR"), Color()));
    }

    std::optional<Sprite> load_gadget(const PieceName& name) {
        constexpr std::size_t max_layers = 64;
        const Entry facts = read_text(name.style, concat("objects/", name.name, ".nxmo"));
        Sprite sprite{.effect = lower(nxlv::text_of(facts, "EFFECT")),
                      .trigger = {number_in(facts, "TRIGGER_X"), number_in(facts, "TRIGGER_Y"),
                                  number_in(facts, "TRIGGER_WIDTH"), number_in(facts, "TRIGGER_HEIGHT")}};
        sprite.depth = depth_of(sprite.effect);
        read_resizing(sprite, facts);

        std::multimap<int, Layer> layers;
        for (const Entry& animation : facts.sections) {
            const bool primary = animation.name == "PRIMARY_ANIMATION";
            if (!primary && (animation.name != "ANIMATION" || starts_hidden(animation) || layers.size() >= max_layers))
                continue;
            auto frame = load_frame(name, animation);
            if (!frame || frame->rgba.empty())
                continue;
            if (primary) {
                sprite.width = static_cast<int>(frame->width);
                sprite.height = static_cast<int>(frame->height);
            }
            layers.emplace(number_in(animation, "Z_INDEX", primary ? 1 : 0),
                           Layer{std::move(*frame), number_in(animation, "OFFSET_X"), number_in(animation, "OFFSET_Y"),
                                 margins_in(animation)});
        }
        for (auto& [depth, layer] : layers)
            sprite.layers.push_back(std::move(layer));
        return sprite.width > 0 ? std::optional(std::move(sprite)) : std::nullopt;
    }

    std::string folder_;
    Context* context_;
    std::map<std::string, Entry> aliases_;  // by the style that has them
    Entry colors_;
    std::size_t pixels_ = 0;
};

}  // namespace

Art style_art(const std::string& folder, const nxlv::Header& header, Context& context) {
    StyleFolder styles(folder, header.theme, context);
    Art art{.source = folder.empty() ? "./" : folder, .background = styles.theme_color("BACKGROUND", {0, 0, 0})};
    art.backdrop = styles.load_backdrop(header.background);
    if (!art.backdrop && !split_name(header.background, "").name.empty())
        context.warn(origin_of(header, "BACKGROUND"), "missing-picture",
                     concat("the background ", excerpt(header.background), " is not in ", art.source, "; left out"));
    art.load = std::move(styles);
    return art;
}

}  // namespace levelc::lemmings
