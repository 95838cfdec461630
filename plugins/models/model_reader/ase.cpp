#include "formats/ase/ase.hpp"

#include "plugins/models/model_reader/builder.hpp"
#include "plugins/models/model_reader/game_skins.hpp"
#include "plugins/models/model_reader/readers.hpp"

namespace levelc::model_reader {
namespace {

/// As q3map2 chooses it: the bitmap's path from the game's `models` or `textures` on, or else the material's name. A
/// part of a material goes by the first word of its name alone.
std::string shader_name_of(const ase::Material& material) {
    const std::string bitmap = skin_name(material.bitmap), folded = lower(bitmap);
    const std::size_t start = std::min(folded.find("models/"), folded.find("textures/"));
    const bool names_path = material.name.find_first_of("/\\") != std::string::npos;
    if (start != std::string::npos && !(material.is_part && names_path))
        return bitmap.substr(start);
    if (!names_path)
        return material.name;
    return skin_name(material.is_part ? split(material.name).front() : material.name);
}

Material material_of(const ase::Material& source, const File& file, Skins& skins, Context& context) {
    Material material = game_skin(shader_name_of(source), source.bitmap, file, source.origin, skins, context);
    const bool is_only_a_color = !material.image && source.color && source.bitmap.empty() &&
                                 folder_of(material.name).empty() && !context.image_size(material.name);
    if (is_only_a_color) {
        material.image = plain_image(color_of(*source.color));
        material.plain_name = true;
    }
    return material;
}

Vertex vertex_of(const ase::Point& point) {
    return {point.position, point.normal, {point.uv.x, 1 - point.uv.y}, color_of(point.color)};
}

}  // namespace

Scene read_ase(const File& file, Context& context) {
    const ase::Document document = ase::parse(file.bytes, file.id, max_triangles);
    if (document.faces.empty())
        throw Error({file.id}, "bad-model", "the file has no faces");
    Builder builder(file, context, UpAxis::z);
    Skins skins(context);

    std::vector<Index> materials(document.materials.size() + 1, none);  // the last for faces that have none
    for (const auto& [points, source, smooth, line] : document.faces) {
        Index& material = source != none ? materials[source] : materials.back();
        if (material == none)
            material =
                builder.add_material(source != none ? material_of(document.materials[source], file, skins, context)
                                                    : Material{.image = plain_image({}), .plain_name = true});
        builder.add_triangle(
            {vertex_of(points[0]), vertex_of(points[1]), vertex_of(points[2])},
            {.material = material, .smooth = smooth && points[0].normal == Vec3{}, .origin = {file.id, line}});
    }
    builder.add_default_light();
    return builder.finish();
}

}  // namespace levelc::model_reader
