#include "tests/formats/lunx/runtime/play/playing.hpp"

namespace levelc::test {
namespace {

using Walking = Playing;
INSTANTIATE_TEST_SUITE_P(, Walking, testing::ValuesIn(all_conditions), testing::PrintToStringParamName());

/// Across the hall; it rises from the floor at x = 64 to `height` at x = 64 + `length`.
std::string ramp(double length, double height) {
    std::string text = block({64, -256, 0}, {64 + length, 256, height});
    return text.insert(2, concat("( 64 0 0 ) ( 64 64 0 ) ( ", 64 + length, " 0 ", height, " ) wall 0 0 0 1 1\n"));
}

TEST_P(Walking, CoversSpeedTimesTime) {
    begin("");
    play(0.1);
    play(2, forwards);
    play(1);
    EXPECT_THAT(feet(), is_near({640, 0, 0}, 2));
}

TEST_P(Walking, AJumpRisesAsGravityAllows) {
    begin("");
    play(0.1);
    play(0.05, jump);
    play(1);
    EXPECT_NEAR(highest, 270.0 * 270 / (2 * 800), 0.5);
    EXPECT_EQ(world.player.ground, 0U);
}

TEST_P(Walking, ClimbsAStepOf18AndNotOneOf19) {
    begin("", block({64, -256, 0}, {512, 256, 18}) + block({256, -256, 0}, {512, 256, 37}));
    play(2, forwards);
    EXPECT_THAT(feet(), is_near({240, 0, 18}));
}

TEST_P(Walking, KeepsItsFeetOnStairsGoingDown) {
    begin("", block({32, -256, 0}, {512, 256, 16}) + block({64, -256, 0}, {512, 256, 32}));
    play(1, forwards);
    for (int frame = 0; frame < 30; ++frame) {
        play(0.05, backwards);
        ASSERT_EQ(world.player.ground, 0U);
    }
    EXPECT_NEAR(feet().z, 0, 0.25);
}

TEST_P(Walking, SlidesAlongASlantingWallIntoACorner) {
    begin("", block({-208, -8, 0}, {592, 8, 512}, "wall", 45));  // its middle line is y = x - 192
    play(4, forwards);
    EXPECT_THAT(feet(), is_near({192 + 240 - 32 - 8 * std::sqrt(2), 240, 0}, 0.5));
}

TEST_P(Walking, ClimbsARampAtFullSpeedAndDoesNotSlipOnIt) {
    begin("", ramp(512, 256));
    play(0.1);
    play(1, forwards);
    play(3);
    EXPECT_THAT(feet(), is_near({320, 0, (320 + 16 - 64) / 2.0}, 2));
}

TEST_P(Walking, DoesNotClimbASlopeOf60Degrees) {
    begin("", ramp(128, 222));
    play(3, forwards);
    EXPECT_LT(highest, 1);
}

TEST_P(Walking, SinksSwimsUpAndClimbsOntoTheBank) {
    begin("", block({-512, -256, 0}, {128, 256, 200}, "*water") + block({128, -256, 0}, {1024, 256, 216}));
    play(3, jump);
    EXPECT_NEAR(feet().z, 200 - 24, 18);
    play(1.5);
    EXPECT_TRUE(world.player.swims);
    EXPECT_NEAR(in_map(world.player.velocity).z * level.header->unit / LUNX_ONE, -60, 3);
    play(2, going(320, 0, true));
    play(1);
    EXPECT_NEAR(feet().z, 216, 0.25);
}

TEST_P(Walking, AStartThatIsSunkIntoTheFloorIsLiftedOut) {
    begin("", block({-64, -64, 0}, {64, 64, 24}));
    play(0.5);
    EXPECT_THAT(feet(), is_near({0, 0, 24}));
}

TEST_P(Walking, MeetsAWallAmongMoreModelsThanAreListed) {
    std::string entities;
    for (int i = 0; i <= LUNX_MOST_NEARBY; ++i)
        entities += entity("trigger_multiple", "", block({0, -64, 0}, {128, 64, 64}, "trigger"));
    begin(entities + entity("func_wall", "", block({100, -64, 0}, {110, 64, 128})));
    play(1, forwards);
    EXPECT_THAT(feet(), is_near({84, 0, 0}));
}

TEST_P(Walking, NeverEntersAWallNorSticksAmongTurnedBlocks) {
    std::mt19937 random(1);
    std::string blocks;
    for (int i = 0; i < 60; ++i) {
        const Vec3 at = uniform(random, {80, -256, 0}, {1024, 256, 0}), half = uniform(random, {8, 8, 0}, {48, 16, 0});
        blocks += block(at - half, at + half + Vec3{0, 0, uniform(random, 4, 90)}, "wall", uniform(random, 0, 180));
    }
    begin("", blocks);
    double way = 0;
    for (int i = 0; i < 400; ++i) {
        const Vec3 before = feet();
        play(0.3, going(320, static_cast<int>(uniform(random, -9e4, 9e4)), i % 5 == 0));
        way += i >= 300 ? length(feet() - before) : 0;
    }
    EXPECT_GT(way, 320 * 30 / 4);
}

TEST(LunxNumbers, AreReadAsAtofReadsThem) {
    for (const char* text : {"0", "12", "-12.5", "+.25", " 3.", "1e-14", "2.5E2", "0.0001", "7 8", "x", "", "-",
                             "1.2.3", "999999999", "0.33333333333333333333", "1e+", "000000000000000005"}) {
        const char* rest = text;
        EXPECT_EQ(lunx_take_number_(&rest), std::llround(std::strtod(text, nullptr) * LUNX_ONE)) << text;
    }
    for (const char* huge : {"1e999999999999", "99999999999999999999999999"})
        EXPECT_GT(lunx_take_number_(&huge), std::int64_t{INT32_MAX} * LUNX_ONE);
}

}  // namespace
}  // namespace levelc::test
