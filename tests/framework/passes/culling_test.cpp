#include "tests/framework/passes/levels.hpp"

namespace levelc::passes {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Culling, ASealedRoomIsItsSixInnerSides) {
    test::FakeContext context = context_with();
    const Scene scene = compiled(sealed_room(), context);
    EXPECT_EQ(scene.mesh.triangles.size(), 12U);
    EXPECT_EQ(area_of(scene, "floor"), 256 * 256);
    EXPECT_EQ(area_of(scene, "wall"), 4 * 256 * 128);
    EXPECT_THAT(context.codes(), IsEmpty());
    // The walls' 8 tops and bottoms and 4 of their ends are covered; 36 faces less those and the 6 are outside.
    EXPECT_THAT(context.summary,
                ElementsAre("left out 12 hidden faces (optimize.hidden), 18 outside faces (optimize.outside)"));
}

TEST(Culling, EachSwitchWorksAlone) {
    const auto floor_area = [](const char* hidden, const char* outside) {
        const Settings switches{
            {"optimize.hidden", hidden}, {"optimize.outside", outside}, {"optimize.merge", "false"}};
        return area_of(compiled(sealed_room(), switches), "floor");
    };
    constexpr double underside_and_rim = 288 * 288 + 4 * 288 * 16;
    EXPECT_EQ(floor_area("false", "false"), underside_and_rim + 288 * 288);
    EXPECT_EQ(floor_area("true", "false"), underside_and_rim + 256 * 256);
    EXPECT_EQ(floor_area("false", "true"), 288 * 288);
    EXPECT_EQ(floor_area("true", "true"), 256 * 256);
}

TEST(Culling, TheLaterBrushWinsWhereFacesCoincide) {
    Scene level = sealed_room();
    add_box(level, {32, 32, -8}, {96, 96, 0}, "rug");
    add_box(level, {64, 64, -16}, {128, 128, 0}, "stain");
    const Scene scene = compiled(level);
    EXPECT_EQ(seen_below(scene, {20, 21, 64}), "floor");
    EXPECT_EQ(seen_below(scene, {40, 41, 64}), "rug");
    EXPECT_EQ(seen_below(scene, {70, 81, 64}), "stain");
    EXPECT_EQ(count_cracks(scene), 0);
}

TEST(Culling, OneOfTwoEqualBrushesStays) {
    Scene level = sealed_room();
    add_box(level, {32, 32, 32}, {64, 64, 64}, "first");
    add_box(level, {32, 32, 32}, {64, 64, 64}, "second");
    const Scene scene = compiled(level);
    EXPECT_EQ(triangles_of(scene, "first"), 0);
    EXPECT_EQ(triangles_of(scene, "second"), 12);
}

TEST(Culling, ALiquidSurfaceHasItsBackFaceAndNoInnerWalls) {
    Scene level = sealed_room();
    add_box(level, {0, 0, 0}, {100, 256, 32}, "*water");
    add_box(level, {100, 0, 0}, {256, 256, 32}, "*water");
    const Scene scene = compiled(level);
    EXPECT_EQ(seen_below(scene, {50, 61, 64}), "*water");
    EXPECT_EQ(look(scene, {50, 61, 16}, {0, 0, 1}).texture, "*water");
    EXPECT_EQ(seen_below(scene, {50, 61, 16}), "floor");
    EXPECT_EQ(triangles_of(scene, "*water"), 4);
}

TEST(Culling, ALiquidHidesNoOtherLiquid) {
    Scene level = sealed_room();
    add_box(level, {0, 0, 0}, {256, 256, 64}, "*water");
    add_box(level, {64, 64, 0}, {128, 128, 32}, "*lava");
    EXPECT_EQ(seen_below(compiled(level), {70, 81, 48}), "*lava");
}

TEST(Culling, StoneOnALiquidBrushHasNoBack) {
    Scene level = sealed_room();
    const Index stone = material_named(level, "stone");
    add_box(level, {32, 32, 32}, {64, 64, 64}, "*water").faces[4].material = stone;
    EXPECT_EQ(triangles_of(compiled(level), "stone"), 2);
}

TEST(Culling, TheWallBehindADoorStaysAndSoDoesTheDoorsBack) {
    Scene level = sealed_room();
    add_box(level, {-8, 0, 0}, {8, 256, 128}, "door", add_entity(level, "func_door"));
    const Scene scene = compiled(level);
    EXPECT_EQ(area_of(scene, "wall"), 4 * 256 * 128);
    EXPECT_EQ(triangles_of(scene, "door"), 12);
}

