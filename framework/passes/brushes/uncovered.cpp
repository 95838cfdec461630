// Constructive solid geometry, one face at a time. A convex neighbour covers a convex region of a face, so cutting
// along the neighbour's planes in turn leaves convex pieces:
//
//     +-----------+        +---+-------+
//     |   +---+   |        |   +---+---+
//     |   |   |   |   ->   |   |   |   |
//     |   +---+   |        |   +---+   |
//     +-----------+        +---+---+---+
//
// The pieces of a face never overlap, and of two faces in one place at most one gives way. Where a tolerance or a limit
// decides, the face keeps the area: too much surface costs triangles, but too little is a hole.
#include "framework/passes/brushes/uncovered.hpp"

#include "framework/geometry/scratch.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/parallel.hpp>

#include <tuple>

namespace levelc::passes {
namespace {

using geometry::Side;
using geometry::Winding;
namespace tolerance = geometry::tolerance;

/// A face that is cut finer than this stays as it is: going on would take time with the square of the pieces.
constexpr std::size_t most_exposed_pieces = 4096;

/// Each cut runs right across its piece, so a face whose neighbours have more sides than this is halved first.
constexpr std::size_t most_sides_against_a_part = 192;

struct Neighbour {
    const Solid* solid;
    std::span<const Face> faces;
};

/// One side of the region that a neighbour covers.
struct Bound {
    Plane plane;
    double epsilon;
};

bool buries(const Solid& solid, const Solid& other) {
    return solid.hides || (solid.medium != Medium::distinct && solid.medium == other.medium);
}

/// The same whichever face asks, so that two faces never both give way.
bool share_a_plane(const geometry::Facet& a, const geometry::Facet& b) {
    return geometry::side_of(a.winding, b.plane, tolerance::coplanar) == Side::on ||
           geometry::side_of(b.winding, a.plane, tolerance::coplanar) == Side::on;
}

/// Of two faces in one place: a drawn one beats a tool face, a wall beats what is seen through, else the later wins.
bool overrules(const Face& winner, const Face& loser) {
    const auto rank = [](const Face& face) {
        return std::tuple(face.drawn, face.kept, face.solid->hides, face.solid->brush);
    };
    const bool leaves_no_gap = buries(*winner.solid, *loser.solid) || !loser.drawn ||
                               winner.source->material == loser.source->material || winner.look == Look::opaque;
    // What bounds solid space must be replaced by something that does too.
    const bool is_as_solid = winner.solid->hides || !(loser.solid->hides || loser.solid->seals);
    return leaves_no_gap && is_as_solid && !winner.uncut && rank(winner) > rank(loser);
}

bool touch(const Face& a, const Face& b) {
    return geometry::side_of(a.facet->winding, b.facet->plane, tolerance::contact) == Side::on;
}

/// Where two brushes of one fence butt against each other, the fence just goes on.
bool is_joint(const Face& a, const Face& b) {
    return a.solid->is_fence && b.solid->is_fence && a.source->material == b.source->material && touch(a, b);
}

enum class Covering : std::uint8_t {
    nothing,
    buried,     // solid is in front, so the face could stay there unseen
    contested,  // the face would show there, fighting another or walling off a liquid
};

/// Finds the planes that cut out what the neighbour covers of the face. With no plane, that is all of it.
Covering covered_region(const Face& face, const Neighbour& neighbour, std::vector<Bound>& bounds) {
    bounds.clear();
    bool covers = buries(*neighbour.solid, *face.solid), would_show = !neighbour.solid->hides;
    for (const Face& other : neighbour.faces) {
        Bound bound{other.facet->plane, tolerance::contact};
        const double facing = dot(bound.plane.normal, face.facet->plane.normal);
        if (facing > tolerance::parallel_cosine && share_a_plane(*face.facet, *other.facet)) {
            if (!overrules(other, face))
                return Covering::nothing;
            covers = would_show = true;
            continue;
        }
        if (facing < -tolerance::parallel_cosine) {
            covers = covers || is_joint(face, other);
            would_show = would_show || (face.two_sided && touch(face, other));
            bound = {{bound.plane.normal, bound.plane.distance + tolerance::contact}, tolerance::fine_cut};
        } else if (facing > 0.5) {
            // A wide tolerance would take a wide strip from a face that emerges at a shallow angle.
            bound.epsilon = facing > tolerance::parallel_cosine ? tolerance::fine_cut : tolerance::on_plane;
        }

        const Side side = geometry::side_of(face.facet->winding, bound.plane, bound.epsilon);
        if (side == Side::front || side == Side::on)
            return Covering::nothing;
        if (side == Side::both)
            bounds.push_back(bound);
    }
    return !covers ? Covering::nothing : would_show ? Covering::contested : Covering::buried;
}

/// Appends what is left of the piece, and returns true, if the region takes any of it.
bool cut_away(geometry::Points piece, std::span<const Bound> region, std::vector<Winding>& left) {
    for (const Bound& bound : region)
        if (const Side side = geometry::side_of(piece, bound.plane, bound.epsilon);
            side == Side::front || side == Side::on)
            return false;
    const std::size_t before = left.size();
    thread_local auto& inside = geometry::scratch<Winding>();
    thread_local auto& back = geometry::scratch<Winding>();
    for (const Bound& bound : region) {
        const Side side = geometry::side_of(piece, bound.plane, bound.epsilon);
        if (side == Side::front || side == Side::on) {
            left.resize(before);
            return false;
        }
        if (side == Side::both) {
            geometry::split(piece, bound.plane, left.emplace_back(), back, bound.epsilon);
            std::swap(inside, back);
            piece = inside;
        }
    }
    return true;
}

void subtract_region(const Winding& whole, std::span<const Bound> region, Remains& remains) {
    thread_local auto& left = geometry::scratch<std::vector<Winding>>();
    left.clear();
    if (region.empty()) {
        remains.emplace();
    } else if (!remains) {
        if (cut_away(whole, region, left))
            remains.emplace(std::move_iterator(left.begin()), std::move_iterator(left.end()));
    } else if (remains->size() < most_exposed_pieces) {
        std::erase_if(*remains, [&](const Winding& piece) { return cut_away(piece, region, left); });
        remains->insert(remains->end(), std::move_iterator(left.begin()), std::move_iterator(left.end()));
    }
}

/// What covers any of a winding overlaps this box. Most neighbours only touch an edge, and miss it.
Box reach_of(const Winding& winding, const Vec3& normal) {
    Box box = geometry::bounds_of(winding);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double margin = std::abs(normal[axis]) > 0.9 ? tolerance::contact : -tolerance::fine_cut;
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}

/// The neighbours that seal come first.
Uncovered cut_by_each(const Face& face, const Winding& part, std::span<const Neighbour> neighbours) {
    thread_local auto& region = geometry::scratch<std::vector<Bound>>();
    Uncovered left;
    bool sealing_is_known = !face.solid->seals;
    const Box reach = reach_of(part, face.facet->plane.normal);
    for (const Neighbour& neighbour : neighbours) {
        if (!overlap(reach, neighbour.solid->shape.bounds))
            continue;
        const Covering covering = covered_region(face, neighbour, region);
        if (covering == Covering::nothing)
            continue;
        left.contested = left.contested || covering == Covering::contested;
        if (!neighbour.solid->seals && !std::exchange(sealing_is_known, true))
            left.sealing = left.open ? left.open : Remains({part});
        subtract_region(part, region, left.open);
        if (left.open && left.open->empty())
            break;
    }
    return left;
}

std::vector<Neighbour> within_reach(const Face& face, const Winding& part, std::span<const Neighbour> neighbours) {
    const Box reach = reach_of(part, face.facet->plane.normal);
    std::vector<Neighbour> near;
    std::ranges::copy_if(neighbours, std::back_inserter(near),
                         [&](const Neighbour& each) { return overlap(reach, each.solid->shape.bounds); });
    return near;
}

bool are_a_crowd(std::span<const Neighbour> neighbours) {
    std::size_t sides = 0;
    for (const Neighbour& neighbour : neighbours)
        sides += neighbour.faces.size();
    return neighbours.size() > 2 && sides > most_sides_against_a_part;
}

/// Across the way in which the neighbours are most spread out over the part.
Plane plane_between(const Winding& part, std::span<const Neighbour> neighbours) {
    const Box own = geometry::bounds_of(part);
    Box centres;
    for (const Neighbour& neighbour : neighbours) {
        Vec3 point = centre(neighbour.solid->shape.bounds);
        for (std::size_t axis = 0; axis < 3; ++axis)
            point[axis] = std::clamp(point[axis], own.min[axis], own.max[axis]);
        extend(centres, point);
    }
    const std::size_t axis = geometry::major_axis(centres.max - centres.min);
    // The odd offset keeps the cut away from the coordinates that mappers use.
    Plane plane{.distance = std::floor(centre(centres)[axis]) + 0.40625};
    plane.normal[axis] = 1;
    return plane;
}

/// The remains of a winding, from those of its halves.
Remains joined(Remains front, Remains back, const std::array<Winding, 2>& halves) {
    if (!front && !back)
        return std::nullopt;
    std::vector<Winding> pieces = front ? std::move(*front) : std::vector<Winding>(1, halves[0]);
    if (back)
        std::ranges::move(*back, std::back_inserter(pieces));
    else
        pieces.push_back(halves[1]);
    return pieces;
}

/// Halving keeps the work in step with the neighbours, and the pieces of a yard's floor near what cut them.
Uncovered uncover_part(const Face& face, const Winding& part, std::span<const Neighbour> neighbours) {
    if (!are_a_crowd(neighbours))
        return cut_by_each(face, part, neighbours);
    const std::vector<Neighbour> near = within_reach(face, part, neighbours);
    std::array<Winding, 2> halves;
    if (!are_a_crowd(near) ||
        geometry::split(part, plane_between(part, near), halves[0], halves[1], tolerance::slot) != Side::both)
        return cut_by_each(face, part, near);
    const std::array shares{within_reach(face, halves[0], near), within_reach(face, halves[1], near)};
    if (std::max(shares[0].size(), shares[1].size()) == near.size() ||
        2 * (shares[0].size() + shares[1].size()) > 3 * near.size())
        return cut_by_each(face, part, near);

    Uncovered front = uncover_part(face, halves[0], shares[0]), back = uncover_part(face, halves[1], shares[1]);
    Uncovered whole{.contested = front.contested || back.contested};
    if (front.sealing || back.sealing)
        whole.sealing =
            joined(front.sealing ? front.sealing : front.open, back.sealing ? back.sealing : back.open, halves);
    whole.open = joined(std::move(front.open), std::move(back.open), halves);
    return whole;
}

}  // namespace

geometry::BoxTree tree_of(std::span<const Solid> solids) {
    std::vector<Box> bounds(solids.size());
    std::ranges::transform(solids, bounds.begin(), [](const Solid& solid) { return solid.shape.bounds; });
    return geometry::BoxTree(bounds);
}

std::optional<std::vector<Uncovered>> uncover_faces(std::span<const Face> faces, std::span<const Solid> solids,
                                                    const geometry::BoxTree& tree, unsigned jobs) {
    const std::vector<std::size_t> first_face = first_faces(solids);
    LEVELC_ASSERT(first_face.back() == faces.size());

    // The totals do not depend on the threads' timing, so neither does giving up.
    std::atomic<std::size_t> overlaps = 0, pieces = 0;
    const auto is_too_tangled = [&] {
        return overlaps > 2'000'000 + 200 * solids.size() || pieces > 100'000 + 8 * faces.size();
    };
    std::vector<Uncovered> uncovered(faces.size());
    parallel_for(solids.size(), jobs, 32, [&](std::size_t i) {
        if (is_too_tangled())
            return;
        thread_local auto& neighbours = geometry::scratch<std::vector<Neighbour>>();
        neighbours.clear();
        std::size_t found = 0, left = 0;
        tree.each_overlapping(padded(solids[i].shape.bounds, tolerance::contact), [&](Index other) {
            ++found;
            if (other != i && solids[other].model == solids[i].model)
                neighbours.push_back(
                    {&solids[other], faces.subspan(first_face[other], solids[other].shape.facets.size())});
        });
        std::ranges::sort(neighbours, {},
                          [](const Neighbour& each) { return std::pair(!each.solid->seals, each.solid); });
        for (std::size_t f = first_face[i]; f < first_face[i + 1]; ++f) {
            if (!faces[f].uncut && (faces[f].kept || solids[i].hides || solids[i].seals))
                uncovered[f] = uncover_part(faces[f], faces[f].facet->winding, neighbours);
            left += pieces_of(faces[f], uncovered[f].open).size();
        }
        overlaps += found;
        pieces += left;
    });
    return is_too_tangled() ? std::nullopt : std::optional(std::move(uncovered));
}

std::vector<Remains> whole_faces(const CutSolids& level, std::span<const char> is_see_through, unsigned jobs) {
    LEVELC_ASSERT(is_see_through.size() == level.solids.size());
    const std::vector<std::size_t> first_face = first_faces(level.solids);
    std::vector<Box> boxes(level.solids.size());
    for (std::size_t i = 0; i < boxes.size(); ++i)
        if (is_see_through[i] != 0)
            boxes[i] = level.solids[i].shape.bounds;
    const geometry::BoxTree see_through(boxes);

    std::vector<Remains> wholes(level.faces.size());
    parallel_for(wholes.size(), jobs, 1024, [&](std::size_t i) {
        const Face& face = level.faces[i];
        if (!face.kept || !face.remains || face.remains->empty())
            return;
        std::vector<Neighbour> rivals;
        thread_local auto& region = geometry::scratch<std::vector<Bound>>();
        const geometry::BoxTree& suspects = level.uncovered[i].contested ? level.tree : see_through;
        suspects.each_overlapping(reach_of(face.facet->winding, face.facet->plane.normal), [&](Index other) {
            const Solid& solid = level.solids[other];
            const Neighbour neighbour{&solid, level.faces.subspan(first_face[other], solid.shape.facets.size())};
            if (&solid != face.solid && solid.model == face.solid->model &&
                (is_see_through[other] != 0 || covered_region(face, neighbour, region) == Covering::contested))
                rivals.push_back(neighbour);
        });
        std::ranges::sort(rivals, {}, &Neighbour::solid);
        wholes[i] = uncover_part(face, face.facet->winding, rivals).open;
    });
    return wholes;
}

}  // namespace levelc::passes
