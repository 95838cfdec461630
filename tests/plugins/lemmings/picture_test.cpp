#include <gmock/gmock.h>

#include "formats/image/image.hpp"
#include "formats/lvl/ground.hpp"
#include "formats/png/png.hpp"
#include "tests/plugins/lemmings/converter.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::lemmings {
namespace {

using Rows = std::vector<std::string>;
using testing::HasSubstr;

/// Each character is a colour whose red is its code. A dot is transparent, and `~` three quarters so.
std::string png_of(const Rows& rows) {
    Image image = blank_image({static_cast<std::uint32_t>(rows[0].size()), static_cast<std::uint32_t>(rows.size())});
    for (std::size_t i = 0; i < pixel_count({image.width, image.height}); ++i)
        if (const char c = rows[i / image.width][i % image.width]; c != '.')
            set_pixel(image, i, {static_cast<std::uint8_t>(c), 0, 0, static_cast<std::uint8_t>(c == '~' ? 64 : 255)});
    return png::encode(image);
}

Rows rows_of(const Image& image, const lvl::Rect& area, char (*symbol)(Color)) {
    Rows rows(area.height);
    for (int y = 0; y < area.height; ++y)
        for (int x = 0; x < area.width; ++x)
            rows[y] += symbol(pixel_at(image, (area.y + y) * image.width + area.x + x));
    return rows;
}

class StylePicture : public testing::Test {
protected:
    StylePicture() {
        converter.add_file("level", "");
        add("theme.nxtm", "$COLORS\n BACKGROUND x2D0000\n$END");
        add("terrain/Block.PNG", png_of({"ab", "cd", "ef"}));
        add("terrain/dot.png", png_of({"o"}));
        add("terrain/mist.png", png_of({"~"}));
        add("terrain/plate.png", png_of({"s"}));
        add("terrain/plate.nxmt", "STEEL");
        add("terrain/beam.png", png_of({"[12]"}));
        add("terrain/beam.nxmt", "RESIZE_HORIZONTAL\nDEFAULT_WIDTH 5\nNINE_SLICE_LEFT 1\nNINE_SLICE_RIGHT 1");
        add("objects/bar.png", png_of({"xxxx", "gggg"}));
        add("objects/bar.nxmo", "$PRIMARY_ANIMATION\nFRAMES 2\nINITIAL_FRAME 1\n$END");
        add("objects/arrow.png", png_of({">"}));
        add("objects/arrow.nxmo", "EFFECT ONEWAYRIGHT\nRESIZE_BOTH\n$PRIMARY_ANIMATION\nFRAMES 1\n$END");
    }

    void add(const std::string& name, std::string bytes) { converter.add_file("styles/toy/" + name, std::move(bytes)); }

    static std::string piece(std::string_view name, int x, std::string_view more = "",
                             std::string_view kind = "TERRAIN") {
        return concat('$', kind, "\nSTYLE toy\nPIECE ", name, "\nX ", x, '\n', more, "\n$END\n");
    }

    Rows draw(int width, int height, const std::string& body) {
        const Scene scene = converter.read(concat("THEME toy\nWIDTH ", width, "\nHEIGHT ", height, '\n', body));
        return rows_of(png::decode(converter.convert(scene, write_picture)), {0, 0, width, height},
                       [](Color color) { return static_cast<char>(color.red); });
    }

