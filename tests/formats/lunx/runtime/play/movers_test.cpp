#include "tests/formats/lunx/runtime/play/playing.hpp"

namespace levelc::test {
namespace {

using Movers = Playing;
INSTANTIATE_TEST_SUITE_P(, Movers, testing::ValuesIn(all_conditions), testing::PrintToStringParamName());

/// Across the hall, 108 high.
std::string gate(std::string_view keys) { return entity("func_door", keys, block({256, -256, 0}, {264, 256, 108})); }

std::string pivot_at(const Vec3& at) { return block(at - Vec3{4, 4, 4}, at + Vec3{4, 4, 4}, "origin"); }

TEST_P(Movers, ADoorSlidesByItsSizeLessItsLipWaitsAndReturns) {
    begin(gate("targetname=gate,angle=-1,speed=50,wait=2"));
    fire("gate");
    play(1);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 50}));
    play(2.9);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 100}));
    play(0.6);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 75}));
    play(2);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 0}, 0));
}

TEST_P(Movers, ADoorWithoutANameOpensForThePlayer) {
    begin(gate("angle=-1"));
    play(0.5, forwards);
    EXPECT_EQ(offset("func_door").z, 0);
    play(4, forwards);
    EXPECT_NEAR(feet().x, 1008, 0.25);
}

TEST_P(Movers, ADoorWithANameStaysShutAndSaysWhy) {
    begin(gate("angle=-1,targetname=gate,message=Elsewhere"));
    play(3, forwards);
    EXPECT_NEAR(feet().x, 240, 0.25);
    EXPECT_THAT(events(LUNX_MESSAGE), testing::ElementsAre("func_door"));
}

TEST_P(Movers, ALockedDoorTakesItsKey) {
    begin(gate("angle=-1,spawnflags=16") + entity("item_key1", "origin=-200 0 24"));
    play(2, forwards);
    EXPECT_THAT(events(LUNX_LOCKED), testing::ElementsAre("func_door"));
    play(2, backwards);
    EXPECT_EQ(world.keys, LUNX_SILVER_KEY);
    play(9, forwards);
    EXPECT_EQ(world.keys, 0U);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 100}));
}

TEST_P(Movers, LeavesThatTouchToggleAsOne) {
    begin(entity("func_door", "targetname=gate,angle=90,spawnflags=32", block({256, 0, 0}, {264, 64, 96})) +
          entity("func_door", "targetname=gate,angles=0 270 0,lip=-4", block({256, -64, 0}, {264, 0, 96})) +
          entity("func_door", "angle=-1,spawnflags=4", block({256, 64, 0}, {264, 128, 96})));
    const std::uint32_t left = the("func_door");
    fire("gate");
    play(2);
    EXPECT_THAT(in_map(pose(left).offset), is_near({0, 56, 0}));
    EXPECT_THAT(in_map(pose(left + 1).offset), is_near({0, -68, 0}));
    EXPECT_THAT(in_map(pose(left + 2).offset), is_near({0, 0, 0}));
    fire("gate");
    play(1);
    EXPECT_THAT(in_map(pose(left).offset), is_near({0, 0, 0}));
    EXPECT_THAT(in_map(pose(left + 1).offset), is_near({0, 0, 0}));
}

TEST_P(Movers, ADoorThatStartsOpenGoesBackRatherThanCrushThePlayer) {
    begin(entity("func_door", "targetname=trap,angle=-1,spawnflags=1", block({-32, -32, 0}, {32, 32, 108})));
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 100}));
    fire("trap");
    play(2);
    EXPECT_THAT(events(LUNX_HURT), testing::ElementsAre("func_door"));
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 100}));
    EXPECT_THAT(feet(), is_near({0, 0, 0}));
}

TEST_P(Movers, ADoorPushesThePlayerAhead) {
    begin(entity("func_door", "targetname=ram,angle=0,distance=200,wait=-1", block({-64, -32, 0}, {-32, 32, 96})));
    fire("ram");
    play(3);
    EXPECT_THAT(offset("func_door"), is_near({200, 0, 0}));
    EXPECT_THAT(feet(), is_near({168 + 16, 0, 0}, 5));
}

