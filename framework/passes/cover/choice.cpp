// Trimming a face can add more corners than it removes, and each corner may be a T-junction for a neighbour. A rock
// among rocks is cheapest as the six quads that the mapper drew, running through the others.
//
// The cost of a cover is its regions' triangles plus one for each junction. A change is made only if it lowers that
// sum. Where two faces of a brush share an edge, taking just one whole makes a junction, so after trying each sheet
// alone, all the sheets of the brush are tried together.
#include "framework/passes/cover/choice.hpp"

#include "framework/geometry/scratch.hpp"

#include <levelc/contract.hpp>

#include <ranges>

namespace levelc::passes {
namespace {

auto edges_of(const Network& network, Index region) {
    return std::views::iota(network.first_edges[region], network.first_edges[region + 1]);
}

void swap_candidates(Network& network, std::span<const Candidates> sheets) {
    for (const Candidates& sheet : sheets) {
        for (const Index region : {sheet.trimmed, sheet.whole}) {
            const bool is_drawn = network.regions[region].is_drawn = !network.regions[region].is_drawn;
            for (const Index edge : edges_of(network, region))
                network.is_drawn[edge] = is_drawn ? 1 : 0;
        }
    }
}

/// Draws the other candidate of each of these sheets, if that is cheaper in all.
void try_swap(Network& network, std::span<const Candidates> sheets) {
    thread_local auto& affected = geometry::scratch<std::vector<Index>>();
    affected.clear();
    int saved = 0;
    for (const Candidates& sheet : sheets) {
        for (const Index region : {sheet.trimmed, sheet.whole}) {
            saved += triangles_of(network.regions[region]) * (network.regions[region].is_drawn ? 1 : -1);
            for (const Index edge : edges_of(network, region)) {
                affected.push_back(edge);
                for (const Index partner : partners_of(network.seams, edge))
                    if (network.is_drawn[partner] != 0)
                        affected.push_back(partner);
            }
        }
    }
    if (saved <= 0 && std::ranges::all_of(affected, [&](Index edge) { return network.junctions[edge] == 0; }))
        return;
    std::ranges::sort(affected);
    affected.erase(std::ranges::unique(affected).begin(), affected.end());

    swap_candidates(network, sheets);
    if (saved + junctions_saved(network, affected) > 0)
        recount(network, affected);
    else
        swap_candidates(network, sheets);
}

}  // namespace

void choose_regions(Network& network, std::span<const Candidates> candidates) {
    LEVELC_ASSERT(std::ranges::is_sorted(candidates, {}, &Candidates::brush));
    std::vector<Candidates> still_trimmed;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (candidates[i].whole != none) {
            try_swap(network, candidates.subspan(i, 1));
            if (network.regions[candidates[i].trimmed].is_drawn)
                still_trimmed.push_back(candidates[i]);
        }
        if (i + 1 == candidates.size() || candidates[i + 1].brush != candidates[i].brush) {
            if (still_trimmed.size() > 1)
                try_swap(network, still_trimmed);
            still_trimmed.clear();
        }
    }
}

}  // namespace levelc::passes
