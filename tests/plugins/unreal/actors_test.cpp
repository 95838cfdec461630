#include "tests/plugins/unreal/levels.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using testing::ElementsAre;

std::string door(std::string_view properties) {
    return brush_actor("Mover", cuboid({0, 0, 0}, {64, 8, 128}), "Door", properties);
}

TEST(UnrealActors, LevelInfoFoldsIntoTheWorld) {
    const Converted level = convert_t3d(actor("LevelInfo", "Title=\"The \"Pit\", II\"\nAuthor=Me") + room());

    ASSERT_EQ(level.scene.entities.size(), 1U);
    EXPECT_EQ(text_of(level.entity("worldspawn"), "message"), "The 'Pit', II");
    EXPECT_EQ(text_of(level.entity("worldspawn"), "Author"), "Me");
}

TEST(UnrealActors, APlayerStartStandsAndFacesAsItDid) {
    const Converted level =
        convert_t3d(room() + actor("PlayerStart", "Location=(X=8,Y=16,Z=41)\nRotation=(Yaw=16384)") +
                    actor("PlayerStart", "Location=(Z=41)"));

    EXPECT_EQ(text_of(level.entity("info_player_start"), "origin"), "8 -16 25");
    EXPECT_EQ(text_of(level.entity("info_player_start"), "angle"), "270");
    EXPECT_EQ(text_of(level.entity("info_player_deathmatch"), "_unreal_class"), "PlayerStart");
}

TEST(UnrealActors, ALightKeepsItsReachColourAndAim) {
    const Converted level =
        convert_t3d(actor("Light",
                          "LightBrightness=128\nLightRadius=7\nLightHue=85\nLightSaturation=51\n"
                          "LightEffect=LE_StaticSpot\nLightCone=255\nRotation=(Pitch=-8192,Yaw=16384)"));
    const Entity& light = level.entity("light");

    EXPECT_EQ(number_of(light, "light").value() / number_of(light, "wait").value(), 25 * 8);
    EXPECT_EQ(text_of(light, "_color"), "0.2 1 0.2");
    EXPECT_EQ(text_of(light, "mangle"), "270 -45 0");
    EXPECT_EQ(text_of(light, "angle"), "180");
}

TEST(UnrealActors, AClassThatOnlySoundsLikeALightDoesNotShine) {
    EXPECT_EQ(text_of(convert_t3d(actor("Lightning", "")).entity("Lightning"), "light"), "0");
}

TEST(UnrealActors, AnotherActorThatShinesGetsALightBesideIt) {
    const Converted level =
        convert_t3d(actor("Torch", "LightType=LT_Flicker\nLocation=(X=8)") + actor("Flashlight", "LightRadius=9"));

    EXPECT_EQ(level.scene.entities.size(), 4U);
    EXPECT_EQ(text_of(level.entity("light"), "origin"), "8 0 0");
    EXPECT_EQ(text_of(level.entity("light"), "style"), "1");
}

TEST(UnrealActors, OnlyActorsInUncarvedRockAreKeptFromSeedingTheFlood) {
    const Converted level =
        convert_t3d(room() + actor("Inside", "Location=(Z=8)") + actor("Buried", "Location=(X=900)"));

    EXPECT_EQ(text_of(level.entity("Inside"), "_nofill"), "");
    EXPECT_EQ(text_of(level.entity("Buried"), "_nofill"), "1");
}

TEST(UnrealActors, OnlyATagThatSomethingFiresBecomesAName) {
    const Converted level = convert_t3d(actor("Trigger", "Event=GATE\nTag=Trigger") + door("Tag=\"Gate\""));

    EXPECT_EQ(text_of(level.entity("Trigger"), "target"), "Gate");
    EXPECT_EQ(text_of(level.entity("Trigger"), "targetname"), "");
    EXPECT_EQ(text_of(level.entity("func_door"), "targetname"), "Gate");
}

TEST(UnrealActors, AMoverSlidesAsFarAndAsFastAsItDid) {
    const Converted level = convert_t3d(door("KeyPos(1)=(Z=100)\nMoveTime=2\nSpeed=7"));
    const Entity& entity = level.entity("func_door");

    EXPECT_THAT(level.owners_at({4, 4, 4}), ElementsAre("func_door"));
    EXPECT_EQ(text_of(entity, "angle"), "-1");
    EXPECT_EQ(text_of(entity, "lip"), "28");
    EXPECT_EQ(text_of(entity, "speed"), "50");
}

TEST(UnrealActors, AMoverThatTurnsGetsAnOriginBrushAtItsLocation) {
    const Converted level = convert_t3d(door("KeyRot(1)=(Yaw=16384)\nLocation=(X=32,Y=64)"));

    EXPECT_EQ(text_of(level.entity("func_door_rotating"), "distance"), "-90");
    EXPECT_EQ(centre(level.solids.back().bounds), (Vec3{32, -64, 0}));
    EXPECT_EQ(level.scene.materials[level.scene.brushes.back().faces[0].material].name, "origin");
}

TEST(UnrealActors, TheProfileRenamesAndDropsClasses) {
    FakeContext context(unreal::options);
    context.set("unreal.classes", Value{.kind = Value::Kind::map,
                                        .items = {{.kind = Value::Kind::scalar, .text = "item_health", .key = "medbox"},
                                                  {.key = "PathNode"}}});
    const Converted level = convert_t3d(actor("MedBox", "HealingAmount=20") + actor("PathNode", ""), context);

    ASSERT_EQ(level.scene.entities.size(), 2U);
    EXPECT_EQ(text_of(level.entity("item_health"), "HealingAmount"), "20");
}

TEST(UnrealTextures, AConversionFileRenamesAndListsThePackagesInUse) {
    FakeContext context(unreal::options);
    const std::string text =
        room() + add(cuboid({0, 0, 0}, {8, 8, 8}), "Pack.Group.Crate") + add(cuboid({16, 0, 0}, {24, 8, 8}), "Other");
    context.add_file("level.t3d", text);
    context.add_file("names", "wall z.utx z/Wall\r\n\r\ntwo words\r\nCrate a.utx a/Crate\r\nUnused u.utx u/Unused");
    context.set("unreal.convert", "names");
    const Converted level = convert_t3d(text, context);

    EXPECT_EQ(text_of(level.entity("worldspawn"), "_tb_textures"), "a.utx;z.utx");
    EXPECT_THAT(level.textures_at({-8, -8, 0}, {0, 0, 1}), ElementsAre("z/Wall"));
    EXPECT_THAT(level.textures_at({4, 4, 8}, {0, 0, 1}), ElementsAre("a/Crate"));
    EXPECT_THAT(level.textures_at({20, 4, 8}, {0, 0, 1}), ElementsAre("Other"));
    ASSERT_THAT(context.codes(), ElementsAre("bad-conversion"));
    EXPECT_EQ(context.diagnostics[0].origin.line, 3U);
}

TEST(UnrealTextures, AMissingConversionFileIsAnError) {
    FakeContext context(unreal::options);
    context.set("unreal.convert", "absent");

    EXPECT_EQ(error_of([&] { convert_t3d(room(), context); }).code, "missing-file");
}

}  // namespace
}  // namespace levelc::test
