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
inline constexpr std::size_t max_slips = 1000;                         // in one file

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

/// Skips what only an editor needs, such as `@mapsize`, inputs and outputs. A slip costs only the rest of its key or
/// class, with a warning. Throws Error at a limit, and at the first slip if nothing at all could be read.
std::vector<Statement> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics);

/// Names must pass `is_name`.
std::string print(std::span<const Definition> definitions);

/// Whether every editor takes this for one class, key or type.
bool is_name(std::string_view text);

}  // namespace levelc::fgd
