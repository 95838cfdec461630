// Sight flows from each exit of a cell through the portals. Following every path, as Quake's vis does, takes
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

class Flow {
public:
    explicit Flow(std::span<const Gate> gates) : gates_(gates), states_(gates.size()) {}

    /// Adds the rooms that can be seen through a portal.
    void run(Index first, Bits& seen) {
        const Gate& origin = gates_[first];
        ++run_;
        seen.add(origin.to);
        for (const Index next : origin.onward)
            arrive(next, origin.extent, gates_[next].extent, origin);
        while (!queue_.empty()) {
            const Gate& gate = gates_[queue_.top().second];
            State& state = states_[queue_.top().second];
            queue_.pop();
            state.queued = false;
            seen.add(gate.to);
            const Beam beam(state.source, state.window);
            for (const Index next : gate.onward) {
                Extent window = gates_[next].extent, source = state.source;
                if (beam.clip(window) && can_pass(origin, source, gates_[next], window) &&
                    Beam(window, state.window).clip(source))
                    arrive(next, source, window, origin);
            }
        }
    }

private:
    /// All lines that reach the portal leave the origin within `source`, and arrive within `window`.
    struct State {
        Extent source, window;
        std::uint32_t run = 0;
        bool queued = false;
    };

    /// A line crosses a plane only once. For axial planes, the beam sees to that.
    static bool can_pass(const Gate& origin, const Extent& source, const Gate& gate, const Extent& window) {
        return (!gate.is_slanted || reaches_past(source, flipped(gate.plane))) &&
               (!origin.is_slanted || reaches_past(window, origin.plane));
    }

    void arrive(Index portal, const Extent& source, const Extent& window, const Gate& origin) {
        State& state = states_[portal];
        if (state.run != run_) {
            state = {source, window, run_};
        } else {
            const bool source_grew = grow(state.source, source, origin.extent);
            if (!grow(state.window, window, gates_[portal].extent) && !source_grew)
                return;
        }
        if (!std::exchange(state.queued, true))
            queue_.emplace(-distance_between(origin.extent, state.window), portal);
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
    std::uint32_t run_ = 0;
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
        Flow flow(gates);
        for (const Index exit : exits[cell])
            flow.run(exit, seen[cell]);
    });

    std::vector<Bits> watchers(rooms.rooms.size(), Bits(cell_count));
    for (Index room = 0; room < watchers.size(); ++room)
        watchers[room].add(cell_of_room[room]);
    for (Index cell = 0; cell < cell_count; ++cell)
        seen[cell].each([&](Index room) { watchers[room].add(cell); });
    return watchers;
}

}  // namespace levelc::scenery
