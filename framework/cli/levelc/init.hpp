// levelc --init and --new-script
#pragma once

#include "framework/cli/terminal.hpp"

namespace levelc::cli {

/// Copies the installed template into `folder`. A file that is there already stays as it is. Throws Error.
void start_project(const std::string& folder, Terminal& terminal);

/// Writes the installed template for scripts with this file's extension, and beside it the settings for editors that
/// are not there yet. Throws Error.
void start_script(const std::string& path, Terminal& terminal);

}  // namespace levelc::cli
