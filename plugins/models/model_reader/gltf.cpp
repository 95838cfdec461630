#include "plugins/models/model_reader/gltf_entities.hpp"
#include "plugins/models/model_reader/gltf_materials.hpp"
#include "plugins/models/model_reader/readers.hpp"

#include <levelc/entity.hpp>

#include <numeric>

namespace levelc::model_reader {
namespace {

/// Meshes may share long lists of vertices and use few of them, so reading those needs a limit of its own.
constexpr std::uint64_t max_vertices_read = 20'000'000;

int attribute_of(const tinygltf::Primitive& primitive, const std::string& name) {
    const auto found = primitive.attributes.find(name);
    return found != primitive.attributes.end() ? found->second : -1;
}

bool has_triangles(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
           attribute_of(primitive, "POSITION") != -1;
}

std::span<const tinygltf::Primitive> primitives_of(const GltfFile& gltf, const PlacedNode& placed) {
    if (placed.node->mesh == -1)
        return {};
    return item_at(gltf, gltf.model.meshes, "meshes", placed.node->mesh).primitives;
}

/// From the counts that the file states, before any vertex is read.
void refuse_if_too_large(const GltfFile& gltf, std::span<const PlacedNode> nodes) {
    const auto count_of = [&](int accessor) {
        const std::size_t stated = item_at(gltf, gltf.model.accessors, "accessors", accessor).count;
        return std::min<std::uint64_t>(stated, max_vertices_read + 1);
    };
    std::uint64_t triangles = 0, vertices = 0;
    for (const PlacedNode& placed : nodes) {
        for (const tinygltf::Primitive& primitive : primitives_of(gltf, placed)) {
            ++vertices;  // an empty primitive takes time too
            if (has_triangles(primitive)) {
                const std::uint64_t own = count_of(attribute_of(primitive, "POSITION"));
                const std::uint64_t corners = primitive.indices != -1 ? count_of(primitive.indices) : own;
                triangles += primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners;
                vertices += own;
            }
            if (triangles > max_triangles || vertices > max_vertices_read)
                throw Error({gltf.file.id}, "model-too-large",
                            concat("the model passes the limit of ", max_triangles, " triangles or ", max_vertices_read,
                                   " vertices"));
        }
    }
}

Vec3 vector_of(const Element& element) { return {element[0], element[1], element[2]}; }

double determinant_of(const Affine& placement) {
    return dot(cross(placement.axes[0], placement.axes[1]), placement.axes[2]);
}

std::vector<Vertex> vertices_of(const GltfFile& gltf, const tinygltf::Primitive& primitive, const Affine& placement,
                                const Coating& coating) {
    const std::vector<Element> positions = read_accessor(gltf, attribute_of(primitive, "POSITION"), 3);
    const auto optional_attribute = [&](const std::string& name, int least_width) {
        const int accessor = attribute_of(primitive, name);
        if (accessor == -1)
            return std::vector<Element>();
        if (item_at(gltf, gltf.model.accessors, "accessors", accessor).count != positions.size())
            refuse_gltf(gltf, concat("/accessors/", accessor, " has another count than its primitive's positions"));
        return read_accessor(gltf, accessor, least_width);
    };
    const std::vector<Element> normals = optional_attribute("NORMAL", 3), colors = optional_attribute("COLOR_0", 3),
                               uvs = optional_attribute(concat("TEXCOORD_", coating.uv_set), 2);

    // Normals go by the inverse transpose, whose columns are these up to a factor.
    const auto& [x, y, z] = placement.axes;
    const double side = std::copysign(1.0, determinant_of(placement));
    const Affine for_normals{{cross(y, z) * side, cross(z, x) * side, cross(x, y) * side}};
    std::vector<Vertex> vertices(positions.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        vertices[i].position = placement.position + turned(placement, vector_of(positions[i]));
        if (!normals.empty())
            vertices[i].normal = turned(for_normals, vector_of(normals[i]));
        if (!uvs.empty())
            vertices[i].uv = coating.u_step * uvs[i][0] + coating.v_step * uvs[i][1] + coating.offset;
        if (!colors.empty())
            vertices[i].color = color_of(srgb_from_linear(vector_of(colors[i])), colors[i][3]);
    }
    return vertices;
}

std::vector<Index> indices_of(const GltfFile& gltf, const tinygltf::Primitive& primitive, std::size_t vertex_count) {
    std::vector<Index> indices;
    if (primitive.indices == -1) {
        indices.resize(vertex_count);
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }
    for (const Element& element : read_accessor(gltf, primitive.indices, 1)) {
        if (!is_place_among(element[0], vertex_count))
            refuse_gltf(gltf, concat("/accessors/", primitive.indices, " names a vertex beyond the ", vertex_count,
                                     " of its primitive"));
        indices.push_back(static_cast<Index>(element[0]));
    }
    return indices;
}

void add_primitive(const GltfFile& gltf, const tinygltf::Primitive& primitive, const PlacedNode& placed,
                   const Coating& coating, Builder& builder) {
    // The joints place a skinned mesh, and its node does not. It is shown as it was bound to them.
    const Affine placement = placed.node->skin == -1 ? placed.placement : Affine{};
    const std::vector<Vertex> vertices = vertices_of(gltf, primitive, placement, coating);
    const std::vector<Index> indices = indices_of(gltf, primitive, vertices.size());
    const bool mirrored = determinant_of(placement) < 0;
    const Facing facing{.material = coating.material, .entity = placed.entity, .origin = {gltf.file.id}};
    const std::size_t step = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    for (std::size_t i = 0; i + 2 < indices.size(); i += step) {
        const std::size_t first = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i;
        std::array corners{vertices[indices[first]], vertices[indices[i + 1]], vertices[indices[i + 2]]};
        if (mirrored != (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1))
            std::swap(corners[1], corners[2]);
        builder.add_triangle(corners, facing);
    }
}

/// A trigger's mesh is only its volume, and so is one with Godot's suffix for collision.
std::optional<Contents> volume_of(const PlacedNode& placed, const Scene& scene) {
    if (starts_ignoring_case(scene.entities[placed.entity].class_name, "trigger_"))
        return Contents::trigger;
    const std::string_view name = name_without_number(*placed.node);
    return name.ends_with("-colonly") || name.ends_with("-convcolonly") ? std::optional(Contents::clip) : std::nullopt;
}

bool is_own_export(const GltfFile& gltf) { return gltf.model.asset.generator == "levelc"; }

/// levelc's own exports record their `transform.scale`.
double units_of(const GltfFile& gltf) {
    const double scale = number_or(member_of(gltf.model.asset.extras, "scale"), 1);
    return is_own_export(gltf) && scale > 0 ? scale : 1;
}

}  // namespace

Scene read_gltf(const File& file, Context& context) {
    const GltfFile gltf = load_gltf(file, context);
    std::vector<PlacedNode> nodes = place_nodes(gltf);
    refuse_if_too_large(gltf, nodes);

    Builder builder(file, context, UpAxis::y, units_of(gltf));
    const std::vector<Lamp> lamps = builder.is_level() ? add_entities(gltf, nodes, builder) : std::vector<Lamp>();
    GltfMaterials materials(gltf, context, builder);
    std::size_t skipped = 0;
    for (const PlacedNode& placed : nodes) {
        const std::optional<Contents> volume = volume_of(placed, builder.scene());
        for (const tinygltf::Primitive& primitive : primitives_of(gltf, placed)) {
            if (has_triangles(primitive))
                add_primitive(gltf, primitive, placed,
                              volume ? materials.undrawn(*volume) : materials.coating(primitive.material), builder);
            else
                ++skipped;
        }
    }
    if (skipped > 0)
        context.warn({file.id}, "no-triangles",
                     concat("left out ", counted(skipped, "primitive", "primitives"), " of points or lines"));
    add_lamps(lamps, builder);
    if (!is_own_export(gltf))
        builder.add_default_light();
    return builder.finish();
}

}  // namespace levelc::model_reader
