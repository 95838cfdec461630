// Looking up the light that a reader brought, by position, since the polygons are no longer the faces that it lay on.
#pragma once

#include <levelc/geometry/box_tree.hpp>
#include <levelc/scene.hpp>

namespace levelc::passes {

/// It refers to the Scene's light, and may be asked from several threads.
class BroughtLight {
public:
    explicit BroughtLight(const Scene& scene);

    /// The factor at a point of a polygon. Nothing if no lit face is near, as where the polygon runs on inside a wall.
    /// A face may end up to `margin` short of the point, along its own plane.
    std::optional<Vec3> factor_at(const Vec3& point, const Polygon& polygon, double margin = 0) const;

private:
    struct Triangle {
        const LitFace* face;
        std::size_t last_corner;  // the others are the one before it, and the face's first
        Vec3 normal;
    };

    const Scene& scene_;
    std::vector<Triangle> triangles_;
    geometry::BoxTree tree_;
};

}  // namespace levelc::passes
