// Sight flows from the exits of a cell through the portals. Following every path, as Quake's vis does, takes
// exponential time; here each portal keeps one bound on all the beams that have reached it, and passes that on.
// Taking one octant of directions at a time keeps the bounds tight, and leaves sight hardly any way to go in circles.
#include "framework/passes/cells/visibility.hpp"

#include "framework/passes/cells/beam.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::passes {
namespace {

/// A portal as the flow needs it.
struct Gate {
    Extent extent;
    Plane plane;  // relative to the level's centre, as the extent is
    Index to;
    bool is_slanted;
    std::vector<Index> onward;  // the exits of the next room that a line can take after this one
};

std::vector<Gate> gates_of(const Rooms& rooms) {
    Box bounds;
    for (const Room& room : rooms.rooms)
        extend(bounds, room.bounds);
    std::vector<Gate> gates;
    for (const Portal& portal : rooms.portals) {
        const Plane plane{portal.plane.normal, -height_above(portal.plane, centre(bounds))};
        Gate gate{extent_of(portal.winding, centre(bounds)), plane, portal.to, !geometry::is_axial(plane.normal), {}};
        for (const Index exit : rooms.rooms[portal.to].exits)
            if (!geometry::same_plane(rooms.portals[exit].plane, flipped(portal.plane)))
                gate.onward.push_back(exit);
        gates.push_back(std::move(gate));
    }
    return gates;
}

/// Whether any of an extent's box lies in front of a plane.
bool reaches_past(const Extent& extent, const Plane& plane) {
    double furthest = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        furthest += std::abs(plane.normal[axis]) * extent.reach[plane.normal[axis] > 0 ? axis : axis + Extent::half];
    return furthest > plane.distance;
}

/// The order in which lines from `eye` meet rooms. Across most planes it holds for all lines of the octant.
std::vector<Index> rooms_in_order(std::span<const CellNode> tree, const Vec3& octant, const Vec3& eye) {
    std::vector<Index> order;
    for (std::vector<Index> pending(1); !pending.empty();) {
        const CellNode& node = tree[pending.back()];
        pending.pop_back();
        if (node.cell != none)
            order.push_back(node.cell);
        if (node.front == none)
            continue;
        const bool inwards = can_head(octant, -node.plane.normal), outwards = can_head(octant, node.plane.normal);
        const bool front_first = inwards && (!outwards || height_above(node.plane, eye) >= 0);
        pending.push_back(front_first ? node.back : node.front);
        pending.push_back(front_first ? node.front : node.back);
    }
    return order;
}

/// Follows the lines that leave one cell with their directions in one octant.
class Flow {
public:
    Flow(const Rooms& rooms, std::span<const Gate> gates) : rooms_(rooms), gates_(gates), bounds_(gates.size()) {}

    /// Adds the rooms beyond the exits that may be seen.
    void run(std::span<const Index> exits, Bits& seen) {
        for (const double x : {-1, 1})
            for (const double y : {-1, 1})
                for (const double z : {-1, 1})
                    run(exits, {x, y, z}, seen);
    }

    [[nodiscard]] std::size_t steps() const { return steps_; }

private:
    enum class State : std::uint8_t { shut, unreached, waiting, passed_on };

    /// All lines that reach a portal leave the cell within `source`, and arrive within `window`.
    struct Lines {
        Extent source, window;
    };

    /// `octant` has a sign for each axis.
    void run(std::span<const Index> exits, const Vec3& octant, Bits& seen) {
        onwards_ = slope_limits(octant);
        backwards_ = slope_limits(-octant);
        slack_ = 0;
        states_.resize(gates_.size());
        for (std::size_t i = 0; i < states_.size(); ++i)
            states_[i] = can_head(octant, gates_[i].plane.normal) ? State::unreached : State::shut;
        steps_ += states_.size() / 8;

        Box box;
        std::vector<Index> usable;
        origin_.reach.fill(std::numeric_limits<float>::lowest());
        for (const Index exit : exits) {
            if (std::exchange(states_[exit], State::shut) == State::shut)
                continue;
            usable.push_back(exit);
            widen(origin_, gates_[exit].extent, 0, gates_[exit].extent);
            extend(box, geometry::bounds_of(rooms_.portals[exit].winding));
        }
        for (const Index exit : usable) {
            seen.add(gates_[exit].to);
            pass_on(gates_[exit], {gates_[exit].extent, gates_[exit].extent});
        }

        // Later sweeps carry what ran against the order. The growing slack makes sure that they end.
        const std::vector<Index> order = rooms_in_order(rooms_.tree, octant, centre(box));
        for (; waiting_ > 0; slack_ = 3 * slack_ + 2)
            for (const Index room : order)
                sweep(room, seen);
    }

