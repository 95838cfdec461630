#include "framework/core/images/source_files.hpp"

#include "framework/core/guard.hpp"
#include "framework/core/paths.hpp"
#include "framework/passes/common/names.hpp"

#include <deque>

namespace levelc::core {
namespace {

// A map may name any folder, and links may form a loop.
constexpr std::size_t max_texture_folder_depth = 16;
constexpr std::size_t max_texture_folder_files = 200'000;

/// An image's file is asked for its size, its alpha and its content. Beyond this much, reading it again is cheaper.
constexpr std::size_t max_kept_image_bytes = std::size_t{2} << 20U;

/// With forward slashes; empty for a folder, a hidden file, or a name that climbs out of the archive.
std::string member_name(std::string_view written) {
    std::string name;
    for (const std::string_view part : split(written, "/\\")) {
        if (part.starts_with('.') && part != ".")
            return {};
        if (part != ".")
            append(name, name.empty() ? "" : "/", part);
    }
    return written.ends_with('/') ? std::string() : name;
}

}  // namespace

const ImageSource* SourceFiles::source_for(std::string_view path) {
    const auto [known, fresh] = sources_.try_emplace(extension_of(path), nullptr);
    if (fresh && !known->first.empty())
        known->second = services_.source_of(known->first);
    return known->second;
}

/// Browsers and paint programs save one format under another's extension, and editors show such files all the same.
const ImageSource* SourceFiles::source_by_content(const File& file, const ImageSource* by_extension) {
    const auto reads_header = [&](const ImageSource* source) {
        return is_single_image(source) && size_if_readable(*source, file).value_or(ImageSize{}).width > 0;
    };
    if (by_extension != nullptr && (!is_single_image(by_extension) || reads_header(by_extension)))
        return by_extension;
    const std::vector<const ImageSource*> all = services_.all_sources();
    const auto other = std::ranges::find_if(all, reads_header);
    return other != all.end() ? *other : by_extension;
}

std::vector<std::string> SourceFiles::files_below(const std::string& root) {
    struct Folder {
        std::string path;
        std::size_t depth;
        std::vector<std::string> names;
    };
    std::vector<std::string> files;
    std::size_t seen = 0;
    for (std::deque<Folder> queue{{"", 0, context_.list_folder(root)}}; !queue.empty(); queue.pop_front()) {
        const Folder& folder = queue.front();
        for (const std::string& name : folder.names) {
            if (name.starts_with('.'))
                continue;
            std::string path = folder.path + name;
            std::vector<std::string> inside;
            // Asking whether each image is a folder would be most of a small level's system calls.
            if (folder.depth < max_texture_folder_depth && !is_single_image(source_for(name)))
                inside = context_.list_folder(root + path);
            seen += 1 + inside.size();
            if (seen > 2 * max_texture_folder_files) {
                context_.warn({}, "texture-folder-too-large",
                              concat("the texture folder ", excerpt(root), " passes the limit of ",
                                     max_texture_folder_files, " files; the rest were not searched"));
                return files;
            }
            if (!inside.empty())
                queue.push_back({path + '/', folder.depth + 1, std::move(inside)});
            else if (!extension_of(name).empty())
                files.push_back(std::move(path));
        }
    }
    return files;
}

const std::vector<std::string>* SourceFiles::members_of(const std::string& archive) {
    const auto [entry, fresh] = archives_.try_emplace(archive);
    if (fresh)
        guarded(archive, [&] { list_members(archive, entry->second); });
    return entry->second.source != nullptr ? &entry->second.names : nullptr;
}

void SourceFiles::list_members(const std::string& path, OpenArchive& archive) {
    const ImageSource* const source = source_for(path);
    auto parts = source != nullptr && source->list_files != nullptr ? services_.open_in_parts(path) : std::nullopt;
    if (!parts)
        return;
    archive = {source, std::move(*parts), services_.hold(path, "")};
    std::vector<ArchiveMember> members;
    call(*source, archive.file, [&] { members = source->list_files(archive.parts); });
    if (members.size() > max_archive_members - members_.size())
        throw Error(
            {archive.file.id}, "archive-limit",
            concat("with this archive, the level's pass the limit of ", max_archive_members, " files; it was skipped"));
    for (ArchiveMember& member : members)
        if (std::string name = member_name(member.name);
            !name.empty() && members_.emplace(concat(path, '/', name), Member{&archive, std::move(member)}).second)
            archive.names.push_back(std::move(name));
    std::ranges::sort(archive.names);
}

std::string SourceFiles::unpack(Member& member) {
    const OpenArchive& archive = *member.archive;
    const auto refuse = [&](const std::string& limit) {
        throw Error({archive.file.id}, "archive-limit",
                    concat(excerpt(member.entry.name), " would pass the limit of ", limit, "; it counts as missing"));
    };
    if (member.entry.size > max_member_bytes)
        refuse(concat(max_member_bytes >> 20U, " MiB for one unpacked file"));
    if (!member.counted && member.entry.size > max_unpacked_bytes - unpacked_bytes_)
        refuse(concat(max_unpacked_bytes >> 20U, " MiB unpacked for one level"));
    unpacked_bytes_ += std::exchange(member.counted, true) ? 0 : member.entry.size;
    std::string bytes;
    call(*archive.source, archive.file, [&] { bytes = archive.source->unpack(archive.parts, member.entry); });
    return bytes;
}

File SourceFiles::read_input(const ArchivedInput& input) {
    constexpr std::size_t most_listed = 64;
    OpenArchive& archive = archives_[input_archive_ = input.archive];
    list_members(input.archive, archive);
    if (archive.source == nullptr)
        throw Error({}, "cannot-read", concat('"', input.archive, "\" is neither a folder nor an archive of files"));
    std::string others;
    std::size_t count = 0;
    for (const std::string& name : archive.names) {
        if (const std::string path = concat(input.archive, '/', name); folded(name) == folded(input.member))
            return services_.hold(path, unpack(members_.at(path)));
        if (extension_of(name) == extension_of(input.member) && ++count <= most_listed)
            append(others, others.empty() ? "; it has " : ", ", name);
    }
    throw Error({archive.file.id}, "cannot-read",
                concat("the archive has no ", excerpt(input.member), others, count > most_listed ? ", ..." : ""));
}

std::optional<File> SourceFiles::read(const std::string& path) {
    const auto [file, fresh] = files_.try_emplace(path);
    if (fresh)
        guarded(path, [&, &found = file->second] {
            const auto member = members_.find(path);
            found = member != members_.end() ? services_.hold(path, unpack(member->second)) : context_.read_file(path);
        });
    return file->second;
}

std::optional<SourceFile> SourceFiles::read_image(const std::string& path) {
    const auto member = members_.find(path);
    auto loose = member != members_.end() ? LooseFile{path, unpack(member->second)} : services_.read_once(path);
    if (!loose)
        return std::nullopt;
    if (loose->bytes.size() <= max_kept_image_bytes - kept_image_bytes_) {
        kept_image_bytes_ += loose->bytes.size();
        return SourceFile{.file = *(files_[path] = services_.hold(loose->path, std::move(loose->bytes)))};
    }
    SourceFile image{.file = services_.hold(loose->path, ""),
                     .bytes = std::make_shared<const std::string>(std::move(loose->bytes))};
    image.file.bytes = *image.bytes;
    return image;
}

std::optional<SourceFile> SourceFiles::open(const std::string& path) {
    const ImageSource* const source = source_for(path);
    std::optional<SourceFile> opened;
    if (is_single_image(source) && !files_.contains(path))
        guarded(path, [&] { opened = read_image(path); });
    else if (const std::optional<File> file = source != nullptr ? read(path) : std::nullopt)
        opened = SourceFile{.file = *file};
    if (opened)
        opened->source = source_by_content(opened->file, source);
    return opened;
}

bool SourceFiles::attempt(const std::string& path, const Use& use) {
    const std::optional<SourceFile> opened = open(path);
    if (opened)
        guarded(path, [&] { call(*opened->source, opened->file, [&] { use(*opened->source, opened->file); }); });
    return opened.has_value();
}

void SourceFiles::call(const ImageSource& source, const File& file, const std::function<void()>& work) {
    try {
        services_.on_behalf_of(
            file, [&] { call_plugin(file.path, concat("the image source ", source.name), work, {file.id}); });
    } catch (Error& error) {
        if (error.origin.file == 0)  // a FileArchive does not know its own file
            error.origin.file = file.id;
        throw;
    }
}

std::optional<ImageSize> SourceFiles::size_from_header(const std::string& path) {
    constexpr std::size_t header_size = 4096;
    const std::string start = members_.contains(path) || files_.contains(path) ? "" : services_.peek(path, header_size);
    if (start.empty())
        return std::nullopt;
    return size_if_readable(*source_for(path), {.path = path, .bytes = start});
}

std::optional<ImageSize> SourceFiles::size_if_readable(const ImageSource& source, const File& file) {
    ImageSize size;
    try {
        call(source, file, [&] { size = source.size(file, {}, context_); });
    } catch (const Error&) {
        return std::nullopt;
    }
    return size;
}

void SourceFiles::guarded(const std::string& path, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (is_fatal(error))
            throw;
        if (is_news(concat(path, '\n', error.what())))
            context_.warn(error.origin, error.code, error.what());
    }
}

}  // namespace levelc::core
