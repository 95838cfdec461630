// Each missing child of a node is a convex cell: the half-spaces on the path to it. The last node on that path that
// bounds solid says whether the cell is solid, and its surface's flags say what kind of solid.
//
// Semisolids become detail, which seals nothing, so that reading must never turn rock into detail. But the editor can
// rebuild the tree with the semisolids in it, and then drops the wall behind one:
//
//      room   |///|                 The cell behind the semisolid's face runs on, through where the wall
//             |///|  - - - >        was, to the edge of the world.
//          semisolid    rock
//
// So a cell is also structure if the other nodes alone make it solid, or if it reaches the bounds. An open cell can
// reach them too, where the editor lost a polygon (a "BSP hole"); its end is plugged. The cells fill the bounds, and
// now all that touch them are structure, so the level is sealed.
#include "plugins/unreal/unr/cells.hpp"

#include "plugins/unreal/csg/planes.hpp"
#include "plugins/unreal/csg/solids.hpp"
#include "plugins/unreal/port/builder.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::unr {
namespace {

/// The editor's own tolerance: a polygon may lie this far from its node's plane.
constexpr double editor_slack = 0.25;

/// Less than `unreal.wall` can be, so no polygon is this near the bounds.
constexpr double least_wall = 3;

/// The plane of a surface, from the corners of all its polygons, if that is tidier than the one stored.
std::optional<csg::Fragment> tidy_plane(csg::Winding corners, const Plane& stored, csg::CsgState& state) {
    if (corners.size() < 3)
        return std::nullopt;
    if (const auto axial = csg::nearly_axial(corners, stored.normal))
        return csg::Fragment{*axial};
    const csg::Winding all = corners;
    std::erase_if(corners, [](const Vec3& corner) { return !csg::is_whole(corner); });
    if (corners.size() < 3)
        return std::nullopt;
    const csg::Anchor anchor = csg::widest_triangle(corners);
    const Plane plane = csg::plane_of(anchor, stored.normal);
    if (dot(plane.normal, stored.normal) < 1 - 1e-9 ||
        geometry::side_of(all, plane, csg::tolerance::touch) != csg::Side::on)
        return std::nullopt;
    return csg::Fragment{plane, {}, state.add_anchor(anchor)};
}

Plane mirrored_plane(const Node& node) {
    const double size = length(node.plane.normal);
    const bool is_plausible = std::abs(size - 1) < 0.01 && std::abs(node.plane.distance) < 2 * csg::max_coordinate;
    if (!is_plausible)
        throw Error(node.origin, "bad-plane",
                    "a BSP node's plane is not a unit normal and a distance within the world");
    const Vec3 normal = unreal::mirrored(node.plane.normal) / size;
    const std::size_t axis = geometry::major_axis(normal);
    if (std::abs(normal[axis]) < 1 - 1e-12)
        return {normal, node.plane.distance / size};
    return csg::axial_plane(axis, normal[axis], csg::denoised(normal * node.plane.distance)[axis]);
}

/// What the path from the root says of the space below a node.
struct Walk {
    Index node = 0;
    Matter matter = Matter::air;
    bool is_in_structure = false;  // going by the nodes that are no semisolid's
    std::uint8_t zone = 0;         // within a semisolid, the zone around it
};

Walk walk_from_root(const Bsp& bsp) {
    return {0, bsp.root_is_empty ? Matter::air : Matter::structure, !bsp.root_is_empty};
}

Walk step(const Bsp& bsp, Walk walk, bool to_front) {
    const Node& node = bsp.nodes[walk.node];
    walk.node = to_front ? node.front : node.back;
    walk.zone = to_front || node.back_zone == 0 ? node.front_zone : node.back_zone;
    if (node.bounds_solid) {
        const Matter behind =
            matter_of(bsp.surfaces[node.surface].flags & ~(unreal::flag::not_solid | unreal::flag::portal));
        walk.matter = to_front ? Matter::air : behind;
        if (behind == Matter::structure)
            walk.is_in_structure = !to_front;
    }
    return walk;
}

/// `interior` is a little within the bounds, and null for a level that is not cut out of rock.
void add_leaf(Cells& cells, csg::Polyhedron cell, const Walk& walk, const csg::Polyhedron* interior,
              const Zones& wanted) {
    const bool is_enclosed = interior == nullptr || (contains(interior->bounds, cell.bounds.min) &&
                                                     contains(interior->bounds, cell.bounds.max));
    if (walk.matter != Matter::air) {
        const bool is_structure = walk.matter == Matter::structure || walk.is_in_structure || !is_enclosed;
        (is_structure                  ? cells.structure
         : walk.matter == Matter::clip ? cells.clip
                                       : cells.detail)
            .push_back(std::move(cell));
        return;
    }
    for (std::size_t side = 0; !is_enclosed && side < interior->facets.size() && !cell.facets.empty(); ++side) {
        geometry::Halves halves = geometry::split(cell, interior->facets[side].plane);
        if (!halves.front.facets.empty())
            cells.structure.push_back(std::move(halves.front));
        cell = std::move(halves.back);
    }
    if (wanted[walk.zone] && !cell.facets.empty())
        cells.open[walk.zone].push_back(std::move(cell));
}

}  // namespace

