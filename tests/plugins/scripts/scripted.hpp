// Conversions with a script, all in memory.
#pragma once

#include "plugins/scripts/lua/table.hpp"

#include <levelc/convert.hpp>

#include <gmock/gmock.h>

namespace levelc::test {

/// A cube from 0 to 64 of the texture "brick", and a lamp on line 12.
inline constexpr std::string_view cube_map = R"({
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) brick [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) brick [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) brick [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
( 64 64 64 ) ( 64 64 65 ) ( 64 65 64 ) brick [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 64 64 64 ) ( 65 64 64 ) ( 64 64 65 ) brick [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 64 64 64 ) ( 64 65 64 ) ( 65 64 64 ) brick [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
}
}
{
"classname" "light"
"origin" "32 32 128"
}
)";

/// The lines of its errors.
inline std::string errors_of(const Result& result) {
    std::string text;
    for (const Message& message : result.messages)
        if (message.diagnostic.severity == Severity::error)
            append(text, text.empty() ? "" : "\n", message_line(message));
    return text;
}

/// What the first output holds, or else the errors.
inline std::string outcome_of(const Result& result) {
    return result.status == Status::success ? result.outputs.at(0).file.bytes : errors_of(result);
}

/// A plugin whose writer "mine" has this body, from line 1 on.
inline std::string writer_script(std::string_view body, std::string_view fields = "needs = { triangles = true }") {
    return concat("local function write(scene, context) ", body, "\nend\n",
                  "return levelc.plugin({ writers = { { name = 'mine', write = write, ", fields, " } } })");
}

/// The same for a pass "change", and a writer that lists the classes of the entities.
inline std::string pass_script(std::string_view body, std::string_view stage = "read") {
    return concat("local function run(scene, context) ", body, "\nend\n", R"(
        local function write(scene, context)
            for _, entity in ipairs(scene.entities) do context:write(entity.class_name, ";") end
            context:write(#scene.mesh.triangles)
        end
        return levelc.plugin({ writers = { { name = "mine", write = write, needs = { triangles = true },
                                             passes = { { name = "change", run = run, stage = ")",
                  stage, "\" } } } } })");
}

class Scripted : public testing::Test {
protected:
    /// With a registry of its own, in which `text` is tools/mine.lua.
    Result run_script(const std::string& text) {
        files.add("tools/mine.lua", text);
        Registry registry;
        add_linked_plugins(registry);
        try {
            registry.add_script("tools/mine.lua", files);
        } catch (const ScriptError& error) {
            return {.status = Status::failure,
                    .messages = {{error.path, {Severity::error, error.origin, error.code, error.what()}}}};
        }
        return convert(input, request, files, registry);
    }

    std::string outcome(const std::string& text) { return outcome_of(run_script(text)); }
    std::string written(std::string_view body) { return outcome(writer_script(body)); }
    std::string passed(std::string_view body, std::string_view stage = "read") {
        return outcome(pass_script(body, stage));
    }

    MemoryFileSystem files;
    Input input{"game/maps/a.map", std::string(cube_map)};
    Request request{.outputs = {{"a.out", "tools/mine.lua"}}};
};

/// A script's table, without a host.
inline std::shared_ptr<const Plugin> table_of_script(const std::string& text, scripts::Limits limits = {}) {
    const ScriptSource source = [text](const std::string& path) {
        return path == "mine.lua" ? std::optional(text) : std::nullopt;
    };
    return scripts::load_script({"mine.lua", source, limits});
}

}  // namespace levelc::test
