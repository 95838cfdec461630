#include "formats/nds/rom.hpp"

#include "plugins/ds/compiler/fixed.hpp"
#include "plugins/ds/compiler/vantage.hpp"
#include "plugins/ds/lunx/write.hpp"

#include <levelc/entity.hpp>

namespace levelc::lunx {
namespace {

File viewer_program(Context& context) {
    const auto viewer = context.read_file(context.data_folder() + "nds-viewer.bin");
    if (!viewer)
        throw Error({}, "no-viewer",
                    "this levelc was built without the viewer that a .nds needs; install arm-none-eabi-gcc (Debian and "
                    "Ubuntu: gcc-arm-none-eabi), then configure and build again. A .lunx needs neither");
    return *viewer;
}

viewer_start flying_at(const Vantage& vantage, SourcePos origin) {
    return {1, fixed_point(vantage.eye, origin), fixed_angle(vantage.gaze.yaw), fixed_angle(vantage.gaze.pitch)};
}

viewer_start start_of(const Scene& scene, Context& context) {
    const Value& option = context.option("nds.camera");
    if (const auto camera = camera_in(option)) {
        const auto [x, y, z, yaw, pitch] = *camera;
        return flying_at({with_up({x, y, z}, scene.up) * scene.scale, {.pitch = pitch, .yaw = yaw}}, option.origin);
    }
    if (!scene.behaviour.starts.empty())
        return {};
    context.note({context.input().id}, "no-player-start",
                 "the level has no info_player_start, so the viewer starts flying; add one, or set nds.camera");
    Vantage vantage = find_vantage(scene);
    for (std::size_t axis = 0; axis < 3; ++axis)
        vantage.eye[axis] = std::clamp<double>(vantage.eye[axis], -fixed_reach, fixed_reach);
    return flying_at(vantage, {});
}

}  // namespace

void prepare_for_rom(Needs& needs, const Scene& scene, Context& context) {
    viewer_program(context);
    prepare_for_lunx(needs, scene, context);
}

void write_rom(const Scene& scene, WriteContext& context) {
    const std::string level = to_bytes(compile_level(scene, context));
    const std::string program = nds::link_viewer(viewer_program(context).bytes, start_of(scene, context), level);
    if (program.size() > nds::largest_program)
        throw Error({context.input().id}, "main-memory",
                    concat("the viewer and the level take ", program.size(), " bytes, and a ROM loads at most ",
                           nds::largest_program, "; lower light.max_cuts or lunx.texture_memory"));
    context.write(nds::make_rom(stem_of(context.input().path), program));
}

}  // namespace levelc::lunx
