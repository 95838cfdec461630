/* What is seen from where: cells, the camera, and the light at a point. */
#ifndef LUNX_VIEW_H
#define LUNX_VIEW_H

#include "arithmetic.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses): C */

/* ---- Cells and visibility ---- */

/* The corner that lies furthest along a direction, or against it. */
static inline lunx_vec lunx_corner_(const lunx_box* box, const lunx_vec* direction, int along) {
    lunx_vec corner;
    for (int a = 0; a < 3; ++a)
        corner.v[a] = (direction->v[a] > 0) == along ? box->max.v[a] : box->min.v[a];
    return corner;
}

static inline int64_t lunx_height_(const lunx_plane* plane, lunx_vec point) {
    return (lunx_dot_(&plane->normal, &point) >> 30) - plane->distance;
}

/* LUNX_NONE inside a wall or outside the level. */
static inline uint32_t lunx_cell_at(const lunx_level* level, lunx_vec point) {
    uint32_t at = lunx_count(level, LUNX_NODES) > 0 ? 0 : LUNX_NONE;
    while (!(at & LUNX_LEAF)) {
        const lunx_node* node = &level->nodes[at];
        at = lunx_height_(&level->planes[node->plane], point) >= 0 ? node->front : node->back;
    }
    return at == LUNX_NONE ? at : at - LUNX_LEAF;
}

/* From LUNX_NONE, everything may be visible. */
static inline int lunx_cell_sees(const lunx_level* level, uint32_t from, uint32_t cell) {
    const uint32_t row_words = (lunx_count(level, LUNX_CELLS) + 31) / 32;
    return from == LUNX_NONE || (level->visibility[from * row_words + cell / 32] >> (cell % 32) & 1);
}

/* Whether something in `box` may be visible from a cell: for the game's own objects too. */
static inline int lunx_cell_sees_box(const lunx_level* level, uint32_t from, const lunx_box* box) {
    uint32_t pending[64], count = 0, steps_left = 2 * lunx_count(level, LUNX_NODES) + 1;
    if (from == LUNX_NONE || lunx_count(level, LUNX_NODES) == 0)
        return 1;
    for (pending[count++] = 0; count > 0;) {
        const uint32_t at = pending[--count];
        if (count > 62 || steps_left-- == 0)
            return 1;
        if (!(at & LUNX_LEAF)) {
            const lunx_plane* plane = &level->planes[level->nodes[at].plane];
            if (lunx_height_(plane, lunx_corner_(box, &plane->normal, 1)) >= -level->header->unit)
                pending[count++] = level->nodes[at].front;
            if (lunx_height_(plane, lunx_corner_(box, &plane->normal, 0)) <= level->header->unit)
                pending[count++] = level->nodes[at].back;
        } else if (at != LUNX_NONE && lunx_cell_sees(level, from, at - LUNX_LEAF)) {
            return 1;
        }
    }
    return 0;
}

static inline int lunx_box_holds_(const lunx_box* box, const lunx_vec* point) {
    for (int a = 0; a < 3; ++a)
        if (point->v[a] < box->min.v[a] || point->v[a] > box->max.v[a])
            return 0;
    return 1;
}

/* The first zone of a cell that holds a point, or LUNX_NONE. */
static inline uint32_t lunx_zone_at_(const lunx_level* level, uint32_t cell, const lunx_vec* point) {
    const uint32_t count = level->table_counts[LUNX_ZONES];
    uint32_t zone = 0;
    for (uint32_t end = count; zone < end;) {
        const uint32_t middle = zone + (end - zone) / 2;
        if (level->zones[middle].cell < cell)
            zone = middle + 1;
        else
            end = middle;
    }
    for (; zone < count && level->zones[zone].cell == cell; ++zone)
        if (lunx_box_holds_(&level->zones[zone].box, point))
            return zone;
    return LUNX_NONE;
}

