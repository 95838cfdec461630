/* engine LEVEL.lun LEVEL.lunx: an engine of release 1.1, which asserts what slab.map holds. */
#include <assert.h>
#include <lun.h>
#include <lunx.h>
#include <stdio.h>
#include <string.h>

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
    const lunx_hit hit = lunx_sweep(&level, NULL, &point, fall, LUNX_SOLID);
    assert(hit.moved.v[2] >= -32 * unit && hit.moved.v[2] < -31 * unit && hit.normal.v[2] == LUNX_ONE);
}

int main(int argc, char** argv) {
    assert(argc == 3);
    check_lun(argv[1]);
    check_lunx(argv[2]);
    return 0;
}
