/* lun.h: reads a .lun level in place. C99, with no allocation, no floating point and no library calls.
 *
 *     lun_level level;
 *     lun_status status = lun_open(&level, bytes, size);
 *     if (status != LUN_OK)
 *         return report(lun_status_text(status));
 *     for (uint32_t i = 0; i < level.face_count; ++i)
 *         draw(level.vertices, &level.faces[i]);
 */
#ifndef LUN_H
#define LUN_H

#include <stddef.h>
#include <stdint.h>

#define LUN_VERSION 1
#define LUN_UNIT 65536       /* one unit in a position */
#define LUN_TEXEL 16         /* one texel in a texture coordinate */
#define LUN_NO_TYPE 255      /* the type of an entity whose class has no number */
#define LUN_NO_TARGET 0xFFFF /* a `$target` parameter that names nothing */
#define LUN_ANGLE_UP (-1)
#define LUN_ANGLE_DOWN (-2)

/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C */

typedef struct {
    char magic[4];
    uint32_t version;
    uint32_t texture_count, vertex_count, face_count, entity_count;
    uint32_t texture_offset, vertex_offset, face_offset, entity_offset;
} lun_header;

typedef struct {
    char name[64];
} lun_texture;

typedef struct {
    int32_t x, y, z; /* in 1/LUN_UNIT */
} lun_vertex;

typedef struct {
    uint16_t vertices[3]; /* counter-clockwise from outside */
    int16_t u[3], v[3];   /* in 1/LUN_TEXEL; v grows down the image */
    uint16_t texture;
} lun_face;

typedef struct {
    uint8_t type, padding;
    int16_t angle; /* yaw in degrees, LUN_ANGLE_UP or LUN_ANGLE_DOWN */
    lun_vertex position;
    uint16_t param1, param2; /* as the profile maps them */
} lun_entity;

/* Views into the bytes given to lun_open. */
typedef struct {
    const lun_texture* textures;
    const lun_vertex* vertices;
    const lun_face* faces;
    const lun_entity* entities;
    uint32_t texture_count, vertex_count, face_count, entity_count;
} lun_level;

typedef enum {
    LUN_OK,
    LUN_MISALIGNED,
    LUN_TRUNCATED,
    LUN_NOT_A_LEVEL,
    LUN_OTHER_VERSION,
    LUN_BAD_OFFSET,
    LUN_BAD_NAME,
    LUN_BAD_INDEX
} lun_status;

/* Fails to compile where the compiler pads the records. */
typedef char lun_layout_check[sizeof(lun_header) == 40 && sizeof(lun_texture) == 64 && sizeof(lun_vertex) == 12 &&
                                      sizeof(lun_face) == 20 && sizeof(lun_entity) == 20
                                  ? 1
                                  : -1];

/* NOLINTEND(modernize-use-using, performance-enum-size) */

static inline const char* lun_status_text(lun_status status) {
    static const char* const texts[] = {
        "no error",
        "the bytes do not start at a multiple of 4",
        "the file ends too soon",
        "not a .lun file",
        "not version 1, or this processor is big-endian",
        "a section is misaligned, or overlaps what comes before it",
        "a texture name has no end",
        "a face names a vertex or texture that does not exist",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

static inline lun_status lun_check_sections_(const lun_header* header, size_t size) {
    const uint32_t offsets[4] = {header->texture_offset, header->vertex_offset, header->face_offset,
                                 header->entity_offset};
    const uint32_t counts[4] = {header->texture_count, header->vertex_count, header->face_count, header->entity_count};
    const uint32_t record_sizes[4] = {sizeof(lun_texture), sizeof(lun_vertex), sizeof(lun_face), sizeof(lun_entity)};
    uint64_t end = sizeof *header;
    for (int i = 0; i < 4; ++i) {
        if (offsets[i] % 4 != 0 || offsets[i] < end)
            return LUN_BAD_OFFSET;
        end = offsets[i] + (uint64_t)counts[i] * record_sizes[i];
        if (end > size)
            return LUN_TRUNCATED;
    }
    return LUN_OK;
}

static inline lun_status lun_check_records_(const lun_level* level) {
    for (uint32_t i = 0; i < level->texture_count; ++i)
        if (level->textures[i].name[sizeof(lun_texture) - 1] != '\0')
            return LUN_BAD_NAME;
    for (uint32_t i = 0; i < level->face_count; ++i) {
        const lun_face* face = &level->faces[i];
        if (face->texture >= level->texture_count || face->vertices[0] >= level->vertex_count ||
            face->vertices[1] >= level->vertex_count || face->vertices[2] >= level->vertex_count)
            return LUN_BAD_INDEX;
    }
    return LUN_OK;
}

/* After LUN_OK, every section lies within `bytes`, every name ends, and every face's indices are in range.
 * Otherwise the level has no records. `bytes` must be 4-byte aligned and outlive the level. */
static inline lun_status lun_open(lun_level* level, const void* bytes, size_t size) {
    const char* start = (const char*)bytes;
    level->texture_count = level->vertex_count = level->face_count = level->entity_count = 0;
    if ((uintptr_t)bytes % 4 != 0)
        return LUN_MISALIGNED;
    if (size < sizeof(lun_header))
        return LUN_TRUNCATED;
    if (start[0] != 'L' || start[1] != 'U' || start[2] != 'N' || start[3] != 'N')
        return LUN_NOT_A_LEVEL;

    const lun_header* header = (const lun_header*)bytes;
    if (header->version != LUN_VERSION)
        return LUN_OTHER_VERSION;
    lun_status status = lun_check_sections_(header, size);
    if (status != LUN_OK)
        return status;

    const lun_level found = {
        (const lun_texture*)(start + header->texture_offset),
        (const lun_vertex*)(start + header->vertex_offset),
        (const lun_face*)(start + header->face_offset),
        (const lun_entity*)(start + header->entity_offset),
        header->texture_count,
        header->vertex_count,
        header->face_count,
        header->entity_count,
    };
    status = lun_check_records_(&found);
    if (status == LUN_OK)
        *level = found;
    return status;
}

/* The index of the first entity of a type at or after `from`, or entity_count if there is none. */
static inline uint32_t lun_find(const lun_level* level, uint8_t type, uint32_t from) {
    for (uint32_t i = from; i < level->entity_count; ++i)
        if (level->entities[i].type == type)
            return i;
    return level->entity_count;
}

/* A brush entity's faces, where its parameters are the default first face and face count. Returns how many there
 * are: 0 if the parameters are no range of this level's faces. */
static inline uint32_t lun_entity_faces(const lun_level* level, const lun_entity* entity, const lun_face** faces) {
    if ((uint32_t)entity->param1 + entity->param2 > level->face_count)
        return 0;
    *faces = level->faces + entity->param1;
    return entity->param2;
}

#endif
