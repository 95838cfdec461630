#include "plugins/ds/html/places.hpp"

#include <levelc/entity.hpp>

namespace levelc::html {

Places::Places(const Layers& layers, const Scene& scene) : entities_(scene.entities.size()) {
    std::vector<Box> brushes(scene.brushes.size());
    // A compiled polygon may reach far beyond its brush, so it only places what the brushes' own faces have not.
    for (const Mesh* mesh : {&layers.sources, &layers.entities, &layers.collision, &layers.level, &layers.tools}) {
        const bool is_compiled = mesh == &layers.level || mesh == &layers.tools;
        for (const Polygon& polygon : mesh->polygons) {
            Box bounds;
            for (const Corner& corner : polygon.corners)
                extend(bounds, map_point(corner.position, scene));
            if (is_compiled && polygon.brush != none && !is_empty(brushes[polygon.brush]))
                continue;
            if (polygon.brush != none)
                extend(brushes[polygon.brush], bounds);
            extend(entities_[polygon.entity].bounds, bounds);
            if (polygon.material != none && polygon.origin != scene.entities[polygon.entity].origin)
                faces_.try_emplace(line_of(polygon.origin), Place{bounds, map_direction(polygon.normal, scene)});
        }
    }
    for (std::size_t i = 0; i < scene.brushes.size(); ++i) {
        // A brush that is no solid has no faces, but editors write points that lie on or near them.
        if (is_empty(brushes[i]))
            for (const BrushFace& face : scene.brushes[i].faces)
                extend(brushes[i], map_point(face.points[0], scene));
        blocks_.try_emplace(line_of(scene.brushes[i].origin), Place{brushes[i]});
    }
    for (std::size_t i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        blocks_.try_emplace(line_of(entity.origin), entity.role == Role::world ? Place{} : entities_[i]);
    }
}

Place Places::of_source(const SourcePos& position) const {
    if (position.line == 0 && position.offset == none)
        return {};
    if (const auto face = faces_.find(line_of(position)); face != faces_.end())
        return face->second;
    const auto after = blocks_.upper_bound(line_of(position));
    if (after == blocks_.begin())
        return {};
    const auto& [start, place] = *std::prev(after);
    // A binary file has tables between its objects, so there only the very offset counts.
    const bool holds = position.line > 0 ? std::get<0>(start) == position.file : start == line_of(position);
    return holds ? place : Place{};
}

}  // namespace levelc::html
