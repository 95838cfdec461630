// Sight flows from the exits of a cell through the portals. Following every path, as Quake's vis does, takes
// exponential time; here each portal keeps one bound on all the beams that have reached it, and passes that on.
#include "framework/scenery/visibility.hpp"

#include <levelc/geometry/plane.hpp>

#include "framework/scenery/beam.hpp"
#include "framework/scenery/progress.hpp"

#include <queue>

namespace levelc::scenery {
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

/// What can be seen from one cell.
class Flow {
public:
    Flow(std::span<const Gate> gates, std::span<const Index> exits) : gates_(gates), states_(gates.size()) {
        origin_.reach.fill(std::numeric_limits<float>::lowest());
        for (const Index exit : exits) {
            widen(origin_, gates[exit].extent, 0, gates[exit].extent);
            states_[exit].is_exit = true;
        }
        for (const Index exit : exits)
            for (const Index next : gates[exit].onward)
                arrive(next, gates[exit].extent, gates[next].extent);
    }

    /// Adds the rooms that lie beyond those next to the cell.
    void run(Bits& seen) {
        while (!queue_.empty()) {
            const Gate& gate = gates_[queue_.top().second];
            State& state = states_[queue_.top().second];
            queue_.pop();
            state.queued = false;
            seen.add(gate.to);
            const Beam beam(state.source, state.window);
            for (const Index next : gate.onward) {
                Extent window = gates_[next].extent, source = state.source;
                // A line crosses a plane only once. For axial planes, the beam sees to that.
                if (gates_[next].is_slanted && !reaches_past(source, flipped(gates_[next].plane)))
                    continue;
                if (beam.clip(window) && Beam(window, state.window).clip(source))
                    arrive(next, source, window);
            }
        }
    }

private:
    /// All lines that reach the portal leave the cell within `source`, and arrive within `window`.
    struct State {
        Extent source, window;
        float slack = 0;  // 0 until it is reached
        bool queued = false, is_exit = false;
    };

    void arrive(Index portal, const Extent& source, const Extent& window) {
        State& state = states_[portal];
        if (state.is_exit || (state.slack > 0 && holds(state.source, source) && holds(state.window, window)))
            return;
        if (state.slack == 0) {
            state = {source, window, 1};
        } else {
            widen(state.source, source, state.slack, origin_);
            widen(state.window, window, state.slack, gates_[portal].extent);
        }
        if (!std::exchange(state.queued, true)) {
            queue_.emplace(-distance_between(origin_, state.window), portal);
            state.slack *= 3;  // so that no portal is visited more than a few times
        }
    }

    /// Near portals go first, so that most have all their beams before they pass any on.
    static float distance_between(const Extent& a, const Extent& b) {
        float sum = 0;
        for (std::size_t k = 0; k < 3; ++k)
            sum += std::abs(a.reach[k] - a.reach[k + Extent::half] - b.reach[k] + b.reach[k + Extent::half]);
        return sum;
    }

    std::span<const Gate> gates_;
    std::vector<State> states_;
    std::priority_queue<std::pair<float, Index>> queue_;
    Extent origin_;  // of all the exits
};

}  // namespace

std::vector<Bits> find_watchers(const Rooms& rooms, std::span<const Index> cell_of_room, std::size_t cell_count,
                                Context& context) {
    const std::vector<Gate> gates = gates_of(rooms);
    std::vector<std::vector<Index>> exits(cell_count);
    for (Index i = 0; i < rooms.portals.size(); ++i)
        if (const Index cell = cell_of_room[rooms.portals[i].from]; cell != cell_of_room[rooms.portals[i].to])
            exits[cell].push_back(i);

    std::vector<Bits> seen(cell_count, Bits(rooms.rooms.size()));
    parallel_with_progress(cell_count, "visibility", context, [&](std::size_t cell) {
        for (const Index exit : exits[cell])
            seen[cell].add(gates[exit].to);
        Flow(gates, exits[cell]).run(seen[cell]);
    });

    std::vector<Bits> watchers(rooms.rooms.size(), Bits(cell_count));
    for (Index room = 0; room < watchers.size(); ++room)
        watchers[room].add(cell_of_room[room]);
    for (Index cell = 0; cell < cell_count; ++cell)
        seen[cell].each([&](Index room) { watchers[room].add(cell); });
    return watchers;
}

}  // namespace levelc::scenery
