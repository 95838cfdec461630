// Scripts on the command line.
#include "tests/plugins/scripts/scripted.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;

class ScriptCommand : public testing::Test {
protected:
    ScriptCommand() { space.write("a.map", cube_map); }

    static std::string saying(std::string_view text) {
        return writer_script(concat("context:write(", text, ")"), "extensions = '.mine', help = 'My own'");
    }

    Workspace space;
};

TEST_F(ScriptCommand, ANewScriptWorksAtOnceAndIsNeverOverwritten) {
    ASSERT_EQ(space.run("levelc --new-script 'tools/My Game.lua'").status, 0);
    ASSERT_EQ(space.run("levelc a.map --to 'tools/My Game.lua' --set my_game.scale=0.5").status, 0);

    EXPECT_THAT(space.read("a.my_game"), HasSubstr("entity light 16 16 64\n"));
    EXPECT_THAT(space.read("tools/.luarc.json"), HasSubstr("share/levelc/scripts/lua/definitions\""));
    EXPECT_EQ(space.run("levelc --new-script 'tools/My Game.lua'").status, 1);
    EXPECT_THAT(space.run("levelc --new-script mine.py").err, HasSubstr("such as mine.lua"));
}

TEST_F(ScriptCommand, AScriptInAPluginFolderIsAPluginLikeAnyOther) {
    space.write("plugins/mine.lua", saying("require('word')"));
    space.write("plugins/word.lua", "return 'hello'");

    EXPECT_THAT(space.run("levelc --plugin-dir plugins --list-formats").out,
                testing::ContainsRegex("mine +\\.mine +My own"));
    EXPECT_EQ(space.run("levelc --strict --plugin-dir plugins a.map -o a.mine --depfile a.d").status, 0);
    EXPECT_EQ(space.read("a.mine"), "hello");
    EXPECT_THAT(space.read("a.d"), testing::AllOf(HasSubstr("plugins/mine.lua"), HasSubstr("plugins/word.lua")));
    EXPECT_EQ(space.run("levelc --strict --plugin-dir plugins a.map --to ./plugins/mine.lua -o -").out, "hello");
}

TEST_F(ScriptCommand, ARunThatNeedsNoScriptOpensNone) {
    space.write("plugins/mine.lua", "\nerror('opened')");

    EXPECT_EQ(space.run("levelc -q --strict --plugin-dir plugins a.map --set transform.scale=2").err, "");
    EXPECT_THAT(space.run("levelc --plugin-dir plugins a.map -o a.mine").err,
                HasSubstr("plugins/mine.lua:2: warning: opened; script skipped"));
}

TEST_F(ScriptCommand, AFoundProfileCannotLoadOne) {
    space.write("plugins/mine.lua", saying("'hello'"));
    space.write("levelc.yaml", "plugins: [plugins]");

    EXPECT_NE(space.run("levelc a.map -o a.mine").status, 0);
    EXPECT_EQ(space.run("levelc a.map -o a.mine --profile levelc.yaml").status, 0);
}

TEST_F(ScriptCommand, AFailureLeavesTheOutputsAndNoOutputReplacesTheScript) {
    space.write("mine.lua", writer_script("context:write('new') context:write_side_file('side', '') error('late')"));
    space.write("a.out", "old");
    EXPECT_EQ(space.run("levelc a.map --to mine.lua -o a.out").status, 1);
    EXPECT_EQ(space.read("a.out"), "old");
    EXPECT_FALSE(space.has("side"));

    space.write("mine.lua", saying("1"));
    EXPECT_EQ(space.run("levelc a.map --to mine.lua -o mine.lua").status, 1);
    EXPECT_EQ(space.read("mine.lua"), saying("1"));
}

TEST_F(ScriptCommand, AFaultInANamedScriptComesBeforeItsOptions) {
    space.write("b.map", cube_map);
    space.write("mine.lua", "\nlocal = 1");

    for (const char* inputs : {"a.map", "a.map b.map", "a.map --depfile a.d"}) {
        const Outcome outcome = space.run(concat("levelc --to mine.lua --set mine.scale=2 ", inputs));
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::StartsWith("mine.lua:2: error: ")) << inputs;
    }
}

TEST_F(ScriptCommand, WatchFollowsTheScriptAndWhatItRequiresThroughAFault) {
    space.write("good.txt", saying("require('word')"));
    for (const char* choice : {"--to tools/mine.lua", "--plugin-dir tools"}) {
        space.write("tools/mine.lua", saying("'first'"));
        space.write("tools/word.lua", "return 'second'");

        const Outcome outcome =
            space.run(concat("rm -f log a.mine; levelc a.map -o a.mine --watch ", choice, R"sh( 2>log &
            await() { for i in $(seq 600); do grep -qs "$1" "$2" && return; sleep 0.1; done; kill $!; exit 1; }
            await first a.mine; echo 'local =' >tools/mine.lua
            await mine.lua:1 log; cp good.txt tools/mine.lua
            await second a.mine; echo 'return "third"' >tools/word.lua
            await third a.mine; kill $!)sh"));

        EXPECT_EQ(outcome.status, 0) << choice << '\n' << space.read("log");
    }
}

}  // namespace
}  // namespace levelc::test
