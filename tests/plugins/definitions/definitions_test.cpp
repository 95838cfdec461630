#include "plugins/quake/ent/definitions.hpp"
#include "plugins/quake/fgd/definitions.hpp"
#include "tests/plugins/map/levels.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Definitions : testing::Test {
    Scene read_fgd(std::string text) {
        return fgd::read_definitions(host.add_file("game/a.fgd", std::move(text)), host);
    }
    Scene read_ent(std::string text) {
        return ent::read_definitions(host.add_file("game/a.ent", std::move(text)), host);
    }

    std::string written(void (*write)(const Scene&, WriteContext&), const Scene& scene) {
        write(scene, host);
        return std::exchange(host.output, {});
    }

    /// Compiles the entities against sample.fgd.
    Scene checked(const std::string& entities) {
        host.add_file("maps/level.map", "");
        host.add_file("game.fgd", sample_fgd);
        host.set("entities.definitions", "game.fgd");
        host.scene_reader = fgd::read_definitions;
        return host.compile(entity_text({"classname", "worldspawn"}) + entities);
    }

    const std::string sample_fgd = read_whole_file(source_path("tests/data/definitions/sample.fgd"));
    const std::string sample_ent = read_whole_file(source_path("tests/data/definitions/sample.ent"));
    MapHost host;
};

const Definition& class_named(const Scene& scene, std::string_view name) {
    return scene.definitions.at(std::ranges::find(scene.definitions, name, &Definition::class_name) -
                                scene.definitions.begin());
}

/// One line for each key: `key:type|label|default|help|value=label...`.
std::vector<std::string> keys_of(const Scene& scene, std::string_view name) {
    std::vector<std::string> lines;
    for (const KeyDefinition& key : class_named(scene, name).keys) {
        lines.push_back(concat(key.key, ':', key.type, '|', key.label, '|', key.fallback.value_or("-"), '|', key.help));
        for (const Choice& choice : key.choices)
            append(lines.back(), '|', choice.value, '=', choice.label, choice.on_by_default ? "*" : "");
    }
    return lines;
}

TEST_F(Definitions, AnFgdClassHasItsOwnAndItsBasesKeys) {
    const Scene scene = read_fgd(sample_fgd);
    EXPECT_THAT(
        keys_of(scene, "item_coin"),
        ElementsAre("targetname:target_source|Name|-|", "spawnflags:flags||-||4=Spins*|256=Not on easy",
                    "lun_type:integer|Type|3|", "worth:integer|Worth|5|In \"points\" & <more>", "spin:float|Spin|0.5|",
                    "note:string|Note|-|No default", "metal:choices|Metal|0||0=Gold|1=Silver|tin foil=Fake"));
    const Definition& coin = class_named(scene, "item_coin");
    EXPECT_EQ(coin.help, "A coin, to pick up");
    EXPECT_EQ(coin.size, (Box{{-8, -8, 0}, {8, 8, 16}}));
    EXPECT_EQ(coin.color, (Vec3{1, 0.2, 0}));
    EXPECT_EQ(coin.model, "coin.mdl");
    EXPECT_EQ(class_named(scene, "func_door").kind, ClassKind::brush);
    EXPECT_THAT(host.codes(), IsEmpty());
}

TEST_F(Definitions, AClassBeatsItsBasesAndTheFirstBaseTheSecond) {
    const Scene scene =
        read_fgd(R"(@PointClass base(one, TWO) = heir [ a(integer) : "" : 0  c(string) : "C" :  d(string) ]
        @BaseClass = One [ a(integer) : "" : 1  b(integer) : "" : 1 ]  @BaseClass = Two [ b(integer) : "" : 2 ])");
    EXPECT_THAT(keys_of(scene, "heir"), ElementsAre("a:integer||0|", "b:integer||1|", "c:string|C|-|", "d:string||-|"));
}

