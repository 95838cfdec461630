#include "framework/passes/props/model_cache.hpp"

#include <levelc/entity.hpp>
#include <levelc/image.hpp>

#include <set>

namespace levelc::passes {
namespace {

/// Of all the models' images that are neither PNG nor JPEG, or were tinted, and so are held decoded.
constexpr std::size_t max_skin_bytes = std::size_t{512} << 20U;

std::size_t pixel_bytes_of(const Scene& model) {
    std::set<const Image*> images;
    std::size_t bytes = 0;
    for (const Material& material : model.materials)
        if (material.image && images.insert(material.image.get()).second)
            bytes += material.image->rgba.size();
    return bytes;
}

/// Models of one kit share their images, and should share their textures.
bool looks_the_same(const Material& a, const Material& b) {
    return a.image && b.image && a.surface == b.surface && a.opacity == b.opacity && a.image->width == b.image->width &&
           a.image->rgba == b.image->rgba && file_of(*a.image) == file_of(*b.image);
}

std::string place_in_words(SourcePos origin) {
    return origin.line > 0         ? concat(" (line ", origin.line, ')')
           : origin.offset != none ? concat(" (byte ", origin.offset, ')')
                                   : "";
}

}  // namespace

ModelCache::ModelCache(Scene& scene, Index owner, std::span<const std::string> folders, const ModelFiles& files)
    : scene_(scene), owner_(owner), folders_(folders), files_(files) {
    for (Index i = 0; i < scene.materials.size(); ++i)
        material_of_name_.try_emplace(lower(scene.materials[i].name), i);
}

const LoadedModel& ModelCache::get(const std::string& name, double scale) {
    const auto [known, fresh] = by_name_.try_emplace({name, scale});
    if (!fresh)
        return known->second;
    try {
        const std::optional<File> file = find(name);
        if (!file)
            return known->second = {.trouble = concat("cannot find the model ", excerpt(name), " (see models.paths)")};
        const std::pair key(file->id, scale);
        if (!by_file_.contains(key))
            by_file_.emplace(key, load(*file, name, scale));
        return known->second = by_file_.at(key);
    } catch (const Error& error) {
        if (error.code == "cancelled" || error.code == "out-of-memory")
            throw;
        return known->second = {.trouble = concat("cannot read the model ", excerpt(name), place_in_words(error.origin),
                                                  ": ", error.what())};
    }
}

std::optional<File> ModelCache::find(const std::string& name) const {
    if (name.starts_with('/') || name.find(':') != std::string::npos)
        if (const auto file = files_.read_file(name))
            return file;
    for (const std::string& folder : folders_)
        if (const auto file = files_.read_file(concat(folder.empty() && name.starts_with('/') ? "." : folder, name)))
            return file;
    return files_.game_file(name);
}

LoadedModel ModelCache::load(const File& file, const std::string& name, double scale) {
    Scene source = files_.read_scene(file);
    if (source.kind != "level" || source.mesh.polygons.empty())
        return {.trouble = concat("the model ", excerpt(name), " holds no polygons")};
    if (pixel_bytes_of(source) > max_skin_bytes - skin_bytes_)
        return {.trouble = concat("with ", excerpt(name), ", the models' images pass the limit of ",
                                  max_skin_bytes >> 20U, " MiB of pixels")};
    skin_bytes_ += pixel_bytes_of(source);

    LoadedModel loaded{.model = static_cast<Index>(scene_.models.size()),
                       .pitch_up = find_attachment(source.attachments, "prop.pitch-up") != nullptr};
    std::vector<Index> materials(source.materials.size(), none);
    for (Polygon& polygon : source.mesh.polygons) {
        Index& material = materials[polygon.material];
        if (material == none)
            material = add_material(std::move(source.materials[polygon.material]));
        polygon.material = material;
        polygon.entity = owner_;
        polygon.brush = none;
        loaded.triangles += polygon.corners.size() - 2;
        for (Corner& corner : polygon.corners) {
            corner.position = corner.position * scale;
            loaded.reach = std::max(loaded.reach, length(corner.position));
        }
    }
    scene_.models.push_back({.name = std::string(stem_of(file.path)),
                             .polygons = std::move(source.mesh.polygons),
                             .colored = source.mesh.colored});
    return loaded;
}

/// Engines know a texture by its name, so an image of a model's own needs a name that nothing else has. A material
/// without one means the level's texture of that name.
Index ModelCache::add_material(Material material) {
    constexpr std::size_t longest_stem = 56;  // with its number, it still fits a .lun
    const std::string stem = material.name.substr(0, longest_stem);
    for (Index number = 2;; material.name = concat(stem, '_', number++)) {
        const auto [known, fresh] =
            material_of_name_.try_emplace(lower(material.name), static_cast<Index>(scene_.materials.size()));
        if (fresh) {
            scene_.materials.push_back(std::move(material));
            return known->second;
        }
        const Material& other = scene_.materials[known->second];
        if (looks_the_same(material, other) || (!material.image && !other.image))
            return known->second;
    }
}

}  // namespace levelc::passes
