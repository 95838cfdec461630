/* walk LEVEL.lunx [OTHER.lunx] looks for a way from the start to an exit, by the rules that the viewer plays by.
 *
 * It keeps the whole game as it was on first coming to each place with each set of keys, and goes on from one of those
 * at random. So every saved game is the end of a real walk. With a second file of the same level, it also counts the
 * places that are inside a wall there. */
#include "lunx_play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLACES = 1 << 15, MOST_SAVED = PLACES / 2, MOST_TRIES = 200000, PLACE_SIZE = 48, FRAME = LUNX_ONE / 30 };

typedef struct saved_game {
    lunx_world world;
    void* memory;
    uint32_t tries;
} saved_game;

static saved_game saved[MOST_SAVED];
static uint64_t places[PLACES];
static uint32_t saved_count;

static uint32_t random_below(uint32_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33) % limit;
}

static void open_level(const char* path, lunx_level* level) {
    enum { LARGEST = 1 << 22 };
    void* const bytes = malloc(LARGEST);
    FILE* const file = fopen(path, "rb");
    if (file == NULL || bytes == NULL || lunx_open(level, bytes, fread(bytes, 1, LARGEST, file)) != LUNX_OK)
        exit(2);
    fclose(file);
}

/* A door takes its key, so having used one is not the same as never having had it. */
static int is_new_place(const lunx_world* world) {
    uint64_t place = 0x8000 | world->keys;
    for (uint32_t i = world->first; i != LUNX_NONE; i = world->things[i].next)
        place |= world->things[i].gone ? world->things[i].key << 7 : 0;
    for (int axis = 0; axis < 3; ++axis)
        place = place << 16 | (uint16_t)(world->player.position.v[axis] / world->level->header->unit / PLACE_SIZE);
    uint64_t slot = place * 0x9E3779B97F4A7C15U >> 49;
    while (places[slot] != 0 && places[slot] != place)
        slot = (slot + 1) % PLACES;
    const int is_new = places[slot] == 0;
    places[slot] = place;
    return is_new;
}

static void save(const lunx_world* world) {
    const size_t size = lunx_memory_needed(world->level);
    if (saved_count == MOST_SAVED || !is_new_place(world))
        return;
    saved[saved_count].world = *world;
    saved[saved_count++].memory = memcpy(malloc(size), world->things, size);
}

/* Goes on from a game that has seldom been tried, in one direction. Returns whether that came to an exit. */
static int try_a_leg(lunx_world* world) {
    saved_game* from = &saved[random_below(saved_count)];
    for (int i = 0; i < 8; ++i) {
        saved_game* const other = &saved[random_below(saved_count)];
        from = other->tries < from->tries ? other : from;
    }
    ++from->tries;
    *world = from->world;
    memcpy(world->things, from->memory, lunx_memory_needed(world->level));
    world->player.yaw = (int32_t)random_below(65536);
    const uint32_t waiting = random_below(8) == 0 ? 60 : 0, walking = 4 + random_below(20);
    const int jumps = random_below(4) == 0;
    for (uint32_t frame = 0; frame < waiting + walking; ++frame) {
        const lunx_intent intent = {.ahead = frame < waiting ? 0 : 320, .jumps = jumps && frame >= waiting};
        lunx_play(world, &intent, FRAME);
        for (lunx_event event; lunx_next_event(world, &event);)
            if (event.kind == LUNX_EXITED)
                return 1;
        if (world->player.ground != LUNX_NONE || world->player.swims)
            save(world);
    }
    return 0;
}

/* Only the world's walls count, and the box is a little smaller, as each file rounds its planes in its own way. */
static uint32_t count_buried(const lunx_level* other) {
    lunx_world world;
    lunx_begin(&world, other, malloc(lunx_memory_needed(other)), LUNX_NORMAL);
    for (uint32_t model = 1; model < lunx_count(other, LUNX_MODELS); ++model)
        world.poses[model].absent = 1;
    uint32_t buried = 0;
    for (uint32_t i = 0; i < saved_count; ++i) {
        const lunx_box box = lunx_grown(other, lunx_box_at(other, saved[i].world.player.position), -1, -1);
        buried += lunx_trace(other, world.poses, &box, lunx_upwards(other, 0), LUNX_SOLID | LUNX_CLIP).inside != 0;
    }
    free(world.things);
    return buried;
}

int main(int argc, char** argv) {
    static lunx_level level, other;
    static lunx_world world;
    if (argc < 2)
        return 2;
    open_level(argv[1], &level);
    lunx_begin(&world, &level, malloc(lunx_memory_needed(&level)), LUNX_NORMAL);
    if (world.player.flies)
        return 2;
    save(&world);
    int has_exited = 0;
    for (uint32_t tries = 0; tries < MOST_TRIES && !has_exited; ++tries)
        has_exited = try_a_leg(&world);
    printf("%s after %u places, %u s into the walk\n", has_exited ? "exit" : "no exit", (unsigned)saved_count,
           (unsigned)(lunx_milliseconds(&world) / 1000));
    uint32_t buried = 0;
    if (argc > 2) {
        open_level(argv[2], &other);
        buried = count_buried(&other);
        printf("%u of them are in a wall of the other file\n", (unsigned)buried);
    }
    return has_exited && buried == 0 ? 0 : 1;
}
