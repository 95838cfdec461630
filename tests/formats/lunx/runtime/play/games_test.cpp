// The expected values are those of each game's own code.
#include "tests/formats/lunx/runtime/play/playing.hpp"

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using Games = Playing;
INSTANTIATE_TEST_SUITE_P(, Games, testing::ValuesIn(all_conditions), testing::PrintToStringParamName());

/// Across the hall, 108 high.
std::string barrier(std::string_view class_name, std::string_view keys) {
    return entity(class_name, keys, block({256, -256, 0}, {264, 256, 108}));
}

std::string volume(std::string_view class_name, std::string_view keys, std::string_view texture = "trigger") {
    return entity(class_name, keys, block({-32, -32, 0}, {32, 32, 64}, texture));
}

std::string witness(std::string_view name) {
    return entity(concat("info_", name), concat("origin=0 99 64,targetname=", name));
}

TEST_P(Games, InQuakeACounterAndAButtonWithHealthIgnoreATouch) {
    begin(volume("trigger_counter", "target=a,count=1") + barrier("func_button", "health=1,target=b") + witness("a") +
          witness("b"));
    play(2, forwards);
    EXPECT_THAT(events(LUNX_FIRED), IsEmpty());
    lunx_shoot(&world);
    play(1);
    EXPECT_THAT(events(LUNX_FIRED), ElementsAre("info_b"));
}

TEST_P(Games, InQuakeASecretDoorPausesBothWaysAndIgnoresCallsMeanwhile) {
    begin(entity("func_door_secret", "targetname=s,angle=90,wait=1", block({256, -25, 0}, {281, 25, 96})));
    fire("s");
    play(1.4);  // aside until 0.5, along from 1.5 to 2.5, and back from 3.5 to 4.5
    EXPECT_THAT(offset("func_door_secret"), is_near({25, 0, 0}));
    play(2.6);
    fire("s");
    play(1.4);
    EXPECT_THAT(offset("func_door_secret"), is_near({25, 0, 0}));
    play(0.7);
    EXPECT_THAT(offset("func_door_secret"), is_near({0, 0, 0}));
}

TEST_P(Games, InSourceADoorSlidesAlongItsMovedir) {
    game = "source";
    begin(entity("func_door", "targetname=d,movedir=-90 0 0,angles=0 0 0,lip=6,wait=-1",
                 block({256, -25, 0}, {281, 25, 96})));
    fire("d");
    play(2);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 90}));
}

TEST_P(Games, InQuakeALiftWithANameCanBeFiredOnce) {
    begin(barrier("func_plat", "targetname=p"));
    for (int call = 0; call < 2; ++call) {
        fire("p");
        play(1);
        EXPECT_THAT(offset("func_plat"), is_near({0, 0, -100}));
    }
}

TEST_P(Games, InQuakeALowTriggerDoesNotKeepALiftUp) {
    begin(entity("func_plat", "height=150,spawnflags=1", block({-48, -48, 142}, {48, 48, 150})));
    play(4.5);
    EXPECT_NEAR(offset("func_plat").z, -75, 10);
}

TEST_P(Games, InQuakeAKeyFallsAndAnItemOfOnesOwnStaysUp) {
    begin(entity("item_key1", "origin=100 0 300") + entity("item_star", "origin=200 0 300"));
    EXPECT_THAT(in_map(world.things[the("item_key1")].now.offset), is_near({0, 0, 24 - 300}));
    play(1, forwards);
    EXPECT_THAT(events(LUNX_PICKED_UP), ElementsAre("item_key1"));
}

TEST_P(Games, InHalfLifeADoorOpensAtATouchByItsWholeSizeAndFiresOnArrival) {
    game = "half-life";
    begin(barrier("func_door", "angles=0 -1 0,spawnflags=512,target=a") + witness("a"));
    play(0.75, forwards);
    EXPECT_EQ(offset("func_door").z, 0);
    play(0.5, forwards);
    EXPECT_THAT(events(LUNX_FIRED), IsEmpty());
    play(6);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 108}));
    EXPECT_THAT(events(LUNX_FIRED), ElementsAre("info_a"));
}

TEST_P(Games, InHalfLifeAButtonIsUsedFromNearAndStartsASequence) {
    game = "half-life";
    begin(barrier("func_button", "spawnflags=1,target=m") + witness("a") + witness("b") +
          entity("multi_manager", "origin=0 0 99,targetname=m,b=2,a=1,a#1=3"));
    EXPECT_EQ(lunx_shoot(&world), LUNX_NONE);
    play(2, forwards);
    EXPECT_THAT(events(LUNX_FIRED), IsEmpty());
    EXPECT_EQ(lunx_shoot(&world), the("func_button"));
    play(0.5);
    for (const char* const expected : {"multi_manager", "info_a", "info_b", "info_a"}) {
        EXPECT_THAT(events(LUNX_FIRED), ElementsAre(expected));
        play(1);
    }
}

TEST_P(Games, InHalfLifeADoorSwingsAwayFromThePlayer) {
    game = "half-life";
    begin(entity("func_door_rotating", "distance=90,origin=260 -32 0", block({256, -32, 0}, {264, 32, 96})));
    play(1, forwards);
    play(1.5);
    const lunx_vec tip = lunx_posed_point(&pose(the("func_door_rotating")), in_level(260, 32, 0));
    EXPECT_THAT(in_map(tip), is_near({324, -32, 0}));
}

TEST_P(Games, InHalfLifeAPassableDoorAndAWallThatIsOffStopNobody) {
    game = "half-life";
    begin(barrier("func_door", "spawnflags=8") + barrier("func_wall_toggle", "spawnflags=1,targetname=w"));
    play(1.5, forwards);
    fire("w");
    play(2, backwards);
    EXPECT_NEAR(feet().x, 280, 0.25);
}