static inline void lunx_unpack_set_(const lunx_level* level, uint32_t zone, uint32_t* bits) {
    const uint32_t* set = level->sets + level->zones[zone].set;
    for (uint32_t word = 0, stored = 0; 32 * word < lunx_count(level, LUNX_BATCHES); ++word, stored >>= 1) {
        if (word % 32 == 0)
            stored = *set++;
        bits[word] = stored & 1 ? *set++ : 0;
    }
}

/* ---- The camera ---- */

typedef struct lunx_camera {
    lunx_vec eye;
    lunx_vec forward, right, up; /* of length LUNX_ONE */
    int32_t focal;               /* LUNX_ONE / tan(half the horizontal field of view); the picture is 4:3 */
    int32_t near_distance;       /* the far limit is the level's */
} lunx_camera;

/* 75 degrees wide. Yaw 0 faces +X and grows to the left; a positive pitch looks down. */
static inline lunx_camera lunx_look(const lunx_level* level, lunx_vec eye, int32_t yaw, int32_t pitch) {
    const int32_t sy = lunx_sin(yaw), cy = lunx_cos(yaw), sp = lunx_sin(pitch), cp = lunx_cos(pitch);
    lunx_camera camera;
    camera.eye = eye;
    camera.forward = lunx_upright(level, cy * cp / LUNX_ONE, sy * cp / LUNX_ONE, -sp);
    camera.right = lunx_upright(level, sy, -cy, 0);
    camera.up = lunx_upright(level, cy * sp / LUNX_ONE, sy * sp / LUNX_ONE, cp);
    camera.focal = 5338;
    camera.near_distance = 4 * level->header->unit;
    return camera;
}

/* Batches that wait to be sent, in one chain for each size on the screen. Class 0 is the largest. */
enum { LUNX_SIZE_CLASSES_ = 16, LUNX_QUEUE_LENGTH_ = 2048 };
typedef struct lunx_queue_ {
    uint32_t count;
    uint16_t firsts[LUNX_SIZE_CLASSES_]; /* LUNX_QUEUE_LENGTH_ ends a chain */
    struct {
        uint16_t batch, next;
    } entries[LUNX_QUEUE_LENGTH_];
} lunx_queue_;

/* What a camera may see. It takes 24 KiB, so keep it off the stack. */
typedef struct lunx_view {
    lunx_vec eye, sides[4];      /* the inward normals of the view pyramid */
    lunx_plane far_side;         /* its normal is the camera's `forward`; a distance of 0 means no limit */
    uint32_t eye_cell, eye_zone; /* or LUNX_NONE */
    uint32_t count;
    uint16_t cells[LUNX_MAX_CELLS]; /* roughly nearest first */
    uint8_t bands_[LUNX_MAX_CELLS];
    lunx_vec eye_in_steps_; /* from the grid's origin, along the camera's right, up and forward */
    uint32_t zone_set_[LUNX_MAX_SORTED_BATCHES / 32];
    lunx_queue_ queue_;
} lunx_view;

static inline int lunx_in_pyramid_(const lunx_view* view, const lunx_box* box) {
    const lunx_box relative = lunx_moved(*box, &view->eye, -1);
    for (int s = 0; s < 4; ++s) {
        const lunx_vec corner = lunx_corner_(&relative, &view->sides[s], 1);
        if (lunx_dot_(&corner, &view->sides[s]) < 0)
            return 0;
    }
    if (view->far_side.distance == 0)
        return 1;
    const lunx_vec nearest = lunx_corner_(&relative, &view->far_side.normal, 0);
    return lunx_dot_(&nearest, &view->far_side.normal) >> 12 <= view->far_side.distance;
}

static inline int lunx_view_sees_box(const lunx_level* level, const lunx_view* view, const lunx_box* box) {
    return lunx_in_pyramid_(view, box) && lunx_cell_sees_box(level, view->eye_cell, box);
}

/* Whether the eye's zone lets a batch be drawn: one of a cell in view, or of a model that stands where it was built. */
static inline int lunx_zone_shows_(const lunx_view* view, uint32_t batch) {
    return view->eye_zone == LUNX_NONE || (view->zone_set_[batch / 32] >> (batch % 32) & 1);
}

