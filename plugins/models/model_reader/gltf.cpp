#include "plugins/models/model_reader/cuts.hpp"
#include "plugins/models/model_reader/gltf_animation.hpp"
#include "plugins/models/model_reader/gltf_entities.hpp"
#include "plugins/models/model_reader/gltf_materials.hpp"
#include "plugins/models/model_reader/gltf_vertices.hpp"
#include "plugins/models/model_reader/readers.hpp"

#include <levelc/entity.hpp>

#include <numeric>

namespace levelc::model_reader {
namespace {

/// Meshes may share long lists of vertices and use few of them, so reading those needs a limit of its own.
constexpr std::uint64_t max_vertices_read = 20'000'000;

bool has_triangles(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
           attribute_of(primitive, "POSITION") != -1;
}

std::span<const tinygltf::Primitive> primitives_of(const GltfFile& gltf, const PlacedNode& placed) {
    if (placed.node->mesh == -1 || placed.hidden)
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
            const std::span<const double> weights = morph_weights_of(gltf, *placed.node);
            const std::uint64_t morphs = std::ranges::count_if(weights, [](double weight) { return weight != 0; });
            vertices += 1 + weights.size();  // an empty primitive takes time too
            if (has_triangles(primitive)) {
                const std::uint64_t own = count_of(attribute_of(primitive, "POSITION"));
                const std::uint64_t corners = primitive.indices != -1 ? count_of(primitive.indices) : own;
                triangles += primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners;
                vertices += own * (1 + morphs);
            }
            if (triangles > max_triangles || vertices > max_vertices_read)
                throw Error({gltf.file.id}, "model-too-large",
                            concat("the model passes the limit of ", max_triangles, " triangles or ", max_vertices_read,
                                   " vertices"));
        }
    }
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

/// Leaves the vertices only what the coating takes of them. Where their alpha makes it translucent, returns the factor
/// for its opacity: an alpha that they all share moves there, since every output has an opacity.
std::optional<double> fit_to_coating(std::vector<Vertex>& vertices, const Coating& coating, Losses& losses) {
    std::uint8_t least = 255, most = 0;
    for (const Vertex& vertex : vertices) {
        least = std::min(least, vertex.color.alpha);
        most = std::max(most, vertex.color.alpha);
    }
    const bool fades = coating.takes_alpha && least < 255, varies = fades && least < most;
    if (varies)
        losses.insert("alpha that varies from vertex to vertex, in outputs other than glTF");
    const Mapping& mapping = coating.mapping;
    for (Vertex& vertex : vertices) {
        vertex.uv = mapping.u_step * vertex.uv.x + mapping.v_step * vertex.uv.y + mapping.offset;
        if (!coating.takes_colors)
            vertex.color = {.alpha = vertex.color.alpha};
        if (!varies && !(coating.least_alpha > 0))
            vertex.color.alpha = 255;
    }
    return fades ? std::optional(varies ? 1 : least / 255.0) : std::nullopt;
}

void add_coated_triangle(const std::array<Vertex, 3>& corners, const Coating& coating, const Facing& facing,
                         Builder& builder) {
    const bool has_holes = coating.least_alpha > 0 &&
                           std::ranges::any_of(corners, [](const Vertex& vertex) { return vertex.color.alpha < 255; });
    const SharedImage& image = coating.material.image;
    // A cut would make corners that no frame has a position for.
    if (corners[0].point != none || (!has_holes && !coating.clamps_across && !coating.clamps_down))
        return builder.add_triangle(corners, facing);

    std::vector<Piece> pieces{Piece(corners.begin(), corners.end())};
    if (has_holes)
        for (Vertex& vertex : pieces[0] = with_alpha_from(pieces[0], coating.least_alpha))
            vertex.color.alpha = 255;
    if (coating.clamps_across && image)
        clamp_image(pieces, &Vec2::x, image->width);
    if (coating.clamps_down && image)
        clamp_image(pieces, &Vec2::y, image->height);
    for (const Piece& piece : pieces)
        for (std::size_t i = 2; i < piece.size(); ++i)
            builder.add_triangle({piece[0], piece[i - 1], piece[i]}, facing);
}

void add_triangles(const GltfFile& gltf, const tinygltf::Primitive& primitive, const PlacedVertices& placed,
                   const Coating& coating, const Facing& facing, Builder& builder) {
    const auto& [vertices, mirrored] = placed;
    const std::vector<Index> indices = indices_of(gltf, primitive, vertices.size());
    const std::size_t step = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    for (std::size_t i = 0; i + 2 < indices.size(); i += step) {
        const Index first = indices[primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i];
        std::array corners{vertices[first], vertices[indices[i + 1]], vertices[indices[i + 2]]};
        if (mirrored[first] != (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1))
            std::swap(corners[1], corners[2]);
        add_coated_triangle(corners, coating, facing, builder);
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

/// Returns how many primitives have no triangles.
std::size_t add_meshes(const GltfFile& gltf, std::span<const PlacedNode> nodes, Builder& builder, Losses& losses,
                       Context& context) {
    GltfMaterials materials(gltf, context, builder, losses);
    std::map<int, Pose> poses = poses_of(gltf, nodes);
    const bool moves = !builder.scene().mesh.clips.empty();
    std::size_t skipped = 0;
    Index points = 0;
    for (const PlacedNode& placed : nodes) {
        const std::optional<Contents> volume = volume_of(placed, builder.scene());
        for (const tinygltf::Primitive& primitive : primitives_of(gltf, placed)) {
            if (!has_triangles(primitive)) {
                ++skipped;
                continue;
            }
            const Coating& coating = volume ? materials.undrawn(*volume) : materials.coating(primitive.material);
            PlacedVertices vertices =
                vertices_of(gltf, primitive, placed, poses[placed.node->skin], coating.mapping.uv_set);
            for (Vertex& vertex : vertices.vertices)
                vertex.point = moves ? points++ : none;
            const Index material = materials.material_for(coating, fit_to_coating(vertices.vertices, coating, losses));
            add_triangles(gltf, primitive, vertices, coating,
                          {.material = material, .entity = placed.entity, .origin = {gltf.file.id}}, builder);
        }
    }
    return skipped;
}

/// Where the nodes now put all vertices, in the order in which `add_meshes` numbers them.
std::vector<Vec3> frame_of(const GltfFile& gltf) {
    const std::vector<PlacedNode> nodes = place_nodes(gltf);
    refuse_if_too_large(gltf, nodes);
    std::map<int, Pose> poses = poses_of(gltf, nodes);
    std::vector<Vec3> frame;
    for (const PlacedNode& placed : nodes)
        for (const tinygltf::Primitive& primitive : primitives_of(gltf, placed))
            if (has_triangles(primitive))
                for (const Vertex& vertex : vertices_of(gltf, primitive, placed, poses[placed.node->skin], 0).vertices)
                    frame.push_back(vertex.position);
    return frame;
}

/// Bakes each animation to evenly spaced frames. One that ends as it began is a loop, and needs no last frame.
void add_clips(GltfFile& gltf, double rate, Builder& builder) {
    const std::vector<tinygltf::Node> at_rest = gltf.model.nodes;
    const auto cost = static_cast<double>(frame_of(gltf).size() + 4 * at_rest.size());
    const auto is_near = [](const Vec3& a, const Vec3& b) { return length(a - b) <= 1e-4 * length(a); };
    double spent = 0;
    for (std::size_t index = 0; const tinygltf::Animation& animation : gltf.model.animations) {
        const std::vector<Channel> channels = channels_of(gltf, animation);
        double start = Box::far, end = 0;
        for (const Channel& channel : channels) {
            start = std::min(start, channel.times.front());
            end = std::max(end, channel.times.back());
            spent += static_cast<double>(channel.values.size()) / 16;
        }
        const double steps = end > start ? std::max(std::round((end - start) * rate), 1.0) : 0;
        spent += (steps + 1) * (cost + static_cast<double>(channels.size()));
        if (spent > max_frame_points)
            return builder.warn_of_dropped_frames();
        Clip clip{animation.name.empty() ? concat("animation", index) : animation.name,
                  steps > 0 ? std::clamp(steps / (end - start), 0.01, 1000.0) : rate};
        for (std::size_t step = 0; step <= static_cast<std::size_t>(steps); ++step) {
            set_nodes_at(std::lerp(start, end, static_cast<double>(step) / std::max(steps, 1.0)), channels,
                         gltf.model.nodes);
            clip.frames.push_back(frame_of(gltf));
        }
        if (steps > 0 && std::ranges::equal(clip.frames.front(), clip.frames.back(), is_near))
            clip.frames.pop_back();
        std::ranges::copy(at_rest, gltf.model.nodes.begin());
        builder.add_clip(std::move(clip));
        ++index;
    }
}

/// Whether levelc follows an extension, or has no need to.
bool is_honoured(std::string_view extension, bool is_level) {
    constexpr std::string_view names[] = {"KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
                                          "KHR_materials_transmission",      "KHR_materials_unlit",
                                          "KHR_mesh_quantization",           "KHR_node_visibility",
                                          "KHR_texture_transform",           "EXT_texture_webp"};
    return std::ranges::count(names, extension) > 0 || extension.starts_with("KHR_xmp") ||
           extension.ends_with("_compression") || (is_level && extension == "KHR_lights_punctual");
}

void name_losses(const GltfFile& gltf, Losses losses, const Builder& builder, Context& context) {
    constexpr std::size_t most_names = 12;
    if (!gltf.model.animations.empty() && !builder.wants_clips())
        losses.insert("animation");
    for (const std::string& extension : gltf.model.extensionsUsed)
        if (!is_honoured(extension, builder.is_level()) && losses.size() < most_names)
            losses.insert(excerpt(extension));
    std::string names;
    for (const std::string& loss : losses)
        append(names, names.empty() ? "" : "; ", loss);
    if (!names.empty())
        context.note({gltf.file.id}, "model-simplified", "not kept of this model: " + names);
}

/// Marks an export, and each entity whose only mesh is a model. An entity's own faces are named after its node.
void mark_models_in_place(const GltfFile& gltf, std::span<const PlacedNode> nodes, Scene& scene) {
    const Attachment mark{"prop.in-place"};
    scene.attachments.push_back(mark);  // even for the props that have no node of their own
    for (const PlacedNode& placed : nodes) {
        const tinygltf::Node& node = *placed.node;
        if (member_of(node.extras, "classname").IsString() && node.children.empty() &&
            !primitives_of(gltf, placed).empty() && gltf.model.meshes[node.mesh].name != node.name)
            scene.entities[placed.entity].attachments.push_back(mark);
    }
}

}  // namespace

Scene read_gltf(const File& file, Context& context) {
    GltfFile gltf = load_gltf(file, context);
    Builder builder(file, context, UpAxis::y, units_of(gltf));
    if (builder.wants_clips() && !gltf.model.animations.empty())
        add_clips(gltf, context.number("models.frame_rate"), builder);

    std::vector<PlacedNode> nodes = place_nodes(gltf);
    refuse_if_too_large(gltf, nodes);
    const std::vector<Lamp> lamps = builder.is_level() ? add_entities(gltf, nodes, builder) : std::vector<Lamp>();
    Losses losses;
    if (const std::size_t skipped = add_meshes(gltf, nodes, builder, losses, context); skipped > 0)
        context.warn({file.id}, "no-triangles",
                     concat("left out ", counted(skipped, "primitive", "primitives"), " of points or lines"));
    add_lamps(lamps, builder);
    if (!is_own_export(gltf)) {  // whose animations and extensions only repeat what its keys say
        name_losses(gltf, std::move(losses), builder, context);
        builder.add_default_light();
    } else if (builder.is_level()) {
        mark_models_in_place(gltf, nodes, builder.scene());
    }
    return builder.finish();
}

}  // namespace levelc::model_reader
