#include "framework/passes/brushes/passages.hpp"

#include <numeric>

namespace levelc::passes {

Passages passages_of(const Space& space) {
    std::vector<Index> open(space.portals.size());
    std::size_t count = 0;
    for (Index i = 0; i < space.portals.size(); ++i) {  // with no branch to mispredict
        open[count] = i;
        count += space.leaves[space.portals[i].front].seals + space.leaves[space.portals[i].back].seals == 0 ? 1 : 0;
    }
    const auto each_end = [&](const auto& visit) {
        for (const Index i : std::span(open).first(count)) {
            visit(space.portals[i].front, i);
            visit(space.portals[i].back, i);
        }
    };
    Passages passages{.first = std::vector<Index>(space.leaves.size() + 1), .portals = {}};
    each_end([&](Index leaf, Index) { ++passages.first[leaf]; });
    std::partial_sum(passages.first.begin(), passages.first.end(), passages.first.begin());
    passages.portals.resize(passages.first.back());
    each_end([&](Index leaf, Index portal) { passages.portals[--passages.first[leaf]] = portal; });
    return passages;
}

}  // namespace levelc::passes
