#include "plugins/models/model_reader/builder.hpp"

#include "plugins/models/model_reader/quads.hpp"
#include "plugins/models/model_reader/readers.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/tolerances.hpp>

namespace levelc::model_reader {
namespace {

constexpr std::size_t longest_name = 63;  // of a texture in a .lun
constexpr double most_repeats = 1e6;

void check_range(const Corner& corner, SourcePos origin) {
    if (!(length(corner.position) < geometry::tolerance::world_extent))
        throw Error(origin, "out-of-range",
                    concat("a vertex is no number, or lies more than ", geometry::tolerance::world_extent,
                           " units from the origin"));
    if (!(length(corner.texel) < most_repeats))
        throw Error(origin, "out-of-range",
                    concat("a texture coordinate is no number, or lies more than ", most_repeats, " images off"));
}

}  // namespace

Builder::Builder(const File& file, Context& context, UpAxis file_up, double units)
    : file_(file),
      context_(context),
      file_up_(file_up),
      is_level_(file.id == context.input().id),
      scale_(is_level_ ? context.number("models.scale") / units : 1) {
    scene_.entities.push_back({.class_name = "worldspawn", .role = Role::world, .origin = {file.id}});
}

/// A level is turned back as an export was turned. A prop is turned as TrenchBroom turns it, so that its front, which
/// is +Z by glTF's convention, faces +X as an entity does.
Vec3 Builder::direction_of(const Vec3& in_file) const {
    const auto [x, y, z] = in_file;
    return (file_up_ == UpAxis::z ? in_file : is_level_ ? Vec3{x, -z, y} : Vec3{z, x, y}) + Vec3{};  // no -0
}

Index Builder::add_material(Material material, bool two_sided) {
    if (scene_.materials.size() == max_materials)
        throw Error({file_.id}, "model-too-large",
                    concat("the model passes the limit of ", max_materials, " materials"));
    const auto number = static_cast<Index>(scene_.materials.size());
    if (material.name.empty())
        material.name = concat(stem_of(file_.path), number > 0 ? concat('_', number) : "");
    std::erase(material.name, '\0');

    const std::string wanted = material.image ? material.name.substr(0, longest_name) : material.name;
    material.name = wanted;
    const Image* const image = material.image.get();
    for (Index suffix = number; image_of_name_.try_emplace(lower(material.name), image).first->second != image;)
        material.name = concat(wanted.substr(0, longest_name - 6), '_', ++suffix);

    if (material.origin == SourcePos{})
        material.origin = {file_.id};
    scene_.materials.push_back(std::move(material));
    two_sided_.push_back(two_sided);
    return number;
}

void Builder::add_triangle(const std::array<Vertex, 3>& vertices, const Facing& facing) {
    Polygon polygon{.material = facing.material,
                    .entity = facing.entity,
                    .in_repeats = true,
                    .origin = facing.origin,
                    .smooth = facing.smooth};
    polygon.corners.reserve(4);
    for (const Vertex& vertex : vertices) {
        check_range(
            polygon.corners.emplace_back(Corner{position_of(vertex.position), vertex.uv, vertex.color, vertex.point}),
            facing.origin);
        extend(bounds_, polygon.corners.back().position);
        scene_.mesh.colored = scene_.mesh.colored || vertex.color != Color{};
    }
    const Vec3 &a = polygon.corners[0].position, &b = polygon.corners[1].position, &c = polygon.corners[2].position;
    const Vec3 area = cross(b - a, c - a);
    if (!(length(area) > geometry::tolerance::collinear_sine * length(b - a) * length(c - a)))
        return;
    polygon.normal = normalized(area) + Vec3{};

    constexpr double flat_cosine = 0.9995;  // under two degrees
    for (const Vertex& vertex : vertices)
        if (vertex.normal != Vec3{} && dot(normalized(direction_of(vertex.normal)), polygon.normal) < flat_cosine)
            polygon.smooth = true;
    if (scene_.mesh.polygons.size() == max_triangles)
        throw Error(facing.origin, "model-too-large",
                    concat("the model passes the limit of ", max_triangles, " triangles"));
    scene_.mesh.polygons.push_back(std::move(polygon));
}

bool Builder::wants_clips() const {
    return !is_level_ && std::ranges::any_of(context_.option("models.moving").items,
                                             [](const Value& rule) { return find_item(rule, "clips") != nullptr; });
}

void Builder::add_clip(Clip clip) {
    for (std::vector<Vec3>& frame : clip.frames) {
        for (Vec3& point : frame) {
            point = position_of(point);
            check_range({.position = point}, {file_.id});
        }
    }
    scene_.mesh.clips.push_back(std::move(clip));
}

void Builder::warn_of_dropped_frames() const {
    context_.warn({file_.id}, "model-too-large",
                  concat("the model's frames pass the limit of ", max_frame_points, " points; the last were left out"));
}

/// Blender calls every material double-sided unless it is told otherwise, and most backs are never seen. So an
/// opaque material gets them only on request.
void Builder::add_back_faces() {
    const bool all = context_.flag("models.back_faces");
    std::vector<Polygon>& polygons = scene_.mesh.polygons;
    bool left_out = false;
    for (std::size_t i = 0, count = polygons.size(); i < count; ++i) {
        if (!two_sided_[polygons[i].material])
            continue;
        if (!all && scene_.materials[polygons[i].material].surface.look == Look::opaque) {
            left_out = true;
            continue;
        }
        Polygon back = polygons[i];
        std::ranges::reverse(back.corners);
        back.normal = Vec3{} - back.normal;
        polygons.push_back(std::move(back));
    }
    if (left_out)
        context_.summarize("left out the backs of opaque models (models.back_faces)");
}

void Builder::mention_if_tiny() const {
    constexpr double player_height = 56;
    const auto [width, depth, height] = size();
    const double longest = std::max({width, depth, height});
    if (longest > 0 && height < player_height && longest < 2 * player_height)
        context_.note({file_.id}, "tiny-level",
                      concat("the level is ", std::round(longest * 100) / 100, " units across, and a player is ",
                             player_height, " high; if the file is in metres, add --set models.scale=32"));
}

void Builder::add_default_light() {
    Entity& world = scene_.entities.front();
    const auto is_light_key = [](const Property& property) { return property.key.find("light") != std::string::npos; };
    if (!is_level_ || scene_.mesh.colored || std::ranges::any_of(scene_.entities, is_light) ||
        std::ranges::any_of(world.properties, is_light_key))
        return;
    set_property(world, "_sunlight", "170");
    set_property(world, "_sunlight_mangle", "60 -55 0");
    set_property(world, "_sunlight2", "130");
    set_property(world, "_minlight", "96");
}

Scene Builder::finish() {
    pair_into_quads(scene_.mesh.polygons);
    add_back_faces();
    if (is_level_ && file_up_ == UpAxis::y && context_.number("models.scale") == 1)
        mention_if_tiny();
    return std::move(scene_);
}

Color color_of(const Vec3& channels, double alpha) {
    const auto byte = [](double share) {
        return static_cast<std::uint8_t>(share > 0 ? std::lround(255 * std::min(share, 1.0)) : 0);
    };
    return {byte(channels.x), byte(channels.y), byte(channels.z), byte(alpha)};
}

}  // namespace levelc::model_reader
