// What each game's names, flags and keys mean.
#include "tests/framework/games/project.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

using GameRules = GameProject;

TEST_F(GameRules, ToolsOfEveryGameAreNotDrawnAndKeepTheirContents) {
    const std::pair<const char*, Contents> tools[] = {
        {"CLIPHULL1", Contents::clip},          {"CLIPHULL2", Contents::empty},
        {"common/botclip", Contents::empty},    {"SOLIDHINT", Contents::solid},
        {"BOUNDINGBOX", Contents::empty},       {"CONTENTEMPTY", Contents::empty},
        {"common/weapclip", Contents::clip},    {"textures/common/slick", Contents::clip},
        {"common/antiportal", Contents::empty}, {"common/lavacaulk", Contents::liquid},
        {"set/invisible", Contents::solid},     {"common/nodraw", Contents::empty}};
    for (const auto& [name, contents] : tools) {
        compile(block(name));
        EXPECT_FALSE(shows(name)) << name;
        EXPECT_EQ(contents_of_seventh(), contents) << name;
    }
}

TEST_F(GameRules, OnlyQuake2sPlayerClipStopsThePlayer) {
    compile(block("e1/tool", "131072 0 0"));
    EXPECT_EQ(contents_of_seventh(), Contents::empty);
    compile(block("e1/tool", "196608 0 0"));
    EXPECT_EQ(contents_of_seventh(), Contents::clip);
}

TEST_F(GameRules, ANameAFlagOrAKeyGivesTheKindOfLiquid) {
    EXPECT_EQ(compile(block("*lava1")).hulls.back().liquid, Liquid::lava);
    EXPECT_EQ(material("*lava1").surface.liquid, Liquid::lava);
    EXPECT_EQ(compile(block("e1/goo", "16 0 0")).hulls.back().liquid, Liquid::slime);
    header = "// Game: Half-Life\n";
    EXPECT_EQ(compile("", concat("{\n\"classname\" \"func_water\"\n\"skin\" \"-5\"\n", block("pond"), "}\n"))
                  .hulls.back()
                  .liquid,
              Liquid::lava);
}

TEST_F(GameRules, InQuake3AnImageWithNoScriptIsOpaque) {
    files.add("game/textures/net.png", png_with_alphas({0, 255}));
    header = "// Game: Quake 3\n";
    compile(screen("net"));
    EXPECT_EQ(look_of("net"), Look::opaque);
}

TEST_F(GameRules, AnImageOfAnOddSizeIsMeasuredAlsoForAWriterThatTakesNoImages) {
    files.add("game/textures/odd.png", png_with_alphas({255, 255, 255}));
    compile(screen("odd"));
    EXPECT_EQ(material("odd").width, 3U);
}

TEST_F(GameRules, ANameThatOnlyResemblesAToolIsAWall) {
    for (const char* name : {"clipboard", "hinterland", "town/skylight", "town/skyscraper", "uncommon/eclipse"}) {
        compile(block(name));
        EXPECT_EQ(look_of(name), Look::opaque) << name;
    }
    for (const char* name : {"skyscraper", "e2u1/sky3", "env/sky_dusk", "skies/dusk"}) {
        compile(block(name));
        EXPECT_EQ(look_of(name), Look::sky) << name;
    }
}

TEST_F(GameRules, SomeToolsLeaveTheOtherFacesOfTheirBrush) {
    compile(block("CONTENTWATER", "", "pond"));
    EXPECT_EQ(contents_of_seventh(), Contents::liquid);
    EXPECT_THAT(polygons_of("pond"), SizeIs(2)) << "from above and from below";
    for (const char* tool : {"CONTENTEMPTY", "common/weapclip"}) {
        compile(block(tool, "", "grille"));
        EXPECT_TRUE(shows("grille")) << tool;
    }
    compile(block("clip", "", "grille"));
    EXPECT_FALSE(shows("grille"));
}

TEST_F(GameRules, WhereGamesDisagreeTheMapNamesOneAndTheProfileOverridesIt) {
    compile(screen("skip"));
    EXPECT_FALSE(shows("far"));
    header = "// Game: Half-Life\n";
    compile(screen("skip"));
    EXPECT_TRUE(shows("far"));
    compile(screen("@pane"));
    EXPECT_TRUE(shows("far"));
    request.profile.settings = {"game.name=Quake"};
    compile(screen("@pane"));
    EXPECT_FALSE(shows("far"));

    request.profile.settings = {"game.name=doom"};
    result = prepare({path, level("")}, needs, request, files, registry);
    EXPECT_THAT(messages(), HasSubstr("game.name must be quake, half-life"));
}

TEST_F(GameRules, ALevelThatNamesNoGameIsKnownByItsTexturesOrElseByItsKeys) {
    const auto lamp = [](std::string_view light) {
        return concat("{\n\"classname\" \"light\"\n\"_light\" \"", light, "\"\n}\n");
    };
    EXPECT_EQ(compile("", lamp("300")).behaviour.family, "");
    EXPECT_EQ(compile("", lamp("255 255 128 200")).behaviour.family, "half-life");
    EXPECT_EQ(compile(block("tools/toolsclip"), lamp("255 255 128 200")).behaviour.family, "source");
    header = "// Game: Quake\n";
    EXPECT_EQ(compile("", lamp("255 255 128 200")).behaviour.family, "quake");
}

