// Where levelc's own files are. The tree can be moved, so everything is found from the running program.
#pragma once

#include "framework/cli/process.hpp"
#include "framework/core/paths.hpp"

namespace levelc::cli {

inline std::string installation_prefix() { return std::string(core::parent_of(folder_of(os::program_path()))); }

}  // namespace levelc::cli
