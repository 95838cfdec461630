#include "plugins/scripts/lua/traceback.hpp"

#include <lua.hpp>

namespace levelc::scripts {
namespace {

struct Frame {
    std::string chunk{};
    std::uint32_t line = 0;
};

/// The innermost first.
std::vector<Frame> frames_of(lua_State* lua, const std::set<std::string>& chunks) {
    constexpr int deepest_searched = 40;
    std::vector<Frame> frames;
    lua_Debug frame{};
    for (int level = 0; level < deepest_searched && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline > 0 && frame.source[0] == '@' && chunks.contains(frame.source + 1))
            frames.push_back({frame.source + 1, static_cast<std::uint32_t>(frame.currentline)});
    }
    return frames;
}

/// Takes "name.lua:12: " off the message. Lua gives only the end of a long name, after three dots.
std::optional<Frame> take_place(std::string_view& message, const std::set<std::string>& chunks) {
    const std::size_t end = message.find(": "), colon = message.substr(0, end).rfind(':');
    if (end == std::string_view::npos || colon == std::string_view::npos)
        return std::nullopt;
    const std::string_view name = message.substr(0, colon);
    const auto line = parse_number<std::uint32_t>(message.substr(colon + 1, end - colon - 1));
    for (const std::string& chunk : chunks) {
        if (line && (chunk == name || (name.starts_with("...") && chunk.ends_with(name.substr(3))))) {
            message.remove_prefix(end + 2);
            return Frame{chunk, *line};
        }
    }
    return std::nullopt;
}

std::string advice_for(std::string_view message) {
    for (const std::string_view name : {"io", "os", "dofile", "loadfile", "package"})
        if (message.ends_with(concat("a nil value (global '", name, "')")))
            return concat("; scripts have no ", name, ", and reach files through their context and require");
    return "";
}

}  // namespace

ScriptError fault_at(lua_State* lua, const std::string& path, const std::set<std::string>& chunks,
                     std::string_view code, std::string_view message) {
    constexpr std::size_t longest_message = 1000, most_callers = 4;
    const std::vector<Frame> frames = frames_of(lua, chunks);
    const std::optional<Frame> named = take_place(message, chunks);
    const Frame place = named ? *named : frames.empty() ? Frame{std::string(file_name_of(path))} : frames.front();

    auto caller = std::ranges::find_if(
        frames, [&](const Frame& frame) { return frame.chunk == place.chunk && frame.line == place.line; });
    caller = caller == frames.end() ? frames.begin() : caller + 1;
    std::string callers;
    for (std::size_t shown = 0; caller != frames.end() && shown <= most_callers; ++caller, ++shown)
        append(callers, shown == 0 ? " (called from " : ", ",
               shown == most_callers ? "..." : concat(caller->chunk, ':', caller->line));
    return {concat(folder_of(path), place.chunk), place.line, code,
            concat(message.substr(0, longest_message), advice_for(message), callers, callers.empty() ? "" : ")")};
}

}  // namespace levelc::scripts
