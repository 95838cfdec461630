// The items are drawn onto the six sides of a cube around the eye, nearest first, and each pixel keeps its owner. The
// cube lies along the axes, so a side's camera only permutes coordinates, and a item's box becomes a rectangle. Most
// items are hidden, and are turned down by that rectangle before any of their faces is looked at.
//
// Faces are not clipped. The pixel at (u, v) looks along (u, v, 1), and is inside a face if that direction lies behind
// each plane through the eye and an edge (Olano and Greer, 1997). On a row, each edge is then a bound on u.
#include "plugins/ds/compiler/sight.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace levelc::lunx {
namespace {

constexpr int cube_pixels = 48;  // along an edge
constexpr int lanes = 4;  // pixels that are taken at once, in a loop that a compiler turns into vector arithmetic
constexpr float half_cube = cube_pixels / 2.0F;

/// The DS's picture spans 1.535 by 1.151 at a depth of 1, where a side of the cube spans 2 by 2.
constexpr float screens_in_a_pixel = 1 / (1.535F * 1.151F * half_cube * half_cube);

/// A side of the cube sees this much more than a right angle, since its pixels may be shifted.
constexpr float overhang = 1.05F;

/// Inclusive.
struct PixelRange {
    int first = 0, last = cube_pixels - 1;
};

/// Of those whose centres lie between two places.
inline PixelRange pixels_between(float low, float high) {
    constexpr float beyond = cube_pixels + 1;  // keeps the numbers positive, so that a cast rounds them down
    const float first = std::min(std::max(low, 0.0F), beyond), last = std::min(std::max(high, -1.0F), beyond - 2);
    return {cube_pixels + 1 - static_cast<int>(beyond - first), static_cast<int>(last + 1) - 1};
}

/// A item's box on a side of the cube.
struct Footprint {
    PixelRange columns, rows;
    float nearness = 0, farness = 0;  // the inverses of its least and its greatest depth
};

class CubeSide {
public:
    CubeSide(const Scenery& scenery, const Floats& eye, Vec2 shift, std::size_t side)
        : scenery_(scenery),
          eye_(eye),
          axes_{(side / 2 + 1 + side % 2) % 3, (side / 2 + 2 - side % 2) % 3, side / 2},
          sign_(side % 2 == 0 ? 1.0F : -1.0F),
          middle_{half_cube - 0.5F + static_cast<float>(shift.x), half_cube - 0.5F + static_cast<float>(shift.y)} {
        owners_.fill(none);
    }

    /// `glimpses` has the items, nearest first, and gets their pixels added. Only those at `places` may be in view.
    void look(std::span<Glimpse> glimpses, std::span<const Index> places) {
        std::vector<std::pair<Index, Footprint>> in_view;
        in_view.reserve(places.size());
        for (const Index i : places) {
            const Item& item = scenery_.items[glimpses[i].item];
            if (const std::optional<Footprint> footprint = footprint_of(item)) {
                in_view.emplace_back(i, *footprint);
                if (item.kind != Item::Kind::see_through && may_show(*footprint))
                    draw(item, i);
            }
        }
        const Footprint sky = count_owners(glimpses);
        for (const auto& [i, footprint] : in_view) {
            const Item& item = scenery_.items[glimpses[i].item];
            if (item.kind == Item::Kind::see_through && may_show(footprint))
                glimpses[i].seen +=
                    screens_where(item, [&](int at, float nearness) { return nearness * slack > nearness_[at]; });
            const Footprint by_sky{common(footprint.columns, sky.columns), common(footprint.rows, sky.rows), 0,
                                   footprint.farness};
            if (item.kind != Item::Kind::sky && may_be_behind_sky(by_sky))
                glimpses[i].behind_sky +=
                    screens_where(item, [&](int at, float nearness) { return nearness * slack < sky_[at]; });
        }
    }

private:
    /// What lies this little behind a surface may be on it.
    static constexpr float slack = 1.002F;

