#include "formats/pak/pak.hpp"

#include <levelc/bytes.hpp>

namespace levelc::pak {

std::vector<ArchiveMember> list_files(const FileArchive& archive) {
    constexpr std::size_t header_size = 12, entry_size = 64, name_size = 56;
    const std::string header = archive.read(0, header_size);
    if (header.size() < header_size || !header.starts_with("PACK"))
        throw Error(at_offset(0, 0), "bad-archive", "this is not a Quake .pak archive; it was skipped");
    ByteReader reader(header, 0);
    reader.seek(4);
    const std::uint64_t offset = reader.get<std::uint32_t>(), size = reader.get<std::uint32_t>();
    if (size % entry_size != 0 || offset + size > archive.size)
        throw Error(at_offset(0, 4), "bad-archive", "the archive's directory is damaged or cut short; it was skipped");
    if (size / entry_size > max_files)
        throw Error(at_offset(0, 8), "archive-limit",
                    concat("the archive passes the limit of ", max_files, " files; it was skipped"));

    const std::string directory = archive.read(offset, size);
    std::vector<ArchiveMember> members;
    for (ByteReader entries(directory, 0); entries.remaining() >= entry_size;) {
        const std::string_view name = entries.take(name_size);
        members.push_back(
            {std::string(name.substr(0, name.find('\0'))), entries.get<std::uint32_t>(), entries.get<std::uint32_t>()});
    }
    return members;
}

std::string unpack(const FileArchive& archive, const ArchiveMember& member) {
    if (member.place + member.size > archive.size)
        throw Error({}, "bad-archive",
                    concat(excerpt(member.name), " lies beyond the archive's end; it counts as missing"));
    return archive.read(member.place, member.size);
}

}  // namespace levelc::pak
