// Which points lie inside walls. Polygons run on under them, and what is there must neither give light nor take it.
#pragma once

#include <levelc/geometry/box_tree.hpp>
#include <levelc/scene.hpp>

namespace levelc::passes {

/// Rays start this far off a polygon, in map units.
inline constexpr double ray_lift = 0.5;

/// The walls that reach into a small box. For many points within it, they are quicker to ask than all.
class NearbyWalls {
public:
    explicit NearbyWalls(std::vector<const Hull*> hulls);

    /// The one that was written last of those that hold a point; null if there is none.
    const Hull* hull_at(const Vec3& point) const;

    bool holds(const Vec3& point) const { return hull_at(point) != nullptr; }

private:
    std::vector<const Hull*> hulls_;  // the last written first
};

/// The opaque brushes of the world. It may be asked from several threads.
class Walls {
public:
    Walls() = default;
    /// It refers to the Scene's hulls.
    explicit Walls(const Scene& scene);

    NearbyWalls within(const Box& box) const;

    bool holds(const Vec3& point) const;

    /// Whether no part can be seen of an edge on a face with this normal. A gap of under 8 units may be missed.
    bool hides_edge(const Vec3& from, const Vec3& to, const Vec3& normal) const;

private:
    std::span<const Hull> hulls_;
    geometry::BoxTree boxes_;
};

}  // namespace levelc::passes
