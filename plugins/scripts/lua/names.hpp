// What messages call a script's values, and what they offer for a misspelt name.
#pragma once

#include "plugins/scripts/lua/machine.hpp"
#include "plugins/scripts/sdk_types/type.hpp"

namespace levelc::scripts {

/// "an Entity", "a list of Corner"
std::string title_of(const Type& type);
/// The value itself if it is short, and otherwise its kind.
std::string title_of_value(lua_State* lua, int index);

/// The keys of a table that are strings, sorted.
std::vector<std::string_view> names_in_table(lua_State* lua, int index);

/// For the key at `key`, which `owner` lacks.
Mistake unknown_name(lua_State* lua, int key, std::string_view owner, std::span<const std::string_view> known);
Mistake wrong_argument(lua_State* lua, int index, std::string_view wanted);

/// A metatable that scripts can neither see nor change, so its functions may trust their first argument.
void push_metatable(lua_State* lua, const char* name, std::span<const luaL_Reg> events);
/// A table of functions that answers a name which it lacks with the nearest.
void push_function_table(lua_State* lua, const char* owner, std::span<const luaL_Reg> functions);

}  // namespace levelc::scripts
