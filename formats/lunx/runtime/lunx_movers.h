/* lunx_movers.h: moves doors, buttons, lifts, trains and rotors, and the player with them.
 *
 * All but rotors go from stop to stop in straight legs. A leg knows its duration, and a mover's place is worked out
 * from the time that has elapsed, so it is the same at any frame rate and no error adds up.
 *
 *     shut  o------o------o  open          `goal` is the stop ahead, or the one that it rests at
 *           0      1      2 (secret doors)
 *
 * A mover never enters the player: it carries or pushes them, and if they cannot give way it stays where it was. */
#ifndef LUNX_MOVERS_H
#define LUNX_MOVERS_H

#include "lunx_events.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

/* ---- Carrying and pushing ---- */

static inline int lunx_overlaps(const lunx_world* world, uint32_t entity, const lunx_box* box, uint32_t contents) {
    const uint32_t model = world->level->entities[entity].model;
    return lunx_model_meets(world->level, world->poses, model, box) &&
           lunx_trace_among(world->level, world->poses, &model, 1, box, lunx_zero(), contents).inside != 0;
}

static inline int lunx_is_in_(const lunx_world* world, uint32_t entity, const lunx_body* body) {
    const lunx_box box = lunx_box_at(world->level, body->position);
    return !body->flies && lunx_overlaps(world, entity, &box, LUNX_BLOCKING);
}

static inline void lunx_put_at_(lunx_world* world, uint32_t entity, const lunx_stop* stop) {
    lunx_thing* thing = &world->things[entity];
    lunx_pose* pose = &world->poses[world->level->entities[entity].model];
    pose->offset = stop->offset;
    if (stop->degrees != thing->now.degrees) {
        const int32_t angle = lunx_from_degrees(stop->degrees);
        lunx_turn(world->level, pose, thing->axis == 1 ? angle : 0, thing->axis == 2 ? angle : 0,
                  thing->axis == 0 ? angle : 0);
    }
    thing->now = *stop;
}

/* Moves the player by `shove`, through the mover but nothing else, and returns whether they end up clear of it. That
 * is exact for a slide. A turn moves the corners of their box by other amounts than its middle, so further tries go
 * higher for a rider, and further for anyone else. */
static inline int lunx_shove_(lunx_world* world, uint32_t entity, lunx_vec shove) {
    const lunx_level* level = world->level;
    const uint32_t model = level->entities[entity].model;
    const int rides = world->player.ground == model, tries = world->poses[model].turned ? 4 : 1;
    for (int i = 0; i < tries; ++i) {
        lunx_body body = world->player;
        lunx_nearby nearby;
        world->poses[model].absent = 1;
        lunx_find_nearby(&nearby, level, world->poses, body.position, lunx_manhattan(shove) / level->header->unit);
        lunx_slide(&nearby, &body, shove);
        world->poses[model].absent = 0;
        if (!lunx_is_in_(world, entity, &body)) {
            world->player.position = body.position;
            return 1;
        }
        shove = lunx_plus(shove, rides ? lunx_upwards(level, 1 << i) : shove);
    }
    return 0;
}

/* Returns 0, having changed nothing, if that would crush the player. */
static inline int lunx_move_to_(lunx_world* world, uint32_t entity, const lunx_stop* stop) {
    lunx_thing* thing = &world->things[entity];
    lunx_body* player = &world->player;
    const uint32_t model = world->level->entities[entity].model;
    const lunx_stop before = thing->now;
    const lunx_vec as_built = lunx_unposed_point(&world->poses[model], player->position);
    lunx_put_at_(world, entity, stop);
    if (player->ground != model && !lunx_is_in_(world, entity, player))
        return 1;
    if (lunx_shove_(world, entity, lunx_minus(lunx_posed_point(&world->poses[model], as_built), player->position))) {
        if (player->ground == model && thing->axis == 2)
            player->yaw = (player->yaw + lunx_from_degrees(stop->degrees) - lunx_from_degrees(before.degrees)) & 0xFFFF;
        return 1;
    }
    lunx_put_at_(world, entity, &before);
    if (thing->cooldown == 0) {
        thing->cooldown = LUNX_ONE;
        lunx_tell_(world, entity, LUNX_HURT);
    }
    return 0;
}

