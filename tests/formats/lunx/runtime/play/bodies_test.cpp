// Bodies other than Quake's player, and what a game needs to move and show them.
#include "tests/formats/lunx/runtime/play/playing.hpp"

extern "C" {  // docs/examples/chase.c
extern lunx_body dog;
void begin_chase(lunx_world* world);
void run_chase(const lunx_world* world, int32_t time);
}

namespace levelc::test {
namespace {

using Bodies = Playing;
INSTANTIATE_TEST_SUITE_P(, Bodies, testing::ValuesIn(all_conditions), testing::PrintToStringParamName());

constexpr lunx_build mouse{
    .half_width = 4, .below = 4, .above = 4, .eye_height = 2, .step_height = 6, .jump_speed = 100, .gravity = 200};

TEST_P(Bodies, ASmallOnePassesALowGapAndStopsAtItsOwnStep) {
    begin("", block({64, -256, 10}, {96, 256, 512}) + block({128, -256, 0}, {512, 256, 6}) +
                  block({256, -256, 0}, {512, 256, 13}));
    world.player.build = &mouse;
    play(1);
    play(2, forwards);
    EXPECT_THAT(in_map(world.player.position), is_near({252, 0, 10}));
    EXPECT_THAT(in_map(lunx_eyes(&level, &world.player).eye), is_near({252, 0, 12}));
}

TEST_P(Bodies, JumpAndGravityAreItsOwnAlsoAfterARespawn) {
    begin("");
    world.player.build = &mouse;
    lunx_respawn(&world);
    play(1);
    const double standing = highest = feet().z;
    play(0.05, jump);
    play(1);
    EXPECT_NEAR(highest - standing, 100.0 * 100 / (2 * 200), 0.5);
}

TEST_P(Bodies, KnowWhichLiquidTheyAreIn) {
    begin("", block({64, -256, 0}, {256, 256, 64}, "*water") + block({256, -256, 0}, {1024, 256, 64}, "*lava"));
    play(0.1);
    EXPECT_EQ(world.player.liquid, 0U);
    play(0.6, forwards);
    EXPECT_EQ(world.player.liquid, LUNX_LIQUID);
    play(2, forwards);
    EXPECT_EQ(world.player.liquid, LUNX_LIQUID | LUNX_LAVA);
}

TEST_P(Bodies, ATraceNamesTheTextureOfTheFaceThatItMeets) {
    std::string crate = block({64, -32, 0}, {128, 32, 32}, "planks");
    crate.insert(2, "( 0 0 24 ) ( 0 64 24 ) ( 64 0 24 ) lid 0 0 0 1 1\n");
    begin("", crate);
    const auto met = [&](lunx_vec from, lunx_vec move) {
        const lunx_box point{from, from};
        const lunx_hit hit = lunx_trace(&level, world.poses, &point, move, LUNX_SOLID);
        return std::string(lunx_texture_hit(&level, world.poses, &hit));
    };
    EXPECT_EQ(met(in_level(96, 0, 100), in_level(0, 0, -200)), "lid");
    EXPECT_EQ(met(in_level(0, 0, 10), in_level(200, 0, 0)), "planks");
    EXPECT_EQ(met(in_level(0, 0, 10), in_level(0, 0, -200)), "wall");
    EXPECT_EQ(met(in_level(0, 0, 10), in_level(0, 0, 20)), "");
}

TEST_P(Bodies, ACameraBehindOneStaysOutOfTheWalls) {
    begin("");
    play(0.1);
    EXPECT_THAT(in_map(lunx_behind(&level, world.poses, &world.player, 96).eye), is_near({-96, 0, 46}));
    EXPECT_THAT(in_map(lunx_behind(&level, world.poses, &world.player, 900).eye), is_near({-506, 0, 46}));
}

TEST_P(Bodies, FindTheYawToAPoint) {
    begin("");
    for (const auto& [x, y] : {std::pair(100, 0), {30, 70}, {-80, 5}, {-9, -200}, {0, 50}, {60, -60}})
        EXPECT_NEAR(
            std::remainder(
                lunx_yaw_towards(&level, {}, in_level(x, y, 40)) * 360.0 / 65536 - std::atan2(y, x) / radians(1), 360),
            0, 0.3);
}

TEST_P(Bodies, TheManualsDogRunsUpToThePlayer) {
    begin(entity("monster_dog", "origin=600 200 16"));
    begin_chase(&world);
    for (int step = 0; step < 80; ++step) {
        play(0.05);
        run_chase(&world, LUNX_ONE / 20);
    }
    EXPECT_NEAR(in_map(dog.position).z, 12, 0.25);
    EXPECT_LT(length(in_map(dog.position) - in_map(world.player.position)), 48);
}

}  // namespace
}  // namespace levelc::test
