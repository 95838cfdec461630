#include "plugins/ds/lunx/write.hpp"

#include "plugins/ds/compiler/main_memory.hpp"
#include "plugins/ds/compiler/report.hpp"
#include "plugins/ds/lunx/exits.hpp"

namespace levelc::lunx {
namespace {

void report_memory(const lunx_level& level, Context& context) {
    const auto bytes = [&](int section) { return std::size_t{4} * lunx_count(&level, section); };
    context.measure("lunx.texture_memory", concat(bytes(LUNX_TEXELS)));
    context.measure("lunx.palette_memory", concat(bytes(LUNX_PALETTES)));
    context.measure("lunx.main_memory", concat(level.header->size));
    context.measure("lunx.cells", concat(lunx_count(&level, LUNX_CELLS)));
    context.measure("lunx.zones", concat(level.table_counts[LUNX_ZONES]));
}

}  // namespace

void prepare_for_lunx(Needs& needs, const Scene& scene, Context& context) {
    check_main_memory_early(scene, context);
    adjust_ds_needs(needs, scene, context);
}

Words compile_level(const Scene& scene, WriteContext& context) {
    report_exposure(scene.light, "lunx", context);
    const std::shared_ptr<const CompiledLevel> compiled = compiled_level(scene, context);
    for (const Diagnostic& message : compiled->messages)
        context.report(message);
    if (!compiled->faults.empty())
        throw Error(compiled->faults[0].origin, compiled->faults[0].code, compiled->faults[0].message);
    const lunx_level level = opened(compiled->file);
    report_memory(level, context);
    check_exits(level, scene, context);
    if (scene.hulls.empty() && !scene.mesh.polygons.empty())
        context.note({context.input().id}, "no-brushes",
                     "nothing in the level collides or blocks sight; convert its source map if there is one");

    report_frame_budget(*frame_budget_of(*compiled, scene, context), scene, context);
    report_textures(compiled->textures, context);
    context.summarize(counted(lunx_count(&level, LUNX_CELLS), "cell", "cells"));
    return compiled->file;
}

void write_lunx(const Scene& scene, WriteContext& context) { context.write(to_bytes(compile_level(scene, context))); }

}  // namespace levelc::lunx
