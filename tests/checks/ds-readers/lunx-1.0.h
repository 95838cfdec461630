/* lunx.h: draws a .lunx level on a Nintendo DS and collides with it. C99, no SDK, no floats, no allocation.
 *
 *     lunx_level level;
 *     if (lunx_open(&level, bytes, size) != LUNX_OK) ...
 *     lunx_upload_textures(&level, bindings, 0, 0);
 *     for (;;) {
 *         lunx_camera camera = lunx_look(&level, eye, yaw, pitch);
 *         lunx_draw(&level, &camera, bindings, NULL, &view);
 *         ... swap the buffers, with the W-buffer on ...
 *     }
 *
 * Positions are Q19.12, as libnds's f32, and stay within LUNX_REACH. docs/lunx.md specifies the file. */
#ifndef LUNX_H
#define LUNX_H

#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses): C */

/* Define these first to reach the hardware another way: LUNX_CALL_LIST may be libnds's glCallList. */
#ifndef LUNX_MEMORY
#define LUNX_MEMORY(type, address) ((volatile type*)(uintptr_t)(address))
#endif
#ifndef LUNX_COMMAND
#define LUNX_COMMAND(id, parameter) (*LUNX_MEMORY(uint32_t, 0x04000400 + 4 * (id)) = (parameter))
#endif
#ifndef LUNX_CALL_LIST
#define LUNX_CALL_LIST(list) lunx_send_list(list)
#endif

/* ---- The file. Every field is a little-endian word. ---- */

#define LUNX_MAGIC 0x584E554CU /* "LUNX" */
#define LUNX_VERSION 1U
#define LUNX_NONE 0xFFFFFFFFU
#define LUNX_LEAF 0x80000000U
#define LUNX_ONE 4096
#define LUNX_NORMAL_ONE 0x40000000
#define LUNX_REACH 0x20000000
#define LUNX_MAX_CELLS 4096U
#define LUNX_TEXTURE_MEMORY 0x80000U
#define LUNX_PALETTE_MEMORY 0x18000U

enum { LUNX_SOLID = 1, LUNX_CLIP = 2, LUNX_TRIGGER = 4, LUNX_LIQUID = 8 };

enum {
    LUNX_TEXTURES,
    LUNX_TEXELS,
    LUNX_PALETTES,
    LUNX_BATCHES,
    LUNX_LISTS,
    LUNX_CELLS,
    LUNX_VISIBILITY,
    LUNX_NODES,
    LUNX_PLANES,
    LUNX_MODELS,
    LUNX_GROUPS,
    LUNX_BRUSHES,
    LUNX_SIDES,
    LUNX_ENTITIES,
    LUNX_KEYS,
    LUNX_STRINGS,
    LUNX_SECTION_COUNT
};

typedef struct lunx_vec {
    int32_t v[3];
} lunx_vec;

typedef struct lunx_box {
    lunx_vec min, max;
} lunx_box;

typedef struct lunx_range {
    uint32_t first, count;
} lunx_range;

typedef struct lunx_header {
    uint32_t magic, version, size;
    uint32_t up_axis;      /* 1 for Y, 2 for Z */
    int32_t unit;          /* the length of one unit of the source map */
    uint32_t vertex_shift; /* position = origin + vertex * 2^vertex_shift */
    lunx_vec origin;
    lunx_range sections[LUNX_SECTION_COUNT]; /* byte offset and number of records */
} lunx_header;

typedef struct lunx_texture {
    uint32_t name;
    uint32_t parameters;        /* TEXIMAGE_PARAM, with an address of 0 */
    lunx_range texels, palette; /* words of their sections */
    uint32_t source_width, source_height;
} lunx_texture;

typedef struct lunx_batch {
    uint32_t texture;
    uint32_t attributes; /* POLYGON_ATTR */
    uint32_t list;       /* the word that holds its length */
} lunx_batch;

typedef struct lunx_cell {
    lunx_box box;
    lunx_range batches;
} lunx_cell;

typedef struct lunx_node {
    uint32_t plane;
    uint32_t front, back; /* a later node, LUNX_LEAF | cell, or LUNX_NONE */
} lunx_node;

typedef struct lunx_plane {
    lunx_vec normal; /* Q1.30 */
    int32_t distance;
} lunx_plane;

