// The files that images and scripts come from, loose or inside archives, and the plugins that read them.
#pragma once

#include "framework/core/archived_input.hpp"
#include "framework/core/files.hpp"
#include "framework/core/kept_work.hpp"

#include <functional>
#include <map>
#include <set>

namespace levelc::core {

inline constexpr std::uint64_t max_member_bytes = std::uint64_t{64} << 20U;     // of one file, unpacked
inline constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{512} << 20U;  // for one level
inline constexpr std::size_t max_archive_members = 500'000;                     // for one level

/// What the images need of the host beyond a Context.
struct ImageServices {
    /// The source for a lower-case extension such as ".png", or null. Asked at most once for each extension.
    std::function<const ImageSource*(std::string_view extension)> source_of;
    /// Asked only when a file is not what its extension says.
    std::function<std::vector<const ImageSource*>()> all_sources;
    /// Up to `size` bytes from the start of a file; empty if there are none to be had.
    std::function<std::string(const std::string& path, std::size_t size)> peek;
    /// As Files::on_behalf_of.
    std::function<void(const File& file, const std::function<void()>& work)> on_behalf_of =
        [](const File&, const auto& work) { work(); };
    /// As Files::read_once.
    std::function<std::optional<LooseFile>(std::string_view path)> read_once{};
    /// As Files::refuses.
    std::function<bool(std::string_view path)> refuses = [](std::string_view) { return false; };
    /// As Files::open_in_parts.
    std::function<std::optional<FileArchive>(std::string_view path)> open_in_parts = [](std::string_view) {
        return std::nullopt;
    };
    /// As Files::add_text.
    std::function<File(std::string name, std::string bytes)> hold{};
    /// As Files::list_ending.
    std::function<std::vector<std::string>(const std::string& folder, const std::string& ending)> list_ending =
        [](const std::string&, const std::string&) { return std::vector<std::string>(); };
    /// As FileSystem::real_path.
    std::function<std::string(const std::string& path)> real_path = [](const std::string& path) { return path; };
    /// From earlier conversions; null if none is to follow.
    KeptWork* kept = nullptr;
};

/// A file, and the source that its content calls for.
struct SourceFile {
    const ImageSource* source = nullptr;
    File file{};
    std::shared_ptr<const std::string> bytes{};  // of `file`, if they last no longer than this
};

/// A file in an archive has the path "ARCHIVE/NAME". That is only a key to a table here: it is never given to the
/// file system. A file that cannot be used gets one warning, and counts as missing.
class SourceFiles {
public:
    using Use = std::function<void(const ImageSource&, const File&)>;

    SourceFiles(Context& context, ImageServices services) : context_(context), services_(std::move(services)) {}

    const ImageServices& services() const { return services_; }

    /// By the path's extension; null if there is none.
    const ImageSource* source_for(std::string_view path);
    /// `by_extension`, which may be null, unless the content is of another format.
    const ImageSource* source_by_content(const File& file, const ImageSource* by_extension);

    /// The files at any depth below `root`, which ends in a slash, relative to it and shallowest first.
    std::vector<std::string> files_below(const std::string& root);
    /// The names in an archive of files; null if there is no such archive.
    const std::vector<std::string>* members_of(const std::string& archive);

    /// Throws Error, which lists the archive's files of that kind if it lacks this one.
    File read_input(const ArchivedInput& input);
    /// The archive that the input came from; empty if it came from none.
    const std::string& input_archive() const { return input_archive_; }

    std::optional<File> read(const std::string& path);
    /// Nothing if no source has such a file.
    std::optional<SourceFile> open(const std::string& path);
    bool is_refused(const std::string& path) { return !members_.contains(path) && services_.refuses(path); }
    /// Hands the file to `use`, and turns what is wrong with it into a warning. False if no source has such a file.
    bool attempt(const std::string& path, const Use& use);
    /// Turns whatever the plugin throws into an Error.
    void call(const ImageSource& source, const File& file, const std::function<void()>& work);
    /// Spares reading a large image for its size alone. Whatever goes wrong here is met again with the whole file.
    std::optional<ImageSize> size_from_header(const std::string& path);

    /// True the first time, so that a fault shared by many textures is reported once.
    bool is_news(std::string message) { return said_.insert(std::move(message)).second; }

private:
    struct OpenArchive {
        const ImageSource* source = nullptr;
        FileArchive parts{};
        File file{};  // with no bytes
        std::vector<std::string> names{};
    };
    struct Member {
        const OpenArchive* archive;
        ArchiveMember entry;
        bool counted = false;  // towards the limit, however often it is unpacked
    };

    void list_members(const std::string& path, OpenArchive& archive);
    std::string unpack(Member& member);
    std::optional<SourceFile> read_image(const std::string& path);
    std::optional<ImageSize> size_if_readable(const ImageSource& source, const File& file);
    void guarded(const std::string& path, const std::function<void()>& work);

    Context& context_;
    ImageServices services_;
    std::map<std::string, const ImageSource*> sources_;  // by extension
    std::map<std::string, OpenArchive> archives_;
    std::map<std::string, Member> members_;
    std::map<std::string, std::optional<File>> files_;
    std::uint64_t unpacked_bytes_ = 0, kept_image_bytes_ = 0;
    std::set<std::string> said_;
    std::string input_archive_;
};

/// A format that holds one image a file.
inline bool is_single_image(const ImageSource* source) {
    return source != nullptr && source->decode != nullptr && source->list == nullptr;
}

}  // namespace levelc::core
