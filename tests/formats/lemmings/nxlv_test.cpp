#include <gmock/gmock.h>

#include <random>

#include "formats/nxlv/level.hpp"
#include "tests/support/fake_context.hpp"

namespace levelc::nxlv {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::Field;
using namespace std::string_literals;

Level level_of(std::string_view text) {
    Document document = parse(text);
    const Dialect dialect = detect_dialect(document);
    return interpret(std::move(document), dialect);
}

std::string edited(std::string_view text, const std::function<void(Level&)>& edit) {
    Level level = level_of(text);
    edit(level);
    const Dialect dialect = level.dialect;
    return print(compose(std::move(level), dialect));
}

TEST(NxlvSyntax, AnyMixOfLinesPrintsAsItCame) {
    const std::string_view lines[] = {"$TERRAIN",
                                      " $terrain ",
                                      "$END",
                                      "\t$end x",
                                      "$TERRAINGROUP",
                                      "$SKILLSET",
                                      "$OBJECT",
                                      "$GADGET",
                                      "$STEEL",
                                      "$ODD",
                                      "x  x1F ",
                                      "X -3",
                                      "ERASE false",
                                      "ROTATE 270",
                                      "SKILL MINER 2",
                                      "digger infinite",
                                      "DIRECTION left",
                                      "COLLECTION a",
                                      "# $END",
                                      "",
                                      " ",
                                      "$",
                                      "TITLE caf\xE9",
                                      "Y\t5",
                                      "TIME_LIMIT 9999",
                                      "START_X 5"};
    const std::string_view ends[] = {"\n", "\r\n", "\r"};
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        std::string text = round % 5 == 0 ? "\xEF\xBB\xBF" : "";
        for (auto count = random() % 30; count > 0; --count)
            append(text, lines[random() % std::size(lines)], count == 1 && round % 2 == 0 ? "" : ends[random() % 3]);

        ASSERT_EQ(print(parse(text)), text);
        ASSERT_EQ(edited(text, [](Level&) {}), text);
    }
}

TEST(NxlvSyntax, Utf16StaysUtf16) {
    const std::string little = "\xFF\xFEX\0 \0\x3D\xD8\x00\xDE\n\0"s, big = "\0X\0 \0\xE9"s;

    EXPECT_EQ(text_of(parse(little).root, "X"), "\xF0\x9F\x98\x80");
    EXPECT_EQ(print(parse(little)), little);
    EXPECT_EQ(print(parse(big)), big);
    EXPECT_EQ(error_of([&] { parse(little + 'x'); }).code, "bad-encoding");
}

TEST(NxlvSyntax, NumbersAreDecimalOrHexAndTheLastKeyWins) {
    const Entry root = parse("a 1\nA -12\nB x1F\nC $10\nD 0x0a\nE\n  F 1.5\nG 99999999999\n").root;

    EXPECT_EQ(number_of(root, "A"), -12);
    EXPECT_EQ(number_of(root, "B"), 31);
    EXPECT_EQ(number_of(root, "C"), 16);
    EXPECT_EQ(number_of(root, "D"), 10);
    EXPECT_EQ(number_of(root, "E"), std::nullopt);
    EXPECT_EQ(error_of([&] { number_of(root, "F"); }).origin, (SourcePos{0, 7, 3}));
    EXPECT_EQ(error_of([&] { number_of(root, "G"); }).code, "bad-number");
}

TEST(NxlvSyntax, RefusesWhatIsPastALimitOrNotText) {
    std::string nested;
    for (std::size_t i = 0; i <= max_depth; ++i)
        nested += "$A\n";

    EXPECT_EQ(error_of([&] { parse(nested); }).code, "limit");
    EXPECT_EQ(error_of([] { parse(std::string(max_lines + 1, '\n')); }).code, "limit");
    EXPECT_EQ(error_of([] { parse(std::string(max_bytes + 1, 'a')); }).code, "limit");
    EXPECT_EQ(error_of([] { parse("\0\0\0\x32 binary"s); }).code, "not-text");
}

