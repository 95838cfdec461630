/* Plays the sample level without graphics: the player walks straight ahead until something stops them for good.
 * The .lun has the triangles, types and parameters; cellar.h, numbered alike, has the keys and collision brushes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cellar.h"
#include "lun.h"

enum { PLAYER_START = 1, COIN = 3, DOOR = 7, TRIGGER = 8 }; /* the `lun_type` numbers of game.fgd */
enum { FRAMES_A_SECOND = 60, LAST_FRAME = 3600, WALKING_SPEED = 240 };
enum { ENTITY_COUNT = sizeof cellar_entities / sizeof *cellar_entities };

static const levelc_level* const tables = &cellar_level;
static const int32_t player_min[3] = {-16 * LUN_UNIT, -16 * LUN_UNIT, -24 * LUN_UNIT};
static const int32_t player_max[3] = {16 * LUN_UNIT, 16 * LUN_UNIT, 32 * LUN_UNIT};

static lun_level level;
static struct {
    int used, moving;
    int32_t travel; /* along its `forward` */
} state[ENTITY_COUNT];

static int32_t multiply(int32_t a, int32_t b) { return (int32_t)((int64_t)a * b / LUN_UNIT); }

static int32_t number_key(const levelc_entity* entity, const char* name, int32_t fallback) {
    for (uint32_t i = entity->first_key; i < entity->first_key + entity->key_count; ++i)
        if (strcmp(tables->keys[i].name, name) == 0)
            return (int32_t)strtol(tables->keys[i].value, NULL, 10);
    return fallback;
}

static int touches_box(const int32_t player[3], const int32_t min[3], const int32_t max[3]) {
    for (int axis = 0; axis < 3; ++axis)
        if (player[axis] + player_max[axis] <= min[axis] || player[axis] + player_min[axis] >= max[axis])
            return 0;
    return 1;
}

/* The player's box touches a brush unless it lies wholly in front of one of its planes. */
static int touches_brush(const int32_t player[3], const levelc_brush* brush) {
    int32_t place[3] = {player[0], player[1], player[2]};
    for (int axis = 0; axis < 3 && brush->owner != LEVELC_NONE; ++axis) /* in the moved brush's own space */
        place[axis] -= multiply(tables->entities[brush->owner].forward[axis], state[brush->owner].travel);
    for (uint32_t i = 0; i < brush->plane_count; ++i) {
        const levelc_plane* plane = &tables->planes[brush->first_plane + i];
        int64_t nearest = 0;
        for (int axis = 0; axis < 3; ++axis)
            nearest += (int64_t)plane->normal[axis] *
                       (place[axis] + (plane->normal[axis] > 0 ? player_min : player_max)[axis]);
        if (nearest / LUN_UNIT >= plane->distance)
            return 0;
    }
    return touches_box(place, brush->min, brush->max);
}

static const levelc_brush* first_touched(const int32_t player[3], uint32_t contents) {
    for (const levelc_brush* brush = tables->brushes; brush != tables->brushes + tables->brush_count; ++brush)
        if (brush->contents == contents && touches_brush(player, brush))
            return brush;
    return NULL;
}

static void fire_trigger(int32_t trigger) {
    if (level.entities[trigger].type != TRIGGER || state[trigger].used)
        return;
    state[trigger].used = 1;
    const uint16_t target = level.entities[trigger].param1;
    if (target < level.entity_count) {
        printf("fired the trigger of %s\n", tables->entities[target].class_name);
        state[target].moving = level.entities[target].type == DOOR;
    }
}

/* A door slides by its own size. An engine would draw its faces moved by `forward` times `travel`. */
static void move_door(uint32_t index) {
    const levelc_entity* door = &tables->entities[index];
    int32_t size = 0;
    for (int axis = 0; axis < 3; ++axis)
        size += multiply(abs(door->forward[axis]), door->max[axis] - door->min[axis]);
    state[index].travel += number_key(door, "speed", 100) * LUN_UNIT / FRAMES_A_SECOND;
    if (state[index].travel >= size) {
        const lun_face* faces = NULL;
        const unsigned count = lun_entity_faces(&level, &level.entities[index], &faces);
        state[index].travel = size;
        state[index].moving = 0;
        printf("moved the door's %u triangles by %d units\n", count, (int)(size / LUN_UNIT));
    }
}

static void update_entities(const int32_t player[3]) {
    const levelc_brush* trigger = first_touched(player, LEVELC_TRIGGER);
    if (trigger && trigger->owner != LEVELC_NONE)
        fire_trigger(trigger->owner);
    for (uint32_t i = 0; i < level.entity_count; ++i) {
        const int32_t* place = tables->entities[i].position;
        if (state[i].moving)
            move_door(i);
        if (level.entities[i].type == COIN && !state[i].used && touches_box(player, place, place)) {
            state[i].used = 1;
            printf("picked up a coin worth %d\n", level.entities[i].param1);
        }
    }
}

static void print_place(const char* event, const int32_t place[3]) {
    printf("%s at %d %d %d\n", event, (int)(place[0] / LUN_UNIT), (int)(place[1] / LUN_UNIT),
           (int)(place[2] / LUN_UNIT));
}

static void walk_from(uint32_t start) {
    const lun_vertex* origin = &level.entities[start].position;
    int32_t player[3] = {origin->x, origin->y, origin->z};
    print_place("found the player start", player);
    for (int frame = 0; frame < LAST_FRAME; ++frame) {
        update_entities(player);
        int32_t next[3];
        for (int axis = 0; axis < 3; ++axis)
            next[axis] = player[axis] + tables->entities[start].forward[axis] * WALKING_SPEED / FRAMES_A_SECOND;

        const levelc_brush* clip = first_touched(next, LEVELC_CLIP);
        const levelc_brush* obstacle = clip ? clip : first_touched(next, LEVELC_SOLID);
        if (!obstacle) {
            memcpy(player, next, sizeof player);
        } else if (obstacle->owner == LEVELC_NONE || !state[obstacle->owner].moving) {
            print_place(clip ? "hit the clip wall" : "hit a wall", player);
            return;
        }
    }
    print_place("stopped", player);
}

/* Returns what is wrong, or NULL. */
static const char* load(const char* path) {
    static uint32_t words[1 << 20]; /* aligned, as lun_open demands */
    FILE* file = fopen(path, "rb");
    if (!file)
        return "cannot open the file";
    const size_t size = fread(words, 1, sizeof words, file);
    fclose(file);
    const lun_status status = lun_open(&level, words, size);
    if (status != LUN_OK)
        return lun_status_text(status);
    if (level.entity_count != ENTITY_COUNT)
        return "this is not the level of cellar.h";
    return lun_find(&level, PLAYER_START, 0) == level.entity_count ? "there is no player start" : NULL;
}

int main(int argc, char** argv) {
    const char* path = argc > 1 ? argv[1] : "build/cellar.lun";
    const char* fault = load(path);
    if (fault) {
        fprintf(stderr, "%s: %s\n", path, fault);
        return 1;
    }
    walk_from(lun_find(&level, PLAYER_START, 0));
    return 0;
}
