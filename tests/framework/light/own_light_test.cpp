// Light that a reader brings, and light as lightmaps.
#include "framework/passes/light/brought.hpp"
#include "tests/framework/light/baked.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

constexpr Needs with_lightmaps{.triangles = true, .light = true, .target = {.light = LightForm::lightmaps}};

/// A room whose floor has a lightmap that rises from 0.2 to 0.6 along X, and a lamp that would make it white.
Scene room_with_own_light(const Needs& needs, FakeContext& context) {
    const std::string text =
        entity("worldspawn", "", room({0, 0, 0}, {256, 256, 128})) + entity("light", "origin=128 128 64,light=9000");
    Scene scene = map::read_level(context.add_file("test.map", text), context);
    scene.light.lightmaps = {{2, 1, {0.2F, 0.2F, 0.2F, 0.6F, 0.6F, 0.6F}}};
    scene.light.faces = {
        {{{{0, 0, 0}, {0.5, 0}}, {{256, 0, 0}, {1.5, 0}}, {{256, 256, 0}, {1.5, 1}}, {{0, 256, 0}, {0.5, 1}}}, 0}};
    passes::prepare(scene, needs, [](Stage, Scene&) {}, context);
    return scene;
}

double lightmap_on_floor(const Scene& scene, double x, double y) {
    return passes::BroughtLight(scene).factor_at({x, y, 0}, {.normal = {0, 0, 1}}).value_or(Vec3{-1}).x;
}

TEST(OwnLight, IsFittedToTheCornersAndNotBakedAgain) {
    FakeContext context = level_context();
    const Scene scene = room_with_own_light({.triangles = true, .light = true}, context);
    EXPECT_NEAR(color_at(scene, {64, 100, 0}).x, 0.3 * 255, 4);
    EXPECT_NEAR(color_at(scene, {192, 100, 0}).x, 0.5 * 255, 4);
}

TEST(OwnLight, GivesWayToTheLampsIfTheProfileAsks) {
    FakeContext context = level_context();
    context.set("light.rebake", "true");
    EXPECT_NEAR(color_at(room_with_own_light({.triangles = true, .light = true}, context), {64, 100, 0}).x, 255, 1);
}

TEST(OwnLight, IsCarriedOverIntoLightmaps) {
    FakeContext context = level_context();
    const Scene scene = room_with_own_light(with_lightmaps, context);
    EXPECT_NEAR(lightmap_on_floor(scene, 64, 100), 0.3, 1e-4);
    EXPECT_NEAR(lightmap_on_floor(scene, 192, 30), 0.5, 1e-4);
}

TEST(Lightmaps, HoldTheLightWithNoCutAndNoTint) {
    FakeContext context = level_context();
    const Scene scene = prepared(
        entity("worldspawn", "", room({0, 0, 0}, {512, 512, 256})) + entity("light", "origin=100 100 120,light=500"),
        with_lightmaps, context);
    EXPECT_EQ(scene.mesh.triangles.size(), 12U);
    EXPECT_FALSE(scene.mesh.colored);
    EXPECT_NEAR(lightmap_on_floor(scene, 100, 100), (500 - 120) / 256.0, 0.02) << "a highlight is kept";
    EXPECT_NEAR(lightmap_on_floor(scene, 260, 100), (500 - 200) * 0.8 / 256, 0.02);
}

TEST(Lightmaps, LetNoLightUnderAWall) {
    FakeContext context = level_context();
    const std::string wall = block({248, 0, 0}, {264, 256, 128});
    const Scene scene = prepared(entity("worldspawn", "", room({0, 0, 0}, {512, 256, 128}) + wall) +
                                     entity("light", "origin=200 128 64") + entity("info_null", "origin=400 128 64"),
                                 with_lightmaps, context);
    EXPECT_GT(lightmap_on_floor(scene, 247.9, 128), 0.6);
    EXPECT_EQ(lightmap_on_floor(scene, 264.1, 128), 0);
}

TEST(Lightmaps, ShowNoSeamBetweenNeighbours) {
    FakeContext context = level_context();
    const std::string floors = block({0, 0, -16}, {99, 256, 0}, "left") + block({99, 0, -16}, {256, 256, 0}, "right");
    const Scene scene =
        prepared(entity("worldspawn", "", floors) + entity("light", "origin=40 128 64"), with_lightmaps, context);
    EXPECT_NEAR(lightmap_on_floor(scene, 98.999, 77), lightmap_on_floor(scene, 99.001, 77), 1e-3);
}

TEST(Lightmaps, AreSeveralWhereOneIsTooSmall) {
    FakeContext context = level_context();
    Needs needs = with_lightmaps;
    needs.target.lightmap_side = 64;
    const Scene scene = prepared(entity("worldspawn", "_minlight=128", room({0, 0, 0}, {400, 400, 400})) +
                                     entity("info_null", "origin=99 99 99"),
                                 needs, context);
    EXPECT_EQ(scene.light.lightmaps.size(), 6U) << "each wall takes 52 by 52 texels";
    EXPECT_NEAR(lightmap_on_floor(scene, 399, 1), 0.5, 1e-4);
}

}  // namespace
}  // namespace levelc::test
