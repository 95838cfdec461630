/* The DS game. lunx/ has the rules of walking, doors and lifts; what coins, exits and harm mean is up to this file. */
#include "lunx_ds.h"

enum { WALKING_SPEED = 240, MESSAGE_TIME = 3 * LUNX_ONE };
enum { TITLE_ROW = 1, COINS_ROW = 3, MESSAGE_ROW = 9, MESSAGE_ROWS = 6, HELP_ROW = 20 };

static const char first_level[] = "yard";

/* cartridge.S lists every map in maps/, and then a NULL name. */
extern const struct packed_level {
    const char* name;
    const void* bytes;
    size_t size;
} levels[];
extern char free_memory[];

static lunx_ds ds;
static int32_t coins, message_time;

static void say(const char* text) {
    lunx_ds_print_rows(MESSAGE_ROW, MESSAGE_ROWS, text);
    message_time = MESSAGE_TIME;
}

static void enter(const struct packed_level* level) {
    const char* fault = lunx_ds_load(&ds, level->bytes, level->size, free_memory, LUNX_NORMAL);
    say(fault);
    while (fault != NULL)
        lunx_ds_next_frame(&ds);
    lunx_ds_print_rows(TITLE_ROW, 1, lunx_title(&ds.level));
}

static int go_to(const char* name) {
    for (const struct packed_level* level = levels; level->name != NULL; ++level) {
        if (lunx_is_same(level->name, name)) {
            enter(level);
            return 1;
        }
    }
    say("There is no map of that name");
    return 0;
}

static void hear(lunx_event event) {
    switch (event.kind) {
        case LUNX_PICKED_UP: /* levelc.yaml puts a coin's `worth` in its first parameter */
            if (lunx_is_a(&ds.level, event.entity, "item_coin"))
                coins += (int32_t)ds.level.entities[event.entity].params[0];
            break;
        case LUNX_EXITED:
            go_to(lunx_value(&ds.level, event.entity, "map"));
            break;
        case LUNX_MESSAGE:
            say(lunx_value(&ds.level, event.entity, "message"));
            break;
        case LUNX_LOCKED:
            say("You need a key");
            break;
        case LUNX_HURT:
            say("Ouch! Back to the start");
            lunx_respawn(&ds.world);
            break;
        default:
            break;
    }
}

static void play(void) {
    const lunx_intent intent = lunx_ds_intent(ds.held, WALKING_SPEED);
    if (ds.pressed & LUNX_DS_B)
        lunx_shoot(&ds.world);
    lunx_play(&ds.world, &intent, ds.frame_time);
    for (lunx_event event; lunx_next_event(&ds.world, &event);)
        hear(event);
    message_time -= ds.frame_time;
    if (message_time < 0)
        say(NULL);
}

int main(void) {
    lunx_ds_start();
    if (!go_to(first_level))
        enter(&levels[0]);
    lunx_ds_print(HELP_ROW, 0, "Pad, L, R: walk   A: jump");
    for (int paused = 0;; paused ^= (ds.pressed & LUNX_DS_START) != 0) {
        if (!paused)
            play();
        lunx_ds_print_number(COINS_ROW, lunx_ds_print(COINS_ROW, 0, "Coins: "), coins);
        lunx_ds_print(HELP_ROW + 2, 0, paused ? "Paused" : "Start: pause");
        lunx_show(&ds.world, ds.bindings, &ds.view);
        lunx_ds_next_frame(&ds);
    }
}
