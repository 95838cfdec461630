// How much light falls on a point of a polygon.
#pragma once

#include "framework/passes/light/options.hpp"

#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/lights.hpp>
#include <levelc/geometry/rays.hpp>

namespace levelc::passes {

/// Whether the level has any light at all.
bool has_light(const Scene& scene);

/// Sky and liquids always show their texture unchanged.
bool takes_light(const Scene& scene, const Polygon& polygon);

/// The lights and the shadows of a Scene that has its cells. It may be asked from several threads.
class Lighting {
public:
    Lighting(const Scene& scene, const LightOptions& options);

    /// A polygon, and what may shine on it.
    struct Receiver {
        Vec3 normal{}, middle{};
        std::vector<const geometry::Light*> lights{};
    };
    Receiver receiver_for(const Polygon& polygon) const;

    /// Each channel from 0 to 255, which leaves a texture unchanged. Nothing for a point that is buried in a wall.
    std::optional<Vec3> color_at(const Receiver& receiver, const Vec3& point) const;

    /// For a corner. Polygons run on under walls, so a buried one takes its colour from the nearest open point on the
    /// way to `middle` and beyond.
    Vec3 color_near(const Receiver& receiver, const Vec3& corner, const Vec3& middle) const;

private:
    bool is_buried(const Vec3& point) const;
    bool sees_sky(const Vec3& from, const Vec3& direction) const;
    Vec3 daylight(const Vec3& probe, const Vec3& normal) const;
    Vec3 shown(const Vec3& total, const Vec3& minimum) const;

    const Scene& scene_;
    std::vector<geometry::Light> lights_;
    std::optional<geometry::Sun> sun_;
    geometry::Ambience ambience_;
    double gain_, darkest_;
    geometry::RayCaster blockers_;
    geometry::BoxTree solids_;
    std::vector<std::vector<Index>> lights_by_cell_;  // the last is for what moves
    std::vector<bool> is_sky_;                        // of each polygon
    std::vector<bool> sky_by_cell_;                   // whether any may be seen from it
};

}  // namespace levelc::passes
