// .pak: the archives of Quake, Quake 2 and Half-Life. Their files are stored as they are.
#pragma once

#include <levelc/plugin.hpp>

namespace levelc::pak {

inline constexpr std::size_t max_files = 200'000;

/// Both throw Error.
std::vector<ArchiveMember> list_files(const FileArchive& archive);
std::string unpack(const FileArchive& archive, const ArchiveMember& member);

}  // namespace levelc::pak
