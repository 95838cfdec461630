#include "plugins/quake/bsp/surfaces.hpp"

#include "plugins/quake/bsp/materials.hpp"
#include "plugins/quake/bsp/pages.hpp"
#include "plugins/quake/map/tessellate.hpp"

#include <levelc/geometry/tolerances.hpp>

namespace levelc::bsp {
namespace {

/// What a shader's script adds to the flags in the file.
struct Script {
    bool is_unlit = false, is_two_sided = false;
    std::string page{};  // the image that is its lightmap, if it names one
};

/// One surface on its way into the Scene.
struct Drawing {
    const DrawSurface& surface;
    const Instance& instance;
    std::span<const Vertex> vertices;
    const Script& script;
    Index lightmap;
    bool is_unlit;
};

std::vector<Script> scripts_of(const Source& source, std::span<Material> materials, Context& context) {
    std::vector<std::string_view> names(source.level.textures.size());
    for (const DrawSurface& surface : source.level.surfaces)
        if (surface.kind != SurfaceKind::flare)
            names[surface.texture] = materials[surface.texture].name;
    const std::vector<TextureFacts> facts = context.texture_facts(names);
    std::vector<Script> scripts(names.size());
    for (std::size_t i = 0; i < scripts.size(); ++i) {
        const std::vector<std::string>& images = facts[i].images;
        scripts[i].is_unlit = std::ranges::count(facts[i].words, "stages unlit") > 0;
        scripts[i].is_two_sided = std::ranges::count(facts[i].words, "cull none") > 0;
        const auto page = std::ranges::find_if(images, Pages::is_page);
        if (page == images.end())
            continue;
        scripts[i].page = *page;
        // The search by the shader's name would take the lightmap for its picture.
        const auto picture = std::ranges::find_if(images, [&](const std::string& image) {
            return !Pages::is_page(image) && !equal_ignoring_case(image, names[i]);
        });
        if (picture != images.end())
            materials[i].image_name = *picture;
    }
    return scripts;
}

void add_lit_triangle(const Drawing& drawing, const std::array<Vertex, 3>& vertices, Lighting& light) {
    LitFace face{.lightmap = drawing.lightmap, .entity = drawing.instance.entity};
    face.corners.reserve(vertices.size());
    for (const Vertex& vertex : vertices) {
        LitCorner& corner = face.corners.emplace_back(LitCorner{vertex.position + drawing.instance.offset});
        if (drawing.lightmap != none) {
            const Lightmap& page = light.lightmaps[drawing.lightmap];
            corner.texel = {vertex.in_lightmap.x * page.width, vertex.in_lightmap.y * page.height};
        } else if (!drawing.is_unlit) {
            const Color& color = vertex.color;
            corner.factor = Vec3{1.0 * color.red, 1.0 * color.green, 1.0 * color.blue} / neutral_quake3_light;
        }
    }
    light.faces.push_back(face);
    if (drawing.script.is_two_sided) {
        std::ranges::reverse(face.corners);
        light.faces.push_back(std::move(face));
    }
}

/// The plane that all of a surface's vertices lie on, but for rounding.
std::optional<Plane> plane_of(const Drawing& drawing) {
    if (drawing.surface.kind != SurfaceKind::planar || drawing.surface.normal == Vec3{})
        return std::nullopt;
    double low = Box::far, high = -Box::far;
    for (const Vertex& vertex : drawing.vertices) {
        low = std::min(low, dot(vertex.position, drawing.surface.normal));
        high = std::max(high, dot(vertex.position, drawing.surface.normal));
    }
    if (high - low > geometry::tolerance::seam)
        return std::nullopt;
    return Plane{drawing.surface.normal + Vec3{}, (low + high) / 2};
}

void add_triangles(const Drawing& drawing, const Source& source, Scene& scene) {
    constexpr double least_twice_area = 1e-4, least_flat_cosine = 0.999;
    const std::span<const Index> indices = part_of(source.level.indices, drawing.surface.indices);
    source.elements.spend(indices.size());
    source.steps.spend(drawing.vertices.size());
    const std::optional<Plane> plane = plane_of(drawing);
    const auto whole = static_cast<Index>(scene.mesh.polygons.size());
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        std::array vertices{drawing.vertices[indices[i]], drawing.vertices[indices[i + 2]],
                            drawing.vertices[indices[i + 1]]};
        const Vec3 across =
            cross(vertices[1].position - vertices[0].position, vertices[2].position - vertices[0].position);
        if (length(across) < least_twice_area)
            continue;
        Polygon polygon{.normal = normalized(across),
                        .material = drawing.surface.texture,
                        .entity = drawing.instance.entity,
                        .in_repeats = true,
                        .origin = drawing.surface.origin};
        if (plane && dot(polygon.normal, plane->normal) > least_flat_cosine) {
            polygon.normal = plane->normal;
            polygon.whole = whole;
            for (Vertex& vertex : vertices)
                vertex.position = vertex.position - plane->normal * height_above(*plane, vertex.position);
        } else {
            polygon.smooth = std::ranges::any_of(
                vertices, [&](const Vertex& vertex) { return dot(vertex.normal, polygon.normal) < least_flat_cosine; });
        }
        for (const Vertex& vertex : vertices)
            polygon.corners.push_back({vertex.position + drawing.instance.offset, vertex.repeats});
        scene.mesh.polygons.push_back(std::move(polygon));
        add_lit_triangle(drawing, vertices, scene.light);
    }
}

/// The light of the patch at one corner of its grid.
Vertex patch_vertex(const Drawing& drawing, const map::PatchGrid& grid, std::size_t row, std::size_t column) {
    const auto weights = [](double t) { return std::array{(1 - t) * (1 - t), 2 * t * (1 - t), t * t}; };
    const map::PatchStop along = grid.rows[row], across = grid.columns[column];
    Vertex vertex{.position = grid.corners[row * grid.columns.size() + column].position - drawing.instance.offset};
    Vec3 color;
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
            const Vertex& control =
                drawing.vertices[(2 * across.block + j) * drawing.surface.width + 2 * along.block + i];
            const double weight = weights(along.t)[i] * weights(across.t)[j];
            vertex.in_lightmap = vertex.in_lightmap + control.in_lightmap * weight;
            color += Vec3{1.0 * control.color.red, 1.0 * control.color.green, 1.0 * control.color.blue} * weight;
        }
    }
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    vertex.color = {byte(color.x), byte(color.y), byte(color.z)};
    return vertex;
}

