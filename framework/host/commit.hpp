// Puts finished outputs in place: all of them, or none.
#pragma once

#include "framework/host/files.hpp"

#include <span>

namespace levelc::host {

struct OutputFile {
    std::string path{};  // "-" for standard output
    std::string bytes{};
    bool make_folders = false;
    bool is_side_file = false;  // may be a file that was read, if that leaves it as it is
};

/// Writes temporary files and renames them once all are complete. Throws Error, and changes nothing, if one cannot
/// be written, is named twice, or would replace one of `inputs`.
void commit(std::span<const OutputFile> outputs, std::span<const Dependency> inputs = {});

}  // namespace levelc::host