TEST(NxlvSyntax, AValueCannotSmuggleInLines) {
    EXPECT_EQ(error_of([] { edited("TITLE a\n", [](Level& l) { l.header.title = "b\n$END"; }); }).code, "unwritable");
    EXPECT_EQ(error_of([] { print({{.properties = {{"$GADGET", ""}}}}); }).code, "unwritable");
    EXPECT_EQ(error_of([] { print({{.sections = {{.name = "END"}}}}); }).code, "unwritable");
}

constexpr std::string_view two_pieces =
    " THEME a\r\n# Terrain\r\n $TERRAIN \r\n   piece one\r\n   # why\r\n   x  x10\r\n   Y 2\r\n   ODD 1\r\n $END \r\n "
    "\r\n"
    " $GADGET\r\n   PIECE exit\r\n $END\r\n $TERRAIN\r\n   PIECE two\r\n   ERASE\r\n $END";

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
    std::string text(original);
    return text.replace(text.find(from), from.size(), to);
}

TEST(NxlvEditing, AChangeTouchesOnlyItsLine) {
    EXPECT_EQ(edited(two_pieces, [](Level& l) { l.terrain[0].x += 1; }), replaced(two_pieces, "x10", "17"));
    EXPECT_EQ(edited(two_pieces, [](Level& l) { l.terrain[1].erase = false; }),
              replaced(two_pieces, "   ERASE\r\n", ""));
    EXPECT_EQ(edited(two_pieces, [](Level& l) { l.terrain[0].one_way = true; }),
              replaced(two_pieces, "ODD 1\r\n", "ODD 1\r\n   ONE_WAY\r\n"));
    EXPECT_EQ(edited(two_pieces, [](Level& l) { l.header.seconds = 90; }),
              replaced(two_pieces, "a\r\n", "a\r\n TIME_LIMIT 90\r\n"));
}

TEST(NxlvEditing, RemovingAnEntryKeepsTheCommentAboveIt) {
    EXPECT_EQ(edited(two_pieces, [](Level& l) { l.terrain.erase(l.terrain.begin()); }),
              " THEME a\r\n# Terrain\r\n \r\n $GADGET\r\n   PIECE exit\r\n $END\r\n"
              " $TERRAIN\r\n   PIECE two\r\n   ERASE\r\n $END");
}

TEST(NxlvEditing, ANewEntryFollowsItsKindAndLooksLikeIt) {
    EXPECT_EQ(edited(two_pieces, [](Level& l) { l.gadgets.push_back({.name = "window", .x = 8}); }),
              replaced(two_pieces, "exit\r\n $END\r\n",
                       "exit\r\n $END\r\n $GADGET\r\n   PIECE window\r\n   X 8\r\n   Y 0\r\n $END\r\n"));
}

TEST(NxlvEditing, ASectionLeftOpenIsClosedWhenAnotherFollows) {
    EXPECT_EQ(edited("$TERRAIN\n X 1", [](Level& l) { l.terrain.emplace_back(); }),
              "$TERRAIN\n X 1\n$END\n$TERRAIN\n X 0\n Y 0\n$END\n");
}

TEST(NxlvEditing, SwappedEntriesTradePlaces) {
    EXPECT_EQ(
        edited("$TERRAIN\nX 1\n$END\n\n$TERRAIN\nX 2\n$END\n", [](Level& l) { std::swap(l.terrain[0], l.terrain[1]); }),
        "$TERRAIN\nX 2\n$END\n\n$TERRAIN\nX 1\n$END\n");
}

TEST(NxlvEditing, RemovingASkillKeepsTheSpellingOfTheOthers) {
    EXPECT_EQ(edited("$SKILLSET\n miner 1\n # c\n digger  x0A\n$END\n",
                     [](Level& l) { l.skillset.skills.erase(l.skillset.skills.begin()); }),
              "$SKILLSET\n # c\n digger  x0A\n$END\n");
}

