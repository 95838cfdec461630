/* Sending a level to the DS's video memory and its geometry engine. */
#ifndef LUNX_DRAWING_H
#define LUNX_DRAWING_H

#include "view.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses): C */

/* Define these first to reach the hardware another way: LUNX_CALL_LIST may be libnds's glCallList. */
#ifndef LUNX_MEMORY
#define LUNX_MEMORY(type, address) ((volatile type*)(uintptr_t)(address))
#endif
#ifndef LUNX_COMMAND
#define LUNX_COMMAND(id, parameter) (*LUNX_MEMORY(uint32_t, 0x04000400 + 4 * (id)) = (parameter))
#endif
#ifndef LUNX_CALL_LIST
#define LUNX_CALL_LIST(list) lunx_send_list(list)
#endif

/* libnds keeps its own account of video memory and of the texture in use. If <nds.h> came first, it is kept right. */
#if defined(LIBNDS_NDS_ARM9_VIDEOGL_H__) || defined(LUNX_LIBNDS)
#define LUNX_BANK_TAKEN_(address) glLockVRAMBank((uint16_t*)(uintptr_t)(address))
#define LUNX_TEXTURE_CHANGED_() glBindTexture(0, 0)
#else
#define LUNX_BANK_TAKEN_(address) ((void)0)
#define LUNX_TEXTURE_CHANGED_() ((void)0)
#endif

/* ---- Video memory and fog ---- */

/* Where a texture is in video memory. Fill these in yourself if another library owns the banks. */
typedef struct lunx_binding {
    uint32_t parameters;   /* TEXIMAGE_PARAM */
    uint32_t palette_base; /* PLTT_BASE */
} lunx_binding;

/* Writes a control value to each of the banks A to G that holds some of [from, to), in the processor's view. */
static inline void lunx_map_banks_(uint32_t from, uint32_t to, int for_drawing) {
    static const uint32_t ends[7] = {0x20000, 0x40000, 0x60000, 0x80000, 0x90000, 0x94000, 0x98000};
    static const uint8_t drawing[7] = {0x83, 0x8B, 0x93, 0x9B, 0x83, 0x93, 0x9B};
    for (uint32_t bank = 0, start = 0; bank < 7; start = ends[bank++]) {
        if (from >= to || from >= ends[bank] || to <= start)
            continue;
        *LUNX_MEMORY(uint8_t, 0x04000240 + bank) = for_drawing ? drawing[bank] : (uint8_t)0x80;
        LUNX_BANK_TAKEN_(0x06800000 + start);
    }
}

static inline void lunx_copy_to_banks_(uint32_t offset, const uint32_t* words, uint32_t count) {
    lunx_map_banks_(offset, offset + 4 * count, 0);
    for (uint32_t i = 0; i < count; ++i)
        *LUNX_MEMORY(uint32_t, 0x06800000 + offset + 4 * i) = words[i];
    lunx_map_banks_(offset, offset + 4 * count, 1);
}

/* Copies the texels to banks A to D and the palettes to E to G, from the given byte offsets on, and fills in one
 * binding for each texture. Banks that get nothing are left alone. Returns 0, having uploaded nothing, if an offset
 * is no multiple of 16 or leaves too little room. Compressed textures need a texel offset of 0. */
static inline int lunx_upload_textures(const lunx_level* level, lunx_binding* bindings, uint32_t texel_offset,
                                       uint32_t palette_offset) {
    const uint32_t texel_words = lunx_count(level, LUNX_TEXELS), palette_words = lunx_count(level, LUNX_PALETTES);
    if ((texel_offset | palette_offset) % 16 != 0 || texel_offset + 4 * (uint64_t)texel_words > LUNX_TEXTURE_MEMORY ||
        palette_offset + 4 * (uint64_t)palette_words > LUNX_PALETTE_MEMORY)
        return 0;
    for (uint32_t i = 0; i < lunx_count(level, LUNX_TEXTURES); ++i) {
        const lunx_texture* texture = &level->textures[i];
        const uint32_t format = texture->parameters >> 26 & 7;
        const int four_colors = format == 2, compressed = format == 5;
        bindings[i].parameters = texture->parameters | (texel_offset + 4 * texture->texels.first) / 8;
        bindings[i].palette_base = (palette_offset + 4 * texture->palette.first) >> (four_colors ? 3 : 4);
        if (bindings[i].palette_base > 0x1FFF || (compressed && texel_offset != 0))
            return 0;
    }
    lunx_copy_to_banks_(texel_offset, level->texels, texel_words);
    lunx_copy_to_banks_(LUNX_TEXTURE_MEMORY + palette_offset, level->palettes, palette_words);
    return 1;
}

