// Makes a plugin's table out of a script.
#pragma once

#include "plugins/scripts/lua/machine.hpp"

namespace levelc::scripts {

/// As Interpreter::load.
std::shared_ptr<const Plugin> load_script(Script script);

}  // namespace levelc::scripts
