// Corners share a colour if they are at one place, are shaded with one normal, and move together. The exception is
// under walls. There the two sides of an edge belong to different rooms, and one colour would let light through:
//
//      lit   |#####|  dark          The floor is cut at `:`. Nobody sees that edge, so its two sides stay apart.
//    --------+--:--+--------        An edge that comes out from under the wall anywhere joins them at both its ends.
#include "framework/passes/light/sharing.hpp"

#include "framework/passes/light/keys.hpp"
#include "framework/passes/mesh/point_table.hpp"

#include <levelc/geometry/normals.hpp>
#include <levelc/parallel.hpp>

#include <numeric>

namespace levelc::passes {
namespace {

/// Comparing them takes the square of their number.
constexpr std::size_t most_corners_compared = 64;

struct MeetingCorner {
    Vec3 position;
    Index number, polygon, corner;
};

/// Lists the corners that take light, so that those which are at one place and move together follow each other, by
/// their numbers. Returns where each such meeting starts, and then the end.
std::vector<Index> sort_by_place(const Scene& scene, std::size_t corner_count, std::vector<MeetingCorner>& corners) {
    const auto each_corner = [&](const auto& visit) {
        const std::vector<Polygon>& polygons = scene.mesh.polygons;
        for (Index i = 0, first = 0; i < polygons.size(); first += static_cast<Index>(polygons[i++].corners.size()))
            for (Index k = 0,
                       count = takes_light(scene, polygons[i]) ? static_cast<Index>(polygons[i].corners.size()) : 0;
                 k < count; ++k)
                visit(MeetingCorner{polygons[i].corners[k].position, first + k, i, k},
                      polygons[i].cell != none ? none : polygons[i].entity);
    };
    PointTable table(corner_count);
    std::vector<Index> places(corner_count), firsts(corner_count + 2);
    each_corner([&](const MeetingCorner& corner, Index owner) {
        places[corner.number] = table.number_of(corner.position, owner);
        ++firsts[places[corner.number] + 2];
    });
    firsts.resize(table.size() + 2);
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    corners.resize(firsts.back());
    each_corner(
        [&](const MeetingCorner& corner, Index /*owner*/) { corners[firsts[places[corner.number] + 1]++] = corner; });
    firsts.pop_back();
    return firsts;
}

std::array<Vec3, 2> ends_of_edges(const Polygon& polygon, Index corner) {
    const std::size_t count = polygon.corners.size();
    return {polygon.corners[(corner + 1) % count].position, polygon.corners[(corner + count - 1) % count].position};
}

bool share_a_visible_edge(const MeetingCorner& a, const MeetingCorner& b, const Scene& scene, const Walls& walls) {
    const Polygon& polygon = scene.mesh.polygons[a.polygon];
    const std::array<Vec3, 2> others = ends_of_edges(scene.mesh.polygons[b.polygon], b.corner);
    return std::ranges::any_of(ends_of_edges(polygon, a.corner), [&](const Vec3& end) {
        return (end == others[0] || end == others[1]) && !walls.hides_edge(a.position, end, polygon.normal);
    });
}

/// Gives each corner of one place the lowest number among those that it is joined to, directly or not.
void join_corners(std::span<const MeetingCorner> meeting, const Scene& scene, const Walls& walls,
                  std::span<const Vec3> normals, std::span<Index> leaders) {
    constexpr double same_shading = 0.9995;  // the cosine of about 2 degrees
    for (std::size_t k = 1; k < meeting.size(); ++k) {
        const MeetingCorner& corner = meeting[k];
        std::optional<bool> is_open;
        for (const MeetingCorner& other : meeting.first(std::min(k, most_corners_compared))) {
            const auto [low, high] = std::minmax({leaders[corner.number], leaders[other.number]});
            if (low == high || dot(normals[corner.number], normals[other.number]) < same_shading)
                continue;
            if (!is_open)
                is_open = !walls.holds(corner.position + normals[corner.number] * ray_lift);
            if (*is_open || share_a_visible_edge(corner, other, scene, walls))
                for (const MeetingCorner& joined : meeting.first(k + 1))
                    leaders[joined.number] = leaders[joined.number] == high ? low : leaders[joined.number];
        }
    }
}

}  // namespace

std::vector<Index> shared_corners(const Scene& scene, const Walls& walls, unsigned jobs) {
    const std::vector<Polygon>& polygons = scene.mesh.polygons;
    const std::vector<Vec3> normals = geometry::corner_normals(polygons, geometry::smoothing_of(scene, polygons));
    std::vector<MeetingCorner> corners;
    const std::vector<Index> firsts = sort_by_place(scene, normals.size(), corners);
    std::vector<Index> leaders(normals.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    parallel_for(firsts.size() - 1, jobs, 1024, [&](std::size_t i) {
        join_corners(std::span(corners).subspan(firsts[i], firsts[i + 1] - firsts[i]), scene, walls, normals, leaders);
    });

    // A leader comes before its followers, so it has its final number by the time that they ask.
    for (Index k = 0, count = 0; k < leaders.size(); ++k)
        leaders[k] = leaders[k] == k ? count++ : leaders[leaders[k]];
    return leaders;
}

}  // namespace levelc::passes
