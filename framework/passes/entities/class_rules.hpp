// The profile's `entities.classes`: what goes into an entity's type and parameters.
#pragma once

#include <levelc/options.hpp>

#include <array>
#include <optional>
#include <span>

namespace levelc::passes {

struct ParamRule {
    enum class Source : std::uint8_t { constant, key, target, first_face, face_count };

    Source source = Source::constant;
    std::string key{};              // to read, or that names the target
    std::optional<double> value{};  // the constant, or the default for an absent key
    double scale = 1;
    bool is_signed = false;
    SourcePos origin{};
};

struct ClassRule {
    std::string pattern{};
    std::optional<std::int64_t> type{};
    std::array<std::optional<ParamRule>, 2> params{};
};

std::vector<ClassRule> parse_class_rules(const Value& classes);

/// The rule with exactly this name, else the last whose pattern matches; null if there is none.
const ClassRule* find_class_rule(std::span<const ClassRule> rules, std::string_view class_name);

}  // namespace levelc::passes
