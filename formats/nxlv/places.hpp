// Where the items of an edited list go among the lines that stay.
#pragma once

#include <levelc/diagnostics.hpp>

#include <algorithm>
#include <vector>

namespace levelc::nxlv {

/// `places` has the old place of each item, or `none` for a new one; the result never descends.
/// Old items share out their places in their present order. A new item goes with the item before it, or else with
/// the first old one, or else to `fallback`.
inline std::vector<Index> assign_places(std::vector<Index> places, Index fallback) {
    std::vector<Index> free = places;
    std::ranges::sort(free);
    auto next = free.begin();
    Index current = free.empty() || free.front() == none ? fallback : free.front();
    for (Index& place : places) {
        if (place != none)
            current = *next++;
        place = current;
    }
    return places;
}

}  // namespace levelc::nxlv
