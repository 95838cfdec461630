#include "plugins/ds/compiler/frame.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace levelc::lunx {
namespace {

/// In cycles. They were fitted to whole frames of the viewer in melonDS.
namespace cycles_for {
constexpr std::size_t vertex = 11, stored_polygon = 10, sent_batch = 150, tested_batch = 120, cell = 30, box = 300,
                      mesh = 4000;
}

Vec3 as_vector(const lunx_vec& v) { return {1.0 * v.v[0], 1.0 * v.v[1], 1.0 * v.v[2]}; }

std::uint32_t end_of(lunx_range range) { return range.first + range.count; }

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

/// Calls `send(batch)` for each that lunx.h sends of the cells and models, and returns the time that it takes to find
/// them.
template <class Send>
std::size_t send_world(const lunx_level& level, const lunx_camera& camera, const lunx_view& view,
                       std::span<const std::vector<Index>> cells_of_models, const Send& send) {
    std::size_t cycles = cycles_for::cell * lunx_count(&level, LUNX_CELLS);
    const auto send_on_screen = [&](lunx_range batches) {
        for (std::uint32_t batch = batches.first; batch < end_of(batches); ++batch) {
            if (lunx_zone_shows_(&view, batch) == 0)
                continue;
            cycles += cycles_for::tested_batch;
            if (level.spheres == nullptr ||
                lunx_size_class_(&camera, &view, &level.spheres[batch]) < LUNX_SIZE_CLASSES_)
                send(batch);
        }
    };
    const bool has_zone = view.eye_zone != LUNX_NONE;
    for (std::size_t i = 1; i < cells_of_models.size(); ++i) {
        const lunx_model& model = level.models[i];
        cycles += has_zone ? cycles_for::cell : cycles_for::box;
        if (model.batches.count > 0 && (has_zone || (sees_any(level, view.eye_cell, cells_of_models[i]) &&
                                                     lunx_in_pyramid_(&view, &model.box) != 0)))
            send_on_screen(model.batches);
    }
    for (const std::uint16_t cell : std::span(view.cells, view.count))
        send_on_screen(level.cells[cell].batches);
    return cycles;
}

}  // namespace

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

std::vector<Index> cells_near(const lunx_level& level, const lunx_box& box) {
    std::vector<Index> cells, pending(lunx_count(&level, LUNX_NODES) > 0 ? 1 : 0);
    std::vector<bool> is_visited(lunx_count(&level, LUNX_NODES));  // a file may give a node several parents
    while (!pending.empty()) {
        const Index at = pending.back();
        pending.pop_back();
        if ((at & LUNX_LEAF) != 0) {
            if (at != LUNX_NONE)
                cells.push_back(at - LUNX_LEAF);
            continue;
        }
        if (is_visited[at])
            continue;
        is_visited[at] = true;
        const lunx_plane* plane = &level.planes[level.nodes[at].plane];
        if (lunx_height_(plane, lunx_corner_(&box, &plane->normal, 1)) >= -level.header->unit)
            pending.push_back(level.nodes[at].front);
        if (lunx_height_(plane, lunx_corner_(&box, &plane->normal, 0)) <= level.header->unit)
            pending.push_back(level.nodes[at].back);
    }
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    return cells;
}

bool sees_any(const lunx_level& level, std::uint32_t from, std::span<const Index> cells) {
    return from == LUNX_NONE ||
           std::ranges::any_of(cells, [&](Index cell) { return lunx_cell_sees(&level, from, cell) != 0; });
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

FrameCounter::FrameCounter(const lunx_level& level) : level_(level), first_blocks_(1), meshes_(placed_meshes(level)) {
    for (std::size_t faces = 0; const lunx_batch& batch : std::span(level.batches, lunx_count(&level, LUNX_BATCHES))) {
        const std::vector<Primitive> primitives = primitives_of(level, batch);
        const bool is_drawn = lunx_opens_onto_sky(&level, &batch) == 0;
        if (is_drawn)
            add_face_blocks(primitives, faces, blocks_);
        first_blocks_.push_back(blocks_.size());
        cycles_.push_back(is_drawn ? cycles_to_send(primitives) : 0);
        for (const Primitive& primitive : primitives)
            faces += face_count(primitive);
    }
    for (const lunx_model& model : std::span(level.models, lunx_count(&level, LUNX_MODELS)))
        cells_of_models_.push_back(model.batches.count > 0 ? cells_near(level, model.box) : std::vector<Index>());
}

Frame FrameCounter::frame(const lunx_camera& camera, std::optional<std::int32_t> far_distance) const {
    return count(camera, far_distance.value_or(level_.far_distance), nullptr);
}

std::vector<StoredFace> FrameCounter::faces(const lunx_camera& camera) const {
    std::vector<StoredFace> stored;
    count(camera, level_.far_distance, &stored);
    return stored;
}

Frame FrameCounter::count(const lunx_camera& camera, std::int32_t far_distance, std::vector<StoredFace>* stored) const {
    lunx_level level = level_;
    level.far_distance = far_distance;
    lunx_view view;
    lunx_cull(&level, &camera, &view);

    Frame frame;
    std::vector<FaceBlocks> sent;
    sent.reserve(LUNX_QUEUE_LENGTH_);
    const auto send = [&](std::uint32_t batch) {
        sent.push_back(
            std::span(blocks_).subspan(first_blocks_[batch], first_blocks_[batch + 1] - first_blocks_[batch]));
        frame.cycles += cycles_[batch];
    };
    const auto send_all = [&](lunx_range batches) {
        for (std::uint32_t batch = batches.first; batch < end_of(batches); ++batch)
            send(batch);
    };
    const auto store_as_seen_through = [&](const Lens& lens) {
        const FrameCost cost = cost_of_sending(sent, lens, stored);
        frame.cost = {frame.cost.polygons + cost.polygons, frame.cost.vertices + cost.vertices};
        sent.clear();
    };

    Lens sky = lens_for(camera, 0, pose_at(camera.eye), 0);
    sky.nearest = 1;
    send_all(lunx_sky_in_view(&level, &view));
    store_as_seen_through(sky);

    const std::size_t search_cycles = send_world(level, camera, view, cells_of_models_, send);
    frame.cycles += search_cycles;
    store_as_seen_through(lens_for(camera, far_distance, pose_at(level.header->origin), level.header->vertex_shift));

    for (const PlacedMesh& placed : meshes_) {
        frame.cycles += cycles_for::box;
        if (lunx_view_sees_box(&level, &view, &placed.box) == 0)
            continue;
        const lunx_mesh& mesh = level.meshes[placed.mesh];
        const std::size_t first_stored = stored != nullptr ? stored->size() : 0;
        frame.cycles += cycles_for::mesh;
        send_all(mesh.batches);
        store_as_seen_through(lens_for(camera, far_distance, placed.pose, mesh.vertex_shift));
        for (std::size_t i = first_stored; stored != nullptr && i < stored->size(); ++i)
            (*stored)[i].entity = placed.entity;
    }
    frame.cycles += cycles_for::stored_polygon * frame.cost.polygons;
    return frame;
}

}  // namespace levelc::lunx
