#include "plugins/model/model.hpp"

#include "plugins/model/paints.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/normals.hpp>

#include <unordered_map>

namespace levelc::model {
namespace {

/// Where a polygon goes.
struct Placement {
    Index object = 0, paint = 0;
};

/// How many texels make one repeat.
Vec2 repeat_size(const Material& material) {
    if (material.width > 0)
        return {static_cast<double>(material.width), static_cast<double>(material.height)};
    if (material.image)
        return {static_cast<double>(material.image->width), static_cast<double>(material.image->height)};
    return {1, 1};
}

void check_range(const Vertex& vertex, SourcePos origin) {
    constexpr double largest = 1e30;  // leaves room in a 32-bit float to subtract a pivot
    for (const double value : {vertex.position.x, vertex.position.y, vertex.position.z, vertex.uv.x, vertex.uv.y})
        if (!(std::abs(value) < largest))
            throw Error(origin, "out-of-range", "a position or texel of this face is too large for a model file");
}

void add_vertices(Batch& batch, const Polygon& polygon, std::span<const Vec3> normals, const Scene& scene) {
    const Vec2 size = repeat_size(scene.materials[polygon.material]);
    for (std::size_t i = 0; i < polygon.corners.size(); ++i) {
        const Corner& corner = polygon.corners[i];
        // A triangle with no area has no normal, but the formats demand one.
        const Vec3 normal = dot(normals[i], normals[i]) > 0.5 ? normals[i] : with_up({0, 0, 1}, scene.up);
        batch.vertices.push_back({corner.position, normal, {corner.texel.x / size.x, corner.texel.y / size.y}, corner.color});
        check_range(batch.vertices.back(), polygon.origin);
    }
}

template <class Place>
void add_mesh(std::vector<Object>& objects, const Scene& scene, const Mesh& mesh, const Place& place) {
    const std::vector<Vec3> normals = geometry::corner_normals(mesh.polygons, geometry::smoothing_of(scene, mesh.polygons));
    std::unordered_map<std::uint64_t, std::size_t> batch_places;
    auto triangle = mesh.triangles.begin();
    std::size_t first_corner = 0;
    for (Index i = 0; i < mesh.polygons.size(); first_corner += mesh.polygons[i++].corners.size()) {
        if (triangle == mesh.triangles.end() || triangle->polygon != i)
            continue;
        const auto [object, paint] = place(mesh.polygons[i]);
        std::vector<Batch>& batches = objects[object].batches;
        const auto [found, fresh] = batch_places.try_emplace(std::uint64_t{object} << 32U | paint, batches.size());
        Batch& batch = fresh ? batches.emplace_back(Batch{.paint = paint}) : batches[found->second];
        for (; triangle != mesh.triangles.end() && triangle->polygon == i; ++triangle)
            for (const Index corner : triangle->corners)
                batch.indices.push_back(static_cast<Index>(batch.vertices.size()) + corner);
        add_vertices(batch, mesh.polygons[i], std::span(normals).subspan(first_corner), scene);
    }
}

}  // namespace

void adjust_needs(Needs& needs, const Scene& /*scene*/, Context& context) {
    const Coloring coloring = coloring_of(context);
    needs.images = coloring == Coloring::textures;
    needs.cells = coloring == Coloring::cell;
}

Model model_of(const Scene& scene, Context& context) {
    PaintBox paint_box(scene, coloring_of(context));
    // A compiled level may have faces and no entity to own them.
    std::vector<Object> objects(scene.entities.size() + 1);
    const auto unowned = static_cast<Index>(scene.entities.size());
    for (Index entity = 0; entity < unowned; ++entity)
        objects[entity] = {.name = label_of(scene, entity), .entity = entity};
    objects[unowned].name = "world";
    add_mesh(objects, scene, scene.mesh, [&](const Polygon& polygon) {
        return Placement{std::min(polygon.entity, unowned), paint_box.paint_of(polygon)};
    });

    for (const Mesh& mesh : scene.debug_meshes) {
        if (mesh.triangles.empty())
            continue;
        const Placement placement{static_cast<Index>(objects.size()), paint_box.debug_paint(mesh)};
        objects.push_back({.name = mesh.name});
        add_mesh(objects, scene, mesh, [&](const Polygon&) { return placement; });
    }
    std::erase_if(objects, [](const Object& object) { return object.batches.empty(); });
    return {paint_box.encode_textures(context.jobs()), paint_box.paints(), std::move(objects), scene.mesh.colored};
}

std::string label_of(const Scene& scene, Index entity) {
    const Entity& owner = scene.entities[entity];
    if (const std::string_view name = text_of(owner, "_tb_name"); !name.empty())
        return std::string(name);
    const std::string_view kind = base_class(owner).empty() ? "entity" : base_class(owner);
    if (owner.role == Role::world)
        return std::string(kind);
    const std::string_view name = text_of(owner, "targetname");
    return name.empty() ? concat(kind, '_', entity) : concat(kind, '_', name);
}

}  // namespace levelc::model
