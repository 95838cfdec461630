#include <gmock/gmock.h>
#include <levelc/entity.hpp>

#include <random>

#include "plugins/lemmings/levels/registry.hpp"
#include "tests/plugins/lemmings/converter.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::lemmings {
namespace {

using test::error_of;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;
using Spot = std::tuple<int, int, int>;  // id, x, y

std::string sample(const std::string& name) {
    return test::read_whole_file(test::source_path("tests/data/lemmings/" + name));
}
std::string pond() { return test::read_whole_file(test::source_path("docs/examples/pond.nxlv")); }

std::string section(std::string_view kind, std::string_view name, int x, int y, std::string_view more = "") {
    const auto words = split(name, ":");
    return concat('$', kind, "\nSTYLE ", words.size() > 1 ? words[0] : "orig_dirt", "\nPIECE ", words.back(), "\nX ", x,
                  "\nY ", y, '\n', more, "\n$END\n");
}

/// A NeoLemmix level that lowers without a warning. `more` begins on line 18.
std::string plain_level(std::string_view more) {
    return concat("THEME orig_dirt\nWIDTH 640\nHEIGHT 160\nTIME_LIMIT 60\nMAX_SPAWN_INTERVAL 28\n",
                  "$GADGET\nSTYLE orig_dirt\n",
                  "PIECE window\nX 0\nY 0\n$END\n$GADGET\nSTYLE orig_dirt\nPIECE exit\nX 80\nY 80\n$END\n", more);
}

template <class Record>
std::vector<Spot> spots(const std::vector<Record>& records) {
    std::vector<Spot> result;
    result.reserve(records.size());
    for (const Record& record : records)
        result.emplace_back(record.id, record.x, record.y);
    return result;
}

std::vector<Rect> steel_of(const lvl::Level& level) {
    std::vector<Rect> result;
    result.reserve(level.steel.size());
    for (const lvl::Steel& steel : level.steel)
        result.push_back({steel.x, steel.y, steel.width, steel.height});
    return result;
}

Entity& first_of(Scene& scene, std::string_view class_name) {
    return *std::ranges::find(scene.entities, class_name, &Entity::class_name);
}

TEST(NxlvScene, APassChangesOnlyTheLinesOfItsPieces) {
    Converter converter;
    Scene scene =
        converter.read("# top\r\n THEME a\r\n $TERRAIN \r\n   x  1\r\n $END\r\n\r\n $LEMMING\r\n $END\r\n# end");

    set_property(first_of(scene, "TERRAIN"), "X", "9");
    first_of(scene, "LEMMING").omitted = true;
    scene.entities.push_back({.class_name = "gadget", .properties = {{"piece", "exit"}}});

    EXPECT_EQ(converter.convert(scene, write_nxlv),
              "# top\r\n THEME a\r\n $TERRAIN \r\n   x  9\r\n $END\r\n $GADGET\r\n   PIECE exit\r\n $END\r\n\r\n# end");
}

TEST(NxlvScene, MovingAPieceOfAnyRealLevelChangesOneLine) {
    LEVELC_SKIP_WITHOUT_SHARED();
    int moved = 0;
    for (const auto& file : std::filesystem::directory_iterator(test::shared_path("levels/lemmings"))) {
        std::string text = test::read_whole_file(file.path());
        if (file.path().extension() != ".nxlv" || text.find("$TERRAIN") == std::string::npos)
            continue;
        Converter converter;
        Scene scene = converter.read(text);
        Entity& piece = first_of(scene, "TERRAIN");
        const Property old = *find_property(piece, "X");
        set_property(piece, "X", "12345");

        std::size_t start = 0;
        for (std::uint32_t line = 1; line < old.origin.line; ++line)
            start = text.find('\n', start) + 1;
        EXPECT_EQ(converter.convert(scene, write_nxlv),
                  text.replace(text.find(old.value, start), old.value.size(), "12345"));
        ++moved;
    }
    EXPECT_EQ(moved, 39);
}

TEST(NxlvScene, SaysWhatTheGameWouldMisread) {
    Converter converter;
    const lvl::Level level = converter.to_lvl(plain_level("$END\n" + section("TERRAIN", "clump_01", 0, 0)));
    converter.read("TITLE a\n$TERRAIN\nX\t4\nY 1,5\n");

    EXPECT_THAT(level.terrain, IsEmpty());
    EXPECT_THAT(converter.codes(), ElementsAre("stray-end", "tab-after-key", "bad-number"));
    EXPECT_EQ(error_of([&] { converter.read(" \n"); }).code, "empty-file");
}

TEST(ClassicScene, AnyLevelComesBackAndAMoveChangesOneRecord) {
    std::mt19937 random(4);
    std::string bytes(lvl::file_size, 0);
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    bytes.replace(0x20, 16, 16, 0).replace(0x120, 8, "\xFF\xFF\xFF\xFF\x10\x20\x33\x44");
    Converter converter;
    Scene scene = read_lvl({.bytes = bytes}, converter);
    EXPECT_EQ(converter.convert(scene, write_lvl), bytes);

    set_property(first_of(scene, "TERRAIN"), "X", "17");
    bytes[0x125] = 0x21;
    EXPECT_EQ(converter.convert(scene, write_lvl), bytes);
    EXPECT_THAT(converter.codes(), IsEmpty());
}

TEST(ClassicScene, APackGivesAllItsLevelsOrOne) {
    Converter converter;
    const File file = converter.add_file("LEVEL000.DAT", sample("LEVEL000.DAT"));
    EXPECT_EQ(converter.convert(read_pack(file, converter).at(0), write_lvl), sample("yard.lvl"));

    converter.set("lvl.index", "1");
    const auto scenes = read_pack(file, converter);
    ASSERT_EQ(scenes.size(), 1U);
    EXPECT_EQ(text_of(scenes[0].entities[0], "TITLE"), "Mural");

    converter.set("lvl.index", "2");
    EXPECT_EQ(error_of([&] { read_pack(file, converter); }).code, "no-such-level");
}

TEST(Lowering, ANeoLemmixLevel) {
    Converter converter;
    const lvl::Level level = converter.to_lvl(pond());

    EXPECT_THAT(converter.codes(), IsEmpty());
    EXPECT_EQ(
        std::tuple(level.release_rate, level.lemmings, level.to_save, level.minutes, level.view_left, level.title),
        std::tuple(51, 20, 15, 3, 0, "Mind the pond"));
    EXPECT_THAT(level.skills, ElementsAre(0, 0, 0, 1, 8, 2, 0, 0));
    // The exit gains its torches, and the water is two objects.
    EXPECT_THAT(spots(level.objects), ElementsAre(Spot(1, 24, 60), Spot(0, 320, 100), Spot(7, 320, 92),
                                                  Spot(5, 112, 144), Spot(5, 176, 144)));
    // The roots' picture lacks 7 columns on the left, and 2 rows that the flip brings to the top.
    EXPECT_EQ(spots(level.terrain).back(), Spot(32, 83, 102));
    EXPECT_THAT(steel_of(level), ElementsAre(Rect{256, 96, 24, 24}));
}

TEST(Lowering, ArrowsAreDrawnOnTheTerrainWhateverTheirFlags) {
    for (const std::string_view flags : {"", "NO_OVERWRITE", "NO_OVERWRITE\nONLY_ON_TERRAIN"}) {
        const lvl::Level level =
            Converter().to_lvl(plain_level(section("GADGET", "default:owa_left", 160, 0, concat("WIDTH 64\n", flags))));

        ASSERT_EQ(level.objects.size(), 5U);  // after the entrance, the exit and its torches
        for (const lvl::Object& arrows : std::span(level.objects).last(2))
            EXPECT_TRUE(arrows.only_on_terrain && !arrows.no_overwrite) << flags;
    }
}

TEST(Lowering, AGroupedWarningPointsAtItsFirstLine) {
    Converter converter;
    converter.to_lvl(plain_level("$SKILLSET\nWALKER 1\nJUMPER 1\n$END"));

    ASSERT_THAT(converter.codes(), ElementsAre("new-skill"));
    EXPECT_EQ(converter.diagnostics[0].origin.line, 19U);
}

TEST(Lowering, ALemmingsJsLevel) {
    Converter converter;
    const lvl::Level level = converter.to_lvl(sample("footbridge.nxlv"));

    EXPECT_THAT(converter.codes(), IsEmpty());
    EXPECT_EQ(std::tuple(level.ground, level.release_rate, level.minutes, level.view_left), std::tuple(2, 70, 101, 40));
    EXPECT_THAT(level.skills, ElementsAre(0, 0, 0, 0, 3, 0, 0, 1));
    EXPECT_EQ(lvl::print(level).substr(0x120, 4), std::string("\x40\x74\x3E\x05"));
    EXPECT_THAT(spots(level.objects), ElementsAre(Spot(1, 96, 60), Spot(0, 200, 104)));
    EXPECT_THAT(steel_of(level), ElementsAre(Rect{100, 120, 24, 24}));
}

TEST(Lowering, SteelIsSplitAndFittedToItsGrid) {
    Converter converter;
    const lvl::Level level =
        converter.to_lvl("STYLE dirt\n$STEEL\nX 5\nY 8\nWIDTH 70\nHEIGHT 4\n$END\n$STEEL\nX 1\n$END");

    EXPECT_THAT(steel_of(level), ElementsAre(Rect{4, 8, 64, 4}, Rect{68, 8, 8, 4}));
    EXPECT_THAT(converter.codes(), Contains("steel"));
}

TEST(Lowering, NeighbouringSteelPiecesShareAreas) {
    std::string wall;
    for (int i = 0; i < 40; ++i)
        wall += section("TERRAIN", "steel_01", i / 2 * 24, i % 2 * 24);
    Converter converter;
    const auto steel = steel_of(converter.to_lvl(plain_level(wall + section("TERRAIN", "steel_01", 600, 0, "ERASE"))));

    ASSERT_EQ(steel.size(), 8U);  // 480 by 48
    EXPECT_EQ(steel[6], (Rect{384, 0, 64, 48}));
    EXPECT_EQ(steel[7], (Rect{448, 0, 32, 48}));
}

TEST(Lowering, OneShiftSavesTerrainOnTheLeftAndAlignsTheGadgets) {
    Converter converter;
    const lvl::Level level =
        converter.to_lvl(plain_level(section("TERRAIN", "clump_01", -27, 5, "ERASE\nNO_OVERWRITE")));

    EXPECT_THAT(spots(level.terrain), ElementsAre(Spot(0, -11, 5)));
    EXPECT_EQ(spots(level.objects).front(), Spot(1, 16, 0));
    EXPECT_EQ(std::pair(level.terrain[0].erase, level.terrain[0].no_overwrite), std::pair(true, false));
}

TEST(Lowering, AnUnknownPieceIsLeftOutAndItsLinesAreNamed) {
    Converter converter;
    const lvl::Level level =
        converter.to_lvl(plain_level(section("TERRAIN", "nonesuch", 0, 0) + section("TERRAIN", "other:7", 0, 0)));

    EXPECT_THAT(level.terrain, IsEmpty());
    ASSERT_THAT(converter.codes(), ElementsAre("terrain-unmapped"));
    EXPECT_THAT(converter.diagnostics[0].message,
                HasSubstr("(orig_dirt:nonesuch, other:7), on lines 18, 25; left out"));
    EXPECT_THAT(converter.to_lvl("STYLE dirt\n$TERRAIN\nPIECE x\n$END\n$TERRAIN\nPIECE 64\n$END\n$TERRAIN").terrain,
                IsEmpty());
    EXPECT_THAT(converter.to_lvl("STYLE dirt\n$TERRAIN\nSTYLE *group\nPIECE 5").terrain, IsEmpty());
    EXPECT_EQ(error_of([&] { converter.to_lvl("STYLE nonesuch"); }).code, "unknown-style");
}

TEST(Lowering, OfTwoSetsWithTheTerrainTheOneWithTheEntranceAndExitWins) {
    const auto level_with = [](const std::string& style) {
        std::string text = section("GADGET", style + ":window", 0, 40) + section("GADGET", style + ":exit", 80, 80);
        for (int i = 0; i < 5; ++i)  // only xmas has the one, and only snow the other
            text += section("TERRAIN", style == "xmas" ? "ohno_snow:snow_13" : "ohno_snow:snow_20", 0, 0);
        return "THEME ohno_snow\n" + text;
    };
    Converter converter;
    EXPECT_EQ(converter.to_lvl(level_with("ohno_snow")).ground, 7);
    EXPECT_EQ(converter.to_lvl(level_with("xmas")).ground, 9);
    converter.set("lemmings.game", "xmas");
    EXPECT_EQ(converter.to_lvl(level_with("ohno_snow")).terrain.size(), 5U);
    EXPECT_THAT(converter.codes(), Not(Contains("unwinnable")));
}

TEST(Lowering, AnotherSetsExitIsReplacedFootForFoot) {
    Converter converter;
    const lvl::Level level =
        converter.to_lvl("THEME ohno_rock\nWIDTH 1584\nTIME_LIMIT 60\n" + section("TERRAIN", "clump_01", 0, 0) +
                         section("GADGET", "ohno_rock:window", 8, 4) + section("GADGET", "ohno_rock:exit", 80, 60) +
                         section("GADGET", "ohno_rock:weed_trap", 160, 60));

    // Rock's exit is 32x32, so its foot is at 96,92. Dirt's is 48x17, with a top 8 high.
    EXPECT_EQ(level.ground, 0);
    EXPECT_THAT(spots(level.objects), ElementsAre(Spot(1, 8, 4), Spot(0, 72, 75), Spot(7, 72, 67)));
    EXPECT_THAT(converter.diagnostics.at(0).message, HasSubstr("replaced by dirt's own"));
}

TEST(Lowering, TheMegaDrivesDirtIsDirt) {
    Converter converter;
    const lvl::Level level = converter.to_lvl(plain_level(section("TERRAIN", "orig_dirt_md:clump_02", 5, 6) +
                                                          section("TERRAIN", "orig_dirt_md:roots_01", 20, 6) +
                                                          section("GADGET", "orig_dirt_md:trap_01", 16, 6)));

    EXPECT_THAT(spots(level.terrain), ElementsAre(Spot(1, 5, 6), Spot(32, 12, 6)));
    EXPECT_THAT(spots(level.objects), Contains(Spot(6, 16, 6)));
    EXPECT_THAT(converter.codes(), IsEmpty());
}

TEST(Lowering, ASpecialPictureTakesTheLevelToItsPlace) {
    Converter converter;
    const lvl::Level level = converter.to_lvl(plain_level(section("TERRAIN", "special:awesome", 33, 0)));

    EXPECT_EQ(level.special_picture, 1);
    EXPECT_THAT(level.terrain, IsEmpty());
    EXPECT_THAT(spots(level.objects), ElementsAre(Spot(1, 288, 0), Spot(0, 368, 88), Spot(7, 368, 80)));
    EXPECT_THAT(converter.codes(), IsEmpty());

    const std::string raised = converter.to_nxlv(lvl::print(level));
    EXPECT_THAT(raised, HasSubstr("STYLE special\n  PIECE awesome\n  X 321\n"));
    EXPECT_EQ(lvl::print(converter.to_lvl(raised)), lvl::print(level));
}

TEST(Lowering, AMegaDrivePictureGetsTheDosLevelsEntranceAndExit) {
    Converter converter;
    const lvl::Level level = converter.to_lvl(plain_level(section("TERRAIN", "special:menace_md", 2, 0)));

    EXPECT_EQ(level.special_picture, 2);
    EXPECT_THAT(spots(level.objects), ElementsAre(Spot(1, 336, 88), Spot(0, 1184, 68), Spot(7, 1184, 60)));
    EXPECT_THAT(converter.codes(), ElementsAre("special-picture"));
}

TEST(Lowering, EachKindOfLossHasItsWarning) {
    const std::pair<std::string, const char*> cases[] = {
        {"HEIGHT 161", "size"},
        {"TIME_LIMIT 61", "time"},
        {"TIME_LIMIT infinite", "time"},
        {"MAX_SPAWN_INTERVAL 54", "release-rate"},
        {"SPAWN_INTERVAL_LOCKED", "locked-interval"},
        {"LEMMINGS 115", "out-of-range"},
        {"SAVE_REQUIREMENT 1", "unwinnable"},
        {"TITLE " + std::string(33, 'a'), "title"},
        {"TITLE caf\xC3\xA9", "title"},
        {"GRAVITY 2", "unsupported-key"},
        {"$SKILLSET\nGLIDER 1", "new-skill"},
        {"$SKILLSET\nMINER 100", "skill-count"},
        {"$LEMMING", "preplaced"},
        {"$TALISMAN", "talisman"},
        {"$PRETEXT", "text"},
        {"$WEATHER", "unsupported-section"},
        {section("TERRAIN", "clump_01", 0, 0, "ROTATE"), "rotate-or-hflip"},
        {section("TERRAIN", "clump_01", 0, 300), "out-of-range"},
        {section("TERRAIN", "*group:g", 0, 0), "terrain-unmapped"},
        {section("GADGET", "default:pickup", 0, 0), "gadget-unmapped"},
        {section("GADGET", "trap_01", 3, 0), "gadget-grid"},
        {section("GADGET", "water", 0, 0, "WIDTH 20"), "resized"},
        {section("GADGET", "water", 0, 0, "WIDTH 1024"), "trigger-slot"},
        {section("GADGET", "window", 0, 0, "ZOMBIE"), "unsupported-key"},
    };
    for (const auto& [lines, code] : cases) {
        Converter converter;
        converter.to_lvl(plain_level(lines));
        EXPECT_THAT(converter.codes(), ElementsAre(code)) << lines;
    }
    Converter converter;
    converter.set("lvl.minutes", "7");
    EXPECT_EQ(converter.to_lvl(plain_level("TIME_LIMIT infinite\n# c\nAUTHOR a\nID x1\nMUSIC m\nVERSION 2")).minutes,
              7);
    EXPECT_THAT(converter.codes(), IsEmpty());
}

TEST(Lowering, OnlyTheTenSkillsOnNeoLemmixsPanelCount) {
    std::string skills = "$SKILLSET\nNOTE draft 2\n";
    for (const char* name : {"DIGGER", "MINER", "WALKER", "JUMPER", "SHIMMIER", "SLIDER", "CLIMBER", "SWIMMER",
                             "FLOATER", "GLIDER", "DISARMER"})
        append(skills, name, " 2\n");

    EXPECT_THAT(Converter().to_lvl(plain_level(skills)).skills, ElementsAre(2, 2, 0, 0, 0, 0, 2, 0));
}

TEST(Lowering, TooManyPiecesIsAnError) {
    std::string pieces;
    for (int i = 0; i < 400; ++i)
        pieces += section("TERRAIN", "clump_01", i, 0);
    Converter converter;
    EXPECT_EQ(converter.to_lvl(plain_level(pieces)).terrain.size(), 400U);

    const Scene scene = converter.read(
        plain_level(pieces + "$TERRAIN\nPIECE clump_01\n$END\n" + section("GADGET", "water", 0, 0, "WIDTH 16000000")));
    EXPECT_EQ(converter.convert(scene, write_lvl), "");
    EXPECT_THAT(converter.codes(), testing::IsSupersetOf({"too-many-terrain", "too-many-gadgets"}));
    EXPECT_EQ(converter.diagnostics.back().severity, Severity::error);
}

TEST(Lowering, TheGameDecidesTheGroundNumber) {
    const std::string rock = "THEME ohno_rock\nWIDTH 320\n";
    Converter converter;
    EXPECT_EQ(converter.to_lvl(rock).ground, 6);
    converter.set("lemmings.game", "ohno");
    EXPECT_EQ(converter.to_lvl(rock).ground, 1);
    EXPECT_THAT(converter.to_nxlv(lvl::print({.ground = 2})), HasSubstr("THEME ohno_snow"));
    converter.set("lemmings.game", "original");
    EXPECT_EQ(error_of([&] { converter.to_lvl(rock); }).code, "wrong-game");
}

TEST(Translating, EveryTerrainPieceOfEverySetComesBack) {
    for (const char* dialect : {"neolemmix", "lemmingsjs"}) {
        for (int ground = 0; ground <= 10; ++ground) {
            lvl::Level level{.minutes = 1, .ground = ground};
            for (int i = 0; i < 128; ++i)
                level.terrain.push_back({i / 2, 12 * i - 16, 3 * i - 200, i % 3 == 1, i % 3 == 2, i % 2 == 1});
            Converter converter;
            converter.set("nxlv.dialect", dialect);
            const std::string bytes = lvl::print(level);

            const std::string back = lvl::print(converter.to_lvl(converter.to_nxlv(bytes)));

            EXPECT_EQ(back.substr(0x1A, 2), bytes.substr(0x1A, 2));
            EXPECT_EQ(back.substr(0x120, 1600), bytes.substr(0x120, 1600)) << dialect << ' ' << ground;
        }
    }
}

TEST(Translating, AClassicLevelGetsNeoLemmixsNamesAndUnits) {
    Converter converter;
    const std::string text = converter.to_nxlv(lvl::print({.release_rate = 50,
                                                           .minutes = 2,
                                                           .skills = {0, 4},
                                                           .view_left = 80,
                                                           .objects = {{0, 64, 50}, {7, 64, 42}},
                                                           .terrain = {{32, 10, 20, true, true}},
                                                           .title = "  Hi"}));

    EXPECT_EQ(text,
              "TITLE Hi\nTHEME orig_dirt\nLEMMINGS 0\nSAVE_REQUIREMENT 0\nTIME_LIMIT 120\nMAX_SPAWN_INTERVAL 28\n"
              "WIDTH 1584\nHEIGHT 160\nSTART_X 240\nSTART_Y 80\n\n$SKILLSET\n  FLOATER 4\n$END\n\n"
              "$GADGET\n  STYLE orig_dirt\n  PIECE exit\n  X 64\n  Y 42\n$END\n\n"
              "$TERRAIN\n  STYLE orig_dirt\n  PIECE roots_01\n  X 17\n  Y 20\n  NO_OVERWRITE\n  ONE_WAY\n$END\n");
    EXPECT_THAT(converter.codes(), IsEmpty());
}

TEST(Translating, EitherDialectLowersToTheSameLevel) {
    Converter converter;
    converter.set("nxlv.dialect", "lemmingsjs");
    const std::string js = converter.to_nxlv(pond());
    converter.set("nxlv.dialect", "neolemmix");
    const std::string neo = converter.to_nxlv(js);

    EXPECT_THAT(js, testing::AllOf(HasSubstr("# A small level"), HasSubstr("SKILL BUILDER 8"),
                                   HasSubstr("ONE_WAY true"), HasSubstr("TIME_LIMIT 3\n"), HasSubstr("$STEEL")));
    EXPECT_THAT(neo, testing::AllOf(HasSubstr("# A small level"), Not(HasSubstr("true")), Not(HasSubstr("$STEEL"))));
    EXPECT_EQ(lvl::print(converter.to_lvl(js)), lvl::print(converter.to_lvl(pond())));
    EXPECT_EQ(lvl::print(converter.to_lvl(neo)), lvl::print(converter.to_lvl(pond())));
    EXPECT_THAT(converter.codes(), IsEmpty());
}

TEST(Translating, APieceOfAnotherStyleNeverPassesForAnId) {
    Converter converter;
    converter.set("nxlv.dialect", "lemmingsjs");

    EXPECT_THAT(converter.to_lvl(converter.to_nxlv(plain_level(section("TERRAIN", "other:7", 0, 0)))).terrain,
                IsEmpty());
}

TEST(Registry, AUserAddsStylesAndPieces) {
    Converter converter;
    converter.add_file("registry.yaml", sample("registry.yaml"));
    converter.set_list("lemmings.registry", "registry.yaml");

    const lvl::Level level = converter.to_lvl(
        "THEME garden\nWIDTH 320\n" + section("TERRAIN", "Garden:HEDGE", 10, 10) +
        section("TERRAIN", "garden:hedge", 10, 10, "FLIP_VERTICAL") + section("TERRAIN", "garden:gate", 40, 0) +
        section("GADGET", "garden:burrow", 8, 8) + section("GADGET", "garden:puddle", 16, 0, "WIDTH 16"));

    EXPECT_EQ(level.ground, 12);
    EXPECT_THAT(spots(level.terrain), ElementsAre(Spot(3, 8, 9), Spot(3, 8, 7), Spot(4, 40, 0)));
    EXPECT_THAT(spots(level.objects),
                UnorderedElementsAre(Spot(0, 8, 8), Spot(3, 8, 4), Spot(2, 16, 0), Spot(2, 24, 0)));
    EXPECT_THAT(steel_of(level), ElementsAre(Rect{40, 0, 8, 8}));
    EXPECT_THAT(spots(converter.to_lvl("STYLE dirt\n$TERRAIN\nPIECE boulder").terrain), ElementsAre(Spot(11, 0, 0)));
}

TEST(Registry, ObjectsTellSetsWithTheSameTerrainApart) {
    const auto name_for = [](int width, int height) {
        return identify(classic_sets(), {.terrain = {{0, 128, 64}}, .objects = {{2, width, height}}})->name;
    };

    EXPECT_EQ(name_for(16, 16), "snow");
    EXPECT_EQ(name_for(48, 36), "xmas");
}

TEST(Registry, ItsYamlLoadsAgain) {
    const std::string yaml = to_yaml(classic_sets());
    Registry registry;
    extend(registry, core::parse_yaml({.bytes = yaml}));

    EXPECT_EQ(to_yaml(registry), yaml);
    EXPECT_THAT(yaml, HasSubstr("roots_01: {id: 32, size: [16, 14], offset: [7, 0], picture: [4, 12]}"));
}

TEST(Registry, AMistakeIsAnErrorOnItsLine) {
    for (const char* mistake :
         {"terrain: {a: 64}", "terrain: {a: {size: [1, 1]}}", "terrain: {a: {id: 1, stel: true}}",
          "gadgets: {a: {id: 1, repeat: across}}", "ground: {amiga: 1}", "terrain: [a]", "pieces:"}) {
        Registry registry = classic_sets();
        const Error error =
            error_of([&] { extend(registry, core::parse_yaml({.bytes = concat("dirt:\n  ", mistake)})); });
        EXPECT_EQ(concat(error.code, ':', error.origin.line), "bad-registry:2") << mistake;
    }
}

}  // namespace
}  // namespace levelc::lemmings
