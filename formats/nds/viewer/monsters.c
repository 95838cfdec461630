#include "formats/nds/viewer/monsters.h"

enum { SIGHT = 640, ENTITIES_A_FRAME = 64 };

/* One that fires nothing may stay. */
static int matters(const lunx_world* world, uint32_t entity) {
    const lunx_thing* thing = &world->things[entity];
    return thing->role == LUNX_BYSTANDER && (thing->target != LUNX_NONE || thing->victim != LUNX_NONE) &&
           !thing->gone && lunx_is_a(world->level, entity, "monster_*");
}

static void beat(lunx_world* world, uint32_t monster) {
    lunx_remove(world, monster);
    lunx_fire_targets(world, monster);
}

void beat_monsters_in_sight(lunx_world* world, uint32_t* next) {
    const lunx_level* level = world->level;
    const uint32_t count = lunx_count(level, LUNX_ENTITIES);
    const lunx_vec eye = lunx_eyes(level, &world->player).eye;
    for (uint32_t i = 0; i < count && i < ENTITIES_A_FRAME; ++i) {
        *next = *next + 1 < count ? *next + 1 : 0;
        if (!matters(world, *next))
            continue;
        const lunx_vec place = level->entities[*next].position, way = lunx_minus(place, eye);
        if (!lunx_is_within_(&way, lunx_times(SIGHT * LUNX_ONE, level->header->unit)))
            continue;
        if (lunx_is_clear(world, eye, place))
            beat(world, *next);
        return; /* one line of sight is enough for a frame */
    }
}

void beat_monsters_called_by(lunx_world* world, uint32_t fired) {
    if (matters(world, fired))
        beat(world, fired);
    if (world->things[fired].role != LUNX_TELEPORTER)
        return;
    for (uint32_t i = 0; i < lunx_count(world->level, LUNX_ENTITIES); ++i) {
        if (!matters(world, i))
            continue;
        const lunx_box box = lunx_box_at(world->level, world->level->entities[i].position);
        if (lunx_boxes_meet(&box, &world->things[fired].reach))
            beat(world, i);
    }
}
