// A drop-in for t3d2map: its flags, spelled as profile keys for the Unreal readers.
#include "framework/cli/run.hpp"

namespace {

using namespace levelc;

constexpr cli::Flag flags[] = {
    {"output", 'o', "FILE", "the .map to write; standard output by default"},
    {"game", 0, "NAME", "the game that the .map names for TrenchBroom; Generic by default"},
    {"convert", 0, "FILE", "rename textures; each line has the Unreal name, a package and the new name"},
    {"obj", 0, "FILE", "write the file's polygons as OBJ, and no .map unless -o is given too"},
    {"debug-mesh", 0, "", "write dbg_*.obj here: the world after each CSG step, and the result"},
    {"set", 0, "KEY=VALUE", "set a profile key, such as unreal.scale=0.5; repeatable", true},
    {"mesh", 0, "", "accepted and ignored"},
    {"nef", 0, "", "accepted and ignored"},
    {"help", 'h', "", "show this text"},
    {"version", 0, "", "show the version"},
};

cli::Command command_for(const cli::Arguments& arguments) {
    cli::Command command{.program = "t3d2map", .inputs = arguments.inputs};
    command.request.preferred = {"valve220", "t3d"};
    ProfileRequest& profile = command.request.profile;
    profile = {.name = "lunna", .settings = arguments.values("set"), .allowed_paths = cli::folders_in("LEVELC_ALLOW")};
    if (arguments.has("game"))
        profile.settings.push_back("map.game=" + arguments.value("game"));
    if (arguments.has("convert"))
        profile.settings.push_back("unreal.convert=" + arguments.value("convert"));
    return command;
}

/// In plain colours, since Unreal's images are not at hand.
cli::Command to_obj(cli::Command command, const std::string& path, std::initializer_list<std::string> settings) {
    std::vector<std::string>& all = command.request.profile.settings;
    all.insert(all.begin(), "debug.color=entity");
    all.insert(all.end(), settings);
    command.request.outputs = {{path, "obj"}};
    return command;
}

/// The reader counts its steps among the result's measures.
std::int64_t steps_in(const Result& result) {
    const Value* section = find_item(result.measures, "unreal");
    const Value* steps = section != nullptr ? find_item(*section, "steps") : nullptr;
    return steps != nullptr ? parse_integer(steps->text).value_or(0) : 0;
}

Status write_debug_meshes(const cli::Command& command) {
    cli::Terminal terminal(command.program, cli::Verbosity::quiet);
    Registry plugins = cli::find_plugins(command, terminal);
    const auto write = [&](const std::string& path, std::initializer_list<std::string> settings) {
        Result result = cli::convert_file(command.inputs[0], to_obj(command, path, settings).request, plugins);
        if (result.status != Status::success)  // the conversion proper has shown any warnings
            terminal.show(result);
        return result;
    };
    for (std::int64_t step = 1, steps = 1; step <= steps; ++step) {
        const Result result = write(
            concat("dbg_step_", std::string(4 - std::min<std::size_t>(concat(step).size(), 4), '0'), step, ".obj"),
            {"unreal.show=surface", "unreal.source_brushes=true", concat("unreal.steps=", step)});
        if (result.status != Status::success)
            return result.status;
        steps = steps_in(result);
    }
    return write("dbg_result.obj", {}).status;
}

Status run_t3d2map(const cli::Arguments& arguments) {
    if (arguments.has("help") || arguments.has("version")) {
        cli::print_result(arguments.has("help")
                              ? concat("Usage: t3d2map [options] FILE\n"
                                       "Converts an Unreal level (.t3d, .unr, .wot) to a Valve 220 .map.\n\n",
                                       cli::flag_help(flags))
                              : "t3d2map (levelc) " LEVELC_VERSION "\n");
        return Status::success;
    }
    if (arguments.inputs.size() != 1)
        throw core::UsageError({}, "usage", "t3d2map takes one level; see --help");
    cli::Command command = command_for(arguments);
    Status status = Status::success;
    if (arguments.has("output") || !arguments.has("obj")) {
        command.request.outputs = {{arguments.has("output") ? arguments.value("output") : "-", "valve220"}};
        status = cli::run(command);
    }
    if (status == Status::success && arguments.has("obj"))
        status = cli::run(to_obj(command, arguments.value("obj"), {"unreal.show=polygons"}));
    if (status == Status::success && arguments.has("debug-mesh"))
        status = write_debug_meshes(command);
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    return static_cast<int>(cli::run_program("t3d2map", argc, argv, flags, run_t3d2map));
}
