/* pictures LEVEL.lunx [X Y Z YAW]...: renders seeded views twice, once with every batch and once with those that
 * lunx_render sends, and fails if too many pixels show another surface. It decodes and draws the lists by itself.
 *
 * The views are 200 from a random walk, the 40 of 4,000 further ones from which the cells let most through, and those
 * given. In the reference, sky faces hide what is behind them. The level must have Z up, at a scale of 1. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t ignored;
static unsigned char sent[1 << 20]; /* by the word at which a list starts */
static uint32_t file[1 << 20];
#define LUNX_COMMAND(id, parameter) (ignored = (parameter))
#define LUNX_CALL_LIST(list) (sent[(list) - file] = 1)
#include "lunx.h"

enum { WIDTH = 256, HEIGHT = 192, WALKED = 200, TRIED = 4000, FULLEST = 40, MOST_GIVEN = 1000, SKY = -1 };
static const double most_on_average = 0.005, most_in_a_view = 0.03;

typedef struct point {
    double v[3];
} point;

typedef struct face {
    point corners[4];
    int count, surface, hides;
    const unsigned char* is_sent;
} face;

typedef struct view {
    lunx_vec eye;
    int32_t yaw, pitch;
    uint32_t words;
} view;

typedef struct picture {
    float nearness[WIDTH * HEIGHT];
    int surface[WIDTH * HEIGHT];
} picture;

static lunx_level level;
static face faces[1 << 18];
static int face_count;

/* [everything, or what is sent][all faces, or only those that hide what is behind them] */
static picture pictures[2][2];

/* ---- Decoding, as GBATEK describes the commands ---- */

static int signed_field(uint32_t word, int first, int bits) {
    return (int32_t)(word << (32 - first - bits)) >> (32 - bits);
}

/* Adds the face that the last of `count` vertices completes, if it does. */
static void add_face(const lunx_batch* batch, int shape, const point* vertices, int count) {
    static const int orders[5][4] = {{3, 2, 1}, {4, 3, 2, 1}, {3, 2, 1}, {4, 3, 1, 2}, {2, 3, 1}}; /* from the end */
    const int completes[4] = {count % 3 == 0, count % 4 == 0, count >= 3, count >= 4 && count % 2 == 0};
    const uint32_t parameters = level.textures[batch->texture].parameters, format = parameters >> 26 & 7;
    if (!completes[shape] || face_count == sizeof faces / sizeof *faces)
        return;
    face* f = &faces[face_count];
    f->count = 3 + shape % 2;
    for (int k = 0; k < f->count; ++k)
        f->corners[k] = vertices[count - orders[shape == 2 && count % 2 == 0 ? 4 : shape][k]];
    f->surface = (batch->attributes >> 24 & 63) == 0 ? SKY : face_count;
    f->hides = f->surface == SKY || ((batch->attributes >> 16 & 31) == 31 && format != 1 && !(parameters >> 29 & 1));
    f->is_sent = &sent[level.lists + batch->list - file];
    ++face_count;
}

static void decode(const lunx_batch* batch) {
    static point vertices[1 << 16];
    const uint32_t *word = level.lists + batch->list + 1, *end = word + word[-1];
    int at[3] = {0, 0, 0}, shape = 0, count = 0;
    while (word < end) {
        for (uint32_t ids = *word++; ids != 0; ids >>= 8) {
            const uint32_t id = ids & 0xFF, first = id != 0 ? *word++ : 0;
            if (id == 0x40) {
                shape = (int)(first & 3);
                count = 0;
            }
            if (id < 0x23 || id > 0x28)
                continue;
            for (int a = 0; a < 3 && (id == 0x24 || id == 0x28); ++a)
                at[a] = id == 0x24 ? signed_field(first, 10 * a, 10) * 64 : at[a] + signed_field(first, 10 * a, 10);
            if (id != 0x24 && id != 0x28) {
                at[id == 0x27 ? 1 : 0] = signed_field(first, 0, 16);
                at[id <= 0x25 ? 1 : 2] = signed_field(first, 16, 16);
            }
            if (id == 0x23)
                at[2] = signed_field(*word++, 0, 16);
            for (int a = 0; a < 3; ++a)
                vertices[count].v[a] =
                    (level.header->origin.v[a] + ldexp(at[a], (int)level.header->vertex_shift)) / 4096;
            add_face(batch, shape, vertices, ++count);
        }
    }
}

static void decode_all(lunx_range batches) {
    for (uint32_t i = 0; i < batches.count; ++i)
        decode(&level.batches[batches.first + i]);
}

/* ---- Drawing ---- */

