// The levelc command. See docs/command-line.md.
#include "framework/cli/levelc/format_list.hpp"
#include "framework/cli/levelc/init.hpp"
#include "framework/cli/run.hpp"
#include "framework/core/profile/profile.hpp"

namespace {

using namespace levelc;

constexpr cli::Flag flags[] = {
    {"output", 'o', "PATH", "a file, a folder, or - for stdout", true},
    {"from", 0, "NAME", "the reader, or a script; otherwise by content and extension"},
    {"to", 0, "NAME", "the writer, or a script; otherwise by extension, or lun"},
    {"profile", 'p', "NAME|FILE",
     "lunna, draft, engine, solid, lv220c or a file; otherwise the nearest levelc.yaml, or lunna"},
    {"set", 0, "KEY=VALUE", "override one profile key", true},
    {"textures", 0, "PATH", "a folder of images, or a WAD", true},
    {"allow", 0, "DIR", "let the level read this folder outside its project, as in LEVELC_ALLOW", true},
    {"plugin-dir", 0, "DIR", "a further folder of plugins, as in LEVELC_PLUGIN_PATH", true},
    {"report", 0, "FILE", "write counts, timings and messages as JSON"},
    {"depfile", 0, "FILE", "write the files that were read, for make and ninja"},
    {"watch", 0, "", "convert again whenever one of those files is saved"},
    {"strict", 0, "", "fail on warnings"},
    {"confine", 0, "", "fail on any file from outside the project, even a game's archive"},
    {"jobs", 'j', "N", "use N threads; otherwise one for each processor"},
    {"quiet", 'q', "", "show only warnings and errors"},
    {"verbose", 'v', "", "show every repeated message, and each pass"},
    {"init", 0, "DIR", "start a game project; overwrites nothing"},
    {"new-script", 0, "FILE", "start a writer of your own, such as mine.lua; overwrites nothing"},
    {"info", 0, "", "describe each INPUT"},
    {"list-formats", 0, "", "list the readers, writers, passes and image formats"},
    {"print-profile", 0, "", "print the profile in force, as commented YAML"},
    {"version", 0, "", "show the version"},
    {"help", 'h', "", "show this text"},
};

void require_usage(bool holds, const std::string& otherwise) {
    if (!holds)
        throw core::UsageError({}, "usage", otherwise);
}

std::string help_text() {
    return concat(
        "Usage: levelc [options] INPUT...\n"
        "Converts levels from editors for engines: each INPUT to a .lun beside it, unless told otherwise.\n\n",
        cli::flag_help(flags),
        "\nExamples:\n"
        "  levelc cellar.map\n"
        "  levelc cellar.map -o cellar.lun -o cellar.glb --textures textures\n"
        "  levelc maps/*.map -o build/ --profile solid\n\n"
        "The exit status is 0 on success, 1 if a conversion fails, and 2 for a wrong command line.\n");
}

std::vector<OutputRequest> outputs_of(const cli::Arguments& arguments) {
    std::vector<std::string> paths = arguments.values("output");
    if (paths.empty() && (!arguments.has("info") || arguments.has("to")))
        paths.emplace_back();
    const auto on_stdout = std::ranges::count(paths, "-") + (arguments.value("report") == "-") +
                           (arguments.value("depfile") == "-") + arguments.has("info");
    require_usage(on_stdout <= 1, "only one thing can go to standard output");

    std::vector<OutputRequest> outputs;
    for (std::string& path : paths) {
        if (arguments.inputs.size() > 1 && !path.empty() && !path.ends_with('/')) {
            const FileKind kind = disk_file_system().stamp(path).kind;
            const bool is_new_folder = kind == FileKind::missing && path != "-" && core::extension_of(path).empty();
            require_usage(
                is_new_folder || kind == FileKind::folder || kind == FileKind::stream,
                concat("several inputs cannot all go to ", excerpt(path), "; give a folder, as in -o build/"));
            path += is_new_folder ? "/" : "";
        }
        outputs.push_back({std::move(path), arguments.value("to")});
    }
    return outputs;
}

cli::Command command_of(const cli::Arguments& arguments) {
    require_usage(!arguments.has("quiet") || !arguments.has("verbose"), "-q and -v exclude each other");
    cli::Command command{.inputs = arguments.inputs,
                         .plugin_folders = arguments.values("plugin-dir"),
                         .report_path = arguments.value("report"),
                         .depfile_path = arguments.value("depfile"),
                         .watch = arguments.has("watch"),
                         .verbosity = arguments.has("quiet")     ? cli::Verbosity::quiet
                                      : arguments.has("verbose") ? cli::Verbosity::verbose
                                                                 : cli::Verbosity::normal};
    require_usage(!command.watch || std::ranges::count(command.inputs, "-") == 0,
                  "--watch cannot watch standard input");
    Request& request = command.request;
    request.outputs = outputs_of(arguments);
    request.reader = arguments.value("from");
    request.profile = {arguments.value("profile"), arguments.values("set"), arguments.values("textures"),
                       cli::folders_in("LEVELC_ALLOW")};
    std::ranges::copy(arguments.values("allow"), std::back_inserter(request.profile.allowed_paths));
    request.describe = arguments.has("info");
    request.strict = arguments.has("strict");
    request.confine = arguments.has("confine");
    if (arguments.has("jobs")) {
        constexpr std::int64_t max_jobs = 1024;
        const std::int64_t jobs = parse_integer(arguments.value("jobs")).value_or(0);
        require_usage(jobs >= 1 && jobs <= max_jobs, concat("-j needs a whole number from 1 to ", max_jobs));
        request.jobs = static_cast<unsigned>(jobs);
    }
    return command;
}

/// --print-profile and --list-formats. Both load the profile, since it may bring plugins.
Status print_setup(cli::Command command, bool wants_profile) {
    require_usage(command.inputs.size() <= 1, "each input may have a profile of its own; give at most one");
    cli::Terminal terminal(command.program, command.verbosity);
    Registry registry = cli::find_plugins(command, terminal);
    command.request.describe = wants_profile;
    if (!wants_profile && command.request.profile.name.empty())
        command.request.profile.name = core::default_profile;

    const Result result = core::resolve_profile(command.inputs.empty() ? "" : command.inputs.front(), command.request,
                                                disk_file_system(), registry);
    std::string text = wants_profile ? result.description : cli::format_list(registry.plugins());
    terminal.show(registry.take_problems());
    terminal.show(result);
    if (result.status == Status::success)
        cli::print_result(std::move(text));
    return result.status;
}

Status run_levelc(const cli::Arguments& arguments) {
    if (arguments.has("help") || arguments.has("version")) {
        cli::print_result(arguments.has("help") ? help_text() : "levelc " LEVELC_VERSION "\n");
        return Status::success;
    }
    require_usage(arguments.has("init") + arguments.has("new-script") + arguments.has("info") +
                          arguments.has("list-formats") + arguments.has("print-profile") <=
                      1,
                  "--init, --new-script, --info, --list-formats and --print-profile exclude each other");
    for (const std::string_view mode : {"init", "new-script", "list-formats", "print-profile"})
        for (const std::string_view flag : {"output", "report", "depfile", "watch"})
            require_usage(!arguments.has(mode) || !arguments.has(flag),
                          concat("--", mode, " converts nothing, so it takes no --", flag));
    const cli::Command command = command_of(arguments);
    if (arguments.has("init")) {
        require_usage(command.inputs.empty(), "--init takes a folder and no input");
        cli::Terminal terminal(command.program, command.verbosity);
        cli::start_project(arguments.value("init"), terminal);
        return Status::success;
    }
    if (arguments.has("new-script")) {
        require_usage(command.inputs.empty(), "--new-script takes a file's name and no input");
        cli::Terminal terminal(command.program, command.verbosity);
        cli::start_script(arguments.value("new-script"), terminal);
        return Status::success;
    }
    if (arguments.has("print-profile") || arguments.has("list-formats"))
        return print_setup(command, arguments.has("print-profile"));
    return cli::run(command);
}

}  // namespace

int main(int argc, char** argv) { return static_cast<int>(cli::run_program("levelc", argc, argv, flags, run_levelc)); }
