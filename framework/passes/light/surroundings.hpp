// What a sample sees around it. One set of rays gives both its dirt, from how near they end, and its bounced light,
// from where. The formulas give the results of ericw-tools, which mappers tune their levels by.
#pragma once

#include "framework/passes/light/illumination.hpp"

namespace levelc::passes {

/// A sample that another one sees, and the share of its reflected light that the other gets.
struct Glimpse {
    Index from = 0;                 // in the lattice that sees
    Index lattice = 0, sample = 0;  // what is seen
    float share = 0;
};

struct Surroundings {
    std::vector<double> cleanness{};  // for each sample: 1 in the open, and 0 where dirt leaves no light
    std::vector<Glimpse> glimpses{};  // right only in the mean of the four phases; none without bounces
    std::vector<Vec3> from_sky{};     // for each sample, the light of glowing skies; likewise
};

/// Of one of the level's lattices.
Surroundings surroundings_of(const Lattice& lattice, std::span<const Lattice> all, const LitWorld& world);

/// The sample that a ray of length 1 ends at, if that faces it. The share is for a ray that stands for a steradian and
/// meets the receiver squarely.
std::optional<Glimpse> glimpse_of(std::span<const Lattice> all, const Vec3& start, const Vec3& direction,
                                  const geometry::RayHit& hit, const BounceKeys& bounce);

}  // namespace levelc::passes
