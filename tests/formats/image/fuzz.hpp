// What the fuzzers of the image formats share.
#pragma once

#include "formats/image/image.hpp"

#include <cstdlib>

namespace levelc::test {

/// An image is refused with an Error, or has the size that its header gave.
template <class Size, class Decode>
void fuzz_image(const Size& size, const Decode& decode) {
    constexpr std::size_t most_pixels = 1 << 18;  // larger ones only slow the search down
    try {
        const ImageSize declared = size();
        if (pixel_count(declared) > most_pixels)
            return;
        const Image image = decode();
        if (image.width != declared.width || image.height != declared.height ||
            image.rgba.size() != 4 * pixel_count(declared))
            std::abort();
    } catch (const Error&) {
        return;
    }
}

/// A member is refused with an Error, or has the size that the directory gave.
template <class List, class Unpack>
void fuzz_archive(std::string_view bytes, const List& list, const Unpack& unpack) {
    constexpr std::size_t most_bytes = 1 << 20;  // the host has a limit too
    const FileArchive archive{bytes.size(), [&](std::uint64_t offset, std::size_t size) {
                                  return std::string(bytes.substr(std::min<std::uint64_t>(offset, bytes.size()), size));
                              }};
    try {
        for (const ArchiveMember& member : list(archive))
            if (member.size <= most_bytes && unpack(archive, member).size() != member.size)
                std::abort();
    } catch (const Error&) {
        return;
    }
}

}  // namespace levelc::test
