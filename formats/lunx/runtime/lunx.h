/* lunx.h: draws a .lunx level on a Nintendo DS and collides with it. C99, no SDK, no floats, no allocation.
 *
 *     lunx_level level;
 *     if (lunx_open(&level, bytes, size) != LUNX_OK) ...
 *     lunx_upload_textures(&level, bindings, 0, 0);
 *     lunx_start_fog(&level);
 *     for (;;) {
 *         lunx_camera camera = lunx_look(&level, eye, yaw, pitch);
 *         lunx_render(&level, &camera, bindings, poses, milliseconds, &view);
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

/* libnds keeps its own account of video memory and of the texture in use. If <nds.h> came first, it is kept right. */
#if defined(LIBNDS_NDS_ARM9_VIDEOGL_H__) || defined(LUNX_LIBNDS)
#define LUNX_BANK_TAKEN_(address) glLockVRAMBank((uint16_t*)(uintptr_t)(address))
#define LUNX_TEXTURE_CHANGED_() glBindTexture(0, 0)
#else
#define LUNX_BANK_TAKEN_(address) ((void)0)
#define LUNX_TEXTURE_CHANGED_() ((void)0)
#endif

/* ---- The file. Every field is a little-endian word. ---- */

#define LUNX_MAGIC 0x584E554CU /* "LUNX" */
#define LUNX_VERSION 1U
#define LUNX_VERSION_COMPRESSED 2U /* the same, with textures that must lie at fixed places in video memory */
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

/* ---- The extension: tagged tables, listed right after the header, where no section lies. ---- */

#define LUNX_TAG(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)
#define LUNX_EXTENSION_MAGIC LUNX_TAG('L', 'E', 'X', 'T')
#define LUNX_POLYGON_ID 0x3F000000U /* in a batch's attributes; 0 marks faces that open onto the sky */

enum {
    LUNX_AIR,
    LUNX_SURFACES,
    LUNX_FRAMES,
    LUNX_MESHES,
    LUNX_ENTITY_MESHES,
    LUNX_GRID,
    LUNX_PROBE_RUNS,
    LUNX_PROBES,
    LUNX_TABLE_COUNT
};

typedef struct lunx_table {
    uint32_t tag, offset, count; /* byte offset and number of records */
} lunx_table;

/* What lies between the eye and the level, and behind it. */
typedef struct lunx_air {
    int32_t far_distance; /* 0 for no limit */
    lunx_range backdrop;  /* the batches of a sky that is drawn even when no face opens onto one */
    uint32_t fog_control; /* its bits of DISP3DCNT; 0 for no fog */
    uint32_t fog_color;
    uint32_t fog_table[8]; /* FOG_TABLE */
} lunx_air;

/* How a texture moves. Distances are sixteenths of a texel. */
typedef struct lunx_surface {
    lunx_range frames, alternates; /* of the frames table, which lists textures; empty for a still image */
    uint32_t scroll;               /* along both axes, in 1,024 milliseconds */
    uint32_t sway;                 /* to either side */
    lunx_range sky;                /* the batches that are seen through its sky faces */
} lunx_surface;

/* A model about its own origin, for the game to draw wherever an entity is. */
typedef struct lunx_mesh {
    lunx_box box;
    uint32_t vertex_shift; /* position = vertex * 2^vertex_shift */
    lunx_range batches;
} lunx_mesh;

/* Light probes at origin + (x, y, z) * spacing, numbered with x counting fastest. */
typedef struct lunx_grid {
    lunx_vec origin, spacing;
    uint32_t counts[3];
    uint32_t mean_color; /* for where all the probes around are buried */
} lunx_grid;

/* 32 places of the grid. Only those in open space have a probe. */
typedef struct lunx_probe_run {
    uint32_t open;  /* a bit for each */
    uint32_t first; /* the probe of the lowest bit that is set */
} lunx_probe_run;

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

    /* From the extension; NULL where the file has no such table. */
    const lunx_air* air;
    const lunx_surface* surfaces; /* one for each texture */
    const lunx_mesh* meshes;
    const lunx_grid* grid;
    const lunx_probe_run* probe_runs;
    const uint32_t *frames, *entity_meshes, *probes;
    uint32_t table_counts[LUNX_TABLE_COUNT];

    int32_t far_distance; /* nothing is drawn beyond it; 0 for no limit. The game may change it */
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