NodeFragments node_fragments(const Bsp& bsp, std::vector<csg::Winding> outlines, csg::CsgState& state) {
    NodeFragments fragments;
    std::vector<std::vector<Index>> nodes_of(bsp.surfaces.size());
    for (Index i = 0; i < bsp.nodes.size(); ++i) {
        fragments.push_back({mirrored_plane(bsp.nodes[i]), std::move(outlines[i])});
        nodes_of[bsp.nodes[i].surface].push_back(i);
    }
    for (const std::vector<Index>& nodes : nodes_of) {
        csg::Winding corners;
        for (const Index node : nodes)
            corners.insert(corners.end(), fragments[node].winding.begin(), fragments[node].winding.end());
        const auto tidy =
            nodes.empty() ? std::nullopt : tidy_plane(std::move(corners), fragments[nodes[0]].plane, state);
        for (const Index node : nodes) {
            csg::Fragment& fragment = fragments[node];
            if (tidy && dot(tidy->plane.normal, fragment.plane.normal) > csg::tolerance::parallel &&
                geometry::side_of(fragment.winding, tidy->plane, editor_slack) == csg::Side::on) {
                fragment.plane = tidy->plane;
                fragment.anchor = tidy->anchor;
            }
            for (Vec3& corner : fragment.winding)
                corner = corner - fragment.plane.normal * height_above(fragment.plane, corner);
        }
    }
    return fragments;
}

Matter matter_of(std::uint32_t flags) {
    namespace flag = unreal::flag;
    if ((flags & (flag::not_solid | flag::portal)) != 0)
        return Matter::air;
    if ((flags & flag::semisolid) == 0)
        return Matter::structure;
    return (flags & flag::invisible) != 0 ? Matter::clip : Matter::detail;
}

Cells cells_of(const Bsp& bsp, const NodeFragments& nodes, const Box& bounds, const Zones& wanted,
               csg::CsgState& state) {
    LEVELC_ASSERT(!nodes.empty() && nodes.size() == bsp.nodes.size());
    const csg::Polyhedron interior = geometry::box_polyhedron(padded(bounds, -least_wall));
    Cells cells;
    std::vector<std::pair<Walk, csg::Polyhedron>> pending;
    pending.emplace_back(walk_from_root(bsp), geometry::box_polyhedron(bounds));
    while (!pending.empty()) {
        auto [walk, cell] = std::move(pending.back());
        pending.pop_back();
        if (cell.facets.empty())
            continue;
        if (walk.node == none) {
            add_leaf(cells, std::move(cell), walk, bsp.root_is_empty ? nullptr : &interior, wanted);
            continue;
        }
        const csg::Fragment& cut = nodes[walk.node];
        state.spend(csg::CsgState::steps_per_cell + 8 * cell.facets.size());
        geometry::Halves halves;
        if (const csg::Side side = geometry::side_of(cell, cut.plane, csg::tolerance::touch); side == csg::Side::both)
            halves = geometry::split(cell, cut.plane, cut.anchor);
        else
            (side == csg::Side::front ? halves.front : halves.back) = std::move(cell);
        pending.emplace_back(step(bsp, walk, true), std::move(halves.front));
        pending.emplace_back(step(bsp, walk, false), std::move(halves.back));
    }
    return cells;
}

Place place_at(const Bsp& bsp, const NodeFragments& nodes, const Vec3& point, csg::CsgState& state) {
    LEVELC_ASSERT(!nodes.empty() && nodes.size() == bsp.nodes.size());
    Walk walk = walk_from_root(bsp);
    while (walk.node != none) {
        state.spend(1);
        walk = step(bsp, walk, height_above(nodes[walk.node].plane, point) > 0);
    }
    return {walk.matter != Matter::air, walk.matter == Matter::structure ? std::uint8_t{0} : walk.zone};
}

}  // namespace levelc::unr
