/* Walking and flying through a level. It touches no hardware. */
#ifndef VIEWER_PLAYER_H
#define VIEWER_PLAYER_H

#include "formats/lunx/runtime/lunx.h"

/* The bits of the DS's key register. */
/* NOLINTNEXTLINE(performance-enum-size): C */
enum {
    KEY_A = 1,
    KEY_B = 2,
    KEY_SELECT = 4,
    KEY_START = 8,
    KEY_RIGHT = 16,
    KEY_LEFT = 32,
    KEY_UP = 64,
    KEY_DOWN = 128,
    KEY_R = 256,
    KEY_L = 512
};

struct player {
    lunx_vec position; /* 24 map units above the feet, as in Quake */
    int32_t yaw, pitch;
    int32_t rising; /* Q19.12 map units a frame */
    int flies, stands;
};

/* At the first player start, else at the first deathmatch start, else flying in the middle of the level. */
struct player player_at_start(const lunx_level* level);
struct player player_flying_at(const lunx_level* level, lunx_vec eye, int32_t yaw, int32_t pitch);

lunx_vec player_eye(const lunx_level* level, const struct player* player);

/* Takes doors out of the way while the player is near them. */
void open_doors(const lunx_level* level, const struct player* player, lunx_placement* placements);

/* A sixtieth of a second with these keys held. */
void move_player(const lunx_level* level, const lunx_placement* placements, struct player* player, unsigned keys);

#endif
