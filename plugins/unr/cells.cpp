#include "plugins/unr/cells.hpp"

#include "plugins/common/unreal/builder.hpp"
#include "plugins/common/unreal_csg/planes.hpp"
#include "plugins/common/unreal_csg/solids.hpp"

#include <levelc/geometry/plane.hpp>

namespace levelc::unr {
namespace {

/// The editor's own tolerance: a polygon may lie this far from its node's plane.
constexpr double editor_slack = 0.25;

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

std::vector<SolidCell> solid_cells(const Bsp& bsp, const NodeFragments& nodes, const Box& bounds,
                                   csg::CsgState& state) {
    struct Branch {
        Index node;
        SolidCell cell;
        bool is_solid;
    };
    std::vector<SolidCell> cells;
    std::vector<Branch> pending;
    pending.push_back({0, {geometry::box_polyhedron(bounds)}, !bsp.root_is_empty});
    while (!pending.empty()) {
        auto [index, cell, is_solid] = std::move(pending.back());
        pending.pop_back();
        if (cell.solid.facets.empty())
            continue;
        if (index == none) {
            if (is_solid)
                cells.push_back(std::move(cell));
            continue;
        }
        const Node& node = bsp.nodes[index];
        state.spend(csg::CsgState::steps_per_cell + 8 * cell.solid.facets.size());
        geometry::Halves halves;
        if (const csg::Side side = geometry::side_of(cell.solid, nodes[index].plane, csg::tolerance::touch);
            side == csg::Side::both)
            halves = geometry::split(cell.solid, nodes[index].plane, nodes[index].anchor);
        else
            (side == csg::Side::front ? halves.front : halves.back) = std::move(cell.solid);
        const std::uint32_t flags = node.bounds_solid ? bsp.surfaces[node.surface].flags : cell.flags;
        pending.push_back({node.front, {std::move(halves.front), cell.flags}, is_solid && !node.bounds_solid});
        pending.push_back({node.back, {std::move(halves.back), flags}, is_solid || node.bounds_solid});
    }
    return cells;
}

bool is_solid_at(const Bsp& bsp, const NodeFragments& nodes, const Vec3& point, csg::CsgState& state) {
    bool is_solid = !bsp.root_is_empty;
    for (Index index = 0; index != none;) {
        state.spend(1);
        const Node& node = bsp.nodes[index];
        const bool in_front = height_above(nodes[index].plane, point) > 0;
        if (node.bounds_solid)
            is_solid = !in_front;
        index = in_front ? node.front : node.back;
    }
    return is_solid;
}

}  // namespace levelc::unr
