// One side of a cube around an eye, as a coarse picture. The cube lies along the axes, so a side's camera only permutes
// coordinates, and a box becomes a rectangle.
//
// Faces are not clipped. The pixel at (u, v) looks along (u, v, 1), and is inside a face if that direction lies behind
// each plane through the eye and an edge (Olano and Greer, 1997). On a row, each edge is then a bound on u. Eight
// boxes, faces, rows or pixels are taken at a time.
#pragma once

#include "plugins/ds/compiler/scenery.hpp"

#include <algorithm>

namespace levelc::lunx {

inline constexpr int cube_pixels = 48;  // along an edge

/// Rows have room for a group of lanes that starts at their last pixel.
inline constexpr int cube_stride = cube_pixels + static_cast<int>(geometry::lane_count);
using CubePicture = std::array<float, cube_pixels * cube_stride>;

/// Inclusive.
struct PixelRange {
    int first = 0, last = cube_pixels - 1;
};

struct PixelBox {
    PixelRange columns, rows;
};

/// Eight boxes, from the eye.
struct BoxRows {
    std::array<FaceRows::Row, 3> low{}, high{};
};

/// Where a box is on a side of the cube.
struct Footprint {
    PixelBox pixels;
    float nearness = 0, farness = 0;  // the inverses of its least and its greatest depth
};

template <class Cpu>
class CubeCamera {
public:
    using Numbers = geometry::Floats<Cpu>;

    /// `shift` moves the pixels by up to half of one.
    CubeCamera(const Floats& eye, Vec2 shift, std::size_t side)
        : eye_(eye),
          axes_{(side / 2 + 1 + side % 2) % 3, (side / 2 + 2 - side % 2) % 3, side / 2},
          sign_(side % 2 == 0 ? 1.0F : -1.0F),
          middle_{half_cube - 0.5F + static_cast<float>(shift.x), half_cube - 0.5F + static_cast<float>(shift.y)} {}

    /// Calls `visit(lane, footprint)` for each box that covers a pixel.
    template <class Visit>
    void each_footprint(const BoxRows& boxes, const Visit& visit) const {
        const Turned low = turned(boxes.low), high = turned(boxes.high);
        const Numbers far = greatest(low.z, high.z);
        const Numbers aside = greatest(greatest(greatest(low.x, low.y), 0.0F - least(high.x, high.y)), 0.0F);
        const geometry::LaneSet in_view = where_less(aside, far * overhang);
        if (in_view == 0)
            return;
        const Numbers nearness = 1.0F / greatest(least(low.z, high.z), least_depth),
                      farness = 1.0F / greatest(far, least_depth);
        const auto range = [&](const Numbers& from, const Numbers& to, float middle) {
            return pixels_between(middle + half_cube * from * if_less(from, 0.0F, nearness, farness),
                                  middle + half_cube * to * if_less(0.0F, to, nearness, farness));
        };
        const Ranges columns = range(low.x, high.x, middle_[0]), rows = range(low.y, high.y, middle_[1]);
        const Row nearnesses = stored(nearness), farnesses = stored(farness);
        geometry::each_lane(in_view & columns.filled & rows.filled, [&](std::size_t lane) {
            visit(lane, Footprint{{columns.at(lane), rows.at(lane)}, nearnesses[lane], farnesses[lane]});
        });
    }

