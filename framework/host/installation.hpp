// Where levelc's own files are. The tree can be moved, so everything is found from the running program.
#pragma once

#include "framework/host/system.hpp"

#include <levelc/context.hpp>

namespace levelc::host {

inline std::string installation_folder() {
    const std::string program = os::program_path();
    const std::string_view bin = folder_of(program);
    return std::string(folder_of(bin.substr(0, bin.size() - 1)));
}

inline std::string installed_plugin_folder() { return installation_folder() + "lib/levelc/"; }
inline std::string installed_data_folder() { return installation_folder() + "share/levelc/"; }

}  // namespace levelc::host