/* Returns the corners in front of the near plane, as column, row and the inverse of the depth. */
static int project(const face* f, const lunx_camera* camera, point* on_screen) {
    const lunx_vec* axes[3] = {&camera->right, &camera->up, &camera->forward};
    const double near = 4, focal = WIDTH / 2.0 * camera->focal / 4096;
    point seen[4] = {{{0, 0, 0}}};
    int count = 0;
    for (int k = 0; k < f->count; ++k)
        for (int axis = 0; axis < 3; ++axis)
            for (int a = 0; a < 3; ++a)
                seen[k].v[axis] += (f->corners[k].v[a] - camera->eye.v[a] / 4096.0) * axes[axis]->v[a] / 4096;
    for (int k = 0; k < f->count; ++k) {
        const double *a = seen[k].v, *b = seen[(k + 1) % f->count].v;
        for (int crossing = 0; crossing < 2; ++crossing) {
            if (crossing ? (a[2] < near) == (b[2] < near) : a[2] < near)
                continue;
            const double t = crossing ? (near - a[2]) / (b[2] - a[2]) : 0, depth = a[2] + t * (b[2] - a[2]);
            on_screen[count++] = (point){{WIDTH / 2.0 + focal * (a[0] + t * (b[0] - a[0])) / depth,
                                          HEIGHT / 2.0 + focal * (a[1] + t * (b[1] - a[1])) / depth, 1 / depth}};
        }
    }
    return count;
}

static void fill_row(picture* target, int row, const double* left, const double* right, int surface) {
    const double slope = (right[1] - left[1]) / (right[0] - left[0]), end = fmin(right[0], WIDTH) - 0.5;
    for (int column = (int)ceil(fmin(fmax(left[0], 0), WIDTH) - 0.5); column < end; ++column) {
        const float nearness = (float)(left[1] + slope * (column + 0.5 - left[0]));
        if (nearness > target->nearness[row * WIDTH + column]) {
            target->nearness[row * WIDTH + column] = nearness;
            target->surface[row * WIDTH + column] = surface;
        }
    }
}

static void draw(const face* f, const lunx_camera* camera) {
    point p[8];
    const int count = project(f, camera, p);
    double area = 0, low = HEIGHT, high = 0;
    for (int k = 0; k < count; ++k) {
        area += p[k].v[0] * p[(k + 1) % count].v[1] - p[k].v[1] * p[(k + 1) % count].v[0];
        low = p[k].v[1] < low ? p[k].v[1] : low;
        high = p[k].v[1] > high ? p[k].v[1] : high;
    }
    for (int row = low > 0 ? (int)low : 0; area > 0 && row < HEIGHT && row < high; ++row) {
        double ends[2][2] = {{0, 0}, {0, 0}}; /* the column and the nearness, where edges run down and up */
        for (int k = 0; k < count; ++k) {
            const double *a = p[k].v, *b = p[(k + 1) % count].v, t = (row + 0.5 - a[1]) / (b[1] - a[1]);
            if ((a[1] <= row + 0.5) == (b[1] <= row + 0.5))
                continue;
            ends[b[1] > a[1]][0] = a[0] + t * (b[0] - a[0]);
            ends[b[1] > a[1]][1] = a[2] + t * (b[2] - a[2]);
        }
        for (int i = 0; i < 4 && ends[0][0] < ends[1][0] && ends[1][0] > 0 && ends[0][0] < WIDTH; ++i)
            if ((i / 2 == 0 || *f->is_sent) && (i % 2 == 0 || f->hides))
                fill_row(&pictures[i / 2][i % 2], row, ends[0], ends[1], f->surface);
    }
}

static lunx_camera render(const lunx_level* from, const view* v) {
    static lunx_binding bindings[1 << 16];
    static lunx_view culled;
    const lunx_camera camera = lunx_look(from, v->eye, v->yaw, v->pitch);
    memset(sent, 0, level.header->size / 4);
    lunx_render(from, &camera, bindings, NULL, 0, &culled);
    return camera;
}

/* The shares of the screen that lack their surface, and that show one where the sky should be. */
static void compare(const view* v, double* lost, double* behind_sky) {
    const lunx_camera camera = render(&level, v);
    for (int i = 0; i < 4; ++i) {
        memset(pictures[i / 2][i % 2].nearness, 0, sizeof pictures[0][0].nearness);
        memset(pictures[i / 2][i % 2].surface, SKY, sizeof pictures[0][0].surface);
    }
    for (int i = 0; i < face_count; ++i)
        draw(&faces[i], &camera);
    *lost = *behind_sky = 0;
    for (int at = 0; at < WIDTH * HEIGHT; ++at) {
        int is_lost = 0, is_extra = 0;
        for (int layer = 0; layer < 2; ++layer)
            if (pictures[0][layer].surface[at] != pictures[1][layer].surface[at])
                *(pictures[0][layer].surface[at] == SKY ? &is_extra : &is_lost) = 1;
        *lost += is_lost / (double)(WIDTH * HEIGHT);
        *behind_sky += is_extra / (double)(WIDTH * HEIGHT);
    }
}

