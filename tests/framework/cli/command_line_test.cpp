#include "tests/framework/cli/commands.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// A cube, after `count` brushes that enclose nothing.
std::string map_with_broken_brushes(int count) {
    std::string text(cube_map);
    for (int i = 0; i < count; ++i)
        text.insert(text.find("{\n("), "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1\n}\n");
    return text;
}

TEST_F(Commands, ConvertsBesideTheInputAndSumsItUp) {
    const Outcome outcome = run("levelc cube.map");

    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("cube.map -> cube.lun (profile lunna): 12 triangles, 1 texture, 1 entity"));
    EXPECT_EQ(read("cube.lun").size(), cube_lun_size);
    EXPECT_EQ(run("levelc -q cube.map").err, "");
}

TEST_F(Commands, StreamsCarryTheSameBytesAsFiles) {
    run("levelc cube.map");

    EXPECT_EQ(run("levelc cube.map -o -").out, read("cube.lun"));
    EXPECT_EQ(run("printf kept; levelc cube.map -o /dev/stdout").out, "kept" + read("cube.lun"));
    EXPECT_EQ(run("cat cube.map | levelc - -o -").out, read("cube.lun"));
    EXPECT_EQ(run("mkfifo pipe; levelc cube.map -o pipe & cat pipe; wait; test -p pipe || echo replaced").out,
              read("cube.lun"));
}

TEST_F(Commands, AMapOutputIsValve220UnlessToldOtherwise) {
    run("levelc cube.map -o valve.MAP; levelc cube.map -o standard.map --to quake");

    EXPECT_THAT(read("valve.MAP"), HasSubstr("wall ["));
    EXPECT_THAT(read("standard.map"), HasSubstr("wall 0 0"));
}

TEST_F(Commands, AWrongCommandLineExitsWith2AndWritesNothing) {
    for (const std::string arguments : {"",
                                        "--prof solid cube.map",
                                        "cube.map -o",
                                        "-o --strict cube.map",
                                        "-j 0 cube.map",
                                        "-j -1 cube.map",
                                        "-qv cube.map",
                                        "--to nothing cube.map",
                                        "--from nothing cube.map",
                                        "cube.map -o cube.unknown",
                                        "-p lunar cube.map",
                                        "--set nothing=1 cube.map",
                                        "--set mesh.keep cube.map",
                                        "-p solid -p lunna cube.map",
                                        "cube.map other.map -o one.lun",
                                        "cube.map -o - --report -",
                                        "cube.map --report cube.lun",
                                        "--plugin-dir absent cube.map",
                                        "--info --list-formats",
                                        "--print-profile -o game.yaml",
                                        "-",
                                        "cube.map other/cube.map -o out/"}) {
        const Outcome outcome = run("levelc " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr("error: ")) << arguments;
    }
    EXPECT_EQ(files(), "cube.map\n");
    EXPECT_THAT(run("levelc --prof").err, HasSubstr("the nearest is --profile"));
}

TEST_F(Commands, AWriterCanBeNamedByItsExtension) {
    EXPECT_THAT(run("levelc cube.map --to map -o -").out, HasSubstr("wall ["));
    EXPECT_EQ(run("levelc cube.map --to .LUN -o -").out.size(), cube_lun_size);
}

TEST_F(Commands, AnEasyMistakeIsAnsweredWithItsRemedy) {
    write("game.yaml", "extends: solid\n");
    write("level.h", "enum { level };");
    write("wide.map", std::string_view("\xFF\xFE\0\0{\0\0\0", 8));
    const std::pair<std::string, std::string> cases[] = {
        {"cube.map --set extends=solid", "use --profile"},
        {"cube.map --set scale=2", "\"transform.scale\""},
        {"cube.map --set textures.order=a,b", "'textures.order=[a,b]'"},
        {"cube.map -o absent/cube.lun", "its folder does not exist"},
        {"game.yaml", "give a profile with --profile"},
        {"level.h", "writes .h files but does not read them"},
        {"wide.map", "save it as UTF-8"}};
    for (const auto& [arguments, remedy] : cases) {
        const Outcome outcome = run("levelc " + arguments);
        EXPECT_NE(outcome.status, 0) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(remedy));
    }
}

