// Sight flows from the exits of a cell through the portals. Following every path, as Quake's vis does, takes
// exponential time; here each portal keeps one bound on all the beams that have reached it, and passes that on.
// Taking one octant of directions at a time keeps the bounds tight, and leaves sight hardly any way to go in circles.
#include "framework/passes/cells/visibility.hpp"

#include "framework/geometry/scratch.hpp"
#include "framework/passes/cells/beam.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::passes {
namespace {

/// A portal as the flow needs it.
struct Gate {
    Extent extent;
    Plane plane;  // relative to the level's centre, as the extent is
    Index from, to;
    Index first_onward, end_onward;  // in Maze::onward
    bool is_slanted;
};

enum class GateState : std::uint8_t { shut, unreached, waiting, passed_on };

struct Octant {
    Vec3 signs;
    Extent onwards, backwards;      // as `slope_limits`
    std::vector<GateState> states;  // before any line has reached a gate
};

/// What the flows from all sources have in common.
struct Maze {
    const Rooms& rooms;
    std::vector<Gate> gates{};
    std::vector<Index> onward{};  // for each gate in turn, the exits of the next room that a line can take after it
    std::vector<Octant> octants{};
    std::vector<Index> leaves{}, parents{};  // in the tree: of each room, and of each node
};

Octant octant_of(const Vec3& signs, std::span<const Gate> gates) {
    Octant octant{signs, slope_limits(signs), slope_limits(-signs), std::vector<GateState>(gates.size())};
    for (std::size_t i = 0; i < gates.size(); ++i)
        octant.states[i] = can_head(signs, gates[i].plane.normal) ? GateState::unreached : GateState::shut;
    return octant;
}

Maze maze_of(const Rooms& rooms) {
    Box bounds;
    for (const Room& room : rooms.rooms)
        extend(bounds, room.bounds);
    Maze maze{.rooms = rooms,
              .leaves = std::vector<Index>(rooms.rooms.size()),
              .parents = std::vector(rooms.tree.size(), none)};
    maze.gates.reserve(rooms.portals.size());
    for (const Portal& portal : rooms.portals) {
        const auto first_onward = static_cast<Index>(maze.onward.size());
        for (const Index exit : rooms.rooms[portal.to].exits)
            if (!geometry::same_plane(rooms.portals[exit].plane, flipped(portal.plane)))
                maze.onward.push_back(exit);
        const Plane plane{portal.plane.normal, -height_above(portal.plane, centre(bounds))};
        maze.gates.push_back({extent_of(portal.winding, centre(bounds)), plane, portal.from, portal.to, first_onward,
                              static_cast<Index>(maze.onward.size()), !geometry::is_axial(plane.normal)});
    }
    for (const double x : {-1, 1})
        for (const double y : {-1, 1})
            for (const double z : {-1, 1})
                maze.octants.push_back(octant_of({x, y, z}, maze.gates));
    for (Index at = 0; at < rooms.tree.size(); ++at) {
        if (const CellNode& node = rooms.tree[at]; node.front != none)
            maze.parents[node.front] = maze.parents[node.back] = at;
        else if (node.cell != none)
            maze.leaves[node.cell] = at;
    }
    return maze;
}

/// Whether any of an extent's box lies behind a plane.
bool reaches_behind(const Extent& extent, const Plane& plane) {
    const auto along = [&](double normal, std::size_t axis) {
        return std::abs(normal) * extent.reach[normal < 0 ? axis : axis + Extent::half];
    };
    return along(plane.normal.x, 0) + along(plane.normal.y, 1) + along(plane.normal.z, 2) > -plane.distance;
}

/// All lines that reach a portal leave the cell within `source`, and arrive within `window`.
struct Lines {
    Extent source, window;
};

/// Follows the lines that leave one cell, an octant of their directions at a time.
template <class Cpu>
class Flow {
public:
    /// `bounds` is working space, with room for each gate.
    Flow(const Maze& maze, std::span<Lines> bounds, Bits& seen)
        : maze_(maze), bounds_(bounds), seen_(seen), has_waiting_(maze.parents.size()), open_(maze.gates.size()) {}

    /// Adds the rooms beyond the exits that may be seen.
    void run(std::span<const Index> exits, const Octant& octant) {
        octant_ = &octant;
        slack_ = 0;
        states_ = octant.states;
        steps_ += states_.size() / 8;

        Box box;
        std::vector<Index> usable;
        origin_.reach.fill(std::numeric_limits<float>::lowest());
        for (const Index exit : exits) {
            if (std::exchange(states_[exit], GateState::shut) == GateState::shut)
                continue;
            usable.push_back(exit);
            widen(origin_, Reach<Cpu>::of(maze_.gates[exit].extent), 0, maze_.gates[exit].extent);
            extend(box, geometry::bounds_of(maze_.rooms.portals[exit].winding));
        }
        for (const Index exit : usable)
            pass_on(maze_.gates[exit], {maze_.gates[exit].extent, maze_.gates[exit].extent});

        // Later sweeps carry what ran against the order. The growing slack makes sure that they end.
        for (; waiting_ > 0; slack_ = 3 * slack_ + 2)
            sweep(centre(box));
    }

