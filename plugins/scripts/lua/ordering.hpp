// `pairs`, `next` and `table.sort` in an order that is the same in every run. Lua's own go by hashes that are seeded
// with addresses, and its sort takes pivots from the clock.
#pragma once

struct lua_State;

namespace levelc::scripts {

/// Numbers come first, ascending; then strings, byte by byte; then false, true, and tables as they were made.
int ordered_pairs(lua_State* lua);
int ordered_next(lua_State* lua);
/// Equal elements keep their order. It also takes a list of a Scene.
int stable_table_sort(lua_State* lua);

}  // namespace levelc::scripts
