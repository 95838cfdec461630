// One input, from its file to its committed outputs.
#pragma once

#include "framework/host/profile.hpp"
#include "framework/passes/pipeline.hpp"

#include <functional>

namespace levelc::host {

struct OutputRequest {
    std::string path{};    // a file, a folder, "-" for standard output, or empty for beside the input
    std::string writer{};  // empty to go by the extension
};

/// What is the same for every input of a run.
struct Request {
    std::vector<OutputRequest> outputs{};
    std::string reader{};                  // empty to go by content and extension
    std::vector<std::string> preferred{};  // formats that win a tie; the first is the default writer
    ProfileRequest profile{};
    bool describe = false;  // fills Result::description
    bool strict = false;    // a warning fails the conversion
    unsigned jobs = 1;
    std::vector<Dependency> protected_files{};  // never overwritten, like every file that the conversion reads
    std::function<void(std::string_view input, std::string_view step, double fraction)> progress{};
};

/// A word and how many there are: {"triangles", 12}.
using Count = std::pair<std::string_view, std::size_t>;

struct Output {
    std::string path{}, writer{};
    std::size_t size = 0;  // in bytes
    std::vector<std::string> side_files{};
    std::vector<Count> counts{};
    std::vector<std::string> clauses{};  // for the summary
    std::vector<passes::Step> steps{};
    double write_milliseconds = 0;
};

/// Also the command's exit status.
enum class Status : std::uint8_t { success = 0, failure = 1, wrong_usage = 2 };

struct Result {
    Status status = Status::success;
    std::string input{}, reader{}, profile{};
    std::vector<Output> outputs{};  // on disk only after a success
    std::string description{};
    std::vector<Message> messages{};
    std::vector<Dependency> dependencies{};
    Value measures{};  // a tree whose scalars are JSON
    double read_milliseconds = 0, total_milliseconds = 0;
    std::vector<Scene> scenes{};  // as the last writer got them; a process that is about to end need not free them
};

/// Never throws: a failure is in the result. Several may run at once.
Result convert(const std::string& input, const Request& request, Plugins& plugins);

/// Loads only the profile, and gives it as Result::description if the request asks for that.
Result resolve_profile(const std::string& input, const Request& request, Plugins& plugins);

struct PlannedOutput {
    std::string path;
    Offer<Writer> writer;
    bool named_by_user = false;  // rather than made from the input's name
};

/// Where an output of `input` goes, and who writes it. Throws UsageError.
PlannedOutput plan_output(const std::string& input, const OutputRequest& output, const Request& request,
                          Plugins& plugins);

}  // namespace levelc::host
