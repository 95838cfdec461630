// --watch converts again when a file appears that would change the result, and only then.
#include "tests/framework/cli/commands.hpp"

namespace levelc::test {
namespace {

class Watching : public Commands {
protected:
    Watching() {
        write("maps/a.map",
              std::string(cube_map) + "{\n\"classname\" \"misc_model\"\n\"model\" \"props/urn.obj\"\n}\n");
    }

    /// Runs each command once the watch is at rest, and waits for one more conversion after each. Returns their count.
    std::string conversions_after(std::initializer_list<std::string> commands) const {
        std::string script =
            "levelc --watch maps/a.map -o a.obj 2>said & watch=$!\n"
            "await() { for i in $(seq 600); do [ $(grep -c watching said) -ge $1 ] && return; sleep 0.05; done; }\n"
            "await 1\n";
        for (int count = 2; const std::string& command : commands)
            script += command + "; await " + std::to_string(count++) + '\n';
        return run(script + "kill $watch; grep -c watching said").out;
    }
};

TEST_F(Watching, NoticesAnArchiveAFolderAndANameInAnotherCase) {
    EXPECT_EQ(conversions_after(
                  {"touch pak0.pak", "mkdir art.pk3dir", "mkdir Textures", "mkdir PROPS", "touch PROPS/Urn.OBJ"}),
              "6\n");
}

TEST_F(Watching, IgnoresTheNeighboursOfWhatItLookedFor) {
    EXPECT_EQ(conversions_after({"touch maps/b.map notes.txt; sleep 0.5; touch pak0.pak"}), "2\n");
}

}  // namespace
}  // namespace levelc::test
