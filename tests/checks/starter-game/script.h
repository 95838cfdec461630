/* Included before bare/platform.c, this has the game take its keys from a table that console.py fills in, in the ROM.
 */
#include <stdint.h>

static volatile union {
    char marker[16];
    struct {
        uint32_t keys, frames; /* 0 frames is for ever */
    } steps[32];
} script = {"KEYS GO HERE"};

static uint32_t scripted_keys(void) {
    static uint32_t step, frame;
    const uint32_t keys = script.steps[step].keys;
    if (++frame == script.steps[step].frames) {
        frame = 0;
        ++step;
    }
    return keys;
}

#define LUNX_DS_KEYS() scripted_keys()
