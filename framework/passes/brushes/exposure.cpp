#include "framework/passes/brushes/exposure.hpp"

#include <levelc/parallel.hpp>

#include <tuple>

namespace levelc::passes {
namespace {

using geometry::Side;
using geometry::Winding;
namespace tolerance = geometry::tolerance;

/// A face that is cut finer than this stays as it is: going on would take time with the square of the pieces.
constexpr std::size_t most_exposed_pieces = 4096;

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

/// Where two brushes of one fence butt against each other, the fence just goes on.
bool is_joint(const Face& a, const Face& b) {
    return a.solid->is_fence && b.solid->is_fence && a.source->material == b.source->material &&
           geometry::side_of(a.facet->winding, b.facet->plane, tolerance::contact) == Side::on;
}

/// The planes that cut out what the neighbour covers of the face. False if it covers nothing.
bool covered_region(const Face& face, const Neighbour& neighbour, std::vector<Bound>& bounds) {
    bounds.clear();
    bool covers = buries(*neighbour.solid, *face.solid);
    for (const Face& other : neighbour.faces) {
        Bound bound{other.facet->plane, tolerance::contact};
        const double facing = dot(bound.plane.normal, face.facet->plane.normal);
        if (facing > tolerance::parallel_cosine && share_a_plane(*face.facet, *other.facet)) {
            if (!overrules(other, face))
                return false;
            covers = true;
            continue;
        }
        if (facing < -tolerance::parallel_cosine) {
            covers = covers || is_joint(face, other);
            bound = {{bound.plane.normal, bound.plane.distance + tolerance::contact}, tolerance::fine_cut};
        } else if (facing > 0.5) {
            // A wide tolerance would take a wide strip from a face that emerges at a shallow angle.
            bound.epsilon = facing > tolerance::parallel_cosine ? tolerance::fine_cut : tolerance::on_plane;
        }

        const Side side = geometry::side_of(face.facet->winding, bound.plane, bound.epsilon);
        if (side == Side::front || side == Side::on)
            return false;
        if (side == Side::both)
            bounds.push_back(bound);
    }
    return covers;
}

/// Appends what is left of the piece, and returns true, if the region takes any of it.
bool cut_away(geometry::Points piece, std::span<const Bound> region, std::vector<Winding>& left) {
    for (const Bound& bound : region)
        if (const Side side = geometry::side_of(piece, bound.plane, bound.epsilon);
            side == Side::front || side == Side::on)
            return false;
    const std::size_t before = left.size();
    Winding inside, front, back;
    for (const Bound& bound : region) {
        const Side side = geometry::side_of(piece, bound.plane, bound.epsilon);
        if (side == Side::front || side == Side::on) {
            left.resize(before);
            return false;
        }
        if (side == Side::both) {
            geometry::split(piece, bound.plane, front, back, bound.epsilon);
            left.push_back(std::exchange(front, {}));
            std::swap(inside, back);
            piece = inside;
        }
    }
    return true;
}

void subtract_region(const Face& face, std::span<const Bound> region, Remains& remains) {
    std::vector<Winding> left;
    if (!remains) {
        if (cut_away(face.facet->winding, region, left))
            remains = std::move(left);
    } else if (remains->size() < most_exposed_pieces) {
        std::erase_if(*remains, [&](const Winding& piece) { return cut_away(piece, region, left); });
        std::ranges::move(left, std::back_inserter(*remains));
    }
}

/// What covers any of a facet overlaps this box. Most neighbours only touch an edge, and miss it.
Box reach_of(const geometry::Facet& facet) {
    Box box = geometry::bounds_of(facet.winding);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double margin = std::abs(facet.plane.normal[axis]) > 0.9 ? tolerance::contact : -tolerance::fine_cut;
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}

/// The neighbours that seal come first.
Exposure expose_face(const Face& face, std::span<const Neighbour> neighbours, std::vector<Bound>& region) {
    Exposure exposure;
    bool sealing_is_known = !face.solid->seals;
    const Box reach = reach_of(*face.facet);
    for (const Neighbour& neighbour : neighbours) {
        if (!overlap(reach, neighbour.solid->shape.bounds) || !covered_region(face, neighbour, region))
            continue;
        if (!neighbour.solid->seals && !std::exchange(sealing_is_known, true))
            exposure.sealing = exposure.open ? exposure.open : Remains({face.facet->winding});
        if (region.empty())
            exposure.open.emplace();
        else
            subtract_region(face, region, exposure.open);
        if (exposure.open && exposure.open->empty())
            break;
    }
    return exposure;
}

}  // namespace

std::optional<std::vector<Exposure>> expose_faces(std::span<const Face> faces, std::span<const Solid> solids,
                                                  const geometry::BoxTree& tree, unsigned jobs) {
    const std::vector<std::size_t> first_face = first_faces(solids);

    // The totals do not depend on the threads' timing, so neither does giving up.
    std::atomic<std::size_t> overlaps = 0, pieces = 0;
    const auto is_too_tangled = [&] {
        return overlaps > 2'000'000 + 200 * solids.size() || pieces > 100'000 + 8 * faces.size();
    };
    std::vector<Exposure> exposures(faces.size());
    parallel_for(solids.size(), jobs, 32, [&](std::size_t i) {
        if (is_too_tangled())
            return;
        std::vector<Neighbour> neighbours;
        std::size_t found = 0, left = 0;
        tree.each_overlapping(padded(solids[i].shape.bounds, tolerance::contact), [&](Index other) {
            ++found;
            if (other != i && solids[other].model == solids[i].model)
                neighbours.push_back(
                    {&solids[other], faces.subspan(first_face[other], solids[other].shape.facets.size())});
        });
        std::ranges::sort(neighbours, {},
                          [](const Neighbour& each) { return std::pair(!each.solid->seals, each.solid); });
        std::vector<Bound> region;
        for (std::size_t f = first_face[i]; f < first_face[i + 1]; ++f) {
            if (!faces[f].uncut && (faces[f].kept || solids[i].hides || solids[i].seals))
                exposures[f] = expose_face(faces[f], neighbours, region);
            left += pieces_of(faces[f], exposures[f].open).size();
        }
        overlaps += found;
        pieces += left;
    });
    return is_too_tangled() ? std::nullopt : std::optional(std::move(exposures));
}

}  // namespace levelc::passes
