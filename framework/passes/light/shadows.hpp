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

    /// Those that stop light, and the sky faces.
    const geometry::RayCaster& walls() const { return walls_; }

    /// Calls `arrive(ray, share)` for each ray of a packet along which any light gets through. A share is at most 1.
    template <class Arrive>
    void pass(std::span<const geometry::Ray> packet, geometry::RaySet among, const Arrive& arrive) const {
        const geometry::RaySet open = among & ~walls_.blocked_in_packet(packet, among);
        const geometry::RaySet dimmed = cutouts_.blocked_in_packet(packet, open);
        for (std::size_t i = 0; i < packet.size(); ++i)
            if ((open >> i & 1U) != 0)
                if (const double share = (dimmed >> i & 1U) != 0 ? passes_cutouts(packet[i]) : 1; share > 0)
                    arrive(i, share);
    }

    /// Ends the rays of a packet at the sky, and returns those that would get there if no wall stood in their way.
    geometry::RaySet aim_at_sky(std::span<geometry::Ray> packet) const;

    /// If not, no sky light gets into the cell.
    bool may_see_sky(Index cell) const { return cell == none || sky_by_cell_[cell]; }

private:
    double passes_cutouts(const geometry::Ray& ray) const;

    std::span<const Polygon> polygons_;
    const Albedo& albedo_;
    geometry::RayCaster walls_, cutouts_, skies_;
    bool void_is_sky_;  // a level that is only a mesh has no sky faces
    std::vector<bool> sky_by_cell_;
};

}  // namespace levelc::passes
