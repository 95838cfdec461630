// The solid space of a compiled BSP.
#pragma once

#include "formats/unr/level.hpp"
#include "plugins/unreal_csg/workshop.hpp"

namespace levelc::unr {

/// A node's polygon and plane, mirrored and tidied.
using NodePatches = std::vector<csg::Patch>;

/// The nodes of one surface get the same plane, through whole points where its corners allow.
/// `outlines` are the nodes' mirrored polygons.
NodePatches node_patches(const Bsp& bsp, std::vector<csg::Winding> outlines, csg::Workshop& workshop);

struct SolidCell {
    csg::Polyhedron solid;
    std::uint32_t flags = 0;  // of the surface that made it solid
};

std::vector<SolidCell> solid_cells(const Bsp& bsp, const NodePatches& nodes, const Box& bounds,
                                   csg::Workshop& workshop);

bool is_solid_at(const Bsp& bsp, const NodePatches& nodes, const Vec3& point, csg::Workshop& workshop);

}  // namespace levelc::unr