TEST(Culling, AnEntitysBrushesHideEachOther) {
    Scene level = sealed_room();
    const Index lift = add_entity(level, "func_plat");
    add_box(level, {0, 0, 0}, {32, 32, 8}, "lift", lift);
    add_box(level, {32, 0, 0}, {64, 32, 8}, "lift", lift);
    EXPECT_EQ(triangles_of(compiled(level), "lift"), 12);
}

TEST(Culling, WhatIsSeenThroughHidesNothing) {
    for (const auto& [texture, class_name] :
         {std::pair("{grate", "func_group"), std::pair("clip", "func_group"), std::pair("trigger", "func_group"),
          std::pair("stone", "trigger_once"), std::pair("stone", "func_detail_illusionary"),
          std::pair("stone", "func_detail_fence")}) {
        Scene level = sealed_room();
        add_box(level, {-8, -8, -8}, {264, 264, 8}, texture, add_entity(level, class_name));
        EXPECT_EQ(area_of(compiled(level), "floor"), 256 * 256) << texture << ' ' << class_name;
    }
}

TEST(Culling, AFenceLosesOnlyTheJointBetweenItsOwnBrushes) {
    Scene level = sealed_room();
    add_box(level, {32, 32, 32}, {64, 40, 64}, "{bars");
    add_box(level, {64, 32, 32}, {96, 40, 64}, "{bars");
    add_box(level, {96, 32, 32}, {128, 40, 64}, "{vines");
    add_box(level, {40, 34, 40}, {48, 38, 48}, "{web");
    const Scene scene = compiled(level);
    EXPECT_EQ(area_of(scene, "{bars"), 2 * (64 * 8 + 64 * 32 + 8 * 32));
    EXPECT_EQ(area_of(scene, "{vines"), 2 * (32 * 8 + 32 * 32 + 8 * 32));
    EXPECT_EQ(triangles_of(scene, "{web"), 12);
}

TEST(Culling, NoVisibleDetailIsDroppedForBeingSmall) {
    Scene level = sealed_room();
    add_box(level, {100, 100, 0}, {100.0625, 100.0625, 0.0625}, "grain");
    add_box(level, {50, 50, 0}, {80, 80, 0.01}, "decal");
    add_box(level, {150, 50, 64}, {250, 50.03125, 64.03125}, "wire");
    const Scene scene = compiled(level);
    EXPECT_EQ(triangles_of(scene, "grain"), 10);
    EXPECT_EQ(triangles_of(scene, "wire"), 12);
    EXPECT_EQ(seen_below(scene, {60, 71, 64}), "decal");
}

TEST(Culling, SolidKeepsEverythingAPlayerCouldTouch) {
    Scene level = sealed_room();
    add_box(level, {32, 32, 0}, {64, 64, 32}, "clip");
    add_box(level, {96, 32, 0}, {128, 64, 32}, "skip");
    add_box(level, {160, 32, 0}, {192, 64, 32}, "hint");
    add_box(level, {32, 96, -12}, {64, 128, -4}, "buried");
    const Scene solid = compiled(level, solid_profile), lunna = compiled(level);
    EXPECT_EQ(seen_below(solid, {40, 51, 64}), "clip");
    EXPECT_EQ(seen_below(solid, {100, 51, 64}), "skip");
    EXPECT_EQ(seen_below(solid, {170, 51, 64}), "floor");
    EXPECT_EQ(seen_below(solid, {40, 51, 500}), "ceiling");
    EXPECT_EQ(triangles_of(solid, "buried"), 0);
    EXPECT_EQ(triangles_of(lunna, "clip") + triangles_of(lunna, "skip"), 0);
    EXPECT_EQ(seen_below(lunna, {40, 51, 500}), "floor");
}

TEST(Culling, ATriggerWithATypeKeepsItsFacesUncut) {
    Scene level = sealed_room();
    const Index typed = add_entity(level, "trigger_once;8");
    add_box(level, {-8, 0, 0}, {32, 32, 32}, "trigger", typed);
    add_box(level, {16, 0, 0}, {64, 32, 16}, "trigger", typed);
    add_box(level, {96, 0, 0}, {128, 32, 32}, "trigger", add_entity(level, "trigger_hurt"));
    const Scene scene = compiled(level);
    EXPECT_EQ(triangles_of(scene, "trigger"), 24);
    EXPECT_EQ(scene.records[scene.entities[typed].record].triangle_count, 24U);
}

TEST(Culling, AHeapOfBrushesIsLeftWholeWithANote) {
    Scene level = empty_world();
    for (int i = 0; i < 1600; ++i)
        add_box(level, {0, 0, 0}, {8, 8, 8}, "crate");
    test::FakeContext context = context_with();
    EXPECT_EQ(compiled(level, context).mesh.triangles.size(), 1600U * 12);
    EXPECT_THAT(context.codes(), ElementsAre("too-tangled"));
}

