#include "framework/passes/props/model_cache.hpp"

#include <levelc/entity.hpp>
#include <levelc/image.hpp>

#include <set>

namespace levelc::passes {
namespace {

/// Of all the models' images that are neither PNG nor JPEG, or were tinted, and so are held decoded.
constexpr std::size_t max_skin_bytes = std::size_t{512} << 20U;

std::array<const Image*, 5> images_of(const Material& material) {
    const MaterialMaps& maps = material.maps;
    return {material.image.get(), maps.normal.get(), maps.occlusion.get(), maps.emission.get(),
            maps.roughness_metallic.get()};
}

std::size_t pixel_bytes_of(const Scene& model) {
    std::set<const Image*> images;
    std::size_t bytes = 0;
    for (const Material& material : model.materials)
        for (const Image* image : images_of(material))
            if (image != nullptr && images.insert(image).second)
                bytes += image->rgba.size();
    return bytes;
}

/// Models of one kit share their images, and should share their textures.
bool looks_the_same(const Material& a, const Material& b) {
    const auto is_same = [](const Image* x, const Image* y) {
        return x == y || (x != nullptr && y != nullptr && x->width == y->width && x->rgba == y->rgba &&
                          file_of(*x) == file_of(*y));
    };
    const auto factors = [](const Material& m) {
        return std::tie(m.surface, m.opacity, m.unlit, m.maps.roughness, m.maps.metallic, m.maps.emission_color);
    };
    return a.image && factors(a) == factors(b) && std::ranges::equal(images_of(a), images_of(b), is_same);
}

std::string place_in_words(SourcePos origin) {
    return origin.line > 0         ? concat(" (line ", origin.line, ')')
           : origin.offset != none ? concat(" (byte ", origin.offset, ')')
                                   : "";
}

}  // namespace

ModelCache::ModelCache(Scene& scene, Index owner, const PropOptions& options, const ModelFiles& files,
                       Diagnostics& diagnostics)
    : scene_(scene), owner_(owner), options_(options), files_(files), diagnostics_(diagnostics) {
    for (Index i = 0; i < scene.materials.size(); ++i)
        material_of_name_.try_emplace(lower(scene.materials[i].name), i);
}

LoadedModel ModelCache::get(const std::string& name, double scale, const std::vector<Remap>& remaps,
                            const ModelRule* moving) {
    const std::shared_ptr<const Source> source = source_of(name);
    if (!source->trouble.empty())
        return {.trouble = source->trouble};
    const auto [known, fresh] = models_.try_emplace({source.get(), scale, remaps, moving});
    if (fresh && source->triangles > max_prop_triangles - triangles_)
        known->second.trouble =
            concat("with ", excerpt(name), ", the models pass the limit of ", max_prop_triangles, " triangles");
    else if (fresh)
        known->second = add_model(*source, scale, remaps, moving);
    return known->second;
}

std::shared_ptr<const ModelCache::Source> ModelCache::source_of(const std::string& name) {
    const auto [known, fresh] = by_name_.try_emplace(name);
    if (!fresh)
        return known->second;
    std::string trouble;
    try {
        if (const std::optional<File> file = find(name)) {
            if (!by_file_.contains(file->id))
                by_file_.emplace(file->id, std::make_shared<const Source>(read(*file, name)));
            return known->second = by_file_.at(file->id);
        }
        trouble = concat("cannot find the model ", excerpt(name), " (see models.paths)");
    } catch (const Error& error) {
        if (error.code == "cancelled" || error.code == "out-of-memory")
            throw;
        trouble = concat("cannot read the model ", excerpt(name), place_in_words(error.origin), ": ", error.what());
    }
    return known->second = std::make_shared<const Source>(Source{.trouble = trouble});
}

std::optional<File> ModelCache::find(const std::string& name) const {
    if (name.starts_with('/') || name.find(':') != std::string::npos)
        if (const auto file = files_.read_file(name))
            return file;
    for (const std::string& folder : options_.folders)
        if (const auto file = files_.read_file(concat(folder.empty() && name.starts_with('/') ? "." : folder, name)))
            return file;
    return files_.game_file(name);
}

ModelCache::Source ModelCache::read(const File& file, const std::string& name) {
    Source source{files_.read_scene(file)};
    if (source.scene.kind != "level" || source.scene.mesh.polygons.empty())
        return {.trouble = concat("the model ", excerpt(name), " holds no polygons")};
    if (pixel_bytes_of(source.scene) > max_skin_bytes - skin_bytes_)
        return {.trouble = concat("with ", excerpt(name), ", the models' images pass the limit of ",
                                  max_skin_bytes >> 20U, " MiB of pixels")};
    for (const Polygon& polygon : source.scene.mesh.polygons)
        source.triangles += polygon.corners.size() - 2;
    if (source.triangles > max_prop_triangles - triangles_)
        source.scene = {};  // it will never be added, so only its count is kept
    skin_bytes_ += pixel_bytes_of(source.scene);
    source.scene.mesh.name = stem_of(file.path);
    return source;
}

LoadedModel ModelCache::add_model(const Source& source, double scale, std::span<const Remap> remaps,
                                  const ModelRule* moving) {
    LoadedModel loaded{.model = static_cast<Index>(scene_.models.size()),
                       .pitch_up = find_attachment(source.scene.attachments, "prop.pitch-up") != nullptr,
                       .triangles = source.triangles};
    triangles_ += source.triangles;
    const Mesh& mesh = source.scene.mesh;
    Mesh& model =
        scene_.models.emplace_back(Mesh{.name = mesh.name, .polygons = mesh.polygons, .colored = mesh.colored});
    if (moving != nullptr) {
        model.class_name = moving->pattern;
        model.clips = pick_clips(mesh, moving->clips, diagnostics_);
    }
    for (Clip& clip : model.clips)
        for (std::vector<Vec3>& frame : clip.frames)
            for (Vec3& point : frame)
                point = point * scale;
    std::vector<Index> materials(source.scene.materials.size(), none);
    std::vector<char> collides(materials.size());
    for (Polygon& polygon : model.polygons) {
        Index& material = materials[polygon.material];
        if (material == none) {
            const Material& own = source.scene.materials[polygon.material];
            const Remap* const remap = remap_for(own.name, remaps);
            material = add_material(remap != nullptr ? Material{.name = remap->to, .origin = own.origin} : own);
            collides[polygon.material] = moving == nullptr && asks_for_collision(scene_.materials[material]);
        }
        polygon.collides = collides[polygon.material] != 0;
        polygon.material = material;
        polygon.entity = owner_;
        polygon.brush = none;
        for (Corner& corner : polygon.corners) {
            corner.position = corner.position * scale;
            corner.point = model.clips.empty() ? none : corner.point;
            loaded.reach = std::max(loaded.reach, length(corner.position));
        }
    }
    return loaded;
}

/// Whether the material's shader makes the surfaces of scenery solid, as q3map2 has it.
bool ModelCache::asks_for_collision(const Material& material) const {
    if (material.image || material.plain_name)
        return false;
    const std::array<std::string_view, 1> names{material.image_name.empty() ? material.name : material.image_name};
    const std::vector<TextureFacts> facts = files_.texture_facts(names);
    return std::ranges::count(facts.at(0).words, "q3map_clipmodel") > 0;
}

/// Engines know a texture by its name, so an image of a model's own needs a name that nothing else has. A material
/// without one means the level's texture of that name.
Index ModelCache::add_material(Material material) {
    constexpr std::size_t longest_stem = 56;  // with its number, it still fits a .lun
    if (!material.image && starts_ignoring_case(material.name, options_.textures_folder))
        material.name.erase(0, options_.textures_folder.size());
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
