/* lunx_walk.h: moves a box through a level, by default of the size of Quake's player. It slides along walls, climbs
 * steps and ramps, jumps, falls and swims.
 *
 * All of it is made of traces, which end just short of a surface. So a body that starts outside every solid stays
 * outside, and that must hold: a brush does not stop a box that is in it already. */
#ifndef LUNX_WALK_H
#define LUNX_WALK_H

#include "lunx_vectors.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

/* In map units, and map units a second. */
enum {
    LUNX_HALF_WIDTH = 16,
    LUNX_BELOW = 24, /* from the position down to the feet */
    LUNX_ABOVE = 32,
    LUNX_EYE_HEIGHT = 22,
    LUNX_STEP_HEIGHT = 18,
    LUNX_JUMP_SPEED = 270,
    LUNX_GRAVITY = 800,
    LUNX_SWIM_UP_SPEED = 160,
    LUNX_SINK_SPEED = 60,
    LUNX_TOP_SPEED = 2000
};

/* How fast the velocity nears the one that is wished for: the gap shrinks by a factor of e so many times a second. */
enum { LUNX_GROUND_GRIP = 12, LUNX_WATER_GRIP = 4, LUNX_AIR_GRIP = 2 };

enum {
    LUNX_LONGEST_STEP = LUNX_ONE / 10, /* of time; a slower frame slows the game */
    LUNX_STEEPEST_LOOK = 14000,
    LUNX_FLOOR_NORMAL = LUNX_ONE * 7 / 10, /* steeper than 45 degrees is a wall */
    LUNX_BLOCKING = LUNX_SOLID | LUNX_CLIP
};

/* What a body is like, in whole map units. Sizes count from its position, and go up to 1,024. */
typedef struct lunx_build {
    int32_t half_width, below, above, eye_height;
    int32_t step_height;
    int32_t jump_speed, gravity; /* up to LUNX_TOP_SPEED, and ten times that */
} lunx_build;

typedef struct lunx_body {
    lunx_vec position;
    lunx_vec velocity; /* Q19.12 map units a second */
    int32_t yaw, pitch;
    uint32_t ground; /* the model that it stands on, or LUNX_NONE */
    int32_t eye_lag; /* how far the eye is still below its place, after a step */
    int swims;
    int flies;       /* set this to pass through everything */
    uint32_t liquid; /* at its position: 0, or LUNX_LIQUID alone for water, or that with LUNX_SLIME or LUNX_LAVA */
    const lunx_build* build; /* NULL for Quake's player */
} lunx_body;

/* What the player is asking for. */
typedef struct lunx_intent {
    int32_t ahead, aside; /* whole map units a second, forwards and to the right */
    int32_t turn, tilt;   /* 65536ths of a turn a second, to the left and down */
    int jumps;            /* or swims or flies up */
} lunx_intent;

static inline const lunx_build* lunx_build_of(const lunx_body* body) {
    static const lunx_build player = {LUNX_HALF_WIDTH,  LUNX_BELOW,      LUNX_ABOVE,  LUNX_EYE_HEIGHT,
                                      LUNX_STEP_HEIGHT, LUNX_JUMP_SPEED, LUNX_GRAVITY};
    return body != NULL && body->build != NULL ? body->build : &player;
}

static inline lunx_box lunx_box_for_(const lunx_level* level, const lunx_build* build, lunx_vec position) {
    lunx_box box = {position, position};
    box.max.v[level->header->up_axis] += (build->above - build->below) * level->header->unit;
    return lunx_grown(level, box, build->half_width, build->below);
}

static inline lunx_box lunx_box_of(const lunx_level* level, const lunx_body* body) {
    return lunx_box_for_(level, lunx_build_of(body), body->position);
}

/* That of Quake's player. */
static inline lunx_box lunx_box_at(const lunx_level* level, lunx_vec position) {
    return lunx_box_for_(level, lunx_build_of(NULL), position);
}

static inline lunx_camera lunx_eyes(const lunx_level* level, const lunx_body* body) {
    const int32_t rise = lunx_build_of(body)->eye_height * level->header->unit - body->eye_lag;
    return lunx_look(level, lunx_plus(body->position, lunx_upright(level, 0, 0, rise)), body->yaw, body->pitch);
}