Scene room_with_ceiling(const char* texture, const char* class_name) {
    Scene level = sealed_room();
    level.brushes.erase(level.brushes.begin() + 1);
    add_box(level, {-16, -16, 128}, {272, 272, 144}, texture, add_entity(level, class_name));
    return level;
}

TEST(Outside, AnUnsealedLevelKeepsItsOuterFacesAndGetsOneNote) {
    for (const auto& [texture, class_name] : {std::pair("stone", "func_detail"), std::pair("stone", "func_wall"),
                                              std::pair("{grate", "func_group"), std::pair("*water", "func_group")}) {
        test::FakeContext context = context_with();
        const Scene scene = compiled(room_with_ceiling(texture, class_name), context);
        EXPECT_EQ(look(scene, {40, 51, -99}, {0, 0, 1}).texture, "floor");
        ASSERT_THAT(context.codes(), ElementsAre("leak")) << texture << ' ' << class_name;
        EXPECT_EQ(context.diagnostics[0].severity, Severity::note);
    }
}

TEST(Outside, SkySkipAndGroupsSeal) {
    for (const char* texture : {"sky1", "skip", "stone"})
        EXPECT_EQ(area_of(compiled(room_with_ceiling(texture, "func_group")), "floor"), 256 * 256) << texture;
}

TEST(Outside, ADemandedSealMakesALeakAnErrorWithATrailThroughTheGap) {
    Scene level = sealed_room();
    level.brushes.erase(level.brushes.begin() + 1);
    add_box(level, {-16, -16, 128}, {255, 272, 144}, "ceiling");
    test::FakeContext context = context_with({{"optimize.require_seal", "true"}});
    const Error error = test::error_of([&] { compiled(level, context); });
    EXPECT_EQ(error.code, "leak");
    EXPECT_THAT(error.what(), HasSubstr(".pts"));

    ASSERT_EQ(context.side_files.size(), 1U);
    std::vector<Vec3> trail;
    for (const std::string_view line : split(context.side_files.begin()->second, "\n"))
        trail.push_back(parse_vector(line).value());
    EXPECT_EQ(trail.front(), (Vec3{8, 8, 120}));
    EXPECT_FALSE(contains(Box{{-16, -16, -16}, {272, 272, 144}}, trail.back()));
    const Scene walls = compiled(level, solid_profile);
    for (std::size_t i = 1; i < trail.size(); ++i)
        EXPECT_GE(look(walls, trail[i - 1], trail[i] - trail[i - 1]).distance, 1);
}

TEST(Outside, AnEntityInAWallSeedsNothingAndOneOnAFloorDoes) {
    Scene level = sealed_room();
    set_property(level.entities[1], "origin", "8 8 0");
    add_entity(level, "light", {{"origin", "-8 100 64"}});
    EXPECT_EQ(compiled(level).mesh.triangles.size(), 12U);
}

TEST(Outside, ARoomWithoutAnEntityGoes) {
    Scene level = sealed_room();
    add_box(level, {128, 0, 0}, {144, 256, 128}, "divider");
    EXPECT_EQ(area_of(compiled(level), "floor"), 128 * 256);
    add_entity(level, "info_teleport_destination", {{"origin", "200 8 24"}});
    EXPECT_EQ(seen_below(compiled(level), {200, 51, 64}), "floor");
}

TEST(Outside, AHairlineSlotBesideAFaceDoesNotHideIt) {
    for (const double gap : {0.001, 0.003, 0.005, 0.009, 0.015, 0.05}) {
        Scene level = sealed_room();
        add_box(level, {32, 32, gap}, {224, 224, 32}, "crate");
        add_box(level, {200, 16, 16}, {256 - gap, 240, 112}, "crate");
        const Scene scene = compiled(level);
        EXPECT_EQ(seen_below(scene, {20, 11, 64}), "floor") << gap;
        EXPECT_EQ(look(scene, {20, 11, 120}, {1, 0, 0}).texture, "wall") << gap;
    }
}

TEST(Outside, TheNoiseOfOffGridCornersIsNoLeak) {
    Scene level = sealed_room();
    level.brushes.erase(level.brushes.begin() + 1);
    add_box(level, {-16, -16, 128.0007}, {100.333, 272, 144}, "ceiling");
    add_box(level, {100.334, -16, 128}, {272, 272, 144}, "ceiling");
    const Scene scene = compiled(level);
    EXPECT_EQ(scene.mesh.triangles.size(), 12U);
    EXPECT_EQ(count_cracks(scene), 0);
}

}  // namespace
}  // namespace levelc::passes
