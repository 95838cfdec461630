#include "framework/passes/entities/check_entities.hpp"

#include <levelc/entity.hpp>

#include <map>
#include <set>

namespace levelc::passes {
namespace {

/// A key's definition, with its choices ready to look up.
struct KeyCheck {
    const KeyDefinition* definition = nullptr;
    std::set<std::string> values{};
};

struct ClassCheck {
    bool may_be_point = false, may_have_brushes = false;
    std::map<std::string_view, KeyCheck> keys{};
};

using ClassChecks = std::map<std::string_view, ClassCheck>;

/// One spelling for each number.
std::string choice_spelling(std::string_view value) {
    const auto number = parse_number(trimmed(value));
    return number ? concat(*number) : std::string(value);
}

ClassChecks class_checks(const std::vector<Definition>& definitions) {
    ClassChecks classes;
    for (const Definition& definition : definitions) {
        if (definition.kind == ClassKind::base)
            continue;
        ClassCheck& check = classes[std::string_view(definition.class_name).substr(0, definition.class_name.find(';'))];
        (definition.kind == ClassKind::point ? check.may_be_point : check.may_have_brushes) = true;
        for (const KeyDefinition& key : definition.keys) {
            KeyCheck& key_check = check.keys[key.key] = {&key};
            for (const Choice& choice : key.choices)
                key_check.values.insert(choice_spelling(choice.value));
        }
    }
    return classes;
}

bool is_whole_number(std::string_view text) {
    const auto number = parse_number(text);
    return number && *number == std::trunc(*number);
}

bool is_numbers(std::string_view text, std::size_t fewest, std::size_t most) {
    const auto words = split(text);
    return words.size() >= fewest && words.size() <= most &&
           std::ranges::all_of(words, [](std::string_view word) { return parse_number(word).has_value(); });
}

std::string wanted_choice(const KeyCheck& check, std::string_view value) {
    constexpr std::size_t most_shown = 8;
    const KeyDefinition& key = *check.definition;
    if (key.choices.empty() || check.values.contains(choice_spelling(value)))
        return {};
    // A default that is not listed shows that the list only names special cases, such as -1 for "never".
    if (key.fallback && !check.values.contains(choice_spelling(*key.fallback)))
        return parse_number(*key.fallback) && !parse_number(value) ? "a number" : "";
    std::string wanted = "one of ";
    for (std::size_t i = 0; i < std::min(key.choices.size(), most_shown); ++i)
        append(wanted, i > 0 ? ", " : "", excerpt(key.choices[i].value));
    return wanted + (key.choices.size() > most_shown ? " and others" : "");
}

/// What the value should have been; empty if it is that.
std::string wanted_instead(const KeyCheck& check, std::string_view value) {
    const std::string& type = check.definition->type;
    if (type == "integer" || type == "flags")
        return is_whole_number(value) ? "" : "a whole number";
    if (type == "float")
        return parse_number(value) ? "" : "a number";
    if (type == "boolean")
        return value == "0" || value == "1" ? "" : "0 or 1";
    if (type == "vector" || type == "origin")
        return is_numbers(value, 3, 3) ? "" : "three numbers";
    if (type == "angle")
        return is_numbers(value, 3, 3) || parse_number(value) ? "" : "one or three angles";
    if (type == "color1" || type == "color255")
        return is_numbers(value, 3, 4) ? "" : "a colour of three numbers";
    return type == "choices" ? wanted_choice(check, value) : "";
}

void check_values(const Entity& entity, const ClassCheck& check, Diagnostics& diagnostics) {
    for (const Property& property : entity.properties) {
        const auto key = check.keys.find(property.key);
        if (key == check.keys.end() || trimmed(property.value).empty())
            continue;
        if (const std::string wanted = wanted_instead(key->second, trimmed(property.value)); !wanted.empty())
            diagnostics.warn(property.origin, "mistyped-value",
                             concat(excerpt(property.key), " of ", excerpt(base_class(entity)), " should be ", wanted,
                                    ", not ", excerpt(property.value), "; kept as it is"));
    }
}

/// Whether the two differ, apart from case, only in a stretch of up to two letters.
bool is_near_miss(std::string_view a, std::string_view b) {
    for (; !a.empty() && !b.empty() && lower(a.front()) == lower(b.front()); b.remove_prefix(1))
        a.remove_prefix(1);
    for (; !a.empty() && !b.empty() && lower(a.back()) == lower(b.back()); b.remove_suffix(1))
        a.remove_suffix(1);
    return a.size() <= 2 && b.size() <= 2;
}

std::string suggestion_for(std::string_view name, const ClassChecks& classes) {
    for (const auto& [known, check] : classes)
        if (is_near_miss(name, known))
            return concat(" (did you mean ", excerpt(known), "?)");
    return {};
}

}  // namespace

void check_entities(const Scene& scene, Diagnostics& diagnostics) {
    if (scene.definitions.empty())
        return;
    const ClassChecks classes = class_checks(scene.definitions);
    std::vector<bool> has_shape(scene.entities.size());
    for (const Brush& brush : scene.brushes)
        has_shape[brush.entity] = true;
    for (const Polygon& polygon : scene.mesh.polygons)
        has_shape[polygon.entity] = true;

    constexpr std::size_t most_suggestions = 100;  // each looks at every class
    std::size_t unknown = 0;
    for (std::size_t i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        const std::string_view name = base_class(entity);
        const auto found = classes.find(name);
        if (entity.omitted && entity.role != Role::world)
            continue;
        if (found != classes.end())
            check_values(entity, found->second, diagnostics);
        if (is_static(entity) || name == "misc_external_map")  // these are levelc's own, defined or not
            continue;

        if (found == classes.end()) {
            const bool suggest = ++unknown <= most_suggestions;
            diagnostics.warn(entity.origin, "unknown-class",
                             concat("the definitions have no class ", excerpt(name),
                                    suggest ? suggestion_for(name, classes) : "", "; entity kept"));
        } else if (!(has_shape[i] ? found->second.may_have_brushes : found->second.may_be_point)) {
            diagnostics.warn(entity.origin, "wrong-class-kind",
                             concat(excerpt(name),
                                    has_shape[i] ? " is a point class, but this entity has brushes"
                                                 : " is a brush class, but this entity has none",
                                    "; entity kept"));
        }
    }
}

}  // namespace levelc::passes
