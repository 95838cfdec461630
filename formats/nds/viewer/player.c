#include "formats/nds/viewer/player.h"

/* Lengths are in map units, speeds in Q19.12 of those a frame, and angles in 65536ths of a turn. */
enum {
    HALF_WIDTH = 16,
    BELOW = 24,
    ABOVE = 32,
    EYE_HEIGHT = 22,
    STEP_HEIGHT = 18,
    DOOR_REACH = 48,
    LONGEST_FALL = 1024
};
enum { WALK_SPEED = 4, JUMP_SPEED = 18432, GRAVITY = 910, FASTEST_FALL = 16 * LUNX_ONE };
enum { TURN_SPEED = 400, STEEPEST_LOOK = 14000, LEAST_FLOOR_NORMAL = LUNX_ONE * 7 / 10 };

static int32_t times(int32_t a, int32_t b) { return (int32_t)((int64_t)a * b / LUNX_ONE); }

static int32_t clamped(int32_t value, int32_t limit) { return value < -limit ? -limit : value > limit ? limit : value; }

static lunx_vec sum(lunx_vec a, lunx_vec b) {
    for (int i = 0; i < 3; ++i)
        a.v[i] = clamped(a.v[i] + b.v[i], LUNX_REACH);
    return a;
}

static lunx_vec upwards(const lunx_level* level, int32_t units) {
    return lunx_upright(level, 0, 0, units * level->header->unit);
}

static lunx_box box_around(const lunx_level* level, lunx_vec position, int32_t margin) {
    lunx_box box = {position, position};
    for (uint32_t a = 0; a < 3; ++a) {
        const int is_up = a == level->header->up_axis;
        box.min.v[a] -= ((is_up ? BELOW : HALF_WIDTH) + margin) * level->header->unit;
        box.max.v[a] += ((is_up ? ABOVE : HALF_WIDTH) + margin) * level->header->unit;
    }
    return box;
}

static void move_to_entity(const lunx_level* level, struct player* player, uint32_t entity) {
    player->position = level->entities[entity].position;
    player->yaw = (int32_t)((int64_t)level->entities[entity].angle * 65536 / (360 * LUNX_ONE));
    player->rising = 0;
}

/* A brush does not stop a box that starts in it, so a start whose origin marks the floor would fall through. */
static lunx_vec lifted_clear(const lunx_level* level, lunx_vec position) {
    const lunx_vec still = {{0, 0, 0}};
    for (int32_t lift = 0; lift <= BELOW + STEP_HEIGHT; ++lift) {
        const lunx_vec lifted = sum(position, upwards(level, lift));
        const lunx_box box = box_around(level, lifted, 0);
        if (!lunx_sweep(level, NULL, &box, still, LUNX_SOLID | LUNX_CLIP).inside)
            return lifted;
    }
    return position;
}

struct player player_at_start(const lunx_level* level) {
    struct player player = {{{0, 0, 0}}, 0, 0, 0, 0, 0};
    uint32_t start = lunx_find_entity(level, "info_player_start", 0);
    if (start == LUNX_NONE)
        start = lunx_find_entity(level, "info_player_deathmatch", 0);
    if (start != LUNX_NONE) {
        move_to_entity(level, &player, start);
        player.position = lifted_clear(level, player.position);
        player.flies = lunx_count(level, LUNX_BRUSHES) == 0;
        return player;
    }
    for (int a = 0; a < 3; ++a)
        player.position.v[a] = (level->models[0].box.min.v[a] + level->models[0].box.max.v[a]) / 2;
    player.flies = 1;
    return player;
}

struct player player_flying_at(const lunx_level* level, lunx_vec eye, int32_t yaw, int32_t pitch) {
    const struct player player = {sum(eye, upwards(level, -EYE_HEIGHT)), yaw, pitch, 0, 1, 0};
    return player;
}

lunx_vec player_eye(const lunx_level* level, const struct player* player) {
    return sum(player->position, upwards(level, EYE_HEIGHT));
}

static int is_of_class(const lunx_level* level, uint32_t entity, const char* prefix) {
    const char* name = level->strings + level->entities[entity].class_name;
    for (; *prefix != 0; ++prefix, ++name)
        if (*name != *prefix)
            return 0;
    return 1;
}

void open_doors(const lunx_level* level, const struct player* player, lunx_placement* placements) {
    const lunx_box reach = box_around(level, player->position, DOOR_REACH);
    const uint32_t up = level->header->up_axis;
    const int32_t knees = player->position.v[up] + (STEP_HEIGHT - BELOW) * level->header->unit;
    for (uint32_t i = 1; i < lunx_count(level, LUNX_MODELS); ++i) {
        const lunx_model* model = &level->models[i];
        /* Mappers also make floors and lifts of doors. */
        placements[i].absent = model->box.max.v[up] > knees && lunx_boxes_meet(&model->box, &reach) &&
                               is_of_class(level, model->entity, "func_door");
    }
}

