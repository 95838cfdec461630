/* lunx_parts.h: what the numbers in a file's lunx_part records mean. levelc works them out from the rules of the
 * level's game, so the runtime knows no class and no flag of any game. */
#ifndef LUNX_PARTS_H
#define LUNX_PARTS_H

/* NOLINTBEGIN(modernize-*, performance-enum-size): C */

/* Roles. Those from LUNX_DOOR to LUNX_ROTOR move. */
enum {
    LUNX_BYSTANDER, /* the game's own business */
    LUNX_DOOR,
    LUNX_BUTTON,
    LUNX_LIFT,
    LUNX_TRAIN,
    LUNX_ROTOR,
    LUNX_WALL,
    LUNX_RELAY, /* a trigger that is touched, or one that is fired by name */
    LUNX_TELEPORTER,
    LUNX_SPRING,
    LUNX_HAZARD,
    LUNX_WAY_OUT,
    LUNX_SENSOR, /* any other trigger */
    LUNX_PICKUP,
    LUNX_SEQUENCE, /* fires names one after another */
    LUNX_ROLE_COUNT
};

/* Traits. */
enum {
    LUNX_SILVER_KEY = 0x1, /* a door needs it, or a pickup is it */
    LUNX_GOLD_KEY = 0x2,
    LUNX_BY_TOUCH = 0x4, /* what sets it off, besides being fired */
    LUNX_BY_SHOT = 0x8,
    LUNX_BY_HAND = 0x10,
    LUNX_TOGGLES = 0x20,       /* firing also sends it back, or stops it */
    LUNX_STARTS_ON = 0x40,     /* it is fired as the level begins */
    LUNX_STARTS_AT_END = 0x80, /* at its last waypoint */
    LUNX_EASY = 0x100,         /* the games that it is left out of */
    LUNX_NORMAL = 0x200,
    LUNX_HARD = 0x400,
    LUNX_DEATHMATCH = 0x800,
    LUNX_ABSENT = 0x1000,            /* from all of them */
    LUNX_STARTS_OFF = 0x2000,        /* its brushes are not there until it is fired */
    LUNX_SWITCHED = 0x4000,          /* firing only takes its brushes away and brings them back */
    LUNX_ONCE = 0x8000,              /* a spring throws once, and a lift can be fired once */
    LUNX_GATED = 0x10000,            /* a teleporter works only for a moment after it has been fired */
    LUNX_YIELDS = 0x20000,           /* it turns back rather than crush the player */
    LUNX_STEADFAST = 0x40000,        /* a door answers only when it rests shut, or rests and toggles */
    LUNX_FIRES_ON_ARRIVAL = 0x80000, /* a door fires at both ends of its way, and not as it sets out */
    LUNX_SWINGS_AWAY = 0x100000,     /* from the player */
    LUNX_LOW_TRIGGER = 0x200000,     /* a lift feels the player only at the bottom */
    LUNX_DROPS = 0x400000,           /* to the floor, as the level begins */
    LUNX_DRIFTS = 0x800000,          /* a spring adds to the player's own movement */
    LUNX_SILENT = 0x1000000,         /* its `message` is not shown */
    LUNX_HINTS_ONCE = 0x2000000,     /* a door falls silent once it has opened */
    LUNX_PLAYER_START = 0x4000000
};

/* NOLINTEND(modernize-*, performance-enum-size) */

#endif
