// The solid and open space of a compiled BSP.
#pragma once

#include "formats/unr/level.hpp"
#include "plugins/unreal/csg/csg_state.hpp"

#include <bitset>
#include <map>

namespace levelc::unr {

/// A node's polygon and plane, mirrored and tidied.
using NodeFragments = std::vector<csg::Fragment>;

/// The nodes of one surface get the same plane, through whole points where its corners allow.
/// `outlines` are the nodes' mirrored polygons.
NodeFragments node_fragments(const Bsp& bsp, std::vector<csg::Winding> outlines, csg::CsgState& state);

/// What a surface's flags make of the space behind it.
enum class Matter : std::uint8_t { structure, detail, clip, air };

Matter matter_of(std::uint32_t flags);

using Zones = std::bitset<256>;

struct Cells {
    std::vector<csg::Polyhedron> structure, detail, clip;
    std::map<std::uint8_t, std::vector<csg::Polyhedron>> open;  // by zone
};

/// The BSP's leaves within `bounds`; of the open ones, only those in `wanted`. The structure alone seals the level.
Cells cells_of(const Bsp& bsp, const NodeFragments& nodes, const Box& bounds, const Zones& wanted,
               csg::CsgState& state);

struct Place {
    bool is_solid = false;
    std::uint8_t zone = 0;  // 0 in structure
};

Place place_at(const Bsp& bsp, const NodeFragments& nodes, const Vec3& point, csg::CsgState& state);

}  // namespace levelc::unr