/* Turns the level's fog on, and clears the screen to its colour; or turns fog off. Call it once for each level. */
static inline void lunx_start_fog(const lunx_level* level) {
    const uint32_t fog_bits = 0xFC0, error_flags = 0x3000; /* writing those back would clear them */
    const uint32_t control = level->atmosphere != NULL ? level->atmosphere->fog_control & fog_bits : 0;
    *LUNX_MEMORY(uint32_t, 0x04000060) = (*LUNX_MEMORY(uint32_t, 0x04000060) & ~(fog_bits | error_flags)) | control;
    if (control == 0)
        return;
    *LUNX_MEMORY(uint32_t, 0x04000350) = 0x3F1F0000 | (level->atmosphere->fog_color & 0x7FFF); /* CLEAR_COLOR */
    *LUNX_MEMORY(uint32_t, 0x04000358) = 0x001F0000 | (level->atmosphere->fog_color & 0x7FFF); /* FOG_COLOR */
    *LUNX_MEMORY(uint32_t, 0x0400035C) = 0;                                                    /* FOG_OFFSET */
    for (uint32_t i = 0; i < 8; ++i)
        *LUNX_MEMORY(uint32_t, 0x04000360 + 4 * i) = level->atmosphere->fog_table[i];
}

/* ---- Drawing ---- */

/* The geometry engine's commands, and the values of LUNX_MTX_MODE_. */
enum {
    LUNX_MTX_MODE_ = 0x10,
    LUNX_MTX_PUSH_ = 0x11,
    LUNX_MTX_POP_ = 0x12,
    LUNX_MTX_IDENTITY_ = 0x15,
    LUNX_MTX_LOAD_4X4_ = 0x16,
    LUNX_MTX_LOAD_4X3_ = 0x17,
    LUNX_MTX_MULT_3X3_ = 0x1A,
    LUNX_MTX_SCALE_ = 0x1B,
    LUNX_MTX_TRANS_ = 0x1C,
    LUNX_COLOR_ = 0x20,
    LUNX_NORMAL_ = 0x21,
    LUNX_TEXCOORD_ = 0x22,
    LUNX_VTX_16_ = 0x23,
    LUNX_POLYGON_ATTR_ = 0x29,
    LUNX_TEXIMAGE_PARAM_ = 0x2A,
    LUNX_PLTT_BASE_ = 0x2B,
    LUNX_DIF_AMB_ = 0x30,
    LUNX_SPE_EMI_ = 0x31,
    LUNX_LIGHT_VECTOR_ = 0x32,
    LUNX_LIGHT_COLOR_ = 0x33,
    LUNX_BEGIN_VTXS_ = 0x40
};
enum { LUNX_PROJECTION_, LUNX_POSITION_, LUNX_POSITION_AND_VECTOR_, LUNX_TEXTURE_MATRIX_ };

#define LUNX_FRAME_TIME 200U /* the milliseconds for which an animated texture shows each image, as in Quake */

static inline void lunx_send_list(const uint32_t* list) {
    for (uint32_t i = 1; i <= list[0]; ++i)
        LUNX_COMMAND(0, list[i]);
}

/* `extra` adds bits to TEXIMAGE_PARAM. */
static inline void lunx_bind_(const lunx_batch* batch, const lunx_binding* binding, uint32_t extra) {
    LUNX_COMMAND(LUNX_POLYGON_ATTR_, batch->attributes);
    LUNX_COMMAND(LUNX_TEXIMAGE_PARAM_, binding->parameters | extra);
    LUNX_COMMAND(LUNX_PLTT_BASE_, binding->palette_base);
}

static inline void lunx_send_batch_(const lunx_level* level, const lunx_batch* batch, const lunx_binding* binding,
                                    uint32_t extra) {
    lunx_bind_(batch, binding, extra);
    LUNX_CALL_LIST(level->lists + batch->list);
}

/* The texture that stands in for an animated one at a moment. */
static inline uint32_t lunx_texture_at(const lunx_level* level, uint32_t texture, int alternate,
                                       uint32_t milliseconds) {
    if (level->surfaces == NULL)
        return texture;
    const lunx_surface* surface = &level->surfaces[texture];
    const lunx_range* frames = alternate && surface->alternates.count > 0 ? &surface->alternates : &surface->frames;
    return frames->count > 0 ? level->frames[frames->first + milliseconds / LUNX_FRAME_TIME % frames->count] : texture;
}

