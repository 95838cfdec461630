// The hardware's rules, polygon by polygon:
//
//   1. A back face, or a polygon wholly outside the view, is free. One that is merely hidden is not.
//   2. The rest are clipped to the view. Each stays one polygon, and all the vertices that it ends up with are stored.
//   3. In a strip, a polygon shares its first two vertices with the one before if both kept their number of vertices
//      and neither of the two was clipped.
//
// A search counts thousands of frames, so a cell is first held against the view by its box, and then each chunk of its
// faces against those sides of the view that cut the cell. Most are wholly inside or wholly outside, and then a polygon
// costs one dot product or nothing. Lengths are vertex steps from the grid's origin.
#include "formats/lunx/frame.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace levelc::lunx {
namespace {

constexpr std::size_t faces_in_a_chunk = 12;

Vec3 as_vector(const lunx_vec& v) { return {1.0 * v.v[0], 1.0 * v.v[1], 1.0 * v.v[2]}; }
Vec3 as_vector(const std::array<std::int16_t, 3>& v) { return {1.0 * v[0], 1.0 * v[1], 1.0 * v[2]}; }

}  // namespace

/// Adds up what is stored of the chunks that it is sent.
class FrameCounter::Engine {
public:
    /// A `furthest` of 0 is no limit.
    Engine(const lunx_camera& camera, const Vec3& eye, double nearest, double furthest, std::vector<StoredFace>* stored)
        : eye_(eye), all_sides_(furthest > 0 ? 0x3F : 0x1F), stored_(stored) {
        const double focal = 1.0 * camera.focal / LUNX_ONE;
        const Vec3 ahead = as_vector(camera.forward) / LUNX_ONE, across = as_vector(camera.right) * (focal / LUNX_ONE);
        const Vec3 above = as_vector(camera.up) * (focal * 4 / 3 / LUNX_ONE);
        const auto side = [&](const Vec3& normal, double offset) { return Plane{normal, dot(normal, eye) + offset}; };
        sides_ = {side(ahead, nearest),    side(ahead - above, 0),  side(ahead + above, 0),
                  side(ahead - across, 0), side(ahead + across, 0), side(-ahead, -furthest)};
    }

    /// `bounds` holds all of the chunks.
    void send(std::span<const Chunk> chunks, const Box& bounds, std::span<const PreparedFace> faces) {
        const std::optional<Sides> outer = cutting_sides(bounds, all_sides_);
        for (const Chunk& chunk : outer ? chunks : std::span<const Chunk>()) {
            const std::optional<Sides> cutting = cutting_sides(chunk.box, *outer);
            if (cutting == 0U && stored_ == nullptr)
                send_unclipped(faces.subspan(chunk.first, chunk.count));
            else if (cutting)
                send_clipped(chunk, faces, *cutting);
        }
    }

    FrameCost cost;

private:
    using Sides = unsigned;  // a bit for each

    struct Clipped {
        std::size_t count = 0;
        bool keeps_first_edge = false;
    };

    /// Nothing if the box is wholly behind one of them.
    std::optional<Sides> cutting_sides(const Box& box, Sides among) const {
        const Vec3 middle = centre(box), half = box.max - middle;
        Sides cutting = 0;
        for (; among != 0; among &= among - 1) {
            const int side = std::countr_zero(among);
            const Vec3& n = sides_[side].normal;
            const double height = height_above(sides_[side], middle);
            const double reach = dot(half, {std::abs(n.x), std::abs(n.y), std::abs(n.z)});
            if (height < -reach)
                return std::nullopt;
            cutting |= (height < reach ? 1U : 0U) << side;
        }
        return cutting;
    }

    /// Without branches, since no processor can guess which way the next polygon faces.
    void send_unclipped(std::span<const PreparedFace> faces) {
        FrameCost sum = cost;
        std::size_t previous = 0;
        for (const PreparedFace& face : faces) {
            const auto front = static_cast<std::size_t>(height_above(face.plane, eye_) >= 0);
            sum.polygons += front;
            sum.vertices += front * (face.count - 2 * (previous & static_cast<std::size_t>(face.continues_strip)));
            previous = front;
        }
        cost = sum;
    }

