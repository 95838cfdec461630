#include "plugins/unreal/port/triggers.hpp"

#include "plugins/unreal/csg/solids.hpp"
#include "plugins/unreal/port/quake_keys.hpp"

#include <levelc/entity.hpp>

namespace levelc::unreal {
namespace {

double radius_of(const Actor& actor) {
    return std::max(number_or(actor, "CollisionRadius", is_teleporter(actor) ? 18 : 40), 1.0);
}

/// The actor's collision cylinder becomes the box around it, since Quake only ever tests a trigger's bounds.
Index add_volume(Port& port, Entity entity, const Actor& actor, const Vec3& location) {
    const Vec3 half{radius_of(actor), radius_of(actor), std::max(number_or(actor, "CollisionHeight", 40), 1.0)};
    const Index index = port.builder.add_entity(std::move(entity));
    add_tool_box(port.builder, index, csg::whole_box({location - half, location + half}), "trigger");
    return index;
}

Index add_touch_trigger(Port& port, const Actor& actor, const Vec3& location) {
    const bool fires_once = has_value(actor, "bTriggerOnceOnly", "True");
    Entity entity = entity_for(actor, fires_once ? "trigger_once" : "trigger_multiple");
    set_link_keys(entity, actor, port);
    set_text(entity, "message", safe_text(text_of(actor, "Message")));
    // Unreal fires on the way in, but Quake all the time. A second's pause lets one pass without toggling twice.
    const double pause =
        std::max({number_or(actor, "ReTriggerDelay", 0), number_or(actor, "RepeatTriggerTime", 0), 0.0});
    if (!fires_once)
        set_nonzero(entity, "wait", pause > 0 ? pause : 1);
    if (has_value(actor, "TriggerType", "TT_Shoot"))
        set_number(entity, "health", std::max(number_or(actor, "DamageThreshold", 0), 1.0));
    return add_volume(port, std::move(entity), actor, location);
}

Index add_kicker(Port& port, const Actor& actor, const Vec3& location) {
    constexpr double velocity_per_speed = 10;
    const Vec3 velocity = mirrored(parse_triple(text_of(actor, "KickVelocity")));
    if (!is_in_range(velocity) || velocity == Vec3{})
        return none;
    Entity entity = entity_for(actor, "trigger_push");
    set_direction_keys(entity, velocity);
    set_nonzero(entity, "speed", length(velocity) * port.builder.scale / velocity_per_speed);
    return add_volume(port, std::move(entity), actor, location);
}

/// Unreal lets a player arrive inside a teleporter that leads back; Quake would send them to and fro for ever. So they
/// arrive just clear of it: the way that it faces or, if a wall is there, to a side or behind.
Vec3 place_beside(const Port& port, const Actor& teleporter, const Vec3& location) {
    const double player_radius = 16 / port.builder.scale;
    const double facing = quake_angles(parse_rotator(text_of(teleporter, "Rotation"))).y;
    for (const double turn : {0, 90, -90, 180}) {
        const Vec3 way = forward_of({.yaw = facing + turn});
        const Vec3 step = way / std::max(std::abs(way.x), std::abs(way.y));  // one unit further from a box
        const Vec3 place = location + step * (radius_of(teleporter) + player_radius + 4);
        if (!port.terrain.is_solid(place) && !port.terrain.is_solid(place + step * player_radius))
            return place;
    }
    return location;
}

Index add_destination(Port& port, const Actor& actor, const Vec3& place, std::string name) {
    constexpr double above_floor = 8;
    const Vec3 floor = place - Vec3{0, 0, feet_below_location - above_floor / port.builder.scale};
    Entity entity = entity_for(actor, "info_teleport_destination");
    set_origin(entity, port.terrain.is_solid(floor) ? place : floor, port);
    set_facing_keys(entity, actor);
    set_property(entity, "targetname", std::move(name));
    return port.builder.add_entity(std::move(entity));
}

/// A URL is another teleporter's Tag, or names a level too, as `Level#Tag` or `Level/Tag`.
Index add_teleporter(Port& port, const Actor& actor, const Vec3& location) {
    const std::string_view url = text_of(actor, "URL");
    Index entrance = none;
    if (std::string destination = port.links.destination(url); !destination.empty()) {
        Entity entity = entity_for(actor, "trigger_teleport");
        set_property(entity, "target", std::move(destination));
        entrance = add_volume(port, std::move(entity), actor, location);
    } else if (const std::size_t end = url.find_first_of("#/?"); end != url.npos && end > 0) {
        Entity entity = entity_for(actor, "trigger_changelevel");
        set_property(entity, "map", safe_text(url.substr(0, end)));
        entrance = add_volume(port, std::move(entity), actor, location);
    }
    std::string name = port.links.destination(text_of(actor, "Tag"));
    if (name.empty())
        return entrance;
    const Vec3 place = entrance != none ? place_beside(port, actor, location) : location;
    return std::min(entrance, add_destination(port, actor, place, std::move(name)));
}

/// One relay for each event. Unreal's delays count from the event before, and Quake's from the start.
Index add_dispatcher(Port& port, const Actor& actor, const Vec3& location) {
    constexpr std::size_t slots = 8;
    Index first = none;
    double delay = 0;
    for (std::size_t slot = 0; slot < slots; ++slot) {
        const std::string_view event = element_of(actor, "OutEvents", slot);
        if (event.empty() || equal_ignoring_case(event, "None"))
            continue;
        delay += std::clamp(parse_number(element_of(actor, "OutDelays", slot)).value_or(0), 0.0, 1e6);
        Entity relay = entity_for(actor, "trigger_relay");
        set_origin(relay, location, port);
        const std::string name = port.links.name_of(actor);
        set_text(relay, "targetname", name.empty() ? safe_text(text_of(actor, "Tag")) : name);
        set_text(relay, "target", port.links.target_of(event));
        if (delay > 0)
            set_number(relay, "delay", delay);
        first = std::min(first, port.builder.add_entity(std::move(relay)));
    }
    return first;
}

Index add_counter(Port& port, const Actor& actor, const Vec3& location) {
    Entity entity = entity_for(actor, "trigger_counter");
    set_origin(entity, location, port);
    set_link_keys(entity, actor, port);
    set_number(entity, "count", number_or(actor, "NumToCount", 2));
    return port.builder.add_entity(std::move(entity));
}

}  // namespace

Index add_trigger(Port& port, const Actor& actor, const Vec3& location) {
    if (is_touch_trigger(actor))
        return add_touch_trigger(port, actor, location);
    if (is_teleporter(actor))
        return add_teleporter(port, actor, location);
    if (class_ends_with(actor, "Kicker"))
        return add_kicker(port, actor, location);
    if (class_ends_with(actor, "Dispatcher"))
        return add_dispatcher(port, actor, location);
    return is_class(actor, "Counter") ? add_counter(port, actor, location) : none;
}

}  // namespace levelc::unreal
