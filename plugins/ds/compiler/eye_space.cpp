#include "plugins/ds/compiler/eye_space.hpp"

namespace levelc::lunx {
namespace {

constexpr double head_room = 128;  // around the level, for an eye that stands on its top or jumps off its edge
constexpr double clearance = 3;    // a little less than the distance of the near plane

Box reach_of_eyes(const lunx_level& level) {
    Box bounds;
    for (const lunx_model& model : std::span(level.models, lunx_count(&level, LUNX_MODELS)))
        extend(bounds, {in_map_units(level, model.box.min), in_map_units(level, model.box.max)});
    for (const lunx_entity& entity : std::span(level.entities, lunx_count(&level, LUNX_ENTITIES)))
        if (entity.model == LUNX_NONE)
            extend(bounds, in_map_units(level, entity.position));
    return padded(bounds, head_room);
}

bool has_room_for_an_eye(const lunx_level& level, const Vec3& point) {
    const Box around = padded({point, point}, clearance);
    const lunx_box box{from_map_units(level, around.min), from_map_units(level, around.max)};
    const std::uint32_t world = 0;
    return lunx_trace_among(&level, nullptr, &world, 1, &box, {}, LUNX_SOLID).inside == 0;
}

/// The first open place on the way from each corner to the middle.
void add_corner_eyes(const lunx_level& level, const geometry::Polyhedron& piece, std::vector<Vec3>& eyes) {
    const std::vector<Vec3> corners = corners_of(piece);
    const Vec3 middle = geometry::middle(corners);
    for (const Vec3& corner : corners) {
        Vec3 eye = corner;
        for (std::size_t axis = 0; axis < 3; ++axis)
            eye[axis] += std::clamp(middle[axis] - corner[axis], -1.5 * clearance, 1.5 * clearance);
        for (int tries = 0; tries < 4; ++tries, eye = mix(eye, middle, 0.3)) {
            if (contains(piece, eye) && has_room_for_an_eye(level, eye)) {
                eyes.push_back(eye);
                break;
            }
        }
    }
}

std::vector<Vec3> random_eyes(const lunx_level& level, const EyeSpace& space, std::size_t count, std::mt19937& random) {
    std::vector<double> ends;  // of the volumes of the pieces' boxes, laid end to end
    for (const geometry::Polyhedron& piece : space) {
        const Vec3 size = piece.bounds.max - piece.bounds.min;
        ends.push_back((ends.empty() ? 0 : ends.back()) + size.x * size.y * size.z);
    }
    std::vector<Vec3> eyes;
    for (std::size_t tries = 0; tries < 8 * count && eyes.size() < count && !space.empty(); ++tries) {
        const geometry::Polyhedron& piece = space[static_cast<std::size_t>(
            std::ranges::lower_bound(ends, random_share(random) * ends.back()) - ends.begin())];
        Vec3 eye;
        for (std::size_t axis = 0; axis < 3; ++axis)
            eye[axis] = mix(piece.bounds.min[axis], piece.bounds.max[axis], random_share(random));
        if (contains(piece, eye) && has_room_for_an_eye(level, eye))
            eyes.push_back(eye);
    }
    return eyes;
}

/// Farthest-point sampling, which starts with the point that is furthest from the middle.
std::vector<Vec3> spread_out(std::span<const Vec3> points, const Vec3& middle, std::size_t count) {
    std::vector<Vec3> chosen;
    std::vector<double> gaps(points.size(), Box::far);
    while (chosen.size() < std::min(count, points.size())) {
        const Vec3 last = chosen.empty() ? middle : chosen.back();
        for (std::size_t i = 0; i < points.size(); ++i)
            gaps[i] = std::min(chosen.size() == 1 ? Box::far : gaps[i], dot(points[i] - last, points[i] - last));
        chosen.push_back(points[static_cast<std::size_t>(std::ranges::max_element(gaps) - gaps.begin())]);
    }
    return chosen;
}

}  // namespace

std::vector<EyeSpace> spaces_of_cells(const lunx_level& level) {
    std::vector<EyeSpace> spaces(lunx_count(&level, LUNX_CELLS));
    std::vector<std::pair<std::uint32_t, geometry::Polyhedron>> pending;
    if (lunx_count(&level, LUNX_NODES) > 0)
        pending.emplace_back(0, geometry::box_polyhedron(reach_of_eyes(level)));
    while (!pending.empty()) {
        auto [at, piece] = std::move(pending.back());
        pending.pop_back();
        if (at == LUNX_NONE || piece.facets.empty())
            continue;
        if ((at & LUNX_LEAF) != 0) {
            spaces[at - LUNX_LEAF].push_back(std::move(piece));
            continue;
        }
        const lunx_node& node = level.nodes[at];
        if (node.front == node.back) {  // the root of a level with one cell, whose plane means nothing
            pending.emplace_back(node.front, std::move(piece));
            continue;
        }
        const auto& [normal, distance] = level.planes[node.plane];
        const Plane plane{Vec3{1.0 * normal.v[0], 1.0 * normal.v[1], 1.0 * normal.v[2]} / LUNX_NORMAL_ONE,
                          1.0 * distance / level.header->unit};
        geometry::Halves halves = split(piece, plane);
        pending.emplace_back(node.front, std::move(halves.front));
        pending.emplace_back(node.back, std::move(halves.back));
    }
    return spaces;
}

Box bounds_of(const EyeSpace& space) {
    Box bounds;
    for (const geometry::Polyhedron& piece : space)
        extend(bounds, piece.bounds);
    return bounds;
}

std::array<EyeSpace, 2> halves_of(const EyeSpace& space, const Plane& plane) {
    std::array<EyeSpace, 2> halves;
    for (const geometry::Polyhedron& piece : space) {
        auto [front, back] = split(piece, plane);
        if (!front.facets.empty())
            halves[0].push_back(std::move(front));
        if (!back.facets.empty())
            halves[1].push_back(std::move(back));
    }
    return halves;
}

bool is_in_line_with(const lunx_level& level, const Vec3& point, const Box& box) {
    Vec3 move;
    for (std::size_t axis = 0; axis < 3; ++axis)
        move[axis] = std::clamp(point[axis], box.min[axis], box.max[axis]) - point[axis];
    const lunx_box from{from_map_units(level, point), from_map_units(level, point)};
    const std::uint32_t world = 0;
    return lunx_trace_among(&level, nullptr, &world, 1, &from, from_map_units(level, move), LUNX_SOLID).brush ==
           LUNX_NONE;
}

std::vector<Vec3> eyes_for_nooks(const lunx_level& level, const EyeSpace& space, std::vector<Vec3> eyes,
                                 std::size_t most) {
    std::vector<std::pair<double, Vec3>> middles;
    for (const geometry::Polyhedron& piece : space)
        middles.emplace_back(volume(piece), geometry::middle(corners_of(piece)));
    std::ranges::stable_sort(middles, std::greater(), [](const auto& middle) { return middle.first; });
    std::vector<Vec3> nooks;
    for (const auto& middle : middles) {
        const Vec3& place = middle.second;
        const auto sees_it = [&](const Vec3& eye) { return is_in_line_with(level, eye, {place, place}); };
        std::ranges::stable_sort(eyes, {}, [&](const Vec3& eye) { return dot(eye - place, eye - place); });
        if (nooks.size() < most && has_room_for_an_eye(level, place) && std::ranges::none_of(eyes, sees_it))
            eyes.push_back(nooks.emplace_back(place));
    }
    return nooks;
}

Eyes eyes_in(const lunx_level& level, const EyeSpace& space, std::size_t count, std::mt19937& random) {
    Eyes eyes{.random = random_eyes(level, space, count, random)};
    std::vector<Vec3> points = eyes.random;
    for (const geometry::Polyhedron& piece : space)
        add_corner_eyes(level, piece, points);
    eyes.spread = spread_out(points, centre(bounds_of(space)), count);
    return eyes;
}

}  // namespace levelc::lunx
