/* lunx_play.h: plays a .lunx level by its game's rules: a player, and doors, buttons, lifts, trains, teleporters,
 * triggers and pickups. C99, no SDK, no floats, no allocation. docs/game.md has the classes and their keys.
 *
 *     lunx_world world;
 *     lunx_begin(&world, &level, memory, LUNX_NORMAL);      memory: lunx_memory_needed(&level) bytes
 *     for (;;) {
 *         lunx_play(&world, &intent, time_since_the_last_frame);
 *         for (lunx_event event; lunx_next_event(&world, &event);) ...
 *         lunx_show(&world, bindings, &view);
 *     }
 */
#ifndef LUNX_PLAY_H
#define LUNX_PLAY_H

#include "lunx_movers.h"
#include "lunx_show.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

/* ---- Beginning ---- */

static inline size_t lunx_memory_needed(const lunx_level* level) {
    return lunx_count(level, LUNX_ENTITIES) * sizeof(lunx_thing) + lunx_count(level, LUNX_MODELS) * sizeof(lunx_pose);
}

/* Puts the player at the level's start, or if it has none, flying amid the level. They keep their build. */
static inline void lunx_respawn(lunx_world* world) {
    const lunx_level* level = world->level;
    const uint32_t start = world->start;
    if (start == LUNX_NONE) {
        const lunx_box* all = &level->models[0].box;
        const lunx_vec middle = lunx_plus(lunx_scaled(all->min, LUNX_ONE / 2), lunx_scaled(all->max, LUNX_ONE / 2));
        world->player = lunx_body_of(level, world->poses, world->player.build, middle, 0);
    } else {
        const lunx_entity* place = &level->entities[start];
        world->player =
            lunx_body_of(level, world->poses, world->player.build, place->position, lunx_from_degrees(place->angle));
    }
    world->player.flies = start == LUNX_NONE || lunx_count(level, LUNX_BRUSHES) == 0;
}

/* A pickup falls as a flat square, from a little above its place. If that is in a wall, it falls as a point. */
static inline void lunx_drop_(lunx_world* world, uint32_t entity) {
    const lunx_level* level = world->level;
    lunx_thing* pickup = &world->things[entity];
    const lunx_vec lift = lunx_upwards(level, 6), from = lunx_plus(level->entities[entity].position, lift);
    const lunx_vec fall = lunx_upright(level, 0, 0, -lunx_times(4096 * LUNX_ONE, level->header->unit));
    const lunx_box point = {from, from}, square = lunx_grown(level, point, 15, 0);
    lunx_hit hit = lunx_trace(level, world->poses, &square, fall, LUNX_SOLID);
    if (hit.inside)
        hit = lunx_trace(level, world->poses, &point, fall, LUNX_SOLID);
    if (hit.inside || hit.brush == LUNX_NONE)
        return;
    pickup->now.offset = lunx_plus(lunx_plus(lift, hit.moved), lunx_upwards(level, lunx_clamp(pickup->amount, 256)));
    pickup->reach = lunx_moved(pickup->reach, &pickup->now.offset, 1);
}

/* `memory` is aligned to 4 bytes. `mode` is LUNX_EASY, LUNX_NORMAL, LUNX_HARD or LUNX_DEATHMATCH, which leaves out the
 * entities that are flagged as not in it; or 0, which keeps all. */
static inline void lunx_begin(lunx_world* world, const lunx_level* level, void* memory, int32_t mode) {
    lunx_clear_(world, sizeof *world);
    lunx_clear_(memory, lunx_memory_needed(level));
    world->level = level;
    world->things = (lunx_thing*)memory;
    world->poses = (lunx_pose*)(world->things + lunx_count(level, LUNX_ENTITIES));
    world->first_news = LUNX_NONE;
    lunx_cast_(world, mode);
    for (uint32_t i = world->first; i != LUNX_NONE; i = world->things[i].next)
        if (lunx_is_mover_(&world->things[i]))
            lunx_place_mover_(world, i);
    for (uint32_t i = world->first; i != LUNX_NONE; i = world->things[i].next)
        if (world->things[i].role == LUNX_PICKUP && (world->things[i].traits & LUNX_DROPS))
            lunx_drop_(world, i);
    lunx_respawn(world);
}

/* ---- What being fired does ---- */

/* A trigger fires its targets when it has been called often enough. Then it ignores calls for its `wait`, or for good.
 */
static inline void lunx_trip_(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    if (thing->cooldown > 0 || thing->gone)
        return;
    if (thing->amount > 1) {
        --thing->amount;
        return;
    }
    if (thing->wait < 0)
        lunx_remove(world, entity);
    else
        thing->cooldown = thing->wait;
    lunx_fire_targets(world, entity);
}