/* ---- Legs ---- */

static inline void lunx_head_for_(const lunx_level* level, lunx_thing* thing, const lunx_stop* stop) {
    const int64_t length = (int64_t)lunx_length(lunx_minus(stop->offset, thing->now.offset)) * LUNX_ONE;
    const int64_t way = length / level->header->unit + lunx_abs(stop->degrees - thing->now.degrees);
    thing->from = thing->now;
    thing->to = *stop;
    thing->duration = lunx_clamp(way * LUNX_ONE / thing->speed + 1, LUNX_REACH);
    thing->elapsed = thing->rest = 0;
    thing->moves = 1;
}

static inline int32_t lunx_between_(int32_t from, int32_t to, int64_t share) {
    return (int32_t)(from + (to - from) * share / LUNX_NORMAL_ONE);
}

static inline lunx_stop lunx_stop_after_(const lunx_thing* thing, int32_t elapsed) {
    const int64_t share = (int64_t)elapsed * LUNX_NORMAL_ONE / thing->duration;
    lunx_stop stop;
    for (int a = 0; a < 3; ++a)
        stop.offset.v[a] = lunx_between_(thing->from.offset.v[a], thing->to.offset.v[a], share);
    stop.degrees = lunx_between_(thing->from.degrees, thing->to.degrees, share);
    return stop;
}

/* ---- Doors, buttons and lifts ---- */

static inline int lunx_is_at_end_(const lunx_thing* thing) {
    return thing->goal == (thing->opening ? thing->last_stop : 0);
}

static inline void lunx_next_leg_(const lunx_level* level, lunx_thing* thing) {
    thing->goal = (uint8_t)(thing->goal + (thing->opening ? 1 : -1));
    lunx_head_for_(level, thing, &thing->stops[thing->goal]);
}

/* Sends it the other way, from wherever it is. */
static inline void lunx_reverse_(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    thing->opening = !thing->opening;
    lunx_next_leg_(world->level, thing);
    if (thing->role == LUNX_BUTTON)
        world->poses[world->level->entities[entity].model].alternate = 0;
}

static inline void lunx_open_doors_(lunx_world* world, uint32_t leader) {
    const int shuts = world->things[leader].toggles && world->things[leader].opening;
    for (uint32_t i = leader; i != LUNX_NONE; i = world->things[i].mate) {
        lunx_thing* door = &world->things[i];
        if (door->gone)
            continue;
        if (door->opening == shuts) {
            lunx_reverse_(world, i);
            if (!shuts)
                lunx_fire_targets(world, i);
        } else if (door->rest > 0) { /* open already: its wait begins again */
            door->rest = door->wait;
        }
    }
}

/* ---- Trains ---- */

/* A corner marks where the least corner of the train's bounds goes, in the map's axes. */
static inline lunx_stop lunx_stop_at_corner_(const lunx_level* level, uint32_t train, uint32_t corner) {
    const lunx_vec positive = lunx_upright(level, 1, 1, 1);
    const lunx_vec least = lunx_corner_(lunx_bounds_(level, train), &positive, 0);
    const lunx_stop stop = {lunx_minus(level->entities[corner].position, least), 0};
    return stop;
}

static inline void lunx_leave_corner_(lunx_world* world, uint32_t entity) {
    lunx_thing* train = &world->things[entity];
    if (train->corner == LUNX_NONE || world->things[train->corner].target == LUNX_NONE)
        return;
    const lunx_thing* corner = &world->things[train->corner];
    const lunx_stop next = lunx_stop_at_corner_(world->level, entity, corner->target);
    train->speed = corner->speed > 0 ? corner->speed : train->speed;
    train->corner = corner->target;
    lunx_head_for_(world->level, train, &next);
}

