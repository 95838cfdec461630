// An animated model is stored twice. Its batches show it at rest, for a reader that knows no clips. Its corners are the
// same triangles as strips, whose positions and normals lunx.h looks up in each frame's points.
#include "plugins/ds/compiler/meshes.hpp"

#include "formats/lunx/display_list.hpp"
#include "plugins/ds/compiler/fixed.hpp"

#include <bit>
#include <numbers>

namespace levelc::lunx {
namespace {

using Normals = std::array<Vec3, LUNX_NORMAL_COUNT>;

/// Spread evenly over the sphere, along a spiral that turns by the golden angle.
Normals spread_normals() {
    Normals normals;
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const double z = 1 - (2 * static_cast<double>(i) + 1) / int{LUNX_NORMAL_COUNT}, radius = std::sqrt(1 - z * z);
        const double angle = static_cast<double>(i) * 2 * std::numbers::pi / std::numbers::phi;
        normals[i] = {radius * std::cos(angle), radius * std::sin(angle), z};
    }
    return normals;
}

std::uint32_t six_bit_fields(const Vec3& normal) {
    const auto field = [](double part) { return static_cast<std::uint32_t>(32 + std::lround(31 * part)); };
    return field(normal.x) | field(normal.y) << 10U | field(normal.z) << 20U;
}

Vec3 position_in(std::span<const Vec3> frame, const Corner& corner) {
    return corner.point != none ? frame[corner.point] : corner.position;
}

/// The corners that have one position and one normal in every frame share a point.
struct Points {
    std::vector<const Corner*> corners{};         // one for each point
    std::vector<std::vector<Index>> of_corner{};  // by polygon and corner
};

Points points_of(const Mesh& model) {
    const auto track_of = [&](const Corner& corner) {
        std::vector<std::array<double, 3>> track;
        for (const Clip& clip : model.clips)
            for (const std::vector<Vec3>& frame : clip.frames)
                track.push_back(std::bit_cast<std::array<double, 3>>(position_in(frame, corner)));
        return track;
    };
    // Corners of a curved surface join at a seam of the image too, but not with those of the surface's back.
    std::map<std::vector<std::array<double, 3>>, std::vector<std::pair<Index, const Polygon*>>> by_track;
    Points points;
    for (const Polygon& polygon : model.polygons) {
        std::vector<Index>& own = points.of_corner.emplace_back();
        for (const Corner& corner : polygon.corners) {
            auto& known = by_track[track_of(corner)];
            const auto alike = std::ranges::find_if(known, [&](const auto& other) {
                const bool blends = polygon.smooth && other.second->smooth;
                return model.colored || dot(polygon.normal, other.second->normal) > (blends ? -0.5 : 0.999);
            });
            own.push_back(alike != known.end() ? alike->first : count_of(points.corners));
            if (alike == known.end()) {
                known.emplace_back(own.back(), &polygon);
                points.corners.push_back(&corner);
            }
        }
    }
    return points;
}

/// Each is the sum of the areas of the triangles around its point.
std::vector<Vec3> normals_in(std::span<const Vec3> frame, const Mesh& model, const Points& points) {
    std::vector<Vec3> normals(points.corners.size());
    for (const auto& [polygon, corners] : model.triangles) {
        const auto at = [&, p = polygon](Index corner) {
            return position_in(frame, model.polygons[p].corners[corner]);
        };
        const Vec3 area = cross(at(corners[1]) - at(corners[0]), at(corners[2]) - at(corners[0]));
        for (const Index corner : corners)
            normals[points.of_corner[polygon][corner]] += area;
    }
    return normals;
}

/// Adds the frames, on a grid of 256 places along each side of `box`.
void add_points(Level& level, lunx_clip& stored, const lunx_box& box, const Clip& clip, const Mesh& model,
                const Points& points) {
    static const Normals directions = spread_normals();
    if (level.normals.empty())
        std::ranges::transform(directions, std::back_inserter(level.normals), six_bit_fields);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        // The hardware moves a model by whole steps of the level's grid.
        stored.origin.v[axis] = box.min.v[axis] >> level.header.vertex_shift << level.header.vertex_shift;
        stored.step.v[axis] = (box.max.v[axis] - stored.origin.v[axis]) / 255 + 1;
    }
    stored.points = {count_of(level.points), count_of(points.corners)};
    for (const std::vector<Vec3>& frame : clip.frames) {
        const std::vector<Vec3> normals = normals_in(frame, model, points);
        for (std::size_t i = 0; i < normals.size(); ++i) {
            const Vec3 offset = position_in(frame, *points.corners[i]) - from_fixed(stored.origin);
            const auto byte = [&](std::size_t axis) {
                return static_cast<std::uint32_t>(std::lround(offset[axis] * LUNX_ONE / stored.step.v[axis]));
            };
            const auto normal = static_cast<std::uint32_t>(
                std::ranges::max_element(directions, {}, [&](const Vec3& each) { return dot(each, normals[i]); }) -
                directions.begin());
            level.points.push_back(byte(0) | byte(2) << 8U | byte(1) << 16U | normal << 24U);
        }
    }
}