static inline void lunx_teleport_(lunx_world* world, uint32_t entity) {
    const lunx_level* level = world->level;
    if (world->things[entity].target == LUNX_NONE)
        return;
    const lunx_waypoint end = lunx_waypoint_of_(world, entity, 0);
    world->player =
        lunx_body_of(level, world->poses, world->player.build, end.offset, lunx_from_degrees(end.angles.v[1]));
    world->player.velocity = lunx_scaled(lunx_eyes(level, &world->player).forward, end.speed);
    lunx_fire_targets(world, entity);
}

static inline void lunx_throw_(lunx_world* world, uint32_t entity) {
    const lunx_vec velocity = lunx_waypoint_of_(world, entity, 0).offset;
    for (int a = 0; a < 3; ++a)
        world->player.velocity.v[a] = lunx_clamp(velocity.v[a], LUNX_TOP_SPEED * LUNX_ONE);
    if (world->things[entity].traits & LUNX_ONCE)
        lunx_remove(world, entity);
}

/* A sequence rests before each of its waypoints. */
static inline void lunx_await_cue_(lunx_world* world, uint32_t entity, uint32_t index) {
    lunx_thing* sequence = &world->things[entity];
    sequence->goal = index;
    sequence->rest = index < sequence->waypoints.count ? lunx_abs(lunx_waypoint_of_(world, entity, index).wait) + 1 : 0;
}

/* Returns whether being fired only switched it on or off. */
static inline int lunx_switch_(lunx_world* world, uint32_t entity) {
    if (!lunx_has_brushes_(world->level, entity))
        return 0;
    lunx_thing* thing = &world->things[entity];
    if (!(thing->traits & (LUNX_SWITCHED | LUNX_STARTS_OFF)))
        return 0;
    world->poses[world->level->entities[entity].model].absent ^= 1;
    thing->traits &= ~(uint32_t)LUNX_STARTS_OFF;
    return 1;
}

/* Does what firing this one entity does, at once. */
static inline void lunx_use(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    if (thing->gone || thing->spent || lunx_switch_(world, entity))
        return;
    switch (thing->role) {
        case LUNX_DOOR:
            lunx_open_doors_(world, thing->leader);
            break;
        case LUNX_BUTTON:
            lunx_press_button_(world, entity);
            break;
        case LUNX_LIFT:
            if (!thing->moves && thing->rest == 0)
                lunx_reverse_(world, entity);
            thing->spent = (thing->traits & (LUNX_ONCE | LUNX_TOGGLES)) == LUNX_ONCE;
            break;
        case LUNX_TRAIN:
            lunx_call_train_(world, entity);
            break;
        case LUNX_ROTOR:
            thing->moves = !thing->moves;
            break;
        case LUNX_WALL:
            world->poses[world->level->entities[entity].model].alternate ^= 1;
            break;
        case LUNX_RELAY:
            lunx_trip_(world, entity);
            break;
        case LUNX_TELEPORTER:
            if (thing->traits & LUNX_GATED)
                thing->rest = LUNX_ONE / 5;
            else if (!thing->touchable && !lunx_has_brushes_(world->level, entity))
                lunx_teleport_(world, entity);
            break;
        case LUNX_SPRING:
            if (!lunx_has_brushes_(world->level, entity))
                lunx_throw_(world, entity);
            break;
        case LUNX_SEQUENCE:
            if (thing->rest == 0)
                lunx_await_cue_(world, entity, 0);
            break;
        case LUNX_WAY_OUT:
            lunx_remove(world, entity);
            lunx_fire_targets(world, entity);
            lunx_tell_(world, entity, LUNX_EXITED);
            break;
        default:
            break;
    }
}

/* Counts down a teleporter's moment, or a sequence's rests. */
static inline void lunx_run_rest_(lunx_world* world, uint32_t entity, int32_t time) {
    lunx_thing* thing = &world->things[entity];
    while (thing->rest > 0 && thing->rest <= time) {
        time -= thing->rest;
        thing->rest = 0;
        if (thing->role == LUNX_SEQUENCE) {
            lunx_fire_name_(world, lunx_waypoint_of_(world, entity, thing->goal).fires);
            lunx_await_cue_(world, entity, thing->goal + 1);
        }
    }
    thing->rest -= thing->rest > 0 ? time : 0;
}

