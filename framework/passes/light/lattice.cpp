#include "framework/passes/light/lattice.hpp"

#include "framework/passes/light/directions.hpp"
#include "framework/passes/light/walls.hpp"

#include <levelc/contract.hpp>

namespace levelc::passes {
namespace {

constexpr double most_samples_across = 128;

/// Where a line of constant `y` enters and leaves a convex outline.
Vec2 span_at(std::span<const Vec2> outline, double y) {
    Vec2 span{Box::far, -Box::far};
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const Vec2 &a = outline[k], &b = outline[(k + 1) % outline.size()];
        if ((a.y <= y) != (b.y <= y)) {
            const double x = std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y));
            span = {std::min(span.x, x), std::max(span.y, x)};
        }
    }
    return span.x <= span.y ? span : Vec2{outline[0].x, outline[0].x};
}

Vec3 longest_edge(geometry::Points outline) {
    Vec3 longest;
    for (std::size_t k = 0; k < outline.size(); ++k)
        if (const Vec3 edge = outline[(k + 1) % outline.size()] - outline[k]; dot(edge, edge) > dot(longest, longest))
            longest = edge;
    return longest;
}

/// Which of `count` equal parts of the way from 0 to 1 holds a share of it.
Index part_at(double share, Index count) {
    return static_cast<Index>(std::min(std::max(0.0, share * count), count - 1.0));
}

Index row_at(const Lattice& lattice, const Vec3& point) {
    const auto rows = static_cast<Index>(lattice.rows.size());
    return part_at((dot(point, lattice.across) - lattice.start) / (lattice.row_height * rows), rows);
}

double width_of_sample(const Lattice& lattice, Index sample) {
    const Vec2 row = lattice.rows[sample / lattice.columns];
    return (row.y - row.x) / lattice.columns;
}

/// How far a buried sample may move, in its own widths.
constexpr double escape = 0.45;

/// Of the places to which a tile's samples may move.
Box reach_of_escapes(const Lattice& lattice, Tile tile, const Vec3& lift) {
    double width = 0;
    for (const Index i : tile)
        width = std::max(width, width_of_sample(lattice, i));
    Vec3 margin;
    for (std::size_t axis = 0; axis < 3; ++axis)
        margin[axis] =
            std::max(std::abs(lattice.along[axis]) * width, std::abs(lattice.across[axis]) * lattice.row_height) / 2;
    const Box box = bounds_of(lattice, tile, lift);
    return {box.min - margin, box.max + margin};
}

void move_out_of_walls(Lattice& lattice, Index i, const NearbyWalls& walls, const Vec3& lift) {
    constexpr double share_if_moved = 0.25;
    Sample& sample = lattice.samples[i];
    const double area = std::exchange(sample.area, 0);
    const Vec3 along = lattice.along * (escape * width_of_sample(lattice, i)),
               across = lattice.across * (escape * lattice.row_height);
    for (const Vec3& step : {-along, along, -across, across}) {
        if (!walls.holds(sample.position + step + lift)) {
            sample = {.position = sample.position + step, .area = area * share_if_moved};
            return;
        }
    }
}

/// Links a tile's samples to the next ones of their rows if `way` is 0, or of their columns if it is 1.
void link_tile(Lattice& lattice, Tile tile, std::size_t way, const geometry::RayCaster& walls) {
    const Vec3 lift = lattice.plane.normal * ray_lift;
    const Index stride = way == 0 ? 1 : lattice.columns;
    const auto ray_between = [&](const Sample& from, const Sample& to) {
        return geometry::Ray{from.position + lift, to.position - from.position, 1};
    };
    // A ray runs from the first of two samples that is open.
    thread_local auto& rays = geometry::scratch<std::vector<geometry::Ray>>();
    std::array<Index, geometry::most_rays_in_a_packet> firsts;
    rays.clear();
    for (const Index i : tile) {
        if (way == 0 ? (i + 1) % lattice.columns == 0 : i + stride >= lattice.samples.size())
            continue;
        const Sample &first = lattice.samples[i], &second = lattice.samples[i + stride];
        if (first.area == 0 && second.area == 0)
            continue;
        firsts[rays.size()] = i;
        rays.push_back(first.area > 0 ? ray_between(first, second) : ray_between(second, first));
    }
    std::array<geometry::RayHit, geometry::most_rays_in_a_packet> hits;
    walls.first_hits_of_packet(rays, std::span(hits).first(rays.size()));

    for (std::size_t k = 0; k < rays.size(); ++k) {
        Sample &first = lattice.samples[firsts[k]], &second = lattice.samples[firsts[k] + stride];
        const bool both_are_open = first.area > 0 && second.area > 0;
        first.linked[way] = both_are_open && hits[k].polygon == none;
        if (hits[k].polygon == none)
            continue;
        (first.area > 0 ? first : second).wall = hits[k].polygon;
        if (const geometry::Ray back = ray_between(second, first); both_are_open)
            if (const auto other_side = walls.first_hit(back.from, back.direction, back.limit))
                second.wall = other_side->polygon;
    }
}

}  // namespace