    Converter converter;
};

TEST_F(StylePicture, RotatesClockwiseThenFlips) {
    EXPECT_EQ(draw(13, 3,
                   piece("block", 0, "ROTATE") + piece("block", 4, "ROTATE\nFLIP_HORIZONTAL") +
                       piece("block", 8, "FLIP_VERTICAL") + piece("block", 11, "FLIP_HORIZONTAL")),
              (Rows{"eca-ace-ef-ba", "fdb-bdf-cd-dc", "--------ab-fe"}));
}

TEST_F(StylePicture, ResizingKeepsTheEdgesAndTilesTheMiddle) {
    EXPECT_EQ(draw(7, 3, piece("beam", 0, "WIDTH 7") + piece("beam", 0, "Y 1") + piece("dot", 0, "Y 2\nWIDTH 7")),
              (Rows{"[12121]", "[121]--", "o------"}));
    EXPECT_EQ(draw(1, 6, piece("beam", 0, "ROTATE\nHEIGHT 6")), (Rows{"[", "1", "2", "1", "2", "]"}));
}

TEST_F(StylePicture, ErasersWinAndFaintPixelsAreEmpty) {
    EXPECT_EQ(draw(5, 1,
                   piece("block", 0) + piece("dot", 0, "ERASE\nNO_OVERWRITE") + piece("dot", 1, "NO_OVERWRITE") +
                       piece("dot", 2, "NO_OVERWRITE") + piece("mist", 3)),
              Rows{"-bo--"});
}

TEST_F(StylePicture, AGroupIsCroppedAndErasesOnlyItself) {
    const std::string group = "$TERRAINGROUP\nNAME g\n" + piece("beam", 50) + piece("dot", 50, "ERASE") +
                              piece("dot", 52, "ERASE") + "$END\n";

    EXPECT_EQ(draw(5, 1, group + piece("dot", 1) + "$TERRAIN\nSTYLE *group\nPIECE G\n$END"), Rows{"1o1]-"});
}

TEST_F(StylePicture, GadgetsGoBehindOnOrBeforeTheTerrain) {
    const std::string ground = piece("dot", 0, "ONE_WAY") + piece("plate", 1, "ONE_WAY") + piece("dot", 2);

    EXPECT_EQ(draw(4, 1, ground + piece("bar", 0, "", "GADGET")), Rows{"gggg"});
    EXPECT_EQ(draw(4, 1, ground + piece("bar", 0, "NO_OVERWRITE", "GADGET")), Rows{"osog"});
    EXPECT_EQ(draw(4, 1, ground + piece("bar", 0, "ONLY_ON_TERRAIN", "GADGET")), Rows{"ggg-"});
    EXPECT_EQ(draw(4, 1, ground + piece("arrow", 0, "WIDTH 4", "GADGET")), Rows{">so-"});
}

TEST_F(StylePicture, FollowsAliasesAndTilesTheBackground) {
    add("alias.nxmi",
        "$TERRAIN\nFROM :old\nTO :dot\n$END\n$TERRAIN\nFROM :a\nTO :b\n$END\n$TERRAIN\nFROM :b\nTO :a\n$END");
    add("backgrounds/sky.png", png_of({"uv"}));

    EXPECT_EQ(draw(5, 1, "BACKGROUND toy:sky\n" + piece("old", 1) + piece("a", 99)), Rows{"uouvu"});
    EXPECT_THAT(converter.codes(), testing::ElementsAre("missing-picture"));
}

TEST_F(StylePicture, SaysThatAGroupIsNotDefined) {
    draw(1, 1, "$TERRAIN\nSTYLE *group\nPIECE g\n$END");

    EXPECT_THAT(converter.diagnostics.at(0).message, HasSubstr("not defined before that (g)"));
}

TEST_F(StylePicture, TheOverlayTintsTheSteelThatShows) {
    converter.set("lemmings.overlay", "true");

    // Cyan at 96 of 255 leaves 72, which is `H`, of the red of `s`.
    EXPECT_EQ(draw(3, 1, piece("plate", 0) + piece("plate", 1) + piece("dot", 1)), Rows{"Ho-"});
}

TEST_F(StylePicture, AClassicLevelGetsItsSpecialPictureOrIsToldWhatIsMissing) {
    converter.add_file("styles/default/objects/none", "");
    converter.add_file("styles/special/terrain/awesome.png", png_of({"pq"}));
    const auto red_at = [&](int picture, std::size_t x) {
        const Scene scene = to_scene(lvl::Level{.special_picture = picture});
        return pixel_at(png::decode(converter.convert(scene, write_picture)), x).red;
    };

    EXPECT_EQ(red_at(1, 322), 'q');
    EXPECT_THAT(converter.codes(), testing::IsEmpty());
    EXPECT_NE(red_at(2, 304), 0);
    EXPECT_THAT(converter.diagnostics.at(0).message, HasSubstr("VGASPEC1.DAT; drawn as a box"));
}

TEST_F(StylePicture, RefusesAHugePicture) {
    EXPECT_EQ(test::error_of([&] { draw(100000, 100000, ""); }).code, "limit");
    EXPECT_EQ(test::error_of([&] { draw(0, 0, ""); }).code, "no-size");
}

/// The game in tests/data, whose colour number n has the red 4n.
class ClassicPicture : public testing::Test {
protected:
    ClassicPicture() {
        for (const std::string name : {"LEVEL000.DAT", "GROUND0O.DAT", "VGAGR0.DAT", "VGASPEC0.DAT"})
            converter.add_file("game/" + name, test::read_whole_file(test::source_path("tests/data/lemmings/" + name)));
        scenes = read_pack(converter.input(), converter);
    }

