/* The records of a .lunx file. Every field is a little-endian word. */
#ifndef LUNX_FILE_H
#define LUNX_FILE_H

#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses): C */

#define LUNX_MAGIC 0x584E554CU /* "LUNX" */
#define LUNX_VERSION 1U
#define LUNX_VERSION_COMPRESSED 2U /* the same, with textures that must lie at fixed places in video memory */
#define LUNX_VERSION_TRIANGLES 3U  /* the same as 2, with brushes that are made of triangles */
#define LUNX_NONE 0xFFFFFFFFU
#define LUNX_LEAF 0x80000000U
#define LUNX_ONE 4096
#define LUNX_NORMAL_ONE 0x40000000
#define LUNX_REACH 0x20000000
#define LUNX_MAX_CELLS 4096U
#define LUNX_MAX_SORTED_BATCHES 32768U /* in a file with spheres or zones */
#define LUNX_TEXTURE_MEMORY 0x80000U
#define LUNX_PALETTE_MEMORY 0x18000U

/* Slime and lava have LUNX_LIQUID too, which alone is water. */
enum { LUNX_SOLID = 1, LUNX_CLIP = 2, LUNX_TRIGGER = 4, LUNX_LIQUID = 8, LUNX_SLIME = 16, LUNX_LAVA = 32 };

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

/* The part of `box` that is behind all of `sides`. If those start at LUNX_LEAF or above, they are triangles instead. */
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

/* Each table: its constant, its tag, the type of its records, and its field in lunx_level. */
#define LUNX_EACH_TABLE(X)                                                      \
    X(LUNX_ATMOSPHERE, "AIR ", lunx_atmosphere, atmosphere)                     \
    X(LUNX_SURFACES, "SURF", lunx_surface, surfaces) /* one for each texture */ \
    X(LUNX_FRAMES, "FRAM", uint32_t, frames)                                    \
    X(LUNX_MESHES, "MESH", lunx_mesh, meshes)                                   \
    X(LUNX_ENTITY_MESHES, "EMSH", uint32_t, entity_meshes)                      \
    X(LUNX_GRID, "GRID", lunx_grid, grid)                                       \
    X(LUNX_SPHERES, "SPHR", lunx_sphere, spheres) /* one for each batch */      \
    X(LUNX_ZONES, "ZONE", lunx_zone, zones)                                     \
    X(LUNX_SETS, "SETS", uint32_t, sets)                                        \
    X(LUNX_TRIANGLES, "TRIS", lunx_triangle, triangles)                         \
    X(LUNX_PROBE_RUNS, "PRUN", lunx_probe_run, probe_runs)                      \
    X(LUNX_PARTS, "PART", lunx_part, parts)                                     \
    X(LUNX_WAYPOINTS, "WAYP", lunx_waypoint, waypoints)                         \
    X(LUNX_CLIPS, "CLIP", lunx_clip, clips) /* one for each mesh */             \
    X(LUNX_CORNERS, "CORN", lunx_corner, corners)                               \
    X(LUNX_POINTS, "PNTS", uint32_t, points)                                    \
    X(LUNX_NORMALS, "NORM", uint32_t, normals)                                  \
    X(LUNX_SKINS, "SKIN", lunx_skin, skins) /* one for each brush */            \
    X(LUNX_SKIN_NAMES, "SNAM", uint32_t, skin_names)                            \
    X(LUNX_PROBES, "PROB", uint32_t, probes)

#define LUNX_TABLE_CONSTANT_(constant, tag, type, field) constant,
enum { LUNX_EACH_TABLE(LUNX_TABLE_CONSTANT_) LUNX_TABLE_COUNT };

typedef struct lunx_table {
    uint32_t tag, offset, count; /* byte offset and number of records */
} lunx_table;

/* What lies between the eye and the level, and behind it. */
typedef struct lunx_atmosphere {
    int32_t far_distance; /* 0 for no limit */
    lunx_range backdrop;  /* the batches of a sky that is drawn even when no face opens onto one */
    uint32_t fog_control; /* its bits of DISP3DCNT; 0 for no fog */
    uint32_t fog_color;
    uint32_t fog_table[8]; /* FOG_TABLE */
} lunx_atmosphere;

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

/* A mesh's names, and its movement. The clips of one model are meshes that follow each other and share their batches.
 * A point is a word: the bytes of X, Z and Y, which count steps from `origin`, and the index of a normal. */
typedef struct lunx_clip {
    uint32_t class_name, name;
    uint32_t frames, rate; /* no frames for a mesh that stands still; frames a second in Q19.12 */
    lunx_range points;     /* of its first frame; the other frames follow */
    lunx_range corners;
    lunx_vec origin, step;
} lunx_clip;

/* Bits 0 to 12 of `what` are a point, and 13 to 15 one of the values below. Bits 16 to 30 are a colour, which replaces
 * the normal if bit 31 is set. */
typedef struct lunx_corner {
    uint32_t what, texel;
} lunx_corner;

/* Between these two, a corner begins a shape of BEGIN_VTXS, plus 1. A new batch is no corner: its point says which. */
enum { LUNX_SAME_SHAPE, LUNX_NEW_BATCH = 7 };
enum { LUNX_MOST_POINTS = 0x2000, LUNX_NORMAL_COUNT = 256 };

/* For the sides of a brush that face along -X, -Y and -Z, and then along +X, +Y and +Z: ten bits each, the first
 * lowest, that are an index into the names. */
typedef struct lunx_skin {
    uint32_t sides[2];
} lunx_skin;

enum { LUNX_NO_SKIN_NAME = 0x3FF };

/* Around a batch, in vertex steps. Each word has two fields of 16 bits, the first lowest; the radius is unsigned. */
typedef struct lunx_sphere {
    uint32_t x_and_y, z_and_radius;
} lunx_sphere;

/* A part of a cell's space, from which fewer batches are drawn than the cell may see. Zones are in order of cells. */
typedef struct lunx_zone {
    uint32_t cell;
    lunx_box box;
    uint32_t set; /* where its batches start in the table of sets */
} lunx_zone;

/* It has no thickness, and stops what comes from either side. */
typedef struct lunx_triangle {
    lunx_vec corners[3];
} lunx_triangle;

/* What an entity does in play. lunx_parts.h names the roles and the traits. */
typedef struct lunx_part {
    uint32_t entity, role, traits;
    uint32_t team; /* of doors that move as one; 0 for none, and LUNX_NONE for those of that kind that touch */
    lunx_range waypoints;
    int32_t wait, delay; /* seconds, Q19.12; a negative wait is for ever */
    int32_t amount;      /* a counter's firings; in map units, a door's range or a pickup's height above the floor */
} lunx_part;

/* A place on a mover's way. docs/lunx.md says what the other roles keep in theirs. */
typedef struct lunx_waypoint {
    lunx_vec offset, angles; /* from where it was built; pitch, yaw and roll in degrees */
    int32_t speed, wait;     /* on the way to the next; before it sets out */
    uint32_t next;           /* counted from the part's first, or LUNX_NONE */
    uint32_t fires;          /* a name that is fired on arrival, or LUNX_NONE */
} lunx_waypoint;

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

/* NOLINTEND(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses) */

#endif
