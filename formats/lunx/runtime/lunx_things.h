/* lunx_things.h: what a level's entities are in play, and how that is read from their classes and keys, which are
 * Quake's. lunx_movers.h and lunx_play.h bring them to life.
 *
 * Keys are read once, here, so that a frame compares no text. */
#ifndef LUNX_THINGS_H
#define LUNX_THINGS_H

#include "lunx_keys.h"
#include "lunx_walk.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

enum {
    LUNX_BYSTANDER, /* the game's own business */
    LUNX_DOOR,
    LUNX_BUTTON,
    LUNX_LIFT,
    LUNX_TRAIN,
    LUNX_ROTOR,
    LUNX_WALL,
    LUNX_RELAY, /* a trigger that is touched, or one that is fired by name */
    LUNX_TELEPORTER,
    LUNX_SPRING,
    LUNX_HAZARD,
    LUNX_WAY_OUT,
    LUNX_SENSOR, /* any other trigger */
    LUNX_PICKUP
};

enum { LUNX_SILVER_KEY = 1, LUNX_GOLD_KEY = 2 };

/* The bits of `spawnflags` that keep an entity out of a game. */
enum { LUNX_EASY = 256, LUNX_NORMAL = 512, LUNX_HARD = 1024, LUNX_DEATHMATCH = 2048 };

/* A place on a mover's way, relative to where it was built. */
typedef struct lunx_stop {
    lunx_vec offset;
    int32_t degrees; /* about its axis */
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
    lunx_box reach;    /* for a mover, as built */
    uint32_t mesh;     /* drawn at its position, or LUNX_NONE */

    uint32_t name;           /* `targetname`, as an offset into the strings, or LUNX_NONE */
    uint32_t namesake;       /* the next with that name */
    uint32_t target, victim; /* the first that `target` and `killtarget` name */
    uint32_t leader, mate;   /* of doors that move as one: the first of them, and the next */
    int32_t flags, speed, wait, delay;
    int32_t count;     /* calls that a counter still needs */
    int32_t shots;     /* how often it will fire when the fuse ends */
    uint8_t key;       /* that a door needs, or that a pickup is */
    uint8_t shootable; /* a shot sets it off */
    uint8_t remote;    /* a door that does not open by being approached */
    uint8_t toggles;
    uint8_t news; /* a bit for each kind of event that the game has not yet taken */

    uint8_t axis;            /* 0 to 2: the map's X, Y or Z */
    uint8_t opening;         /* on its way to the last stop, or there */
    uint8_t goal, last_stop; /* indices into `stops` */
    lunx_stop stops[3];      /* the first is shut */
    lunx_stop from, now, to; /* the leg that it is on */
    int32_t elapsed, duration;
    uint32_t corner; /* that a train is heading for, or is at */
} lunx_thing;

typedef struct lunx_world {
    const lunx_level* level;
    lunx_thing* things;
    lunx_pose* poses; /* one for each model */
    lunx_body player;
    uint32_t keys; /* that the player has */
    uint64_t time; /* played, with LUNX_ONE to a second */
    uint32_t first;
    uint32_t first_news; /* no earlier thing has any */
} lunx_world;

/* ---- Names ---- */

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

/* ---- Reading one entity ---- */

static inline int lunx_has_brushes_(const lunx_level* level, uint32_t entity) {
    return level->entities[entity].model != LUNX_NONE && level->entities[entity].model != 0;
}

static inline const lunx_box* lunx_bounds_(const lunx_level* level, uint32_t entity) {
    return &level->models[level->entities[entity].model].box;
}

/* A length from a key, in the level's units. */
static inline int32_t lunx_distance_(const lunx_level* level, uint32_t entity, const char* key, int32_t fallback) {
    const int32_t span = lunx_times(lunx_number(level, entity, key, 0), level->header->unit);
    return span != 0 ? span : fallback;
}

static inline int32_t lunx_size_along_(const lunx_box* box, lunx_vec direction) {
    int32_t size = 0;
    for (int a = 0; a < 3; ++a)
        size += lunx_abs(lunx_times(box->max.v[a] - box->min.v[a], direction.v[a]));
    return lunx_clamp(size, LUNX_REACH);
}

/* A door or a button slides by its own size, less a lip that stays in sight. */
static inline void lunx_read_slide_(const lunx_level* level, uint32_t entity, int32_t lip, lunx_thing* thing) {
    const lunx_vec direction = lunx_facing(level, entity).forward;
    const int32_t travel = lunx_size_along_(lunx_bounds_(level, entity), direction) -
                           lunx_distance_(level, entity, "lip", lip * level->header->unit);
    thing->stops[1].offset = lunx_scaled(direction, lunx_distance_(level, entity, "distance", travel));
}

