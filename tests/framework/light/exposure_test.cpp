#include "framework/passes/light/exposure.hpp"

#include <levelc/exposure.hpp>

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

constexpr Target automatic{.gamma = std::nullopt, .keeps_highlights = std::nullopt};

constexpr Color grey_color(std::uint8_t level) { return {level, level, level}; }

/// One grey texel, on a polygon whose two corners are lit by 0.16 and by 1.6.
Scene grey_level(std::uint8_t texel) {
    Scene scene;
    scene.materials.push_back({.image = std::make_shared<const Image>(Image{1, 1, {texel, texel, texel, 255}})});
    scene.mesh.polygons.push_back({.corners = {{}, {}}, .lit_face = 0});
    scene.light.faces = {{.corners = {{.factor = {0.16, 0.16, 0.16}}, {.highlight = {0.6, 0.6, 0.6}}}}};
    scene.light.grid.probes = {{grey_color(41)}};
    return scene;
}

Scene exposed(Scene scene, double auto_gamma, const Target& target) {
    DiagnosticLog log;
    passes::Run run{.diagnostics = log};
    passes::expose(scene, auto_gamma, target, run);
    return scene;
}

/// Out of 255.
double pixel_at(const Scene& scene, std::size_t corner) {
    return scene.materials[0].image->rgba[0] * scene.mesh.polygons[0].corners[corner].color.red / 255.0;
}

TEST(Exposure, ANumberRaisesTexelsAndLightToItsInversePower) {
    const Scene scene = exposed(grey_level(41), 1.5, {.gamma = 2});
    EXPECT_EQ(scene.materials[0].image->rgba, (std::vector<std::uint8_t>{102, 102, 102, 255}));  // 0.16 is 0.4 squared
    EXPECT_EQ(scene.mesh.polygons[0].corners[0].color, grey_color(102));
    EXPECT_EQ(scene.mesh.polygons[0].corners[1].color, Color{});
    EXPECT_EQ(scene.light.grid.probes[0].color, grey_color(102));
}

TEST(Exposure, AutoLeavesABrightLevelAsItIs) {
    const Scene scene = exposed(grey_level(41), 1, automatic);
    EXPECT_EQ(scene.materials[0].image->rgba[0], 41);
    EXPECT_EQ(scene.mesh.polygons[0].corners[0].color, grey_color(41));
}

TEST(Exposure, OnlyAutoLiftsBlack) {
    Scene scene = grey_level(255);
    scene.light.faces[0].corners[0].factor = {};
    EXPECT_NEAR(pixel_at(exposed(scene, 2, automatic), 0), 255 * std::sqrt(5 / 255.0), 1);
    EXPECT_EQ(pixel_at(exposed(scene, 2, {.gamma = 2}), 0), 0);
}

TEST(Exposure, HighlightsGoAsFarAsTheTextureHasRoom) {
    const Scene dark = exposed(grey_level(100), 2, automatic);
    EXPECT_NEAR(pixel_at(dark, 0), 255 * std::sqrt(100 / 255.0 * 0.16), 1);
    EXPECT_NEAR(pixel_at(dark, 1), 255 * std::sqrt(100 / 255.0 * 1.6), 1);

    const Scene pale = exposed(grey_level(204), 2, automatic);
    EXPECT_NEAR(pixel_at(pale, 0), 255 * std::sqrt(0.8 * 0.16), 1);
    EXPECT_EQ(pixel_at(pale, 1), 255);
}

TEST(Exposure, AModelThatTheGameLightsKeepsItsTexture) {
    Scene scene = grey_level(100);
    EXPECT_EQ(exposed(scene, 1, {.keeps_highlights = true}).materials[0].image->rgba[0], 160);
    scene.models = {scene.mesh};
    scene.models[0].class_name = "item";
    EXPECT_EQ(exposed(scene, 1, {.keeps_highlights = true}).materials[0].image->rgba[0], 100);
}

TEST(Exposure, TheLightStaysApartFromTheTint) {
    Scene tinted = grey_level(255);
    tinted.mesh.polygons[0].corners[0].color = {200, 100, 0};
    const Scene scene = exposed(tinted, 1, {});
    EXPECT_EQ(scene.mesh.polygons[0].corners[0].color, (Color{32, 16, 0}));
    EXPECT_EQ(scene.light.faces[0].corners[0].factor, (Vec3{0.16, 0.16, 0.16}));
}

TEST(Exposure, FramesAndTheSkyBoxAreAsBrightAsTheRest) {
    Scene scene = grey_level(41);
    scene.sky_box = scene.materials[0].frames = {{"other", std::make_shared<const Image>(Image{1, 1, {41, 0, 0, 9}})}};
    scene = exposed(scene, 1, {.gamma = 2});
    for (const NamedImage& other : {scene.sky_box[0], scene.materials[0].frames[0]})
        EXPECT_THAT(other.image->rgba, testing::ElementsAre(102, 0, 0, 9));
}

TEST(Exposure, AGlowingPixelLooksLitInTheDarkAndItsNeighbourDoesNot) {
    Scene scene;
    const Image image{2, 1, {200, 200, 200, 255, 100, 100, 100, 255}}, glow{2, 1, {200, 200, 200, 255, 0, 0, 0, 255}};
    scene.materials = {{.image = std::make_shared<const Image>(image),
                        .maps = {.emission = std::make_shared<const Image>(glow), .emission_color = {1, 1, 1}}}};
    scene.mesh.polygons = {{.corners = {{{0, 0, 0}}, {{8, 0, 0}}, {{0, 8, 0}}}, .lit_face = 0}};
    scene.light.faces = {{.corners = std::vector<LitCorner>(3, {.factor = {0.25, 0.25, 0.25}})}};
    scene = exposed(scene, 1, {});
    EXPECT_EQ(scene.mesh.polygons[0].corners[0].color, Color{});
    EXPECT_THAT(scene.materials[0].image->rgba, testing::ElementsAre(200, 200, 200, 255, 25, 25, 25, 255));
}

TEST(Exposure, AGammaIsAutoOrANumberInRange) {
    for (const char* good : {"auto", "0.25", "4"})
        EXPECT_NO_THROW(check_gamma({.text = good}));
    for (const char* bad : {"", "0", "4.1", "bright", "nan"})
        EXPECT_THROW(check_gamma({.text = bad}), Error) << bad;
}

}  // namespace
}  // namespace levelc::test
