#include "framework/core/profile/profile.hpp"

#include "framework/core/yaml/yaml.hpp"
#include "tests/support/fake_context.hpp"
#include "tests/support/workspace.hpp"

#include <levelc/native.hpp>

#include <gmock/gmock.h>

namespace levelc::core {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

constexpr Option toy_options[] = {
    {.key = "toy.count", .type = OptionType::integer, .fallback = "3", .help = "How many", .min = 1, .max = 9},
    {.key = "toy.name", .type = OptionType::text, .fallback = "x"},
    {.key = "toy.loud", .type = OptionType::flag, .fallback = "false"},
    {.key = "toy.table", .type = OptionType::tree},
    {.key = "map.expand_external", .type = OptionType::flag, .fallback = "true"},
};
constexpr Plugin toy_with_options{.options = toy_options};

class Profiles : public testing::Test {
protected:
    Profiles() { plugins.add_table("toy", toy_with_options); }

    std::string path(const std::string& name) const { return (workspace.folder() / name).string(); }

    Profile load(const ProfileRequest& request, const std::string& input = "maps/a.map") {
        Files files(disk_file_system());
        return load_profile(request, path(input), plugins, files, log);
    }

    Profile load_text(std::string_view text, std::vector<std::string> settings = {}) {
        workspace.write("p.yaml", text);
        return load({path("p.yaml"), std::move(settings)});
    }

    /// "line:column message"
    std::string refusal(std::string_view text) {
        const Error error = test::error_of([&] { load_text(text); });
        return concat(error.origin.line, ':', error.origin.column, ' ', error.what());
    }

    static std::string shown(const Profile& profile, const std::string& key) {
        return flow_yaml(profile.values.at(key));
    }

