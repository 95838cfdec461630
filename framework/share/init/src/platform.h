/* What the game asks of the DS. bare/platform.c answers without an SDK, and ../blocksds/source/platform.c with one. */
#ifndef PLATFORM_H
#define PLATFORM_H

#ifdef __BLOCKSDS__
#include <nds.h>
#define LUNX_CALL_LIST(list) glCallList(list)
#endif

#include "lunx_ds.h"

enum { LONGEST_NAME = 255 }; /* of a level */

typedef enum sound { PICKUP_SOUND } sound;

typedef struct drag {
    int right, down; /* in pixels */
} drag;

void start_platform(void);

/* A level's name is its map's, without maps/ and .map. */
int has_level(const char* name);

/* NULL if there is none. */
const char* any_level(void);

/* Begins a level, in place of the one before. Returns what went wrong, or NULL; after a fault there is no level. */
const char* load_level(lunx_ds* ds, const char* name);

/* Shows what has been drawn, and then reads the clock and the keys. */
void next_frame(lunx_ds* ds);

/* How far the stylus moved in the last frame. */
drag last_drag(void);

void play_sound(sound which);

#endif
