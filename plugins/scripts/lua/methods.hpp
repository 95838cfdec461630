// The methods of views: the SDK's functions on entities, images and the rest, and those that change a list.
#pragma once

struct lua_State;

namespace levelc::scripts {

void open_methods(lua_State* lua);

}  // namespace levelc::scripts