/* Model 0 is the world, whose batches are in the cells. The rest are brush entities. */
typedef struct lunx_model {
    lunx_box box;
    uint32_t entity;
    lunx_range batches, groups;
} lunx_model;

/* A node of a box tree, stored depth first. */
typedef struct lunx_group {
    lunx_box box;
    uint32_t next; /* the first group that is not inside this one */
    lunx_range brushes;
} lunx_group;

/* The part of `box` that is behind all of `sides`. */
typedef struct lunx_brush {
    lunx_box box;
    uint32_t contents, entity;
    lunx_range sides;
} lunx_brush;

typedef struct lunx_entity {
    uint32_t class_name, type;
    lunx_vec position;
    int32_t angle; /* degrees, Q19.12; -1 is up and -2 is down */
    uint32_t params[2];
    uint32_t target, model; /* or LUNX_NONE */
    lunx_range keys;
} lunx_entity;

typedef struct lunx_key {
    uint32_t name, value;
} lunx_key;

/* ---- Opening ---- */

typedef enum lunx_status { LUNX_OK, LUNX_MISALIGNED, LUNX_NOT_LUNX, LUNX_OTHER_VERSION, LUNX_DAMAGED } lunx_status;

/* Pointers into the file, which must stay where it is. */
typedef struct lunx_level {
    const lunx_header* header;
    const lunx_texture* textures;
    const lunx_batch* batches;
    const lunx_cell* cells;
    const lunx_node* nodes;
    const lunx_plane* planes;
    const lunx_model* models;
    const lunx_group* groups;
    const lunx_brush* brushes;
    const lunx_entity* entities;
    const lunx_key* keys;
    const uint32_t *texels, *palettes, *lists, *visibility, *sides;
    const char* strings;
} lunx_level;

static inline uint32_t lunx_count(const lunx_level* level, int section) {
    return level->header->sections[section].count;
}

static inline int lunx_has_(const lunx_level* level, int section, lunx_range range) {
    return range.first <= lunx_count(level, section) && range.count <= lunx_count(level, section) - range.first;
}

static inline int lunx_has_string_(const lunx_level* level, uint32_t offset) {
    return offset / 4 < lunx_count(level, LUNX_STRINGS);
}

static inline int lunx_is_within_(const lunx_vec* vec, int32_t limit) {
    for (int a = 0; a < 3; ++a)
        if (vec->v[a] < -limit || vec->v[a] > limit)
            return 0;
    return 1;
}

static inline int lunx_is_box_(const lunx_box* box) {
    return lunx_is_within_(&box->min, LUNX_REACH) && lunx_is_within_(&box->max, LUNX_REACH);
}

static inline int lunx_is_child_(const lunx_level* level, uint32_t parent, uint32_t child) {
    if (child & LUNX_LEAF)
        return child == LUNX_NONE || child - LUNX_LEAF < lunx_count(level, LUNX_CELLS);
    return child > parent && child < lunx_count(level, LUNX_NODES);
}