/* Moves along whatever is in the way. Returns whether that included a floor. */
static int slide(const lunx_level* level, const lunx_placement* placements, lunx_vec* position, lunx_vec move) {
    int met_floor = 0;
    for (int bump = 0; bump < 4; ++bump) {
        const lunx_box box = box_around(level, *position, 0);
        const lunx_hit hit = lunx_sweep(level, placements, &box, move, LUNX_SOLID | LUNX_CLIP);
        int32_t into = 0;
        *position = sum(*position, hit.moved);
        if (hit.brush == LUNX_NONE)
            break;
        met_floor |= hit.normal.v[level->header->up_axis] >= LEAST_FLOOR_NORMAL;
        if (met_floor && move.v[0] == 0 && move.v[3 - level->header->up_axis] == 0)
            break; /* standing on a slope is not sliding down it */
        for (int a = 0; a < 3; ++a) {
            move.v[a] -= hit.moved.v[a];
            into += times(move.v[a], hit.normal.v[a]);
        }
        for (int a = 0; a < 3; ++a)
            move.v[a] -= times(into + into / 128, hit.normal.v[a]);
    }
    return met_floor;
}

/* Lifted by the height of a step, so that stairs are no obstacle. */
static void walk(const lunx_level* level, const lunx_placement* placements, struct player* player, lunx_vec move) {
    const uint32_t up = level->header->up_axis;
    lunx_vec stepped = player->position;
    slide(level, placements, &stepped, upwards(level, STEP_HEIGHT));
    const int32_t lift = stepped.v[up] - player->position.v[up];
    slide(level, placements, &stepped, move);
    if (slide(level, placements, &stepped, lunx_upright(level, 0, 0, -lift - level->header->unit)) &&
        player->rising <= 0)
        player->position = stepped;
    else
        slide(level, placements, &player->position, move);
}

static void fall(const lunx_level* level, const lunx_placement* placements, struct player* player, unsigned keys) {
    const lunx_vec still = {{0, 0, 0}};
    const lunx_box box = box_around(level, player->position, -8);
    const uint32_t up = level->header->up_axis;
    const int32_t height = player->position.v[up];
    if ((keys & KEY_A) && (player->stands || lunx_sweep(level, placements, &box, still, LUNX_LIQUID).inside))
        player->rising = JUMP_SPEED;
    player->rising = clamped(player->rising - GRAVITY, FASTEST_FALL);
    player->stands = slide(level, placements, &player->position,
                           lunx_upright(level, 0, 0, times(player->rising, level->header->unit)));
    if (player->stands || (player->rising > GRAVITY && player->position.v[up] == height))
        player->rising = 0;
    if (player->position.v[up] < level->models[0].box.min.v[up] - (int64_t)LONGEST_FALL * level->header->unit)
        *player = player_at_start(level);
}

static void take_teleporters(const lunx_level* level, const lunx_placement* placements, struct player* player) {
    uint32_t touched[8];
    const lunx_box box = box_around(level, player->position, 0);
    const uint32_t count = lunx_find_triggers(level, placements, &box, touched, 8);
    for (uint32_t i = 0; i < count && i < 8; ++i) {
        const uint32_t target = level->entities[touched[i]].target;
        if (target != LUNX_NONE && is_of_class(level, touched[i], "trigger_teleport")) {
            move_to_entity(level, player, target);
            player->position = sum(player->position, upwards(level, BELOW + 3)); /* a destination marks the floor */
        }
    }
}

static int32_t axis_of(unsigned keys, unsigned positive, unsigned negative) {
    return ((keys & positive) != 0) - ((keys & negative) != 0);
}

void move_player(const lunx_level* level, const lunx_placement* placements, struct player* player, unsigned keys) {
    const int32_t speed = WALK_SPEED * level->header->unit, aside = speed * axis_of(keys, KEY_R, KEY_L);
    const int32_t ahead = keys & KEY_B ? 0 : speed * axis_of(keys, KEY_UP, KEY_DOWN);
    player->yaw = (player->yaw + TURN_SPEED * axis_of(keys, KEY_LEFT, KEY_RIGHT)) & 0xFFFF;
    if (keys & KEY_B)
        player->pitch = clamped(player->pitch + TURN_SPEED * axis_of(keys, KEY_DOWN, KEY_UP), STEEPEST_LOOK);

    const lunx_camera gaze = lunx_look(level, player->position, player->yaw, player->flies ? player->pitch : 0);
    lunx_vec move;
    for (int a = 0; a < 3; ++a)
        move.v[a] = times(ahead, gaze.forward.v[a]) + times(aside, gaze.right.v[a]);
    if (player->flies) {
        player->position = sum(sum(player->position, move), upwards(level, keys & KEY_A ? WALK_SPEED : 0));
        return;
    }
    if (ahead != 0 || aside != 0)
        walk(level, placements, player, move);
    fall(level, placements, player, keys);
    take_teleporters(level, placements, player);
}