static inline void lunx_read_door_(const lunx_level* level, uint32_t entity, lunx_thing* thing) {
    enum { STARTS_OPEN = 1, REVERSE = 2, NEEDS_GOLD = 8, NEEDS_SILVER = 16, TOGGLE = 32, X_AXIS = 64, Y_AXIS = 128 };
    if (lunx_is_a(level, entity, "func_door_rotating")) {
        thing->axis = thing->flags & X_AXIS ? 0 : thing->flags & Y_AXIS ? 1 : 2;
        thing->stops[1].degrees = lunx_number(level, entity, "distance", 90 * LUNX_ONE);
        thing->stops[1].degrees *= thing->flags & REVERSE ? -1 : 1;
    } else {
        lunx_read_slide_(level, entity, 8, thing);
        thing->key =
            (thing->flags & NEEDS_GOLD ? LUNX_GOLD_KEY : 0) | (thing->flags & NEEDS_SILVER ? LUNX_SILVER_KEY : 0);
    }
    if (thing->flags & STARTS_OPEN) { /* it was built shut to be lit so, and works the other way round */
        const lunx_stop built = thing->stops[0];
        thing->stops[0] = thing->stops[1];
        thing->stops[1] = built;
    }
    thing->toggles = (thing->flags & TOGGLE) != 0;
    thing->wait = thing->key != 0 || thing->toggles ? -1 : thing->wait;
    thing->remote = thing->name != LUNX_NONE || thing->shootable || thing->key != 0;
}

/* It draws aside or down, and then slides along its `angle`. */
static inline void lunx_read_secret_door_(const lunx_level* level, uint32_t entity, lunx_thing* thing) {
    enum { STAYS_OPEN = 1, LEFT_FIRST = 2, DOWN_FIRST = 4, ALWAYS_SHOOTABLE = 16 };
    const lunx_camera axes = lunx_facing(level, entity);
    const lunx_box* box = lunx_bounds_(level, entity);
    const lunx_vec aside = lunx_scaled(thing->flags & DOWN_FIRST ? axes.up : axes.right,
                                       thing->flags & (LEFT_FIRST | DOWN_FIRST) ? -LUNX_ONE : LUNX_ONE);
    const int32_t length = lunx_distance_(level, entity, "t_length", lunx_size_along_(box, axes.forward));
    thing->stops[1].offset = lunx_scaled(aside, lunx_distance_(level, entity, "t_width", lunx_size_along_(box, aside)));
    thing->stops[2].offset = lunx_plus(thing->stops[1].offset, lunx_scaled(axes.forward, length));
    thing->last_stop = 2;
    thing->wait = thing->flags & STAYS_OPEN ? -1 : thing->wait;
    thing->shootable = thing->name == LUNX_NONE || (thing->flags & ALWAYS_SHOOTABLE);
    thing->remote = 1;
}

static inline void lunx_read_button_(const lunx_level* level, uint32_t entity, lunx_thing* thing) {
    lunx_read_slide_(level, entity, 4, thing);
}

/* A lift is built at the top. One with a name waits there until it is fired. */
static inline void lunx_read_lift_(const lunx_level* level, uint32_t entity, lunx_thing* thing) {
    const int32_t size = lunx_size_along_(lunx_bounds_(level, entity), lunx_upright(level, 0, 0, LUNX_ONE));
    const int32_t height = lunx_distance_(level, entity, "height", size - 8 * level->header->unit);
    thing->stops[0].offset = lunx_upright(level, 0, 0, -lunx_clamp(height, LUNX_REACH));
    thing->goal = thing->opening = thing->name != LUNX_NONE;
}

static inline void lunx_read_train_(const lunx_level* level, uint32_t entity, lunx_thing* thing) {
    enum { TOGGLE = 2 };
    (void)level, (void)entity;
    thing->toggles = (thing->flags & TOGGLE) != 0;
    thing->calls = thing->name == LUNX_NONE;
}

static inline void lunx_read_rotor_(const lunx_level* level, uint32_t entity, lunx_thing* thing) {
    enum { STARTS_ON = 1, REVERSE = 2, X_AXIS = 4, Y_AXIS = 8 };
    thing->axis = thing->flags & X_AXIS ? 0 : thing->flags & Y_AXIS ? 1 : 2;
    thing->speed = lunx_number(level, entity, "speed", thing->speed) * (thing->flags & REVERSE ? -1 : 1);
    thing->moves = (thing->flags & STARTS_ON) || thing->name == LUNX_NONE;
}