static inline uint32_t lunx_count_bits_(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
    return ((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
}

static inline int lunx_table_has_(const lunx_level* level, int table, uint32_t first, uint32_t count) {
    return first <= level->table_counts[table] && count <= level->table_counts[table] - first;
}

static inline int lunx_is_grid_(const lunx_grid* grid, uint32_t runs) {
    uint64_t places = 1;
    for (int a = 0; a < 3; ++a) {
        if (grid->counts[a] - 1 > 0xFFFF || grid->spacing.v[a] < 256)
            return 0;
        places *= grid->counts[a];
    }
    return lunx_is_within_(&grid->origin, LUNX_REACH) && places <= 0x1000000 && (places + 31) / 32 == runs;
}

/* As lunx_is_sound_, for record `i` of one of the extension's tables. */
static inline int lunx_is_sound_in_table_(const lunx_level* l, int table, uint32_t i) {
    switch (table) {
        case LUNX_AIR:
            return i == 0 && l->air->far_distance >= 0 && l->air->far_distance <= LUNX_REACH &&
                   lunx_has_(l, LUNX_BATCHES, l->air->backdrop);
        case LUNX_SURFACES: {
            const lunx_surface* s = &l->surfaces[i];
            return l->table_counts[table] == lunx_count(l, LUNX_TEXTURES) && s->sway <= 0x4000 &&
                   lunx_table_has_(l, LUNX_FRAMES, s->frames.first, s->frames.count) &&
                   lunx_table_has_(l, LUNX_FRAMES, s->alternates.first, s->alternates.count) &&
                   lunx_has_(l, LUNX_BATCHES, s->sky);
        }
        case LUNX_FRAMES:
            return l->frames[i] < lunx_count(l, LUNX_TEXTURES);
        case LUNX_MESHES:
            return lunx_is_box_(&l->meshes[i].box) && l->meshes[i].vertex_shift <= 16 &&
                   lunx_has_(l, LUNX_BATCHES, l->meshes[i].batches);
        case LUNX_ENTITY_MESHES:
            return l->table_counts[table] == lunx_count(l, LUNX_ENTITIES) &&
                   (l->entity_meshes[i] < l->table_counts[LUNX_MESHES] || l->entity_meshes[i] == LUNX_NONE);
        case LUNX_GRID:
            return i == 0 && lunx_is_grid_(l->grid, l->table_counts[LUNX_PROBE_RUNS]);
        case LUNX_PROBE_RUNS:
            return lunx_table_has_(l, LUNX_PROBES, l->probe_runs[i].first, lunx_count_bits_(l->probe_runs[i].open));
        default:
            return 1;
    }
}

static inline uint32_t lunx_table_tag(int table) {
    static const char tags[] = "AIR SURFFRAMMESHEMSHGRIDPRUNPROB";
    const char* tag = tags + (ptrdiff_t)4 * table;
    return LUNX_TAG(tag[0], tag[1], tag[2], tag[3]);
}

/* By way of an integer: a program may have declared its file as a lunx_header, which a compiler would hold it to. */
static inline const uint32_t* lunx_after_header_(const lunx_header* header) {
    return (const uint32_t*)((uintptr_t)header + sizeof *header);
}

/* The magic word and the number of tables must lie before every section; otherwise they are a section's own. */
static inline int lunx_has_extension_(const lunx_header* header) {
    const uint32_t end = sizeof *header + 8;
    for (int s = 0; s < LUNX_SECTION_COUNT; ++s)
        if (header->sections[s].count > 0 && header->sections[s].first < end)
            return 0;
    return header->size >= end && *lunx_after_header_(header) == LUNX_EXTENSION_MAGIC;
}

/* Finds the tables that it knows, and passes over the others. Returns 0 if one is damaged. */
static inline int lunx_open_extension_(lunx_level* level) {
    static const uint8_t record_size[LUNX_TABLE_COUNT] = {
        sizeof(lunx_air), sizeof(lunx_surface), 4, sizeof(lunx_mesh), 4, sizeof(lunx_grid), sizeof(lunx_probe_run), 4};
    const lunx_header* header = level->header;
    const uint32_t* words = lunx_after_header_(header);
    const uint32_t listed = lunx_has_extension_(header) ? words[1] : 0;
    const void* start[LUNX_TABLE_COUNT];
    if (listed > 0 && sizeof *header + 8 + (uint64_t)listed * sizeof(lunx_table) > header->size)
        return 0;
    for (int t = 0; t < LUNX_TABLE_COUNT; ++t) {
        start[t] = NULL;
        level->table_counts[t] = 0;
        for (uint32_t i = 0; i < listed; ++i) {
            const lunx_table* table = (const lunx_table*)(words + 2) + i;
            if (table->tag != lunx_table_tag(t) || table->count == 0)
                continue;
            if (table->offset % 4 != 0 || table->offset + (uint64_t)table->count * record_size[t] > header->size)
                return 0;
            start[t] = (const char*)header + table->offset;
            level->table_counts[t] = table->count;
        }
    }
    level->air = (const lunx_air*)start[LUNX_AIR];
    level->surfaces = (const lunx_surface*)start[LUNX_SURFACES];
    level->frames = (const uint32_t*)start[LUNX_FRAMES];
    level->meshes = (const lunx_mesh*)start[LUNX_MESHES];
    level->entity_meshes = (const uint32_t*)start[LUNX_ENTITY_MESHES];
    level->grid = (const lunx_grid*)start[LUNX_GRID];
    level->probe_runs = (const lunx_probe_run*)start[LUNX_PROBE_RUNS];
    level->probes = (const uint32_t*)start[LUNX_PROBES];
    level->far_distance = level->air != NULL ? level->air->far_distance : 0;
    for (int t = 0; t < LUNX_TABLE_COUNT; ++t)
        for (uint32_t i = 0; i < level->table_counts[t]; ++i)
            if (!lunx_is_sound_in_table_(level, t, i))
                return 0;
    return 1;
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
    if (((const uint32_t*)data)[1] != LUNX_VERSION && ((const uint32_t*)data)[1] != LUNX_VERSION_COMPRESSED)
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
    return lunx_open_extension_(level) ? LUNX_OK : LUNX_DAMAGED;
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

/* The model that an entity's keys name, as an index into `level->meshes`, or LUNX_NONE. */
static inline uint32_t lunx_mesh_of(const lunx_level* level, uint32_t entity) {
    return level->entity_meshes != NULL ? level->entity_meshes[entity] : LUNX_NONE;
}

/* ---- Vectors, boxes and angles ---- */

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

/* A pose that can only slide, for lunx_draw, lunx_sweep and lunx_find_triggers. */
typedef struct lunx_placement {
    lunx_vec offset;
    int absent;
} lunx_placement;

/* At most one of the arrays is given. `spare` holds the result if it has to be made. */
static inline const lunx_pose* lunx_pose_of_(const lunx_pose* poses, const lunx_placement* placements, uint32_t model,
                                             lunx_pose* spare) {
    static const lunx_pose as_built = {{{0, 0, 0}}, 0, 0, 0, {{0, 0, 0}}, {{{0, 0, 0}}, {{0, 0, 0}}, {{0, 0, 0}}}};
    if (model == 0 || placements == NULL)
        return model > 0 && poses != NULL ? &poses[model] : &as_built;
    spare->offset = placements[model].offset;
    spare->absent = placements[model].absent;
    spare->alternate = spare->turned = 0;
    return spare;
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

/* What a camera may see. It takes 12 KiB, so keep it off the stack. */
typedef struct lunx_view {
    lunx_vec eye, sides[4]; /* the inward normals of the view pyramid */
    lunx_plane far_side;    /* its normal is the camera's `forward`; a distance of 0 means no limit */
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
    if (view->far_side.distance == 0)
        return 1;
    const lunx_vec nearest = lunx_corner_(&relative, &view->far_side.normal, 0);
    return lunx_dot_(&nearest, &view->far_side.normal) >> 12 <= view->far_side.distance;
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
    view->far_side.normal = camera->forward;
    view->far_side.distance = level->far_distance;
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

/* ---- Video memory and fog ---- */

/* Where a texture is in video memory. Fill these in yourself if another library owns the banks. */
typedef struct lunx_binding {
    uint32_t parameters;   /* TEXIMAGE_PARAM */
    uint32_t palette_base; /* PLTT_BASE */
} lunx_binding;

/* Writes a control value to each of the banks A to G that holds some of [from, to), in the processor's view. */
static inline void lunx_map_banks_(uint32_t from, uint32_t to, int for_drawing) {
    static const uint32_t ends[7] = {0x20000, 0x40000, 0x60000, 0x80000, 0x90000, 0x94000, 0x98000};
    static const uint8_t drawing[7] = {0x83, 0x8B, 0x93, 0x9B, 0x83, 0x93, 0x9B};
    for (uint32_t bank = 0, start = 0; bank < 7; start = ends[bank++]) {
        if (from >= to || from >= ends[bank] || to <= start)
            continue;
        *LUNX_MEMORY(uint8_t, 0x04000240 + bank) = for_drawing ? drawing[bank] : (uint8_t)0x80;
        LUNX_BANK_TAKEN_(0x06800000 + start);
    }
}

static inline void lunx_copy_to_banks_(uint32_t offset, const uint32_t* words, uint32_t count) {
    lunx_map_banks_(offset, offset + 4 * count, 0);
    for (uint32_t i = 0; i < count; ++i)
        *LUNX_MEMORY(uint32_t, 0x06800000 + offset + 4 * i) = words[i];
    lunx_map_banks_(offset, offset + 4 * count, 1);
}

/* Copies the texels to banks A to D and the palettes to E to G, from the given byte offsets on, and fills in one
 * binding for each texture. Banks that get nothing are left alone. Returns 0, having uploaded nothing, if an offset
 * is no multiple of 16 or leaves too little room. Compressed textures need a texel offset of 0. */
static inline int lunx_upload_textures(const lunx_level* level, lunx_binding* bindings, uint32_t texel_offset,
                                       uint32_t palette_offset) {
    const uint32_t texel_words = lunx_count(level, LUNX_TEXELS), palette_words = lunx_count(level, LUNX_PALETTES);
    if ((texel_offset | palette_offset) % 16 != 0 || texel_offset + 4 * (uint64_t)texel_words > LUNX_TEXTURE_MEMORY ||
        palette_offset + 4 * (uint64_t)palette_words > LUNX_PALETTE_MEMORY ||
        (texel_offset != 0 && level->header->version == LUNX_VERSION_COMPRESSED))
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

/* Turns the level's fog on, and clears the screen to its colour; or turns fog off. Call it once for each level. */
static inline void lunx_start_fog(const lunx_level* level) {
    const uint32_t fog_bits = 0xFC0, error_flags = 0x3000; /* writing those back would clear them */
    const uint32_t control = level->air != NULL ? level->air->fog_control & fog_bits : 0;
    *LUNX_MEMORY(uint32_t, 0x04000060) = (*LUNX_MEMORY(uint32_t, 0x04000060) & ~(fog_bits | error_flags)) | control;
    if (control == 0)
        return;
    *LUNX_MEMORY(uint32_t, 0x04000350) = 0x3F1F0000 | (level->air->fog_color & 0x7FFF); /* CLEAR_COLOR */
    *LUNX_MEMORY(uint32_t, 0x04000358) = 0x001F0000 | (level->air->fog_color & 0x7FFF); /* FOG_COLOR */
    *LUNX_MEMORY(uint32_t, 0x0400035C) = 0;                                             /* FOG_OFFSET */
    for (uint32_t i = 0; i < 8; ++i)
        *LUNX_MEMORY(uint32_t, 0x04000360 + 4 * i) = level->air->fog_table[i];
}

/* ---- Drawing ---- */

/* The geometry engine's commands, and the values of LUNX_MTX_MODE_. */
enum {
    LUNX_MTX_MODE_ = 0x10,
    LUNX_MTX_PUSH_ = 0x11,
    LUNX_MTX_POP_ = 0x12,
    LUNX_MTX_IDENTITY_ = 0x15,
    LUNX_MTX_LOAD_4X4_ = 0x16,
    LUNX_MTX_LOAD_4X3_ = 0x17,
    LUNX_MTX_MULT_3X3_ = 0x1A,
    LUNX_MTX_SCALE_ = 0x1B,
    LUNX_MTX_TRANS_ = 0x1C,
    LUNX_POLYGON_ATTR_ = 0x29,
    LUNX_TEXIMAGE_PARAM_ = 0x2A,
    LUNX_PLTT_BASE_ = 0x2B,
    LUNX_DIF_AMB_ = 0x30,
    LUNX_SPE_EMI_ = 0x31,
    LUNX_LIGHT_VECTOR_ = 0x32,
    LUNX_LIGHT_COLOR_ = 0x33
};
enum { LUNX_PROJECTION_, LUNX_POSITION_, LUNX_POSITION_AND_VECTOR_, LUNX_TEXTURE_MATRIX_ };

#define LUNX_FRAME_TIME 200U /* the milliseconds for which an animated texture shows each image, as in Quake */

static inline void lunx_send_list(const uint32_t* list) {
    for (uint32_t i = 1; i <= list[0]; ++i)
        LUNX_COMMAND(0, list[i]);
}

/* `extra` adds bits to TEXIMAGE_PARAM. */
static inline void lunx_send_batch_(const lunx_level* level, const lunx_batch* batch, const lunx_binding* binding,
                                    uint32_t extra) {
    LUNX_COMMAND(LUNX_POLYGON_ATTR_, batch->attributes);
    LUNX_COMMAND(LUNX_TEXIMAGE_PARAM_, binding->parameters | extra);
    LUNX_COMMAND(LUNX_PLTT_BASE_, binding->palette_base);
    LUNX_CALL_LIST(level->lists + batch->list);
}

/* Sends batches as they are stored: nothing moves, and a sky face wears its texture. */
static inline void lunx_draw_batches(const lunx_level* level, const lunx_binding* bindings, lunx_range batches) {
    for (uint32_t i = batches.first; i < batches.first + batches.count; ++i)
        lunx_send_batch_(level, &level->batches[i], &bindings[level->batches[i].texture], 0);
    LUNX_TEXTURE_CHANGED_();
}

/* The texture that stands in for an animated one at a moment. */
static inline uint32_t lunx_texture_at(const lunx_level* level, uint32_t texture, int alternate,
                                       uint32_t milliseconds) {
    if (level->surfaces == NULL)
        return texture;
    const lunx_surface* surface = &level->surfaces[texture];
    const lunx_range* frames = alternate && surface->alternates.count > 0 ? &surface->alternates : &surface->frames;
    return frames->count > 0 ? level->frames[frames->first + milliseconds / LUNX_FRAME_TIME % frames->count] : texture;
}

/* Slides the image through the texture matrix, and leaves that the identity, which libnds counts on. */
static inline void lunx_send_sliding_(const lunx_level* level, const lunx_batch* batch, const lunx_binding* binding,
                                      uint32_t milliseconds) {
    const lunx_surface* surface = &level->surfaces[batch->texture];
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_TEXTURE_MATRIX_);
    LUNX_COMMAND(LUNX_MTX_IDENTITY_, 0);
    for (uint32_t a = 0; a < 2; ++a) {
        /* Both products wrap at a multiple of their period, so that nothing ever jumps. */
        const uint32_t side = 128U << (binding->parameters >> (20 + 3 * a) & 7);
        const uint32_t scrolled = milliseconds * surface->scroll >> 10 & (side - 1);
        const int32_t wave = lunx_sin((int32_t)(milliseconds * (a == 0 ? 17 : 12) & 0xFFFF));
        LUNX_COMMAND(LUNX_MTX_TRANS_, scrolled * LUNX_ONE + surface->sway * (uint32_t)wave);
    }
    LUNX_COMMAND(LUNX_MTX_TRANS_, 0);
    lunx_send_batch_(level, batch, binding, 1U << 30);
    LUNX_COMMAND(LUNX_MTX_IDENTITY_, 0);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_AND_VECTOR_);
}

/* Whether a batch is left out, so that the sky shows in its place. */
static inline int lunx_opens_onto_sky(const lunx_level* level, const lunx_batch* batch) {
    return (batch->attributes & LUNX_POLYGON_ID) == 0 && level->surfaces != NULL &&
           level->surfaces[batch->texture].sky.count > 0;
}

static inline void lunx_animate_batches_(const lunx_level* level, const lunx_binding* bindings, lunx_range batches,
                                         int alternate, uint32_t milliseconds) {
    for (uint32_t i = batches.first; i < batches.first + batches.count; ++i) {
        const lunx_batch* batch = &level->batches[i];
        const lunx_surface* surface = level->surfaces != NULL ? &level->surfaces[batch->texture] : NULL;
        if (lunx_opens_onto_sky(level, batch))
            continue;
        const lunx_binding* binding = &bindings[lunx_texture_at(level, batch->texture, alternate, milliseconds)];
        if (surface != NULL && (surface->scroll | surface->sway) != 0)
            lunx_send_sliding_(level, batch, binding, milliseconds);
        else
            lunx_send_batch_(level, batch, binding, 0);
    }
}

/* The batches of the sky behind the nearest sky face in view; else the backdrop, which is often empty. */
static inline lunx_range lunx_sky_in_view(const lunx_level* level, const lunx_view* view) {
    const lunx_range nothing = {0, 0};
    for (uint32_t i = 0; i < view->count && level->surfaces != NULL; ++i) {
        const lunx_range batches = level->cells[view->cells[i]].batches;
        /* A cell's sky faces come first. */
        if (batches.count > 0 && lunx_opens_onto_sky(level, &level->batches[batches.first]))
            return level->surfaces[level->batches[batches.first].texture].sky;
    }
    return level->air != NULL ? level->air->backdrop : nothing;
}

/* At a depth d, clip space has w = d and z = (1 + slope) * d - slope * far, which reaches w at the far limit. The
 * slope keeps only a few bits, so it is the near plane that takes the rounding. The W-buffer needs z for no more. */
static inline void lunx_load_projection_(const lunx_level* level, const lunx_camera* camera, int32_t far_distance) {
    const uint32_t shift = level->header->vertex_shift;
    int32_t slope = 0;
    int64_t offset = 2 * ((int64_t)camera->near_distance * 64 >> shift);
    if (far_distance > camera->near_distance) {
        slope = (int32_t)((int64_t)camera->near_distance * 2 * LUNX_ONE / far_distance);
        slope = slope > 0 ? slope : 1;
        offset = (int64_t)slope * far_distance >> (shift + 6);
    }
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_PROJECTION_);
    for (int i = 0; i < 16; ++i)
        LUNX_COMMAND(LUNX_MTX_LOAD_4X4_, (uint32_t)(i == 0    ? camera->focal
                                                    : i == 5  ? camera->focal * 4 / 3
                                                    : i == 10 ? -LUNX_ONE - slope
                                                    : i == 11 ? -LUNX_ONE
                                                    : i == 14 ? -offset
                                                              : 0));
}

/* Loads the current matrix with the camera's rotation times `scale`, and `to_origin` as seen from the camera. */
static inline void lunx_load_view_(const lunx_level* level, const lunx_camera* camera, int32_t scale,
                                   const lunx_vec* to_origin) {
    const lunx_vec* axes[3] = {&camera->right, &camera->up, &camera->forward};
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            LUNX_COMMAND(LUNX_MTX_LOAD_4X3_, (uint32_t)(axes[column]->v[row] * (column == 2 ? -scale : scale)));
    for (int column = 0; column < 3; ++column)
        LUNX_COMMAND(LUNX_MTX_LOAD_4X3_, (uint32_t)(lunx_dot_(axes[column], to_origin) * (column == 2 ? -1 : 1) >>
                                                    (level->header->vertex_shift + 6)));
}

/* Loads the projection, position and vector matrices, and leaves the mode of the last two on. In view space 1.0 is 64
 * vertex steps: fine enough for near walls, and small enough for the 24 bits of W. */
static inline void lunx_load_camera(const lunx_level* level, const lunx_camera* camera) {
    lunx_vec to_origin;
    for (int a = 0; a < 3; ++a)
        to_origin.v[a] = level->header->origin.v[a] - camera->eye.v[a];
    lunx_load_projection_(level, camera, level->far_distance);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_AND_VECTOR_); /* normals must keep their length */
    lunx_load_view_(level, camera, 1, &to_origin);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_);
    lunx_load_view_(level, camera, 64, &to_origin);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_AND_VECTOR_);
}

