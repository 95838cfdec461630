#include "formats/lunx/file.hpp"

#include "formats/lunx/texture.hpp"

#include <levelc/bytes.hpp>

#include <algorithm>
#include <cstring>

namespace levelc::lunx {
namespace {

/// Returns the byte offset and the number of the records.
template <class Record>
lunx_range append_records(Words& words, const std::vector<Record>& records) {
    const std::size_t start = words.size();
    words.resize(start + std::span(records).size_bytes() / 4);
    if (!records.empty())
        std::memcpy(&words[start], records.data(), std::span(records).size_bytes());
    return {static_cast<std::uint32_t>(4 * start), static_cast<std::uint32_t>(records.size())};
}

/// The list of tables and then the tables; nothing if they are all empty.
void append_extension(Words& words, const Level& level) {
    Words contents;
    std::vector<lunx_table> tables;
    const auto add = [&](std::string_view tag, const auto& records) {
        if (const lunx_range range = append_records(contents, records); range.count > 0)
            tables.push_back({LUNX_TAG(tag[0], tag[1], tag[2], tag[3]), range.first, range.count});
    };
#define LUNX_ADD_TABLE(constant, tag, type, field) add(tag, level.field);
    LUNX_EACH_TABLE(LUNX_ADD_TABLE)
    if (tables.empty())
        return;
    words.insert(words.end(), {LUNX_EXTENSION_MAGIC, static_cast<std::uint32_t>(tables.size())});
    for (lunx_table& table : tables)
        table.offset += static_cast<std::uint32_t>(4 * words.size() + std::span(tables).size_bytes());
    append_records(words, tables);
    append_records(words, contents);
}

}  // namespace

std::uint32_t StringTable::add(std::string_view text) {
    const auto [entry, is_new] = offsets_.emplace(text, static_cast<std::uint32_t>(bytes_.size()));
    if (is_new)
        bytes_.append(text).push_back('\0');
    return entry->second;
}

Words StringTable::words() const {
    // A whole word of zeros ends the table in either byte order.
    return to_words(bytes_ + std::string(7, '\0'));
}

Words assemble(const Level& level) {
    lunx_header header = level.header;
    Words words(sizeof header / 4);
    append_extension(words, level);
    const auto add = [&](int section, const auto& records) {
        header.sections[section] = append_records(words, records);
    };
    add(LUNX_TEXTURES, level.textures);
    add(LUNX_BATCHES, level.batches);
    add(LUNX_LISTS, level.lists);
    add(LUNX_CELLS, level.cells);
    add(LUNX_VISIBILITY, level.visibility);
    add(LUNX_NODES, level.nodes);
    add(LUNX_PLANES, level.planes);
    add(LUNX_MODELS, level.models);
    add(LUNX_GROUPS, level.groups);
    add(LUNX_BRUSHES, level.brushes);
    add(LUNX_SIDES, level.sides);
    add(LUNX_ENTITIES, level.entities);
    add(LUNX_KEYS, level.keys);
    add(LUNX_STRINGS, level.strings.words());
    // Last, so that an engine can reuse their memory once they are uploaded.
    add(LUNX_PALETTES, level.palettes);
    add(LUNX_TEXELS, level.texels);

    header.magic = LUNX_MAGIC;
    const bool is_compressed = std::ranges::any_of(level.textures, [](const lunx_texture& texture) {
        return format_in(texture.parameters) == Format::compressed;
    });
    header.version = !level.triangles.empty() ? LUNX_VERSION_TRIANGLES
                     : is_compressed          ? LUNX_VERSION_COMPRESSED
                                              : LUNX_VERSION;
    header.size = static_cast<std::uint32_t>(4 * words.size());
    std::memcpy(words.data(), &header, sizeof header);
    return words;
}

std::string to_bytes(std::span<const std::uint32_t> words) {
    std::string bytes;
    bytes.reserve(words.size_bytes());
    for (const std::uint32_t word : words)
        put<std::uint32_t>(bytes, word);
    return bytes;
}

Words to_words(std::string_view bytes) {
    Words words(bytes.size() / 4);
    for (std::size_t i = 0; i < 4 * words.size(); ++i)
        words[i / 4] |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << (8 * (i % 4));
    return words;
}

}  // namespace levelc::lunx
