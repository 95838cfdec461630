/* lunx_old_files.h: files of levelc 1.0 and 1.1 have no parts and no waypoints. This makes them from the entities'
 * keys, by the rules that those releases played by, so that such a file plays as it always did. */
#ifndef LUNX_OLD_FILES_H
#define LUNX_OLD_FILES_H

#include "lunx_things.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

typedef struct lunx_old_class_ {
    const char* name;
    uint8_t role, needs_brushes;
    int16_t speed, wait; /* the defaults: units or degrees a second, and tenths of a second */
} lunx_old_class_;

static inline const lunx_old_class_* lunx_old_class_of_(const lunx_level* level, uint32_t entity) {
    static const lunx_old_class_ classes[] = {{"func_door", LUNX_DOOR, 1, 100, 30},
                                              {"func_door_rotating", LUNX_DOOR, 1, 100, 30},
                                              {"func_door_secret", LUNX_DOOR, 1, 50, 50},
                                              {"func_button", LUNX_BUTTON, 1, 40, 10},
                                              {"func_plat", LUNX_LIFT, 1, 150, 30},
                                              {"func_train", LUNX_TRAIN, 1, 100, 0},
                                              {"func_rotating", LUNX_ROTOR, 1, 100, 0},
                                              {"func_wall", LUNX_WALL, 1, 0, 0},
                                              {"trigger_multiple", LUNX_RELAY, 0, 0, 2},
                                              {"trigger_once", LUNX_RELAY, 0, 0, 0},
                                              {"trigger_secret", LUNX_RELAY, 0, 0, 0},
                                              {"trigger_relay", LUNX_RELAY, 0, 0, 0},
                                              {"trigger_counter", LUNX_RELAY, 0, 0, 0},
                                              {"trigger_teleport", LUNX_TELEPORTER, 1, 0, 0},
                                              {"trigger_push", LUNX_SPRING, 1, 1000, 0},
                                              {"trigger_hurt", LUNX_HAZARD, 1, 0, 0},
                                              {"trigger_changelevel", LUNX_WAY_OUT, 0, 0, 0},
                                              {"trigger_*", LUNX_SENSOR, 1, 0, 0},
                                              {"item_*", LUNX_PICKUP, 0, 0, 0},
                                              {"weapon_*", LUNX_PICKUP, 0, 0, 0},
                                              {"*", LUNX_BYSTANDER, 0, 0, 0}};
    const lunx_old_class_* found = classes;
    while (!lunx_is_a(level, entity, found->name) || (found->needs_brushes && !lunx_has_brushes_(level, entity)))
        ++found;
    return found;
}

static inline int lunx_has_flag_(const lunx_level* level, uint32_t entity, int32_t bits) {
    return (lunx_integer(level, entity, "spawnflags", 0) & bits) != 0;
}

static inline uint32_t lunx_if_(int holds, uint32_t traits) { return holds ? traits : 0; }

/* ---- Parts ---- */

static inline uint32_t lunx_old_start_(const lunx_level* level) {
    static const char* const classes[] = {"info_player_start", "info_player_deathmatch", "info_player_*"};
    for (int rank = 0; rank < 3; ++rank)
        for (uint32_t i = 0; i < lunx_count(level, LUNX_ENTITIES); ++i)
            if (lunx_is_a(level, i, classes[rank]))
                return i;
    return LUNX_NONE;
}

static inline void lunx_old_door_(const lunx_level* level, uint32_t entity, int is_named, lunx_part* door) {
    enum { STAYS_OPEN = 1, DONT_LINK = 4, NEEDS_GOLD = 8, NEEDS_SILVER = 16, ALWAYS_SHOOTABLE = 16, TOGGLE = 32 };
    if (lunx_is_a(level, entity, "func_door_secret")) {
        door->traits = lunx_if_(!is_named || lunx_has_flag_(level, entity, ALWAYS_SHOOTABLE), LUNX_BY_SHOT);
        door->waypoints.count = 3;
        door->wait = lunx_has_flag_(level, entity, STAYS_OPEN) ? -1 : door->wait;
    } else {
        const int locks = lunx_is_a(level, entity, "func_door");
        if (is_named || (door->traits & LUNX_BY_SHOT))
            door->traits &= ~(uint32_t)LUNX_BY_TOUCH;
        door->traits |= lunx_if_(locks && lunx_has_flag_(level, entity, NEEDS_GOLD), LUNX_GOLD_KEY) |
                        lunx_if_(locks && lunx_has_flag_(level, entity, NEEDS_SILVER), LUNX_SILVER_KEY) |
                        lunx_if_(lunx_has_flag_(level, entity, TOGGLE), LUNX_TOGGLES);
        door->wait = door->traits & (LUNX_GOLD_KEY | LUNX_SILVER_KEY | LUNX_TOGGLES) ? -1 : door->wait;
        door->team = lunx_has_flag_(level, entity, DONT_LINK) ? 0 : LUNX_NONE;
        door->amount = 60;
    }
    door->traits |= lunx_if_(door->wait > 0, LUNX_YIELDS);
}