/* A sky is a shell around the eye, which turns with the world and never comes nearer. At this scale it lies beyond
 * the longest diagonal of any level, and still within what W holds. */
static inline void lunx_draw_sky_(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                                  lunx_range sky, uint32_t milliseconds) {
    const lunx_vec at_the_eye = {{0, 0, 0}};
    lunx_load_projection_(level, camera, 0);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_);
    lunx_load_view_(level, camera, 512, &at_the_eye);
    lunx_animate_batches_(level, bindings, sky, 0, milliseconds);
}

/* Pushes the matrices and applies a pose, for vertices that count from `origin`. */
static inline void lunx_push_pose_(const lunx_level* level, const lunx_pose* pose, const lunx_vec* origin) {
    const uint32_t shift = level->header->vertex_shift;
    const lunx_vec* pivot = pose->turned ? &pose->pivot : origin;
    LUNX_COMMAND(LUNX_MTX_PUSH_, 0);
    for (int a = 0; a < 3; ++a)
        LUNX_COMMAND(LUNX_MTX_TRANS_,
                     (uint32_t)(((pivot->v[a] - level->header->origin.v[a]) >> shift) + (pose->offset.v[a] >> shift)));
    if (!pose->turned)
        return;
    for (int i = 0; i < 9; ++i)
        LUNX_COMMAND(LUNX_MTX_MULT_3X3_, (uint32_t)pose->axes[i / 3].v[i % 3]);
    for (int a = 0; a < 3; ++a)
        LUNX_COMMAND(LUNX_MTX_TRANS_, (uint32_t)-((pivot->v[a] - origin->v[a]) >> shift));
}

