// Nothing that a person made is destroyed, and what levelc made is replaced without ceremony.
#include "tests/framework/cli/commands.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using Handiwork = Commands;

const std::string edited_map = "// a week's work\n" + std::string(cube_map);

TEST_F(Handiwork, AReportOrDepfileNeverReplacesALevel) {
    for (const std::string name : {"a.map", "a level with no extension"}) {
        write(name, edited_map);
        for (const std::string flag : {"--report", "--depfile"}) {
            const Outcome outcome = run("levelc " + flag + ' ' + shell_quoted(name) + " cube.map");
            EXPECT_EQ(outcome.status, 2);
            EXPECT_THAT(outcome.err, HasSubstr("overwrites-level"));
            EXPECT_EQ(read(name), edited_map);
        }
    }
}

TEST_F(Handiwork, AReportReplacesAnEarlierOneButKeepsOtherText) {
    write("notes.txt", "shopping");
    for (int i = 0; i < 2; ++i)
        EXPECT_EQ(run("levelc cube.map --report notes.txt --depfile cube.d").status, 0);

    EXPECT_EQ(files(), "cube.d cube.lun cube.map notes.txt notes.txt.1.bak\n");
    EXPECT_EQ(read("notes.txt.1.bak"), "shopping");
}

TEST_F(Handiwork, EveryEditOfAMapIsKept) {
    for (const std::string edit : {"first", "second"})
        EXPECT_EQ(run("levelc cube.map -o out.map && echo // " + edit + " >> out.map").status, 0);
    const Outcome outcome = run("levelc cube.map -o out.map");

    EXPECT_THAT(outcome.err, HasSubstr("\"out.map.2.bak\" [kept-copy]"));
    EXPECT_THAT(read("out.map.1.bak"), HasSubstr("// first"));
    EXPECT_THAT(read("out.map.2.bak"), HasSubstr("// second"));
    EXPECT_THAT(read("out.map"), Not(HasSubstr("// second")));
}

TEST_F(Handiwork, AMapThatLevelcWroteIsSimplyReplaced) {
    if (run("python3 -c 'import os; os.setxattr(\"cube.map\", \"user.probe\", b\"1\")'").status != 0)
        GTEST_SKIP() << "this file system has no extended attributes";

    EXPECT_EQ(run("levelc cube.map -o out.map && levelc cube.map -o out.map --set transform.scale=2").status, 0);

    EXPECT_EQ(files(), "cube.map out.map\n");
    EXPECT_THAT(read("out.map"), HasSubstr("( 128 128 128 )"));
}

TEST_F(Handiwork, AMapIsKeptWhateverFormatTakesItsPlace) {
    write("a.map", edited_map);

    EXPECT_EQ(run("levelc --to lun -o a.map cube.map").status, 0);

    EXPECT_EQ(read("a.map.1.bak"), edited_map);
}

TEST_F(Handiwork, AnotherProgramsModelIsKeptWithItsMaterials) {
    write("cube.obj", "# Blender");
    write("cube.mtl", "# Blender's too");
    EXPECT_EQ(run("levelc cube.map --to obj && levelc cube.map --to obj --set transform.scale=2").status, 0);

    EXPECT_EQ(run("cat *.bak").out, "# Blender's too# Blender");
}

TEST_F(Handiwork, ABatchSparesAModelThatAnotherInputReads) {
    const std::string model = "v 8 0 0\nv 0 8 0\nv 0 0 8\nf 1 2 3\n";
    write("cube.obj", model);
    write("town.map", std::string(cube_map) + "{\n\"classname\" \"misc_model\"\n\"model\" \"cube.obj\"\n}\n");

    const Outcome outcome = run("levelc -j 1 cube.map town.map --to obj");

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("overwrites-input"));
    EXPECT_EQ(read("cube.obj"), model);
    EXPECT_TRUE(has("town.obj"));
}

}  // namespace
}  // namespace levelc::test
