// Opens one plugin module and checks that it can be trusted with a call.
#pragma once

#include <levelc/plugin.hpp>

namespace levelc::host {

/// The module stays loaded until the process ends. Throws Error with the reason and the remedy.
const Plugin& load_module(const std::string& path);

/// Throws Error if an entry lacks its name or its functions.
void check_table(const Plugin& plugin);

}  // namespace levelc::host
