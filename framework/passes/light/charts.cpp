#include "framework/passes/light/charts.hpp"

#include "framework/passes/light/walls.hpp"
#include "framework/passes/mesh/outline.hpp"

#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::passes {
namespace {

Box bounds_in(geometry::Points outline, const geometry::Basis& basis) {
    Box bounds;
    for (const Vec3& corner : outline)
        extend(bounds, Vec3{dot(corner, basis.right), dot(corner, basis.up), 0});
    return bounds;
}

/// Cuts off each end of the outline that one wall holds. Both are convex, so holding the corners is holding all.
geometry::Winding without_ends_in_walls(geometry::Winding outline, const Vec3& normal, const Walls& walls) {
    const Vec3 lift = normal * ray_lift;
    for (const Vec3& corner : geometry::Winding(outline)) {
        const Hull* const wall = walls.within({corner + lift, corner + lift}).hull_at(corner + lift);
        for (std::size_t i = 0; wall != nullptr && i < wall->planes.size(); ++i) {
            geometry::Winding shown, hidden;
            const auto is_held = [&](const Vec3& point) {
                return std::ranges::all_of(
                    wall->planes, [&](const Plane& side) { return height_above(side, point + lift) <= ray_lift / 2; });
            };
            if (geometry::split(outline, wall->planes[i], shown, hidden) == geometry::Side::both &&
                std::ranges::all_of(hidden, is_held))
                outline = std::move(shown);
        }
    }
    return outline;
}

/// Sets the charts on shelves, left to right, and begins a new shelf when one is full. Returns how many fit.
std::size_t shelve(std::span<Chart* const> tallest_first, ImageSize size, Index lightmap) {
    std::uint32_t left = 0, top = 0, shelf_height = 0;
    for (std::size_t i = 0; i < tallest_first.size(); ++i) {
        Chart& chart = *tallest_first[i];
        if (left + chart.width > size.width) {
            left = 0;
            top += std::exchange(shelf_height, 0);
        }
        if (chart.width > size.width || top + chart.height > size.height)
            return i;
        chart.lightmap = lightmap;
        chart.left = std::exchange(left, left + chart.width);
        chart.top = top;
        shelf_height = std::max(shelf_height, chart.height);
    }
    return tallest_first.size();
}

}  // namespace

Vec2 texel_of(const Chart& chart, const Vec3& point) {
    const Vec3 offset = point - chart.origin;
    return {chart.left + 0.5 + dot(offset, chart.right) / dot(chart.right, chart.right),
            chart.top + 0.5 + dot(offset, chart.down) / dot(chart.down, chart.down)};
}

Chart chart_of(const Polygon& polygon, const Walls& walls, double spacing, std::uint32_t longest) {
    LEVELC_ASSERT(longest >= 4 && spacing > 0);
    const geometry::Basis basis = geometry::basis_of(polygon.normal);
    const geometry::Winding whole = outline_of(polygon);
    const Box bounds =
        bounds_in(polygon.cell != none ? without_ends_in_walls(whole, polygon.normal, walls) : whole, basis);
    while (std::max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) / spacing + 3 > longest)
        spacing *= 2;

    // The texels stand half a step off the round numbers, where mappers put their walls.
    const auto first = [&](double low) { return std::floor(low / spacing - 0.5) + 0.5; };
    const auto count = [&](double low, double high) {
        return static_cast<std::uint32_t>(std::ceil(high / spacing - first(low)) + 1);
    };
    Chart chart{.origin = polygon.normal * dot(polygon.normal, whole[0]) +
                          (basis.right * first(bounds.min.x) + basis.up * first(bounds.min.y)) * spacing,
                .right = basis.right * spacing,
                .down = basis.up * spacing,
                .width = count(bounds.min.x, bounds.max.x),
                .height = count(bounds.min.y, bounds.max.y)};
    if (chart.height > chart.width) {  // lying charts fill shelves better
        std::swap(chart.width, chart.height);
        std::swap(chart.right, chart.down);
    }
    return chart;
}

std::vector<ImageSize> pack_charts(std::span<Chart> charts, std::uint32_t side) {
    std::vector<Chart*> order;
    for (Chart& chart : charts)
        if (chart.width > 0)
            order.push_back(&chart);
    std::ranges::stable_sort(order, std::greater(),
                             [](const Chart* chart) { return std::pair(chart->height, chart->width); });

    std::vector<ImageSize> sizes;
    for (std::span<Chart* const> rest = order; !rest.empty();) {
        const auto lightmap = static_cast<Index>(sizes.size());
        ImageSize& size = sizes.emplace_back(ImageSize{4, 4});
        std::size_t placed = 0;
        while ((placed = shelve(rest, size, lightmap)) < rest.size() && size.height < side)
            (size.width > size.height ? size.height : size.width) *= 2;
        LEVELC_ASSERT(placed > 0);
        rest = rest.subspan(placed);
    }
    return sizes;
}

}  // namespace levelc::passes
