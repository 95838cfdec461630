// The hardware's rules, polygon by polygon:
//
//   1. A back face, or a polygon wholly outside the view, is free. One that is merely hidden is not.
//   2. The rest are clipped to the view. Each stays one polygon, and all the vertices that it ends up with are stored.
//   3. In a strip, a polygon shares its first two vertices with the one before if both kept their number of vertices
//      and neither of the two was clipped.
//
// A search counts thousands of frames, so a batch is first held against the view by its box. Most are wholly inside or
// wholly outside, and then a polygon costs one dot product or nothing. Lengths are vertex steps from the grid's origin.
#include "formats/lunx/frame.hpp"

#include <algorithm>
#include <cmath>

namespace levelc::lunx {
namespace {

Vec3 as_vector(const lunx_vec& v) { return {1.0 * v.v[0], 1.0 * v.v[1], 1.0 * v.v[2]}; }
Vec3 as_vector(const std::array<std::int16_t, 3>& v) { return {1.0 * v[0], 1.0 * v[1], 1.0 * v[2]}; }

}  // namespace

/// Adds up what is stored of the batches that it is sent.
class FrameCounter::Engine {
public:
    /// A `furthest` of 0 is no limit.
    Engine(const lunx_camera& camera, const Vec3& eye, double nearest, double furthest, std::vector<StoredFace>* stored)
        : eye_(eye), side_count_(furthest > 0 ? 6 : 5), stored_(stored) {
        const double focal = 1.0 * camera.focal / LUNX_ONE;
        const Vec3 ahead = as_vector(camera.forward) / LUNX_ONE, across = as_vector(camera.right) * (focal / LUNX_ONE);
        const Vec3 above = as_vector(camera.up) * (focal * 4 / 3 / LUNX_ONE);
        const auto side = [&](const Vec3& normal, double offset) { return Plane{normal, dot(normal, eye) + offset}; };
        sides_ = {side(ahead, nearest),    side(ahead - above, 0),  side(ahead + above, 0),
                  side(ahead - across, 0), side(ahead + across, 0), side(-ahead, -furthest)};
    }

    void send(const PreparedBatch& batch, std::span<const PreparedFace> faces) {
        if (batch.count == 0 || !find_cutting_sides(batch.box))
            return;
        bool can_share = false;
        for (std::size_t i = batch.first; i < batch.first + batch.count; ++i) {
            const PreparedFace& face = faces[i];
            const Clipped clipped = height_above(face.plane, eye_) < 0 ? Clipped{}
                                    : cutting_count_ == 0              ? Clipped{face.count, true}
                                                                       : clip(face);
            const bool keeps_count = clipped.count == face.count;
            const bool shares = can_share && face.continues_strip && keeps_count && clipped.keeps_first_edge;
            const std::size_t vertices = clipped.count - (shares ? 2 : 0);
            can_share = keeps_count;
            cost.polygons += vertices > 0 ? 1 : 0;
            cost.vertices += vertices;
            if (stored_ != nullptr && vertices > 0)
                stored_->push_back({i, vertices});
        }
    }

    FrameCost cost;

private:
    struct Clipped {
        std::size_t count = 0;
        bool keeps_first_edge = false;
    };

    /// Returns false if the box is wholly outside.
    bool find_cutting_sides(const Box& box) {
        const Vec3 middle = centre(box), half = box.max - middle;
        cutting_count_ = 0;
        for (const Plane& side : std::span(sides_).first(side_count_)) {
            const Vec3& n = side.normal;
            const double height = height_above(side, middle);
            const double reach = dot(half, {std::abs(n.x), std::abs(n.y), std::abs(n.z)});
            if (height < -reach)
                return false;
            if (height < reach)
                cutting_[cutting_count_++] = side;
        }
        return true;
    }

    Clipped clip(const PreparedFace& face) {
        unsigned any = 0, all = ~0U, first_edge = 0;  // a bit for each side that corners are behind
        for (std::size_t k = 0; k < face.count; ++k) {
            unsigned behind = 0;
            for (std::size_t s = 0; s < cutting_count_; ++s)
                behind |= (height_above(cutting_[s], as_vector(face.corners[k])) < 0 ? 1U : 0U) << s;
            any |= behind;
            all &= behind;
            first_edge |= k < 2 ? behind : 0;
        }
        return {all != 0 ? 0 : any == 0 ? face.count : corners_after_cuts(face, any), first_edge == 0};
    }

