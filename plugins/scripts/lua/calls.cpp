#include "plugins/scripts/lua/calls.hpp"

#include "plugins/scripts/lua/context.hpp"
#include "plugins/scripts/lua/helpers.hpp"
#include "plugins/scripts/lua/methods.hpp"
#include "plugins/scripts/lua/names.hpp"
#include "plugins/scripts/lua/standard_library.hpp"
#include "plugins/scripts/lua/store.hpp"
#include "plugins/scripts/lua/vectors.hpp"

namespace levelc::scripts {
namespace {

/// Leaves the script's declaration, or nil, alone on the stack.
bool run_script(lua_State* lua, const Script& script) {
    open_standard_library(lua);
    open_vectors(lua);
    open_views(lua);
    open_methods(lua);
    open_helpers(lua);
    if (!machine_of(lua).run_file(lua, std::string(file_name_of(script.path))))
        throw Mistake("there is no such script");
    lua_settop(lua, 0);
    return push_declaration(lua);
}

void push_function(lua_State* lua, const Entry& entry, const char* name) {
    bool found = run_script(lua, *entry.script);
    for (const Entry::Step& step : entry.steps)
        found = found && lua_getfield(lua, -1, step.list) == LUA_TTABLE &&
                lua_geti(lua, -1, static_cast<lua_Integer>(step.element) + 1) == LUA_TTABLE;
    if (!found || lua_getfield(lua, -1, name) != LUA_TFUNCTION)
        throw Mistake(concat("the function ", name, " has gone from the plugin's table"));
    lua_replace(lua, 1);
    lua_settop(lua, 1);
}

using Step = std::function<void(lua_State*)>;

/// `finish` finds the result at 1. The script has returned by then, so a fault gets the line where the function starts.
void call(const Entry& entry, const char* name, Context* context, const Step& push_arguments, const Step& finish = {}) {
    Machine(*entry.script, context).run([&](lua_State* lua) {
        machine_of(lua).may_have_triangles = entry.may_have_triangles;
        push_function(lua, entry, name);
        lua_Debug function{};
        lua_pushvalue(lua, 1);
        lua_getinfo(lua, ">S", &function);
        push_arguments(lua);
        lua_call(lua, lua_gettop(lua) - 1, 1);
        try {
            if (finish)
                finish(lua);
        } catch (const Mistake& mistake) {
            throw Mistake(concat(function.short_src, ':', function.linedefined, ": ", mistake.what()));
        }
    });
}

/// A Scene of the script's own is taken from it, which spares a copy.
Scene returned_scene(lua_State* lua, int index, std::string_view name) {
    const View* const view = view_at(lua, index);
    if (view != nullptr && view->type == &type_of<Scene>() && view->form == Userdata::root_view && index == 1)
        return std::exchange(*static_cast<Scene*>(view->address), {});
    return loaded<Scene>(lua, index, name);
}

std::string returned_text(lua_State* lua) { return lua_isnil(lua, 1) ? "" : loaded<std::string>(lua, 1, "the result"); }

/// Returning the bytes, as other programs' scripts do, would otherwise give an empty file and no word why.
void refuse_returned_output(lua_State* lua) {
    if (lua_type(lua, 1) == LUA_TSTRING)
        throw Mistake("a writer returns nothing; give its bytes to context:write");
}

Step file_and_context(const File& file) {
    return [&file](lua_State* lua) {
        push_file(lua, file);
        push_context(lua, false);
    };
}

}  // namespace

std::optional<declared::Plugin> declaration_of(const Script& script) {
    std::optional<declared::Plugin> plugin;
    Machine(script, nullptr).run([&](lua_State* lua) {
        if (run_script(lua, script))
            plugin = loaded<declared::Plugin>(lua, 1, "plugin");
    });
    return plugin;
}

void call_run(const Entry& pass, Stage stage, Scene& scene, Context& context) {
    const std::string kind = scene.kind;
    const auto push_arguments = [&](lua_State* lua) {
        // By then the host's passes hold tables of their own on the entities, the materials and the brushes.
        push_editable(lua, type_of<Scene>(), &scene, stage == Stage::surface ? "mesh" : "");
        push_context(lua, false);
    };
    call(pass, "run", &context, push_arguments, [&](lua_State* /*lua*/) {
        if (scene.kind != kind)
            throw Mistake("a pass cannot change the kind of a Scene, by which the writer has been chosen");
    });
}

bool call_recognizes(const Entry& reader, std::string_view bytes) {
    bool recognized = false;
    call(
        reader, "recognizes", nullptr, [&](lua_State* lua) { push_text(lua, bytes); },
        [&](lua_State* lua) { recognized = lua_toboolean(lua, 1) != 0; });
    return recognized;
}

std::string call_explain_mistake(const Entry& reader, std::string_view bytes) {
    std::string text;
    call(
        reader, "explain_mistake", nullptr, [&](lua_State* lua) { push_text(lua, bytes); },
        [&](lua_State* lua) { text = lua_toboolean(lua, 1) != 0 ? returned_text(lua) : ""; });
    return text;
}

Scene call_read(const Entry& reader, const File& file, Context& context) {
    Scene scene;
    call(reader, "read", &context, file_and_context(file),
         [&](lua_State* lua) { scene = returned_scene(lua, 1, "the result"); });
    return scene;
}

std::vector<Scene> call_read_pack(const Entry& reader, const File& file, Context& context) {
    std::vector<Scene> scenes;
    call(reader, "read_pack", &context, file_and_context(file), [&](lua_State* lua) {
        if (!lua_istable(lua, 1))
            throw Mistake(concat("the result must be a table of Scenes, not ", title_of_value(lua, 1)));
        for (lua_Integer i = 1; lua_rawgeti(lua, 1, i) != LUA_TNIL; ++i, lua_pop(lua, 1)) {
            scenes.push_back(returned_scene(lua, 2, concat("the result[", i, ']')));
            machine_of(lua).take(lua, sizeof(Scene) + weight_of(type_of<Scene>(), &scenes.back()));
        }
    });
    return scenes;
}

std::string call_describe(const Entry& reader, const Scene& scene, Context& context) {
    std::string text;
    const auto push_arguments = [&](lua_State* lua) {
        push_fixed(lua, type_of<Scene>(), &scene);
        push_context(lua, false);
    };
    call(reader, "describe", &context, push_arguments, [&](lua_State* lua) { text = returned_text(lua); });
    return text;
}

void call_adjust_needs(const Entry& writer, Needs& needs, const Scene& scene, Context& context) {
    call(writer, "adjust_needs", &context, [&](lua_State* lua) {
        push_editable(lua, type_of<Needs>(), &needs);
        push_fixed(lua, type_of<Scene>(), &scene);
        push_context(lua, false);
    });
}

void call_write(const Entry& writer, const Scene& scene, WriteContext& context) {
    const auto push_arguments = [&](lua_State* lua) {
        push_fixed(lua, type_of<Scene>(), &scene);
        push_context(lua, true);
    };
    call(writer, "write", &context, push_arguments, refuse_returned_output);
}

void call_write_pack(const Entry& writer, std::span<const Scene> scenes, WriteContext& context) {
    const auto push_arguments = [&](lua_State* lua) {
        lua_newtable(lua);
        for (std::size_t i = 0; i < scenes.size(); ++i) {
            push_fixed(lua, type_of<Scene>(), &scenes[i]);
            lua_rawseti(lua, -2, static_cast<lua_Integer>(i) + 1);
        }
        push_context(lua, true);
    };
    call(writer, "write_pack", &context, push_arguments, refuse_returned_output);
}

}  // namespace levelc::scripts
