// Every triangulation of a convex polygon has the same count, so the choice is about shape alone. A fan will not do:
// mending puts corners on straight edges, and a fan from that edge would make flat triangles and so drop the corner.
// Small polygons get the best triangulation there is, and large ones are halved until they are small.
#include <levelc/geometry/triangulate.hpp>

#include <numeric>

namespace levelc::geometry {
namespace {

/// The search for the best triangles takes time with the cube of this.
constexpr std::size_t most_corners_searched = 20;

struct ConvexJob {
    Points points;
    Vec3 normal;
    double least_area;
    std::vector<Corners>& triangles;
};

double facing_area(const ConvexJob& job, Index a, Index b, Index c) {
    return dot(cross(job.points[b] - job.points[a], job.points[c] - job.points[a]), job.normal) / 2;
}

/// Least for an equilateral triangle, and without bound as it thins.
double thinness(const ConvexJob& job, Index a, Index b, Index c) {
    constexpr double unusable = 1e30;
    const double size = facing_area(job, a, b, c);
    const Vec3 ab = job.points[b] - job.points[a], bc = job.points[c] - job.points[b],
               ca = job.points[a] - job.points[c];
    return size > job.least_area ? (dot(ab, ab) + dot(bc, bc) + dot(ca, ca)) / size : unusable;
}

void emit_triangle(const ConvexJob& job, Index a, Index b, Index c) {
    if (facing_area(job, a, b, c) > job.least_area)
        job.triangles.push_back({a, b, c});
}

void triangulate_quad(const ConvexJob& job) {
    const Points p = job.points;
    const Vec3 even = p[2] - p[0], odd = p[3] - p[1];
    const double whole = dot(cross(even, odd), job.normal) / 2;
    const double at_0 = dot(cross(p[1] - p[0], odd), job.normal) / 2,
                 at_1 = dot(cross(p[1] - p[0], even), job.normal) / 2;
    // The smaller triangle's height, over the diagonal's length. The margin keeps a rectangle's choice from noise.
    const double even_merit = std::min(at_1, whole - at_1) * dot(odd, odd),
                 odd_merit = std::min(at_0, whole - at_0) * dot(even, even);
    const bool use_odd = odd_merit > even_merit * 1.001;
    const double first = use_odd ? at_0 : at_1;
    if (first > job.least_area)
        job.triangles.push_back({0, 1, use_odd ? 3U : 2U});
    if (whole - first > job.least_area)
        job.triangles.push_back({use_odd ? 1U : 0U, 2, 3});
}

/// The triangulation of least total thinness, by dynamic programming (Klincsek, 1980).
void triangulate_best(const ConvexJob& job, std::span<const Index> ring) {
    const std::size_t n = ring.size();
    std::array<std::array<double, most_corners_searched>, most_corners_searched> cost;
    std::array<std::array<std::uint8_t, most_corners_searched>, most_corners_searched> apex;
    for (std::size_t i = 0; i + 1 < n; ++i)
        cost[i][i + 1] = 0;
    for (std::size_t gap = 2; gap < n; ++gap) {
        for (std::size_t i = 0, j = gap; j < n; ++i, ++j) {
            for (std::size_t k = i + 1; k < j; ++k) {
                const double total = cost[i][k] + cost[k][j] + thinness(job, ring[i], ring[k], ring[j]);
                if (k == i + 1 || total < cost[i][j]) {
                    cost[i][j] = total;
                    apex[i][j] = static_cast<std::uint8_t>(k);
                }
            }
        }
    }
    const auto emit_between = [&](const auto& self, std::size_t i, std::size_t j) -> void {
        if (j - i < 2)
            return;
        const std::size_t k = apex[i][j];
        self(self, i, k);
        emit_triangle(job, ring[i], ring[k], ring[j]);
        self(self, k, j);
    };
    emit_between(emit_between, 0, n - 1);
}

/// The diagonal that halves the corners most nearly while it leaves both halves a real area.
std::pair<std::size_t, std::size_t> halving_diagonal(const ConvexJob& job, std::span<const Index> ring) {
    const std::size_t n = ring.size();
    std::vector<double> swept(2 * n + 1);  // the area of a fan from corner 0, twice round
    for (std::size_t i = 0; i < 2 * n; ++i)
        swept[i + 1] = swept[i] + facing_area(job, ring[0], ring[i % n], ring[(i + 1) % n]);
    std::pair<std::size_t, std::size_t> best{0, n / 2};
    double best_area = -Box::far;
    for (std::size_t i = 0; i < n; ++i) {
        const std::size_t j = i + n / 2;
        const double half = swept[j] - swept[i] + facing_area(job, ring[0], ring[j % n], ring[i]);
        if (const double smaller = std::min(half, swept[n] - half); smaller > best_area) {
            best_area = smaller;
            best = std::minmax({i, j % n});
        }
    }
    return best;
}

void triangulate_ring(const ConvexJob& job, std::vector<Index> ring) {
    while (ring.size() > most_corners_searched) {
        const auto [first, last] = halving_diagonal(job, ring);
        const auto from = ring.begin() + static_cast<std::ptrdiff_t>(first);
        const auto to = ring.begin() + static_cast<std::ptrdiff_t>(last);
        triangulate_ring(job, {from, to + 1});
        ring.erase(from + 1, to);
    }
    triangulate_best(job, ring);
}

}  // namespace

void triangulate_convex(Points polygon, const Vec3& normal, double least_area, std::vector<Corners>& triangles) {
    const ConvexJob job{polygon, normal, least_area, triangles};
    if (polygon.size() == 3) {
        emit_triangle(job, 0, 1, 2);
    } else if (polygon.size() == 4) {
        triangulate_quad(job);
    } else if (polygon.size() > 4) {
        std::vector<Index> ring(polygon.size());
        std::iota(ring.begin(), ring.end(), 0);
        triangulate_ring(job, std::move(ring));
    }
}

}  // namespace levelc::geometry
