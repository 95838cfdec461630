/* lunx_keys.h: reads numbers and directions from an entity's keys, which a .lunx keeps as the mapper typed them. */
#ifndef LUNX_KEYS_H
#define LUNX_KEYS_H

#include "lunx_vectors.h"

/* NOLINTBEGIN(modernize-*): C */

static inline const char* lunx_class_of(const lunx_level* level, uint32_t entity) {
    return level->strings + level->entities[entity].class_name;
}

/* NULL, which lunx_value gives for a key that is absent, is the same as nothing. */
static inline int lunx_is_same(const char* a, const char* b) { return a != NULL && b != NULL && lunx_equal_(a, b); }

/* The world's `message`, or NULL. */
static inline const char* lunx_title(const lunx_level* level) {
    return level->models[0].entity != LUNX_NONE ? lunx_value(level, level->models[0].entity, "message") : NULL;
}

/* A name that ends in `*` stands for all that begin so. */
static inline int lunx_is_a(const lunx_level* level, uint32_t entity, const char* name) {
    const char* own = lunx_class_of(level, entity);
    for (; *name != 0 && *name != '*' && *name == *own; ++name)
        ++own;
    return *name == '*' || *name == *own;
}

static inline int lunx_is_digit_(char c) { return c >= '0' && c <= '9'; }

static inline int lunx_take_sign_(const char** text) {
    const char first = **text;
    *text += first == '-' || first == '+';
    return first == '-' ? -1 : 1;
}

/* Takes a number such as -12.5 or 1e-3 off the front of a text. Like atof, it gives 0 for anything else. The result
 * has 12 bits of fraction; it keeps 12 digits, and stops growing beyond that many. */
static inline int64_t lunx_take_number_(const char** text) {
    const int64_t most_digits = 100000000000;
    int64_t digits = 0;
    int32_t power = 0, exponent = 0;
    while (**text == ' ' || **text == '\t')
        ++*text;
    const int sign = lunx_take_sign_(text);
    for (int in_fraction = 0; lunx_is_digit_(**text) || (**text == '.' && !in_fraction); ++*text) {
        if (**text == '.') {
            in_fraction = 1;
        } else if (digits < most_digits) {
            digits = digits * 10 + (**text - '0');
            power -= in_fraction;
        }
    }
    if (**text == 'e' || **text == 'E') {
        ++*text;
        const int direction = lunx_take_sign_(text);
        for (; lunx_is_digit_(**text); ++*text)
            exponent = lunx_clamp(exponent * 10 + (**text - '0'), 99);
        power += direction * exponent;
    }
    for (; power > 0 && digits < most_digits; --power)
        digits *= 10;
    int64_t halves = digits * 2 * LUNX_ONE;
    for (; power < 0; ++power)
        halves /= 10;
    return sign * ((halves + 1) / 2);
}

static inline int64_t lunx_read_key_(const lunx_level* level, uint32_t entity, const char* key) {
    const char* text = lunx_value(level, entity, key);
    return text != NULL ? lunx_take_number_(&text) : 0;
}

/* Q19.12, within LUNX_REACH. As in Quake, a key that is absent and one that is 0 both give the fallback. */
static inline int32_t lunx_number(const lunx_level* level, uint32_t entity, const char* key, int32_t fallback) {
    const int64_t number = lunx_read_key_(level, entity, key);
    return number != 0 ? lunx_clamp(number, LUNX_REACH) : fallback;
}

static inline int32_t lunx_integer(const lunx_level* level, uint32_t entity, const char* key, int32_t fallback) {
    const int64_t number = lunx_read_key_(level, entity, key) / LUNX_ONE;
    return number != 0 ? lunx_clamp(number, INT32_MAX) : fallback;
}

/* The entity's own axes, from `angles`, else `angle`. A roll is ignored. */
static inline lunx_camera lunx_facing(const lunx_level* level, uint32_t entity) {
    const lunx_entity* self = &level->entities[entity];
    const char* angles = lunx_value(level, entity, "angles");
    if (self->angle == -LUNX_ONE || self->angle == -2 * LUNX_ONE)
        return lunx_look(level, self->position, 0, self->angle == -LUNX_ONE ? -0x4000 : 0x4000);
    const int32_t pitch = angles != NULL ? lunx_clamp(lunx_take_number_(&angles), LUNX_REACH) : 0;
    return lunx_look(level, self->position, lunx_from_degrees(self->angle), lunx_from_degrees(pitch));
}

/* NOLINTEND(modernize-*) */

#endif
