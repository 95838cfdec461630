// CSG without replaying it. The state of a point is decided by the last operand that holds it, so a question about one
// place needs only the pieces whose bounds reach there, and the time grows in step with the level's size.
//
// A face is part of the final surface where its own operand made it and no later one undid it:
//
//     before its operand    both sides were rock (for a subtraction) or both open (for an addition)
//     after it              nothing is added on its open side, and nothing subtracted on its solid side
//
// Each test clips the face by convex pieces and asks what lies directly on one side of it. That is how faces on one
// plane are told apart without moving any point off the plane.
//
//       open side  ^
//     -------------+======+-------      = is covered on the solid side by the piece,
//       solid side | piece|               but not on the open side
//                  +------+
//
// Invariants: `pieces_` is in the operands' order, so a larger index is never earlier; the pieces of one operand do
// not overlap; and nearly coplanar faces have been welded, so that `tolerance::touch` tells touching from crossing.
#include "plugins/unreal/csg/world.hpp"

#include "plugins/unreal/csg/partition.hpp"
#include "plugins/unreal/csg/solids.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::csg {
namespace {

/// Rock farther than this from every room is not needed to seal it.
constexpr double seal_depth = 4;

/// A fragment with more pieces near it is halved first, so that a floor under many pillars is not quadratic.
constexpr std::size_t crowd = 48;

bool lies_outside(Points winding, const Vec3& side, const Plane& plane) {
    const Side where = geometry::side_of(winding, plane, tolerance::touch);
    return where == Side::front || (where == Side::on && dot(side, plane.normal) > 0);
}

/// Takes out of `parts`, and returns, what has the solid directly on the given side of it.
std::vector<Winding> take_covered(std::vector<Winding>& parts, const Vec3& side, const Polyhedron& solid,
                                  CsgState& state) {
    std::vector<Winding> covered, rest;
    for (Winding& part : parts) {
        state.spend(solid.facets.size());
        if (std::ranges::any_of(solid.facets,
                                [&](const Facet& facet) { return lies_outside(part, side, facet.plane); }))
            continue;
        const std::size_t rest_before = rest.size();
        Winding inside = part, front, back;
        for (const Facet& facet : solid.facets) {
            if (lies_outside(inside, side, facet.plane)) {
                inside.clear();
                break;
            }
            if (geometry::side_of(inside, facet.plane, tolerance::touch) == Side::both) {
                geometry::split(inside, facet.plane, front, back);
                state.spend(CsgState::steps_per_cell / 10);
                rest.push_back(front);
                inside.swap(back);
            }
        }
        if (inside.empty()) {
            rest.resize(rest_before);  // the planes cut it, but the solid does not
        } else {
            covered.push_back(std::move(inside));
            part.clear();
        }
    }
    if (!covered.empty()) {
        std::erase_if(parts, [](const Winding& part) { return part.empty(); });
        std::ranges::move(rest, std::back_inserter(parts));
    }
    return covered;
}

/// Calls `visit(fragment, near)` for the fragment or, if `find_near` finds a crowd, for smaller parts of it.
template <class FindNear, class Visit>
void in_uncrowded_parts(Fragment whole, const FindNear& find_near, const Visit& visit) {
    constexpr double smallest = 256;
    std::vector<Fragment> pending;
    pending.push_back(std::move(whole));
    while (!pending.empty()) {
        const Fragment fragment = std::move(pending.back());
        pending.pop_back();
        const Box box = geometry::bounds_of(fragment.winding);
        const std::vector<Index> near = find_near(box);
        const std::size_t axis = geometry::major_axis(box.max - box.min);
        if (near.size() <= crowd || box.max[axis] - box.min[axis] < smallest) {
            visit(fragment, near);
            continue;
        }
        Fragment front = fragment, back = fragment;
        geometry::split(fragment.winding, axial_plane(axis, 1, std::round(centre(box)[axis] / 64) * 64), front.winding,
                        back.winding);
        pending.push_back(std::move(front));
        pending.push_back(std::move(back));
    }
}

double area_of(std::span<const Winding> parts) {
    double total = 0;
    for (const Winding& part : parts)
        total += geometry::area(part);
    return total;
}

/// What of a rock cell is near enough to the rooms' surface to be worth keeping.
std::optional<Polyhedron> trimmed_rock(const Polyhedron& cell, const FragmentIndex& surface, double thickness,
                                       CsgState& state) {
    Box near;
    const Box reach = padded(cell.bounds, seal_depth);
    surface.tree.each_overlapping(reach, [&](Index fragment) {
        state.spend(cell.facets.size());
        if (Winding part = surface.fragments[fragment].winding; keep_inside(part, cell, seal_depth))
            extend(near, geometry::bounds_of(part));
    });
    if (is_empty(near))
        return std::nullopt;
    std::vector<Facet> sides = cell.facets;
    add_box_sides(sides, whole_box(near, thickness));
    return enclose(sides, state);
}

}  // namespace

