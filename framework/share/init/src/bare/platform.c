/* The DS without an SDK. All levels are part of the program, and there is neither sound nor touch. */
#include "platform.h"

/* levels.S lists every map in maps/, and then a NULL name. */
extern const struct packed_level {
    const char* name;
    const void* bytes;
    size_t size;
} levels[];
extern char free_memory[];

static const struct packed_level* find_level(const char* name) {
    for (const struct packed_level* level = levels; level->name != NULL; ++level)
        if (lunx_is_same(level->name, name))
            return level;
    return NULL;
}

void start_platform(void) { lunx_ds_start(); }

int has_level(const char* name) { return find_level(name) != NULL; }

const char* any_level(void) { return levels[0].name; }

const char* load_level(lunx_ds* ds, const char* name) {
    const struct packed_level* level = find_level(name);
    if (level == NULL)
        return "There is no such map in maps/.";
    return lunx_ds_load(ds, level->bytes, level->size, free_memory, LUNX_NORMAL);
}

void next_frame(lunx_ds* ds) { lunx_ds_next_frame(ds); }

drag last_drag(void) { return (drag){0, 0}; }

void play_sound(sound which) { (void)which; }
