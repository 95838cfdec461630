#include "tests/formats/lunx/runtime/play/playing.hpp"

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using Triggers = Playing;
INSTANTIATE_TEST_SUITE_P(, Triggers, testing::ValuesIn(all_conditions), testing::PrintToStringParamName());

std::string at_start(std::string_view class_name, std::string_view keys) {
    return entity(class_name, keys, block({-32, -32, 0}, {32, 32, 64}, "trigger"));
}

std::string point(std::string_view class_name, std::string_view keys) {
    return entity(class_name, concat("origin=500 100 64,", keys));
}

TEST_P(Triggers, OnceFiresEveryEntityOfTheNameOnce) {
    begin(at_start("trigger_once", "target=x") + point("info_a", "targetname=x") + point("info_b", "targetname=xx") +
          point("info_c", "targetname=x"));
    play(0.1);
    EXPECT_THAT(events(LUNX_FIRED), ElementsAre("info_a", "info_c"));
    play(2);
    EXPECT_THAT(events(LUNX_FIRED), IsEmpty());
}

TEST_P(Triggers, MultipleFiresAfterEachWaitAndACounterCountsThat) {
    begin(at_start("trigger_multiple", "target=n,wait=1") +
          point("trigger_counter", "targetname=n,count=3,message=Hi"));
    play(1.8);
    EXPECT_THAT(events(LUNX_MESSAGE), IsEmpty());
    play(0.5);
    EXPECT_THAT(events(LUNX_MESSAGE), ElementsAre("trigger_counter"));
}

TEST_P(Triggers, OneWithAnAngleMustBeFaced) {
    begin(at_start("trigger_once", "angle=180,message=Hi"));
    play(0.5);
    EXPECT_THAT(events(LUNX_MESSAGE), IsEmpty());
    play(1, going(0, 0x8000));
    EXPECT_THAT(events(LUNX_MESSAGE), ElementsAre("trigger_once"));
}

TEST_P(Triggers, ARelayRemovesItsKilltargetAfterItsDelay) {
    begin(point("trigger_relay", "targetname=go,killtarget=bars,delay=2") +
          entity("func_wall", "targetname=bars", block({64, -256, 0}, {72, 256, 128})));
    fire("go");
    play(1.9, forwards);
    EXPECT_NEAR(feet().x, 48, 0.25);
    play(1, forwards);
    EXPECT_GT(feet().x, 200);
}

TEST_P(Triggers, RelaysMayFireEachOtherForEver) {
    begin(point("trigger_relay", "targetname=a,target=a") + point("trigger_relay", "targetname=a,target=a"));
    fire("a");
    play(5);
    events(LUNX_FIRED);
    play(0.1);
    EXPECT_THAT(events(LUNX_FIRED), testing::SizeIs(2));
}

TEST_P(Triggers, ATeleporterWithANameWaitsToBeFired) {
    begin(at_start("trigger_teleport", "targetname=t,target=end") +
          entity("info_teleport_destination", "targetname=end,origin=600 0 0,angle=90"));
    play(1);
    EXPECT_THAT(feet(), is_near({0, 0, 0}));
    fire("t");
    play(2);
    EXPECT_NEAR(feet().x, 600, 0.25);
    EXPECT_GT(feet().y, 16);
    EXPECT_EQ(world.player.yaw, 0x4000);
}

TEST_P(Triggers, APushThrowsAtTenTimesItsSpeed) {
    begin(at_start("trigger_push", "angle=-1,speed=60,spawnflags=1"));
    play(2);
    EXPECT_NEAR(highest, 600.0 * 600 / (2 * 800), 1);
}

TEST_P(Triggers, APickupIsTakenOnceAndAnExitIsReported) {
    begin(entity("item_coin", "origin=100 0 24") +
          entity("trigger_changelevel", "map=next", block({500, -64, 0}, {504, 64, 64}, "trigger")));
    play(1, forwards);
    EXPECT_THAT(events(LUNX_PICKED_UP), ElementsAre("item_coin"));
    play(1, backwards);
    EXPECT_THAT(events(LUNX_PICKED_UP), IsEmpty());
    play(2, forwards);
    EXPECT_THAT(events(LUNX_EXITED), ElementsAre("trigger_changelevel"));
}

TEST_P(Triggers, AStarInAClassNameIsAnOrdinaryLetter) {
    begin(entity("*odd", "origin=64 0 24"));
    EXPECT_TRUE(lunx_is_a(&level, the("*odd"), "*"));
    EXPECT_FALSE(lunx_is_a(&level, the("*odd"), "item_*"));
    EXPECT_EQ(world.things[the("*odd")].role, LUNX_BYSTANDER);
}

TEST_P(Triggers, WhatIsNotInThisModeIsAbsent) {
    begin(entity("func_wall", "spawnflags=1792", block({64, -256, 0}, {72, 256, 128})) +
          entity("func_wall", "spawnflags=2048", block({300, -256, 0}, {308, 256, 128})));
    play(2, forwards);
    EXPECT_NEAR(feet().x, 284, 0.25);
}

TEST_P(Triggers, TheViewerBeatsOnlyTheMonstersThatItSees) {
    begin(entity("monster_a", "origin=300 0 24,target=a") + entity("monster_b", "origin=-300 0 24,target=b") +
              point("info_a", "targetname=a") + point("info_b", "targetname=b"),
          block({-108, -256, 0}, {-100, 256, 512}));
    for (std::uint32_t frame = 0, next = 0; frame < 4; ++frame)
        beat_monsters_in_sight(&world, &next);
    EXPECT_THAT(events(LUNX_FIRED), ElementsAre("info_a"));
}

}  // namespace
}  // namespace levelc::test
