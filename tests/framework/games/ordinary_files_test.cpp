// Files as people and their programs really save them.
#include "tests/framework/games/project.hpp"

#include <levelc/bytes.hpp>

namespace levelc::test {
namespace {

using testing::HasSubstr;

class OrdinaryFiles : public GameProject {
protected:
    OrdinaryFiles() { needs.images = true; }

    /// The width of the image that the texture gets.
    std::uint32_t width_of(std::string_view texture) {
        compile(block(texture));
        return material(texture).width;
    }

    static std::string png_of_width(std::uint32_t width) {
        return png::encode({width, 1, std::vector<std::uint8_t>(std::size_t{4} * width, 255)});
    }

    static std::string pak_with(std::string name, const std::string& bytes) {
        std::string pak = "PACK";
        put<std::uint32_t>(pak, static_cast<std::uint32_t>(12 + bytes.size()));
        put<std::uint32_t>(pak, 64);
        name.resize(56);
        append(pak, bytes, name);
        put<std::uint32_t>(pak, 12);
        put<std::uint32_t>(pak, static_cast<std::uint32_t>(bytes.size()));
        return pak;
    }
};

TEST_F(OrdinaryFiles, ANameMatchesInAnyCaseFormAndEncoding) {
    files.add("game/textures/\u0152IL-\u00C9.png", png_of_width(3));
    for (const char* name : {"\u0153il-\u00E9", "\u0153il-e\u0301", "\x9Cil-\xE9"})
        EXPECT_EQ(width_of(name), 3U) << name;
}

TEST_F(OrdinaryFiles, QuakeCountsItsArchives) {
    for (const std::uint32_t number : {2, 9, 11})
        files.add(concat("game/pak", number, ".pak"), pak_with("textures/brick.png", png_of_width(number)));
    EXPECT_EQ(width_of("brick"), 11U);
}

TEST_F(OrdinaryFiles, Quake3SortsItsArchivesInUpperCaseWhetherPackedOrNot) {
    files.add("game/pak10.pk3dir/textures/brick.png", png_of_width(10));
    files.add("game/pak9.pk3dir/textures/brick.png", png_of_width(9));
    EXPECT_EQ(width_of("brick"), 9U);
    files.add("game/pakz.pk3", sample("images/zip64.pk3"));
    EXPECT_EQ(width_of("brick"), 6U);
    files.add("game/pak_.pk3dir/textures/brick.png", png_of_width(1));
    EXPECT_EQ(width_of("brick"), 1U);
}

TEST_F(OrdinaryFiles, AShaderMayHaveDividersAndSeveralCommandsOnALine) {
    files.add("game/a.pk3dir/scripts/a.shader",
              "######\n## nets and glass ##\n"
              "textures/net { surfaceparm trans cull none { map textures/net.tga depthWrite alphaFunc GE128 } }\n"
              "#####\ntextures/glass { { map textures/glass.tga blendFunc blend rgbGen identity } }\n");
    compile(block("net") + screen("glass"));
    EXPECT_EQ(look_of("net"), Look::cutout);
    EXPECT_TRUE(material("net").two_sided);
    EXPECT_EQ(look_of("glass"), Look::translucent);
}

TEST_F(OrdinaryFiles, AWadIsFoundAboveAFolderOfSources) {
    path = "mod/mapsrc/a.map";
    files.add("mod/net.wad", sample("images/net3.wad"));
    compile("\"wad\" \"c:\\half-life\\mod\\net.wad\"\n");
    EXPECT_THAT(messages(), HasSubstr("brings in \"/mod/net.wad\""));
}

TEST_F(OrdinaryFiles, TheMessageNamesTheTrueCause) {
    files.add("game/locked.pk3", sample("images/locked.pk3"));
    files.add("game/textures/wall.dds", "DDS ");
    files.add("game/textures/floor.png", "version https://git-lfs.github.com/spec/v1\n");
    compile(block("brick"));
    for (const char* cause : {"password", "\"wall.dds\" is of no format", "git lfs pull"})
        EXPECT_THAT(messages(), HasSubstr(cause));
}

TEST_F(OrdinaryFiles, AnImageIsReducedAsItIsLoadedAndKeepsItsTexels) {
    files.add("game/textures/poster.png", png_of_width(4096));
    needs.target.longest_image_side = 1024;
    EXPECT_EQ(width_of("poster"), 4096U);
    EXPECT_EQ(material("poster").image->width, 1024U);
}

}  // namespace
}  // namespace levelc::test
