// Dividing a network so that several threads can change it at once.
#pragma once

#include "framework/passes/cover/network.hpp"

#include <levelc/parallel.hpp>

namespace levelc::passes {

using District = std::uint8_t;

/// An edge is inner if every edge that it can reach from seam to seam is in its own district. So work that touches only
/// inner edges, their partners and their regions cannot meet such work in another district.
struct Districts {
    std::size_t count = 1;
    std::vector<District> of_region{}, of_edge{};
    std::vector<char> is_inner{};  // for each edge
};

/// By place. `brushes` has one for each region, in ascending order; the regions of a brush stay together.
Districts districts_of(const Network& network, std::span<const Index> brushes);

/// Calls `work(i)` for each item, of which `homes` has the districts. First the districts, side by side, each do those
/// for which `stays_inside(i)`; then one thread does the rest. The number of threads makes no difference.
template <class StaysInside, class Work>
void work_by_district(const Districts& districts, std::span<const District> homes, unsigned jobs,
                      const StaysInside& stays_inside, const Work& work) {
    std::vector<std::vector<Index>> put_off(districts.count);
    parallel_for(districts.count, jobs, 1, [&](std::size_t district) {
        for (Index i = 0; i < homes.size(); ++i) {
            if (homes[i] != district)
                continue;
            if (stays_inside(i))
                work(i);
            else
                put_off[district].push_back(i);
        }
    });
    for (const std::vector<Index>& items : put_off)
        for (const Index i : items)
            work(i);
}

}  // namespace levelc::passes