    /// The nearness of a face at some pixels in a row; 0 at those that it does not cover.
    using Lanes = std::array<float, lanes>;

    /// The value a * column + b * row + c.
    struct Ramp {
        float a = 0, b = 0, c = 0;
    };

    static PixelRange common(PixelRange a, PixelRange b) {
        return {std::max(a.first, b.first), std::min(a.last, b.last)};
    }

    static PixelRange around(PixelRange a, PixelRange b) {
        return {std::min(a.first, b.first), std::max(a.last, b.last)};
    }

    /// Right-handed, with the depth last.
    Floats turned(const Floats& v) const { return {v[axes_[0]], v[axes_[1]], sign_ * v[axes_[2]]}; }

    /// The dot product of a vector with each pixel's direction.
    Ramp ramp_of(const Floats& v) const {
        return {v[0], v[1], v[2] * half_cube - v[0] * middle_[0] - v[1] * middle_[1]};
    }

    std::optional<Footprint> footprint_of(const Item& item) const {
        const Floats low = turned(relative_to(eye_, item.min)), high = turned(relative_to(eye_, item.max));
        const float far = std::max(low[2], high[2]);
        const float nearness = 1 / std::max(std::min(low[2], high[2]), 0.01F), farness = 1 / std::max(far, 0.01F);
        const auto range = [&](std::size_t axis) {
            return pixels_between(middle_[axis] + half_cube * low[axis] * (low[axis] < 0 ? nearness : farness),
                                  middle_[axis] + half_cube * high[axis] * (high[axis] > 0 ? nearness : farness));
        };
        const Footprint footprint{range(0), range(1), nearness, farness};
        if (footprint.columns.first > footprint.columns.last || footprint.rows.first > footprint.rows.last)
            return std::nullopt;
        return footprint;
    }

    /// Returns the bounds of the pixels that sky faces own.
    Footprint count_owners(std::span<Glimpse> glimpses) {
        Footprint sky{{cube_pixels, -1}, {cube_pixels, -1}};
        for (int row = 0; row < cube_pixels; ++row) {
            const int start = row * cube_pixels;
            for (int first = 0, end = 1; first < cube_pixels; first = end++) {
                const Index owner = owners_[start + first];
                while (end < cube_pixels && owners_[start + end] == owner)
                    ++end;
                if (owner == none)
                    continue;
                glimpses[owner].seen += screens_in_a_pixel * static_cast<float>(end - first);
                if (scenery_.items[glimpses[owner].item].kind != Item::Kind::sky)
                    continue;
                std::copy_n(&nearness_[start + first], end - first, &sky_[start + first]);
                sky = {around(sky.columns, {first, end - 1}), around(sky.rows, {row, row})};
            }
        }
        return sky;
    }

    template <class Test>
    static bool any_pixel(const Footprint& footprint, const Test& test) {
        for (int row = footprint.rows.first; row <= footprint.rows.last; ++row)
            for (int column = footprint.columns.first; column <= footprint.columns.last; ++column)
                if (test(row * cube_pixels + column))
                    return true;
        return false;
    }

    bool may_show(const Footprint& footprint) const {
        return any_pixel(footprint,
                         [&, nearest = footprint.nearness * slack](int at) { return nearness_[at] < nearest; });
    }

    bool may_be_behind_sky(const Footprint& footprint) const {
        return any_pixel(footprint, [&](int at) { return sky_[at] > footprint.farness * slack; });
    }

