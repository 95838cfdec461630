#include <gmock/gmock.h>
#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/partition.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/polyhedron.hpp>
#include <levelc/geometry/projection.hpp>

#include <numbers>
#include <random>

namespace levelc::geometry {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

std::vector<Plane> cube_planes(double half) {
    return {{{1, 0, 0}, half},  {{-1, 0, 0}, half}, {{0, 1, 0}, half},
            {{0, -1, 0}, half}, {{0, 0, 1}, half},  {{0, 0, -1}, half}};
}

Polyhedron sound(std::span<const Plane> planes) {
    Polyhedron solid;
    EXPECT_EQ(build_polyhedron(planes, solid), Flaw::sound);
    return solid;
}

TEST(PlaneThrough, FacesTheSideFromWhichThePointsRunClockwise) {
    EXPECT_EQ(plane_through({{{0, 0, 16}, {0, 1, 16}, {1, 0, 16}}}), (Plane{{0, 0, 1}, 16}));
    EXPECT_EQ(plane_through({{{0, 0, 16}, {1, 0, 16}, {0, 1, 16}}}), (Plane{{0, 0, -1}, -16}));
}

TEST(PlaneThrough, NormalisesASlope) {
    const Plane plane = *plane_through({{{0, 0, 5}, {0, 1, 5}, {4, 0, 2}}});  // 3x + 4z = 20
    EXPECT_NEAR(length(plane.normal - Vec3{0.6, 0, 0.8}), 0, 1e-15);
    EXPECT_DOUBLE_EQ(plane.distance, 4);
}

TEST(PlaneThrough, RefusesPointsInALineButNotPointsCloseTogether) {
    EXPECT_FALSE(plane_through({{{0, 0, 0}, {1, 1, 1}, {3, 3, 3}}}));
    EXPECT_FALSE(plane_through({{{1, 2, 3}, {1, 2, 3}, {3, 3, 3}}}));
    EXPECT_FALSE(plane_through({{{0, 0, 0}, {1e200, 0, 0}, {0, 1e200, 0}}}));
    EXPECT_TRUE(plane_through({{{0, 0, 0}, {0.001, 0, 0}, {0, 0.001, 0}}}));
}

TEST(SplitWinding, GivesBothPartsTheCutAndKeepsTheirOrder) {
    const Winding square{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}};
    Winding front, back;
    EXPECT_EQ(split(square, {{1, 0, 0}, 1}, front, back), Side::both);
    EXPECT_THAT(front, ElementsAre(Vec3{1, 0, 0}, Vec3{4, 0, 0}, Vec3{4, 4, 0}, Vec3{1, 4, 0}));
    EXPECT_THAT(back, ElementsAre(Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{1, 4, 0}, Vec3{0, 4, 0}));
    EXPECT_EQ(split(square, {{1, 0, 0}, 4}, front, back), Side::back);
    EXPECT_EQ(split(square, {{0, 0, 1}, 0}, front, back), Side::on);
}

TEST(BuildPolyhedron, WindsEveryFacetCounterClockwiseFromOutside) {
    std::vector<Plane> planes = cube_planes(8);
    for (const int cut_corner : {0, 1}) {  // a box takes a path of its own
        const Polyhedron solid = sound(planes);
        EXPECT_EQ(solid.facets.size(), 6U + cut_corner);
        for (const Facet& facet : solid.facets)
            EXPECT_NEAR(length(normalized(vector_area(facet.winding)) - facet.plane.normal), 0, 1e-12);
        EXPECT_NEAR(volume(solid), 4096 - cut_corner * 64.0 / 6, 1e-6);
        planes.push_back({normalized({1, 1, 1}), 20 / std::numbers::sqrt3});
    }
}

TEST(BuildPolyhedron, GivesNoFacetToARepeatedOrMerelyTouchingPlane) {
    std::vector<Plane> planes = cube_planes(8);
    planes.insert(planes.begin() + 1, planes[0]);
    planes.push_back({normalized({1, 1, 0}), 16 / std::numbers::sqrt2});
    std::vector<Index> tags;
    for (const Facet& facet : sound(planes).facets)
        tags.push_back(facet.tag);
    EXPECT_THAT(tags, ElementsAre(0, 2, 3, 4, 5, 6));
}

