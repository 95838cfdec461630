#include "plugins/unreal/port/builder.hpp"

#include "plugins/unreal/csg/planes.hpp"
#include "plugins/unreal/csg/solids.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/projection.hpp>

namespace levelc::unreal {
namespace {

/// To the 7 digits that a float has, so that the .map shows 0.5 and not 0.49999999701976776.
double tidy(double value, double steps_in_one = 1e7) { return std::round(value * steps_in_one) / steps_in_one + 0.0; }

/// The Valve form of texel = dot(point - through, gradient) + texel_there.
TextureAxis texture_axis(const Vec3& gradient, const Vec3& through, double texel_there) {
    const double density = length(gradient);
    const bool is_plausible = density < 1e4 && std::abs(texel_there) < 1e12;  // and not NaN
    if (!is_plausible)
        return {};
    if (density < 1e-6)
        return {.offset = texel_there};
    const Vec3 unit = gradient / density;
    TextureAxis axis{{tidy(unit.x), tidy(unit.y), tidy(unit.z)}, 0, tidy(1 / density, density > 4 ? 1e10 : 1e7)};
    axis.offset = tidy(texel_there - geometry::texel_at(axis, through), 1e3);
    return axis;
}

/// An axis that gives one texel all over the face, as Unreal draws an axis of no length, but that editors accept.
TextureAxis streak(const Vec3& direction, const Vec3& through, double texel_there) {
    TextureAxis axis{direction, 0, 1e5};
    axis.offset = texel_there - geometry::texel_at(axis, through);
    return axis;
}

/// The same texels on the facet, where that can be done with axes that span it.
Projection spanning(Projection projection, const csg::Facet& facet) {
    const Vec3 &normal = facet.plane.normal, middle = geometry::middle(facet.winding);
    const auto spans = [&] {
        return std::abs(dot(cross(projection.u.direction, projection.v.direction), normal)) > 1e-3;
    };
    if (spans())
        return projection;
    const auto across = [&](const TextureAxis& axis) { return cross(normal, axis.direction); };
    const bool has_u = length(across(projection.u)) > 1e-3, has_v = length(across(projection.v)) > 1e-3;
    if (has_u && !has_v)
        projection.v = streak(normalized(across(projection.u)), middle, geometry::texel_at(projection.v, middle));
    else if (has_v && !has_u)
        projection.u = streak(normalized(across(projection.v)), middle, geometry::texel_at(projection.u, middle));
    return spans() ? projection : geometry::standard_projection(normal);
}

Projection scaled(Projection projection, double scale) {
    projection.u.scale *= scale;
    projection.v.scale *= scale;
    return projection;
}

bool is_sound(const Brush& brush) {
    std::vector<Plane> planes;
    for (const BrushFace& face : brush.faces) {
        const auto plane = geometry::plane_through(face.points);
        if (!plane)
            return false;
        planes.push_back(*plane);
    }
    geometry::Polyhedron solid;
    return geometry::build_polyhedron(planes, solid) == geometry::Flaw::sound;
}

}  // namespace

bool is_in_range(const Vec3& point) {
    return std::abs(point.x) < csg::max_coordinate && std::abs(point.y) < csg::max_coordinate &&
           std::abs(point.z) < csg::max_coordinate;
}

Builder::Builder(Context& host) : context(host), scale(host.number("unreal.scale")), textures(scene.materials, host) {
    add_entity({.class_name = "worldspawn", .role = Role::world, .origin = {host.input().id}});
}

Index Builder::add_paint(const Poly& polygon, std::uint32_t flags) {
    const Skin& skin = polygon.skin;
    csg::Paint paint{
        .material = textures.material_for(skin, flags, polygon.origin), .origin = polygon.origin, .flags = flags};
    paint.outline.reserve(polygon.vertices.size());
    for (const Vec3& vertex : polygon.vertices)
        paint.outline.push_back(csg::denoised(mirrored(vertex)));
    std::reverse(paint.outline.begin() + 1, paint.outline.end());  // the first corner still decides how it bends

    if ((flags & (flag::invisible | flag::backdrop)) == 0) {  // these show no image, so any mapping will do
        const Vec3 &corner = polygon.vertices[0], from_base = corner - skin.base;
        paint.projection.u = texture_axis(mirrored(skin.u), mirrored(corner), dot(from_base, skin.u) + skin.pan.x);
        paint.projection.v = texture_axis(mirrored(skin.v), mirrored(corner), dot(from_base, skin.v) + skin.pan.y);
    }
    state.paints.push_back(std::move(paint));
    return static_cast<Index>(state.paints.size() - 1);
}

Index Builder::add_entity(Entity entity) {
    scene.entities.push_back(std::move(entity));
    return static_cast<Index>(scene.entities.size() - 1);
}

std::array<Vec3, 3> Builder::plane_points(const csg::Facet& facet) const {
    const Vec3& normal = facet.plane.normal;
    csg::Anchor points;
    if (geometry::is_axial(normal)) {
        const std::size_t w = geometry::major_axis(normal), u = (w + 1) % 3, v = (w + 2) % 3;
        Box box = csg::whole_box(geometry::bounds_of(facet.winding));
        box.min[w] = facet.plane.distance * normal[w];
        points.fill(box.min);
        points[1][u] = std::max(box.max[u], box.min[u] + 1);
        points[2][v] = std::max(box.max[v], box.min[v] + 1);
    } else {
        points = facet.tag != none ? state.anchors[facet.tag] : csg::widest_triangle(facet.winding);
    }
    if (dot(cross(points[1] - points[0], points[2] - points[0]), normal) > 0)
        std::swap(points[1], points[2]);
    return {points[0] * scale, points[1] * scale, points[2] * scale};
}

Box Builder::add_brushes(std::span<const csg::ConvexBrush> brushes, Index entity, Index blank, SourcePos origin) {
    Box bounds;
    for (const csg::ConvexBrush& brush : brushes) {
        Brush finished{.entity = entity, .origin = origin};
        finished.faces.reserve(brush.paints.size());
        for (std::size_t i = 0; i < brush.paints.size(); ++i) {
            const csg::Facet& facet = brush.solid.facets[i];
            BrushFace face{.points = plane_points(facet), .material = blank, .origin = origin};
            if (brush.paints[i] == none) {
                face.projection = geometry::standard_projection(facet.plane.normal);
            } else {
                const csg::Paint& paint = state.paints[brush.paints[i]];
                face.projection = scaled(spanning(paint.projection, facet), scale);
                face.material = paint.material;
                face.origin = paint.origin;
            }
            finished.faces.push_back(face);
        }
        if (is_sound(finished)) {  // a cell can be too thin to survive being rebuilt from its planes
            scene.brushes.push_back(std::move(finished));
            extend(bounds, brush.solid.bounds);
        }
    }
    return bounds;
}

void Builder::add_polygon(csg::Points corners, Index paint) {
    const csg::Paint& look = state.paints[paint];
    const Vec3 normal = normalized(geometry::vector_area(corners));
    if (normal == Vec3{})
        return;
    Polygon polygon{.normal = normal, .material = look.material, .entity = world, .origin = look.origin};
    for (const Vec3& corner : corners)
        polygon.corners.push_back({corner * scale, geometry::texel_at(look.projection, corner)});
    scene.mesh.polygons.push_back(std::move(polygon));
}

Scene Builder::finish_as_outlines() && {
    scene.mesh.compiled = true;
    for (Index paint = 0; paint < state.paints.size(); ++paint)
        add_polygon(state.paints[paint].outline, paint);
    return std::move(*this).finish();
}

Scene Builder::finish() && {
    textures.make_names_unique();
    scene.image_sources = textures.image_sources(context);
    std::string packages;
    for (const std::string& package : textures.packages())
        append(packages, packages.empty() ? "" : ";", package);
    if (!packages.empty())
        set_property(scene.entities[world], "_tb_textures", std::move(packages));
    return std::move(scene);
}

}  // namespace levelc::unreal
