#include "framework/cli/run.hpp"

#include "framework/cli/watch.hpp"
#include "framework/host/commit.hpp"
#include "framework/host/installation.hpp"
#include "framework/host/report.hpp"

#include <levelc/parallel.hpp>

#include <numeric>

namespace levelc::cli {
namespace {

using host::Result;
using host::Status;

/// Freeing a large level takes a tenth as long as converting it, so a lone one is left for the process's end.
void keep_until_exit(std::vector<Scene> scenes) {
    static auto* const kept = new std::vector<Scene>;
    *kept = std::move(scenes);
}

class Run {
public:
    explicit Run(const Command& command)
        : command_(command),
          request_(command.request),
          terminal_(command.program, command.verbosity),
          results_(command.inputs.size()) {}

    Status go() {
        find_plugins(command_, plugins_, terminal_);
        if (const Status status = check_before_reading(); status != Status::success)
            return status;
        std::vector<std::size_t> due(command_.inputs.size());
        std::iota(due.begin(), due.end(), 0);
        while (true) {
            convert(due);
            const Status status =
                std::max(write_records(), std::ranges::max_element(results_, {}, &Result::status)->status);
            if (!command_.watch || status == Status::wrong_usage)
                return status;
            terminal_.say("watching for changes; Ctrl-C stops");
            due = wait_for_changes(results_);
        }
    }

private:
    /// Finds, once, what would go wrong for every input, and outputs that would land on one another.
    Status check_before_reading() {
        if (command_.inputs.size() == 1 && command_.report_path.empty() && command_.depfile_path.empty())
            return Status::success;
        if (command_.inputs.size() > 1) {
            host::Request shared{.profile = request_.profile};
            if (shared.profile.name.empty())
                shared.profile.name = host::default_profile;
            const Result result = host::resolve_profile("", shared, plugins_);
            // Under --watch, the next save may mend the profile.
            if (result.status == Status::wrong_usage || (result.status == Status::failure && !command_.watch)) {
                terminal_.show(result);
                return result.status;
            }
        } else if (!request_.profile.name.empty()) {
            host::resolve_profile("", {.profile = request_.profile}, plugins_);  // for the writers that it brings
        }

        std::map<std::string, std::string> makers;
        const auto claim = [&](const std::string& path, const std::string& maker) {
            if (path.empty() || os::stamp_of(path).kind == os::FileKind::stream)
                return;
            const auto [first, fresh] = makers.emplace(path == "-" ? path : os::real_path(path), maker);
            if (!fresh)
                throw host::UsageError({}, "outputs-collide",
                                       concat(first->second, " and ", maker, " would both write ", excerpt(path)));
        };
        claim(command_.report_path, "--report");
        claim(command_.depfile_path, "--depfile");
        for (const std::string& input : command_.inputs) {
            request_.protected_files.push_back({input, os::stamp_of(input)});
            for (const host::OutputRequest& output : request_.outputs)
                claim(host::plan_output(input, output, request_, plugins_).path, input);
        }
        return Status::success;
    }

    /// In parallel, but what the user sees comes in the order of the inputs.
    void convert(const std::vector<std::size_t>& due) {
        const auto at_once = static_cast<unsigned>(std::min<std::size_t>(command_.request.jobs, due.size()));
        request_.jobs = command_.request.jobs / at_once;
        std::mutex mutex;
        std::vector<bool> finished(due.size());
        std::atomic<std::size_t> shown = 0;
        request_.progress = nullptr;
        if (terminal_.shows_progress()) {
            request_.progress = [&](std::string_view input, std::string_view step, double fraction) {
                terminal_.progress(concat(due.size() > 1 ? concat('[', shown + 1, '/', due.size(), "] ") : "", input,
                                          ": ", step,
                                          fraction > 0 ? concat(' ', std::lround(100 * fraction), '%') : ""));
            };
        }
        parallel_for(due.size(), at_once, 1, [&](std::size_t i) {
            Result result = host::convert(command_.inputs[due[i]], request_, plugins_);
            if (results_.size() == 1 && !command_.watch)
                keep_until_exit(std::move(result.scenes));
            result.scenes.clear();

            const std::scoped_lock lock(mutex);
            results_[due[i]] = std::move(result);
            finished[i] = true;
            for (; shown < due.size() && finished[shown]; ++shown)
                show(results_[due[shown]]);
        });
    }

    void show(const Result& result) {
        terminal_.show(plugins_.take_problems());
        terminal_.show(result);
        if (!result.description.empty())
            print_result(result.description);
    }

    /// The report is written whatever happened; the depfile only if something else was.
    Status write_records() {
        std::vector<host::OutputFile> files;
        if (!command_.report_path.empty())
            files.push_back({command_.report_path, host::report_json(results_)});
        if (!command_.depfile_path.empty() && std::ranges::count(results_, Status::success, &Result::status) > 0)
            files.push_back({command_.depfile_path, host::depfile_text(results_)});
        if (files.empty())
            return Status::success;

        std::vector<host::Dependency> inputs = request_.protected_files;
        for (const Result& result : results_)
            inputs.insert(inputs.end(), result.dependencies.begin(), result.dependencies.end());
        try {
            host::commit(files, inputs);
            return Status::success;
        } catch (const Error& error) {
            terminal_.show(error);
            return Status::failure;
        }
    }

    const Command& command_;
    host::Request request_;
    Terminal terminal_;
    host::Plugins plugins_;
    std::vector<Result> results_;
};

}  // namespace

Status run(const Command& command) {
    if (command.inputs.empty())
        throw host::UsageError({}, "usage", "no input file; see --help");
    return Run(command).go();
}

void find_plugins(const Command& command, host::Plugins& plugins, Terminal& terminal) {
    plugins.add_folder(host::installed_plugin_folder(), command.request.preferred);
    for (const std::string& folder : command.plugin_folders)
        if (!plugins.add_folder(folder))
            throw host::UsageError({}, "no-plugin-folder", concat("there is no plugin folder ", excerpt(folder)));
    // An empty entry is skipped: it must not come to mean the current folder.
    const std::string search_path = os::environment("LEVELC_PLUGIN_PATH");
    for (const std::string_view folder : split(search_path, os::path_list_separator))
        plugins.add_folder(std::string(folder));

    const std::vector<host::Message> problems = plugins.take_problems();
    terminal.show(problems);
    if (command.request.strict && !problems.empty())
        throw Error({}, "strict", "a plugin was skipped under --strict; nothing was written");
}

Status run_program(std::string_view program, int argc, char** argv, std::span<const Flag> flags,
                   const std::function<Status(const Arguments&)>& body) {
    const auto fail = [&](const Error& error, Status status) {
        Terminal(std::string(program), Verbosity::normal).show(error);
        return status;
    };
    os::prepare_process();
    try {
        return body(parse_arguments(std::span(argv, argc).subspan(std::min(argc, 1)), flags));
    } catch (const host::UsageError& error) {
        return fail(error, Status::wrong_usage);
    } catch (const Error& error) {
        return fail(error, Status::failure);
    } catch (const std::exception& error) {
        return fail(Error({}, "system-error", error.what()), Status::failure);
    }
}

}  // namespace levelc::cli
