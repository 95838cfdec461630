#include "framework/core/conversion.hpp"

#include "framework/core/description.hpp"
#include "framework/core/format_choice.hpp"
#include "framework/core/host_context.hpp"
#include "framework/core/output_paths.hpp"
#include "framework/game/wording.hpp"
#include "framework/passes/pipeline.hpp"

#include <chrono>
#include <numeric>

namespace levelc::core {
namespace {

class Stopwatch {
public:
    double milliseconds() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// Ends a conversion whose errors are in the log already.
struct ErrorsReported {};

class Conversion {
public:
    Conversion(const Request& request, PluginSet& plugins, HostContext& context, Result& result)
        : request_(request), plugins_(plugins), context_(context), result_(result) {}

    void write_all() {
        context_.load_profile();  // first, since it may bring plugins
        for (const OutputRequest& output : request_.outputs)
            planned_.push_back(plan_output(result_.input, output, request_, context_.files().system(), plugins_));
        if (!planned_.empty())
            context_.set_first_output(planned_.front().path);
        read();
        const std::vector<std::string> reader_clauses = context_.take_clauses();
        for (const PlannedOutput& planned : planned_)
            if (planned.writer->write_pack != nullptr)
                write_pack(planned, reader_clauses);
        for (std::size_t i = 0; i < result_.scenes.size(); ++i) {
            Scene& scene = result_.scenes[i];
            context_.use_images_of(scene);
            if (request_.describe)
                result_.description +=
                    describe(scene, result_.input, reader_->name, context_.describe(reader_, scene), context_);
            write_outputs(scene, scene.name.empty() ? concat(i) : scene.name, reader_clauses);
        }
        judge();
    }

    void prepare_all(const Needs& needs) {
        context_.load_profile();
        read();
        for (Scene& scene : result_.scenes)
            prepare(scene, needs, {});
        judge();
    }

private:
    /// What a writer wants done to the Scene.
    struct Job {
        Registered<Writer> writer;
        std::string path;
        bool make_folders;
        Needs needs;
    };

    void stop_on_errors() const {
        if (context_.log().errors() > 0)
            throw ErrorsReported();
    }

    /// What fails a conversion that has done all its work.
    void judge() {
        context_.stop_if_cancelled();
        context_.report_outsiders();
        stop_on_errors();
        if (request_.strict && plugins_.has_refused())
            throw Error({}, "strict", "a plugin was skipped under --strict; nothing was written");
        if (request_.strict && context_.log().warnings() > 0)
            throw Error({}, "strict",
                        concat(counted(context_.log().warnings(), "warning", "warnings"),
                               " under --strict; nothing was written"));
    }

    void read() {
        const Stopwatch stopwatch;
        if (!request_.reader.empty())
            reader_ = named_reader(request_.reader, plugins_, result_.input);
        const File input = context_.open_input();
        if (!reader_)
            reader_ = choose_reader(input, plugins_, request_.preferred);
        result_.reader = reader_->name;
        context_.progress("reading", 0);
        result_.scenes = context_.run_reader(reader_, input);
        result_.read_milliseconds = stopwatch.milliseconds();
        stop_on_errors();
    }

    /// Throws if the writer cannot take the Scene, or `path` is not safe.
    Job job_for(const PlannedOutput& planned, const Scene& as_read, const std::function<std::string()>& path_of) {
        if (!has_word(planned.writer->kinds, as_read.kind))  // before the writer sees a Scene that it does not know
            require_match(as_read, *planned.writer.entry, {}, plugins_);
        std::string path = path_of();
        if (!planned.named_by_user)
            refuse_escape(path, folder_of(planned.path), context_.files().system());
        const Needs needs = context_.needs_of(planned.writer, as_read, path);
        require_match(as_read, *planned.writer.entry, needs, plugins_);
        return {planned.writer, std::move(path), !planned.named_by_user, needs};
    }

    void write_pack(const PlannedOutput& planned, const std::vector<std::string>& reader_clauses) {
        std::vector<Scene> scenes = result_.scenes;
        Job job{};
        for (Scene& scene : scenes) {
            job = job_for(planned, scene, [&] { return planned.path; });
            prepare(scene, job.needs, job.writer);
        }
        Output output{.clauses = reader_clauses};
        std::ranges::move(context_.take_clauses(), std::back_inserter(output.clauses));
        result_.outputs.push_back(write(scenes, job, std::move(output)));
    }

