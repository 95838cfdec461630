#include "formats/zip/zip.hpp"

#include <zip.h>

#include <memory>

namespace levelc::zip {
namespace {

/// The library keeps the whole directory in memory. This is enough for the most files with the longest names.
constexpr std::uint64_t max_directory_bytes = std::uint64_t{128} << 20U;

/// A FileArchive, open in the library.
class Archive {
public:
    explicit Archive(const FileArchive& archive) : read_(archive.read), size_(archive.size) {
        zip_error_t error{};
        zip_source_t* const source = zip_source_function_create(serve, this, &error);
        handle_.reset(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr);
        if (handle_) {
            allowance_ = std::numeric_limits<std::uint64_t>::max();
            return;
        }
        zip_source_free(source);
        const std::string reason = reason_for(error);
        zip_error_fini(&error);
        throw Error({}, "bad-archive", concat("this ZIP archive cannot be read (", reason, "); it was skipped"));
    }
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    ~Archive() = default;

    zip_t* handle() const { return handle_.get(); }
    std::string reason_for(zip_error_t& error) {
        return failure_.empty() ? zip_error_strerror(&error) : std::exchange(failure_, {});
    }

private:
    static zip_int64_t serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
        Archive& archive = *static_cast<Archive*>(self);
        switch (command) {
            case ZIP_SOURCE_SUPPORTS:
                return zip_source_make_command_bitmap(ZIP_SOURCE_OPEN, ZIP_SOURCE_READ, ZIP_SOURCE_CLOSE,
                                                      ZIP_SOURCE_STAT, ZIP_SOURCE_ERROR, ZIP_SOURCE_FREE,
                                                      ZIP_SOURCE_SEEK, ZIP_SOURCE_TELL, ZIP_SOURCE_SUPPORTS, -1);
            case ZIP_SOURCE_STAT:
                static_cast<zip_stat_t*>(data)->size = archive.size_;
                static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
                return sizeof(zip_stat_t);
            case ZIP_SOURCE_READ:
                return archive.read(static_cast<char*>(data), size);
            case ZIP_SOURCE_SEEK: {
                const zip_int64_t place =
                    zip_source_seek_compute_offset(archive.at_, archive.size_, data, size, &archive.error_);
                archive.at_ = place < 0 ? archive.at_ : place;
                return place < 0 ? -1 : 0;
            }
            case ZIP_SOURCE_TELL:
                return static_cast<zip_int64_t>(archive.at_);
            case ZIP_SOURCE_ERROR:
                return zip_error_to_data(&archive.error_, data, size);
            default:
                return 0;
        }
    }

    /// The library asks for a few bytes at a time, so they come from a window. No exception may cross it.
    zip_int64_t read(char* buffer, std::size_t size) {
        constexpr std::size_t window_size = 1 << 15;
        try {
            if (size > allowance_)
                throw std::length_error(
                    concat("its directory passes the limit of ", max_directory_bytes >> 20U, " MiB"));
            if (at_ < window_start_ || at_ + size > window_start_ + window_.size()) {
                window_ = read_(at_, std::max(size, window_size));
                window_start_ = at_;
            }
        } catch (const std::exception& failure) {
            failure_ = failure.what();
            zip_error_set(&error_, ZIP_ER_READ, 0);
            return -1;
        }
        const std::size_t count = window_.copy(buffer, size, at_ - window_start_);
        at_ += count;
        allowance_ -= count;
        return static_cast<zip_int64_t>(count);
    }

    decltype(FileArchive::read) read_;
    std::uint64_t size_, at_ = 0, window_start_ = 0, allowance_ = max_directory_bytes;
    std::string window_, failure_;
    zip_error_t error_{};
    std::unique_ptr<zip_t, void (*)(zip_t*)> handle_{nullptr, zip_discard};  // last, since closing it calls `serve`
};

Archive& opened(const FileArchive& archive) {
    if (!archive.state)
        archive.state = std::make_shared<Archive>(archive);
    return *static_cast<Archive*>(archive.state.get());
}

}  // namespace

std::vector<ArchiveMember> list_files(const FileArchive& archive) {
    zip_t* const handle = opened(archive).handle();
    const auto count = static_cast<std::uint64_t>(zip_get_num_entries(handle, 0));
    if (count > max_files)
        throw Error({}, "archive-limit",
                    concat("the archive passes the limit of ", max_files, " files; it was skipped"));
    std::vector<ArchiveMember> members;
    for (std::uint64_t i = 0; i < count; ++i)
        if (zip_stat_t entry{};
            zip_stat_index(handle, i, 0, &entry) == 0 && std::string_view(entry.name).size() <= max_name_bytes)
            members.push_back({entry.name, i, entry.size});
    return members;
}

std::string unpack(const FileArchive& archive, const ArchiveMember& member) {
    Archive& open = opened(archive);
    const auto refusal = [&](const std::string& reason) {
        return Error({}, "bad-archive",
                     concat(excerpt(member.name), " cannot be unpacked (", reason, "); it counts as missing"));
    };
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(open.handle(), member.place, 0),
                                                                 zip_fclose);
    if (!file)
        throw refusal(open.reason_for(*zip_get_error(open.handle())));
    std::string bytes(member.size, '\0');
    char beyond = 0;  // the read that finds the end tests the checksum
    const zip_int64_t got = zip_fread(file.get(), bytes.data(), bytes.size()), more = zip_fread(file.get(), &beyond, 1);
    if (got < 0 || more < 0)
        throw refusal(open.reason_for(*zip_file_get_error(file.get())));
    if (got != std::ssize(bytes) || more != 0)
        throw refusal("its size is not the one that the archive gives");
    return bytes;
}

}  // namespace levelc::zip
