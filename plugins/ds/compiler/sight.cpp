// The items are drawn onto the six sides of a cube around the eye, nearest first, and each pixel keeps its owner. Most
// items are hidden, and are turned down by the rectangle of their box before any of their faces is looked at.
#include "plugins/ds/compiler/sight.hpp"

#include "plugins/ds/compiler/cube_side.hpp"

#include <cmath>
#include <numeric>

namespace levelc::lunx {
namespace {

/// The DS's picture spans 1.535 by 1.151 at a depth of 1, where a side of the cube spans 2 by 2.
constexpr float screens_in_a_pixel = 4 / (1.535F * 1.151F * cube_pixels * cube_pixels);

PixelRange common(PixelRange a, PixelRange b) { return {std::max(a.first, b.first), std::min(a.last, b.last)}; }
PixelRange around(PixelRange a, PixelRange b) { return {std::min(a.first, b.first), std::max(a.last, b.last)}; }

/// The items around an eye, nearest first.
struct Surroundings {
    std::vector<Glimpse> glimpses{};
    std::vector<BoxRows> boxes{};
    bool has_sky = false;
};

template <class Cpu>
class CubeSide {
public:
    CubeSide(const Scenery& scenery, const CubeCamera<Cpu>& camera) : scenery_(scenery), camera_(camera) {}

    /// Adds its pixels to the glimpses.
    void look(Surroundings& around) {
        std::vector<Glimpse>& glimpses = around.glimpses;
        std::vector<std::pair<Index, Footprint>> second_look;
        second_look.reserve(glimpses.size());
        for (std::size_t group = 0; group < around.boxes.size(); ++group) {
            camera_.each_footprint(around.boxes[group], [&](std::size_t lane, const Footprint& footprint) {
                const auto i = static_cast<Index>(group * geometry::lane_count + lane);
                const Item& item = scenery_.items[glimpses[i].item];
                if (item.kind == Item::Kind::see_through || (around.has_sky && item.kind != Item::Kind::sky))
                    second_look.emplace_back(i, footprint);
                if (item.kind != Item::Kind::see_through && may_show(footprint))
                    draw(item, i);
            });
        }
        const PixelBox sky = count_owners(glimpses);
        for (const auto& [i, footprint] : second_look) {
            const Item& item = scenery_.items[glimpses[i].item];
            if (item.kind == Item::Kind::see_through && may_show(footprint))
                glimpses[i].seen += screens_where(item, [&](int at, const Numbers& nearness) {
                    return where_less(load(nearness_, at), nearness * slack);
                });
            const PixelBox by_sky{common(footprint.pixels.columns, sky.columns),
                                  common(footprint.pixels.rows, sky.rows)};
            if (by_sky.rows.first <= by_sky.rows.last &&
                any_pixel(by_sky, [&](int at) { return where_less(footprint.farness * slack, load(sky_, at)); }))
                glimpses[i].behind_sky += screens_where(item, [&](int at, const Numbers& nearness) {
                    return where_less(nearness * slack, load(sky_, at));
                });
        }
    }

private:
    using Numbers = geometry::Floats<Cpu>;
    static constexpr int lanes = geometry::lane_count;

    /// What lies this little behind a surface may be on it.
    static constexpr float slack = 1.002F;

    static Numbers load(const CubePicture& picture, int at) { return Numbers::from(&picture[at]); }

    /// Returns the bounds of the pixels that sky faces own.
    PixelBox count_owners(std::span<Glimpse> glimpses) {
        PixelBox sky{{cube_pixels, -1}, {cube_pixels, -1}};
        for (int row = 0; row < cube_pixels; ++row) {
            const int start = row * cube_stride;
            std::uint64_t lasts = 0;  // the pixels whose owner is not that of the next; beyond the row there is none
            for (int column = 0; column < cube_pixels; column += lanes) {
                const Numbers own = load(owners_, start + column), next = load(owners_, start + column + 1);
                lasts |= std::uint64_t{where_less(own, next) | where_less(next, own)} << column;
            }
            for (int first = 0, end = 0; lasts != 0; lasts &= lasts - 1, first = end) {
                end = std::countr_zero(lasts) + 1;
                const int owner = static_cast<int>(owners_[start + first]);
                if (owner == 0)
                    continue;
                Glimpse& glimpse = glimpses[owner - 1];
                glimpse.seen += screens_in_a_pixel * static_cast<float>(end - first);
                if (scenery_.items[glimpse.item].kind != Item::Kind::sky)
                    continue;
                std::copy_n(&nearness_[start + first], end - first, &sky_[start + first]);
                sky = {around(sky.columns, {first, end - 1}), around(sky.rows, {row, row})};
            }
        }
        return sky;
    }

