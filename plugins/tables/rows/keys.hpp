// An entity's keys, for formats where a name can stand only once.
#pragma once

#include <levelc/context.hpp>
#include <levelc/scene.hpp>

#include <string_view>
#include <unordered_map>
#include <vector>

namespace levelc::tables {

/// Each plugin that uses a KeyTable declares this.
inline constexpr Option defaults_option = {
    .key = "entities.export_defaults",
    .type = OptionType::flag,
    .fallback = "true",
    .help = "JSON, C and glTF list the definitions' default for each key that an entity lacks"};

/// Every entity repeats its class's defaults, so two small files could ask for an output of any size.
inline constexpr std::size_t max_default_bytes = std::size_t{32} << 20U;

class KeyTable {
public:
    KeyTable(const Scene& scene, Context& context);

    /// `classname`, the keys in file order, and then the defaults of the keys that it lacks.
    /// Where two keys are the same in UTF-8, the later value takes the earlier place.
    std::vector<Property> keys_of(const Entity& entity);

private:
    std::unordered_map<std::string_view, std::vector<Property>> defaults_;  // by class
    std::size_t default_bytes_ = 0;
};

}  // namespace levelc::tables
