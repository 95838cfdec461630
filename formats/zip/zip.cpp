#include "formats/zip/zip.hpp"

#include <levelc/contract.hpp>

#include <minizip/unzip.h>

#include <memory>

namespace levelc::zip {
namespace {

/// A FileArchive as the file that minizip expects. It asks for single bytes, so they come from a window.
struct Stream {
    const FileArchive& archive;
    std::uint64_t at = 0, window_start = 0;
    std::string window{};
};

Stream& stream_of(void* stream) { return *static_cast<Stream*>(stream); }

uLong read_stream(void* /*opaque*/, void* source, void* buffer, uLong size) {
    constexpr std::size_t window_size = 1 << 15;
    Stream& stream = stream_of(source);
    if (stream.at >= stream.archive.size)
        return 0;
    if (stream.at < stream.window_start || stream.at + size > stream.window_start + stream.window.size()) {
        try {
            stream.window = stream.archive.read(stream.at, std::max<std::size_t>(size, window_size));
        } catch (const std::exception&) {
            stream.window.clear();  // no exception may cross the C library, which reports a short read itself
        }
        stream.window_start = stream.at;
    }
    const std::size_t count = stream.window.copy(static_cast<char*>(buffer), size, stream.at - stream.window_start);
    stream.at += count;
    return static_cast<uLong>(count);
}

long seek_stream(void* /*opaque*/, void* source, ZPOS64_T offset, int origin) {
    Stream& stream = stream_of(source);
    stream.at = offset + (origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                          : origin == ZLIB_FILEFUNC_SEEK_CUR ? stream.at
                                                             : stream.archive.size);
    return stream.at <= stream.archive.size ? 0 : -1;
}

using Handle = std::unique_ptr<void, int (*)(unzFile)>;

[[noreturn]] void refuse_archive() {
    throw Error({}, "bad-archive", "this ZIP archive is damaged or cut short, or is none at all; it was skipped");
}

Handle open_archive(Stream& stream) {
    zlib_filefunc64_def functions{};
    functions.zopen64_file = [](void* opaque, const void*, int) { return opaque; };
    functions.zread_file = read_stream;
    functions.ztell64_file = [](void*, void* source) -> ZPOS64_T { return stream_of(source).at; };
    functions.zseek64_file = seek_stream;
    functions.zclose_file = functions.zerror_file = [](void*, void*) { return 0; };
    functions.opaque = &stream;
    Handle handle(unzOpen2_64("", &functions), unzClose);
    if (!handle)
        refuse_archive();
    return handle;
}

}  // namespace

std::vector<ArchiveMember> list_files(const FileArchive& archive) {
    Stream stream{archive};
    const Handle handle = open_archive(stream);
    unz_global_info64 whole{};
    unzGetGlobalInfo64(handle.get(), &whole);
    if (whole.number_entry > max_files)
        throw Error({}, "archive-limit",
                    concat("the archive passes the limit of ", max_files, " files; it was skipped"));

    std::vector<ArchiveMember> members;
    std::array<char, max_name_bytes + 1> name{};
    for (std::size_t i = 0; i < whole.number_entry; ++i) {
        unz_file_info64 info{};
        if ((i == 0 ? unzGoToFirstFile(handle.get()) : unzGoToNextFile(handle.get())) != UNZ_OK ||
            unzGetCurrentFileInfo64(handle.get(), &info, name.data(), max_name_bytes + 1, nullptr, 0, nullptr, 0) !=
                UNZ_OK)
            refuse_archive();
        if (info.size_filename <= max_name_bytes)
            members.push_back({name.data(), unzGetOffset64(handle.get()), info.uncompressed_size});
    }
    return members;
}

std::string unpack(const FileArchive& archive, const ArchiveMember& member) {
    LEVELC_ASSERT(member.size <= std::numeric_limits<int>::max());
    Stream stream{archive};
    const Handle handle = open_archive(stream);
    std::string bytes(member.size, '\0');
    const auto size = static_cast<unsigned>(bytes.size());
    // Closing tests the checksum.
    if (unzSetOffset64(handle.get(), member.place) != UNZ_OK || unzOpenCurrentFile(handle.get()) != UNZ_OK ||
        unzReadCurrentFile(handle.get(), bytes.data(), size) != static_cast<int>(size) ||
        unzCloseCurrentFile(handle.get()) != UNZ_OK)
        throw Error(
            {}, "bad-archive",
            concat(excerpt(member.name), " is damaged, encrypted or packed in an unusual way; it counts as missing"));
    return bytes;
}

}  // namespace levelc::zip
