/* lunx_events.h: how entities fire each other, and how the game hears of what happened. */
#ifndef LUNX_EVENTS_H
#define LUNX_EVENTS_H

#include "lunx_things.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

typedef enum lunx_event_kind {
    LUNX_PICKED_UP, /* a pickup, such as an item_* */
    LUNX_EXITED,    /* an exit, whose `map` key names the next level */
    LUNX_MESSAGE,   /* its `message` key is to be shown */
    LUNX_LOCKED,    /* a door whose key the player lacks */
    LUNX_HURT,      /* a trigger_hurt, or a mover that crushes; at most once a second */
    LUNX_TOUCHED,   /* a trigger_* of a class that is the game's own; likewise */
    LUNX_FIRED      /* anything that was fired by name */
} lunx_event_kind;

typedef struct lunx_event {
    lunx_event_kind kind;
    uint32_t entity;
} lunx_event;

static inline void lunx_tell_(lunx_world* world, uint32_t entity, lunx_event_kind kind) {
    world->things[entity].news |= (uint8_t)(1U << kind);
    world->first_news = entity < world->first_news ? entity : world->first_news;
}

/* Takes one event that has happened, or returns 0. They are kept with their entities, so none is lost to a full queue,
 * and they come in the order of the entities. */
static inline int lunx_next_event(lunx_world* world, lunx_event* event) {
    for (; world->first_news < lunx_count(world->level, LUNX_ENTITIES); ++world->first_news) {
        lunx_thing* thing = &world->things[world->first_news];
        for (unsigned kind = 0; thing->news != 0; ++kind) {
            if (thing->news >> kind & 1) {
                thing->news &= (uint8_t)~(1U << kind);
                event->kind = (lunx_event_kind)kind;
                event->entity = world->first_news;
                return 1;
            }
        }
    }
    return 0;
}

/* Fires an entity and the later ones of its name. They answer when their turn in a step comes, not here: so nothing
 * recurses, and relays may form a loop. */
static inline void lunx_fire(lunx_world* world, uint32_t first) {
    for (uint32_t i = first; i != LUNX_NONE; i = world->things[i].namesake) {
        lunx_thing* leader = &world->things[world->things[i].leader];
        if (world->things[i].gone)
            continue;
        leader->calls = lunx_clamp(leader->calls + 1, INT16_MAX);
        lunx_tell_(world, i, LUNX_FIRED);
    }
}

/* `name` is an offset into the strings, or LUNX_NONE. */
static inline void lunx_fire_name_(lunx_world* world, uint32_t name) {
    if (name != LUNX_NONE)
        lunx_fire(world, lunx_find_named(world, world->level->strings + name));
}

static inline void lunx_say_(lunx_world* world, uint32_t entity) {
    const char* message = lunx_value(world->level, entity, "message");
    if (message != NULL && *message != 0 && !(world->things[entity].traits & LUNX_SILENT))
        lunx_tell_(world, entity, LUNX_MESSAGE);
}

static inline void lunx_discharge_(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    if (thing->role != LUNX_DOOR) /* a door's message says why it is shut */
        lunx_say_(world, entity);
    for (uint32_t i = thing->victim; i != LUNX_NONE; i = world->things[i].namesake)
        lunx_remove(world, i);
    for (; thing->shots > 0; --thing->shots)
        lunx_fire(world, thing->target);
}

/* After the entity's `delay`: shows its `message`, removes its `killtarget` and fires its `target`. A game calls this
 * when a monster dies. A second call during the delay goes off together with the first. */
static inline void lunx_fire_targets(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    thing->shots = lunx_clamp(thing->shots + 1, INT8_MAX);
    if (thing->delay <= 0)
        lunx_discharge_(world, entity);
    else if (thing->fuse == 0)
        thing->fuse = thing->delay;
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
