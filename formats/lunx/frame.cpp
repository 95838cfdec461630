#include "formats/lunx/frame.hpp"

#include <levelc/vec.hpp>

#include <memory>

namespace levelc::lunx {
namespace {

Vec3 as_vector(const lunx_vec& v) { return {1.0 * v.v[0], 1.0 * v.v[1], 1.0 * v.v[2]}; }

/// Takes vertices to clip space, as (x, y, w), and adds up what is stored.
class Engine {
public:
    Engine(const lunx_header& header, const lunx_camera& camera) {
        const double step = 1U << header.vertex_shift, focal = 1.0 * camera.focal / LUNX_ONE;
        eye_ = (as_vector(camera.eye) - as_vector(header.origin)) / step;
        axes_ = {as_vector(camera.right) * focal, as_vector(camera.up) * (focal * 4 / 3), as_vector(camera.forward)};
        near_ = camera.near_distance / step * LUNX_ONE;
    }

    void send(const Primitive& primitive) {
        points_.clear();
        for (const Vertex& vertex : primitive.vertices) {
            const Vec3 p = Vec3{1.0 * vertex.position[0], 1.0 * vertex.position[1], 1.0 * vertex.position[2]} - eye_;
            points_.push_back({dot(p, axes_[0]), dot(p, axes_[1]), dot(p, axes_[2])});
        }
        const bool is_strip = primitive.shape == Shape::triangle_strip || primitive.shape == Shape::quad_strip;
        bool can_share = false;
        for (std::size_t i = 0, count = face_count(primitive); i < count; ++i) {
            const Face face = face_of(primitive.shape, i);
            const std::size_t stored = stored_corners(face);
            const bool keeps_count = stored == face.count;
            const bool shares = can_share && keeps_count && outside(points_[face.corners[0]]) == 0 &&
                                outside(points_[face.corners[1]]) == 0;
            cost.polygons += stored > 0 ? 1 : 0;
            cost.vertices += stored - (shares ? 2 : 0);
            can_share = is_strip && keeps_count;
        }
    }

    FrameCost cost;

private:
    static constexpr unsigned plane_count = 5;  // the far plane is at infinity

    std::array<double, plane_count> heights(const Vec3& p) const {
        return {p.z - near_, p.z - p.y, p.z + p.y, p.z - p.x, p.z + p.x};
    }

    /// A bit for each plane that the point is behind.
    unsigned outside(const Vec3& p) const {
        unsigned bits = 0;
        for (const double height : heights(p))
            bits = bits << 1U | (height < 0 ? 1U : 0U);
        return bits;
    }

    std::size_t stored_corners(const Face& face) const {
        const auto corner = [&](std::size_t i) -> const Vec3& { return points_[face.corners[i]]; };
        if (dot(cross(corner(1) - corner(0), corner(2) - corner(0)), corner(0)) < 0)
            return 0;
        unsigned any = 0, all = ~0U;
        for (std::size_t i = 0; i < face.count; ++i) {
            any |= outside(corner(i));
            all &= outside(corner(i));
        }
        return all != 0 ? 0 : any == 0 ? face.count : clipped_corners(face);
    }

    std::size_t clipped_corners(const Face& face) const {
        std::vector<Vec3>&kept = clipping_[0], &next = clipping_[1];
        kept.clear();
        for (std::size_t i = 0; i < face.count; ++i)
            kept.push_back(points_[face.corners[i]]);
        for (unsigned plane = 0; plane < plane_count; ++plane) {
            next.clear();
            for (std::size_t i = 0; i < kept.size(); ++i) {
                const Vec3 &a = kept[i], &b = kept[(i + 1) % kept.size()];
                const double from = heights(a)[plane], to = heights(b)[plane];
                if (from >= 0)
                    next.push_back(a);
                if ((from < 0) != (to < 0))
                    next.push_back(mix(a, b, from / (from - to)));
            }
            kept.swap(next);
        }
        return kept.size();
    }

    Vec3 eye_;
    std::array<Vec3, 3> axes_;
    double near_;
    std::vector<Vec3> points_;
    mutable std::array<std::vector<Vec3>, 2> clipping_;
};

}  // namespace

FrameCounter::FrameCounter(const lunx_level& level) : level_(level) {
    const std::span lists(level.lists, lunx_count(&level, LUNX_LISTS));
    for (const lunx_batch& batch : std::span(level.batches, lunx_count(&level, LUNX_BATCHES)))
        batches_.push_back(decode_list(lists.subspan(batch.list)).value_or(std::vector<Primitive>()));
}

FrameCost FrameCounter::cost(const lunx_camera& camera) const {
    const auto view = std::make_unique<lunx_view>();
    lunx_cull(&level_, &camera, view.get());
    Engine engine(*level_.header, camera);
    const auto send = [&](lunx_range range) {
        for (const auto& batch : std::span(batches_).subspan(range.first, range.count))
            for (const Primitive& primitive : batch)
                engine.send(primitive);
    };
    for (const lunx_model& model : std::span(level_.models, lunx_count(&level_, LUNX_MODELS)).subspan(1))
        if (model.batches.count > 0 && lunx_view_sees_box(&level_, view.get(), &model.box) != 0)
            send(model.batches);
    for (const std::uint16_t cell : std::span(view->cells, view->count))
        send(level_.cells[cell].batches);
    return engine.cost;
}

}  // namespace levelc::lunx
