// .def: the entity definitions of QuakeEd and the Radiant editors, which are /*QUAKED ... */ comments.
#pragma once

#include <levelc/definitions.hpp>

#include <string_view>

namespace levelc::def {

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t max_classes = 50'000;
inline constexpr std::size_t max_keys = 256;  // of one class; further ones stay in its help

bool recognizes(std::string_view bytes);

/// The format has no types or defaults, so each key is a string. A class with a faulty first line gets a warning, and
/// keeps what could be read. Throws Error at a limit.
std::vector<Definition> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics);

}  // namespace levelc::def
