#include "framework/host/conversion.hpp"

#include "framework/host/description.hpp"
#include "framework/host/format_choice.hpp"
#include "framework/host/host_context.hpp"

#include <chrono>

namespace levelc::host {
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

/// For the Scene `name` of a pack: "out/pack.x" becomes "out/pack-name.x".
std::string path_in_pack(const PlannedOutput& planned, std::string name, std::size_t pack_size) {
    if (pack_size == 1)
        return planned.path;
    if (planned.named_by_user)
        throw Error({}, "several-levels",
                    concat("the file holds ", pack_size, " levels, and ", excerpt(planned.path),
                           " can take only one; give the format and a folder, as in --to ", planned.writer->name,
                           " -o levels/"));
    for (char& c : name)
        if (is_blank(c) || std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos)
            c = '_';
    return with_extension(planned.path, concat('-', name, extension_of(planned.path)));
}

class Conversion {
public:
    Conversion(const Request& request, Plugins& plugins, HostContext& context, Result& result)
        : request_(request), plugins_(plugins), context_(context), result_(result) {}

    void run() {
        context_.load_profile();  // first, since it may bring plugins
        for (const OutputRequest& output : request_.outputs)
            planned_.push_back(plan_output(result_.input, output, request_, plugins_));
        read();
        const std::vector<std::string> reader_clauses = context_.take_clauses();
        for (std::size_t i = 0; i < result_.scenes.size(); ++i) {
            Scene& scene = result_.scenes[i];
            context_.use_images_of(scene);
            if (request_.describe)
                result_.description += describe(scene, result_.input, reader_->name, context_.describe(reader_, scene));
            write_outputs(scene, scene.name.empty() ? concat(i) : scene.name, reader_clauses);
        }
        if (request_.strict && context_.log().warnings() > 0)
            throw Error({}, "strict",
                        concat(counted(context_.log().warnings(), "warning", "warnings"),
                               " under --strict; nothing was written"));

        std::vector<Dependency> inputs = context_.files().dependencies();
        inputs.insert(inputs.end(), request_.protected_files.begin(), request_.protected_files.end());
        commit(files_, inputs);
    }

private:
    /// What a writer wants done to the Scene. Writers that want the same share the work.
    struct Job {
        Offer<Writer> writer;
        std::string path;
        bool make_folders;
        Needs needs;

        bool shares_scene_with(const Job& other) const {
            return needs == other.needs &&
                   std::ranges::equal(writer->passes, other.writer->passes, {}, &Pass::run, &Pass::run);
        }
    };

    void stop_on_errors() const {
        if (context_.log().errors() > 0)
            throw ErrorsReported();
    }

    void read() {
        const Stopwatch stopwatch;
        if (!request_.reader.empty())
            reader_ = named_reader(request_.reader, plugins_);
        const File input = context_.open_input();
        if (input.bytes.size() > 1 << 20 && context_.jobs() > 1)
            os::prepare_worker_heap();
        if (!reader_)
            reader_ = choose_reader(input, plugins_, request_.preferred);
        result_.reader = reader_->name;
        context_.progress("reading", 0);
        result_.scenes = context_.run_reader(reader_, input);
        result_.read_milliseconds = stopwatch.milliseconds();
        stop_on_errors();
    }

    void write_outputs(Scene& as_read, const std::string& name, const std::vector<std::string>& reader_clauses) {
        std::vector<Job> jobs;
        for (const PlannedOutput& planned : planned_) {
            if (!has_word(planned.writer->kinds, as_read.kind))  // before the writer sees a Scene that it does not know
                require_match(as_read, *planned.writer.entry, {}, plugins_);
            std::string path = path_in_pack(planned, name, result_.scenes.size());
            const Needs needs = context_.needs_of(planned.writer, as_read, path);
            require_match(as_read, *planned.writer.entry, needs, plugins_);
            jobs.push_back({planned.writer, std::move(path), !planned.named_by_user, needs});
        }
        for (auto first = jobs.begin(); first != jobs.end();) {
            const auto last = std::stable_partition(first + 1, jobs.end(),
                                                    [&](const Job& job) { return job.shares_scene_with(*first); });
            Scene copy = last == jobs.end() ? Scene() : as_read;
            Scene& scene = last == jobs.end() ? as_read : copy;
            Output shared{.clauses = reader_clauses, .steps = prepare(scene, *first)};
            std::ranges::move(context_.take_clauses(), std::back_inserter(shared.clauses));
            for (; first != last; ++first)
                write(scene, *first, shared);
        }
    }