/* ---- Views ---- */

static int32_t random_below(int32_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((state >> 33) % (uint32_t)limit);
}

/* The eye keeps far enough from walls for the corners of its near plane. */
static lunx_hit move_eye(lunx_vec eye, lunx_vec move) {
    lunx_box box = {eye, eye};
    for (int a = 0; a < 3; ++a) {
        box.min.v[a] -= 6 * LUNX_ONE;
        box.max.v[a] += 6 * LUNX_ONE;
    }
    return lunx_trace(&level, NULL, &box, move, LUNX_SOLID);
}

/* From a point entity in the open, a few times part of the way to a wall. Every other view is level. */
static view random_view(void) {
    const lunx_vec still = {{0, 0, 0}};
    const lunx_entity* start = NULL;
    for (int tries = 0; start == NULL || start->model != LUNX_NONE || move_eye(start->position, still).inside;
         ++tries) {
        start = &level.entities[random_below((int32_t)lunx_count(&level, LUNX_ENTITIES))];
        if (tries == 10000)
            exit(2);
    }
    view v = {start->position, random_below(65536), random_below(2) * (random_below(16384) - 8192), 0};
    for (int step = 0; step < 6; ++step) {
        lunx_vec move;
        for (int a = 0; a < 3; ++a)
            move.v[a] = (random_below(4096) - 2048) * LUNX_ONE;
        const lunx_hit hit = move_eye(v.eye, move);
        const int32_t tenths = hit.brush != LUNX_NONE ? 1 + random_below(9) : 0;
        for (int a = 0; a < 3; ++a)
            v.eye.v[a] += hit.moved.v[a] / 10 * tenths;
    }
    return v;
}

static int fullest_first(const void* a, const void* b) {
    return (int)((const view*)b)->words - (int)((const view*)a)->words;
}

/* Fills in TRIED views. */
static void find_fullest(view* views) {
    lunx_level without_zones = level;
    without_zones.table_counts[LUNX_ZONES] = 0;
    for (int i = 0; i < TRIED; ++i) {
        views[i] = random_view();
        render(&without_zones, &views[i]);
        for (uint32_t b = 0; b < lunx_count(&level, LUNX_BATCHES); ++b)
            views[i].words += sent[level.lists + level.batches[b].list - file] * level.lists[level.batches[b].list];
    }
    qsort(views, TRIED, sizeof *views, fullest_first);
}

int main(int count, char** arguments) {
    static view views[TRIED];
    FILE* input = count >= 2 && count / 4 <= MOST_GIVEN ? fopen(arguments[1], "rb") : NULL;
    if (input == NULL)
        return 2;
    const size_t size = fread(file, 1, sizeof file, input);
    if (fclose(input) != 0 || lunx_open(&level, file, size) != LUNX_OK)
        return 2;
    for (uint32_t i = 0; i < lunx_count(&level, LUNX_CELLS); ++i)
        decode_all(level.cells[i].batches);
    for (uint32_t i = 0; i < lunx_count(&level, LUNX_MODELS); ++i)
        decode_all(level.models[i].batches);

    int total = FULLEST;
    find_fullest(views);
    while (total < FULLEST + WALKED)
        views[total++] = random_view();
    for (int i = 2; i + 3 < count; i += 4, ++total) {
        views[total] = (view){.yaw = (int32_t)(strtod(arguments[i + 3], NULL) / 360 * 65536)};
        for (int a = 0; a < 3; ++a)
            views[total].eye.v[a] = (int32_t)(strtod(arguments[i + a], NULL) * LUNX_ONE);
    }

    double mean = 0, mean_behind_sky = 0, worst = 0;
    const view* worst_view = views;
    for (const view* v = views; v < views + total; ++v) {
        double lost = 0, behind_sky = 0;
        compare(v, &lost, &behind_sky);
        mean += lost / total;
        mean_behind_sky += behind_sky / total;
        worst_view = lost > worst ? v : worst_view;
        worst = fmax(worst, lost);
    }
    printf("%.3f%% of the pixels are lost on average, and %.2f%% at %d %d %d %d %d; %.3f%% show behind the sky\n",
           100 * mean, 100 * worst, worst_view->eye.v[0] / LUNX_ONE, worst_view->eye.v[1] / LUNX_ONE,
           worst_view->eye.v[2] / LUNX_ONE, worst_view->yaw * 360 / 65536, worst_view->pitch * 360 / 65536,
           100 * mean_behind_sky);
    return mean > most_on_average || worst > most_in_a_view;
}