    void write_outputs(Scene& as_read, const std::string& name, const std::vector<std::string>& reader_clauses) {
        const bool is_folder = !reader_->folder_index.empty();
        std::vector<Job> jobs;
        for (const PlannedOutput& planned : planned_)
            if (planned.writer->write_pack == nullptr)
                jobs.push_back(job_for(planned, as_read,
                                       [&] { return path_in_pack(planned, name, result_.scenes.size(), is_folder); }));
        // An inspection shows the messages so far, so it goes first, where it has none of another output's.
        std::vector<std::size_t> pending(jobs.size());
        std::iota(pending.begin(), pending.end(), 0);
        std::ranges::stable_partition(pending, [&](std::size_t i) { return jobs[i].needs.inspection; });
        std::vector<Output> outputs(jobs.size());
        while (!pending.empty()) {
            Needs needs = jobs[pending[0]].needs;
            const std::vector<std::size_t> sharers = take_sharers(pending, jobs, needs);
            Scene copy = pending.empty() ? Scene() : as_read;
            Scene& scene = pending.empty() ? as_read : copy;
            Output shared{.clauses = reader_clauses, .steps = prepare(scene, needs, jobs[sharers[0]].writer)};
            std::ranges::move(context_.take_clauses(), std::back_inserter(shared.clauses));
            for (const std::size_t i : sharers) {
                if (needs.inspection && !jobs[i].needs.inspection)
                    scene.debug_meshes.clear();
                outputs[i] = write({&scene, 1}, jobs[i], shared);
            }
        }
        std::ranges::move(outputs, std::back_inserter(result_.outputs));
    }

    /// Removes from `pending` the jobs that one run can serve together with the first, and widens `needs` for them.
    std::vector<std::size_t> take_sharers(std::vector<std::size_t>& pending, std::span<const Job> jobs, Needs& needs) {
        const std::span<const Pass> own_passes = jobs[pending[0]].writer->passes;
        std::vector<std::size_t> sharers;
        for (const std::size_t i : std::exchange(pending, {})) {
            const std::optional<Needs> joint = passes::joint_needs(needs, jobs[i].needs, context_);
            const bool shares =
                joint && std::ranges::equal(own_passes, jobs[i].writer->passes, {}, &Pass::run, &Pass::run);
            needs = shares ? *joint : needs;
            (shares ? sharers : pending).push_back(i);
        }
        return sharers;
    }

    std::vector<ReportStep> prepare(Scene& scene, const Needs& needs, const Registered<Writer>& writer) {
        std::vector<Registered<Pass>> chosen;
        const auto choose = [&](const Registered<Pass>& pass) {
            if (std::ranges::none_of(chosen, [&](const Registered<Pass>& other) { return other->run == pass->run; }))
                chosen.push_back(pass);
        };
        for (const Pass& pass : reader_->passes)
            choose({&pass, reader_.module});
        for (const Value& name : context_.option("passes").items)
            choose(plugins_.pass(name.text));
        for (const Pass& pass : writer ? writer->passes : std::span<const Pass>())
            choose({&pass, writer.module});

        const auto run_stage = [&](Stage stage, Scene& staged) {
            for (const Registered<Pass>& pass : chosen) {
                if (pass->stage == stage) {
                    context_.run_pass(pass, staged);
                    stop_on_errors();
                }
            }
        };
        context_.use_images_of(scene);
        context_.forget_shared_work();
        std::vector<ReportStep> steps = passes::prepare(scene, needs, run_stage, context_);
        stop_on_errors();
        return steps;
    }

