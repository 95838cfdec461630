#include "framework/passes/materials/surfaces.hpp"

#include "framework/game/rule_values.hpp"

namespace levelc::passes {
namespace {

/// What both kinds of rule can have.
constexpr std::string_view shared_fields =
    "match drawn hides seals collides look contents opacity liquid two_sided face_only ";

constexpr Surface surface_for(Contents contents) {
    const bool solid = contents == Contents::solid, liquid = contents == Contents::liquid;
    return {.drawn = solid || liquid,
            .hides = solid,
            .seals = solid,
            .collides = solid || contents == Contents::clip,
            .look = liquid ? Look::translucent : Look::opaque,
            .contents = contents};
}

/// In decimal, or in hexadecimal after "0x"; 0 if the field is absent.
std::uint32_t face_flags_at(const Value& rule, std::string_view key) {
    const Value* const field = find_item(rule, key);
    if (field == nullptr)
        return 0;
    const bool is_hex = starts_ignoring_case(field->text, "0x");
    const char* const end = field->text.data() + field->text.size();
    std::uint32_t bits = 0;
    const auto [stop, error] = std::from_chars(field->text.data() + (is_hex ? 2 : 0), end, bits, is_hex ? 16 : 10);
    if (error != std::errc() || stop != end || bits == 0)
        game::refuse_rule(*field, concat(excerpt(key), " must be a sum of flags, such as 48 or 0x30"));
    return bits;
}

SurfaceChange parse_change(const Value& rule) {
    SurfaceChange change{.opacity = game::number_at(rule, "opacity", 0, 1),
                         .drawn = game::flag_at(rule, "drawn"),
                         .hides = game::flag_at(rule, "hides"),
                         .seals = game::flag_at(rule, "seals"),
                         .collides = game::flag_at(rule, "collides"),
                         .two_sided = game::flag_at(rule, "two_sided"),
                         .face_only = game::flag_at(rule, "face_only")};
    if (const auto contents = game::choice_at(rule, "contents", game::contents_words))
        change.contents = static_cast<Contents>(*contents);
    if (const auto liquid = game::choice_at(rule, "liquid", game::liquid_words))
        change.liquid = static_cast<Liquid>(*liquid);
    if (const auto look = game::choice_at(rule, "look", "opaque cutout translucent sky"))
        change.look = static_cast<Look>(*look);
    else if (change.opacity)
        change.look = *change.opacity < 1 ? Look::translucent : Look::opaque;
    return change;
}

SurfaceRule parse_surface_rule(const Value& value) {
    game::expect_fields(value, "a surface rule", concat(shared_fields, "size format priority"));
    auto patterns = game::texts_at(value, "match");
    if (!patterns)
        game::refuse_rule(value, "a surface rule needs \"match\", a texture name or pattern");
    SurfaceRule rule{.patterns = std::move(*patterns),
                     .change = parse_change(value),
                     .priority = game::number_at(value, "priority", 0.001, 1000)};
    if (const auto size = game::number_at(value, "size", 8, 1024))
        rule.size = static_cast<std::uint32_t>(*size);
    if (const Value* format = find_item(value, "format"))
        rule.format =
            game::choice_in(*format, "auto direct colors256 colors16 colors4 a3i5 compressed") == 0 ? "" : format->text;
    return rule;
}

TextureRule parse_texture_rule(const Value& value) {
    static const std::string known =
        concat(shared_fields,
               "games not_games script contents_flags surface_flags not_surface_flags opacity_keys "
               "ignores_alpha");
    game::expect_fields(value, "a texture rule", known);
    return {.name = value.key,
            .scope = game::parse_game_scope(value),
            .patterns = game::texts_at(value, "match"),
            .script = game::texts_at(value, "script").value_or(std::vector<std::string>()),
            .contents_flags = face_flags_at(value, "contents_flags"),
            .surface_flags = face_flags_at(value, "surface_flags"),
            .not_surface_flags = face_flags_at(value, "not_surface_flags"),
            .change = parse_change(value),
            .opacity_keys = game::texts_at(value, "opacity_keys").value_or(std::vector<std::string>()),
            .ignores_alpha = game::flag_at(value, "ignores_alpha").value_or(false)};
}

}  // namespace

std::vector<SurfaceRule> parse_surface_rules(const Value& rules) {
    if (rules.kind != Value::Kind::list && rules.kind != Value::Kind::empty)
        game::refuse_rule(rules, "\"surfaces\" must be a list of rules such as {match: \"glass*\", hides: false}");
    std::vector<SurfaceRule> parsed;
    parsed.reserve(rules.items.size());
    for (const Value& rule : rules.items)
        parsed.push_back(parse_surface_rule(rule));
    return parsed;
}

std::vector<TextureRule> parse_texture_rules(const Value& rules) {
    return game::parse_named_rules(rules, "game.textures", parse_texture_rule);
}

void apply(const SurfaceChange& change, FaceTraits& traits) {
    Surface& surface = traits.surface;
    if (change.contents)
        surface = surface_for(*change.contents);
    if (change.look == Look::cutout || change.look == Look::translucent)
        surface.hides = surface.seals = false;
    surface.look = change.look.value_or(surface.look);
    surface.drawn = change.drawn.value_or(surface.drawn);
    surface.hides = change.hides.value_or(surface.hides);
    // What can be seen through shows the outside, so it stops sealing unless the rule insists.
    surface.seals = change.seals.value_or(surface.seals && change.hides != false);
    surface.collides = change.collides.value_or(surface.collides);
    traits.opacity = change.opacity.value_or(traits.opacity);
    traits.liquid = change.liquid.value_or(traits.liquid);
    traits.two_sided = change.two_sided.value_or(traits.two_sided);
    traits.face_only = change.face_only.value_or(traits.face_only);
}

}  // namespace levelc::passes
