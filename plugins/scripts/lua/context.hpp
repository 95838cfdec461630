// The Context as a script gets it: a table of methods with the SDK's names.
#pragma once

#include "plugins/scripts/lua/machine.hpp"

namespace levelc::scripts {

/// With `writes`, the machine's context must be a WriteContext.
void push_context(lua_State* lua, bool writes);

/// As a plain table, so that its bytes are copied only once.
void push_file(lua_State* lua, const std::optional<File>& file);

}  // namespace levelc::scripts