static inline void lunx_read_trigger_(const lunx_level* level, uint32_t entity, lunx_thing* thing) {
    enum { NO_TOUCH = 1 };
    thing->touchable = thing->touchable && !(thing->flags & NO_TOUCH) && !thing->shootable;
    thing->wait = lunx_is_a(level, entity, "trigger_multiple") ? thing->wait : -1;
}

static inline void lunx_read_counter_(const lunx_level* level, uint32_t entity, lunx_thing* thing) {
    thing->count = lunx_integer(level, entity, "count", 2);
    thing->wait = -1;
}

static inline void lunx_read_pickup_(const lunx_level* level, uint32_t entity, lunx_thing* thing) {
    const lunx_box point = {level->entities[entity].position, level->entities[entity].position};
    thing->reach = lunx_grown(level, point, 16, 24);
    thing->touchable = 1;
    thing->key = lunx_is_a(level, entity, "item_key1")   ? LUNX_SILVER_KEY
                 : lunx_is_a(level, entity, "item_key2") ? LUNX_GOLD_KEY
                                                         : 0;
}

typedef struct lunx_class_ {
    const char* name;
    uint8_t role, needs_brushes;
    int16_t speed, wait; /* the defaults: units or degrees a second, and tenths of a second */
    void (*read)(const lunx_level*, uint32_t entity, lunx_thing*);
} lunx_class_;

