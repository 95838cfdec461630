// The solid space of a compiled BSP.
#pragma once

#include "formats/unr/level.hpp"
#include "plugins/common/unreal_csg/csg_state.hpp"

namespace levelc::unr {

/// A node's polygon and plane, mirrored and tidied.
using NodeFragments = std::vector<csg::Fragment>;

/// The nodes of one surface get the same plane, through whole points where its corners allow.
/// `outlines` are the nodes' mirrored polygons.
NodeFragments node_fragments(const Bsp& bsp, std::vector<csg::Winding> outlines, csg::CsgState& state);

struct SolidCell {
    csg::Polyhedron solid;
    std::uint32_t flags = 0;  // of the surface that made it solid
};

std::vector<SolidCell> solid_cells(const Bsp& bsp, const NodeFragments& nodes, const Box& bounds, csg::CsgState& state);

bool is_solid_at(const Bsp& bsp, const NodeFragments& nodes, const Vec3& point, csg::CsgState& state);

}  // namespace levelc::unr
