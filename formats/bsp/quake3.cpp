// Quake 3's levels keep what is drawn apart from what is collided with: surfaces of vertices, and brushes.
#include "formats/bsp/parts.hpp"

#include <numeric>

namespace levelc::bsp {
namespace {

Vertex take_vertex(Fields& fields) {
    Vertex vertex{.position = fields.point()};
    vertex.repeats = {fields.lenient_number(), fields.lenient_number()};
    vertex.in_lightmap = {fields.lenient_number(), fields.lenient_number()};
    vertex.normal = fields.lenient_vector();
    vertex.color = {fields.get<std::uint8_t>(), fields.get<std::uint8_t>(), fields.get<std::uint8_t>()};
    return vertex;
}

void check_patch(const DrawSurface& patch) {
    const auto is_side = [](Index side) { return side >= 3 && side <= limits::patch_side && side % 2 == 1; };
    if (!is_side(patch.width) || !is_side(patch.height) || patch.width * patch.height > patch.vertices.count)
        throw Error(patch.origin, "bad-patch",
                    concat("this patch is ", patch.width, " by ", patch.height, " with ", patch.vertices.count,
                           " vertices; each side must be odd, from 3 to ", limits::patch_side));
}

void check_triangles(const DrawSurface& surface, const Level& level) {
    if (surface.indices.count % 3 != 0)
        throw Error(surface.origin, "bad-index",
                    concat("this surface has ", surface.indices.count, " indices, which are not whole triangles"));
    for (const Index index : part_of(level.indices, surface.indices))
        if (index >= surface.vertices.count)
            throw Error(surface.origin, "bad-index",
                        concat("this surface names its vertex ", index, ", and has ", surface.vertices.count));
}

DrawSurface take_surface(Fields& fields, const Level& level) {
    constexpr std::size_t kinds = 5;
    DrawSurface surface{.origin = fields.position()};
    surface.texture = fields.index(level.textures.size(), "shader");
    fields.take(4);  // its fog
    if (const Index kind = fields.index(kinds, "kind of surface"); kind != 0)
        surface.kind = static_cast<SurfaceKind>(kind);
    if (surface.kind == SurfaceKind::flare)
        return surface;
    surface.vertices = fields.range(level.vertices.size(), "vertex");
    surface.indices = fields.range(level.indices.size(), "index");
    const auto lightmap = fields.get<std::int32_t>();
    surface.lightmap = lightmap < 0 ? none : static_cast<Index>(lightmap);
    fields.take(52);  // where its lightmap lies in the page and in space
    surface.normal = normalized(fields.lenient_vector());
    surface.width = fields.get<Index>();
    surface.height = fields.get<Index>();
    return surface;
}

void read_surfaces(const Lump& lump, Level& level) {
    std::size_t indices = 0;
    level.surfaces = read_records(lump, 104, "surfaces", [&](Fields& fields) {
        const DrawSurface surface = take_surface(fields, level);
        require_within(indices += surface.indices.count, limits::indices, "indices", surface.origin);
        if (surface.kind == SurfaceKind::patch)
            check_patch(surface);
        else
            check_triangles(surface, level);
        return surface;
    });
}

void read_quake3_brushes(const Lump& brushes, const Lump& sides, std::span<const Plane> planes, Level& level) {
    level.sides = read_records(sides, 8, "sides of brushes", [&](Fields& fields) {
        return Side{take_plane(fields, planes), fields.index(level.textures.size(), "shader")};
    });
    level.brushes = read_records(brushes, 12, "brushes", [&](Fields& fields) {
        const SourcePos origin = fields.position();
        return ConvexVolume{fields.range(level.sides.size(), "side of a brush"),
                            level.textures[fields.index(level.textures.size(), "shader")].contents, origin};
    });
}

}  // namespace

void read_quake3(std::span<const Lump> lumps, Level& level) {
    const Lump &shaders = lumps[1], &nodes = lumps[3], &leaves = lumps[4], &models = lumps[7], &pages = lumps[14];
    const auto take_shader = [](Fields& fields) {
        const SourcePos origin = fields.position();
        return Texture{fields.name(64), fields.get<std::uint32_t>(), fields.get<std::uint32_t>(), false, origin};
    };
    level.textures = read_records(shaders, 72, "shaders", take_shader, limits::textures);
    const std::vector<Plane> planes = read_planes(lumps[2], 16);
    read_leafy_nodes(nodes, 36, planes, leaves.count(48, "leaves"));  // only a damaged file is learnt from it
    read_quake3_brushes(lumps[8], lumps[9], planes, level);
    level.vertices = read_records(lumps[10], 44, "vertices", take_vertex);
    level.indices =
        read_records(lumps[11], 4, "indices", [](Fields& fields) { return fields.get<Index>(); }, limits::indices);
    read_surfaces(lumps[13], level);
    pages.count(std::size_t{3} * lightmap_page_side * lightmap_page_side, "lightmaps");
    level.light = pages.bytes();

    std::size_t brushes_of_models = 0;
    level.models = read_records(models, 40, "models", [&](Fields& fields) {
        Model model{.origin = fields.position()};
        model.bounds = {fields.lenient_vector(), fields.lenient_vector()};
        model.faces = fields.range(level.surfaces.size(), "surface");
        const Range brushes = fields.range(level.brushes.size(), "brush");
        require_within(brushes_of_models += brushes.count, limits::records, "brushes", model.origin);
        model.brushes.resize(brushes.count);
        std::iota(model.brushes.begin(), model.brushes.end(), brushes.first);
        return model;
    });
}

}  // namespace levelc::bsp
