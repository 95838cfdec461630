#include "framework/passes/materials/surfaces.hpp"

#include "framework/passes/common/rule_values.hpp"

namespace levelc::passes {
namespace {

namespace quake2 {
constexpr std::uint32_t window = 2, lava = 8, slime = 16, water = 32, mist = 64;
constexpr std::uint32_t clip = 0x30000, origin = 0x1000000, detail = 0x8000000;
constexpr std::uint32_t sky = 4, translucent = 16 | 32, nodraw = 128, hint = 256, skip = 512;
}  // namespace quake2

constexpr Surface surface_for(Contents contents) {
    const bool solid = contents == Contents::solid, liquid = contents == Contents::liquid;
    return {.drawn = solid || liquid,
            .hides = solid,
            .seals = solid,
            .collides = solid || contents == Contents::clip,
            .look = liquid ? Look::translucent : Look::opaque,
            .contents = contents};
}

constexpr Surface undrawn(Surface surface) {
    surface.drawn = false;
    return surface;
}

constexpr Surface see_through(Surface surface, Look look) {
    surface.hides = surface.seals = false;
    surface.look = look;
    return surface;
}

struct ToolNames {
    std::string_view names;
    Surface surface;
};

// Quake 3's come first: there, the same last word means something else.
constexpr ToolNames tool_names[] = {
    {"common/skip common/areaportal common/clusterportal common/donotenter common/nodrop common/lightgrid",
     surface_for(Contents::empty)},
    {"common/nodraw common/nodrawnonsolid", {.drawn = false, .hides = false, .seals = false, .collides = false}},
    {"skip null bevel nodraw caulk", undrawn({})},
    {"clip weapclip playerclip monsterclip botclip fullclip", surface_for(Contents::clip)},
    {"hint hintskip", surface_for(Contents::empty)},
    {"origin", surface_for(Contents::origin)},
    {"trigger aaatrigger", surface_for(Contents::trigger)},
    {"*waterskip *slimeskip *lavaskip", undrawn(surface_for(Contents::liquid))},
};

std::string_view last_part(std::string_view name) { return name.substr(name.find_last_of("/\\") + 1); }

std::optional<Surface> surface_by_name(std::string_view spelling) {
    const std::string name = lower(spelling);
    const std::string_view last = last_part(name);
    static const auto tools = [] {
        std::vector<ToolNames> each;
        for (const ToolNames& row : tool_names)
            for (const std::string_view tool : split(row.names))
                each.push_back({tool, row.surface});
        return each;
    }();
    for (const ToolNames& tool : tools)
        if (last == tool.names || name == tool.names)
            return tool.surface;
    if (last.starts_with('*') || last.starts_with('!'))
        return surface_for(Contents::liquid);
    if (last.starts_with('{'))
        return see_through({}, Look::cutout);
    if (last.starts_with("sky") || name.starts_with("skies/"))
        return Surface{.look = Look::sky};
    return std::nullopt;
}

void apply_rule(const SurfaceRule& rule, Surface& surface) {
    if (rule.contents)
        surface = surface_for(*rule.contents);
    if (rule.look == Look::cutout || rule.look == Look::translucent)
        surface = see_through(surface, *rule.look);
    surface.look = rule.look.value_or(surface.look);
    surface.drawn = rule.drawn.value_or(surface.drawn);
    surface.hides = rule.hides.value_or(surface.hides);
    // What can be seen through shows the outside, so it stops sealing unless the rule insists.
    surface.seals = rule.seals.value_or(surface.seals && rule.hides != false);
    surface.collides = rule.collides.value_or(surface.collides);
}

SurfaceRule parse_surface_rule(const Value& value) {
    expect_fields(value, "a surface rule", "match drawn hides seals collides look contents");
    const Value* match = find_item(value, "match");
    if (match == nullptr)
        refuse_rule(value, "a surface rule needs \"match\", a texture name or pattern");
    const auto optional_flag = [&](std::string_view key) {
        const Value* item = find_item(value, key);
        return item != nullptr ? std::optional(flag_in(*item)) : std::nullopt;
    };
    SurfaceRule rule{.pattern = text_in(*match),
                     .drawn = optional_flag("drawn"),
                     .hides = optional_flag("hides"),
                     .seals = optional_flag("seals"),
                     .collides = optional_flag("collides")};
    if (const Value* look = find_item(value, "look"))
        rule.look = static_cast<Look>(choice_in(*look, "opaque cutout translucent sky"));
    if (const Value* contents = find_item(value, "contents"))
        rule.contents = static_cast<Contents>(choice_in(*contents, "solid liquid clip trigger origin empty"));
    return rule;
}

}  // namespace

std::vector<SurfaceRule> parse_surface_rules(const Value& rules) {
    if (rules.kind != Value::Kind::list && rules.kind != Value::Kind::empty)
        refuse_rule(rules, "\"surfaces\" must be a list of rules such as {match: \"glass*\", hides: false}");
    std::vector<SurfaceRule> parsed;
    parsed.reserve(rules.items.size());
    for (const Value& rule : rules.items)
        parsed.push_back(parse_surface_rule(rule));
    return parsed;
}

void classify_materials(std::span<Material> materials, std::span<const SurfaceRule> rules) {
    for (Material& material : materials) {
        if (material.surface.look == Look::opaque)  // else the reader knows better than the name
            material.surface = surface_by_name(material.name).value_or(material.surface);
        for (const SurfaceRule& rule : rules)
            if (matches_pattern(rule.pattern, material.name) || matches_pattern(rule.pattern, last_part(material.name)))
                apply_rule(rule, material.surface);
    }
}

Surface surface_with_flags(Surface surface, const FaceFlags& flags) {
    using namespace quake2;
    if (flags.contents & origin)
        return surface_for(Contents::origin);
    if (flags.contents & clip)
        return surface_for(Contents::clip);
    if (flags.surface & (hint | skip))
        return surface_for(Contents::empty);
    if (flags.contents & (lava | slime | water))
        surface = surface.drawn ? surface_for(Contents::liquid) : undrawn(surface_for(Contents::liquid));
    if (flags.surface & translucent)
        surface = see_through(surface, Look::translucent);
    else if (flags.surface & sky)
        surface.look = Look::sky;
    if (flags.contents & (window | mist))
        surface = see_through(surface, surface.look);
    surface.collides = surface.collides && !(flags.contents & mist);
    surface.seals = surface.seals && !(flags.contents & detail);
    surface.drawn = surface.drawn && !(flags.surface & nodraw);
    return surface;
}

Liquid liquid_of(const Scene& scene, const BrushFace& face) {
    const std::uint32_t contents = face.flags ? face.flags->contents : 0;
    std::string_view name = last_part(scene.materials[face.material].name);
    if (name.starts_with('*') || name.starts_with('!'))
        name.remove_prefix(1);
    if ((contents & quake2::lava) || starts_ignoring_case(name, "lava"))
        return Liquid::lava;
    return (contents & quake2::slime) || starts_ignoring_case(name, "slime") ? Liquid::slime : Liquid::water;
}

}  // namespace levelc::passes
