#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class T3d2map : public testing::Test {
protected:
    T3d2map() { here.write("vault.t3d", read_whole_file(source_path("docs/examples/vault.t3d"))); }

    Workspace here;
};

TEST_F(T3d2map, WritesToStandardOutputWhatLevelcWritesToAFile) {
    const Outcome outcome = here.run("t3d2map --mesh --nef vault.t3d");

    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, StartsWith("// Game: Generic\n// Format: Valve\n"));
    EXPECT_EQ(here.run("levelc vault.t3d -o vault.map").status, 0);
    EXPECT_EQ(outcome.out, here.read("vault.map"));
}

TEST_F(T3d2map, NamesTheGameAndConvertsTextures) {
    here.write("CONVERSION", "brick textures/Castle.utx Castle.utx/Brick\n");

    EXPECT_EQ(here.run("t3d2map --game WoT --convert CONVERSION -o out.map vault.t3d").status, 0);
    EXPECT_THAT(here.read("out.map"), StartsWith("// Game: WoT\n"));
    EXPECT_THAT(here.read("out.map"), HasSubstr("\"_tb_textures\" \"textures/Castle.utx\""));
    EXPECT_THAT(here.read("out.map"), HasSubstr(") Castle.utx/Brick ["));
}

TEST_F(T3d2map, TheLinesOfAConversionFileMayEndInBareCarriageReturns) {
    here.write("CONVERSION", "brick a.utx a/Brick\rstone b.utx b/Stone\r");
    const Outcome outcome = here.run("t3d2map --convert CONVERSION vault.t3d");

    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr(") a/Brick ["), HasSubstr(") b/Stone [")));
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("warning")));
}

TEST_F(T3d2map, AMissingConversionFileWritesNothing) {
    const Outcome outcome = here.run("t3d2map --convert absent -o out.map vault.t3d");

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("absent"));
    EXPECT_FALSE(here.has("out.map"));
}

TEST_F(T3d2map, ObjAloneWritesNoMap) {
    EXPECT_EQ(here.run("t3d2map --obj raw.obj vault.t3d").out, "");
    // Four cuboids of 12 triangles, a five-sided prism of 16, and a sheet of 2.
    EXPECT_EQ(here.run("grep -c '^f ' raw.obj").out, "66\n");
}

TEST_F(T3d2map, DebugMeshShowsEachStepAndTheResult) {
    EXPECT_EQ(here.run("t3d2map --debug-mesh -o out.map vault.t3d").status, 0);

    EXPECT_EQ(here.run("grep -c '^f ' dbg_step_0001.obj").out, "12\n");
    EXPECT_TRUE(here.has("dbg_step_0005.obj"));
    EXPECT_FALSE(here.has("dbg_step_0006.obj"));
    EXPECT_TRUE(here.has("dbg_result.obj"));
}

TEST_F(T3d2map, ItsMapsAreSealedAndReadBackWithoutAWarning) {
    here.write("room.wot", read_whole_file(source_path("tests/data/unreal/room.unr")));
    for (const std::string level : {"vault.t3d", "room.wot"}) {
        const Outcome outcome =
            here.run("t3d2map -o out.map " + level + " && levelc --strict --set optimize.require_seal=true out.map");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
}

}  // namespace
}  // namespace levelc::test