/* Whether all that record `i` of a section refers to exists. */
static inline int lunx_is_sound_(const lunx_level* l, int section, uint32_t i) {
    switch (section) {
        case LUNX_TEXTURES:
            return lunx_has_string_(l, l->textures[i].name) && lunx_has_(l, LUNX_TEXELS, l->textures[i].texels) &&
                   lunx_has_(l, LUNX_PALETTES, l->textures[i].palette);
        case LUNX_BATCHES: {
            const uint32_t list = l->batches[i].list, words = lunx_count(l, LUNX_LISTS);
            return l->batches[i].texture < lunx_count(l, LUNX_TEXTURES) && list < words && l->lists[list] > 0 &&
                   l->lists[list] < words - list;
        }
        case LUNX_CELLS:
            return lunx_is_box_(&l->cells[i].box) && lunx_has_(l, LUNX_BATCHES, l->cells[i].batches);
        case LUNX_NODES:
            return l->nodes[i].plane < lunx_count(l, LUNX_PLANES) && lunx_is_child_(l, i, l->nodes[i].front) &&
                   lunx_is_child_(l, i, l->nodes[i].back);
        case LUNX_PLANES:
            return lunx_is_within_(&l->planes[i].normal, LUNX_NORMAL_ONE);
        case LUNX_MODELS:
            return lunx_is_box_(&l->models[i].box) && lunx_has_(l, LUNX_BATCHES, l->models[i].batches) &&
                   lunx_has_(l, LUNX_GROUPS, l->models[i].groups) &&
                   (l->models[i].entity < lunx_count(l, LUNX_ENTITIES) || (i == 0 && l->models[i].entity == LUNX_NONE));
        case LUNX_GROUPS:
            return l->groups[i].next > i && lunx_has_(l, LUNX_BRUSHES, l->groups[i].brushes);
        case LUNX_BRUSHES:
            return lunx_is_box_(&l->brushes[i].box) && lunx_has_(l, LUNX_SIDES, l->brushes[i].sides) &&
                   (l->brushes[i].entity < lunx_count(l, LUNX_ENTITIES) || l->brushes[i].entity == LUNX_NONE);
        case LUNX_SIDES:
            return l->sides[i] < lunx_count(l, LUNX_PLANES);
        case LUNX_ENTITIES: {
            const lunx_entity* e = &l->entities[i];
            return lunx_has_string_(l, e->class_name) && lunx_has_(l, LUNX_KEYS, e->keys) &&
                   lunx_is_within_(&e->position, LUNX_REACH) &&
                   (e->target < lunx_count(l, LUNX_ENTITIES) || e->target == LUNX_NONE) &&
                   (e->model < lunx_count(l, LUNX_MODELS) || e->model == LUNX_NONE);
        }
        case LUNX_KEYS:
            return lunx_has_string_(l, l->keys[i].name) && lunx_has_string_(l, l->keys[i].value);
        default:
            return 1;
    }
}

/* Checks every offset and index, so that no other function has to. Display list commands are taken on trust. */
static inline lunx_status lunx_open(lunx_level* level, const void* data, size_t size) {
    static const uint8_t record_size[LUNX_SECTION_COUNT] = {sizeof(lunx_texture),
                                                            4,
                                                            4,
                                                            sizeof(lunx_batch),
                                                            4,
                                                            sizeof(lunx_cell),
                                                            4,
                                                            sizeof(lunx_node),
                                                            sizeof(lunx_plane),
                                                            sizeof(lunx_model),
                                                            sizeof(lunx_group),
                                                            sizeof(lunx_brush),
                                                            4,
                                                            sizeof(lunx_entity),
                                                            sizeof(lunx_key),
                                                            4};
    const void* start[LUNX_SECTION_COUNT];
    if ((uintptr_t)data % 4 != 0)
        return LUNX_MISALIGNED;
    const lunx_header* header = (const lunx_header*)data;
    if (size < 8 || ((const uint32_t*)data)[0] != LUNX_MAGIC)
        return LUNX_NOT_LUNX;
    if (((const uint32_t*)data)[1] != LUNX_VERSION)
        return LUNX_OTHER_VERSION;
    if (size < sizeof *header || header->size > size || header->up_axis - 1 > 1 || header->vertex_shift > 16 ||
        header->unit < 1 || header->unit > 256 * LUNX_ONE || !lunx_is_within_(&header->origin, LUNX_REACH))
        return LUNX_DAMAGED;
    for (int s = 0; s < LUNX_SECTION_COUNT; ++s) {
        const lunx_range section = header->sections[s];
        if (section.first % 4 != 0 || section.first + (uint64_t)section.count * record_size[s] > header->size)
            return LUNX_DAMAGED;
        start[s] = (const char*)data + section.first;
    }
    level->header = header;
    level->textures = (const lunx_texture*)start[LUNX_TEXTURES];
    level->texels = (const uint32_t*)start[LUNX_TEXELS];
    level->palettes = (const uint32_t*)start[LUNX_PALETTES];
    level->batches = (const lunx_batch*)start[LUNX_BATCHES];
    level->lists = (const uint32_t*)start[LUNX_LISTS];
    level->cells = (const lunx_cell*)start[LUNX_CELLS];
    level->visibility = (const uint32_t*)start[LUNX_VISIBILITY];
    level->nodes = (const lunx_node*)start[LUNX_NODES];
    level->planes = (const lunx_plane*)start[LUNX_PLANES];
    level->models = (const lunx_model*)start[LUNX_MODELS];
    level->groups = (const lunx_group*)start[LUNX_GROUPS];
    level->brushes = (const lunx_brush*)start[LUNX_BRUSHES];
    level->sides = (const uint32_t*)start[LUNX_SIDES];
    level->entities = (const lunx_entity*)start[LUNX_ENTITIES];
    level->keys = (const lunx_key*)start[LUNX_KEYS];
    level->strings = (const char*)start[LUNX_STRINGS];

    const uint32_t cells = lunx_count(level, LUNX_CELLS), string_words = lunx_count(level, LUNX_STRINGS);
    if (cells > LUNX_MAX_CELLS || lunx_count(level, LUNX_VISIBILITY) != cells * ((cells + 31) / 32) ||
        lunx_count(level, LUNX_MODELS) == 0 || string_words == 0 || level->strings[string_words * 4 - 1] != 0)
        return LUNX_DAMAGED;
    for (int s = 0; s < LUNX_SECTION_COUNT; ++s)
        for (uint32_t i = 0; i < lunx_count(level, s); ++i)
            if (!lunx_is_sound_(level, s, i))
                return LUNX_DAMAGED;
    return LUNX_OK;
}

