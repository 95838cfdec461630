#include "formats/bsp/parts.hpp"

namespace levelc::bsp {
namespace {

using namespace std::string_view_literals;

struct Version {
    std::string_view start;
    Game game;
    std::size_t lumps;
};

constexpr Version versions[] = {
    {"\x1D\0\0\0"sv, Game::quake, 15},      {"BSP2", Game::quake, 15},
    {"\x1E\0\0\0"sv, Game::half_life, 15},  {"IBSP\x26\0\0\0"sv, Game::quake2, 19},
    {"IBSP\x2E\0\0\0"sv, Game::quake3, 17},
};

struct Stranger {
    std::string_view start, game;
};

/// The first that fits counts.
constexpr Stranger strangers[] = {
    {"VBSP", "the Source engine"},
    {"rBSP", "Titanfall or Apex Legends"},
    {"\x1C\0\0\0"sv, "a test release of Quake"},
    {"2PSB", "Quake in the abandoned 2PSB form"},
    {"QBSP", "Quake 2 in the extended QBSP form"},
    {"IBSP\x29\0\0\0"sv, "Daikatana"},
    {"IBSP\x2F\0\0\0"sv, "Quake Live, Return to Castle Wolfenstein or Enemy Territory"},
    {"IBSP\x3B\0\0\0"sv, "Call of Duty"},
    {"IBSP\x04\0\0\0"sv, "Call of Duty 2"},
    {"IBSP\x16\0\0\0"sv, "Call of Duty 4"},
    {"IBSP", "an unknown heir of Quake 2 or 3"},
    {"RBSP", "Jedi Knight, Soldier of Fortune 2 or SiN"},
    {"FBSP", "Warsow or Warfork"},
    {"FAKK", "Heavy Metal F.A.K.K. 2 or Alice"},
    {"EF2!", "Elite Force 2"},
    {"2015", "Medal of Honor"},
    {"EALA", "Medal of Honor"},
};

template <class Entry, std::size_t Count>
const Entry* entry_for(std::string_view bytes, const Entry (&entries)[Count]) {
    const auto found = std::ranges::find_if(entries, [&](const Entry& each) { return bytes.starts_with(each.start); });
    return found != std::end(entries) ? found : nullptr;
}

const Version& version_of(std::string_view bytes, FileId file) {
    if (const Version* version = entry_for(bytes, versions))
        return *version;
    ByteReader(bytes, file).require(8);
    const Stranger* stranger = entry_for(bytes, strangers);
    throw Error(at_offset(file, 0), "wrong-format",
                concat(stranger != nullptr ? concat("this is a level of ", stranger->game) : "this is no known .bsp",
                       "; levelc reads those of Quake, Half-Life, Quake 2 and Quake 3"));
}

bool looks_like_entities(const Lump& lump) { return trimmed(lump.bytes().substr(0, 16)).starts_with('{'); }

}  // namespace

bool recognizes(std::string_view bytes) {
    // Text can start with one of the shorter marks, but a directory always has a zero in it.
    return (entry_for(bytes, versions) != nullptr || entry_for(bytes, strangers) != nullptr) &&
           bytes.substr(0, 16).find('\0') != std::string_view::npos;
}

Level read(std::string_view bytes, FileId file) {
    const Version& version = version_of(bytes, file);
    Fields directory(bytes, file);
    directory.seek(version.start.size());
    std::vector<Lump> lumps(version.lumps);
    for (Lump& lump : lumps)
        lump = take_lump(directory, bytes);
    if (version.game == Game::half_life && !looks_like_entities(lumps[0]) && looks_like_entities(lumps[1]))
        std::swap(lumps[0], lumps[1]);  // as Blue Shift has them

    Level level{.game = version.game};
    if (level.game == Game::quake3)
        read_quake3(lumps, level);
    else if (level.game == Game::quake2)
        read_quake2(lumps, level);
    else
        read_quake(lumps, version.start == "BSP2", level);
    level.entities = read_entities(lumps[0]);
    if (level.models.empty() || level.entities.empty())
        throw Error(lumps[0].entry, "bad-lump", "the level has no world: it lacks either entities or models");
    return level;
}

}  // namespace levelc::bsp
