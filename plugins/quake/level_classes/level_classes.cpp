#include "plugins/quake/level_classes/level_classes.hpp"

#include <levelc/entity.hpp>

#include <map>

namespace levelc {
namespace {

struct KeyUse {
    SourcePos origin{};
    bool all_whole = true, all_numbers = true;
    std::uint64_t bits = 0;  // that any value has
};

struct ClassUse {
    const Entity* first = nullptr;
    std::size_t points = 0, shapes = 0;
    std::map<std::string_view, KeyUse> keys{};
};

bool is_editors_own(std::string_view key) { return key == "origin" || key == "mapversion" || key.starts_with("_tb_"); }

void note_value(KeyUse& use, std::string_view value) {
    const std::optional<std::int64_t> whole = parse_integer(value);
    use.all_whole = use.all_whole && whole;
    use.all_numbers = use.all_numbers && parse_number(value);
    use.bits |= static_cast<std::uint64_t>(whole.value_or(0));
}

KeyDefinition key_definition(std::string_view name, const KeyUse& use) {
    KeyDefinition key{.key = std::string(name), .label = std::string(name), .origin = use.origin};
    if (name == "targetname") {
        key.type = "target_source";
    } else if (name == "target" || name == "killtarget") {
        key.type = "target_destination";
    } else if (name == "spawnflags" && use.all_whole) {
        key.type = "flags";
        for (std::uint32_t bit = 1; bit != 0; bit <<= 1U)
            if ((use.bits & bit) != 0)
                key.choices.push_back({.value = concat(bit), .label = concat("Flag ", bit)});
    } else if (use.all_numbers) {
        key.type = use.all_whole ? "integer" : "float";
    }
    return key;
}

std::map<std::string_view, ClassUse> uses_in(const Scene& scene) {
    std::vector<char> has_shape(scene.entities.size());
    for (const Brush& brush : scene.brushes)
        has_shape[brush.entity] = 1;
    for (const Polygon& polygon : scene.mesh.polygons)
        has_shape[polygon.entity] = 1;

    std::map<std::string_view, ClassUse> classes;
    for (std::size_t i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        if (base_class(entity).empty())
            continue;
        ClassUse& use = classes.try_emplace(base_class(entity), ClassUse{&entity}).first->second;
        ++(has_shape[i] != 0 || is_static(entity) || base_class(entity) == "worldspawn" ? use.shapes : use.points);
        for (const Property& property : entity.properties)
            if (!is_editors_own(property.key))
                note_value(use.keys.try_emplace(property.key, KeyUse{property.origin}).first->second,
                           trimmed(property.value));
    }
    return classes;
}

}  // namespace

std::vector<Definition> definitions_of(const Scene& scene) {
    if (scene.kind != "level" || !scene.definitions.empty())
        return scene.definitions;
    std::vector<Definition> definitions;
    for (const auto& [name, use] : uses_in(scene)) {
        Definition& definition = definitions.emplace_back(
            Definition{.class_name = use.first->class_name, .kind = ClassKind::brush, .origin = use.first->origin});
        if (use.points > use.shapes) {
            definition.kind = ClassKind::point;
            definition.size = Box{{-8, -8, -8}, {8, 8, 8}};
        }
        for (const auto& [key, key_use] : use.keys)
            definition.keys.push_back(key_definition(key, key_use));
    }
    return definitions;
}

}  // namespace levelc
