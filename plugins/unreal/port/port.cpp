#include "plugins/unreal/port/port.hpp"

#include "plugins/unreal/port/quake_keys.hpp"

#include <levelc/entity.hpp>

namespace levelc::unreal {

Vec3 location_of(const Actor& actor, Diagnostics& diagnostics) {
    const Vec3 location = parse_triple(text_of(actor, "Location"));
    if (is_in_range(location))
        return mirrored(location);
    diagnostics.warn(
        find(actor, "Location")->origin, "bad-location",
        concat("the Location of ", excerpt(actor.name), " is not three numbers within the world; taken as 0 0 0"));
    return {};
}

Entity entity_for(const Actor& actor, std::string_view class_name) {
    return {.class_name = safe_text(class_name), .origin = actor.origin};
}

void set_origin(Entity& entity, const Vec3& point, const Port& port) {
    set_property(entity, "origin", rounded_text(point * port.builder.scale));
    if (port.terrain.is_rock(point))
        set_property(entity, "_nofill", "1");
}

void set_link_keys(Entity& entity, const Actor& actor, const Port& port) {
    set_text(entity, "targetname", port.links.name_of(actor));
    set_text(entity, "target", port.links.target_of(text_of(actor, "Event")));
}

void add_tool_box(Builder& builder, Index entity, const Box& box, std::string_view tool) {
    const csg::ConvexBrush brush = csg::bare_brush(geometry::box_polyhedron(box));
    builder.add_brushes(std::span(&brush, 1), entity, builder.textures.tool(tool),
                        builder.scene.entities[entity].origin);
}

}  // namespace levelc::unreal
