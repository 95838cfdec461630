#include "framework/cli/run.hpp"

#include "framework/cli/installation.hpp"
#include "framework/cli/records.hpp"
#include "framework/cli/watch.hpp"
#include "framework/core/output_paths.hpp"
#include "framework/core/profile/profile.hpp"
#include "framework/native/system.hpp"

#include <levelc/parallel.hpp>

#include <numeric>

namespace levelc::cli {
namespace {

/// Freeing a large level takes a tenth as long as converting it, so a lone one is left for the process's end.
void keep_until_exit(std::vector<Scene> scenes) {
    static auto* const kept = new std::vector<Scene>;
    *kept = std::move(scenes);
}

Result convert_in_memory(const std::string& input, const Request& request, Registry& registry, core::KeptWork* kept) {
    if (request.jobs > 1 && os::stamp_of(input).size > 1 << 20)
        os::prepare_worker_heap();
    return core::convert_keeping({input}, request, disk_file_system(), registry, kept);
}

/// Whether storing the result would replace a file that a person may have made, and so another input may read.
bool replaces_handiwork(const Result& result) {
    const auto replaces = [](const OutputFile& file) {
        return file.keeps_edits && os::stamp_of(file.path).kind == FileKind::file;
    };
    return std::ranges::any_of(result.outputs, [&](const Output& output) {
        return replaces(output.file) || std::ranges::any_of(output.side_files, replaces);
    });
}

class Run {
public:
    explicit Run(const Command& command)
        : command_(command),
          request_(command.request),
          terminal_(command.program, command.verbosity),
          registry_(find_plugins(command, terminal_)),
          results_(command.inputs.size()) {
        request_.in_pieces = true;
    }

    Status go() {
        try {
            if (const Status status = check_before_reading(); status != Status::success)
                return status;
        } catch (const ScriptError&) {  // NOLINT(bugprone-empty-catch): the conversions report it, with its line
        }
        std::vector<std::size_t> due = all_inputs();
        while (true) {
            convert(due);
            const Status status = std::max(write_records(command_, results_, terminal_),
                                           std::ranges::max_element(results_, {}, &Result::status)->status);
            // A format may be unknown only because its script has a fault, which the next save may mend.
            if (!command_.watch || (status == Status::wrong_usage && !has_faulty_script()))
                return status;
            // A broken save uses little, and the save that mends it will want all the rest.
            if (std::ranges::any_of(due, [&](std::size_t i) { return results_[i].status == Status::success; }))
                kept_.forget_unused();
            terminal_.say("watching for changes; Ctrl-C stops");
            due = wait_for_changes(results_);
            if (scripts_changed()) {
                registry_ = find_plugins(command_, terminal_);
                due = all_inputs();
            }
        }
    }

private:
    std::vector<std::size_t> all_inputs() const {
        std::vector<std::size_t> all(command_.inputs.size());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }

    bool has_faulty_script() {
        return registry_.plugins().has_refused() && !registry_.plugins().script_files(disk_file_system()).empty();
    }

    bool scripts_changed() {
        return std::ranges::any_of(registry_.plugins().script_files(disk_file_system()),
                                   [](const Dependency& file) { return os::stamp_of(file.path) != file.stamp; });
    }

    /// Finds, once, what would go wrong for every input, and outputs that would land on one another.
    Status check_before_reading() {
        if (command_.inputs.size() == 1 && command_.report_path.empty() && command_.depfile_path.empty())
            return Status::success;
        if (command_.inputs.size() > 1) {
            Request shared{.outputs = request_.outputs, .reader = request_.reader, .profile = request_.profile};
            if (shared.profile.name.empty())
                shared.profile.name = core::default_profile;
            const Result result = core::resolve_profile("", shared, disk_file_system(), registry_);
            // Under --watch, the next save may mend the profile.
            if (result.status == Status::wrong_usage || (result.status == Status::failure && !command_.watch)) {
                terminal_.show(result);
                return result.status;
            }
            show_plugin_problems(result);
        } else if (!request_.profile.name.empty()) {
            // For the writers that it brings. The conversion will say what is wrong with it.
            show_plugin_problems(
                core::resolve_profile("", {.profile = request_.profile}, disk_file_system(), registry_));
        }

        refuse_records_over_levels(command_, registry_);
        std::map<std::string, std::string> makers;
        const auto claim = [&](const std::string& path, const std::string& maker) {
            if (path.empty() || os::stamp_of(path).kind == FileKind::stream)
                return;
            const auto [first, fresh] = makers.emplace(path == "-" ? path : os::real_path(path), maker);
            if (!fresh)
                throw core::UsageError({}, "outputs-collide",
                                       concat(first->second, " and ", maker, " would both write ", excerpt(path)));
        };
        claim(command_.report_path, "--report");
        claim(command_.depfile_path, "--depfile");
        for (const std::string& input : command_.inputs)
            for (const OutputRequest& output : request_.outputs)
                claim(core::plan_output(input, output, request_, disk_file_system(), registry_.plugins()).path, input);
        return Status::success;
    }