static inline int32_t lunx_along_(const lunx_vec* axis, int32_t x, int32_t y, int32_t z) {
    return (x * axis->v[0] + y * axis->v[1] + z * axis->v[2]) >> 12;
}

/* Whether a sphere lies beyond one of two opposite sides of the view. The slope's length is rounded up. */
static inline int lunx_is_beside_(int32_t aside, int32_t depth, int32_t radius, int32_t focal) {
    const int32_t length = focal > LUNX_ONE ? focal + LUNX_ONE / 2 : LUNX_ONE + focal / 2;
    return (int64_t)(aside < 0 ? -aside : aside) * focal > (int64_t)depth * LUNX_ONE + (int64_t)radius * length;
}

/* How small a batch is on the screen, in steps of a third; LUNX_SIZE_CLASSES_ if it is not on the screen at all. */
static inline uint32_t lunx_size_class_(const lunx_camera* camera, const lunx_view* view, const lunx_sphere* sphere) {
    const int32_t x = (int16_t)sphere->x_and_y, y = (int16_t)(sphere->x_and_y >> 16), z = (int16_t)sphere->z_and_radius;
    const int32_t radius = (int32_t)(sphere->z_and_radius >> 16) + 3; /* for the rounding below */
    const int32_t* eye = view->eye_in_steps_.v;
    const int32_t depth = lunx_along_(&camera->forward, x, y, z) - eye[2];
    if (lunx_is_beside_(lunx_along_(&camera->right, x, y, z) - eye[0], depth, radius, camera->focal) ||
        lunx_is_beside_(lunx_along_(&camera->up, x, y, z) - eye[1], depth, radius, camera->focal * 4 / 3))
        return LUNX_SIZE_CLASSES_;
    uint32_t size = 0;
    for (int32_t reach = 2 * radius; reach < depth && size < LUNX_SIZE_CLASSES_ - 1; reach += reach >> 1)
        ++size;
    return size;
}

/* Distance in 32 bands of 512 vertex steps. */
static inline uint8_t lunx_band_(const lunx_level* level, const lunx_vec* eye, const lunx_box* box) {
    int32_t gap = 0;
    for (int a = 0; a < 3; ++a) {
        const int32_t before = box->min.v[a] - eye->v[a], after = eye->v[a] - box->max.v[a];
        gap = before > gap ? before : gap;
        gap = after > gap ? after : gap;
    }
    gap >>= level->header->vertex_shift + 9;
    return (uint8_t)(gap < 31 ? gap : 31);
}

static inline void lunx_place_view_(const lunx_level* level, const lunx_camera* camera, lunx_view* view) {
    const lunx_vec* axes[3] = {&camera->right, &camera->up, &camera->forward};
    const lunx_box eye = {camera->eye, camera->eye};
    const lunx_vec from_origin = lunx_moved(eye, &level->header->origin, -1).min;
    view->eye = camera->eye;
    view->eye_cell = lunx_cell_at(level, camera->eye);
    view->eye_zone = lunx_zone_at_(level, view->eye_cell, &camera->eye);
    if (view->eye_zone != LUNX_NONE)
        lunx_unpack_set_(level, view->eye_zone, view->zone_set_);
    view->far_side.normal = camera->forward;
    view->far_side.distance = level->far_distance;
    for (int a = 0; a < 3; ++a) {
        const int32_t ahead = camera->forward.v[a] * LUNX_ONE, across = camera->right.v[a] * camera->focal;
        const int32_t above = camera->up.v[a] * (camera->focal * 4 / 3);
        view->sides[0].v[a] = ahead + across;
        view->sides[1].v[a] = ahead - across;
        view->sides[2].v[a] = ahead + above;
        view->sides[3].v[a] = ahead - above;
        view->eye_in_steps_.v[a] = (int32_t)(lunx_dot_(axes[a], &from_origin) >> (12 + level->header->vertex_shift));
    }
}

