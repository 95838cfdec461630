// Images, archives and scripts in a game's folder, and what they make of a level.
#include "tests/framework/games/project.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

using GameFiles = GameProject;

TEST_F(GameFiles, AnImagesPixelsSayHowItIsSeenThrough) {
    files.add("game/textures/net.png", png_with_alphas({0, 0, 128, 255, 255}));
    files.add("game/textures/glass.png", png_with_alphas({255, 100, 100}));
    files.add("game/textures/stone.png", png_with_alphas({255, 254}));
    files.add("game/textures/sky1.png", png_with_alphas({0, 255}));
    files.add("game/textures/veil.webp", sample("images/veil.webp"));
    const std::pair<const char*, Look> cases[] = {{"net", Look::cutout},
                                                  {"glass", Look::translucent},
                                                  {"stone", Look::opaque},
                                                  {"veil", Look::translucent},
                                                  {"sky1", Look::sky}};
    for (const auto& [name, look] : cases) {
        compile(screen(name));
        EXPECT_EQ(look_of(name), look) << name;
        EXPECT_EQ(shows("far"), look == Look::cutout || look == Look::translucent) << name;
    }
}

TEST_F(GameFiles, ARuleWinsOverTheImageAndLv220cOpensNone) {
    files.add("game/textures/net.png", png_with_alphas({0, 255}));
    request.profile.settings = {"surfaces=[{match: net, look: opaque}]"};
    compile(screen("net"));
    EXPECT_FALSE(shows("far"));

    request.profile = {.name = "lv220c"};
    compile(screen("net"));
    EXPECT_EQ(look_of("net"), Look::opaque);
    for (const Dependency& dependency : result.dependencies)
        EXPECT_THAT(dependency.path, testing::Not(HasSubstr("textures")));
}

TEST_F(GameFiles, AWalGivesItsFlagsToFacesWithNoneAndTakesThePaletteFromThePak) {
    files.add("game/PAK0.PAK", sample("images/base.pak"));
    needs.images = true;
    compile(block("e1/pool"));
    EXPECT_EQ(contents_of_seventh(), Contents::liquid);
    EXPECT_FLOAT_EQ(opacity_of("e1/pool"), 0.66F);
    EXPECT_THAT(std::span(material("e1/pool").image->rgba).first(4), testing::ElementsAre(7, 248, 3, 255));
    compile(block("e1/pool", "0 0 0"));
    EXPECT_EQ(contents_of_seventh(), Contents::solid);
}

TEST_F(GameFiles, AWalWithNoPaletteIsGreyAndItsFlagsCountBesideAFinerImage) {
    files.add("game/textures/e1/pool.wal", sample("images/pool.wal"));
    needs.images = true;
    compile(block("e1/pool"));
    EXPECT_EQ(material("e1/pool").width, 8U);
    EXPECT_THAT(said("no-palette"), SizeIs(1));
    files.add("game/textures/e1/pool.png", png_with_alphas({255}));
    compile(block("e1/pool"));
    EXPECT_EQ(contents_of_seventh(), Contents::liquid);
}

TEST_F(GameFiles, AShaderInAnArchiveGivesTheImageAndTheContents) {
    files.add("elsewhere/base.pk3", sample("images/base.pk3"));
    request.profile.texture_paths = {"elsewhere/base.pk3"};
    needs.images = true;
    compile(block("base/pool") + screen("up"));
    EXPECT_EQ(contents_of_seventh(), Contents::liquid);
    EXPECT_EQ(material("base/pool").width, 16U);
    EXPECT_EQ(look_of("up"), Look::opaque) << "the archive's ../up.tga is clear, and must not be found";
    for (const Dependency& dependency : result.dependencies)
        EXPECT_THAT(dependency.path, testing::Not(HasSubstr(".pk3/"))) << "a member's name went to the file system";
}

TEST_F(GameFiles, AShaderThatDrawsSolidWinsOverItsImagesAlpha) {
    files.add("game/textures/base/chrome.png", png_with_alphas({0, 255}));
    files.add("game/scripts/base.shader", sample("images/base.shader") +
                                              "textures/base/chrome { { map $lightmap } }\n"
                                              "textures/base/mist { surfaceparm fog }\n"
                                              "textures/base/dusk { skyParms env/dusk - - }");
    compile(screen("base/chrome"));
    EXPECT_FALSE(shows("far"));
    compile(screen("base/net"));
    EXPECT_EQ(look_of("base/net"), Look::cutout);
    EXPECT_TRUE(shows("far"));
    compile(block("base/mist") + screen("base/dusk"));
    EXPECT_FALSE(shows("base/mist"));
    EXPECT_EQ(look_of("base/dusk"), Look::sky);
}

