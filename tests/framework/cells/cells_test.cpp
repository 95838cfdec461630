#include "tests/framework/cells/levels.hpp"
#include "tests/support/workspace.hpp"

#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/views.hpp>

#include <gmock/gmock.h>

namespace levelc::test {
namespace {

using geometry::cell_at;

bool sees(const Scene& scene, Index from, Index cell) {
    return std::ranges::binary_search(scene.cells[from].visible, cell);
}

TEST(Rays, FindTheNearestPolygonFromEitherSide) {
    std::vector<Polygon> floors;
    for (const double z : {30.0, 10.0, 20.0})
        floors.push_back({.corners = {{{0, 0, z}}, {{8, 0, z}}, {{8, 8, z}}, {{0, 8, z}}}});
    const geometry::RayCaster rays(floors, [](const Polygon& floor) { return floor.corners[0].position.z != 20; });

    EXPECT_EQ(rays.first_hit({4, 4, 0}, {0, 0, 2})->distance, 5);
    EXPECT_EQ(rays.first_hit({4, 4, 25}, {0, 0, -1})->polygon, 1U);
    EXPECT_FALSE(rays.first_hit({9, 4, 0}, {0, 0, 1}));
    EXPECT_FALSE(rays.is_blocked({1, 2, 11}, {7, 7, 29}));
    EXPECT_TRUE(rays.is_blocked({1, 2, 11}, {7, 7, 31}));
}

/// Returns the share of the cells that a view may see, on average.
double expect_rays_to_hit_visible_cells(const std::string& map_text) {
    constexpr std::size_t views = 2000;
    FakeContext context = level_context();
    const Scene scene = prepared(map_text, {.polygons = true, .hulls = true, .cells = true}, context);
    const geometry::RayCaster rays(scene.mesh.polygons, [](const Polygon& polygon) { return polygon.cell != none; });

    std::mt19937 random(1);
    std::size_t hits = 0, visible = 0;
    for (const geometry::View& view : geometry::random_views(scene, views, 1)) {
        const Index from = cell_at(scene.cell_tree, view.eye);
        visible += scene.cells.at(from).visible.size();
        for (int i = 0; i < 50; ++i) {
            const Vec3 direction = uniform(random, {-1, -1, -0.5}, {1, 1, 0.5});
            if (const auto hit = rays.first_hit(view.eye, direction)) {
                ++hits;
                EXPECT_TRUE(sees(scene, from, scene.mesh.polygons[hit->polygon].cell))
                    << "from " << to_text(view.eye) << " to " << to_text(view.eye + direction * hit->distance);
            }
        }
    }
    EXPECT_GT(hits, 40 * views);
    return static_cast<double>(visible) / static_cast<double>(views * scene.cells.size());
}

TEST(Visibility, SeededRaysNeverHitACellThatWasRuledOut) {
    for (unsigned seed = 1; seed <= 3; ++seed) {
        std::mt19937 random(seed);
        EXPECT_LT(expect_rays_to_hit_visible_cells(maze(random)), 0.5) << "most of a maze is out of sight";
    }
}

TEST(Cells, ThatDoNotFollowTheWallsFillThemTooAndHideNothing) {
    std::mt19937 random(1);
    FakeContext context = level_context();
    context.set("cells.follow_walls", "false");
    const Scene scene = prepared(maze(random), {.polygons = true, .hulls = true, .cells = true}, context);

    const Index in_wall = cell_at(scene.cell_tree, centre(scene.hulls.at(0).bounds));

    ASSERT_NE(in_wall, none);
    for (const Polygon& polygon : scene.mesh.polygons)
        EXPECT_TRUE(sees(scene, in_wall, polygon.cell));
}

/// Two halls with a wall between them. Each has this many turned crates on its floor.
std::string halls_of_crates(int count) {
    std::mt19937 random(1);
    std::string brushes = room({-1024, -512, 0}, {1024, 512, 512}) + block({-16, -512, 0}, {16, 512, 512});
    for (int i = 0; i < 2 * count; ++i) {
        const Vec3 at = uniform(random, {100, -450, 0}, {950, 450, 0}) * (i % 2 == 0 ? 1 : -1);
        brushes += block(at - Vec3{20, 20, 0}, at + Vec3{20, 20, 40}, "wall", uniform(random, 0, 90));
    }
    return entity("worldspawn", "", brushes) + entity("light", "origin=-500 0 200") +
           entity("light", "origin=500 0 200");
}

TEST(Visibility, LeavesOutClutterButNotTheWallBesideIt) {
    const auto tree_size = [](int crates) {
        FakeContext context = level_context();
        return prepared(halls_of_crates(crates), {.cells = true}, context).cell_tree.size();
    };
    EXPECT_LT(tree_size(150), 2 * tree_size(0));
    EXPECT_LT(expect_rays_to_hit_visible_cells(halls_of_crates(150)), 0.6);
}

TEST(Visibility, HoldsOnARealLevel) {
    LEVELC_SKIP_WITHOUT_SHARED();
    const std::string level = read_whole_file(shared_path("levels/quake/lq_e0m1.map"));
    EXPECT_LT(expect_rays_to_hit_visible_cells(level), 0.5);
}

TEST(Visibility, IsBlockedOnlyByWholeVisibleWallsOfTheWorld) {
    const auto sees_across = [](const std::string& world, const std::string& others) {
        FakeContext context = level_context();
        context.set("mesh.texel_span", "128");  // so that no polygon runs the whole length
        const Scene scene =
            prepared(entity("worldspawn", "", room({0, 0, 0}, {1024, 128, 128}) + world) + others +
                         entity("info_null", "origin=64 64 64") + entity("info_null", "origin=960 64 64"),
                     {.cells = true}, context);
        return sees(scene, cell_at(scene.cell_tree, {64, 64, 64}), cell_at(scene.cell_tree, {960, 64, 64}));
    };
    const Vec3 min{500, 0, 0}, max{516, 128, 128};
    EXPECT_FALSE(sees_across(block(min, max), ""));
    EXPECT_TRUE(sees_across(block(min, max, "skip"), ""));
    std::string one_way = block(min, max);
    one_way.replace(one_way.find("wall"), 4, "skip");
    EXPECT_FALSE(sees_across(one_way, ""));
    EXPECT_TRUE(sees_across("", entity("func_detail", "", one_way)));
    EXPECT_TRUE(sees_across(block(min, max - Vec3{0, 1, 0}), ""));
    EXPECT_TRUE(sees_across(block(min, max, "{grate"), ""));
    EXPECT_TRUE(sees_across("", entity("func_detail", "", block(min, max))));
    EXPECT_TRUE(sees_across("", entity("func_door", "", block(min, max))));
}

TEST(Cells, EndAtAnUndrawnSealOnlyIfNobodyCanSeeIntoIt) {
    const auto has_cell_above = [](const std::string& detail) {
        FakeContext context = level_context();
        const Scene scene = prepared(entity("worldspawn", "", room({0, 0, 0}, {256, 256, 128}, "skip")) +
                                         entity("func_detail", "", detail) + entity("info_null", "origin=64 64 32"),
                                     {.cells = true}, context);
        EXPECT_NE(cell_at(scene.cell_tree, {64, 64, 32}), none);
        return cell_at(scene.cell_tree, {64, 64, 300}) != none;
    };
    EXPECT_FALSE(has_cell_above(block({0, 0, 112}, {256, 256, 128})));
    EXPECT_TRUE(has_cell_above(block({0, 0, 112}, {256, 200, 128})));
    EXPECT_TRUE(has_cell_above(block({0, 0, 112}, {256, 256, 128}, "skip")));
}

TEST(Cells, HoldTheirPolygonsAndNoWallOrOutside) {
    FakeContext context = level_context();
    const Scene scene =
        prepared(entity("worldspawn", "", room({0, 0, 0}, {1024, 512, 128})) + entity("light", "origin=64 64 64"),
                 {.cells = true, .light = true}, context);
    for (const Polygon& polygon : scene.mesh.polygons)
        for (const Corner& corner : polygon.corners)
            EXPECT_TRUE(contains(scene.cells.at(polygon.cell).bounds, corner.position));
    EXPECT_NE(cell_at(scene.cell_tree, {1000, 500, 100}), none);
    EXPECT_EQ(cell_at(scene.cell_tree, {-8, 64, 64}), none);
    EXPECT_EQ(cell_at(scene.cell_tree, {-100, 64, 64}), none);
}

}  // namespace
}  // namespace levelc::test
