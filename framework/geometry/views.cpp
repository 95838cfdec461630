#include <levelc/entity.hpp>
#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/rays.hpp>
#include <levelc/geometry/views.hpp>

#include <random>

namespace levelc::geometry {
namespace {

/// The standard fixes the engine's output, but not that of its distributions.
double random_between(std::mt19937_64& random, double low, double high) {
    return std::lerp(low, high, static_cast<double>(random() >> 11U) * 0x1p-53);
}

Vec3 random_direction(std::mt19937_64& random) {
    const double z = random_between(random, -1, 1), turn = radians(random_between(random, 0, 360));
    return {std::sqrt(1 - z * z) * std::cos(turn), std::sqrt(1 - z * z) * std::sin(turn), z};
}

class OpenSpace {
public:
    explicit OpenSpace(const Scene& level) : scene(level) {
        std::vector<Box> boxes;
        boxes.reserve(scene.hulls.size());
        for (const Hull& hull : scene.hulls)
            boxes.push_back(hull.contents == Contents::solid ? hull.bounds : Box{});
        solids = BoxTree(boxes);
    }

    bool holds(const Vec3& point) const {
        bool open = scene.cell_tree.empty() || cell_at(scene.cell_tree, point) != none;
        solids.each_overlapping({point, point}, [&](Index hull) {
            open = open && std::ranges::any_of(scene.hulls[hull].planes,
                                               [&](const Plane& plane) { return height_above(plane, point) > 0; });
        });
        return open;
    }

private:
    const Scene& scene;
    BoxTree solids;
};

std::vector<Vec3> starts_of_walks(const Scene& scene, const OpenSpace& space) {
    std::vector<Vec3> starts;
    for (const Entity& entity : scene.entities) {
        const bool is_point = entity.role == Role::object && !entity.omitted &&
                              (entity.record == none || is_empty(scene.records[entity.record].bounds));
        if (const auto origin = vector_of(entity, "origin"); origin && is_point && space.holds(*origin))
            starts.push_back(*origin);
    }
    if (starts.empty()) {
        const Box bounds = mesh_bounds(scene.mesh);
        starts.push_back(is_empty(bounds) ? Vec3{} : centre(bounds));
    }
    return starts;
}

}  // namespace

Box mesh_bounds(const Mesh& mesh) {
    Box bounds;
    for (const Polygon& polygon : mesh.polygons)
        for (const Corner& corner : polygon.corners)
            extend(bounds, corner.position);
    return bounds;
}

Index cell_at(std::span<const CellNode> tree, const Vec3& point) {
    if (tree.empty())
        return none;
    const CellNode* node = tree.data();
    while (node->front != none)
        node = &tree[height_above(node->plane, point) >= 0 ? node->front : node->back];
    return node->cell;
}

std::vector<View> random_views(const Scene& scene, std::size_t count, std::uint64_t seed) {
    if (count == 0)
        return {};
    constexpr int steps_between_views = 3;
    const double shortest_way = 16 * scene.scale;
    const RayCaster walls(scene.mesh.polygons, [&](const Polygon& polygon) {
        return scene.materials[polygon.material].surface.contents == Contents::solid && polygon.drawn;
    });
    const OpenSpace space(scene);
    std::vector<Vec3> eyes = starts_of_walks(scene, space);

    std::mt19937_64 random(seed);
    std::vector<View> views;
    while (views.size() < count) {
        Vec3& eye = eyes[random() % eyes.size()];
        for (int step = 0; step < steps_between_views; ++step) {
            const Vec3 direction = random_direction(random);
            const auto wall = walls.first_hit(eye, direction);
            if (!wall || wall->distance < shortest_way)
                continue;
            if (const Vec3 next = eye + direction * (wall->distance * random_between(random, 0.1, 0.8));
                space.holds(next))
                eye = next;
        }
        views.push_back({eye, random_between(random, 0, 360)});
    }
    return views;
}

}  // namespace levelc::geometry