TEST_F(GameFiles, AFoggyLiquidIsDrawnAndAnOpaqueStageMakesItOpaque) {
    files.add("game/scripts/a.shader", "textures/a/magma {\nsurfaceparm fog\nsurfaceparm lava\n{ map a.tga }\n}");
    compile(block("a/magma"));
    EXPECT_EQ(contents_of_seventh(), Contents::liquid);
    EXPECT_EQ(look_of("a/magma"), Look::opaque);
}

TEST_F(GameFiles, ADamagedFileIsNamedAndCountsAsMissing) {
    std::string flipped = sample("images/base.pk3");
    flipped[flipped.find("surfaceparm water")] = 'S';  // against its checksum
    files.add("game/a.pk3", flipped);
    files.add("game/b.pk3", flipped.substr(0, 200));
    files.add("game/c.pak", sample("images/base.pak").substr(0, 200));
    files.add("game/scripts/d.shader", "textures/base/ok { surfaceparm lava }\ntextures/base/cut { {");
    files.add("game/textures/e.png", png_with_alphas({0, 255}).substr(0, 50));
    compile(block("base/ok") + screen("e", "") + box({8, 64, 8}, {16, 72, 16}, "base/pool"));
    for (const char* name :
         {"a.pk3: warning", "b.pk3: warning", "c.pak: offset 4: warning", "d.shader:2: warning", "e.png"})
        EXPECT_THAT(messages(), HasSubstr(name));
    EXPECT_EQ(contents_of_seventh(), Contents::liquid);
    EXPECT_EQ(look_of("base/pool"), Look::opaque);
    EXPECT_EQ(look_of("e"), Look::opaque);
}

TEST_F(GameFiles, AMemberPastTheLimitIsNotUnpacked) {
    std::string pak = sample("images/base.pak");
    pak[pak.find("textures/e1/pool.wal") + 63] = 5;  // its size becomes 80 MiB
    files.add("game/pak0.pak", pak);
    compile(block("e1/pool"));
    EXPECT_THAT(messages(), HasSubstr("64 MiB for one unpacked file"));
}

TEST_F(GameFiles, ImagesAreFoundUnderTheirUsualNames) {
    path = "game/maps/episode/one/a.map";
    files.add("game/textures/$moat.png", png_with_alphas({255}));
    files.add("game/textures/Barn/Texture/Brick.png", png_with_alphas({255, 255}));
    files.add("game/textures/Keep/Texture/Brick.png", png_with_alphas({255, 255, 255}));
    files.add("game/textures/Roofs.Slate.png", png_with_alphas({255, 255, 255, 255}));
    files.add("game/gfx/env/duskup.png", png_with_alphas({255, 255, 255, 255, 255}));
    needs.images = true;
    const std::pair<const char*, unsigned> cases[] = {{"*moat", 1},
                                                      {"Keep.Walls.Brick", 3},
                                                      {"Barn.utx/Brick", 2},
                                                      {"Keep.Roofs.Slate", 4},
                                                      {"*lava.Keep.Brick", 3},
                                                      {"gfx/env/duskup", 5}};
    for (const auto& [name, width] : cases) {
        compile(block(name));
        EXPECT_EQ(material(name).width, width) << name;
    }
}

TEST_F(GameFiles, AListedWadNeedsNoExtensionAndIsNotOpenedForGeometryAlone) {
    files.add("game/net3.wad", sample("images/net3.wad"));
    const std::string world = "\"wad\" \"\\games\\mod\\net3\"\n" + block("{net");
    compile(world);
    for (const Dependency& dependency : result.dependencies)
        EXPECT_THAT(dependency.path, testing::Not(HasSubstr(".wad")));
    needs.images = true;
    compile(world);
    EXPECT_GT(material("{net").width, 0U);
}

TEST_F(GameFiles, ImagesCanBeWrittenBesideAMap) {
    files.add("game/pak0.pak", sample("images/base.pak"));
    files.add("game/textures/far.png", png_with_alphas({255}));
    request = {.outputs = {{"out/a.map"}}, .profile = {.settings = {"map.write_textures=true"}}};
    const Output output = convert({path, level(block("e1/pool"))}, request, files, registry).outputs.at(0);
    ASSERT_THAT(output.side_files, SizeIs(2));
    EXPECT_EQ(output.side_files[0].path, "out/textures/far.png");
    EXPECT_EQ(output.side_files[1].path, "out/textures/e1/pool.tga");
    EXPECT_EQ(output.side_files[1].bytes.substr(12, 10), std::string("\x08\0\x08\0\x20\x28\x03\xF8\x07\xFF", 10));
    EXPECT_THAT(output.file.bytes, HasSubstr("\"_tb_textures\" \"textures;textures/e1\""));
}

}  // namespace
}  // namespace levelc::test