TEST_P(Games, InHalfLifeAPushIsACurrent) {
    game = "half-life";
    begin(volume("trigger_push", "angles=0 90 0,speed=20"));
    play(2);
    EXPECT_THAT(feet(), is_near({0, 40, 0}, 1));
}

TEST_P(Games, EachGameTakesAnotherPointOfATrainToTheCorners) {
    const std::pair<const char*, Vec3> riders[] = {
        {"quake2", {100, 100, 100}}, {"half-life", {132, 116, 104}}, {"quake3", {90, 0, 0}}};
    for (const auto& [name, rider] : riders) {
        game = name;
        begin(entity("func_train", "target=a,origin=90 0 0", block({100, 100, 100}, {164, 132, 108})) +
              entity("path_corner", "targetname=a,origin=500 0 200"));
        EXPECT_THAT(offset("func_train"), is_near(Vec3{500, 0, 200} - rider)) << name;
    }
}

TEST_P(Games, InQuake2DoorsOfATeamMoveAsOneAndATriggerMayNeedWaking) {
    game = "quake2";
    begin(barrier("func_door", "angle=-1,spawnflags=8,wait=-1,team=t,targetname=d") +
          entity("func_door", "angle=-1,wait=-1,team=t", block({700, 0, 0}, {708, 64, 58})) +
          volume("trigger_once", "spawnflags=4,targetname=wake,target=d"));
    play(1);
    EXPECT_EQ(offset("func_door").z, 0);
    fire("wake");
    play(2);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 100}));
    EXPECT_THAT(in_map(pose(the("func_door") + 1).offset), is_near({0, 0, 50}));
}

TEST_P(Games, InQuake3AJumpPadThrowsThePlayerAtItsTarget) {
    game = "quake3";
    begin(entity("trigger_push", "target=top", block({-8, -8, 0}, {8, 8, 2}, "trigger")) +
          entity("target_position", "targetname=top,origin=150 0 101"));
    play(0.55);  // a rise of 100 takes half a second
    EXPECT_NEAR(highest, 100, 1);
    EXPECT_NEAR(feet().x, 160, 12);
}

TEST_P(Games, InQuake3DoorsAreFastAndPlatformsBob) {
    game = "quake3";
    begin(barrier("func_door", "angle=-1,targetname=d,lip=0") +
          entity("func_bobbing", "phase=0.5", block({500, 0, 100}, {564, 64, 108})));
    fire("d");
    play(0.25);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 100}, 0.5));
    play(0.75);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 108}));
    EXPECT_THAT(offset("func_bobbing"), is_near({0, 0, -32}));
}

TEST_P(Games, OnlyAClipForPlayersStopsThePlayer) {
    begin("", block({100, -256, 0}, {108, 256, 128}, "common/botclip") +
                  block({200, -256, 0}, {208, 256, 128}, "clip_mon") +
                  block({300, -256, 0}, {308, 256, 128}, "common/clip"));
    play(2, forwards);
    EXPECT_NEAR(feet().x, 284, 0.25);
}

TEST_P(Games, APatchIsAFloorOfFewBrushes) {
    // Flat, but with its image so bent that it is cut into many cells.
    begin("",
          "{\npatchDef2\n{\nramp\n( 3 3 0 0 0 )\n(\n( ( 32 -64 0 0 0 ) ( 32 0 0 0 9 ) ( 32 64 0 0 2 ) )\n"
          "( ( 132 -64 50 9 0 ) ( 132 0 50 1 1 ) ( 132 64 50 9 2 ) )\n"
          "( ( 232 -64 100 2 0 ) ( 232 0 100 2 9 ) ( 232 64 100 2 2 ) )\n)\n}\n}\n");
    EXPECT_EQ(lunx_count(&level, LUNX_BRUSHES), 6U + 1);
    play(1, forwards);
    EXPECT_NEAR(highest, 100, 0.5);
}

TEST_P(Games, ALiquidHasItsKindBesideTheBitThatAllHave) {
    begin("", block({100, 0, 0}, {150, 50, 50}, "*water") + block({200, 0, 0}, {250, 50, 50}, "*slime") +
                  block({300, 0, 0}, {350, 50, 50}, "*lava1"));
    const auto contents_at = [&](int x) {
        const lunx_box point{in_level(x, 25, 25), in_level(x, 25, 25)};
        return lunx_trace(&level, nullptr, &point, {}, LUNX_LIQUID).inside;
    };
    EXPECT_EQ(contents_at(125), LUNX_LIQUID);
    EXPECT_EQ(contents_at(225), LUNX_LIQUID | LUNX_SLIME);
    EXPECT_EQ(contents_at(325), LUNX_LIQUID | LUNX_LAVA);
}

TEST_P(Games, APortedDoorTurnsFromTheAnglesItWasBuiltAt) {
    begin(entity("func_door_rotating", "targetname=d,wait=-1,origin=300 0 100,_built_angles=0 90 0,_key_angles=90 90 0",
                 block({296, 0, 96}, {304, 64, 104})));
    fire("d");
    play(1);  // it points along Y, and pitches down
    EXPECT_THAT(in_map(lunx_posed_point(&pose(the("func_door_rotating")), in_level(300, 64, 100))),
                is_near({300, 0, 36}));
}

TEST_P(Games, AProfileNamesTheStart) {
    options = "--set game.starts.match=hero";
    begin(entity("hero", "origin=400 100 24,angle=90"));
    EXPECT_THAT(feet(), is_near({400, 100, 0}));
    EXPECT_EQ(world.player.yaw, 0x4000);
}

}  // namespace
}  // namespace levelc::test