World::World(std::vector<Operand> operands, CsgState& state) : state_(state) {
    std::vector<Box> boxes;
    for (Operand& operand : operands) {
        const bool adds = operand.operation != Operation::subtract;
        for (Polyhedron& solid : operand.pieces) {
            boxes.push_back(solid.bounds);
            pieces_.push_back({std::move(solid), static_cast<Index>(operations_.size()), adds});
            begins_solid_ = begins_solid_ || !adds;
        }
        operations_.push_back(operand.operation);
    }
    tree_ = geometry::BoxTree(boxes);
}

std::vector<Index> World::pieces_near(const Box& box) const {
    std::vector<Index> near = tree_.overlapping(padded(box, tolerance::touch));
    state_.spend(4 * near.size());
    return near;
}

bool World::is_carved(const Vec3& point, Index first, double margin) const {
    return std::ranges::any_of(pieces_near({point, point}), [&](Index i) {
        return !pieces_[i].adds && pieces_[i].operand >= first && geometry::contains(pieces_[i].solid, point, margin);
    });
}

bool World::is_uncarved(const Vec3& point) const {
    // A point between two rooms is on the surface of both, so it takes a look all around to tell.
    const auto is_rock_toward = [&](const Vec3& step) { return !is_carved(point + step, 0, tolerance::touch); };
    constexpr double d = 0.25;
    constexpr std::array<Vec3, 6> steps = {{{d, 0, 0}, {-d, 0, 0}, {0, d, 0}, {0, -d, 0}, {0, 0, d}, {0, 0, -d}}};
    return begins_solid_ && std::ranges::any_of(steps, is_rock_toward);
}

bool World::is_solid(const Vec3& point) const {
    const std::vector<Index> near = pieces_near({point, point});
    const auto last = std::find_if(near.rbegin(), near.rend(), [&](Index i) {
        return geometry::contains(pieces_[i].solid, point, tolerance::touch / 2);
    });
    return last != near.rend() ? pieces_[*last].adds : begins_solid_;
}

std::vector<Polyhedron> World::open_cells(std::vector<Fragment> cuts) const {
    Box bounds;
    for (const Piece& piece : pieces_) {
        extend(bounds, piece.solid.bounds);
        std::vector<Fragment> facets;
        facets.reserve(piece.solid.facets.size());
        for (const Facet& facet : piece.solid.facets)
            facets.push_back({facet.plane, facet.winding, facet.tag});
        add_visible(cuts, piece.operand, std::move(facets));
    }
    if (pieces_.empty())
        return {};
    const auto is_open = [&](const Vec3& point) { return !is_solid(point); };
    return solid_cells(geometry::box_polyhedron(whole_box(bounds, 1)), std::move(cuts), is_open, state_);
}

/// The surface of the union of these pieces, which are in ascending order.
std::vector<Fragment> World::carved_surface(std::span<const Index> cutters) const {
    LEVELC_ASSERT(std::ranges::is_sorted(cutters));
    const auto cutters_near = [&](const Box& box) {
        std::vector<Index> near = pieces_near(box);
        std::erase_if(near, [&](Index i) { return !std::ranges::binary_search(cutters, i); });
        return near;
    };
    std::vector<Fragment> surface;
    for (const Index own : cutters) {
        const auto add_uncovered = [&](const Fragment& fragment, std::span<const Index> near) {
            std::vector<Winding> parts{fragment.winding};
            for (const Index other : near)
                if (other != own)
                    take_covered(parts, fragment.plane.normal, pieces_[other].solid, state_);
            for (Winding& part : parts)
                surface.push_back({fragment.plane, std::move(part), fragment.anchor});
        };
        for (const Facet& facet : pieces_[own].solid.facets)
            in_uncrowded_parts({facet.plane, facet.winding, facet.tag}, cutters_near, add_uncovered);
    }
    return surface;
}