    std::vector<passes::Step> prepare(Scene& scene, const Job& job) {
        std::vector<Offer<Pass>> chosen;
        const auto choose = [&](const Offer<Pass>& pass) {
            if (std::ranges::none_of(chosen, [&](const Offer<Pass>& other) { return other->run == pass->run; }))
                chosen.push_back(pass);
        };
        for (const Pass& pass : reader_->passes)
            choose({&pass, reader_.module});
        for (const Value& name : context_.option("passes").items)
            choose(plugins_.pass(name.text));
        for (const Pass& pass : job.writer->passes)
            choose({&pass, job.writer.module});

        const auto run_stage = [&](Stage stage, Scene& staged) {
            for (const Offer<Pass>& pass : chosen) {
                if (pass->stage == stage) {
                    context_.run_pass(pass, staged);
                    stop_on_errors();
                }
            }
        };
        context_.use_images_of(scene);
        std::vector<passes::Step> steps = passes::prepare(scene, job.needs, run_stage, context_);
        stop_on_errors();
        return steps;
    }

    void write(const Scene& scene, const Job& job, Output output) {
        const Stopwatch stopwatch;
        context_.progress("writing", 0);
        std::vector<OutputFile> files = context_.run_writer(job.writer, scene, job.path);
        stop_on_errors();

        output.path = job.path;
        output.writer = job.writer->name;
        output.size = files.front().bytes.size();
        output.counts = counts_of(scene, job.needs);
        output.write_milliseconds = stopwatch.milliseconds();
        std::ranges::move(context_.take_clauses(), std::back_inserter(output.clauses));
        for (OutputFile& file : files) {
            if (file.is_side_file)
                output.side_files.push_back(file.path);
            file.make_folders = file.make_folders || job.make_folders;
            files_.push_back(std::move(file));
        }
        result_.outputs.push_back(std::move(output));
    }

    const Request& request_;
    Plugins& plugins_;
    HostContext& context_;
    Result& result_;
    std::vector<PlannedOutput> planned_;
    Offer<Reader> reader_;
    std::vector<OutputFile> files_;
};

/// The one place where exceptions become messages.
Result attempt(const std::string& input, const Request& request, Plugins& plugins,
               const std::function<void(HostContext&, Result&)>& work) {
    const Stopwatch stopwatch;
    HostContext context(input, request, plugins);
    Result result{.status = Status::failure, .input = input};
    try {
        work(context, result);
        result.status = Status::success;
    } catch (const ErrorsReported&) {
        result.status = Status::failure;
    } catch (const UsageError& error) {
        result.status = Status::wrong_usage;
        context.report({Severity::error, error.origin, error.code, error.what()});
    } catch (const Error& error) {
        context.report({Severity::error, error.origin, error.code, error.what()});
    } catch (const std::bad_alloc&) {
        result.scenes.clear();
        context.report({Severity::error, {}, "out-of-memory", "ran out of memory"});
    } catch (const std::exception& error) {
        context.report({Severity::error, {}, "internal-error", concat("levelc itself failed: ", error.what())});
    }
    result.profile = context.profile().name;
    result.messages = context.log().messages(context.files(), result.status == Status::wrong_usage ? "" : input);
    result.dependencies = context.files().dependencies();
    result.measures = context.measures();
    result.total_milliseconds = stopwatch.milliseconds();
    return result;
}

}  // namespace

Result convert(const std::string& input, const Request& request, Plugins& plugins) {
    return attempt(input, request, plugins,
                   [&](HostContext& context, Result& result) { Conversion(request, plugins, context, result).run(); });
}

Result resolve_profile(const std::string& input, const Request& request, Plugins& plugins) {
    return attempt(input, request, plugins, [&](HostContext& context, Result& result) {
        context.load_profile();
        if (request.describe)
            result.description = profile_text(context.profile(), plugins);
    });
}

PlannedOutput plan_output(const std::string& input, const OutputRequest& output, const Request& request,
                          Plugins& plugins) {
    const bool is_folder = output.path.ends_with('/') || os::stamp_of(output.path).kind == os::FileKind::folder;
    const bool named = !output.path.empty() && (!is_folder || output.path == "-");
    const Offer<Writer> writer = output.writer.empty()
                                     ? choose_writer(named ? output.path : "", plugins, request.preferred)
                                     : named_writer(output.writer, plugins, request.preferred);
    if (named)
        return {output.path, writer, true};
    if (input == "-")
        throw UsageError({}, "no-output", "standard input has no name; give the output's with -o");
    const std::string beside_input = with_extension(input, default_extension(*writer.entry));
    return {is_folder ? joined(output.path, file_name_of(beside_input)) : beside_input, writer};
}

}  // namespace levelc::host
