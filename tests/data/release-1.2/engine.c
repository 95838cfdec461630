/* engine SLAB.lun SLAB.lunx [COURT.lunx]: an engine of release 1.2, which asserts what slab.map and court.map hold. */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In place of the DS. */
static uint32_t any_register, lists_sent;
#define LUNX_MEMORY(type, address) ((void)(address), (type*)&any_register)
#define LUNX_CALL_LIST(list) ((void)(list), ++lists_sent)

#include <lun.h>
#include <lunx.h>
#include <lunx_play.h>

static uint32_t words[1 << 16];

static size_t load(const char* path) {
    FILE* file = fopen(path, "rb");
    assert(file);
    const size_t size = fread(words, 1, sizeof words, file);
    fclose(file);
    return size;
}

static void check_lun(const char* path) {
    lun_level level;
    assert(lun_open(&level, words, load(path)) == LUN_OK);
    assert(level.vertex_count == 8 && level.face_count == 12);
    assert(strcmp(level.textures[level.faces[0].texture].name, "cellar/crate") == 0);
    const lun_entity* coin = &level.entities[lun_find(&level, 3, 0)];
    assert(coin->position.z == 48 * LUN_UNIT && coin->angle == 90 && coin->param1 == 5);
}

static void check_lunx(const char* path) {
    lunx_level level;
    assert(lunx_open(&level, words, load(path)) == LUNX_OK);
    const uint32_t coin = lunx_find_entity(&level, "item_coin", 0);
    assert(strcmp(lunx_value(&level, coin, "worth"), "5") == 0);

    /* The coin falls 32 units onto the slab. */
    const int32_t unit = level.header->unit;
    const lunx_box point = {level.entities[coin].position, level.entities[coin].position};
    const lunx_vec fall = {{0, 0, -64 * unit}};
    const lunx_hit hit = lunx_trace(&level, NULL, &point, fall, LUNX_SOLID);
    assert(hit.moved.v[2] >= -32 * unit && hit.moved.v[2] < -31 * unit && hit.normal.v[2] == LUNX_ONE);
    assert(strcmp(lunx_texture_hit(&level, NULL, &hit), "cellar/crate") == 0);
}

static void draw(const lunx_world* world, const lunx_body* hopper) {
    static lunx_binding bindings[64];
    static lunx_view view;
    const lunx_level* level = world->level;
    assert(lunx_count(level, LUNX_TEXTURES) <= 64 && lunx_upload_textures(level, bindings, 0, 0));
    lunx_start_fog(level);

    const uint32_t hop = lunx_find_clip(level, lunx_find_mesh(level, "monster_hopper"), "hop");
    assert(hop != LUNX_NONE && lunx_clip_end(level, hop) > 0);
    const lunx_actor actor = {.mesh = hop, .milliseconds = lunx_milliseconds(world), .position = hopper->position};
    const lunx_camera behind = lunx_behind(level, world->poses, &world->player, 96);
    lunx_show_from(world, &behind, &actor, 1, bindings, &view);
    lunx_show(world, bindings, &view);

    /* The gem, drawn by the game itself, as seen from the start. */
    const uint32_t gem = lunx_find_entity(level, "item_gem", 0);
    const lunx_pose pose = {.offset = level->entities[gem].position};
    const lunx_box box = {pose.offset, pose.offset};
    const lunx_light light = lunx_light_at(level, pose.offset);
    const lunx_vec start = level->entities[lunx_find_entity(level, "info_player_start", 0)].position;
    const lunx_camera north = lunx_look(level, start, 0x4000, 0);
    lists_sent = 0;
    lunx_render_large(level, &north, bindings, world->poses, 0, &view);
    assert(lunx_view_sees_box(level, &view, &box));
    lunx_draw_mesh(level, bindings, lunx_mesh_of(level, gem), &pose, &light, 0);
    lunx_render_small(level, bindings, 0, &view);
    assert(lists_sent > 1);
}

/* The player walks east through the trigger, and the gate rises by 112 units in two seconds. */
static void play(const char* path) {
    static lunx_level level;
    static lunx_world world;
    assert(lunx_open(&level, words, load(path)) == LUNX_OK);
    void* memory = malloc(lunx_memory_needed(&level));
    lunx_begin(&world, &level, memory, LUNX_NORMAL);
    const int32_t unit = level.header->unit;

    static const lunx_build build = {.half_width = 8, .below = 8, .above = 8, .step_height = 4, .gravity = 800};
    const lunx_vec in_the_air = {{448 * unit, 128 * unit, 64 * unit}};
    lunx_body hopper = lunx_body_of(&level, world.poses, &build, in_the_air, 0);

    const char* message = "";
    for (int frame = 0; frame < 3 * 64; ++frame) {
        const lunx_intent ahead = {.ahead = 320}, idle = {.ahead = 0};
        lunx_play(&world, &ahead, LUNX_ONE / 64);
        lunx_walk(&level, world.poses, &hopper, &idle, LUNX_ONE / 64);
        for (lunx_event event; lunx_next_event(&world, &event);)
            if (event.kind == LUNX_MESSAGE)
                message = lunx_value(&level, event.entity, "message");
    }
    assert(strcmp(message, "The gate opens") == 0);
    assert(world.poses[level.entities[lunx_find_named(&world, "gate")].model].offset.v[2] == 112 * unit);
    assert(abs(world.player.position.v[0] - (256 - 16) * unit) < unit);
    assert(abs(hopper.position.v[2] - 8 * unit) < unit && hopper.ground == 0);

    draw(&world, &hopper);
    free(memory);
}

int main(int argc, char** argv) {
    assert(argc == 3 || argc == 4);
    check_lun(argv[1]);
    check_lunx(argv[2]);
    if (argc == 4)
        play(argv[3]);
    return 0;
}