    Output write(std::span<const Scene> scenes, const Job& job, Output output) {
        const Stopwatch stopwatch;
        context_.progress("writing", 0);
        std::vector<OutputFile> files = context_.run_writer(job.writer, scenes, job.path);
        stop_on_errors();

        output.writer = job.writer->name;
        output.size = files.front().bytes.size();
        for (const auto& piece : files.front().pieces)
            output.size += piece->size();
        output.counts =
            scenes.size() == 1 ? counts_of(scenes.front(), job.needs) : std::vector<Count>{{"levels", scenes.size()}};
        output.write_milliseconds = stopwatch.milliseconds();
        std::vector<std::string> clauses = context_.take_clauses();
        output.writer_clauses = clauses.size();
        std::ranges::move(clauses, std::back_inserter(output.clauses));
        const bool keeps_edits =
            may_replace_handiwork(job.path, *job.writer.entry, context_.files().system(), plugins_);
        for (OutputFile& file : files) {
            file.make_folders = file.make_folders || job.make_folders;
            file.keeps_edits = keeps_edits;
        }
        output.file = std::move(files.front());
        std::move(files.begin() + 1, files.end(), std::back_inserter(output.side_files));
        return output;
    }

    const Request& request_;
    PluginSet& plugins_;
    HostContext& context_;
    Result& result_;
    std::vector<PlannedOutput> planned_;
    Registered<Reader> reader_;
};

/// The one place where exceptions become messages.
Result attempt(Input input, const Request& request, const FileSystem& files, PluginSet& plugins,
               const std::function<void(HostContext&, Result&)>& work, KeptWork* kept = nullptr) {
    const Stopwatch stopwatch;
    if (!input.bytes)
        input.path = file_to_read(input.path, files, plugins);
    Result result{.status = Status::failure, .input = input.path};
    HostContext context(std::move(input), request, files, plugins, kept);
    try {
        work(context, result);
        result.status = Status::success;
    } catch (const ErrorsReported&) {
        result.status = Status::failure;
    } catch (const UsageError& error) {
        result.status = Status::wrong_usage;
        context.report({Severity::error, error.origin, error.code, error.what()});
    } catch (const ScriptError& error) {
        const SourcePos origin{context.files().add_text(error.path, {}).id, error.origin.line};
        context.report({Severity::error, origin, error.code, error.what()});
    } catch (const Error& error) {
        context.report({Severity::error, error.origin, error.code, error.what()});
    } catch (const std::bad_alloc&) {
        result.scenes.clear();
        context.report({Severity::error, {}, "out-of-memory", "ran out of memory"});
    } catch (const std::exception& error) {
        context.report({Severity::error, {}, "internal-error", concat("levelc itself failed: ", error.what())});
    }
    context.keep_shared_work();
    context.report_outsiders();
    result.profile = context.profile().name;
    result.messages = plugins.take_problems();
    std::ranges::move(context.log().messages(context.files(), result.status == Status::wrong_usage ? "" : result.input),
                      std::back_inserter(result.messages));
    result.evidence = context.take_evidence();
    result.dependencies = context.files().dependencies();
    std::ranges::move(plugins.script_files(files), std::back_inserter(result.dependencies));
    result.listings = context.files().listings();
    result.measures = context.measures();
    result.total_milliseconds = stopwatch.milliseconds();
    return result;
}

}  // namespace

Result convert_keeping(Input input, const Request& request, const FileSystem& files, Registry& registry,
                       KeptWork* kept) {
    const auto write_all = [&](HostContext& context, Result& result) {
        Conversion(request, registry.plugins(), context, result).write_all();
    };
    return attempt(std::move(input), request, files, registry.plugins(), write_all, kept);
}

Result resolve_profile(const std::string& input, const Request& request, const FileSystem& files, Registry& registry) {
    return attempt({input}, request, files, registry.plugins(), [&](HostContext& context, Result& result) {
        context.load_profile();
        if (request.describe)
            result.description = profile_text(context.profile(), registry.plugins(), files);
    });
}

}  // namespace levelc::core

namespace levelc {

Result convert(Input input, const Request& request, const FileSystem& files, Registry& registry) {
    return core::convert_keeping(std::move(input), request, files, registry, nullptr);
}

Result prepare(Input input, const Needs& needs, const Request& request, const FileSystem& files, Registry& registry) {
    return core::attempt(std::move(input), request, files, registry.plugins(),
                         [&](core::HostContext& context, Result& result) {
                             core::Conversion(request, registry.plugins(), context, result).prepare_all(needs);
                         });
}

}  // namespace levelc