void add_patch(const Drawing& drawing, const Source& source, double tolerance, Scene& scene) {
    const DrawSurface& surface = drawing.surface;
    source.steps.spend(std::size_t{64} * surface.width * surface.height);
    map::Patch patch{
        .width = surface.width, .height = surface.height, .entity = drawing.instance.entity, .origin = surface.origin};
    for (Index along = 0; along < surface.width; ++along) {
        for (Index across = 0; across < surface.height; ++across) {
            const Vertex& control = drawing.vertices[across * surface.width + along];
            patch.points.push_back({control.position + drawing.instance.offset, control.repeats});
        }
    }
    const map::PatchGrid grid = map::grid_of(patch, tolerance, 0);
    source.elements.spend(6 * (grid.rows.size() - 1) * (grid.columns.size() - 1));
    const std::size_t first = scene.mesh.polygons.size();
    map::add_polygons(patch, grid, surface.texture, scene.mesh.polygons);
    for (Polygon& polygon : std::span(scene.mesh.polygons).subspan(first)) {
        polygon.smooth = true;
        polygon.collides = scene.materials[surface.texture].surface.collides;
    }
    for (std::size_t row = 1; row < grid.rows.size(); ++row) {
        for (std::size_t column = 1; column < grid.columns.size(); ++column) {
            const Vertex first_corner = patch_vertex(drawing, grid, row - 1, column - 1);
            const Vertex opposite = patch_vertex(drawing, grid, row, column);
            add_lit_triangle(drawing, {first_corner, patch_vertex(drawing, grid, row, column - 1), opposite},
                             scene.light);
            add_lit_triangle(drawing, {first_corner, opposite, patch_vertex(drawing, grid, row - 1, column)},
                             scene.light);
        }
    }
}

/// A level that was never lit has no page, and all of its vertices are white, or all black.
bool is_without_light(const Level& level, const Lighting& light) {
    const auto is_shaded = [&](const Vertex& vertex) { return vertex.color != level.vertices.front().color; };
    return light.lightmaps.empty() && std::ranges::none_of(level.vertices, is_shaded);
}

}  // namespace

void add_surfaces(const Source& source, Scene& scene, Context& context) {
    const Level& level = source.level;
    const std::vector<Script> scripts = scripts_of(source, scene.materials, context);
    const double tolerance = context.number("map.patch_tolerance");
    Pages pages(source, scene.light.lightmaps, context);
    for (const Instance& instance : source.instances) {
        source.steps.spend(std::size_t{16} * instance.model->faces.count);
        for (const DrawSurface& surface : part_of(level.surfaces, instance.model->faces)) {
            if (surface.kind == SurfaceKind::flare)
                continue;
            const Script& script = scripts[surface.texture];
            const bool is_sky = (level.textures[surface.texture].surface & quake3::sky) != 0;
            const Index lightmap = !script.page.empty() ? pages.named(script.page, surface.origin)
                                   : surface.lightmap != none && !script.is_unlit ? pages.numbered(surface)
                                                                                  : none;
            const Drawing drawing{surface, instance, part_of(level.vertices, surface.vertices),
                                  script,  lightmap, is_sky || (script.is_unlit && script.page.empty())};
            if (surface.kind == SurfaceKind::patch)
                add_patch(drawing, source, tolerance, scene);
            else
                add_triangles(drawing, source, scene);
        }
    }
    if (is_without_light(level, scene.light))
        scene.light = {};
}

}  // namespace levelc::bsp
