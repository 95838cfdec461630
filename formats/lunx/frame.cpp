// The hardware's rules, polygon by polygon:
//
//   1. A back face, or a polygon wholly outside the view, is free. One that is merely hidden is not.
//   2. The rest are clipped to the view. Each stays one polygon, and all the vertices that it ends up with are stored.
//   3. In a strip, a polygon shares its first two vertices with the one before if both kept their number of vertices
//      and neither of the two was clipped.
//
// A search counts thousands of frames, so each chunk of faces is first held against the view by its box. Most are
// wholly inside or wholly outside, and then a polygon costs one dot product or nothing. Lengths are vertex steps.
#include "formats/lunx/frame.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace levelc::lunx {
namespace {

constexpr std::size_t faces_in_a_chunk = 12;

/// In cycles. They were fitted to whole frames of the viewer in melonDS.
namespace cycles_for {
constexpr std::size_t vertex = 11, stored_polygon = 10, sent_batch = 150, tested_batch = 120, cell = 30, box = 300,
                      mesh = 4000;
}

Vec3 as_vector(const lunx_vec& v) { return {1.0 * v.v[0], 1.0 * v.v[1], 1.0 * v.v[2]}; }
Vec3 as_vector(const std::array<std::int16_t, 3>& v) { return {1.0 * v[0], 1.0 * v[1], 1.0 * v[2]}; }

std::uint32_t end_of(lunx_range range) { return range.first + range.count; }

/// A camera, in the space of some vertices.
struct Lens {
    Vec3 eye, forward, right, up;  // the last three are of length LUNX_ONE
    std::int32_t focal = 0;
    double nearest = 0, furthest = 0;  // the latter is 0 for no limit
};

/// For vertices in steps of 2^`shift` from the pose's offset, along its axes if it is turned.
Lens lens_for(const lunx_camera& camera, std::int32_t far_distance, const lunx_pose& pose, std::uint32_t shift) {
    const auto own = [&](const Vec3& v) {
        const auto along = [&](std::size_t axis) { return dot(as_vector(pose.axes[axis]), v) / LUNX_ONE; };
        return pose.turned != 0 ? Vec3{along(0), along(1), along(2)} : v;
    };
    const double step = 1U << shift;
    return {own(as_vector(camera.eye) - as_vector(pose.offset)) / step,
            own(as_vector(camera.forward)),
            own(as_vector(camera.right)),
            own(as_vector(camera.up)),
            camera.focal,
            camera.near_distance / step,
            far_distance / step};
}

lunx_pose pose_at(const lunx_vec& offset) {
    lunx_pose pose{};
    pose.offset = offset;
    return pose;
}

}  // namespace

/// Adds up what is stored of the chunks that it is sent.
class FrameCounter::Engine {
public:
    explicit Engine(std::vector<StoredFace>* stored) : stored_(stored) {}

    /// For what is sent from now on. `entity` is the one whose mesh that is.
    void look_through(const Lens& lens, std::uint32_t entity = LUNX_NONE) {
        const double focal = 1.0 * lens.focal / LUNX_ONE;
        const Vec3 ahead = lens.forward / LUNX_ONE, across = lens.right * (focal / LUNX_ONE);
        const Vec3 above = lens.up * (focal * 4 / 3 / LUNX_ONE);
        const auto side = [&](const Vec3& normal, double offset) {
            return Plane{normal, dot(normal, lens.eye) + offset};
        };
        sides_ = {side(ahead, lens.nearest), side(ahead - above, 0),  side(ahead + above, 0),
                  side(ahead - across, 0),   side(ahead + across, 0), side(-ahead, -lens.furthest)};
        all_sides_ = lens.furthest > 0 ? 0x3F : 0x1F;
        eye_ = lens.eye;
        entity_ = entity;
    }

    void send(std::span<const Chunk> chunks, std::span<const PreparedFace> faces) {
        for (const Chunk& chunk : chunks) {
            const std::optional<Sides> cutting = cutting_sides(chunk.box, all_sides_);
            if (cutting == 0U && stored_ == nullptr)
                send_unclipped(faces.subspan(chunk.first, chunk.count));
            else if (cutting)
                send_clipped(chunk, faces, *cutting);
        }
    }

    FrameCost cost;
    std::size_t cycles = 0;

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
                stored_->push_back({i, vertices, entity_});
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
    Sides all_sides_ = 0;
    std::uint32_t entity_ = LUNX_NONE;
    std::vector<Vec3> kept_, next_;
    std::vector<StoredFace>* stored_;
};

double fullness(const FrameCost& cost) {
    return std::max(static_cast<double>(cost.polygons) / frame_limit.polygons,
                    static_cast<double>(cost.vertices) / frame_limit.vertices);
}

std::size_t cycles_to_send(std::span<const Primitive> batch) {
    std::size_t cycles = cycles_for::sent_batch;
    for (const Primitive& primitive : batch)
        cycles += cycles_for::vertex * primitive.vertices.size();
    return cycles;
}