    std::size_t corners_after_cuts(const PreparedFace& face, unsigned sides) {
        kept_.clear();
        for (std::size_t k = 0; k < face.count; ++k)
            kept_.push_back(as_vector(face.corners[k]));
        for (std::size_t s = 0; s < cutting_count_; ++s) {
            if ((sides >> s & 1U) == 0)
                continue;
            next_.clear();
            for (std::size_t i = 0; i < kept_.size(); ++i) {
                const Vec3 &a = kept_[i], &b = kept_[i + 1 < kept_.size() ? i + 1 : 0];
                const double from = height_above(cutting_[s], a), to = height_above(cutting_[s], b);
                if (from >= 0)
                    next_.push_back(a);
                if ((from < 0) != (to < 0))
                    next_.push_back(mix(a, b, from / (from - to)));
            }
            kept_.swap(next_);
        }
        return kept_.size();
    }

    Vec3 eye_;
    std::array<Plane, 6> sides_, cutting_;  // facing in; the latter cut the box of the batch in hand
    std::size_t side_count_, cutting_count_ = 0;
    std::vector<Vec3> kept_, next_;
    std::vector<StoredFace>* stored_;
};

double fullness(const FrameCost& cost) {
    return std::max(static_cast<double>(cost.polygons) / frame_limit.polygons,
                    static_cast<double>(cost.vertices) / frame_limit.vertices);
}

FrameCounter::FrameCounter(const lunx_level& level) : level_(level) {
    const std::span lists(level.lists, lunx_count(&level, LUNX_LISTS));
    for (const lunx_batch& stored : std::span(level.batches, lunx_count(&level, LUNX_BATCHES))) {
        PreparedBatch& batch = batches_.emplace_back(PreparedBatch{.first = faces_.size()});
        for (const Primitive& primitive : decode_list(lists.subspan(stored.list)).value_or(std::vector<Primitive>())) {
            const bool is_strip = primitive.shape == Shape::triangle_strip || primitive.shape == Shape::quad_strip;
            for (std::size_t i = 0, count = face_count(primitive); i < count; ++i) {
                const Face face = face_of(primitive.shape, i);
                PreparedFace prepared{{}, {}, static_cast<std::uint8_t>(face.count), is_strip && i > 0};
                for (std::size_t k = 0; k < face.count; ++k) {
                    prepared.corners[k] = primitive.vertices[face.corners[k]].position;
                    extend(batch.box, as_vector(prepared.corners[k]));
                }
                const Vec3 first = as_vector(prepared.corners[0]);
                const Vec3 normal =
                    cross(as_vector(prepared.corners[1]) - first, as_vector(prepared.corners[2]) - first);
                prepared.plane = {normal, dot(normal, first)};
                faces_.push_back(prepared);
            }
        }
        batch.count = lunx_opens_onto_sky(&level, &stored) != 0 ? 0 : faces_.size() - batch.first;
    }
}

FrameCost FrameCounter::cost(const lunx_camera& camera, std::optional<std::int32_t> far_distance) const {
    return count(camera, far_distance.value_or(level_.far_distance), nullptr);
}

std::vector<StoredFace> FrameCounter::faces(const lunx_camera& camera) const {
    std::vector<StoredFace> stored;
    count(camera, level_.far_distance, &stored);
    return stored;
}

FrameCost FrameCounter::count(const lunx_camera& camera, std::int32_t far_distance,
                              std::vector<StoredFace>* stored) const {
    lunx_level level = level_;
    level.far_distance = far_distance;
    lunx_view view;
    lunx_cull(&level, &camera, &view);
    const auto send = [&](Engine& engine, lunx_range range) {
        for (const PreparedBatch& batch : std::span(batches_).subspan(range.first, range.count))
            engine.send(batch, faces_);
    };

    Engine sky(camera, {}, 1, 0, stored);
    send(sky, lunx_sky_in_view(&level, &view));

    const double step = 1U << level.header->vertex_shift;
    Engine world(camera, (as_vector(camera.eye) - as_vector(level.header->origin)) / step, camera.near_distance / step,
                 far_distance / step, stored);
    for (const lunx_model& model : std::span(level.models, lunx_count(&level, LUNX_MODELS)).subspan(1))
        if (model.batches.count > 0 && lunx_view_sees_box(&level, &view, &model.box) != 0)
            send(world, model.batches);
    for (const std::uint16_t cell : std::span(view.cells, view.count))
        send(world, level.cells[cell].batches);
    return {sky.cost.polygons + world.cost.polygons, sky.cost.vertices + world.cost.vertices};
}

}  // namespace levelc::lunx
