/* lunx_things.h: the state of a level in play. lunx_cast.h sets it up, and lunx_movers.h and lunx_play.h change it. */
#ifndef LUNX_THINGS_H
#define LUNX_THINGS_H

#include "lunx_keys.h"
#include "lunx_parts.h"
#include "lunx_walk.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

/* A place on a mover's way, relative to where it was built. */
typedef struct lunx_stop {
    lunx_vec offset;
    lunx_vec angles; /* pitch, yaw and roll in degrees */
} lunx_stop;

/* One for each entity. Links are entity numbers, or LUNX_NONE. What every frame looks at comes first. */
typedef struct lunx_thing {
    uint32_t next;    /* of those that can do anything */
    int32_t calls;    /* how often it has been fired and has not yet answered */
    int32_t fuse;     /* the time until it fires its targets, */
    int32_t rest;     /* until it moves on or stops teleporting, */
    int32_t cooldown; /* and until it answers a touch again; 0 when not counting */
    uint8_t role, moves, gone;
    uint8_t touchable; /* it answers a touch within `reach` */
    lunx_box reach;
    uint32_t mesh; /* drawn at its position plus `now`, or LUNX_NONE */

    uint32_t name;           /* `targetname`, as an offset into the strings, or LUNX_NONE */
    uint32_t namesake;       /* the next with that name */
    uint32_t target, victim; /* the first that `target` and `killtarget` name */
    uint32_t leader, mate;   /* of doors that move as one: the first of them, and the next */
    uint32_t traits, team;   /* these two lines begin as its lunx_part has them */
    int32_t wait, delay, amount;
    int32_t shots;     /* how often it will fire when the fuse ends */
    uint8_t key;       /* that a door needs, or that a pickup is */
    uint8_t shootable; /* a shot sets it off */
    uint8_t remote;    /* a door that does not open by being approached */
    uint8_t spent;     /* it no longer answers to being fired */
    uint8_t news;      /* a bit for each kind of event that the game has not yet taken */

    uint8_t opening;  /* on its way to the last waypoint, or there */
    uint8_t mirrored; /* it is swinging the other way round */
    lunx_range waypoints;
    uint32_t goal;           /* the waypoint ahead, or the one that it rests at */
    lunx_stop from, now, to; /* the leg that it is on */
    int32_t speed, elapsed, duration;
} lunx_thing;

typedef struct lunx_world {
    const lunx_level* level;
    lunx_thing* things;
    lunx_pose* poses; /* one for each model */
    lunx_body player;
    uint32_t keys; /* that the player has */
    uint64_t time; /* played, with LUNX_ONE to a second */
    uint32_t first;
    uint32_t start;      /* the player's, or LUNX_NONE */
    uint32_t first_news; /* no earlier thing has any */
} lunx_world;

/* ---- Names ---- */

static inline uint32_t lunx_name_of_(const lunx_level* level, uint32_t entity) {
    const char* name = lunx_value(level, entity, "targetname");
    return name != NULL && *name != 0 ? (uint32_t)(name - level->strings) : LUNX_NONE;
}

static inline uint32_t lunx_named_(const lunx_world* world, const char* name, uint32_t from) {
    if (name == NULL)
        return LUNX_NONE;
    for (uint32_t i = from; i < lunx_count(world->level, LUNX_ENTITIES); ++i)
        if (world->things[i].name != LUNX_NONE && lunx_equal_(world->level->strings + world->things[i].name, name))
            return i;
    return LUNX_NONE;
}

/* The first entity in play with this `targetname`, or LUNX_NONE. */
static inline uint32_t lunx_find_named(const lunx_world* world, const char* name) {
    return lunx_named_(world, name, 0);
}

/* ---- One entity ---- */

static inline int lunx_has_brushes_(const lunx_level* level, uint32_t entity) {
    return level->entities[entity].model != LUNX_NONE && level->entities[entity].model != 0;
}

static inline int lunx_is_mover_(const lunx_thing* thing) {
    return thing->role >= LUNX_DOOR && thing->role <= LUNX_ROTOR;
}

static inline const lunx_box* lunx_bounds_(const lunx_level* level, uint32_t entity) {
    return &level->models[level->entities[entity].model].box;
}

/* Takes an entity out of play: it is not drawn, touched or fired any more. */
static inline void lunx_remove(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    thing->gone = 1;
    thing->touchable = thing->moves = thing->shootable = 0;
    thing->rest = thing->calls = 0;
    if (lunx_has_brushes_(world->level, entity))
        world->poses[world->level->entities[entity].model].absent = 1;
}

static inline void lunx_clear_(void* memory, size_t size) {
    for (size_t i = 0; i < size; ++i)
        ((unsigned char*)memory)[i] = 0;
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