/* ---- Entities ---- */

static inline int lunx_equal_(const char* a, const char* b) {
    for (; *a == *b; ++a, ++b)
        if (*a == 0)
            return 1;
    return 0;
}

/* The first entity of a class at or after `from`, or LUNX_NONE. */
static inline uint32_t lunx_find_entity(const lunx_level* level, const char* class_name, uint32_t from) {
    for (uint32_t i = from; i < lunx_count(level, LUNX_ENTITIES); ++i)
        if (lunx_equal_(level->strings + level->entities[i].class_name, class_name))
            return i;
    return LUNX_NONE;
}

/* The text of an entity's key, or NULL. */
static inline const char* lunx_value(const lunx_level* level, uint32_t entity, const char* key) {
    const lunx_range keys = level->entities[entity].keys;
    for (uint32_t i = keys.first + keys.count; i-- > keys.first;)
        if (lunx_equal_(level->strings + level->keys[i].name, key))
            return level->strings + level->keys[i].value;
    return NULL;
}

/* Where the game has put a model. Functions take an array with one for each model, or NULL for the level as built.
 * The world's is ignored. */
typedef struct lunx_placement {
    lunx_vec offset;
    int absent; /* neither drawn nor touched */
} lunx_placement;

static inline lunx_placement lunx_placement_of_(const lunx_placement* placements, uint32_t model) {
    const lunx_placement as_built = {{{0, 0, 0}}, 0};
    return placements != NULL && model > 0 ? placements[model] : as_built;
}

static inline lunx_box lunx_moved(lunx_box box, const lunx_vec* offset, int32_t times) {
    for (int a = 0; a < 3; ++a) {
        box.min.v[a] += offset->v[a] * times;
        box.max.v[a] += offset->v[a] * times;
    }
    return box;
}

/* ---- Cells and visibility ---- */

static inline int64_t lunx_dot_(const lunx_vec* a, const lunx_vec* b) {
    return (int64_t)a->v[0] * b->v[0] + (int64_t)a->v[1] * b->v[1] + (int64_t)a->v[2] * b->v[2];
}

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

/* ---- The camera ---- */

typedef struct lunx_camera {
    lunx_vec eye;
    lunx_vec forward, right, up; /* of length LUNX_ONE */
    int32_t focal;               /* LUNX_ONE / tan(half the horizontal field of view); the picture is 4:3 */
    int32_t near_distance;       /* there is no far limit */
} lunx_camera;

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

/* What a camera may see. It takes 12 KiB, so keep it off the stack. */
typedef struct lunx_view {
    lunx_vec eye, sides[4]; /* the inward normals of the view pyramid */
    uint32_t eye_cell;
    uint32_t count;
    uint16_t cells[LUNX_MAX_CELLS]; /* roughly nearest first */
    uint8_t bands_[LUNX_MAX_CELLS];
} lunx_view;

static inline int lunx_in_pyramid_(const lunx_view* view, const lunx_box* box) {
    const lunx_box relative = lunx_moved(*box, &view->eye, -1);
    for (int s = 0; s < 4; ++s) {
        const lunx_vec corner = lunx_corner_(&relative, &view->sides[s], 1);
        if (lunx_dot_(&corner, &view->sides[s]) < 0)
            return 0;
    }
    return 1;
}

