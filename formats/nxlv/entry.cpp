#include <levelc/text.hpp>

#include "formats/nxlv/document.hpp"

namespace levelc::nxlv {

const Property* find(const Entry& entry, std::string_view key) {
    for (std::size_t i = entry.properties.size(); i-- > 0;)
        if (entry.properties[i].key == key)
            return &entry.properties[i];
    return nullptr;
}

std::string_view text_of(const Entry& entry, std::string_view key) {
    const Property* property = find(entry, key);
    return property != nullptr ? std::string_view(property->value) : std::string_view();
}

std::optional<int> parse_value(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    int base = 10;
    for (const std::string_view prefix : {"0x", "x", "$"}) {
        if (base == 10 && starts_ignoring_case(text, prefix)) {
            text.remove_prefix(prefix.size());
            base = 16;
        }
    }
    const char* const end = text.data() + text.size();
    unsigned magnitude = 0;
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, magnitude, base);
    if (error != std::errc{} || stop != end || magnitude > max_number)
        return std::nullopt;
    return negative ? -static_cast<int>(magnitude) : static_cast<int>(magnitude);
}

int to_number(const Property& property) {
    if (const auto number = parse_value(property.value))
        return *number;
    throw Error(
        property.origin, "bad-number",
        concat(property.key, " must be a whole number within ", max_number, " of zero, not ", excerpt(property.value)));
}

std::optional<int> number_of(const Entry& entry, std::string_view key) {
    const Property* property = find(entry, key);
    return property != nullptr && !property->value.empty() ? std::optional(to_number(*property)) : std::nullopt;
}

void set(Entry& entry, std::string_view key, std::string value) {
    if (const Property* found = find(entry, key))
        entry.properties[found - entry.properties.data()].value = std::move(value);
    else
        entry.properties.push_back({std::string(key), std::move(value), entry.origin});
}

void erase(Entry& entry, std::string_view key) {
    std::erase_if(entry.properties, [&](const Property& property) { return property.key == key; });
}

}  // namespace levelc::nxlv
