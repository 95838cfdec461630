// A patch is a grid of Bezier blocks. Each column and each row of blocks is cut into a number of segments, the most
// that any of its curves needs, so that the cells form a grid with no T-junction inside the patch.
//
//     +--+--+-----+      Two patches that share an edge may choose different numbers for it. They still meet,
//     |  |  |     |      because a corner on the rim is put not on the curve but on the chords that this curve
//     +--+--+-----+      would get by itself. Those are the same from both sides, and since every number is a
//     bent   flat        power of two, their ends are among the corners of both.
#include "plugins/quake/map/tessellate.hpp"

#include <levelc/contract.hpp>
#include <levelc/text.hpp>

namespace levelc::map {
namespace {

constexpr double nominal_image_size = 64;  // weighs an error in repeats against one in map units
constexpr double negligible = 1e-6;        // map units, or their squares for areas

/// A quadratic Bezier.
using Curve = std::array<ControlPoint, 3>;

ControlPoint blend(const ControlPoint& a, const ControlPoint& b, double t) {
    return t == 1 ? b : ControlPoint{mix(a.position, b.position, t), mix(a.repeats, b.repeats, t)};
}

ControlPoint point_on(const Curve& curve, double t) {
    return blend(blend(curve[0], curve[1], t), blend(curve[1], curve[2], t), t);
}

/// A chord over 1/n of a curve misses it by a quarter of the second difference, over n squared.
std::size_t segments_for(double second_difference, double tolerance) {
    std::size_t segments = 1;
    while (segments < max_patch_segments &&
           second_difference > 4 * tolerance * static_cast<double>(segments * segments))
        segments *= 2;
    return segments;
}

struct Segments {
    std::size_t for_shape = 1, for_texture = 1;
};

Segments segments_of(const Curve& curve, double tolerance) {
    const auto& [a, b, c] = curve;
    const Vec3 chord = c.position - a.position, bend = a.position + c.position - b.position * 2;
    const Vec2 texture_chord = c.repeats - a.repeats, texture_bend = a.repeats + c.repeats - b.repeats * 2;
    // A middle point that only slides along the chord bends nothing, if the texture slides with it.
    const double slide = dot(chord, chord) > 0 ? std::clamp(dot(bend, chord) / dot(chord, chord), -1.0, 1.0) : 0;
    const bool straight = segments_for(length(bend - chord * slide), tolerance) == 1;
    return {straight ? 1 : segments_for(length(bend), tolerance),
            segments_for(length(texture_bend - texture_chord * slide) * nominal_image_size, tolerance)};
}

/// The patch, seen with either of its directions first.
struct Grid {
    const Patch& patch;
    bool transposed;

