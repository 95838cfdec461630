/* Moving a box against the brushes.
 *
 * A brush is convex, so a moving box is inside it from when it has passed behind the last of its sides until it comes
 * out of the first. Against each side only the box's deepest corner counts. A turned brush has its sides turned and its
 * new bounds put round them; it lacks the bevels for that angle, so a box may stop a little early at a tilted edge.
 *
 * A triangle is a brush without thickness whose sides are not stored, but worked out when a move comes near it. */
#ifndef LUNX_COLLISION_H
#define LUNX_COLLISION_H

#include "view.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses): C */

#define LUNX_WHOLE_MOVE 0x10000

typedef struct lunx_hit {
    int32_t fraction; /* of the move that was free, up to LUNX_WHOLE_MOVE */
    lunx_vec moved;   /* that part of the move; it ends 1/16 of a map unit short of the surface */
    lunx_vec normal;  /* of the surface, of length LUNX_ONE */
    uint32_t brush;   /* LUNX_NONE if nothing was in the way */
    uint32_t inside;  /* the contents of brushes that the box started in; those do not stop it */
} lunx_hit;

static inline int lunx_boxes_meet(const lunx_box* a, const lunx_box* b) {
    for (int i = 0; i < 3; ++i)
        if (a->min.v[i] > b->max.v[i] || b->min.v[i] > a->max.v[i])
            return 0;
    return 1;
}

/* A move, with all that it may touch. */
typedef struct lunx_path_ {
    lunx_box from, to, bounds;
} lunx_path_;

static inline void lunx_lay_path_(const lunx_level* level, const lunx_box* box, const lunx_vec* move,
                                  lunx_path_* path) {
    path->from = *box;
    path->to = lunx_moved(*box, move, 1);
    for (int a = 0; a < 3; ++a) {
        path->bounds.min.v[a] = (move->v[a] < 0 ? &path->to : box)->min.v[a] - level->header->unit;
        path->bounds.max.v[a] = (move->v[a] < 0 ? box : &path->to)->max.v[a] + level->header->unit;
    }
}

/* The part of a move that is behind all the sides so far. */
typedef struct lunx_span_ {
    int64_t enter, leave; /* `enter` stays INT64_MIN if the move starts behind them all */
    lunx_vec normal;      /* Q1.30, of the side that is entered last */
    int32_t skin;
} lunx_span_;

/* Takes the heights above a side at both ends of the move. Returns 0 if the move stays clear of it. */
static inline int lunx_narrow_(lunx_span_* span, int64_t start, int64_t end, const lunx_vec* normal) {
    /* Half of the skin is slack, so that rounding cannot stop a slide along the surface. */
    if (start >= 0 && (end >= span->skin / 2 || end >= start))
        return 0;
    if (start >= 0) {
        const int64_t fraction = (start - span->skin) * LUNX_WHOLE_MOVE / (start - end);
        if (fraction > span->enter) {
            span->enter = fraction;
            span->normal = *normal;
        }
    } else if (end > 0) {
        const int64_t fraction = start * LUNX_WHOLE_MOVE / (start - end);
        span->leave = fraction < span->leave ? fraction : span->leave;
    }
    return 1;
}

/* The sides of a box need no multiplication. They are all looked at before any is divided by, which is slow. */
static inline int lunx_narrow_by_box_(lunx_span_* span, const lunx_path_* path, const lunx_box* box) {
    static const lunx_vec normals[6] = {{{-LUNX_NORMAL_ONE, 0, 0}}, {{LUNX_NORMAL_ONE, 0, 0}},
                                        {{0, -LUNX_NORMAL_ONE, 0}}, {{0, LUNX_NORMAL_ONE, 0}},
                                        {{0, 0, -LUNX_NORMAL_ONE}}, {{0, 0, LUNX_NORMAL_ONE}}};
    int32_t start[6], end[6];
    for (int side = 0; side < 6; ++side) {
        const int a = side / 2;
        start[side] = side % 2 ? path->from.min.v[a] - box->max.v[a] : box->min.v[a] - path->from.max.v[a];
        end[side] = side % 2 ? path->to.min.v[a] - box->max.v[a] : box->min.v[a] - path->to.max.v[a];
        if (start[side] >= 0 && (end[side] >= span->skin / 2 || end[side] >= start[side]))
            return 0;
    }
    for (int side = 0; side < 6; ++side)
        lunx_narrow_(span, start[side], end[side], &normals[side]);
    return 1;
}

