/* Plays the level that levelc appends to this program. */
#include "formats/lunx/runtime/lunx_ds.h"

#include "formats/nds/viewer/monsters.h"
#include "formats/nds/viewer/start.h"

enum { SPEED = 320, MESSAGE_TIME = 4 * LUNX_ONE };
enum { TITLE_ROW = 1, PLACE_ROW = 3, COUNT_ROW = 5, MESSAGE_ROW = 9, MESSAGE_ROWS = 6, HELP_ROW = 16 };

extern struct {
    struct viewer_start start;
    lunx_header level;
} appended;

static lunx_ds ds;
static int32_t pickups, message_time;

static void say(const char* text) {
    lunx_ds_print_rows(MESSAGE_ROW, MESSAGE_ROWS, text);
    message_time = MESSAGE_TIME;
}

static const char* begin(void) {
    void* free_memory = (char*)&appended.level + appended.level.size;
    const char* fault = lunx_ds_load(&ds, &appended.level, appended.level.size, free_memory, LUNX_NORMAL);
    if (fault != NULL)
        return fault;
    if (appended.start.is_set) {
        lunx_body* player = &ds.world.player;
        player->position = lunx_plus(appended.start.eye, lunx_upwards(&ds.level, -LUNX_EYE_HEIGHT));
        player->yaw = appended.start.yaw;
        player->pitch = appended.start.pitch;
        player->flies = 1;
    }
    lunx_ds_print_rows(TITLE_ROW, 1, lunx_title(&ds.level));
    pickups = 0;
    return NULL;
}

static void hear(lunx_event event) {
    switch (event.kind) {
        case LUNX_PICKED_UP:
            ++pickups;
            say(lunx_class_of(&ds.level, event.entity));
            break;
        case LUNX_EXITED:
            say("You found the exit to");
            lunx_ds_print_rows(MESSAGE_ROW + 1, 1, lunx_value(&ds.level, event.entity, "map"));
            break;
        case LUNX_MESSAGE:
            say(lunx_value(&ds.level, event.entity, "message"));
            break;
        case LUNX_LOCKED:
            say(ds.world.things[ds.world.things[event.entity].leader].key & LUNX_GOLD_KEY ? "You need the gold key"
                                                                                          : "You need the silver key");
            break;
        case LUNX_HURT:
            say("That hurts");
            break;
        case LUNX_FIRED:
            beat_monsters_called_by(&ds.world, event.entity);
            break;
        case LUNX_TOUCHED:
            break;
    }
}

static void play(void) {
    static uint32_t next_monster;
    const lunx_intent intent = lunx_ds_intent(ds.held, SPEED);
    if (ds.pressed & LUNX_DS_START)
        begin();
    if (ds.pressed & LUNX_DS_SELECT)
        ds.world.player.flies = !ds.world.player.flies;
    if (ds.pressed & LUNX_DS_B)
        lunx_shoot(&ds.world);
    lunx_play(&ds.world, &intent, ds.frame_time);
    beat_monsters_in_sight(&ds.world, &next_monster);
    for (lunx_event event; lunx_next_event(&ds.world, &event);)
        hear(event);
    message_time -= ds.frame_time;
    if (message_time < 0)
        say(NULL);
}

/* The eye and the yaw in the map's space, as nds.camera takes them. */
static void print_status(void) {
    const lunx_vec eye = lunx_eyes(&ds.level, &ds.world.player).eye;
    const int32_t unit = ds.level.header->unit;
    int column = lunx_ds_print(PLACE_ROW, 0, "At");
    for (int a = 0; a < 3; ++a) {
        const lunx_vec axis = lunx_upright(&ds.level, a == 0, a == 1, a == 2);
        column = lunx_ds_print_number(PLACE_ROW, column + 1, (int32_t)lunx_inner(eye, axis) / unit);
    }
    lunx_ds_print_number(PLACE_ROW, column + 1, (ds.world.player.yaw & 0xFFFF) * 360 / 0x10000);
    lunx_ds_print_number(COUNT_ROW, lunx_ds_print(COUNT_ROW, 0, "Picked up "), pickups);
}

int main(void) {
    lunx_ds_start();
    const char* fault = begin();
    if (fault != NULL) {
        say(fault);
        return 1;
    }
    say("Press any key");
    lunx_ds_print(HELP_ROW, 0, "Pad: walk    L R: step aside");
    lunx_ds_print(HELP_ROW + 2, 0, "A: jump      B: shoot");
    lunx_ds_print(HELP_ROW + 4, 0, "B and pad: look up or down");
    lunx_ds_print(HELP_ROW + 6, 0, "Select: fly  Start: begin again");
    /* Time stands still until a key is pressed, so the first picture is always the same. */
    for (uint32_t awake = 0;; awake |= ds.held) {
        if (awake)
            play();
        print_status();
        lunx_show(&ds.world, ds.bindings, &ds.view);
        lunx_ds_next_frame(&ds);
    }
}
