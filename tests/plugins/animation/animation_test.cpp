// tests/checks/unreal.sh also plays whole files' animations, and compares them with the levels' key frames.
#include "plugins/models/gltf/animation.hpp"

#include "framework/game/movers.hpp"
#include "framework/game/options.hpp"
#include "plugins/models/gltf/tracks.hpp"
#include "tests/support/fake_context.hpp"

#include <levelc/bytes.hpp>
#include <levelc/entity.hpp>

#include <gmock/gmock.h>

namespace levelc::gltf {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The first entity added has brushes of 64 by 16 by 128, from 0 0 0.
class Animation : public testing::Test {
protected:
    void add(std::string class_name, std::vector<Property> keys) {
        scene.entities.push_back({.class_name = std::move(class_name), .properties = std::move(keys)});
    }

    std::vector<Mover> movers() const {
        test::FakeContext context(game::rule_keys());
        return game::movers_of(scene, game::rules_of(context, true).movers, "");
    }

    /// Each as "time: offset / angles", in whole numbers.
    std::vector<std::string> poses() const {
        const auto whole = [](const Vec3& v) {
            return concat(std::lround(v.x), ' ', std::lround(v.y), ' ', std::lround(v.z));
        };
        std::vector<std::string> texts;
        for (const Mover& mover : movers())
            for (const Pose& pose : track_of(mover))
                texts.push_back(concat(std::lround(pose.time), ": ", whole(pose.offset), " / ", whole(pose.angles)));
        return texts;
    }

    Document written() {
        scene.behaviour.movers = movers();
        Document document;
        add_animations(document, scene, std::array{EntityNode{0, 7, "it"}});
        return document;
    }

    Scene scene{.records = {{.bounds = {{0, 0, 0}, {64, 16, 128}}}}};
};

TEST_F(Animation, ADoorTravelsItsSizeLessItsLipWaitsAndReturns) {
    add("func_door", {{"angle", "-1"}, {"speed", "60"}});

    EXPECT_THAT(poses(),
                ElementsAre("0: 0 0 0 / 0 0 0", "2: 0 0 120 / 0 0 0", "5: 0 0 120 / 0 0 0", "7: 0 0 0 / 0 0 0"));
}

TEST_F(Animation, ADoorThatStartsOpenAndStaysOnlyCloses) {
    add("func_door", {{"angle", "180"}, {"lip", "-36"}, {"wait", "-1"}, {"spawnflags", "1"}});

    EXPECT_THAT(poses(), ElementsAre("0: -100 0 0 / 0 0 0", "1: 0 0 0 / 0 0 0"));
}

TEST_F(Animation, ALiftRestsBelowWhereItWasBuilt) {
    add("func_plat", {{"height", "300"}});

    EXPECT_THAT(poses(),
                ElementsAre("0: 0 0 -300 / 0 0 0", "2: 0 0 0 / 0 0 0", "5: 0 0 0 / 0 0 0", "7: 0 0 -300 / 0 0 0"));
}

TEST_F(Animation, ALiftWithANameWaitsAtTheTop) {
    add("func_plat", {{"height", "300"}, {"targetname", "up"}});

    EXPECT_THAT(poses(),
                ElementsAre("0: 0 0 0 / 0 0 0", "2: 0 0 -300 / 0 0 0", "3: 0 0 -300 / 0 0 0", "5: 0 0 0 / 0 0 0"));
}

TEST_F(Animation, ADoorThatNeedsAKeyStaysOpen) {
    add("func_door", {{"angle", "-1"}, {"speed", "60"}, {"spawnflags", "8"}});

    EXPECT_THAT(poses(), ElementsAre("0: 0 0 0 / 0 0 0", "2: 0 0 120 / 0 0 0"));
}

TEST_F(Animation, ASecretDoorDrawsAsidePausesAndThenSlides) {
    add("func_door_secret", {{"speed", "16"}, {"spawnflags", "1"}});

    EXPECT_THAT(poses(),
                ElementsAre("0: 0 0 0 / 0 0 0", "1: 0 -16 0 / 0 0 0", "2: 0 -16 0 / 0 0 0", "6: 64 -16 0 / 0 0 0"));
}

TEST_F(Animation, FlagsChooseTheAxisAndTheWayOfATurn) {
    add("func_door_rotating", {{"speed", "45"}, {"wait", "-1"}, {"spawnflags", "66"}});

    EXPECT_THAT(poses(), ElementsAre("0: 0 0 0 / 0 0 0", "2: 0 0 0 / 0 0 -90"));
}

TEST_F(Animation, ATrainFollowsItsPathOnceAtEachCornersSpeed) {
    add("func_train", {{"target", "a"}});
    add("path_corner", {{"targetname", "a"}, {"target", "b"}, {"origin", "100 0 0"}});
    add("path_corner", {{"targetname", "b"}, {"target", "a"}, {"origin", "300 0 0"}, {"wait", "5"}, {"speed", "50"}});

    EXPECT_THAT(poses(), ElementsAre("0: 100 0 0 / 0 0 0", "0: 100 0 0 / 0 0 0", "2: 300 0 0 / 0 0 0",
                                     "7: 300 0 0 / 0 0 0", "11: 100 0 0 / 0 0 0"));
}

TEST_F(Animation, KeysAreInMapUnitsWhateverTheProfilesTransform) {
    add("func_door", {{"angle", "-1"}, {"speed", "60"}, {"wait", "-1"}});
    scene.scale = 0.5;
    scene.up = UpAxis::y;

    // Two times, then two translations.
    const Document document = written();
    ByteReader floats(document.buffer, 0);
    for (const float expected : {0.0F, 2.0F, 0.0F, 0.0F, 0.0F, 0.0F, 60.0F, 0.0F})
        EXPECT_NEAR(floats.get<float>(), expected, 1e-4);
}

TEST_F(Animation, AWholeTurnIsCutIntoStepsThatAPlayerCannotTakeTheShortWay) {
    add("func_rotating", {});

    EXPECT_THAT(to_gltf(written()), testing::AllOf(HasSubstr("\"rotation\""), HasSubstr("\"count\":9")));
}

TEST_F(Animation, WhatNeverMovesHasNone) {
    add("func_train", {{"target", "nowhere"}});
    EXPECT_THAT(poses(), IsEmpty());

    scene.entities[0] = {.class_name = "func_door", .properties = {{"lip", "64"}}};
    EXPECT_EQ(written().animations.size(), 0U);
}

}  // namespace
}  // namespace levelc::gltf
