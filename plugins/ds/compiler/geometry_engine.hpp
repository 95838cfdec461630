// What the DS's geometry engine stores of the polygons that it is sent:
//
//   1. A back face, or a polygon wholly outside the view, is free. One that is merely hidden is not.
//   2. The rest are clipped to the view. Each stays one polygon, and all the vertices that it ends up with are stored.
//   3. In a strip, a polygon shares its first two vertices with the one before if both kept their number of vertices
//      and neither of the two was clipped.
//
// A search counts thousands of frames, so faces are taken eight at a time, and only those that cross a side of the view
// are looked at alone. Lengths are vertex steps.
#pragma once

#include "formats/lunx/display_list.hpp"
#include "framework/geometry/lanes.hpp"

#include <levelc/vec.hpp>

namespace levelc::lunx {

struct FrameCost {
    std::size_t polygons = 0, vertices = 0;

    friend bool operator==(const FrameCost&, const FrameCost&) = default;
};

struct StoredFace {
    std::size_t face = 0;  // counted through all the file's batches, in their order
    std::size_t vertices = 0;
    std::uint32_t entity = LUNX_NONE;  // where it is a face of a mesh
};

/// A camera, in the space of some vertices.
struct Lens {
    Vec3 eye, forward, right, up;  // the last three are of length LUNX_ONE
    std::int32_t focal = 0;
    double nearest = 0, furthest = 0;  // the latter is 0 for no limit
};

/// Up to eight faces that follow each other in a batch, with each of their numbers side by side.
struct FaceBlock {
    template <class T>
    using Row = std::array<T, geometry::lane_count>;

    std::array<float, 3> middle{}, half_size{};  // of a box around them
    geometry::LaneSet faces = 0, quads = 0, continuing_strips = 0;
    std::size_t first_face = 0;                          // as StoredFace::face
    std::array<Row<double>, 4> planes{};                 // a normal of any length, and the distance
    std::array<std::array<Row<float>, 3>, 4> corners{};  // a triangle's last is its first again
};

void add_face_blocks(std::span<const Primitive> batch, std::size_t first_face, std::vector<FaceBlock>& blocks);

/// The blocks of one batch.
using FaceBlocks = std::span<const FaceBlock>;

/// Unless `stored` is null, it gets each face that counts.
FrameCost cost_of_sending(std::span<const FaceBlocks> batches, const Lens& lens, std::vector<StoredFace>* stored);

}  // namespace levelc::lunx