    std::size_t length() const { return transposed ? patch.height : patch.width; }
    std::size_t breadth() const { return transposed ? patch.width : patch.height; }
    const ControlPoint& at(std::size_t along, std::size_t across) const {
        return patch.points[transposed ? across * patch.height + along : along * patch.height + across];
    }
    Curve curve(std::size_t block, std::size_t across) const {
        return {at(2 * block, across), at(2 * block + 1, across), at(2 * block + 2, across)};
    }
};

/// For each block along the grid, what its most curved line needs.
std::vector<std::size_t> segments_along(const Grid& grid, double tolerance) {
    std::vector<std::size_t> segments(grid.length() / 2, 1);
    for (std::size_t block = 0; block < segments.size(); ++block) {
        for (std::size_t across = 0; across < grid.breadth(); ++across) {
            const Segments needed = segments_of(grid.curve(block, across), tolerance);
            segments[block] = std::max({segments[block], needed.for_shape, needed.for_texture});
        }
    }
    return segments;
}

/// A saddle has straight lines both ways, yet is not flat. `twist` is how far one cell would miss the whole block.
void refine_for_twist(const Grid& grid, double tolerance, std::vector<std::size_t>& along,
                      std::vector<std::size_t>& across) {
    for (std::size_t i = 0; i + 1 < grid.length(); ++i) {
        for (std::size_t j = 0; j + 1 < grid.breadth(); ++j) {
            const Vec3 a = grid.at(i, j).position, b = grid.at(i + 1, j).position;
            const Vec3 c = grid.at(i + 1, j + 1).position, d = grid.at(i, j + 1).position;
            const double twist = std::abs(dot(a - b + c - d, normalized(cross(c - a, d - b))));
            std::size_t &n = along[i / 2], &m = across[j / 2];
            while (twist > tolerance * static_cast<double>(n * m) && std::min(n, m) < max_patch_segments)
                (n <= m ? n : m) *= 2;
        }
    }
}

std::vector<PatchStop> stops_of(const std::vector<std::size_t>& segments) {
    std::vector<PatchStop> stops;
    for (std::size_t block = 0; block < segments.size(); ++block)
        for (std::size_t i = 0; i < segments[block]; ++i)
            stops.push_back({block, static_cast<double>(i) / static_cast<double>(segments[block])});
    stops.push_back({segments.size() - 1, 1});
    return stops;
}

/// On the chords that the curve needs by itself. Counts are powers of two, so its own corners are among the stops.
Vec3 position_on_edge(const Curve& edge, double t, double tolerance) {
    const auto segments = static_cast<double>(segments_of(edge, tolerance).for_shape);
    const double first = std::min(std::floor(t * segments), segments - 1);
    const Vec3 from = point_on(edge, first / segments).position, to = point_on(edge, (first + 1) / segments).position;
    const Vec3 exact = point_on(edge, t).position, chord = to - from;
    if (exact == to || dot(chord, chord) == 0)
        return to;
    return mix(from, to, std::clamp(dot(exact - from, chord) / dot(chord, chord), 0.0, 1.0));
}

Corner corner_at(const Patch& patch, PatchStop u, PatchStop v, double tolerance) {
    const Grid grid{patch, false}, transposed{patch, true};
    Curve section;
    for (std::size_t k = 0; k < 3; ++k)
        section[k] = point_on(grid.curve(u.block, 2 * v.block + k), u.t);
    ControlPoint point = point_on(section, v.t);

    // Where the mapper has fixed the subdivisions, the corners stay on the curve.
    const auto at_rim = [](PatchStop stop) { return stop.t == 1 || (stop.block == 0 && stop.t == 0); };
    if (at_rim(v) && patch.subdivisions[0] == 0)
        point.position = position_on_edge(grid.curve(u.block, v.t == 1 ? patch.height - 1 : 0), u.t, tolerance);
    else if (at_rim(u) && patch.subdivisions[1] == 0)
        point.position = position_on_edge(transposed.curve(v.block, u.t == 1 ? patch.width - 1 : 0), v.t, tolerance);
    return {.position = point.position, .texel = point.repeats};
}

Vec3 area_vector(const Corner& a, const Corner& b, const Corner& c) {
    return cross(b.position - a.position, c.position - a.position);
}

/// Whether a, b, c, d are flat and convex, under one linear texture mapping.
bool is_plain_quad(const Corner& a, const Corner& b, const Corner& c, const Corner& d) {
    const Vec3 normal = area_vector(a, b, c);
    const double size = dot(normal, normal);
    if (size < negligible * negligible)
        return false;
    // Barycentric weights of d in the triangle a, b, c.
    const double wa = dot(area_vector(d, b, c), normal) / size, wc = dot(area_vector(a, b, d), normal) / size;
    const double wb = 1 - wa - wc;
    return wa > negligible && wc > negligible && wb < -negligible &&
           length(a.position * wa + b.position * wb + c.position * wc - d.position) < negligible &&
           length(a.texel * wa + b.texel * wb + c.texel * wc - d.texel) < negligible;
}

void add_cell(const Polygon& blank, const std::array<Corner, 4>& cell, std::vector<Polygon>& polygons) {
    const auto add = [&](std::initializer_list<Corner> corners) {
        const Vec3 area = area_vector(corners.begin()[0], corners.begin()[1], corners.begin()[2]);
        if (length(area) < negligible || !std::isfinite(length(area)))
            return;
        Polygon& polygon = polygons.emplace_back(blank);
        polygon.corners = corners;
        polygon.normal = normalized(area);
    };
    const auto& [a, b, c, d] = cell;
    if (is_plain_quad(a, b, c, d)) {
        add({a, b, c, d});
    } else if (dot(area_vector(a, b, c), area_vector(a, c, d)) >= 0) {
        add({a, b, c});
        add({a, c, d});
    } else {  // concave: only the other diagonal lies inside
        add({a, b, d});
        add({b, c, d});
    }
}

}  // namespace

PatchGrid grid_of(const Patch& patch, double tolerance, std::size_t earlier_polygons) {
    LEVELC_ASSERT(patch.width % 2 == 1 && patch.height % 2 == 1 && std::min(patch.width, patch.height) >= 3);
    LEVELC_ASSERT(patch.points.size() == patch.width * patch.height);
    std::vector<std::size_t> along = segments_along({patch, false}, tolerance);
    std::vector<std::size_t> across = segments_along({patch, true}, tolerance);
    refine_for_twist({patch, false}, tolerance, along, across);
    if (patch.subdivisions[0] > 0)
        std::ranges::fill(along, std::min(patch.subdivisions[0], max_patch_segments));
    if (patch.subdivisions[1] > 0)
        std::ranges::fill(across, std::min(patch.subdivisions[1], max_patch_segments));
    PatchGrid grid{stops_of(along), stops_of(across)};
    if (earlier_polygons + 2 * (grid.rows.size() - 1) * (grid.columns.size() - 1) > max_patch_polygons)
        throw Error(patch.origin, "map-limit",
                    concat("the patches need more than ", max_patch_polygons,
                           " polygons, which is the limit; raise map.patch_tolerance"));
    for (const PatchStop& row : grid.rows)
        for (const PatchStop& column : grid.columns)
            grid.corners.push_back(corner_at(patch, row, column, tolerance));
    return grid;
}

void add_polygons(const Patch& patch, const PatchGrid& grid, Index material, std::vector<Polygon>& polygons) {
    const Polygon blank{
        .material = material, .entity = patch.entity, .in_repeats = true, .origin = patch.origin, .collides = true};
    const auto at = [&](std::size_t row, std::size_t column) {
        return grid.corners[row * grid.columns.size() + column];
    };
    for (std::size_t i = 1; i < grid.rows.size(); ++i)
        for (std::size_t j = 1; j < grid.columns.size(); ++j)
            add_cell(blank, {at(i - 1, j - 1), at(i, j - 1), at(i, j), at(i - 1, j)}, polygons);
}

void tessellate(const Patch& patch, Index material, double tolerance, std::vector<Polygon>& polygons) {
    add_polygons(patch, grid_of(patch, tolerance, polygons.size()), material, polygons);
}

}  // namespace levelc::map