    /// A module is turned away only once, so the conversions will not repeat these.
    void show_plugin_problems(Result result) {
        std::erase_if(result.messages, [](const Message& message) {
            const std::string& code = message.diagnostic.code;
            return message.diagnostic.severity != Severity::warning ||
                   !(code.starts_with("plugin-") || code.starts_with("script-"));
        });
        terminal_.show(result.messages);
    }

    /// In parallel, but what the user sees comes in the order of the inputs. A result that would replace what a person
    /// may have made waits until the end, when it is known what the others read.
    void convert(const std::vector<std::size_t>& due) {
        const unsigned jobs = os::affordable_jobs(command_.request.jobs);
        const auto at_once = static_cast<unsigned>(std::min<std::size_t>(jobs, due.size()));
        request_.jobs = jobs / at_once;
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
        const auto finish = [&](std::size_t i) {
            finished[i] = true;
            for (; shown < due.size() && finished[shown]; ++shown)
                show(results_[due[shown]]);
        };
        const std::vector<Dependency> inputs = files_read(command_, {});
        parallel_for(due.size(), at_once, 1, [&](std::size_t i) {
            Result result =
                convert_in_memory(command_.inputs[due[i]], request_, registry_, command_.watch ? &kept_ : nullptr);
            const bool waits = replaces_handiwork(result);
            if (!waits)
                commit_result(result, inputs, os::interrupt_hooks());
            if (results_.size() == 1 && !command_.watch)
                keep_until_exit(std::move(result.scenes));
            result.scenes.clear();

            const std::scoped_lock lock(mutex);
            results_[due[i]] = std::move(result);
            if (!waits)
                finish(i);
        });
        const std::vector<Dependency> all_read = shown < due.size() ? files_read(command_, results_) : inputs;
        for (std::size_t i = 0; i < due.size(); ++i) {
            if (!finished[i]) {
                commit_result(results_[due[i]], all_read, os::interrupt_hooks());
                finish(i);
            }
        }
    }

    void show(const Result& result) {
        terminal_.show(result);
        if (!result.description.empty())
            print_result(result.description);
    }

    const Command& command_;
    Request request_;
    Terminal terminal_;
    Registry registry_;
    std::vector<Result> results_;
    core::KeptWork kept_;
};

}  // namespace

Status run(const Command& command) {
    if (command.inputs.empty())
        throw core::UsageError({}, "usage", "no input file; see --help");
    return Run(command).go();
}

Result convert_file(const std::string& input, const Request& request, Registry& registry) {
    Result result = convert_in_memory(input, request, registry, nullptr);
    commit_result(result, {}, os::interrupt_hooks());
    return result;
}

std::vector<Dependency> files_read(const Command& command, std::span<const Result> results) {
    std::vector<Dependency> files;
    files.reserve(command.inputs.size());
    for (const std::string& input : command.inputs)
        files.push_back({input, os::stamp_of(input)});
    for (const Result& result : results)
        files.insert(files.end(), result.dependencies.begin(), result.dependencies.end());
    return files;
}

std::vector<std::string> folders_in(const char* variable) {
    const std::string list = os::environment(variable);
    std::vector<std::string> folders;
    for (const std::string_view folder : split(list, os::path_list_separator()))
        folders.push_back(os::typed_path(folder));
    return folders;
}

Registry find_plugins(const Command& command, Terminal& terminal) {
    Registry plugins(native_module_loader());
    plugins.add_installation(installation_prefix(), command.request.preferred);
    for (const std::string& folder : command.plugin_folders)
        if (!plugins.add_folder(folder))
            throw core::UsageError({}, "no-plugin-folder", concat("there is no plugin folder ", excerpt(folder)));
    for (const std::string& folder : folders_in("LEVELC_PLUGIN_PATH"))
        plugins.add_folder(folder);
    std::vector<std::string> formats{command.request.reader};
    std::ranges::transform(command.request.outputs, std::back_inserter(formats), &OutputRequest::writer);
    for (const std::string& name : formats)
        if (!name.empty() && plugins.plugins().is_script(name))
            plugins.plugins().add_script(name, disk_file_system());

    const std::vector<Message> problems = plugins.take_problems();
    terminal.show(problems);
    if (command.request.strict && !problems.empty())
        throw Error({}, "strict", "a plugin was skipped under --strict; nothing was written");
    return plugins;
}

Status run_program(std::string_view program, int argc, char** argv, std::span<const Flag> flags,
                   const std::function<Status(const Arguments&)>& body) {
    const auto fail = [&](const Error& error, Status status) {
        Terminal(std::string(program), Verbosity::normal).show(error);
        return status;
    };
    os::prepare_process();
    try {
        return body(parse_arguments(os::arguments_of(argc, argv), flags));
    } catch (const core::UsageError& error) {
        return fail(error, Status::wrong_usage);
    } catch (const Error& error) {
        return fail(error, Status::failure);
    } catch (const std::exception& error) {
        return fail(Error({}, "system-error", error.what()), Status::failure);
    }
}

}  // namespace levelc::cli