TEST_F(Definitions, AMissingOrCircularBaseIsIgnoredWithAWarning) {
    const Scene scene = read_fgd("@BaseClass base(B) = A [ a(string) ] @BaseClass base(A, C) = B [ b(string) ]");
    EXPECT_EQ(keys_of(scene, "A").size(), 2U);
    EXPECT_THAT(host.codes(), ElementsAre("bad-base", "bad-base"));
}

TEST_F(Definitions, IncludesAreRelativeAndALaterClassReplacesAnEarlierOne) {
    host.add_file("game/mod/b.fgd", "@include \"c.fgd\" @include \"b.fgd\" @include \"absent.fgd\"");
    host.add_file("game/mod/c.fgd", "@PointClass = x : \"old\" [] @PointClass = y []");
    const Scene scene = read_fgd("@include \"mod/b.fgd\" @include \"mod/c.fgd\" @PointClass = x : \"new\" []");
    EXPECT_EQ(scene.definitions.size(), 2U);
    EXPECT_EQ(class_named(scene, "x").help, "new");
    EXPECT_THAT(host.codes(), ElementsAre("include-cycle", "missing-include"));
}

TEST_F(Definitions, SyntaxErrorsHaveALineAndColumn) {
    const auto where = [](const std::function<void()>& action) {
        const SourcePos origin = error_of(action).origin;
        return concat(origin.line, ':', origin.column);
    };
    EXPECT_EQ(where([&] { read_fgd("// a\r\n@PointClass\r\n  size(1 = x []"); }), "3:7");
    EXPECT_EQ(where([&] { read_fgd("@PointClass = x : \"open [\n]"); }), "1:19");
    EXPECT_EQ(where([&] { read_ent("<classes>\n<point name='a'>\n</group>"); }), "3:3");
    EXPECT_EQ(where([&] { read_ent("\n <html/>"); }), "2:2");
}

TEST_F(Definitions, NestingHasLimits) {
    std::string chain;
    for (int i = 0; i < 100; ++i) {
        append(chain, "@BaseClass base(c", i + 1, ") = c", i, " []\n");
        host.add_file(concat("game/", i, ".fgd"), concat("@include \"", i + 1, ".fgd\""));
    }
    EXPECT_THAT(error_of([&] { read_fgd(chain); }).what(), HasSubstr("64 deep"));
    EXPECT_THAT(error_of([&] { read_fgd("@include \"0.fgd\""); }).what(), HasSubstr("16 deep"));
}

TEST_F(Definitions, AnEntFileListsFlagsByBitAndChoicesByName) {
    const Scene scene = read_ent(sample_ent);
    EXPECT_THAT(keys_of(scene, "item_coin;3"),
                ElementsAre("worth:integer|Worth|5|In points & more", "metal:choices|Metal|1||0=Gold|1=Silver",
                            "shiny:choices|Shiny|-||0=No|1=Yes", "angle:float|Yaw|-|", "spawnflags:flags||-||4=Spins"));
    EXPECT_EQ(class_named(scene, "item_coin;3").help, "A coin");
    EXPECT_EQ(class_named(scene, "func_door").kind, ClassKind::brush);
}

TEST_F(Definitions, AnUnusableEntElementIsSkippedWithItsLine) {
    read_ent("<classes><point name='a' box='1 2'>\n<flag bit='99'/>\n<real/></point></classes>");
    ASSERT_EQ(host.diagnostics.size(), 3U);
    EXPECT_EQ(host.diagnostics[1].origin.line, 2U);
}

TEST_F(Definitions, FgdToEntKeepsEveryKey) {
    const Scene before = read_fgd(sample_fgd);
    const std::string xml = written(ent::write_definitions, before);
    EXPECT_THAT(xml, HasSubstr(R"(<flag key="NOT_ON_EASY" name="Not on easy" bit="8"/>)"));
    EXPECT_THAT(xml, HasSubstr(">In &quot;points&quot; &amp; &lt;more&gt;</integer>"));
    const Scene after = read_ent(xml);
    EXPECT_THAT(keys_of(after, "item_coin"), testing::UnorderedElementsAreArray(keys_of(before, "item_coin")));
    EXPECT_EQ(class_named(after, "crate").model, "big.mdl");
    EXPECT_EQ(after.definitions.size(), 3U);
}

