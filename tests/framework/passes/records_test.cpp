#include "tests/framework/passes/levels.hpp"

namespace levelc::passes {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Value scalar(std::string key, std::string text) { return {Value::Kind::scalar, std::move(text), {}, std::move(key)}; }
Value map(std::string key, std::vector<Value> items) {
    return {Value::Kind::map, {}, std::move(items), std::move(key)};
}

test::FakeContext context_with_class(std::string name, std::vector<Value> fields) {
    test::FakeContext context = context_with();
    context.set("entities.classes", map("", {map(std::move(name), std::move(fields))}));
    return context;
}

TEST(Parameters, ComeFromAConstantOrAScaledKeyOrItsDefault) {
    Scene level = sealed_room();
    add_entity(level, "item_coin;3", {{"wait", "-1.5"}});
    add_entity(level, "item_coin;3");
    test::FakeContext context = context_with_class(
        "item_*", {scalar("param1", "7"), map("param2", {scalar("key", "wait"), scalar("scale", "60"),
                                                         scalar("signed", "true"), scalar("default", "2")})});
    const Scene scene = compiled(level, context);
    EXPECT_THAT(scene.records[2].params, ElementsAre(7, 65536 - 90));
    EXPECT_THAT(scene.records[3].params, ElementsAre(7, 120));
}

TEST(Parameters, ATargetIsAnIndexAmongTheEntitiesThatAreLeft) {
    Scene level = sealed_room();
    add_entity(level, "func_group");
    add_entity(level, "relay", {{"target", "gate"}});
    add_entity(level, "relay", {{"targetname", "gate"}});
    add_entity(level, "relay", {{"target", "nobody"}});
    test::FakeContext context = context_with_class("relay", {scalar("param1", "$target")});
    const Scene scene = compiled(level, context);
    EXPECT_EQ(scene.records[2].params[0], 3);
    EXPECT_EQ(scene.records[3].params[0], 65535);
    EXPECT_EQ(scene.records[4].params[0], 65535);
    EXPECT_THAT(context.codes(), ElementsAre("missing-target"));
}

TEST(Parameters, OneThatDoesNotFitNamesItsLineAndNeverWraps) {
    Scene level = sealed_room();
    add_entity(level, "coin", {{"worth", "65536", {.line = 9}}});
    test::FakeContext context = context_with_class("coin", {scalar("param1", "worth")});
    const Record record = compiled(level, context).records[2];
    EXPECT_EQ(record.unfit.value().origin.line, 9U);
    EXPECT_THAT(record.unfit.value().message, HasSubstr("65536, outside 0 to 65535"));
}

TEST(ClassRules, AMistakeNamesTheNearestKeyOrTheChoices) {
    const auto complaint = [](Value field) -> std::string {
        test::FakeContext context = context_with_class("coin", {std::move(field)});
        return test::error_of([&] { compiled(empty_world(), context); }).what();
    };
    EXPECT_THAT(complaint(scalar("parm2", "1")), HasSubstr("did you mean \"param2\""));
    EXPECT_THAT(complaint(scalar("param1", "$targt")), HasSubstr("$target, $first_face or $face_count"));
    EXPECT_THAT(complaint(scalar("type", "256")), HasSubstr("0 to 255"));
    EXPECT_THAT(complaint(scalar("param1", "70000")), HasSubstr("65535"));
}

TEST(SurfaceRules, MatchPatternsInAnyCaseAndLaterOnesOverride) {
    Scene level = sealed_room();
    add_box(level, {0, 0, 0}, {256, 256, 8}, "town/GLASS_1");
    add_box(level, {32, 32, 32}, {64, 64, 64}, "glass_2");
    add_box(level, {96, 32, 32}, {128, 64, 64}, "*ooze");
    test::FakeContext context = context_with();
    context.set("surfaces", Value{.kind = Value::Kind::list,
                                  .items = {map("", {scalar("match", "glass*"), scalar("hides", "false")}),
                                            map("", {scalar("match", "*_?"), scalar("drawn", "false")}),
                                            map("", {scalar("match", "town/*"), scalar("drawn", "true")}),
                                            map("", {scalar("match", "\\**"), scalar("drawn", "false")})}});
    const Scene scene = compiled(level, context);
    EXPECT_EQ(area_of(scene, "floor"), 256 * 256);
    EXPECT_EQ(triangles_of(scene, "town/GLASS_1"), 2);
    EXPECT_EQ(triangles_of(scene, "glass_2") + triangles_of(scene, "*ooze"), 0);
}

TEST(SurfaceRules, AReadersSeeThroughLookOutranksAToolsName) {
    Scene level = sealed_room();
    add_box(level, {32, 32, 32}, {64, 64, 64}, "skyline");
    level.materials.back().surface = {.hides = false, .seals = false, .look = Look::cutout};
    EXPECT_EQ(compiled(level).mesh.polygons.back().look, Look::cutout);
}

TEST(BrokenBrushes, AreSkippedWithAWarningAndTheRestConverts) {
    Scene level = sealed_room();
    add_box(level, {32, 32, 32}, {64, 64, 64}, "open").faces.pop_back();
    add_box(level, {32, 32, 32}, {0, 0, 0}, "inside_out").faces[0].points[1].x += 0.5;
    add_box(level, {32, 32, 32}, {64, 64, 64}, "crate").faces.push_back({.origin = {.line = 99}});
    test::FakeContext context = context_with();
    const Scene scene = compiled(level, context);
    EXPECT_THAT(context.codes(), ElementsAre("open-brush", "empty-brush", "collinear-face"));
    EXPECT_EQ(context.diagnostics[0].origin.line, 7U);
    EXPECT_EQ(context.diagnostics[2].origin.line, 99U);
    EXPECT_EQ(scene.mesh.triangles.size(), 24U);
}

TEST(Transform, MovesFacesEntitiesAndHullsAndLeavesTexelsInPlace) {
    test::FakeContext context = context_with({{"transform.scale", "0.25"}, {"transform.up", "y"}});
    const Scene scene = compiled(sealed_room(), context, {.triangles = true, .hulls = true});
    EXPECT_EQ(scene.records[1].position, (Vec3{2, 30, -2}));
    EXPECT_EQ(scene.hulls[0].bounds, (Box{{-4, -4, -68}, {68, 0, 4}}));
    const Sight sight = look(scene, {10, 5, -3}, {0, -1, 0});
    EXPECT_EQ(sight.texture, "floor");
    EXPECT_NEAR(length(sight.texel - Vec2{40, -12}), 0, 1e-9);
}

TEST(Hulls, CarryTheirContents) {
    Scene level = empty_world();
    for (const char* texture : {"stone", "*slime", "clip", "hint", "origin", "{grate"})
        add_box(level, {0, 0, 0}, {8, 8, 8}, texture);
    add_box(level, {0, 0, 0}, {8, 8, 8}, "stone", add_entity(level, "trigger_once"));
    add_box(level, {0, 0, 0}, {8, 8, 8}, "stone", add_entity(level, "func_detail_illusionary"));
    test::FakeContext context = context_with();
    std::vector<Contents> contents;
    for (const Hull& hull : compiled(level, context, {.hulls = true}).hulls)
        contents.push_back(hull.contents);
    using enum Contents;
    EXPECT_THAT(contents, ElementsAre(solid, liquid, clip, solid, trigger));
}

}  // namespace
}  // namespace levelc::passes