/* The plane as if the model were turned about its pivot, and not moved. */
static inline lunx_plane lunx_turned_plane_(const lunx_pose* pose, const lunx_plane* plane) {
    lunx_plane turned;
    for (int a = 0; a < 3; ++a) {
        const lunx_vec row = {{pose->axes[0].v[a], pose->axes[1].v[a], pose->axes[2].v[a]}};
        turned.normal.v[a] = (int32_t)(lunx_dot_(&row, &plane->normal) >> 12);
    }
    turned.distance = (int32_t)((lunx_dot_(&turned.normal, &pose->pivot) >> 30) - lunx_height_(plane, pose->pivot));
    return turned;
}

static inline int lunx_narrow_by_plane_(lunx_span_* span, const lunx_path_* path, const lunx_pose* pose,
                                        lunx_plane plane) {
    if (pose->turned)
        plane = lunx_turned_plane_(pose, &plane);
    return lunx_narrow_(span, lunx_height_(&plane, lunx_corner_(&path->from, &plane.normal, 0)),
                        lunx_height_(&plane, lunx_corner_(&path->to, &plane.normal, 0)), &plane.normal);
}

/* The sides of a turned brush's own box are planes like the others, inside its new bounds. */
static inline int lunx_narrow_by_turned_box_(lunx_span_* span, const lunx_path_* path, const lunx_pose* pose,
                                             const lunx_box* box) {
    const lunx_box bounds = lunx_turned_box_(pose->axes, 0, box, &pose->pivot, &pose->pivot);
    int meets = lunx_narrow_by_box_(span, path, &bounds);
    for (int side = 0; side < 6 && meets; ++side) {
        lunx_plane plane = {{{0, 0, 0}}, 0};
        plane.normal.v[side / 2] = side % 2 ? LUNX_NORMAL_ONE : -LUNX_NORMAL_ONE;
        plane.distance = side % 2 ? box->max.v[side / 2] : -box->min.v[side / 2];
        meets = lunx_narrow_by_plane_(span, path, pose, plane);
    }
    return meets;
}

static inline lunx_span_ lunx_whole_span_(const lunx_level* level) {
    const lunx_span_ span = {INT64_MIN, LUNX_WHOLE_MOVE, {{0, 0, 0}}, level->header->unit / 16 + 2};
    return span;
}

/* Takes in a span that is behind all the sides of a brush. */
static inline void lunx_note_hit_(const lunx_level* level, uint32_t brush, const lunx_span_* span, lunx_hit* hit) {
    if (span->enter == INT64_MIN) {
        hit->inside |= level->brushes[brush].contents;
    } else if (span->enter < span->leave && span->enter < hit->fraction) {
        hit->fraction = span->enter > 0 ? (int32_t)span->enter : 0;
        hit->brush = brush;
        for (int a = 0; a < 3; ++a)
            hit->normal.v[a] = span->normal.v[a] / (LUNX_NORMAL_ONE / LUNX_ONE);
    }
}

/* In Q1.30, and of length 1 to five digits. Newton's method finds the inverse of the length without a division. */
static inline lunx_vec lunx_normal_along_(const int64_t* direction) {
    lunx_vec normal = {{0, 0, 0}};
    uint64_t bits = 0;
    int left = 0, right = 0;
    for (int a = 0; a < 3; ++a)
        bits |= (uint64_t)(direction[a] < 0 ? -direction[a] : direction[a]);
    if (bits == 0)
        return normal;
    for (; bits >> 29 != 0; bits >>= 1)
        ++right;
    for (; bits >> 28 == 0; bits <<= 1)
        ++left;
    for (int a = 0; a < 3; ++a)
        normal.v[a] = (int32_t)(direction[a] >> right) * (1 << left);
    const int32_t square = (int32_t)(lunx_dot_(&normal, &normal) >> 30); /* Q28: from 1/4 to 3 */
    int32_t inverse = square > 1 << 28 ? 0xB000000 : 0x15000000;
    for (int step = 0; step < 5; ++step) {
        const int32_t excess = (int32_t)((int64_t)(int32_t)((int64_t)square * inverse >> 28) * inverse >> 28);
        inverse = (int32_t)((int64_t)inverse * ((3 << 28) - excess) >> 29);
    }
    for (int a = 0; a < 3; ++a)
        normal.v[a] = (int32_t)((int64_t)normal.v[a] * inverse >> 27);
    return normal;
}

/* The side through `corner`. Heights are taken from that corner, so that the normal's rounding does not grow. */
static inline int lunx_narrow_at_(lunx_span_* span, const lunx_path_* path, const lunx_vec* corner,
                                  const lunx_vec* normal) {
    const lunx_plane side = {*normal, 0};
    const lunx_box from = lunx_moved(path->from, corner, -1), to = lunx_moved(path->to, corner, -1);
    return lunx_narrow_(span, lunx_height_(&side, lunx_corner_(&from, normal, 0)),
                        lunx_height_(&side, lunx_corner_(&to, normal, 0)), normal);
}

