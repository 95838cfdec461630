/* lunx_ds.h: just enough of a Nintendo DS to play levels on it without an SDK: the screens, the keys, a clock and text.
 * Include it before the other lunx headers, and link the boot.s of `levelc --init`.
 * A game on libnds can do without it. It may also use all but lunx_ds_start, lunx_ds_load and lunx_ds_next_frame, if
 * it defines LUNX_CALL_LIST as glCallList first. */
#ifndef LUNX_DS_H
#define LUNX_DS_H

#include <stdint.h>

/* NOLINTBEGIN(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses): C */

#define LUNX_DS_REGISTER(type, offset) (*(volatile type*)(0x04000000 + (offset)))

/* The keys that are down; it is used once a frame. Define it first to play recorded ones. */
#ifndef LUNX_DS_KEYS
#define LUNX_DS_KEYS() (~LUNX_DS_REGISTER(uint16_t, 0x130) & 0x3FFU)
#endif

/* Until an interrupt is requested. It is in boot.s, which leaves them masked, so that none needs a handler. */
void lunx_ds_sleep(void);

/* By DMA. The start-up code has the data cache write through, so there is nothing to flush. */
static inline void lunx_ds_send_list(const uint32_t* list) {
    enum { SOURCE = 0xB0, TARGET = 0xB4, CONTROL = 0xB8 };
    LUNX_DS_REGISTER(uint32_t, SOURCE) = (uint32_t)(uintptr_t)(list + 1);
    LUNX_DS_REGISTER(uint32_t, TARGET) = 0x04000400;
    LUNX_DS_REGISTER(uint32_t, CONTROL) = 0xBC400000 | list[0];
    while (LUNX_DS_REGISTER(uint32_t, CONTROL) >> 31) {
    }
}
#ifndef LUNX_CALL_LIST
#define LUNX_CALL_LIST(list) lunx_ds_send_list(list)
#endif

#include "lunx_play.h"

/* ---- Text on the lower screen ---- */

enum { LUNX_DS_COLUMNS = 32, LUNX_DS_ROWS = 24 };

#define LUNX_DS_TILES ((volatile uint32_t*)0x06200000)
#define LUNX_DS_TILE_MAP ((volatile uint16_t*)0x06201000)

/* ASCII from space to underscore, a tile each. A glyph's bytes are its seven rows of five dots, from the top. */
static inline void lunx_ds_load_font_(void) {
    static const uint64_t glyphs[64] = {
        0x00000000000000, 0x04040404040004, 0x0A0A0000000000, 0x0A0A1F0A1F0A0A, 0x040F140E051E04, 0x18190204081303,
        0x0C12120C15120D, 0x04040000000000, 0x02040808080402, 0x08040202020408, 0x00150E1F0E1500, 0x0004041F040400,
        0x00000000000408, 0x0000000E000000, 0x00000000000004, 0x01020204080810, 0x0E11131519110E, 0x040C040404040E,
        0x0E11010608101F, 0x1E01010E01011E, 0x1212121F020202, 0x1F101E0101110E, 0x0E10101E11110E, 0x1F010202040404,
        0x0E11110E11110E, 0x0E11110F01010E, 0x00000400000400, 0x00000400000408, 0x02040810080402, 0x00001F001F0000,
        0x08040201020408, 0x0E110106040004, 0x0E11171517100F, 0x0E11111F111111, 0x1E11111E11111E, 0x0F10101010100F,
        0x1E11111111111E, 0x1F10101E10101F, 0x1F10101E101010, 0x0F10101311110E, 0x1111111F111111, 0x0E04040404040E,
        0x0101010101110E, 0x11121418141211, 0x1010101010101F, 0x111B1515111111, 0x11191915131311, 0x0E11111111110E,
        0x1E11111E101010, 0x0E11111115120D, 0x1E11111E121111, 0x0F10100E01011E, 0x1F040404040404, 0x1111111111110E,
        0x1111110A0A0404, 0x11111115151B11, 0x11110A040A1111, 0x11110A04040404, 0x1F01020408101F, 0x0E08080808080E,
        0x10080804020201, 0x0E02020202020E, 0x040A1100000000, 0x0000000000001F};
    for (int glyph = 0; glyph < 64; ++glyph) {
        for (int line = 0; line < 8; ++line) {
            const uint32_t dots = (uint32_t)(glyphs[glyph] << 8 >> (56 - 8 * line));
            uint32_t pixels = 0; /* four bits each, the leftmost lowest */
            for (int dot = 0; dot < 5; ++dot)
                pixels = (pixels | (dots >> dot & 1)) << 4;
            LUNX_DS_TILES[8 * glyph + line] = pixels;
        }
    }
}