/* A camera that looks as the body does, from so many map units behind its eyes, or nearer if a wall is in the way. */
static inline lunx_camera lunx_behind(const lunx_level* level, const lunx_pose* poses, const lunx_body* body,
                                      int32_t units) {
    enum { CLEARANCE = 6 }; /* keeps the near plane out of the wall */
    lunx_camera camera = lunx_eyes(level, body);
    const lunx_box eye = {camera.eye, camera.eye}, box = lunx_grown(level, eye, CLEARANCE, CLEARANCE);
    const lunx_vec back =
        lunx_scaled(camera.forward, -lunx_clamp((int64_t)units * level->header->unit, LUNX_REACH / 8));
    camera.eye = lunx_plus(camera.eye, lunx_trace(level, poses, &box, back, LUNX_SOLID).moved);
    return camera;
}

/* A body at rest, whose `build` must outlive it. Mappers sink starts into the floor, so it is lifted to the first free
 * place above, if that is near. */
static inline lunx_body lunx_body_of(const lunx_level* level, const lunx_pose* poses, const lunx_build* build,
                                     lunx_vec position, int32_t yaw) {
    lunx_body body = {position, {{0, 0, 0}}, yaw, 0, LUNX_NONE, 0, 0, 0, 0, build};
    build = lunx_build_of(&body);
    for (int32_t lift = 0; lift <= build->below + build->step_height; ++lift) {
        const lunx_vec lifted = lunx_plus(position, lunx_upwards(level, lift));
        const lunx_box box = lunx_box_for_(level, build, lifted);
        if (!lunx_trace(level, poses, &box, lunx_zero(), LUNX_BLOCKING).inside) {
            body.position = lifted;
            break;
        }
    }
    return body;
}

/* The same for Quake's player. */
static inline lunx_body lunx_body_at(const lunx_level* level, const lunx_pose* poses, lunx_vec position, int32_t yaw) {
    return lunx_body_of(level, poses, NULL, position, yaw);
}

/* ---- Tracing among the few models that are near ---- */

enum { LUNX_MOST_NEARBY = 32 };

/* A level has hundreds of models and a step takes several traces, so those within its reach are listed first. */
typedef struct lunx_nearby {
    const lunx_level* level;
    const lunx_pose* poses;
    uint32_t count; /* above LUNX_MOST_NEARBY, the list is not whole and all models are tried */
    uint32_t models[LUNX_MOST_NEARBY];
} lunx_nearby;

/* Whether a model's bounds, where it is now, meet a box. Most are only moved, which is the quick case. */
static inline int lunx_model_meets(const lunx_level* level, const lunx_pose* poses, uint32_t model,
                                   const lunx_box* box) {
    const lunx_box* built = &level->models[model].box;
    if (poses == NULL || model == 0)
        return model == 0 || lunx_boxes_meet(built, box);
    const lunx_pose* pose = &poses[model];
    if (pose->turned) {
        const lunx_box posed = lunx_posed_box(pose, built);
        return !pose->absent && lunx_boxes_meet(&posed, box);
    }
    for (int a = 0; a < 3; ++a)
        if (built->min.v[a] + pose->offset.v[a] > box->max.v[a] || built->max.v[a] + pose->offset.v[a] < box->min.v[a])
            return 0;
    return !pose->absent;
}

/* `units` is how far the box may move in any direction. */
static inline void lunx_find_near_box(lunx_nearby* nearby, const lunx_level* level, const lunx_pose* poses,
                                      lunx_box box, int32_t units) {
    const lunx_box reach = lunx_grown(level, box, units + 2, units + 2);
    const uint32_t models = lunx_count(level, LUNX_MODELS);
    nearby->level = level;
    nearby->poses = poses;
    nearby->count = 0;
    for (uint32_t model = 0; model < models && nearby->count <= LUNX_MOST_NEARBY; ++model) {
        if (!lunx_model_meets(level, poses, model, &reach))
            continue;
        if (nearby->count < LUNX_MOST_NEARBY)
            nearby->models[nearby->count] = model;
        ++nearby->count;
    }
}

