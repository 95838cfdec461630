#include "plugins/scripts/lua/standard_library.hpp"

#include "plugins/scripts/lua/machine.hpp"
#include "plugins/scripts/lua/ordering.hpp"

namespace levelc::scripts {
namespace {

constexpr char required_scripts = 0;  // its address is a key in Lua's registry

/// Calls the function that this one stands in for, its upvalue, with all that is on the stack.
int call_original(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/// The same for one that has no upvalue of its own. It runs in this one's frame, so its errors name the script's line.
int become_original(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

/// Replaces a value that Lua would spell with its address.
void hide_address(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    if (type != LUA_TTABLE && type != LUA_TFUNCTION && type != LUA_TTHREAD)
        return;
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL)
        return lua_pop(lua, 1);
    push_text(lua,
              type == LUA_TTABLE ? concat("table: ", Machine::number_of_table(lua, index)) : lua_typename(lua, type));
    lua_replace(lua, index);
}

int to_string_without_address(lua_State* lua) {
    hide_address(lua, 1);
    return become_original(lua);
}

int format_without_address(lua_State* lua) {
    const std::string_view format = text_at(lua, 1);
    for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
        at = std::min(format.find_first_not_of("-+ #0123456789.", at + 1), format.size());
        if (format.substr(at).starts_with('p'))
            throw Mistake("%p gives an address, which differs from run to run");
    }
    for (int index = 2; index <= lua_gettop(lua); ++index)
        hide_address(lua, index);
    return become_original(lua);
}

/// Lua would count to the end even if there is nothing to repeat, and could not be cancelled meanwhile.
int repeat_briefly(lua_State* lua) {
    if (!text_at(lua, 1).empty() || (!lua_isnoneornil(lua, 3) && !text_at(lua, 3).empty()))
        return become_original(lua);
    lua_pushliteral(lua, "");
    return 1;
}

/// Without a seed, Lua would take one from the clock.
int seed_repeatably(lua_State* lua) {
    if (lua_gettop(lua) == 0)
        lua_pushinteger(lua, 0);
    return call_original(lua);
}

/// A finaliser runs where it cannot be cancelled, and both would show when the collector runs.
int set_plain_metatable(lua_State* lua) {
    for (const char* const event : {"__gc", "__mode"}) {
        lua_pushstring(lua, event);
        if (lua_istable(lua, 2) && lua_gettop(lua) > 2 && lua_rawget(lua, 2) != LUA_TNIL)
            throw Mistake(concat("scripts have no ", event, ", since its effect would differ from run to run"));
        lua_pop(lua, 1);
    }
    return become_original(lua);
}

int load_only_text(lua_State* lua) {
    lua_settop(lua, std::max(lua_gettop(lua), 3));
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    return become_original(lua);
}

/// A handler that was called for a cancellation could not be cancelled itself.
int handle_unless_given_up(lua_State* lua) { return machine_of(lua).has_given_up() ? 1 : call_original(lua); }

int call_with_handler(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_pushcclosure(lua, handle_unless_given_up, 1);
    lua_replace(lua, 2);
    return become_original(lua);
}

/// The upvalues are `coroutine.resume` and the coroutine.
int resume_wrapped(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_insert(lua, 1);
    const int results = call_original(lua);
    return lua_toboolean(lua, 1) != 0 ? results - 1 : lua_error(lua);
}

/// Lua 5.4.4 loses count of the C stack's depth when it closes a coroutine, so this one never does. The upvalue is
/// `coroutine.resume`.
int wrap_without_closing(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_State* const thread = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, thread, 1);
    lua_pushcclosure(lua, resume_wrapped, 2);
    return 1;
}

/// Standard output may be carrying a level.
int print_as_note(lua_State* lua) {
    const int count = lua_gettop(lua);
    luaL_where(lua, 1);
    std::string line(text_at(lua, -1));
    for (int index = 1; index <= count; ++index) {
        hide_address(lua, index);
        luaL_tolstring(lua, index, nullptr);
        machine_of(lua).take(lua, lua_rawlen(lua, -1));
        append(line, index > 1 ? " " : "", text_at(lua, -1));
        lua_pop(lua, 1);
    }
    if (Context* const context = machine_of(lua).context())
        context->note({}, "script-print", std::move(line));
    return 0;
}

/// "lib.shapes" is lib/shapes.lua.
std::string file_name_for(std::string_view module) {
    const auto is_plain = [](char c) {
        return is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z') || c == '_' || c == '-' || (c & 0x80) != 0;
    };
    std::string name;
    for (const std::string_view part : split(module, "./"))
        append(name, name.empty() ? "" : "/", std::ranges::all_of(part, is_plain) ? part : "");
    if (name.empty() || name.size() != module.size())
        throw Mistake(concat("cannot require ", excerpt(module),
                             "; name a script in this one's folder or below it, as in \"lib.shapes\""));
    return name + ".lua";
}

int require_beside(lua_State* lua) {
    if (text_at(lua, 1) == "levelc") {
        lua_getglobal(lua, "levelc");
        return 1;
    }
    const std::string name = file_name_for(text_at(lua, 1));
    lua_settop(lua, 0);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &required_scripts);
    if (lua_getfield(lua, 1, name.c_str()) != LUA_TNIL) {
        if (lua_rawequal(lua, 1, -1) != 0)
            throw Mistake(concat(name, " has failed before, or requires itself by way of other scripts"));
        return 1;
    }
    lua_pushvalue(lua, 1);  // marks it as under way
    lua_setfield(lua, 1, name.c_str());
    const bool exists = machine_of(lua).run_file(lua, name);
    if (!exists)
        lua_pushnil(lua);
    else if (lua_isnil(lua, -1))
        lua_pushboolean(lua, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 1, name.c_str());
    if (!exists)
        throw Mistake(concat("there is no ", name, " in this script's folder"));
    return 1;
}

