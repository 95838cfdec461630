// The open space of a level, as convex rooms joined by portals.
#pragma once

#include <levelc/geometry/polyhedron.hpp>
#include <levelc/scene.hpp>

namespace levelc::passes {

/// A way out of a room. Each opening is listed once for each direction.
struct Portal {
    Plane plane{};  // faces the room that it leads to
    geometry::Winding winding{};
    Index from = 0, to = 0;
};

struct Room {
    Box bounds{};
    std::vector<Index> exits{};
};

struct Rooms {
    std::vector<CellNode> tree{};  // a leaf's `cell` is its room; children come after their parent
    std::vector<Room> rooms{};
    std::vector<Portal> portals{};
};

/// Partitions `bounds` along the faces of the walls, and keeps what can be reached from the seeds; with no seed in
/// open space, all of that. Rooms are cut down to about `size`.
Rooms find_rooms(std::span<const geometry::Polyhedron> walls, const Box& bounds, std::span<const Vec3> seeds,
                 double size);

/// The part of a polygon that lies in one room.
struct Contact {
    Index room = 0;
    geometry::Winding winding{};
};

/// The rooms that come within `margin` of a polygon.
std::vector<Contact> contacts_of(const Rooms& rooms, geometry::Winding polygon, double margin);

}  // namespace levelc::passes