/* The same for Quake's player. */
static inline void lunx_find_nearby(lunx_nearby* nearby, const lunx_level* level, const lunx_pose* poses,
                                    lunx_vec position, int32_t units) {
    lunx_find_near_box(nearby, level, poses, lunx_box_at(level, position), units);
}

static inline lunx_hit lunx_trace_nearby(const lunx_nearby* nearby, const lunx_box* box, lunx_vec move,
                                         uint32_t contents) {
    if (nearby->count > LUNX_MOST_NEARBY)
        return lunx_trace(nearby->level, nearby->poses, box, move, contents);
    return lunx_trace_among(nearby->level, nearby->poses, nearby->models, nearby->count, box, move, contents);
}

/* Moves the body straight, as far as it can go. */
static inline lunx_hit lunx_advance_(const lunx_nearby* nearby, lunx_body* body, lunx_vec move) {
    const lunx_box box = lunx_box_of(nearby->level, body);
    const lunx_hit hit = lunx_trace_nearby(nearby, &box, move, LUNX_BLOCKING);
    body->position = lunx_plus(body->position, hit.moved);
    return hit;
}

static inline int lunx_is_floor_(const lunx_level* level, const lunx_hit* hit) {
    return hit->brush != LUNX_NONE && hit->normal.v[level->header->up_axis] >= LUNX_FLOOR_NORMAL;
}

static inline uint32_t lunx_liquid_at_(const lunx_nearby* nearby, const lunx_body* body, int32_t units_up) {
    const lunx_vec point = lunx_plus(body->position, lunx_upwards(nearby->level, units_up));
    const lunx_box dot = {point, point};
    const lunx_box box = lunx_grown(nearby->level, dot, 1, 1); /* a point could lie between two brushes */
    return lunx_trace_nearby(nearby, &box, lunx_zero(), LUNX_LIQUID).inside;
}

/* ---- Sliding ---- */

/* Rounding could leave a move along a surface pointing slightly into it, where it would stick. */
static inline lunx_vec lunx_eased_off_(lunx_vec move, lunx_vec normal) {
    return lunx_plus(move, lunx_scaled(normal, lunx_manhattan(move) / 1024 + 4));
}

/* What is left of a move or a velocity after a wall. If that leads into the surface that was met before, only the
 * crease between the two is open.
 *
 *      move \                         \   /
 *            v---> left          before \ / wall      (the crease points out of the page)
 *      ======+====== wall                v
 */
static inline lunx_vec lunx_deflected_(lunx_vec move, lunx_vec wall, lunx_vec before) {
    const lunx_vec left = lunx_inner(move, wall) < 0 ? lunx_minus(move, lunx_part_along(move, wall)) : move;
    const lunx_vec crease = lunx_cross(wall, before);
    const int is_same_wall = lunx_inner(wall, before) > LUNX_ONE * LUNX_ONE / 100 * 99;
    return lunx_inner(left, before) >= 0 || is_same_wall ? left : lunx_part_along(move, crease);
}

/* Moves along whatever is in the way, and returns whether any of that was a wall or a ceiling. */
static inline int lunx_slide(const lunx_nearby* nearby, lunx_body* body, lunx_vec move) {
    const uint32_t up = nearby->level->header->up_axis;
    lunx_vec before = lunx_zero();
    int blocked = 0;
    for (int bump = 0; bump < 4 && !lunx_is_zero(move); ++bump) {
        lunx_hit hit = lunx_advance_(nearby, body, move);
        if (hit.brush == LUNX_NONE)
            break;
        move = lunx_minus(move, hit.moved);
        if (lunx_is_floor_(nearby->level, &hit)) { /* a ramp changes only the height: no slowing, and no slipping */
            move.v[up] = 0;
            move.v[up] = lunx_clamp(-lunx_inner(move, hit.normal) / hit.normal.v[up], LUNX_REACH);
            body->velocity.v[up] = body->velocity.v[up] > 0 ? body->velocity.v[up] : 0;
        } else {
            if (body->ground != LUNX_NONE && hit.normal.v[up] > 0) /* feet do not climb a steep slope */
                hit.normal.v[up] = 0;
            move = lunx_eased_off_(lunx_deflected_(move, hit.normal, before), before);
            body->velocity = lunx_deflected_(body->velocity, hit.normal, before);
            blocked = 1;
        }
        move = lunx_eased_off_(move, hit.normal);
        before = hit.normal;
    }
    return blocked;
}

