// Two triangles that share an edge make a quad if nothing would show which diagonal it is drawn with:
//
//         b                The quad a, d, b, c must be convex and flat, and the texture and colour at d must be
//       / | \              what the triangle a, b, c would have there if it went on.
//      c  |  d
//       \ | /              Shared edges are found by sorting all edges by a hash of their two ends. Longer edges are
//         a                tried first: in a grid those are the diagonals, so the modeller's own quads come back.
//
// A quad takes the place of its earlier triangle, so the order of the polygons is kept.
#include "plugins/models/model_reader/quads.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/tolerances.hpp>

#include <bit>
#include <span>
#include <tuple>

namespace levelc::model_reader {
namespace {

/// Files hold 32-bit floats or six decimals, so values differ by this share of their size without meaning to.
constexpr double file_noise = 1e-6;
constexpr double same_repeat = 1e-4;  // a tenth of a texel in an image of 1024
constexpr double same_channel = 2;    // of 255

/// The edge of a triangle from its corner `start` to the next.
struct Side {
    std::uint64_t hash = 0;  // the same whichever way it runs
    Index triangle = 0, start = 0;
};

struct Pairing {
    double length = 0;
    Side first{}, second{};
};

std::uint64_t hash_of(const Vec3& point) {
    std::uint64_t hash = 0;
    for (const double coordinate : {point.x, point.y, point.z}) {
        hash = (hash ^ std::bit_cast<std::uint64_t>(coordinate)) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32U;
    }
    return hash;
}

const Corner& corner_at(std::span<const Polygon> triangles, const Side& side, Index steps) {
    return triangles[side.triangle].corners[(side.start + steps) % 3];
}

bool is_same(const Corner& a, const Corner& b) {
    return a.position == b.position && a.texel == b.texel && a.color == b.color && a.point == b.point;
}

Vec3 channels_of(const Corner& corner) {
    return {1.0 * corner.color.red, 1.0 * corner.color.green, 1.0 * corner.color.blue};
}

bool continues_triangle(const Corner& a, const Corner& b, const Corner& c, const Corner& d, const Vec3& normal) {
    const Vec3 to_b = b.position - a.position, to_c = c.position - a.position, to_d = d.position - a.position;
    const double height = std::abs(dot(to_d, normal));
    if (height > file_noise * (length(d.position) + 16 * length(to_d)) || height > geometry::tolerance::coplanar)
        return false;

    // d = a + s (b - a) + t (c - a). The quad is convex where the line from c to d passes between a and b.
    const double area = dot(cross(to_b, to_c), normal);
    const double s = dot(cross(to_d, to_c), normal) / area, t = dot(cross(to_b, to_d), normal) / area;
    constexpr double margin = 1e-3;
    const bool convex = t < 0 && s > margin * (1 - t) && s < (1 - margin) * (1 - t);
    if (!convex)
        return false;

    const auto error_at_d = [&](const auto& value_of) {
        return length(value_of(a) + (value_of(b) - value_of(a)) * s + (value_of(c) - value_of(a)) * t - value_of(d));
    };
    return error_at_d([](const Corner& corner) { return corner.texel; }) <= same_repeat &&
           error_at_d(channels_of) <= same_channel && c.color.alpha == d.color.alpha;
}

bool can_pair(std::span<const Polygon> triangles, const Side& first, const Side& second) {
    const Polygon &one = triangles[first.triangle], &other = triangles[second.triangle];
    const Corner &a = corner_at(triangles, first, 0), &b = corner_at(triangles, first, 1);
    return one.material == other.material && one.entity == other.entity && one.smooth == other.smooth &&
           is_same(a, corner_at(triangles, second, 1)) && is_same(b, corner_at(triangles, second, 0)) &&
           continues_triangle(a, b, corner_at(triangles, first, 2), corner_at(triangles, second, 2), one.normal);
}

std::vector<Pairing> possible_pairings(std::span<const Polygon> triangles) {
    std::vector<Side> sides;
    sides.reserve(3 * triangles.size());
    for (Index i = 0; i < triangles.size(); ++i) {
        const std::vector<Corner>& corners = triangles[i].corners;
        LEVELC_ASSERT(corners.size() == 3);
        for (Index k = 0; k < 3; ++k)
            sides.push_back({hash_of(corners[k].position) + hash_of(corners[(k + 1) % 3].position), i, k});
    }
    std::ranges::stable_sort(sides, {}, &Side::hash);

    constexpr std::size_t most_at_an_edge = 4;  // a sheet with two sides has that many
    std::vector<Pairing> pairings;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const Side& side = sides[i];
        for (std::size_t k = i + 1; k < std::min(i + most_at_an_edge, sides.size()) && sides[k].hash == side.hash;
             ++k) {
            if (!can_pair(triangles, side, sides[k]))
                continue;
            const Vec3 along = corner_at(triangles, side, 1).position - corner_at(triangles, side, 0).position;
            pairings.push_back({length(along), side, sides[k]});
        }
    }
    return pairings;
}

}  // namespace

void pair_into_quads(std::vector<Polygon>& polygons) {
    std::vector<Pairing> pairings = possible_pairings(polygons);
    std::ranges::stable_sort(pairings, {}, [](const Pairing& pairing) {
        return std::tuple(-pairing.length, pairing.first.triangle, pairing.second.triangle);
    });
    for (const auto& [length, first, second] : pairings) {
        std::vector<Corner>&kept = polygons[first.triangle].corners, &absorbed = polygons[second.triangle].corners;
        if (kept.size() != 3 || absorbed.size() != 3)
            continue;
        kept.insert(kept.begin() + first.start + 1, absorbed[(second.start + 2) % 3]);
        absorbed.clear();
    }
    std::erase_if(polygons, [](const Polygon& polygon) { return polygon.corners.empty(); });
}

}  // namespace levelc::model_reader
