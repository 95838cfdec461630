// Ordered adding and subtracting. Nothing is rebuilt step by step: each answer looks only at the brushes nearby.
#pragma once

#include "plugins/unreal/csg/csg_state.hpp"

namespace levelc::csg {

enum class Operation : std::uint8_t {
    subtract,
    add,    // where a face of it lies flush on an earlier one, the earlier is seen, as with a subtraction
    inlay,  // adds too, but there its own face is seen
};

struct Operand {
    Operation operation = Operation::add;
    std::vector<Polyhedron> pieces{};
};

class World {
public:
    /// The world begins as endless rock if any operand subtracts, and otherwise as nothing.
    World(std::vector<Operand> operands, CsgState& state);

    /// Whether the point lies in rock that nothing has been subtracted from, or on its surface.
    bool is_uncarved(const Vec3& point) const;

    /// Whether the last operand that holds the point adds; if none does, whether the world began as rock.
    bool is_solid(const Vec3& point) const;

    /// Convex cells that fill the open space, cut so that none of `cuts` passes through one.
    std::vector<Polyhedron> open_cells(std::vector<Fragment> cuts) const;

    /// The rock within about `thickness` of all that is subtracted, which seals it.
    std::vector<Polyhedron> rock(double thickness) const;

    /// What the subtractions from operand `first` on leave of the pieces. One that none cuts stays whole.
    std::vector<Polyhedron> remains(std::span<const Polyhedron> pieces, Index first) const;

    /// Appends, facing into the open, the parts of an operand's facets that are seen in the end.
    /// Returns whether an earlier face, flush with one of them, is seen in its place.
    bool add_visible(std::vector<Fragment>& visible, Index operand, std::vector<Fragment> facets) const;

private:
    struct Piece {
        Polyhedron solid;
        Index operand = 0;
        bool adds = true;
    };

    std::vector<Index> pieces_near(const Box& box) const;
    bool is_carved(const Vec3& point, Index first, double margin) const;
    std::vector<Fragment> carved_surface(std::span<const Index> cutters) const;
    std::vector<Winding> where_state_was(bool solid, Index operand, std::vector<Winding> parts, const Vec3& side,
                                         std::span<const Index> near) const;
    bool add_visible_parts(std::vector<Fragment>& visible, Index operand, const Fragment& fragment,
                           std::span<const Index> near) const;

    CsgState& state_;
    std::vector<Operation> operations_;
    std::vector<Piece> pieces_;  // in the operands' order
    geometry::BoxTree tree_;
    bool begins_solid_ = false;
};

}  // namespace levelc::csg
