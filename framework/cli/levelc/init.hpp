// levelc --init
#pragma once

#include "framework/cli/terminal.hpp"

namespace levelc::cli {

/// Copies the installed template into `folder`. A file that is there already stays as it is. Throws Error.
void start_project(const std::string& folder, Terminal& terminal);

}  // namespace levelc::cli
