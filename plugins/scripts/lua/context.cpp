#include "plugins/scripts/lua/context.hpp"

#include "plugins/scripts/lua/names.hpp"
#include "plugins/scripts/lua/store.hpp"
#include "plugins/scripts/lua/views.hpp"

#include <levelc/json.hpp>

namespace levelc::scripts {
namespace {

constexpr char context_table = 0;  // its address is a key in Lua's registry

Context& context_of(lua_State* lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &context_table);
    if (lua_rawequal(lua, 1, -1) == 0 || lua_gettop(lua) == 1)
        throw Mistake("the context's functions are called with a colon, as in context:write(bytes)");
    lua_pop(lua, 1);
    return *machine_of(lua).context();
}

WriteContext& write_context_of(lua_State* lua) { return static_cast<WriteContext&>(context_of(lua)); }

/// Text that the host keeps until the conversion ends.
std::string kept_text(lua_State* lua, int index) {
    const std::string_view text = text_at(lua, index);
    machine_of(lua).take(lua, text.size());
    return std::string(text);
}

/// The same for a name, under which the host keeps an entry of its own.
std::string kept_name(lua_State* lua, int index) {
    constexpr std::size_t longest = 4096, entry_size = 256;
    const std::string_view name = text_at(lua, index);
    if (name.size() > longest || name.find('\0') != std::string_view::npos)
        throw Mistake(concat(excerpt(name), " is no name: it is too long, or has a zero byte"));
    machine_of(lua).take(lua, entry_size);
    return kept_text(lua, index);
}

/// One that the context has given out, so that no script can pass for a file that it has not read.
File given_file(lua_State* lua, int index) {
    if (lua_istable(lua, index) && lua_getfield(lua, index, "id") == LUA_TNUMBER)
        if (const auto found = machine_of(lua).files.find(static_cast<FileId>(lua_tointeger(lua, -1)));
            found != machine_of(lua).files.end())
            return found->second;
    throw wrong_argument(lua, index, "a File from the context");
}

/// An image may also lie inside another file. The views last while this function's values stay on the stack.
File image_file(lua_State* lua, Context& context) {
    luaL_checktype(lua, 2, LUA_TTABLE);
    if (lua_getfield(lua, 2, "path") != LUA_TSTRING || lua_getfield(lua, 2, "bytes") != LUA_TSTRING)
        throw wrong_argument(lua, 2, "a File, with its path and bytes");
    const File file{context.input().id, text_at(lua, -2), text_at(lua, -1)};
    return lua_getfield(lua, 2, "id") == LUA_TNIL ? file : File{given_file(lua, 2).id, file.path, file.bytes};
}

int give_text(lua_State* lua, std::string_view text) {
    push_text(lua, text);
    return 1;
}

int give_file(lua_State* lua, const std::optional<File>& file) {
    push_file(lua, file);
    return 1;
}

int give_image(lua_State* lua, const std::shared_ptr<const Image>& image) {
    push_image(lua, image);
    return 1;
}

int give_own_image(lua_State* lua, const std::shared_ptr<const Image>& image) {
    if (image)
        machine_of(lua).take(lua, weight_of(type_of<Image>(), const_cast<Image*>(image.get())));
    return give_image(lua, image);
}

template <class Whole>
int give_copy(lua_State* lua, Whole value) {
    push_copy(lua, std::move(value));
    return 1;
}

int context_report(lua_State* lua) {
    Context& context = context_of(lua);
    auto diagnostic = loaded<Diagnostic>(lua, 2, "the message");
    machine_of(lua).take(lua, sizeof diagnostic + diagnostic.code.size() + diagnostic.message.size());
    context.report(std::move(diagnostic));
    return 0;
}

template <Severity severity>
int context_say(lua_State* lua) {
    context_of(lua).report({severity, origin_at(lua, 2), kept_name(lua, 3), kept_text(lua, 4)});
    return 0;
}

const Value& option_value(lua_State* lua) {
    Context& context = context_of(lua);
    try {
        return context.option(text_at(lua, 2));
    } catch (const std::logic_error&) {
        throw Mistake(
            concat("there is no option ", excerpt(text_at(lua, 2)), "; declare it among the plugin's options"));
    }
}

int context_option(lua_State* lua) { return give_copy(lua, option_value(lua)); }
int context_text(lua_State* lua) { return give_text(lua, option_value(lua).text); }

int context_flag(lua_State* lua) {
    lua_pushboolean(lua, option_value(lua).text == "true" ? 1 : 0);
    return 1;
}

int context_number(lua_State* lua) {
    lua_pushnumber(lua, parse_number(option_value(lua).text).value_or(0));
    return 1;
}

int context_integer(lua_State* lua) {
    lua_pushinteger(lua, parse_integer(option_value(lua).text).value_or(0));
    return 1;
}

int context_input(lua_State* lua) { return give_file(lua, context_of(lua).input()); }
int context_read_file(lua_State* lua) { return give_file(lua, context_of(lua).read_file(kept_name(lua, 2))); }
int context_game_file(lua_State* lua) { return give_file(lua, context_of(lua).game_file(kept_name(lua, 2))); }
int context_list_folder(lua_State* lua) { return give_copy(lua, context_of(lua).list_folder(kept_name(lua, 2))); }
int context_read_scene(lua_State* lua) { return give_copy(lua, context_of(lua).read_scene(given_file(lua, 2))); }
int context_read_yaml(lua_State* lua) { return give_copy(lua, context_of(lua).read_yaml(given_file(lua, 2))); }
int context_data_folder(lua_State* lua) { return give_text(lua, context_of(lua).data_folder()); }
int context_image(lua_State* lua) { return give_image(lua, context_of(lua).image(kept_name(lua, 2))); }
int context_encoded_image(lua_State* lua) { return give_image(lua, context_of(lua).encoded_image(kept_name(lua, 2))); }

int context_image_size(lua_State* lua) {
    const std::optional<ImageSize> size = context_of(lua).image_size(kept_name(lua, 2));
    size ? push_copy(lua, *size) : lua_pushnil(lua);
    return 1;
}

int context_reduced_image(lua_State* lua) {
    Context& context = context_of(lua);
    const auto side = static_cast<std::uint32_t>(std::clamp<lua_Integer>(luaL_checkinteger(lua, 3), 1, none));
    return give_image(lua, context.reduced_image(kept_name(lua, 2), side));
}

int context_decode_image(lua_State* lua) {
    Context& context = context_of(lua);
    return give_own_image(lua, std::make_shared<const Image>(context.decode_image(image_file(lua, context))));
}

int context_copy_image(lua_State* lua) {
    Context& context = context_of(lua);
    return give_own_image(lua, context.copy_image(image_file(lua, context)));
}

int context_texture_facts(lua_State* lua) {
    Context& context = context_of(lua);
    const auto names = loaded<std::vector<std::string>>(lua, 2, "the names");
    return give_copy(lua, context.texture_facts(std::vector<std::string_view>(names.begin(), names.end())));
}

int context_progress(lua_State* lua) {
    Context& context = context_of(lua);
    const double fraction = luaL_checknumber(lua, 3);
    context.progress(text_at(lua, 2), fraction > 0 ? std::min(fraction, 1.0) : 0);
    return 0;
}

int context_summarize(lua_State* lua) {
    context_of(lua).summarize(kept_name(lua, 2));
    return 0;
}

/// It takes a value and not JSON, so that no script can spoil the report.
int context_measure(lua_State* lua) {
    constexpr std::size_t deepest = 8;
    Context& context = context_of(lua);
    const std::string key = kept_name(lua, 2);
    if (const std::size_t depth = split(key, ".").size(); depth == 0 || depth > deepest)
        throw Mistake(concat(excerpt(key), " is no key such as \"mine.rooms\""));
    const auto text = loaded<std::string>(lua, 3, "the value");
    machine_of(lua).take(lua, text.size());
    const bool is_json = lua_type(lua, 3) == LUA_TNUMBER || lua_isboolean(lua, 3);
    context.measure(key, is_json ? text : JsonWriter().value(text).text());
    return 0;
}

int context_write_evidence(lua_State* lua) {
    Context& context = context_of(lua);
    const std::string extension = kept_name(lua, 2);
    const std::string word = lower(std::string_view(extension).substr(extension.starts_with('.') ? 1 : 0));
    if (word.empty() || !std::ranges::all_of(word, [](char c) { return is_digit(c) || (c >= 'a' && c <= 'z'); }))
        throw Mistake(concat(excerpt(extension), " is no extension such as \".pts\""));
    return give_text(lua, context.write_evidence(extension, kept_text(lua, 3)));
}

int context_output_path(lua_State* lua) { return give_text(lua, write_context_of(lua).output_path()); }
int context_messages(lua_State* lua) { return give_copy(lua, write_context_of(lua).messages()); }

int context_path_of(lua_State* lua) {
    WriteContext& context = write_context_of(lua);
    return give_text(lua, context.path_of(static_cast<FileId>(luaL_checkinteger(lua, 2))));
}

int context_write(lua_State* lua) {
    WriteContext& context = write_context_of(lua);
    for (int index = 2; index <= std::max(lua_gettop(lua), 2); ++index) {
        auto piece = loaded<std::string>(lua, index, "what is written");
        machine_of(lua).take(lua, piece.size());
        context.write(std::move(piece));
    }
    return 0;
}

int context_write_side_file(lua_State* lua) {
    WriteContext& context = write_context_of(lua);
    const std::string name = kept_name(lua, 2);
    context.write_side_file(name, kept_text(lua, 3));
    return 0;
}

constexpr luaL_Reg context_functions[] = {
    {"copy_image", guarded<context_copy_image>},
    {"data_folder", guarded<context_data_folder>},
    {"decode_image", guarded<context_decode_image>},
    {"encoded_image", guarded<context_encoded_image>},
    {"flag", guarded<context_flag>},
    {"game_file", guarded<context_game_file>},
    {"image", guarded<context_image>},
    {"image_size", guarded<context_image_size>},
    {"input", guarded<context_input>},
    {"integer", guarded<context_integer>},
    {"list_folder", guarded<context_list_folder>},
    {"measure", guarded<context_measure>},
    {"note", guarded<context_say<Severity::note>>},
    {"number", guarded<context_number>},
    {"option", guarded<context_option>},
    {"progress", guarded<context_progress>},
    {"read_file", guarded<context_read_file>},
    {"read_scene", guarded<context_read_scene>},
    {"read_yaml", guarded<context_read_yaml>},
    {"reduced_image", guarded<context_reduced_image>},
    {"report", guarded<context_report>},
    {"summarize", guarded<context_summarize>},
    {"text", guarded<context_text>},
    {"texture_facts", guarded<context_texture_facts>},
    {"warn", guarded<context_say<Severity::warning>>},
    {"write_evidence", guarded<context_write_evidence>},
};

constexpr luaL_Reg write_context_functions[] = {
    {"messages", guarded<context_messages>},
    {"output_path", guarded<context_output_path>},
    {"path_of", guarded<context_path_of>},
    {"write", guarded<context_write>},
    {"write_side_file", guarded<context_write_side_file>},
};

}  // namespace

void push_context(lua_State* lua, bool writes) {
    push_function_table(lua, writes ? "the context" : "this context, which is not a writer's,", context_functions);
    if (writes)
        set_functions(lua, write_context_functions);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &context_table);
}

void push_file(lua_State* lua, const std::optional<File>& file) {
    if (!file)
        return lua_pushnil(lua);
    machine_of(lua).files[file->id] = *file;
    push_function_table(lua, "a File", {});
    lua_pushinteger(lua, file->id);
    lua_setfield(lua, -2, "id");
    push_text(lua, file->path);
    lua_setfield(lua, -2, "path");
    push_text(lua, file->bytes);
    lua_setfield(lua, -2, "bytes");
}

}  // namespace levelc::scripts
