// The classic Lemmings level: 2,048 big-endian bytes. Coordinates are pixels from the top left.
#pragma once

#include <levelc/diagnostics.hpp>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::lvl {

inline constexpr std::size_t file_size = 2048, title_size = 32;
inline constexpr std::size_t max_objects = 32, max_terrain = 400, max_steel = 32;
inline constexpr std::size_t trigger_slots = 16;  // later objects, other than entrances, are only pictures
inline constexpr int world_width = 1600, world_height = 160, playable_width = 1584;
inline constexpr int terrain_ids = 64, object_ids = 16, entrance_id = 1;
inline constexpr int least_x = -16, steel_grid = 4, longest_steel = 64;

/// Where a record was, and the bits of it that mean nothing, so that it can be written back as it came.
struct Slot {
    Index index = none;       // none for a new record
    std::uint32_t spare = 0;  // differences from what a new record would have
    SourcePos origin{};
};

struct Object {
    int id = 0, x = 0, y = 0;
    bool no_overwrite = false, only_on_terrain = false, upside_down = false;
    Slot slot{};
};

struct Terrain {
    int id = 0, x = 0, y = 0;
    bool no_overwrite = false, erase = false, upside_down = false;
    Slot slot{};
};

struct Steel {
    int x = 0, y = 0, width = 0, height = 0;
    Slot slot{};
};

inline constexpr int superlemming_on = 0xFFFF;

struct Level {
    int release_rate = 0, lemmings = 0, to_save = 0, minutes = 0;
    std::array<int, 8> skills{};  // climber, floater, bomber, blocker, builder, basher, miner, digger
    int view_left = 0;
    int ground = 0;           // x for GROUNDxO.DAT and VGAGRx.DAT
    int special_picture = 0;  // n for VGASPEC(n-1).DAT
    int superlemming = 0;
    std::vector<Object> objects{};
    std::vector<Terrain> terrain{};
    std::vector<Steel> steel{};
    std::string title{};  // without the spaces that pad it on the right
    SourcePos origin{};
};

/// Whether the numbers of a record are within what its fields hold.
bool fits(const Object& object);
bool fits(const Terrain& terrain);
bool fits(const Steel& steel);

/// Any 2,048 bytes are a level, and print as themselves; another size is an Error.
Level parse(std::string_view bytes, FileId file = 0);

/// Records keep their slots where order and room allow. What does not fit is an Error: nothing wraps.
std::string print(const Level& level);

}  // namespace levelc::lvl
