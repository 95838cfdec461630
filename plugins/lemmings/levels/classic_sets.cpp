// The ground sets of the DOS games. The names, and the offsets of NeoLemmix's pictures, are facts from the translation
// tables of NeoLemmix, with thanks to its authors. No picture or other game data is here.
#include <span>

#include "plugins/lemmings/levels/registry.hpp"

namespace levelc::lemmings {
namespace {

/// A row's place in its table is the piece's id.
struct TerrainRow {
    const char* name;
    int width, height;
    Rect picture;
    bool steel = false;
};

struct GadgetRow {
    const char* name;  // "style:name" if NeoLemmix keeps it in another style
    int width, height;
    Rect picture;
    Effect effect = Effect::none;
    Repeat repeat = Repeat::never;
    std::optional<PartOf> part_of{};
};

constexpr bool is_steel = true;

constexpr GadgetRow part(const char* name, int width, int height, PartOf whole) {
    return {.name = name, .width = width, .height = height, .picture = {0, 0, width, height}, .part_of = whole};
}

// clang-format off
constexpr TerrainRow dirt_terrain[] = {
    {"clump_01", 48, 39, {0, 0, 42, 39}},                    {"clump_02", 32, 27, {0, 0, 32, 27}},
    {"clump_03", 48, 55, {0, 0, 34, 55}},                    {"clump_04", 80, 24, {0, 0, 72, 24}},
    {"clump_05", 80, 83, {0, 0, 71, 83}},                    {"clump_06", 48, 113, {0, 0, 37, 113}},
    {"grass_01", 32, 24, {0, 0, 21, 24}},                    {"grass_02", 32, 25, {0, 0, 26, 25}},
    {"grass_03", 32, 17, {0, 0, 18, 17}},                    {"grass_04", 32, 8, {0, 0, 26, 8}},
    {"clump_07", 112, 56, {0, 0, 106, 56}},                  {"rocks_01", 32, 32, {0, 0, 32, 32}},
    {"rocks_02", 32, 17, {0, 0, 20, 17}},                    {"rocks_03", 32, 29, {0, 0, 22, 29}},
    {"rocks_04", 32, 29, {0, 0, 22, 29}},                    {"rocks_05", 48, 15, {0, 0, 40, 15}},
    {"circle_01", 32, 17, {0, 0, 17, 17}},                   {"circle_02", 16, 9, {0, 0, 9, 9}},
    {"bones_01", 48, 99, {0, 0, 42, 99}},                    {"clump_08", 64, 61, {0, 0, 53, 61}},
    {"clump_09", 48, 58, {0, 0, 41, 58}},                    {"bones_02", 80, 37, {0, 0, 65, 37}},
    {"bones_03", 32, 19, {0, 0, 27, 19}},                    {"steel_01", 32, 24, {0, 0, 24, 24}, is_steel},
    {"steel_02", 32, 24, {0, 0, 14, 24}, is_steel},          {"steel_03", 32, 24, {0, 0, 24, 14}, is_steel},
    {"steel_04", 32, 24, {0, 0, 14, 14}, is_steel},          {"clump_10", 32, 15, {0, 0, 17, 15}},
    {"tree", 96, 21, {0, 0, 82, 21}},                        {"bridge_01", 48, 11, {0, 0, 48, 11}},
    {"bridge_02", 32, 11, {0, 0, 23, 11}},                   {"bridge_03", 16, 11, {0, 0, 11, 11}},
    {"roots_01", 16, 14, {7, 0, 4, 12}},                     {"roots_02", 16, 14, {0, 0, 14, 14}},
    {"roots_03", 16, 14, {2, 0, 12, 13}},                    {"roots_04", 16, 28, {2, 0, 11, 28}},
    {"moss_01", 32, 11, {0, 0, 32, 11}},                     {"moss_02", 16, 20, {0, 0, 10, 20}},
    {"moss_03", 16, 15, {0, 0, 7, 15}},                      {"moss_04", 16, 11, {0, 0, 4, 11}},
    {"moss_05", 16, 6, {0, 0, 4, 6}},                        {"moss_06", 16, 24, {4, 0, 8, 24}},
    {"bridge_04", 32, 29, {0, 0, 29, 29}},                   {"bridge_05", 32, 29, {0, 0, 29, 29}},
    {"sign_04", 16, 13, {0, 0, 14, 13}},                     {"sign_01", 16, 9, {0, 0, 8, 9}},
    {"sign_02", 16, 9, {0, 0, 8, 9}},                        {"sign_03", 16, 8, {0, 0, 6, 8}},
    {"sign_05", 16, 4, {0, 0, 4, 4}},                        {"sign_06", 32, 10, {0, 0, 17, 10}},
};
constexpr GadgetRow dirt_gadgets[] = {
    {"exit", 48, 17, {0, -8, 48, 25}, Effect::exit},
    {"window", 48, 25, {0, 0, 48, 25}},
    {"default:flag_green", 16, 16, {0, 0, 16, 16}},
    {"default:owa_left", 32, 32, {0, 0, 32, 32}, Effect::left, Repeat::both_ways},
    {"default:owa_right", 32, 32, {0, 0, 32, 32}, Effect::right, Repeat::both_ways},
    {"water", 64, 16, {0, 0, 64, 16}, Effect::water, Repeat::across},
    {"trap_01", 16, 21, {0, 0, 16, 21}, Effect::trap},
    part("exit_top", 48, 8, {0, 0, -8}),
    {"trap_02", 16, 38, {0, 0, 16, 38}, Effect::trap},
    {"default:flag_blue", 16, 16, {0, 0, 16, 16}},
    {"trap_03", 32, 42, {0, 0, 32, 42}, Effect::trap},
};

constexpr TerrainRow fire_terrain[] = {
    {"bricks_01", 32, 6, {0, 0, 25, 6}},                     {"bricks_02", 32, 12, {0, 0, 25, 12}},
    {"bricks_03", 32, 36, {0, 0, 25, 36}},                   {"spike", 32, 43, {0, 0, 29, 43}},
    {"pillar", 32, 24, {0, 0, 17, 24}},                      {"pillar_end", 32, 12, {0, 0, 29, 12}},
    {"rock_01", 32, 23, {0, 0, 23, 23}},                     {"circle_01", 16, 9, {0, 0, 9, 9}},
    {"circle_02", 32, 23, {0, 0, 23, 23}},                   {"rock_02", 32, 27, {0, 0, 27, 27}},
    {"rock_03", 96, 30, {0, 0, 88, 30}},                     {"platform", 48, 9, {0, 0, 48, 9}},
    {"steel_01", 32, 25, {0, 0, 25, 25}, is_steel},          {"steel_02", 32, 25, {0, 0, 15, 25}, is_steel},
    {"steel_03", 32, 25, {0, 11, 25, 14}, is_steel},         {"steel_04", 32, 25, {0, 11, 14, 14}, is_steel},
    {"rock_04", 64, 55, {0, 0, 57, 55}},                     {"rock_05", 64, 53, {0, 0, 55, 53}},
    {"rock_06", 64, 62, {0, 0, 62, 62}},                     {"bars_01", 16, 13, {0, 0, 12, 13}},
    {"bars_02", 16, 11, {1, 0, 13, 11}},                     {"bars_03", 16, 13, {5, 0, 4, 13}},
    {"bars_04", 16, 39, {0, 0, 16, 39}},                     {"bars_05", 16, 39, {4, 0, 4, 39}},
    {"bars_06", 48, 3, {6, 0, 39, 3}},                       {"bars_07", 48, 11, {6, 0, 39, 11}},
    {"bricks_04", 32, 29, {0, 0, 28, 29}},                   {"bricks_05", 96, 11, {10, 0, 80, 11}},
    {"bricks_06", 96, 86, {0, 0, 92, 86}},                   {"bricks_07", 48, 48, {0, 0, 48, 48}},
    {"chain_01", 48, 23, {0, 0, 48, 23}},                    {"letter_a", 32, 38, {3, 1, 24, 37}},
    {"letter_b", 32, 38, {0, 4, 31, 33}},                    {"letter_c", 32, 38, {7, 5, 16, 29}},
    {"letter_d", 32, 38, {2, 3, 28, 33}},                    {"letter_e", 32, 38, {4, 3, 23, 32}},
    {"letter_f", 32, 38, {3, 3, 22, 32}},                    {"letter_g", 32, 38, {4, 2, 23, 35}},
    {"letter_h", 32, 38, {1, 3, 30, 33}},                    {"letter_i", 32, 38, {2, 3, 25, 33}},
    {"letter_j", 32, 38, {2, 5, 26, 30}},                    {"letter_k", 32, 38, {7, 4, 20, 30}},
    {"letter_l", 32, 38, {6, 7, 22, 27}},                    {"letter_m", 64, 38, {14, 8, 39, 25}},
    {"letter_n", 32, 38, {4, 8, 25, 26}},                    {"letter_o", 32, 38, {2, 5, 28, 31}},
    {"letter_p", 32, 38, {4, 6, 22, 30}},                    {"letter_q", 64, 38, {3, 5, 36, 29}},
    {"letter_r", 32, 38, {2, 8, 30, 26}},                    {"letter_s", 32, 38, {6, 8, 19, 25}},
    {"letter_t", 32, 38, {4, 7, 18, 25}},                    {"letter_u", 32, 38, {5, 7, 21, 25}},
    {"letter_v", 32, 38, {4, 6, 19, 26}},                    {"letter_w", 64, 38, {13, 6, 33, 26}},
    {"letter_x", 32, 38, {3, 8, 23, 27}},                    {"letter_y", 32, 38, {5, 4, 25, 34}},
    {"letter_z", 32, 38, {2, 6, 28, 29}},                    {"letter_!", 32, 38, {12, 2, 6, 34}},
    {"letter_arrow", 64, 38, {7, 3, 40, 30}},                {"chain_02", 48, 7, {0, 0, 48, 7}},
    {"chain_03", 16, 48, {0, 0, 7, 48}},                     {"chain_04", 32, 48, {0, 0, 23, 48}},
    {"bricks_08", 16, 80, {0, 0, 12, 80}},                   {"bricks_09", 16, 80, {4, 0, 12, 80}},
};
constexpr GadgetRow fire_gadgets[] = {
    {"exit", 48, 28, {0, -24, 48, 52}, Effect::exit},
    {"window", 48, 25, {0, 0, 48, 25}},
    {"default:flag_green", 16, 16, {0, 0, 16, 16}},
    {"owa_left", 32, 21, {0, 0, 32, 24}, Effect::left, Repeat::both_ways},
    {"owa_right", 32, 21, {0, 0, 32, 24}, Effect::right, Repeat::both_ways},
    {"water", 64, 20, {0, 0, 64, 20}, Effect::water, Repeat::across},
    part("exit_top", 48, 24, {0, 0, -24}),
    {"firepit", 32, 17, {0, 0, 32, 17}, Effect::fire},
    {"flamethrower", 80, 20, {0, 0, 80, 20}, Effect::fire},
    {"default:flag_blue", 16, 16, {0, 0, 16, 16}},
    {"flamethrower_flip", 80, 20, {0, 0, 80, 20}, Effect::fire},
};

constexpr TerrainRow marble_terrain[] = {
    {"pillar_end_01", 16, 4, {0, 0, 16, 4}},                 {"pillar_01", 16, 74, {0, 0, 16, 74}},
    {"block_06", 48, 37, {0, 0, 37, 37}},                    {"block_09", 48, 37, {0, 0, 37, 37}},
    {"block_01", 48, 16, {0, 0, 48, 16}},                    {"steel_01", 32, 24, {0, 0, 24, 24}, is_steel},
    {"block_04", 16, 48, {0, 0, 16, 48}},                    {"block_05", 16, 48, {0, 0, 16, 48}},
    {"pillar_03", 16, 13, {0, 0, 16, 13}},                   {"block_03", 48, 16, {0, 0, 48, 16}},
    {"block_07", 48, 37, {0, 0, 37, 37}},                    {"block_08", 48, 37, {0, 0, 37, 37}},
    {"block_02", 48, 16, {0, 0, 48, 16}},                    {"brick_small_01", 16, 4, {0, 0, 8, 4}},
    {"brick_small_02", 16, 8, {0, 0, 4, 8}},                 {"brick_small_04", 16, 8, {0, 0, 4, 8}},
    {"brick_small_03", 16, 4, {0, 0, 8, 4}},                 {"brick_large_02", 16, 16, {0, 0, 8, 16}},
    {"brick_large_01", 16, 8, {0, 0, 16, 8}},                {"pillar_04", 16, 16, {0, 0, 16, 16}},
    {"pillar_end_02", 16, 16, {0, 0, 4, 16}},                {"pillar_02", 80, 16, {0, 0, 80, 16}},
    {"arch", 208, 40, {0, 0, 192, 40}},                      {"structure_01", 96, 16, {0, 0, 96, 16}},
    {"steps_01", 80, 36, {0, 0, 72, 36}},                    {"rock_01", 48, 21, {0, 0, 40, 21}},
    {"rock_02", 64, 47, {0, 0, 54, 47}},                     {"bar_01", 16, 45, {5, 0, 5, 45}},
    {"bar_07", 16, 45, {6, 0, 5, 45}},                       {"bar_thin_01", 16, 45, {6, 0, 4, 45}},
    {"bar_thin_05", 16, 45, {6, 0, 4, 45}},                  {"bar_thin_08", 16, 2, {0, 0, 15, 2}},
    {"bar_thin_07", 48, 2, {0, 0, 48, 2}},                   {"bar_thin_04", 16, 2, {0, 0, 15, 2}},
    {"bar_thin_03", 48, 2, {0, 0, 48, 2}},                   {"bar_10", 16, 5, {0, 0, 15, 5}},
    {"bar_09", 48, 5, {0, 0, 48, 5}},                        {"bar_04", 16, 5, {0, 0, 15, 5}},
    {"bar_03", 48, 5, {0, 0, 48, 5}},                        {"brick_small_05", 32, 32, {0, 0, 32, 32}},
    {"bar_05", 32, 29, {0, 0, 29, 29}},                      {"bar_06", 32, 29, {3, 0, 29, 29}},
    {"steps_02", 32, 12, {0, 0, 24, 12}},                    {"steps_03", 80, 36, {8, 0, 72, 36}},
    {"steps_04", 32, 12, {8, 0, 24, 12}},                    {"circle_01", 32, 21, {0, 0, 21, 21}},
    {"circle_02", 16, 13, {0, 0, 13, 13}},                   {"bar_02", 16, 18, {5, 0, 5, 18}},
    {"bar_08", 16, 17, {6, 0, 5, 17}},                       {"bar_thin_02", 16, 17, {6, 0, 4, 17}},
    {"bar_thin_06", 16, 17, {6, 0, 4, 17}},                  {"structure_02", 16, 96, {0, 0, 16, 96}},
    {"structure_03", 16, 96, {0, 0, 16, 96}},                {"structure_04", 48, 90, {0, 0, 48, 90}},
    {"structure_05", 96, 48, {0, 0, 90, 48}},                {"stuff_01", 48, 33, {0, 0, 43, 33}},
    {"stuff_02", 48, 29, {0, 0, 34, 29}},                    {"steel_02", 16, 24, {0, 0, 14, 24}, is_steel},
    {"steel_03", 32, 14, {0, 0, 24, 14}, is_steel},          {"steel_04", 16, 14, {0, 0, 14, 14}, is_steel},
};
constexpr GadgetRow marble_gadgets[] = {
    {"exit", 48, 16, {0, -8, 48, 24}, Effect::exit},
    {"window", 48, 25, {0, 0, 48, 25}},
    {"default:flag_green", 16, 16, {0, 0, 16, 16}},
    {"default:owa_left", 32, 32, {0, 0, 32, 32}, Effect::left, Repeat::both_ways},
    {"default:owa_right", 32, 32, {0, 0, 32, 32}, Effect::right, Repeat::both_ways},
    {"water", 64, 25, {0, 0, 64, 25}, Effect::water, Repeat::across},
    part("exit_top", 48, 8, {0, 0, -8}),
    {"default:flag_blue", 16, 16, {0, 0, 16, 16}},
    {"trap", 32, 34, {0, 0, 32, 34}, Effect::trap},
    {"shredder", 32, 19, {0, 0, 32, 19}, Effect::fire},
};

constexpr TerrainRow pillar_terrain[] = {
    {"pillar_01", 64, 34, {0, 0, 64, 34}},                   {"pillar_02", 48, 64, {0, 0, 34, 64}},
    {"pillar_03", 96, 35, {13, 0, 70, 35}},                  {"pillar_end_01", 48, 22, {0, 0, 34, 22}},
    {"pillar_end_02", 32, 34, {0, 0, 17, 34}},               {"pillar_end_03", 32, 34, {0, 0, 22, 34}},
    {"pillar_end_04", 48, 17, {0, 0, 34, 17}},               {"pillar_04", 96, 35, {13, 0, 70, 35}},
    {"block_01", 32, 19, {0, 0, 19, 19}},                    {"block_02", 32, 20, {0, 0, 19, 19}},
    {"block_03", 32, 18, {0, -1, 19, 19}},                   {"block_04", 32, 19, {0, 0, 19, 19}},
    {"wood_07", 16, 20, {0, 0, 8, 20}},                      {"wood_04", 16, 19, {0, 0, 8, 19}},
    {"wood_01", 16, 32, {0, 0, 8, 32}},                      {"wood_08", 16, 20, {0, 0, 8, 20}},
    {"wood_05", 16, 19, {0, 0, 8, 19}},                      {"wood_02", 16, 32, {0, 0, 8, 32}},
    {"wood_09", 16, 20, {0, 0, 8, 20}},                      {"wood_06", 16, 19, {0, 0, 8, 19}},
    {"wood_03", 16, 32, {0, 0, 8, 32}},                      {"block_05", 32, 20, {0, 0, 20, 20}},
    {"block_06", 32, 20, {0, 0, 20, 20}},                    {"pillar_end_05", 16, 54, {0, 0, 13, 54}},
    {"pillar_05", 32, 54, {0, 10, 32, 34}},                  {"pillar_end_06", 32, 54, {0, 0, 22, 54}},
    {"pillar_end_07", 64, 22, {0, 0, 54, 22}},               {"steel_01", 32, 24, {0, 0, 24, 24}, is_steel},
    {"pillar_06", 48, 32, {0, 0, 34, 32}},                   {"bump_01", 48, 14, {0, 0, 33, 14}},
    {"bump_02", 48, 14, {0, 0, 33, 14}},                     {"block_07", 48, 20, {0, 0, 42, 20}},
    {"block_08", 48, 20, {8, 0, 40, 20}},                    {"block_10", 32, 42, {0, 0, 20, 42}},
    {"block_11", 32, 42, {0, 0, 20, 42}},                    {"pillar_end_08", 64, 13, {0, 0, 54, 13}},
    {"block_12", 32, 42, {0, 0, 20, 42}},                    {"pillar_thin_01", 32, 38, {0, 0, 17, 38}},
    {"block_13", 48, 20, {0, 0, 42, 20}},                    {"block_14", 32, 20, {0, 0, 20, 20}},
    {"pillar_thin_02", 32, 12, {0, 0, 17, 12}},              {"pillar_thin_03", 16, 17, {0, 0, 12, 17}},
    {"wood_14", 32, 8, {0, 0, 20, 8}},                       {"wood_12", 32, 8, {0, 0, 19, 8}},
    {"wood_10", 32, 8, {0, 0, 32, 8}},                       {"wood_15", 32, 8, {0, 0, 20, 8}},
    {"wood_13", 32, 8, {0, 0, 19, 8}},                       {"wood_11", 32, 8, {0, 0, 32, 8}},
    {"steel_02", 16, 24, {0, 0, 14, 24}, is_steel},          {"steel_03", 32, 14, {0, 0, 24, 14}, is_steel},
    {"steel_04", 16, 14, {0, 0, 14, 14}, is_steel},          {"sandblock_01", 48, 20, {0, 0, 42, 20}},
    {"sandblock_02", 32, 42, {0, 0, 20, 42}},                {"sandblock_03", 32, 20, {0, 0, 20, 20}},
    {"stairs_01", 16, 12, {0, 0, 16, 12}},                   {"stairs_02", 48, 36, {0, 0, 34, 36}},
    {"stairs_03", 48, 36, {2, 0, 34, 36}},                   {"stairs_04", 16, 12, {0, 0, 16, 12}},
    {"circle_01", 32, 19, {0, 0, 19, 19}},                   {"circle_02", 16, 13, {0, 0, 13, 13}},
    {"bump_03", 16, 33, {0, 0, 14, 33}},                     {"bump_04", 16, 33, {0, 0, 14, 33}},
};
constexpr GadgetRow pillar_gadgets[] = {
    {"exit", 48, 17, {0, -8, 48, 25}, Effect::exit},
    {"window", 48, 25, {0, 0, 48, 25}},
    {"default:flag_green", 16, 16, {0, 0, 16, 16}},
    {"default:owa_left", 32, 32, {0, 0, 32, 32}, Effect::left, Repeat::both_ways},
    {"default:owa_right", 32, 32, {0, 0, 32, 32}, Effect::right, Repeat::both_ways},
    {"default:water", 64, 16, {0, 0, 64, 16}, Effect::water, Repeat::across},
    part("exit_top", 48, 8, {0, 0, -8}),
    {"default:flag_blue", 16, 16, {0, 0, 16, 16}},
    {"rope_trap", 16, 41, {0, 0, 16, 41}, Effect::trap},
    {"spike_trap_small_01", 16, 26, {0, 0, 16, 26}, Effect::trap},
    {"spike_trap_small_02", 16, 26, {0, 0, 16, 26}, Effect::trap},
};

constexpr TerrainRow crystal_terrain[] = {
    {"line_01", 32, 32, {0, 0, 32, 32}},                     {"line_02", 32, 32, {0, 0, 32, 32}},
    {"mesh_01", 16, 11, {0, 0, 11, 11}},                     {"mesh_02", 16, 14, {0, 0, 14, 14}},
    {"line_03", 32, 2, {0, 0, 32, 2}},                       {"mesh_03", 16, 14, {0, 0, 14, 14}},
    {"mesh_04", 16, 14, {0, 0, 14, 14}},                     {"stars_01", 16, 11, {0, 0, 11, 11}},
    {"crystal_01", 32, 43, {0, 0, 32, 43}},                  {"mesh_05", 64, 61, {0, 0, 61, 61}},
    {"orb", 32, 31, {0, 0, 31, 31}},                         {"crystal_02", 48, 59, {0, 0, 39, 59}},
    {"crystal_03", 32, 46, {0, 0, 25, 46}},                  {"line_04", 16, 32, {0, 0, 2, 32}},
    {"mesh_06", 32, 31, {0, 0, 31, 31}},                     {"mesh_07", 32, 31, {0, 0, 31, 31}},
    {"stars_02", 32, 30, {0, -1, 31, 31}},                   {"stars_03", 64, 61, {0, 0, 61, 61}},
    {"mesh_08", 64, 62, {0, 0, 62, 62}},                     {"bar_01", 16, 64, {0, 0, 16, 64}},
    {"bar_02", 64, 56, {0, 0, 56, 56}},                      {"bar_03", 64, 56, {0, 0, 56, 56}},
    {"block", 32, 32, {0, 0, 32, 32}},                       {"circle_01", 32, 22, {0, 0, 21, 21}},
    {"circle_02", 16, 13, {0, 0, 13, 13}},                   {"clump_01", 96, 75, {0, 0, 84, 75}},
    {"clump_02", 96, 70, {0, 0, 84, 70}},                    {"bar_04", 64, 16, {0, 0, 64, 16}},
    {"crystal_04", 64, 92, {0, 0, 52, 92}},                  {"thread_01", 32, 32, {0, 0, 32, 32}},
    {"thread_02", 32, 32, {0, 0, 32, 32}},                   {"steel_01", 32, 25, {0, 0, 25, 25}, is_steel},
    {"steel_02", 16, 25, {0, 0, 16, 25}, is_steel},          {"steel_03", 32, 16, {0, 0, 25, 16}, is_steel},
    {"steel_04", 16, 16, {0, 0, 16, 16}, is_steel},          {"thread_03", 32, 32, {0, 0, 32, 32}},
    {"spider_web", 160, 129, {0, 0, 160, 129}},
};
constexpr GadgetRow crystal_gadgets[] = {
    {"exit", 48, 15, {0, -8, 48, 23}, Effect::exit},
    {"window", 48, 25, {0, 0, 48, 25}},
    {"default:flag_green", 16, 16, {0, 0, 16, 16}},
    {"default:flag_blue", 16, 16, {0, 0, 16, 16}},
    {"owa_left", 32, 32, {0, 0, 32, 32}, Effect::left, Repeat::both_ways},
    {"owa_right", 32, 32, {0, 0, 32, 32}, Effect::right, Repeat::both_ways},
    {"water", 64, 16, {0, 0, 64, 16}, Effect::water, Repeat::across},
    {"trap_01", 32, 19, {0, 0, 32, 19}, Effect::trap},
    part("exit_top", 48, 8, {0, 0, -8}),
    {"trap_02", 16, 71, {0, 0, 16, 71}, Effect::trap},
    {"trap_03", 32, 15, {0, 0, 32, 15}, Effect::trap},
};

constexpr TerrainRow brick_terrain[] = {
    {"bricks_large_01", 64, 48, {0, 0, 64, 48}},             {"bricks_large_02", 64, 24, {0, 0, 64, 24}},
    {"bricks_large_03", 32, 12, {0, 0, 32, 12}},             {"bricks_large_04", 32, 24, {0, 0, 32, 24}},
    {"bricks_large_05", 32, 12, {0, 0, 32, 12}},             {"bricks_small_01", 32, 48, {0, 0, 32, 48}},
    {"bricks_small_02", 32, 24, {0, 0, 32, 24}},             {"bricks_small_03", 32, 6, {0, 0, 32, 6}},
    {"bricks_small_04", 16, 6, {0, 0, 10, 6}},               {"bricks_small_05", 16, 6, {0, 0, 10, 6}},
    {"bricks_small_06", 32, 32, {0, 0, 32, 32}},             {"bricks_small_07", 32, 32, {0, 0, 32, 32}},
    {"bricks_small_08", 32, 32, {0, 0, 32, 32}},             {"bricks_small_09", 32, 32, {0, 0, 32, 32}},
    {"arch_01", 32, 18, {0, 0, 32, 18}},                     {"arch_02", 16, 18, {0, 0, 16, 18}},
    {"arch_03", 32, 16, {0, 0, 32, 16}},                     {"bricks_diagonal_01", 32, 16, {0, 0, 32, 16}},
    {"bricks_diagonal_02", 16, 16, {0, 0, 16, 16}},          {"bricks_diagonal_03", 32, 16, {0, 0, 32, 16}},
    {"bricks_diagonal_04", 16, 13, {0, 0, 16, 13}},          {"bricks_tiny_01", 16, 16, {0, 0, 16, 16}},
    {"bricks_tiny_02", 32, 8, {0, 0, 32, 8}},                {"bricks_tiny_03", 16, 4, {0, 0, 7, 4}},
    {"platform_01", 32, 3, {0, 0, 32, 3}},                   {"platform_02", 16, 3, {0, 0, 16, 3}},
    {"platform_03", 32, 6, {0, 0, 32, 6}},                   {"blocks_01", 16, 16, {0, 0, 16, 16}},
    {"blocks_02", 16, 16, {0, 0, 16, 16}},                   {"pole_red_01", 16, 8, {0, 0, 12, 8}},
    {"pole_red_02", 16, 16, {0, 0, 12, 16}},                 {"pole_red_03", 16, 8, {0, 0, 12, 8}},
    {"pole_silver_01", 16, 8, {0, 0, 12, 8}},                {"pole_silver_02", 16, 16, {0, 0, 12, 16}},
    {"pole_silver_03", 16, 8, {0, 0, 12, 8}},                {"girder_01", 16, 64, {0, 0, 16, 64}},
    {"girder_02", 16, 32, {0, 0, 16, 32}},                   {"platform_04", 32, 4, {0, 0, 32, 4}},
    {"platform_05", 16, 4, {0, 0, 16, 4}},                   {"platform_06", 32, 4, {0, 0, 32, 4}},
    {"stairs_01", 32, 18, {0, 0, 32, 18}},                   {"stairs_02", 32, 18, {0, 0, 32, 18}},
    {"crate", 16, 16, {0, 0, 16, 16}},                       {"chain_01", 48, 32, {0, 0, 48, 32}},
    {"chain_02", 64, 16, {0, 0, 64, 16}},                    {"chain_clip", 16, 16, {5, 2, 5, 6}},
    {"chain_03", 16, 32, {7, 0, 3, 32}},                     {"hook_01", 16, 32, {4, 2, 9, 20}},
    {"hook_02", 16, 32, {5, 2, 7, 20}},                      {"barrel_01", 16, 18, {0, 0, 16, 18}},
    {"barrel_02", 16, 14, {0, 0, 13, 14}},                   {"steel_01", 32, 24, {0, 0, 24, 24}, is_steel},
    {"steel_02", 16, 24, {0, 0, 14, 24}, is_steel},          {"steel_03", 32, 14, {0, 0, 24, 14}, is_steel},
    {"steel_04", 16, 14, {0, 0, 14, 14}, is_steel},          {"circle_01", 32, 31, {0, 0, 32, 31}},
    {"circle_02", 16, 15, {0, 0, 16, 15}},                   {"circle_03", 16, 7, {0, 0, 7, 7}},
    {"bricks_small_10", 16, 32, {0, 0, 4, 24}},              {"circle_04", 32, 4, {0, 0, 32, 4}},
};
constexpr GadgetRow brick_gadgets[] = {
    {"exit", 48, 35, {0, -13, 48, 48}, Effect::exit},
    {"window", 48, 25, {0, 0, 48, 25}},
    {"default:flag_green", 16, 16, {0, 0, 16, 16}},
    {"default:owa_left", 16, 32, {0, 0, 32, 32}, Effect::left, Repeat::both_ways},
    {"default:owa_right", 16, 32, {0, 0, 32, 32}, Effect::right, Repeat::both_ways},
    {"water", 64, 24, {0, 0, 64, 24}, Effect::water, Repeat::across},
    {"trap_01", 16, 35, {0, 0, 16, 35}, Effect::trap},
    {"trap_02", 48, 32, {0, 0, 48, 32}, Effect::trap},
    {"default:flag_blue", 16, 16, {0, 0, 16, 16}},
    part("exit_top", 32, 13, {0, 0, 16}),
};

constexpr TerrainRow rock_terrain[] = {
    {"rocks_01", 32, 115, {0, 0, 32, 115}},                  {"rocks_02", 80, 82, {0, 0, 80, 82}},
    {"rocks_03", 48, 61, {0, 0, 42, 61}},                    {"rocks_04", 48, 63, {0, 0, 48, 63}},
    {"rocks_05", 32, 68, {0, 0, 22, 68}},                    {"rocks_06", 16, 47, {0, 0, 16, 47}},
    {"rocks_07", 16, 47, {0, 0, 16, 47}},                    {"rocks_08", 128, 39, {0, 0, 128, 39}},
    {"rocks_09", 80, 24, {0, 0, 80, 24}},                    {"rocks_10", 32, 28, {0, 0, 26, 28}},
    {"platform_01", 16, 8, {0, 0, 8, 8}},                    {"platform_02", 16, 8, {0, 0, 16, 8}},
    {"platform_03", 16, 8, {0, 0, 9, 8}},                    {"grass_01", 32, 11, {0, 0, 32, 11}},
    {"grass_02", 32, 21, {0, 0, 32, 21}},                    {"grass_03", 32, 13, {0, 0, 16, 13}},
    {"grass_04", 16, 21, {0, 0, 16, 21}},                    {"grass_05", 16, 10, {0, 0, 16, 10}},
    {"grass_06", 32, 22, {0, 0, 28, 22}},                    {"grass_07", 32, 17, {0, 0, 21, 17}},
    {"grass_08", 32, 11, {0, 0, 22, 11}},                    {"grass_09", 48, 12, {0, 0, 37, 12}},
    {"grass_10", 16, 7, {0, 0, 13, 7}},                      {"grass_11", 16, 6, {0, 0, 9, 6}},
    {"grass_12", 32, 18, {0, 0, 19, 18}},                    {"grass_13", 32, 11, {0, 0, 32, 11}},
    {"tree_01", 16, 32, {0, 0, 12, 32}},                     {"tree_02", 16, 32, {0, 0, 12, 32}},
    {"tree_03", 16, 16, {0, 0, 8, 16}},                      {"tree_04", 16, 16, {0, 0, 8, 16}},
    {"tree_05", 16, 13, {0, 0, 4, 13}},                      {"tree_06", 16, 13, {0, 0, 4, 13}},
    {"tree_07", 32, 16, {0, 0, 32, 12}},                     {"tree_08", 32, 16, {0, 0, 32, 12}},
    {"tree_09", 32, 21, {0, 0, 20, 21}},                     {"tree_10", 32, 13, {0, 0, 17, 13}},
    {"tree_11", 16, 10, {0, 0, 10, 10}},                     {"tree_12", 16, 8, {0, 0, 10, 8}},
    {"tree_13", 16, 8, {0, 0, 5, 8}},                        {"tree_14", 32, 18, {0, 0, 22, 18}},
    {"tree_15", 16, 14, {0, 0, 12, 14}},                     {"tree_16", 16, 8, {0, 0, 10, 8}},
    {"crystal_01", 16, 43, {0, 0, 16, 43}},                  {"crystal_02", 16, 36, {0, 0, 10, 36}},
    {"crystal_03", 16, 30, {0, 0, 12, 30}},                  {"crystal_04", 16, 22, {0, 0, 5, 22}},
    {"crystal_05", 16, 21, {0, 0, 7, 20}},                   {"crystal_06", 32, 28, {0, 0, 18, 28}},
    {"crystal_07", 32, 21, {0, 0, 18, 21}},                  {"crystal_08", 32, 19, {0, 0, 27, 19}},
    {"crystal_09", 16, 25, {0, 0, 13, 25}},                  {"crystal_10", 16, 11, {0, 0, 9, 11}},
    {"crystal_11", 32, 21, {0, 0, 29, 21}},                  {"crystal_12", 16, 25, {0, 0, 16, 25}},
    {"crystal_13", 16, 16, {0, 0, 12, 16}},                  {"crystal_14", 16, 8, {0, 0, 8, 8}},
    {"steel_01", 32, 24, {0, 0, 24, 24}, is_steel},          {"steel_02", 16, 24, {0, 0, 14, 24}, is_steel},
    {"steel_03", 32, 14, {0, 0, 24, 14}, is_steel},          {"steel_04", 16, 14, {0, 0, 14, 14}, is_steel},
    {"circle_04", 32, 4, {0, 0, 32, 4}},                     {"circle_01", 32, 31, {0, 0, 32, 31}},
    {"circle_02", 16, 15, {0, 0, 16, 15}},                   {"circle_03", 16, 7, {0, 0, 7, 7}},
};
constexpr GadgetRow rock_gadgets[] = {
    {"exit", 32, 32, {0, 0, 32, 32}, Effect::exit},
    {"window", 48, 25, {0, 0, 48, 25}},
    {"default:flag_green", 16, 16, {0, 0, 16, 16}},
    {"default:owa_left", 32, 32, {0, 0, 32, 32}, Effect::left, Repeat::both_ways},
    {"default:owa_right", 32, 32, {0, 0, 32, 32}, Effect::right, Repeat::both_ways},
    {"water", 64, 24, {0, 0, 64, 24}, Effect::water, Repeat::across},
    {"weed_trap", 16, 16, {0, 0, 16, 16}, Effect::trap},
    part("lizard_body_01", 32, 37, {8, 48, 0}),
    {"lizard_trap_01", 64, 24, {-16, 0, 112, 37}, Effect::trap},
    part("lizard_body_02", 32, 37, {10, -16, 0}),
    {"lizard_trap_02", 64, 24, {-32, 0, 112, 37}, Effect::trap},
    {"default:flag_blue", 16, 16, {0, 0, 16, 16}},
};

constexpr TerrainRow snow_terrain[] = {
    {"snow_01", 128, 64, {0, 0, 128, 64}},                   {"snow_02", 48, 41, {0, 0, 48, 41}},
    {"snow_03", 64, 23, {0, 0, 56, 23}},                     {"snow_04", 64, 22, {8, 0, 56, 22}},
    {"snow_05", 64, 98, {0, 0, 64, 98}},                     {"snow_06", 96, 70, {0, 0, 96, 70}},
    {"snow_07", 48, 55, {0, 0, 37, 55}},                     {"snow_08", 48, 37, {0, 0, 39, 37}},
    {"snow_09", 32, 26, {0, 0, 32, 26}},                     {"snow_10", 32, 64, {0, 0, 32, 64}},
    {"snow_11", 32, 57, {0, 0, 21, 53}},                     {"snow_12", 32, 48, {0, 0, 32, 48}},
    {"snow_13", 32, 36, {0, 0, 32, 36}},                     {"snow_14", 32, 31, {0, 0, 22, 31}},
    {"snow_15", 32, 26, {0, 0, 29, 26}},                     {"pillar_01", 16, 64, {0, 0, 12, 64}},
    {"pillar_02", 16, 24, {0, 0, 12, 24}},                   {"rocks_01", 48, 130, {0, 0, 40, 130}},
    {"rocks_02", 32, 61, {0, 0, 32, 61}},                    {"rocks_03", 64, 46, {0, 0, 64, 46}},
    {"rocks_04", 32, 40, {0, 0, 28, 40}},                    {"rocks_05", 48, 37, {0, 0, 38, 37}},
    {"rocks_06", 64, 28, {0, 0, 60, 28}},                    {"snow_16", 64, 58, {0, 0, 64, 58}},
    {"snow_17", 64, 27, {0, 0, 64, 27}},                     {"snow_18", 48, 39, {0, 0, 48, 39}},
    {"snow_19", 48, 40, {0, 0, 48, 40}},                     {"icicle_01", 16, 64, {0, 0, 8, 64}},
    {"icicle_02", 16, 32, {0, 0, 8, 32}},                    {"steel_01", 32, 24, {0, 0, 24, 24}, is_steel},
    {"steel_02", 16, 24, {0, 0, 14, 24}, is_steel},          {"steel_03", 32, 14, {0, 0, 24, 14}, is_steel},
    {"steel_04", 16, 14, {0, 0, 14, 14}, is_steel},          {"circle_04", 32, 4, {0, 0, 32, 4}},
    {"circle_01", 32, 31, {0, 0, 32, 31}},                   {"circle_02", 16, 15, {0, 0, 16, 15}},
    {"circle_03", 16, 7, {0, 0, 7, 7}},
};
constexpr GadgetRow snow_gadgets[] = {
    {"exit", 48, 35, {0, -16, 48, 58}, Effect::exit},
    {"window", 48, 25, {0, 0, 48, 25}},
    {"default:flag_green", 16, 16, {0, 0, 16, 16}},
    {"default:owa_left", 32, 32, {0, 0, 32, 32}, Effect::left, Repeat::both_ways},
    {"default:owa_right", 32, 32, {0, 0, 32, 32}, Effect::right, Repeat::both_ways},
    {"water", 64, 18, {0, 0, 64, 18}, Effect::water, Repeat::across},
    {"exit_flag", 16, 16, {0, 0, 16, 16}},
    {"default:flag_blue", 16, 16, {0, 0, 16, 16}},
    {"trap", 32, 54, {0, 0, 32, 54}, Effect::trap},
    {"iceblower", 64, 23, {0, 0, 64, 23}, Effect::fire},
};

constexpr TerrainRow bubble_terrain[] = {
    {"bubbles_gold_01", 32, 41, {0, 0, 32, 41}},             {"bubbles_gold_02", 32, 39, {0, 0, 32, 39}},
    {"bubbles_gold_03", 32, 19, {0, 0, 19, 19}},             {"bubbles_gold_04", 32, 17, {0, 0, 17, 17}},
    {"bubbles_blue_01", 32, 38, {0, 0, 32, 38}},             {"bubbles_blue_02", 32, 35, {0, 0, 32, 35}},
    {"bubbles_blue_03", 32, 19, {0, 0, 19, 19}},             {"bubbles_blue_04", 32, 17, {0, 0, 17, 17}},
    {"balls_blue_01", 48, 16, {0, 0, 48, 16}},               {"balls_blue_02", 32, 16, {0, 0, 26, 16}},
    {"balls_blue_03", 16, 16, {0, 0, 16, 16}},               {"balls_blue_04", 16, 35, {0, 0, 16, 35}},
    {"balls_blue_05", 32, 32, {0, 0, 32, 32}},               {"balls_blue_06", 32, 32, {0, 0, 32, 32}},
    {"balls_gold_01", 48, 16, {0, 0, 48, 16}},               {"balls_gold_02", 32, 16, {0, 0, 26, 16}},
    {"balls_gold_03", 16, 16, {0, 0, 16, 16}},               {"balls_gold_04", 16, 35, {0, 0, 16, 35}},
    {"balls_gold_05", 32, 32, {0, 0, 32, 32}},               {"balls_gold_06", 32, 32, {0, 0, 32, 32}},
    {"fence_blue_01", 32, 32, {0, 0, 32, 32}},               {"fence_blue_02", 32, 32, {0, 0, 32, 32}},
    {"fence_blue_03", 32, 32, {0, 0, 32, 32}},               {"fence_blue_04", 32, 32, {0, 0, 32, 32}},
    {"fence_blue_05", 16, 32, {0, 0, 16, 32}},               {"fence_blue_06", 32, 32, {0, 0, 32, 32}},
    {"fence_blue_07", 32, 32, {0, 0, 32, 32}},               {"fence_gold_01", 32, 32, {0, 0, 32, 32}},
    {"fence_gold_02", 16, 16, {0, 0, 16, 16}},               {"fence_gold_03", 32, 32, {0, 0, 32, 32}},
    {"fence_gold_04", 32, 32, {0, 0, 32, 32}},               {"fence_gold_05", 32, 32, {0, 0, 32, 32}},
    {"fence_gold_06", 16, 16, {0, 0, 16, 16}},               {"fence_blue_08", 32, 32, {0, 0, 32, 32}},
    {"fence_blue_09", 16, 16, {0, 0, 16, 16}},               {"fence_blue_10", 32, 32, {0, 0, 32, 32}},
    {"fence_blue_11", 32, 32, {0, 0, 32, 32}},               {"pipe_large_01", 32, 32, {0, 0, 32, 32}},
    {"pipe_large_02", 32, 32, {0, 0, 32, 32}},               {"pipe_large_03", 32, 32, {0, 0, 32, 32}},
    {"pipe_large_04", 32, 32, {0, 0, 32, 32}},               {"pipe_large_05", 32, 32, {0, 0, 32, 32}},
    {"pipe_large_06", 32, 32, {0, 0, 32, 32}},               {"pipe_large_07", 32, 32, {0, 0, 32, 32}},
    {"pipe_large_08", 16, 32, {0, 0, 16, 32}},               {"pipe_large_09", 32, 16, {0, -1, 32, 16}},
    {"pipe_large_10", 16, 16, {0, 0, 16, 16}},               {"pipe_large_11", 16, 16, {0, 0, 16, 16}},
    {"pipe_large_12", 16, 16, {0, 0, 16, 16}},               {"pipe_small_01", 32, 16, {0, 0, 32, 16}},
    {"pipe_small_02", 16, 32, {0, 0, 16, 32}},               {"pipe_small_03", 16, 16, {0, 0, 16, 16}},
    {"pipe_small_04", 16, 16, {0, 0, 16, 16}},               {"pipe_small_05", 16, 16, {0, 0, 16, 16}},
    {"pipe_small_06", 16, 16, {0, 0, 16, 16}},               {"pipe_small_07", 16, 16, {0, 0, 16, 16}},
    {"pipe_small_08", 16, 16, {0, 0, 16, 16}},               {"pipe_small_09", 16, 16, {0, 0, 16, 16}},
    {"pipe_small_10", 16, 16, {0, 0, 16, 16}},               {"pipe_small_11", 16, 16, {0, 0, 16, 16}},
    {"pipe_small_12", 16, 16, {0, 0, 16, 16}},               {"pipe_tiny_01", 32, 16, {0, 0, 32, 16}},
    {"pipe_tiny_02", 16, 32, {0, 0, 16, 32}},                {"pipe_tiny_03", 32, 32, {0, 0, 32, 32}},
};
constexpr GadgetRow bubble_gadgets[] = {
    {"exit", 48, 32, {0, -8, 48, 40}, Effect::exit},
    {"window", 48, 25, {0, 0, 48, 25}},
    {"default:flag_green", 16, 16, {0, 0, 16, 16}},
    {"default:owa_left", 16, 32, {0, 0, 32, 32}, Effect::left, Repeat::both_ways},
    {"default:owa_right", 16, 32, {0, 0, 32, 32}, Effect::right, Repeat::both_ways},
    {"water", 64, 31, {0, 0, 64, 31}, Effect::water, Repeat::across},
    {"spinning_arrow", 16, 8, {0, 0, 16, 8}},
    {"default:flag_blue", 16, 16, {0, 0, 16, 16}},
    {"trap_01", 48, 36, {0, 0, 48, 36}, Effect::trap},
    {"trap_02", 16, 32, {0, 0, 16, 32}, Effect::trap},
    {"trap_01_base", 32, 16, {0, 0, 32, 16}},
};

constexpr TerrainRow xmas_terrain[] = {
    {"snow_01", 128, 64, {0, 0, 128, 64}},                   {"snow_02", 48, 41, {0, 0, 48, 41}},
    {"snow_03", 64, 23, {0, 0, 56, 23}},                     {"snow_04", 64, 22, {8, 0, 56, 22}},
    {"snow_05", 64, 98, {0, 0, 64, 98}},                     {"snow_06", 96, 70, {0, 0, 96, 70}},
    {"snow_07", 48, 55, {0, 0, 37, 55}},                     {"snow_08", 48, 37, {0, 0, 39, 37}},
    {"snow_09", 32, 26, {0, 0, 32, 26}},                     {"snow_10", 32, 64, {0, 0, 32, 64}},
    {"snow_11", 32, 57, {0, 0, 21, 53}},                     {"snow_12", 32, 48, {0, 0, 32, 48}},
    {"snowman", 32, 36, {0, 0, 32, 36}},                     {"twigs_01", 32, 31, {0, 0, 32, 31}},
    {"snow_15", 32, 26, {0, 0, 29, 26}},                     {"pillar_01", 16, 64, {0, 0, 12, 64}},
    {"pillar_02", 16, 24, {0, 0, 12, 24}},                   {"rocks_01", 48, 130, {0, 0, 40, 130}},
    {"rocks_02", 32, 61, {0, 0, 32, 61}},                    {"rocks_03", 64, 46, {0, 0, 64, 46}},
    {"rocks_04", 32, 40, {0, 0, 28, 40}},                    {"rocks_05", 48, 37, {0, 0, 38, 37}},
    {"rocks_06", 64, 28, {0, 0, 60, 28}},                    {"snow_16", 64, 58, {0, 0, 64, 58}},
    {"snow_17", 64, 27, {0, 0, 64, 27}},                     {"snow_18", 48, 39, {0, 0, 48, 39}},
    {"snow_19", 48, 40, {0, 0, 48, 40}},                     {"icicle_01", 16, 64, {0, 0, 8, 64}},
    {"icicle_02", 16, 32, {0, 0, 8, 32}},                    {"steel_01", 32, 24, {0, 0, 24, 24}, is_steel},
    {"snow_20", 16, 24, {2, 3, 13, 13}},                     {"snow_21", 32, 14, {0, 1, 26, 13}},
    {"twigs_02", 16, 14, {0, 0, 16, 14}},                    {"twigs_03", 32, 4, {0, 0, 5, 4}},
    {"snow_22", 32, 31, {2, 0, 25, 25}},                     {"snow_23", 16, 15, {0, 0, 16, 15}},
    {"snow_24", 16, 7, {2, 0, 5, 5}},
};
constexpr GadgetRow xmas_gadgets[] = {
    {"exit", 48, 29, {0, -14, 48, 43}, Effect::exit},
    {"window", 48, 22, {0, -36, 48, 58}},
    part("window_top", 48, 36, {1, 0, -36}),
    part("exit_top", 48, 14, {0, 0, -12}),
    {"snowman", 32, 48, {0, 0, 32, 48}},
    {"lights", 64, 25, {0, 0, 64, 25}, Effect::none, Repeat::across},
    {"fireplace", 32, 17, {0, -48, 32, 65}},
    part("chimney", 32, 48, {6, 0, -48}),
    {"jack_box", 32, 15, {0, -20, 32, 35}},
    {"jack", 32, 20, {0, 0, 32, 20}},
};
// clang-format on

Style with_pieces(Style style, std::span<const TerrainRow> terrain, std::span<const GadgetRow> gadgets,
                  const char* terrain_style = "") {
    for (int id = 0; const TerrainRow& row : terrain)
        style.terrain.push_back({id++, terrain_style, row.name, row.width, row.height, row.picture, row.steel});
    for (int id = 0; const GadgetRow& row : gadgets) {
        const auto names = split(row.name, ":");
        style.gadgets.push_back({id++, std::string(names.size() > 1 ? names.front() : ""), std::string(names.back()),
                                 row.width, row.height, row.picture, false, row.effect, row.repeat, row.part_of});
    }
    return style;
}

/// NeoLemmix keeps recoloured copies of dirt's pieces: all of them in the Mega Drive's colours, and an entrance and
/// an exit for each special picture. They come last, so that an id still finds the original.
Style with_recolored_dirt(Style dirt) {
    const auto add = [](std::vector<PieceInfo>& pieces, std::size_t id, const char* style, std::string name) {
        PieceInfo copy = pieces[id];
        copy.style = style;
        copy.name = std::move(name);
        pieces.push_back(std::move(copy));
    };
    for (std::size_t id = 0; id < std::size(dirt_terrain); ++id) {
        add(dirt.terrain, id, "orig_dirt_md", dirt.terrain[id].name);
        if (PieceInfo& copy = dirt.terrain.back(); copy.name == "roots_01")
            copy.picture = {8, 0, 3, 12};  // without the original's empty first column
    }
    for (std::size_t id = 0; id < std::size(dirt_gadgets); ++id)
        if (!dirt.gadgets[id].part_of && dirt.gadgets[id].effect != Effect::none)
            add(dirt.gadgets, id, "orig_dirt_md", dirt.gadgets[id].name);
    add(dirt.gadgets, lvl::entrance_id, "orig_dirt_md", "window");
    for (const char* picture : {"awesome", "menacing", "beastii", "beast"}) {
        add(dirt.gadgets, 0, "special", concat("exit_", picture));
        add(dirt.gadgets, lvl::entrance_id, "special", concat("window_", picture));
    }
    return dirt;
}

}  // namespace

const Registry& classic_sets() {
    constexpr std::optional<int> absent;
    static const Registry sets = {
        with_recolored_dirt(with_pieces({"dirt", "", "orig_dirt", {0, 0, absent, absent}}, dirt_terrain, dirt_gadgets)),
        with_pieces({"fire", "", "orig_fire", {1, 1, absent, absent}}, fire_terrain, fire_gadgets),
        with_pieces({"marble", "squasher", "orig_marble", {2, 2, absent, absent}}, marble_terrain, marble_gadgets),
        with_pieces({"pillar", "", "orig_pillar", {3, 3, absent, absent}}, pillar_terrain, pillar_gadgets),
        with_pieces({"crystal", "", "orig_crystal", {4, 4, absent, absent}}, crystal_terrain, crystal_gadgets),
        with_pieces({"brick", "", "ohno_brick", {5, absent, 0, 0}}, brick_terrain, brick_gadgets),
        with_pieces({"rock", "", "ohno_rock", {6, absent, 1, 1}}, rock_terrain, rock_gadgets),
        with_pieces({"snow", "", "ohno_snow", {7, absent, 2, absent}}, snow_terrain, snow_gadgets),
        with_pieces({"bubble", "", "ohno_bubble", {8, absent, 3, absent}}, bubble_terrain, bubble_gadgets),
        with_pieces({"xmas", "", "xmas", {9, absent, absent, 2}}, xmas_terrain, xmas_gadgets, "ohno_snow"),
    };
    return sets;
}

}  // namespace levelc::lemmings
