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

int to_number(const Property& property) {
    constexpr unsigned largest = 0xFFFFFF;  // holds a colour, and sums of coordinates cannot overflow
    std::string_view digits = property.value;
    const bool negative = digits.starts_with('-');
    if (negative || digits.starts_with('+'))
        digits.remove_prefix(1);
    const std::size_t prefix = starts_ignoring_case(digits, "0x")                             ? 2
                               : starts_ignoring_case(digits, "x") || digits.starts_with('$') ? 1
                                                                                              : 0;
    const char* const end = digits.data() + digits.size();
    unsigned magnitude = 0;
    const auto [stop, error] = std::from_chars(digits.data() + prefix, end, magnitude, prefix > 0 ? 16 : 10);
    if (error != std::errc{} || stop != end || magnitude > largest)
        throw Error(property.origin, "bad-number",
                    concat(property.key, " must be a whole number within ", largest, " of zero, not ",
                           excerpt(property.value)));
    return negative ? -static_cast<int>(magnitude) : static_cast<int>(magnitude);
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
