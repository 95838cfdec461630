/* The viewer has no fights, but levels lock doors until monsters are dead. So a monster counts as beaten as soon as it
 * would join the fight: when it is seen from near, woken by name, or teleported in. */
#ifndef VIEWER_MONSTERS_H
#define VIEWER_MONSTERS_H

#include "formats/lunx/runtime/lunx_play.h"

/* Looks at some entities from `next` on, which it advances, so that the work is spread over frames. */
void beat_monsters_in_sight(lunx_world* world, uint32_t* next);

void beat_monsters_called_by(lunx_world* world, uint32_t fired);

#endif
