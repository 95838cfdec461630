#include "tests/framework/passes/levels.hpp"

namespace levelc::passes {
namespace {

TEST(Cover, AFloorIsNotCutAroundAPillar) {
    Scene level = sealed_room();
    add_box(level, {96, 96, 0}, {128, 128, 128}, "pillar");
    EXPECT_EQ(triangles_of(compiled(level), "floor"), 2);
    EXPECT_EQ(triangles_of(compiled(level, {{"optimize.run_on", "false"}}), "floor"), 8);
}

TEST(Cover, AWallRunsOnBehindAPilasterWithoutCracks) {
    Scene level = sealed_room();
    add_box(level, {0, 96, 0}, {8, 128, 128}, "pilaster");
    const Scene scene = compiled(level);
    EXPECT_EQ(scene.mesh.triangles.size(), 12U + 6);
    EXPECT_EQ(count_cracks(scene), 0);
}

TEST(Cover, NothingRunsOnInsideABrushThatCanBeSeenInto) {
    Scene level = sealed_room();
    add_box(level, {96, 96, 0}, {128, 128, 64}, "skip");
    EXPECT_EQ(area_of(compiled(level), "floor"), 256 * 256 - 32 * 32);
}

/// 900 small boxes on the floor of a room, or sunk flush into it.
Scene room_of_boxes(double top) {
    Scene level = sealed_room();
    for (int row = 0; row < 30; ++row)
        for (int column = 0; column < 30; ++column) {
            const Vec3 corner{9 + 8 * column + row * 0.125, 9 + 8 * row + column * 0.125, top - 4};
            add_box(level, corner, corner + Vec3{4, 4, 4}, "box");
        }
    return level;
}

TEST(Cover, AFloorIsNotCutHoweverMuchStandsOnIt) {
    const Scene scene = compiled(room_of_boxes(4));
    EXPECT_EQ(triangles_of(scene, "floor"), 2);
    EXPECT_EQ(triangles_of(scene, "box"), 900 * 10);
}

TEST(Cover, AWholeFloorStillGivesWayToWhatLiesFlushInItOrCanBeSeenInto) {
    Scene level = room_of_boxes(4);
    add_box(level, {2, 100, -4}, {6, 104, 0}, "inlay");
    add_box(level, {2, 200, 0}, {6, 204, 4}, "skip");
    const Scene scene = compiled(level);
    EXPECT_EQ(seen_below(scene, {3, 102, 64}), "inlay");
    EXPECT_EQ(seen_below(scene, {3, 202, 64}), "");
    EXPECT_EQ(triangles_of(scene, "floor"), 12 + 2 * 2 - 2);  // twelve corners and two holes
}

TEST(Cover, AFloorWithVeryManyHolesIsStillMerged) {
    const Scene scene = compiled(room_of_boxes(0));
    constexpr int fewest = 4 + 900 * (4 + 2) - 2;
    EXPECT_LE(triangles_of(scene, "floor"), fewest * 1.3);
    EXPECT_EQ(seen_below(scene, {10, 11, 64}), "box");
}

TEST(Cover, WaterRunsOnUnderPillarsButNotAlongAWall) {
    Scene level = room_of_boxes(10);
    add_box(level, {0, 0, 0}, {256, 256, 8}, "*water");
    const Scene scene = compiled(level);
    EXPECT_EQ(triangles_of(scene, "*water"), 2 * 2);
}

Scene floor_of_two_halves(double second_offset) {
    Scene level = sealed_room();
    level.brushes.erase(level.brushes.begin());
    add_box(level, {-16, -16, -16}, {100, 272, 0}, "floor");
    add_box(level, {100, -16, -16}, {272, 272, 0}, "floor").faces[5].projection.u.offset = second_offset;
    return level;
}

TEST(Cover, BrushesMergeWhereTheirOffsetsDifferByWholeImages) {
    const auto floor_triangles = [](double offset, bool image_is_known) {
        test::FakeContext context = context_with();
        if (image_is_known) {
            context.images["floor"] = {.width = 48, .height = 16};
            context.set("textures.paths", Value{.kind = Value::Kind::list, .items = {{.text = "textures"}}});
        }
        return triangles_of(compiled(floor_of_two_halves(offset), context), "floor");
    };
    EXPECT_EQ(floor_triangles(0, false), 2);
    EXPECT_EQ(floor_triangles(1024, false), 2);
    EXPECT_EQ(floor_triangles(96, false), 4);
    EXPECT_EQ(floor_triangles(96, true), 2);
    EXPECT_EQ(floor_triangles(1024, true), 4);
    EXPECT_EQ(floor_triangles(0.25, true), 4);
}

TEST(Cover, AMergedPolygonBelongsToTheEarliestOwner) {
    Scene level = floor_of_two_halves(0);
    const Index group = level.brushes[5].entity = add_entity(level, "func_group");
    const Scene scene = compiled(level);
    const auto is_floor = [&](const Polygon& polygon) { return scene.materials[polygon.material].name == "floor"; };
    EXPECT_EQ(std::ranges::find_if(scene.mesh.polygons, is_floor)->entity, group);
}

TEST(Cracks, AreTuckedAwayForFreeOrElseMended) {
    const Scene level = floor_of_two_halves(5);
    const Scene tucked = compiled(level), mended = compiled(level, {{"optimize.run_on", "false"}});
    EXPECT_GT(count_cracks(compiled(level, {{"optimize.cracks", "false"}})), 0);
    EXPECT_EQ(count_cracks(tucked), 0);
    EXPECT_EQ(count_cracks(mended), 0);
    EXPECT_EQ(tucked.mesh.triangles.size(), 14U);
    EXPECT_EQ(mended.mesh.triangles.size(), 16U);  // a corner more on each of two walls
}

TEST(Cracks, BetweenAShutDoorAndItsFrameAreMended) {
    Scene level = sealed_room();
    const auto open_box = [&](const Vec3& min, const Vec3& max, Index entity) {
        add_box(level, min, max, "slab", entity).faces[4].material = material_named(level, "skip");
    };
    open_box({32, 32, 32}, {64, 96, 64}, 0);
    open_box({64, 48, 32}, {96, 80, 64}, add_entity(level, "func_door"));
    EXPECT_GT(count_cracks(compiled(level, {{"optimize.cracks", "false"}})), 0);
    EXPECT_EQ(count_cracks(compiled(level)), 0);
}

TEST(Cracks, FromTexelSplitsAreMendedToo) {
    Scene level = sealed_room();
    level.brushes[0].faces[5].projection.u.scale = 0.03;
    const Scene scene = compiled(level);
    EXPECT_GT(triangles_of(scene, "floor"), 2);
    EXPECT_EQ(count_cracks(scene), 0);
}

TEST(Cracks, AreLeftInAModelsFineDetail) {
    Scene level = empty_world();
    level.mesh.polygons = {
        {.corners = {{{0, 0, 0}}, {{0.004, 0, 0}}, {{0, 1, 0}}}, .material = material_named(level, "hair")}};
    EXPECT_EQ(compiled(level).mesh.triangles.size(), 1U);
}

TEST(Texels, AreMovedAndSplitUntilTheyFitAndStillShowTheSame) {
    for (const Projection& projection : {geometry::standard_projection({0, 0, 1}, {70000.5, -3000}),
                                         geometry::standard_projection({0, 0, 1}, {}, 30, {0.02, -0.05}),
                                         geometry::standard_projection({0, 0, 1}, {}, 0, {0.0625, 1})}) {
        Scene level = sealed_room();
        level.brushes[0].faces[5].projection = projection;
        const Scene scene = compiled(level);
        EXPECT_NEAR(area_of(scene, "floor"), 256 * 256, 0.1);
        for (const Polygon& polygon : scene.mesh.polygons)
            for (const Corner& corner : polygon.corners)
                for (const double texel : {corner.texel.x, corner.texel.y})
                    ASSERT_TRUE(texel >= -2048 && texel <= 2047.9375) << texel;
        for (int step = 0; step < 25; ++step) {
            const Vec3 eye{1.3 + step * 10, 250.1 - step * 7, 64};
            const Vec2 gap = look(scene, eye, {0, 0, -1}).texel - geometry::texel_at(projection, eye);
            EXPECT_NEAR(std::remainder(gap.x, 1024), 0, 0.07);
            EXPECT_NEAR(std::remainder(gap.y, 1024), 0, 0.07);
        }
    }
}

TEST(Texels, AnAbsurdScaleIsAnErrorWithItsLine) {
    Scene level = sealed_room();
    level.brushes[1].faces[4].projection.u.scale = 1e-9;
    const Error error = test::error_of([&] { compiled(level); });
    EXPECT_EQ(error.code, "texel-range");
    EXPECT_EQ(error.origin.line, 2U);
}

TEST(Rounding, LeavesNoFlatTriangle) {
    Scene level = empty_world();
    add_box(level, {0, 0, 0}, {10.2, 10.4, 0.3}, "sheet");
    const Scene scene = compiled(level, {{"mesh.grid", "1"}});
    EXPECT_EQ(scene.mesh.triangles.size(), 4U);
    EXPECT_EQ(area_of(scene, "sheet"), 200);
}

TEST(DebugMeshes, HoldTheToolsAndWhatWasRemoved) {
    Scene level = sealed_room();
    add_box(level, {32, 32, 0}, {64, 64, 32}, "clip");
    Scene scene = compiled(level, {{"debug.tools", "true"}, {"debug.removed", "true"}});
    ASSERT_EQ(scene.debug_meshes.size(), 2U);
    scene.mesh = scene.debug_meshes[0];
    EXPECT_EQ(area_of(scene, "clip"), 6 * 32 * 32);
    scene.mesh = scene.debug_meshes[1];
    EXPECT_EQ(area_of(scene, "floor"), 2 * 288 * 288 + 4 * 288 * 16 - 256 * 256);
}

}  // namespace
}  // namespace levelc::passes
