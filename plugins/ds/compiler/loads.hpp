// A quick estimate of how full the frames are that an eye may have, whichever way it looks.
#pragma once

#include "plugins/ds/compiler/scenery.hpp"

#include <memory>

namespace levelc::lunx {

/// A bit for each of 64 directions of view.
using Gazes = std::uint64_t;

/// Loads are shares of what the level may take of a frame: of its memory or of its time, whichever is more.
class Loads {
public:
    /// With all of `items` drawn. Below, a item is named by its place among those. `reserve` is `lunx.reserve`.
    Loads(const Scenery& scenery, std::span<const Index> items, const Vec3& eye, double reserve);

    float peak() const;
    Gazes gazes_above(float load) const;

    /// Those in which a item costs anything.
    Gazes gazes_at(std::size_t item) const { return (*costs_)[item].gazes; }

    /// Takes a item out of the frames.
    void drop(std::size_t item) { add((*costs_)[item], -1); }

private:
    struct Cost {
        Gazes gazes = 0;
        float memory = 0, time = 0;
    };

    void add(const Cost& cost, float times);

    std::shared_ptr<const std::vector<Cost>> costs_;  // shared, since a copy is made for each try at a set
    std::array<std::array<float, 2>, 64> sums_{};     // of memory and of time
};

}  // namespace levelc::lunx