/* Slides. If a wall was in the way, it tries again from `units` higher, and keeps whichever try got further.
 *
 *        +------->+
 *        |        v
 *      --+-->|==========
 */
static inline void lunx_slide_or_step_(const lunx_nearby* nearby, lunx_body* body, lunx_vec move, int32_t units) {
    const lunx_level* level = nearby->level;
    const uint32_t up = level->header->up_axis;
    lunx_body stepped = *body;
    if (!lunx_slide(nearby, body, move) || units == 0)
        return;
    move.v[up] = 0;
    const int32_t lift = lunx_advance_(nearby, &stepped, lunx_upwards(level, units)).moved.v[up];
    lunx_slide(nearby, &stepped, move);
    const lunx_vec gain = lunx_minus(stepped.position, body->position);
    if (lunx_inner(gain, move) <= lunx_inner(move, move) / 16)
        return;
    const lunx_hit landing = lunx_advance_(nearby, &stepped, lunx_upright(level, 0, 0, -lift - level->header->unit));
    if (!lunx_is_floor_(level, &landing))
        return;
    stepped.velocity.v[up] = 0;
    stepped.eye_lag += stepped.position.v[up] - body->position.v[up];
    *body = stepped;
}

/* Finds the floor. Feet that were on one follow it down a step, so that stairs are not a series of falls. */
static inline void lunx_settle_(const lunx_nearby* nearby, lunx_body* body) {
    const lunx_level* level = nearby->level;
    const uint32_t up = level->header->up_axis;
    const int32_t step = body->ground != LUNX_NONE ? lunx_build_of(body)->step_height : 0;
    const int32_t depth = step > 0 ? step * level->header->unit : level->header->unit / 4;
    body->ground = LUNX_NONE;
    if (body->velocity.v[up] > 0)
        return;
    lunx_body lowered = *body;
    const lunx_hit hit = lunx_advance_(nearby, &lowered, lunx_upright(level, 0, 0, -depth));
    if (!lunx_is_floor_(level, &hit))
        return;
    const uint32_t owner = level->brushes[hit.brush].entity;
    *body = lowered;
    body->ground = owner != LUNX_NONE ? level->entities[owner].model : 0;
    body->velocity.v[up] = 0;
    if (hit.normal.v[up] == LUNX_ONE) /* the eye follows a ramp at once */
        body->eye_lag += hit.moved.v[up];
}

/* ---- Speeding up and slowing down ---- */

/* 1 - exp(-grip * time), nearly. Two half steps then come to the same as a whole one. */
static inline int32_t lunx_easing_(int32_t grip, int32_t time) {
    return grip * time * LUNX_ONE / (LUNX_ONE + grip * time / 2);
}

static inline lunx_vec lunx_wish_(const lunx_level* level, const lunx_body* body, const lunx_intent* intent) {
    const int is_afloat = body->swims || body->flies;
    const lunx_camera gaze = lunx_look(level, body->position, body->yaw, is_afloat ? body->pitch : 0);
    lunx_vec wish = lunx_plus(lunx_scaled(gaze.forward, lunx_clamp(intent->ahead, LUNX_TOP_SPEED) * LUNX_ONE),
                              lunx_scaled(gaze.right, lunx_clamp(intent->aside, LUNX_TOP_SPEED) * LUNX_ONE));
    if (body->swims)
        wish = lunx_is_zero(wish) ? lunx_upright(level, 0, 0, -LUNX_SINK_SPEED * LUNX_ONE)
                                  : lunx_scaled(wish, LUNX_ONE * 7 / 10);
    if (is_afloat && intent->jumps)
        wish.v[level->header->up_axis] = LUNX_SWIM_UP_SPEED * LUNX_ONE;
    return wish;
}

