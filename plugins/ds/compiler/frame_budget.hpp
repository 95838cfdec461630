// How many of a level's views the DS can draw whole, and where it cannot.
#pragma once

#include "plugins/ds/compiler/frame.hpp"
#include "plugins/ds/compiler/options.hpp"

namespace levelc::lunx {

/// A level gaze, and what its frame costs.
struct CountedView {
    Vec3 eye{};      // in the Scene's space
    double yaw = 0;  // whole degrees, from 0 to 359
    FrameCost cost{};
    std::size_t cycles = 0;
};

/// An entity, or a brush of the world, and its part of a frame.
struct Culprit {
    Index entity = none;
    SourcePos origin{};
    FrameCost cost{};
};

struct HotSpot {
    CountedView view{};               // the worst that was found there
    std::vector<Culprit> culprits{};  // the few that cost most, dearest first
};

struct FrameBudget {
    std::size_t views = 0;             // the random ones; with 0, nothing else is set
    double within = 1;                 // the share of them that fit; the search may find hot spots all the same
    double reserve = 0;                // the share of a frame that the profile keeps for the game
    CountedView worst{}, slowest{};    // of the random views and the search's
    std::vector<HotSpot> hot_spots{};  // the separate places where a view overflows, worst first
    std::vector<HotSpot> fullest{};    // where there is none: a few separate places that come nearest
    double far_limit = 0;              // at which every view would fit, in map units; 0 if all do, or none would help
};

/// `face_sources` has the Scene's polygon for each face of the file.
FrameBudget measure_frame_budget(const lunx_level& level, std::span<const Index> face_sources, const Scene& scene,
                                 const DsOptions& options);

/// Where the mapper finds a point of the Scene in the editor, in whole units.
Vec3 whole_map_point(const Vec3& point, const Scene& scene);

}  // namespace levelc::lunx
