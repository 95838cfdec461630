#include <levelc/geometry/rays.hpp>

#include <gmock/gmock.h>

#include <random>

namespace levelc::geometry {
namespace {

Polygon polygon_at(std::initializer_list<Vec3> points) {
    Polygon polygon;
    for (const Vec3& point : points)
        polygon.corners.push_back({.position = point});
    return polygon;
}

RayCaster caster_of(std::span<const Polygon> polygons) {
    return {polygons, [](const Polygon&) { return true; }};
}

/// By Cramer's rule on each triangle of each polygon's fan, which shares no arithmetic with the caster.
RayHit hit_by_brute_force(std::span<const Polygon> polygons, const Ray& ray) {
    RayHit nearest{ray.limit};
    for (Index i = 0; i < polygons.size(); ++i) {
        const std::vector<Corner>& corners = polygons[i].corners;
        for (std::size_t k = 2; k < corners.size(); ++k) {
            const Vec3 a = corners[k - 1].position - corners[0].position, b = corners[k].position - corners[0].position;
            const Vec3 start = ray.from - corners[0].position, back = -ray.direction;
            const double volume = dot(cross(a, b), back), distance = dot(cross(a, b), start) / volume;
            const double u = dot(cross(start, b), back) / volume, v = dot(cross(a, start), back) / volume;
            if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0 && distance < nearest.distance)
                nearest = {distance, i};
        }
    }
    return nearest;
}

class RandomRays : public testing::TestWithParam<Vec3> {
protected:
    Vec3 within(double reach) {
        const auto number = [&] { return reach * (static_cast<double>(random()) * 0x1p-31 - 1); };
        return {number(), number(), number()};
    }

    /// Flat quads, bent ones, and triangles with a corner on an edge.
    std::vector<Polygon> clutter() {
        std::vector<Polygon> polygons;
        for (int i = 0; i < 100; ++i) {
            const Vec3 at = GetParam() + within(64), a = within(16), b = within(16);
            polygons.push_back(polygon_at({at, at + Vec3{a.x, 0, 0}, at + Vec3{a.x, a.y, 0}, at + Vec3{0, a.y, 0}}));
            polygons.push_back(polygon_at({at - b, at - b + a, at + a + within(1), at}));
            const Vec3 whole{std::round(at.x) + 20, std::round(at.y), std::round(at.z)};
            polygons.push_back(polygon_at({whole, whole + Vec3{0, 4, 4}, whole + Vec3{0, 8, 8}, whole + a}));
        }
        return polygons;
    }

    /// Rays that meet in a point, parallel ones without a limit, some along an axis, or scattered ones.
    std::vector<Ray> packet(std::size_t number) {
        const Vec3 start = GetParam() + within(64), end = GetParam() + within(64);
        std::vector<Ray> rays(1 + number % most_rays_in_a_packet);
        for (Ray& ray : rays) {
            const Vec3 from = start + within(8);
            const std::array kinds{Ray{from, end - from, 1}, Ray{from, end - start}, Ray{from, {0, 0, -1}, 50},
                                   Ray{from, within(1), 60}, Ray{from, within(1)}};
            ray = kinds[number % kinds.size()];
        }
        return rays;
    }

    std::mt19937 random{1};
};

TEST_P(RandomRays, HitWhatBruteForceFindsHoweverTheyAreCast) {
    const std::vector<Polygon> polygons = clutter();
    const RayCaster caster = caster_of(polygons);
    int hit_count = 0;
    for (std::size_t number = 0; number < 160; ++number) {
        const std::vector<Ray> rays = packet(number);
        std::vector<RayHit> scattered(rays.size()), together(rays.size());
        caster.first_hits(rays, scattered);
        caster.first_hits_of_packet(rays, together);
        constexpr RaySet among = 0xBEEF'F00D;
        const RaySet blocked = caster.blocked_in_packet(rays, among);

        for (std::size_t i = 0; i < rays.size(); ++i) {
            const RayHit expected = hit_by_brute_force(polygons, rays[i]);
            const bool hits = expected.polygon != none;
            hit_count += hits ? 1 : 0;
            ASSERT_EQ(scattered[i].polygon, expected.polygon) << "ray " << i << " of packet " << number;
            EXPECT_NEAR(scattered[i].distance, hits ? expected.distance : 0, 1e-5);
            EXPECT_EQ(together[i].polygon, expected.polygon);
            EXPECT_EQ(together[i].distance, scattered[i].distance) << "to the last bit";
            EXPECT_EQ(blocked >> i & 1U, hits ? among >> i & 1U : 0);
        }
    }
    EXPECT_GT(hit_count, 400);
}

// At the second place, a float's step is an eighth of a unit.
INSTANTIATE_TEST_SUITE_P(NearAndFar, RandomRays, testing::Values(Vec3{}, Vec3{1e6, -2e6, 0}));

TEST(Rays, DoNotSlipBetweenNeighbours) {
    const Vec3 a{0.1, 0.2, 0.3}, b{70.7, 90.1, 33.3};
    const std::vector polygons{polygon_at({a, b, {-50.5, 80.3, 7.7}}), polygon_at({b, a, {99.9, -3.3, 1.1}})};
    const RayCaster caster = caster_of(polygons);
    for (int step = 1; step < 1000; ++step) {
        const Vec3 on_edge = mix(a, b, step / 1000.0), from{3.3, 7.7, 200};
        EXPECT_TRUE(caster.is_blocked(from, from + (on_edge - from) * 2)) << step;
    }
}

TEST(Rays, NameTheFirstOfPolygonsThatLieOnOneAnother) {
    const std::vector polygons(1000, polygon_at({{0, 0, 0}, {8, 0, 0}, {8, 8, 0}, {0, 8, 0}}));

    const auto hit = caster_of(polygons).first_hit({1, 2, 6}, {0, 0, -2});

    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->polygon, 0U);
    EXPECT_EQ(hit->distance, 3);
}

TEST(Rays, StopShortOfAPolygonThatIsExactlyAtTheirLimit) {
    const std::vector polygons{polygon_at({{0, 0, 0}, {8, 0, 0}, {8, 8, 0}, {0, 8, 0}})};
    const std::vector<Ray> packet{{{1, 2, 6}, {0, 0, -1}, 6}, {{2, 2, 6}, {0, 0, -1}, 6.001}};

    EXPECT_EQ(caster_of(polygons).blocked_in_packet(packet), 0b10U);
    EXPECT_FALSE(caster_of(polygons).is_blocked({1, 2, 6}, {1, 2, 0}));
}

TEST(Rays, MissEverythingWithoutADirectionOrWithoutPolygons) {
    const std::vector polygons{polygon_at({{0, 0, 0}, {8, 0, 0}, {8, 8, 0}})};
    const std::vector<Ray> packet{{{4, 1, 1}, {}}, {{4, 1, 0}, {}}};

    EXPECT_EQ(caster_of(polygons).blocked_in_packet(packet), 0U);
    EXPECT_FALSE(caster_of(polygons).first_hit({4, 1, 1}, {}));
    EXPECT_FALSE(caster_of({}).first_hit({4, 1, 1}, {0, 0, -1}));
}

}  // namespace
}  // namespace levelc::geometry