/* Slides the image through the texture matrix, and leaves that the identity, which libnds counts on. */
static inline void lunx_send_sliding_(const lunx_level* level, const lunx_batch* batch, const lunx_binding* binding,
                                      uint32_t milliseconds) {
    const lunx_surface* surface = &level->surfaces[batch->texture];
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_TEXTURE_MATRIX_);
    LUNX_COMMAND(LUNX_MTX_IDENTITY_, 0);
    for (uint32_t a = 0; a < 2; ++a) {
        /* Both products wrap at a multiple of their period, so that nothing ever jumps. */
        const uint32_t side = 128U << (binding->parameters >> (20 + 3 * a) & 7);
        const uint32_t scrolled = milliseconds * surface->scroll >> 10 & (side - 1);
        const int32_t wave = lunx_sin((int32_t)(milliseconds * (a == 0 ? 17 : 12) & 0xFFFF));
        LUNX_COMMAND(LUNX_MTX_TRANS_, scrolled * LUNX_ONE + surface->sway * (uint32_t)wave);
    }
    LUNX_COMMAND(LUNX_MTX_TRANS_, 0);
    lunx_send_batch_(level, batch, binding, 1U << 30);
    LUNX_COMMAND(LUNX_MTX_IDENTITY_, 0);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_AND_VECTOR_);
}

/* Whether a batch is left out, so that the sky shows in its place. */
static inline int lunx_opens_onto_sky(const lunx_level* level, const lunx_batch* batch) {
    return (batch->attributes & LUNX_POLYGON_ID) == 0 && level->surfaces != NULL &&
           level->surfaces[batch->texture].sky.count > 0;
}

static inline void lunx_animate_batch_(const lunx_level* level, const lunx_binding* bindings, const lunx_batch* batch,
                                       int alternate, uint32_t milliseconds) {
    const lunx_surface* surface = level->surfaces != NULL ? &level->surfaces[batch->texture] : NULL;
    if (lunx_opens_onto_sky(level, batch))
        return;
    const lunx_binding* binding = &bindings[lunx_texture_at(level, batch->texture, alternate, milliseconds)];
    if (surface != NULL && (surface->scroll | surface->sway) != 0)
        lunx_send_sliding_(level, batch, binding, milliseconds);
    else
        lunx_send_batch_(level, batch, binding, 0);
}

static inline void lunx_animate_batches_(const lunx_level* level, const lunx_binding* bindings, lunx_range batches,
                                         int alternate, uint32_t milliseconds) {
    for (uint32_t i = batches.first; i < batches.first + batches.count; ++i)
        lunx_animate_batch_(level, bindings, &level->batches[i], alternate, milliseconds);
}

/* The batches of the sky behind the nearest sky face in view; else the backdrop, which is often empty. */
static inline lunx_range lunx_sky_in_view(const lunx_level* level, const lunx_view* view) {
    const lunx_range nothing = {0, 0};
    for (uint32_t i = 0; i < view->count && level->surfaces != NULL; ++i) {
        const lunx_range batches = level->cells[view->cells[i]].batches;
        /* A cell's sky faces come first. */
        if (batches.count > 0 && lunx_opens_onto_sky(level, &level->batches[batches.first]))
            return level->surfaces[level->batches[batches.first].texture].sky;
    }
    return level->atmosphere != NULL ? level->atmosphere->backdrop : nothing;
}

/* At a depth d, clip space has w = d and z = (1 + slope) * d - slope * far, which reaches w at the far limit. The
 * slope keeps only a few bits, so it is the near plane that takes the rounding. The W-buffer needs z for no more. */
static inline void lunx_load_projection_(const lunx_level* level, const lunx_camera* camera, int32_t far_distance) {
    const uint32_t shift = level->header->vertex_shift;
    int32_t slope = 0;
    int64_t offset = 2 * ((int64_t)camera->near_distance * 64 >> shift);
    if (far_distance > camera->near_distance) {
        slope = (int32_t)((int64_t)camera->near_distance * 2 * LUNX_ONE / far_distance);
        slope = slope > 0 ? slope : 1;
        offset = (int64_t)slope * far_distance >> (shift + 6);
    }
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_PROJECTION_);
    for (int i = 0; i < 16; ++i)
        LUNX_COMMAND(LUNX_MTX_LOAD_4X4_, (uint32_t)(i == 0    ? camera->focal
                                                    : i == 5  ? camera->focal * 4 / 3
                                                    : i == 10 ? -LUNX_ONE - slope
                                                    : i == 11 ? -LUNX_ONE
                                                    : i == 14 ? -offset
                                                              : 0));
}

