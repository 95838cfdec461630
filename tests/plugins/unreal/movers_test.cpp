#include "tests/plugins/unreal/levels.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The brush of `mover` is 64 by 8 by 128, from the mover's Location.
class UnrealMovers : public testing::Test {
protected:
    Converted convert(const std::string& text) { return convert_t3d(text, context); }

    FakeContext context{unreal::options};
};

TEST_F(UnrealMovers, ADoorSlidesAsFarAndAsFastAsItDid) {
    const Converted level = convert(mover("KeyPos(1)=(Z=100)\nMoveTime=2\nSpeed=7"));

    EXPECT_THAT(level.owners_at({4, 4, 4}), ElementsAre("func_door"));
    EXPECT_EQ(level.keys("func_door", "angle lip speed wait"), "-1|28|50|4");
    EXPECT_THAT(context.codes(), IsEmpty());
}

TEST_F(UnrealMovers, ALipOfNothingIsNotLeftToQuakesDefault) {
    EXPECT_EQ(convert(mover("KeyPos(1)=(Z=128)")).keys("func_door", "lip"), "0.001");
}

TEST_F(UnrealMovers, ADoorSavedOpenIsBuiltClosedAndStartsOpen) {
    const Converted level = convert(mover("KeyNum=1\nKeyPos(1)=(Z=200)\nLocation=(Z=200)"));

    EXPECT_EQ(level.solids.at(0).bounds.min.z, 0);
    EXPECT_EQ(level.keys("func_door", "angle lip spawnflags"), "-1|-72|1");
}

TEST_F(UnrealMovers, AToggleStaysUntilItIsFiredAgain) {
    const Converted level =
        convert(mover("KeyPos(1)=(Y=32)\nInitialState=TriggerToggle\nTag=T") + actor("Trigger", "Event=T"));

    EXPECT_EQ(level.keys("func_door", "angle wait spawnflags targetname"), "270|-1|36|T");
}

TEST_F(UnrealMovers, ALiftIsBuiltAtTheTop) {
    const Converted level = convert(mover("KeyPos(1)=(Z=512)\nMoveTime=2\nInitialState=\"StandOpenTimed\""));

    EXPECT_EQ(level.keys("func_plat", "height speed"), "512|256");
    EXPECT_EQ(level.solids.at(0).bounds.min.z, 512);
}

TEST_F(UnrealMovers, ALiftThatGoesDownIsADoorWithATriggerOnTop) {
    const Converted level = convert(mover("KeyPos(1)=(Z=-512)\nInitialState=StandOpenTimed"));

    EXPECT_THAT(level.owners_at({32, 4, 132}), ElementsAre("trigger_multiple"));
    EXPECT_EQ(level.keys("func_door", "angle targetname"), "-2|" + level.keys("trigger_multiple", "target"));
}

TEST_F(UnrealMovers, APathWithABendIsATrainThatTakesTheSameTimeForEachLeg) {
    const Converted level = convert(mover("NumKeys=3\nKeyPos(1)=(Z=128)\nKeyPos(2)=(X=256,Z=128)"));

    EXPECT_EQ(level.keys("path_corner", "origin speed wait"),
              "0 -8 0|128|-1, 0 -8 128|256|0.001, 256 -8 128|256|4, 0 -8 128|128|0.001");
    EXPECT_EQ(level.keys("path_corner", "target"), "mover1_1, mover1_2, mover1_3, mover1_0");
    EXPECT_EQ(level.keys("func_train", "target"), "mover1_0");
}

TEST_F(UnrealMovers, ALoopGoesFromItsLastKeyFrameToItsFirst) {
    const Converted level = convert(mover("NumKeys=3\nKeyPos(1)=(X=30)\nKeyPos(2)=(X=30,Z=40)", "LoopMover"));

    EXPECT_EQ(level.keys("path_corner", "speed wait"), "30|0.001, 40|0.001, 50|0.001");
    EXPECT_EQ(level.keys("func_train", "targetname"), "");
}

TEST_F(UnrealMovers, ADoorThatTurnsGetsAnOriginBrushAtItsLocation) {
    const Converted level = convert(mover("KeyRot(1)=(Yaw=16384)\nLocation=(X=32,Y=64)"));

    EXPECT_EQ(level.keys("func_door_rotating", "distance speed spawnflags"), "-90|90|");
    EXPECT_EQ(centre(level.solids.back().bounds), (Vec3{32, -64, 0}));
    EXPECT_EQ(level.scene.materials[level.scene.brushes.back().faces[0].material].name, "origin");
}

TEST_F(UnrealMovers, AHatchPitchesAboutTheAxisThatItsYawGivesIt) {
    // It faces Unreal's +Y, which is Quake's -Y, and lifts its nose: a negative turn about X.
    const Converted level = convert(mover("Rotation=(Yaw=16384)\nKeyRot(1)=(Pitch=8192)"));

    EXPECT_EQ(level.keys("func_door_rotating", "distance spawnflags"), "-45|64");
    EXPECT_THAT(context.codes(), IsEmpty());
}

TEST_F(UnrealMovers, AMirroredDoorSwingsTheOtherWay) {
    EXPECT_EQ(convert(mover("KeyRot(1)=(Yaw=16384)\nPostScale=(Scale=(X=-1))")).keys("func_door_rotating", "distance"),
              "90");
}

TEST_F(UnrealMovers, AFanKeepsTurning) {
    const Converted level = convert(mover("RotateRate=(Yaw=8192)", "RotatingMover"));

    EXPECT_EQ(level.keys("func_rotating", "speed spawnflags"), "45|3");  // on, and in reverse
    EXPECT_EQ(convert(mover("Physics=PHYS_Rotating\nbFixedRotationDir=True\nRotationRate=(Roll=8192)"))
                  .keys("func_rotating", "speed spawnflags"),
              "45|5");  // on, and about X
}

TEST_F(UnrealMovers, WhatQuakeCannotDoIsWarnedOfAndKeptInKeys) {
    const Converted level = convert(mover("KeyPos(1)=(Z=64)\nKeyRot(1)=(Yaw=16384)"));

    EXPECT_EQ(level.keys("func_door", "lip _built_angles _key_angles"), "64|0 0 0|0 -90 0");
    EXPECT_THAT(context.codes(), ElementsAre("mover-simplified"));
}

TEST_F(UnrealMovers, AClassChosenByTheProfileGetsTheKeysOfADoor) {
    context.set("unreal.classes", Value{.kind = Value::Kind::map,
                                        .items = {{.kind = Value::Kind::scalar, .text = "func_door", .key = "Mover"}}});
    const Converted level = convert(mover("KeyPos(1)=(Z=100)\nInitialState=StandOpenTimed"));

    EXPECT_EQ(level.keys("func_door", "angle lip"), "-1|28");
    EXPECT_EQ(level.solids.at(0).bounds.min.z, 0);
}

}  // namespace
}  // namespace levelc::test
