// The level inside an Unreal 1 package: its actors, and the BSP that the editor compiled from their brushes.
#pragma once

#include "formats/unreal/actor.hpp"

namespace levelc::unr {

inline constexpr std::size_t max_decoded_bytes = std::size_t{256} << 20U;

struct Node {
    Plane plane{};
    std::vector<Vec3> vertices{};     // of its polygon, wound about the plane's normal; none if that was cut away
    Index surface = 0;                // into Bsp::surfaces
    Index front = none, back = none;  // no node is the child of two, and the root of none
    bool bounds_solid = false;        // what lies in front of it is empty, and what lies behind is solid
    std::uint8_t front_zone = 0, back_zone = 0;  // of the open space on each side; 0 where there is none
    SourcePos origin{};
};

struct Bsp {
    std::vector<Node> nodes{};  // node 0 is the root; those that only share another's plane are not in the tree
    std::vector<unreal::Skin> surfaces{};
    bool root_is_empty = false;  // otherwise the world begins as solid
};

struct Level {
    std::uint16_t version = 0;
    std::vector<unreal::Actor> actors{};  // in the order of CSG
    Bsp bsp{};                            // no nodes if the level was never built
};

Level read_level(std::string_view bytes, FileId file);

}  // namespace levelc::unr
