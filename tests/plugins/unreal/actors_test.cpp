#include "tests/plugins/unreal/levels.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using testing::ElementsAre;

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

TEST(UnrealActors, AStockTorchShinesAndTheProfileCanDescribeAGamesOwn) {
    const Value lit{.kind = Value::Kind::scalar, .text = "LT_Steady", .key = "LightType"};
    FakeContext context(unreal::options);
    context.set("unreal.defaults", Value{.kind = Value::Kind::map,
                                         .items = {{.kind = Value::Kind::map, .items = {lit}, .key = "Brazier"}}});

    EXPECT_EQ(text_of(convert_t3d(actor("TorchFlame", "")).entity("light"), "light"), "125");  // 40 of the usual 64
    EXPECT_EQ(text_of(convert_t3d(actor("TorchFlame", "LightBrightness=64")).entity("light"), "light"), "200");
    EXPECT_EQ(convert_t3d(actor("TorchFlame", "LightType=LT_None")).count("light"), 0U);
    EXPECT_EQ(convert_t3d(actor("Brazier", ""), context).count("light"), 1U);
}

TEST(UnrealActors, TheMainZonesAmbientLightIsTheLevelsAndABrighterZoneGetsItsOwn) {
    const std::string inside = "Region=(Zone=ZoneInfo'MyLevel.ZoneInfo0',iLeaf=3)";
    const Converted level =
        convert_t3d(actor("SkyZoneInfo", "AmbientBrightness=90\nLocation=(Z=900)") +
                    actor("ZoneInfo", "AmbientBrightness=20\nAmbientSaturation=0") + actor("PathNode", inside));

    EXPECT_EQ(text_of(level.entity("worldspawn"), "_minlight"), "20");
    EXPECT_EQ(text_of(level.entity("worldspawn"), "_minlight_color"), "1 0 0");
    EXPECT_EQ(level.keys("light", "origin light delay"), "0 0 900|90|4");
}

TEST(UnrealTriggers, OnlyATagThatSomethingFiresBecomesAName) {
    const Converted level = convert_t3d(actor("Trigger", "Event=GATE\nTag=Trigger") + mover("Tag=\"Gate\""));

    EXPECT_EQ(level.keys("trigger_multiple", "target targetname wait"), "Gate||1");
    EXPECT_EQ(text_of(level.entity("func_door"), "targetname"), "Gate");
}

TEST(UnrealTriggers, ATriggerIsAsLargeAsItsCollisionCylinder) {
    const Converted level =
        convert_t3d(actor("Trigger", "Location=(X=100,Y=50)\nCollisionRadius=80\nbTriggerOnceOnly=True") +
                    actor("TimedTrigger", ""));

    ASSERT_EQ(level.solids.size(), 1U);
    EXPECT_EQ(level.solids[0].bounds.min, (Vec3{20, -130, -40}));
    EXPECT_EQ(level.solids[0].bounds.max, (Vec3{180, 30, 40}));
    EXPECT_THAT(level.owners_at({100, 50, 0}), ElementsAre("trigger_once"));
}

TEST(UnrealTriggers, ADispatcherFiresEachEventAfterTheDelaysSoFar) {
    const Converted level =
        convert_t3d(actor("Dispatcher", "Tag=Go\nOutEvents(0)=A\nOutEvents(2)=B\nOutDelays(0)=1\nOutDelays(2)=0.5") +
                    actor("Trigger", "Event=go") + actor("Bell", "Tag=A") + actor("Horn", "Tag=B"));

    EXPECT_EQ(level.keys("trigger_relay", "targetname target delay"), "Go|A|1, Go|B|1.5");
    EXPECT_EQ(text_of(level.entity("Horn"), "targetname"), "B");
}

TEST(UnrealTriggers, TeleportersThatLeadToEachOtherPutThePlayerDownClearOfThemselvesAndOfWalls) {
    const Converted level = convert_t3d(room() + actor("Teleporter", "Tag=A\nURL=\"b\"\nLocation=(Z=40)") +
                                        actor("Teleporter", "Tag=B\nURL=\"a\"\nLocation=(X=230,Z=40)"));

    EXPECT_EQ(level.keys("trigger_teleport", "target targetname"), "B|, A|");
    // The radius is 18, Quake's player reaches 16, and 4 are to spare.
    EXPECT_EQ(level.keys("info_teleport_destination", "targetname origin"), "A|38 0 8, B|230 38 8");
}

TEST(UnrealTriggers, ATeleporterToAnotherLevelChangesTheLevel) {
    EXPECT_EQ(convert_t3d(actor("Teleporter", "URL=\"Dig#Start?peer\"")).keys("trigger_changelevel", "map"), "Dig");
}

TEST(UnrealTriggers, AKickerPushes) {
    EXPECT_EQ(convert_t3d(actor("Kicker", "KickVelocity=(Z=900)")).keys("trigger_push", "angle speed"), "-1|90");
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

std::vector<Material> materials_in_use(const Converted& level) {
    std::map<std::string, Material> used;
    for (const Brush& brush : level.scene.brushes)
        for (const BrushFace& face : brush.faces)
            if (const Material& material = level.scene.materials[face.material]; material.plain_name)
                used[material.name] = material;
    std::vector<Material> sorted;
    sorted.reserve(used.size());
    for (const auto& [name, material] : used)
        sorted.push_back(material);
    return sorted;
}

auto is_material(const std::string& name, const std::string& image, Look look) {
    return testing::AllOf(testing::Field(&Material::name, name), testing::Field(&Material::image_name, image),
                          testing::Field(&Material::surface, testing::Field(&Surface::look, look)));
}

TEST(UnrealTextures, ANameIsPlainAndGivesWayToAToolThatTheLevelUses) {
    const std::string crates =
        add(cuboid({0, 0, 0}, {8, 8, 8}), "Trigger") + add(cuboid({16, 0, 0}, {24, 8, 8}), "SkyWall");

    EXPECT_THAT(materials_in_use(convert_t3d(crates)), ElementsAre(is_material("SkyWall", "SkyWall", Look::opaque),
                                                                   is_material("Trigger", "Trigger", Look::opaque)));
    EXPECT_EQ(materials_in_use(convert_t3d(crates + actor("Trigger", ""))).at(1).name, "texture.Trigger");
}

TEST(UnrealTextures, AMaskedSheetHasHolesEvenIfAWallHasItsTexture) {
    const Converted level = convert_t3d(add({{{0, 0, 64}, {64, 0, 64}, {64, 64, 64}}}, "P.G.Bars", "PolyFlags=10") +
                                        add(cuboid({0, 0, 0}, {8, 8, 8}), "P.G.Bars"));

    EXPECT_THAT(materials_in_use(level), ElementsAre(is_material("P.G.Bars", "P/G/Bars", Look::opaque),
                                                     is_material("masked.P.G.Bars", "P/G/{Bars", Look::cutout)));
}

TEST(UnrealTextures, AMissingConversionFileIsAnError) {
    FakeContext context(unreal::options);
    context.set("unreal.convert", "absent");

    EXPECT_EQ(error_of([&] { convert_t3d(room(), context); }).code, "missing-file");
}

}  // namespace
}  // namespace levelc::test
