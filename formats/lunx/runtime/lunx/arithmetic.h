/* Vectors, boxes, angles and poses, in fixed point. */
#ifndef LUNX_ARITHMETIC_H
#define LUNX_ARITHMETIC_H

#include "level.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses): C */

static inline int64_t lunx_dot_(const lunx_vec* a, const lunx_vec* b) {
    return (int64_t)a->v[0] * b->v[0] + (int64_t)a->v[1] * b->v[1] + (int64_t)a->v[2] * b->v[2];
}

static inline lunx_box lunx_moved(lunx_box box, const lunx_vec* offset, int32_t times) {
    for (int a = 0; a < 3; ++a) {
        box.min.v[a] += offset->v[a] * times;
        box.max.v[a] += offset->v[a] * times;
    }
    return box;
}

/* A full turn is 65536. */
static inline int32_t lunx_sin(int32_t angle) {
    const int32_t half_turn = angle & 0x7FFF, x = half_turn > 0x4000 ? 0x8000 - half_turn : half_turn;
    const int32_t square = x * x >> 14; /* an odd polynomial, in Q16 */
    const int32_t size = (x * (102920 - (square * (42109 - (square * 4729 >> 14)) >> 14)) + 0x20000) >> 18;
    return angle & 0x8000 ? -size : size;
}

static inline int32_t lunx_cos(int32_t angle) { return lunx_sin((angle & 0xFFFF) + 0x4000); }

/* A vector given with Z up, in the level's axes. */
static inline lunx_vec lunx_upright(const lunx_level* level, int32_t x, int32_t y, int32_t z) {
    const lunx_vec z_up = {{x, y, z}}, y_up = {{x, z, -y}};
    return level->header->up_axis == 2 ? z_up : y_up;
}

/* ---- Poses ---- */

/* Where the game has put a model. Functions take an array with one for each model, or NULL for the level as built.
 * All zeros is as built, and the world's is ignored. A point p goes to pivot + offset + axes * (p - pivot). */
typedef struct lunx_pose {
    lunx_vec offset;
    int absent;    /* neither drawn nor touched */
    int alternate; /* shows its +a textures */
    int turned;    /* otherwise the pivot and the axes are ignored */
    lunx_vec pivot;
    lunx_vec axes[3]; /* where X, Y and Z now point, of length LUNX_ONE */
} lunx_pose;

static inline const lunx_pose* lunx_pose_of_(const lunx_pose* poses, uint32_t model) {
    static const lunx_pose as_built = {{{0, 0, 0}}, 0, 0, 0, {{0, 0, 0}}, {{{0, 0, 0}}, {{0, 0, 0}}, {{0, 0, 0}}}};
    return model > 0 && poses != NULL ? &poses[model] : &as_built;
}

/* Sets the axes as Quake's `angles` would: roll about X, then pitch (downwards) about Y, then yaw about Z. */
static inline void lunx_turn(const lunx_level* level, lunx_pose* pose, int32_t pitch, int32_t yaw, int32_t roll) {
    const int32_t sp = lunx_sin(pitch), cp = lunx_cos(pitch), sy = lunx_sin(yaw), cy = lunx_cos(yaw);
    const int32_t sr = lunx_sin(roll), cr = lunx_cos(roll), spsr = sp * sr / LUNX_ONE, spcr = sp * cr / LUNX_ONE;
    const int y_up = level->header->up_axis == 1, y_sign = y_up ? -1 : 1; /* with Y up, the map's Y is the level's -Z */
    pose->turned = ((pitch | yaw | roll) & 0xFFFF) != 0;
    pose->axes[0] = lunx_upright(level, cy * cp / LUNX_ONE, sy * cp / LUNX_ONE, -sp);
    pose->axes[y_up ? 2 : 1] = lunx_upright(level, y_sign * (cy * spsr - sy * cr) / LUNX_ONE,
                                            y_sign * (sy * spsr + cy * cr) / LUNX_ONE, y_sign * cp * sr / LUNX_ONE);
    pose->axes[y_up ? 1 : 2] =
        lunx_upright(level, (cy * spcr + sy * sr) / LUNX_ONE, (sy * spcr - cy * sr) / LUNX_ONE, cp * cr / LUNX_ONE);
}

static inline int32_t lunx_within_reach_(int64_t value) {
    return value < -LUNX_REACH ? -LUNX_REACH : value > LUNX_REACH ? LUNX_REACH : (int32_t)value;
}

/* The bounds of a box that is turned about `from` and put down at `to`. Turning back uses the transposed axes. */
static inline lunx_box lunx_turned_box_(const lunx_vec* axes, int back, const lunx_box* box, const lunx_vec* from,
                                        const lunx_vec* to) {
    lunx_box turned;
    for (int a = 0; a < 3; ++a) {
        int64_t low = LUNX_ONE / 2, high = LUNX_ONE / 2;
        for (int k = 0; k < 3; ++k) {
            const int32_t part = back ? axes[a].v[k] : axes[k].v[a];
            low += (int64_t)part * ((part > 0 ? box->min.v[k] : box->max.v[k]) - from->v[k]);
            high += (int64_t)part * ((part > 0 ? box->max.v[k] : box->min.v[k]) - from->v[k]);
        }
        turned.min.v[a] = lunx_within_reach_(to->v[a] + (low >> 12));
        turned.max.v[a] = lunx_within_reach_(to->v[a] + (high >> 12));
    }
    return turned;
}

static inline lunx_vec lunx_posed_pivot_(const lunx_pose* pose) {
    const lunx_box pivot = {pose->pivot, pose->pivot};
    return lunx_moved(pivot, &pose->offset, 1).min;
}

/* The bounds of where a box, given as built, is now. */
static inline lunx_box lunx_posed_box(const lunx_pose* pose, const lunx_box* box) {
    if (!pose->turned)
        return lunx_moved(*box, &pose->offset, 1);
    const lunx_vec pivot = lunx_posed_pivot_(pose);
    return lunx_turned_box_(pose->axes, 0, box, &pose->pivot, &pivot);
}

/* The other way: the bounds, in the model as built, of a box in the world. */
static inline lunx_box lunx_unposed_box(const lunx_pose* pose, const lunx_box* box) {
    if (!pose->turned)
        return lunx_moved(*box, &pose->offset, -1);
    const lunx_vec pivot = lunx_posed_pivot_(pose);
    return lunx_turned_box_(pose->axes, 1, box, &pivot, &pose->pivot);
}

static inline lunx_vec lunx_posed_point(const lunx_pose* pose, lunx_vec point) {
    const lunx_box box = {point, point};
    return lunx_posed_box(pose, &box).min;
}

static inline lunx_vec lunx_unposed_point(const lunx_pose* pose, lunx_vec point) {
    const lunx_box box = {point, point};
    return lunx_unposed_box(pose, &box).min;
}

/* NOLINTEND(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses) */

#endif
