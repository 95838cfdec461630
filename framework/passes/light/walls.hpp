// Which points lie inside walls. Polygons run on under them, and what is there must neither give light nor take it.
#pragma once

#include <levelc/geometry/box_tree.hpp>
#include <levelc/scene.hpp>

namespace levelc::passes {

/// Rays start this far off a polygon, in map units.
inline constexpr double ray_lift = 0.5;

/// It may be asked from several threads.
class Walls {
public:
    Walls() = default;
    /// It refers to the Scene's hulls.
    explicit Walls(const Scene& scene);

    /// Of the opaque brushes of the world that hold a point, the one that was written last; null if there is none.
    const Hull* hull_at(const Vec3& point) const;

    bool holds(const Vec3& point) const { return hull_at(point) != nullptr; }

    /// Whether no part can be seen of an edge on a face with this normal. A gap of under 8 units may be missed.
    bool hides_edge(const Vec3& from, const Vec3& to, const Vec3& normal) const;

private:
    std::span<const Hull> hulls_;
    geometry::BoxTree boxes_;
};

}  // namespace levelc::passes
