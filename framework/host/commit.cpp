#include "framework/host/commit.hpp"

#include <system_error>

namespace levelc::host {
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
                               os::stamp_of(std::string(folder_of(path))).kind == os::FileKind::missing;
        throw write_error(path, no_folder ? "its folder does not exist" : error.code().message());
    }
}

/// False for a side file that is an input and has these bytes already, as when a model is written beside its images.
bool needs_writing(const OutputFile& output, std::span<const Dependency> inputs) {
    const os::Stamp stamp = os::stamp_of(output.path);
    if (stamp.kind == os::FileKind::folder)
        throw write_error(output.path, "it is a folder");
    for (const Dependency& input : inputs) {
        if (!os::is_same_file(stamp, input.stamp))
            continue;
        if (output.is_side_file && os::read_file(input.path, max_file_size) == output.bytes)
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
    explicit Staging(std::vector<Target> targets) : targets_(std::move(targets)) {}
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    ~Staging() {
        for (const Target& target : targets_)
            if (!target.temporary.empty())
                os::discard(target.temporary);
        std::for_each(new_folders_.rbegin(), new_folders_.rend(), os::discard);
    }

    void write_and_rename() {
        for (Target& target : targets_) {
            writing(target.output->path, [&] {
                if (target.output->make_folders)
                    make_folders_of(target.real_path);
                target.temporary = os::write_temporary(target.real_path, target.output->bytes);
            });
            if (os::InterruptGuard::interrupted())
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
        for (std::size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
            std::string folder = path.substr(0, slash);
            if (os::stamp_of(folder).kind == os::FileKind::missing) {
                os::make_folder(folder);
                new_folders_.push_back(std::move(folder));
            }
        }
    }

    os::InterruptGuard guard_;  // first, so that it outlasts the cleaning up
    std::vector<Target> targets_;
    std::vector<std::string> new_folders_;
};

}  // namespace

void commit(std::span<const OutputFile> outputs, std::span<const Dependency> inputs) {
    std::vector<const OutputFile*> streams;
    std::vector<Target> files;
    std::map<std::string, const OutputFile*> taken;
    for (const OutputFile& output : outputs) {
        if (os::is_stream(output.path)) {
            streams.push_back(&output);
        } else if (needs_writing(output, inputs)) {
            const auto [first, fresh] = taken.try_emplace(os::real_path(output.path), &output);
            if (fresh)
                files.push_back({&output, first->first});
            else if (first->second->bytes != output.bytes)
                throw write_error(output.path, "two different outputs have that name");
        }
    }
    // A pipe may block for as long as its reader likes, so it goes while Ctrl-C still acts at once.
    for (const OutputFile* output : streams)
        writing(output->path, [&] { os::write_stream(output->path, output->bytes); });
    Staging(std::move(files)).write_and_rename();
}

}  // namespace levelc::host
