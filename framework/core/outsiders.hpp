// What the user is told of files from outside the level's project.
#pragma once

#include "framework/core/files.hpp"

namespace levelc::core {

/// A note of the game's archives that were read. For each folder from which files were refused, a warning with the
/// option that admits it, or under `confine` an error.
void report_outsiders(Files& files, bool confine, Diagnostics& diagnostics);

}  // namespace levelc::core
