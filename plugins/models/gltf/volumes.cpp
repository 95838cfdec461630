#include "plugins/models/gltf/volumes.hpp"

#include "plugins/models/gltf/materials.hpp"
#include "plugins/models/model/pool.hpp"

#include <levelc/bytes.hpp>
#include <levelc/geometry/polyhedron.hpp>

#include <map>

namespace levelc::gltf {
namespace {

using Position = std::array<float, 3>;

/// A hull's surface, with Y up. A brush has at most 4,096 faces, so its corners' numbers fit.
struct Shell {
    const Hull* hull = nullptr;
    std::vector<Position> positions{};
    std::vector<std::uint16_t> indices{};
};

bool is_area(const Hull& hull) { return hull.contents == Contents::trigger || hull.contents == Contents::liquid; }

Shell shell_of(const Hull& hull, const Scene& scene, const Vec3& pivot) {
    std::vector<Plane> planes = hull.planes;
    for (Plane& plane : planes)
        plane.distance /= scene.scale;  // the geometry's tolerances are in map units
    geometry::Polyhedron solid;
    geometry::build_polyhedron(planes, solid);
    const std::vector<Vec3> corners = corners_of(solid);

    // Facets give a corner slightly different positions; they must share one for the surface to be closed.
    model::Pool<Position> pool(corners.size());
    const auto number_of = [&](const Vec3& point) {
        const Vec3 corner = std::ranges::min(corners, {}, [&](const Vec3& c) { return dot(c - point, c - point); });
        const auto [x, y, z] = model::with_y_up(corner * scene.scale - pivot, scene.up);
        return static_cast<std::uint16_t>(
            pool.add({static_cast<float>(x) + 0.0F, static_cast<float>(y) + 0.0F, static_cast<float>(z) + 0.0F}));
    };
    Shell shell{&hull};
    for (const geometry::Facet& facet : solid.facets) {
        std::vector<std::uint16_t> ring(facet.winding.size());
        std::ranges::transform(facet.winding, ring.begin(), number_of);
        for (std::size_t i = 2; i < ring.size(); ++i)
            if (ring[0] != ring[i - 1] && ring[i - 1] != ring[i] && ring[i] != ring[0])
                shell.indices.insert(shell.indices.end(), {ring[0], ring[i - 1], ring[i]});
    }
    shell.positions = pool.values();
    return shell;
}

/// There may be thousands of shells, so they share one view for their positions and one for their indices.
std::pair<Accessor, Accessor> store_shells(Document& document, std::span<const Shell> shells) {
    std::size_t start = document.buffer.size();
    for (const Shell& shell : shells)
        for (const Position& position : shell.positions)
            for (const float value : position)
                put<float>(document.buffer, value);
    const Index positions = add_view(document, start, ViewTarget::vertices, sizeof(Position));
    start = document.buffer.size();
    for (const Shell& shell : shells)
        for (const std::uint16_t index : shell.indices)
            put<std::uint16_t>(document.buffer, index);
    const Index indices = add_view(document, start, ViewTarget::indices);
    return {{positions, 0, 0, Component::float32, "VEC3"}, {indices, 0, 0, Component::uint16, "SCALAR"}};
}

Box bounds_of(const Shell& shell) {
    Box bounds;
    for (const auto& [x, y, z] : shell.positions)
        extend(bounds, Vec3{x, y, z});
    return bounds;
}

}  // namespace

std::vector<Volume> add_volumes(Document& document, const Scene& scene, const VolumeChoice& choice,
                                const std::function<Vec3(Index)>& pivot_of) {
    std::vector<Shell> shells;
    for (const Hull& hull : scene.hulls)
        if (is_area(hull) ? choice.areas : choice.solids)
            shells.push_back(shell_of(hull, scene, pivot_of(hull.entity)));
    std::erase_if(shells, [](const Shell& shell) { return shell.indices.empty(); });
    if (shells.empty())
        return {};

    auto accessors = store_shells(document, shells);
    Accessor &positions = accessors.first, &indices = accessors.second;
    std::map<Contents, Index> materials;
    std::vector<Volume> volumes;
    for (const Shell& shell : shells) {
        const Contents contents = shell.hull->contents;
        if (!materials.contains(contents))
            materials[contents] = add_invisible_material(document, contents);
        positions.count = shell.positions.size();
        positions.bounds = bounds_of(shell);
        indices.count = shell.indices.size();
        const std::string name = concat(name_of(contents), '_', volumes.size());
        const Index mesh = document.meshes.add([&](JsonWriter& json) {
            json.field("name", name).key("primitives").open('[').open('{');
            json.key("attributes").open('{').field("POSITION", add_accessor(document, positions)).close();
            json.field("indices", add_accessor(document, indices)).field("material", materials[contents]);
            json.close().close();
        });
        volumes.push_back({shell.hull, is_area(*shell.hull) ? name : name + "-convcolonly", mesh});
        positions.offset += positions.count * sizeof(Position);
        indices.offset += indices.count * sizeof(std::uint16_t);
    }
    return volumes;
}

void write_volume_extras(JsonWriter& json, const Hull& hull) {
    constexpr std::array<std::string_view, 3> liquids{"water", "slime", "lava"};
    json.key("extras").open('{').field("contents", name_of(hull.contents));
    if (hull.contents == Contents::liquid)
        json.field("liquid", liquids[static_cast<std::size_t>(hull.liquid)]);
    json.close();
}

}  // namespace levelc::gltf
