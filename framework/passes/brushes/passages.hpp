// The ways from leaf to leaf.
#pragma once

#include "framework/passes/brushes/space.hpp"

namespace levelc::passes {

/// For each leaf, its portals to other leaves that do not seal.
struct Passages {
    std::vector<Index> first, portals;
};

Passages passages_of(const Space& space);

inline Index across(const geometry::Portal& portal, Index leaf) {
    return portal.front == leaf ? portal.back : portal.front;
}

}  // namespace levelc::passes
