#include "plugins/ds/html/meshes.hpp"

#include "formats/lunx/texture.hpp"

#include <levelc/entity.hpp>

namespace levelc::html {
namespace {

/// A drawn polygon's style is its Look. The others' is their Contents, counted on from the last Look.
constexpr std::string_view style_names[] = {"opaque", "cutout", "translucent", "sky",    "solid",
                                            "liquid", "clip",   "trigger",     "origin", "empty"};

std::uint8_t style_of(Contents contents) {
    return static_cast<std::uint8_t>(static_cast<int>(Look::sky) + 1 + static_cast<int>(contents));
}

void push_vector(std::vector<float>& values, const Vec3& v) {
    values.insert(values.end(), {narrowed(v.x), narrowed(v.y), narrowed(v.z)});
}

/// A polygon that the mesh has no triangles for gets a fan.
void add_shapes(PageData& data, const Mesh& mesh, const Scene& scene) {
    std::vector<float> positions, normals;
    std::vector<std::uint32_t> triangles, first_corners{0}, first_triangles{0};
    auto given = mesh.triangles.begin();
    for (Index i = 0; i < mesh.polygons.size(); ++i) {
        const Polygon& polygon = mesh.polygons[i];
        const std::uint32_t first = first_corners.back(), count = static_cast<std::uint32_t>(polygon.corners.size());
        const bool has_triangles = given != mesh.triangles.end() && given->polygon == i;
        for (; given != mesh.triangles.end() && given->polygon == i; ++given)
            for (const Index corner : given->corners)
                triangles.push_back(first + corner);
        for (std::uint32_t k = 2; k < count && !has_triangles; ++k)
            triangles.insert(triangles.end(), {first, first + k - 1, first + k});
        for (const Corner& corner : polygon.corners)
            push_vector(positions, map_point(corner.position, scene));
        push_vector(normals, map_direction(polygon.normal, scene));
        first_corners.push_back(first + count);
        first_triangles.push_back(static_cast<std::uint32_t>(triangles.size() / 3));
    }
    add_array(data, "positions", positions);
    add_array(data, "normals", normals);
    add_array(data, "triangles", triangles);
    add_array(data, "firstCorner", first_corners);
    add_array(data, "firstTriangle", first_triangles);
}

/// Colours are cut to the DS's five bits, so that dark light shows the same steps.
void add_paint(PageData& data, std::span<const Polygon> polygons, const Finish& finish) {
    std::vector<float> uvs;
    std::vector<std::uint8_t> colors;
    for (const Polygon& polygon : polygons) {
        const Vec2 texel = finish.texel_sizes[polygon.material];
        const double opacity = polygon.look != Look::translucent ? 1
                               : polygon.opacity < 1             ? polygon.opacity
                                                                 : finish.opacity;
        for (const Corner& corner : polygon.corners) {
            const unsigned color = lunx::to_rgb15(corner.color.red, corner.color.green, corner.color.blue);
            uvs.insert(uvs.end(), {narrowed(corner.texel.x * texel.x), narrowed(corner.texel.y * texel.y)});
            colors.insert(colors.end(),
                          {from_five_bits(color), from_five_bits(color >> 5U), from_five_bits(color >> 10U),
                           static_cast<std::uint8_t>(std::lround(255 * opacity))});
        }
    }
    add_array(data, "uvs", uvs);
    add_array(data, "colors", colors);
}

void add_origins(PageData& data, std::span<const Polygon> polygons) {
    const auto add_column = [&](std::string_view name, auto value_of) {
        std::vector<std::int32_t> values;
        values.reserve(polygons.size());
        for (const Polygon& polygon : polygons)
            values.push_back(signed_index(std::invoke(value_of, polygon)));
        add_array(data, name, values);
    };
    add_column("material", &Polygon::material);
    add_column("entity", &Polygon::entity);
    add_column("brush", &Polygon::brush);
    add_column("cell", &Polygon::cell);
    add_column("file", [](const Polygon& polygon) { return polygon.origin.file; });
    add_column("line", [](const Polygon& polygon) { return polygon.origin.line; });
    add_column("offset", [](const Polygon& polygon) { return polygon.origin.offset; });
}

}  // namespace

void add_meshes(PageData& data, const Layers& layers, const Finish& finish, const Scene& scene) {
    data.json.key("styles").open('[');
    for (const std::string_view name : style_names)
        data.json.value(name);
    data.json.close();

    const auto add = [&](std::string_view kind, const Mesh& mesh) {
        const bool is_drawn = &mesh == &layers.level;
        std::vector<std::uint8_t> styles;
        for (const Polygon& polygon : mesh.polygons) {
            if (&mesh == &layers.collision)
                styles.push_back(style_of(layers.collision_contents[styles.size()]));
            else if (&mesh == &layers.tools)
                styles.push_back(style_of(scene.materials[polygon.material].surface.contents));
            else
                styles.push_back(static_cast<std::uint8_t>(polygon.look));
        }
        data.json.open('{').field("name", mesh.name).field("kind", kind);
        add_shapes(data, mesh, scene);
        add_paint(data, is_drawn ? mesh.polygons : std::span<const Polygon>(), finish);
        add_origins(data, mesh.polygons);
        add_array(data, "style", styles);
        data.json.close();
    };
    data.json.key("meshes").open('[');
    add("level", layers.level);
    add("entities", layers.entities);
    add("tools", layers.tools);
    for (const Mesh& mesh : layers.removed)
        add("removed", mesh);
    add("collision", layers.collision);
    add("sources", layers.sources);
    data.json.close();
}

}  // namespace levelc::html