TEST(BuildPolyhedron, NamesWhatIsWrong) {
    Polyhedron solid;
    std::vector<Plane> planes = cube_planes(8);
    EXPECT_EQ(build_polyhedron(std::span(planes).first(5), solid), Flaw::open);
    EXPECT_EQ(build_polyhedron(cube_planes(-8), solid), Flaw::empty);
    planes[0].distance = -8;
    EXPECT_EQ(build_polyhedron(planes, solid), Flaw::empty);
    EXPECT_TRUE(solid.facets.empty());
}

TEST(BuildPolyhedron, BuildsAPrismOfHundredsOfSides) {
    constexpr int sides = 300;
    std::vector<Plane> planes{{{0, 0, 1}, 1}, {{0, 0, -1}, 1}};
    for (int i = 0; i < sides; ++i)
        planes.push_back(
            {{std::cos(2 * std::numbers::pi * i / sides), std::sin(2 * std::numbers::pi * i / sides), 0}, 100});
    const Polyhedron prism = sound(planes);
    EXPECT_EQ(prism.facets[0].winding.size(), sides);
    EXPECT_EQ(corners_of(prism).size(), 2U * sides);
    EXPECT_NEAR(volume(prism), 2 * sides * 100 * 100 * std::tan(std::numbers::pi / sides), 1e-3);
}

TEST(SplitPolyhedron, ClosesBothHalves) {
    const Halves halves =
        split(box_polyhedron({{0, 0, 0}, {2, 2, 2}}), {normalized({1, 1, 0}), 1 / std::numbers::sqrt2});
    EXPECT_NEAR(volume(halves.back), 1, 1e-9);
    EXPECT_NEAR(volume(halves.front), 7, 1e-9);
}

TEST(StandardProjection, TurnsScalesAndShifts) {
    EXPECT_EQ(texel_at(standard_projection({0, 0, -1}), {3, 5, 7}), (Vec2{3, -5}));
    EXPECT_EQ(texel_at(standard_projection({1, 0, 0}, {10, 20}, 90, {2, 0}), {3, 5, 8}), (Vec2{14, 25}));
    EXPECT_FALSE(is_usable(standard_projection({0, 0, 1}), {1, 0, 0}));
}

/// Far from the origin, the sides of these boxes are closer together than floats are.
TEST(BoxTree, FindsWhatALoopFinds) {
    std::mt19937 random(1);
    const auto any_box = [&] {
        const auto any = [&](unsigned limit) { return static_cast<double>(random() % limit); };
        const Vec3 corner{any(100), any(100) + 1e9, any(3) / 3};
        return Box{corner, corner + Vec3{any(60), any(60), any(2) / 3}};
    };
    for (const std::size_t count : {1, 2, 3, 4, 5, 6, 7, 18, 500}) {
        std::vector<Box> boxes(count);
        std::generate(boxes.begin() + 1, boxes.end(), any_box);
        const BoxTree tree(boxes);
        for (int i = 0; i < 50; ++i) {
            const Box query = any_box();
            std::vector<Index> expected, searched;
            for (Index k = 0; k < boxes.size(); ++k)
                if (overlap(query, boxes[k]))
                    expected.push_back(k);
            EXPECT_EQ(tree.overlapping(query), expected);
            tree.search([&](const Box& box) { return overlap(query, box); }, [&](Index k) { searched.push_back(k); });
            EXPECT_THAT(searched, testing::UnorderedElementsAreArray(expected));
        }
    }
}

TEST(Partition, MakesALeafOfAConvexSolidWithItsFacetsAsPortals) {
    const Polyhedron box = box_polyhedron({{0, 0, 0}, {2, 3, 5}});
    std::vector<Splitter> splitters;
    splitters.reserve(box.facets.size());
    for (const Facet& facet : box.facets)
        splitters.push_back({facet.winding, &facet.plane});
    const Partition partition = *build_partition(splitters, 1);
    const Index inside = leaf_at(partition, {1, 1, 1});
    EXPECT_EQ(leaf_at(partition, {1.9, 2.9, 4.9}), inside);
    EXPECT_NE(leaf_at(partition, {2.1, 1, 1}), inside);
    EXPECT_EQ(leaf_at(partition, {1000, 1, 1}), Partition::beyond);

    std::vector<float> areas;
    for (const Portal& portal : portals_of(partition, 1))
        if (portal.back == inside)
            areas.push_back(portal.area);
    EXPECT_THAT(areas, UnorderedElementsAre(6, 6, 10, 10, 15, 15));
}

}  // namespace
}  // namespace levelc::geometry
