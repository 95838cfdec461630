#include "framework/passes/light/fit.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace levelc::passes {
namespace {

/// Samples of a straight slope between two vertices.
FitRows slope_between(double from, double to) {
    FitRows rows(std::array<Index, 2>{0, 1});
    for (int step = 0; step <= 8; ++step) {
        const float share = static_cast<float>(step) / 8;
        rows.add(std::array{1 - share, share}, {std::lerp(from, to, share), 0, 0}, 1);
    }
    return rows;
}

TEST(FitVertices, FindsTheEndsOfASlope) {
    const std::vector<FittedVertex> fitted = fit_vertices(std::array{slope_between(0.25, 0.75)}, 3, 1);

    EXPECT_NEAR(fitted[0].whole.x, 0.25, 0.005);
    EXPECT_NEAR(fitted[1].whole.x, 0.75, 0.005);
    EXPECT_EQ(fitted[2].whole, Vec3{}) << "it is in no row";
}

TEST(FitVertices, FitsBrightLightBothWholeAndCapped) {
    const std::vector<FittedVertex> fitted = fit_vertices(std::array{slope_between(1.5, 1.5)}, 2, 1);

    EXPECT_NEAR(fitted[0].whole.x, 1.5, 0.005);
    EXPECT_NEAR(fitted[0].capped.x, 1, 0.005);
}

TEST(FitVertices, GivesEachCornerOfAPolygonWithAGreatManyTheMeanOfItsRows) {
    std::vector<Index> vertices(300);
    std::iota(vertices.begin(), vertices.end(), 0);
    FitRows rows(vertices);
    std::vector<float> shares(vertices.size());
    shares[7] = shares[8] = 0.5;
    rows.add(shares, {0.2, 0, 0}, 3);
    rows.add(shares, {0.6, 0, 0}, 1);

    EXPECT_NEAR(fit_vertices({&rows, 1}, vertices.size(), 1)[8].whole.x, 0.3, 1e-4);
}

}  // namespace
}  // namespace levelc::passes
