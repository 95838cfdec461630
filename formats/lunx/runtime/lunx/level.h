/* Opening a file, and finding things in it. */
#ifndef LUNX_LEVEL_H
#define LUNX_LEVEL_H

#include "file.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses): C */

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
#define LUNX_TABLE_FIELD_(constant, tag, type, field) const type* field;
    LUNX_EACH_TABLE(LUNX_TABLE_FIELD_)
    uint32_t table_counts[LUNX_TABLE_COUNT];

    int32_t far_distance; /* nothing is drawn beyond it; 0 for no limit. The game may change it */
} lunx_level;

static inline uint32_t lunx_count(const lunx_level* level, int section) {
    return level->header->sections[section].count;
}

static inline int lunx_has_(const lunx_level* level, int section, lunx_range range) {
    return range.first <= lunx_count(level, section) && range.count <= lunx_count(level, section) - range.first;
}

static inline int lunx_table_has_(const lunx_level* level, int table, uint32_t first, uint32_t count) {
    return first <= level->table_counts[table] && count <= level->table_counts[table] - first;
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

static inline int lunx_has_sides_(const lunx_level* level, lunx_range sides) {
    return sides.first & LUNX_LEAF ? lunx_table_has_(level, LUNX_TRIANGLES, sides.first - LUNX_LEAF, sides.count)
                                   : lunx_has_(level, LUNX_SIDES, sides);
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
            return lunx_is_box_(&l->brushes[i].box) && lunx_has_sides_(l, l->brushes[i].sides) &&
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

static inline int lunx_is_grid_(const lunx_grid* grid, uint32_t runs) {
    uint64_t places = 1;
    for (int a = 0; a < 3; ++a) {
        if (grid->counts[a] - 1 > 0xFFFF || grid->spacing.v[a] < 256)
            return 0;
        places *= grid->counts[a];
    }
    return lunx_is_within_(&grid->origin, LUNX_REACH) && places <= 0x1000000 && (places + 31) / 32 == runs;
}

/* A set has a bit for each batch. Before each 32 words of those stands one that says which of them are stored. */
static inline int lunx_has_set_(const lunx_level* level, uint32_t at) {
    for (uint32_t batch = 0; batch < lunx_count(level, LUNX_BATCHES); batch += 32 * 32) {
        if (at >= level->table_counts[LUNX_SETS])
            return 0;
        at += 1 + lunx_count_bits_(level->sets[at]);
    }
    return at <= level->table_counts[LUNX_SETS];
}

static inline int lunx_is_clip_(const lunx_level* l, const lunx_clip* clip) {
    const uint64_t points = (uint64_t)clip->frames * clip->points.count;
    return lunx_has_string_(l, clip->class_name) && lunx_has_string_(l, clip->name) &&
           (clip->frames == 0 ||
            (clip->rate > 0 && points > 0 && clip->points.first + points <= l->table_counts[LUNX_POINTS] &&
             lunx_table_has_(l, LUNX_CORNERS, clip->corners.first, clip->corners.count) &&
             l->table_counts[LUNX_NORMALS] == LUNX_NORMAL_COUNT));
}

/* As lunx_is_sound_, for record `i` of one of the extension's tables. */
static inline int lunx_is_sound_in_table_(const lunx_level* l, int table, uint32_t i) {
    switch (table) {
        case LUNX_ATMOSPHERE:
            return i == 0 && l->atmosphere->far_distance >= 0 && l->atmosphere->far_distance <= LUNX_REACH &&
                   lunx_has_(l, LUNX_BATCHES, l->atmosphere->backdrop);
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
        case LUNX_CLIPS:
            return l->table_counts[table] == l->table_counts[LUNX_MESHES] && lunx_is_clip_(l, &l->clips[i]);
        case LUNX_SKINS:
            return l->table_counts[table] == lunx_count(l, LUNX_BRUSHES);
        case LUNX_SKIN_NAMES:
            return lunx_has_string_(l, l->skin_names[i]);
        case LUNX_SPHERES:
            return l->table_counts[table] == lunx_count(l, LUNX_BATCHES) && i < LUNX_MAX_SORTED_BATCHES;
        case LUNX_ZONES:
            return l->spheres != NULL && lunx_has_set_(l, l->zones[i].set) &&
                   l->zones[i].cell < lunx_count(l, LUNX_CELLS) && (i == 0 || l->zones[i - 1].cell <= l->zones[i].cell);
        case LUNX_TRIANGLES: {
            const lunx_vec* c = l->triangles[i].corners;
            return lunx_is_within_(c, LUNX_REACH) && lunx_is_within_(c + 1, LUNX_REACH) &&
                   lunx_is_within_(c + 2, LUNX_REACH);
        }
        case LUNX_PARTS:
            return l->parts[i].entity < lunx_count(l, LUNX_ENTITIES) &&
                   (i == 0 || l->parts[i].entity > l->parts[i - 1].entity) &&
                   lunx_table_has_(l, LUNX_WAYPOINTS, l->parts[i].waypoints.first, l->parts[i].waypoints.count);
        case LUNX_WAYPOINTS: {
            const lunx_waypoint* w = &l->waypoints[i];
            const lunx_vec timing = {{w->speed, w->wait, 0}};
            return lunx_is_within_(&w->offset, LUNX_REACH) && lunx_is_within_(&w->angles, LUNX_REACH) &&
                   lunx_is_within_(&timing, LUNX_REACH) && (w->fires == LUNX_NONE || lunx_has_string_(l, w->fires));
        }
        case LUNX_GRID:
            return i == 0 && lunx_is_grid_(l->grid, l->table_counts[LUNX_PROBE_RUNS]);
        case LUNX_PROBE_RUNS:
            return lunx_table_has_(l, LUNX_PROBES, l->probe_runs[i].first, lunx_count_bits_(l->probe_runs[i].open));
        default:
            return 1;
    }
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

/* Notes a table's count and returns its records, or NULL. Sets `damaged` if they do not lie within the file. */
static inline const void* lunx_find_table_(lunx_level* level, int table, const char* tag, uint32_t record_size,
                                           uint32_t listed, int* damaged) {
    const lunx_table* tables = (const lunx_table*)(lunx_after_header_(level->header) + 2);
    const void* records = NULL;
    level->table_counts[table] = 0;
    for (uint32_t i = 0; i < listed; ++i) {
        if (tables[i].tag != LUNX_TAG(tag[0], tag[1], tag[2], tag[3]) || tables[i].count == 0)
            continue;
        if (tables[i].offset % 4 != 0 ||
            tables[i].offset + (uint64_t)tables[i].count * record_size > level->header->size) {
            *damaged = 1;
            return NULL;
        }
        records = (const char*)level->header + tables[i].offset;
        level->table_counts[table] = tables[i].count;
    }
    return records;
}

/* Finds the tables that it knows, and passes over the others. Returns 0 if one is damaged. */
static inline int lunx_open_extension_(lunx_level* level) {
    const lunx_header* header = level->header;
    const uint32_t listed = lunx_has_extension_(header) ? lunx_after_header_(header)[1] : 0;
    int damaged = 0;
    if (listed > 0 && sizeof *header + 8 + (uint64_t)listed * sizeof(lunx_table) > header->size)
        return 0;
#define LUNX_FIND_TABLE_(constant, tag, type, field) \
    level->field = (const type*)lunx_find_table_(level, constant, tag, sizeof(type), listed, &damaged);
    LUNX_EACH_TABLE(LUNX_FIND_TABLE_)
    if (damaged)
        return 0;
    level->far_distance = level->atmosphere != NULL ? level->atmosphere->far_distance : 0;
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
    if (((const uint32_t*)data)[1] < LUNX_VERSION || ((const uint32_t*)data)[1] > LUNX_VERSION_TRIANGLES)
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
        lunx_count(level, LUNX_MODELS) == 0 || string_words == 0 || level->strings[string_words * 4 - 1] != 0 ||
        !lunx_open_extension_(level))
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

/* NOLINTEND(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses) */

#endif
