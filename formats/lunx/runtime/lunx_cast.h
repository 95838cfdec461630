/* lunx_cast.h: gives each entity its part as a level begins, and joins them: names to entities, and doors to teams.
 *
 * Names are looked up once, here, so that a frame compares no text. */
#ifndef LUNX_CAST_H
#define LUNX_CAST_H

#include "lunx_old_files.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

/* `index` is 0, another waypoint's `next`, or below the number that the thing has. */
static inline lunx_waypoint lunx_waypoint_of_(const lunx_world* world, uint32_t entity, uint32_t index) {
    const lunx_range own = world->things[entity].waypoints;
    if (world->level->parts == NULL)
        return lunx_old_waypoint_(world, entity, index);
    lunx_waypoint point = world->level->waypoints[own.first + index];
    point.next = point.next < own.count ? point.next : LUNX_NONE;
    return point;
}

/* ---- One entity ---- */

/* A later levelc may know more roles, and a damaged file may give one to an entity that lacks the means. */
static inline int lunx_is_playable_(const lunx_level* level, const lunx_part* part) {
    const uint32_t role = part->role, waypoints = part->waypoints.count;
    if (role >= LUNX_DOOR && role <= LUNX_WALL)
        return lunx_has_brushes_(level, part->entity) && waypoints >= (role == LUNX_WALL    ? 0U
                                                                       : role == LUNX_TRAIN ? 1U
                                                                                            : 2U);
    if (role == LUNX_TELEPORTER || role == LUNX_SPRING || role == LUNX_SEQUENCE)
        return waypoints > 0;
    return role < LUNX_ROLE_COUNT;
}

static inline void lunx_take_part_(lunx_world* world, const lunx_part* part, int32_t mode) {
    const lunx_level* level = world->level;
    const uint32_t entity = part->entity, modes = LUNX_EASY | LUNX_NORMAL | LUNX_HARD | LUNX_DEATHMATCH;
    const int has_brushes = lunx_has_brushes_(level, entity);
    lunx_thing* thing = &world->things[entity];
    if (part->traits & LUNX_PLAYER_START)
        world->start = entity;
    if (part->traits & (((uint32_t)mode & modes) | LUNX_ABSENT)) {
        thing->name = LUNX_NONE;
        lunx_remove(world, entity);
    }
    if (thing->gone || !lunx_is_playable_(level, part))
        return;
    thing->role = (uint8_t)part->role;
    thing->traits = part->traits;
    thing->team = part->team;
    thing->waypoints = part->waypoints;
    thing->wait = part->wait;
    thing->delay = part->delay;
    thing->amount = part->amount;
    thing->key = part->traits & (LUNX_SILVER_KEY | LUNX_GOLD_KEY);
    thing->remote = !(part->traits & LUNX_BY_TOUCH) || thing->key != 0;
    thing->touchable = (part->traits & LUNX_BY_TOUCH) || part->role == LUNX_DOOR;
    thing->shootable = has_brushes && (part->traits & LUNX_BY_SHOT);
    thing->calls = (part->traits & LUNX_STARTS_ON) != 0;
    if (has_brushes) {
        lunx_pose* pose = &world->poses[level->entities[entity].model];
        pose->pivot = level->entities[entity].position;
        pose->absent = (part->traits & LUNX_STARTS_OFF) != 0;
    }
}

/* ---- Joining them ---- */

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

/* Doors of one team move as one, like the leaves of a double door. Those of team LUNX_NONE must also touch. */
static inline void lunx_team_up_(lunx_world* world, uint32_t door) {
    lunx_thing* things = world->things;
    const lunx_box near_it = lunx_grown(world->level, *lunx_bounds_(world->level, door), 1, 1);
    for (uint32_t i = 0; i < door; ++i)
        if (things[i].role == LUNX_DOOR && things[i].team == things[door].team &&
            things[i].leader != things[door].leader &&
            (things[i].team != LUNX_NONE || lunx_boxes_meet(&near_it, lunx_bounds_(world->level, i))))
            lunx_join_teams_(things, things[i].leader, things[door].leader);
}