static inline void lunx_ds_put_(int row, int column, char letter) {
    const int upper = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
    const int glyph = (upper >= ' ' && upper <= '_' ? upper : '?') - ' ';
    if (row >= 0 && row < LUNX_DS_ROWS && column >= 0 && column < LUNX_DS_COLUMNS)
        LUNX_DS_TILE_MAP[row * LUNX_DS_COLUMNS + column] = (uint16_t)glyph;
}

/* Writes from a column on, blanks the rest of the row, and returns the column after the text. */
static inline int lunx_ds_print(int row, int column, const char* text) {
    for (; *text != 0 && column < LUNX_DS_COLUMNS; ++text)
        lunx_ds_put_(row, column++, *text);
    for (int blank = column; blank < LUNX_DS_COLUMNS; ++blank)
        lunx_ds_put_(row, blank, ' ');
    return column;
}

static inline int lunx_ds_print_number(int row, int column, int32_t number) {
    char text[12], *start = &text[11];
    uint32_t left = number < 0 ? 0 - (uint32_t)number : (uint32_t)number;
    *start = 0;
    do
        *--start = (char)('0' + left % 10);
    while ((left /= 10) != 0);
    if (number < 0)
        *--start = '-';
    return lunx_ds_print(row, column, start);
}

/* Fills so many rows with a text, broken at spaces and at the `\n` that maps have for a new line. NULL blanks them. */
static inline void lunx_ds_print_rows(int row, int rows, const char* text) {
    text = text != NULL ? text : "";
    for (; rows > 0; --rows, ++row) {
        int length = 0, space = 0;
        for (; text[length] != 0 && !(text[length] == '\\' && text[length + 1] == 'n'); ++length) {
            space = text[length] == ' ' ? length : space;
            if (length == LUNX_DS_COLUMNS) {
                length = space > 0 ? space : length;
                break;
            }
        }
        for (int column = 0; column < LUNX_DS_COLUMNS; ++column)
            lunx_ds_put_(row, column, (char)(column < length ? text[column] : ' '));
        text += length;
        text += text[0] == ' ' ? 1 : text[0] == '\\' && text[1] == 'n' ? 2 : 0;
    }
}

/* Takes the lower screen's first background, and bank H, which no texture can use. */
static inline void lunx_ds_start_text(void) {
    enum { BANK_H = 0x248, LOWER_DISPCNT = 0x1000, LOWER_BG0 = 0x1008, LOWER_SCROLL = 0x1010 };
    volatile uint16_t* lower_palette = (volatile uint16_t*)0x05000400;
    LUNX_DS_REGISTER(uint8_t, BANK_H) = 0x81;
    LUNX_DS_REGISTER(uint32_t, LOWER_DISPCNT) = 0x00010100;
    LUNX_DS_REGISTER(uint16_t, LOWER_BG0) = 0x0200; /* its map is 4 KiB in, after the font */
    LUNX_DS_REGISTER(uint32_t, LOWER_SCROLL) = 0;
    lower_palette[0] = 0;
    lower_palette[1] = 0x7FFF;
    lunx_ds_load_font_();
    lunx_ds_print_rows(0, LUNX_DS_ROWS, NULL);
}