/* The front and the back, and then a bevel along each edge and each axis, facing away from the third corner. */
static inline int lunx_narrow_by_triangle_(lunx_span_* span, const lunx_path_* path, const lunx_vec* corners) {
    int64_t edges[3][3], area[3];
    for (int k = 0; k < 3; ++k)
        for (int a = 0; a < 3; ++a)
            edges[k][a] = corners[(k + 1) % 3].v[a] - corners[k].v[a];
    for (int a = 0; a < 3; ++a)
        area[a] = edges[0][(a + 1) % 3] * edges[1][(a + 2) % 3] - edges[0][(a + 2) % 3] * edges[1][(a + 1) % 3];
    const lunx_vec front = lunx_normal_along_(area), back = {{-front.v[0], -front.v[1], -front.v[2]}};
    if (!lunx_narrow_at_(span, path, corners, &front) || !lunx_narrow_at_(span, path, corners, &back))
        return 0;
    for (int a = 0; a < 3; ++a) {
        for (int k = 0; k < 3 && area[a] != 0; ++k) {
            int64_t outwards[3] = {0, 0, 0};
            outwards[(a + 1) % 3] = area[a] > 0 ? edges[k][(a + 2) % 3] : -edges[k][(a + 2) % 3];
            outwards[(a + 2) % 3] = area[a] > 0 ? -edges[k][(a + 1) % 3] : edges[k][(a + 1) % 3];
            const lunx_vec bevel = lunx_normal_along_(outwards);
            if (!lunx_narrow_at_(span, path, &corners[k], &bevel))
                return 0;
        }
    }
    return 1;
}

static inline void lunx_trace_triangles_(const lunx_level* level, uint32_t brush, const lunx_pose* pose,
                                         const lunx_path_* path, lunx_hit* hit) {
    const lunx_range range = level->brushes[brush].sides;
    for (uint32_t i = 0; i < range.count; ++i) {
        lunx_triangle triangle = level->triangles[range.first - LUNX_LEAF + i];
        lunx_vec* corners = triangle.corners;
        for (int k = 0; k < 3 && pose->turned; ++k) {
            const lunx_box corner = {corners[k], corners[k]};
            corners[k] = lunx_turned_box_(pose->axes, 0, &corner, &pose->pivot, &pose->pivot).min;
        }
        lunx_box box = {corners[0], corners[0]};
        for (int k = 1; k < 3; ++k) {
            for (int a = 0; a < 3; ++a) {
                box.min.v[a] = corners[k].v[a] < box.min.v[a] ? corners[k].v[a] : box.min.v[a];
                box.max.v[a] = corners[k].v[a] > box.max.v[a] ? corners[k].v[a] : box.max.v[a];
            }
        }
        lunx_span_ span = lunx_whole_span_(level);
        if (lunx_narrow_by_box_(&span, path, &box) && lunx_narrow_by_triangle_(&span, path, corners))
            lunx_note_hit_(level, brush, &span, hit);
    }
}

/* The pose's offset has been taken off the path. */
static inline void lunx_trace_brush_(const lunx_level* level, uint32_t index, const lunx_pose* pose,
                                     const lunx_path_* path, lunx_hit* hit) {
    const lunx_brush* brush = &level->brushes[index];
    lunx_span_ span = lunx_whole_span_(level);
    if (brush->sides.first & LUNX_LEAF) {
        lunx_trace_triangles_(level, index, pose, path, hit);
        return;
    }
    if (!(pose->turned ? lunx_narrow_by_turned_box_(&span, path, pose, &brush->box)
                       : lunx_narrow_by_box_(&span, path, &brush->box)))
        return;
    for (uint32_t side = brush->sides.first; side < brush->sides.first + brush->sides.count; ++side)
        if (!lunx_narrow_by_plane_(&span, path, pose, level->planes[level->sides[side]]))
            return;
    lunx_note_hit_(level, index, &span, hit);
}

static inline void lunx_trace_groups_(const lunx_level* level, lunx_range groups, const lunx_pose* pose,
                                      const lunx_path_* in_world, uint32_t contents, lunx_hit* hit) {
    lunx_path_ path;
    path.from = lunx_moved(in_world->from, &pose->offset, -1);
    path.to = lunx_moved(in_world->to, &pose->offset, -1);
    path.bounds = lunx_unposed_box(pose, &in_world->bounds);
    for (uint32_t g = groups.first; g < groups.first + groups.count;) {
        const lunx_group* group = &level->groups[g];
        if (!lunx_boxes_meet(&group->box, &path.bounds)) {
            g = group->next;
            continue;
        }
        for (uint32_t i = group->brushes.first; i < group->brushes.first + group->brushes.count; ++i)
            if ((level->brushes[i].contents & contents) && lunx_boxes_meet(&level->brushes[i].box, &path.bounds))
                lunx_trace_brush_(level, i, pose, &path, hit);
        ++g;
    }
}