std::vector<PlacedMesh> placed_meshes(const lunx_level& level) {
    std::vector<PlacedMesh> placed;
    for (std::uint32_t i = 0; i < lunx_count(&level, LUNX_ENTITIES); ++i) {
        const std::uint32_t mesh = lunx_mesh_of(&level, i);
        if (mesh == LUNX_NONE)
            continue;
        const lunx_entity& entity = level.entities[i];
        std::int32_t size = 0;
        for (std::size_t axis = 0; axis < 3; ++axis)
            size = std::max({size, -level.meshes[mesh].box.min.v[axis], level.meshes[mesh].box.max.v[axis]});
        size = std::min(size + size / 2, LUNX_REACH);
        placed.push_back({i, mesh, pose_at(entity.position),
                          lunx_moved({{{-size, -size, -size}}, {{size, size, size}}}, &entity.position, 1)});
        lunx_turn(&level, &placed.back().pose, 0, entity.angle % (360 * LUNX_ONE) * 2 / 45, 0);
    }
    return placed;
}

FrameCounter::FrameCounter(const lunx_level& level) : level_(level), meshes_(placed_meshes(level)) {
    for (const lunx_batch& batch : std::span(level.batches, lunx_count(&level, LUNX_BATCHES))) {
        const std::vector<Primitive> primitives = primitives_of(level, batch);
        const bool is_drawn = lunx_opens_onto_sky(&level, &batch) == 0;
        first_chunks_.push_back(chunks_.size());
        cycles_.push_back(is_drawn ? cycles_to_send(primitives) : 0);
        for (const Primitive& primitive : primitives)
            add_primitive(primitive, is_drawn);
    }
    first_chunks_.push_back(chunks_.size());
}

void FrameCounter::add_primitive(const Primitive& primitive, bool is_drawn) {
    for (std::size_t i = 0, count = face_count(primitive); i < count; ++i) {
        const Face face = face_of(primitive.shape, i);
        PreparedFace& prepared = faces_.emplace_back(
            PreparedFace{{}, {}, static_cast<std::uint8_t>(face.count), is_strip(primitive.shape) && i > 0});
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

Frame FrameCounter::frame(const lunx_camera& camera, std::optional<std::int32_t> far_distance) const {
    return count(camera, far_distance.value_or(level_.far_distance), nullptr);
}

std::vector<StoredFace> FrameCounter::faces(const lunx_camera& camera) const {
    std::vector<StoredFace> stored;
    count(camera, level_.far_distance, &stored);
    return stored;
}

void FrameCounter::send(Engine& engine, std::uint32_t batch) const {
    engine.send(std::span(chunks_).subspan(first_chunks_[batch], first_chunks_[batch + 1] - first_chunks_[batch]),
                faces_);
    engine.cycles += cycles_[batch];
}

void FrameCounter::send_world(Engine& engine, const lunx_level& level, const lunx_camera& camera,
                              const lunx_view& view) const {
    const auto send_on_screen = [&](lunx_range batches) {
        for (std::uint32_t batch = batches.first; batch < end_of(batches); ++batch) {
            if (lunx_zone_shows_(&view, batch) == 0)
                continue;
            engine.cycles += cycles_for::tested_batch;
            if (level.spheres == nullptr ||
                lunx_size_class_(&camera, &view, &level.spheres[batch]) < LUNX_SIZE_CLASSES_)
                send(engine, batch);
        }
    };
    const bool has_zone = view.eye_zone != LUNX_NONE;
    for (const lunx_model& model : std::span(level.models, lunx_count(&level, LUNX_MODELS)).subspan(1)) {
        engine.cycles += has_zone ? cycles_for::cell : cycles_for::box;
        if (model.batches.count > 0 && (has_zone || lunx_view_sees_box(&level, &view, &model.box) != 0))
            send_on_screen(model.batches);
    }
    engine.cycles += cycles_for::cell * lunx_count(&level, LUNX_CELLS);
    for (const std::uint16_t cell : std::span(view.cells, view.count))
        send_on_screen(level.cells[cell].batches);
}

Frame FrameCounter::count(const lunx_camera& camera, std::int32_t far_distance, std::vector<StoredFace>* stored) const {
    lunx_level level = level_;
    level.far_distance = far_distance;
    lunx_view view;
    lunx_cull(&level, &camera, &view);
    Engine engine(stored);
    const auto send_all = [&](lunx_range batches) {
        for (std::uint32_t batch = batches.first; batch < end_of(batches); ++batch)
            send(engine, batch);
    };

    Lens sky = lens_for(camera, 0, pose_at(camera.eye), 0);
    sky.nearest = 1;
    engine.look_through(sky);
    send_all(lunx_sky_in_view(&level, &view));

    engine.look_through(lens_for(camera, far_distance, pose_at(level.header->origin), level.header->vertex_shift));
    send_world(engine, level, camera, view);

    for (const PlacedMesh& placed : meshes_) {
        engine.cycles += cycles_for::box;
        if (lunx_view_sees_box(&level, &view, &placed.box) == 0)
            continue;
        const lunx_mesh& mesh = level.meshes[placed.mesh];
        engine.look_through(lens_for(camera, far_distance, placed.pose, mesh.vertex_shift), placed.entity);
        engine.cycles += cycles_for::mesh;
        send_all(mesh.batches);
    }
    return {engine.cost, engine.cycles + cycles_for::stored_polygon * engine.cost.polygons};
}

}  // namespace levelc::lunx
