// Entity classes, as an editor's definition file describes them.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/vec.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace levelc {

struct Choice {
    std::string value{};  // of a flag: its bit's value, not its number
    std::string label{}, help{};
    bool on_by_default = false;  // flags only
};

struct KeyDefinition {
    std::string key{};
    std::string type = "string";  // in FGD's words, lower case: integer, float, choices, flags, target_source...
    std::string label{}, help{};
    std::optional<std::string> fallback{};
    std::vector<Choice> choices{};
    SourcePos origin{};
};

enum class ClassKind : std::uint8_t { point, brush, base };

struct Definition {
    std::string class_name{};
    ClassKind kind = ClassKind::point;
    std::string help{};
    std::vector<KeyDefinition> keys{};  // inherited ones included
    std::optional<Box> size{};
    std::optional<Vec3> color{};  // 0 to 1
    std::string model{};
    SourcePos origin{};
};

}  // namespace levelc
