#include "framework/passes/light/view_loads.hpp"

#include <levelc/contract.hpp>
#include <levelc/entity.hpp>
#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

double cost_of(const Polygon& polygon, const Target& target) {
    const auto corners = static_cast<double>(polygon.corners.size());
    const double drawn_polygons = std::ceil((corners - 2) / (std::max(target.polygon_corners, 3U) - 2));
    return std::max(corners, drawn_polygons * target.polygon_cost);
}

/// What moves counts as part of the cell where it was built.
Index home_of(const Polygon& polygon, const Scene& scene) {
    return polygon.cell != none
               ? polygon.cell
               : geometry::cell_at(scene.cell_tree,
                                   centre(scene.records[scene.entities[polygon.entity].record].bounds));
}

std::array<float, 3> floats_of(const Vec3& point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

std::vector<std::array<float, 3>> corners_of(const Box& box) {
    std::vector<std::array<float, 3>> corners;
    for (const double x : {box.min.x, box.max.x})
        for (const double y : {box.min.y, box.max.y})
            for (const double z : {box.min.z, box.max.z})
                corners.push_back(floats_of({x, y, z}));
    return corners;
}

}  // namespace

ViewLoads::ViewLoads(const Scene& scene, std::span<const geometry::View> views, const Target& target, unsigned jobs)
    : loads_(views.size()), viewers_(scene.mesh.polygons.size()) {
    LEVELC_ASSERT(views.size() <= UINT16_MAX);
    const double half_width = std::tan(radians(target.field_of_view / 2)), half_height = half_width / target.aspect;
    for (const geometry::View& view : views) {
        const Vec3 ahead = forward_of({.yaw = view.yaw}), up{0, 0, 1}, right = cross(ahead, up);
        const std::array inwards{ahead * half_width + right, ahead * half_width - right, ahead * half_height + up,
                                 ahead * half_height - up};
        Pyramid& pyramid = views_.emplace_back(Pyramid{{}, view.eye});
        for (std::size_t k = 0; k < inwards.size(); ++k) {
            for (std::size_t axis = 0; axis < 3; ++axis)
                pyramid.sides[axis][k] = static_cast<float>(inwards[k][axis]);
            pyramid.sides[3][k] = static_cast<float>(dot(inwards[k], view.eye));
        }
    }

    // The last stands for no cell.
    std::vector<Viewers> seen_from(scene.cells.size() + 1);
    for (std::size_t view = 0; view < views_.size(); ++view) {
        seen_from.back().push_back(static_cast<std::uint16_t>(view));
        if (const Index own = geometry::cell_at(scene.cell_tree, views[view].eye); own != none)
            for (const Index cell : scene.cells[own].visible)
                seen_from[cell].push_back(seen_from.back().back());
    }
    std::vector<std::vector<Index>> members(seen_from.size());
    for (Index i = 0; i < viewers_.size(); ++i)
        if (const Polygon& polygon = scene.mesh.polygons[i]; polygon.drawn)
            members[std::min<std::size_t>(home_of(polygon, scene), scene.cells.size())].push_back(i);
    parallel_for(members.size(), jobs, 4, [&](std::size_t cell) {
        Box bounds;
        for (const Index i : members[cell])
            for (const Corner& corner : scene.mesh.polygons[i].corners)
                extend(bounds, corner.position);
        const auto corners = corners_of(bounds);
        std::erase_if(seen_from[cell], [&](std::size_t view) { return !may_see(views_[view], corners); });
        for (const Index i : members[cell])
            viewers_[i] = narrowed(seen_from[cell], scene.mesh.polygons[i]);
    });
    for (std::size_t i = 0; i < viewers_.size(); ++i)
        try_to_add(viewers_[i], cost_of(scene.mesh.polygons[i], target), Box::far);
}

/// Without a branch, so that the four sides become vector arithmetic.
bool ViewLoads::may_see(const Pyramid& view, std::span<const std::array<float, 3>> points) {
    const auto& [along_x, along_y, along_z, distances] = view.sides;
    std::array<int, 4> has_one{};
    for (const auto& [x, y, z] : points)
        for (std::size_t k = 0; k < has_one.size(); ++k)
            has_one[k] |= along_x[k] * x + along_y[k] * y + along_z[k] * z > distances[k] ? -1 : 0;
    return (has_one[0] & has_one[1] & has_one[2] & has_one[3]) != 0;
}

ViewLoads::Viewers ViewLoads::narrowed(const Viewers& viewers, const Polygon& piece) const {
    std::vector<std::array<float, 3>> corners(piece.corners.size());
    std::ranges::transform(piece.corners, corners.begin(), floats_of, &Corner::position);
    const Plane plane{piece.normal, dot(piece.normal, piece.corners[0].position)};
    Viewers kept(viewers.size());
    std::size_t count = 0;
    for (const std::uint16_t view : viewers) {
        kept[count] = view;
        count += height_above(plane, views_[view].eye) > 0 ? 1 : 0;
    }
    for (const std::uint16_t view : std::span(kept).first(std::exchange(count, 0))) {
        kept[count] = view;
        count += may_see(views_[view], corners) ? 1 : 0;
    }
    return {kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(count)};
}

bool ViewLoads::try_to_add(const Viewers& viewers, double vertices, double limit) {
    if (std::ranges::any_of(viewers, [&](std::size_t view) { return loads_[view] + vertices > limit; }))
        return false;
    for (const std::size_t view : viewers)
        loads_[view] += vertices;
    return true;
}

}  // namespace levelc::passes
