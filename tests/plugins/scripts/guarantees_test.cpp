// What holds whatever a script does: the same bytes, no way out, an end, and errors that say where.
#include "tests/plugins/scripts/scripted.hpp"
#include "tests/support/fake_context.hpp"

#include <future>

namespace levelc::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using ScriptGuarantees = Scripted;
using ScriptErrors = Scripted;

TEST_F(ScriptGuarantees, PairsAndNextGoInTheOrderOfTheKeys) {
    const std::string table =
        "local a, b = {}, {} local t = { z = 5, [b] = 9, [a] = 8, [true] = 7, [false] = 6, "
        "[10] = 3, [-1] = 1, [2.5] = 2, B = 4 } ";
    EXPECT_EQ(written(table + "for _, v in pairs(t) do context:write(v) end"), "123456789");
    EXPECT_EQ(written(table + "for k, v in next, t do context:write(v) t[k] = nil end"), "123456789");
}

TEST_F(ScriptGuarantees, SortKeepsEqualElementsInOrder) {
    EXPECT_EQ(written(R"(local t = {}
        for i = 1, 1000 do t[i] = i end
        table.sort(t, function(a, b) return a % 2 < b % 2 end)
        for i = 1, 500 do assert(t[i] == 2 * i and t[500 + i] == 2 * i - 1) end
        table.sort(t, function() return true end)
        context:write(#t))"),
              "1000");
}

TEST_F(ScriptGuarantees, ConversionsAtOnceShareNothingAndAgree) {
    files.add("tools/mine.lua", writer_script(R"(calls = (calls or 0) + 1
        context:write(calls, " ", math.random(1 << 40), tostring({}), ("%s%s"):format({}, print))
        math.randomseed()
        context:write(math.random()))"));
    Registry registry;
    add_linked_plugins(registry);
    registry.add_script("tools/mine.lua", files);
    const auto once = [&] { return outcome_of(convert(input, request, files, registry)); };

    std::vector<std::future<std::string>> others(4);
    std::ranges::generate(others, [&] { return std::async(std::launch::async, once); });
    const std::string first = once();

    EXPECT_THAT(first, AllOf(StartsWith("1 "), testing::Not(HasSubstr("0x"))));
    for (auto& other : others)
        EXPECT_EQ(other.get(), first);
}

TEST_F(ScriptGuarantees, NothingReachesOutside) {
    EXPECT_EQ(written("context:write(not (io or os or debug or package or dofile or loadfile or string.dump))"),
              "true");
    EXPECT_THAT(written("assert(load('\\27Lua', 'x', 'b'))"), HasSubstr("attempt to load a binary chunk"));
    EXPECT_THAT(outcome("\x1BLua"), HasSubstr("precompiled"));
    files.add("secret.lua", "return 1");
    for (const char* name : {"../secret", "/secret", "..secret", "a\\\\..\\\\..\\\\secret", "C:secret", ""})
        EXPECT_THAT(written(concat("require('", name, "')")), HasSubstr("cannot require")) << name;
    EXPECT_THAT(written("context:write_side_file('../b', '')"), HasSubstr("[unsafe-side-file]"));
    EXPECT_THAT(written("context:write_evidence('/../b', '')"), HasSubstr("is no extension"));
    EXPECT_THAT(written("context:read_scene({ id = 99, path = 'b.map', bytes = '' })"),
                HasSubstr("a File from the context"));
}

TEST_F(ScriptGuarantees, CancellingEndsALoopThatTriesToCatchIt) {
    for (const char* loop :
         {"forever()", "while true do pcall(forever) end", "while true do xpcall(forever, forever) end",
          "while true do coroutine.resume(coroutine.create(forever)) end",
          "local x <close> = setmetatable({}, { __close = forever }) pcall(forever)"}) {
        const std::stop_source stop;
        request.stop = stop.get_token();
        request.progress = [&](std::string_view, std::string_view step, double) {
            step == "looping" && stop.request_stop();
        };

        EXPECT_THAT(
            written(concat("local function forever() while true do end end context:progress('looping', 0) ", loop)),
            HasSubstr("[cancelled]"))
            << loop;
    }
}

std::string failure_within(const std::string& script, scripts::Limits limits) {
    try {
        FakeContext context;
        Scene scene;
        const auto table = table_of_script(script, limits);
        table->writers[0].passes.empty() ? table->writers[0].write(scene, context)
                                         : table->writers[0].passes[0].run(scene, context);
    } catch (const ScriptError& error) {
        return concat(error.origin.line, ": ", error.what());
    }
    return "";
}

TEST(ScriptLimits, CodeWithoutAContextHasALimitOfSteps) {
    EXPECT_THAT(failure_within("\nwhile true do pcall(function() while true do end end) end", {.steps = 100'000}),
                StartsWith("2: this passes the limit of 100000 steps"));
}

TEST(ScriptLimits, MemoryCountsWhereverTheScriptPutsIt) {
    const std::string kilobyte = "local s = ('x'):rep(1024)\n";
    for (const std::string& script :
         {writer_script(kilobyte + "s:rep(1 << 20)"),
          writer_script(kilobyte + "local t = {} while true do t = { t } end"),
          writer_script(kilobyte + "while true do context:write(s) end"),
          writer_script(kilobyte + "while true do context:warn(nil, 'x', s) end"),
          pass_script(kilobyte + "while true do scene.entities:add({ class_name = s }) end"),
          pass_script(kilobyte + "local t = {} for i = 1, 1000 do t[i] = { key = s } end local e = {} "
                                 "for i = 1, 1000 do e[i] = { properties = t } end scene.entities = e")})
        EXPECT_EQ(failure_within(script, {.memory = 4 << 20}), "2: the script passes the limit of 4 MiB of memory")
            << script;
}

TEST(ScriptLimits, MemoryThatIsGivenBackCanBeUsedAgain) {
    EXPECT_EQ(failure_within(pass_script(R"(local s = ("x"):rep(1 << 16)
        for _ = 1, 200 do
            scene.entities:add({ class_name = s })
            levelc.copy(scene)
            scene.entities:remove_if(function() return true end)
            scene.game = s
        end)"),
                             {.memory = 4 << 20}),
              "");
}

TEST_F(ScriptErrors, GiveTheFileTheLineAndTheCallers) {
    files.add("tools/lib.lua", "return function()\n  local t\n  return t.x\nend");

    EXPECT_EQ(
        written("\nrequire('lib')()\ncontext:write('never')"),
        "tools/lib.lua:3: error: attempt to index a nil value (local 't') (called from mine.lua:2) [script-error]");
    EXPECT_THAT(outcome("\n\nlocal = 1"), StartsWith("tools/mine.lua:3: error: <name> expected"));
    EXPECT_THAT(written("\nerror({})"), StartsWith("tools/mine.lua:2: error: the error is a table"));
    EXPECT_THAT(written("local function f() return 1 + f() end f()"), HasSubstr("stack overflow"));
    EXPECT_THAT(written("io.open('a')"), HasSubstr("scripts have no io"));
}

TEST_F(ScriptErrors, AMisspeltNameGivesTheNearest) {
    EXPECT_EQ(written("return scene.mesh.triangels"),
              "tools/mine.lua:1: error: a Mesh has no field \"triangels\"; the nearest is triangles [script-error]");
    EXPECT_THAT(written("context:wrte('a')"), HasSubstr("the nearest is write "));
    EXPECT_THAT(written("levelc.box_bursh()"), HasSubstr("the nearest is box_brush "));
    EXPECT_THAT(written("scene.entities[1]:textof('a')"), HasSubstr("the nearest is text_of "));
    EXPECT_THAT(passed("scene.entities:add({ classname = 'a' })"), HasSubstr("the nearest is class_name "));
    EXPECT_THAT(
        outcome(writer_script("", "needs = { target = { aspcet = 1 } }")),
        HasSubstr("mine.lua:3: error: plugin.writers[1].needs.target has no field \"aspcet\"; the nearest is aspect"));
}

TEST_F(ScriptErrors, ABadValueIsRefusedWhereItIsStored) {
    EXPECT_THAT(passed("scene.brushes[1].faces[1].points[1] = { 0, 0 / 0, 0 }"),
                StartsWith("tools/mine.lua:1: error: element 1.y must be a number from -4194304 to 4194304, not nan"));
    EXPECT_THAT(passed("scene.entities[1].role = 'boss'"),
                HasSubstr("object, world, layer, group or detail, not \"boss\""));
    EXPECT_THAT(passed("scene.brushes[1].entity = 0"), HasSubstr("Brush.entity must be a whole number from 1"));
    EXPECT_THAT(passed("scene.brushes[1].entity = 9"), HasSubstr("[plugin-bad-scene]"));
    EXPECT_THAT(passed("scene.records = {}"), HasSubstr("Scene.records is worked out by levelc"));
    EXPECT_THAT(passed("scene.materials[1].image = { width = 2, height = 2, rgba = 'abcd' }"),
                HasSubstr("4 bytes of rgba for 2 by 2"));
    EXPECT_THAT(written("scene.entities[1].class_name = 'a'"), HasSubstr("cannot be changed here"));
    EXPECT_THAT(written("return scene.entities[0]"), HasSubstr("lists count from 1"));
    EXPECT_THAT(outcome(writer_script("scene.mesh:each_triangle()", "")), HasSubstr("needs = { triangles = true }"));
    EXPECT_THAT(written("context.write('a')"), HasSubstr("with a colon"));
    EXPECT_THAT(written("return 'bytes'"), HasSubstr("give its bytes to context:write"));
}

TEST_F(ScriptErrors, AnElementThatIsKeptAfterItsListHasChangedIsRefused) {
    for (const char* change :
         {"scene.brushes[1] = {}", "scene.brushes = { { faces = { {} } } }", "table.remove(scene.brushes)",
          "scene.brushes:add(scene.brushes[1]) scene.brushes:remove_if(function(_, i) return i == 1 end)",
          "scene.brushes[1].faces:remove_if(function(_, i) return i == 1 end)"})
        EXPECT_THAT(passed(concat("local face = scene.brushes[1].faces[1] ", change, " return face.material")),
                    HasSubstr("was kept after"))
            << change;
    EXPECT_THAT(passed("local list = scene.entities list[1], list[2] = list[2], list[1]"), HasSubstr("was kept after"));
}

TEST_F(ScriptErrors, ATableThatCannotWorkIsRefusedWhenItLoads) {
    EXPECT_THAT(outcome("return {}"), HasSubstr("declares no plugin"));
    EXPECT_THAT(outcome("levelc.plugin({ writers = { { name = 'a' } } })"), HasSubstr("needs a function named write"));
    EXPECT_THAT(outcome("levelc.plugin({ writers = { name = 'a' } })"), HasSubstr("plugin.writers is a list"));
    EXPECT_THAT(outcome(writer_script("", "extensions = 'abc'")), HasSubstr("give a dot and a word"));
    EXPECT_THAT(outcome("levelc.plugin({ options = { { key = 'a.b', type = 'number' } } })"),
                HasSubstr("needs a fallback"));
    EXPECT_THAT(outcome("levelc.plugin({ writers = { { name = 'lun', write = print } } })"),
                HasSubstr("[plugin-repeats-name]"));
}

}  // namespace
}  // namespace levelc::test
