#include "framework/game/lamps.hpp"

#include "framework/game/options.hpp"
#include "framework/passes/mesh/transform.hpp"
#include "tests/support/fake_context.hpp"

#include <levelc/entity.hpp>

#include <gmock/gmock.h>

namespace levelc::game {
namespace {

MATCHER_P3(Points, x, y, z, "") {
    *result_listener << to_text(arg);
    return length(arg - normalized({1.0 * x, 1.0 * y, 1.0 * z})) < 1e-9;
}

LightSources sources_in(const Scene& scene, std::string_view family = "") {
    test::FakeContext context(rule_keys());
    const Rules rules = rules_of(context, true);
    return light_sources_of(scene, rules.lamps, light_model_of(rules.light, family), family);
}

Lamp light_with(std::vector<Property> keys) {
    return sources_in({.entities = {{.class_name = "light", .properties = std::move(keys)},
                                    {.properties = {{"targetname", "spot"}, {"origin", "0 30 -40"}}}}})
        .lamps.at(0);
}

TEST(Lamps, FallOffByTheFormulaThatDelayChooses) {
    const std::pair<const char*, double> expected[] = {{"0", 44}, {"1", 150}, {"2", 75}, {"3", 300}, {"5", 300.0 / 9}};
    for (const auto& [delay, strength] : expected)
        EXPECT_DOUBLE_EQ(strength_at(light_with({{"delay", delay}, {"wait", "2"}}), 128), strength) << delay;
    EXPECT_EQ(strength_at(light_with({}), 301), 0);
    EXPECT_EQ(strength_at(light_with({{"light", "-100"}}), 40), -60);
    EXPECT_EQ(strength_at(light_with({{"light", "200"}, {"_falloff", "1000"}}), 250), 150);
}

TEST(Lamps, TakeColoursInEitherRange) {
    EXPECT_EQ(light_with({{"_color", "1 0.5 0"}}).color, (Vec3{1, 0.5, 0}));
    EXPECT_EQ(light_with({{"color", "255 51 0"}}).color, (Vec3{1, 0.2, 0}));
    const Lamp half_life = light_with({{"_light", "255 51 0 120"}});
    EXPECT_EQ(half_life.color, (Vec3{1, 0.2, 0}));
    EXPECT_EQ(half_life.strength, 120);
}

TEST(Lamps, BecomeSpotsThroughATargetOrMangle) {
    EXPECT_FALSE(light_with({{"angle", "30"}, {"target", "nothing"}}).beam);
    EXPECT_THAT(*light_with({{"target", "spot"}}).beam, Points(0, 3, -4));
    EXPECT_THAT(*light_with({{"mangle", "90 45 0"}}).beam, Points(0, 1, 1));
}

TEST(Lamps, HalfLifesSpotsTakeTheirAnglesAndBothCones) {
    const Scene scene{
        .entities = {{.class_name = "light_spot",
                      .properties = {{"angles", "0 90 0"}, {"pitch", "-45"}, {"_cone", "30"}, {"_cone2", "45"}}}}};
    const Lamp spot = sources_in(scene).lamps.at(0);
    EXPECT_THAT(*spot.beam, Points(0, 1, -1));
    EXPECT_EQ(spot.inner_cone, 60);
    EXPECT_EQ(spot.outer_cone, 90);
}

TEST(Lamps, TakeTheWorldsAngleScaleInPlaceOfAnImpossibleOne) {
    EXPECT_EQ(light_with({{"_anglesense", "0.25"}}).angle_scale, 0.25);
    EXPECT_EQ(light_with({{"_anglescale", "-1"}}).angle_scale, 0.5);
}

TEST(Lamps, SunsAndDomesAreNoPointLights) {
    const Scene scene{.entities = {{.properties = {{"_sun_light", "10"}, {"_sun_angle", "90 0"}, {"_sunlight3", "30"}},
                                    .role = Role::world},
                                   {.class_name = "light", .properties = {{"_sun", "1"}, {"target", "aim"}}},
                                   {.class_name = "light", .properties = {{"_sunlight2", "1"}, {"light", "20"}}},
                                   {.properties = {{"targetname", "aim"}, {"origin", "3 0 -4"}}}}};
    EXPECT_THAT(sources_in(scene).lamps, testing::IsEmpty());
    const std::vector<Sun> suns = sources_in(scene).suns;
    ASSERT_EQ(suns.size(), 2U);
    EXPECT_THAT(suns[0].direction, Points(0, 1, 0));
    EXPECT_THAT(suns[1].direction, Points(3, 0, -4));
    EXPECT_TRUE(sources_in(scene).domes.at(0).from_below);
    EXPECT_EQ(sources_in(scene).domes.at(1).color, (Vec3{20, 20, 20}));
}

TEST(Lamps, FollowTheTransformAndSkipTemplates) {
    Scene scene{
        .entities = {{.properties = {{"_sunlight", "200"}}, .role = Role::world},
                     {.class_name = "light", .properties = {{"_surface", "lamp"}}},
                     {.class_name = "light", .omitted = true},
                     {.class_name = "light_torch", .properties = {{"mangle", "90 0 0"}}}},
    };
    scene.behaviour = {.lamps = sources_in(scene).lamps, .suns = sources_in(scene).suns};
    passes::transform_scene(scene, 0.5, UpAxis::y, 0);
    const std::vector<Lamp>& lights = scene.behaviour.lamps;
    ASSERT_EQ(lights.size(), 1U);
    EXPECT_EQ(strength_at(lights[0], 50), 200);
    EXPECT_THAT(*lights[0].beam, Points(0, 0, -1));
    EXPECT_THAT(scene.behaviour.suns.at(0).direction, Points(0, -1, 0));
}

}  // namespace
}  // namespace levelc::game