static inline void lunx_render_(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                                const lunx_pose* poses, const lunx_placement* placements, uint32_t milliseconds,
                                lunx_view* view) {
    lunx_cull(level, camera, view);
    const lunx_range sky = lunx_sky_in_view(level, view);
    if (sky.count > 0)
        lunx_draw_sky_(level, camera, bindings, sky, milliseconds);
    lunx_load_camera(level, camera);
    for (uint32_t i = 1; i < lunx_count(level, LUNX_MODELS); ++i) {
        lunx_pose spare;
        const lunx_pose* pose = lunx_pose_of_(poses, placements, i, &spare);
        if (level->models[i].batches.count == 0 || pose->absent)
            continue;
        const lunx_box box = lunx_posed_box(pose, &level->models[i].box);
        if (!lunx_view_sees_box(level, view, &box))
            continue;
        lunx_push_pose_(level, pose, &level->header->origin);
        lunx_animate_batches_(level, bindings, level->models[i].batches, pose->alternate, milliseconds);
        LUNX_COMMAND(LUNX_MTX_POP_, 1);
    }
    for (uint32_t i = 0; i < view->count; ++i)
        lunx_animate_batches_(level, bindings, level->cells[view->cells[i]].batches, 0, milliseconds);
    LUNX_TEXTURE_CHANGED_();
}

