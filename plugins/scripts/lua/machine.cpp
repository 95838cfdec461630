#include "plugins/scripts/lua/machine.hpp"

#include "plugins/scripts/lua/traceback.hpp"
#include "plugins/scripts/lua/views.hpp"

#include <cstdlib>

namespace levelc::scripts {
namespace {

constexpr int steps_between_checks = 10'000;
constexpr std::string_view no_memory = "not enough memory";  // Lua's own words

/// In front of every block that Lua allocates.
struct BlockHeader {
    std::uint64_t table_number;
};

int start_thread(lua_State* lua) {
    lua_newthread(lua);
    return 1;
}

using Work = std::function<void(lua_State*)>;

int do_work(lua_State* lua) {
    const Work& work = *static_cast<const Work*>(lua_touserdata(lua, 1));
    lua_settop(lua, 0);
    work(lua);
    return 0;
}

}  // namespace

Machine::Machine(const Script& script, Context* context)
    : script_(script), context_(context), state_(lua_newstate(allocate, this), lua_close) {
    if (!state_)
        throw std::bad_alloc();
    *static_cast<Machine**>(lua_getextraspace(state_.get())) = this;
    lua_sethook(state_.get(), check_on, LUA_MASKCOUNT, steps_between_checks);
}

void* Machine::allocate(void* machine, void* block, std::size_t old_size, std::size_t size) {
    Machine& self = *static_cast<Machine*>(machine);
    // For a new block, Lua passes the type of the object in place of the old size.
    const auto before = static_cast<std::int64_t>(block != nullptr ? old_size : 0);
    BlockHeader* const old_header = block != nullptr ? static_cast<BlockHeader*>(block) - 1 : nullptr;
    if (size == 0) {
        self.used_ -= before;
        std::free(old_header);
        return nullptr;
    }
    const std::int64_t limit = self.script_.limits.memory, growth = static_cast<std::int64_t>(size) - before;
    if (size > static_cast<std::size_t>(limit) || (growth > 0 && self.used_ + growth > limit))
        return nullptr;
    auto* const header = static_cast<BlockHeader*>(std::realloc(old_header, sizeof(BlockHeader) + size));
    if (header == nullptr)
        return nullptr;
    self.used_ += growth;
    if (block == nullptr && old_size == LUA_TTABLE)
        header->table_number = ++self.tables_;
    return header + 1;
}

std::uint64_t Machine::number_of_table(lua_State* lua, int index) {
    return (static_cast<const BlockHeader*>(lua_topointer(lua, index)) - 1)->table_number;
}

void Machine::take(lua_State* lua, std::size_t bytes) {
    const auto fits = [&] { return used_ + static_cast<std::int64_t>(bytes) <= script_.limits.memory; };
    if (!fits())
        lua_gc(lua, LUA_GCCOLLECT);
    if (!fits())
        throw std::bad_alloc();
    used_ += static_cast<std::int64_t>(bytes);
}

void Machine::check_on(lua_State* lua, lua_Debug* /*event*/) {
    Machine& self = machine_of(lua);
    try {
        self.steps_ += steps_between_checks;
        if (self.context_ != nullptr)
            self.context_->stop_if_cancelled();
        else if (!self.fatal_ && self.steps_ > self.script_.limits.steps)
            throw fault_at(lua, self.script_.path, self.chunks_, "script-error",
                           concat("this passes the limit of ", self.script_.limits.steps,
                                  " steps for code that has no context; is it an endless loop?"));
    } catch (const std::exception&) {
        self.give_up(lua, std::current_exception());
    }
    if (self.fatal_)
        self.give_up(lua, nullptr);
}

/// From now on every step raises the error again, so no `pcall` can hold it.
int Machine::give_up(lua_State* lua, std::exception_ptr error) {
    if (!fatal_)
        fatal_ = std::move(error);
    lua_sethook(lua, check_on, LUA_MASKCOUNT, 1);
    lua_pushboolean(lua, 0);
    return lua_error(lua);
}

/// The work runs as a coroutine, whose stack outlasts an error. So even a lack of memory can be given its line.
void Machine::run(const Work& work) {
    lua_pushcfunction(state_.get(), start_thread);
    if (lua_pcall(state_.get(), 0, 1, 0) != LUA_OK)
        throw std::bad_alloc();
    lua_State* const thread = lua_tothread(state_.get(), -1);
    lua_pushcfunction(thread, guarded<do_work>);
    lua_pushlightuserdata(thread, const_cast<Work*>(&work));
    int results = 0;
    const int status = lua_resume(thread, nullptr, 1, &results);
    if (fatal_)
        std::rethrow_exception(fatal_);
    if (status != LUA_OK)
        throw_failure(thread);
}

void Machine::throw_failure(lua_State* lua) const {
    if (const Diagnostic* const refusal = raised_diagnostic(lua, -1))
        throw Error(refusal->origin, refusal->code, refusal->message);
    const std::string message = lua_type(lua, -1) == LUA_TSTRING
                                    ? std::string(text_at(lua, -1))
                                    : concat("the error is a ", luaL_typename(lua, -1), ", and no text");
    if (message == no_memory)
        throw fault_at(lua, script_.path, chunks_, "out-of-memory",
                       concat("the script passes the limit of ", script_.limits.memory >> 20, " MiB of memory"));
    throw fault_at(lua, script_.path, chunks_, "script-error", message);
}

bool Machine::run_file(lua_State* lua, const std::string& name) {
    const std::string path = concat(folder_of(script_.path), name);
    const std::optional<std::string> file = script_.source(path);
    if (!file)
        return false;
    std::string_view text = *file;
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        throw ScriptError(path, 0, "script-error", "this script is saved as UTF-16; save it as UTF-8");
    if (text.starts_with(LUA_SIGNATURE))
        throw ScriptError(path, 0, "script-error", "this is a precompiled chunk; give its source");
    if (constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF"; text.starts_with(byte_order_mark))
        text.remove_prefix(byte_order_mark.size());

    // The name is relative, so that a message which a script catches is the same wherever the script lies.
    chunks_.insert(name);
    if (luaL_loadbufferx(lua, text.data(), text.size(), ('@' + name).c_str(), "t") != LUA_OK)
        lua_error(lua);
    lua_call(lua, 0, 1);
    return true;
}

int call_guarded(lua_State* lua, lua_CFunction function) {
    try {
        return function(lua);
    } catch (const ScriptError&) {
        return machine_of(lua).give_up(lua, std::current_exception());
    } catch (const Error& error) {
        if (error.code == "cancelled" || error.code == "plugin-failed")
            return machine_of(lua).give_up(lua, std::current_exception());
        lua_settop(lua, 0);
        push_copy(lua, Diagnostic{Severity::error, error.origin, error.code, error.what()});
    } catch (const std::bad_alloc&) {
        lua_settop(lua, 0);
        push_text(lua, no_memory);
    } catch (const std::exception& error) {
        lua_settop(lua, 0);
        luaL_where(lua, 1);
        lua_pushstring(lua, error.what());
        lua_concat(lua, 2);
    }
    return lua_error(lua);
}

}  // namespace levelc::scripts
