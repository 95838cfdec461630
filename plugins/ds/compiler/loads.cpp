// An item is taken to be wholly in a view if its centre is, and a table tells which views those are. That counts 64
// frames in the time that FrameCounter needs for one, at the price of being a tenth off.
#include "plugins/ds/compiler/loads.hpp"

#include "framework/geometry/lanes.hpp"

#include <levelc/entity.hpp>

#include <bit>

namespace levelc::lunx {
namespace {

using geometry::lane_count;
static_assert(Loads::eyes_at_once == lane_count);

constexpr std::size_t bins_across = 32;  // of a side of a cube

/// What the estimate leaves out: items that only reach into the view, the vertices that clipping adds, and the sky.
constexpr float unseen_vertices = 450, unseen_cycles = 60000, added_by_clipping = 1.08F, sent_beside = 1.25F;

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

template <class Cpu>
struct LanePoints {
    geometry::Floats<Cpu> x, y, z;
};

/// Fewer than eight eyes are made up with the last.
template <class Cpu>
LanePoints<Cpu> lane_points_of(std::span<const Vec3> eyes) {
    std::array<std::array<float, lane_count>, 3> rows;
    for (std::size_t lane = 0; lane < lane_count; ++lane)
        for (std::size_t axis = 0; axis < 3; ++axis)
            rows[axis][lane] = static_cast<float>(eyes[std::min(lane, eyes.size() - 1)][axis]);
    using Numbers = geometry::Floats<Cpu>;
    return {Numbers::from(rows[0].data()), Numbers::from(rows[1].data()), Numbers::from(rows[2].data())};
}

/// Where directions with Z up pass through the cube of `gaze_table`. Each number is still to be rounded down.
struct CubePlaces {
    std::array<float, lane_count> sides, rows, columns;

    std::size_t bin(std::size_t lane) const {
        constexpr int across = bins_across;
        return (static_cast<int>(sides[lane]) * across + static_cast<int>(rows[lane])) * across +
               static_cast<int>(columns[lane]);
    }
};

template <class Cpu>
CubePlaces cube_places_of(const LanePoints<Cpu>& way) {
    using Numbers = geometry::Floats<Cpu>;
    const auto size_of = [](const Numbers& value) { return greatest(value, 0.0F - value); };
    const Numbers size_x = size_of(way.x), size_y = size_of(way.y),
                  size = greatest(greatest(size_x, size_y), size_of(way.z));
    const auto by_axis = [&](const Numbers& for_x, const Numbers& for_y, const Numbers& for_z) {
        return if_less(size_x, size, if_less(size_y, size, for_z, for_y), for_x);
    };
    const Numbers scale = 0.499F * bins_across / greatest(size, 1e-6F);
    CubePlaces places;
    (by_axis(0, 2, 4) + if_less(by_axis(way.x, way.y, way.z), Numbers(0), 1, 0)).store(places.sides.data());
    (by_axis(way.y, way.z, way.x) * scale + bins_across / 2.0F).store(places.rows.data());
    (by_axis(way.z, way.x, way.y) * scale + bins_across / 2.0F).store(places.columns.data());
    return places;
}

/// A polygon takes as much of a frame as three vertices.
template <class Cpu>
geometry::Floats<Cpu> vertices_stored(const Scenery& scenery, const Item& item, const LanePoints<Cpu>& eyes) {
    geometry::Floats<Cpu> polygons = 0, vertices = item.vertices;
    for (const Facing& face : std::span(scenery.facings).subspan(item.faces.first, item.faces.count)) {
        const auto is_front =
            if_less(face.normal[0] * eyes.x + face.normal[1] * eyes.y + face.normal[2] * eyes.z, face.distance, 0, 1);
        polygons = polygons + is_front;
        vertices = vertices + is_front * face.vertices;
    }
    return greatest(added_by_clipping * vertices, 3.0F * polygons);
}

/// What a vertex and a cycle take of a frame.
struct Prices {
    float vertex, cycle;
};

/// Fills in a list for each of up to eight eyes.
template <class Cpu>
void find_costs(std::span<const Vec3> some_eyes, const Scenery& scenery, std::span<const Index> items, Prices prices,
                std::span<const Gazes> table, std::span<std::vector<Loads::Cost>> costs) {
    const lunx_level& level = scenery.level;
    // At the corners of the screen, the far limit is a third further away.
    const auto far = static_cast<float>(level.far_distance > 0 ? 1.3 * level.far_distance / level.header->unit : 1e9);
    const LanePoints<Cpu> eyes = lane_points_of<Cpu>(some_eyes);
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Item& item = scenery.items[items[i]];
        if (item.kind == Item::Kind::sky)
            continue;
        const LanePoints<Cpu> way{item.centre[0] - eyes.x, item.centre[1] - eyes.y, item.centre[2] - eyes.z};
        const geometry::LaneSet near = where_at_most(way.x * way.x + way.y * way.y + way.z * way.z, far * far);
        const CubePlaces places =
            cube_places_of(level.header->up_axis == 2 ? way : LanePoints<Cpu>{way.x, 0.0F - way.z, way.y});
        std::array<float, lane_count> memory;
        (vertices_stored(scenery, item, eyes) * prices.vertex).store(memory.data());
        for (std::size_t eye = 0; eye < costs.size(); ++eye)
            if ((near >> eye & 1U) != 0)
                costs[eye][i] = {table[places.bin(eye)], memory[eye], sent_beside * item.cycles * prices.cycle};
    }
}

/// For each value of a byte, its bits as numbers.
constexpr auto bits_as_numbers = [] {
    std::array<std::array<float, lane_count>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte)
        for (std::size_t bit = 0; bit < lane_count; ++bit)
            table[byte][bit] = static_cast<float>(byte >> bit & 1U);
    return table;
}();