    /// Calls `visit(place in a picture, nearness)` for groups of pixels in a row, until it has had all that the fronts
    /// of the faces cover. The nearness is the inverse of the depth, and 0 where a pixel of the group is not covered.
    template <class Visit>
    void each_pixel(const FaceRows& faces, const Visit& visit) const {
        const auto along = [&](std::size_t axis) { return Numbers::from(faces.normal[axis].data()) * eye_[axis]; };
        const Numbers height = along(0) + along(1) + along(2) - Numbers::from(faces.distance.data());
        geometry::LaneSet wanted = where_at_most(least_depth, height);
        if (wanted == 0)
            return;
        const Turned eye{eye_[axes_[0]], eye_[axes_[1]], sign_ * eye_[axes_[2]]};
        const auto corner = [&](std::size_t k) {
            const Turned place = turned(faces.corners[k]);
            return Turned{place.x - eye.x, place.y - eye.y, place.z - eye.z};
        };
        const Corners corners{corner(0), corner(1), corner(2), corner(3)};
        const auto [columns, rows] = bounds_of(corners);
        wanted &= columns.filled & rows.filled;
        if (wanted == 0)
            return;

        const std::array edges{edge_of(corners[0], corners[1]), edge_of(corners[1], corners[2]),
                               edge_of(corners[2], corners[3]), edge_of(corners[3], corners[0])};
        const Turned ramp = ramp_of(turned(faces.normal));
        const Numbers scale = -1.0F / (greatest(height, least_depth) * half_cube);
        const std::array nearness{stored(ramp.x * scale), stored(ramp.y * scale), stored(ramp.z * scale)};
        geometry::each_lane(wanted, [&](std::size_t lane) {
            const Floats own_nearness{nearness[0][lane], nearness[1][lane], nearness[2][lane]};
            if (const PixelRange across = columns.at(lane); across.last - across.first < lanes)
                scan_narrow(edges, lane, {across, rows.at(lane)}, own_nearness, visit);
            else
                scan_wide(edges, lane, rows.at(lane), own_nearness, visit);
        });
    }

private:
    using Row = FaceRows::Row;

    static constexpr float half_cube = cube_pixels / 2.0F, least_depth = 0.01F;
    static constexpr int lanes = geometry::lane_count;
    static constexpr Row lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};

    /// A side sees this much more than a right angle, since its pixels may be shifted.
    static constexpr float overhang = 1.05F;

    /// Right-handed, with the depth last.
    struct Turned {
        Numbers x, y, z;
    };
    using Corners = std::array<Turned, 4>;

    struct Ranges {
        Row firsts, lasts;
        geometry::LaneSet filled;

        PixelRange at(std::size_t lane) const {
            return {static_cast<int>(firsts[lane]), static_cast<int>(lasts[lane])};
        }
    };

    /// An edge crosses each row at start + slope * row. The face is on its right if `side` is 1, and on its left if -1.
    struct Edges {
        Row slope, start, side;
    };

    static Row stored(const Numbers& numbers) {
        Row row;
        numbers.store(row.data());
        return row;
    }

    /// Of those whose centres lie between two places.
    static Ranges pixels_between(const Numbers& low, const Numbers& high) {
        // Adding and removing this constant rounds to a whole number, which a hair less than a half makes a ceiling.
        constexpr float rounder = 0x1.8p23F, nearly_half = 0.4999F;
        const Numbers first = (least(greatest(low, 0.0F), cube_pixels) + nearly_half + rounder) - rounder;
        const Numbers last = (least(greatest(high, -1.0F), cube_pixels - 1) - nearly_half + rounder) - rounder;
        return {stored(first), stored(last), where_at_most(first, last)};
    }

    Turned turned(const std::array<Row, 3>& rows) const {
        const auto row = [&](std::size_t k) { return Numbers::from(rows[axes_[k]].data()); };
        return {row(0), row(1), row(2) * sign_};
    }

    /// The dot product of a vector with each pixel's direction is x * column + y * row + z.
    Turned ramp_of(const Turned& v) const { return {v.x, v.y, v.z * half_cube - v.x * middle_[0] - v.y * middle_[1]}; }

    /// Columns and rows. A face that reaches behind the eye may be anywhere, unless it is wholly beside the view.
    std::array<Ranges, 2> bounds_of(const Corners& corners) const {
        const auto lowest = [&](const auto& of) {
            return least(least(of(corners[0]), of(corners[1])), least(of(corners[2]), of(corners[3])));
        };
        const auto highest = [&](const auto& of) {
            return greatest(greatest(of(corners[0]), of(corners[1])), greatest(of(corners[2]), of(corners[3])));
        };
        const Numbers nearest = lowest([](const Turned& c) { return c.z; });
        const auto range = [&](const Numbers Turned::* axis, float middle) {
            const auto place = [&](const Turned& c) {
                return middle + half_cube / greatest(c.z, least_depth) * (c.*axis);
            };
            return pixels_between(if_less(least_depth, nearest, lowest(place), 0.0F),
                                  if_less(least_depth, nearest, highest(place), cube_pixels));
        };
        const auto beyond = [&](const Numbers Turned::* axis, float way) {
            return where_less(0.0F, lowest([&](const Turned& c) { return way * (c.*axis) - overhang * c.z; }));
        };
        Ranges rows = range(&Turned::y, middle_[1]);
        if ((where_at_most(nearest, least_depth) & rows.filled) != 0)
            rows.filled &=
                ~(beyond(&Turned::x, 1) | beyond(&Turned::x, -1) | beyond(&Turned::y, 1) | beyond(&Turned::y, -1));
        return {range(&Turned::x, middle_[0]), rows};
    }

