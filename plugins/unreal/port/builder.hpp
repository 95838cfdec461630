// The Scene in the making. Geometry is worked in Unreal's units with Y already negated, and scaled on its way in.
#pragma once

#include "plugins/unreal/csg/painting.hpp"
#include "plugins/unreal/port/textures.hpp"

namespace levelc::unreal {

/// From Unreal's left-handed space to the Scene's.
constexpr Vec3 mirrored(const Vec3& v) { return {v.x, 0 - v.y, v.z}; }

bool is_in_range(const Vec3& point);

class Builder {
public:
    static constexpr Index world = 0;

    explicit Builder(Context& host);
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    /// For a polygon in Unreal's world space. `flags` are its own and its actor's.
    Index add_paint(const Poly& polygon, std::uint32_t flags);

    Index add_entity(Entity entity);

    /// A face with no paint gets the material `blank`. Returns the brushes' bounds, in Unreal's units.
    Box add_brushes(std::span<const csg::ConvexBrush> brushes, Index entity, Index blank, SourcePos origin);

    void add_polygon(csg::Points corners, Index paint);

    Scene finish() &&;
    /// With a bare mesh of every polygon that was given a paint.
    Scene finish_as_outlines() &&;

    Context& context;
    const double scale;
    Scene scene;
    Textures textures;
    csg::CsgState state;

private:
    std::array<Vec3, 3> plane_points(const csg::Facet& facet) const;
};

}  // namespace levelc::unreal
