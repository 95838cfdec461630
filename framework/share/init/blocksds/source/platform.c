/* The DS with BlocksDS: levels from NitroFS, sound from Maxmod, and the touch screen. */
#include "platform.h"

#include "soundbank.h" /* made from audio/ */

#include <dirent.h>
#include <errno.h>
#include <filesystem.h>
#include <maxmod9.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const mm_word effects[] = {[PICKUP_SOUND] = SFX_PICKUP};
static const char extension[] = ".lunx";

static bool has_files, has_sound;
static void *level_bytes, *level_state;
static touchPosition stylus;
static drag dragged;

void start_platform(void) {
    videoSetMode(MODE_0_3D);
    glInit();
    glViewport(0, 0, SCREEN_WIDTH - 1, SCREEN_HEIGHT - 1);
    glClearColor(0, 0, 0, 31);
    glClearDepth(GL_MAX_DEPTH);
    timerStart(0, ClockDivider_1024, 0, NULL);
    /* libnds begins with bank C on the lower screen, as consoleDemoInit has it, but textures need all four. */
    vramSetPrimaryBanks(VRAM_A_LCD, VRAM_B_LCD, VRAM_C_LCD, VRAM_D_LCD);
    lunx_ds_start_text();

    has_files = nitroFSInit(NULL);
    has_sound = has_files && mmInitDefault("nitro:/soundbank.bin");
    for (size_t i = 0; has_sound && i < sizeof effects / sizeof *effects; ++i)
        mmLoadEffect(effects[i]);
}

/* ---- Levels ---- */

static FILE* open_level(const char* name) {
    static char path[sizeof "nitro:/" + LONGEST_NAME + sizeof extension];
    snprintf(path, sizeof path, "nitro:/%s%s", name, extension);
    return fopen(path, "rb");
}

/* If the card itself fails, the answer is yes, so that load_level can say what is wrong. */
int has_level(const char* name) {
    FILE* file = open_level(name);
    if (file == NULL)
        return !has_files || errno != ENOENT;
    fclose(file);
    return 1;
}

const char* any_level(void) {
    static char name[LONGEST_NAME + 1];
    DIR* folder = opendir("nitro:/");
    if (folder == NULL)
        return NULL;
    name[0] = 0;
    for (const struct dirent* entry; name[0] == 0 && (entry = readdir(folder)) != NULL;) {
        const char* dot = strrchr(entry->d_name, '.');
        if (dot != NULL && strcmp(dot, extension) == 0)
            snprintf(name, sizeof name, "%.*s", (int)(dot - entry->d_name), entry->d_name);
    }
    closedir(folder);
    return name[0] != 0 ? name : NULL;
}

static const char* read_level(lunx_ds* ds, FILE* file) {
    static const char unreadable[] = "The level cannot be read from the card.";
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size <= 0 || fseek(file, 0, SEEK_SET) != 0)
        return unreadable;
    level_bytes = malloc((size_t)size);
    if (level_bytes == NULL)
        return "The level is too large for the memory that is left.";
    if (fread(level_bytes, 1, (size_t)size, file) != (size_t)size)
        return unreadable;
    return lunx_ds_open(ds, level_bytes, (size_t)size);
}

static void show_frame(void) {
    glFlush(GL_WBUFFERING);
    swiWaitForVBlank();
}

const char* load_level(lunx_ds* ds, const char* name) {
    show_frame(); /* an empty one, or the last picture would be drawn with the new textures */
    free(level_bytes);
    free(level_state);
    level_bytes = level_state = NULL;

    if (!has_files)
        return "The ROM's files cannot be read. A flashcart needs its DLDI driver, and a loader that passes argv.";
    FILE* file = open_level(name);
    if (file == NULL)
        return errno == ENOENT ? "There is no such map in maps/." : "The level cannot be opened on the card.";
    const char* fault = read_level(ds, file);
    fclose(file);
    if (fault != NULL)
        return fault;
    level_state = malloc(lunx_ds_memory_needed(ds));
    return lunx_ds_begin(ds, level_state, LUNX_NORMAL);
}

/* ---- Each frame ---- */

static void follow_stylus(void) {
    dragged = (drag){0, 0};
    if (!(keysHeld() & KEY_TOUCH))
        return;
    const touchPosition before = stylus;
    touchRead(&stylus);
    if (!(keysDown() & KEY_TOUCH))
        dragged = (drag){stylus.px - before.px, stylus.py - before.py};
}

void next_frame(lunx_ds* ds) {
    show_frame();
    scanKeys();
    follow_stylus();
    lunx_ds_take_input(ds, keysHeld()); /* with KEY_X and KEY_Y too */
}

drag last_drag(void) { return dragged; }

void play_sound(sound which) {
    if (has_sound)
        mmEffect(effects[which]);
}