struct Change {
    const char *library, *name;
    lua_CFunction replacement = nullptr;  // null to remove it
    const char* upvalue = name;           // of the same library
};

constexpr Change changes[] = {
    {LUA_GNAME, "collectgarbage"},
    {LUA_GNAME, "dofile"},
    {LUA_GNAME, "loadfile"},
    {LUA_GNAME, "warn"},
    {LUA_GNAME, "load", load_only_text},
    {LUA_GNAME, "next", guarded<ordered_next>},
    {LUA_GNAME, "pairs", guarded<ordered_pairs>},
    {LUA_GNAME, "print", guarded<print_as_note>},
    {LUA_GNAME, "require", guarded<require_beside>},
    {LUA_GNAME, "setmetatable", guarded<set_plain_metatable>},
    {LUA_GNAME, "tostring", guarded<to_string_without_address>},
    {LUA_GNAME, "xpcall", call_with_handler},
    {LUA_COLIBNAME, "close"},
    {LUA_COLIBNAME, "wrap", wrap_without_closing, "resume"},
    {LUA_MATHLIBNAME, "randomseed", seed_repeatably},
    {LUA_STRLIBNAME, "dump"},
    {LUA_STRLIBNAME, "format", guarded<format_without_address>},
    {LUA_STRLIBNAME, "rep", repeat_briefly},
    {LUA_TABLIBNAME, "sort", guarded<stable_table_sort>},
};

}  // namespace

void open_standard_library(lua_State* lua) {
    static constexpr luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
                                             {LUA_MATHLIBNAME, luaopen_math}, {LUA_STRLIBNAME, luaopen_string},
                                             {LUA_TABLIBNAME, luaopen_table}, {LUA_UTF8LIBNAME, luaopen_utf8}};
    for (const luaL_Reg& library : libraries) {
        luaL_requiref(lua, library.name, library.func, 1);
        lua_pop(lua, 1);
    }
    for (const Change& change : changes) {
        lua_getglobal(lua, change.library);
        if (change.replacement != nullptr) {
            lua_getfield(lua, -1, change.upvalue);
            lua_pushcclosure(lua, change.replacement, 1);
        } else {
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, change.name);
        lua_pop(lua, 1);
    }
    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "randomseed");
    lua_call(lua, 0, 0);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &required_scripts);
    lua_pop(lua, 1);
}

}  // namespace levelc::scripts
