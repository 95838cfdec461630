// YAML to the SDK's Value, and back.
#pragma once

#include <levelc/context.hpp>

namespace levelc::core {

inline constexpr std::size_t max_yaml_size = std::size_t{4} << 20U;
inline constexpr std::size_t max_yaml_depth = 64;
/// Counting every copy that an alias makes.
inline constexpr std::size_t max_yaml_values = 200'000;

/// One document. An item of a map has the position of its key. Throws Error, also for a repeated key.
Value parse_yaml(const File& file);

/// On one line, quoted where it must be.
std::string flow_yaml(const Value& value);
std::string scalar_yaml(std::string_view text);

}  // namespace levelc::core
