#include "plugins/quake/bsp/tree.hpp"

namespace levelc::bsp {

std::vector<LeafCell> cells_of(const Tree& tree, const Box& bounds, bool filled) {
    constexpr std::size_t steps_of_a_facet = 32;
    const auto is_wanted = [&](Link link) { return link >= 0 || (filling_of(link) != Filling::empty) == filled; };
    const Allowance facets(limits::elements, "sides of leaves", tree.nodes.empty() ? 0 : tree.nodes[0].origin.file);
    std::vector<LeafCell> cells;
    std::vector<std::pair<Link, geometry::Polyhedron>> pending;
    pending.emplace_back(tree.root, geometry::box_polyhedron(bounds));
    while (!pending.empty()) {
        auto [link, shape] = std::move(pending.back());
        pending.pop_back();
        if (shape.facets.size() < 4 || !is_wanted(link))
            continue;
        if (link < 0) {
            facets.spend(shape.facets.size());
            cells.push_back({filling_of(link), std::move(shape)});
            continue;
        }
        const Node& node = tree.nodes[link];
        tree.steps->spend(steps_of_a_facet * shape.facets.size());
        if (const auto side = geometry::side_of(shape, node.plane, on_stored_plane); side != geometry::Side::both) {
            pending.emplace_back(side == geometry::Side::front ? node.front : node.back, std::move(shape));
            continue;
        }
        geometry::Halves halves = geometry::split(shape, node.plane);
        pending.emplace_back(node.back, std::move(halves.back));
        pending.emplace_back(node.front, std::move(halves.front));
    }
    return cells;
}

Box bounds_of(const Model& model, const Source& source) {
    Box bounds;
    for (Vec3 corner : {model.bounds.min, model.bounds.max}) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            corner[axis] = std::round(std::clamp(corner[axis], -limits::coordinate, limits::coordinate));
        extend(bounds, corner);
    }
    for (const Face& face : part_of(source.level.faces, model.faces)) {
        source.steps.spend(1 + face.corners.count);
        extend(bounds, geometry::bounds_of(part_of(source.level.corners, face.corners)));
    }
    return bounds;
}

}  // namespace levelc::bsp
