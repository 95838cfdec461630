#include "plugins/lunx/write.hpp"

#include "plugins/common/ds/report.hpp"

namespace levelc::lunx {
namespace {

void report_memory(const lunx_level& level, Context& context) {
    const auto bytes = [&](int section) { return std::size_t{4} * lunx_count(&level, section); };
    context.measure("lunx.texture_memory", concat(bytes(LUNX_TEXELS)));
    context.measure("lunx.palette_memory", concat(bytes(LUNX_PALETTES)));
    context.measure("lunx.main_memory", concat(level.header->size));
    context.measure("lunx.cells", concat(lunx_count(&level, LUNX_CELLS)));
}

}  // namespace

Words compile_level(const Scene& scene, Context& context) {
    const DsOptions chosen = ds_options(context);
    context.progress("textures", 0);
    const std::optional<Scene> exposed = exposure::exposed(scene, "lunx", context);
    CompiledLevel compiled =
        compile_for_ds(exposed ? *exposed : scene, chosen, exposed_images(scene, context), context);
    if (!compiled.faults.empty())
        throw Error(compiled.faults[0].origin, compiled.faults[0].code, compiled.faults[0].message);
    const lunx_level level = opened(compiled.file);
    report_memory(level, context);
    if (scene.hulls.empty() && !scene.mesh.polygons.empty())
        context.note({context.input().id}, "no-brushes",
                     "nothing in the level collides or blocks sight; convert its source map if there is one");

    context.progress("frame budget", 0);
    report_frame_budget(measure_frame_budget(level, compiled.face_sources, scene, chosen), scene, context);
    context.progress("frame budget", 1);
    report_textures(compiled.textures, context);
    context.summarize(counted(lunx_count(&level, LUNX_CELLS), "cell", "cells"));
    return std::move(compiled.file);
}

void write_lunx(const Scene& scene, WriteContext& context) { context.write(to_bytes(compile_level(scene, context))); }

}  // namespace levelc::lunx
