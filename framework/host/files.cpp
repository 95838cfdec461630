#include "framework/host/files.hpp"

#include <system_error>

namespace levelc::host {

File Files::open(const std::string& path, SourcePos named_at) {
    if (const auto known = ids_.find(path); known != ids_.end())
        return file_of(known->second);
    if (path != "-" && watch(path).kind == os::FileKind::folder)
        throw Error(named_at, "not-a-file", concat('"', path, "\" is a folder; name a file in it"));

    std::optional<std::string> bytes;
    try {
        bytes = os::read_file(path, max_file_size);
    } catch (const std::system_error& error) {
        throw Error(named_at, "cannot-read", concat("cannot read \"", path, "\": ", error.code().message()));
    }
    if (!bytes)
        throw Error(named_at, "file-too-large",
                    concat('"', path, "\" passes the limit of ", max_file_size >> 20U, " MiB for one file"));
    const File file = add_text(path == "-" ? "stdin" : path, std::move(*bytes));
    ids_.emplace(path, file.id);
    return file;
}

std::optional<File> Files::find(std::string_view path) {
    const std::string found = spelled_as_on_disk(path);
    if (!exists(found))
        return std::nullopt;
    return open(found == "-" ? "./-" : found);
}

std::string Files::peek(const std::string& path, std::size_t size) {
    try {
        return exists(path) ? os::read_start(path, size) : "";
    } catch (const std::system_error&) {
        return {};
    }
}

bool Files::exists(const std::string& path) { return watch(path).kind == os::FileKind::file; }

std::vector<std::string> Files::list(std::string_view folder) {
    const std::string found = spelled_as_on_disk(folder.empty() ? "." : folder);
    const os::FileKind kind = os::stamp_of(found).kind;
    if (kind == os::FileKind::missing || kind == os::FileKind::folder)  // a file that was only probed was not read
        watch(found);
    return kind == os::FileKind::folder ? os::list_folder(found) : std::vector<std::string>();
}

File Files::add_text(std::string name, std::string bytes) {
    entries_.push_back({std::move(name), std::move(bytes)});
    return file_of(static_cast<FileId>(entries_.size()));
}

std::string_view Files::path_of(FileId id) const {
    return id >= 1 && id <= entries_.size() ? file_of(id).path : std::string_view();
}

std::vector<Dependency> Files::dependencies() const {
    std::vector<Dependency> all;
    all.reserve(stamps_.size());
    for (const auto& [path, stamp] : stamps_)
        all.push_back({path, stamp});
    return all;
}

File Files::file_of(FileId id) const { return {id, entries_[id - 1].path, entries_[id - 1].bytes}; }

/// The stamp is taken before the file is read, so that a save in between still counts as a change.
const os::Stamp& Files::watch(const std::string& path) {
    const auto [entry, fresh] = stamps_.try_emplace(path);
    if (fresh)
        entry->second = os::stamp_of(path);
    return entry->second;
}

/// Mends slashes and letter case. Where nothing on disk matches, the rest stays as it was written.
std::string Files::spelled_as_on_disk(std::string_view path) {
    std::string written(path);
    if (os::stamp_of(written).kind != os::FileKind::missing)
        return written;
    written = with_forward_slashes(path);

    std::string found = written.starts_with('/') ? "/" : "";
    for (const std::string_view name : split(written, "/")) {
        if (!found.empty() && found != "/")
            found += '/';
        if (os::stamp_of(concat(found, name)).kind != os::FileKind::missing) {
            found += name;
            continue;
        }
        const auto [listing, fresh] = listings_.try_emplace(found);
        if (fresh)
            listing->second = os::list_folder(found);
        const auto match = std::ranges::find_if(
            listing->second, [&](const std::string& other) { return equal_ignoring_case(other, name); });
        if (match == listing->second.end())
            return written;
        found += *match;
    }
    return found;
}

std::string extension_of(std::string_view path) { return lower(file_name_of(path).substr(stem_of(path).size())); }

std::string with_extension(std::string_view path, std::string_view extension) {
    return concat(folder_of(path), stem_of(path), extension);
}

std::string with_forward_slashes(std::string_view path) {
    std::string result(path);
    std::replace(result.begin(), result.end(), '\\', '/');
    return result;
}

std::string joined(std::string_view folder, std::string_view path) {
    if (path.starts_with('/') || folder.empty())
        return std::string(path);
    return concat(folder, folder.ends_with('/') ? "" : "/", path);
}

}  // namespace levelc::host