/* Loads the current matrix with the camera's rotation times `scale`, and `to_origin` as seen from the camera. */
static inline void lunx_load_view_(const lunx_level* level, const lunx_camera* camera, int32_t scale,
                                   const lunx_vec* to_origin) {
    const lunx_vec* axes[3] = {&camera->right, &camera->up, &camera->forward};
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            LUNX_COMMAND(LUNX_MTX_LOAD_4X3_, (uint32_t)(axes[column]->v[row] * (column == 2 ? -scale : scale)));
    for (int column = 0; column < 3; ++column)
        LUNX_COMMAND(LUNX_MTX_LOAD_4X3_, (uint32_t)(lunx_dot_(axes[column], to_origin) * (column == 2 ? -1 : 1) >>
                                                    (level->header->vertex_shift + 6)));
}

/* Loads the projection, position and vector matrices, and leaves the mode of the last two on. In view space 1.0 is 64
 * vertex steps: fine enough for near walls, and small enough for the 24 bits of W. */
static inline void lunx_load_camera(const lunx_level* level, const lunx_camera* camera) {
    lunx_vec to_origin;
    for (int a = 0; a < 3; ++a)
        to_origin.v[a] = level->header->origin.v[a] - camera->eye.v[a];
    lunx_load_projection_(level, camera, level->far_distance);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_AND_VECTOR_); /* normals must keep their length */
    lunx_load_view_(level, camera, 1, &to_origin);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_);
    lunx_load_view_(level, camera, 64, &to_origin);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_AND_VECTOR_);
}

/* A sky is a shell around the eye, which turns with the world and never comes nearer. At this scale it lies beyond
 * the longest diagonal of any level, and still within what W holds. */
static inline void lunx_draw_sky_(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                                  lunx_range sky, uint32_t milliseconds) {
    const lunx_vec at_the_eye = {{0, 0, 0}};
    lunx_load_projection_(level, camera, 0);
    LUNX_COMMAND(LUNX_MTX_MODE_, LUNX_POSITION_);
    lunx_load_view_(level, camera, 512, &at_the_eye);
    lunx_animate_batches_(level, bindings, sky, 0, milliseconds);
}

/* Pushes the matrices and applies a pose, for vertices that count from `origin`. */
static inline void lunx_push_pose_(const lunx_level* level, const lunx_pose* pose, const lunx_vec* origin) {
    const uint32_t shift = level->header->vertex_shift;
    const lunx_vec* pivot = pose->turned ? &pose->pivot : origin;
    LUNX_COMMAND(LUNX_MTX_PUSH_, 0);
    for (int a = 0; a < 3; ++a)
        LUNX_COMMAND(LUNX_MTX_TRANS_,
                     (uint32_t)(((pivot->v[a] - level->header->origin.v[a]) >> shift) + (pose->offset.v[a] >> shift)));
    if (!pose->turned)
        return;
    for (int i = 0; i < 9; ++i)
        LUNX_COMMAND(LUNX_MTX_MULT_3X3_, (uint32_t)pose->axes[i / 3].v[i % 3]);
    for (int a = 0; a < 3; ++a)
        LUNX_COMMAND(LUNX_MTX_TRANS_, (uint32_t)-((pivot->v[a] - origin->v[a]) >> shift));
}

static inline void lunx_clear_queue_(lunx_queue_* queue) {
    queue->count = 0;
    for (int size = 0; size < LUNX_SIZE_CLASSES_; ++size)
        queue->firsts[size] = LUNX_QUEUE_LENGTH_;
}

/* Sends what waits, largest first, until that is `most_words` of display lists. */
static inline void lunx_send_queue_(const lunx_level* level, const lunx_binding* bindings, uint32_t most_words,
                                    uint32_t milliseconds, lunx_queue_* queue) {
    uint32_t words = 0;
    for (int size = 0; size < LUNX_SIZE_CLASSES_; ++size) {
        for (uint16_t* at = &queue->firsts[size]; *at != LUNX_QUEUE_LENGTH_; *at = queue->entries[*at].next) {
            const lunx_batch* batch = &level->batches[queue->entries[*at].batch];
            if (words >= most_words)
                return;
            words += level->lists[batch->list];
            lunx_animate_batch_(level, bindings, batch, 0, milliseconds);
        }
    }
    queue->count = 0;
}

