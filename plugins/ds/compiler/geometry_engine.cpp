#include "plugins/ds/compiler/geometry_engine.hpp"

#include <algorithm>

namespace levelc::lunx {
namespace {

Vec3 corner_of(const FaceBlock& block, std::size_t lane, std::size_t corner) {
    const auto& [x, y, z] = block.corners[corner];
    return {x[lane], y[lane], z[lane]};
}

void put_face(FaceBlock& block, const Primitive& primitive, std::size_t index) {
    const auto lane = static_cast<std::size_t>(std::popcount(block.faces));
    const Face face = face_of(primitive.shape, index);
    block.faces |= 1U << lane;
    block.quads |= (face.count == 4 ? 1U : 0U) << lane;
    block.continuing_strips |= (is_strip(primitive.shape) && index > 0 ? 1U : 0U) << lane;
    for (std::size_t k = 0; k < block.corners.size(); ++k)
        for (std::size_t axis = 0; axis < 3; ++axis)
            block.corners[k][axis][lane] = primitive.vertices[face.corners[k % face.count]].position[axis];
    const Vec3 first = corner_of(block, lane, 0);
    const Vec3 normal = cross(corner_of(block, lane, 1) - first, corner_of(block, lane, 2) - first);
    for (std::size_t axis = 0; axis < 3; ++axis)
        block.planes[axis][lane] = normal[axis];
    block.planes[3][lane] = dot(normal, first);
}

void fit_box(FaceBlock& block) {
    constexpr double margin = 1;  // for what single precision loses
    Box box;
    geometry::each_lane(block.faces, [&](std::size_t lane) {
        for (std::size_t k = 0; k < block.corners.size(); ++k)
            extend(box, corner_of(block, lane, k));
    });
    for (std::size_t axis = 0; axis < 3; ++axis) {
        block.middle[axis] = static_cast<float>(centre(box)[axis]);
        block.half_size[axis] = static_cast<float>(box.max[axis] - centre(box)[axis] + margin);
    }
}

/// The sides of a view, facing in. Lanes without a side have all of space in front of them.
struct Frustum {
    explicit Frustum(const Lens& lens);

    Vec3 eye;
    std::array<Plane, 6> sides;
    std::array<FaceBlock::Row<float>, 4> in_lanes{};
};

Frustum::Frustum(const Lens& lens) : eye(lens.eye) {
    const double focal = 1.0 * lens.focal / LUNX_ONE;
    const Vec3 ahead = lens.forward / LUNX_ONE, across = lens.right * (focal / LUNX_ONE);
    const Vec3 above = lens.up * (focal * 4 / 3 / LUNX_ONE);
    const auto side = [&](const Vec3& normal, double offset) { return Plane{normal, dot(normal, eye) + offset}; };
    sides = {side(ahead, lens.nearest), side(ahead - above, 0),  side(ahead + above, 0),
             side(ahead - across, 0),   side(ahead + across, 0), side(-ahead, -lens.furthest)};
    for (std::size_t lane = 0; lane < sides.size() - (lens.furthest > 0 ? 0 : 1); ++lane) {
        for (std::size_t axis = 0; axis < 3; ++axis)
            in_lanes[axis][lane] = static_cast<float>(sides[lane].normal[axis]);
        in_lanes[3][lane] = static_cast<float>(sides[lane].distance);
    }
}

/// How many corners a face has once the sides in `cutting` have clipped it.
std::size_t corners_after_cuts(const FaceBlock& block, std::size_t lane, const Frustum& frustum,
                               geometry::LaneSet cutting) {
    // Even if rounding has left a quad far from flat, a cut adds no more than half to its corners.
    constexpr std::size_t most_corners = 43;
    using Point = std::array<double, 3>;
    std::array<std::array<Point, most_corners>, 2> buffers;
    Point *corners = buffers[0].data(), *next = buffers[1].data();
    const auto put = [](Point& point, const Vec3& value) { point = {value.x, value.y, value.z}; };
    const auto at = [&](std::size_t k) { return Vec3{corners[k][0], corners[k][1], corners[k][2]}; };
    for (std::size_t k = 0; k < block.corners.size(); ++k)
        put(corners[k], corner_of(block, lane, k));
    std::size_t count = 3 + (block.quads >> lane & 1U);
    for (; cutting != 0 && count > 0; cutting &= cutting - 1, std::swap(corners, next)) {
        const Plane& side = frustum.sides[std::countr_zero(cutting)];
        const bool is_last = std::has_single_bit(cutting);  // then only the number matters
        std::size_t kept = 0;
        double from = height_above(side, at(count - 1));
        for (std::size_t k = 0, previous = count - 1; k < count; previous = k++) {
            const double to = height_above(side, at(k));
            const bool crosses = (from < 0) != (to < 0);
            if (!is_last && crosses)
                put(next[kept], mix(at(previous), at(k), from / (from - to)));
            kept += crosses ? 1 : 0;
            next[kept] = corners[k];
            kept += to >= 0 ? 1 : 0;
            from = to;
        }
        count = kept;
    }
    return count;
}

/// Adds up what is stored of the batches that it is sent.
template <class Cpu>
class GeometryEngine {
public:
    GeometryEngine(const Lens& lens, std::vector<StoredFace>* stored) : frustum_(lens), stored_(stored) {}