    void send_clipped(const Chunk& chunk, std::span<const PreparedFace> faces, Sides cutting) {
        bool can_share = false;
        for (std::size_t i = chunk.first; i < chunk.first + chunk.count; ++i) {
            const PreparedFace& face = faces[i];
            const Clipped clipped = height_above(face.plane, eye_) < 0 ? Clipped{} : clip(face, cutting);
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

    Clipped clip(const PreparedFace& face, Sides cutting) {
        std::array<Vec3, 4> corners;  // a triangle's last is its first again
        std::ranges::transform(face.corners, corners.begin(), [](const auto& corner) { return as_vector(corner); });
        Sides crossed = 0;
        unsigned clipped = 0;  // a bit for each corner
        for (; cutting != 0; cutting &= cutting - 1) {
            const int side = std::countr_zero(cutting);
            unsigned behind = 0;
            for (unsigned k = 0; k < 4; ++k)
                behind |= static_cast<unsigned>(height_above(sides_[side], corners[k]) < 0) << k;
            if (behind == 0xF)
                return {};
            crossed |= (behind != 0 ? 1U : 0U) << side;
            clipped |= behind;
        }
        return {crossed == 0 ? face.count : corners_after_cuts(std::span(corners).first(face.count), crossed),
                (clipped & 3U) == 0};
    }

    std::size_t corners_after_cuts(std::span<const Vec3> corners, Sides cutting) {
        for (; cutting != 0 && !corners.empty(); cutting &= cutting - 1) {
            const Plane& side = sides_[std::countr_zero(cutting)];
            next_.clear();
            const Vec3* previous = &corners.back();
            double from = height_above(side, *previous);
            for (const Vec3& corner : corners) {
                const double to = height_above(side, corner);
                if ((from < 0) != (to < 0))
                    next_.push_back(mix(*previous, corner, from / (from - to)));
                if (to >= 0)
                    next_.push_back(corner);
                previous = &corner;
                from = to;
            }
            kept_.swap(next_);
            corners = kept_;
        }
        return corners.size();
    }

    Vec3 eye_;
    std::array<Plane, 6> sides_;  // facing in
    Sides all_sides_;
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
        first_chunks_.push_back(chunks_.size());
        for (const Primitive& primitive : decode_list(lists.subspan(stored.list)).value_or(std::vector<Primitive>()))
            add_primitive(primitive, lunx_opens_onto_sky(&level, &stored) == 0);
    }
    first_chunks_.push_back(chunks_.size());
}

void FrameCounter::add_primitive(const Primitive& primitive, bool is_drawn) {
    const bool is_strip = primitive.shape == Shape::triangle_strip || primitive.shape == Shape::quad_strip;
    for (std::size_t i = 0, count = face_count(primitive); i < count; ++i) {
        const Face face = face_of(primitive.shape, i);
        PreparedFace& prepared =
            faces_.emplace_back(PreparedFace{{}, {}, static_cast<std::uint8_t>(face.count), is_strip && i > 0});
        if (!is_drawn)
            continue;
        const bool starts_batch = chunks_.size() == first_chunks_.back();
        if (starts_batch || (chunks_.back().count >= faces_in_a_chunk && !prepared.continues_strip))
            chunks_.push_back({.first = faces_.size() - 1});
        ++chunks_.back().count;
        for (std::size_t k = 0; k < 4; ++k) {
            prepared.corners[k] = primitive.vertices[face.corners[k % face.count]].position;
            extend(chunks_.back().box, as_vector(prepared.corners[k]));
        }
        const Vec3 first = as_vector(prepared.corners[0]);
        const Vec3 normal = cross(as_vector(prepared.corners[1]) - first, as_vector(prepared.corners[2]) - first);
        prepared.plane = {normal, dot(normal, first)};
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
    const auto chunks_of = [&](lunx_range batches) {
        const std::size_t first = first_chunks_[batches.first];
        return std::span(chunks_).subspan(first, first_chunks_[batches.first + batches.count] - first);
    };

    Engine sky(camera, {}, 1, 0, stored);
    sky.send(chunks_of(lunx_sky_in_view(&level, &view)), padded(Box{Vec3{}, Vec3{}}, -INT16_MIN), faces_);

    const double step = 1U << level.header->vertex_shift;
    const auto in_steps = [&](const lunx_vec& point) {
        return (as_vector(point) - as_vector(level.header->origin)) / step;
    };
    Engine world(camera, in_steps(camera.eye), camera.near_distance / step, far_distance / step, stored);
    const auto send = [&](lunx_range batches, const lunx_box& box) {
        world.send(chunks_of(batches), {in_steps(box.min), in_steps(box.max)}, faces_);
    };
    for (const lunx_model& model : std::span(level.models, lunx_count(&level, LUNX_MODELS)).subspan(1))
        if (model.batches.count > 0 && lunx_view_sees_box(&level, &view, &model.box) != 0)
            send(model.batches, model.box);
    for (const std::uint16_t cell : std::span(view.cells, view.count))
        send(level.cells[cell].batches, level.cells[cell].box);
    return {sky.cost.polygons + world.cost.polygons, sky.cost.vertices + world.cost.vertices};
}

}  // namespace levelc::lunx
