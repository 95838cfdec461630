// Which light gets to a face. The expected totals are the formulas of docs/light.md, worked out by hand.
#include "tests/framework/light/baked.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

/// The colour in the middle of a small table's top, at (0, 0, 32) in a wide room.
std::array<double, 3> light_on_table(std::string_view world_keys, const std::string& entities,
                                     const std::string& brushes = "", std::string_view ceiling = "wall",
                                     std::string_view game = "") {
    FakeContext context = level_context();
    context.set("game.name", std::string(game));
    context.set("light.spacing", "256");  // the room's own faces need no detail
    const std::string world = room({-512, -512, 0}, {512, 512, 256}, ceiling) + block({-8, -8, 0}, {8, 8, 32}, "table");
    const Scene scene =
        baked(entity("worldspawn", world_keys, world + brushes) + entities + entity("info_null", "origin=-400 -400 64"),
              context);
    const Vec3 color = color_at(scene, {0, 0, 32});
    return {color.x, color.y, color.z};
}

/// A total of 256 shows the texture unchanged. Colours are rounded, and the light curves a little across the table.
auto is_total(double red, double green, double blue) {
    const auto shown = [](double total) { return testing::DoubleNear(std::min(total, 256.0) * 255 / 256, 1); };
    return testing::ElementsAre(shown(red), shown(green), shown(blue));
}
auto is_total(double grey) { return is_total(grey, grey, grey); }

/// 200 units from the table, at a cosine of 0.6: the usual factor for its angle is 0.5 + 0.5 * 0.6.
std::string lamp(std::string_view keys) { return entity("light", concat("origin=-160 0 152,", keys)); }

TEST(Light, FollowsTheFalloffFormulas) {
    EXPECT_THAT(light_on_table("", lamp("")), is_total((300 - 200) * 0.8));
    EXPECT_THAT(light_on_table("", lamp("wait=0.5")), is_total((300 - 100) * 0.8));
    EXPECT_THAT(light_on_table("", lamp("delay=1")), is_total(128 * 300 / 200.0 * 0.8));
    EXPECT_THAT(light_on_table("", lamp("delay=2")), is_total(128 * 128 * 300 / 40000.0 * 0.8));
    EXPECT_THAT(light_on_table("", lamp("delay=3,light=90")), is_total(90 * 0.8));
    EXPECT_THAT(light_on_table("", lamp("delay=4,light=90") + lamp("")), is_total(90));
    EXPECT_THAT(light_on_table("", lamp("delay=5")), is_total(128 * 128 * 300 / (328.0 * 328) * 0.8));
    EXPECT_THAT(light_on_table("", lamp("_falloff=400")), is_total(150 * 0.8));
    EXPECT_THAT(light_on_table("", lamp("_anglescale=1")), is_total(100 * 0.6));
}

TEST(Light, AddsColoursUpToWhite) {
    EXPECT_THAT(light_on_table("", lamp("_color=1 0.5 0") + lamp("_color=0 0 255")), is_total(80, 40, 80));
    EXPECT_THAT(light_on_table("", lamp("") + lamp("light=-250")), is_total(80 - 40));
    EXPECT_THAT(light_on_table("", lamp("light=900")), is_total(256));
    EXPECT_THAT(light_on_table("", lamp("") + lamp("light=0,delay=3")), is_total(80));
    EXPECT_THAT(light_on_table("_range=1", lamp("")), is_total(160));
    EXPECT_THAT(light_on_table("", lamp("") + lamp("targetname=later,spawnflags=1")), is_total(80));
}

TEST(Light, LeavesOnlyTheMinimumInShadow) {
    const Vec3 min{-90, -40, 0}, max{-80, 40, 200};
    EXPECT_THAT(light_on_table("_minlight=20", lamp(""), block(min, max)), is_total(20));
    EXPECT_THAT(light_on_table("_minlight=20", lamp("") + entity("func_detail", "", block(min, max))), is_total(20));
    EXPECT_THAT(light_on_table("_minlight=20", lamp("") + entity("func_door", "", block(min, max))), is_total(80));
    EXPECT_THAT(light_on_table("_minlight=20", lamp(""), block(min, max, "{grate")), is_total(80));
}

TEST(Light, KeepsASpotlightToItsCone) {
    EXPECT_THAT(light_on_table("", lamp("mangle=0 -37 0")), is_total(80));
    EXPECT_THAT(light_on_table("", lamp("mangle=0 -90 0")), is_total(0));
    EXPECT_THAT(light_on_table("", lamp("mangle=0 -90,angle=10,_cone=60")), is_total(80));
}

TEST(Light, ComesFromTheSunAndTheDomeOnlyThroughSky) {
    const std::string sun = "_sunlight=200,_sunlight_mangle=0 -30 0";
    EXPECT_THAT(light_on_table(sun, "", "", "sky1"), is_total(200 * (0.5 + 0.5 * 0.5)));
    EXPECT_THAT(light_on_table(sun, ""), is_total(0));
    EXPECT_THAT(light_on_table(sun, "", block({-90, -40, 0}, {-80, 40, 200}), "sky1"), is_total(0));
    // The walls hide the dome below about 21 of its 75 degrees, and the mean sine of the rest is 0.716.
    // Each of its rays brings about 3.
    const double dome = 200 * (54.0 / 75) * (0.5 + 0.5 * 0.716);
    EXPECT_NEAR(light_on_table("_sunlight2=200", "", "", "sky1")[0], dome, 7);
    EXPECT_NEAR(light_on_table("", entity("light", "_sunlight2=1,light=200"), "", "sky1")[0], dome, 7);
}

