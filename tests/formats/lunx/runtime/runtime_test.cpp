// lunx.h, on the stored file of the first release. yard.map beside it is its source.
#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <map>

namespace {

std::map<std::uint32_t, std::uint32_t> written_words;
std::map<std::uint32_t, std::uint8_t> written_bytes;
std::map<int, std::vector<std::uint32_t>> sent;

std::uint32_t* fake_memory(std::uint32_t /*type*/, std::uint32_t address) { return &written_words[address]; }
std::uint8_t* fake_memory(std::uint8_t /*type*/, std::uint32_t address) { return &written_bytes[address]; }

}  // namespace

#define LUNX_MEMORY(type, address) fake_memory(type(), address)
#define LUNX_COMMAND(id, parameter) sent[id].push_back(parameter)
#include "formats/lunx/runtime/lunx.h"

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

lunx_vec point(int x, int y, int z) { return {{x * LUNX_ONE, y * LUNX_ONE, z * LUNX_ONE}}; }
lunx_box cube(int x, int y, int z) { return {point(x - 8, y - 8, z - 8), point(x + 8, y + 8, z + 8)}; }
double units(std::int32_t fixed) { return 1.0 * fixed / LUNX_ONE; }

class Yard : public testing::Test {
protected:
    void SetUp() override {
        const std::string bytes = read_whole_file(source_path("tests/data/release-1.0/yard.lunx"));
        words.resize(bytes.size() / 4);
        std::memcpy(words.data(), bytes.data(), bytes.size());
        ASSERT_EQ(lunx_open(&level, words.data(), bytes.size()), LUNX_OK);
        door = lunx_find_entity(&level, "func_door", 0);
        poses.resize(lunx_count(&level, LUNX_MODELS));
        written_words.clear();
        written_bytes.clear();
        sent.clear();
    }

    lunx_hit sweep(const lunx_box& box, lunx_vec move, std::uint32_t contents = LUNX_SOLID) const {
        return lunx_trace(&level, poses.data(), &box, move, contents);
    }

    std::vector<std::uint32_t> words;
    lunx_level level{};
    std::uint32_t door = LUNX_NONE;
    std::vector<lunx_pose> poses;
};

TEST_F(Yard, OpeningRefusesWhatIsNotWhole) {
    const std::size_t size = 4 * words.size();
    lunx_level other;
    EXPECT_EQ(lunx_open(&other, reinterpret_cast<const char*>(words.data()) + 2, size - 2), LUNX_MISALIGNED);
    EXPECT_EQ(lunx_open(&other, &words[1], size - 4), LUNX_NOT_LUNX);
    EXPECT_EQ(lunx_open(&other, words.data(), size - 4), LUNX_DAMAGED);
    words[level.header->sections[LUNX_NODES].first / 4 + 1] = 0;  // the root as its own child
    EXPECT_EQ(lunx_open(&other, words.data(), size), LUNX_DAMAGED);
    words[1] = 4;
    EXPECT_EQ(lunx_open(&other, words.data(), size), LUNX_OTHER_VERSION);
}

TEST_F(Yard, EntitiesKeepTheirKeys) {
    const lunx_entity& start = level.entities[lunx_find_entity(&level, "info_player_start", 0)];
    EXPECT_EQ(start.type, 1U);
    EXPECT_THAT(start.position.v, ElementsAre(64 * LUNX_ONE, 64 * LUNX_ONE, 24 * LUNX_ONE));
    EXPECT_STREQ(lunx_value(&level, door, "speed"), "120");
    EXPECT_EQ(lunx_value(&level, door, "spee"), nullptr);
    EXPECT_EQ(level.entities[lunx_find_entity(&level, "trigger_once", 0)].target, door);
    EXPECT_EQ(level.models[level.entities[door].model].entity, door);
}

TEST_F(Yard, TheClosetIsOutOfSight) {
    const std::uint32_t yard = lunx_cell_at(&level, point(64, 64, 64)),
                        closet = lunx_cell_at(&level, point(64, 340, 64));
    const lunx_box in_yard = cube(400, 200, 64), in_closet = cube(64, 340, 64);
    ASSERT_NE(closet, LUNX_NONE);
    EXPECT_EQ(lunx_cell_at(&level, point(64, 264, 64)), LUNX_NONE);
    EXPECT_FALSE(lunx_cell_sees(&level, yard, closet));
    EXPECT_TRUE(lunx_cell_sees(&level, LUNX_NONE, closet));
    EXPECT_TRUE(lunx_cell_sees_box(&level, yard, &in_yard));
    EXPECT_FALSE(lunx_cell_sees_box(&level, yard, &in_closet));
}