static inline void lunx_run_thing_(lunx_world* world, uint32_t entity, int32_t time) {
    lunx_thing* thing = &world->things[entity];
    thing->cooldown = thing->cooldown > time ? thing->cooldown - time : 0;
    if (thing->fuse > 0) {
        thing->fuse = thing->fuse > time ? thing->fuse - time : 0;
        if (thing->fuse == 0)
            lunx_discharge_(world, entity);
    }
    if (thing->calls > 0) { /* one a step; but the leaves of a door, which share a name, were called as one */
        thing->calls = thing->role == LUNX_DOOR ? 0 : thing->calls - 1;
        if (thing->role == LUNX_DOOR)
            lunx_open_doors_(world, entity);
        else
            lunx_use(world, entity);
    }
    if (!lunx_is_mover_(thing))
        lunx_run_rest_(world, entity, time);
    else if (thing->moves || thing->rest > 0)
        lunx_run_mover_(world, entity, time);
}

/* ---- What a touch does ---- */

static inline void lunx_touch_door_(lunx_world* world, uint32_t entity) {
    lunx_thing *door = &world->things[entity], *leader = &world->things[door->leader];
    if (!leader->remote) {
        lunx_use(world, entity);
        for (uint32_t i = door->leader; (leader->traits & LUNX_TOGGLES) && i != LUNX_NONE; i = world->things[i].mate)
            world->things[i].cooldown = LUNX_ONE;
    } else if (!leader->opening && leader->key != 0 && (world->keys & leader->key) == leader->key) {
        world->keys &= ~(uint32_t)leader->key;
        lunx_use(world, entity);
    } else if (!leader->opening) {
        door->cooldown = LUNX_ONE;
        if (leader->key != 0)
            lunx_tell_(world, entity, LUNX_LOCKED);
        for (uint32_t i = door->leader; i != LUNX_NONE; i = world->things[i].mate)
            lunx_say_(world, i);
    }
}

/* It rises under the player, and stays up while they are on it. */
static inline void lunx_touch_lift_(lunx_world* world, uint32_t entity) {
    const uint32_t up = world->level->header->up_axis;
    lunx_thing* lift = &world->things[entity];
    if (lift->moves ||
        world->player.position.v[up] < lunx_bounds_(world->level, entity)->min.v[up] + lift->now.offset.v[up])
        return;
    if (!lift->opening)
        lunx_reverse_(world, entity);
    else if (lift->rest > 0 && lift->rest < LUNX_ONE)
        lift->rest = LUNX_ONE;
}

/* One with a waypoint must be faced. */
static inline int lunx_is_faced_(const lunx_world* world, uint32_t entity) {
    return world->things[entity].waypoints.count == 0 ||
           lunx_inner(lunx_waypoint_of_(world, entity, 0).offset, lunx_eyes(world->level, &world->player).forward) >= 0;
}

/* A current carries the player sideways, and works against gravity. */
static inline void lunx_drift_(lunx_world* world, uint32_t entity, int32_t time) {
    const lunx_level* level = world->level;
    const uint32_t up = level->header->up_axis;
    lunx_vec move = lunx_scaled(lunx_waypoint_of_(world, entity, 0).offset, time);
    lunx_nearby nearby;
    if (world->player.ground == LUNX_NONE || move.v[up] > lunx_build_of(&world->player)->gravity * time)
        world->player.velocity.v[up] = lunx_clamp(world->player.velocity.v[up] + move.v[up], LUNX_TOP_SPEED * LUNX_ONE);
    move.v[up] = 0;
    lunx_find_near_box(&nearby, level, world->poses, lunx_box_of(level, &world->player),
                       lunx_manhattan(move) / LUNX_ONE);
    lunx_slide(&nearby, &world->player, lunx_scaled(move, level->header->unit));
}

static inline void lunx_touch_trigger_(lunx_world* world, uint32_t entity, int32_t time) {
    lunx_thing* thing = &world->things[entity];
    if (thing->role == LUNX_TELEPORTER) {
        if (!(thing->traits & LUNX_GATED) || thing->rest > 0)
            lunx_teleport_(world, entity);
    } else if (thing->role == LUNX_SPRING) {
        if ((thing->traits & (LUNX_DRIFTS | LUNX_ONCE)) == LUNX_DRIFTS)
            lunx_drift_(world, entity, time);
        else
            lunx_throw_(world, entity);
    } else if (thing->role == LUNX_HAZARD || thing->role == LUNX_SENSOR) {
        thing->cooldown = LUNX_ONE;
        lunx_tell_(world, entity, thing->role == LUNX_HAZARD ? LUNX_HURT : LUNX_TOUCHED);
    } else if (thing->role != LUNX_RELAY || lunx_is_faced_(world, entity)) {
        lunx_use(world, entity);
    }
}

