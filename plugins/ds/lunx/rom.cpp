#include "plugins/ds/lunx/rom.hpp"

#include "formats/nds/banner.hpp"
#include "formats/nds/rom.hpp"
#include "plugins/ds/compiler/fixed.hpp"
#include "plugins/ds/compiler/vantage.hpp"
#include "plugins/ds/lunx/write.hpp"

#include <levelc/entity.hpp>

namespace levelc::lunx {
namespace {

constexpr std::string_view program_name = "nds.program";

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

std::string viewer_with_level(const Scene& scene, WriteContext& context) {
    const std::string level = to_bytes(compile_level(scene, context));
    std::string program = nds::link_viewer(viewer_program(context).bytes, start_of(scene, context), level);
    if (program.size() > nds::largest_program)
        throw Error({context.input().id}, "main-memory",
                    concat("the viewer and the level take ", program.size(), " bytes, and a ROM loads at most ",
                           nds::largest_program, "; lower light.max_cuts or lunx.texture_memory"));
    return program;
}

std::string_view rom_title(Context& context) {
    const Value& option = context.option("nds.title");
    const std::string_view title = trimmed(option.text);
    if (!nds::fits_banner(title))
        throw Error(option.origin, "bad-value",
                    concat("nds.title may have at most ", nds::most_title_lines, " lines and ", nds::longest_title,
                           " characters"));
    return title.empty() ? stem_of(context.input().path) : title;
}

Image rom_icon(Context& context) {
    const Value& option = context.option("nds.icon");
    if (option.text.empty())
        return nds::plain_icon();
    const std::optional<File> file = context.read_file(option.text);
    if (!file)
        throw Error(
            option.origin, "missing-icon",
            concat("nds.icon names ", excerpt(option.text), ", which does not exist or is outside the project"));
    return context.decode_image(*file);
}

}  // namespace

Scene read_program(const File& file, Context& /*context*/) {
    if (file.bytes.starts_with("\177ELF"))
        throw Error(at_offset(file.id, 0), "wrong-format",
                    "this is an ELF file; make a plain program of it with \"objcopy -O binary\"");
    if (file.bytes.size() > nds::largest_program)
        throw Error(
            {file.id}, "main-memory",
            concat("the program takes ", file.bytes.size(), " bytes, and a ROM loads at most ", nds::largest_program));
    Scene scene{.kind = "ds-program"};
    scene.attachments.push_back({std::string(program_name), std::string(file.bytes)});
    return scene;
}

void prepare_for_rom(Needs& needs, const Scene& scene, Context& context) {
    if (find_attachment(scene.attachments, program_name) != nullptr) {
        needs = {};
        return;
    }
    viewer_program(context);
    prepare_for_lunx(needs, scene, context);
}

void write_rom(const Scene& scene, WriteContext& context) {
    const std::string_view title = rom_title(context);
    const Image icon = rom_icon(context);
    const Attachment* program = find_attachment(scene.attachments, program_name);
    context.write(nds::make_rom(title, icon, program != nullptr ? program->bytes : viewer_with_level(scene, context)));
}

}  // namespace levelc::lunx
