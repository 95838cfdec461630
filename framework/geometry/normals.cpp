#include <levelc/entity.hpp>
#include <levelc/geometry/normals.hpp>

#include <numeric>
#include <tuple>

namespace levelc::geometry {
namespace {

constexpr double default_phong_angle = 89;
constexpr double widest_phong_angle = 179;               // the two sides of a liquid's surface must not cancel out
constexpr std::size_t most_polygons_at_a_corner = 1024;  // blending takes the square of their number

struct SmoothCorner {
    Index group;
    Vec3 position, normal;
    double weight, min_cosine;
    std::size_t place;  // in the result
};

auto location_of(const SmoothCorner& corner) {
    return std::tie(corner.group, corner.position.x, corner.position.y, corner.position.z);
}

/// As a weight, it makes the result independent of how a surface is cut up (Thürmer and Wüthrich, 1998).
double interior_angle(const std::vector<Corner>& corners, std::size_t i) {
    const Vec3 ahead = corners[(i + 1) % corners.size()].position - corners[i].position;
    const Vec3 behind = corners[(i + corners.size() - 1) % corners.size()].position - corners[i].position;
    return std::atan2(length(cross(ahead, behind)), dot(ahead, behind));
}

void blend_normals(std::span<const SmoothCorner> meeting, std::vector<Vec3>& normals) {
    for (const SmoothCorner& corner : meeting) {
        Vec3 sum;
        for (const SmoothCorner& other : meeting)
            if (dot(corner.normal, other.normal) >= std::max(corner.min_cosine, other.min_cosine))
                sum += other.normal * other.weight;
        if (const Vec3 blended = normalized(sum); dot(blended, corner.normal) > 0)
            normals[corner.place] = blended;
    }
}

double phong_angle(const Entity& entity) {
    const double angle = number_of(entity, "_phong_angle").value_or(0);
    if (number_of(entity, "_phong").value_or(angle) == 0)
        return 0;
    return angle > 0 ? std::min(angle, widest_phong_angle) : default_phong_angle;
}

}  // namespace

std::vector<Smoothing> smoothing_of(const Scene& scene, std::span<const Polygon> polygons) {
    std::vector<Smoothing> of_entity, of_polygon;
    for (const Entity& entity : scene.entities)
        of_entity.push_back({phong_angle(entity), is_static(entity) ? none : static_cast<Index>(of_entity.size())});
    of_polygon.reserve(polygons.size());
    for (const Polygon& polygon : polygons) {
        Smoothing& smoothing = of_polygon.emplace_back();
        if (polygon.drawn && polygon.entity < of_entity.size())
            smoothing = of_entity[polygon.entity];
        if (polygon.drawn && polygon.smooth && smoothing.max_angle == 0)
            smoothing.max_angle = default_phong_angle;
        if (polygon.prop != none)
            smoothing.group = static_cast<Index>(of_entity.size()) + polygon.prop;
    }
    return of_polygon;
}

std::vector<Vec3> corner_normals(std::span<const Polygon> polygons, std::span<const Smoothing> smoothing) {
    constexpr double slack = 1e-6;  // degrees, so that an edge of exactly the limit blends
    std::vector<Vec3> normals;
    normals.reserve(std::transform_reduce(polygons.begin(), polygons.end(), std::size_t{0}, std::plus(),
                                          [](const Polygon& polygon) { return polygon.corners.size(); }));
    std::vector<SmoothCorner> smooth;
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        const Polygon& polygon = polygons[i];
        if (smoothing[i].max_angle > 0)
            for (std::size_t k = 0; k < polygon.corners.size(); ++k)
                smooth.push_back({smoothing[i].group, polygon.corners[k].position, polygon.normal,
                                  interior_angle(polygon.corners, k), std::cos(radians(smoothing[i].max_angle + slack)),
                                  normals.size() + k});
        normals.insert(normals.end(), polygon.corners.size(), polygon.normal);
    }

    std::ranges::stable_sort(smooth, {}, location_of);
    for (auto first = smooth.begin(), last = first; first != smooth.end(); first = last) {
        last = std::find_if(first + 1, smooth.end(),
                            [&](const SmoothCorner& other) { return location_of(other) != location_of(*first); });
        if (const std::span meeting(first, last); meeting.size() <= most_polygons_at_a_corner)
            blend_normals(meeting, normals);
    }
    return normals;
}

}  // namespace levelc::geometry
