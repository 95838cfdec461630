// A item is taken to be wholly in a view if its centre is, and a table tells which views those are. That counts 64
// frames in the time that FrameCounter needs for one, at the price of being a tenth off.
#include "plugins/ds/compiler/loads.hpp"

#include <levelc/entity.hpp>

#include <bit>

namespace levelc::lunx {
namespace {

constexpr std::size_t bins_across = 32;  // of a side of a cube

/// What the estimate leaves out: items that only reach into the view, the vertices that clipping adds, and the sky.
constexpr float unseen_vertices = 450, unseen_cycles = 60000, clipping = 1.08F, sent_beside = 1.25F;

/// Most are level, as a player's gaze mostly is.
std::vector<Angles> gaze_angles() {
    std::vector<Angles> gazes;
    for (const auto& [pitch, count] : {std::pair{0, 36}, {35, 12}, {-35, 12}, {80, 2}, {-80, 2}})
        for (int i = 0; i < count; ++i)
            gazes.push_back({1.0 * pitch, (pitch == 0 || count > 2 ? 360.0 : 180.0) * i / count});
    return gazes;
}

/// For each pixel of a cube with Z up, the gazes that see it.
std::vector<Gazes> gaze_table() {
    constexpr double half_width = 0.7673, half_height = half_width * 3 / 4;  // the tangents, for 75 degrees
    std::vector<Gazes> table(6 * bins_across * bins_across);
    for (Gazes bit = 1; const Angles& gaze : gaze_angles()) {
        const Vec3 ahead = forward_of(gaze), right = forward_of({.yaw = gaze.yaw - 90}), up = cross(right, ahead);
        for (std::size_t bin = 0; bin < table.size(); ++bin) {
            const std::size_t side = bin / (bins_across * bins_across), axis = side / 2;
            const auto place = [](std::size_t i) {
                return (static_cast<double>(i % bins_across) + 0.5) * 2 / bins_across - 1;
            };
            Vec3 direction;
            direction[axis] = side % 2 == 0 ? 1 : -1;
            direction[(axis + 1) % 3] = place(bin / bins_across);
            direction[(axis + 2) % 3] = place(bin);
            const double depth = dot(direction, ahead);
            if (std::abs(dot(direction, right)) < depth * half_width &&
                std::abs(dot(direction, up)) < depth * half_height)
                table[bin] |= bit;
        }
        bit <<= 1U;
    }
    return table;
}

Gazes gazes_along(const Floats& direction) {
    static const std::vector<Gazes> table = gaze_table();
    const Floats size{std::abs(direction[0]), std::abs(direction[1]), std::abs(direction[2])};
    const auto axis = static_cast<std::size_t>(std::ranges::max_element(size) - size.begin());
    const float scale = 0.499F * bins_across / std::max(size[axis], 1e-6F);
    const auto bin = [&](std::size_t other) {
        return static_cast<std::size_t>(static_cast<int>(direction[other % 3] * scale + bins_across / 2.0F));
    };
    return table[((2 * axis + (direction[axis] < 0 ? 1 : 0)) * bins_across + bin(axis + 1)) * bins_across +
                 bin(axis + 2)];
}

/// A polygon takes as much of a frame as three vertices.
float vertices_stored(const Scenery& scenery, const Item& item, const Floats& eye) {
    float polygons = 0, vertices = item.vertices;
    for (const Facing& face : std::span(scenery.facings).subspan(item.faces.first, item.faces.count)) {
        const auto is_front = static_cast<float>(inner(face.normal, eye) >= face.distance);
        polygons += is_front;
        vertices += is_front * face.vertices;
    }
    return std::max(clipping * vertices, 3 * polygons);
}

}  // namespace

Loads::Loads(const Scenery& scenery, std::span<const Index> items, const Vec3& eye, double reserve) {
    const lunx_level& level = scenery.level;
    const auto per_vertex = static_cast<float>(1 / ((1 - reserve) * frame_limit.vertices));
    const auto per_cycle = static_cast<float>(1 / ((1 - reserve) * drawing_cycles));
    // At the corners of the screen, the far limit is a third further away.
    const auto far = static_cast<float>(level.far_distance > 0 ? 1.3 * level.far_distance / level.header->unit : 1e9);
    sums_.fill({unseen_vertices * per_vertex, unseen_cycles * per_cycle});
    std::vector<Cost> costs(items.size());
    const Floats from = to_floats(eye);
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Item& item = scenery.items[items[i]];
        const Floats way = relative_to(from, item.centre);
        if (item.kind == Item::Kind::sky || inner(way, way) > far * far)
            continue;
        costs[i] = {gazes_along(level.header->up_axis == 2 ? way : Floats{way[0], -way[2], way[1]}),
                    vertices_stored(scenery, item, from) * per_vertex, sent_beside * item.cycles * per_cycle};
        add(costs[i], 1);
    }
    costs_ = std::make_shared<const std::vector<Cost>>(std::move(costs));
}

float Loads::peak() const {
    float peak = 0;
    for (const auto& [memory, time] : sums_)
        peak = std::max({peak, memory, time});
    return peak;
}

Gazes Loads::gazes_above(float load) const {
    Gazes gazes = 0;
    for (std::size_t gaze = 0; gaze < sums_.size(); ++gaze)
        gazes |= static_cast<Gazes>(std::max(sums_[gaze][0], sums_[gaze][1]) > load) << gaze;
    return gazes;
}

void Loads::add(const Cost& cost, float times) {
    const float memory = times * cost.memory, time = times * cost.time;
    for (Gazes gazes = cost.gazes; gazes != 0; gazes &= gazes - 1) {
        std::array<float, 2>& sum = sums_[std::countr_zero(gazes)];
        sum = {sum[0] + memory, sum[1] + time};
    }
}

}  // namespace levelc::lunx
