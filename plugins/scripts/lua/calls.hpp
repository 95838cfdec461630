// The functions of a plugin's table, each as a call into a script.
#pragma once

#include "plugins/scripts/lua/machine.hpp"
#include "plugins/scripts/sdk_types/declarations.hpp"

namespace levelc::scripts {

/// Runs the script. Nothing if it does not call `levelc.plugin`. Throws ScriptError.
std::optional<declared::Plugin> declaration_of(const Script& script);

/// Where a reader, a writer or a pass stands in a script's table: `writers[2].passes[1]` is two steps.
struct Entry {
    struct Step {
        const char* list = nullptr;
        std::size_t element = 0;
    };

    const Script* script = nullptr;
    std::vector<Step> steps{};
    bool may_have_triangles = false;
};

void call_run(const Entry& pass, Stage stage, Scene& scene, Context& context);

bool call_recognizes(const Entry& reader, std::string_view bytes);
std::string call_explain_mistake(const Entry& reader, std::string_view bytes);
Scene call_read(const Entry& reader, const File& file, Context& context);
std::vector<Scene> call_read_pack(const Entry& reader, const File& file, Context& context);
std::string call_describe(const Entry& reader, const Scene& scene, Context& context);

void call_adjust_needs(const Entry& writer, Needs& needs, const Scene& scene, Context& context);
void call_write(const Entry& writer, const Scene& scene, WriteContext& context);
void call_write_pack(const Entry& writer, std::span<const Scene> scenes, WriteContext& context);

}  // namespace levelc::scripts
