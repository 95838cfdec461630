// Simplifying an outline by letting it run on where solid hides it.
#pragma once

#include "framework/passes/brushes/space.hpp"

#include <levelc/geometry/outline.hpp>

namespace levelc::passes {

/// A sheet's region, and the space that it may grow in.
struct Region {
    geometry::Outline outline{};
    const Space* space = nullptr;  // null if it must keep its shape
    Index model = none;
    bool two_sided = false;
    bool is_drawn = true;  // of a sheet's candidates, exactly one is
};

/// Before mending. A loop of n corners makes n - 2, or as a hole n + 2.
int triangles_of(const Region& region);

/// Whether solid lies just beyond the middle of one of the region's edges. Only such an edge can move.
bool meets_solid(const Region& region, const Vec3& from, const Vec3& to);

/// Whether the region can take in this triangle or convex quad, which touches it, unseen and without crossing itself.
bool may_take_in(const Region& region, geometry::Points addition);

/// Fills notches and holes, restores cut corners and bridges gaps, wherever that removes vertices. It only adds area.
void run_on(Region& region);

}  // namespace levelc::passes
