#include "plugins/quake/map/writer.hpp"

#include "formats/map/identify.hpp"
#include "formats/map/print.hpp"
#include "formats/map/read.hpp"
#include "plugins/quake/map/attachments.hpp"
#include "plugins/quake/map/layers.hpp"
#include "plugins/quake/map/plain_names.hpp"
#include "plugins/quake/map/texture_files.hpp"
#include "plugins/quake/map/triangle_brushes.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::map {
namespace {

constexpr ImageSize assumed_image_size{64, 64};

std::string_view attached(std::span<const Attachment> attachments, std::string_view name) {
    const Attachment* found = find_attachment(attachments, name);
    return found != nullptr ? std::string_view(found->bytes) : std::string_view();
}

bool has_patches(const Scene& scene) {
    return std::ranges::any_of(scene.entities, [](const Entity& entity) {
        return !attached(entity.attachments, attachment::patches).empty();
    });
}

bool has_face_flags(const Scene& scene) {
    return std::ranges::any_of(scene.brushes, [](const Brush& brush) {
        return std::ranges::any_of(brush.faces, [](const BrushFace& face) { return face.flags.has_value(); });
    });
}

/// TrenchBroom parses by the format that the header names, so that must cover all that the file has.
Header header_for(const Scene& scene, Family family, Context& context) {
    Header header{.game = std::string(trimmed(context.text("map.game")))};
    if (header.game.empty())
        header.game = attached(scene.attachments, attachment::game);
    if (header.game.empty())
        header.game = "Generic";

    const std::string_view format = attached(scene.attachments, attachment::format);
    const bool valve = family == Family::valve;
    if (format.starts_with("Quake3") || has_patches(scene))
        header.format = valve ? "Quake3 (Valve)" : "Quake3 (legacy)";
    else if (format.starts_with("Quake2") || has_face_flags(scene))
        header.format = valve ? "Quake2 (Valve)" : "Quake2";
    else
        header.format = valve ? "Valve" : "Standard";
    return header;
}

/// The points that give a plane can lie far from the face itself.
Vec3 middle_of(const BrushFace& face, const Brush& brush) {
    const std::optional<Plane> plane = geometry::plane_through(face.points);
    if (!plane)
        return face.points[0];
    geometry::Winding winding = geometry::square_on(*plane);
    for (const BrushFace& other : brush.faces)
        if (const auto cut = geometry::plane_through(other.points); cut && !geometry::keep_behind(winding, *cut))
            return face.points[0];
    return geometry::middle(winding);
}

class LevelPrinter {
public:
    /// `world_keys` follow the world's own, and replace any of the same name.
    LevelPrinter(const Scene& scene, Family family, std::vector<Property> world_keys, Context& context)
        : scene_(scene),
          family_(family),
          world_keys_(std::move(world_keys)),
          context_(context),
          image_sizes_(scene.materials.size()) {
        for (const Material& material : scene.materials)
            textures_.push_back(texture_token(material.name));
    }

    std::string print() && {
        std::vector<std::vector<const Brush*>> brushes(scene_.entities.size());
        for (const Brush& brush : scene_.brushes)
            brushes[brush.entity].push_back(&brush);

        print_header(text_, header_for(scene_, family_, context_));
        for (std::size_t i = 0; i < scene_.entities.size(); ++i) {
            append(text_, "// entity ", i, "\n{\n");
            add_keys(scene_.entities[i]);
            for (std::size_t j = 0; j < brushes[i].size(); ++j) {
                append(text_, "// brush ", j, "\n{\n");
                for (const BrushFace& face : brushes[i][j]->faces)
                    add_face(face, *brushes[i][j]);
                text_ += "}\n";
            }
            add_patches(scene_.entities[i], brushes[i].size());
            text_ += "}\n";
        }
        return std::move(text_);
    }

private:
    void add_key(std::string_view key, std::string_view value, SourcePos origin) {
        if (!print_property(text_, key, value))
            context_.warn(origin, "unwritable-value",
                          concat("the key ", excerpt(key), " has a backslash or quote where editors would misread it; ",
                                 "written with the nearest safe spelling"));
    }

    void add_keys(const Entity& entity) {
        const bool is_world = is_worldspawn(entity), valve = family_ == Family::valve;
        if (!entity.class_name.empty())
            add_key("classname", entity.class_name, entity.origin);
        if (is_world && valve && find_property(entity, "mapversion") == nullptr)
            add_key("mapversion", "220", entity.origin);
        for (const Property& property : entity.properties) {
            if (is_world &&
                (is_plain_name_key(property.key) || std::ranges::count(world_keys_, property.key, &Property::key) > 0))
                continue;
            if (!is_world || property.key != "mapversion")
                add_key(property.key, property.value, property.origin);
            else if (valve)
                add_key(property.key, "220", property.origin);
        }
        if (is_world)
            for (const Property& property : std::exchange(world_keys_, {}))
                add_key(property.key, property.value, entity.origin);
    }

