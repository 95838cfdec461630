// Puts finished outputs in place: all of them, or none.
#include "framework/core/files.hpp"
#include "framework/native/system.hpp"

#include <levelc/native.hpp>

#include <chrono>
#include <system_error>

namespace levelc {
namespace {

std::vector<std::string_view> pieces_of(const OutputFile& output) {
    std::vector<std::string_view> pieces{output.bytes};
    for (const auto& piece : output.pieces)
        pieces.emplace_back(*piece);
    return pieces;
}

std::string whole_of(const OutputFile& output) {
    std::string bytes;
    for (const std::string_view piece : pieces_of(output))
        bytes += piece;
    return bytes;
}

/// An output carries this as its mark, so that a later run can tell whether it has been changed.
std::string fingerprint_of(std::string_view bytes) {
    return concat(bytes.size(), ' ', std::hash<std::string_view>()(bytes));
}

struct Destination {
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
        if (output.is_side_file && os::read_file(input.path, core::max_file_size) == whole_of(output))
            return false;
        throw Error({}, "overwrites-input",
                    concat("writing \"", output.path, "\" would overwrite the input \"", input.path,
                           "\"; choose another output"));
    }
    return true;
}

/// What an output would destroy, as a file beside it: NAME.1.bak, or the first such name that is free.
std::optional<OutputFile> copy_of_edits(const Destination& destination) {
    const std::string& path = destination.real_path;
    if (!destination.output->keeps_edits || os::stamp_of(path).kind != FileKind::file)
        return std::nullopt;
    OutputFile copy;
    writing(destination.output->path,
            [&] { copy.bytes = os::read_file(path, std::numeric_limits<std::size_t>::max()); });
    if (copy.bytes.empty() || os::mark_of(path) == fingerprint_of(copy.bytes) ||
        copy.bytes == whole_of(*destination.output))
        return std::nullopt;
    for (std::size_t number = 1; copy.path.empty() || os::stamp_of(copy.path) != FileStamp{}; ++number)
        copy.path = concat(path, '.', number, ".bak");
    return copy;
}

/// Removes whatever it made and did not put in place.
class Staging {
public:
    Staging(std::vector<Destination> targets, const InterruptHooks& interrupts)
        : interrupts_(interrupts), targets_(std::move(targets)) {
        interrupts_.defer();
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    ~Staging() {
        for (const Destination& target : targets_)
            if (!target.temporary.empty())
                os::discard(target.temporary);
        std::for_each(new_folders_.rbegin(), new_folders_.rend(), os::discard);
        interrupts_.resume();
    }

    void write_and_rename() {
        for (Destination& target : targets_) {
            writing(target.output->path, [&] {
                if (target.output->make_folders)
                    make_folders_of(target.real_path);
                target.temporary = os::write_temporary(target.real_path, pieces_of(*target.output));
                if (target.output->keeps_edits)
                    os::set_mark(target.temporary, fingerprint_of(whole_of(*target.output)));
            });
            if (interrupts_.is_pending())
                throw write_error(target.output->path, "interrupted");
        }
        // Last first, so that a main output appears after its side files, and after the copies of what it replaces.
        for (; !targets_.empty(); targets_.pop_back()) {
            const Destination& target = targets_.back();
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
                os::make_folder(folder);
                new_folders_.push_back(std::move(folder));
            }
        }
    }

    const InterruptHooks& interrupts_;
    std::vector<Destination> targets_;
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

std::vector<Message> commit_files(std::span<const OutputFile> files, std::span<const Dependency> inputs,
                                  const InterruptHooks& interrupts) {
    std::vector<const OutputFile*> streams;
    std::vector<Destination> targets;
    std::map<std::string, const OutputFile*> taken;
    for (const OutputFile& output : files) {
        if (goes_to_stream(output)) {
            streams.push_back(&output);
        } else if (needs_writing(output, inputs)) {
            const auto [first, fresh] = taken.try_emplace(target_of(output), &output);
            if (fresh)
                targets.push_back({&output, first->first});
            else if (whole_of(*first->second) != whole_of(output))
                throw write_error(output.path, "two different outputs have that name");
        }
    }
    std::deque<OutputFile> copies;
    std::vector<Message> notes;
    for (std::size_t i = 0, count = targets.size(); i < count; ++i) {
        if (std::optional<OutputFile> copy = copy_of_edits(targets[i])) {
            notes.push_back(
                {targets[i].output->path,
                 {Severity::note,
                  {},
                  "kept-copy",
                  concat("this was not levelc's own output, or has been edited since; what it held is now in ",
                         excerpt(file_name_of(copy->path)))}});
            const OutputFile& kept = copies.emplace_back(std::move(*copy));
            targets.push_back({&kept, kept.path});
        }
    }
    // A pipe may block for as long as its reader likes, so it goes while Ctrl-C still acts at once.
    for (const OutputFile* output : streams)
        writing(output->path, [&] { os::write_stream(output->path, whole_of(*output)); });
    Staging(std::move(targets), interrupts).write_and_rename();
    return notes;
}

void commit_result(Result& result, std::span<const Dependency> protected_files, const InterruptHooks& interrupts) {
    const auto start = std::chrono::steady_clock::now();
    std::vector<Dependency> inputs = result.dependencies;
    inputs.insert(inputs.end(), protected_files.begin(), protected_files.end());
    const auto succeeds = [&](std::span<const OutputFile> files, Severity severity) {
        try {
            std::ranges::move(commit_files(files, inputs, interrupts), std::back_inserter(result.messages));
            return true;
        } catch (const Error& error) {
            result.messages.push_back({result.input, {severity, {}, error.code, error.what()}});
            return false;
        }
    };
    succeeds(result.evidence, Severity::warning);

    std::vector<OutputFile> files;
    const auto take = [&](OutputFile& file) {
        std::string bytes = std::exchange(file.bytes, {});
        files.emplace_back(file).bytes = std::move(bytes);
        file.pieces.clear();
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
