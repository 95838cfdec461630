// The light that reaches a point straight from lamps, suns and the sky.
#pragma once

#include "framework/passes/light/emitters.hpp"
#include "framework/passes/light/lattice.hpp"
#include "framework/passes/light/shadows.hpp"

namespace levelc::passes {

/// Light that has got to a point, from one direction.
struct Arrival {
    Vec3 color{};    // on a surface that squarely faces it
    Vec3 towards{};  // its source
    double angle_scale = 0.5, bounce_scale = 1;
    bool is_dirty = false;
    bool is_minimum = false;   // it is a floor for the total, and no part of it
    bool is_estimate = false;  // it is right only in the mean of the four phases
    Index receiver = 0;        // its place among those that were asked for
};

/// The share of it that a surface takes. One that is exactly edge on still gets the part that ignores the angle.
inline double incidence(const Vec3& towards, double angle_scale, const Vec3& normal) {
    const double cosine = dot(towards, normal);
    return cosine > -1e-6 ? 1 - angle_scale + angle_scale * cosine : 0;
}

/// Where light is wanted.
struct Receiver {
    Vec3 position{};
    Vec3 normal{};  // for shading; zero in open space, where light counts from all sides
    Vec3 lift{};    // from the position to where rays start
    std::size_t phase = 0;
};

/// It may be asked from several threads.
class DirectLight {
public:
    DirectLight(const Scene& scene, const game::LightSources& lights, const LightKeys& keys,
                std::vector<Emitter> emitters, const Shadows& shadows);

    /// What may shine on some place.
    struct Sources {
        std::vector<const Emitter*> emitters{};
        bool sky = true;
    };
    /// For what lies within `bounds`, in a cell or none, and on `plane` if there is one.
    Sources sources_for(Index cell, const Box& bounds, const std::optional<Plane>& plane) const;

    /// Replaces `arrivals`. The rays of the receivers go as packets, so they must fit one, and should lie close
    /// together.
    void find_arrivals(const Sources& sources, std::span<const Receiver> receivers,
                       std::vector<Arrival>& arrivals) const;

    /// Whether dirt darkens any of it.
    bool takes_dirt() const;

private:
    /// One direction of a sun or a dome. If it is an estimate, only the receivers of one phase take it.
    struct SkyRay {
        Arrival arrival;
        std::size_t phase;
    };

    /// `rays` are those of one sun or dome, each at its full strength: one, or a multiple of the number of phases.
    void share_out(std::vector<Arrival> rays);
    void add_lamps(const Sources& sources, std::span<const Receiver> receivers, std::vector<Arrival>& arrivals) const;
    void add_sky(const Arrival& light, std::span<const Receiver> receivers, geometry::RaySet takers,
                 std::vector<Arrival>& arrivals) const;

    const LightKeys& keys_;
    const Shadows& shadows_;
    std::vector<Emitter> emitters_;
    std::vector<std::pair<Vec3, double>> spheres_;  // for each: its place, and the square of how far it is worth a ray
    std::vector<std::vector<Index>> emitters_by_cell_;  // the last is for what is in no cell
    std::vector<SkyRay> sky_rays_;
};

}  // namespace levelc::passes
