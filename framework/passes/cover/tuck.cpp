#include "framework/passes/cover/tuck.hpp"

#include "framework/passes/cover/seams.hpp"

#include <levelc/parallel.hpp>

namespace levelc::passes {
namespace {

/// How far an edge is tucked in, in map units: the first that fits.
constexpr std::array tuck_depths{1.0, 0.25};

/// Weighing a change takes time with the square of an edge's partners.
constexpr std::size_t most_partners_weighed = 256;

/// Every edge of every region. An edge has the number of the vertex that it starts at, counted over all regions.
struct Network {
    std::span<Region> regions;
    std::vector<Edge> edges{};
    struct Link {
        Index region, vertex, previous, next;
    };
    std::vector<Link> links{};
    Seams seams{};
    std::vector<Index> junctions{};   // for each edge, how many corners mending would add to it
    std::vector<char> meets_solid{};  // for each edge; only those that do can move
};

Index count_junctions(const Network& network, Index edge) {
    const Edge& own = network.edges[edge];
    const auto partners = partners_of(network.seams, edge);
    thread_local std::vector<Vec3> found;
    found.clear();
    for (const Index partner : partners.first(std::min(partners.size(), most_partners_weighed))) {
        const Edge& other = network.edges[partner];
        const bool from_within = lies_within(own, other.from), to_within = lies_within(own, other.to);
        if (!(from_within || to_within) || !form_a_seam(own, other))
            continue;
        for (const auto& [within, point] : {std::pair(from_within, other.from), std::pair(to_within, other.to)}) {
            const auto is_known = [&point](const Vec3& known) {
                return dot(known - point, known - point) < geometry::tolerance::seam * geometry::tolerance::seam;
            };
            if (within && std::ranges::none_of(found, is_known))
                found.push_back(point);
        }
    }
    return static_cast<Index>(found.size());
}

Vec3 heading_of(const Edge& edge) { return normalized(edge.to - edge.from); }

Vec3 outward_of(const Network& network, Index edge) {
    return cross(heading_of(network.edges[edge]), network.regions[network.links[edge].region].outline.plane.normal);
}

bool has_junctions(const Network& network, Index edge) {
    const auto partners = partners_of(network.seams, edge);
    return partners.size() <= most_partners_weighed &&
           (network.junctions[edge] > 0 ||
            std::ranges::any_of(partners, [&](Index other) { return network.junctions[other] > 0; }));
}

bool probe_for_solid(const Network& network, Index edge) {
    const Region& region = network.regions[network.links[edge].region];
    const Vec3 beside = mix(network.edges[edge].from, network.edges[edge].to, 0.5) +
                        outward_of(network, edge) * (tuck_depths.back() / 2);
    return region.space != nullptr && is_buried(*region.space, beside, region.outline.plane.normal);
}

Network network_of(std::span<Region> regions, unsigned jobs) {
    Network network{regions};
    std::vector<Index> number;
    for (Index p = 0; p < regions.size(); ++p) {
        const auto& vertices = regions[p].outline.vertices;
        number.assign(vertices.size(), none);
        auto count = static_cast<Index>(network.edges.size());
        for (Index v = 0; v < vertices.size(); ++v)
            if (!is_removed(vertices[v]))
                number[v] = count++;
        for (Index v = 0; v < vertices.size(); ++v) {
            if (number[v] == none)
                continue;
            network.edges.push_back({vertices[v].position, vertices[vertices[v].next].position, regions[p].model});
            network.links.push_back({p, v, number[vertices[v].previous], number[vertices[v].next]});
        }
    }
    network.seams = find_seams(network.edges, jobs);
    const std::size_t count = network.edges.size();
    network.junctions.resize(count);
    network.meets_solid.resize(count);
    parallel_for(count, jobs, 2048, [&](std::size_t i) {
        network.junctions[i] = count_junctions(network, static_cast<Index>(i));
        network.meets_solid[i] = probe_for_solid(network, static_cast<Index>(i)) ? 1 : 0;
    });
    return network;
}

/// The edges whose junctions can change with this one.
void add_affected(const Network& network, Index edge, std::vector<Index>& affected) {
    const auto add = [&](Index each) {
        if (std::ranges::find(affected, each) == affected.end())
            affected.push_back(each);
    };
    add(edge);
    for (const Index partner : partners_of(network.seams, edge))
        add(partner);
}

int junctions_saved(const Network& network, std::span<const Index> affected) {
    int saved = 0;
    for (const Index edge : affected)
        saved += static_cast<int>(network.junctions[edge]) - static_cast<int>(count_junctions(network, edge));
    return saved;
}

void recount(Network& network, std::span<const Index> affected) {
    for (const Index edge : affected)
        network.junctions[edge] = count_junctions(network, edge);
}

struct Move {
    Index vertex;
    Vec3 target;
};

void set_edge_ends(Network& network, Index vertex, const Vec3& position) {
    network.edges[vertex].from = network.edges[network.links[vertex].previous].to = position;
}

/// Tries it half as far again, so that no edge ends on the far side of a thin wall.
bool may_move(const Network& network, const Move& move) {
    const Region& region = network.regions[network.links[move.vertex].region];
    const Vec3 &before = network.edges[network.links[move.vertex].previous].from, &at = network.edges[move.vertex].from;
    const Vec3 &after = network.edges[move.vertex].to, step = move.target - at;
    const Vec3 trial = move.target + step * (std::min(length(step), tuck_depths[0]) / length(step) / 2);
    for (const auto& swept : {std::array{before, trial, at}, std::array{at, trial, after}}) {
        const double height = 2 * dot(geometry::vector_area(swept), region.outline.plane.normal) /
                              std::max(length(swept[2] - swept[0]), length(trial - at));
        if (height < -geometry::tolerance::contact ||
            (height > geometry::tolerance::contact && !may_take_in(region, swept)))
            return false;
    }
    return region.space != nullptr;
}

bool try_moves(Network& network, std::span<const Move> moves) {
    if (!std::ranges::all_of(moves, [&](const Move& move) { return may_move(network, move); }))
        return false;
    std::vector<Index> affected;
    std::array<Vec3, 2> old{};
    for (std::size_t i = 0; i < moves.size(); ++i) {
        add_affected(network, moves[i].vertex, affected);
        add_affected(network, network.links[moves[i].vertex].previous, affected);
        old[i] = network.edges[moves[i].vertex].from;
        set_edge_ends(network, moves[i].vertex, moves[i].target);
    }
    if (junctions_saved(network, affected) <= 0) {
        for (std::size_t i = 0; i < moves.size(); ++i)
            set_edge_ends(network, moves[i].vertex, old[i]);
        return false;
    }
    recount(network, affected);
    for (const Move& move : moves)
        move_vertex(network.regions[network.links[move.vertex].region].outline, network.links[move.vertex].vertex,
                    move.target);
    return true;
}

/// Moves the vertex away from both of its edges.
bool tuck_corner(Network& network, Index vertex) {
    const Vec3 a = outward_of(network, network.links[vertex].previous), b = outward_of(network, vertex);
    const Vec3 mitre = (a + b) / std::max(1 + dot(a, b), 0.5);
    return dot(mitre, mitre) > 0.01 && std::ranges::any_of(tuck_depths, [&](double depth) {
               return try_moves(network, std::array{Move{vertex, network.edges[vertex].from + mitre * depth}});
           });
}

/// Lengthens one of the vertex's edges, which frees the other: to where a partner ends, or together with one.
bool lengthen_edge(Network& network, Index vertex, bool at_its_end) {
    const Index edge = at_its_end ? network.links[vertex].previous : vertex;
    const Vec3 at = network.edges[vertex].from, heading = heading_of(network.edges[edge]) * (at_its_end ? 1 : -1);
    for (const Index partner : partners_of(network.seams, edge)) {
        const Index twin = at_its_end ? partner : network.links[partner].next;
        const Vec3 twin_at = network.edges[twin].from;
        const double ahead = dot(twin_at - at, heading);
        if (ahead < -geometry::tolerance::seam || !form_a_seam(network.edges[edge], network.edges[partner]))
            continue;
        if (ahead > geometry::tolerance::seam && try_moves(network, std::array{Move{vertex, twin_at}}))
            return true;
        const Index twins_other_edge = at_its_end ? network.links[twin].previous : twin;
        if (network.links[twin].region == network.links[vertex].region || network.meets_solid[twins_other_edge] == 0)
            continue;
        for (const double depth : tuck_depths) {
            const Vec3 target = twin_at + heading * depth;
            if (try_moves(network, std::array{Move{vertex, target}, Move{twin, target}}))
                return true;
        }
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

}  // namespace

void tuck_edges(std::span<Region> regions, unsigned jobs) {
    Network network = network_of(regions, jobs);
    const auto count = static_cast<Index>(network.edges.size());
    for (Index vertex = 0; vertex < count; ++vertex) {
        const Index previous = network.links[vertex].previous;
        const bool before_is_free = network.meets_solid[previous] != 0,
                   after_is_free = network.meets_solid[vertex] != 0;
        if (!(before_is_free || after_is_free) || !(has_junctions(network, vertex) || has_junctions(network, previous)))
            continue;
        const bool moved = (before_is_free && after_is_free && tuck_corner(network, vertex)) ||
                           (after_is_free && lengthen_edge(network, vertex, true));
        if (!moved && before_is_free)
            lengthen_edge(network, vertex, false);
    }
    for (Index edge = 0; edge < count; ++edge)
        if (network.meets_solid[edge] != 0 && has_junctions(network, edge))
            tuck_middle(network, edge);
}

}  // namespace levelc::passes