TEST_F(Definitions, EntToFgdMovesTheTypeNumberIntoAKey) {
    const Scene before = read_ent(sample_ent);
    const std::string text = written(fgd::write_definitions, before);
    EXPECT_THAT(
        text,
        HasSubstr(R"(@PointClass size(-8 -8 0, 8 8 16) color(255 51 0) model("coin.md3") = item_coin : "A coin")"));
    std::vector<std::string> expected = keys_of(before, "item_coin;3");
    expected.emplace_back("lun_type:integer|Type number|3|");
    EXPECT_EQ(keys_of(read_fgd(text), "item_coin"), expected);
}

TEST_F(Definitions, FgdToFgdIsStable) {
    const std::string once = written(fgd::write_definitions, read_fgd(sample_fgd));
    EXPECT_THAT(once,
                HasSubstr(R"(model({{ spawnflags & 1 -> { "path": ":big.mdl", "skin": (1 + 1) }, "small.mdl" }}))"));
    EXPECT_EQ(written(fgd::write_definitions, read_fgd(once)), once);
}

TEST_F(Definitions, TextCannotBreakOutOfAnFgd) {
    const Scene scene{
        .definitions = {{.class_name = "a", .help = "\"\n] @PointClass = b [\\", .model = "{) = c [] @x ("},
                        {.class_name = "d ] e"}}};
    EXPECT_EQ(read_fgd(written(fgd::write_definitions, scene)).definitions.size(), 1U);
    EXPECT_THAT(host.codes(), ElementsAre("unwritable-name"));
}

TEST_F(Definitions, GiveTheTypeNumberUnlessTheEntityHasItsOwn) {
    const Scene scene =
        checked(entity_text({"classname", "item_coin"}) + entity_text({"classname", "item_coin", "lun_type", "9"}));
    EXPECT_EQ(scene.records.at(1).type, 3);
    EXPECT_EQ(scene.records.at(2).type, 9);
}

TEST_F(Definitions, AcceptWhatFits) {
    const std::string box = box_text({}, {8, 8, 8});
    checked(entity_text({"classname", "item_coin;3", "worth", "7.0", "spin", "", "metal", "1.0", "_phong", "x"}) +
            entity_text({"classname", "func_door", "wait", "2.5"}, box) +
            entity_text({"classname", "func_detail"}, box));
    EXPECT_THAT(host.codes(), IsEmpty());
}

TEST_F(Definitions, CatchMistypedValuesAtTheirLines) {
    checked(entity_text({"classname", "item_coin", "worth", "five", "spin", "0,5", "metal", "2", "spawnflags", "1.5"}));
    ASSERT_THAT(host.codes(), testing::AllOf(testing::SizeIs(4), testing::Each("mistyped-value")));
    EXPECT_EQ(host.diagnostics[0].origin.line, 6U);
    EXPECT_THAT(host.diagnostics[2].message, HasSubstr(R"(one of "0", "1", "tin foil")"));
}

TEST_F(Definitions, CatchUnknownClassesAndTheWrongKind) {
    checked(entity_text({"classname", "item_cion"}) + entity_text({"classname", "Named"}) +
            entity_text({"classname", "func_door"}));
    ASSERT_THAT(host.codes(), ElementsAre("unknown-class", "unknown-class", "wrong-class-kind"));
    EXPECT_EQ(host.diagnostics[0].origin.line, 4U);
    EXPECT_THAT(host.diagnostics[0].message, HasSubstr("did you mean \"item_coin\""));
}

}  // namespace
}  // namespace levelc::test