/* ---- Starting ---- */

/* A loader may have left the screens dimmed, or matrices on the stacks. */
static inline void lunx_ds_undo_loader_(void) {
    enum { BRIGHTNESS = 0x6C, LOWER_BRIGHTNESS = 0x106C, GXSTAT = 0x600, MTX_MODE = 0x10, MTX_POP = 0x12 };
    const uint32_t pushed = LUNX_DS_REGISTER(uint32_t, GXSTAT) >> 8 & 31;
    LUNX_DS_REGISTER(uint16_t, BRIGHTNESS) = 0;
    LUNX_DS_REGISTER(uint16_t, LOWER_BRIGHTNESS) = 0;
    LUNX_DS_REGISTER(uint32_t, GXSTAT) = 0x8000; /* clears a stack error, and empties the projection's stack */
    LUNX_COMMAND(MTX_MODE, 2);
    LUNX_COMMAND(MTX_POP, pushed);
}

/* The level goes on the upper screen, and text on the lower. */
static inline void lunx_ds_start(void) {
    enum { DISPCNT = 0, TIMER0 = 0x102, POWCNT1 = 0x304, CLEAR_DEPTH = 0x354, VIEWPORT = 0x60 };
    enum { DISPSTAT = 4, IME = 0x208, IE = 0x210 };
    LUNX_DS_REGISTER(uint32_t, POWCNT1) = 0x820F;     /* everything on */
    LUNX_DS_REGISTER(uint32_t, DISPCNT) = 0x00010108; /* background 0 shows the 3D picture */
    LUNX_DS_REGISTER(uint16_t, CLEAR_DEPTH) = 0x7FFF;
    LUNX_DS_REGISTER(uint16_t, TIMER0) = 0x83; /* runs at 32,728 Hz */
    LUNX_DS_REGISTER(uint16_t, DISPSTAT) = 8;  /* the vertical blank, and nothing else, ends a sleep */
    LUNX_DS_REGISTER(uint32_t, IE) = 1;
    LUNX_DS_REGISTER(uint32_t, IME) = 1;
    lunx_ds_undo_loader_();
    LUNX_COMMAND(VIEWPORT, 0xBFFF0000);
    lunx_ds_start_text();
}

/* ---- A level in play ---- */

/* The bits of the key register. X, Y and the touch screen are the other processor's. */
enum {
    LUNX_DS_A = 1,
    LUNX_DS_B = 2,
    LUNX_DS_SELECT = 4,
    LUNX_DS_START = 8,
    LUNX_DS_RIGHT = 16,
    LUNX_DS_LEFT = 32,
    LUNX_DS_UP = 64,
    LUNX_DS_DOWN = 128,
    LUNX_DS_R = 256,
    LUNX_DS_L = 512
};

/* Too large for the stack: make it static. */
typedef struct lunx_ds {
    lunx_level level;
    lunx_world world;
    lunx_binding* bindings;
    uint32_t held, pressed; /* keys that are down, and those of them that were not in the frame before */
    int32_t frame_time;     /* how long that frame took, with LUNX_ONE to a second */
    uint16_t ticks_;
    lunx_view view;
} lunx_ds;

/* Like lunx_ds_begin and lunx_ds_load, it returns what went wrong, or NULL. */
static inline const char* lunx_ds_open(lunx_ds* ds, const void* bytes, size_t size) {
    return lunx_open(&ds->level, bytes, size) == LUNX_OK ? NULL : "The level is damaged, or too new.";
}

static inline size_t lunx_ds_memory_needed(const lunx_ds* ds) {
    return lunx_count(&ds->level, LUNX_TEXTURES) * sizeof(lunx_binding) + lunx_memory_needed(&ds->level);
}

/* Uploads the textures of the level that was opened, and begins it. Its state goes into `memory`, which has
 * lunx_ds_memory_needed bytes, or is NULL if those could not be had. */
