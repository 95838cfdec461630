// An actor's brush, placed and checked; and brushes for the bodies that take no part in CSG.
#pragma once

#include "plugins/unreal/csg/shape.hpp"
#include "plugins/unreal/port/builder.hpp"

namespace levelc::unreal {

inline constexpr std::size_t max_brush_polygons = 8192;
inline constexpr std::size_t max_polygon_vertices = 256;

struct Body {
    const Actor* actor = nullptr;
    csg::Shape shape{};
    std::vector<csg::Polyhedron> pieces{};  // once welded; none for a sheet
    std::uint32_t actor_flags = 0;
    std::uint32_t common_flags = 0, some_flags = 0;  // that all of its faces have, and that any has
};

/// Nothing, after a warning, if the brush cannot be used.
std::optional<Body> read_body(Builder& builder, const Actor& actor);

/// Makes the bodies' planes agree, then cuts each into convex pieces.
void weld_bodies(std::span<Body> bodies, csg::CsgState& state);

/// Gives every face a tool texture.
void repaint(Builder& builder, Body& body, std::string_view tool);

/// The faces that bound none of the body's pieces: all of a sheet's.
std::vector<csg::Fragment> stray_faces(const Body& body);

/// Thin brushes that show the faces from the front, and from behind too if they are two-sided.
/// Returns their bounds, as does the next.
Box add_sheets(Builder& builder, std::vector<csg::Fragment> faces, bool two_sided, Index entity, SourcePos origin);

/// Brushes for a body that hides nothing and is hidden by nothing. `cells` are what is left of its pieces.
Box add_free_body(Builder& builder, const Body& body, std::vector<csg::Polyhedron> cells, Index entity);

/// The entity for the static brushes that one actor leaves.
Index add_detail_entity(Builder& builder, std::string_view class_name, std::string_view name, SourcePos origin);

}  // namespace levelc::unreal
