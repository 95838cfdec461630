#include "plugins/models/gltf/volumes.hpp"

#include "plugins/models/gltf/materials.hpp"
#include "plugins/models/model/pool.hpp"
#include "plugins/tables/rows/records.hpp"

#include <levelc/bytes.hpp>
#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/polyhedron.hpp>

#include <map>

namespace levelc::gltf {
namespace {

using Position = std::array<float, 3>;

/// Hulls that become one mesh.
struct Body {
    Index entity = 0;
    bool is_convex = true;
    std::vector<const Hull*> hulls{};
};

/// The surface of those hulls of a body that have one kind of contents, with Y up.
struct Shell {
    Contents contents = Contents::solid;
    std::vector<Position> positions{};
    std::vector<Index> indices{};
};

bool is_area(Contents contents) { return contents == Contents::trigger || contents == Contents::liquid; }

std::vector<Body> bodies_of(const Scene& scene, const VolumeChoice& choice) {
    std::vector<bool> moves(scene.entities.size()), is_scenery(scene.entities.size());
    for (const Mover& mover : scene.behaviour.movers)
        moves[mover.entity] = true;
    for (const PlacedModel& prop : scene.props)
        is_scenery[prop.entity] = true;
    const auto world = std::ranges::find(scene.entities, Role::world, &Entity::role);
    const auto owner_of = [&](Index entity) {
        const bool stays = scene.entities[entity].role != Role::object || (is_scenery[entity] && !moves[entity]);
        return stays && world != scene.entities.end() ? static_cast<Index>(world - scene.entities.begin()) : entity;
    };

    std::vector<Body> bodies;
    std::map<Index, std::size_t> joined;  // by owner
    for (const Hull& hull : scene.hulls) {
        if (!(is_area(hull.contents) ? choice.areas : choice.solids))
            continue;
        // A curved surface has a hull for each triangle, which are too many even for a mover.
        if (!choice.joined || is_area(hull.contents) || (moves[hull.entity] && hull.brush != none)) {
            bodies.push_back({.entity = hull.entity, .hulls = {&hull}});
            continue;
        }
        const auto [known, fresh] = joined.try_emplace(owner_of(hull.entity), bodies.size());
        if (fresh)
            bodies.push_back({.entity = known->first, .is_convex = false});
        bodies[known->second].hulls.push_back(&hull);
    }
    return bodies;
}

/// The corners of each face, in the Scene's space.
std::vector<std::pair<Vec3, geometry::Winding>> faces_of(const Hull& hull, double scale) {
    std::vector<Plane> planes = hull.planes;
    for (Plane& plane : planes)
        plane.distance /= scale;  // the geometry's tolerances are in map units
    geometry::Polyhedron solid;
    geometry::build_polyhedron(planes, solid);
    const std::vector<Vec3> corners = corners_of(solid);

    std::vector<std::pair<Vec3, geometry::Winding>> faces;
    for (const geometry::Facet& facet : solid.facets) {
        // Facets give a corner slightly different positions; they must share one for the surface to be closed.
        for (Vec3& point : faces.emplace_back(facet.plane.normal, facet.winding).second)
            point = std::ranges::min(corners, {}, [&](const Vec3& c) { return dot(c - point, c - point); }) * scale;
    }
    return faces;
}

/// Whether another hull lies against all of a face, so that nothing can touch it.
bool is_covered(const geometry::Winding& face, const Vec3& normal, const Hull& other, double scale) {
    const double lift = 0.1 * scale, slack = 0.01 * scale;
    return std::ranges::all_of(face, [&](const Vec3& point) {
        return std::ranges::all_of(
            other.planes, [&](const Plane& side) { return height_above(side, point + normal * lift) <= slack; });
    });
}

Shell shell_of(const Body& body, Contents contents, const Scene& scene, const Vec3& pivot) {
    std::vector<const Hull*> hulls = body.hulls;
    std::erase_if(hulls, [&](const Hull* hull) { return hull->contents != contents; });
    std::vector<Box> boxes(hulls.size());
    std::ranges::transform(hulls, boxes.begin(), [&](const Hull* hull) { return padded(hull->bounds, scene.scale); });
    const geometry::BoxTree tree(boxes);

    std::vector<Position> corners;  // three for each triangle
    for (const Hull* hull : hulls) {
        for (const auto& face : faces_of(*hull, scene.scale)) {
            const geometry::Winding& winding = face.second;
            const auto covers = [&](Index i) {
                return hulls[i] != hull && is_covered(winding, face.first, *hulls[i], scene.scale);
            };
            if (winding.empty() || std::ranges::any_of(tree.overlapping({winding[0], winding[0]}), covers))
                continue;
            std::vector<Position> ring(winding.size());
            std::ranges::transform(winding, ring.begin(), [&](const Vec3& point) {
                const auto [x, y, z] = model::with_y_up(point - pivot, scene.up);
                return Position{static_cast<float>(x) + 0.0F, static_cast<float>(y) + 0.0F,
                                static_cast<float>(z) + 0.0F};
            });
            for (std::size_t i = 2; i < ring.size(); ++i)
                if (ring[0] != ring[i - 1] && ring[i - 1] != ring[i] && ring[i] != ring[0])
                    corners.insert(corners.end(), {ring[0], ring[i - 1], ring[i]});
        }
    }
    model::Pool<Position> pool(corners.size());
    Shell shell{.contents = contents, .indices = std::vector<Index>(corners.size())};
    for (std::size_t i = 0; i < corners.size(); ++i)
        shell.indices[i] = pool.add(corners[i]);
    shell.positions = pool.values();
    return shell;
}

void write_shell(JsonWriter& json, Document& document, const Shell& shell, Index material) {
    const std::size_t start = document.buffer.size(), count = shell.positions.size();
    Box bounds;
    for (const auto& [x, y, z] : shell.positions) {
        extend(bounds, Vec3{x, y, z});
        for (const float value : {x, y, z})
            put<float>(document.buffer, value);
    }
    const Index view = add_view(document, start, ViewTarget::vertices, sizeof(Position));
    json.open('{').key("attributes").open('{');
    json.field("POSITION", add_accessor(document, {view, 0, count, Component::float32, "VEC3", bounds})).close();
    json.field("indices", add_indices(document, shell.indices, count)).field("material", material).close();
}

}  // namespace

std::vector<Volume> add_volumes(Document& document, const Scene& scene, const VolumeChoice& choice,
                                const std::function<Vec3(Index)>& pivot_of) {
    std::map<Contents, Index> materials;
    std::vector<Volume> volumes;
    for (const Body& body : bodies_of(scene, choice)) {
        std::vector<Shell> shells;
        for (const Contents contents : {Contents::solid, Contents::clip, Contents::trigger, Contents::liquid})
            if (Shell shell = shell_of(body, contents, scene, pivot_of(body.entity)); !shell.indices.empty())
                shells.push_back(std::move(shell));
        if (shells.empty())
            continue;
        const Contents contents = shells[0].contents;
        const std::string name = concat(tables::name_of(contents), '_', volumes.size());
        const Index mesh = document.meshes.add([&](JsonWriter& json) {
            json.field("name", name).key("primitives").open('[');
            for (const Shell& shell : shells) {
                if (!materials.contains(shell.contents))
                    materials[shell.contents] = add_invisible_material(document, shell.contents);
                write_shell(json, document, shell, materials[shell.contents]);
            }
            json.close();
        });
        const std::string_view hint = is_area(contents) ? "" : body.is_convex ? "-convcolonly" : "-colonly";
        volumes.push_back({body.entity, contents, body.hulls[0]->liquid, concat(name, hint), mesh});
    }
    return volumes;
}

void write_volume_extras(JsonWriter& json, const Volume& volume) {
    json.key("extras").open('{').field("contents", tables::name_of(volume.contents));
    if (volume.contents == Contents::liquid)
        json.field("liquid", tables::name_of(volume.liquid));
    json.close();
}

}  // namespace levelc::gltf
