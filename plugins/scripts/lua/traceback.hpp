// From a Lua error to a message with a file, a line and the calls that led there.
#pragma once

#include <levelc/plugin.hpp>

#include <set>

struct lua_State;

namespace levelc::scripts {

/// The place is the one that `message` starts with, as Lua's own do, or else the innermost on the stack.
/// `chunks` are the names of the files that have run, in the folder of the script at `path`.
ScriptError fault_at(lua_State* lua, const std::string& path, const std::set<std::string>& chunks,
                     std::string_view code, std::string_view message);

}  // namespace levelc::scripts
