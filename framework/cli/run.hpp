// What levelc, lv220c and t3d2map share: each turns its own flags into a Command.
#pragma once

#include "framework/cli/arguments.hpp"
#include "framework/cli/terminal.hpp"

namespace levelc::cli {

struct Command {
    std::string program = "levelc";  // for messages
    std::vector<std::string> inputs{};
    /// With no outputs, nothing is written. The default writer is lun, and a .map is Valve 220.
    host::Request request{.preferred = {"lun", "valve220"}, .jobs = os::processor_count()};
    std::vector<std::string> plugin_folders{};  // besides the installation's and LEVELC_PLUGIN_PATH
    std::string report_path{}, depfile_path{};
    bool watch = false;
    Verbosity verbosity = Verbosity::normal;
};

/// Converts every input and tells the user. One failure does not stop the others; the worst status is returned.
host::Status run(const Command& command);

/// Finds the command's plugins, and says which were turned away. Throws Error.
void find_plugins(const Command& command, host::Plugins& plugins, Terminal& terminal);

/// The body of a main(): prepares the process, parses the command line, and reports what `body` throws.
host::Status run_program(std::string_view program, int argc, char** argv, std::span<const Flag> flags,
                         const std::function<host::Status(const Arguments&)>& body);

}  // namespace levelc::cli
