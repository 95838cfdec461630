// A file without parts, as levelc 1.1 wrote them, plays by the rules of that release's manual.
#include "tests/formats/lunx/runtime/play/playing.hpp"

namespace levelc::test {
namespace {

using testing::ElementsAre;

class OldFiles : public Playing {
protected:
    void SetUp() override { keeps_parts = false; }
};
INSTANTIATE_TEST_SUITE_P(, OldFiles, testing::ValuesIn(all_conditions), testing::PrintToStringParamName());

TEST_P(OldFiles, HaveQuakesLocksAndSkillsWhateverTheGame) {
    game = "quake2";
    begin(entity("func_door", "angle=-1,spawnflags=8", block({256, -256, 0}, {264, 256, 108})) +
          entity("func_wall", "spawnflags=512", block({64, -256, 0}, {72, 256, 128})) +
          entity("item_key2", "origin=-200 0 24") + entity("item_key1", "origin=-100 0 200"));
    play(2, forwards);
    EXPECT_THAT(events(LUNX_LOCKED), ElementsAre("func_door"));
    play(2, backwards);
    EXPECT_EQ(world.keys, LUNX_GOLD_KEY);
    play(5, forwards);
    EXPECT_THAT(offset("func_door"), is_near({0, 0, 100}));
}

TEST_P(OldFiles, HaveSecretDoorsAndTrainsThatDoNotPause) {
    begin(entity("func_door_secret", "angle=90", block({256, -25, 0}, {281, 25, 96})) +
          entity("func_train", "target=a", block({500, 100, 300}, {564, 164, 308})) +
          entity("path_corner", "targetname=a,target=b,origin=500 100 300") +
          entity("path_corner", "targetname=b,target=c,origin=550 100 300,speed=20,pathtarget=s") +
          entity("path_corner", "targetname=c,origin=550 100 400") + entity("info_bell", "targetname=s,origin=0 0 64"));
    lunx_shoot(&world);
    play(1);
    EXPECT_THAT(offset("func_door_secret"), is_near({25, 25, 0}));
    EXPECT_THAT(offset("func_train"), is_near({50, 0, 10}));
    EXPECT_THAT(events(LUNX_FIRED), ElementsAre("info_bell"));
}

TEST_P(OldFiles, HaveLiftsRotorsTeleportersAndSprings) {
    begin(entity("func_plat", "height=50", block({-400, 0, 92}, {-300, 100, 100})) +
          entity("func_rotating", "speed=-45", block({-400, -200, 92}, {-300, -100, 100})) +
          entity("trigger_teleport", "target=end", block({-32, -32, 0}, {32, 32, 64}, "trigger")) +
          entity("info_teleport_destination", "targetname=end,origin=600 0 0") +
          entity("trigger_push", "angle=-1,speed=60,spawnflags=1", block({590, -8, 0}, {700, 8, 8}, "trigger")));
    play(2);
    EXPECT_THAT(offset("func_plat"), is_near({0, 0, -50}));
    EXPECT_THAT(in_map(lunx_posed_point(&pose(the("func_rotating")), in_level(-300, -150, 96))),
                is_near({-350, -200, 96}));
    EXPECT_NEAR(feet().x, 600, 16);
    EXPECT_NEAR(highest, 600.0 * 600 / (2 * 800), 4);
}

}  // namespace
}  // namespace levelc::test