TEST_F(GameRules, Quake2SkyWinsOverNodrawButQuake3IgnoresThoseFlags) {
    compile(block("e1/blue", "0 132 0"));
    EXPECT_EQ(look_of("e1/blue"), Look::sky);
    compile(block("e1/blue", "0 128 0"));
    EXPECT_FALSE(shows("e1/blue"));
    compile(block("common/caulk", "0 4 0", "base/tile"));
    EXPECT_FALSE(shows("common/caulk"));
    EXPECT_EQ(look_of("base/tile"), Look::opaque);
}

TEST_F(GameRules, AProfileChangesSwitchesOffAndAddsRules) {
    request.profile.settings = {"game.textures.clip.match=[barrier]", "game.textures={hint: }",
                                "game.classes.zone={games: [], match: area_music}"};
    compile(block("barrier") + screen("hint"), "{\n\"classname\" \"area_music\"\n" + block("note") + "}\n");
    EXPECT_EQ(contents_of_seventh(), Contents::clip);
    EXPECT_TRUE(shows("hint"));
    EXPECT_FALSE(shows("note"));
}

TEST_F(GameRules, KeysAndFlagsGiveOpacity) {
    const std::pair<const char*, float> cases[] = {{R"("alpha" ".25")", 0.25F},
                                                   {R"("alpha" "0")", 1.0F},
                                                   {R"("rendermode" "2" "renderamt" "51")", 0.2F},
                                                   {R"("rendermode" "4" "renderamt" "51")", 1.0F}};
    for (const auto& [keys, opacity] : cases) {
        compile("", concat("{\n\"classname\" \"func_wall\"\n", keys, '\n', block("pane"), "}\n"));
        EXPECT_FLOAT_EQ(opacity_of("pane"), opacity) << keys;
        EXPECT_EQ(look_of("pane"), opacity < 1 ? Look::translucent : Look::opaque) << keys;
    }
    compile(block("e1/glass", "0 16 0"));
    EXPECT_FLOAT_EQ(opacity_of("e1/glass"), 0.33F);
}

TEST_F(GameRules, EachLiquidTakesItsOwnKeyOfTheWorldOrElseWaters) {
    const std::string keys = "\"_wateralpha\" \"0.5\"\n\"lavaalpha\" \"1\"\n";
    compile(keys + block("*slime1"));
    EXPECT_FLOAT_EQ(opacity_of("*slime1"), 0.5F);
    compile(keys + block("*lava1"));
    EXPECT_EQ(look_of("*lava1"), Look::opaque);
}

TEST_F(GameRules, InfoNamesTheRuleForEachTexture) {
    files.add("game/textures/net.png", png_with_alphas({0, 255}));
    request = {.profile = {.settings = {"surfaces=[{match: far, collides: false}]"}}, .describe = true};
    const std::string text =
        convert({path, level(block("clip") + screen("net"))}, request, files, registry).description;
    EXPECT_THAT(text, HasSubstr("clip: clip, not drawn; by game.textures.clip\n"));
    EXPECT_THAT(text, HasSubstr("net: solid, cut-out, hides nothing, does not seal; by the alpha of its image\n"));
    EXPECT_THAT(text, HasSubstr("far: solid, does not collide; by rule 1 of surfaces\n"));
}

TEST_F(GameRules, APlainNameMeansNothingAndStaysSoInAWrittenMap) {
    request.outputs = {{"b.map"}};
    const std::string keys = "\"_plain_textures\" \"SKIP;net\"\n\"_plain_cutouts\" \"net\"\n";
    const std::string written =
        convert({path, level(keys + block("skip", "", "net"))}, request, files, registry).outputs.at(0).file.bytes;
    result = prepare({path, written}, needs, request, files, registry);
    EXPECT_TRUE(shows("skip"));
    EXPECT_EQ(look_of("net"), Look::cutout);
    EXPECT_EQ(convert({path, written}, request, files, registry).outputs.at(0).file.bytes, written);
}

TEST_F(GameRules, ReadsHashCommentsAndFixedPatches) {
    header = "#made by a script\n";
    compile(block("#moat", "# a remark") + R"({ patchDef3 {
#arch
( 3 3 3 1 0 0 0 ) (
( ( 8 8 8 0 0 ) ( 8 16 8 0 .5 ) ( 8 24 8 0 1 ) )
( ( 16 8 40 .5 0 ) ( 16 16 40 .5 .5 ) ( 16 24 40 .5 1 ) )
( ( 24 8 8 1 0 ) ( 24 16 8 1 .5 ) ( 24 24 8 1 1 ) ) ) } }
)");
    EXPECT_TRUE(shows("#moat"));
    EXPECT_THAT(polygons_of("#arch"), SizeIs(3));
    EXPECT_THAT(said("leak"), IsEmpty());
}

}  // namespace
}  // namespace levelc::test
