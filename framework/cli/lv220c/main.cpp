// A drop-in for lv220c: its flags, its default output and its exit statuses.
#include "framework/cli/run.hpp"

namespace {

using namespace levelc;

constexpr cli::Flag flags[] = {
    {"output", 'o', "FILE", "the .lun to write; by default the map's name with .lun", true},
    {"help", 'h', "", "show this text"},
    {"version", 0, "", "show the version"},
};

Status run_lv220c(const cli::Arguments& arguments) {
    if (arguments.has("help") || arguments.has("version")) {
        cli::print_result(arguments.has("help")
                              ? concat("Usage: lv220c [options] <map_file>\n"
                                       "Compiles a .map to a .lun, as levelc --profile lv220c does.\n\n",
                                       cli::flag_help(flags))
                              : "lv220c (levelc) " LEVELC_VERSION "\n");
        return Status::success;
    }
    if (arguments.inputs.size() > 1)
        throw core::UsageError({}, "usage", "lv220c takes one map; levelc takes several");
    cli::Command command{.program = "lv220c", .inputs = arguments.inputs};
    command.request.profile.name = "lv220c";
    command.request.outputs = {{arguments.value("output"), "lun"}};
    return cli::run(command);
}

}  // namespace

int main(int argc, char** argv) {
    return cli::run_program("lv220c", argc, argv, flags, run_lv220c) == Status::success ? 0 : 1;
}
