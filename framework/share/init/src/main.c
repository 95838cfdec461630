/* The DS game. lunx/ has the rules of walking, doors and lifts; what coins, exits and harm mean is up to this file. */
#include "platform.h"

enum { WALKING_SPEED = 240, MESSAGE_TIME = 3 * LUNX_ONE };
enum { TURN_FOR_A_PIXEL = 96 }; /* of a drag on the touch screen, in 65536ths of a turn */
enum { TITLE_ROW = 1, COINS_ROW = 3, MESSAGE_ROW = 9, MESSAGE_ROWS = 6, HELP_ROW = 20 };

static const char first_level[] = "yard";

static lunx_ds ds;
static int32_t coins, message_time;

static void say(const char* text) {
    lunx_ds_print_rows(MESSAGE_ROW, MESSAGE_ROWS, text);
    message_time = MESSAGE_TIME;
}

static const char* start_of_game(void) { return has_level(first_level) || !any_level() ? first_level : any_level(); }

/* The name may be part of the level that is about to be replaced. */
static void keep_name(char kept[LONGEST_NAME + 1], const char* name) {
    int length = 0;
    for (; length < LONGEST_NAME && name[length] != 0; ++length)
        kept[length] = name[length];
    kept[length] = 0;
}

/* Returns once a level has begun. If one cannot be loaded, the player is told why, and chooses what to try next. */
static void enter(const char* name) {
    static char wanted[LONGEST_NAME + 1];
    keep_name(wanted, name);
    for (const char* fault; (fault = load_level(&ds, wanted)) != NULL;) {
        lunx_ds_print(TITLE_ROW, 0, wanted);
        lunx_ds_print_rows(HELP_ROW, 3, "A: try again   B: first level");
        say(fault);
        do
            next_frame(&ds);
        while (!(ds.pressed & (LUNX_DS_A | LUNX_DS_B)));
        if (ds.pressed & LUNX_DS_B)
            keep_name(wanted, start_of_game());
    }
    lunx_ds_print_rows(TITLE_ROW, 1, lunx_title(&ds.level));
    lunx_ds_print(HELP_ROW, 0, "Pad, L, R: walk   A: jump");
    say(NULL);
}

static void go_to(const char* name) {
    if (name != NULL && has_level(name))
        enter(name);
    else
        say("There is no map of that name");
}

static void hear(lunx_event event) {
    switch (event.kind) {
        case LUNX_PICKED_UP: /* levelc.yaml puts a coin's `worth` in its first parameter */
            play_sound(PICKUP_SOUND);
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

/* An intent has rates, so a drag is spread over the time that it took. */
static int32_t turn_rate(int pixels) {
    return ds.frame_time > 0 ? pixels * TURN_FOR_A_PIXEL * LUNX_ONE / ds.frame_time : 0;
}

static void play(void) {
    lunx_intent intent = lunx_ds_intent(ds.held, WALKING_SPEED);
    intent.turn -= turn_rate(last_drag().right);
    intent.tilt += turn_rate(last_drag().down);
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
    start_platform();
    enter(start_of_game());
    for (int paused = 0;; paused ^= (ds.pressed & LUNX_DS_START) != 0) {
        if (!paused)
            play();
        lunx_ds_print_number(COINS_ROW, lunx_ds_print(COINS_ROW, 0, "Coins: "), coins);
        lunx_ds_print(HELP_ROW + 2, 0, paused ? "Paused" : "Start: pause");
        lunx_show(&ds.world, ds.bindings, &ds.view);
        next_frame(&ds);
    }
}
