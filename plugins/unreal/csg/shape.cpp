// A source brush is a bag of polygons, which need not be convex, closed or even face outward. So inside is not decided
// by their topology. Holes are capped, the space around the brush is cut into cells by the planes of all faces, and a
// cell is inside if the polygons wind around its middle. Most brushes are convex, and skip the cutting.
//
//     +---+             +---+---+
//     |   |             | 1 | 0 |       the winding number at each cell's middle
//     |   +---+   -->   +---+---+
//     |       |         | 1 | 1 |
//     +-------+         +---+---+
//
// The pieces do not overlap. Their facets, with fillers where no face lies, form a closed surface even where the
// polygons did not; CSG and merging rely on that.
#include "plugins/unreal/csg/shape.hpp"

#include "plugins/unreal/csg/merge.hpp"
#include "plugins/unreal/csg/partition.hpp"
#include "plugins/unreal/csg/planes.hpp"
#include "plugins/unreal/csg/solids.hpp"

#include <levelc/contract.hpp>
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

std::optional<Polyhedron> as_convex(const Shape& shape, Points corners, CsgState& state) {
    std::vector<Facet> sides;
    for (const Fragment& face : shape.faces) {
        state.spend(shape.faces.size());
        if (reach_above(face.plane, corners) > corner_slack)
            return std::nullopt;
        sides.push_back({face.plane, {}, face.anchor});
    }
    add_box_sides(sides, whole_box(geometry::bounds_of(corners), 1));
    return enclose(sides, state);
}

/// The part of a facet that a face on its plane covers.
Winding overlap_of(const Facet& facet, const Fragment& face) {
    Winding part = facet.winding;
    for (std::size_t edge = 0; edge < face.winding.size() && !part.empty(); ++edge)
        if (const auto side = edge_plane(face.winding, edge, face.plane.normal))
            geometry::keep_behind(part, side->plane, tolerance::touch);
    return part;
}

/// The paint of the face that is turned most like the facet.
Index likeliest_paint(const Facet& facet, const Shape& shape) {
    LEVELC_ASSERT(!shape.faces.empty());
    return std::ranges::max_element(
               shape.faces, {},
               [&](const Fragment& face) { return face.filler ? -2 : dot(face.plane.normal, facet.plane.normal); })
        ->paint;
}

}  // namespace

Shape make_shape(std::span<const Index> paints, CsgState& state) {
    LEVELC_ASSERT(std::ranges::all_of(paints, [&](Index paint) { return state.paints[paint].outline.size() >= 3; }));
    Shape shape;
    for (const Index paint : paints) {
        shape.polygons.push_back(state.paints[paint].outline);
        add_fragments(shape.faces, shape.polygons.back(), paint, state);
    }
    if (!shape.faces.empty()) {
        for (Fragment& cap : caps_of(shape.polygons, state)) {
            cap.filler = true;
            shape.faces.push_back(std::move(cap));
        }
    }
    return shape;
}

std::vector<Polyhedron> convex_pieces(const Shape& shape, CsgState& state) {
    std::vector<Vec3> corners;
    for (const Winding& polygon : shape.polygons)
        corners.insert(corners.end(), polygon.begin(), polygon.end());
    if (corners.empty() || !has_volume(shape, corners))
        return {};
    const auto is_inside = [&](const Vec3& point) {
        state.spend(corners.size());
        return std::abs(winding_number(shape.polygons, point)) > 0.5;
    };
    if (auto whole = as_convex(shape, corners, state); whole && is_inside(middle_of(*whole)))
        return {std::move(*whole)};
    const Polyhedron space = geometry::box_polyhedron(whole_box(geometry::bounds_of(corners), 1));
    return join_cells(solid_cells(space, shape.faces, is_inside, state), state);
}

std::vector<Fragment> painted_facets(const Shape& shape, std::span<const Polyhedron> pieces, CsgState& state) {
    const FragmentIndex faces(shape.faces);
    std::vector<Fragment> fragments;
    for (const Polyhedron& piece : pieces) {
        for (const Facet& facet : piece.facets) {
            const std::size_t first = fragments.size();
            for (const Index i : faces.tree.overlapping(padded(geometry::bounds_of(facet.winding), corner_slack))) {
                const Fragment& face = faces.fragments[i];
                state.spend(1);
                if (face.filler || std::abs(dot(face.plane.normal, facet.plane.normal)) < tolerance::aligned)
                    continue;
                Winding part = overlap_of(facet, face);
                if (!part.empty() && geometry::side_of(part, face.plane, corner_slack) == Side::on)
                    fragments.push_back({facet.plane, std::move(part), facet.tag, face.paint});
            }
            // Usually one face covers it all. Where not, a filler keeps the surface closed.
            if (fragments.size() == first + 1 &&
                geometry::area(fragments.back().winding) > 0.99 * geometry::area(facet.winding)) {
                fragments.back().winding = facet.winding;
            } else {
                state.spend(fragments.size() > first ? 0 : shape.faces.size() / 8);
                const Index paint = fragments.size() > first ? fragments[first].paint : likeliest_paint(facet, shape);
                fragments.push_back({facet.plane, facet.winding, facet.tag, paint, true});
            }
        }
    }
    return fragments;
}

std::optional<Slab> slab_behind(const Fragment& fragment, CsgState& state) {
    // Moving along an axis, and not along the normal, keeps whole points whole.
    const Vec3 depth = major_direction(fragment.plane.normal) * (geometry::is_axial(fragment.plane.normal) ? -1 : -2);

    Fragment back{flipped(moved_out(fragment.plane, dot(fragment.plane.normal, depth))),
                  {},
                  state.moved_anchor(fragment.anchor, depth),
                  fragment.paint};
    for (std::size_t i = fragment.winding.size(); i-- > 0;)
        back.winding.push_back(fragment.winding[i] + depth);

    Winding outline = fragment.winding;
    std::ranges::transform(outline, outline.begin(), denoised);
    std::vector<Facet> sides{{fragment.plane, {}, fragment.anchor}, {back.plane, {}, back.anchor}};
    for (std::size_t edge = 0; edge < outline.size(); ++edge)
        if (const auto side = edge_plane(outline, edge, fragment.plane.normal))
            sides.push_back({side->plane, {}, state.add_anchor(side->anchor)});
    auto cell = enclose(sides, state);
    return cell ? std::optional(Slab{std::move(*cell), std::move(back)}) : std::nullopt;
}

}  // namespace levelc::csg