TEST_F(Commands, HelpVersionAndListsGoToStandardOutput) {
    EXPECT_THAT(run("levelc --help").out, HasSubstr("--print-profile"));
    EXPECT_THAT(run("levelc --version").out, StartsWith("levelc 1."));
    EXPECT_THAT(run("levelc --list-formats").out, HasSubstr("  valve220 "));
    EXPECT_THAT(run("levelc --info cube.map").out, HasSubstr("  brushes: 1\n"));
    EXPECT_EQ(files(), "cube.map\n");
    EXPECT_THAT(run("levelc cube.map && levelc --info cube.lun").out, HasSubstr("  triangles: 12\n"));
}

TEST_F(Commands, ADraftLiesOverTheNearestLevelcYaml) {
    write("levelc.yaml", "{transform: {scale: 4}, light: {bounce: true}}");
    const std::string printed = run("levelc -p draft --print-profile").out;

    EXPECT_THAT(printed, HasSubstr("  scale: 4\n"));
    EXPECT_THAT(printed, HasSubstr("  bounce: false\n"));
}

TEST_F(Commands, APrintedProfileGivesTheSameOutput) {
    const Outcome outcome =
        run("levelc -p lv220c --set transform.scale=2 --print-profile > p.yaml &&"
            "levelc -p lv220c --set transform.scale=2 cube.map -o a.lun && levelc -p p.yaml cube.map -o b.lun &&"
            "levelc cube.map");

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(read("a.lun"), read("b.lun"));
    EXPECT_NE(read("a.lun"), read("cube.lun"));
}

TEST_F(Commands, AProfileAboveTheInputIsFoundAndItsErrorsHavePositions) {
    write("levelc.yaml", "transform:\n  scael: 2\n");
    write("maps/a.map", cube_map);

    const Outcome outcome = run("cd maps && levelc a.map");

    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err,
              "../levelc.yaml:2:3: error: unknown key \"transform.scael\"; the nearest is \"transform.scale\" "
              "[unknown-key]\n");
}

TEST_F(Commands, OneFailureDoesNotStopTheOtherInputsAndMessagesKeepTheirOrder) {
    write("bad.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0 oops");
    write("caf\xC3\xA9 2.map", cube_map);

    const Outcome outcome = run("levelc -j 4 cube.map bad.map absent.map caf*.map -o out");

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("cube.lun.*bad.map:4:7: error.*absent.map: error.* 2.lun"));
    EXPECT_EQ(run("ls out | wc -l").out, "2\n");
}

TEST_F(Commands, NoOutputReplacesAnyInput) {
    write("other.lun", "precious");

    EXPECT_EQ(run("levelc cube.map -o cube.map").status, 1);
    EXPECT_EQ(run("levelc cube.map --report cube.map").status, 2);
    EXPECT_EQ(run("cp cube.map other.map; levelc other.map other.lun").status, 2);

    EXPECT_EQ(read("cube.map"), cube_map);
    EXPECT_EQ(read("other.lun"), "precious");
}

TEST_F(Commands, RepeatsAreGroupedAndStrictFailsOnThem) {
    write("a.map", map_with_broken_brushes(12));

    EXPECT_EQ(run("levelc --strict a.map").status, 1);
    EXPECT_FALSE(has("a.lun"));
    EXPECT_EQ(run("levelc a.map 2>&1 | grep -c warning:").out, "5\n");
    EXPECT_THAT(run("levelc a.map").err, HasSubstr("7 more like this"));
    EXPECT_EQ(run("levelc -v a.map 2>&1 | grep -c warning:").out, "12\n");
}

TEST_F(Commands, MessagesHoldNoControlCharacters) {
    EXPECT_THAT(run("levelc 'a\x1B[2J.map'").err, Not(HasSubstr("\x1B")));
}