static inline void lunx_call_train_(lunx_world* world, uint32_t entity) {
    lunx_thing* train = &world->things[entity];
    if (train->moves)
        train->moves = !train->toggles;
    else if (train->elapsed < train->duration) /* it was stopped on the way */
        train->moves = 1;
    else if (train->rest == 0)
        lunx_leave_corner_(world, entity);
    else if (train->toggles)
        train->rest = 0;
}

/* ---- All of them ---- */

static inline void lunx_place_mover_(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    if (thing->role == LUNX_TRAIN && thing->target != LUNX_NONE) {
        thing->corner = thing->target;
        thing->stops[0] = lunx_stop_at_corner_(world->level, entity, thing->corner);
    }
    if (thing->role >= LUNX_DOOR && thing->role <= LUNX_TRAIN)
        lunx_put_at_(world, entity, &thing->stops[thing->goal]);
}

static inline void lunx_arrive_(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    thing->moves = 0;
    if (thing->role == LUNX_TRAIN) {
        const int32_t wait = world->things[thing->corner].wait;
        lunx_fire(world, lunx_find_named(world, lunx_value(world->level, thing->corner, "pathtarget")));
        thing->rest = wait > 0 ? wait : 0;
        if (wait == 0)
            lunx_leave_corner_(world, entity);
    } else if (!lunx_is_at_end_(thing)) {
        lunx_next_leg_(world->level, thing);
    } else if (thing->opening) {
        thing->rest = thing->wait > 0 ? thing->wait : 0;
        if (thing->role == LUNX_BUTTON) {
            world->poses[world->level->entities[entity].model].alternate = 1;
            lunx_fire_targets(world, entity);
        }
    }
}

/* Spends some of `time` on the leg that it is on, and returns the rest. */
static inline int32_t lunx_travel_(lunx_world* world, uint32_t entity, int32_t time) {
    lunx_thing* thing = &world->things[entity];
    const int32_t left = thing->duration - thing->elapsed, spent = time < left ? time : left;
    const lunx_stop stop = lunx_stop_after_(thing, thing->elapsed + spent);
    if (!lunx_move_to_(world, entity, &stop)) {
        if (thing->role == LUNX_LIFT || (thing->role == LUNX_DOOR && thing->wait > 0))
            lunx_reverse_(world, entity);
        return 0;
    }
    thing->elapsed += spent;
    if (spent == left)
        lunx_arrive_(world, entity);
    return time - spent;
}

/* Likewise for a wait. */
static inline int32_t lunx_linger_(lunx_world* world, uint32_t entity, int32_t time) {
    lunx_thing* thing = &world->things[entity];
    const int32_t spent = time < thing->rest ? time : thing->rest;
    thing->rest -= spent;
    if (thing->rest == 0 && thing->role == LUNX_TRAIN)
        lunx_leave_corner_(world, entity);
    else if (thing->rest == 0 && thing->role != LUNX_TELEPORTER)
        lunx_reverse_(world, entity);
    return time - spent;
}

static inline void lunx_run_mover_(lunx_world* world, uint32_t entity, int32_t time) {
    const lunx_thing* thing = &world->things[entity];
    if (thing->role == LUNX_ROTOR) {
        lunx_stop stop = thing->now;
        stop.degrees = (stop.degrees + lunx_times(thing->speed, time)) % (360 * LUNX_ONE);
        lunx_move_to_(world, entity, &stop);
        return;
    }
    /* A loop of corners that are all in one place must not take the whole frame. */
    for (int legs = 0; legs < 8 && time > 0 && (thing->moves || thing->rest > 0); ++legs)
        time = thing->moves ? lunx_travel_(world, entity, time) : lunx_linger_(world, entity, time);
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
