// Profile keys: how a plugin declares them, and the values that it gets.
#pragma once

#include <levelc/diagnostics.hpp>

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace levelc {

/// A piece of YAML, with its position.
struct Value {
    enum class Kind : std::uint8_t { empty, scalar, list, map };

    Kind kind = Kind::empty;
    std::string text{};          // of a scalar
    std::vector<Value> items{};  // of a list or map, in file order
    std::string key{};           // its name in the map that holds it
    SourcePos origin{};
};

inline const Value* find_item(const Value& map, std::string_view key) {
    for (const Value& item : map.items)
        if (item.key == key)
            return &item;
    return nullptr;
}

enum class OptionType : std::uint8_t {
    flag,  // arrives as "true" or "false"
    integer,
    number,
    text,
    choice,
    path,  // written relative to the profile; arrives ready to open
    text_list,
    path_list,
    tree,  // any YAML, judged by Option::check
};

/// One profile key. The host validates every value before a plugin sees it.
struct Option {
    std::string_view key{};  // "section.name"
    OptionType type = OptionType::text;
    std::string_view fallback{};  // a scalar's default; lists and a plugin's trees start empty
    std::string_view help{};      // one line, for --print-profile
    std::string_view choices{};   // separated by spaces
    double min = std::numeric_limits<double>::lowest(), max = std::numeric_limits<double>::max();
    void (*check)(const Value&) = nullptr;  // throws Error
};

}  // namespace levelc
