#include "plugins/quake/map/external.hpp"

#include "formats/map/limits.hpp"
#include "formats/map/material_table.hpp"
#include "plugins/quake/map/placement.hpp"
#include "plugins/quake/map/reader.hpp"
#include "plugins/quake/map/tessellate.hpp"

#include <levelc/entity.hpp>

#include <map>

namespace levelc::map {
namespace {

bool is_external(const Entity& entity) { return equal_ignoring_case(base_class(entity), "misc_external_map"); }

/// One spelling for each file, so that a cycle is known at its first turn.
std::string normal_path(std::string_view path) {
    std::vector<std::string_view> names;
    for (const std::string_view name : split(path, "/\\")) {
        if (name == ".." && !names.empty() && names.back() != "..")
            names.pop_back();
        else if (name != ".")
            names.push_back(name);
    }
    std::string normal = path.starts_with('/') || path.starts_with('\\') ? "/" : "";
    for (std::size_t i = 0; i < names.size(); ++i)
        append(normal, i > 0 ? "/" : "", names[i]);
    return normal;
}

std::size_t face_count(const Scene& scene) {
    std::size_t count = 0;
    for (const Brush& brush : scene.brushes)
        count += std::max<std::size_t>(brush.faces.size(), 1);
    return count;
}

class Expander {
public:
    explicit Expander(Context& context) : context_(context), keep_omitted_(context.flag("entities.keep_omitted")) {}

    /// Recurses through `load`, at most max_external_depth deep.
    void expand(Scene& scene, std::string_view path) {
        open_.push_back(normal_path(path));
        MaterialTable materials(scene.materials);
        for (Index i = 0; i < scene.entities.size(); ++i)
            if (is_external(scene.entities[i]) && is_kept(scene.entities[i]))
                if (const Scene* external = load(scene.entities[i], path))
                    import(*external, scene, i, materials);
        std::ranges::stable_sort(scene.brushes, {}, &Brush::entity);  // back in file order, which settles overlaps
        open_.pop_back();
    }

private:
    bool is_kept(const Entity& entity) const { return keep_omitted_ || !entity.omitted; }

    /// Compilers look in the folder that they are run from, which is usually the outermost map's.
    std::optional<File> find(std::string_view name, std::string_view named_in) {
        if (!name.starts_with('/'))
            for (const std::string_view folder : {folder_of(named_in), folder_of(open_.front())})
                if (const auto file = context_.read_file(concat(folder, name)))
                    return file;
        return context_.read_file(name);
    }

    const Scene* load(const Entity& entity, std::string_view named_in) {
        const Property* key = find_property(entity, "_external_map");
        const std::string_view name = key != nullptr ? trimmed(key->value) : "";
        if (name.empty()) {
            context_.warn(entity.origin, "missing-external-map",
                          "this misc_external_map has no _external_map; skipped");
            return nullptr;
        }
        const std::optional<File> file = find(name, named_in);
        if (!file) {
            context_.warn(key->origin, "missing-external-map",
                          concat("the map ", excerpt(name), " was not found; its brushes are missing"));
            return nullptr;
        }
        const std::string path = normal_path(file->path);
        if (const auto found = loaded_.find(path); found != loaded_.end())
            return &found->second;
        refuse_cycle(path, key->origin);
        Scene scene = read_level(*file, context_);
        count(scene, key->origin);
        expand(scene, file->path);
        return &loaded_.emplace(path, std::move(scene)).first->second;
    }

    void refuse_cycle(const std::string& path, SourcePos origin) const {
        if (auto first = std::ranges::find(open_, path); first != open_.end()) {
            std::string chain;
            for (; first != open_.end(); ++first)
                append(chain, file_name_of(*first), " -> ");
            throw Error(origin, "external-map-cycle",
                        concat("external maps form a cycle: ", chain, file_name_of(path), "; remove one link"));
        }
        if (open_.size() > max_external_depth)
            throw Error(origin, "map-limit",
                        concat("external maps are nested more than ", max_external_depth, " deep, which is the limit"));
    }

    /// A few small files can name one another a billion times, so every copy counts before it is made.
    void count(const Scene& scene, SourcePos origin) {
        const auto check = [&](std::size_t total, std::size_t limit, const char* what) {
            if (total > limit)
                throw Error(origin, "map-limit",
                            concat("external maps add more than ", limit, ' ', what, ", which is the limit"));
        };
        check(faces_ += face_count(scene), limits::faces, "faces");
        check(polygons_ += scene.mesh.polygons.size(), max_patch_polygons, "patch polygons");
    }

    void import(const Scene& external, Scene& scene, Index owner, MaterialTable& table) {
        Entity& entity = scene.entities[owner];
        count(external, entity.origin);
        const Placement placement = placement_of(entity, context_);
        const auto material_here = [&](Index material) {
            return table.index_of(external.materials[material].name, external.materials[material].origin);
        };
        for (const Brush& brush : external.brushes) {
            if (!is_kept(external.entities[brush.entity]))
                continue;
            Brush& copy = scene.brushes.emplace_back(brush);
            copy.entity = owner;
            for (BrushFace& face : copy.faces) {
                place(face, placement);
                face.material = material_here(face.material);
            }
        }
        for (const Polygon& polygon : external.mesh.polygons) {
            if (!is_kept(external.entities[polygon.entity]))
                continue;
            Polygon& copy = scene.mesh.polygons.emplace_back(polygon);
            copy.entity = owner;
            place(copy, placement);
            copy.material = material_here(copy.material);
        }

        const std::string_view class_name = trimmed(text_of(entity, "_external_map_classname"));
        entity.class_name = class_name.empty() ? "func_group" : class_name;
        std::erase_if(entity.properties, [](const Property& property) { return property.key == "origin"; });
    }

    Context& context_;
    bool keep_omitted_;
    std::vector<std::string> open_;        // the maps being expanded, outermost first
    std::map<std::string, Scene> loaded_;  // already expanded
    std::size_t faces_ = 0, polygons_ = 0;
};

}  // namespace

void expand_external_maps(Scene& scene, Context& context) {
    if (context.flag("map.expand_external") && std::ranges::any_of(scene.entities, is_external))
        Expander(context).expand(scene, context.input().path);
}

}  // namespace levelc::map