lunx_range add_corners(Level& level, const Batcher& batcher, lunx_range batches, const Mesh& model,
                       const Points& points) {
    constexpr std::uint32_t start_shift = 13, has_color = 0x8000;
    const std::uint32_t first = count_of(level.corners);
    for (std::uint32_t batch = 0; batch < batches.count; ++batch) {
        level.corners.push_back({batch | LUNX_NEW_BATCH << start_shift, 0});
        const lunx_batch& stored = level.batches[batches.first + batch];
        for (const Primitive& primitive : join_into_strips(batcher.triangles_in(stored, model, points.of_corner))) {
            std::uint32_t start = static_cast<std::uint32_t>(primitive.shape) + 1;
            for (const Vertex& vertex : primitive.vertices)
                level.corners.push_back({vertex.normal | std::exchange(start, LUNX_SAME_SHAPE) << start_shift |
                                             (model.colored ? vertex.color | has_color : 0) << 16U,
                                         two_fields(vertex.texel[0], vertex.texel[1])});
        }
    }
    return range_since(first, level.corners);
}

void add_model(Level& level, Batcher& batcher, const Mesh& model, Diagnostics& diagnostics) {
    const lunx_mesh at_rest = batcher.add_mesh(model);
    const SourcePos origin = model.polygons.empty() ? SourcePos{} : model.polygons[0].origin;
    const Points points = model.clips.empty() ? Points{} : points_of(model);
    lunx_clip stored{};
    stored.class_name = level.strings.add(model.class_name);
    if (points.corners.size() > LUNX_MOST_POINTS)
        diagnostics.warn(origin, "model-too-large",
                         concat("the model ", excerpt(model.name), " has ", points.corners.size(),
                                " points, and a clip moves at most ", int{LUNX_MOST_POINTS}, "; it will stand still"));
    if (points.corners.empty() || points.corners.size() > LUNX_MOST_POINTS) {
        stored.name = level.strings.add("");
        level.meshes.push_back(at_rest);
        level.clips.push_back(stored);
        return;
    }
    stored.corners = add_corners(level, batcher, at_rest.batches, model, points);
    for (const Clip& clip : model.clips) {
        Box bounds;
        for (const std::vector<Vec3>& frame : clip.frames)
            for (const Corner* corner : points.corners)
                extend(bounds, position_in(frame, *corner));
        stored.name = level.strings.add(clip.name);
        stored.frames = count_of(clip.frames);
        stored.rate = static_cast<std::uint32_t>(std::lround(clip.rate * LUNX_ONE));
        add_points(level, stored, fixed_box(bounds, origin), clip, model, points);
        extend(bounds, Box{from_fixed(at_rest.box.min), from_fixed(at_rest.box.max)});
        level.meshes.push_back({fixed_box(bounds, origin), at_rest.vertex_shift, at_rest.batches});
        level.clips.push_back(stored);
    }
}

}  // namespace

void add_meshes(Level& level, Batcher& batcher, const Scene& scene, Diagnostics& diagnostics) {
    std::vector<std::uint32_t> first_meshes(scene.models.size());
    for (const Index model : named_models(scene)) {
        first_meshes[model] = count_of(level.meshes);
        add_model(level, batcher, scene.models[model], diagnostics);
    }
    if (level.meshes.empty())
        return;
    for (const Record& record : scene.records)
        level.entity_meshes.push_back(record.model != none ? first_meshes[record.model] : LUNX_NONE);
}

}  // namespace levelc::lunx
