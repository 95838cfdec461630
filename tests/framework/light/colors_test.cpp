// How the light is turned into the colours of corners, and into probes and an exposure.
#include "tests/framework/light/baked.hpp"

#include <gmock/gmock.h>

#include <map>

namespace levelc::test {
namespace {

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

TEST(Fit, KeepsTheLightOfAPoolThatNoCornerStandsIn) {
    FakeContext context = level_context();
    context.set("light.max_cuts", "0");
    const Scene scene = baked(entity("worldspawn", "", room({-256, -256, 0}, {256, 256, 256})) +
                                  entity("light", "origin=0 0 1,light=200,_anglescale=0"),
                              context);
    // A cone of height and radius 200, spread over the floor, which may run on under the walls.
    EXPECT_NEAR(color_at(scene, {0, 0, 0}).x, std::numbers::pi * 200 * 200 * 200 / 3 / (512 * 512), 5);
}

TEST(Fit, LeavesNoSeamBetweenCoplanarNeighbours) {
    FakeContext context = level_context();
    const std::string tiles = block({0, 0, 0}, {200, 512, 8}, "left") + block({200, 0, 0}, {512, 512, 8}, "right");
    const Scene scene =
        baked(entity("worldspawn", "", room({0, 0, 0}, {512, 512, 256}) + tiles) + entity("light", "origin=150 200 70"),
              context);
    for (int y = 10; y < 512; y += 25)
        EXPECT_NEAR(color_at(scene, {199.99, 1.0 * y, 8}).x, color_at(scene, {200.01, 1.0 * y, 8}).x, 1) << y;
    EXPECT_GT(color_at(scene, {200, 200, 8}).x, 150);
}

TEST(Fit, LetsNoLightUnderAWall) {
    for (const double degrees : {0.0, 20.0}) {
        FakeContext context = level_context();
        const std::string wall = block({20, -999, 0}, {28, 999, 128}, "other", degrees);
        const Scene scene = baked(entity("worldspawn", "_bounce=1", room({-256, -256, 0}, {256, 256, 128}) + wall) +
                                      entity("light", "origin=-40 0 60") + entity("info_null", "origin=200 0 60"),
                                  context);
        EXPECT_GT(color_at(scene, {16, 0, 0}).x, 170) << degrees;
        EXPECT_EQ(color_at(scene, {32, 0, 0}).x, 0) << degrees;
    }
}

TEST(Fit, KeepsWhatAColourCannotHoldAsAHighlight) {
    FakeContext context = level_context();
    const Scene scene = baked(entity("worldspawn", "_minlight=384", block({0, 0, 0}, {8, 8, 8})), context);
    const Polygon& polygon = scene.mesh.polygons.at(0);
    EXPECT_EQ(polygon.corners[0].color, Color{});
    EXPECT_NEAR(scene.light.faces.at(polygon.lit_face).corners.at(3).highlight.x, 0.5, 0.002);
}

TEST(Phong, ShadesBothSidesOfAnEdgeAlike) {
    const auto step_at_edge = [](std::string_view keys) {
        FakeContext context = level_context();
        const Scene scene = baked(entity("worldspawn", "", room({-256, -256, -256}, {256, 256, 256})) +
                                      entity("func_detail", keys, block({-16, -16, -16}, {16, 16, 16})) +
                                      entity("light", "origin=40 0 200,delay=3,light=200,_anglescale=1"),
                                  context);
        return color_at(scene, {16, 0, 16}).x - color_at(scene, {16, 0, 16}, {1, 0, 0}).x;
    };
    EXPECT_GT(step_at_edge(""), 150);
    EXPECT_NEAR(step_at_edge("_phong_angle=91"), 0, 0.5);
}

/// Every face of the hall gets 100 straight from the lamp.
Scene even_hall(std::string_view world_keys, std::string_view key = "light.bake", const std::string& value = "true") {
    FakeContext context = level_context();
    context.set("light.tolerance", "8");
    context.set("light.spacing", "128");
    context.set(key, value);
    return baked(entity("worldspawn", world_keys, room({-512, -512, -512}, {512, 512, 512})) +
                     entity("light", "origin=0 0 0,delay=3,light=100,_anglescale=0"),
                 context);
}
constexpr Vec3 middle_of_floor{0, 0, -512};

TEST(Bounce, AddsAQuarterPiOfEvenSurroundingsEachTime) {
    constexpr double share = std::numbers::pi / 4;
    const auto light = [](const Scene& scene) { return color_at(scene, middle_of_floor).x; };
    EXPECT_NEAR(light(even_hall("")), 100, 1);
    EXPECT_NEAR(light(even_hall("_bounce=1")), 100 + 100 * share, 8);
    EXPECT_NEAR(light(even_hall("_bounce=1,_bouncescale=0.5")), 100 + 50 * share, 5);
    EXPECT_NEAR(light(even_hall("_bounce=2,_bouncescale=0.5")), 100 + 50 * share + 25 * share * share, 8);
    EXPECT_NEAR(light(even_hall("", "light.bounce", "true")), 100 + 100 * share, 8);
    EXPECT_NEAR(light(even_hall("_bounce=1", "light.bounce", "false")), 100, 1);
}

TEST(Dirt, DarkensCornersOnly) {
    constexpr Vec3 corner{-500, -500, -512};
    const Scene dirty = even_hall("_dirt=1");
    EXPECT_NEAR(color_at(dirty, middle_of_floor).x, 100, 6);
    EXPECT_LT(color_at(dirty, corner).x, 80);
    EXPECT_LT(color_at(even_hall("", "light.dirt", "true"), corner).x, 80);
    EXPECT_NEAR(color_at(even_hall("_dirt=1", "light.dirt", "false"), corner).x, 100, 1);
}

TEST(Probes, GiveTheColourAndDirectionOfTheLightInTheOutputsSpace) {
    FakeContext context = level_context();
    context.set("transform.up", "y");
    context.set("transform.scale", "0.5");
    const Scene scene =
        baked(entity("worldspawn", "", room({0, 0, 0}, {256, 256, 256}) + block({192, 192, 0}, {256, 256, 64})) +
                  entity("light", "origin=100 60 200,_color=1 0 0,light=250"),
              context);
    const LightProbeGrid& grid = scene.light.grid;
    const Vec3 lamp{50, 100, -30};
    int lit = 0, buried = 0;
    for (Index i = 0; i < grid.probes.size(); ++i) {
        const Index row = i / grid.counts[0], y = row % grid.counts[1], z = row / grid.counts[1];
        const Vec3 point = grid.origin + Vec3{1.0 * (i % grid.counts[0]), 1.0 * y, 1.0 * z} * grid.spacing.x;
        const LightProbe& probe = grid.probes[i];
        if (contains(Box{{97, 1, -127}, {127, 31, -97}}, point)) {
            EXPECT_TRUE(probe.buried);
            ++buried;
        } else if (!probe.buried && length(lamp - point) < 100) {
            EXPECT_NEAR(probe.color.red, 250 - 2 * length(lamp - point), 1.5);
            EXPECT_EQ(probe.color.green, 0);
            EXPECT_NEAR(dot(probe.direction, normalized(lamp - point)), 1, 1e-9);
            ++lit;
        }
    }
    EXPECT_GT(lit, 20);
    EXPECT_GT(buried, 0);
}

TEST(AutoGamma, LiftsADimLevelAndLeavesABrightOne) {
    // Faces without an image count as half white.
    const auto gamma_under = [](std::string_view minimum) {
        FakeContext context = level_context();
        return prepared(entity("worldspawn", minimum, room({0, 0, 0}, {256, 256, 256})) +
                            entity("info_player_start", "origin=99 99 99"),
                        {.triangles = true, .light = true, .target = {.gamma = std::nullopt}}, context)
            .light.exposure.gamma;
    };
    EXPECT_EQ(gamma_under("_minlight=128"), 1);
    EXPECT_EQ(gamma_under(""), 1);
    EXPECT_EQ(gamma_under("_minlight=8"), 1.9) << "the first tenth that takes 1/64 past 0.11";
}

TEST(AutoGamma, FollowsTheBrightnessWithoutAJumpAndIgnoresWhereThePlayerLooks) {
    const auto gamma_of = [](int minimum, int yaw) {
        FakeContext context = level_context();
        const std::string level =
            entity("worldspawn", concat("_minlight=", minimum), room({0, 0, 0}, {512, 256, 128})) +
            entity("light", "origin=60 128 64,light=200") +
            entity("info_player_start", concat("origin=256 128 32,angle=", yaw));
        return prepared(level, {.triangles = true, .light = true, .target = {.gamma = std::nullopt}}, context)
            .light.exposure.gamma;
    };
    EXPECT_EQ(gamma_of(20, 0), gamma_of(20, 180));
    double last = gamma_of(20, 0);
    EXPECT_GT(last, 1.3);
    for (int minimum = 26; minimum <= 80; minimum += 6) {
        const double gamma = gamma_of(minimum, 0);
        EXPECT_THAT(last - gamma, testing::AllOf(testing::Ge(0), testing::Lt(0.21))) << minimum;
        last = gamma;
    }
    EXPECT_EQ(last, 1);
}

TEST(Baking, CutsOnlyAsFarAsTheTargetsFramesHaveRoom) {
    const auto polygons_for = [](const Target& target) {
        FakeContext context = level_context();
        const std::string level =
            entity("worldspawn", "", room({0, 0, 0}, {512, 512, 128})) + entity("light", "origin=99 99 64");
        return prepared(level, {.triangles = true, .light = true, .target = target}, context).mesh.polygons.size();
    };
    EXPECT_EQ(polygons_for({.frame_vertices = 1}), 6U);
    EXPECT_GT(polygons_for({}), polygons_for({.frame_vertices = 100}));
    EXPECT_GT(polygons_for({.frame_vertices = 100}), polygons_for({.frame_vertices = 100, .cut_cost = 40}));
}

TEST(Baking, DoesNotDependOnTheNumberOfThreads) {
    const auto colors_with = [](unsigned jobs) {
        std::mt19937 random(1);
        FakeContext context = level_context();
        context.job_count = jobs;
        context.set("light.bounce", "true");
        context.set("light.dirt", "true");
        context.set("light.spacing", "256");
        std::vector<Color> colors;
        const Scene scene = baked(maze(random), context);
        for (const Polygon& polygon : scene.mesh.polygons)
            std::ranges::transform(polygon.corners, std::back_inserter(colors), &Corner::color);
        std::ranges::transform(scene.light.grid.probes, std::back_inserter(colors), &LightProbe::color);
        return colors;
    };
    EXPECT_TRUE(colors_with(1) == colors_with(3));
}

}  // namespace
}  // namespace levelc::test
