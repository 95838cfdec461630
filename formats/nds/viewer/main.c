/* Shows the level that levelc appends to this program. */
#include <stdint.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses, performance-no-int-to-ptr): a type, and a hardware address */
#define REGISTER(type, offset) (*(volatile type*)(0x04000000 + (offset)))
#define DISPCNT REGISTER(uint32_t, 0x000)
#define VCOUNT REGISTER(uint16_t, 0x006)
#define DISP3DCNT REGISTER(uint16_t, 0x060)
#define DMA0_SOURCE REGISTER(uint32_t, 0x0B0)
#define DMA0_TARGET REGISTER(uint32_t, 0x0B4)
#define DMA0_CONTROL REGISTER(uint32_t, 0x0B8)
#define KEYINPUT REGISTER(uint16_t, 0x130)
#define POWCNT1 REGISTER(uint32_t, 0x304)
#define CLEAR_COLOR REGISTER(uint32_t, 0x350)
#define CLEAR_DEPTH REGISTER(uint16_t, 0x354)
#define LOWER_DISPCNT REGISTER(uint32_t, 0x1000)
#define LOWER_BACKDROP (*(volatile uint16_t*)0x05000400)

static void send_by_dma(const uint32_t* list) {
    DMA0_SOURCE = (uint32_t)(list + 1);
    DMA0_TARGET = 0x04000400;
    DMA0_CONTROL = 0xBC400000 | list[0];
    while (DMA0_CONTROL >> 31) {
    }
}
#define LUNX_CALL_LIST(list) send_by_dma(list)

#include "formats/nds/viewer/player.h"
#include "formats/nds/viewer/start.h"

enum { SWAP_BUFFERS = 0x50, WITH_W_BUFFER = 2, VIEWPORT = 0x60, VISIBLE_LINES = 192 };
enum { BLACK = 0, RED = 31, FREE_MEMORY_END = 0x023E0000 };

extern const struct {
    struct viewer_start start;
    lunx_header level;
} appended;

static void start_video(void) {
    POWCNT1 = 0x820F;     /* everything on, 3D on the upper screen */
    DISPCNT = 0x00010108; /* background 0 shows the 3D picture */
    LOWER_DISPCNT = 0x00010000;
    LOWER_BACKDROP = BLACK;
    DISP3DCNT = 9; /* textures and blending */
    CLEAR_COLOR = 0x3F1F0000;
    CLEAR_DEPTH = 0x7FFF;
    LUNX_COMMAND(VIEWPORT, 0xBFFF0000);
}

static void show_frame(void) {
    LUNX_COMMAND(SWAP_BUFFERS, WITH_W_BUFFER);
    while (VCOUNT == VISIBLE_LINES) {
    }
    while (VCOUNT != VISIBLE_LINES) {
    }
}

static struct player first_player(const lunx_level* level) {
    const struct viewer_start* start = &appended.start;
    return start->is_set ? player_flying_at(level, start->eye, start->yaw, start->pitch) : player_at_start(level);
}

static void run(const lunx_level* level, const lunx_binding* bindings, lunx_placement* placements) {
    static lunx_view view;
    struct player player = first_player(level);
    /* Nothing moves until a key is pressed, so the first picture is the level as it was built. */
    for (unsigned keys = 0, awake = 0;;) {
        const unsigned held_before = keys;
        keys = ~KEYINPUT & 0x3FFU;
        awake |= keys;
        if (keys & KEY_START)
            player = first_player(level);
        if (keys & ~held_before & KEY_SELECT)
            player.flies = !player.flies;
        if (awake) {
            open_doors(level, &player, placements);
            move_player(level, placements, &player, keys);
        }
        const lunx_camera camera = lunx_look(level, player_eye(level, &player), player.yaw, player.pitch);
        lunx_draw(level, &camera, bindings, awake ? placements : NULL, &view);
        show_frame();
    }
}

int main(void) {
    lunx_level level;
    start_video();
    if (lunx_open(&level, &appended.level, appended.level.size) == LUNX_OK) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the free memory after the level */
        lunx_binding* bindings = (lunx_binding*)((uintptr_t)&appended.level + appended.level.size);
        lunx_placement* placements = (lunx_placement*)(bindings + lunx_count(&level, LUNX_TEXTURES));
        const uint32_t models = lunx_count(&level, LUNX_MODELS);
        if ((uintptr_t)(placements + models) <= FREE_MEMORY_END && lunx_upload_textures(&level, bindings, 0, 0)) {
            for (uint32_t i = 0; i < models; ++i)
                placements[i] = (lunx_placement){{{0, 0, 0}}, 0};
            run(&level, bindings, placements);
        }
    }
    LOWER_BACKDROP = RED;
    return 1;
}
