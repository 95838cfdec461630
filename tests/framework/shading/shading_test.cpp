#include <levelc/entity.hpp>
#include <levelc/geometry/normals.hpp>

#include <gmock/gmock.h>

namespace levelc::geometry {
namespace {

MATCHER_P3(Points, x, y, z, "") {
    *result_listener << to_text(arg);
    return length(arg - normalized({1.0 * x, 1.0 * y, 1.0 * z})) < 1e-9;
}

Polygon polygon_through(std::initializer_list<Vec3> points, Index entity = 0) {
    Polygon polygon{.entity = entity};
    for (const Vec3& point : points)
        polygon.corners.push_back({.position = point});
    const Vec3* const p = points.begin();
    polygon.normal = normalized(cross(p[1] - p[0], p[2] - p[0]));
    return polygon;
}

/// The normal at the origin of a top face of entity 0, which meets a side face of `side_entity` at a right angle.
Vec3 normal_at_edge(std::vector<Entity> entities, Index side_entity = 0) {
    const Scene scene{.entities = std::move(entities)};
    const std::vector polygons = {polygon_through({{0, 0, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, 0, 0}}),
                                  polygon_through({{0, 0, 0}, {0, 0, -1}, {0, 1, -1}, {0, 1, 0}}, side_entity)};
    return corner_normals(polygons, smoothing_of(scene, polygons)).front();
}

TEST(Normals, BlendOnlyUpToThePhongAngle) {
    EXPECT_THAT(normal_at_edge({{}}), Points(0, 0, 1));
    EXPECT_THAT(normal_at_edge({{.properties = {{"_phong", "1"}}}}), Points(0, 0, 1)) << "the default is 89";
    EXPECT_THAT(normal_at_edge({{.properties = {{"_phong", "1"}, {"_phong_angle", "90"}}}}), Points(1, 0, 1));
    EXPECT_THAT(normal_at_edge({{.properties = {{"_phong_angle", "1000"}}}}), Points(1, 0, 1));
    EXPECT_THAT(normal_at_edge({{.properties = {{"_phong", "0"}, {"_phong_angle", "90"}}}}), Points(0, 0, 1));
}

TEST(Normals, BlendAcrossSmoothPartsOfTheWorldButNotWithWhatMoves) {
    const Entity detail{.properties = {{"_phong_angle", "90"}}, .role = Role::detail},
        door{.properties = detail.properties};
    EXPECT_THAT(normal_at_edge({detail, detail}, 1), Points(1, 0, 1));
    EXPECT_THAT(normal_at_edge({detail, {.role = Role::world}}, 1), Points(0, 0, 1));
    EXPECT_THAT(normal_at_edge({detail, door}, 1), Points(0, 0, 1));
}

TEST(Normals, DoNotDependOnHowAFaceIsCut) {
    const std::vector polygons = {polygon_through({{0, 0, 0}, {0, 1, 0}, {-1, 1, 0}}),
                                  polygon_through({{0, 0, 0}, {-1, 1, 0}, {-1, 0, 0}}),
                                  polygon_through({{0, 0, 0}, {0, 0, -1}, {0, 1, -1}, {0, 1, 0}})};
    const auto normals = corner_normals(polygons, std::vector<Smoothing>(3, {.max_angle = 90}));
    EXPECT_THAT(normals[0], Points(1, 0, 1));
    EXPECT_THAT(normals[2], Points(0, 0, 1)) << "away from the edge";
}

}  // namespace
}  // namespace levelc::geometry
