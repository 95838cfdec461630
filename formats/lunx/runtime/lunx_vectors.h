/* lunx_vectors.h: the arithmetic that movement is made of. Everything is Q19.12, time included: LUNX_ONE is a second.
 *
 * Positions and moves are in the level's units and axes. Whatever a mapper typed, and every speed, is in map units,
 * so that a game touchable the same under any transform.scale. */
#ifndef LUNX_VECTORS_H
#define LUNX_VECTORS_H

#include "lunx.h"

/* NOLINTBEGIN(modernize-*): C */

static inline int32_t lunx_clamp(int64_t value, int32_t limit) {
    return (int32_t)(value < -limit ? -limit : value > limit ? limit : value);
}

static inline int32_t lunx_abs(int32_t value) { return value < 0 ? -value : value; }

static inline int32_t lunx_times(int32_t a, int32_t b) { return lunx_clamp((int64_t)a * b / LUNX_ONE, LUNX_REACH); }

/* 65536ths of a turn, as lunx_look takes them. */
static inline int32_t lunx_from_degrees(int32_t degrees) { return degrees % (360 * LUNX_ONE) * 2 / 45; }

static inline lunx_vec lunx_zero(void) {
    const lunx_vec zero = {{0, 0, 0}};
    return zero;
}

static inline int lunx_is_zero(lunx_vec a) { return (a.v[0] | a.v[1] | a.v[2]) == 0; }

/* Sums and products stay within LUNX_REACH, so that no level can make them overflow. */
static inline lunx_vec lunx_plus(lunx_vec a, lunx_vec b) {
    for (int i = 0; i < 3; ++i)
        a.v[i] = lunx_clamp(a.v[i] + b.v[i], LUNX_REACH);
    return a;
}

static inline lunx_vec lunx_minus(lunx_vec a, lunx_vec b) {
    for (int i = 0; i < 3; ++i)
        a.v[i] = lunx_clamp(a.v[i] - b.v[i], LUNX_REACH);
    return a;
}

static inline lunx_vec lunx_scaled(lunx_vec a, int32_t factor) {
    for (int i = 0; i < 3; ++i)
        a.v[i] = lunx_times(a.v[i], factor);
    return a;
}

static inline int64_t lunx_inner(lunx_vec a, lunx_vec b) { return lunx_dot_(&a, &b); }

/* For directions, of length LUNX_ONE at most. */
static inline lunx_vec lunx_cross(lunx_vec a, lunx_vec b) {
    lunx_vec product;
    for (int i = 0; i < 3; ++i)
        product.v[i] = (a.v[(i + 1) % 3] * b.v[(i + 2) % 3] - a.v[(i + 2) % 3] * b.v[(i + 1) % 3]) / LUNX_ONE;
    return product;
}

/* The part of `a` that is parallel to a direction, which may be shorter than LUNX_ONE. */
static inline lunx_vec lunx_part_along(lunx_vec a, lunx_vec direction) {
    const int64_t square = lunx_inner(direction, direction);
    const int64_t share = square > 0 ? lunx_inner(a, direction) * 0x10000 / square : 0;
    for (int i = 0; i < 3; ++i)
        a.v[i] = lunx_clamp(share * direction.v[i] / 0x10000, LUNX_REACH);
    return a;
}

/* Never less than the length, and far cheaper. */
static inline int32_t lunx_manhattan(lunx_vec a) { return lunx_abs(a.v[0]) + lunx_abs(a.v[1]) + lunx_abs(a.v[2]); }

/* The square root is found bit by bit, from the top. */
static inline int32_t lunx_length(lunx_vec a) {
    const int64_t square = lunx_inner(a, a);
    int32_t root = 0;
    for (int32_t bit = 0x40000000; bit > 0; bit /= 2)
        if ((int64_t)(root + bit) * (root + bit) <= square)
            root += bit;
    return root;
}

/* So many whole map units, straight up. */
static inline lunx_vec lunx_upwards(const lunx_level* level, int32_t units) {
    return lunx_upright(level, 0, 0, units * level->header->unit);
}

/* Larger on every side, by whole map units: `across` in the two level directions, and `upright` above and below. */
static inline lunx_box lunx_grown(const lunx_level* level, lunx_box box, int32_t across, int32_t upright) {
    for (uint32_t a = 0; a < 3; ++a) {
        const int64_t units = a == level->header->up_axis ? upright : across;
        const int32_t margin = lunx_clamp(units * level->header->unit, 2 * LUNX_REACH);
        box.min.v[a] -= margin;
        box.max.v[a] += margin;
    }
    return box;
}

/* The yaw that looks from one point towards another, found by halving the turn that is left. */
static inline int32_t lunx_yaw_towards(const lunx_level* level, lunx_vec from, lunx_vec to) {
    const lunx_vec way = lunx_minus(to, from);
    const int64_t x = way.v[0], y = level->header->up_axis == 2 ? way.v[1] : -way.v[2];
    int32_t yaw = x < 0 ? 0x8000 : 0;
    for (int32_t turn = 0x2000; turn >= 8; turn /= 2)
        yaw += y * lunx_cos(yaw) > x * lunx_sin(yaw) ? turn : -turn;
    return yaw & 0xFFFF;
}

/* NOLINTEND(modernize-*) */

#endif
