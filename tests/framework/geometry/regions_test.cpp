#include <gmock/gmock.h>
#include <levelc/geometry/outline.hpp>
#include <levelc/geometry/triangulate.hpp>

#include <numbers>
#include <numeric>
#include <random>

namespace levelc::geometry {
namespace {

constexpr Vec3 upward{0, 0, 1};

/// A unit square for each '#'.
std::vector<Winding> parts_of_picture(const std::vector<std::string>& rows) {
    std::vector<Winding> squares;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            const auto x = static_cast<double>(column), y = static_cast<double>(row);
            if (rows[row][column] == '#')
                squares.push_back({{x, y, 0}, {x + 1, y, 0}, {x + 1, y + 1, 0}, {x, y + 1, 0}});
        }
    }
    return convex_parts(outline_of(std::vector<Points>(squares.begin(), squares.end()), {upward, 0})).value();
}

std::size_t triangles_in(const std::vector<Winding>& parts) {
    std::size_t count = 0;
    for (const Winding& part : parts)
        count += part.size() - 2;
    return count;
}

std::ptrdiff_t parts_over(const std::vector<Winding>& parts, const Vec3& point) {
    return std::ranges::count_if(parts, [&](const Winding& part) {
        for (std::size_t i = 0; i < part.size(); ++i)
            if (cross(part[(i + 1) % part.size()] - part[i], point - part[i]).z < 0)
                return false;
        return true;
    });
}

// A region with n corners, c components and h holes takes n - 2c + 2h triangles.
TEST(ConvexParts, MakeTheFewestTriangles) {
    EXPECT_EQ(triangles_in(parts_of_picture({"###", "###"})), 2U);
    EXPECT_EQ(triangles_in(parts_of_picture({"###", "#"})), 4U);
    EXPECT_EQ(triangles_in(parts_of_picture({"###", "# #", "###"})), 8U);
    EXPECT_EQ(triangles_in(parts_of_picture({"# ", " #"})), 4U);
    EXPECT_EQ(triangles_in(parts_of_picture({"#####", "#   #", "# # #", "#   #", "#####"})), 10U);
}

TEST(ConvexParts, CoverRandomRegionsExactlyOnce) {
    std::mt19937 random(7);
    for (int round = 0; round < 60; ++round) {
        std::vector<std::string> rows(8, std::string(8, ' '));
        for (std::string& row : rows)
            std::ranges::generate(row, [&] { return random() % 3 != 0 ? '#' : ' '; });
        const std::vector<Winding> parts = parts_of_picture(rows);
        for (int y = 0; y < 8; ++y)
            for (int x = 0; x < 8; ++x)
                ASSERT_EQ(parts_over(parts, {x + 0.3137, y + 0.6071, 0}), rows[y][x] == '#' ? 1 : 0) << round;
    }
}

std::vector<double> triangle_areas(const Winding& polygon) {
    std::vector<Corners> triangles;
    triangulate_convex(polygon, upward, 1e-9, triangles);
    std::vector<double> areas;
    areas.reserve(triangles.size());
    for (const auto& [a, b, c] : triangles)
        areas.push_back(cross(polygon[b] - polygon[a], polygon[c] - polygon[a]).z / 2);
    return areas;
}

TEST(TriangulateConvex, UsesCornersOnAStraightEdgeWithoutFlatTriangles) {
    for (const int steps : {2, 5, 90}) {
        Winding comb;
        for (int i = 0; i <= steps; ++i)
            comb.push_back({2.0 * i, 0, 0});
        comb.push_back({0, 3, 0});
        EXPECT_EQ(triangle_areas(comb), std::vector<double>(steps, 3));
    }
}

TEST(TriangulateConvex, TakesTheShortDiagonalOfARhombus) {
    std::vector<Corners> triangles;
    triangulate_convex(Winding{{-9, 0, 0}, {0, -1, 0}, {9, 0, 0}, {0, 1, 0}}, upward, 0, triangles);
    EXPECT_THAT(triangles, testing::ElementsAre(Corners{0, 1, 3}, Corners{1, 2, 3}));
}

TEST(TriangulateConvex, CoversAPolygonOfAThousandCorners) {
    Winding disc;
    for (int i = 0; i < 1000; ++i)
        disc.push_back({100 * std::cos(i * std::numbers::pi / 500), 100 * std::sin(i * std::numbers::pi / 500), 0});
    const std::vector<double> areas = triangle_areas(disc);
    EXPECT_EQ(areas.size(), 998U);
    EXPECT_NEAR(std::accumulate(areas.begin(), areas.end(), 0.0), 500 * 100 * 100 * std::sin(std::numbers::pi / 500),
                1e-6);
}

}  // namespace
}  // namespace levelc::geometry