/* Its whole shaft, less a rim, so that it waits until one is well on it. */
static inline lunx_box lunx_reach_of_lift_(const lunx_level* level, const lunx_box* built, const lunx_box* lowered,
                                           uint32_t traits) {
    enum { RIM = 25 };
    const uint32_t up = level->header->up_axis;
    lunx_box reach = lunx_grown(level, traits & LUNX_LOW_TRIGGER ? *lowered : *built, -RIM, 8);
    reach.min.v[up] = lowered->min.v[up];
    for (int a = 0; a < 3; ++a)
        if (reach.min.v[a] > reach.max.v[a])
            reach.min.v[a] = reach.max.v[a] = (built->min.v[a] + built->max.v[a]) / 2;
    return reach;
}

/* Where a touch counts. A mover's is about its first waypoint. */
static inline lunx_box lunx_reach_of_(const lunx_world* world, uint32_t entity) {
    const lunx_level* level = world->level;
    const lunx_thing* thing = &world->things[entity];
    const lunx_box point = {level->entities[entity].position, level->entities[entity].position};
    if (thing->role == LUNX_PICKUP)
        return lunx_grown(level, point, 16, 24);
    if (!lunx_has_brushes_(level, entity))
        return lunx_grown(level, point, 8, 16);
    const lunx_box* built = lunx_bounds_(level, entity);
    if (thing->role < LUNX_DOOR || thing->role > LUNX_LIFT)
        return *built;
    const lunx_waypoint first = lunx_waypoint_of_(world, entity, 0);
    const lunx_box shut = lunx_moved(*built, &first.offset, 1);
    if (thing->role == LUNX_LIFT)
        return lunx_reach_of_lift_(level, built, &shut, thing->traits);
    if (thing->role == LUNX_DOOR && !world->things[thing->leader].remote)
        return lunx_grown(level, shut, lunx_clamp(thing->amount, 256), 8);
    return lunx_grown(level, shut, 2, 2);
}

static inline void lunx_hand_out_parts_(lunx_world* world, int32_t mode) {
    const lunx_level* level = world->level;
    world->start = level->parts != NULL ? LUNX_NONE : lunx_old_start_(level);
    for (uint32_t i = 0; i < level->table_counts[LUNX_PARTS]; ++i)
        lunx_take_part_(world, &level->parts[i], mode);
    for (uint32_t i = 0; level->parts == NULL && i < lunx_count(level, LUNX_ENTITIES); ++i) {
        const lunx_part part = lunx_old_part_(level, i);
        lunx_take_part_(world, &part, mode);
    }
}

/* `things` and `poses` must be all zeros. */
static inline void lunx_cast_(lunx_world* world, int32_t mode) {
    const lunx_level* level = world->level;
    const uint32_t count = lunx_count(level, LUNX_ENTITIES);
    for (uint32_t i = 0; i < count; ++i) {
        lunx_thing* thing = &world->things[i];
        thing->next = thing->namesake = thing->target = thing->victim = thing->mate = LUNX_NONE;
        thing->leader = i;
        thing->name = lunx_name_of_(level, i);
        thing->mesh = lunx_mesh_of(level, i);
    }
    lunx_hand_out_parts_(world, mode);
    for (uint32_t i = 0; i < count; ++i)
        if (world->things[i].role == LUNX_DOOR && world->things[i].team != 0)
            lunx_team_up_(world, i);
    world->first = LUNX_NONE;
    for (uint32_t i = count; i-- > 0;) {
        lunx_thing* thing = &world->things[i];
        if (thing->gone)
            continue;
        thing->namesake = lunx_named_(world, thing->name != LUNX_NONE ? level->strings + thing->name : NULL, i + 1);
        thing->target = lunx_find_named(world, lunx_value(level, i, "target"));
        thing->victim = lunx_find_named(world, lunx_value(level, i, "killtarget"));
        thing->reach = lunx_reach_of_(world, i);
        if (thing->role != LUNX_BYSTANDER || thing->delay > 0 || thing->mesh != LUNX_NONE) {
            thing->next = world->first;
            world->first = i;
        }
    }
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