/* Sends one frame of the level at a time: the sky, the brush entities, then the world. It leaves the camera's matrices
 * loaded and `view` filled in, for the game's own objects; the caller swaps the buffers. */
static inline void lunx_render(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                               const lunx_pose* poses, uint32_t milliseconds, lunx_view* view) {
    lunx_render_(level, camera, bindings, poses, NULL, milliseconds, view);
}

/* The same, with time standing still. */
static inline void lunx_draw(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                             const lunx_placement* placements, lunx_view* view) {
    lunx_render_(level, camera, bindings, NULL, placements, 0, view);
}

/* Sets hardware light 3 and the material. What faces the light gets all of its colour, and what faces away half. */
static inline void lunx_load_light(const lunx_light* light) {
    const uint32_t light_3 = 3U << 30, grey = 0x421;
    const int32_t directed = (int32_t)(lunx_dot_(&light->direction, &light->direction) >> 20); /* 0 to 16 */
    const uint32_t diffuse = directed < 16 ? (uint32_t)directed : 16;
    uint32_t vector = light_3;
    for (int a = 0; a < 3; ++a) {
        const int32_t part = -light->direction.v[a] / 8;
        vector |= ((uint32_t)(part > 511 ? 511 : part) & 0x3FF) << 10 * a;
    }
    LUNX_COMMAND(LUNX_LIGHT_VECTOR_, vector);
    LUNX_COMMAND(LUNX_LIGHT_COLOR_, light_3 | light->color);
    LUNX_COMMAND(LUNX_DIF_AMB_, diffuse * grey | (31 - diffuse) * grey << 16);
    LUNX_COMMAND(LUNX_SPE_EMI_, 0);
}