/* Queues those of some batches that are on the screen. */
static inline void lunx_queue_batches_(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                                       lunx_range batches, uint32_t milliseconds, lunx_view* view) {
    lunx_queue_* queue = &view->queue_;
    for (uint32_t i = batches.first; i < batches.first + batches.count; ++i) {
        const uint32_t size =
            lunx_zone_shows_(view, i) ? lunx_size_class_(camera, view, &level->spheres[i]) : LUNX_NONE;
        if (size >= LUNX_SIZE_CLASSES_)
            continue;
        if (queue->count == LUNX_QUEUE_LENGTH_)
            lunx_send_queue_(level, bindings, UINT32_MAX, milliseconds, queue);
        queue->entries[queue->count].batch = (uint16_t)i;
        queue->entries[queue->count].next = queue->firsts[size];
        queue->firsts[size] = (uint16_t)queue->count++;
    }
}

/* A model that stands as it was built is like a part of the world. Of any other, the zones and spheres know nothing, so
 * it is sent at once and whole. */
static inline void lunx_draw_model_(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                                    uint32_t index, const lunx_pose* pose, uint32_t milliseconds, lunx_view* view) {
    const lunx_model* model = &level->models[index];
    const int32_t* offset = pose->offset.v;
    if (model->batches.count == 0 || pose->absent)
        return;
    if (level->spheres != NULL && (pose->turned | pose->alternate | offset[0] | offset[1] | offset[2]) == 0) {
        if (view->eye_zone != LUNX_NONE || lunx_view_sees_box(level, view, &model->box))
            lunx_queue_batches_(level, camera, bindings, model->batches, milliseconds, view);
        return;
    }
    const lunx_box box = lunx_posed_box(pose, &model->box);
    if (!lunx_view_sees_box(level, view, &box))
        return;
    lunx_push_pose_(level, pose, &level->header->origin);
    lunx_animate_batches_(level, bindings, model->batches, pose->alternate, milliseconds);
    LUNX_COMMAND(LUNX_MTX_POP_, 1);
}

/* An overfull frame loses what was sent last, so the world is sent in order of size on the screen. This sends the sky,
 * the models that have moved and the largest of the rest, which fill under two thirds of a frame. It leaves the
 * camera's matrices loaded and `view` filled in, for the game's own objects. lunx_render_small must follow those. */
static inline void lunx_render_large(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                                     const lunx_pose* poses, uint32_t milliseconds, lunx_view* view) {
    const uint32_t large_words = 12000; /* about 3,500 vertices, of which many face away */
    lunx_cull(level, camera, view);
    const lunx_range sky = lunx_sky_in_view(level, view);
    if (sky.count > 0)
        lunx_draw_sky_(level, camera, bindings, sky, milliseconds);
    lunx_load_camera(level, camera);
    lunx_clear_queue_(&view->queue_);
    for (uint32_t i = 1; i < lunx_count(level, LUNX_MODELS); ++i)
        lunx_draw_model_(level, camera, bindings, i, lunx_pose_of_(poses, i), milliseconds, view);
    for (uint32_t i = 0; i < view->count; ++i) {
        const lunx_range batches = level->cells[view->cells[i]].batches;
        if (level->spheres != NULL)
            lunx_queue_batches_(level, camera, bindings, batches, milliseconds, view);
        else
            lunx_animate_batches_(level, bindings, batches, 0, milliseconds);
    }
    lunx_send_queue_(level, bindings, large_words, milliseconds, &view->queue_);
    LUNX_TEXTURE_CHANGED_();
}

/* Sends the rest of the world, under the matrices that lunx_render_large left. */
static inline void lunx_render_small(const lunx_level* level, const lunx_binding* bindings, uint32_t milliseconds,
                                     lunx_view* view) {
    lunx_send_queue_(level, bindings, UINT32_MAX, milliseconds, &view->queue_);
    LUNX_TEXTURE_CHANGED_();
}

/* Sends one frame of the level at a time. It leaves the camera's matrices loaded and `view` filled in, for the game's
 * own objects; the caller swaps the buffers. */
static inline void lunx_render(const lunx_level* level, const lunx_camera* camera, const lunx_binding* bindings,
                               const lunx_pose* poses, uint32_t milliseconds, lunx_view* view) {
    lunx_render_large(level, camera, bindings, poses, milliseconds, view);
    lunx_render_small(level, bindings, milliseconds, view);
}

/* NOLINTEND(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses) */

#endif
