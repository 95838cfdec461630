#include "framework/passes/materials/materials.hpp"

#include "framework/passes/common/names.hpp"

#include <levelc/image.hpp>

#include <numeric>
#include <unordered_map>

namespace levelc::passes {
namespace {

constexpr std::uint32_t common_period = 1024;  // every DS texture's size divides it

/// Visits the polygons of the mesh, and then those of the models.
template <class AnyScene, class Visit>
void each_polygon(AnyScene& scene, const Visit& visit) {
    for (auto& polygon : scene.mesh.polygons)
        visit(polygon);
    for (auto& model : scene.models)
        for (auto& polygon : model.polygons)
            visit(polygon);
}

/// A reader may use one name for surfaces that behave differently.
bool behave_alike(const Material& a, const Material& b) {
    return a.surface == b.surface && a.plain_name == b.plain_name && a.opacity == b.opacity &&
           a.two_sided == b.two_sided;
}

void renumber_materials(Scene& scene, std::span<const Index> new_index) {
    for (Brush& brush : scene.brushes)
        for (BrushFace& face : brush.faces)
            face.material = new_index[face.material];
    for (Hull& hull : scene.hulls)
        for (Index& material : hull.materials)
            material = new_index[material];
    each_polygon(scene, [&](Polygon& polygon) { polygon.material = new_index[polygon.material]; });
    for (Mesh& mesh : scene.debug_meshes)
        for (Polygon& polygon : mesh.polygons)
            polygon.material = new_index[polygon.material];
}

/// Of each material in use, or only of those that need it to count in texels.
void look_up_sizes(Scene& scene, bool all, const ImageLookup& images) {
    std::vector<char> wanted(scene.materials.size());
    for (const Brush& brush : scene.brushes)
        for (const BrushFace& face : brush.faces)
            if (all || face.projection.in_repeats)
                wanted[face.material] = 1;
    each_polygon(scene, [&](const Polygon& polygon) {
        if (all || polygon.in_repeats)
            wanted[polygon.material] = 1;
    });
    for (std::size_t i = 0; i < wanted.size(); ++i)
        if (wanted[i] && scene.materials[i].width == 0)
            measure_image(scene.materials[i], images);
}

void convert_repeats(Scene& scene, Diagnostics& diagnostics) {
    std::vector<char> noted(scene.materials.size());
    const auto size_of = [&](Index index, SourcePos origin) {
        const Material& material = scene.materials[index];
        if (material.width != 0)
            return Vec2{static_cast<double>(material.width), static_cast<double>(material.height)};
        if (material.surface.drawn && !std::exchange(noted[index], 1))
            diagnostics.note(
                origin, "assumed-size",
                concat("no image gives the size of ", excerpt(material.name), "; assuming 64 by 64 (see --textures)"));
        return Vec2{assumed_size, assumed_size};
    };
    const auto stretch = [](TextureAxis& axis, double size) {
        axis.direction = axis.direction * size;
        axis.offset *= size;
    };
    for (Brush& brush : scene.brushes) {
        for (BrushFace& face : brush.faces) {
            if (!face.projection.in_repeats)
                continue;
            const Vec2 size = size_of(face.material, face.origin);
            stretch(face.projection.u, size.x);
            stretch(face.projection.v, size.y);
            face.projection.in_repeats = false;
        }
    }
    each_polygon(scene, [&](Polygon& polygon) {
        if (!std::exchange(polygon.in_repeats, false))
            return;
        const Vec2 size = size_of(polygon.material, polygon.origin);
        for (Corner& corner : polygon.corners)
            corner.texel = {corner.texel.x * size.x, corner.texel.y * size.y};
    });
}

/// A .lun needs no image, so none is searched for its size alone unless the user said where images are. Otherwise only
/// a size that is known anyway, and does not divide the common period, shapes the mesh.
bool shifts_by_image(const MaterialOptions& options) { return options.shift_by_image && options.has_paths; }

}  // namespace

std::vector<char> materials_in_use(const Scene& scene) {
    std::vector<char> used(scene.materials.size());
    for (const Brush& brush : scene.brushes)
        for (const BrushFace& face : brush.faces)
            used[face.material] = 1;
    each_polygon(scene, [&](const Polygon& polygon) { used[polygon.material] = 1; });
    return used;
}

std::vector<char> materials_drawn(const Scene& scene) {
    std::vector<char> drawn(scene.materials.size());
    each_polygon(scene,
                 [&](const Polygon& polygon) { drawn[polygon.material] = drawn[polygon.material] || polygon.drawn; });
    return drawn;
}

void measure_image(Material& material, const ImageLookup& images) {
    const ImageSize size =
        material.image ? size_of(*material.image) : find_image(material, images.size).value_or(ImageSize{});
    material.width = size.width;
    material.height = size.height;
}

void unify_materials(Scene& scene, bool fold_case) {
    std::unordered_multimap<std::string, Index> known;
    std::vector<Index> first(scene.materials.size());
    bool repeats = false;
    for (Index i = 0; i < first.size(); ++i) {
        const Material& material = scene.materials[i];
        std::string key = fold_case ? folded(material.name) : material.name;
        first[i] = i;
        for (auto [same, end] = known.equal_range(key); same != end; ++same)
            if (behave_alike(scene.materials[same->second], material))
                first[i] = same->second;
        if (first[i] == i)
            known.emplace(std::move(key), i);
        else
            repeats = true;
    }
    if (repeats)
        renumber_materials(scene, first);
}

void measure_materials(Scene& scene, const MaterialOptions& options, bool needs_images, const ImageLookup& images,
                       Diagnostics& diagnostics) {
    look_up_sizes(scene, shifts_by_image(options) || needs_images, images);
    convert_repeats(scene, diagnostics);
}

std::vector<Vec2> texel_periods(const Scene& scene, const MaterialOptions& options, bool needs_images, double span) {
    if (!options.shift_by_image && !needs_images)
        return std::vector(scene.materials.size(), Vec2{common_period, common_period});
    const bool by_image = shifts_by_image(options);
    const auto period = [&](std::uint32_t size) -> double {
        // The engine's image may not be the one that happened to be found, so a move suits both where there is room.
        const std::uint32_t suits_both = std::lcm(std::max(size, 1U), common_period);
        return size == 0 || (!by_image && suits_both <= std::max(span - common_period, 1.0 * common_period))
                   ? suits_both
                   : size;
    };
    std::vector<Vec2> periods;
    periods.reserve(scene.materials.size());
    for (const Material& material : scene.materials)
        periods.push_back({period(material.width), period(material.height)});
    return periods;
}

void order_materials(Scene& scene, std::span<const Value> order, TextureOrder rest, bool fold_case) {
    const auto key_of = [&](std::string_view name) { return fold_case ? folded(name) : std::string(name); };
    std::unordered_map<std::string, Index> placed;
    std::vector<Material> ordered;
    for (const Value& name : order)
        if (placed.emplace(key_of(name.text), static_cast<Index>(ordered.size())).second)
            ordered.push_back({.name = name.text, .origin = name.origin});
    std::vector<char> is_bare(ordered.size(), 1);  // listed, and not yet matched with a material

    std::vector<Index> new_index(scene.materials.size(), none);
    const auto place = [&](Index old) {
        if (new_index[old] != none)
            return;
        Material& material = scene.materials[old];
        const auto [slot, is_new] = placed.emplace(key_of(material.name), static_cast<Index>(ordered.size()));
        new_index[old] = slot->second;
        if (is_new) {
            ordered.push_back(std::move(material));
        } else if (slot->second < is_bare.size() && std::exchange(is_bare[slot->second], 0)) {
            material.name = std::move(ordered[slot->second].name);  // the engine knows the profile's spelling
            ordered[slot->second] = std::move(material);
        }
    };
    for (Index old = 0; rest == TextureOrder::as_read && old < new_index.size(); ++old)
        place(old);
    each_polygon(scene, [&](const Polygon& polygon) { place(polygon.material); });
    scene.texture_count = static_cast<Index>(ordered.size());
    for (Index old = 0; old < new_index.size(); ++old)
        place(old);
    scene.materials = std::move(ordered);
    renumber_materials(scene, new_index);
}

}  // namespace levelc::passes
