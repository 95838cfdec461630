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
    /// So many eyes take hardly longer than one.
    static constexpr std::size_t eyes_at_once = 8;

    /// For each eye, with all of `items` drawn. Below, an item is named by its place among those. `reserve` is
    /// `lunx.reserve`.
    static std::vector<Loads> at(std::span<const Vec3> eyes, const Scenery& scenery, std::span<const Index> items,
                                 double reserve);

    float peak() const;
    Gazes gazes_above(float load) const;

    /// Those in which an item costs anything.
    Gazes gazes_at(std::size_t item) const { return (*costs_)[item].gazes; }

    /// Takes an item out of the frames `among` its gazes.
    void drop(std::size_t item, Gazes among);

    struct Cost {
        Gazes gazes = 0;
        float memory = 0, time = 0;
    };

private:
    using Sums = std::array<float, 64>;

    /// The frames start with `memory` and `time` of their own.
    Loads(std::vector<Cost> costs, float memory, float time);

    std::shared_ptr<const std::vector<Cost>> costs_;  // shared, since a copy is made for each try at a set
    Sums memory_{}, time_{};                          // for each gaze
};

}  // namespace levelc::lunx
