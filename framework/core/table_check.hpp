// Whether a plugin's table can be used.
#pragma once

#include <levelc/plugin.hpp>

namespace levelc::core {

/// Throws Error if an entry lacks its name or its functions.
void check_table(const Plugin& plugin);

}  // namespace levelc::core