    void draw(const Item& item, Index owner) {
        for_each_pixel(item, [this, owner](std::size_t at, const Lanes& nearness) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const float before = nearness_[at + lane];
                const Index taken = nearness[lane] > before ? none : 0;  // as a mask, so that the loop has no branch
                nearness_[at + lane] = nearness[lane] > before ? nearness[lane] : before;
                owners_[at + lane] ^= (owners_[at + lane] ^ owner) & taken;
            }
        });
    }

    template <class Test>
    float screens_where(const Item& item, const Test& test) const {
        int count = 0;
        for_each_pixel(item, [&](int at, const Lanes& nearness) {
            for (int lane = 0; lane < lanes; ++lane)
                count += static_cast<int>(nearness[lane] > 0) & static_cast<int>(test(at + lane, nearness[lane]));
        });
        return static_cast<float>(count) * screens_in_a_pixel;
    }

    template <class Visit>
    void for_each_pixel(const Item& item, const Visit& visit) const {
        for (Index face = item.faces.first; face < item.faces.first + item.faces.count; ++face) {
            const Facing& facing = scenery_.facings[face];
            const float height = inner(facing.normal, eye_) - facing.distance;
            if (height < 0.01F)
                continue;
            std::array<Floats, 4> corners{};
            for (std::size_t k = 0; k < 4; ++k)
                corners[k] = turned(relative_to(eye_, scenery_.corners[face][k]));
            if (const PixelRange rows = rows_of(corners); rows.first <= rows.last) {
                const Ramp ramp = ramp_of(turned(facing.normal));
                const float scale = -1 / (height * half_cube);
                scan(corners, rows, {ramp.a * scale, ramp.b * scale, ramp.c * scale}, visit);
            }
        }
    }

    static bool is_beside_the_view(const std::array<Floats, 4>& corners) {
        unsigned beyond = 0xF;  // a bit for each side of the view that all corners are outside of
        for (const auto& [x, y, z] : corners) {
            const float reach = overhang * z;
            beyond &= (x > reach ? 1U : 0U) | (-x > reach ? 2U : 0U) | (y > reach ? 4U : 0U) | (-y > reach ? 8U : 0U);
        }
        return beyond != 0;
    }

    /// None if the face is beside the view, or falls between the pixels.
    PixelRange rows_of(const std::array<Floats, 4>& corners) const {
        constexpr float huge = 1e9F;
        const auto is_ahead = [](const Floats& corner) { return corner[2] > 0.01F; };
        if (!std::ranges::all_of(corners, is_ahead))
            return is_beside_the_view(corners) ? PixelRange{0, -1} : PixelRange{};
        std::array low{huge, huge}, high{-huge, -huge};
        for (const Floats& corner : corners) {
            for (std::size_t axis = 0; axis < 2; ++axis) {
                const float place = middle_[axis] + half_cube / corner[2] * corner[axis];
                low[axis] = std::min(low[axis], place);
                high[axis] = std::max(high[axis], place);
            }
        }
        const PixelRange columns = pixels_between(low[0], high[0]);
        return columns.first <= columns.last ? pixels_between(low[1], high[1]) : PixelRange{0, -1};
    }

    template <class Visit>
    void scan(const std::array<Floats, 4>& corners, PixelRange rows, const Ramp& nearness, const Visit& visit) const {
        // Where each edge crosses a row. One that bounds the columns from the left is out of the way on the right.
        constexpr float huge = 1e9F;
        std::array<float, 4> slopes{}, starts{}, to_left{}, to_right{};
        for (std::size_t k = 0; k < 4; ++k) {
            const Floats &p = corners[k], &q = corners[(k + 1) % 4];
            const Ramp edge =
                ramp_of({q[1] * p[2] - q[2] * p[1], q[2] * p[0] - q[0] * p[2], q[0] * p[1] - q[1] * p[0]});
            const float tilt = std::abs(edge.a) > 1e-4F ? edge.a : 1e-4F;
            slopes[k] = -edge.b / tilt;
            starts[k] = -edge.c / tilt;
            (tilt > 0 ? to_right : to_left)[k] = huge * huge;
        }
        for (int row = rows.first; row <= rows.last; ++row) {
            float left = 0, right = cube_pixels;
            for (std::size_t k = 0; k < 4; ++k) {
                const float crossing = starts[k] + slopes[k] * static_cast<float>(row);
                left = std::max(left, crossing - to_left[k]);
                right = std::min(right, crossing + to_right[k]);
            }
            const PixelRange columns = pixels_between(left, right);
            const float start = nearness.c + nearness.b * static_cast<float>(row), step = nearness.a;
            for (int group = columns.first & -lanes; group <= columns.last; group += lanes) {
                Lanes values{};
                for (int lane = 0; lane < lanes; ++lane) {
                    const int column = group + lane, is_inside = static_cast<int>(column >= columns.first) &
                                                                 static_cast<int>(column <= columns.last);
                    values[lane] = static_cast<float>(is_inside) * (start + step * static_cast<float>(column));
                }
                visit(row * cube_pixels + group, values);
            }
        }
    }

    const Scenery& scenery_;
    Floats eye_;
    std::array<std::size_t, 3> axes_;
    float sign_;
    std::array<float, 2> middle_;                              // the column and the row that look straight ahead
    std::array<float, cube_pixels * cube_pixels> nearness_{};  // the inverse of the depth
    std::array<float, cube_pixels * cube_pixels> sky_{};       // the same where a sky face is the owner, and else 0
    std::array<Index, cube_pixels * cube_pixels> owners_{};
};

