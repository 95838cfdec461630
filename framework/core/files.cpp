#include "framework/core/files.hpp"

#include "framework/passes/common/names.hpp"

#include <system_error>

namespace levelc::core {

std::vector<std::string> names_ending(std::span<const std::string> names, std::string_view ending) {
    std::vector<std::string> found;
    for (const std::string& name : names)
        if ((ending.starts_with('/') || !name.starts_with('.')) &&
            (ending.empty() || ('/' + folded(name)).ends_with(ending)))
            found.push_back(name);
    return found;
}

File Files::open(const std::string& path, SourcePos named_at) {
    if (const auto known = ids_.find(path); known != ids_.end())
        return file_of(known->second);
    if (path != "-" && watch(path).kind == FileKind::folder)
        throw Error(named_at, "not-a-file", concat('"', path, "\" is a folder; name a file in it"));
    if (path != "-" && !admits(path))
        throw Error(named_at, "outside-project", concat('"', path, "\" lies outside the project, so it is not read"));
    const File file = add_text(path == "-" ? "stdin" : path, read_whole(path, named_at));
    ids_.emplace(path, file.id);
    return file;
}

std::optional<File> Files::find(std::string_view path) {
    const std::optional<std::string> found = readable_path(path);
    return found ? std::optional(open(*found)) : std::nullopt;
}

std::optional<LooseFile> Files::read_once(std::string_view path) {
    const std::optional<std::string> found = readable_path(path);
    return found ? std::optional(LooseFile{*found, read_whole(*found, {})}) : std::nullopt;
}

bool Files::refuses(std::string_view path) {
    const std::string found = spelled_as_on_disk(path);
    return exists(found) && !admits(found);
}

std::string Files::peek(const std::string& path, std::size_t size) {
    try {
        return exists(path) && admits(path) ? system_.read(path, 0, size) : "";
    } catch (const std::system_error&) {
        return {};
    }
}

std::optional<FileArchive> Files::open_in_parts(std::string_view path) {
    const std::optional<std::string> readable = readable_path(path);
    if (!readable)
        return std::nullopt;
    const auto read = [this, found = *readable](std::uint64_t offset, std::size_t size) {
        try {
            return system_.read(found, offset, size);
        } catch (const std::system_error& error) {
            throw Error({}, "cannot-read", concat("cannot read \"", found, "\": ", error.code().message()));
        }
    };
    return FileArchive{watch(*readable).size, read};
}

bool Files::exists(const std::string& path) { return watch(path).kind == FileKind::file; }

std::vector<std::string> Files::list(std::string_view folder) {
    const std::string found = spelled_as_on_disk(folder.empty() ? "." : folder);
    const FileKind kind = may_look_at(found) ? system_.stamp(found).kind : FileKind::missing;
    if (kind == FileKind::missing || kind == FileKind::folder)  // a file that was only probed was not read
        watch(found);
    return kind == FileKind::folder ? list_ending(found, "") : std::vector<std::string>();
}

const std::vector<std::string>& Files::list_ending(const std::string& folder, const std::string& ending) {
    const auto [all, unlisted] = folders_.try_emplace(folder);
    if (unlisted && may_look_at(folder))
        all->second = system_.list(folder);
    const auto [listing, fresh] = listings_.try_emplace({folder, ending});
    if (fresh)
        listing->second = names_ending(all->second, ending);
    return ending.empty() ? all->second : listing->second;
}

File Files::add_text(std::string name, std::string bytes) {
    entries_.push_back({std::move(name), std::move(bytes)});
    return file_of(static_cast<FileId>(entries_.size()));
}

void Files::vouch_for(std::string_view path) {
    const bool outer = std::exchange(speaks_for_user_, true);
    trust_.vouch_for(spelled_as_on_disk(path));
    speaks_for_user_ = outer;
}

void Files::on_behalf_of(const File& file, Naming naming, const std::function<void()>& work) {
    const std::string path(file.path);
    const auto known = stamps_.find(path);
    const bool outer =
        std::exchange(speaks_for_user_, known != stamps_.end() && trust_.is_users_own(path, known->second, naming));
    try {
        work();
    } catch (...) {
        speaks_for_user_ = outer;
        throw;
    }
    speaks_for_user_ = outer;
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

std::vector<Listing> Files::listings() const {
    std::vector<Listing> all;
    for (const auto& [place, names] : listings_)
        if (may_look_at(place.first))
            all.push_back({place.first, place.second, names});
    return all;
}

std::optional<std::string> Files::readable_path(std::string_view path) {
    const std::string found = spelled_as_on_disk(path);
    if (const FileStamp& stamp = watch(found); stamp.is_link && stamp.kind == FileKind::missing)
        throw Error({}, "cannot-read", concat('"', found, "\" is a link that leads nowhere"));
    return exists(found) && admits(found) ? std::optional(found == "-" ? "./-" : found) : std::nullopt;
}

std::string Files::read_whole(const std::string& path, SourcePos named_at) {
    const auto is_too_large = [](std::uint64_t size) { return size > max_file_size; };
    const std::uint64_t known_size = path == "-" ? 0 : watch(path).size;  // a pipe's is not known
    std::string bytes;
    try {
        bytes = is_too_large(known_size) ? "" : system_.read(path, 0, max_file_size + 1);
    } catch (const std::system_error& error) {
        throw Error(named_at, "cannot-read", concat("cannot read \"", path, "\": ", error.code().message()));
    }
    if (is_too_large(known_size) || is_too_large(bytes.size()))
        throw Error(named_at, "file-too-large",
                    concat('"', path, "\" passes the limit of ", max_file_size >> 20U, " MiB for one file"));
    if (bytes.starts_with("version https://git-lfs."))
        throw Error(named_at, "cannot-read",
                    concat('"', path, "\" only stands in for a file of Git LFS; fetch that with `git lfs pull`"));
    return bytes;
}

File Files::file_of(FileId id) const { return {id, entries_[id - 1].path, entries_[id - 1].bytes}; }

/// The stamp is taken before the file is read, so that a save in between still counts as a change.
const FileStamp& Files::watch(const std::string& path) {
    static constexpr FileStamp missing{};
    if (!may_look_at(path))
        return missing;
    const auto [entry, fresh] = stamps_.try_emplace(path);
    if (fresh)
        entry->second = system_.stamp(path);
    return entry->second;
}

/// Notes a file from outside the project. False if it must not be read.
bool Files::admits(const std::string& path) {
    const FileStamp& stamp = watch(path);
    std::optional<std::string> place = stamp.kind == FileKind::file ? trust_.outside_place(path, stamp) : std::nullopt;
    if (!place)
        return true;
    if (speaks_for_user_) {
        trust_.vouch_for(*place);
        return true;
    }
    const bool admitted = !confine_ && (brought_in_.contains(*place) || trust_.is_game_data(*place, stamp.size));
    (admitted ? brought_in_ : refused_).insert(std::move(*place));
    return admitted;
}

/// Mends slashes, letter case and encoding. Where nothing on disk matches, the rest stays as it was written.
std::string Files::spelled_as_on_disk(std::string_view path) {
    std::string written(path);
    if (!may_look_at(written) || system_.stamp(written).kind != FileKind::missing)
        return written;
    written = with_forward_slashes(path);

    std::string found(root_of(written));
    for (const std::string_view name : split(std::string_view(written).substr(found.size()), "/")) {
        if (!found.empty() && !found.ends_with('/'))
            found += '/';
        if (system_.stamp(concat(found, name)).kind != FileKind::missing) {
            found += name;
            continue;
        }
        const std::vector<std::string>& namesakes = list_ending(found, '/' + folded(name));
        if (namesakes.empty())
            return written;
        found += namesakes.front();
    }
    return found;
}

}  // namespace levelc::core