static inline int lunx_view_sees_box(const lunx_level* level, const lunx_view* view, const lunx_box* box) {
    return lunx_in_pyramid_(view, box) && lunx_cell_sees_box(level, view->eye_cell, box);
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

/* Lists the cells to draw. Near ones come first, since an overfull frame loses what was sent last. */
static inline void lunx_cull(const lunx_level* level, const lunx_camera* camera, lunx_view* view) {
    uint16_t starts[33];
    view->eye = camera->eye;
    view->eye_cell = lunx_cell_at(level, camera->eye);
    for (int a = 0; a < 3; ++a) {
        const int32_t ahead = camera->forward.v[a] * LUNX_ONE, across = camera->right.v[a] * camera->focal;
        const int32_t above = camera->up.v[a] * (camera->focal * 4 / 3);
        view->sides[0].v[a] = ahead + across;
        view->sides[1].v[a] = ahead - across;
        view->sides[2].v[a] = ahead + above;
        view->sides[3].v[a] = ahead - above;
    }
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

/* ---- Drawing ---- */

/* Where a texture is in video memory. Fill these in yourself if another library owns the banks. */
typedef struct lunx_binding {
    uint32_t parameters;   /* TEXIMAGE_PARAM */
    uint32_t palette_base; /* PLTT_BASE */
} lunx_binding;

/* Writes a control value to each of the banks A to G that holds some of [from, to), in the processor's view. */
static inline void lunx_map_banks_(uint32_t from, uint32_t to, int for_drawing) {
    static const uint32_t ends[7] = {0x20000, 0x40000, 0x60000, 0x80000, 0x90000, 0x94000, 0x98000};
    static const uint8_t drawing[7] = {0x83, 0x8B, 0x93, 0x9B, 0x83, 0x93, 0x9B};
    for (uint32_t bank = 0; bank < 7; ++bank)
        if (from < to && from < ends[bank] && to > (bank > 0 ? ends[bank - 1] : 0))
            *LUNX_MEMORY(uint8_t, 0x04000240 + bank) = for_drawing ? drawing[bank] : (uint8_t)0x80;
}

static inline void lunx_copy_to_banks_(uint32_t offset, const uint32_t* words, uint32_t count) {
    lunx_map_banks_(offset, offset + 4 * count, 0);
    for (uint32_t i = 0; i < count; ++i)
        *LUNX_MEMORY(uint32_t, 0x06800000 + offset + 4 * i) = words[i];
    lunx_map_banks_(offset, offset + 4 * count, 1);
}

/* Copies the texels to banks A to D and the palettes to E to G, from the given byte offsets on, and fills in one
 * binding for each texture. Banks that get nothing are left alone. Returns 0, having uploaded nothing, if an offset
 * is no multiple of 16 or leaves too little room. */
static inline int lunx_upload_textures(const lunx_level* level, lunx_binding* bindings, uint32_t texel_offset,
                                       uint32_t palette_offset) {
    const uint32_t texel_words = lunx_count(level, LUNX_TEXELS), palette_words = lunx_count(level, LUNX_PALETTES);
    if ((texel_offset | palette_offset) % 16 != 0 || texel_offset + 4 * (uint64_t)texel_words > LUNX_TEXTURE_MEMORY ||
        palette_offset + 4 * (uint64_t)palette_words > LUNX_PALETTE_MEMORY)
        return 0;
    for (uint32_t i = 0; i < lunx_count(level, LUNX_TEXTURES); ++i) {
        const lunx_texture* texture = &level->textures[i];
        const int four_colors = (texture->parameters >> 26 & 7) == 2;
        bindings[i].parameters = texture->parameters | (texel_offset + 4 * texture->texels.first) / 8;
        bindings[i].palette_base = (palette_offset + 4 * texture->palette.first) >> (four_colors ? 3 : 4);
        if (bindings[i].palette_base > 0x1FFF)
            return 0;
    }
    lunx_copy_to_banks_(texel_offset, level->texels, texel_words);
    lunx_copy_to_banks_(LUNX_TEXTURE_MEMORY + palette_offset, level->palettes, palette_words);
    return 1;
}

static inline void lunx_send_list(const uint32_t* list) {
    for (uint32_t i = 1; i <= list[0]; ++i)
        LUNX_COMMAND(0, list[i]);
}

static inline void lunx_draw_batches(const lunx_level* level, const lunx_binding* bindings, lunx_range batches) {
    for (uint32_t i = batches.first; i < batches.first + batches.count; ++i) {
        const lunx_batch* batch = &level->batches[i];
        LUNX_COMMAND(0x29, batch->attributes);
        LUNX_COMMAND(0x2A, bindings[batch->texture].parameters);
        LUNX_COMMAND(0x2B, bindings[batch->texture].palette_base);
        LUNX_CALL_LIST(level->lists + batch->list);
    }
}

/* Loads the projection and position matrices, and leaves the position mode on. In view space 1.0 is 64 vertex
 * steps: fine enough for near walls, and small enough for the 24 bits of W. */
static inline void lunx_load_camera(const lunx_level* level, const lunx_camera* camera) {
    const uint32_t shift = level->header->vertex_shift;
    const int32_t near_plane = (int32_t)((int64_t)camera->near_distance * 64 >> shift);
    const int32_t projection[16] = {
        camera->focal, 0, 0, 0, 0, camera->focal * 4 / 3, 0, 0, 0, 0, -LUNX_ONE, -LUNX_ONE, 0, 0, -2 * near_plane, 0};
    const lunx_vec* axes[3] = {&camera->right, &camera->up, &camera->forward};
    lunx_vec to_origin;
    LUNX_COMMAND(0x10, 0);
    for (int i = 0; i < 16; ++i)
        LUNX_COMMAND(0x16, (uint32_t)projection[i]);
    LUNX_COMMAND(0x10, 2);
    for (int row = 0; row < 3; ++row) {
        to_origin.v[row] = level->header->origin.v[row] - camera->eye.v[row];
        for (int column = 0; column < 3; ++column)
            LUNX_COMMAND(0x17, (uint32_t)(axes[column]->v[row] * (column == 2 ? -64 : 64)));
    }
    for (int column = 0; column < 3; ++column)
        LUNX_COMMAND(0x17, (uint32_t)(lunx_dot_(axes[column], &to_origin) * (column == 2 ? -1 : 1) >> (shift + 6)));
}

/* Sends one frame of the level. It leaves the camera's matrices loaded and `view` filled in, for the game's own
 * objects; the caller swaps the buffers. */
static inline void lunx_draw(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                             const lunx_placement* placements, lunx_view* view) {
    lunx_cull(level, camera, view);
    lunx_load_camera(level, camera);
    for (uint32_t i = 1; i < lunx_count(level, LUNX_MODELS); ++i) {
        const lunx_placement placement = lunx_placement_of_(placements, i);
        const lunx_box box = lunx_moved(level->models[i].box, &placement.offset, 1);
        if (placement.absent || level->models[i].batches.count == 0 || !lunx_view_sees_box(level, view, &box))
            continue;
        LUNX_COMMAND(0x11, 0);
        for (int a = 0; a < 3; ++a)
            LUNX_COMMAND(0x1C, (uint32_t)(placement.offset.v[a] >> level->header->vertex_shift));
        lunx_draw_batches(level, bindings, level->models[i].batches);
        LUNX_COMMAND(0x12, 1);
    }
    for (uint32_t i = 0; i < view->count; ++i)
        lunx_draw_batches(level, bindings, level->cells[view->cells[i]].batches);
}

/* ---- Collision ---- */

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

/* Sides 0 to 5 are those of the brush's box. */
static inline lunx_plane lunx_side_(const lunx_level* level, const lunx_brush* brush, uint32_t side) {
    lunx_plane plane = {{{0, 0, 0}}, 0};
    if (side >= 6)
        return level->planes[level->sides[brush->sides.first + side - 6]];
    plane.normal.v[side / 2] = side % 2 ? LUNX_NORMAL_ONE : -LUNX_NORMAL_ONE;
    plane.distance = side % 2 ? brush->box.max.v[side / 2] : -brush->box.min.v[side / 2];
    return plane;
}

static inline void lunx_sweep_brush_(const lunx_level* level, uint32_t index, const lunx_box* from, const lunx_box* to,
                                     lunx_hit* hit) {
    const lunx_brush* brush = &level->brushes[index];
    const int32_t skin = level->header->unit / 16 + 2;
    int64_t enter = INT64_MIN, leave = LUNX_WHOLE_MOVE;
    uint32_t entered = LUNX_NONE;
    for (uint32_t side = 0; side < 6 + brush->sides.count; ++side) {
        const lunx_plane plane = lunx_side_(level, brush, side);
        const int64_t start = lunx_height_(&plane, lunx_corner_(from, &plane.normal, 0));
        const int64_t end = lunx_height_(&plane, lunx_corner_(to, &plane.normal, 0));
        /* Half of the skin is slack, so that rounding cannot stop a slide along the surface. */
        if (start >= 0 && (end >= skin / 2 || end >= start))
            return;
        if (start >= 0) {
            const int64_t fraction = (start - skin) * LUNX_WHOLE_MOVE / (start - end);
            entered = fraction > enter ? side : entered;
            enter = fraction > enter ? fraction : enter;
        } else if (end > 0) {
            const int64_t fraction = start * LUNX_WHOLE_MOVE / (start - end);
            leave = fraction < leave ? fraction : leave;
        }
    }
    if (entered == LUNX_NONE) {
        hit->inside |= brush->contents;
    } else if (enter < leave && enter < hit->fraction) {
        const lunx_plane plane = lunx_side_(level, brush, entered);
        hit->fraction = enter > 0 ? (int32_t)enter : 0;
        hit->brush = index;
        for (int a = 0; a < 3; ++a)
            hit->normal.v[a] = plane.normal.v[a] / (LUNX_NORMAL_ONE / LUNX_ONE);
    }
}

static inline void lunx_sweep_model_(const lunx_level* level, const lunx_placement* placements, uint32_t model,
                                     const lunx_box* box, const lunx_vec* move, uint32_t contents, lunx_hit* hit) {
    const lunx_placement placement = lunx_placement_of_(placements, model);
    const lunx_range groups = level->models[model].groups;
    const lunx_box from = lunx_moved(*box, &placement.offset, -1), to = lunx_moved(from, move, 1);
    lunx_box path;
    for (int a = 0; a < 3; ++a) {
        path.min.v[a] = (move->v[a] < 0 ? to : from).min.v[a] - level->header->unit;
        path.max.v[a] = (move->v[a] < 0 ? from : to).max.v[a] + level->header->unit;
    }
    for (uint32_t g = groups.first; !placement.absent && g < groups.first + groups.count;) {
        const lunx_group* group = &level->groups[g];
        if (!lunx_boxes_meet(&group->box, &path)) {
            g = group->next;
            continue;
        }
        for (uint32_t i = group->brushes.first; i < group->brushes.first + group->brushes.count; ++i)
            if ((level->brushes[i].contents & contents) && lunx_boxes_meet(&level->brushes[i].box, &path))
                lunx_sweep_brush_(level, i, &from, &to, hit);
        ++g;
    }
}

/* Moves a box until it meets a brush with any of `contents`. With no move, `inside` tells what the box is in. */
static inline lunx_hit lunx_sweep(const lunx_level* level, const lunx_placement* placements, const lunx_box* box,
                                  lunx_vec move, uint32_t contents) {
    lunx_hit hit = {LUNX_WHOLE_MOVE, {{0, 0, 0}}, {{0, 0, 0}}, LUNX_NONE, 0};
    for (uint32_t model = 0; model < lunx_count(level, LUNX_MODELS); ++model)
        lunx_sweep_model_(level, placements, model, box, &move, contents, &hit);
    for (int a = 0; a < 3; ++a)
        hit.moved.v[a] = (int32_t)((int64_t)move.v[a] * hit.fraction / LUNX_WHOLE_MOVE);
    return hit;
}

/* Stores up to `capacity` entities whose trigger brushes the box overlaps, and returns how many there are. */
static inline uint32_t lunx_find_triggers(const lunx_level* level, const lunx_placement* placements,
                                          const lunx_box* box, uint32_t* entities, uint32_t capacity) {
    const lunx_vec still = {{0, 0, 0}};
    uint32_t count = 0;
    for (uint32_t model = 0; model < lunx_count(level, LUNX_MODELS); ++model) {
        lunx_hit hit = {LUNX_WHOLE_MOVE, {{0, 0, 0}}, {{0, 0, 0}}, LUNX_NONE, 0};
        lunx_sweep_model_(level, placements, model, box, &still, LUNX_TRIGGER, &hit);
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
