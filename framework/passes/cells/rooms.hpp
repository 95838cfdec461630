// The open space of a level, as convex rooms joined by portals.
#pragma once

#include "framework/passes/cells/occluders.hpp"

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

/// Partitions `bounds` along the walls that are worth it for cells of `cell_size`. The rooms hold all of the open
/// space, and some solid too. They are cut down to about `room_size`.
Rooms find_rooms(const Occluders& occluders, const Box& bounds, double cell_size, double room_size);

/// The part of a polygon that lies in one room.
struct Contact {
    Index room = 0;
    geometry::Winding winding{};
};

/// The rooms that come within `margin` of a polygon.
std::vector<Contact> contacts_of(const Rooms& rooms, geometry::Winding polygon, double margin);

}  // namespace levelc::passes
