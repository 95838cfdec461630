// An estimate of how full the frames of a level are, kept up to date while polygons are cut.
#pragma once

#include <levelc/geometry/views.hpp>
#include <levelc/target.hpp>

namespace levelc::passes {

class ViewLoads {
public:
    using Viewers = std::vector<std::uint16_t>;

    /// Counts the vertices of every drawn polygon, in each of fewer than 65,536 views.
    ViewLoads(const Scene& scene, std::span<const geometry::View> views, const Target& target, unsigned jobs);

    /// The views in which a polygon of the Scene costs anything.
    Viewers take_viewers(Index polygon) { return std::move(viewers_[polygon]); }

    /// Those of a polygon's viewers that see a piece of it.
    Viewers narrowed(const Viewers& viewers, const Polygon& piece) const;

    /// Adds vertices to each of the views, unless that takes one past the limit.
    bool try_to_add(const Viewers& viewers, double vertices, double limit);

private:
    struct Pyramid {
        std::array<std::array<float, 4>, 4> sides;  // facing in: x, y and z of their normals, and their distances
        Vec3 eye;
    };

    /// Whether each side of a view has one of the points inside it.
    static bool may_see(const Pyramid& view, std::span<const std::array<float, 3>> points);

    std::vector<Pyramid> views_;
    std::vector<double> loads_;  // of each view
    std::vector<Viewers> viewers_;
};

}  // namespace levelc::passes
