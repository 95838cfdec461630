#include "plugins/quake/bsp/brushes.hpp"

#include "plugins/quake/bsp/materials.hpp"
#include "plugins/quake/bsp/tree.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/projection.hpp>
#include <levelc/parallel.hpp>

namespace levelc::bsp {
namespace {

/// In map units: more than the rounding of stored planes, and less than anything that a mapper draws.
constexpr double least_thickness = 0.01;

/// Compilers add bevels, which are planes that only touch a brush, for boxes to slide along. Rounded to floats, they
/// would shave slivers off it.
std::vector<Index> sides_without_bevels(std::span<const Side> sides) {
    std::vector<Plane> planes(sides.size());
    std::ranges::transform(sides, planes.begin(), &Side::plane);
    geometry::Polyhedron shape;
    std::vector<Index> kept;
    if (build_polyhedron(planes, shape) != geometry::Flaw::sound)
        return kept;
    for (const geometry::Facet& facet : shape.facets)
        if (width_of(facet.winding) > least_thickness)
            kept.push_back(facet.tag);
    return kept;
}

/// The contents alone say what the brush is, so a side that is not drawn must not make a tool of it. Detail seals a
/// level of Quake 2 as any solid does.
BrushFace quake2_face(const Side& side, const ConvexVolume& brush, const Instance& instance, const Level& level) {
    const Mapping* const mapping = side.mapping != none ? &level.mappings[side.mapping] : nullptr;
    const bool is_drawn = mapping != nullptr && !is_undrawn_in_quake2(mapping->flags);
    BrushFace face =
        face_on(side.plane, is_drawn ? mapping->texture : material_of(Tool::unseen, level), mapping, instance);
    const std::uint32_t contents = brush.contents & ~quake2::detail;
    face.flags = is_drawn ? FaceFlags{contents, mapping->flags, mapping->value} : FaceFlags{contents};
    return face;
}

/// The contents that a player meets.
std::uint32_t tangible_contents(Game game) {
    return game == Game::quake2 ? quake2::solid | quake2::window | quake2::liquids | quake2::mist | quake2::clips
                                : quake3::solid | quake3::liquids | quake3::player_clip | quake3::trigger;
}

Brush stored_brush(const ConvexVolume& stored, const Instance& instance, const Level& level) {
    Brush brush{.entity = instance.entity, .meshed = true, .origin = stored.origin};
    const std::span<const Side> sides = part_of(level.sides, stored.sides);
    for (const Index i : sides_without_bevels(sides)) {
        brush.faces.push_back(level.game == Game::quake3 ? face_on(sides[i].plane, sides[i].mapping, nullptr, instance)
                                                         : quake2_face(sides[i], stored, instance, level));
        brush.faces.back().origin = stored.origin;
    }
    return brush;
}

}  // namespace

BrushFace face_on(const Plane& plane, Index material, const Mapping* mapping, const Instance& instance) {
    constexpr double spacing = 128;
    const geometry::Basis basis = geometry::basis_of(plane.normal);
    const Vec3 point = plane.normal * plane.distance + instance.offset;
    const bool is_mapped = mapping != nullptr && geometry::is_usable(mapping->projection, plane.normal);
    BrushFace face{.points = {point + basis.right * spacing, point, point + basis.up * spacing},
                   .projection = is_mapped ? mapping->projection : geometry::standard_projection(plane.normal),
                   .material = material,
                   .origin = instance.model->origin};
    for (TextureAxis* axis : {&face.projection.u, &face.projection.v}) {
        // Editors expect an axis of length 1 and a scale.
        if (const double size = length(axis->direction); size > 0)
            *axis = {axis->direction / size, axis->offset - dot(axis->direction, instance.offset), 1 / size};
    }
    return face;
}

Brush brush_of(const geometry::Polyhedron& shape, Index material, const Instance& instance, const Source& source) {
    source.elements.spend(shape.facets.size());
    Brush brush{.entity = instance.entity, .meshed = true, .origin = instance.model->origin};
    brush.faces.reserve(shape.facets.size());
    for (const geometry::Facet& facet : shape.facets)
        brush.faces.push_back(face_on(facet.plane, material, nullptr, instance));
    return brush;
}

bool is_sliver(const geometry::Polyhedron& shape) {
    return shape.facets.size() < 4 ||
           std::ranges::any_of(
               shape.facets,
               [&](const geometry::Facet& facet) {
                   return geometry::side_of(shape, facet.plane, least_thickness) == geometry::Side::on;
               });
}

std::vector<Brush> stored_brushes(const Source& source, unsigned jobs) {
    const Level& level = source.level;
    const std::uint32_t wanted = tangible_contents(level.game);
    std::vector<std::pair<const ConvexVolume*, const Instance*>> chosen;
    for (const Instance& instance : source.instances) {
        for (const Index index : instance.model->brushes) {
            const ConvexVolume& brush = level.brushes[index];
            if (brush.sides.count > limits::sides_of_a_brush)
                throw Error(brush.origin, "bsp-limit",
                            concat("the level passes the limit of ", limits::sides_of_a_brush, " sides on a brush"));
            source.elements.spend(std::max<Index>(brush.sides.count, 1));
            source.steps.spend(std::size_t{4} * brush.sides.count * brush.sides.count);
            if ((brush.contents & wanted) != 0)
                chosen.emplace_back(&brush, &instance);
        }
    }
    std::vector<Brush> brushes(chosen.size());
    parallel_for(chosen.size(), jobs, 256,
                 [&](std::size_t i) { brushes[i] = stored_brush(*chosen[i].first, *chosen[i].second, level); });
    std::erase_if(brushes, [](const Brush& brush) { return brush.faces.size() < 4; });
    return brushes;
}

void add_marker_brushes(const Source& source, Scene& scene) {
    constexpr double origin_reach = 8;
    std::vector<char> has_shape(scene.entities.size());
    for (const Brush& brush : scene.brushes)
        has_shape[brush.entity] = 1;
    const auto add = [&](const Box& box, Tool tool, const Instance& instance) {
        scene.brushes.push_back(
            brush_of(geometry::box_polyhedron(box), material_of(tool, source.level), instance, source));
    };
    for (const Instance& instance : std::span(source.instances).subspan(1)) {
        if (has_shape[instance.entity] == 0 && scene.entities[instance.entity].class_name.starts_with("trigger_"))
            add(padded(bounds_of(*instance.model, source), 1), Tool::trigger, instance);
        if (instance.offset != Vec3{})
            add(padded({Vec3{}, Vec3{}}, origin_reach), Tool::origin, instance);
    }
    std::ranges::stable_sort(scene.brushes, {}, &Brush::entity);
}

}  // namespace levelc::bsp
