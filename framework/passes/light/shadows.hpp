// What stands in the way of light.
#pragma once

#include "framework/passes/light/albedo.hpp"
#include "framework/passes/light/keys.hpp"

#include <levelc/geometry/rays.hpp>

namespace levelc::passes {

/// Walls stop light, and cut-outs the share of it that meets no hole. It refers to the Scene's polygons, and may be
/// asked from several threads.
class Shadows {
public:
    Shadows(const Scene& scene, const LightKeys& keys, const Albedo& albedo);

    /// The first wall or sky face.
    std::optional<geometry::RayHit> first_hit(const Vec3& from, const Vec3& direction, double limit = Box::far) const {
        return walls_.first_hit(from, direction, limit);
    }

    /// The share of light, from 0 to 1, that gets from one point to another.
    double passes_between(const Vec3& from, const Vec3& to) const;

    /// The share of the sky's light that gets to a point from a direction.
    double passes_from_sky(const Vec3& to, const Vec3& towards_sky) const;

    /// If not, no sky light gets into the cell.
    bool may_see_sky(Index cell) const { return cell == none || sky_by_cell_[cell]; }

private:
    double passes_cutouts(const Vec3& from, const Vec3& direction, double limit) const;

    std::span<const Polygon> polygons_;
    const Albedo& albedo_;
    geometry::RayCaster walls_, cutouts_;
    bool void_is_sky_;  // a level that is only a mesh has no sky faces
    std::vector<bool> sky_by_cell_;
};

}  // namespace levelc::passes
