/* lunx_show.h: sends a frame of a level in play, with the models of its entities and of the game's own actors. */
#ifndef LUNX_SHOW_H
#define LUNX_SHOW_H

#include "lunx_things.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

/* A model that the game puts somewhere for one frame. It is lit by the level's light there. */
typedef struct lunx_actor {
    uint32_t mesh;         /* or a clip; LUNX_NONE is not drawn */
    uint32_t milliseconds; /* since its clip began */
    lunx_vec position;
    int32_t yaw;
    const lunx_level* library; /* the file that has the mesh, and its bindings; both NULL for the level's */
    const lunx_binding* bindings;
} lunx_actor;

static inline uint32_t lunx_milliseconds(const lunx_world* world) { return (uint32_t)(world->time * 1000 / LUNX_ONE); }

/* Draws it if it may be in view. `bindings` are the level's. */
static inline void lunx_show_actor(const lunx_level* level, const lunx_binding* bindings, const lunx_actor* actor,
                                   const lunx_view* view) {
    const lunx_level* library = actor->library != NULL ? actor->library : level;
    if (actor->mesh == LUNX_NONE)
        return;
    const lunx_box* own = &library->meshes[actor->mesh].box;
    int32_t size = 0;
    for (int a = 0; a < 3; ++a) {
        size = -own->min.v[a] > size ? -own->min.v[a] : size;
        size = own->max.v[a] > size ? own->max.v[a] : size;
    }
    size = lunx_clamp(size + size / 2, LUNX_REACH); /* enough at any yaw */
    const lunx_box around = {{{-size, -size, -size}}, {{size, size, size}}};
    const lunx_box box = lunx_moved(around, &actor->position, 1);
    if (!lunx_view_sees_box(level, view, &box))
        return;
    const lunx_light light = lunx_light_at(level, actor->position);
    lunx_pose pose;
    lunx_clear_(&pose, sizeof pose);
    pose.offset = actor->position;
    lunx_turn(level, &pose, 0, actor->yaw, 0);
    lunx_draw_mesh_of(level, library, actor->library != NULL ? actor->bindings : bindings, actor->mesh, &pose, &light,
                      actor->milliseconds);
}

/* An entity's model stands at its position. Pickups spin. */
static inline lunx_actor lunx_actor_of_(const lunx_world* world, uint32_t entity) {
    const lunx_thing* thing = &world->things[entity];
    const lunx_entity* place = &world->level->entities[entity];
    const int32_t yaw =
        thing->role == LUNX_PICKUP ? (int32_t)(world->time * 5 & 0xFFFF) : lunx_from_degrees(place->angle);
    const lunx_actor actor = {
        thing->mesh, lunx_milliseconds(world), lunx_plus(place->position, thing->now.offset), yaw, NULL, NULL};
    return actor;
}

/* Sends one frame from any camera, with `count` actors and the models of the entities that are still there. */
static inline void lunx_show_from(const lunx_world* world, const lunx_camera* camera, const lunx_actor* actors,
                                  uint32_t count, const lunx_binding* bindings, lunx_view* view) {
    lunx_render_large(world->level, camera, bindings, world->poses, lunx_milliseconds(world), view);
    for (uint32_t i = 0; i < count; ++i)
        lunx_show_actor(world->level, bindings, &actors[i], view);
    for (uint32_t i = world->first; i != LUNX_NONE; i = world->things[i].next) {
        if (world->things[i].mesh == LUNX_NONE || world->things[i].gone)
            continue;
        const lunx_actor actor = lunx_actor_of_(world, i);
        lunx_show_actor(world->level, bindings, &actor, view);
    }
    lunx_render_small(world->level, bindings, lunx_milliseconds(world), view);
}

/* The same as the player sees it, with no actors. */
static inline void lunx_show(const lunx_world* world, const lunx_binding* bindings, lunx_view* view) {
    const lunx_camera camera = lunx_eyes(world->level, &world->player);
    lunx_show_from(world, &camera, NULL, 0, bindings, view);
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
