#include "plugins/unreal/port/entities.hpp"

#include "plugins/unreal/port/bodies.hpp"
#include "plugins/unreal/port/class_defaults.hpp"
#include "plugins/unreal/port/lights.hpp"
#include "plugins/unreal/port/movers.hpp"
#include "plugins/unreal/port/options.hpp"
#include "plugins/unreal/port/quake_keys.hpp"
#include "plugins/unreal/port/triggers.hpp"

#include <levelc/entity.hpp>

namespace levelc::unreal {
namespace {

/// Keys that the entity has already are left alone.
void copy_properties(Entity& entity, const Actor& actor) {
    std::set<std::string, std::less<>> taken{"classname", "origin"};
    for (const Property& property : entity.properties)
        taken.insert(property.key);
    std::map<std::string, std::size_t> places;
    const auto copy = [&](std::string_view key, std::string_view value, SourcePos origin) {
        if (taken.contains(key))
            return;
        const auto [place, is_new] = places.emplace(lower(key), entity.properties.size());
        if (is_new)
            entity.properties.push_back({safe_text(key), {}, origin});
        entity.properties[place->second].value = safe_text(unquoted(value));
    };
    if (!actor.name.empty())
        copy("Name", actor.name, actor.origin);
    for (const Property& property : actor.properties)
        copy(property.key, property.value, property.origin);
}

/// Unreal 2's volumes keep their class. None if the brush is unusable.
Index add_volume_actor(Port& port, const Actor& actor) {
    Builder& builder = port.builder;
    std::optional<Body> body = read_body(builder, actor);
    if (!body)
        return none;
    Entity entity = entity_for(actor, actor.class_name);
    set_link_keys(entity, actor, port);
    const Index index = builder.add_entity(std::move(entity));
    weld_bodies(std::span(&*body, 1), builder.state);
    repaint(builder, *body, class_ends_with(actor, "BlockingVolume") ? "clip" : "trigger");
    add_free_body(builder, *body, body->pieces, index);
    return index;
}

class ActorMapper {
public:
    explicit ActorMapper(Port& port) : port_(port) {
        for (const Value& item : port.builder.context.option("unreal.classes").items)
            classes_[lower(item.key)] = item.text;
    }

    void add(const Actor& actor, const Actor& stored) {
        const auto found = classes_.find(lower(actor.class_name));
        const std::string* chosen = found != classes_.end() ? &found->second : nullptr;
        if (chosen != nullptr && chosen->empty())
            return;
        if (is_class(actor, "LevelInfo") || is_class(actor, "LevelDescriptor"))
            return fold_into_world(stored);

        Index index = actor.polygons.empty()             ? none
                      : class_ends_with(actor, "Volume") ? add_volume_actor(port_, actor)
                                                         : add_mover(port_, actor, chosen != nullptr);
        if (index == none)
            index = add_brushless(actor, chosen);
        Entity& entity = port_.builder.scene.entities[index];
        if (chosen != nullptr)
            entity.class_name = *chosen;
        if (entity.class_name != actor.class_name)
            set_property(entity, "_unreal_class", safe_text(actor.class_name));
        copy_properties(entity, stored);
    }

private:
    void fold_into_world(const Actor& actor) {
        Entity& world = port_.builder.scene.entities[Builder::world];
        if (std::exchange(has_level_info_, true))
            return;  // later ones are the editor's leftovers
        set_text(world, "message", safe_text(text_of(actor, "Title")));
        copy_properties(world, actor);
    }

    /// Where the profile chooses the class, the actor stays one point, unless that is a trigger's.
    Index add_brushless(const Actor& actor, const std::string* chosen) {
        const Vec3 location = location_of(actor, port_.builder.context);
        Index index = chosen == nullptr || chosen->starts_with("trigger_") ? add_trigger(port_, actor, location) : none;
        if (index == none)
            index = add_point(actor, location);
        if (chosen == nullptr && !is_light(port_.builder.scene.entities[index]))
            add_glow(port_, actor, location);
        return index;
    }

    Index add_point(const Actor& actor, Vec3 location) {
        constexpr double origin_above_feet = 24;  // of Quake's player
        Entity entity = entity_for(actor, is_lamp(actor) ? "light" : std::string_view(actor.class_name));
        if (is_class(actor, "PlayerStart")) {
            location.z += origin_above_feet / port_.builder.scale - feet_below_location;
            entity.class_name = std::exchange(has_start_, true) ? "info_player_deathmatch" : "info_player_start";
        }
        set_origin(entity, location, port_);
        if (is_light(entity))  // Quake's tools would also light a Lightning
            set_light_keys(entity, actor, port_.builder.scale);
        else
            set_facing_keys(entity, actor);
        set_link_keys(entity, actor, port_);
        if (is_teleporter(actor)) {
            set_text(entity, "targetname", port_.links.destination(text_of(actor, "Tag")));
            set_text(entity, "target", port_.links.destination(text_of(actor, "URL")));
        }
        return port_.builder.add_entity(std::move(entity));
    }

    Port& port_;
    std::map<std::string, std::string> classes_;  // by lower-case Unreal class
    bool has_start_ = false, has_level_info_ = false;
};

}  // namespace

void check_class_map(const Value& classes) {
    const auto refuse = [](const Value& value) {
        throw Error(value.origin, "bad-value",
                    "\"unreal.classes\" must map Unreal classes to entity classes, as {MedBox: item_health}");
    };
    if (classes.kind != Value::Kind::map && classes.kind != Value::Kind::empty)
        refuse(classes);
    for (const Value& item : classes.items)
        if (item.kind != Value::Kind::scalar && item.kind != Value::Kind::empty)
            refuse(item);
}

bool is_plain_brush(const Actor& actor) { return is_class(actor, "Brush"); }

CompletedActors completed_actors(std::span<const Actor> actors, Context& context) {
    const ClassDefaults defaults(context.option("unreal.defaults"));
    CompletedActors completed;
    for (const Actor& actor : actors) {
        if (!is_plain_brush(actor) && !actor.class_name.empty()) {
            completed.actors.push_back(defaults.completed(actor));
            completed.stored.push_back(&actor);
        }
    }
    return completed;
}

void add_actors(Builder& builder, const CompletedActors& completed, const Terrain& terrain) {
    Port port{builder, terrain, Links(completed.actors)};
    ActorMapper mapper(port);
    for (std::size_t i = 0; i < completed.actors.size(); ++i)
        mapper.add(completed.actors[i], *completed.stored[i]);
    add_ambient_light(port, completed.actors);
}

}  // namespace levelc::unreal