/* Lists the cells to draw, near ones first, and finds the eye's zone. */
static inline void lunx_cull(const lunx_level* level, const lunx_camera* camera, lunx_view* view) {
    uint16_t starts[33];
    lunx_place_view_(level, camera, view);
    for (int band = 0; band < 33; ++band)
        starts[band] = 0;
    for (uint32_t i = 0; i < lunx_count(level, LUNX_CELLS); ++i) {
        const lunx_cell* cell = &level->cells[i];
        view->bands_[i] = 0xFF;
        if (lunx_cell_sees(level, view->eye_cell, i) && cell->batches.count > 0 && lunx_in_pyramid_(view, &cell->box)) {
            view->bands_[i] = lunx_band_(level, &camera->eye, &cell->box);
            ++starts[view->bands_[i] + 1];
        }
    }
    for (int band = 1; band < 33; ++band)
        starts[band] = (uint16_t)(starts[band] + starts[band - 1]);
    view->count = starts[32];
    for (uint32_t i = 0; i < lunx_count(level, LUNX_CELLS); ++i)
        if (view->bands_[i] != 0xFF)
            view->cells[starts[view->bands_[i]]++] = (uint16_t)i;
}

/* ---- Light for what moves ---- */

typedef struct lunx_light {
    uint32_t color;     /* five bits a channel, red lowest: that of a surface which faces `direction` */
    lunx_vec direction; /* towards the main light; up to LUNX_ONE long, and shorter as the light is more even */
} lunx_light;

/* Three channels of five bits, then a direction as three signed fields of five bits; LUNX_NONE if it is buried. */
static inline uint32_t lunx_probe_(const lunx_level* level, uint32_t place) {
    const lunx_probe_run* run = &level->probe_runs[place / 32];
    const uint32_t bit = 1U << place % 32;
    return run->open & bit ? level->probes[run->first + lunx_count_bits_(run->open & (bit - 1))] : LUNX_NONE;
}

/* Blends the eight probes around a point, but for those in walls. A level without light is white everywhere. */
static inline lunx_light lunx_light_at(const lunx_level* level, lunx_vec point) {
    const lunx_grid* grid = level->grid;
    lunx_light light = {0x7FFF, {{0, 0, 0}}};
    lunx_vec color = {{0, 0, 0}};
    int32_t along[3], total = 0; /* in sixteenths of the spacing */
    if (grid == NULL)
        return light;
    for (int a = 0; a < 3; ++a) {
        const int32_t last = 16 * ((int32_t)grid->counts[a] - 1);
        along[a] = (point.v[a] - grid->origin.v[a]) / (grid->spacing.v[a] / 16);
        along[a] = along[a] < 0 ? 0 : along[a] > last ? last : along[a];
    }
    for (int corner = 0; corner < 8; ++corner) {
        uint32_t place = 0;
        int32_t weight = 1;
        for (int a = 2; a >= 0; --a) {
            const int upper = corner >> a & 1;
            place = place * grid->counts[a] + (uint32_t)(along[a] / 16 + upper);
            weight *= upper ? along[a] % 16 : 16 - along[a] % 16;
        }
        const uint32_t probe = weight > 0 ? lunx_probe_(level, place) : LUNX_NONE;
        if (probe == LUNX_NONE)
            continue;
        total += weight;
        for (int a = 0; a < 3; ++a) {
            color.v[a] += weight * (int32_t)(probe >> 5 * a & 31);
            light.direction.v[a] += weight * ((int32_t)((probe >> (15 + 5 * a) & 31) ^ 16) - 16);
        }
    }
    light.color = total > 0 ? 0 : grid->mean_color & 0x7FFF;
    for (int a = 0; a < 3 && total > 0; ++a) {
        light.color |= (uint32_t)((color.v[a] + total / 2) / total) << 5 * a;
        light.direction.v[a] = light.direction.v[a] * LUNX_ONE / (15 * total);
    }
    return light;
}

/* NOLINTEND(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses) */

#endif
