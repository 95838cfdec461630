#include "plugins/ds/lun/read.hpp"

#include <levelc/entity.hpp>

namespace levelc::lun {
namespace {

Vec3 point_of(const Position& position) {
    return {position[0] / position_one, position[1] / position_one, position[2] / position_one};
}

levelc::Entity scene_entity(const Entity& entity, SourcePos origin) {
    return {.class_name = concat("entity;", unsigned{entity.type}),
            .properties = {{"origin", to_text(point_of(entity.position)), origin},
                           {"angle", concat(entity.angle), origin},
                           {"param1", concat(entity.params[0]), origin},
                           {"param2", concat(entity.params[1]), origin}},
            .origin = origin};
}

}  // namespace

Scene read_scene(const File& file, Context&) {
    const Level level = decode(file.bytes, file.id);
    const Offsets at = offsets_of(level);
    Scene scene{.mesh = {.compiled = true}};
    for (const std::string& name : level.textures)
        scene.materials.push_back(
            {.name = name, .origin = at_offset(file.id, at.textures + scene.materials.size() * name_size)});
    for (const Entity& entity : level.entities)
        scene.entities.push_back(
            scene_entity(entity, at_offset(file.id, at.entities + scene.entities.size() * entity_size)));
    if (scene.entities.empty() && !level.faces.empty())
        scene.entities.push_back({.class_name = "worldspawn", .origin = {.file = file.id}});

    for (const Face& face : level.faces) {
        Polygon polygon{.material = face.texture,
                        .origin = at_offset(file.id, at.faces + scene.mesh.polygons.size() * face_size)};
        for (std::size_t i = 0; i < 3; ++i)
            polygon.corners.push_back(
                {point_of(level.vertices[face.vertices[i]]), {face.u[i] / texel_one, face.v[i] / texel_one}});
        scene.mesh.polygons.push_back(std::move(polygon));
    }
    return scene;
}

std::string describe(const Scene&, Context& context) {
    const Level level = decode(context.input().bytes, context.input().id);
    std::string text = concat("version: ", version, "\nvertices: ", level.vertices.size(), '\n');
    for (std::size_t i = 0; i < level.textures.size(); ++i)
        append(text, "texture ", i, ": ", level.textures[i], '\n');
    for (std::size_t i = 0; i < level.entities.size(); ++i) {
        const Entity& entity = level.entities[i];
        append(text, "entity ", i, ": type ", unsigned{entity.type}, " at ", to_text(point_of(entity.position)),
               ", angle ", entity.angle, ", parameters ", entity.params[0], ' ', entity.params[1], '\n');
    }
    return text;
}

}  // namespace levelc::lun
