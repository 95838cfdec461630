// ZIP archives, which Quake 3 and its heirs call .pk3.
#pragma once

#include <levelc/plugin.hpp>

namespace levelc::zip {

inline constexpr std::size_t max_files = 200'000;
inline constexpr std::size_t max_name_bytes = 511;  // a file with a longer name is not listed

/// Both throw Error.
std::vector<ArchiveMember> list_files(const FileArchive& archive);
/// Allocates ArchiveMember::size bytes, and never unpacks more.
std::string unpack(const FileArchive& archive, const ArchiveMember& member);

}  // namespace levelc::zip