    test::Workspace workspace;
    PluginSet plugins;
    DiagnosticLog log;
};

TEST_F(Profiles, TheDefaultIsLunnaAndChangesNothing) {
    const Profile profile = load({});

    EXPECT_EQ(profile.name, "lunna");
    EXPECT_TRUE(profile.values.empty());
}

TEST_F(Profiles, BuiltInOnesLoad) {
    EXPECT_EQ(shown(load({"solid"}), "optimize.outside"), "false");
    EXPECT_EQ(shown(load({"lv220c"}), "mesh.keep"), "all");
}

TEST_F(Profiles, TheNearestLevelcYamlIsFoundUnlessOneIsNamed) {
    workspace.write("levelc.yaml", "toy: {count: 4}");
    workspace.write("maps/inner/levelc.yaml", "toy: {count: 5}");

    EXPECT_EQ(shown(load({}, "maps/other/a.map"), "toy.count"), "4");
    EXPECT_EQ(shown(load({}, "maps/inner/a.map"), "toy.count"), "5");
    EXPECT_TRUE(load({"lunna"}).values.empty());
}

TEST_F(Profiles, AFoundProfileCannotLoadPluginsEvenThroughItsBase) {
    workspace.write("levelc.yaml", "extends: base.yaml");
    workspace.write("base.yaml", "plugins: [absent]");

    EXPECT_FALSE(load({}).values.contains("plugins"));
    EXPECT_EQ(log.entries.at(0).code, "plugins-not-loaded");
    EXPECT_EQ(test::error_of([&] { load({path("levelc.yaml")}); }).code, "no-plugin-folder");
}

TEST_F(Profiles, LaterLayersWinAndMapsMerge) {
    workspace.write("base/b.yaml", "extends: solid\ntoy: {count: 1, name: base, table: {a: {x: 1, y: 2}, b: 3}}");

    const Profile profile =
        load_text("toy: {count: 2, table: {a: {y: 4}}}\nextends: base/b.yaml", {"toy.table.c.z=[5]"});

    EXPECT_EQ(shown(profile, "optimize.outside"), "false");
    EXPECT_EQ(shown(profile, "toy.name"), "base");
    EXPECT_EQ(shown(profile, "toy.count"), "2");
    EXPECT_EQ(shown(profile, "toy.table"), "{a: {x: 1, y: 4}, b: 3, c: {z: [5]}}");
}

TEST_F(Profiles, RulesAreAppendedButPlainListsReplaced) {
    workspace.write("b.yaml", "surfaces: [{match: a, hides: false}]\ntextures: {order: [a]}");

    const Profile profile = load_text("extends: b.yaml\nsurfaces: [{match: b, drawn: false}]\ntextures: {order: b}");

    EXPECT_EQ(shown(profile, "surfaces"), "[{match: a, hides: false}, {match: b, drawn: false}]");
    EXPECT_EQ(shown(profile, "textures.order"), "[b]");
}

TEST_F(Profiles, AKeyWithNoValueReturnsToItsDefault) {
    workspace.write("b.yaml", "toy: {count: 7}");

    EXPECT_EQ(shown(load_text("extends: b.yaml\ntoy:\n  count:\n"), "toy.count"), "3");
}

TEST_F(Profiles, PathsAreRelativeToTheFileThatHoldsThem) {
    workspace.write("base/b.yaml", "textures: {paths: [art\\walls, /abs]}");
    workspace.write("p.yaml", "extends: base/b.yaml");

    const Value paths = load({path("p.yaml"), {}, {"first"}}).values.at("textures.paths");

    ASSERT_EQ(paths.items.size(), 3U);
    EXPECT_EQ(paths.items[0].text, "first");
    EXPECT_EQ(paths.items[1].text, path("base/art/walls"));
    EXPECT_EQ(paths.items[2].text, "/abs");
}

TEST_F(Profiles, ASettingIsLiteralTextUnlessTheKeyTakesYaml) {
    const Profile profile =
        load_text("", {"toy.name=*water: #1", "toy.loud=Yes", "textures.order=[a, b]", "optimize={merge: no}"});

    EXPECT_EQ(profile.values.at("toy.name").text, "*water: #1");
    EXPECT_EQ(shown(profile, "toy.loud"), "true");
    EXPECT_EQ(shown(profile, "textures.order"), "[a, b]");
    EXPECT_EQ(shown(profile, "optimize.merge"), "false");
}

TEST_F(Profiles, AWrongSettingOrNameIsAMistakeOfTheCommandLine) {
    for (const char* setting :
         {"toy.count", "toy.cuont=1", "toy.count=0", "toy.table={", "surfaces=[{hides: 7}]", "=1"})
        EXPECT_THROW(load_text("", {setting}), UsageError) << setting;
    EXPECT_THROW(load({"lunar"}), UsageError);
}

TEST_F(Profiles, AnUnknownKeyGetsItsLineAndTheNearestValidKey) {
    EXPECT_EQ(refusal("toy:\n  cuont: 1"), "2:3 unknown key \"toy.cuont\"; the nearest is \"toy.count\"");
    EXPECT_THAT(refusal("optimise: {merge: true}"), EndsWith("the nearest is \"optimize\""));
    EXPECT_THAT(refusal("scale: 2"), EndsWith("the nearest is \"models.scale\" or \"transform.scale\""));
    EXPECT_THAT(refusal("extend: solid"), EndsWith("the nearest is \"extends\""));
}

TEST_F(Profiles, AWrongValueSaysWhatIsWanted) {
    EXPECT_EQ(refusal("toy: {count: 1O}"), "1:7 toy.count must be a whole number from 1 to 9, not \"1O\"");
    EXPECT_THAT(refusal("toy: {count: 10}"), HasSubstr("from 1 to 9"));
    EXPECT_THAT(refusal("toy: {loud: maybe}"), HasSubstr("true or false"));
    EXPECT_THAT(refusal("toy: {name: [a]}"), HasSubstr("must be text, not a list"));
    EXPECT_THAT(refusal("transform: {up: x}"), HasSubstr("z or y"));
    EXPECT_THAT(refusal("transform: {scale: .nan}"), HasSubstr("must be a number"));
    EXPECT_THAT(refusal("transform:\n  scale: 0,5"), HasSubstr("decimal point"));
    EXPECT_THAT(refusal("optimize: false"), HasSubstr("is a section"));
    EXPECT_THAT(refusal("passes: [shine]"), HasSubstr("no plugin has a pass \"shine\""));
    EXPECT_THAT(refusal("- a"), HasSubstr("a profile is a map"));
}

TEST_F(Profiles, RefusesABaseThatIsMissingCircularOrTooFarAway) {
    EXPECT_THAT(refusal("\nextends: lunar"), HasSubstr("2:1 there is no profile \"lunar\""));
    EXPECT_THAT(refusal("extends: ./p.yaml"), HasSubstr("leads back"));
    for (int i = 0; i < 20; ++i)
        workspace.write(concat(i, ".yaml"), concat("extends: ", i + 1, ".yaml"));
    EXPECT_THAT(refusal("extends: 0.yaml"), HasSubstr("limit of 16"));
}

TEST_F(Profiles, WhatIsPrintedLoadsAgainAndPrintsTheSame) {
    const std::string printed =
        profile_text(load_text(test::read_whole_file(test::source_path("tests/framework/core/seeds/game.yaml"))),
                     plugins, disk_file_system());

    EXPECT_THAT(printed, HasSubstr("toy:\n  # How many\n  count: 3\n"));
    EXPECT_THAT(printed, HasSubstr("scale: 0.5\n"));
    EXPECT_EQ(profile_text(load_text(printed), plugins, disk_file_system()), printed);
}

}  // namespace
}  // namespace levelc::core
