// Numbers that are joined into sets (union-find).
#pragma once

#include <levelc/diagnostics.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace levelc::passes {

/// A set is known by its lowest number.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    Index set_of(Index number) {
        while (parents_[number] != number)
            number = parents_[number] = parents_[parents_[number]];
        return number;
    }

    void join(Index a, Index b) {
        a = set_of(a);
        b = set_of(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<Index> parents_;
};

}  // namespace levelc::passes