TEST_F(Commands, AFileThatIsNoMapIsCalledWhatItIs) {
    using namespace std::string_view_literals;
    const std::pair<std::string_view, std::string_view> cases[] = {{"", "empty"},
                                                                   {"VBSP\x14\0\0\0"sv, "Source"},
                                                                   {"versioninfo\n{\n", ".vmf"},
                                                                   {"\xCD\xCC\x0C\x40RMF\0"sv, ".rmf"}};
    for (const auto& [bytes, word] : cases) {
        write("a.map", bytes);
        const Outcome outcome = run("levelc a.map");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(word));
    }
    EXPECT_THAT(run("mkdir b.map; levelc b.map").err, HasSubstr("is a folder"));
    EXPECT_THAT(run("truncate -s 257M c.map; levelc c.map").err, HasSubstr("limit of 256 MiB"));
}

TEST_F(Commands, TheReportIsWrittenAfterAFailureToo) {
    EXPECT_EQ(run("levelc absent.map --report r.json").status, 1);
    EXPECT_THAT(read("r.json"), HasSubstr("\"success\": false"));

    run("levelc cube.map --report r.json");
    EXPECT_THAT(read("r.json"), HasSubstr("\"triangles\": 12"));
}

TEST_F(Commands, MakeRebuildsWhenAFileInTheDepfileChanges) {
    write("levelc.yaml", "extends: \"my base #1.yaml\"");
    write("my base #1.yaml", "");
    write("Makefile", "cube.lun:\n\tlevelc cube.map --depfile cube.d\n-include cube.d\n");

    EXPECT_EQ(run("touch -d yesterday *; make && make -q").status, 0);
    EXPECT_EQ(run("touch -d tomorrow my*; make -q").status, 1);
}

TEST_F(Commands, InitOverwritesNothing) {
    write("game/Makefile", "mine");

    EXPECT_EQ(run("levelc --init game").status, 0);

    EXPECT_EQ(read("game/Makefile"), "mine");
    EXPECT_TRUE(has("game/levelc.yaml"));
}

TEST_F(Commands, WatchFollowsSavesByRenameAndSurvivesABrokenOne) {
    run(R"sh(
        : > log
        rounds() { for i in $(seq 400); do [ "$(grep -c watching log)" -ge $1 ] && return; sleep 0.05; done; }
        levelc --watch cube.map 2>> log & watcher=$!
        rounds 1; cp cube.lun first.lun; cp cube.map good
        echo '{ "broken' > cube.map;                   rounds 2; cp cube.lun second.lun
        sed s/wall/tile/ good > new; mv new cube.map;  rounds 3; cp cube.lun third.lun
        echo 'transform: {scale: 2}' > new; mv new levelc.yaml; rounds 4
        kill $watcher)sh");

    EXPECT_THAT(read("log"), HasSubstr("error:"));
    EXPECT_EQ(read("second.lun"), read("first.lun"));
    EXPECT_THAT(read("third.lun"), HasSubstr("tile"));
    EXPECT_NE(read("cube.lun"), read("third.lun"));
}

TEST_F(Commands, Lv220cTakesItsFlagsOnEitherSideAndUsesItsProfile) {
    write("levelc.yaml", "transform: {scale: 2}");
    write("maps.d/level", cube_map);

    EXPECT_EQ(run("levelc -p lv220c cube.map -o want.lun && lv220c cube.map && lv220c -o a.bin cube.map &&"
                  "lv220c cube.map -o b.map && lv220c maps.d/level")
                  .status,
              0);

    for (const char* name : {"cube.lun", "a.bin", "b.map", "maps.d/level.lun"})
        EXPECT_EQ(read(name), read("want.lun")) << name;
}

TEST_F(Commands, Lv220cExitsWith0Or1) {
    for (const std::string arguments : {"", "-o", "--nothing cube.map", "absent.map", "cube.map -o absent/a.lun"})
        EXPECT_EQ(run("lv220c " + arguments).status, 1) << arguments;
    EXPECT_EQ(run("lv220c -h && lv220c --help").status, 0);
}

TEST_F(Commands, OutputsThatShareARunAreWhatTheyWouldBeAlone) {
    ASSERT_EQ(
        run("levelc cube.map -o both.lunx -o both.html && levelc cube.map -o one.lunx && levelc cube.map -o one.html")
            .status,
        0);
    EXPECT_EQ(run("cmp both.lunx one.lunx && cmp both.html one.html").status, 0);
}

}  // namespace
}  // namespace levelc::test
