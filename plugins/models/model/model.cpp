#include <levelc/model.hpp>

#include "plugins/models/model/paints.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/normals.hpp>
#include <levelc/png.hpp>

#include <map>

namespace levelc::model {
namespace {

/// Where a polygon goes.
struct Placement {
    Object* object = nullptr;  // null to leave it out
    Index paint = 0;
};

/// How many texels make one repeat.
Vec2 repeat_size(const Material& material) {
    const ImageSize size = material.width > 0 || material.image ? texel_size_of(material) : ImageSize{1, 1};
    return {static_cast<double>(material.layered_sky ? size.height : size.width), static_cast<double>(size.height)};
}

void check_range(const Polygon& polygon) {
    constexpr double largest = 1e30;  // leaves room in a 32-bit float to subtract a pivot
    for (const Corner& corner : polygon.corners)
        if (!(dot(corner.position, corner.position) + dot(corner.texel, corner.texel) < largest * largest))
            throw Error(polygon.origin, "out-of-range",
                        "a position or texel of this face is too large for a model file");
}

/// Returns where the mesh's normals start.
std::size_t add_normals(Model& model, const Scene& scene, const Mesh& mesh) {
    std::vector<Vec3> normals = geometry::corner_normals(mesh.polygons, geometry::smoothing_of(scene, mesh.polygons));
    // A triangle with no area has no normal, but the formats demand one.
    std::ranges::replace_if(
        normals, [](const Vec3& normal) { return !(dot(normal, normal) > 0.5); }, with_up({0, 0, 1}, scene.up));
    const std::size_t first = model.normals.size();
    if (first == 0)
        model.normals = std::move(normals);
    else
        model.normals.insert(model.normals.end(), normals.begin(), normals.end());
    return first;
}

template <class Place>
void add_mesh(Model& model, const Scene& scene, const Mesh& mesh, const Place& place) {
    std::map<std::pair<const Object*, Index>, std::size_t> batch_places;
    std::size_t first_normal = add_normals(model, scene, mesh);
    auto next = mesh.triangles.begin();
    for (Index i = 0; i < mesh.polygons.size(); first_normal += mesh.polygons[i++].corners.size()) {
        const Polygon& polygon = mesh.polygons[i];
        const auto first = next;
        next =
            std::find_if(first, mesh.triangles.end(), [&](const Triangle& triangle) { return triangle.polygon != i; });
        if (first == next)
            continue;
        check_range(polygon);
        const auto [object, paint] = place(polygon);
        if (object == nullptr)
            continue;
        std::vector<Batch>& batches = object->batches;
        const auto [found, fresh] = batch_places.try_emplace({object, paint}, batches.size());
        Batch& batch = fresh ? batches.emplace_back(Batch{.paint = paint}) : batches[found->second];
        batch.faces.push_back({&polygon, {first, next}, first_normal, repeat_size(scene.materials[polygon.material])});
        batch.corner_count += polygon.corners.size();
        batch.triangle_count += batch.faces.back().triangles.size();
    }
}

void add_level(Model& model, const Scene& scene, const Grouping& grouping, PaintBox& paint_box) {
    for (Index entity = 0; entity < scene.entities.size(); ++entity)
        model.objects.push_back({.name = label_of(scene, entity), .entity = entity});
    const auto world = std::ranges::find(scene.entities, Role::world, &Entity::role);
    const auto owner_of = [&](const Polygon& polygon) {
        if (polygon.prop != none && !grouping.merge_static)
            return scene.props[polygon.prop].entity;
        const bool merges =
            grouping.merge_static && world != scene.entities.end() && is_static(scene.entities[polygon.entity]);
        return merges ? static_cast<Index>(world - scene.entities.begin()) : polygon.entity;
    };
    add_mesh(model, scene, scene.mesh, [&](const Polygon& polygon) {
        return polygon.drawn || !grouping.drawn_only
                   ? Placement{&model.objects[owner_of(polygon)], paint_box.paint_of(polygon)}
                   : Placement{};
    });
}

void add_shapes(Model& model, const Scene& scene, const Grouping& grouping, PaintBox& paint_box) {
    std::vector<bool> shown(scene.models.size());
    for (const PlacedModel& prop : scene.props)
        shown[prop.model] = grouping.shared_props;
    for (const Record& record : scene.records)
        if (record.model != none && grouping.moving_models)
            shown[record.model] = true;
    for (std::size_t i = 0; i < scene.models.size(); ++i) {
        Object& shape = model.shapes.emplace_back(Object{.name = scene.models[i].name});
        if (!shown[i])
            continue;
        add_mesh(model, scene, scene.models[i],
                 [&](const Polygon& polygon) { return Placement{&shape, paint_box.paint_of(polygon)}; });
        model.colored = model.colored || scene.models[i].colored;
    }
}

}  // namespace

void adjust_needs(Needs& needs, const Scene& /*scene*/, Context& context) {
    const Coloring coloring = coloring_of(context);
    needs.images = coloring == Coloring::textures;
    needs.cells = coloring == Coloring::cell;
}

Model model_of(const Scene& scene, Context& context, const Grouping& grouping) {
    PaintBox paint_box(scene, context);
    Model model{.colored = scene.mesh.colored};
    add_level(model, scene, grouping, paint_box);
    add_shapes(model, scene, grouping, paint_box);
    for (const Mesh& mesh : scene.debug_meshes) {
        if (mesh.triangles.empty())
            continue;
        const Placement placement{&model.objects.emplace_back(Object{.name = mesh.name}), paint_box.debug_paint(mesh)};
        add_mesh(model, scene, mesh, [&](const Polygon&) { return placement; });
    }
    std::erase_if(model.objects, [](const Object& object) { return object.batches.empty(); });
    model.paints = paint_box.paints();
    model.textures = paint_box.encode_textures();
    for (Texture& texture : model.textures)
        if (!grouping.shared_images)
            texture.png =
                png::encode(*(texture.image->png.empty() ? with_pixels(texture.image, context) : texture.image));
    return model;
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
