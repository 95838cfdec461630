#include "framework/passes/light/view_loads.hpp"

#include "framework/passes/mesh/outline.hpp"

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

}  // namespace

ViewLoads::ViewLoads(const Scene& scene, std::span<const geometry::View> views, const Target& target, unsigned jobs)
    : viewers_(scene.mesh.polygons.size()) {
    LEVELC_ASSERT(views.size() <= UINT16_MAX);
    const double half_width = std::tan(radians(target.field_of_view / 2)), half_height = half_width / target.aspect;
    for (const geometry::View& view : views) {
        const Vec3 ahead = forward_of({.yaw = view.yaw}), up{0, 0, 1}, right = cross(ahead, up);
        const auto side = [&](const Vec3& inward) {
            return Plane{normalized(inward), dot(normalized(inward), view.eye)};
        };
        views_.push_back({view.eye,
                          {side(ahead * half_width + right), side(ahead * half_width - right),
                           side(ahead * half_height + up), side(ahead * half_height - up)},
                          geometry::cell_at(scene.cell_tree, view.eye)});
    }

    std::vector<Viewers> seen_from(scene.cells.size());
    Viewers everyone;
    for (std::size_t view = 0; view < views_.size(); ++view) {
        everyone.push_back(static_cast<std::uint16_t>(view));
        if (views_[view].cell != none)
            for (const Index cell : scene.cells[views_[view].cell].visible)
                seen_from[cell].push_back(everyone.back());
    }
    parallel_for(viewers_.size(), jobs, 256, [&](std::size_t i) {
        const Polygon& polygon = scene.mesh.polygons[i];
        if (!polygon.drawn)
            return;
        const Index cell = polygon.cell != none
                               ? polygon.cell
                               : geometry::cell_at(scene.cell_tree,
                                                   centre(scene.records[scene.entities[polygon.entity].record].bounds));
        viewers_[i] = narrowed(cell != none ? seen_from[cell] : everyone, polygon);
    });
    for (std::size_t i = 0; i < viewers_.size(); ++i)
        try_to_add(viewers_[i], cost_of(scene.mesh.polygons[i], target), Box::far);
}

ViewLoads::Viewers ViewLoads::narrowed(const Viewers& viewers, const Polygon& piece) const {
    const geometry::Winding outline = outline_of(piece);
    const Vec3 middle = geometry::middle(outline);
    double radius = 0;
    for (const Vec3& corner : outline)
        radius = std::max(radius, length(corner - middle));
    const auto has_a_corner_inside = [&](const Plane& side) {
        return std::ranges::any_of(outline, [&](const Vec3& corner) { return height_above(side, corner) > 0; });
    };

    // The sphere around the piece settles nearly every view, and with no branch to mispredict.
    Viewers kept(viewers.size());
    std::size_t count = 0;
    for (const std::uint16_t index : viewers) {
        const Pyramid& view = views_[index];
        double inside = dot(view.eye - middle, piece.normal) * 1e30;  // from behind, it is as if far outside
        for (const Plane& side : view.sides)
            inside = std::min(inside, height_above(side, middle));
        const bool is_on_the_rim = std::abs(inside + radius / 2) <= radius / 2;
        kept[count] = index;
        count += (is_on_the_rim ? std::ranges::all_of(view.sides, has_a_corner_inside) : inside > 0) ? 1 : 0;
    }
    return {kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(count)};
}

bool ViewLoads::try_to_add(const Viewers& viewers, double vertices, double limit) {
    if (std::ranges::any_of(viewers, [&](std::size_t view) { return views_[view].load + vertices > limit; }))
        return false;
    for (const std::size_t view : viewers)
        views_[view].load += vertices;
    return true;
}

}  // namespace levelc::passes
