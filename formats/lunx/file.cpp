#include "formats/lunx/file.hpp"

#include <levelc/bytes.hpp>

#include <cstring>

namespace levelc::lunx {

std::uint32_t StringTable::add(std::string_view text) {
    const auto [entry, is_new] = offsets_.emplace(text, static_cast<std::uint32_t>(bytes_.size()));
    if (is_new)
        bytes_.append(text).push_back('\0');
    return entry->second;
}

Words StringTable::words() const {
    // A whole word of zeros ends the table in either byte order.
    Words words((bytes_.size() + 3) / 4 + 1);
    for (std::size_t i = 0; i < bytes_.size(); ++i)
        words[i / 4] |= std::uint32_t{static_cast<std::uint8_t>(bytes_[i])} << (8 * (i % 4));
    return words;
}

Words assemble(const Level& level) {
    lunx_header header = level.header;
    Words words(sizeof header / 4);
    const auto add = [&]<class Record>(int section, const std::vector<Record>& records) {
        const std::size_t start = words.size();
        header.sections[section] = {static_cast<std::uint32_t>(4 * start), static_cast<std::uint32_t>(records.size())};
        words.resize(start + std::span(records).size_bytes() / 4);
        if (!records.empty())
            std::memcpy(&words[start], records.data(), std::span(records).size_bytes());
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
    header.version = LUNX_VERSION;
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

}  // namespace levelc::lunx
