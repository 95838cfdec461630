// The declarations at the top of every header. Engines compile against them, so a change needs a new version.
#pragma once

#include <string_view>

namespace levelc::h {

inline constexpr std::string_view type_declarations = R"(#include <stdint.h>

#ifndef LEVELC_TABLES_VERSION
#define LEVELC_TABLES_VERSION 1

typedef int32_t levelc_fixed; /* Q15.16, as in a .lun: 65536 is one unit */

enum { LEVELC_NONE = -1 };
enum { LEVELC_OPAQUE, LEVELC_CUTOUT, LEVELC_TRANSLUCENT, LEVELC_SKY };
enum { LEVELC_SOLID, LEVELC_LIQUID, LEVELC_CLIP, LEVELC_TRIGGER };

typedef struct levelc_texture {
    const char* name;
    uint16_t width, height; /* 0 when unknown */
    uint8_t look;           /* LEVELC_OPAQUE and so on */
    uint8_t drawn;          /* 0 for a tool texture */
} levelc_texture;

typedef struct levelc_key {
    const char* name;
    const char* value;
} levelc_key;

typedef struct levelc_entity {
    const char* class_name;
    int32_t type;
    levelc_fixed position[3];
    int32_t angle; /* yaw in degrees; -1 is up and -2 is down */
    levelc_fixed forward[3];
    levelc_fixed pivot[3]; /* the centre of its origin brush, else its position */
    uint16_t params[2];
    int32_t target; /* an entity, or LEVELC_NONE */
    uint32_t first_face, face_count; /* in the .lun */
    uint32_t first_brush, brush_count;
    uint32_t first_key, key_count;
    levelc_fixed min[3], max[3]; /* both its position, for a point */
} levelc_entity;

/* A point is inside when (normal[0] * (int64_t)x + normal[1] * (int64_t)y + normal[2] * (int64_t)z) / 65536
   is at most the distance, which on a slanted plane can pass 32 bits. */
typedef struct levelc_plane {
    int64_t distance; /* 65536 is one unit */
    levelc_fixed normal[3];
} levelc_plane;

/* The convex space inside all of its planes. */
typedef struct levelc_brush {
    int32_t owner;     /* an entity, or LEVELC_NONE */
    uint32_t contents; /* LEVELC_SOLID and so on */
    uint32_t first_plane, plane_count;
    levelc_fixed min[3], max[3];
} levelc_brush;

/* A table with nothing in it is a null pointer. */
typedef struct levelc_level {
    const levelc_texture* textures;
    const levelc_key* keys;
    const levelc_entity* entities;
    const levelc_plane* planes;
    const levelc_brush* brushes;
    uint32_t texture_count, key_count, entity_count, plane_count, brush_count;
} levelc_level;

#elif LEVELC_TABLES_VERSION != 1
#error "these level headers were written by different versions of levelc"
#endif

/* NAME_liquids has one of these for each of NAME_brushes. */
#ifndef LEVELC_DRY
#define LEVELC_DRY 0
enum { LEVELC_WATER = 1, LEVELC_SLIME, LEVELC_LAVA };
#endif
)";

}  // namespace levelc::h