/* Draws a mesh under the camera's matrices, with its origin at the pose's offset. NULL is a white, even light. */
static inline void lunx_draw_mesh(const lunx_level* level, const lunx_binding* bindings, uint32_t mesh,
                                  const lunx_pose* pose, const lunx_light* light, uint32_t milliseconds) {
    static const lunx_light white = {0x7FFF, {{0, 0, 0}}};
    const lunx_vec own_origin = {{0, 0, 0}};
    if (pose->absent)
        return;
    lunx_load_light(light != NULL ? light : &white);
    lunx_push_pose_(level, pose, &own_origin);
    for (int a = 0; a < 3; ++a)
        LUNX_COMMAND(LUNX_MTX_SCALE_,
                     (uint32_t)LUNX_ONE << level->meshes[mesh].vertex_shift >> level->header->vertex_shift);
    lunx_animate_batches_(level, bindings, level->meshes[mesh].batches, pose->alternate, milliseconds);
    LUNX_COMMAND(LUNX_MTX_POP_, 1);
    LUNX_TEXTURE_CHANGED_();
}

/* ---- Collision ----
 *
 * A brush is convex, so a moving box is inside it from when it has passed behind the last of its sides until it comes
 * out of the first. Against each side only the box's deepest corner counts. A turned brush has its sides turned and its
 * new bounds put round them; it lacks the bevels for that angle, so a box may stop a little early at a tilted edge. */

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

