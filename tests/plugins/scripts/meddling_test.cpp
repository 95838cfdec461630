// No script can crash levelc. The sanitizers' builds give this its teeth.
#include "tests/plugins/scripts/scripted.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::test {
namespace {

using ScriptMeddling = Scripted;

TEST_F(ScriptMeddling, EndsInAnOutputOrAPlainErrorAndTheSameEachTime) {
    constexpr int seeds = 400;
    files.add("meddler.lua", read_whole_file(source_path("tests/plugins/scripts/meddler.lua")));
    Registry registry;
    add_linked_plugins(registry);
    registry.add_script("meddler.lua", files);
    const std::string_view brush =
        cube_map.substr(cube_map.find("{\n("), cube_map.find("}\n}") - cube_map.find("{\n(") + 2);
    append(*input.bytes, "{\n\"classname\" \"func_door\"\n", brush, "}\n{\n\"classname\" \"func_group\"\n",
           "\"_tb_type\" \"_tb_layer\"\n\"_tb_layer_omit_from_export\" \"1\"\n", brush, "}\n");
    const std::array stages{"at-read", "at-expand", "at-surface", ""};
    const std::array writers{"meddler", "lun", "glb", "json", "valve220"};

    int converted = 0, refused = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        request.outputs = {{"a.out", writers[seed % writers.size()]}};
        request.profile.settings = {concat("meddle.seed=", seed),
                                    concat("passes=[", stages[seed % stages.size()], ']')};
        const Result result = convert(input, request, files, registry);

        ++(result.status == Status::success ? converted : refused);
        for (const char* code : {"[internal-error]", "[plugin-failed]", "[out-of-memory]"})
            EXPECT_THAT(errors_of(result), testing::Not(testing::HasSubstr(code))) << "seed " << seed;
        if (seed % 9 == 0) {
            EXPECT_EQ(outcome_of(convert(input, request, files, registry)), outcome_of(result)) << "seed " << seed;
        }
    }
    EXPECT_GT(converted, seeds / 3) << "the passes and writers must see what the script has left";
    EXPECT_GT(refused, seeds / 50);
}

}  // namespace
}  // namespace levelc::test
