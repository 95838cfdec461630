// Puts finished outputs in place: all of them, or none.
#include "framework/core/files.hpp"
#include "framework/native/system.hpp"

#include <levelc/native.hpp>

#include <chrono>
#include <system_error>

namespace levelc {
namespace {

struct Target {
    const OutputFile* output;
    std::string real_path;  // so that a link is written through, not replaced
    std::string temporary{};
};

Error write_error(const std::string& path, const std::string& reason) {
    return {{},
            "cannot-write",
            concat("cannot write ", path == "-" ? "to standard output" : '"' + path + '"', ": ", reason)};
}

template <class Action>
void writing(const std::string& path, const Action& action) {
    try {
        action();
    } catch (const std::system_error& error) {
        const bool no_folder = error.code() == std::errc::no_such_file_or_directory && !folder_of(path).empty() &&
                               os::stamp_of(std::string(folder_of(path))).kind == FileKind::missing;
        if (error.code() == std::errc::device_or_resource_busy)
            throw write_error(path,
                              "another program has it open, so the old file stays; close it there, and try again");
        throw write_error(path, no_folder ? "its folder does not exist" : error.code().message());
    }
}

/// False for a side file that is an input and has these bytes already, as when a model is written beside its images.
bool needs_writing(const OutputFile& output, std::span<const Dependency> inputs) {
    const FileStamp stamp = os::stamp_of(output.path);
    if (stamp.kind == FileKind::folder)
        throw write_error(output.path, "it is a folder");
    for (const Dependency& input : inputs) {
        if (!os::is_same_file(stamp, input.stamp))
            continue;
        if (output.is_side_file && os::read_file(input.path, core::max_file_size) == output.bytes)
            return false;
        throw Error({}, "overwrites-input",
                    concat("writing \"", output.path, "\" would overwrite the input \"", input.path,
                           "\"; choose another output"));
    }
    return true;
}

/// Removes whatever it made and did not put in place.
class Staging {
public:
    Staging(std::vector<Target> targets, const InterruptHooks& interrupts)
        : interrupts_(interrupts), targets_(std::move(targets)) {
        interrupts_.defer();
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    ~Staging() {
        for (const Target& target : targets_)
            if (!target.temporary.empty())
                os::discard(target.temporary);
        std::for_each(new_folders_.rbegin(), new_folders_.rend(), os::discard);
        interrupts_.resume();
    }

    void write_and_rename() {
        for (Target& target : targets_) {
            writing(target.output->path, [&] {
                if (target.output->make_folders)
                    make_folders_of(target.real_path);
                target.temporary = os::write_temporary(target.real_path, target.output->bytes);
            });
            if (interrupts_.is_pending())
                throw write_error(target.output->path, "interrupted");
        }
        // Last first, so that a main output appears after its side files.
        for (; !targets_.empty(); targets_.pop_back()) {
            const Target& target = targets_.back();
            writing(target.output->path, [&] { os::replace_file(target.temporary, target.real_path); });
        }
        new_folders_.clear();
    }

private:
    void make_folders_of(const std::string& path) {
        for (std::size_t slash = path.find('/', core::root_of(path).size()); slash != std::string::npos;
             slash = path.find('/', slash + 1)) {
            std::string folder = path.substr(0, slash);
            if (os::stamp_of(folder).kind == FileKind::missing) {
                std::filesystem::create_directory(os::native_path(folder));
                new_folders_.push_back(std::move(folder));
            }
        }
    }

    const InterruptHooks& interrupts_;
    std::vector<Target> targets_;
    std::vector<std::string> new_folders_;
};

bool goes_to_stream(const OutputFile& output) {
    return output.path == "-" || (!output.replaces_link && os::stamp_of(output.path).kind == FileKind::stream);
}

std::string target_of(const OutputFile& output) {
    if (!output.replaces_link)
        return os::real_path(output.path);
    return core::joined(os::real_path(std::string(folder_of(output.path))), file_name_of(output.path));
}

}  // namespace

void commit_files(std::span<const OutputFile> files, std::span<const Dependency> inputs,
                  const InterruptHooks& interrupts) {
    std::vector<const OutputFile*> streams;
    std::vector<Target> targets;
    std::map<std::string, const OutputFile*> taken;
    for (const OutputFile& output : files) {
        if (goes_to_stream(output)) {
            streams.push_back(&output);
        } else if (needs_writing(output, inputs)) {
            const auto [first, fresh] = taken.try_emplace(target_of(output), &output);
            if (fresh)
                targets.push_back({&output, first->first});
            else if (first->second->bytes != output.bytes)
                throw write_error(output.path, "two different outputs have that name");
        }
    }
    // A pipe may block for as long as its reader likes, so it goes while Ctrl-C still acts at once.
    for (const OutputFile* output : streams)
        writing(output->path, [&] { os::write_stream(output->path, output->bytes); });
    Staging(std::move(targets), interrupts).write_and_rename();
}

void commit_result(Result& result, std::span<const Dependency> protected_files, const InterruptHooks& interrupts) {
    const auto start = std::chrono::steady_clock::now();
    std::vector<Dependency> inputs = result.dependencies;
    inputs.insert(inputs.end(), protected_files.begin(), protected_files.end());
    const auto succeeds = [&](std::span<const OutputFile> files, Severity severity) {
        try {
            commit_files(files, inputs, interrupts);
            return true;
        } catch (const Error& error) {
            result.messages.push_back({result.input, {severity, {}, error.code, error.what()}});
            return false;
        }
    };
    succeeds(result.evidence, Severity::note);

    std::vector<OutputFile> files;
    const auto take = [&](OutputFile& file) {
        std::string bytes = std::exchange(file.bytes, {});
        files.emplace_back(file).bytes = std::move(bytes);
    };
    for (Output& output : result.outputs) {
        take(output.file);
        std::ranges::for_each(output.side_files, take);
    }
    if (result.status == Status::success && !succeeds(files, Severity::error))
        result.status = Status::failure;
    result.total_milliseconds +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace levelc
