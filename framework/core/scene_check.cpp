#include "framework/core/scene_check.hpp"

#include <levelc/image.hpp>
#include <levelc/parallel.hpp>
#include <levelc/text.hpp>

namespace levelc::core {
namespace {

struct SceneFault {
    std::string text;
};

/// The item under inspection, such as "brush" 3.
struct Item {
    std::string_view kind;
    std::size_t number;

    void require(bool holds, std::string_view otherwise) const {
        if (!holds)
            throw SceneFault{concat(kind, ' ', number, ' ', otherwise)};
    }

    void require_index(std::string_view what, std::size_t index, std::size_t count) const {
        if (index >= count)
            throw SceneFault{concat(kind, ' ', number, " refers to ", what, ' ', index, ", of ", count)};
    }

    void allow_index(std::string_view what, Index index, std::size_t count) const {
        if (index != none)
            require_index(what, index, count);
    }

    void require_finite(const Vec3& v) const {
        require(std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z), "has a number that is not finite");
    }
};

template <class Element, class Check>
void check_each(std::string_view kind, const std::vector<Element>& elements, const Check& check) {
    for (std::size_t i = 0; i < elements.size(); ++i)
        check(elements[i], Item{kind, i});
}

void check_entities(const Scene& scene) {
    check_each("entity", scene.entities, [&](const Entity& entity, Item item) {
        item.allow_index("parent", entity.parent, scene.entities.size());
        item.allow_index("record", entity.record, scene.records.size());
        item.require_finite(entity.pivot.value_or(Vec3{}));
    });
    // Each walk to the root stops where an earlier one has been.
    std::vector<std::size_t> first_walk(scene.entities.size(), none);
    check_each("entity", scene.entities, [&](const Entity& /*entity*/, Item item) {
        std::size_t at = item.number;
        for (; at != none && first_walk[at] == none; at = scene.entities[at].parent)
            first_walk[at] = item.number;
        item.require(at == none || first_walk[at] != item.number, "has a loop among its parents");
    });
}

void check_mesh(const Mesh& mesh, const Scene& scene) {
    check_each("polygon", mesh.polygons, [&](const Polygon& polygon, Item item) {
        item.require(polygon.corners.size() >= 3, "has fewer than three corners");
        item.require_index("material", polygon.material, scene.materials.size());
        item.require_index("entity", polygon.entity, scene.entities.size());
        item.allow_index("brush", polygon.brush, scene.brushes.size());
        item.allow_index("cell", polygon.cell, scene.cells.size());
        item.allow_index("prop", polygon.prop, scene.props.size());
        item.allow_index("lit face", polygon.lit_face, scene.light.faces.size());
        item.require(polygon.opacity >= 0 && polygon.opacity <= 1, "has an opacity outside 0 to 1");
        item.require_finite(polygon.normal);
        for (const Corner& corner : polygon.corners) {
            item.require_finite(corner.position);
            item.require_finite({corner.texel.x, corner.texel.y, 0});
            if (!mesh.clips.empty() && !mesh.clips[0].frames.empty())
                item.allow_index("point", corner.point, mesh.clips[0].frames[0].size());
        }
    });
    check_each("clip", mesh.clips, [&](const Clip& clip, Item item) {
        item.require(!clip.frames.empty() && clip.rate >= 0.01 && clip.rate <= 1000,
                     "has no frame, or a rate outside 0.01 to 1000");
        for (const std::vector<Vec3>& frame : clip.frames) {
            item.require(frame.size() == mesh.clips[0].frames[0].size(), "has a frame with another number of points");
            for (const Vec3& point : frame)
                item.require_finite(point);
        }
    });
    check_each("triangle", mesh.triangles, [&](const Triangle& triangle, Item item) {
        item.require_index("polygon", triangle.polygon, mesh.polygons.size());
        for (const Index corner : triangle.corners)
            item.require_index("corner", corner, mesh.polygons[triangle.polygon].corners.size());
    });
}

void check_light(const Scene& scene) {
    check_each("lightmap", scene.light.lightmaps, [](const Lightmap& lightmap, Item item) {
        item.require(!lightmap.rgb.empty() && lightmap.rgb.size() == std::size_t{3} * lightmap.width * lightmap.height,
                     "has texels that do not match its size");
        item.require(std::ranges::all_of(lightmap.rgb, [](float value) { return value >= 0 && value <= 1e9F; }),
                     "has a factor outside 0 to 1e9");
    });
    check_each("lit face", scene.light.faces, [&](const LitFace& face, Item item) {
        item.require(face.corners.size() >= 3, "has fewer than three corners");
        item.require_index("entity", face.entity, scene.entities.size());
        item.allow_index("lightmap", face.lightmap, scene.light.lightmaps.size());
        for (const auto& [position, texel, factor, highlight] : face.corners)
            for (const Vec3& numbers : {position, Vec3{texel.x, texel.y, 0}, factor, highlight})
                item.require_finite(numbers);
    });
}

void check_derived(const Scene& scene) {
    if (scene.texture_count > scene.materials.size())
        throw SceneFault{"texture_count is more than the number of materials"};
    check_each("record", scene.records, [&](const Record& record, Item item) {
        item.require_index("entity", record.entity, scene.entities.size());
        item.allow_index("record", record.target, scene.records.size());
        item.allow_index("model", record.model, scene.models.size());
        item.require(std::size_t{record.first_triangle} + record.triangle_count <= scene.mesh.triangles.size(),
                     "has triangles beyond the mesh");
    });
    check_each("prop", scene.props, [&](const PlacedModel& prop, Item item) {
        item.require_index("entity", prop.entity, scene.entities.size());
        item.require_index("model", prop.model, scene.models.size());
    });
    check_each("hull", scene.hulls, [&](const Hull& hull, Item item) {
        item.require_index("entity", hull.entity, scene.entities.size());
        item.allow_index("brush", hull.brush, scene.brushes.size());
        item.require(hull.materials.empty() || hull.materials.size() == hull.planes.size(),
                     "has another number of materials than planes");
        for (const Index material : hull.materials)
            item.require_index("material", material, scene.materials.size());
    });
    check_each("cell", scene.cells, [&](const Cell& cell, Item item) {
        for (const Index seen : cell.visible)
            item.require_index("cell", seen, scene.cells.size());
    });
    check_each("cell node", scene.cell_tree, [&](const CellNode& node, Item item) {
        item.allow_index("node", node.front, scene.cell_tree.size());
        item.allow_index("node", node.back, scene.cell_tree.size());
        item.allow_index("cell", node.cell, scene.cells.size());
    });
}

}  // namespace

std::string find_scene_fault(const Scene& scene, unsigned jobs) {
    try {
        check_entities(scene);
        check_each("material", scene.materials, [](const Material& material, Item item) {
            const Image* const image = material.image.get();
            if (image == nullptr || (image->rgba.empty() && !file_of(*image).empty()))
                return;
            item.require(image->rgba.size() == std::size_t{4} * image->width * image->height,
                         "has an image whose pixels do not match its size");
        });
        parallel_for(scene.brushes.size(), jobs, 1024, [&](std::size_t i) {
            const Brush& brush = scene.brushes[i];
            const Item item{"brush", i};
            item.require_index("entity", brush.entity, scene.entities.size());
            for (const BrushFace& face : brush.faces) {
                item.require_index("material", face.material, scene.materials.size());
                for (const Vec3& point : face.points)
                    item.require_finite(point);
            }
        });
        check_mesh(scene.mesh, scene);
        for (const Mesh& mesh : scene.debug_meshes)
            check_mesh(mesh, scene);
        for (const Mesh& mesh : scene.models)
            check_mesh(mesh, scene);
        check_light(scene);
        check_derived(scene);
    } catch (SceneFault& fault) {
        return std::move(fault.text);
    }
    return "";
}

}  // namespace levelc::core