TEST(Light, ComesFromEverySun) {
    const std::string suns =
        entity("light", "origin=0 0 40,_sun=1,light=100") + entity("light_environment", "light=255 0 0 80,pitch=-30");
    EXPECT_THAT(light_on_table("_sunlight=20", suns, "", "sky1"), is_total(20 + 100 + 80 * 0.75, 120, 120));
}

TEST(Light, ReachesWallsParallelToTheSunAndUndersidesFromTheLowerDome) {
    const auto under = [](std::string_view keys) {
        FakeContext context = level_context();
        std::string sky = room({-256, -256, -256}, {256, 256, 256});
        for (std::size_t at = 0; (at = sky.find("wall", at)) != std::string::npos;)
            sky.replace(at, 4, "sky1");
        return baked(
            entity("worldspawn", keys, sky + block({-8, -8, -8}, {8, 8, 8})) + entity("info_null", "origin=99 0 0"),
            context);
    };
    EXPECT_NEAR(color_at(under("_sunlight=200"), {8, 0, 0}, {1, 0, 0}).x, 100, 1);
    const Scene scene = under("_sunlight3=200");
    EXPECT_NEAR(color_at(scene, {0, 0, -8}, {0, 0, -1}).x, 200 * (0.5 + 0.5 * 0.566), 2);  // the mean sine up to 75
    EXPECT_EQ(color_at(scene, {0, 0, 8}).x, 0);
}

TEST(Light, ShadowKeysOverruleAnEntitysClass) {
    const auto behind = [](std::string_view name, std::string_view keys) {
        return light_on_table("", lamp("") + entity(name, keys, block({-90, -40, 0}, {-80, 40, 200})));
    };
    EXPECT_THAT(behind("func_detail", "_shadow=-1"), is_total(80));
    EXPECT_THAT(behind("func_door", "_shadow=1"), is_total(0));
    EXPECT_THAT(behind("func_detail_illusionary", ""), is_total(80));
    EXPECT_THAT(behind("func_detail_illusionary", "_shadow=1"), is_total(0));
}

TEST(Light, GetsThroughTheHolesOfACutout) {
    const auto under_bars = [](std::uint32_t solid_of_four) {
        FakeContext context = level_context();
        Image& bars = context.images["{bars"] = Image{4, 1};
        for (std::uint32_t x = 0; x < 4; ++x)
            bars.rgba.insert(bars.rgba.end(), {9, 9, 9, static_cast<std::uint8_t>(x < solid_of_four ? 255 : 0)});
        const std::string hall = room({0, 0, 0}, {256, 256, 256}, "sky1") + block({0, 0, 99}, {256, 256, 100}, "{bars");
        const Scene scene =
            baked(entity("worldspawn", "_sunlight=200", hall) + entity("info_null", "origin=9 9 9"), context);
        return color_at(scene, {128, 128, 0}).x;
    };
    EXPECT_NEAR(under_bars(0), 200, 1);
    EXPECT_NEAR(under_bars(1), 150, 15);
    EXPECT_EQ(under_bars(4), 0);
}

TEST(Light, AGroupsMinimumLiftsOnlyItsOwnPartOfAFloor) {
    FakeContext context = level_context();
    const std::string world = room({-512, -256, -64}, {512, 256, 256}) + block({-512, -256, -64}, {0, 256, 0});
    const Scene scene = baked(entity("worldspawn", "_minlight=20", world) +
                                  entity("func_group", "_minlight=120", block({0, -256, -64}, {512, 256, 0})) +
                                  entity("info_null", "origin=9 9 9"),
                              context);
    EXPECT_NEAR(color_at(scene, {-300, 0, 0}).x, 20, 8);
    EXPECT_NEAR(color_at(scene, {300, 0, 0}).x, 120, 8);
}

std::array<double, 3> light_in(std::string_view game, std::string_view world_keys, const std::string& entities,
                               const std::string& brushes = "", std::string_view ceiling = "wall") {
    return light_on_table(concat("_bounce=0,", world_keys), entities, brushes, ceiling, game);
}

TEST(Light, InQuake3FallsOffWithTheSquareAndIsShownFourTimesAsBright) {
    EXPECT_THAT(light_in("quake3", "", lamp("")), is_total(4 * 7500 * 300 / (200.0 * 200) * 0.6));
    EXPECT_THAT(light_in("quake3", "", lamp("light=100,spawnflags=2")), is_total(4 * 7500 * 100 / (200.0 * 200)));
    EXPECT_THAT(light_in("quake3", "", lamp("light=256,spawnflags=1,targetname=a")),
                is_total(4 * (256 * 7500 / 8000.0 - 200)));
    EXPECT_THAT(light_in("quake3", "", lamp("_color=0.5 0.25 0")), is_total(135, 67.5, 0)) << "only the hue counts";
}

