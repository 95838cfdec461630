// The global table `levelc`.
#pragma once

struct lua_State;

namespace levelc::scripts {

void open_helpers(lua_State* lua);

/// Pushes what the script last gave to `levelc.plugin`. False, with nil, if it has not called that.
bool push_declaration(lua_State* lua);

}  // namespace levelc::scripts
