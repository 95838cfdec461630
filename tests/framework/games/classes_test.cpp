// Entity definitions as real games ship them, and as a level implies them.
#include "tests/framework/games/project.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class GameClasses : public GameProject {
protected:
    const std::vector<Definition>& read(const std::string& name, const std::string& text) {
        result = prepare({name, text}, {}, request, files, registry);
        return result.scenes.at(0).definitions;
    }

    static std::string keys_in(const Definition& definition) {
        std::string text;
        for (const KeyDefinition& key : definition.keys)
            append(text, key.key, ':', key.type, key.fallback ? "=" + *key.fallback : "", ' ');
        return text;
    }
};

TEST_F(GameClasses, ASlipInAnFgdCostsOnlyItsKeyOrClass) {
    const auto& classes = read("a.fgd", R"(@PointClass size(1 2) = a [
  forgiven(integer) "Label" : 1
  untyped : "Lost" : 2
  cut(choices) : "Cut" : 3 = [ 0 = "No" 1 : "Yes" ]
  unquoted(string) : "Open : 4
  swallowed(string) : "Swallowed"
  last(integer) : "Last" : 5
]
stray words
@PointClass base(a = lost []
@SolidClass = unclosed [ kept(float)
@PointClass = z [])");
    ASSERT_THAT(classes, SizeIs(3));
    EXPECT_EQ(keys_in(classes[0]), "forgiven:integer=1 cut:choices=3 unquoted:string last:integer=5 ");
    EXPECT_EQ(keys_in(classes[1]), "kept:float ");
    std::vector<std::uint32_t> lines;
    for (const Diagnostic& warning : said("fgd-syntax"))
        lines.push_back(warning.origin.line);
    EXPECT_THAT(lines, testing::ElementsAre(1, 2, 3, 4, 6, 9, 10, 11));
}

TEST_F(GameClasses, ADefFileGivesSizesFlagsAndKeys) {
    const auto& classes = read("a.def", sample("definitions/sample.def"));
    ASSERT_THAT(classes, SizeIs(2));
    EXPECT_EQ(keys_in(classes[0]), "spawnflags:flags worth:string wait:string ");
    EXPECT_EQ(classes[0].keys[0].choices.at(1).value, "4");
    EXPECT_EQ(classes[0].model, "models/coin.md3");
    EXPECT_EQ(classes[0].size.value_or(Box{}).max, (Vec3{8, 8, 8}));
    EXPECT_EQ(classes[1].kind, ClassKind::brush);
    EXPECT_EQ(classes[1].keys.at(0).choices.at(0).label, "OPEN");
    EXPECT_THAT(result.messages, IsEmpty());
}

TEST_F(GameClasses, TickedFlagsAreTheDefaultInTablesAndParameters) {
    files.add("g.fgd", R"(@PointClass = player [ spawnflags(flags) = [ 2 : "A" : 1 4 : "B" : 0 8 : "C" : 1 ] ])");
    request = {.outputs = {{"a.json"}},
               .profile = {.settings = {"entities.definitions=g.fgd", "entities.classes.player.param1=spawnflags"}}};
    const std::string json = convert({path, level("")}, request, files, registry).outputs.at(0).file.bytes;
    EXPECT_THAT(json, HasSubstr("\"spawnflags\": \"10\""));
    EXPECT_THAT(json, HasSubstr("[10, 0]"));
}

TEST_F(GameClasses, ALevelGivesAnFgdOfItsClassesAndKeys) {
    request.outputs = {{"a.fgd"}};
    const std::string doors = concat(R"map({ "classname" "door" "speed" "2" "lip" "1" "Key(1)" "x")map", block("wood"),
                                     "}\n", R"({ "classname" "door" "speed" "2.5" "target" "t")", block("wood"), "}\n");
    const auto& classes =
        read("a.fgd", convert({path, level("", doors)}, request, files, registry).outputs.at(0).file.bytes);
    ASSERT_THAT(classes, SizeIs(3));
    EXPECT_EQ(keys_in(classes[0]), "lip:integer speed:float target:target_destination ");
    EXPECT_EQ(classes[0].kind, ClassKind::brush);
    EXPECT_EQ(classes[1].kind, ClassKind::point);
}

}  // namespace
}  // namespace levelc::test
