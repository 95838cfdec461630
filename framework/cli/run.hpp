// What levelc, lv220c and t3d2map share: each turns its own flags into a Command.
#pragma once

#include "framework/cli/arguments.hpp"
#include "framework/cli/process.hpp"
#include "framework/cli/terminal.hpp"
#include "framework/core/conversion.hpp"

namespace levelc::cli {

struct Command {
    std::string program = "levelc";  // for messages
    std::vector<std::string> inputs{};
    /// With no outputs, nothing is written. The default writer is lun, and a .map is Valve 220.
    Request request{.preferred = {"lun", "valve220"}, .jobs = os::processor_count()};
    std::vector<std::string> plugin_folders{};  // besides the installation's and LEVELC_PLUGIN_PATH
    std::string report_path{}, depfile_path{};
    bool watch = false;
    Verbosity verbosity = Verbosity::normal;
};

/// Converts every input and tells the user. One failure does not stop the others; the worst status is returned.
Status run(const Command& command);

/// Finds the command's plugins, and says which were turned away. Throws Error.
Registry find_plugins(const Command& command, Terminal& terminal);

/// Converts one input on the disk, and stores its outputs.
Result convert_file(const std::string& input, const Request& request, Registry& registry);

/// What no output may replace: the command's inputs, and all that the results were made from.
std::vector<Dependency> files_read(const Command& command, std::span<const Result> results);

/// The folders that an environment variable lists. An empty entry is skipped, lest it mean the current folder.
std::vector<std::string> folders_in(const char* variable);

/// The body of a main(): prepares the process, parses the command line, and reports what `body` throws.
Status run_program(std::string_view program, int argc, char** argv, std::span<const Flag> flags,
                   const std::function<Status(const Arguments&)>& body);

}  // namespace levelc::cli
