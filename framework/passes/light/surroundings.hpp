// What a sample sees around it. One set of rays gives both its dirt, from how near they end, and its bounced light,
// from where. The formulas give the results of ericw-tools, which mappers tune their levels by.
#pragma once

#include "framework/passes/light/glimpses.hpp"
#include "framework/passes/light/illumination.hpp"

namespace levelc::passes {

inline constexpr std::size_t rays_of_a_sample = 12;

/// The rays of a tile's open samples.
struct Fan {
    struct Origin {
        Index sample, heading;
    };
    std::vector<geometry::Ray> rays{};
    std::vector<Origin> origins{};
    std::vector<geometry::RayHit> hits{};
};

/// Replaces the rays, and makes room for their hits.
void spread_rays(const Lattice& lattice, Tile tile, double reach, Fan& fan);

struct Surroundings {
    std::vector<double> cleanness{};  // for each sample: 1 in the open, and 0 where dirt leaves no light
    // For each sample too, but right only in the mean of the four phases.
    std::vector<std::array<Glimpse, rays_of_a_sample>> glimpses{};  // empty without bounces
    std::vector<Vec3> from_sky{};                                   // empty without glowing skies
};

Surroundings surroundings_of(const Lattice& lattice, const GlimpseFinder& finder, const LitWorld& world);

}  // namespace levelc::passes