    void send(FaceBlocks batch) {
        LaneSet last_is_intact = 0;
        for (const FaceBlock& block : batch)
            last_is_intact = send(block, last_is_intact) >> (geometry::lane_count - 1);
    }

    FrameCost cost;

private:
    using LaneSet = geometry::LaneSet;
    using Floats = geometry::Floats<Cpu>;

    struct Clipping {
        LaneSet outside = 0, crossing = 0, at_first_edge = 0;
        std::array<LaneSet, 6> crossing_side{};
    };

    static std::size_t count_in(LaneSet lanes) { return static_cast<std::size_t>(std::popcount(lanes)); }

    /// Returns the faces that are stored with the number of vertices that they came with.
    LaneSet send(const FaceBlock& block, LaneSet last_is_intact) {
        const auto side = [&](std::size_t row) { return Floats::from(frustum_.in_lanes[row].data()); };
        const auto reach_along = [&](std::size_t axis) {
            return greatest(side(axis), 0.0F - side(axis)) * block.half_size[axis];
        };
        const Floats height =
            side(0) * block.middle[0] + side(1) * block.middle[1] + side(2) * block.middle[2] - side(3);
        const Floats reach = reach_along(0) + reach_along(1) + reach_along(2);
        if (where_less(height + reach, 0.0F) != 0)
            return 0;
        const Clipping clipping = clipping_by(where_less(height, reach), block);
        const LaneSet in_view = front_faces(block) & ~clipping.outside, whole = in_view & ~clipping.crossing;

        LaneSet intact = whole, kept = whole;
        std::array<std::size_t, geometry::lane_count> counts{};
        cost.vertices += 3 * count_in(whole) + count_in(whole & block.quads);
        geometry::each_lane(in_view & clipping.crossing, [&](std::size_t lane) {
            LaneSet cutting = 0;
            for (std::size_t k = 0; k < clipping.crossing_side.size(); ++k)
                cutting |= (clipping.crossing_side[k] >> lane & 1U) << k;
            counts[lane] = corners_after_cuts(block, lane, frustum_, cutting);
            cost.vertices += counts[lane];
            kept |= LaneSet{counts[lane] > 0} << lane;
            intact |= LaneSet{counts[lane] == 3 + (block.quads >> lane & 1U)} << lane;
        });
        const LaneSet sharing =
            intact & (intact << 1U | last_is_intact) & block.continuing_strips & ~clipping.at_first_edge;
        cost.polygons += count_in(kept);
        cost.vertices -= 2 * count_in(sharing);
        geometry::each_lane(stored_ != nullptr ? kept : 0, [&](std::size_t lane) {
            const std::size_t corners = (whole >> lane & 1U) != 0 ? 3 + (block.quads >> lane & 1U) : counts[lane];
            stored_->push_back({block.first_face + lane, corners - 2 * (sharing >> lane & 1U)});
        });
        return intact;
    }

    LaneSet front_faces(const FaceBlock& block) const {
        const auto row = [&](std::size_t k) { return geometry::Doubles<Cpu>::from(block.planes[k].data()); };
        const Vec3& eye = frustum_.eye;
        return where_at_most(row(3), row(0) * eye.x + row(1) * eye.y + row(2) * eye.z) & block.faces;
    }

    Clipping clipping_by(LaneSet sides, const FaceBlock& block) const {
        Clipping clipping;
        geometry::each_lane(sides, [&](std::size_t side) {
            const auto behind = [&](std::size_t corner) {
                const auto along = [&](std::size_t axis) {
                    return Floats::from(block.corners[corner][axis].data()) * frustum_.in_lanes[axis][side];
                };
                return where_less(along(0) + along(1) + along(2), frustum_.in_lanes[3][side]);
            };
            const LaneSet a = behind(0), b = behind(1), c = behind(2), d = behind(3);
            clipping.outside |= a & b & c & d;
            clipping.crossing |= clipping.crossing_side[side] = a | b | c | d;
            clipping.at_first_edge |= a | b;
        });
        return clipping;
    }

    Frustum frustum_;
    std::vector<StoredFace>* stored_;
};

}  // namespace

void add_face_blocks(std::span<const Primitive> batch, std::size_t first_face, std::vector<FaceBlock>& blocks) {
    const std::size_t first_block = blocks.size();
    for (std::size_t count = 0; const Primitive& primitive : batch) {
        for (std::size_t i = 0; i < face_count(primitive); ++i, ++count) {
            if (count % geometry::lane_count == 0)
                blocks.push_back({.first_face = first_face + count});
            put_face(blocks.back(), primitive, i);
        }
    }
    std::ranges::for_each(std::span(blocks).subspan(first_block), fit_box);
}

FrameCost cost_of_sending(std::span<const FaceBlocks> batches, const Lens& lens, std::vector<StoredFace>* stored) {
    return geometry::with_widest_registers([&]<class Cpu>(Cpu) {
        GeometryEngine<Cpu> engine(lens, stored);
        for (const FaceBlocks batch : batches)
            engine.send(batch);
        return engine.cost;
    });
}

}  // namespace levelc::lunx
