// The edges of all regions, and what mending the T-junctions between them would cost.
#pragma once

#include "framework/passes/cover/run_on.hpp"
#include "framework/passes/cover/seams.hpp"

namespace levelc::passes {

/// An edge has the number of the vertex that it starts at, counted over all regions. The seams are found once, so after
/// a move an edge's partners are those that it had, some of which it has left.
struct Network {
    struct Link {
        Index region, vertex;  // the vertex within the region's outline
        Index previous, next;  // edges
    };

    std::span<Region> regions{};
    std::vector<Index> first_edges{};  // for each region, and then the count of edges
    std::vector<Edge> edges{};
    Seams seams{};

    // For each edge.
    std::vector<Link> links{};
    std::vector<char> is_drawn{};                    // as its region is
    std::vector<Index> junctions{};                  // how many corners mending would add to it; each is a triangle
    std::vector<std::optional<bool>> meets_solid{};  // once that was asked
};

/// Unless the cracks `will_be_mended`, it finds no seams, so that junctions cost nothing.
Network network_of(std::span<Region> regions, bool will_be_mended, unsigned jobs);

/// Whether the edge, or one that it runs along, would get a new corner.
bool has_junctions(const Network& network, Index edge);

/// Adds the edges whose junctions can change with this one, if they are not there yet.
void add_affected(const Network& network, Index edge, std::vector<Index>& affected);

/// How many fewer junctions these edges have now than when they were last counted.
int junctions_saved(const Network& network, std::span<const Index> affected);

void recount(Network& network, std::span<const Index> affected);

}  // namespace levelc::passes
