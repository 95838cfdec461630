#include "formats/obj/obj.hpp"

#include "plugins/models/model_reader/builder.hpp"
#include "plugins/models/model_reader/ears.hpp"
#include "plugins/models/model_reader/readers.hpp"
#include "plugins/models/model_reader/skins.hpp"

#include <levelc/encoding.hpp>

#include <set>

namespace levelc::model_reader {
namespace {

/// A material's definition, and the file that its images are named from.
struct LibraryEntry {
    obj::MaterialDefinition definition;
    File library;
};
using Library = std::map<std::string, LibraryEntry>;

/// The statement may name several files, or one with blanks in its name.
std::vector<File> library_files(const obj::Mention& mention, const File& model, Context& context) {
    if (const auto whole = find_beside(mention.name, model, context))
        return {*whole};
    std::vector<File> files;
    for (const std::string_view word : split(mention.name))
        if (const auto file = find_beside(word, model, context))
            files.push_back(*file);
    if (files.empty())
        context.warn(mention.origin, "missing-skin",
                     concat("cannot find the material library ", excerpt(mention.name)));
    return files;
}

Library read_libraries(const obj::Document& document, const File& model, Context& context) {
    Library library;
    std::set<FileId> seen;
    for (const obj::Mention& mention : document.libraries)
        for (const File& file : library_files(mention, model, context))
            if (seen.insert(file.id).second)
                for (const obj::MaterialDefinition& definition : obj::parse_library(file.bytes, file.id))
                    library.try_emplace(to_utf8(definition.name), LibraryEntry{definition, file});
    return library;
}

/// A mask's brightness is the opacity, unless it has an alpha of its own.
Image masked(Image image, const Image& mask) {
    const std::size_t channel = look_of_alpha(mask) == Look::opaque ? 0 : 3;
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            const std::size_t source = y * mask.height / image.height * mask.width + x * mask.width / image.width;
            image.rgba[4 * (y * image.width + x) + 3] = mask.rgba[4 * source + channel];
        }
    }
    return image;
}

/// `Kd` counts only where there is no image: exporters write a grey beside every one.
Material material_of(const LibraryEntry& entry, Skins& skins) {
    const obj::MaterialDefinition& definition = entry.definition;
    Material material{.name = definition.name, .origin = definition.origin, .plain_name = true};
    if (!definition.image.file.empty())
        material.image = skins.named(definition.image.file, entry.library, definition.origin);
    else if (definition.color)
        material.image = plain_image(color_of(*definition.color));

    if (material.image && !definition.mask.file.empty()) {
        const SharedImage mask = skins.named(definition.mask.file, entry.library, definition.origin);
        if (mask && mask != material.image) {
            Image copy = skins.copy_of(material.image);
            material.image = skins.hold(masked(std::move(copy), skins.pixels_of(mask)), definition.origin);
        }
    }
    // No one means a whole material to be invisible: such a file has `d` and `Tr` the wrong way round.
    material.opacity = definition.opacity > 0 ? std::min(definition.opacity, 1.0) : 1;
    material.surface = surface_that_looks(material.opacity < 1 ? Look::translucent
                                          : material.image     ? skins.look_of(material.image)
                                                               : Look::opaque);
    return material;
}

/// One of the Builder's materials, and how its image lies.
struct MappedMaterial {
    Index material = none;
    Vec2 scale{1, 1}, offset{};
};

/// A material that no library defines is one of the level's textures, as in Quake 3's tools.
MappedMaterial add_named_material(const obj::Mention& mention, const Library& library, Skins& skins, Builder& builder) {
    const auto found = library.find(to_utf8(mention.name));
    if (found == library.end())
        return {builder.add_material({.name = mention.name, .origin = mention.origin})};
    const obj::TextureMap& map = found->second.definition.image;
    return {builder.add_material(material_of(found->second, skins)), map.scale, map.offset};
}

Vertex vertex_at(const obj::Document& document, const obj::FaceCorner& corner, const MappedMaterial& mapped) {
    const Vec2 uv = corner.uv != none ? document.uvs[corner.uv] : Vec2{};
    return {.position = document.positions[corner.position],
            .normal = corner.normal != none ? document.normals[corner.normal] : Vec3{},
            .uv = {uv.x * mapped.scale.x + mapped.offset.x, 1 - (uv.y * mapped.scale.y + mapped.offset.y)},
            .color = document.colors.empty() ? Color{} : color_of(document.colors[corner.position])};
}

void add_face(const obj::Document& document, const obj::Face& face, const MappedMaterial& mapped, FileId file,
              Builder& builder) {
    if (face.corner_count > max_face_corners)
        throw Error({file, face.line}, "model-too-large",
                    concat("this face passes the limit of ", max_face_corners, " corners"));
    const auto corners = std::span(document.corners).subspan(face.first_corner, face.corner_count);
    geometry::Winding outline;
    for (const obj::FaceCorner& corner : corners)
        outline.push_back(document.positions[corner.position]);
    const Facing facing{
        .material = mapped.material, .smooth = face.smooth && corners[0].normal == none, .origin = {file, face.line}};
    for (const auto& [a, b, c] : clip_ears(outline))
        builder.add_triangle({vertex_at(document, corners[a], mapped), vertex_at(document, corners[b], mapped),
                              vertex_at(document, corners[c], mapped)},
                             facing);
}

}  // namespace

Scene read_obj(const File& file, Context& context) {
    const obj::Document document = obj::parse(file.bytes, file.id, max_triangles);
    if (document.faces.empty())
        throw Error({file.id}, "bad-model", "the file has no faces");
    const Library library = read_libraries(document, file, context);
    Builder builder(file, context, UpAxis::y);
    Skins skins(context);

    std::vector<MappedMaterial> materials(document.materials.size() + 1);  // the last for faces that name none
    for (const obj::Face& face : document.faces) {
        MappedMaterial& mapped = face.material != none ? materials[face.material] : materials.back();
        if (mapped.material == none && face.material != none)
            mapped = add_named_material(document.materials[face.material], library, skins, builder);
        else if (mapped.material == none)
            mapped.material = builder.add_material({.image = plain_image({}), .plain_name = true});
        add_face(document, face, mapped, file.id, builder);
    }
    builder.add_default_light();
    return builder.finish();
}

}  // namespace levelc::model_reader