    Image draw(std::size_t level) { return png::decode(converter.convert(scenes.at(level), write_picture)); }
    static char color_number(Color color) { return color.red == 0 ? '.' : "0123456789abcdef"[color.red / 4]; }

    Converter converter;
    std::vector<Scene> scenes;
};

TEST_F(ClassicPicture, TerrainIsErasedFlippedAndDrawnBehind) {
    converter.set("lemmings.draw", "terrain");
    const Image image = draw(0);

    EXPECT_EQ(std::pair(image.width, image.height), std::pair(1600U, 160U));
    EXPECT_EQ(pixel_at(image, 0).alpha, 0);
    EXPECT_EQ(rows_of(image, {16, 19, 26, 5}, color_number),
              (Rows{"..........................", ".9999999........aaaa999999", "..999999........aaa9999999",
                    "...99999........aa99999999", "....9999........a999999999"}));
}

TEST_F(ClassicPicture, ShowsObjectsAndTheSpecialPicture) {
    const Image image = draw(1);

    EXPECT_EQ(rows_of(image, {39, 19, 3, 2}, color_number), (Rows{".11", "999"}));
    EXPECT_EQ(pixel_at(image, 20 * 1600 + 64), (Color{12, 240, 0}));
    EXPECT_EQ(pixel_at(image, 40 * 1600 + 311), (Color{252, 128, 0}));
    EXPECT_EQ(pixel_at(image, 40 * 1600 + 312), (Color{0, 0, 0}));
}

TEST_F(ClassicPicture, NeoLemmixsSpecialPieceIsDrawnFromTheGamesFile) {
    scenes = {converter.read("THEME orig_dirt\nWIDTH 40\nHEIGHT 1\n$TERRAIN\nSTYLE special\nPIECE awesome\nX 20")};

    // The piece begins 17 pixels into the picture, whose first 8 are painted.
    EXPECT_EQ(rows_of(draw(0), {0, 0, 13, 1}, [](Color c) { return c.red > 0 ? '#' : '.'; }), Rows{"...########.."});
}

TEST_F(ClassicPicture, LemmingsJsGroupsLieWhereTheirMembersSay) {
    const auto group = [](int x) { return concat("$TERRAINGROUP\n$TERRAIN\nPIECE 1\nX ", x, "\nY 1\n$END\n$END\n"); };
    scenes = {converter.read("STYLE dirt\nWIDTH 8\nHEIGHT 3\n" + group(1) + group(5))};

    EXPECT_EQ(rows_of(draw(0), {0, 0, 8, 3}, color_number), (Rows{"........", ".a...a..", ".aa..aa."}));
}

TEST_F(ClassicPicture, TheOverlayOutlinesSteelAreasAndTriggers) {
    converter.set("lemmings.overlay", "true");
    scenes = {to_scene(lvl::Level{.objects = {{0, 8, 0}, {1, 0, 20}}, .steel = {{4, 4, 4, 4}}})};
    const auto mark = [](Color c) { return c == Color{0, 255, 255} ? 's' : c == Color{255, 0, 255} ? 't' : '.'; };
    const Image image = draw(0);

    EXPECT_EQ(rows_of(image, {3, 3, 14, 5}, mark),
              (Rows{"..............", ".ssss....tttt.", ".s..s....t..t.", ".s..s....t..t.", ".ssss....tttt."}));
    EXPECT_EQ(rows_of(image, {22, 33, 5, 2}, mark), (Rows{"..t..", "ttttt"}));
}

TEST(Sheet, ShowsEachPieceUnderItsLabel) {
    Converter converter;
    for (const std::string name : {"GROUND0O.DAT", "VGAGR0.DAT"})
        converter.add_file(name, test::read_whole_file(test::source_path("tests/data/lemmings/" + name)));
    const Image image = png::decode(converter.convert(read_ground(converter.input(), converter), write_picture));
    const auto symbol = [](Color c) { return c == Color() ? '#' : c == Color{36, 0, 240} ? '9' : '.'; };

    EXPECT_EQ(rows_of(image, {8, 10, 12, 8}, symbol),
              (Rows{"###.....###.", "#.#......#..", "#.#......#..", "#.#......#..", "###......#..", "............",
                    "............", "99999999...."}));
    EXPECT_THAT(converter.summary, testing::ElementsAre("a sheet of 5 pieces"));
}

TEST_F(ClassicPicture, InfoNamesTriggersAndTheTopmostPiece) {
    converter.set("lemmings.at", "0,0 16,20 17,20 32,20 41,19 41,20");
    const std::string info = describe_level(scenes[0], converter);

    EXPECT_THAT(
        info,
        HasSubstr("entrance: 1 (window), 16x4 at 8,0\nexit: 0 (exit), 8x8 at 40,14, exit trigger 4x4 at 44,18\n"));
    EXPECT_THAT(info, HasSubstr("at 0,0: nothing\n"
                                "at 16,20: empty, in the box of terrain 1 (clump_02), 8x4 at 16,20\n"
                                "at 17,20: terrain 0 (clump_01), 8x4 at 16,20\n"
                                "at 32,20: terrain 1 (clump_02), 8x4 at 32,20\n"
                                "at 41,19: gadget 0 (exit), 8x8 at 40,14, exit trigger 4x4 at 44,18\n"
                                "at 41,20: terrain 0 (clump_01), 8x4 at 40,20\n"));
}

TEST_F(ClassicPicture, InfoListsAGroundSet) {
    EXPECT_EQ(describe_ground(read_ground(*converter.read_file("game/GROUND0O.DAT"), converter), converter),
              "entrance: gadget 1\nexit: gadget 0\nterrain 0: terrain_0, 8x4\nterrain 1: terrain_1, 8x4\n"
              "gadget 0: object_0, 8x8, exit trigger 4x4 at 4,4\ngadget 1: object_1, 16x4\n"
              "gadget 2: object_2, 8x4, water trigger 8x4 at 0,0\n");
}

TEST(BoxPicture, AGroundFileAloneGivesSizesAndTriggers) {
    Converter converter;
    const Scene scene = converter.read(test::read_whole_file(test::source_path("tests/data/lemmings/yard.lvl")));
    converter.add_file("ground0o.dat", test::read_whole_file(test::source_path("tests/data/lemmings/GROUND0O.DAT")));

    EXPECT_THAT(describe_level(scene, converter), HasSubstr("8x8 at 40,14, exit trigger 4x4 at 44,18"));
    EXPECT_THAT(converter.codes(), testing::ElementsAre("missing-file"));
}

TEST(BoxPicture, WithoutGraphicsAPieceIsALabelledBoxOfItsSize) {
    Converter converter;
    const Scene scene =
        converter.read("THEME a\nWIDTH 20\nHEIGHT 12\n$TERRAIN\nSTYLE orig_dirt\nPIECE circle_02\n$END");
    const Image image = png::decode(converter.convert(scene, write_picture));

    EXPECT_EQ(rows_of(image, {0, 1, 10, 9}, [](Color c) { return c.red == 255 ? '#'
                                                                 : c.red > 0  ? '-'
                                                                              : '.'; }),
              (Rows{"---------.", "---##----.", "--#------.", "--#------.", "--#------.", "---##----.", "---------.",
                    "---------.", ".........."}));
    EXPECT_EQ(converter.diagnostics.at(0).severity, Severity::warning);
    EXPECT_THAT(converter.diagnostics.at(0).message, HasSubstr("no graphics of the style \"a\" in ./;"));
}

}  // namespace
}  // namespace levelc::lemmings
