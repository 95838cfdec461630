// levelc as a library: link levelc::core. See docs/library.md.
// Nothing here prints, exits, writes a file or touches signals, and several conversions may run at once.
#pragma once

#include <levelc/file_system.hpp>
#include <levelc/registry.hpp>
#include <levelc/result.hpp>

#include <functional>
#include <optional>
#include <stop_token>

namespace levelc {

struct Input {
    std::string path{};                  // also gives the extension, and the folder to look for side files in
    std::optional<std::string> bytes{};  // without them, `path` is read from the file system
};

struct OutputRequest {
    std::string path{};    // a file, a folder, "-" for standard output, or empty for beside the input
    std::string writer{};  // empty to go by the extension
};

struct ProfileRequest {
    std::string name{};                        // built in, or a file; empty to look beside and above the input
    std::vector<std::string> settings{};       // KEY=VALUE, over the profile
    std::vector<std::string> texture_paths{};  // searched before the profile's
    std::vector<std::string> allowed_paths{};  // outside the project, and still open to the level
};

/// What is the same for every input of a run.
struct Request {
    std::vector<OutputRequest> outputs{};
    std::string reader{};                  // empty to go by content and extension
    std::vector<std::string> preferred{};  // formats that win a tie; the first is the default writer
    ProfileRequest profile{};
    bool describe = false;  // fills Result::description
    bool strict = false;    // a warning fails the conversion
    bool confine = false;   // so does any file from outside the project, even a game's archive, unless it is named
    unsigned jobs = 1;
    /// Called on the converting thread. `fraction` runs from 0 to 1.
    std::function<void(std::string_view input, std::string_view step, double fraction)> progress{};
    std::stop_token stop{};  // a stop ends the conversion soon, as a failure with the code "cancelled"
    bool in_pieces = false;  // an output may go on in OutputFile::pieces, which spares the memory for a copy
};

/// From an input to the bytes of each output. It never throws: a failure is in the result.
Result convert(Input input, const Request& request, const FileSystem& files, Registry& registry);

/// Stops before any writer: Result::scenes are what one with these needs would get. It ignores Request::outputs.
Result prepare(Input input, const Needs& needs, const Request& request, const FileSystem& files, Registry& registry);

}  // namespace levelc
