// Readers, writers and passes as Lua scripts. See docs/scripts.md.
#include "plugins/scripts/lua/table.hpp"

namespace {

constexpr levelc::Interpreter interpreters[] = {
    {.name = "lua",
     .help = "Lua 5.4",
     .extensions = ".lua",
     .load = [](const std::string& path,
                const levelc::ScriptSource& source) { return levelc::scripts::load_script({path, source}); }},
};

}  // namespace

LEVELC_PLUGIN(.interpreters = interpreters)