    void sweep(Index room, Bits& seen) {
        for (const Index portal : rooms_.rooms[room].exits) {
            if (states_[portal] == State::waiting) {
                states_[portal] = State::passed_on;
                --waiting_;
                seen.add(gates_[portal].to);
                pass_on(gates_[portal], bounds_[portal]);
            }
        }
    }

    void pass_on(const Gate& from, const Lines& lines) {
        const Beam beam(lines.source, lines.window, onwards_);
        steps_ += 1 + from.onward.size();
        for (const Index next : from.onward) {
            const Gate& gate = gates_[next];
            // A line crosses a plane only once. For axial planes, the beam sees to that.
            if (states_[next] == State::shut || (gate.is_slanted && !reaches_past(lines.source, flipped(gate.plane))))
                continue;
            Lines narrowed{lines.source, gate.extent};
            if (beam.clip(narrowed.window) && is_news(next, narrowed) &&
                Beam(narrowed.window, lines.window, backwards_).clip(narrowed.source) && is_news(next, narrowed))
                arrive(next, narrowed);
        }
    }

    bool is_news(Index portal, const Lines& lines) const {
        return states_[portal] == State::unreached || !holds(bounds_[portal].window, lines.window) ||
               !holds(bounds_[portal].source, lines.source);
    }

    void arrive(Index portal, const Lines& lines) {
        const State before = std::exchange(states_[portal], State::waiting);
        waiting_ += before == State::waiting ? 0 : 1;
        if (before == State::unreached) {
            bounds_[portal] = lines;
            return;
        }
        const float slack = before == State::passed_on ? slack_ : 0;
        widen(bounds_[portal].source, lines.source, slack, origin_);
        widen(bounds_[portal].window, lines.window, slack, gates_[portal].extent);
    }

    const Rooms& rooms_;
    std::span<const Gate> gates_;
    std::vector<Lines> bounds_;
    std::vector<State> states_;
    Extent origin_;  // of all the exits
    Slopes onwards_{}, backwards_{};
    std::size_t waiting_ = 0, steps_ = 0;
    float slack_ = 0;
};

/// For each source, the portals that lead out of it.
std::vector<std::vector<Index>> exits_of(const Rooms& rooms, const Groups& sources) {
    LEVELC_ASSERT(sources.of_room.size() == rooms.rooms.size());
    std::vector<std::vector<Index>> exits(sources.count);
    for (Index i = 0; i < rooms.portals.size(); ++i)
        if (const Index from = sources.of_room[rooms.portals[i].from]; from != sources.of_room[rooms.portals[i].to])
            exits[from].push_back(i);
    return exits;
}

/// For each source, its own rooms.
std::vector<Bits> rooms_within(const Groups& sources) {
    std::vector<Bits> within(sources.count, Bits(sources.of_room.size()));
    for (std::size_t room = 0; room < sources.of_room.size(); ++room)
        within[sources.of_room[room]].add(room);
    return within;
}

}  // namespace

std::vector<Bits> find_seen_rooms(const Rooms& rooms, const Groups& sources, Run& run) {
    const std::vector<Gate> gates = gates_of(rooms);
    const std::vector<std::vector<Index>> exits = exits_of(rooms, sources);
    std::vector<Bits> seen = rooms_within(sources);
    parallel_with_progress(sources.count, "visibility", run,
                           [&](std::size_t source) { Flow(rooms, gates).run(exits[source], seen[source]); });
    return seen;
}

Trial try_visibility(const Rooms& rooms, const Groups& sources, unsigned jobs) {
    const std::vector<Gate> gates = gates_of(rooms);
    const std::vector<std::vector<Index>> exits = exits_of(rooms, sources);
    std::vector<Bits> seen = rooms_within(sources);
    std::vector<Trial> trials(std::min<std::size_t>(sources.count, 12));
    parallel_for(trials.size(), jobs, 1, [&](std::size_t i) {
        const std::size_t source = (2 * i + 1) * sources.count / (2 * trials.size());
        Flow flow(rooms, gates);
        flow.run(exits[source], seen[source]);
        trials[i] = {static_cast<double>(flow.steps()),
                     1 - static_cast<double>(seen[source].count()) / static_cast<double>(rooms.rooms.size())};
    });
    Trial mean;
    for (const Trial& trial : trials) {
        mean.steps += trial.steps / static_cast<double>(trials.size());
        mean.hidden_share += trial.hidden_share / static_cast<double>(trials.size());
    }
    return mean;
}

}  // namespace levelc::passes