TEST(NxlvModel, TellsTheDialectsApart) {
    for (const char* text : {"STYLE dirt", "$STEEL\n$END", "$TERRAIN\nERASE true", "THEME a\n$SKILLSET\nSKILL MINER 1",
                             "THEME a\nSTYLE dirt\n$TERRAIN\nPIECE terrain_3"})
        EXPECT_EQ(level_of(text).dialect, Dialect::lemmingsjs) << text;
    for (const char* text : {"TITLE a", "THEME a\n$TERRAIN\nERASE false", "$GADGET\nSKILL miner", "THEME a\n$STEEL"})
        EXPECT_EQ(level_of(text).dialect, Dialect::neolemmix) << text;
}

TEST(NxlvModel, TheSameWordsMeanOtherThingsInEachDialect) {
    const std::string body =
        "TIME_LIMIT 5\nMAX_SPAWN_INTERVAL 10\nSTART_X 200\nSTART_Y 0\n$TERRAIN\nERASE false\nROTATE 180";
    const Level neo = level_of("THEME a\n" + body), js = level_of("STYLE a\n" + body);

    EXPECT_EQ(std::tuple(neo.header.seconds, neo.header.release_rate, neo.header.view_left), std::tuple(5, 87, 40));
    EXPECT_EQ(std::tuple(js.header.seconds, js.header.release_rate, js.header.view_left), std::tuple(300, 10, 200));
    EXPECT_EQ(std::pair(neo.terrain[0].erase, neo.terrain[0].quarter_turns), std::pair(true, 1));
    EXPECT_EQ(std::pair(js.terrain[0].erase, js.terrain[0].quarter_turns), std::pair(false, 2));
}

TEST(NxlvModel, HoldsGroupsSteelAndUnknownParts) {
    const Level level = level_of(
        "STYLE a\nODD 1\n$TERRAINGROUP\nNAME g\nSTEEL true\n$TERRAIN\nX 4\nMOOD calm\n$END\n$END\n"
        "$STEEL\nX 1\nY 2\nWIDTH 3\nHEIGHT 4\n$END\n$WEATHER\nRAIN\n$END\n$GADGET\nSKILL miner\nPAIRING 0\n$END\n");

    ASSERT_EQ(level.groups.size(), 1U);
    EXPECT_TRUE(level.groups[0].steel);
    EXPECT_THAT(unknown_lines(level.groups[0].terrain.at(0)), ElementsAre(Field(&Property::key, "MOOD")));
    EXPECT_THAT(unknown_lines(level.header), ElementsAre(Field(&Property::key, "ODD")));
    EXPECT_EQ(level.steel.at(0).height, 4);
    EXPECT_EQ(level.other_sections.at(0).entry.name, "WEATHER");
    EXPECT_EQ(std::pair(level.gadgets.at(0).skill, level.gadgets[0].pairing), std::pair("miner"s, std::optional(0)));
}

TEST(NxlvModel, ReadsOldSpellings) {
    const Level level = level_of("REQUIREMENT 7\nRELEASE_RATE 60\n$OBJECT\nCOLLECTION a\nDIRECTION left\n$END\n");
    Document earliest = parse("MIN_RR 40\nMINER 3\nOBJECT\nSET a\nWIDTH 9\nTERRAIN\nX 2\n");
    ASSERT_TRUE(has_obsolete_syntax(earliest));
    modernize(earliest);
    const Level oldest = interpret(earliest, Dialect::neolemmix);

    EXPECT_EQ(std::pair(level.header.save_requirement, level.header.release_rate), std::pair(7, 60));
    EXPECT_EQ(std::pair(level.gadgets.at(0).style, level.gadgets[0].flip_horizontal), std::pair("a"s, true));
    EXPECT_EQ(std::tuple(oldest.header.release_rate, oldest.header.width, oldest.skillset.skills.at(0).count,
                         oldest.gadgets.at(0).width, oldest.terrain.at(0).x),
              std::tuple(40, 0, 3, 9, 2));
}

}  // namespace
}  // namespace levelc::nxlv
