/* lunx_movers.h: moves doors, buttons, lifts, trains and rotors, and the player with them.
 *
 * All but rotors go from waypoint to waypoint in straight legs. A leg knows its duration, and a mover's place is worked
 * out from the time that has elapsed, so it is the same at any frame rate and no error adds up.
 *
 *     shut  o------o------o  open          `goal` is the waypoint ahead, or the one that it rests at
 *           0      1      2 (secret doors)
 *
 * A mover never enters the player: it carries or pushes them, and if they cannot give way it stays where it was. */
#ifndef LUNX_MOVERS_H
#define LUNX_MOVERS_H

#include "lunx_cast.h"
#include "lunx_events.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

/* ---- Carrying and pushing ---- */

static inline int lunx_overlaps(const lunx_world* world, uint32_t entity, const lunx_box* box, uint32_t contents) {
    const uint32_t model = world->level->entities[entity].model;
    return lunx_model_meets(world->level, world->poses, model, box) &&
           lunx_trace_among(world->level, world->poses, &model, 1, box, lunx_zero(), contents).inside != 0;
}

static inline int lunx_is_in_(const lunx_world* world, uint32_t entity, const lunx_body* body) {
    const lunx_box box = lunx_box_of(world->level, body);
    return !body->flies && lunx_overlaps(world, entity, &box, LUNX_BLOCKING);
}