/* The pose's offset has been taken off the path. */
static inline void lunx_trace_brush_(const lunx_level* level, uint32_t index, const lunx_pose* pose,
                                     const lunx_path_* path, lunx_hit* hit) {
    const lunx_brush* brush = &level->brushes[index];
    lunx_span_ span = {INT64_MIN, LUNX_WHOLE_MOVE, {{0, 0, 0}}, level->header->unit / 16 + 2};
    if (!(pose->turned ? lunx_narrow_by_turned_box_(&span, path, pose, &brush->box)
                       : lunx_narrow_by_box_(&span, path, &brush->box)))
        return;
    for (uint32_t side = brush->sides.first; side < brush->sides.first + brush->sides.count; ++side)
        if (!lunx_narrow_by_plane_(&span, path, pose, level->planes[level->sides[side]]))
            return;
    if (span.enter == INT64_MIN) {
        hit->inside |= brush->contents;
    } else if (span.enter < span.leave && span.enter < hit->fraction) {
        hit->fraction = span.enter > 0 ? (int32_t)span.enter : 0;
        hit->brush = index;
        for (int a = 0; a < 3; ++a)
            hit->normal.v[a] = span.normal.v[a] / (LUNX_NORMAL_ONE / LUNX_ONE);
    }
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
static inline lunx_hit lunx_trace_(const lunx_level* level, const lunx_pose* poses, const lunx_placement* placements,
                                   const uint32_t* models, uint32_t count, const lunx_box* box, lunx_vec move,
                                   uint32_t contents) {
    lunx_hit hit = {LUNX_WHOLE_MOVE, {{0, 0, 0}}, {{0, 0, 0}}, LUNX_NONE, 0};
    lunx_path_ path;
    lunx_pose spare;
    lunx_lay_path_(level, box, &move, &path);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t model = models != NULL ? models[i] : i;
        lunx_trace_model_(level, model, lunx_pose_of_(poses, placements, model, &spare), &path, contents, &hit);
    }
    for (int a = 0; a < 3; ++a)
        hit.moved.v[a] = (int32_t)((int64_t)move.v[a] * hit.fraction / LUNX_WHOLE_MOVE);
    return hit;
}

