#include "tests/plugins/bsp/fixture.hpp"

namespace levelc::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(CompiledLevel, AStoredLightOf128LeavesATextureAsItIsAndQuake3DoublesIt) {
    for (const Format format : all_formats)
        EXPECT_THAT(as_read(format, {.light = 32}).light.lightmaps.at(0).rgb,
                    Each(format == Format::quake3 ? 0.5F : 0.25F));
}

TEST_F(CompiledLevel, ALightmapHasASampleEverySixteenTexelsFromEdgeToEdge) {
    const Lighting& light = as_read(Format::quake).light;

    // The first face lies at x = 0, and runs from 0 to 64 on the other axes.
    const LitFace& face = light.faces.at(0);
    EXPECT_EQ(light.lightmaps.at(face.lightmap).width, 5U);
    for (const LitCorner& corner : face.corners)
        EXPECT_EQ(corner.texel, (Vec2{corner.position.y / 16 + 0.5, corner.position.z / 16 + 0.5}));
}

TEST_F(CompiledLevel, ASwitchedStyleCountsUnlessItsLampStartsOff) {
    const auto light_with = [&](std::string_view flags) {
        const std::string lamp =
            concat(R"({ "classname" "light" "targetname" "a" "style" "32" "spawnflags" ")", flags, "\" }");
        return as_read(Format::quake, {.entities = lamp, .light = 64, .switched_light = 128}).light.lightmaps[0].rgb;
    };
    EXPECT_THAT(light_with("0"), Each(1.5F));
    EXPECT_THAT(light_with("1"), Each(0.5F));
}

TEST_F(CompiledLevel, ALitFileGivesTheColoursIfItIsTheLevels) {
    const Compiler level(Format::quake, {});
    std::string lit("QLIT\1\0\0\0", 8);
    for (std::size_t i = 0; i < level.lumps.at("light").size(); ++i)
        lit += "\x20\x40\x60";
    files.add("game/maps/a.lit", lit);
    EXPECT_THAT(std::span(open(level.bytes()).light.lightmaps.back().rgb).first(3), ElementsAre(0.25F, 0.5F, 0.75F));

    files.add("game/maps/a.lit", lit + "abc");
    EXPECT_THAT(open(level.bytes()).light.lightmaps[0].rgb, Each(0.5F));
    EXPECT_THAT(messages(), HasSubstr("bad-lit"));
}

TEST_F(CompiledLevel, BspxMayGiveAFaceALightmapOfItsOwnSize) {
    Compiler level(Format::quake2, {});
    std::string file = level.bytes(), records;
    for (std::size_t face = 0; face < level.lumps["faces"].size() / 20; ++face) {
        for (const int number : {3, 2, 0, 0})  // the size, and the two halves of the offset
            put<std::uint16_t>(records, static_cast<std::uint16_t>(number));
        for (const float number : {0.F, 1 / 32.F, 0.F, 0.F, 0.F, 0.F, 1 / 64.F, 0.F})
            put<float>(records, number);
    }
    const std::size_t start = file.size() + 40;
    file += std::string("BSPX\1\0\0\0DECOUPLED_LM", 20) + std::string(12, 0);
    put_size(file, start);
    put_size(file, records.size());

    const Lighting& light = open(file + records).light;

    EXPECT_EQ(light.lightmaps.at(0).rgb.size(), 3U * 3 * 2);
    for (const LitCorner& corner : light.faces[0].corners)
        EXPECT_EQ(corner.texel, (Vec2{corner.position.y / 32 + 0.5, corner.position.z / 64 + 0.5}));
}

TEST_F(CompiledLevel, ALevelWithoutLightBringsNone) {
    Compiler level(Format::quake, {});
    level.lumps["light"].clear();

    EXPECT_THAT(open(level.bytes()).light.faces, IsEmpty());
}

TEST_F(CompiledLevel, AModelIsLitByItsVerticesUnlessItsShaderTakesNoLight) {
    const auto factor = [&] {
        return as_read(Format::quake3, {.has_curves = true}).light.faces.back().corners[0].factor;
    };
    EXPECT_EQ(factor(), (Vec3{0.25, 0.75, 1}));

    files.add("game/scripts/a.shader", "textures/set/stone\n{\n{\nmap textures/set/stone.tga\n}\n}\n");
    EXPECT_EQ(factor(), (Vec3{1, 1, 1}));
}

TEST_F(CompiledLevel, PagesMayLieBesideTheLevel) {
    as_read(Format::quake3, {.has_pages = false});
    EXPECT_THAT(messages(), HasSubstr("missing-lightmap"));

    files.add("game/maps/a/lm_0000.png", png_of(256, 16));
    const Lighting& light = as_read(Format::quake3, {.has_pages = false}).light;
    EXPECT_THAT(light.lightmaps.at(0).rgb, Each(0.25F));
    EXPECT_EQ(light.faces[0].corners[0].texel, (Vec2{128, 128}));
}

TEST_F(CompiledLevel, AShaderMayNameItsPageAsAnImage) {
    files.add("game/maps/a/lm_0007.png", png_of(8, 32));
    files.add("game/scripts/a.shader",
              "textures/set/stone\n{\n{\nmap maps/a/lm_0007.tga\ntcGen lightmap\n}\n"
              "{\nmap textures/set/pond.tga\nblendFunc filter\n}\n}\n");

    const Scene& scene = as_read(Format::quake3, {.has_pages = false});

    EXPECT_THAT(scene.light.lightmaps.at(0).rgb, Each(0.25F));
    EXPECT_EQ(scene.materials[0].image_name, "set/pond");
}

}  // namespace
}  // namespace levelc::test