TEST(Light, InQuake3TheAmbientAddsToTheLamps) {
    EXPECT_THAT(light_in("quake3", "ambient=10,_color=1 0 1", lamp("")), is_total(175, 135, 175));
}

TEST(Light, InQuake2HasTwiceTheRangeAndAMinimumOutOfOne) {
    EXPECT_THAT(light_in("quake2", "", lamp("")), is_total(2 * (300 - 200) * 0.8));
    EXPECT_THAT(light_in("quake2", "_minlight=0.25", ""), is_total(64));
}

/// What hlrad stores for a total, in this file's totals.
double in_half_life(double total) { return 2 * 255 * std::pow(2 * total / 255, 0.55); }

TEST(Light, InHalfLifeGrowsWithTheCubeOfTheStrength) {
    const double total = 200.0 * 200 * 200 / 10 / (200 * 200) * 0.6;
    EXPECT_THAT(light_in("half-life", "", lamp("_light=255 255 255 200")), is_total(in_half_life(total)));
    EXPECT_THAT(light_in("half-life", "", lamp("_light=200 200 200,_fade=2")), is_total(in_half_life(total / 2)));
}

TEST(Light, InHalfLifeComesFromTheTexturesThatEntitiesName) {
    // A panel of 32 by 32, 128 above the table. A texture without an image is half white, and reflects 0.7 * 0.5^1.76.
    const std::string panel = block({-16, -16, 161}, {16, 16, 162}, "lamp");
    const double disc = 32 * 32 / std::numbers::pi,
                 total = 5000 * 0.7 * std::pow(0.5, 1.76) * disc / (128 * 128 + disc);
    const auto near = testing::Each(testing::DoubleNear(in_half_life(total), 3));
    EXPECT_THAT(light_in("half-life", "", entity("info_texlights", "origin=9 9 99,LAMP=255 255 255 5000"), panel),
                near);
    const std::string keys = "origin=400 0 99,_tex=lamp,_light=5000";
    EXPECT_THAT(light_in("half-life", "", entity("light_surface", keys), panel), near);
    EXPECT_THAT(light_in("half-life", "", entity("light_surface", keys + ",_frange=100") + lamp("_light=1"), panel),
                is_total(0));
}

TEST(Light, ComesFromQuake2sGlowingFaces) {
    std::string panel = block({-16, -16, 233}, {16, 16, 256}, "glow");
    for (std::size_t at = 0; (at = panel.find("0 1 1\n", at)) != std::string::npos;)
        panel.replace(at, 6, "0 1 1 0 1 6000\n");
    // Its strength, area and the scales, in the grey of a missing image, over the square of the distance.
    EXPECT_THAT(light_on_table("", "", panel), is_total(6000 * 32 * 32 * 1.3 * 0.5 / (200 * 200)));
}

TEST(Light, NotesEachUnsupportedKeyOnce) {
    FakeContext context = level_context();
    baked(entity("worldspawn", "", room({0, 0, 0}, {64, 64, 64})) + entity("light", "origin=9 9 9,_deviance=8") +
              entity("light", "origin=9 9 9,_deviance=4,_dirtgain=0"),
          context);
    ASSERT_THAT(context.codes(), testing::ElementsAre("light-key"));
    EXPECT_THAT(context.diagnostics[0].message, testing::HasSubstr("_deviance"));
}

TEST(Light, ShinesFromFacesThatATemplateNames) {
    const std::string panel = block({-8, -8, 134}, {8, 8, 256}, "glow");  // a light 2 below it is 100 above the table
    EXPECT_THAT(light_on_table("", entity("light", "origin=0 0 40,_surface=glow,light=150"), panel), is_total(50));
}

TEST(Light, TheProfileCanBrightenIt) {
    FakeContext context = level_context();
    context.set("light.minimum", "64");
    context.set("light.brightness", "2");
    const std::string world = entity("worldspawn", "_minlight=10", block({0, 0, 0}, {8, 8, 8}));
    EXPECT_EQ(prepared(world, {.light = true}, context).mesh.polygons[0].corners[0].color.red, 64);
    context.set("light.minimum", "0");
    EXPECT_EQ(prepared(world, {.light = true}, context).mesh.polygons[0].corners[0].color.red, 20);
}

TEST(Light, LeavesALevelWithoutAnyAsItIs) { EXPECT_THAT(light_on_table("", ""), is_total(256)); }

TEST(Light, WarnsWhenNoneReachesAFace) {
    const auto codes_under = [](std::string_view ceiling) {
        FakeContext context = level_context();
        prepared(entity("worldspawn", "_sunlight=200", room({0, 0, 0}, {128, 128, 128}, ceiling)) +
                     entity("info_null", "origin=64 64 64"),
                 {.light = true}, context);
        return context.codes();
    };
    EXPECT_THAT(codes_under("wall"), testing::ElementsAre("no-light"));
    EXPECT_THAT(codes_under("sky1"), testing::IsEmpty());
}

}  // namespace
}  // namespace levelc::test
