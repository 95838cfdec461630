#include "plugins/common/unreal/entities.hpp"

#include "plugins/common/unreal/bodies.hpp"
#include "plugins/common/unreal/options.hpp"
#include "plugins/common/unreal/quake_keys.hpp"

#include <levelc/entity.hpp>

namespace levelc::unreal {
namespace {

using Names = std::map<std::string, std::string>;  // by lower-case name

bool is_class(const Actor& actor, std::string_view name) { return equal_ignoring_case(actor.class_name, name); }
bool class_ends_with(const Actor& actor, std::string_view ending) { return lower(actor.class_name).ends_with(ending); }

/// Light or, going by its name, a subclass; but not the two lamps that a player picks up.
bool is_lamp(const Actor& actor) {
    return class_ends_with(actor, "light") && !is_class(actor, "Flashlight") && !is_class(actor, "SearchLight");
}

/// Quake's engines cannot load a quote or a final backslash.
std::string safe_text(std::string_view value) {
    std::string text(value);
    std::ranges::replace(text, '"', '\'');
    std::ranges::replace_if(text, is_blank, ' ');
    if (text.ends_with('\\'))
        text.back() = '/';
    return text;
}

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

/// The Tag that an actor fires or leads to.
std::string_view aim_of(const Actor& actor) {
    return text_of(actor, class_ends_with(actor, "teleporter") ? "URL" : "Event");
}

/// The Tags that some actor aims at. Every actor has one, but in Quake a name makes a light switchable and a door
/// wait, so only these become names.
Names linked_tags(std::span<const Actor> actors) {
    std::set<std::string> aims;
    for (const Actor& actor : actors)
        aims.insert(lower(aim_of(actor)));
    Names tags;
    for (const Actor& actor : actors)
        if (const std::string_view tag = text_of(actor, "Tag");
            !tag.empty() && !is_plain_brush(actor) && aims.contains(lower(tag)))
            tags.emplace(lower(tag), safe_text(tag));
    return tags;
}

class ActorMapper {
public:
    ActorMapper(Builder& builder, std::span<const Actor> actors, const std::function<bool(const Vec3&)>& is_rock)
        : builder_(builder), is_rock_(is_rock), tags_(linked_tags(actors)) {
        for (const Value& item : builder.context.option("unreal.classes").items)
            classes_[lower(item.key)] = item.text;
    }

    void add(const Actor& actor) {
        const auto chosen = classes_.find(lower(actor.class_name));
        if (is_plain_brush(actor) || actor.class_name.empty() || (chosen != classes_.end() && chosen->second.empty()))
            return;
        if (is_class(actor, "LevelInfo") || is_class(actor, "LevelDescriptor"))
            return fold_into_world(actor);

        Entity entity{.class_name = safe_text(actor.class_name), .origin = actor.origin};
        const std::optional<Body> body = actor.polygons.empty() ? std::nullopt : read_body(builder_, actor);
        if (!body)
            place_point(entity, actor);
        else if (!class_ends_with(actor, "volume"))
            set_door_keys(entity, actor, *body, builder_.scale);
        link(entity, "targetname", text_of(actor, "Tag"));
        link(entity, "target", aim_of(actor));
        if (chosen != classes_.end())
            entity.class_name = chosen->second;
        if (entity.class_name != actor.class_name)
            set_property(entity, "_unreal_class", safe_text(actor.class_name));
        copy_properties(entity, actor);
        const Index index = builder_.add_entity(std::move(entity));
        if (body)
            add_own_brushes(*body, index);
        else if (!is_lamp(actor) && chosen == classes_.end())
            add_glow(actor, index);
    }

private:
    void fold_into_world(const Actor& actor) {
        Entity& world = builder_.scene.entities[Builder::world];
        if (std::exchange(has_level_info_, true))
            return;  // later ones are the editor's leftovers
        if (const std::string_view title = text_of(actor, "Title"); !title.empty())
            set_property(world, "message", safe_text(title));
        copy_properties(world, actor);
    }

    void link(Entity& entity, std::string_view key, std::string_view tag) const {
        if (const auto found = tags_.find(lower(tag)); found != tags_.end())
            set_property(entity, key, found->second);
    }

    Vec3 location_of(const Actor& actor) const {
        const Vec3 location = parse_triple(text_of(actor, "Location"));
        if (is_in_range(location))
            return mirrored(location);
        builder_.context.warn(
            find(actor, "Location")->origin, "bad-location",
            concat("the Location of ", excerpt(actor.name), " is not three numbers within the world; taken as 0 0 0"));
        return {};
    }

    void place_point(Entity& entity, const Actor& actor) {
        // Unreal places a player by the middle of the body, and Quake by a point 24 above the feet.
        constexpr double feet_below_location = 40, origin_above_feet = 24;
        const Vec3 location = location_of(actor);
        Vec3 origin = location * builder_.scale;
        if (is_class(actor, "PlayerStart")) {
            origin.z += origin_above_feet - feet_below_location * builder_.scale;
            entity.class_name = std::exchange(has_start_, true) ? "info_player_deathmatch" : "info_player_start";
        }
        set_property(entity, "origin", rounded_text(origin));
        if (is_lamp(actor))
            entity.class_name = "light";
        if (is_light(entity))  // Quake's tools would also light a Lightning
            set_light_keys(entity, actor, is_lamp(actor), builder_.scale);
        else
            set_facing_keys(entity, actor);
        if (is_rock_(origin / builder_.scale))
            set_property(entity, "_nofill", "1");
    }

    /// Any actor can shine in Unreal, but in Quake it takes a light beside it.
    void add_glow(const Actor& actor, Index owner) {
        const Entity& source = builder_.scene.entities[owner];
        Entity light{.class_name = "light", .origin = actor.origin};
        set_light_keys(light, actor, false, builder_.scale);
        if (is_light(source) || number_of(light, "light") == 0)
            return;
        for (const std::string_view key : {"origin", "_nofill"})
            if (const Property* property = find_property(source, key))
                light.properties.push_back(*property);
        builder_.add_entity(std::move(light));
    }

    void add_own_brushes(Body body, Index entity) {
        const Actor& actor = *body.actor;
        weld_bodies(std::span(&body, 1), builder_.state);
        if (class_ends_with(actor, "volume"))
            repaint(builder_, body, class_ends_with(actor, "blockingvolume") ? "clip" : "trigger");
        add_free_body(builder_, body, body.pieces, entity);
        if (turns(actor)) {
            const Vec3 pivot = location_of(actor);
            const csg::Block marker = csg::bare_block(geometry::box_polyhedron(padded({pivot, pivot}, 8)));
            builder_.add_brushes(std::span(&marker, 1), entity, builder_.textures.tool("origin"), actor.origin);
        }
    }

    Builder& builder_;
    const std::function<bool(const Vec3&)>& is_rock_;
    Names tags_, classes_;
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

void add_actors(Builder& builder, std::span<const Actor> actors, const std::function<bool(const Vec3&)>& is_rock) {
    ActorMapper mapper(builder, actors, is_rock);
    for (const Actor& actor : actors)
        mapper.add(actor);
}

}  // namespace levelc::unreal