/* Changes the velocity, and returns the move that it makes in this time. */
static inline lunx_vec lunx_accelerate_(const lunx_level* level, lunx_body* body, const lunx_intent* intent,
                                        int32_t time) {
    const uint32_t up = level->header->up_axis;
    const int falls = body->ground == LUNX_NONE && !body->swims && !body->flies;
    const lunx_vec wish = lunx_wish_(level, body, intent), before = body->velocity;
    int32_t grip = falls ? LUNX_AIR_GRIP : body->swims ? LUNX_WATER_GRIP : LUNX_GROUND_GRIP;
    if (falls && lunx_inner(before, wish) >= lunx_inner(wish, wish)) /* air steers, but does not brake a leap */
        grip = 0;
    lunx_vec after = lunx_plus(before, lunx_scaled(lunx_minus(wish, before), lunx_easing_(grip, time)));
    if (falls)
        after.v[up] = before.v[up] - lunx_build_of(body)->gravity * time;
    else if (lunx_is_zero(wish) && lunx_is_within_(&after, LUNX_ONE))
        after = wish;
    for (int a = 0; a < 3; ++a)
        body->velocity.v[a] = lunx_clamp(after.v[a], LUNX_TOP_SPEED * LUNX_ONE);
    /* The mean of both velocities makes a jump equally high at any frame rate. */
    return lunx_scaled(lunx_scaled(lunx_plus(before, body->velocity), time), level->header->unit / 2);
}

/* ---- A step of time ---- */

static inline int32_t lunx_step_time(int32_t time) { return time < 0 ? 0 : lunx_clamp(time, LUNX_LONGEST_STEP); }

static inline void lunx_walk(const lunx_level* level, const lunx_pose* poses, lunx_body* body,
                             const lunx_intent* intent, int32_t time) {
    const uint32_t up = level->header->up_axis;
    const lunx_build* build = lunx_build_of(body);
    time = lunx_step_time(time);
    body->yaw = (body->yaw + lunx_times(intent->turn, time)) & 0xFFFF;
    body->pitch = lunx_clamp(body->pitch + lunx_times(intent->tilt, time), LUNX_STEEPEST_LOOK);
    body->eye_lag = lunx_times(lunx_clamp(body->eye_lag, (build->below + build->eye_height - 2) * level->header->unit),
                               LUNX_ONE - lunx_easing_(LUNX_GROUND_GRIP, time));
    if (intent->jumps && body->ground != LUNX_NONE && !body->swims && !body->flies)
        body->velocity.v[up] = build->jump_speed * LUNX_ONE;
    if (body->velocity.v[up] > 0 || body->swims || body->flies)
        body->ground = LUNX_NONE;

    const lunx_vec move = lunx_accelerate_(level, body, intent, time);
    if (body->flies) {
        body->position = lunx_plus(body->position, move);
        body->swims = 0;
        body->liquid = 0;
        return;
    }
    lunx_nearby nearby;
    const int32_t bank_height = build->below + build->above; /* the step out of a liquid */
    lunx_find_near_box(&nearby, level, poses, lunx_box_of(level, body),
                       lunx_manhattan(move) / level->header->unit + bank_height + build->step_height);
    const int has_head_out = body->swims && !lunx_liquid_at_(&nearby, body, build->eye_height);
    const int32_t height = body->position.v[up];
    lunx_slide_or_step_(&nearby, body, move,
                        body->ground != LUNX_NONE ? build->step_height
                        : has_head_out            ? bank_height
                                                  : 0);
    const int is_wedged = move.v[up] < 0 && body->position.v[up] >= height && body->velocity.v[up] <= 0;
    lunx_settle_(&nearby, body);
    if (is_wedged && body->ground == LUNX_NONE) { /* between steep slopes: it may jump out */
        body->ground = 0;
        body->velocity.v[up] = 0;
    }
    body->liquid = lunx_liquid_at_(&nearby, body, 0);
    body->swims = body->liquid != 0;
}

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
