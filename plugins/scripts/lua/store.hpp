// From Lua values to the SDK's types. Tables are read raw, so no script runs while a Scene is half changed.
#pragma once

#include "plugins/scripts/lua/machine.hpp"
#include "plugins/scripts/sdk_types/type.hpp"

namespace levelc::scripts {

/// Replaces the value at `address` by the one at `index`, and counts the difference against the memory limit.
/// Throws Mistake, which calls the value `name`, if it does not fit.
void store(lua_State* lua, int index, const Type& type, void* address, std::string_view name,
           const std::optional<Range>& range = {});

/// As `store`, for a value that the script does not keep.
void load(lua_State* lua, int index, const Type& type, void* address, std::string_view name);

template <class Wanted>
Wanted loaded(lua_State* lua, int index, std::string_view name) {
    Wanted value{};
    load(lua, index, type_of<Wanted>(), &value, name);
    return value;
}

/// An origin may be left out.
inline SourcePos origin_at(lua_State* lua, int index) {
    return lua_isnoneornil(lua, index) ? SourcePos() : loaded<SourcePos>(lua, index, "the origin");
}

}  // namespace levelc::scripts