TEST_F(Yard, ASweepStopsJustShortOfAWallAndSlidesAlongIt) {
    const lunx_hit hit = sweep(cube(64, 64, 64), point(-100, 0, 0));
    EXPECT_NEAR(units(hit.moved.v[0]), -56 + 1.0 / 16, 0.01);
    EXPECT_THAT(hit.normal.v, ElementsAre(LUNX_ONE, 0, 0));
    EXPECT_EQ(level.brushes[hit.brush].contents, LUNX_SOLID);
    EXPECT_EQ(sweep(cube(8, 64, 8), point(0, -40, 0)).fraction, LUNX_WHOLE_MOVE);
    EXPECT_EQ(sweep(cube(8, 64, 8), point(-1, 0, 0)).fraction, 0);
}

TEST_F(Yard, ASweepLandsOnTheRampWithItsLowerEdge) {
    const lunx_hit hit = sweep(cube(352, 200, 100), point(0, 0, -100));  // the ramp is z = (x - 320) / 2
    EXPECT_NEAR(units(hit.moved.v[2]), 20 + 8 - 100, 0.1);
    EXPECT_NEAR(units(hit.normal.v[0]), -1 / std::sqrt(5), 0.001);
}

TEST_F(Yard, ASweepMeetsOnlyTheContentsAskedFor) {
    EXPECT_EQ(sweep(cube(64, 150, 32), point(0, 80, 0)).brush, LUNX_NONE);
    EXPECT_NEAR(units(sweep(cube(64, 150, 32), point(0, 80, 0), LUNX_CLIP).moved.v[1]), 192 - 158, 0.1);
    EXPECT_EQ(sweep(cube(160, 220, 20), {}, LUNX_LIQUID | LUNX_SOLID).inside, LUNX_LIQUID);
}

TEST_F(Yard, ADoorBlocksWhereverTheGamePutsIt) {
    EXPECT_EQ(level.brushes[sweep(cube(200, 64, 32), point(100, 0, 0)).brush].entity, door);
    poses[level.entities[door].model].offset = point(20, 0, 0);
    EXPECT_NEAR(units(sweep(cube(200, 64, 32), point(100, 0, 0)).moved.v[0]), 256 + 20 - 208, 0.1);
    poses[level.entities[door].model].absent = 1;
    EXPECT_EQ(sweep(cube(200, 64, 32), point(100, 0, 0)).brush, LUNX_NONE);
}

TEST_F(Yard, FindsTheTriggersThatABoxOverlaps) {
    const lunx_box inside = cube(125, 64, 32), outside = cube(119, 64, 32);
    std::uint32_t found = LUNX_NONE;
    EXPECT_EQ(lunx_find_triggers(&level, nullptr, &outside, &found, 1), 0U);
    EXPECT_EQ(lunx_find_triggers(&level, nullptr, &inside, nullptr, 0), 1U);
    EXPECT_EQ(lunx_find_triggers(&level, nullptr, &inside, &found, 1), 1U);
    EXPECT_EQ(found, lunx_find_entity(&level, "trigger_once", 0));
}

TEST_F(Yard, UploadingTouchesOnlyTheBanksThatItFills) {
    std::vector<lunx_binding> bindings(lunx_count(&level, LUNX_TEXTURES));
    EXPECT_FALSE(lunx_upload_textures(&level, bindings.data(), LUNX_TEXTURE_MEMORY - 16, 0));
    EXPECT_TRUE(written_words.empty());

    ASSERT_TRUE(lunx_upload_textures(&level, bindings.data(), 0x40000, 32));
    EXPECT_THAT(written_bytes, ElementsAre(Pair(0x04000242, 0x93), Pair(0x04000244, 0x83)));
    EXPECT_EQ(written_words.at(0x06840004), level.texels[1]);
    EXPECT_EQ(written_words.at(0x06880020), level.palettes[0]);
    EXPECT_EQ(bindings[0].parameters, level.textures[0].parameters | 0x8000);
}

TEST_F(Yard, DrawsTheDoorOnlyWhileItIsInView) {
    const std::vector<lunx_binding> bindings(lunx_count(&level, LUNX_TEXTURES));
    const auto view = std::make_unique<lunx_view>();
    const lunx_camera away = lunx_look(&level, point(64, 64, 46), 0x8000, 0),
                      towards = lunx_look(&level, away.eye, 0, 0);
    lunx_render(&level, &away, bindings.data(), poses.data(), 0, view.get());
    EXPECT_FALSE(sent.contains(0x1C));
    EXPECT_GT(sent[0].size(), 0U);

    poses[level.entities[door].model].offset = point(0, 0, 5);
    lunx_render(&level, &towards, bindings.data(), poses.data(), 0, view.get());
    EXPECT_THAT(sent[0x1C], ElementsAre(0, 0, 20));  // in steps of a quarter
}

TEST(LunxSine, IsWithinOneStep) {
    for (int angle = -70000; angle < 70000; angle += 7)
        ASSERT_NEAR(lunx_sin(angle), LUNX_ONE * std::sin(angle * std::acos(-1) / 32768), 1) << angle;
}

}  // namespace
}  // namespace levelc::test
