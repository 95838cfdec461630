// Casting rays at polygons.
#pragma once

#include <levelc/scene.hpp>

#include <functional>
#include <span>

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
    struct Target {
        Vec3 corner, first_edge, second_edge;
        Box box;
        Index polygon = 0;
    };
    struct Node {
        Box box{};
        Index first = 0, count = 0;  // targets; or, with a count of 0, the first of two children
        std::size_t axis = 0;        // along which the children lie
    };
    void build(Index node, std::span<Target> share, unsigned depth);
    std::optional<RayHit> cast(const Vec3& from, const Vec3& direction, double limit, bool any_will_do) const;

    std::vector<Target> targets;
    std::vector<Node> nodes;
};

}  // namespace levelc::geometry