Lattice lay_lattice(geometry::Points outline, const Vec3& normal, double step) {
    LEVELC_ASSERT(!outline.empty() && step > 0);
    Lattice lattice{.plane = {normal, dot(normal, geometry::middle(outline))}, .bounds = geometry::bounds_of(outline)};
    lattice.across = normalized(cross(normal, longest_edge(outline)));
    lattice.along = cross(lattice.across, normal);
    std::vector<Vec2> flat;
    flat.reserve(outline.size());
    Box extent;
    for (const Vec3& corner : outline) {
        flat.push_back({dot(corner, lattice.along), dot(corner, lattice.across)});
        extend(extent, Vec3{flat.back().x, flat.back().y, 0});
    }

    // A polygon gets all four phases, unless it is so small that its neighbours will decide its colours.
    const Vec3 size = extent.max - extent.min;
    const double least = std::max(size.x, size.y) > step / 2 ? 2 : 1;
    const auto count_for = [&](double side) {
        return std::min(std::max(least, std::round(side / step)), most_samples_across);
    };
    const double columns = count_for(size.x), rows = count_for(size.y);
    lattice.columns = static_cast<Index>(columns);
    lattice.start = extent.min.y;
    lattice.row_height = size.y / rows;
    lattice.rows.reserve(static_cast<std::size_t>(rows));
    lattice.samples.reserve(static_cast<std::size_t>(columns * rows));
    for (int row = 0; row < rows; ++row) {
        constexpr double least_area = 1e-6;  // so that a sliver's samples do not count as buried
        const double y = lattice.start + (row + 0.5) * lattice.row_height;
        const Vec2 span = lattice.rows.emplace_back(span_at(flat, y));
        for (std::size_t column = 0; column < lattice.columns; ++column) {
            const double x = std::lerp(span.x, span.y, middle_of_part(column, lattice.columns));
            lattice.samples.push_back(
                {.position = lattice.along * x + lattice.across * y + normal * lattice.plane.distance,
                 .area = std::max(least_area, (span.y - span.x) / columns * lattice.row_height)});
        }
    }
    return lattice;
}

void avoid_walls(Lattice& lattice, const Walls& walls) {
    const Vec3 lift = lattice.plane.normal * ray_lift;
    each_tile(lattice, [&](Tile tile) {
        const NearbyWalls nearby = walls.within(reach_of_escapes(lattice, tile, lift));
        for (const Index i : tile)
            if (nearby.holds(lattice.samples[i].position + lift))
                move_out_of_walls(lattice, i, nearby, lift);
    });
}

void link_samples(Lattice& lattice, const geometry::RayCaster& walls) {
    each_tile(lattice, [&](Tile tile) {
        for (std::size_t way = 0; way < 2; ++way)
            link_tile(lattice, tile, way, walls);
    });
}

Box bounds_of(const Lattice& lattice, Tile tile, const Vec3& offset) {
    Box box;
    for (const Index i : tile)
        extend(box, lattice.samples[i].position + offset);
    return box;
}

Index sample_at(const Lattice& lattice, const Vec3& point) {
    LEVELC_ASSERT(!lattice.samples.empty());
    const Index row = row_at(lattice, point);
    const Vec2 span = lattice.rows[row];
    return row * lattice.columns + part_at((dot(point, lattice.along) - span.x) / (span.y - span.x), lattice.columns);
}

std::span<const Sample> rows_under(const Lattice& lattice, geometry::Points outline) {
    LEVELC_ASSERT(!lattice.samples.empty() && !outline.empty());
    const auto [first, last] = std::ranges::minmax(outline, {}, [&](const Vec3& p) { return dot(p, lattice.across); });
    const Index from = row_at(lattice, first), to = std::max(from, row_at(lattice, last));
    return std::span(lattice.samples).subspan(from * lattice.columns, (to + 1 - from) * lattice.columns);
}

}  // namespace levelc::passes