/* The player's box is within the thing's reach. */
static inline void lunx_touch_(lunx_world* world, uint32_t entity, const lunx_box* box, int32_t time) {
    const lunx_box wider = lunx_grown(world->level, *box, 1, 1);
    lunx_thing* thing = &world->things[entity];
    switch (thing->role) {
        case LUNX_PICKUP:
            world->keys |= thing->key;
            lunx_remove(world, entity);
            lunx_fire_targets(world, entity);
            lunx_tell_(world, entity, LUNX_PICKED_UP);
            break;
        case LUNX_DOOR:
            lunx_touch_door_(world, entity);
            break;
        case LUNX_LIFT:
            lunx_touch_lift_(world, entity);
            break;
        case LUNX_BUTTON:
            if (lunx_overlaps(world, entity, &wider, LUNX_BLOCKING)) {
                thing->cooldown = thing->traits & LUNX_TOGGLES ? LUNX_ONE : 0;
                lunx_use(world, entity);
            }
            break;
        default:
            if (!lunx_has_brushes_(world->level, entity) || lunx_overlaps(world, entity, box, LUNX_TRIGGER))
                lunx_touch_trigger_(world, entity, time);
    }
}

/* ---- Playing ---- */

/* Lets `time` pass, with LUNX_ONE to a second. A player who falls out of the level goes back to the start. */
static inline void lunx_play(lunx_world* world, const lunx_intent* intent, int32_t time) {
    enum { LONGEST_FALL = 1024 };
    const lunx_level* level = world->level;
    const uint32_t up = level->header->up_axis;
    lunx_thing* things = world->things;
    time = lunx_step_time(time);
    world->time += (uint64_t)time;
    for (uint32_t i = world->first; i != LUNX_NONE; i = things[i].next)
        if (things[i].calls | things[i].fuse | things[i].rest | things[i].cooldown | things[i].moves)
            lunx_run_thing_(world, i, time);

    lunx_walk(level, world->poses, &world->player, intent, time);
    if (world->player.flies)
        return;
    const lunx_box box = lunx_box_of(level, &world->player);
    for (uint32_t i = world->first; i != LUNX_NONE; i = things[i].next)
        if (things[i].touchable && lunx_boxes_meet(&things[i].reach, &box) && things[i].cooldown == 0)
            lunx_touch_(world, i, &box, time);
    if (world->player.position.v[up] < level->models[0].box.min.v[up] - (int64_t)LONGEST_FALL * level->header->unit)
        lunx_respawn(world);
}

/* Whether no solid lies between two points. The line is traced in pieces: the bounds of a long slanting one would take
 * in much of the level. */
static inline int lunx_is_clear(const lunx_world* world, lunx_vec from, lunx_vec to) {
    const lunx_level* level = world->level;
    lunx_nearby nearby;
    const int32_t units = lunx_manhattan(lunx_minus(to, from)) / level->header->unit;
    lunx_find_nearby(&nearby, level, world->poses, from, units);
    for (int32_t pieces = lunx_clamp(units / 256 + 1, 32); pieces > 0; --pieces) {
        const lunx_box point = {from, from};
        const lunx_vec piece = lunx_scaled(lunx_minus(to, from), LUNX_ONE / pieces);
        if (lunx_trace_nearby(&nearby, &point, piece, LUNX_SOLID).brush != LUNX_NONE)
            return 0;
        from = lunx_plus(from, piece);
    }
    return 1;
}

/* Sets off what the player is looking at, if a shot does that, or a hand and it is near enough. Returns it, or
 * LUNX_NONE. */
static inline uint32_t lunx_shoot(lunx_world* world) {
    enum { ARM = 64 };
    const lunx_level* level = world->level;
    const lunx_camera eyes = lunx_eyes(level, &world->player);
    const lunx_box point = {eyes.eye, eyes.eye};
    lunx_vec ray = lunx_scaled(eyes.forward, lunx_times(2048 * LUNX_ONE, level->header->unit));
    uint32_t nearest = LUNX_NONE;
    for (uint32_t i = world->first; i != LUNX_NONE; i = world->things[i].next) {
        const lunx_thing* thing = &world->things[i];
        if (!thing->shootable && !((thing->traits & LUNX_BY_HAND) && lunx_has_brushes_(level, i)))
            continue;
        const lunx_hit hit =
            lunx_trace_among(level, world->poses, &level->entities[i].model, 1, &point, ray, LUNX_SOLID | LUNX_TRIGGER);
        if (!thing->shootable && lunx_length(hit.moved) > ARM * level->header->unit)
            continue;
        ray = hit.moved;
        nearest = hit.brush != LUNX_NONE ? i : nearest;
    }
    const lunx_vec short_of_it = lunx_minus(ray, lunx_scaled(eyes.forward, 2 * level->header->unit));
    if (nearest == LUNX_NONE || !lunx_is_clear(world, eyes.eye, lunx_plus(eyes.eye, short_of_it)))
        return LUNX_NONE;
    lunx_use(world, nearest);
    return nearest;
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
