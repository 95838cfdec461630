#include "plugins/unreal/port/links.hpp"

#include "plugins/unreal/port/quake_keys.hpp"

#include <levelc/text.hpp>

#include <set>

namespace levelc::unreal {
namespace {

/// Being fired switches a trigger or a teleporter on and off, which a name does not do in Quake. Movers that wait for
/// the player ignore it.
bool answers_events(const Actor& actor) {
    const std::string_view state = text_of(actor, "InitialState");
    return !is_class(actor, "Brush") && !is_touch_trigger(actor) && !is_teleporter(actor) &&
           !starts_ignoring_case(state, "Stand") && !starts_ignoring_case(state, "Bump");
}

std::string name_in(const std::map<std::string, std::string>& names, std::string_view tag) {
    const auto found = names.find(lower(tag));
    return found != names.end() ? found->second : "";
}

}  // namespace

bool is_touch_trigger(const Actor& actor) {
    return class_ends_with(actor, "Trigger") && actor.polygons.empty() && !has_value(actor, "bCollideActors", "False");
}

bool is_teleporter(const Actor& actor) { return class_ends_with(actor, "Teleporter"); }

Links::Links(std::span<const Actor> actors) {
    std::set<std::string> events, urls;
    for (const Actor& actor : actors) {
        for (const Property& property : actor.properties)
            if (equal_ignoring_case(property.key, "Event") || starts_ignoring_case(property.key, "OutEvents"))
                events.insert(lower(unquoted(property.value)));
        if (is_teleporter(actor))
            urls.insert(lower(text_of(actor, "URL")));
    }
    events.erase("none");
    for (const Actor& actor : actors)
        if (const std::string_view tag = text_of(actor, "Tag"); events.contains(lower(tag)) && answers_events(actor))
            fired_.emplace(lower(tag), safe_text(tag));
    for (const Actor& actor : actors)
        if (const std::string_view tag = text_of(actor, "Tag");
            !tag.empty() && is_teleporter(actor) && urls.contains(lower(tag)))
            destinations_.emplace(lower(tag), safe_text(tag) + (fired_.contains(lower(tag)) ? "_exit" : ""));
}

std::string Links::name_of(const Actor& actor) const {
    return answers_events(actor) ? name_in(fired_, text_of(actor, "Tag")) : "";
}

std::string Links::target_of(std::string_view event) const { return name_in(fired_, event); }

std::string Links::destination(std::string_view tag) const { return name_in(destinations_, tag); }

}  // namespace levelc::unreal
