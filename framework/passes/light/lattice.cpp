#include "framework/passes/light/lattice.hpp"

#include "framework/passes/light/directions.hpp"
#include "framework/passes/light/shadows.hpp"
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
std::size_t part_at(double share, std::size_t count) {
    const auto parts = static_cast<double>(count);
    return share > 0 ? static_cast<std::size_t>(std::min(share * parts, parts - 1)) : 0;
}

std::size_t row_at(const Lattice& lattice, const Vec3& point) {
    const double height = lattice.row_height * static_cast<double>(lattice.rows.size());
    return part_at((dot(point, lattice.across) - lattice.start) / height, lattice.rows.size());
}

}  // namespace

Lattice lay_lattice(geometry::Points outline, const Vec3& normal, double step) {
    LEVELC_ASSERT(!outline.empty() && step > 0);
    Lattice lattice{.plane = {normal, dot(normal, geometry::middle(outline))}, .bounds = geometry::bounds_of(outline)};
    lattice.across = normalized(cross(normal, longest_edge(outline)));
    lattice.along = cross(lattice.across, normal);
    std::vector<Vec2> flat;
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
    lattice.columns = static_cast<std::size_t>(columns);
    lattice.start = extent.min.y;
    lattice.row_height = size.y / rows;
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
    constexpr std::array<Vec2, 4> escapes{{{-0.45, 0}, {0.45, 0}, {0, -0.45}, {0, 0.45}}};  // in widths of a sample
    constexpr double share_if_moved = 0.25;
    const Vec3 lift = lattice.plane.normal * ray_lift;
    for (std::size_t i = 0; i < lattice.samples.size(); ++i) {
        Sample& sample = lattice.samples[i];
        if (!walls.holds(sample.position + lift))
            continue;
        const Vec2 row = lattice.rows[i / lattice.columns];
        const double width = (row.y - row.x) / static_cast<double>(lattice.columns);
        const double area = std::exchange(sample.area, 0);
        for (const Vec2& escape : escapes) {
            const Vec3 moved =
                sample.position + lattice.along * (escape.x * width) + lattice.across * (escape.y * lattice.row_height);
            if (!walls.holds(moved + lift)) {
                sample = {.position = moved, .area = area * share_if_moved};
                break;
            }
        }
    }
}

void link_samples(Lattice& lattice, const Shadows& shadows) {
    const Vec3 lift = lattice.plane.normal * ray_lift;
    const auto sees = [&](Sample& from, const Sample& to) {
        if (from.area == 0)
            return false;
        const auto wall = shadows.first_hit(from.position + lift, to.position - from.position, 1);
        if (wall)
            from.wall = wall->polygon;
        return !wall;
    };
    const auto link = [&](Sample& first, Sample& second) {
        if (sees(first, second) && second.area > 0)
            return true;
        sees(second, first);  // for the wall's other side
        return false;
    };
    std::vector<Sample>& samples = lattice.samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i].linked[0] = (i + 1) % lattice.columns != 0 && link(samples[i], samples[i + 1]);
        samples[i].linked[1] = i + lattice.columns < samples.size() && link(samples[i], samples[i + lattice.columns]);
    }
}

std::size_t sample_at(const Lattice& lattice, const Vec3& point) {
    LEVELC_ASSERT(!lattice.samples.empty());
    const std::size_t row = row_at(lattice, point);
    const Vec2 span = lattice.rows[row];
    return row * lattice.columns + part_at((dot(point, lattice.along) - span.x) / (span.y - span.x), lattice.columns);
}

std::span<const Sample> rows_under(const Lattice& lattice, geometry::Points outline) {
    LEVELC_ASSERT(!lattice.samples.empty() && !outline.empty());
    const auto [first, last] = std::ranges::minmax(outline, {}, [&](const Vec3& p) { return dot(p, lattice.across); });
    const std::size_t from = row_at(lattice, first), to = std::max(from, row_at(lattice, last));
    return std::span(lattice.samples).subspan(from * lattice.columns, (to + 1 - from) * lattice.columns);
}

}  // namespace levelc::passes
