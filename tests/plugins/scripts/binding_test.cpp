// What a script sees, and what it can do.
#include "tests/plugins/scripts/scripted.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;
using ScriptBinding = Scripted;

TEST_F(ScriptBinding, AWritersTrianglesEncloseTheCube) {
    EXPECT_EQ(written(R"(local volume = 0
        for _, a, b, c in scene.mesh:each_triangle() do volume = volume + a.position:dot(b.position:cross(c.position)) end
        context:write(#scene.mesh.triangles, " ", volume / 6))"),
              "12 262144");
}

TEST_F(ScriptBinding, AnIndexCountsFromOneAndNoneIsNil) {
    EXPECT_EQ(written(R"(local polygon = scene.mesh.polygons[scene.mesh.triangles[1].polygon]
        context:write(polygon.material, scene.materials[polygon.material].name, scene.entities[polygon.entity].role,
                      tostring(polygon.cell), tostring(scene.cells[polygon.cell]), tostring(scene.entities[3])))"),
              "1brickworldnilnilnil");
}

TEST_F(ScriptBinding, VectorsHaveOperators) {
    EXPECT_EQ(written(R"(local a, b = levelc.vec3(1, 2, 3), levelc.vec3(4, 6, 3)
        context:write(a + b, "|", 2 * a - b / 2, "|", -a * b, "|", (b - a):length(), "|", a:mix(b, 0.5), "|", a[2], a.z, "|",
                      a == levelc.vec3(1, 2, 3), "|", levelc.vec2(3, 4):normalized(), "|", levelc.vec2(-2.5, 2.5):rounded()))"),
              "5 8 6|0 1 4.5|-4 -12 -9|5|2.5 4 3|23|true|0.6 0.8|-3 3");
}

TEST_F(ScriptBinding, PackSpreadsVectorsAndFixedRounds) {
    EXPECT_EQ(written("context:write(levelc.pack('BBBBBBB', 1, levelc.vec3(2, 3, 4), 5, levelc.vec2(6, 7)))"),
              "\1\2\3\4\5\6\7");
    EXPECT_EQ(written("context:write(levelc.fixed(1.5, 4), ' ', levelc.fixed(-8, 12, 16))"), "24 -32768");
    EXPECT_THAT(written("levelc.fixed(8, 12, 16)"), HasSubstr("8 does not fit into 16 signed bits"));
}

TEST_F(ScriptBinding, LightAndCellsComeForTheAsking) {
    const std::string body = R"(local top, bottom
        for polygon, a in scene.mesh:each_triangle() do
            if polygon.normal.z > 0 then top = a.color.red elseif polygon.normal.z < 0 then bottom = a.color.red end
        end
        context:write(top > bottom, #scene.cells > 0, scene.behaviour.lamps[1].position, scene.behaviour.lamps[1].falloff))";

    EXPECT_EQ(outcome(writer_script(body, "needs = { triangles = true, light = true, cells = true }")),
              "truetrue32 32 128linear");
}

TEST_F(ScriptBinding, ACornersNormalBlendsWhereTheSurfaceIsSmooth) {
    const std::string any_corner =
        "for _, polygon in ipairs(scene.mesh.polygons) do for _, a in ipairs(polygon.corners) do "
        "if a.position == levelc.vec3(64, 64, 64) then "
        "context:write(('%.2f '):format(scene:normal_of(a):dot(levelc.vec3(1, 1, 1)))) end end end";
    EXPECT_EQ(written(any_corner), "1.00 1.00 1.00 ");
    input.bytes->insert(2, "\"_phong\" \"1\" \"_phong_angle\" \"100\"\n");
    EXPECT_EQ(written(any_corner), "1.73 1.73 1.73 ");  // the square root of 3
}

TEST_F(ScriptBinding, AWriterAdjustsItsNeedsByAnOption) {
    const std::string script = R"(return levelc.plugin({
        options = { { key = "mine.solid", type = "flag" } },
        writers = { { name = "mine", write = function(scene, context) context:write(#scene.hulls) end,
                      adjust_needs = function(needs, _, context) needs.hulls = context:flag("mine.solid") end } } }))";
    EXPECT_EQ(outcome(script), "0");
    request.profile.settings = {"mine.solid=true"};
    EXPECT_EQ(outcome(script), "1");
}

TEST_F(ScriptBinding, AnImageSurvivesPngAndASideFile) {
    const Result result = run_script(writer_script(R"(
        local png = levelc.encode_png({ width = 2, height = 1, rgba = "\0\10\20\255\100\110\120\255" })
        context:write_side_file("a.png", png)
        local image = context:decode_image({ path = "a.png", bytes = png })
        context:write(table.concat({ image:pixel(1, 0) }, " "), "|", image:resized(1, 1).rgba:byte(1), image.rgba:byte(2)))"));

    ASSERT_EQ(outcome_of(result), "100 110 120 255|5010");
    EXPECT_THAT(result.outputs[0].side_files.at(0).bytes, testing::StartsWith("\x89PNG"));
}

TEST_F(ScriptBinding, SideFilesAreReadThroughTheContextAndBecomeDependencies) {
    files.add("game/maps/notes.yaml", "rooms: [hall, attic]");
    files.add("elsewhere/notes.yaml", "rooms: []");
    const Result result = run_script(writer_script(R"(
        local notes = context:read_yaml(context:read_file("game/maps/notes.yaml"))
        context:write(notes:find_item("rooms").items[2].text, tostring(context:read_file("elsewhere/notes.yaml"))))"));

    EXPECT_EQ(outcome_of(result), "atticnil");
    for (const char* path : {"game/maps/notes.yaml", "tools/mine.lua"})
        EXPECT_THAT(result.dependencies, testing::Contains(testing::Field(&Dependency::path, path)));
}

TEST_F(ScriptBinding, MessagesHaveThePositionsOfTheLevel) {
    EXPECT_EQ(written("levelc.error(scene.entities[2].origin, 'no-lamps', 'this game has none')"),
              "game/maps/a.map:12:1: error: this game has none [no-lamps]");
}

TEST_F(ScriptBinding, APassAddsSortsAndRemoves) {
    EXPECT_EQ(passed(R"(
        for _, name in ipairs({ "c", "a", "b" }) do scene.entities:add({ class_name = name }) end
        table.insert(scene.entities, scene.entities[2])
        table.remove(scene.entities, 2)
        table.sort(scene.entities, function(a, b) return a.class_name > b.class_name end)
        assert(scene.entities:remove_if(function(entity) return entity.class_name == "b" end) == 1)
        scene.brushes:add(levelc.box_brush({ min = { 100, 0, 0 }, max = { 108, 8, 8 } })))"),
              "worldspawn;light;c;a;24");
}

TEST_F(ScriptBinding, AViewFollowsItsElementWhileTheListGrows) {
    EXPECT_THAT(passed(R"(local lamp = scene.entities[2]
        for _ = 1, 100 do scene.entities:add({ class_name = "x" }) end
        lamp.class_name = "torch")"),
                testing::StartsWith("worldspawn;torch;x;"));
}

TEST_F(ScriptBinding, AtTheSurfaceAPassChangesOnlyTheMesh) {
    EXPECT_EQ(passed("scene.mesh.polygons:remove_if(function(p) return p.normal.z ~= 0 end)", "surface"),
              "worldspawn;light;8");
    EXPECT_THAT(passed("scene.materials:add({})", "surface"), HasSubstr("cannot be changed here"));
}

TEST_F(ScriptBinding, AReaderGivesPolygonsOrAPack) {
    const std::string script = R"(
        local function level(name)
            local corners = { { position = { 0, 0, 0 } }, { position = { 8, 0, 0 } }, { position = { 0, 8, 0 } } }
            return { name = name, entities = { { class_name = "worldspawn" } }, materials = { { name = "grass" } },
                     mesh = { polygons = { { corners = corners } } } }
        end
        return levelc.plugin({
            readers = { { name = "two", recognizes = function(bytes) return bytes:find("^TWO") end,
                          read_pack = function() return { level("a"), levelc.scene(level("b")) } end } },
            writers = { { name = "mine", needs = { triangles = true }, write_pack = function(scenes, context)
                for _, scene in ipairs(scenes) do context:write(scene.name, scene.mesh.polygons[1].normal, ";") end
            end } } }))";
    input = {"a.unknown", "TWO levels"};

    EXPECT_EQ(outcome(script), "a0 0 1;b0 0 1;");
}

TEST_F(ScriptBinding, AScriptReadsAnExtensionThatAModuleHasTooIfItKnowsTheContent) {
    input.bytes = "GRID 1";

    EXPECT_EQ(outcome(R"(return levelc.plugin({
        readers = { { name = "grid", extensions = ".map", recognizes = function(bytes) return bytes:find("^GRID") end,
                      read = function() return { game = "grid" } end } },
        writers = { { name = "mine", write = function(scene, context) context:write(scene.game) end } } }))"),
              "grid");
}

TEST_F(ScriptBinding, RequireFindsScriptsBesideItAndRunsEachOnce) {
    files.add("tools/lib/count.lua", "\xEF\xBB\xBFruns = (runs or 0) + 1\r\nreturn { word = 'shared' }\r\n");
    const Result result =
        run_script(writer_script("require('lib.count') context:write(require('lib/count').word, runs)"));

    EXPECT_EQ(outcome_of(result), "shared1");
    EXPECT_THAT(result.dependencies, testing::Contains(testing::Field(&Dependency::path, "tools/lib/count.lua")));
}

}  // namespace
}  // namespace levelc::test
