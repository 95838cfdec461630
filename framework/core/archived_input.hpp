// An input that lies in an archive is named as if that were a folder: "id1/pak0.pak/maps/e1m1.bsp".
#pragma once

#include <levelc/file_system.hpp>

#include <optional>

namespace levelc::core {

struct ArchivedInput {
    std::string archive, member;
};

/// Nothing unless the path leads through a regular file.
std::optional<ArchivedInput> archived_input(const std::string& path, const FileSystem& system);

/// Where an input counts as lying, for its profile, its side files and its outputs. For one in an archive that is
/// beside the archive: "id1/e1m1.bsp".
std::string place_of_input(const std::string& path, const FileSystem& system);

}  // namespace levelc::core