TEST_P(Movers, ARotatingDoorSweepsThePlayerAside) {
    begin(entity("func_door_rotating", "targetname=wing,speed=45,wait=-1",
                 block({-64, -52, 0}, {64, -44, 96}) + pivot_at({-64, -48, 48})));
    fire("wing");
    play(1);
    const lunx_vec tip = in_level(64, -48, 0);
    EXPECT_THAT(in_map(lunx_posed_point(&pose(the("func_door_rotating")), tip)), is_near({26.5, 42.5, 0}));
    play(2);
    EXPECT_THAT(in_map(lunx_posed_point(&pose(the("func_door_rotating")), tip)), is_near({-64, 80, 0}));
    EXPECT_GT(length(feet()), 16);
}

TEST_P(Movers, ASecretDoorThatIsShotDrawsAsideAndThenSlides) {
    begin(entity("func_door_secret", "angle=90,spawnflags=1", block({256, -32, 0}, {272, 32, 96})));
    EXPECT_EQ(lunx_shoot(&world), the("func_door_secret"));
    play(16.0 / 50);
    EXPECT_THAT(offset("func_door_secret"), is_near({16, 0, 0}));
    play(9);
    EXPECT_THAT(offset("func_door_secret"), is_near({16, 64, 0}));
}

TEST_P(Movers, AWallStopsAShot) {
    begin(entity("func_button", "health=1", block({900, -32, 0}, {908, 32, 96})), block({700, -64, 0}, {702, 64, 96}));
    EXPECT_EQ(lunx_shoot(&world), LUNX_NONE);
}

TEST_P(Movers, AButtonFiresWhenItIsInAndShowsItsOtherFace) {
    begin(gate("targetname=gate,angle=-1,wait=-1") +
          entity("func_button", "target=gate,angle=0,speed=4", block({17, -16, 16}, {25, 16, 48})));
    play(0.9, going(20));
    EXPECT_EQ(offset("func_door").z, 0);
    play(0.6, backwards);
    EXPECT_THAT(offset("func_button"), is_near({4, 0, 0}));
    EXPECT_TRUE(pose(the("func_button")).alternate);
    play(3);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 100}));
    EXPECT_THAT(offset("func_button"), is_near({0, 0, 0}));
    EXPECT_FALSE(pose(the("func_button")).alternate);
}

TEST_P(Movers, ALiftCarriesThePlayerUpAndReturnsOnceTheyHaveLeft) {
    begin(entity("func_plat", "height=150", block({-48, -48, 142}, {48, 48, 150})),
          block({48, -256, 0}, {1024, 256, 150}));
    play(0.55);
    EXPECT_NEAR(feet().z, 75, 8);
    play(6);
    EXPECT_THAT(feet(), is_near({0, 0, 150}));
    play(2.5, forwards);
    EXPECT_THAT(offset("func_plat"), is_near({0, 0, -150}));
}

TEST_P(Movers, ATrainCarriesThePlayerFromCornerToCorner) {
    begin(entity("func_train", "target=a,speed=100", block({500, 100, 300}, {564, 164, 308})) +
          entity("path_corner", "targetname=a,target=b,origin=-32 -32 -4") +
          entity("path_corner", "targetname=b,target=c,origin=268 -32 396,wait=1,speed=50,pathtarget=bell") +
          entity("path_corner", "targetname=c,target=a,origin=268 68 396,wait=-1") +
          entity("info_bell", "targetname=bell,origin=0 0 64"));
    play(5.5);
    EXPECT_THAT(feet(), is_near({300, 0, 404}, 4));
    EXPECT_THAT(events(LUNX_FIRED), testing::ElementsAre("info_bell"));
    play(1.5);
    EXPECT_NEAR(feet().y, 50, 0.25);
    play(5);
    EXPECT_NEAR(feet().y, 100, 0.25);
}

TEST_P(Movers, ARotorTurnsItsRiderUntilItIsFired) {
    begin(entity("func_rotating", "targetname=table,speed=30,spawnflags=1",
                 block({-32, -96, 0}, {160, 96, 8}) + pivot_at({64, 0, 4})));
    play(3);
    fire("table");
    play(1);
    EXPECT_THAT(feet(), is_near({64, -64, 8}, 3));
    EXPECT_NEAR(world.player.yaw, 0x4000, 400);
}

}  // namespace
}  // namespace levelc::test