/// Adds up the 32 gazes from the `first`. Their sums just fit the registers.
template <class Cpu>
void add_up(std::span<const Loads::Cost> costs, std::size_t first, float* memory, float* time) {
    using Numbers = geometry::Floats<Cpu>;
    struct Eight {
        Numbers memory, time;
    };
    Eight a{*memory, *time}, b = a, c = a, d = a;
    for (const Loads::Cost& cost : costs) {
        const auto add = [&](Eight& sums, std::size_t byte) {
            const Numbers is_seen = Numbers::from(bits_as_numbers[cost.gazes >> (first + 8 * byte) & 0xFFU].data());
            sums = {sums.memory + is_seen * cost.memory, sums.time + is_seen * cost.time};
        };
        add(a, 0), add(b, 1), add(c, 2), add(d, 3);
    }
    const auto store = [&](const Eight& sums, std::size_t byte) {
        sums.memory.store(memory + 8 * byte);
        sums.time.store(time + 8 * byte);
    };
    store(a, 0), store(b, 1), store(c, 2), store(d, 3);
}

}  // namespace

std::vector<Loads> Loads::at(std::span<const Vec3> eyes, const Scenery& scenery, std::span<const Index> items,
                             double reserve) {
    static const std::vector<Gazes> table = gaze_table();
    const Prices prices{static_cast<float>(1 / ((1 - reserve) * frame_limit.vertices)),
                        static_cast<float>(1 / ((1 - reserve) * drawing_cycles))};
    std::vector<Loads> loads;
    for (std::size_t first = 0; first < eyes.size(); first += eyes_at_once) {
        const std::span some = eyes.subspan(first, std::min(eyes_at_once, eyes.size() - first));
        std::vector<std::vector<Cost>> costs(some.size());
        for (std::vector<Cost>& of_eye : costs)
            of_eye.resize(items.size());
        geometry::with_widest_registers(
            [&]<class Cpu>(Cpu) { find_costs<Cpu>(some, scenery, items, prices, table, costs); });
        for (std::vector<Cost>& of_eye : costs)
            loads.push_back(Loads(std::move(of_eye), unseen_vertices * prices.vertex, unseen_cycles * prices.cycle));
    }
    return loads;
}

Loads::Loads(std::vector<Cost> costs, float memory, float time)
    : costs_(std::make_shared<const std::vector<Cost>>(std::move(costs))) {
    memory_.fill(memory);
    time_.fill(time);
    geometry::with_widest_registers([&]<class Cpu>(Cpu) {
        for (const std::size_t first : {0, 32})
            add_up<Cpu>(*costs_, first, &memory_[first], &time_[first]);
    });
}

float Loads::peak() const { return std::max(std::ranges::max(memory_), std::ranges::max(time_)); }

Gazes Loads::gazes_above(float load) const {
    return geometry::with_widest_registers([&]<class Cpu>(Cpu) {
        using Numbers = geometry::Floats<Cpu>;
        Gazes gazes = 0;
        for (std::size_t first = 0; first < memory_.size(); first += lane_count)
            gazes |= Gazes{where_less(load, greatest(Numbers::from(&memory_[first]), Numbers::from(&time_[first])))}
                     << first;
        return gazes;
    });
}

void Loads::drop(std::size_t item, Gazes among) {
    const Cost cost = (*costs_)[item];
    for (Gazes gazes = cost.gazes & among; gazes != 0; gazes &= gazes - 1) {
        memory_[std::countr_zero(gazes)] -= cost.memory;
        time_[std::countr_zero(gazes)] -= cost.time;
    }
}

}  // namespace levelc::lunx