/// Sorted by counting, into bands of distance that widen with it.
std::vector<Glimpse> nearest_first(const Scenery& scenery, std::span<const Index> items, const Floats& eye) {
    constexpr std::size_t band_count = 128;
    std::vector<std::size_t> bands, starts(band_count + 1);
    bands.reserve(items.size());
    for (const Index index : items) {
        const Item& item = scenery.items[index];
        float gap = 0;
        for (std::size_t axis = 0; axis < 3; ++axis)
            gap = std::max({gap, item.min[axis] - eye[axis], eye[axis] - item.max[axis]});
        bands.push_back(std::min(static_cast<std::size_t>(std::sqrt(gap)), band_count - 1));
        ++starts[bands.back() + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Glimpse> glimpses(items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
        glimpses[starts[bands[i]]++].item = items[i];
    return glimpses;
}

/// For each side of the cube, the places in `glimpses` of the items whose boxes reach into its view.
std::array<std::vector<Index>, 6> share_among_sides(const Scenery& scenery, std::span<const Glimpse> glimpses,
                                                    const Floats& eye) {
    std::array<std::vector<Index>, 6> places;
    std::array<std::size_t, 6> counts{};
    places.fill(std::vector<Index>(glimpses.size()));
    for (Index i = 0; i < glimpses.size(); ++i) {
        const Item& item = scenery.items[glimpses[i].item];
        const Floats low = relative_to(eye, item.min), high = relative_to(eye, item.max);
        const float aside = std::max({low[0], low[1], low[2], -high[0], -high[1], -high[2], 0.0F});
        for (std::size_t side = 0; side < 6; ++side) {  // without a branch, which would often be guessed wrong
            places[side][counts[side]] = i;
            counts[side] +=
                static_cast<std::size_t>(overhang * (side % 2 == 0 ? high[side / 2] : -low[side / 2]) > aside);
        }
    }
    for (std::size_t side = 0; side < 6; ++side)
        places[side].resize(counts[side]);
    return places;
}

}  // namespace

Sight look_around(const Scenery& scenery, std::span<const Index> items, const Vec3& eye, Vec2 shift) {
    std::vector<Glimpse> all = nearest_first(scenery, items, to_floats(eye));
    for (std::size_t side = 0; const std::vector<Index>& places : share_among_sides(scenery, all, to_floats(eye)))
        CubeSide(scenery, to_floats(eye), shift, side++).look(all, places);
    Sight sight{eye};
    std::ranges::copy_if(all, std::back_inserter(sight.glimpses),
                         [](const Glimpse& glimpse) { return glimpse.seen + glimpse.behind_sky > 0; });
    return sight;
}

}  // namespace levelc::lunx
