#include "framework/passes/props/choice.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

constexpr double least_scale = 1e-6, greatest_scale = 1e6;

bool is_usable_scale(double factor) { return std::abs(factor) >= least_scale && std::abs(factor) <= greatest_scale; }

/// The first value in `text`: a string's content, or a bare word, which stands for the entity's key of that name.
std::string_view first_value(std::string_view text, const Entity& entity) {
    text = trimmed(text.substr(std::min(text.find_first_not_of(" \t\r\n:{["), text.size())));
    if (text.starts_with('"') || text.starts_with('\''))
        return text.substr(1, text.find(text[0], 1) - 1);
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,}]"));
    return parse_number(word) ? word : trimmed(text_of(entity, word));
}

/// A definition's model is a path, or one of TrenchBroom's expressions: `{"path": "a.obj", "scale": 2}`, or a switch
/// such as `{{spawnflags & 1 -> "a.obj", "b.obj"}}`. Conditions are not worked out; a switch gives its last case.
ModelChoice defined_model(std::string_view expression, const Entity& entity) {
    if (!expression.starts_with('{'))
        return {std::string(expression)};
    if (expression.starts_with("{{")) {
        std::size_t last_case = 2;
        for (std::size_t i = 2, depth = 0; i + 2 < expression.size(); ++i) {
            depth += expression[i] == '{' || expression[i] == '[' ? 1 : 0;
            depth -= expression[i] == '}' || expression[i] == ']' ? 1 : 0;
            if (depth == 0 && (expression[i] == ',' || expression.substr(i - 1, 2) == "->"))
                last_case = i + 1;
        }
        expression.remove_prefix(last_case);
    }
    const auto field = [&](std::string_view name) -> std::optional<std::string_view> {
        for (const std::string& label : {concat('"', name, '"'), concat('\'', name, '\''), concat(name, ':')})
            if (const std::size_t at = expression.find(label); at != std::string_view::npos)
                return expression.substr(at + label.size());
        return std::nullopt;
    };
    ModelChoice choice{std::string(first_value(field("path").value_or(expression), entity))};
    // These two keys count whatever the definition says, and must not count twice.
    if (const auto scale = field("scale"); scale && scale->find("modelscale") == std::string_view::npos)
        if (const auto number = parse_number(first_value(*scale, entity)); number && is_usable_scale(*number))
            choice.scale = std::abs(*number);
    return choice;
}

Vec3 scale_of(const Entity& entity, const ModelUser& user, Diagnostics& diagnostics) {
    std::vector<std::string_view> keys{user.rule->scale_key};
    keys.insert(keys.end(), user.traits.scale_keys.begin(), user.traits.scale_keys.end());
    for (const std::string_view key : keys) {
        const std::string_view text = key.empty() ? key : trimmed(text_of(entity, key));
        const auto number = parse_number(text);
        const auto scale = number ? Vec3{*number, *number, *number} : parse_vector(text);
        if (text.empty() || scale == Vec3{})  // editors write 0 for a key that is not set
            continue;
        if (scale && is_usable_scale(scale->x) && is_usable_scale(scale->y) && is_usable_scale(scale->z))
            return *scale;
        diagnostics.report({Severity::warning, find_property(entity, key)->origin, "bad-model-scale",
                            concat(excerpt(key), " must be one number or three, from 0.000001 to 1000000, not ",
                                   excerpt(text), "; ignored"),
                            vector_of(entity, "origin")});
    }
    return {1, 1, 1};
}

/// Exact at right angles, so that a crate turned by one stays on the grid.
Vec2 cosine_and_sine(double degrees) {
    const double angle = radians(std::fmod(degrees, 360));
    const Vec2 turn{std::cos(angle), std::sin(angle)};
    return std::fmod(degrees, 90) == 0 ? Vec2{std::round(turn.x), std::round(turn.y)} : turn;
}

}  // namespace

ModelChoice choose_model(const Entity& entity, const ModelUser& user, const Definition* definition) {
    const ModelRule& rule = *user.rule;
    ModelChoice choice{rule.file};
    if (rule.from_definition && definition != nullptr)
        choice = defined_model(definition->model, entity);
    const auto is_set = [&](const std::string& key) { return !key.empty() && !trimmed(text_of(entity, key)).empty(); };
    const std::span<const std::string> keys = rule.by_file_keys ? user.traits.file_keys : std::span(&rule.key, 1);
    if (const auto key = std::ranges::find_if(keys, is_set); key != keys.end())
        choice.file = trimmed(text_of(entity, *key));
    if (choice.file.starts_with(':'))  // in older definitions, it marks a path within an archive
        choice.file.erase(0, 1);
    choice.scale *= rule.scale;
    return choice;
}

std::array<Vec3, 3> model_axes(const Entity& entity, const ModelUser& user, double scale, bool pitch_up,
                               Diagnostics& diagnostics) {
    const bool has_three_angles = vector_of(entity, "angles") || vector_of(entity, "mangle");
    const Angles angles = user.traits.angle_is_yaw && !has_three_angles
                              ? Angles{.yaw = number_of(entity, "angle").value_or(0)}
                              : angles_of(entity);
    const Vec2 roll = cosine_and_sine(angles.roll), yaw = cosine_and_sine(angles.yaw),
               pitch = cosine_and_sine(pitch_up && has_three_angles ? -angles.pitch : angles.pitch);
    const auto turned = [&](Vec3 v) {
        v = {v.x, roll.x * v.y - roll.y * v.z, roll.y * v.y + roll.x * v.z};
        v = {pitch.x * v.x + pitch.y * v.z, v.y, pitch.x * v.z - pitch.y * v.x};
        return Vec3{yaw.x * v.x - yaw.y * v.y, yaw.y * v.x + yaw.x * v.y, v.z};
    };
    const Vec3 size = scale_of(entity, user, diagnostics) * scale;
    return {turned({size.x, 0, 0}), turned({0, size.y, 0}), turned({0, 0, size.z})};
}

}  // namespace levelc::passes