static inline void lunx_old_relay_(const lunx_level* level, uint32_t entity, lunx_part* relay) {
    enum { NO_TOUCH = 1 };
    relay->waypoints.count = level->entities[entity].angle != 0;
    if (lunx_is_a(level, entity, "trigger_relay"))
        return;
    relay->wait = lunx_is_a(level, entity, "trigger_multiple") ? relay->wait : -1;
    if (lunx_is_a(level, entity, "trigger_counter"))
        relay->amount = lunx_integer(level, entity, "count", 2);
    else if (lunx_has_flag_(level, entity, NO_TOUCH) || (relay->traits & LUNX_BY_SHOT))
        relay->traits &= ~(uint32_t)LUNX_BY_TOUCH;
}

static inline lunx_part lunx_old_part_(const lunx_level* level, uint32_t entity) {
    const lunx_old_class_* kind = lunx_old_class_of_(level, entity);
    const int32_t flags = lunx_integer(level, entity, "spawnflags", 0);
    const int role = kind->role, is_named = lunx_name_of_(level, entity) != LUNX_NONE;
    lunx_part part = {entity, kind->role, 0, 0, {0, 2}, 0, 0, 0};
    part.wait = lunx_number(level, entity, "wait", kind->wait * LUNX_ONE / 10);
    part.delay = lunx_number(level, entity, "delay", 0);
    if (lunx_has_brushes_(level, entity)) {
        const int answers = role == LUNX_DOOR || role == LUNX_BUTTON || role == LUNX_RELAY;
        part.traits = lunx_if_(answers && lunx_number(level, entity, "health", 0) > 0, LUNX_BY_SHOT) |
                      lunx_if_(answers || role == LUNX_LIFT || role > LUNX_RELAY, LUNX_BY_TOUCH);
    }
    if (role == LUNX_DOOR)
        lunx_old_door_(level, entity, is_named, &part);
    if (role == LUNX_RELAY)
        lunx_old_relay_(level, entity, &part);
    part.traits |=
        (uint32_t)(flags & (LUNX_EASY | LUNX_NORMAL | LUNX_HARD | LUNX_DEATHMATCH)) |
        lunx_if_(lunx_is_a(level, entity, "func_episodegate"), LUNX_ABSENT) |
        lunx_if_(role == LUNX_LIFT, LUNX_YIELDS | lunx_if_(is_named, LUNX_STARTS_AT_END)) |
        lunx_if_(role == LUNX_TRAIN, lunx_if_(flags & 2, LUNX_TOGGLES) | lunx_if_(!is_named, LUNX_STARTS_ON)) |
        lunx_if_(role == LUNX_ROTOR && ((flags & 1) || !is_named), LUNX_STARTS_ON) |
        lunx_if_(role == LUNX_TELEPORTER && is_named, LUNX_GATED) |
        lunx_if_(role == LUNX_SPRING && (flags & 1), LUNX_ONCE) | lunx_if_(role == LUNX_PICKUP, LUNX_BY_TOUCH) |
        lunx_if_(lunx_is_a(level, entity, "item_key1"), LUNX_SILVER_KEY) |
        lunx_if_(lunx_is_a(level, entity, "item_key2"), LUNX_GOLD_KEY);
    return part;
}

/* ---- Waypoints ---- */

/* A length from a key, in the level's units. */
static inline int32_t lunx_distance_(const lunx_level* level, uint32_t entity, const char* key, int32_t fallback) {
    const int32_t span = lunx_times(lunx_number(level, entity, key, 0), level->header->unit);
    return span != 0 ? span : fallback;
}

static inline int32_t lunx_size_along_(const lunx_level* level, uint32_t entity, lunx_vec direction) {
    const lunx_box* box = lunx_bounds_(level, entity);
    int32_t size = 0;
    for (int a = 0; a < 3; ++a)
        size += lunx_abs(lunx_times(box->max.v[a] - box->min.v[a], direction.v[a]));
    return lunx_clamp(size, LUNX_REACH);
}

static inline lunx_vec lunx_old_slide_(const lunx_level* level, uint32_t entity, int32_t lip) {
    const lunx_vec direction = lunx_facing(level, entity).forward;
    const int32_t travel =
        lunx_size_along_(level, entity, direction) - lunx_distance_(level, entity, "lip", lip * level->header->unit);
    return lunx_scaled(direction, lunx_distance_(level, entity, "distance", travel));
}

/* `about_x` is the flag for that axis; the next higher one is for Y. */
static inline lunx_vec lunx_old_turn_(const lunx_level* level, uint32_t entity, int32_t about_x, int32_t degrees) {
    enum { REVERSE = 2 };
    lunx_vec angles = lunx_zero();
    const int part = lunx_has_flag_(level, entity, about_x) ? 2 : lunx_has_flag_(level, entity, 2 * about_x) ? 0 : 1;
    angles.v[part] = lunx_has_flag_(level, entity, REVERSE) ? -degrees : degrees;
    return angles;
}

