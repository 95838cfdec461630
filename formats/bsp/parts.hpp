// The steps of `read`. `lumps` is the file's whole directory, in its game's order.
#pragma once

#include "formats/bsp/lumps.hpp"

namespace levelc::bsp {

std::vector<Entity> read_entities(const Lump& lump);

/// The lumps that faces are made of before Quake 3.
struct FaceLumps {
    Lump vertices, edges, face_edges, faces;
    bool is_wide = false;  // BSP2 has 32 bits where the others have 16
};

/// Fills in Level::corners and faces, once the mappings and the light are there.
void read_faces(const FaceLumps& lumps, std::span<const Plane> planes, Level& level);
Projection take_projection(Fields& fields);

/// Applies what newer compilers add after the last lump to change where a face's light is.
void read_extensions(std::span<const Lump> lumps, Level& level);

/// Also Half-Life's.
void read_quake(std::span<const Lump> lumps, bool is_wide, Level& level);
void read_quake2(std::span<const Lump> lumps, Level& level);
void read_quake3(std::span<const Lump> lumps, Level& level);

}  // namespace levelc::bsp
