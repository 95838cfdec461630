#include "plugins/common/exposure/exposure.hpp"

#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

constexpr Option exposure_options[] = {exposure::gamma_option("out.gamma", "auto"),
                                       exposure::highlights_option("out.highlights")};

constexpr Color grey_color(std::uint8_t level) { return {level, level, level}; }

/// One grey texel, on a polygon whose two corners are lit by 0.16 and by 1.6.
Scene grey_level(std::uint8_t texel, double auto_gamma) {
    Scene scene{.auto_gamma = auto_gamma};
    scene.materials.push_back({.image = std::make_shared<const Image>(Image{1, 1, {texel, texel, texel, 255}})});
    scene.mesh.polygons.push_back(
        {.corners = {{.color = grey_color(41)}, {}}, .highlights = {grey_color(0), grey_color(153)}});
    scene.light_grid.probes = {{grey_color(41)}};
    return scene;
}

/// Out of 255.
double pixel_at(const Scene& scene, std::size_t corner) {
    return scene.materials[0].image->rgba[0] * scene.mesh.polygons[0].corners[corner].color.red / 255.0;
}

TEST(Exposure, ANumberRaisesTexelsAndLightToItsInversePower) {
    FakeContext context(exposure_options);
    context.set("out.gamma", "2");
    const Scene scene = exposure::exposed(grey_level(41, 1.5), "out", context).value();
    EXPECT_EQ(scene.materials[0].image->rgba, (std::vector<std::uint8_t>{102, 102, 102, 255}));  // 0.16 is 0.4 squared
    EXPECT_EQ(scene.mesh.polygons[0].corners[0].color, grey_color(102));
    EXPECT_EQ(scene.mesh.polygons[0].corners[1].color, Color{});
    EXPECT_EQ(scene.light_grid.probes[0].color, grey_color(102));
}

TEST(Exposure, AutoLeavesABrightLevelAsItIs) {
    FakeContext context(exposure_options);
    EXPECT_FALSE(exposure::exposed(grey_level(41, 1), "out", context));
}

TEST(Exposure, OnlyAutoLiftsBlack) {
    FakeContext context(exposure_options);
    Scene scene = grey_level(255, 2);
    scene.mesh.polygons[0].corners[0].color = grey_color(0);
    EXPECT_NEAR(pixel_at(exposure::exposed(scene, "out", context).value(), 0), 255 * std::sqrt(5 / 255.0), 1);
    context.set("out.gamma", "2");
    EXPECT_EQ(pixel_at(exposure::exposed(scene, "out", context).value(), 0), 0);
}

TEST(Exposure, HighlightsGoAsFarAsTheTextureHasRoom) {
    FakeContext context(exposure_options);
    const Scene dark = exposure::exposed(grey_level(100, 2), "out", context).value();
    EXPECT_NEAR(pixel_at(dark, 0), 255 * std::sqrt(100 / 255.0 * 0.16), 1);
    EXPECT_NEAR(pixel_at(dark, 1), 255 * std::sqrt(100 / 255.0 * 1.6), 1);

    const Scene pale = exposure::exposed(grey_level(204, 2), "out", context).value();
    EXPECT_NEAR(pixel_at(pale, 0), 255 * std::sqrt(0.8 * 0.16), 1);
    EXPECT_EQ(pixel_at(pale, 1), 255);
}

TEST(Exposure, AModelThatTheGameLightsKeepsItsTexture) {
    FakeContext context(exposure_options);
    context.set("out.gamma", "1");
    context.set("out.highlights", "true");
    Scene scene = grey_level(100, 1);
    EXPECT_EQ(exposure::exposed(scene, "out", context).value().materials[0].image->rgba[0], 160);
    scene.models = {scene.mesh};
    scene.records = {{.model = 0}};
    EXPECT_EQ(exposure::exposed(scene, "out", context).value().materials[0].image->rgba[0], 100);
}

TEST(Exposure, AGammaIsAutoOrANumberInRange) {
    for (const char* good : {"auto", "0.25", "4"})
        EXPECT_NO_THROW(exposure::check_gamma({.text = good}));
    for (const char* bad : {"", "0", "4.1", "bright", "nan"})
        EXPECT_THROW(exposure::check_gamma({.text = bad}), Error) << bad;
}

}  // namespace
}  // namespace levelc::test