    Edges edge_of(const Turned& p, const Turned& q) const {
        constexpr float least_tilt = 1e-4F;
        const Turned edge = ramp_of({q.y * p.z - q.z * p.y, q.z * p.x - q.x * p.z, q.x * p.y - q.y * p.x});
        const Numbers tilt = if_less(least_tilt, greatest(edge.x, 0.0F - edge.x), edge.x, least_tilt);
        const Numbers scale = -1.0F / tilt;
        return {stored(edge.y * scale), stored(edge.z * scale), stored(if_less(0.0F, tilt, 1.0F, -1.0F))};
    }

    /// For a face that one group of lanes spans, as most do: each pixel of its box is held against the edges.
    template <class Visit>
    static void scan_narrow(const std::array<Edges, 4>& edges, std::size_t lane, const PixelBox& box,
                            const Floats& nearness, const Visit& visit) {
        const Numbers column = Numbers::from(lane_numbers.data()) + static_cast<float>(box.columns.first);
        const Numbers spare = static_cast<float>(box.columns.last) - column,
                      top_nearness = nearness[2] + nearness[0] * column;
        const auto inside_on_top = [&](std::size_t k) { return (column - edges[k].start[lane]) * edges[k].side[lane]; };
        const auto loss = [&](std::size_t k) { return Numbers(edges[k].slope[lane] * edges[k].side[lane]); };
        const std::array tops{inside_on_top(0), inside_on_top(1), inside_on_top(2), inside_on_top(3)};
        const std::array losses{loss(0), loss(1), loss(2), loss(3)};
        Numbers row = static_cast<float>(box.rows.first);
        for (int at = box.rows.first; at <= box.rows.last; ++at, row = row + 1.0F) {
            const auto inside = [&](std::size_t k) { return tops[k] - losses[k] * row; };
            const Numbers least_inside = least(least(least(inside(0), inside(1)), least(inside(2), inside(3))), spare);
            visit(at * cube_stride + box.columns.first,
                  if_less(least_inside, 0.0F, 0.0F, top_nearness + nearness[1] * row));
        }
    }

    /// For any face: on eight rows at a time, the edges bound the columns.
    template <class Visit>
    static void scan_wide(const std::array<Edges, 4>& edges, std::size_t lane, PixelRange rows, const Floats& nearness,
                          const Visit& visit) {
        const Numbers steps = Numbers::from(lane_numbers.data());
        for (int top = rows.first; top <= rows.last; top += lanes) {
            const Numbers row = steps + static_cast<float>(top);
            // An edge that bounds one side is out of the way on the other.
            const auto bound = [&](std::size_t k, float side) {
                constexpr float huge = 1e30F;
                return (edges[k].start[lane] + (edges[k].side[lane] - side) * huge) + edges[k].slope[lane] * row;
            };
            const auto left = [&](std::size_t k) { return bound(k, 1); };
            const auto right = [&](std::size_t k) { return bound(k, -1); };
            const Ranges columns = pixels_between(greatest(greatest(left(0), left(1)), greatest(left(2), left(3))),
                                                  least(least(right(0), right(1)), least(right(2), right(3))));
            const Row starts = stored(nearness[2] + nearness[1] * row);
            geometry::each_lane(columns.filled & where_at_most(row, static_cast<float>(rows.last)), [&](std::size_t k) {
                const auto [first, last] = columns.at(k);
                Numbers column = steps + columns.firsts[k];
                for (int at = first; at <= last; at += lanes, column = column + static_cast<float>(lanes))
                    visit((top + static_cast<int>(k)) * cube_stride + at,
                          if_less(columns.lasts[k], column, 0.0F, starts[k] + nearness[0] * column));
            });
        }
    }

    Floats eye_;
    std::array<std::size_t, 3> axes_;
    float sign_;
    std::array<float, 2> middle_;  // the column and the row that look straight ahead
};

}  // namespace levelc::lunx
