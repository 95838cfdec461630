#include "plugins/scripts/lua/names.hpp"

#include "framework/game/wording.hpp"
#include "plugins/scripts/lua/vectors.hpp"
#include "plugins/scripts/lua/views.hpp"

namespace levelc::scripts {
namespace {

int refuse_missing_function(lua_State* lua) {
    throw unknown_name(lua, 2, text_at(lua, lua_upvalueindex(1)), names_in_table(lua, 1));
}

}  // namespace

std::string title_of(const Type& type) {
    if (type.kind == Kind::list)
        return type.element().name.empty() ? "a list" : concat("a list of ", type.element().name);
    return concat(std::string_view("AEIOU").find(type.name.front()) != std::string_view::npos ? "an " : "a ",
                  type.name);
}

std::string title_of_value(lua_State* lua, int index) {
    if (const View* const view = view_at(lua, index))
        return title_of(*view->type);
    if (const Vector* const vector = vector_at(lua, index))
        return concat("a vec", vector->size);
    switch (lua_type(lua, index)) {
        case LUA_TNONE:
        case LUA_TNIL:
            return "nil";
        case LUA_TBOOLEAN:
            return lua_toboolean(lua, index) != 0 ? "true" : "false";
        case LUA_TSTRING:
            return excerpt(text_at(lua, index));
        case LUA_TNUMBER: {
            const double number = lua_tonumber(lua, index);
            std::array<char, 32> digits{};
            const auto format = std::abs(number) < 1e15 ? std::chars_format::fixed : std::chars_format::general;
            const auto [end, error] = std::to_chars(digits.data(), digits.data() + digits.size(), number, format);
            return std::isnan(number) ? "nan" : error == std::errc() ? std::string(digits.data(), end) : "nearly 0";
        }
        default:
            return concat("a ", luaL_typename(lua, index));
    }
}

std::vector<std::string_view> names_in_table(lua_State* lua, int index) {
    const int table = lua_absindex(lua, index);
    std::vector<std::string_view> names;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            names.push_back(text_at(lua, -2));
    std::ranges::sort(names);
    return names;
}

Mistake unknown_name(lua_State* lua, int key, std::string_view owner, std::span<const std::string_view> known) {
    const bool is_name = lua_type(lua, key) == LUA_TSTRING && !known.empty();
    return Mistake(concat(owner, " has no field ", title_of_value(lua, key),
                          is_name ? concat("; the nearest is ", nearest_word(text_at(lua, key), known)) : ""));
}

Mistake wrong_argument(lua_State* lua, int index, std::string_view wanted) {
    return Mistake(concat("expected ", wanted, ", not ", title_of_value(lua, index),
                          index == 1 ? "; a method is called with a colon" : ""));
}

void push_metatable(lua_State* lua, const char* name, std::span<const luaL_Reg> events) {
    lua_newtable(lua);
    set_functions(lua, events);
    for (const char* const key : {"__name", "__metatable"}) {
        lua_pushstring(lua, name);
        lua_setfield(lua, -2, key);
    }
}

void push_function_table(lua_State* lua, const char* owner, std::span<const luaL_Reg> functions) {
    lua_newtable(lua);
    set_functions(lua, functions);
    push_metatable(lua, owner, {});
    lua_pushstring(lua, owner);
    lua_pushcclosure(lua, guarded<refuse_missing_function>, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

}  // namespace levelc::scripts
