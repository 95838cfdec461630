// The compressed container of LEVELnnn.DAT, VGAGRx.DAT and VGASPECx.DAT.
#pragma once

#include <levelc/diagnostics.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace levelc::lvl {

inline constexpr std::size_t max_sections = 1024, section_header_size = 10;
/// Even noise of this length packs into the 16 bits that a header has for its size.
inline constexpr std::size_t max_packable = 65'000;

struct Section {
    std::string bytes{};  // unpacked; under 64 KiB
    SourcePos origin{};   // of its header
};

/// Whether the file begins with a section's header.
bool is_container(std::string_view bytes);

/// Throws Error, naming the offset, for a cut file, a wrong checksum or a command that cannot be carried out.
std::vector<Section> unpack(std::string_view bytes, FileId file = 0);

/// One section with its header, as small as it can be, of 1 to `max_packable` bytes. A file is its sections, joined.
std::string pack_section(std::string_view bytes);

}  // namespace levelc::lvl
