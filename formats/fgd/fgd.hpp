// FGD: the entity definitions of TrenchBroom, J.A.C.K. and Hammer.
#pragma once

#include <levelc/definitions.hpp>

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace levelc::fgd {

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;  // with all that it includes
inline constexpr std::size_t max_tokens = 2'000'000;                   // in one file

/// A class with only its own keys.
struct Class {
    Definition definition{};  // `model` is a path, or one of TrenchBroom's expressions, which begin with a brace
    std::vector<std::string> bases{};
};

struct Include {
    std::string path{};
    SourcePos origin{};
};

using Statement = std::variant<Class, Include>;

/// Skips what only an editor needs, such as `@mapsize`, inputs and outputs. Throws Error.
std::vector<Statement> parse(std::string_view bytes, FileId file);

/// Names must pass `is_name`.
std::string print(std::span<const Definition> definitions);

/// Whether every editor takes this for one class, key or type.
bool is_name(std::string_view text);

}  // namespace levelc::fgd
