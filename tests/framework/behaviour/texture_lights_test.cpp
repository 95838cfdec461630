#include "framework/game/texture_lights.hpp"

#include "formats/shader/shader.hpp"

#include <gmock/gmock.h>

namespace levelc::game {
namespace {

using testing::Contains;
using testing::Not;

TextureFacts shader_of(std::string_view body) {
    DiagnosticLog log;
    return shader::parse(concat("textures/a {\n", body, "\n}"), 1, log).at(0);
}

LightSources lights_of(std::string_view body) {
    LightSources sources{.model = {.shader_glow = 0.75}};
    add_shader_lights(sources, "a", shader_of(body), true, [](std::span<const std::string> images) {
        return images[0] == "textures/red" ? Vec3{0.5, 0, 0} : Vec3{0.1, 0.1, 0.1};
    });
    return sources;
}

TEST(ShaderLights, ASurfaceShinesInTheHueOfItsLightImage) {
    EXPECT_EQ(lights_of("q3map_surfacelight 400").texture_lights.at(0).radiance, (Vec3{300, 300, 300}));
    EXPECT_EQ(lights_of("q3map_lightimage textures/red.tga q3map_surfaceLight 400").texture_lights.at(0).radiance,
              (Vec3{300, 0, 0}));
    EXPECT_EQ(lights_of("q3map_lightRGB 0 .2 .1\nq3map_surfacelight 400").texture_lights.at(0).radiance,
              (Vec3{0, 300, 150}));
}

TEST(ShaderLights, ASunStandsAtItsYawAndHeight) {
    const LightSources sources = lights_of("q3map_sunExt 2 1 0 140 90 30 3 16\nq3map_skylight 80 4");
    const Sun& sun = sources.suns.at(0);
    EXPECT_LT(length(sun.direction - Vec3{0, -std::sqrt(0.75), -0.5}), 1e-9);
    EXPECT_EQ(sun.color, (Vec3{1, 0.5, 0}));
    EXPECT_EQ(sun.strength, 140);
    EXPECT_EQ(sun.penumbra, 3);
    EXPECT_EQ(sources.domes.at(0).color, (Vec3{80, 80, 80}));
}

TEST(ShaderLights, StagesSayWhatIsUnlitAndWhatGlows) {
    const std::string lit = "{ map $lightmap }\n{ map a.tga\nblendFunc filter }\n";
    EXPECT_THAT(shader_of("{ map a.tga }").words, Contains("stages unlit"));
    EXPECT_THAT(shader_of("{ map a.tga\nrgbGen vertex }").words, Not(Contains("stages unlit")));
    EXPECT_THAT(shader_of(lit).words, Not(Contains("stages unlit")));
    EXPECT_EQ(shader_arguments(shader_of(lit + "{ map b.tga\nblendFunc add }"), "glow"), "b");
    EXPECT_FALSE(shader_arguments(shader_of(lit + "{ map b.tga\nblendFunc add\ntcGen environment }"), "glow"));
}

TEST(RadFiles, TakeEachFormOfLightAndNameABadLine) {
    DiagnosticLog log;
    const std::vector<TextureLight> lights = parse_rad_file(
        {1, "lights.rad", "// mine\r\nA\t255 51 0 500\r\n\r\nB 1 2 3 // dim\r\nC 7\r\nD bright\r\n"}, log);
    ASSERT_EQ(lights.size(), 3U);
    EXPECT_LT(length(lights[0].radiance - Vec3{500, 100, 0}), 1e-9);
    EXPECT_EQ(lights[1].radiance, (Vec3{1, 2, 3}));
    EXPECT_EQ(lights[2].radiance, (Vec3{7, 7, 7}));
    EXPECT_EQ(log.entries.at(0).origin.line, 6U);
}

}  // namespace
}  // namespace levelc::game
