// One Lua state, for one call of a script.
//
// Each call of a reader, a writer or a pass runs the script anew in a state of its own. So conversions share nothing,
// and no script can keep a view for longer than what it shows.
//
// Lua must be built as C++: its errors are then exceptions, which unwind the binding's frames.
#pragma once

#include <levelc/plugin.hpp>

#include <lua.hpp>

#include <map>
#include <set>

namespace levelc::scripts {

struct Limits {
    std::int64_t memory = std::int64_t{1} << 30;  // Lua's own, and all that the script adds to Scenes and outputs
    std::uint64_t steps = 100'000'000;            // for a call without a context, which nobody could cancel
};

struct Script {
    std::string path{};
    ScriptSource source{};
    Limits limits{};
};

/// The script has misused the binding. It becomes a Lua error at the script's line.
struct Mistake : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// When each part of a Scene was last replaced or shifted, by the count of such edits. See views.hpp.
struct EditLog {
    std::uint64_t clock = 0;
    std::map<std::uint64_t, std::uint64_t> last_edits{};
};

class Machine {
public:
    Machine(const Script& script, Context* context);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    /// Lets only an Error out: a ScriptError for a fault of the script, or the one that it raised or was given.
    void run(const std::function<void(lua_State*)>& work);

    /// Runs the script with this name, in the main script's folder, and pushes its result. False if there is none.
    bool run_file(lua_State* lua, const std::string& name);

    /// Counts memory outside Lua. Throws std::bad_alloc at the limit.
    void take(lua_State* lua, std::size_t bytes);
    /// The same for memory that is in use already, or with a negative number, no longer.
    void count(std::int64_t bytes) { used_ += bytes; }

    /// Ends the call with this error, whatever the script tries to catch.
    int give_up(lua_State* lua, std::exception_ptr error);
    bool has_given_up() const { return fatal_ != nullptr; }

    /// Tables are numbered as they are made, which gives them an order that their addresses would not.
    static std::uint64_t number_of_table(lua_State* lua, int index);

    /// Null while the table is loaded, and in `recognizes` and `explain_mistake`.
    Context* context() const { return context_; }

    bool may_have_triangles = false;  // the call is to a writer that asks for them, or whose needs may be adjusted
    EditLog edits;
    std::map<FileId, File> files;  // that the context has given out

private:
    static void* allocate(void* machine, void* block, std::size_t old_size, std::size_t size);
    static void check_on(lua_State* lua, lua_Debug* event);
    [[noreturn]] void throw_failure(lua_State* lua) const;

    const Script& script_;
    Context* context_;
    std::int64_t used_ = 0;
    std::uint64_t steps_ = 0, tables_ = 0;
    std::set<std::string> chunks_;  // the names of the files that have run
    std::exception_ptr fatal_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> state_;  // last, since closing it calls the allocator
};

inline Machine& machine_of(lua_State* lua) { return **static_cast<Machine**>(lua_getextraspace(lua)); }

int call_guarded(lua_State* lua, lua_CFunction function);

/// Every function that Lua calls goes through this, which turns C++ exceptions into Lua errors.
template <lua_CFunction function>
int guarded(lua_State* lua) {
    return call_guarded(lua, function);
}

inline void push_text(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

/// An argument that must be a string. It lasts as long as it is on the stack.
inline std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* const text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

/// Puts the functions into the table on top of the stack.
inline void set_functions(lua_State* lua, std::span<const luaL_Reg> functions) {
    for (const luaL_Reg& function : functions) {
        lua_pushcfunction(lua, function.func);
        lua_setfield(lua, -2, function.name);
    }
}

}  // namespace levelc::scripts
