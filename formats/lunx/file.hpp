// The records of a .lunx file, and their assembly. runtime/lunx.h defines the records and reads them.
#pragma once

#include "formats/lunx/runtime/lunx.h"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::lunx {

using Words = std::vector<std::uint32_t>;

/// Each text once, ending in a NUL.
class StringTable {
public:
    /// Returns its byte offset.
    std::uint32_t add(std::string_view text);
    Words words() const;

private:
    std::string bytes_;
    std::map<std::string, std::uint32_t, std::less<>> offsets_;
};

struct Level {
    lunx_header header{};  // `assemble` fills in the magic, the version, the size and the sections
    std::vector<lunx_texture> textures{};
    std::vector<lunx_batch> batches{};
    std::vector<lunx_cell> cells{};
    std::vector<lunx_node> nodes{};
    std::vector<lunx_plane> planes{};
    std::vector<lunx_model> models{};
    std::vector<lunx_group> groups{};
    std::vector<lunx_brush> brushes{};
    std::vector<lunx_entity> entities{};
    std::vector<lunx_key> keys{};
    Words texels{}, palettes{}, lists{}, visibility{}, sides{};
    StringTable strings{};

    // The extension's tables. Those that are empty are left out.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name
#define LUNX_TABLE_RECORDS(constant, tag, type, field) std::vector<type> field{};
    LUNX_EACH_TABLE(LUNX_TABLE_RECORDS)
};

/// The file in the host's byte order, which is what `lunx_open` takes.
Words assemble(const Level& level);

/// Little-endian.
std::string to_bytes(std::span<const std::uint32_t> words);

/// The other way. Bytes after the last whole word are dropped.
Words to_words(std::string_view bytes);

}  // namespace levelc::lunx