    /// `test(place)` tells which of the eight pixels from there pass.
    template <class Test>
    static bool any_pixel(const PixelBox& box, const Test& test) {
        for (int column = box.columns.first; column <= box.columns.last; column += lanes) {
            geometry::LaneSet passed = 0;
            for (int row = box.rows.first; row <= box.rows.last; ++row)
                passed |= test(row * cube_stride + column);
            if ((passed & ((2U << std::min(box.columns.last - column, lanes)) - 1)) != 0)
                return true;
        }
        return false;
    }

    bool may_show(const Footprint& footprint) const {
        const Numbers nearest = footprint.nearness * slack;
        return any_pixel(footprint.pixels, [&](int at) { return where_less(load(nearness_, at), nearest); });
    }

    template <class Visit>
    void each_pixel(const Item& item, const Visit& visit) const {
        for (const FaceRows& faces : std::span(scenery_.face_rows).subspan(item.face_rows.first, item.face_rows.count))
            camera_.each_pixel(faces, visit);
    }

    void draw(const Item& item, Index place) {
        const Numbers owner = static_cast<float>(place + 1);
        each_pixel(item, [&](int at, const Numbers& nearness) {
            const Numbers before = load(nearness_, at);
            if_less(before, nearness, owner, load(owners_, at)).store(&owners_[at]);
            greatest(nearness, before).store(&nearness_[at]);
        });
    }

    template <class Test>
    float screens_where(const Item& item, const Test& test) const {
        int count = 0;
        each_pixel(item, [&](int at, const Numbers& nearness) {
            count += std::popcount(where_less(0.0F, nearness) & test(at, nearness));
        });
        return static_cast<float>(count) * screens_in_a_pixel;
    }

    const Scenery& scenery_;
    CubeCamera<Cpu> camera_;
    CubePicture nearness_{};  // the inverse of the depth
    CubePicture sky_{};       // the same where a sky face is the owner, and else 0
    CubePicture owners_{};    // places among the glimpses, from 1; 0 for none
};

/// Sorted by counting, into bands of distance that widen with it.
Surroundings nearest_first(const Scenery& scenery, std::span<const Index> items, const Floats& eye) {
    constexpr int band_count = 128;
    std::vector<std::uint8_t> bands(items.size());
    std::array<Index, band_count + 1> starts{};
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Item& item = scenery.items[items[i]];
        const auto gap_along = [&](std::size_t axis) {
            return std::max(item.min[axis] - eye[axis], eye[axis] - item.max[axis]);
        };
        const float gap = std::max(std::max(gap_along(0), gap_along(1)), std::max(gap_along(2), 0.0F));
        bands[i] = static_cast<std::uint8_t>(std::min(static_cast<int>(std::sqrt(gap)), band_count - 1));
        ++starts[bands[i] + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Surroundings around{std::vector<Glimpse>(items.size()),
                        std::vector<BoxRows>((items.size() + geometry::lane_count - 1) / geometry::lane_count)};
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Item& item = scenery.items[items[i]];
        const Index place = starts[bands[i]]++;
        around.glimpses[place].item = items[i];
        around.has_sky = around.has_sky || item.kind == Item::Kind::sky;
        BoxRows& boxes = around.boxes[place / geometry::lane_count];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            boxes.low[axis][place % geometry::lane_count] = item.min[axis] - eye[axis];
            boxes.high[axis][place % geometry::lane_count] = item.max[axis] - eye[axis];
        }
    }
    return around;
}

}  // namespace

Sight look_around(const Scenery& scenery, std::span<const Index> items, const Vec3& eye, Vec2 shift) {
    Surroundings around = nearest_first(scenery, items, to_floats(eye));
    geometry::with_widest_registers([&]<class Cpu>(Cpu) {
        for (std::size_t side = 0; side < 6; ++side)
            CubeSide<Cpu>(scenery, CubeCamera<Cpu>(to_floats(eye), shift, side)).look(around);
    });
    std::erase_if(around.glimpses, [](const Glimpse& glimpse) { return glimpse.seen + glimpse.behind_sky == 0; });
    return {eye, {around.glimpses.begin(), around.glimpses.end()}};
}

}  // namespace levelc::lunx
