// What a conversion gives back.
#pragma once

#include <levelc/file_system.hpp>
#include <levelc/options.hpp>
#include <levelc/scene.hpp>

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace levelc {

/// A diagnostic with its file named, so that it can outlive the conversion.
struct Message {
    std::string file{};  // empty when it concerns none
    Diagnostic diagnostic{};
    std::size_t unkept_repeats = 0;  // later messages of its code that were only counted
};

struct StepCounts {
    std::size_t polygons = 0, triangles = 0;
};

/// What one pass did.
struct ReportStep {
    std::string name{};
    StepCounts before{}, after{};
    double milliseconds = 0;
};

/// A file for the caller to store.
struct OutputFile {
    std::string path{};  // "-" for standard output
    std::string bytes{};
    bool make_folders = false;   // the user did not name this path, so its folders may not exist yet
    bool is_side_file = false;   // may be a file that was read, if that leaves it as it is
    bool replaces_link = false;  // a link of this name is replaced, not followed
    bool keeps_edits = false;    // a file of this name is first copied, unless it is levelc's own output, unchanged
    std::vector<std::shared_ptr<const std::string>> pieces{};  // under Request::in_pieces: these follow `bytes`
};

/// A word and how many there are: {"triangles", 12}.
using Count = std::pair<std::string_view, std::size_t>;

/// What one writer made.
struct Output {
    OutputFile file{};
    std::vector<OutputFile> side_files{};
    std::string writer{};
    std::size_t size = 0;  // of `file`, even after its bytes have been moved away
    std::vector<Count> counts{};
    std::vector<std::string> clauses{};  // for the summary
    std::size_t writer_clauses = 0;      // how many of them, at the end, are the writer's own
    std::vector<ReportStep> steps{};
    double write_milliseconds = 0;
};

/// A path that was read, listed or looked for, as it was then.
struct Dependency {
    std::string path{};
    FileStamp stamp{};
};

/// The names that a folder had, of those that would matter. One more or fewer may change the result.
struct Listing {
    std::string folder{};
    std::string ending{};  // of "/NAME" in lower case: "/a.png" for one name, ".pak" for a kind, or empty for all
    std::vector<std::string> names{};
};

/// Also the commands' exit status.
enum class Status : std::uint8_t { success = 0, failure = 1, wrong_usage = 2 };

struct Result {
    Status status = Status::success;
    std::string input{}, reader{}, profile{};
    std::vector<Output> outputs{};       // store them only after a success
    std::vector<OutputFile> evidence{};  // explains a failure, as a leak's trail does; store it in any case
    std::string description{};           // under Request::describe
    std::vector<Message> messages{};
    std::vector<Dependency> dependencies{};
    Value measures{};  // a tree whose scalars are JSON
    double read_milliseconds = 0, total_milliseconds = 0;
    std::vector<Scene> scenes{};  // as prepared, or as the last writer got them; several for a pack
    std::vector<Listing> listings{};
};

/// The text of --report: an object for one result, and an array of them for several.
std::string report_json(std::span<const Result> results);

/// One line as the commands show it, safe for a terminal: `cellar.map:41:3: warning: what is wrong [code]`.
std::string message_line(const Message& message);

}  // namespace levelc