static inline void lunx_put_at_(lunx_world* world, uint32_t entity, const lunx_stop* stop) {
    lunx_thing* thing = &world->things[entity];
    lunx_pose* pose = &world->poses[world->level->entities[entity].model];
    pose->offset = stop->offset;
    if (!lunx_is_zero(lunx_minus(stop->angles, thing->now.angles)))
        lunx_turn(world->level, pose, lunx_from_degrees(stop->angles.v[0]), lunx_from_degrees(stop->angles.v[1]),
                  lunx_from_degrees(stop->angles.v[2]));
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
        lunx_find_near_box(&nearby, level, world->poses, lunx_box_of(level, &body),
                           lunx_manhattan(shove) / level->header->unit);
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
        const int32_t turn = lunx_from_degrees(stop->angles.v[1]) - lunx_from_degrees(before.angles.v[1]);
        if (player->ground == model)
            player->yaw = (player->yaw + turn) & 0xFFFF;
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

static inline lunx_stop lunx_stop_at_(const lunx_world* world, uint32_t entity, uint32_t index) {
    const lunx_waypoint point = lunx_waypoint_of_(world, entity, index);
    const lunx_stop stop = {point.offset,
                            lunx_scaled(point.angles, world->things[entity].mirrored ? -LUNX_ONE : LUNX_ONE)};
    return stop;
}

/* Sets out for a waypoint. A leg is as long as its distance and its three angles together. */
static inline void lunx_head_for_(lunx_world* world, uint32_t entity, uint32_t goal, int32_t speed) {
    lunx_thing* thing = &world->things[entity];
    thing->goal = goal;
    thing->speed = speed > 0 ? speed : 1;
    thing->from = thing->now;
    thing->to = lunx_stop_at_(world, entity, goal);
    const int64_t length = (int64_t)lunx_length(lunx_minus(thing->to.offset, thing->now.offset)) * LUNX_ONE;
    const int64_t way =
        length / world->level->header->unit + lunx_manhattan(lunx_minus(thing->to.angles, thing->now.angles));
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
    for (int a = 0; a < 3; ++a) {
        stop.offset.v[a] = lunx_between_(thing->from.offset.v[a], thing->to.offset.v[a], share);
        stop.angles.v[a] = lunx_between_(thing->from.angles.v[a], thing->to.angles.v[a], share);
    }
    return stop;
}

/* ---- Doors, buttons and lifts ---- */

static inline int lunx_is_at_end_(const lunx_thing* thing) {
    return thing->goal == (thing->opening ? thing->waypoints.count - 1 : 0);
}

/* Either way, a leg has the speed of its earlier waypoint. */
static inline void lunx_next_leg_(lunx_world* world, uint32_t entity) {
    const lunx_thing* thing = &world->things[entity];
    const uint32_t earlier = thing->opening ? thing->goal : thing->goal - 1;
    lunx_head_for_(world, entity, earlier + thing->opening, lunx_waypoint_of_(world, entity, earlier).speed);
}

/* Sends it the other way, from wherever it is. */
static inline void lunx_reverse_(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    thing->opening = !thing->opening;
    if (!lunx_is_at_end_(thing))
        lunx_next_leg_(world, entity);
    if (thing->role == LUNX_BUTTON)
        world->poses[world->level->entities[entity].model].alternate = 0;
}

/* Whether the player is facing clockwise round an entity's pivot. */
static inline int lunx_comes_clockwise_(const lunx_world* world, uint32_t entity) {
    const lunx_vec arm = lunx_minus(world->player.position, world->level->entities[entity].position);
    return lunx_inner(arm, lunx_look(world->level, arm, world->player.yaw, 0).right) < 0;
}

static inline void lunx_open_door_(lunx_world* world, uint32_t entity) {
    lunx_thing* door = &world->things[entity];
    if ((door->traits & LUNX_SWINGS_AWAY) && !door->moves)
        door->mirrored = (uint8_t)lunx_comes_clockwise_(world, entity);
    if (door->traits & LUNX_HINTS_ONCE)
        door->traits |= LUNX_SILENT;
    lunx_reverse_(world, entity);
    if (!(door->traits & LUNX_FIRES_ON_ARRIVAL))
        lunx_fire_targets(world, entity);
}

static inline void lunx_open_doors_(lunx_world* world, uint32_t leader) {
    const lunx_thing* first = &world->things[leader];
    const int shuts = (first->traits & LUNX_TOGGLES) && first->opening;
    if ((first->traits & LUNX_STEADFAST) && (first->moves || first->rest > 0))
        return;
    for (uint32_t i = leader; i != LUNX_NONE; i = world->things[i].mate) {
        lunx_thing* door = &world->things[i];
        if (door->gone)
            continue;
        if (!door->opening && !shuts)
            lunx_open_door_(world, i);
        else if (door->opening && shuts)
            lunx_reverse_(world, i);
        else if (door->rest > 0) /* open already: its wait begins again */
            door->rest = door->wait;
    }
}

static inline void lunx_press_button_(lunx_world* world, uint32_t entity) {
    const lunx_thing* button = &world->things[entity];
    if (!button->opening) {
        lunx_reverse_(world, entity);
    } else if ((button->traits & LUNX_TOGGLES) && !button->moves) {
        lunx_reverse_(world, entity);
        lunx_fire_targets(world, entity);
    }
}

/* ---- Trains ---- */

static inline void lunx_leave_corner_(lunx_world* world, uint32_t entity) {
    const lunx_waypoint corner = lunx_waypoint_of_(world, entity, world->things[entity].goal);
    if (corner.next != LUNX_NONE)
        lunx_head_for_(world, entity, corner.next, corner.speed);
}

static inline void lunx_call_train_(lunx_world* world, uint32_t entity) {
    lunx_thing* train = &world->things[entity];
    if (train->moves)
        train->moves = !(train->traits & LUNX_TOGGLES);
    else if (train->elapsed < train->duration) /* it was stopped on the way */
        train->moves = 1;
    else if (train->rest == 0)
        lunx_leave_corner_(world, entity);
    else if (train->traits & LUNX_TOGGLES)
        train->rest = 0;
}

/* ---- All of them ---- */

static inline void lunx_place_mover_(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    if (thing->traits & LUNX_STARTS_AT_END) {
        thing->opening = 1;
        thing->goal = thing->waypoints.count - 1;
    }
    const lunx_stop stop = lunx_stop_at_(world, entity, thing->goal);
    lunx_put_at_(world, entity, &stop);
    if (thing->role == LUNX_ROTOR) {
        thing->speed = lunx_waypoint_of_(world, entity, 0).speed;
        thing->to = lunx_stop_at_(world, entity, 1);
    }
}

/* What it does when it has come to a waypoint and rested there. */
static inline void lunx_move_on_(lunx_world* world, uint32_t entity) {
    if (world->things[entity].role == LUNX_TRAIN)
        lunx_leave_corner_(world, entity);
    else if (lunx_is_at_end_(&world->things[entity]))
        lunx_reverse_(world, entity);
    else
        lunx_next_leg_(world, entity);
}

static inline void lunx_arrive_(lunx_world* world, uint32_t entity) {
    lunx_thing* thing = &world->things[entity];
    thing->moves = 0;
    if (thing->role == LUNX_TRAIN || !lunx_is_at_end_(thing)) {
        const lunx_waypoint point = lunx_waypoint_of_(world, entity, thing->goal);
        lunx_fire_name_(world, point.fires);
        thing->rest = point.wait > 0 ? point.wait : 0;
        if (point.wait == 0)
            lunx_move_on_(world, entity);
        return;
    }
    const int is_pressed = thing->role == LUNX_BUTTON && thing->opening;
    thing->rest = thing->opening && thing->wait > 0 ? thing->wait : 0;
    if (is_pressed)
        world->poses[world->level->entities[entity].model].alternate = 1;
    if (is_pressed || (thing->traits & LUNX_FIRES_ON_ARRIVAL))
        lunx_fire_targets(world, entity);
}

/* Spends some of `time` on the leg that it is on, and returns the rest. */
static inline int32_t lunx_travel_(lunx_world* world, uint32_t entity, int32_t time) {
    lunx_thing* thing = &world->things[entity];
    const int32_t left = thing->duration - thing->elapsed, spent = time < left ? time : left;
    const lunx_stop stop = lunx_stop_after_(thing, thing->elapsed + spent);
    if (!lunx_move_to_(world, entity, &stop)) {
        if (thing->role != LUNX_TRAIN && (thing->traits & LUNX_YIELDS))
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
    if (thing->rest == 0)
        lunx_move_on_(world, entity);
    return time - spent;
}

static inline void lunx_run_mover_(lunx_world* world, uint32_t entity, int32_t time) {
    const lunx_thing* thing = &world->things[entity];
    if (thing->role == LUNX_ROTOR) {
        lunx_stop stop = thing->now;
        for (int a = 0; a < 3; ++a) {
            const int32_t sense = (thing->to.angles.v[a] > 0) - (thing->to.angles.v[a] < 0);
            stop.angles.v[a] = (stop.angles.v[a] + sense * lunx_times(thing->speed, time)) % (360 * LUNX_ONE);
        }
        lunx_move_to_(world, entity, &stop);
        return;
    }
    /* A loop of corners that are all in one place must not take the whole frame. */
    for (int legs = 0; legs < 8 && time > 0 && (thing->moves || thing->rest > 0); ++legs)
        time = thing->moves ? lunx_travel_(world, entity, time) : lunx_linger_(world, entity, time);
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