static inline const char* lunx_ds_begin(lunx_ds* ds, void* memory, int32_t mode) {
    enum { DISP3DCNT = 0x60, CLEAR_COLOR = 0x350 };
    if (memory == NULL)
        return "There is no memory left to play the level.";
    ds->bindings = (lunx_binding*)memory;
    if (!lunx_upload_textures(&ds->level, ds->bindings, 0, 0))
        return "The level's textures do not fit.";
    LUNX_DS_REGISTER(uint16_t, DISP3DCNT) = 9; /* textures and blending */
    LUNX_DS_REGISTER(uint32_t, CLEAR_COLOR) = 0x3F1F0000;
    lunx_start_fog(&ds->level);
    lunx_begin(&ds->world, &ds->level, ds->bindings + lunx_count(&ds->level, LUNX_TEXTURES), mode);
    return NULL;
}

/* Opens a level and begins it, with its state at `free_memory`, the first byte that the program does not use. */
static inline const char* lunx_ds_load(lunx_ds* ds, const void* bytes, size_t size, void* free_memory, int32_t mode) {
    enum { MEMORY_END = 0x023FF000 };
    const char* fault = lunx_ds_open(ds, bytes, size);
    if (fault != NULL)
        return fault;
    const int fits = (uintptr_t)free_memory + lunx_ds_memory_needed(ds) <= MEMORY_END;
    return lunx_ds_begin(ds, fits ? free_memory : NULL, mode);
}

/* Notes the keys that are down, and the time since it was last called. Timer 0 must run at 32,728 Hz. */
static inline void lunx_ds_take_input(lunx_ds* ds, uint32_t held) {
    enum { TIMER0 = 0x100, TICKS = 8 }; /* so many ticks to a 4096th of a second */
    ds->frame_time = (uint16_t)(LUNX_DS_REGISTER(uint16_t, TIMER0) - ds->ticks_) / TICKS;
    ds->ticks_ = (uint16_t)(ds->ticks_ + ds->frame_time * TICKS);
    ds->pressed = held & ~ds->held;
    ds->held = held;
}

/* Shows what has been sent when the screen is next drawn, and then reads the clock and the keys. */
static inline void lunx_ds_next_frame(lunx_ds* ds) {
    enum { IF = 0x214, VBLANK = 1, SWAP_BUFFERS = 0x50, WITH_W_BUFFER = 2 };
    LUNX_COMMAND(SWAP_BUFFERS, WITH_W_BUFFER);
    LUNX_DS_REGISTER(uint32_t, IF) = VBLANK; /* forgets earlier ones */
    while (!(LUNX_DS_REGISTER(uint32_t, IF) & VBLANK))
        lunx_ds_sleep();
    lunx_ds_take_input(ds, LUNX_DS_KEYS());
}

static inline int32_t lunx_ds_axis_(uint32_t keys, uint32_t positive, uint32_t negative) {
    return ((keys & positive) != 0) - ((keys & negative) != 0);
}

/* The pad walks and turns, L and R step aside, A jumps, and B with the pad looks up and down. Quake's `speed` is 320.
 */
static inline lunx_intent lunx_ds_intent(uint32_t keys, int32_t speed) {
    enum { TURN_SPEED = 24000 };
    const int32_t ahead = lunx_ds_axis_(keys, LUNX_DS_UP, LUNX_DS_DOWN), looks = (keys & LUNX_DS_B) != 0;
    const int32_t aside = lunx_ds_axis_(keys, LUNX_DS_R, LUNX_DS_L);
    const int32_t each = ahead != 0 && aside != 0 && !looks ? speed * 181 / 256 : speed; /* no faster on a slant */
    const lunx_intent intent = {looks ? 0 : ahead * each, aside * each,
                                TURN_SPEED * lunx_ds_axis_(keys, LUNX_DS_LEFT, LUNX_DS_RIGHT),
                                looks ? -ahead * TURN_SPEED : 0, (keys & LUNX_DS_A) != 0};
    return intent;
}

/* NOLINTEND(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses) */

#endif