static inline const lunx_class_* lunx_find_class_(const lunx_level* level, uint32_t entity) {
    static const lunx_class_ classes[] = {{"func_door", LUNX_DOOR, 1, 100, 30, lunx_read_door_},
                                          {"func_door_rotating", LUNX_DOOR, 1, 100, 30, lunx_read_door_},
                                          {"func_door_secret", LUNX_DOOR, 1, 50, 50, lunx_read_secret_door_},
                                          {"func_button", LUNX_BUTTON, 1, 40, 10, lunx_read_button_},
                                          {"func_plat", LUNX_LIFT, 1, 150, 30, lunx_read_lift_},
                                          {"func_train", LUNX_TRAIN, 1, 100, 0, lunx_read_train_},
                                          {"func_rotating", LUNX_ROTOR, 1, 100, 0, lunx_read_rotor_},
                                          {"func_wall", LUNX_WALL, 1, 0, 0, NULL},
                                          {"trigger_multiple", LUNX_RELAY, 0, 0, 2, lunx_read_trigger_},
                                          {"trigger_once", LUNX_RELAY, 0, 0, 0, lunx_read_trigger_},
                                          {"trigger_secret", LUNX_RELAY, 0, 0, 0, lunx_read_trigger_},
                                          {"trigger_relay", LUNX_RELAY, 0, 0, 0, NULL},
                                          {"trigger_counter", LUNX_RELAY, 0, 0, 0, lunx_read_counter_},
                                          {"trigger_teleport", LUNX_TELEPORTER, 1, 0, 0, NULL},
                                          {"trigger_push", LUNX_SPRING, 1, 1000, 0, NULL},
                                          {"trigger_hurt", LUNX_HAZARD, 1, 0, 0, NULL},
                                          {"trigger_changelevel", LUNX_WAY_OUT, 0, 0, 0, NULL},
                                          {"trigger_*", LUNX_SENSOR, 1, 0, 0, NULL},
                                          {"item_*", LUNX_PICKUP, 0, 0, 0, lunx_read_pickup_},
                                          {"weapon_*", LUNX_PICKUP, 0, 0, 0, lunx_read_pickup_},
                                          {"*", LUNX_BYSTANDER, 0, 0, 0, NULL}};
    const lunx_class_* found = classes;
    while (!lunx_is_a(level, entity, found->name) || (found->needs_brushes && !lunx_has_brushes_(level, entity)))
        ++found;
    return found;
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

static inline void lunx_read_thing_(lunx_world* world, uint32_t entity, int32_t mode) {
    const lunx_level* level = world->level;
    const lunx_class_* kind = lunx_find_class_(level, entity);
    const char* name = lunx_value(level, entity, "targetname");
    lunx_thing* thing = &world->things[entity];
    thing->next = thing->name = thing->namesake = thing->target = thing->victim = thing->mate = LUNX_NONE;
    thing->corner = LUNX_NONE;
    thing->leader = entity;
    thing->mesh = lunx_mesh_of(level, entity);
    thing->flags = lunx_integer(level, entity, "spawnflags", 0);
    if ((thing->flags & mode) || lunx_is_a(level, entity, "func_episodegate")) { /* it bars an episode that is done */
        lunx_remove(world, entity);
        return;
    }
    if (name != NULL && *name != 0)
        thing->name = (uint32_t)(name - level->strings);
    thing->role = kind->role;
    thing->speed = lunx_abs(lunx_number(level, entity, "speed", kind->speed * LUNX_ONE));
    thing->wait = lunx_number(level, entity, "wait", kind->wait * LUNX_ONE / 10);
    thing->delay = lunx_number(level, entity, "delay", 0);
    thing->last_stop = 1;
    if (lunx_has_brushes_(level, entity)) {
        const int answers = kind->role == LUNX_DOOR || kind->role == LUNX_BUTTON || kind->role == LUNX_RELAY;
        thing->shootable = answers && lunx_number(level, entity, "health", 0) > 0;
        thing->touchable = answers || kind->role == LUNX_LIFT || kind->role > LUNX_RELAY;
        thing->reach = *lunx_bounds_(level, entity);
        world->poses[level->entities[entity].model].pivot = level->entities[entity].position;
    }
    if (kind->read != NULL)
        kind->read(level, entity, thing);
}

/* ---- Joining them ---- */

static inline int lunx_may_team_(const lunx_thing* thing) {
    enum { DONT_LINK = 4 };
    return thing->role == LUNX_DOOR && thing->last_stop == 1 && !(thing->flags & DONT_LINK);
}

/* Appends one team to another. The earlier door leads, and takes on whatever keeps the others from opening. */
static inline void lunx_join_teams_(lunx_thing* things, uint32_t a, uint32_t b) {
    const uint32_t leader = a < b ? a : b, other = a < b ? b : a;
    uint32_t last = leader;
    while (things[last].mate != LUNX_NONE)
        last = things[last].mate;
    things[last].mate = other;
    things[leader].remote |= things[other].remote;
    things[leader].key |= things[other].key;
    for (uint32_t i = other; i != LUNX_NONE; i = things[i].mate)
        things[i].leader = leader;
}

/* Doors that touch move as one, like the leaves of a double door. */
static inline void lunx_team_up_(lunx_world* world, uint32_t door) {
    lunx_thing* things = world->things;
    const lunx_box near_it = lunx_grown(world->level, *lunx_bounds_(world->level, door), 1, 1);
    for (uint32_t i = 0; i < door; ++i)
        if (lunx_may_team_(&things[i]) && things[i].leader != things[door].leader &&
            lunx_boxes_meet(&near_it, lunx_bounds_(world->level, i)))
            lunx_join_teams_(things, things[i].leader, things[door].leader);
}

/* Where a touch counts. A mover's is about its first stop. */
static inline void lunx_place_reach_(lunx_world* world, uint32_t entity) {
    enum { DOOR_FIELD = 60, LIFT_RIM = 25 };
    const lunx_level* level = world->level;
    lunx_thing* thing = &world->things[entity];
    const lunx_box built = thing->reach, shut = lunx_moved(built, &thing->stops[0].offset, 1);
    if (thing->role == LUNX_DOOR && !world->things[thing->leader].remote) {
        thing->reach = lunx_grown(level, shut, DOOR_FIELD, 8);
    } else if (thing->role == LUNX_DOOR || thing->role == LUNX_BUTTON) {
        thing->reach = lunx_grown(level, shut, 2, 2);
    } else if (thing->role == LUNX_LIFT) { /* its whole shaft, less a rim, so that it waits until one is well on it */
        thing->reach = lunx_grown(level, built, -LIFT_RIM, 8);
        thing->reach.min.v[level->header->up_axis] = shut.min.v[level->header->up_axis];
        for (int a = 0; a < 3; ++a)
            if (thing->reach.min.v[a] > thing->reach.max.v[a])
                thing->reach.min.v[a] = thing->reach.max.v[a] = (built.min.v[a] + built.max.v[a]) / 2;
    }
}

/* `things` and `poses` must be all zeros. */
static inline void lunx_read_things_(lunx_world* world, int32_t mode) {
    const lunx_level* level = world->level;
    const uint32_t count = lunx_count(level, LUNX_ENTITIES);
    for (uint32_t i = 0; i < count; ++i) {
        lunx_read_thing_(world, i, mode);
        if (lunx_may_team_(&world->things[i]))
            lunx_team_up_(world, i);
    }
    world->first = LUNX_NONE;
    for (uint32_t i = count; i-- > 0;) {
        lunx_thing* thing = &world->things[i];
        if (thing->gone)
            continue;
        thing->namesake = lunx_named_(world, thing->name != LUNX_NONE ? level->strings + thing->name : NULL, i + 1);
        thing->target = lunx_find_named(world, lunx_value(level, i, "target"));
        thing->victim = lunx_find_named(world, lunx_value(level, i, "killtarget"));
        lunx_place_reach_(world, i);
        if (thing->role != LUNX_BYSTANDER || thing->delay > 0 || thing->mesh != LUNX_NONE) {
            thing->next = world->first;
            world->first = i;
        }
    }
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
