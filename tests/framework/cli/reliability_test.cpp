// Whatever happens while it writes, an earlier output stays whole.
#include "tests/framework/cli/commands.hpp"

#include <csignal>

namespace levelc::test {
namespace {

using testing::AnyOf;
using testing::HasSubstr;

class Reliability : public Commands {
protected:
    Reliability() { write("out/cube.toy", "earlier"); }

    /// Sends the signal as soon as the first of very many temporary files exists.
    Outcome signal_in_mid_write(const std::string& signal) const {
        return run("env --default-signal " + toy + " --set toy.side_files=10000 & writer=$!\n" +
                   "until [ -e out/.levelc-$writer-0.tmp ] || ! kill -0 $writer; do :; done\n" + "kill -" + signal +
                   " $writer; wait $writer");
    }

    const std::string toy = "levelc cube.map -o out/cube.toy --plugin-dir " + shell_quoted(module_folder("sound"));
};

TEST_F(Reliability, AWriteThatRunsOutOfRoomLeavesNothingBehind) {
    const Outcome outcome = run("ulimit -f 1; " + toy + " --set toy.text=" + std::string(5000, 'x'));

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write \"out/cube.toy\""));
    EXPECT_EQ(run("ls -A out; cat out/*").out, "cube.toy\nearlier");
}

TEST_F(Reliability, AFullStandardOutputIsAFailure) {
    EXPECT_THAT(run("levelc cube.map -o - > /dev/full").err, HasSubstr("No space left"));
    EXPECT_EQ(run("levelc --print-profile > /dev/full").status, 1);
}

TEST_F(Reliability, AClosedPipeIsAFailureThatHoldsBackTheOtherOutputs) {
    const Outcome outcome = run("mkfifo pipe; exec 3<> pipe 4> pipe 3<&-; " + toy + " -o - >&4");

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("Broken pipe"));
    EXPECT_EQ(run("ls -A out; cat out/*").out, "cube.toy\nearlier");
}

TEST_F(Reliability, AReadOnlyFolderIsAFailure) {
    // Root is bound by permissions only without the capability to override them.
    const std::string as_user = run("id -u").out == "0\n" ? "setpriv --bounding-set -dac_override " : "";
    if (run("chmod a-w out; " + as_user + "sh -c '! touch out/probe'").status != 0)
        GTEST_SKIP() << "this user can write to any folder";

    const Outcome outcome = run(as_user + toy);

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("Permission denied"));
    EXPECT_EQ(run("chmod u+w out; ls -A out; cat out/*").out, "cube.toy\nearlier");
}

TEST_F(Reliability, CtrlCInMidWriteLeavesNothingBehind) {
    EXPECT_EQ(signal_in_mid_write("INT").status, 128 + SIGINT);
    EXPECT_EQ(signal_in_mid_write("TERM").status, 128 + SIGTERM);

    EXPECT_EQ(run("ls -A out; cat out/*").out, "cube.toy\nearlier");
}

TEST_F(Reliability, AKillInMidWriteLeavesTheEarlierOutput) {
    EXPECT_EQ(signal_in_mid_write("KILL").status, 128 + SIGKILL);

    EXPECT_EQ(read("out/cube.toy"), "earlier");
}

TEST_F(Reliability, RunsOntoOneOutputLeaveOneWholeFile) {
    const std::string long_text(50'000, 'a'), short_text(100, 'b');

    const Outcome outcome = run("for i in 1 2 3 4; do " + toy + " -q --set toy.text=" + long_text + " & " + toy +
                                " -q --set toy.text=" + short_text + " & done; wait; ls -A out");

    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.out, "cube.toy\n");
    EXPECT_THAT(read("out/cube.toy"), AnyOf(long_text, short_text));
}

}  // namespace
}  // namespace levelc::test
