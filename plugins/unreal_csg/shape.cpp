#include "plugins/unreal_csg/shape.hpp"

#include "plugins/unreal_csg/merge.hpp"
#include "plugins/unreal_csg/partition.hpp"
#include "plugins/unreal_csg/planes.hpp"
#include "plugins/unreal_csg/solids.hpp"

#include <levelc/geometry/plane.hpp>

#include <numbers>

namespace levelc::csg {
namespace {

/// How far a corner may stand out of a plane of its own brush once both have been tidied.
constexpr double corner_slack = tolerance::weld + tolerance::whole;

/// The polygons' solid angle in whole spheres: near 1 inside and 0 outside, even if they leave holes. See Jacobson,
/// Kavan and Sorkine-Hornung, "Robust inside-outside segmentation using generalized winding numbers" (2013).
double winding_number(std::span<const Winding> polygons, const Vec3& point) {
    double half_angles = 0;
    for (const Winding& polygon : polygons) {
        const Vec3 a = polygon[0] - point;
        for (std::size_t i = 2; i < polygon.size(); ++i) {
            const Vec3 b = polygon[i - 1] - point, c = polygon[i] - point;
            const double la = length(a), lb = length(b), lc = length(c);
            half_angles +=
                std::atan2(dot(a, cross(b, c)), la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
        }
    }
    return half_angles / (2 * std::numbers::pi);
}

bool has_volume(const Shape& shape, Points corners) {
    const Plane plane = plane_of(widest_triangle(corners), {});
    return !shape.faces.empty() && geometry::side_of(corners, plane, tolerance::flat) != Side::on;
}

std::optional<Polyhedron> as_convex(const Shape& shape, Points corners, Workshop& workshop) {
    std::vector<Facet> sides;
    for (const Patch& face : shape.faces) {
        workshop.spend(shape.faces.size());
        if (reach_above(face.plane, corners) > corner_slack)
            return std::nullopt;
        sides.push_back({face.plane, {}, face.anchor});
    }
    add_box_sides(sides, whole_box(geometry::bounds_of(corners), 1));
    return enclose(sides, workshop);
}

/// The part of a facet that a face on its plane covers.
Winding overlap_of(const Facet& facet, const Patch& face) {
    Winding part = facet.winding;
    for (std::size_t edge = 0; edge < face.winding.size() && !part.empty(); ++edge)
        if (const auto side = edge_plane(face.winding, edge, face.plane.normal))
            geometry::keep_behind(part, side->plane, tolerance::touch);
    return part;
}

/// The paint of the face that is turned most like the facet.
Index likeliest_paint(const Facet& facet, const Shape& shape) {
    return std::ranges::max_element(
               shape.faces, {},
               [&](const Patch& face) { return face.filler ? -2 : dot(face.plane.normal, facet.plane.normal); })
        ->paint;
}

}  // namespace

Shape make_shape(std::span<const Index> paints, Workshop& workshop) {
    Shape shape;
    for (const Index paint : paints) {
        shape.polygons.push_back(workshop.paints[paint].outline);
        add_patches(shape.faces, shape.polygons.back(), paint, workshop);
    }
    if (!shape.faces.empty()) {
        for (Patch& cap : caps_of(shape.polygons, workshop)) {
            cap.filler = true;
            shape.faces.push_back(std::move(cap));
        }
    }
    return shape;
}

std::vector<Polyhedron> convex_pieces(const Shape& shape, Workshop& workshop) {
    std::vector<Vec3> corners;
    for (const Winding& polygon : shape.polygons)
        corners.insert(corners.end(), polygon.begin(), polygon.end());
    if (corners.empty() || !has_volume(shape, corners))
        return {};
    const auto is_inside = [&](const Vec3& point) {
        workshop.spend(corners.size());
        return std::abs(winding_number(shape.polygons, point)) > 0.5;
    };
    if (auto whole = as_convex(shape, corners, workshop); whole && is_inside(middle_of(*whole)))
        return {std::move(*whole)};
    const Polyhedron space = geometry::box_polyhedron(whole_box(geometry::bounds_of(corners), 1));
    return join_cells(solid_cells(space, shape.faces, is_inside, workshop), workshop);
}

std::vector<Patch> painted_facets(const Shape& shape, std::span<const Polyhedron> pieces, Workshop& workshop) {
    const PatchIndex faces(shape.faces);
    std::vector<Patch> patches;
    for (const Polyhedron& piece : pieces) {
        for (const Facet& facet : piece.facets) {
            const std::size_t first = patches.size();
            for (const Index i : faces.tree.overlapping(padded(geometry::bounds_of(facet.winding), corner_slack))) {
                const Patch& face = faces.patches[i];
                workshop.spend(1);
                if (face.filler || std::abs(dot(face.plane.normal, facet.plane.normal)) < tolerance::aligned)
                    continue;
                Winding part = overlap_of(facet, face);
                if (!part.empty() && geometry::side_of(part, face.plane, corner_slack) == Side::on)
                    patches.push_back({facet.plane, std::move(part), facet.tag, face.paint});
            }
            // Usually one face covers it all. Where not, a filler keeps the surface closed.
            if (patches.size() == first + 1 &&
                geometry::area(patches.back().winding) > 0.99 * geometry::area(facet.winding)) {
                patches.back().winding = facet.winding;
            } else {
                workshop.spend(patches.size() > first ? 0 : shape.faces.size() / 8);
                const Index paint = patches.size() > first ? patches[first].paint : likeliest_paint(facet, shape);
                patches.push_back({facet.plane, facet.winding, facet.tag, paint, true});
            }
        }
    }
    return patches;
}

std::optional<Slab> slab_behind(const Patch& patch, Workshop& workshop) {
    // Moving along an axis, and not along the normal, keeps whole points whole.
    const Vec3 depth = major_direction(patch.plane.normal) * (geometry::is_axial(patch.plane.normal) ? -1 : -2);

    Patch back{flipped(moved_out(patch.plane, dot(patch.plane.normal, depth))),
               {},
               workshop.moved_anchor(patch.anchor, depth),
               patch.paint};
    for (std::size_t i = patch.winding.size(); i-- > 0;)
        back.winding.push_back(patch.winding[i] + depth);

    Winding outline = patch.winding;
    std::ranges::transform(outline, outline.begin(), denoised);
    std::vector<Facet> sides{{patch.plane, {}, patch.anchor}, {back.plane, {}, back.anchor}};
    for (std::size_t edge = 0; edge < outline.size(); ++edge)
        if (const auto side = edge_plane(outline, edge, patch.plane.normal))
            sides.push_back({side->plane, {}, workshop.add_anchor(side->anchor)});
    auto cell = enclose(sides, workshop);
    return cell ? std::optional(Slab{std::move(*cell), std::move(back)}) : std::nullopt;
}

}  // namespace levelc::csg