/* Moves a box until it meets a brush with any of `contents`. With no move, `inside` tells what the box is in. */
static inline lunx_hit lunx_trace(const lunx_level* level, const lunx_pose* poses, const lunx_box* box, lunx_vec move,
                                  uint32_t contents) {
    return lunx_trace_(level, poses, NULL, NULL, lunx_count(level, LUNX_MODELS), box, move, contents);
}

/* The same, against the listed models only; the world is model 0. */
static inline lunx_hit lunx_trace_among(const lunx_level* level, const lunx_pose* poses, const uint32_t* models,
                                        uint32_t count, const lunx_box* box, lunx_vec move, uint32_t contents) {
    return lunx_trace_(level, poses, NULL, models, count, box, move, contents);
}

/* As lunx_trace, for models that only slide. */
static inline lunx_hit lunx_sweep(const lunx_level* level, const lunx_placement* placements, const lunx_box* box,
                                  lunx_vec move, uint32_t contents) {
    return lunx_trace_(level, NULL, placements, NULL, lunx_count(level, LUNX_MODELS), box, move, contents);
}

/* Stores up to `capacity` entities whose trigger brushes the box overlaps, and returns how many there are. */
static inline uint32_t lunx_find_triggers(const lunx_level* level, const lunx_placement* placements,
                                          const lunx_box* box, uint32_t* entities, uint32_t capacity) {
    const lunx_vec still = {{0, 0, 0}};
    lunx_hit hit = {LUNX_WHOLE_MOVE, {{0, 0, 0}}, {{0, 0, 0}}, LUNX_NONE, 0};
    lunx_path_ path;
    lunx_pose spare;
    uint32_t count = 0;
    lunx_lay_path_(level, box, &still, &path);
    for (uint32_t model = 0; model < lunx_count(level, LUNX_MODELS); ++model) {
        hit.inside = 0;
        lunx_trace_model_(level, model, lunx_pose_of_(NULL, placements, model, &spare), &path, LUNX_TRIGGER, &hit);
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
