// Walks down the trees of Quake and Half-Life, whose leaves are convex regions with one filling each.
#pragma once

#include "plugins/quake/bsp/source.hpp"

#include <levelc/geometry/partition.hpp>
#include <levelc/geometry/polyhedron.hpp>

namespace levelc::bsp {

/// Planes are stored as floats, so a corner this near one was meant to lie on it. In map units.
inline constexpr double on_stored_plane = 2e-3;

struct Tree {
    std::span<const Node> nodes;
    Link root;
    const Allowance* steps;
};

constexpr bool stops_player(Filling filling) { return filling == Filling::solid || filling == Filling::sky; }

/// Twice the area over the perimeter, which for a strip is its width.
inline double width_of(geometry::Points polygon) { return 2 * geometry::area(polygon) / geometry::perimeter(polygon); }

struct LeafCell {
    Filling filling = Filling::empty;
    geometry::Polyhedron shape{};
};

/// Within `bounds`: the leaves that are empty, or with `filled` all the others.
std::vector<LeafCell> cells_of(const Tree& tree, const Box& bounds, bool filled);

/// All that a model's faces and its stored bounds reach.
Box bounds_of(const Model& model, const Source& source);

/// Calls `visit(filling, piece)` for each piece of a polygon until that returns false, and then returns false too. A
/// piece that lies on a node's plane goes to the side that `normal` points to.
template <class Visit>
bool each_piece(const Tree& tree, geometry::Points polygon, const Vec3& normal, const Visit& visit) {
    using geometry::Side;
    std::size_t steps = 0;
    Link at = tree.root;
    for (; at >= 0; steps += polygon.size()) {
        const Node& node = tree.nodes[at];
        const Side side = geometry::side_of(polygon, node.plane, on_stored_plane);
        if (side == Side::both) {
            constexpr std::size_t steps_of_a_cut = 32;
            tree.steps->spend(steps + steps_of_a_cut);
            const geometry::LentHalves halves(polygon, node.plane, on_stored_plane);
            return each_piece({tree.nodes, node.front, tree.steps}, halves.front(), normal, visit) &&
                   each_piece({tree.nodes, node.back, tree.steps}, halves.back(), normal, visit);
        }
        at = (side == Side::on ? dot(normal, node.plane.normal) > 0 : side == Side::front) ? node.front : node.back;
    }
    if (constexpr std::size_t worth_counting = 64; steps > worth_counting)
        tree.steps->spend(steps);
    return visit(filling_of(at), polygon);
}

}  // namespace levelc::bsp
