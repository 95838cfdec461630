// Text and numbers, whatever the locale.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelc {

constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

inline std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        c = lower(c);
    return result;
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return lower(x) == lower(y); });
}

constexpr bool starts_ignoring_case(std::string_view text, std::string_view prefix) {
    return equal_ignoring_case(text.substr(0, prefix.size()), prefix);
}

constexpr std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back()))
        text.remove_suffix(1);
    return text;
}

/// The non-empty pieces between any of the separators.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t\r\n") {
    std::vector<std::string_view> pieces;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

/// The whole of `text` as a finite decimal number, with an optional sign.
template <class Number = double>
std::optional<Number> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    Number value{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    if (error != std::errc{} || stop != end || !std::isfinite(static_cast<double>(value)))
        return std::nullopt;
    return value;
}

inline std::optional<std::int64_t> parse_integer(std::string_view text) { return parse_number<std::int64_t>(text); }

namespace detail {

inline void append_one(std::string& text, std::string_view piece) { text += piece; }
inline void append_one(std::string& text, char piece) { text += piece; }

template <std::integral Integer>
void append_one(std::string& text, Integer value) {
    std::array<char, 24> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

template <std::floating_point Real>
void append_one(std::string& text, Real value) {
    std::array<char, 360> digits;  // the longest double without an exponent
    const Real without_negative_zero = value == 0 ? 0 : value;
    char* const end = digits.data() + digits.size();
    text.append(digits.data(), std::to_chars(digits.data(), end, without_negative_zero, std::chars_format::fixed).ptr);
}

}  // namespace detail

/// Appends strings and numbers. A number gets the fewest digits that read back exactly, and no exponent.
template <class... Pieces>
void append(std::string& text, const Pieces&... pieces) {
    (detail::append_one(text, pieces), ...);
}

template <class... Pieces>
std::string concat(const Pieces&... pieces) {
    std::string text;
    append(text, pieces...);
    return text;
}

/// "1 brush", "2 brushes".
inline std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return concat(count, ' ', count == 1 ? one : many);
}

/// A user's text for a message: in quotes, and cut short if it is long.
inline std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 80;
    return concat('"', text.substr(0, longest), text.size() > longest ? "...\"" : "\"");
}

}  // namespace levelc
