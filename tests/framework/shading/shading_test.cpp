#include <levelc/entity.hpp>
#include <levelc/geometry/lights.hpp>
#include <levelc/geometry/normals.hpp>
#include <levelc/geometry/rays.hpp>

#include <gmock/gmock.h>

#include <random>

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

Light light_with(std::vector<Property> keys) {
    return lights_of({.entities = {{.class_name = "light", .properties = std::move(keys)},
                                   {.properties = {{"targetname", "spot"}, {"origin", "0 30 -40"}}}}})
        .at(0);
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

TEST(Lights, FallOffByTheFormulaThatDelayChooses) {
    const std::pair<const char*, double> expected[] = {{"0", 44}, {"1", 150}, {"2", 75}, {"3", 300}, {"5", 300.0 / 9}};
    for (const auto& [delay, strength] : expected)
        EXPECT_DOUBLE_EQ(strength_at(light_with({{"delay", delay}, {"wait", "2"}}), 128), strength) << delay;
    EXPECT_EQ(strength_at(light_with({}), 301), 0);
    EXPECT_EQ(strength_at(light_with({{"light", "-100"}}), 40), -60);
    EXPECT_EQ(strength_at(light_with({{"light", "200"}, {"_falloff", "1000"}}), 250), 150);
}

TEST(Lights, TakeColoursInEitherRange) {
    EXPECT_EQ(light_with({{"_color", "1 0.5 0"}}).color, (Vec3{1, 0.5, 0}));
    EXPECT_EQ(light_with({{"color", "255 51 0"}}).color, (Vec3{1, 0.2, 0}));
    const Light half_life = light_with({{"_light", "255 51 0 120"}});
    EXPECT_EQ(half_life.color, (Vec3{1, 0.2, 0}));
    EXPECT_EQ(half_life.strength, 120);
}

TEST(Lights, BecomeSpotsThroughATargetOrMangle) {
    EXPECT_FALSE(light_with({{"angle", "30"}, {"target", "nothing"}}).beam);
    EXPECT_THAT(*light_with({{"target", "spot"}}).beam, Points(0, 3, -4));
    EXPECT_THAT(*light_with({{"mangle", "90 45 0"}}).beam, Points(0, 1, 1));
}

TEST(Lights, HalfLifesSpotsTakeTheirAnglesAndBothCones) {
    const Scene scene{
        .entities = {{.class_name = "light_spot",
                      .properties = {{"angles", "0 90 0"}, {"pitch", "-45"}, {"_cone", "30"}, {"_cone2", "45"}}}}};
    const Light spot = lights_of(scene).at(0);
    EXPECT_THAT(*spot.beam, Points(0, 1, -1));
    EXPECT_EQ(spot.inner_cone, 60);
    EXPECT_EQ(spot.outer_cone, 90);
}

TEST(Lights, TakeTheWorldsAngleScaleInPlaceOfAnImpossibleOne) {
    EXPECT_EQ(light_with({{"_anglesense", "0.25"}}).angle_scale, 0.25);
    EXPECT_EQ(light_with({{"_anglescale", "-1"}}).angle_scale, 0.5);
}

TEST(Lights, SunsAndDomesAreNoPointLights) {
    const Scene scene{.entities = {{.properties = {{"_sun_light", "10"}, {"_sun_angle", "90 0"}, {"_sunlight3", "30"}},
                                    .role = Role::world},
                                   {.class_name = "light", .properties = {{"_sun", "1"}, {"target", "aim"}}},
                                   {.class_name = "light", .properties = {{"_sunlight2", "1"}, {"light", "20"}}},
                                   {.properties = {{"targetname", "aim"}, {"origin", "3 0 -4"}}}}};
    EXPECT_THAT(lights_of(scene), testing::IsEmpty());
    const std::vector<Sun> suns = suns_of(scene);
    ASSERT_EQ(suns.size(), 2U);
    EXPECT_THAT(suns[0].direction, Points(0, 1, 0));
    EXPECT_THAT(suns[1].direction, Points(3, 0, -4));
    EXPECT_TRUE(domes_of(scene).at(0).from_below);
    EXPECT_EQ(ambience_of(scene).sky_dome, (Vec3{20, 20, 20}));
}

TEST(Rays, FindWhatTestingEachPolygonAloneFinds) {
    std::mt19937 random(1);
    const auto point = [&](double reach) {
        const auto number = [&] { return reach * (static_cast<double>(random() % 2001) / 1000 - 1); };
        return Vec3{number(), number(), number()};
    };
    constexpr Vec3 far_out{1e6, -2e6, 0};  // where a float's step is an eighth of a unit
    std::vector<Polygon> polygons;
    std::vector<RayCaster> alone;
    const auto all = [](const Polygon&) { return true; };
    for (int i = 0; i < 200; ++i) {
        const Vec3 corner = far_out + point(8), a = point(2), b = point(2);
        polygons.push_back(polygon_through({corner, corner + a, corner + a + b, corner + b}));
        alone.emplace_back(std::span(&polygons.back(), 1), all);
    }
    const RayCaster together(polygons, all);
    int hits = 0;
    for (int i = 0; i < 2000; ++i) {
        const Vec3 from = far_out + point(8), direction = i % 4 == 0 ? Vec3{0, 1, 0} : point(1);
        double nearest = Box::far;
        for (const RayCaster& one : alone)
            nearest = std::min(nearest, one.first_hit(from, direction).value_or(RayHit{Box::far}).distance);
        EXPECT_EQ(together.first_hit(from, direction).value_or(RayHit{Box::far}).distance, nearest);
        hits += nearest < Box::far ? 1 : 0;
    }
    EXPECT_GT(hits, 500);
}

TEST(Lights, FollowTheTransformAndSkipTemplates) {
    const Scene scene{.entities = {{.properties = {{"_sunlight", "200"}}, .role = Role::world},
                                   {.class_name = "light", .properties = {{"_surface", "lamp"}}},
                                   {.class_name = "light", .omitted = true},
                                   {.class_name = "light_torch", .properties = {{"mangle", "90 0 0"}}}},
                      .scale = 0.5,
                      .up = UpAxis::y};
    const std::vector<Light> lights = lights_of(scene);
    ASSERT_EQ(lights.size(), 1U);
    EXPECT_EQ(strength_at(lights[0], 50), 200);
    EXPECT_THAT(*lights[0].beam, Points(0, 0, -1));
    EXPECT_THAT(sun_of(scene)->direction, Points(0, -1, 0));
}

}  // namespace
}  // namespace levelc::geometry
