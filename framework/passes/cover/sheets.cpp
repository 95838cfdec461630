#include "framework/passes/cover/sheets.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/projection.hpp>

#include <map>

namespace levelc::passes {
namespace {

/// Faces further apart than this, in map units, are not worth one polygon: it would span several rooms.
constexpr double widest_gap_in_a_sheet = 128;

/// Work on a sheet takes time with the square of its pieces.
constexpr std::size_t most_pieces_in_a_sheet = 384;

/// Faces can share a sheet only if these are equal.
struct SheetKey {
    Index material, record, model, traits;
    std::array<std::int64_t, 4> plane;

    friend auto operator<=>(const SheetKey&, const SheetKey&) = default;
};

/// Entities that ask for different smoothing get different numbers.
std::vector<Index> smoothing_classes(const Scene& scene) {
    std::map<std::pair<std::string_view, std::string_view>, Index> known;
    std::vector<Index> classes;
    classes.reserve(scene.entities.size());
    for (const Entity& entity : scene.entities) {
        const std::pair keys(text_of(entity, "_phong"), text_of(entity, "_phong_angle"));
        classes.push_back(known.emplace(keys, static_cast<Index>(known.size())).first->second);
    }
    return classes;
}

SheetKey key_of(const Face& face, const Scene& scene, std::span<const Index> smoothing) {
    // The odd offset keeps the values that mappers use away from the steps.
    const auto step = [](double value) { return static_cast<std::int64_t>(value + 1e9 + 0.4142); };
    const Plane& plane = face.facet->plane;
    const Index entity = scene.brushes[face.solid->brush].entity;
    const Index traits = smoothing[entity] << 4 | static_cast<Index>(face.look) << 2 | (face.drawn ? 2U : 0U) |
                         (face.two_sided ? 1U : 0U);
    return {
        face.source->material,
        scene.entities[entity].record,
        face.solid->model,
        traits,
        {step(plane.distance), step(plane.normal.x * 1000), step(plane.normal.y * 1000), step(plane.normal.z * 1000)}};
}

bool continues(const Face& leader, const Face& face, Vec2 period) {
    if (leader.uncut || face.uncut)
        return false;
    std::optional<Vec2> shift;
    for (const Vec3& corner : face.facet->winding) {
        if (std::abs(height_above(leader.facet->plane, corner)) > geometry::tolerance::coplanar)
            return false;
        const Vec2 gap =
            geometry::texel_at(face.source->projection, corner) - geometry::texel_at(leader.source->projection, corner);
        if (!shift)
            shift = {std::round(gap.x / period.x) * period.x, std::round(gap.y / period.y) * period.y};
        if (face.drawn &&
            !(std::max(std::abs(gap.x - shift->x), std::abs(gap.y - shift->y)) < geometry::tolerance::same_texel))
            return false;
    }
    return true;
}

struct PlacedFace {
    const Face* face;
    Box bounds;
};

/// Sorts along the axis, and returns the places where a wide gap opens.
std::vector<std::size_t> gaps_along(std::span<PlacedFace> faces, std::size_t axis) {
    std::ranges::sort(faces, {},
                      [axis](const PlacedFace& each) { return std::pair(each.bounds.min[axis], each.face); });
    std::vector<std::size_t> gaps;
    double reached = faces[0].bounds.max[axis];
    for (std::size_t i = 1; i < faces.size(); ++i) {
        if (faces[i].bounds.min[axis] > reached + widest_gap_in_a_sheet)
            gaps.push_back(i);
        reached = std::max(reached, faces[i].bounds.max[axis]);
    }
    return gaps;
}

void add_by_mapping(std::span<PlacedFace> faces, Vec2 period, std::vector<Sheet>& sheets) {
    std::ranges::sort(faces, {}, &PlacedFace::face);
    const auto first = static_cast<std::ptrdiff_t>(sheets.size());
    for (const PlacedFace& placed : faces) {
        const auto home = std::find_if(sheets.begin() + first, sheets.end(),
                                       [&](const Sheet& sheet) { return continues(*sheet[0], *placed.face, period); });
        if (home != sheets.end())
            home->push_back(placed.face);
        else
            sheets.push_back({placed.face});
    }
}

void add_by_place(std::span<PlacedFace> faces, Vec2 period, std::vector<Sheet>& sheets) {
    Box bounds;
    std::size_t pieces = 0;
    for (const PlacedFace& placed : faces) {
        extend(bounds, placed.bounds);
        pieces += pieces_of(*placed.face).size();
    }
    const Vec3 size = bounds.max - bounds.min;
    std::vector<std::size_t> cuts;
    for (std::size_t axis = 0; axis < 3 && cuts.empty() && faces.size() > 1; ++axis)
        if (size[axis] > widest_gap_in_a_sheet)
            cuts = gaps_along(faces, axis);
    if (cuts.empty() && faces.size() > 1 && pieces > most_pieces_in_a_sheet) {
        gaps_along(faces, geometry::major_axis(size));
        cuts = {faces.size() / 2};
    }
    if (cuts.empty()) {
        add_by_mapping(faces, period, sheets);
        return;
    }
    cuts.push_back(faces.size());
    std::size_t start = 0;
    for (const std::size_t cut : cuts) {
        add_by_place(faces.subspan(start, cut - start), period, sheets);
        start = cut;
    }
}

}  // namespace

std::vector<Sheet> gather_sheets(std::span<const Face> faces, const Scene& scene, std::span<const Vec2> periods) {
    const std::vector<Index> smoothing = smoothing_classes(scene);
    std::vector<std::pair<SheetKey, const Face*>> keyed;
    for (const Face& face : faces)
        if (face.kept && !pieces_of(face).empty())
            keyed.emplace_back(key_of(face, scene, smoothing), &face);
    std::ranges::sort(keyed);

    std::vector<Sheet> sheets;
    std::vector<PlacedFace> alike;
    for (std::size_t i = 0; i < keyed.size(); ++i) {
        PlacedFace& placed = alike.emplace_back(PlacedFace{keyed[i].second, {}});
        for (const geometry::Winding& piece : pieces_of(*placed.face))
            extend(placed.bounds, geometry::bounds_of(piece));
        if (i + 1 == keyed.size() || keyed[i + 1].first != keyed[i].first) {
            add_by_place(alike, periods[keyed[i].first.material], sheets);
            alike.clear();
        }
    }
    std::ranges::sort(sheets, {}, [](const Sheet& sheet) { return sheet[0]; });
    return sheets;
}

}  // namespace levelc::passes