    ImageSize image_size(Index material) {
        std::optional<ImageSize>& size = image_sizes_[material];
        if (!size && !scene_.materials[material].image_name.empty())
            size = context_.image_size(scene_.materials[material].image_name);
        if (!size)
            size = context_.image_size(scene_.materials[material].name);
        if (!size) {
            context_.warn(scene_.materials[material].origin, "assumed-size",
                          concat("no image of ", excerpt(scene_.materials[material].name),
                                 " was found, so it is taken to be 64 by 64; give its folder with --textures"));
            size = assumed_image_size;
        }
        return *size;
    }

    /// In texels, and with nothing that makes an editor discard the brush.
    Projection writable_projection(const BrushFace& face) {
        Projection projection = face.projection;
        const ImageSize size = projection.in_repeats ? image_size(face.material) : ImageSize{1, 1};
        const auto to_texels = [](TextureAxis& axis, double texels) {
            axis.scale = (axis.scale == 0 ? 1 : axis.scale) / texels;
            axis.offset *= texels;
        };
        to_texels(projection.u, size.width);
        to_texels(projection.v, size.height);
        projection.in_repeats = false;
        if (!std::isfinite(projection.rotation))
            projection.rotation = 0;
        if (is_usable(projection, face.points))
            return projection;
        context_.warn(face.origin, "bad-projection",
                      "the texture axes are parallel or edge-on to the face; using the standard projection");
        return from_standard(face.points, {});
    }

    void add_face(const BrushFace& face, const Brush& brush) {
        const Projection projection = writable_projection(face);
        if (family_ == Family::valve)
            return print_face(text_, face, textures_[face.material], projection);
        StandardFit fit = to_standard(projection, face.points, face.points[0]);
        if (!fit.exact) {
            fit = to_standard(projection, face.points, middle_of(face, brush));
            context_.warn(face.origin, "lost-shear",
                          "the Standard format cannot hold this face's sheared texture; written without the shear");
        }
        print_face(text_, face, textures_[face.material], fit.mapping);
    }

    /// The host has moved the brushes by the profile's transform, but knows nothing of patches.
    void add_patches(const Entity& entity, std::size_t number) {
        const std::string_view patches = attached(entity.attachments, attachment::patches);
        if (patches.empty())
            return;
        for (Patch& patch : read(concat("{\n", patches, '}'), 0).patches) {
            for (ControlPoint& point : patch.points)
                point.position = with_up(point.position * scene_.scale, scene_.up);
            append(text_, "// brush ", number++, '\n');
            print_patch(text_, patch);
        }
    }

    const Scene& scene_;
    Family family_;
    std::vector<Property> world_keys_;
    Context& context_;
    std::vector<std::string> textures_;
    std::vector<std::optional<ImageSize>> image_sizes_;
    std::string text_;
};

/// Nothing if the Scene can be written as it is.
std::optional<Scene> with_displacements_as_brushes(const Scene& scene, Context& context) {
    const std::string_view unseen = attached(scene.attachments, attachment::displaced);
    if (unseen.empty() || scene.mesh.polygons.empty())
        return std::nullopt;
    const SourcePos origin = scene.mesh.polygons[0].origin;
    const std::size_t count = scene.mesh.polygons.size();
    const bool fits = count <= max_triangle_brushes;
    context.warn(
        origin, "lost-displacements",
        concat("a .map has no displacements; their ", count, " triangles ",
               fits ? "are written as a brush each" : concat("are left out, as the limit is ", max_triangle_brushes),
               ", and the brushes under them are in an omitted layer"));
    if (!fits)
        return std::nullopt;
    Scene copy = scene;
    add_triangle_brushes(copy, unseen);
    return copy;
}

void write_level(const Scene& scene, Family family, WriteContext& context) {
    for (const Attachment& each : scene.attachments)
        if (each.name == attachment::loss)
            context.warn({context.input().id}, loss_in(each).code, std::string(loss_in(each).message));
    const std::optional<Scene> with_brushes = with_displacements_as_brushes(scene, context);
    std::vector<Property> world_keys = plain_name_keys(scene.materials);
    if (context.flag("map.write_textures"))
        if (std::string folders = write_texture_files(scene, context); !folders.empty())
            world_keys.push_back({"_tb_textures", std::move(folders)});
    context.write(LevelPrinter(with_brushes ? *with_brushes : scene, family, std::move(world_keys), context).print());
}

}  // namespace

void write_valve(const Scene& scene, WriteContext& context) { write_level(scene, Family::valve, context); }
void write_standard(const Scene& scene, WriteContext& context) { write_level(scene, Family::standard, context); }

void allow_patches(Needs& needs, const Scene& scene, Context& /*context*/) {
    needs.brushes = needs.brushes && !has_patches(scene);
}

}  // namespace levelc::map