std::vector<Polyhedron> World::rock(double thickness) const {
    LEVELC_ASSERT(thickness >= seal_depth);
    std::vector<Index> cutters;
    Box bounds;
    for (Index i = 0; i < pieces_.size(); ++i) {
        if (!pieces_[i].adds) {
            cutters.push_back(i);
            extend(bounds, pieces_[i].solid.bounds);
        }
    }
    if (cutters.empty())
        return {};
    const FragmentIndex surface(carved_surface(cutters));
    const auto is_rock = [&](const Vec3& point) { return !is_carved(point, 0, tolerance::touch / 2); };
    std::vector<Polyhedron> cells;
    for (const Polyhedron& cell :
         solid_cells(geometry::box_polyhedron(whole_box(bounds, thickness)), surface.fragments, is_rock, state_))
        if (auto kept = trimmed_rock(cell, surface, thickness, state_))
            cells.push_back(std::move(*kept));
    return cells;
}

std::vector<Polyhedron> World::remains(std::span<const Polyhedron> pieces, Index first) const {
    const auto is_left = [&](const Vec3& point) { return !is_carved(point, first, tolerance::touch / 2); };
    std::vector<Polyhedron> cells;
    for (const Polyhedron& piece : pieces) {
        std::vector<Index> cutters = pieces_near(piece.bounds);
        std::erase_if(cutters, [&](Index i) { return pieces_[i].adds || pieces_[i].operand < first; });
        std::ranges::move(solid_cells(piece, carved_surface(cutters), is_left, state_), std::back_inserter(cells));
    }
    return cells;
}

/// Those areas of `parts` that touched solid space, or empty space if not `solid`, on the side that `side` points to,
/// just before the brush `operand` was applied. `near` lists the pieces that may touch them.
std::vector<Winding> World::where_state_was(bool solid, Index operand, std::vector<Winding> parts, const Vec3& side,
                                            std::span<const Index> near) const {
    LEVELC_ASSERT(std::ranges::is_sorted(near));
    std::vector<Winding> found;
    for (std::size_t i = near.size(); i-- > 0;) {
        const Piece& piece = pieces_[near[i]];
        if (piece.operand >= operand)
            continue;
        std::vector<Winding> covered = take_covered(parts, side, piece.solid, state_);
        if (piece.adds == solid)
            std::ranges::move(covered, std::back_inserter(found));
    }
    if (begins_solid_ == solid)
        std::ranges::move(parts, std::back_inserter(found));
    return found;
}

bool World::add_visible_parts(std::vector<Fragment>& visible, Index operand, const Fragment& fragment,
                              std::span<const Index> near) const {
    const Vec3 open_side = fragment.plane.normal, solid_side = -open_side;
    std::vector<Winding> parts{fragment.winding};
    for (const Index i : near) {
        const Piece& piece = pieces_[i];
        if (piece.operand >= operand)  // its own pieces too, which removes the facets between them
            take_covered(parts, piece.adds ? open_side : solid_side, piece.solid, state_);
        if (piece.operand > operand && operations_[piece.operand] == Operation::inlay)
            take_covered(parts, solid_side, piece.solid, state_);
    }

    // A face is new only where both sides were rock before a subtraction, or air before an addition.
    const bool was_solid = operations_[operand] == Operation::subtract;
    bool yields = false;
    for (Winding& part : parts) {
        std::vector<Winding> left = where_state_was(was_solid, operand, {part}, open_side, near);
        if (operations_[operand] != Operation::inlay) {
            const double exposed = area_of(left);
            left = where_state_was(was_solid, operand, std::move(left), solid_side, near);
            yields = yields || area_of(left) < exposed - 1;
        }
        if (!left.empty() && area_of(left) > geometry::area(part) - tolerance::touch)
            left = {std::move(part)};  // it was only cut up
        for (Winding& each : left)
            visible.push_back(
                {fragment.plane, std::move(each), fragment.anchor, fragment.paint, fragment.filler, operand});
    }
    return yields;
}

bool World::add_visible(std::vector<Fragment>& visible, Index operand, std::vector<Fragment> facets) const {
    LEVELC_ASSERT(operand < operations_.size());
    bool yields = false;
    const auto find_near = [&](const Box& box) { return pieces_near(box); };
    const auto add_parts = [&](const Fragment& fragment, std::span<const Index> near) {
        yields = add_visible_parts(visible, operand, fragment, near) || yields;
    };
    const bool faces_in = operations_[operand] == Operation::subtract;
    for (Fragment& facet : facets)
        in_uncrowded_parts(faces_in ? reversed(std::move(facet)) : std::move(facet), find_near, add_parts);
    return yields;
}

}  // namespace levelc::csg
