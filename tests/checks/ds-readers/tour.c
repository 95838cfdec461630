/* tour LEVEL.lunx: looks and moves all round from each entity, and prints digests of what was drawn and hit. It is a
 * program written against release 1.0, and is built with each lunx.h in turn. */
#include <stdint.h>
#include <stdio.h>

static uint32_t registers[256], video_memory[0x98000 / 4], other_memory;
static void draw_list(const uint32_t* list);

static void* memory_at(uint32_t address) {
    return address >= 0x06800000 ? &video_memory[(address - 0x06800000) / 4] : &other_memory;
}

#define LUNX_MEMORY(type, address) ((type*)memory_at(address))
#define LUNX_COMMAND(id, parameter) (registers[id] = (parameter))
#define LUNX_CALL_LIST(list) draw_list(list)
#include "lunx.h"

enum { POLYGON_ATTR = 0x29, TEXIMAGE_PARAM = 0x2A, PLTT_BASE = 0x2B };

static lunx_level level;
static unsigned long drawn, sky_faces, hits;
static uint32_t picture = 1, collisions = 1;

static void digest(uint32_t* sum, uint32_t word) { *sum = (*sum ^ word) * 16777619U; }

static int holds(lunx_range batches, const uint32_t* list) {
    for (uint32_t i = batches.first; i < batches.first + batches.count; ++i)
        if (level.lists + level.batches[i].list == list)
            return 1;
    return 0;
}

/* The sky is where the headers differ, so its faces are counted apart, and its shell, which no cell has, is left out.
 */
static void draw_list(const uint32_t* list) {
    int is_in_level = 0;
    for (uint32_t i = 0; i < lunx_count(&level, LUNX_CELLS); ++i)
        is_in_level |= holds(level.cells[i].batches, list);
    for (uint32_t i = 0; i < lunx_count(&level, LUNX_MODELS); ++i)
        is_in_level |= holds(level.models[i].batches, list);
    const int is_sky_face = (registers[POLYGON_ATTR] >> 24 & 63) == 0;
    sky_faces += is_sky_face;
    if (!is_in_level || is_sky_face)
        return;
    ++drawn;
    for (uint32_t i = 0; i <= list[0]; ++i)
        digest(&picture, list[i]);
    digest(&picture, registers[POLYGON_ATTR]);
    digest(&picture, registers[TEXIMAGE_PARAM] & 0x3FFFFFFF);
    digest(&picture, video_memory[(registers[TEXIMAGE_PARAM] & 0xFFFF) * 2]);
    digest(&picture, registers[PLTT_BASE]);
}

static void look_and_move(lunx_vec eye, int32_t yaw, int32_t pitch, const lunx_binding* bindings,
                          const lunx_placement* placements) {
    static lunx_view view;
    const lunx_camera camera = lunx_look(&level, eye, yaw, pitch);
    lunx_draw(&level, &camera, bindings, placements, &view);

    lunx_box box = {eye, eye};
    lunx_vec move;
    for (int a = 0; a < 3; ++a) {
        box.min.v[a] -= 8 * level.header->unit;
        box.max.v[a] += 8 * level.header->unit;
        move.v[a] = camera.forward.v[a] * 500;
    }
    const lunx_hit hit = lunx_sweep(&level, placements, &box, move, LUNX_SOLID | LUNX_CLIP);
    hits += hit.brush != LUNX_NONE;
    digest(&collisions, (uint32_t)hit.fraction ^ hit.brush << 17 ^ hit.inside << 28);
    digest(&collisions, (uint32_t)hit.normal.v[0] + 3 * (uint32_t)hit.normal.v[1] + 9 * (uint32_t)hit.normal.v[2]);
    digest(&collisions, lunx_find_triggers(&level, placements, &box, NULL, 0));
}

int main(int count, char** arguments) {
    static uint32_t file[1 << 20];
    static lunx_binding bindings[1024];
    static lunx_placement placements[1024];
    FILE* input = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (input == NULL)
        return 2;
    const size_t size = fread(file, 1, sizeof file, input);
    fclose(input);
    if (lunx_open(&level, file, size) != LUNX_OK || lunx_count(&level, LUNX_TEXTURES) > 1024 ||
        lunx_count(&level, LUNX_MODELS) > 1024 || !lunx_upload_textures(&level, bindings, 0, 0))
        return 1;

    for (int i = 0; i < 1024; ++i)
        placements[i].offset.v[2] = i % 2 * 5 * LUNX_ONE;
    for (uint32_t entity = 0; entity < lunx_count(&level, LUNX_ENTITIES); ++entity)
        for (int32_t turn = 0; turn < 40; ++turn)
            look_and_move(level.entities[entity].position, turn * 5000, (turn % 5 - 2) * 6000, bindings, placements);
    printf("batches %lu digest %08lx\nhits %lu digest %08lx\nsky faces %lu\n", drawn, (unsigned long)picture, hits,
           (unsigned long)collisions, sky_faces);
    return drawn == 0 || hits == 0;
}