static inline lunx_vec lunx_old_secret_(const lunx_level* level, uint32_t entity, uint32_t index) {
    enum { LEFT_FIRST = 2, DOWN_FIRST = 4 };
    const lunx_camera axes = lunx_facing(level, entity);
    const lunx_vec aside = lunx_scaled(lunx_has_flag_(level, entity, DOWN_FIRST) ? axes.up : axes.right,
                                       lunx_has_flag_(level, entity, LEFT_FIRST | DOWN_FIRST) ? -LUNX_ONE : LUNX_ONE);
    const int32_t width = lunx_distance_(level, entity, "t_width", lunx_size_along_(level, entity, aside));
    const int32_t length = lunx_distance_(level, entity, "t_length", lunx_size_along_(level, entity, axes.forward));
    return lunx_plus(lunx_scaled(aside, index > 0 ? width : 0), lunx_scaled(axes.forward, index > 1 ? length : 0));
}

/* Waypoint 0 is the train's target, and any other is the entity before that number. */
static inline void lunx_old_corner_(const lunx_world* world, uint32_t train, uint32_t index, lunx_waypoint* point) {
    const lunx_level* level = world->level;
    const uint32_t corner = index > 0 ? index - 1 : world->things[train].target;
    if (corner == LUNX_NONE)
        return;
    const lunx_vec positive = lunx_upright(level, 1, 1, 1);
    const int32_t speed = world->things[train].speed;
    const char* fires = lunx_value(level, corner, "pathtarget");
    point->offset =
        lunx_minus(level->entities[corner].position, lunx_corner_(lunx_bounds_(level, train), &positive, 0));
    point->speed = lunx_abs(lunx_number(level, corner, "speed", speed > 0 ? speed : point->speed));
    point->wait = world->things[corner].wait;
    point->next = world->things[corner].target != LUNX_NONE ? world->things[corner].target + 1 : LUNX_NONE;
    point->fires = fires != NULL ? (uint32_t)(fires - level->strings) : LUNX_NONE;
}

static inline void lunx_old_trigger_(const lunx_world* world, uint32_t entity, lunx_waypoint* point) {
    const lunx_level* level = world->level;
    const lunx_thing* thing = &world->things[entity];
    point->offset = lunx_facing(level, entity).forward;
    if (thing->role == LUNX_SPRING) {
        point->offset = lunx_scaled(lunx_scaled(point->offset, point->speed), 10 * LUNX_ONE);
    } else if (thing->role == LUNX_TELEPORTER && thing->target != LUNX_NONE) {
        point->offset = lunx_plus(level->entities[thing->target].position, lunx_upwards(level, LUNX_BELOW + 3));
        point->angles.v[1] = level->entities[thing->target].angle;
        point->speed = 300 * LUNX_ONE;
    }
}

static inline lunx_waypoint lunx_old_waypoint_(const lunx_world* world, uint32_t entity, uint32_t index) {
    enum { STARTS_OPEN = 1 };
    const lunx_level* level = world->level;
    const int role = world->things[entity].role;
    const int32_t speed = lunx_number(level, entity, "speed", lunx_old_class_of_(level, entity)->speed * LUNX_ONE);
    const int is_open = (index > 0) != (role == LUNX_DOOR && lunx_has_flag_(level, entity, STARTS_OPEN));
    lunx_waypoint point = {{{0, 0, 0}}, {{0, 0, 0}}, lunx_abs(speed), 0, LUNX_NONE, LUNX_NONE};
    if (role > LUNX_ROTOR) {
        lunx_old_trigger_(world, entity, &point);
    } else if (role == LUNX_TRAIN) {
        lunx_old_corner_(world, entity, index, &point);
    } else if (role == LUNX_LIFT && index == 0) {
        const int32_t size = lunx_size_along_(level, entity, lunx_upright(level, 0, 0, LUNX_ONE));
        const int32_t height = lunx_distance_(level, entity, "height", size - 8 * level->header->unit);
        point.offset = lunx_upright(level, 0, 0, -lunx_clamp(height, LUNX_REACH));
    } else if (lunx_is_a(level, entity, "func_door_secret")) {
        point.offset = lunx_old_secret_(level, entity, index);
    } else if (role == LUNX_ROTOR && is_open) {
        point.angles = lunx_old_turn_(level, entity, 4, (speed < 0 ? -360 : 360) * LUNX_ONE);
    } else if (lunx_is_a(level, entity, "func_door_rotating") && is_open) {
        point.angles = lunx_old_turn_(level, entity, 64, lunx_number(level, entity, "distance", 90 * LUNX_ONE));
    } else if (role != LUNX_LIFT && is_open) {
        point.offset = lunx_old_slide_(level, entity, role == LUNX_BUTTON ? 4 : 8);
    }
    return point;
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
