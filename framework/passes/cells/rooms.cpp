// A binary space partition along the walls, whose open leaves are the rooms.
//
// A leaf is solid only if no wall is left in it and it lies behind them. So a wall that is not worth using can only
// turn solid into room, through which more is seen: whatever splitters.cpp chooses, visibility stays conservative.
#include "framework/passes/cells/rooms.hpp"

#include "framework/passes/cells/splitters.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/polyhedron.hpp>

namespace levelc::passes {
namespace {

using namespace geometry;

/// Nothing is seen through a crack whose area is less than this many times its perimeter.
constexpr double thinnest_portal = 0.002;

/// Calls `reach(leaf, piece)` for each piece of a winding that faces `normal`, below a node.
template <class Reach>
void push_down(std::span<const CellNode> tree, Index start, Winding whole, const Vec3& normal, const Reach& reach) {
    std::vector<std::pair<Index, Winding>> pending;
    pending.emplace_back(start, std::move(whole));
    while (!pending.empty()) {
        auto [at, winding] = std::move(pending.back());
        pending.pop_back();
        while (tree[at].front != none) {
            const CellNode& node = tree[at];
            const Side side = side_of(winding, node.plane);
            if (side == Side::both) {
                Winding front, back;
                split(winding, node.plane, front, back);
                pending.emplace_back(node.back, std::move(back));
                winding = std::move(front);
            }
            const bool behind = side == Side::back || (side == Side::on && dot(normal, node.plane.normal) < 0);
            at = behind ? node.back : node.front;
        }
        reach(tree[at], std::move(winding));
    }
}

Vec3 inner_point(const Polyhedron& region) {
    Vec3 sum;
    for (const Facet& facet : region.facets)
        sum += middle(facet.winding);
    return sum / static_cast<double>(region.facets.size());
}

/// Builds the tree, and the portals between its open leaves.
class Partitioner {
public:
    Partitioner(const Occluders& occluders, double cell_size, double room_size)
        : occluders_(occluders), cell_size_(cell_size), room_size_(room_size) {}

    Rooms run(const Box& bounds) && {
        result_.tree.emplace_back();
        pending_.push_back({0, box_polyhedron(bounds), occluders_.walls});
        while (!pending_.empty()) {
            Part part = std::move(pending_.back());
            pending_.pop_back();
            divide(std::move(part));
        }
        for (Index room = 0; room < regions_.size(); ++room)
            for (const Facet& facet : regions_[room].facets)
                open_portals(room, facet);
        return std::move(result_);
    }

private:
    struct Part {
        Index node;
        Polyhedron region;  // each facet's tag is the node that made it
        std::vector<Wall> walls;
        bool is_room = false;  // whatever solid it holds
        int tries = 0;         // at cutting it
    };

    void divide(Part part) {
        while (!part.walls.empty()) {
            const std::optional<Plane> plane =
                next_plane(part.region, part.walls, occluders_, cell_size_, part.tries++ == 0);
            if (!plane) {
                part.walls.clear();
                part.is_room = true;
                break;
            }
            use_up_walls(part, *plane);
            if (cut(part, *plane))
                return;
        }
        if (!part.is_room && !is_open_throughout(part.region))
            return;
        part.is_room = true;
        if (longest_side(part.region.bounds) > room_size_ && cut(part, halving_plane(part.region.bounds)))
            return;
        result_.tree[part.node].cell = static_cast<Index>(result_.rooms.size());
        result_.rooms.push_back({.bounds = part.region.bounds});
        regions_.push_back(std::move(part.region));
    }

    static void use_up_walls(Part& part, const Plane& plane) {
        // Rounding may have moved a wall off its own plane.
        std::erase_if(part.walls, [&](const Wall& wall) {
            return wall.plane == plane || side_of(wall.winding, plane) == Side::on;
        });
    }

    /// No wall passes through the region, so one point would tell, were it not for slivers.
    bool is_open_throughout(const Polyhedron& region) const {
        const Vec3 inner = inner_point(region);
        return is_open(occluders_, inner) || is_open(occluders_, mix(inner, region.facets[0].winding[0], 0.1372));
    }

    bool cut(Part& part, const Plane& plane) {
        Halves halves = split(part.region, plane, part.node);
        if (halves.front.facets.empty() || halves.back.facets.empty())
            return false;
        const auto first = static_cast<Index>(result_.tree.size());
        result_.tree[part.node] = {plane, first, first + 1};
        result_.tree.resize(first + 2);
        Part front{first, std::move(halves.front), {}, part.is_room};
        Part back{first + 1, std::move(halves.back), {}, part.is_room};
        for (Wall& wall : part.walls) {
            if (const Side side = side_of(wall.winding, plane); side != Side::both) {
                (side == Side::front ? front : back).walls.push_back(std::move(wall));
                continue;
            }
            const Wall piece{wall.plane, {}, wall.face_area};
            split(wall.winding, plane, front.walls.emplace_back(piece).winding, back.walls.emplace_back(piece).winding);
        }
        pending_.push_back(std::move(back));
        pending_.push_back(std::move(front));
        return true;
    }

    /// The room behind a node's plane opens the portals for both.
    void open_portals(Index room, const Facet& facet) {
        if (facet.tag == none || dot(facet.plane.normal, result_.tree[facet.tag].plane.normal) < 0)
            return;
        const auto open = [&](const CellNode& leaf, Winding piece) {
            if (leaf.cell == none || area(piece) < thinnest_portal * perimeter(piece))
                return;
            add({flipped(facet.plane), piece, leaf.cell, room});
            add({facet.plane, std::move(piece), room, leaf.cell});
        };
        push_down(result_.tree, result_.tree[facet.tag].front, facet.winding, facet.plane.normal, open);
    }

    void add(Portal portal) {
        result_.rooms[portal.from].exits.push_back(static_cast<Index>(result_.portals.size()));
        result_.portals.push_back(std::move(portal));
    }

    const Occluders& occluders_;
    double cell_size_, room_size_;
    std::vector<Part> pending_;
    std::vector<Polyhedron> regions_;
    Rooms result_;
};

}  // namespace

Rooms find_rooms(const Occluders& occluders, const Box& bounds, double cell_size, double room_size) {
    LEVELC_ASSERT(!is_empty(bounds) && cell_size > 0 && room_size >= cell_size);
    return Partitioner(occluders, cell_size, room_size).run(bounds);
}

std::vector<Contact> contacts_of(const Rooms& rooms, Winding polygon, double margin) {
    std::vector<Contact> contacts;
    std::vector<std::pair<Index, Winding>> pending;
    pending.emplace_back(0, std::move(polygon));
    while (!pending.empty()) {
        auto [at, winding] = std::move(pending.back());
        pending.pop_back();
        const CellNode& node = rooms.tree[at];
        if (node.front == none) {
            if (node.cell != none)
                contacts.push_back({node.cell, std::move(winding)});
            continue;
        }
        const Plane top{node.plane.normal, node.plane.distance + margin};
        const Plane bottom{-node.plane.normal, margin - node.plane.distance};
        if (side_of(winding, top) != Side::front) {
            Winding back = winding;
            if (keep_behind(back, top))
                pending.emplace_back(node.back, std::move(back));
        }
        if (keep_behind(winding, bottom))
            pending.emplace_back(node.front, std::move(winding));
    }
    return contacts;
}

}  // namespace levelc::passes
