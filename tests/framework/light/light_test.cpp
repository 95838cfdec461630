#include "tests/framework/cells/levels.hpp"
#include "tests/support/workspace.hpp"

#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/views.hpp>

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using geometry::cell_at;

/// The colour of a table's corner at (0, 0, 32), in a wide room.
std::array<int, 3> light_on_table(std::string_view world_keys, const std::string& entities,
                                  const std::string& brushes = "", std::string_view ceiling = "wall") {
    FakeContext context = level_context();
    const std::string world = room({-512, -512, 0}, {512, 512, 256}, ceiling) + block({0, 0, 0}, {16, 16, 32}, "table");
    const Scene scene = prepared(
        entity("worldspawn", world_keys, world + brushes) + entities + entity("info_null", "origin=-400 -400 64"),
        {.light = true}, context);
    for (const Polygon& polygon : scene.mesh.polygons)
        for (const auto& [position, texel, color] : polygon.corners)
            if (position == Vec3{0, 0, 32} && polygon.normal.z == 1)
                return {color.red, color.green, color.blue};
    return {-1, -1, -1};
}

/// A total of 256 shows the texture unchanged.
auto is_total(double red, double green, double blue) {
    const auto shown = [](double total) { return static_cast<int>(std::lround(std::min(total, 256.0) * 255 / 256)); };
    return testing::ElementsAre(shown(red), shown(green), shown(blue));
}
auto is_total(double grey) { return is_total(grey, grey, grey); }

/// 200 units from the corner, at a cosine of 0.6: the usual factor for its angle is 0.5 + 0.5 * 0.6.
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
}

TEST(Light, ComesFromTheSunAndTheDomeOnlyThroughSky) {
    const std::string sun = "_sunlight=200,_sunlight_mangle=0 -30 0";
    EXPECT_THAT(light_on_table(sun, "", "", "sky1"), is_total(200 * (0.5 + 0.5 * 0.5)));
    EXPECT_THAT(light_on_table(sun, ""), is_total(0));
    EXPECT_THAT(light_on_table(sun, "", block({-90, -40, 0}, {-80, 40, 200}), "sky1"), is_total(0));
    // The walls hide the dome below 17 to 24 degrees: about 0.36 of it, leaving a mean cosine of 0.68.
    EXPECT_NEAR(light_on_table("_sunlight2=200", "", "", "sky1")[0], 200 * 0.64 * (0.5 + 0.5 * 0.68), 8);
}

TEST(Light, ShinesFromFacesThatATemplateNames) {
    const std::string panel = block({-8, -8, 134}, {8, 8, 256}, "glow");  // a light 2 below it is 100 above the corner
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

TEST(Subdivision, CutsOnlyWhereLightVariesAndTheBudgetAllows) {
    const auto polygons_with = [](std::string_view light, std::string_view key, const std::string& value) {
        FakeContext context = level_context();
        context.set(key, value);
        const std::string world = entity("worldspawn", "", room({-512, -512, 0}, {512, 512, 512}));
        return prepared(world + entity("light", concat("origin=100 100 64,", light)), {.light = true}, context)
            .mesh.polygons;
    };
    const std::size_t uncut = polygons_with("", "light.max_cuts", "0").size();
    EXPECT_EQ(polygons_with("delay=4", "light.max_cuts", "100").size(), uncut);
    EXPECT_EQ(polygons_with("", "light.frame_vertices", "0").size(), uncut);
    EXPECT_EQ(polygons_with("", "light.max_cuts", "3").size(), uncut + 3);

    const std::vector<Polygon> cut = polygons_with("", "light.max_cuts", "1000");
    const auto is_floor = [](const Polygon& polygon) { return polygon.normal.z == 1; };
    EXPECT_EQ(std::ranges::count_if(cut, std::not_fn(is_floor)), uncut - 1);
    int brightest = 0;
    for (const Polygon& polygon : cut)
        for (const Corner& corner : polygon.corners)
            brightest = std::max<int>(brightest, corner.color.red);
    EXPECT_NEAR(brightest, 300 - 64, 45) << "the pool of light under the lamp shows";
}

}  // namespace
}  // namespace levelc::test
