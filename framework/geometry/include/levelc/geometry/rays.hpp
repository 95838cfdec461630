// Casting rays at polygons.
#pragma once

#include <levelc/geometry/wide_tree.hpp>
#include <levelc/scene.hpp>

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace levelc::geometry {

struct RayHit {
    double distance = 0;  // in lengths of the direction
    Index polygon = none;
};

/// Polygons stop rays from either side. It keeps its own copy of them.
class RayCaster {
public:
    RayCaster(std::span<const Polygon> polygons, const std::function<bool(const Polygon&)>& stops_rays);

    std::optional<RayHit> first_hit(const Vec3& from, const Vec3& direction, double limit = Box::far) const {
        return cast(from, direction, limit, false);
    }
    bool is_blocked(const Vec3& from, const Vec3& to) const { return cast(from, to - from, 1, true).has_value(); }

private:
    /// One or two triangles of a polygon's fan.
    struct Target {
        Vec3 corner;
        std::array<Vec3, 3> spokes;
        Index triangles = 1, polygon = 0;
    };
    std::optional<RayHit> cast(const Vec3& from, const Vec3& direction, double limit, bool any_will_do) const;

    std::vector<Target> targets;
    std::vector<detail::WideNode> nodes;
};

}  // namespace levelc::geometry
