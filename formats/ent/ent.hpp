// .ent: the Radiant editors' entity definitions, in XML.
#pragma once

#include <levelc/definitions.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::ent {

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t max_list_bytes = std::size_t{256} << 20U;  // counted again for each key that uses a list

/// Types are given in FGD's words, and a class's flags as its key `spawnflags`. Throws Error.
std::vector<Definition> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics);

/// Base classes are left out, since the others already have their keys.
std::string print(std::span<const Definition> definitions, Diagnostics& diagnostics);

}  // namespace levelc::ent
