// A texture repeats, so texels may move by whole periods without changing the picture. A polygon that is wider than the
// span even so is cut into strips, first across u and then across v, and each strip is moved on its own. A cut lies a
// whole number of periods from the span's end, so each strip but the first starts within one period of the other end.
#include "framework/passes/mesh/texels.hpp"

#include "framework/passes/mesh/corners.hpp"

#include <levelc/text.hpp>

namespace levelc::passes {
namespace {

using TexelAxis = double Vec2::*;

constexpr double texel_step = 1.0 / 16;          // the highest texel is this far below the end of the span
constexpr double texel_noise = texel_step / 2;   // what rounding to that step hides
constexpr double most_pieces_of_a_face = 16384;  // more means a mistyped scale
constexpr std::size_t most_added_pieces = 500'000;

struct TexelRange {
    double low = Box::far, high = -Box::far;
};

TexelRange texel_range(const Polygon& polygon, TexelAxis axis) {
    TexelRange range;
    for (const Corner& corner : polygon.corners) {
        range.low = std::min(range.low, corner.texel.*axis);
        range.high = std::max(range.high, corner.texel.*axis);
    }
    return range;
}

bool texels_fit(const Polygon& polygon, double limit) {
    const auto fits = [&](double texel) { return texel >= -limit && texel <= limit - texel_step; };
    return std::ranges::all_of(polygon.corners, [&](const Corner& c) { return fits(c.texel.x) && fits(c.texel.y); });
}

/// Leaves the part above `cut` in `polygon`, and returns the part below.
Polygon cut_off_below(Polygon& polygon, TexelAxis axis, double cut) {
    const std::vector<Corner> corners = std::exchange(polygon.corners, {});
    Polygon below = polygon;
    const auto height = [&](const Corner& corner) {
        const double above = corner.texel.*axis - cut;
        return std::abs(above) < texel_noise ? 0 : above;
    };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Corner &here = corners[i], &next = corners[(i + 1) % corners.size()];
        const double a = height(here), b = height(next);
        if (a <= 0)
            below.corners.push_back(here);
        if (a >= 0)
            polygon.corners.push_back(here);
        if (a * b < 0) {
            const Corner crossing =
                a < 0 ? corner_between(here, next, a / (a - b)) : corner_between(next, here, b / (b - a));
            below.corners.push_back(crossing);
            polygon.corners.push_back(crossing);
        }
    }
    return below;
}

void shift_texels(Polygon& polygon, TexelAxis axis, double shift, double limit) {
    for (Corner& corner : polygon.corners)
        corner.texel.*axis = std::clamp(corner.texel.*axis - shift, -limit, limit - texel_step);
}

void fit_axis(Polygon polygon, TexelAxis axis, double period, double limit, std::vector<Polygon>& fitted) {
    while (true) {
        const auto [low, high] = texel_range(polygon, axis);
        if (low >= -limit && high <= limit - texel_step)
            break;
        // The move that leaves most room above, unless a smaller one centres the face.
        const double furthest = std::floor((low + limit + texel_noise) / period) * period;
        const double shift = std::min(furthest, std::round((low + high) / 2 / period) * period);
        if (const double best = high - shift <= limit - texel_step ? shift : furthest;
            high - best < limit + texel_noise) {
            shift_texels(polygon, axis, best, limit);
            break;
        }
        if (low - furthest > limit - 2 * texel_step)
            break;  // the image is wider than the span; a writer that has the limit reports it
        Polygon below = cut_off_below(polygon, axis, furthest + limit);
        shift_texels(below, axis, furthest, limit);
        fitted.push_back(std::move(below));
    }
    fitted.push_back(std::move(polygon));
}

void refuse_if_vast(const Polygon& polygon, double span, std::size_t added) {
    constexpr double largest_exact_texel = 1e13;
    double pieces = 1;
    for (const TexelAxis axis : {&Vec2::x, &Vec2::y}) {
        const auto [low, high] = texel_range(polygon, axis);
        pieces *= std::max(-low, high) < largest_exact_texel ? std::max(1.0, (high - low) / span) : Box::far;
    }
    const auto is_number = [](const Corner& corner) { return !std::isnan(corner.texel.x + corner.texel.y); };
    if (pieces > most_pieces_of_a_face || added > most_added_pieces || !std::ranges::all_of(polygon.corners, is_number))
        throw Error(polygon.origin, "texel-range",
                    concat("this face's texture lies too far off or repeats too often to be split into spans of ", span,
                           " texels; give it a larger scale and a smaller offset"));
}

}  // namespace

void fit_texels(std::vector<Polygon>& polygons, std::span<const Vec2> periods, double span) {
    const double limit = span / 2;
    std::vector<std::pair<std::size_t, Polygon>> added;  // each with the place of the polygon that it follows
    std::vector<Polygon> strips, pieces;
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        if (texels_fit(polygons[i], limit))
            continue;
        refuse_if_vast(polygons[i], span, added.size());
        const Vec2 period = periods[polygons[i].material];
        strips.clear();
        pieces.clear();
        fit_axis(std::move(polygons[i]), &Vec2::x, period.x, limit, strips);
        for (Polygon& strip : strips)
            fit_axis(std::move(strip), &Vec2::y, period.y, limit, pieces);
        polygons[i] = std::move(pieces[0]);
        for (Polygon& piece : std::span(pieces).subspan(1))
            added.emplace_back(i, std::move(piece));
    }

    // Working from the end opens the gaps in place.
    std::size_t from = polygons.size(), to = from + added.size();
    polygons.resize(to);
    for (; !added.empty(); added.pop_back()) {
        while (from > added.back().first + 1)
            polygons[--to] = std::move(polygons[--from]);
        polygons[--to] = std::move(added.back().second);
    }
}

}  // namespace levelc::passes
