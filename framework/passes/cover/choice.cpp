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

void choose_for_brush(Network& network, std::span<const Candidates> sheets) {
    thread_local auto& still_trimmed = geometry::scratch<std::vector<Candidates>>();
    still_trimmed.clear();
    for (const Candidates& sheet : sheets) {
        try_swap(network, {&sheet, 1});
        if (network.regions[sheet.trimmed].is_drawn)
            still_trimmed.push_back(sheet);
    }
    if (still_trimmed.size() > 1)
        try_swap(network, still_trimmed);
}

}  // namespace

void choose_regions(Network& network, const Districts& districts, std::span<const Candidates> candidates,
                    unsigned jobs) {
    LEVELC_ASSERT(std::ranges::is_sorted(candidates, {}, &Candidates::brush));
    std::vector<Candidates> choices;
    std::ranges::copy_if(candidates, std::back_inserter(choices),
                         [](const Candidates& each) { return each.whole != none; });
    std::vector<std::span<const Candidates>> brushes;
    std::vector<District> homes;
    for (auto first = choices.begin(); first != choices.end();) {
        const auto end =
            std::find_if(first, choices.end(), [&](const Candidates& each) { return each.brush != first->brush; });
        homes.push_back(districts.of_region[first->trimmed]);
        brushes.emplace_back(std::exchange(first, end), end);
    }
    const auto is_inner = [&](Index region) {
        return std::ranges::all_of(edges_of(network, region),
                                   [&](Index edge) { return districts.is_inner[edge] != 0; });
    };
    const auto stays_inside = [&](Index brush) {
        return std::ranges::all_of(
            brushes[brush], [&](const Candidates& each) { return is_inner(each.trimmed) && is_inner(each.whole); });
    };
    work_by_district(districts, homes, jobs, stays_inside,
                     [&](Index brush) { choose_for_brush(network, brushes[brush]); });
}

}  // namespace levelc::passes
