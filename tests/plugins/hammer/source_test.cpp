// Source's rules and the search for images, through the command.
#include "tests/plugins/hammer/files.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;

struct SourceLevel : testing::Test, Workspace {
    int triangles_of(const std::string& file) {
        write("a.vmf", file);
        const Outcome outcome = run("levelc a.vmf -o a.obj");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        int triangles = 0;
        for (const std::string text = read("a.obj"); const std::string_view line : split(text, "\n"))
            triangles += line.starts_with("f ") ? static_cast<int>(split(line).size()) - 3 : 0;
        return triangles;
    }

    const std::string wall = vmf_solid(box_of(box_corners({100, 0, 0}, {164, 64, 64})));  // 12 triangles
};

TEST_F(SourceLevel, ToolTexturesAreNotDrawn) {
    std::string tools;
    for (double y = 0; const char* const name : {"NODRAW", "CLIP", "PLAYERCLIP", "NPCCLIP", "HINT", "SKIP", "TRIGGER",
                                                 "INVISIBLE", "AREAPORTAL", "BLOCKLIGHT"}) {
        y += 100;
        tools += vmf_solid(box_of(box_corners({0, y, 0}, {64, y + 64, 64})), "", "", concat("TOOLS/TOOLS", name));
    }
    EXPECT_EQ(triangles_of(vmf_file(wall + tools)), 12);
    EXPECT_EQ(triangles_of(vmf_file(wall + vmf_solid(cube(), "", "", "TOOLS/TOOLSBLACK"))), 24);
}

TEST_F(SourceLevel, ZonesAndDisabledBrushesAreNotDrawn) {
    const auto with = [&](const Keys& keys) {
        return triangles_of(vmf_file(wall, block("entity", keys, vmf_solid())));
    };
    EXPECT_EQ(with({{"classname", "func_respawnroom"}}), 12);
    EXPECT_EQ(with({{"classname", "func_brush"}, {"StartDisabled", "1"}}), 12);
    EXPECT_EQ(with({{"classname", "func_brush"}, {"StartDisabled", "0"}}), 24);
}

TEST_F(SourceLevel, OfADisplacedBrushOnlyTheDisplacementIsDrawn) {
    EXPECT_EQ(triangles_of(vmf_file(wall + vmf_solid(cube(), "", bump()))), 12 + 8);
}

TEST_F(SourceLevel, ImagesAreFoundInTheGamesMaterials) {
    write("game/maps/a.vmf", vmf_file(wall));
    EXPECT_THAT(run("levelc game/maps/a.vmf -o a.glb").err, HasSubstr("missing-image"));
    write("game/materials/brick/wall.png", read_whole_file(source_path("docs/images/ds.png")));
    const Outcome outcome = run("levelc --strict game/maps/a.vmf -o a.glb");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(SourceLevel, ABrushEntityTurnsAboutItsOrigin) {
    write("a.vmf",
          vmf_file(wall, block("entity", {{"classname", "func_door_rotating"}, {"origin", "3 5 7"}}, vmf_solid())));
    EXPECT_THAT(run("levelc a.vmf -o a.json && tr -d ' \\n' < a.json").out, HasSubstr("[3,5,7]"));
}

}  // namespace
}  // namespace levelc::test
