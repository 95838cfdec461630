// Pushes an edge that ends on a wall a little way into it. Surfaces that overlap cannot crack, so the wall's corners
// need not be added to that edge, nor its corners to the wall:
//
//       wall A | wall B              wall A | wall B
//     +--------o--------+          +- - - - | - - - - +
//     |      floor      |    ->    +--------+---------+
//     +-----------------+          |      floor       |
//
// One end is enough to take an edge off the line. A vertex moves only within its plane, only outwards, and only
// through solid. A move is kept only if the network then has fewer junctions, so none can cost a triangle.
#include "framework/passes/cover/tuck.hpp"

#include "framework/geometry/scratch.hpp"
#include "framework/passes/cover/options.hpp"

#include <levelc/contract.hpp>

namespace levelc::passes {
namespace {

/// How far an edge is tucked in, in map units: the first that fits.
constexpr std::array tuck_depths{1.0, least_tuck_depth};

Vec3 heading_of(const Edge& edge) { return normalized(edge.to - edge.from); }

Vec3 outward_of(const Network& network, Index edge) {
    return cross(heading_of(network.edges[edge]), network.regions[network.links[edge].region].outline.plane.normal);
}

bool meets_solid(Network& network, Index edge) {
    std::optional<bool>& known = network.meets_solid[edge];
    if (!known)
        known =
            meets_solid(network.regions[network.links[edge].region], network.edges[edge].from, network.edges[edge].to);
    return *known;
}

struct Move {
    Index vertex;
    Vec3 target;
};

void set_edge_ends(Network& network, Index vertex, const Vec3& position) {
    network.edges[vertex].from = network.edges[network.links[vertex].previous].to = position;
}

/// Whether the vertex's two edges only gain area, all of it buried. The test goes a little further than the move,
/// since an edge that ended up exactly on the far side of a thin wall would show there.
bool sweeps_only_solid(const Network& network, const Move& move) {
    const Region& region = network.regions[network.links[move.vertex].region];
    const Vec3 &before = network.edges[network.links[move.vertex].previous].from, &at = network.edges[move.vertex].from;
    const Vec3 &after = network.edges[move.vertex].to, step = move.target - at;
    const double further = std::min(length(step), tuck_depths[0]) / 2;
    const Vec3 trial = move.target + step * (further / length(step));
    for (const auto& swept : {std::array{before, trial, at}, std::array{at, trial, after}}) {
        const double height = 2 * dot(geometry::vector_area(swept), region.outline.plane.normal) /
                              std::max(length(swept[2] - swept[0]), length(trial - at));
        if (height < -geometry::tolerance::contact ||
            (height > geometry::tolerance::contact && !may_take_in(region, swept)))
            return false;
    }
    return region.space != nullptr;
}

enum class Outcome : std::uint8_t { moved, useless, blocked };

/// Makes all of the moves or none.
Outcome try_moves(Network& network, std::span<const Move> moves) {
    LEVELC_ASSERT(moves.size() <= 2);
    thread_local auto& affected = geometry::scratch<std::vector<Index>>();
    affected.clear();
    std::array<Vec3, 2> old{};
    for (std::size_t i = 0; i < moves.size(); ++i) {
        add_affected(network, moves[i].vertex, affected);
        add_affected(network, network.links[moves[i].vertex].previous, affected);
        old[i] = network.edges[moves[i].vertex].from;
        set_edge_ends(network, moves[i].vertex, moves[i].target);
    }
    const bool saves = junctions_saved(network, affected) > 0;
    for (std::size_t i = 0; i < moves.size(); ++i)
        set_edge_ends(network, moves[i].vertex, old[i]);
    if (!saves)
        return Outcome::useless;
    if (!std::ranges::all_of(moves, [&](const Move& move) { return sweeps_only_solid(network, move); }))
        return Outcome::blocked;
    for (const Move& move : moves) {
        const Network::Link& link = network.links[move.vertex];
        set_edge_ends(network, move.vertex, move.target);
        move_vertex(network.regions[link.region].outline, link.vertex, move.target);
    }
    recount(network, affected);
    return Outcome::moved;
}

/// Calls `attempt(depth)` until the solid is thick enough.
template <class Attempt>
bool at_some_depth(const Attempt& attempt) {
    for (const double depth : tuck_depths)
        if (const Outcome outcome = attempt(depth); outcome != Outcome::blocked)
            return outcome == Outcome::moved;
    return false;
}

/// Moves the vertex away from both of its edges.
bool tuck_corner(Network& network, Index vertex) {
    const Vec3 a = outward_of(network, network.links[vertex].previous), b = outward_of(network, vertex);
    const Vec3 mitre = (a + b) / std::max(1 + dot(a, b), 0.5);
    return dot(mitre, mitre) > 0.01 && at_some_depth([&](double depth) {
               return try_moves(network, std::array{Move{vertex, network.edges[vertex].from + mitre * depth}});
           });
}

/// Moves a vertex along one of its two edges, which lengthens that edge and takes the other one into its wall. The
/// lengthened edge may share a seam with a neighbour's edge, its partner, and must not gain a T-junction there. So the
/// vertex moves to where the partner ends, or the partner's end, its twin, moves along with it.
bool lengthen_edge(Network& network, Index vertex, bool at_its_end) {
    const Index previous = network.links[vertex].previous;
    const Index edge = at_its_end ? previous : vertex, freed = at_its_end ? vertex : previous;
    const Vec3 at = network.edges[vertex].from, heading = heading_of(network.edges[edge]) * (at_its_end ? 1 : -1);
    for (const Index partner : partners_of(network.seams, edge)) {
        const Index twin = at_its_end ? partner : network.links[partner].next;
        const Vec3 twin_at = network.edges[twin].from;
        const double ahead = dot(twin_at - at, heading);
        if (ahead < -geometry::tolerance::seam || network.is_drawn[partner] == 0 ||
            !form_a_seam(network.edges[edge], network.edges[partner]))
            continue;
        const bool is_ahead = ahead > geometry::tolerance::seam;
        if (is_ahead && try_moves(network, std::array{Move{vertex, twin_at}}) == Outcome::moved)
            return true;
        const Index twins_freed = at_its_end ? network.links[twin].previous : twin;
        if (network.links[twin].region == network.links[vertex].region ||
            !(is_ahead || has_junctions(network, freed)) || !meets_solid(network, twins_freed))
            continue;
        const auto move_both = [&](double depth) {
            const Vec3 target = twin_at + heading * depth;
            return try_moves(network, std::array{Move{vertex, target}, Move{twin, target}});
        };
        if (at_some_depth(move_both))
            return true;
    }
    return false;
}

/// Frees an edge whose ends cannot move, at the price of one new vertex.
void tuck_middle(Network& network, Index edge) {
    std::vector<Index> affected;
    add_affected(network, edge, affected);
    const Edge old = std::exchange(network.edges[edge], {});
    const int saved = junctions_saved(network, affected);
    network.edges[edge] = old;
    if (saved < 2)
        return;
    Region& region = network.regions[network.links[edge].region];
    const Vec3 middle = mix(old.from, old.to, 0.5), outward = outward_of(network, edge);
    for (const double depth : tuck_depths) {
        if (may_take_in(region, std::array{old.from, middle + outward * (1.5 * depth), old.to})) {
            insert_after(region.outline, network.links[edge].vertex, middle + outward * depth);
            network.edges[edge] = {};
            recount(network, affected);
            return;
        }
    }
}

void tuck_vertex(Network& network, Index vertex) {
    const Index previous = network.links[vertex].previous;
    if (!has_junctions(network, vertex) && !has_junctions(network, previous))
        return;
    const bool before_is_free = meets_solid(network, previous), after_is_free = meets_solid(network, vertex);
    const bool moved = (before_is_free && after_is_free && tuck_corner(network, vertex)) ||
                       (after_is_free && lengthen_edge(network, vertex, true));
    if (!moved && before_is_free)
        lengthen_edge(network, vertex, false);
}

}  // namespace

void tuck_edges(Network& network, const Districts& districts, unsigned jobs) {
    const auto is_inner = [&](Index edge) { return districts.is_inner[edge] != 0; };
    // A twin that is taken along moves the edge before or after a partner.
    const auto twins_are_inner = [&](Index edge) {
        return is_inner(edge) && std::ranges::all_of(partners_of(network.seams, edge), [&](Index partner) {
                   return is_inner(network.links[partner].previous) && is_inner(network.links[partner].next);
               });
    };
    const auto stays_inside = [&](Index vertex) {
        return twins_are_inner(vertex) && twins_are_inner(network.links[vertex].previous);
    };
    work_by_district(districts, districts.of_edge, jobs, stays_inside,
                     [&](Index vertex) { tuck_vertex(network, vertex); });
    work_by_district(districts, districts.of_edge, jobs, is_inner, [&](Index edge) {
        if (has_junctions(network, edge) && meets_solid(network, edge))
            tuck_middle(network, edge);
    });
}

}  // namespace levelc::passes
