#include "framework/passes/cells/rooms.hpp"

#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/polyhedron.hpp>
#include <levelc/geometry/views.hpp>

#include <functional>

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

/// Favours planes that use up many faces, cut few and halve the rest; and axial ones, whose portals are bounded best.
Plane choose_splitter(std::span<const Facet> faces) {
    constexpr std::size_t most_candidates = 24;
    Plane best;
    double best_score = -Box::far;
    for (std::size_t i = 0; i < faces.size(); i += faces.size() / most_candidates + 1) {
        std::array<double, 4> counts{};
        for (const Facet& face : faces)
            ++counts[static_cast<std::size_t>(side_of(face.winding, faces[i].plane))];
        const auto [on, front, back, both] = counts;
        const double bonus = is_axial(faces[i].plane.normal) ? 5 + static_cast<double>(faces.size()) : 0;
        if (const double score = 5 * (on - both) - std::abs(front - back) / 2 + bonus; score > best_score) {
            best_score = score;
            best = faces[i].plane;
        }
    }
    return best;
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
    Partitioner(std::function<bool(const Vec3&)> is_open, double size) : is_open_(std::move(is_open)), size_(size) {}

    Rooms run(std::vector<Facet> faces, const Box& bounds) && {
        Polyhedron everything = box_polyhedron(bounds);
        for (Facet& facet : everything.facets)
            facet.tag = none;
        result_.tree.emplace_back();
        pending_.push_back({0, std::move(everything), std::move(faces)});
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
        std::vector<Facet> faces;
    };

    void divide(Part part) {
        while (!part.faces.empty()) {
            const Plane plane = choose_splitter(part.faces);
            const std::size_t used =
                std::erase_if(part.faces, [&](const Facet& face) { return side_of(face.winding, plane) == Side::on; });
            if (used == 0)  // rounding has moved it off its own plane
                std::erase_if(part.faces, [&](const Facet& face) { return face.plane == plane; });
            if (cut(part, plane))
                return;
        }
        if (!is_open_(inner_point(part.region)))
            return;
        const Box bounds = part.region.bounds;
        const std::size_t axis = major_axis(bounds.max - bounds.min);
        Plane halving{.distance = std::round(centre(bounds)[axis])};
        halving.normal[axis] = 1;
        if ((bounds.max - bounds.min)[axis] > size_ && cut(part, halving))
            return;
        result_.tree[part.node].cell = static_cast<Index>(result_.rooms.size());
        result_.rooms.push_back({.bounds = bounds});
        regions_.push_back(std::move(part.region));
    }

    bool cut(Part& part, const Plane& plane) {
        Halves halves = split(part.region, plane, part.node);
        if (halves.front.facets.empty() || halves.back.facets.empty())
            return false;
        const auto first = static_cast<Index>(result_.tree.size());
        result_.tree[part.node] = {plane, first, first + 1};
        result_.tree.resize(first + 2);
        Part front{first, std::move(halves.front), {}}, back{first + 1, std::move(halves.back), {}};
        for (Facet& face : part.faces) {
            if (const Side side = side_of(face.winding, plane); side != Side::both) {
                (side == Side::front ? front : back).faces.push_back(std::move(face));
                continue;
            }
            split(face.winding, plane, front.faces.emplace_back(Facet{face.plane}).winding,
                  back.faces.emplace_back(Facet{face.plane}).winding);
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

    std::function<bool(const Vec3&)> is_open_;
    double size_;
    std::vector<Part> pending_;
    std::vector<Polyhedron> regions_;
    Rooms result_;
};

/// Takes the rooms that no seed reaches out of the tree.
void forget_unreached(Rooms& rooms, std::span<const Vec3> seeds) {
    std::vector<bool> reached(rooms.rooms.size());
    std::vector<Index> pending;
    for (const Vec3& seed : seeds)
        if (const Index room = cell_at(rooms.tree, seed); room != none)
            pending.push_back(room);
    if (pending.empty())
        return;
    while (!pending.empty()) {
        const Index room = pending.back();
        pending.pop_back();
        if (reached[room])
            continue;
        reached[room] = true;
        for (const Index exit : rooms.rooms[room].exits)
            pending.push_back(rooms.portals[exit].to);
    }
    for (CellNode& node : rooms.tree)
        if (node.cell != none && !reached[node.cell])
            node.cell = none;
}

}  // namespace

Rooms find_rooms(std::span<const Polyhedron> walls, const Box& bounds, std::span<const Vec3> seeds, double size) {
    std::vector<Box> boxes;
    std::vector<Facet> faces;
    for (const Polyhedron& wall : walls) {
        boxes.push_back(wall.bounds);
        faces.insert(faces.end(), wall.facets.begin(), wall.facets.end());
    }
    const BoxTree wall_tree(boxes);
    const auto in_no_wall = [&](const Vec3& point) {
        bool open = true;
        wall_tree.each_overlapping({point, point}, [&](Index i) { open = open && !contains(walls[i], point); });
        return open;
    };
    Rooms draft = Partitioner(in_no_wall, Box::far).run(faces, bounds);
    forget_unreached(draft, seeds);

    // Buried and outward faces cut the draft into many more rooms than it needs.
    std::erase_if(faces, [&](const Facet& face) {
        bool borders_a_room = false;
        push_down(draft.tree, 0, face.winding, face.plane.normal,
                  [&](const CellNode& leaf, const Winding&) { borders_a_room = borders_a_room || leaf.cell != none; });
        return !borders_a_room;
    });
    const auto in_the_draft = [&](const Vec3& point) { return cell_at(draft.tree, point) != none; };
    return Partitioner(in_the_draft, size).run(std::move(faces), bounds);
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