/* Most models are far away, and are turned down here at the cost of a comparison or two. */
static inline void lunx_trace_model_(const lunx_level* level, uint32_t model, const lunx_pose* pose,
                                     const lunx_path_* path, uint32_t contents, lunx_hit* hit) {
    const lunx_box* box = &level->models[model].box;
    for (int a = 0; a < 3 && !pose->turned; ++a)
        if (box->min.v[a] + pose->offset.v[a] > path->bounds.max.v[a] ||
            box->max.v[a] + pose->offset.v[a] < path->bounds.min.v[a])
            return;
    if (!pose->absent)
        lunx_trace_groups_(level, level->models[model].groups, pose, path, contents, hit);
}

/* Without a list, it takes the first `count` models. */
static inline lunx_hit lunx_trace_(const lunx_level* level, const lunx_pose* poses, const uint32_t* models,
                                   uint32_t count, const lunx_box* box, lunx_vec move, uint32_t contents) {
    lunx_hit hit = {LUNX_WHOLE_MOVE, {{0, 0, 0}}, {{0, 0, 0}}, LUNX_NONE, 0};
    lunx_path_ path;
    lunx_lay_path_(level, box, &move, &path);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t model = models != NULL ? models[i] : i;
        lunx_trace_model_(level, model, lunx_pose_of_(poses, model), &path, contents, &hit);
    }
    for (int a = 0; a < 3; ++a)
        hit.moved.v[a] = (int32_t)((int64_t)move.v[a] * hit.fraction / LUNX_WHOLE_MOVE);
    return hit;
}

/* Moves a box until it meets a brush with any of `contents`. With no move, `inside` tells what the box is in. */
static inline lunx_hit lunx_trace(const lunx_level* level, const lunx_pose* poses, const lunx_box* box, lunx_vec move,
                                  uint32_t contents) {
    return lunx_trace_(level, poses, NULL, lunx_count(level, LUNX_MODELS), box, move, contents);
}

/* The same, against the listed models only; the world is model 0. */
static inline lunx_hit lunx_trace_among(const lunx_level* level, const lunx_pose* poses, const uint32_t* models,
                                        uint32_t count, const lunx_box* box, lunx_vec move, uint32_t contents) {
    return lunx_trace_(level, poses, models, count, box, move, contents);
}

/* The name of the texture that a trace met, or "". Of a brush's faces that look the same way along an axis, the one
 * that does so most stands for all. `poses` are those of the trace. */
static inline const char* lunx_texture_hit(const lunx_level* level, const lunx_pose* poses, const lunx_hit* hit) {
    if (hit->brush == LUNX_NONE || level->skins == NULL)
        return "";
    const uint32_t owner = level->brushes[hit->brush].entity;
    const uint32_t model = owner != LUNX_NONE ? level->entities[owner].model : LUNX_NONE;
    const lunx_pose* pose = lunx_pose_of_(poses, model != LUNX_NONE ? model : 0);
    uint32_t name = LUNX_NO_SKIN_NAME;
    int64_t most = 0;
    for (int side = 0; side < 6; ++side) {
        const int a = side % 3;
        const int64_t along = pose->turned ? lunx_dot_(&pose->axes[a], &hit->normal) : hit->normal.v[a];
        if ((side < 3 ? -along : along) > most) {
            most = side < 3 ? -along : along;
            name = level->skins[hit->brush].sides[side / 3] >> 10 * a & LUNX_NO_SKIN_NAME;
        }
    }
    return name < level->table_counts[LUNX_SKIN_NAMES] ? level->strings + level->skin_names[name] : "";
}

/* Stores up to `capacity` entities whose trigger brushes the box overlaps, and returns how many there are. */
static inline uint32_t lunx_find_triggers(const lunx_level* level, const lunx_pose* poses, const lunx_box* box,
                                          uint32_t* entities, uint32_t capacity) {
    const lunx_vec still = {{0, 0, 0}};
    lunx_hit hit = {LUNX_WHOLE_MOVE, {{0, 0, 0}}, {{0, 0, 0}}, LUNX_NONE, 0};
    lunx_path_ path;
    uint32_t count = 0;
    lunx_lay_path_(level, box, &still, &path);
    for (uint32_t model = 0; model < lunx_count(level, LUNX_MODELS); ++model) {
        hit.inside = 0;
        lunx_trace_model_(level, model, lunx_pose_of_(poses, model), &path, LUNX_TRIGGER, &hit);
        if (hit.inside == 0 || level->models[model].entity == LUNX_NONE)
            continue;
        if (count < capacity)
            entities[count] = level->models[model].entity;
        ++count;
    }
    return count;
}

/* NOLINTEND(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses) */

#endif
