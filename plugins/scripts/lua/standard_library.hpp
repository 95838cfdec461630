// The part of Lua's library that scripts get: nothing that reaches outside, and nothing that differs from run to run.
#pragma once

struct lua_State;

namespace levelc::scripts {

void open_standard_library(lua_State* lua);

}  // namespace levelc::scripts
