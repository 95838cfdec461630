#include "plugins/tables/json/writer.hpp"

#include "plugins/tables/rows/records.hpp"

#include <levelc/json.hpp>

namespace levelc::json {
namespace {

constexpr int format_version = 1;

void write_index(JsonWriter& json, std::string_view key, Index index) {
    json.key(key).raw(index == none ? "null" : concat(index));
}

void write_bounds(JsonWriter& json, const Box& box) {
    if (is_empty(box))
        json.key("bounds").raw("null");
    else
        json.key("bounds").open('{').field("min", box.min).field("max", box.max).close();
}

void write_textures(JsonWriter& json, const Scene& scene) {
    json.key("textures").open('[');
    for (const Material& material : std::span(scene.materials).first(scene.texture_count)) {
        json.open('{').field("name", material.name).field("look", tables::name_of(material.surface.look));
        json.field("drawn", material.surface.drawn);
        if (material.width > 0)
            json.field("width", material.width).field("height", material.height);
        if (material.surface.contents == Contents::liquid)
            json.field("liquid", tables::name_of(material.surface.liquid));
        if (material.opacity < 1)
            json.field("opacity", material.opacity);
        json.close();
    }
    json.close();
}

void write_record(JsonWriter& json, const Scene& scene, const Record& record, tables::HullTable::Range hulls,
                  tables::KeyTable& keys) {
    const Entity& entity = scene.entities[record.entity];
    json.open('{').field("class", base_class(entity)).field("type", record.type).field("position", record.position);
    json.field("angle", record.angle).field("forward", tables::forward_in(scene, entity));
    if (entity.pivot)
        json.field("pivot", *entity.pivot);
    else
        json.key("pivot").raw("null");
    json.key("params").raw(record.unfit ? "null" : concat('[', record.params[0], ", ", record.params[1], ']'));
    write_index(json, "target", record.target);
    json.field("first_face", record.first_triangle).field("face_count", record.triangle_count);
    json.field("first_brush", hulls.first).field("brush_count", hulls.count);
    write_bounds(json, record.bounds);
    json.key("keys").open('{');
    for (const Property& property : keys.keys_of(entity))
        json.field(property.key, property.value);
    json.close().close();
}

void write_hull(JsonWriter& json, const Hull& hull, Index owner) {
    write_index(json.open('{'), "owner", owner);
    json.field("contents", tables::name_of(hull.contents));
    if (hull.contents == Contents::liquid)
        json.field("liquid", tables::name_of(hull.liquid));
    write_bounds(json, hull.bounds);
    json.key("planes").open('[');
    for (const auto& [normal, distance] : hull.planes)
        json.open('[').value(normal.x).value(normal.y).value(normal.z).value(distance).close();
    json.close().key("corners").open('[');
    for (const Vec3& corner : hull.corners)
        json.value(corner);
    json.close().close();
}

void write_level(JsonWriter& json, const Scene& scene, tables::KeyTable keys) {
    const tables::HullTable hulls = tables::hull_table(scene);
    json.field("up", scene.up == UpAxis::y ? "y" : "z").field("scale", scene.scale);
    write_textures(json, scene);
    json.key("entities").open('[');
    for (std::size_t i = 0; i < scene.records.size(); ++i)
        write_record(json, scene, scene.records[i], hulls.of_record[i], keys);
    json.close().key("brushes").open('[');
    for (const auto& [hull, owner] : hulls.rows)
        write_hull(json, *hull, owner);
    json.close();
}

/// Such formats repeat a key to make a list, so a repeated key gets an array.
void write_repeatable_keys(JsonWriter& json, const Entity& entity) {
    std::unordered_map<std::string, std::vector<std::string_view>> values;
    for (const Property& property : entity.properties)
        values[to_utf8(property.key)].push_back(property.value);
    json.key("keys").open('{');
    for (const Property& property : entity.properties) {
        const std::vector<std::string_view> all = std::exchange(values[to_utf8(property.key)], {});
        if (all.size() == 1) {
            json.field(property.key, all.front());
        } else if (!all.empty()) {
            json.key(property.key).open('[');
            for (const std::string_view value : all)
                json.value(value);
            json.close();
        }
    }
    json.close();
}

void write_entities_as_read(JsonWriter& json, const Scene& scene) {
    json.key("entities").open('[');
    for (const Entity& entity : scene.entities) {
        write_index(json.open('{').field("class", entity.class_name), "parent", entity.parent);
        write_repeatable_keys(json, entity);
        json.close();
    }
    json.close();
}

}  // namespace

void adjust_needs(Needs& needs, const Scene& scene, Context& /*context*/) {
    needs.polygons = needs.triangles = needs.hulls = scene.kind == "level";
}

void write(const Scene& scene, WriteContext& context) {
    JsonWriter json(2);
    json.open('{').field("format", "levelc").field("version", format_version).field("kind", scene.kind);
    if (scene.kind == "level")
        write_level(json, scene, {scene, context});
    else
        write_entities_as_read(json, scene);
    context.write(json.close().text() + '\n');
}

}  // namespace levelc::json
