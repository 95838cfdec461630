#include "framework/passes/light/view_loads.hpp"

#include <levelc/contract.hpp>
#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

/// As a strip of quads, where a polygon takes as much of a frame as three vertices.
double vertices_of(const Polygon& polygon) {
    const std::size_t corners = polygon.corners.size();
    return static_cast<double>(std::max(corners, 3 * ((corners - 1) / 2)));
}

}  // namespace

ViewLoads::ViewLoads(const Scene& scene, std::span<const geometry::View> views) : viewers_(scene.mesh.polygons.size()) {
    LEVELC_ASSERT(views.size() <= UINT16_MAX);
    const double half_width = std::tan(radians(75.0 / 2)), half_height = half_width * 3 / 4;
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

    std::vector<Viewers> watching(scene.cells.size());
    Viewers everyone;
    for (std::size_t view = 0; view < views_.size(); ++view) {
        everyone.push_back(static_cast<std::uint16_t>(view));
        if (views_[view].cell != none)
            for (const Index cell : scene.cells[views_[view].cell].visible)
                watching[cell].push_back(everyone.back());
    }
    for (std::size_t i = 0; i < viewers_.size(); ++i) {
        const Polygon& polygon = scene.mesh.polygons[i];
        if (!polygon.drawn)
            continue;
        const Index cell = polygon.cell != none
                               ? polygon.cell
                               : geometry::cell_at(scene.cell_tree,
                                                   centre(scene.records[scene.entities[polygon.entity].record].bounds));
        viewers_[i] = narrowed(cell != none ? watching[cell] : everyone, polygon);
        try_to_add(viewers_[i], vertices_of(polygon), Box::far);
    }
}

bool ViewLoads::shows(const Pyramid& view, const Polygon& polygon) {
    const auto has_a_corner_inside = [&](const Plane& side) {
        return std::ranges::any_of(polygon.corners,
                                   [&](const Corner& c) { return height_above(side, c.position) > 0; });
    };
    return dot(view.eye - polygon.corners[0].position, polygon.normal) > 0 &&
           std::ranges::all_of(view.sides, has_a_corner_inside);
}

ViewLoads::Viewers ViewLoads::narrowed(const Viewers& viewers, const Polygon& piece) const {
    Viewers kept;
    std::ranges::copy_if(viewers, std::back_inserter(kept),
                         [&](std::size_t view) { return shows(views_[view], piece); });
    return kept;
}

bool ViewLoads::try_to_add(const Viewers& viewers, double vertices, double limit) {
    if (std::ranges::any_of(viewers, [&](std::size_t view) { return views_[view].load + vertices > limit; }))
        return false;
    for (const std::size_t view : viewers)
        views_[view].load += vertices;
    return true;
}

}  // namespace levelc::passes
