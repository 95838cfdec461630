#include "formats/unreal/actor.hpp"

#include <levelc/text.hpp>

#include <limits>

namespace levelc::unreal {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

bool separates(char c) { return c == ',' || c == '(' || c == ')' || is_blank(c); }

Vec3 parse_positional(std::string_view text) {
    if (text.starts_with('(') && text.ends_with(')'))
        text = text.substr(1, text.size() - 2);
    const auto words = split(text, ", \t");
    Vec3 result{not_a_number, not_a_number, not_a_number};
    for (std::size_t axis = 0; axis < 3 && words.size() == 3; ++axis)
        result[axis] = parse_real(words[axis]).value_or(not_a_number);
    return result;
}

}  // namespace

const Property* find(const Actor& actor, std::string_view key) {
    for (std::size_t i = actor.properties.size(); i-- > 0;)
        if (equal_ignoring_case(actor.properties[i].key, key))
            return &actor.properties[i];
    return nullptr;
}

std::string_view text_of(const Actor& actor, std::string_view key) {
    const Property* property = find(actor, key);
    return property != nullptr ? unquoted(property->value) : std::string_view();
}

std::string_view element_of(const Actor& actor, std::string_view key, std::size_t index) {
    const std::string_view text = text_of(actor, concat(key, '(', index, ')'));
    return text.empty() && index == 0 ? text_of(actor, key) : text;
}

double number_or(const Actor& actor, std::string_view key, double fallback) {
    return std::clamp(parse_number(text_of(actor, key)).value_or(fallback), -1e6, 1e6);
}

bool has_value(const Actor& actor, std::string_view key, std::string_view word) {
    return equal_ignoring_case(text_of(actor, key), word);
}

bool is_class(const Actor& actor, std::string_view name) { return equal_ignoring_case(actor.class_name, name); }

bool class_ends_with(const Actor& actor, std::string_view ending) {
    const std::string_view name = actor.class_name;
    return name.size() >= ending.size() && equal_ignoring_case(name.substr(name.size() - ending.size()), ending);
}

std::string_view unquoted(std::string_view value) {
    const bool quoted = value.size() >= 2 && value.front() == '"' && value.back() == '"';
    return quoted ? value.substr(1, value.size() - 2) : value;
}

std::optional<double> parse_real(std::string_view text) {
    if (const auto plain = parse_number(text))
        return plain;
    const std::string_view bare = text.substr(std::min(text.find_first_not_of("+-0"), text.size()));
    if (starts_ignoring_case(bare, "nan") || starts_ignoring_case(bare, "inf") || bare.starts_with("1.#"))
        return not_a_number;
    if (text.starts_with("+0"))
        if (const std::size_t sign = text.find_first_not_of('0', 1); sign != text.npos && text[sign] == '-')
            return parse_number(text.substr(sign));
    return std::nullopt;
}

std::optional<std::string_view> member(std::string_view text, std::string_view name) {
    for (std::size_t equals = text.find('='); equals != text.npos; equals = text.find('=', equals + 1)) {
        if (equals < name.size())
            continue;
        const std::size_t start = equals - name.size();
        if (!equal_ignoring_case(text.substr(start, name.size()), name) || (start > 0 && !separates(text[start - 1])))
            continue;
        const std::string_view rest = text.substr(equals + 1);
        if (rest.starts_with('"'))
            return rest.substr(1, rest.find('"', 1) - 1);
        return rest.substr(0, rest.find_first_of(",) \t"));
    }
    return std::nullopt;
}

Vec3 parse_triple(std::string_view text, double fallback, const std::array<std::string_view, 3>& names) {
    if (text.find('=') == text.npos && !text.empty() && text != "()")
        return parse_positional(text);
    Vec3 result{fallback, fallback, fallback};
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (const auto value = member(text, names[axis]))
            result[axis] = parse_real(*value).value_or(not_a_number);
    return result;
}

Vec3 parse_rotator(std::string_view text) { return parse_triple(text, 0, {"Pitch", "Yaw", "Roll"}); }

std::optional<std::uint32_t> parse_flags(std::string_view text) {
    const auto value = parse_integer(text);
    return value ? std::optional(static_cast<std::uint32_t>(*value)) : std::nullopt;
}

}  // namespace levelc::unreal
