// Casting rays at polygons. Every way of asking gives what testing each polygon in double precision would give.
#pragma once

#include <levelc/scene.hpp>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace levelc::geometry {

struct Ray {
    Vec3 from{}, direction{};
    double limit = Box::far;  // in lengths of the direction
};

struct RayHit {
    double distance = 0;   // in lengths of the direction
    Index polygon = none;  // none for a miss
};

/// Rays that start near each other and end near each other are cast fastest as one packet.
inline constexpr std::size_t most_rays_in_a_packet = 32;

/// A bit for each ray of a packet.
using RaySet = std::uint32_t;
inline constexpr RaySet all_rays = ~RaySet{0};

struct RayTree;

/// Polygons stop rays from either side. It keeps its own copy of them, and may be asked from several threads.
class RayCaster {
public:
    /// Nothing stops a ray.
    RayCaster() = default;
    RayCaster(std::span<const Polygon> polygons, const std::function<bool(const Polygon&)>& stops_rays);

    std::optional<RayHit> first_hit(const Vec3& from, const Vec3& direction, double limit = Box::far) const;
    bool is_blocked(const Vec3& from, const Vec3& to) const;

    /// For any number of rays, however they are scattered. It is faster than asking for each.
    void first_hits(std::span<const Ray> rays, std::span<RayHit> hits) const;

    void first_hits_of_packet(std::span<const Ray> packet, std::span<RayHit> hits) const;

    /// Those of the rays `among` a packet that hit anything.
    RaySet blocked_in_packet(std::span<const Ray> packet, RaySet among = all_rays) const;

private:
    std::shared_ptr<const RayTree> tree_;  // null if there is no polygon
};

}  // namespace levelc::geometry