    [[nodiscard]] std::size_t steps() const { return steps_; }

private:
    /// In the order in which lines from `eye` meet the rooms. Across most planes it holds for all lines of the octant.
    void sweep(const Vec3& eye) {
        for (pending_.assign(1, 0); !pending_.empty();) {
            const Index at = pending_.back();
            pending_.pop_back();
            if (std::exchange(has_waiting_[at], 0) == 0)
                continue;
            const CellNode& node = maze_.rooms.tree[at];
            if (node.front == none) {
                leave(maze_.rooms.rooms[node.cell]);
                continue;
            }
            const bool inwards = can_head(octant_->signs, -node.plane.normal),
                       outwards = can_head(octant_->signs, node.plane.normal);
            const bool front_first = inwards && (!outwards || height_above(node.plane, eye) >= 0);
            pending_.push_back(front_first ? node.back : node.front);
            pending_.push_back(front_first ? node.front : node.back);
        }
    }

    void leave(const Room& room) {
        for (const Index portal : room.exits) {
            if (states_[portal] == GateState::waiting) {
                states_[portal] = GateState::passed_on;
                --waiting_;
                pass_on(maze_.gates[portal], bounds_[portal]);
            }
        }
    }

    void pass_on(const Gate& from, const Lines& lines) {
        seen_.add(from.to);
        steps_ += 1 + from.end_onward - from.first_onward;
        std::size_t open_count = 0;
        for (Index k = from.first_onward; k < from.end_onward; ++k) {  // without a branch, which would be guessed wrong
            open_[open_count] = maze_.onward[k];
            open_count += states_[maze_.onward[k]] != GateState::shut ? 1 : 0;
        }
        const Reach<Cpu> all_source = Reach<Cpu>::of(lines.source), last_window = Reach<Cpu>::of(lines.window);
        const Beam<Cpu> beam(all_source, last_window, octant_->onwards);
        for (const Index next : std::span(open_).first(open_count)) {
            const Gate& gate = maze_.gates[next];
            Reach<Cpu> source = all_source, window = Reach<Cpu>::of(gate.extent);
            // A line crosses a plane only once. For axial planes, the beam sees to that.
            if (beam.clip(window) && is_news(next, source, window) &&
                (!gate.is_slanted || reaches_behind(lines.source, gate.plane)) &&
                Beam<Cpu>(window, last_window, octant_->backwards).clip(source) && is_news(next, source, window))
                arrive(next, source, window);
        }
    }

    bool is_news(Index portal, const Reach<Cpu>& source, const Reach<Cpu>& window) const {
        return states_[portal] == GateState::unreached || !holds(bounds_[portal].window, window) ||
               !holds(bounds_[portal].source, source);
    }

    void arrive(Index portal, const Reach<Cpu>& source, const Reach<Cpu>& window) {
        const GateState before = std::exchange(states_[portal], GateState::waiting);
        waiting_ += before == GateState::waiting ? 0 : 1;
        for (Index at = maze_.leaves[maze_.gates[portal].from]; at != none && std::exchange(has_waiting_[at], 1) == 0;)
            at = maze_.parents[at];
        if (before == GateState::unreached) {
            source.store(bounds_[portal].source);
            window.store(bounds_[portal].window);
            return;
        }
        const float slack = before == GateState::passed_on ? slack_ : 0;
        widen(bounds_[portal].source, source, slack, origin_);
        widen(bounds_[portal].window, window, slack, maze_.gates[portal].extent);
    }

    Extent origin_;  // of all the exits
    const Maze& maze_;
    const Octant* octant_ = nullptr;
    std::span<Lines> bounds_;  // of the gates that are reached
    Bits& seen_;
    std::vector<GateState> states_;
    std::vector<std::uint16_t> has_waiting_;  // for each node: a sweep may find a waiting exit below it
    std::vector<Index> pending_, open_;
    std::size_t waiting_ = 0, steps_ = 0;
    float slack_ = 0;
};

/// Adds the rooms that may be seen through the exits of a source, and returns the steps that this took.
std::size_t follow_sight(const Maze& maze, std::span<const Index> exits, Bits& seen) {
    thread_local auto& bounds = geometry::scratch<std::vector<Lines>>();
    bounds.resize(maze.gates.size());
    return geometry::with_widest_registers([&, all = std::span(bounds)]<class Cpu>(Cpu) {
        Flow<Cpu> flow(maze, all, seen);
        for (const Octant& octant : maze.octants)
            flow.run(exits, octant);
        return flow.steps();
    });
}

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
    const Maze maze = maze_of(rooms);
    const std::vector<std::vector<Index>> exits = exits_of(rooms, sources);
    std::vector<Bits> seen = rooms_within(sources);
    parallel_with_progress(sources.count, "visibility", run,
                           [&](std::size_t source) { follow_sight(maze, exits[source], seen[source]); });
    return seen;
}

Trial try_visibility(const Rooms& rooms, const Groups& sources, unsigned jobs) {
    const Maze maze = maze_of(rooms);
    const std::vector<std::vector<Index>> exits = exits_of(rooms, sources);
    std::vector<Bits> seen = rooms_within(sources);
    std::vector<Trial> trials(std::min<std::size_t>(sources.count, 12));
    parallel_for(trials.size(), jobs, 1, [&](std::size_t i) {
        const std::size_t source = (2 * i + 1) * sources.count / (2 * trials.size());
        const std::size_t steps = follow_sight(maze, exits[source], seen[source]);
        trials[i] = {static_cast<double>(steps),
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
