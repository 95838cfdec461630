// A page's data, and the page round it.
#pragma once

#include <levelc/bytes.hpp>
#include <levelc/json.hpp>
#include <levelc/scene.hpp>

#include <limits>
#include <vector>

namespace levelc::html {

/// What page/level.mjs unpacks and describes: JSON, whose long arrays lie in a block of bytes.
struct PageData {
    JsonWriter json{};
    std::string block{};
};

/// Adds a field that the script gets as a typed array.
template <class Number>
void add_array(PageData& data, std::string_view name, const std::vector<Number>& values) {
    const std::string_view kind = std::is_floating_point_v<Number> ? "Float"
                                  : std::is_signed_v<Number>       ? "Int"
                                                                   : "Uint";
    pad_to_multiple(data.block, sizeof(Number));
    data.json.key(name).open('{').field("array", concat(kind, 8 * sizeof(Number), "Array"));
    data.json.field("offset", data.block.size()).field("length", values.size()).close();
    for (const Number value : values)
        put<Number>(data.block, value);
}

/// Adds the fields `width`, `height` and `rgba`.
inline void add_pixels(PageData& data, const Image& image) {
    data.json.field("width", image.width).field("height", image.height);
    add_array(data, "rgba", image.rgba);
}

/// A number that no float can hold becomes 0.
inline float narrowed(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return std::abs(value) <= largest ? static_cast<float>(value) : 0;
}

/// `none` becomes -1.
constexpr std::int32_t signed_index(Index index) { return static_cast<std::int32_t>(index); }

/// The whole file. Whatever bytes `name` and the JSON's strings hold, they stay text.
std::string page_of(std::string_view name, const PageData& data);

}  // namespace levelc::html
