/* Models that the game draws wherever it likes, and their clips. */
#ifndef LUNX_MESHES_H
#define LUNX_MESHES_H

#include "drawing.h"

/* NOLINTBEGIN(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses): C */

/* ---- Finding ---- */

/* The model that an entity's keys name, as an index into `level->meshes`, or LUNX_NONE. */
static inline uint32_t lunx_mesh_of(const lunx_level* level, uint32_t entity) {
    return level->entity_meshes != NULL ? level->entity_meshes[entity] : LUNX_NONE;
}

/* The model that the profile gives to a class, in its first clip; or LUNX_NONE. */
static inline uint32_t lunx_find_mesh(const lunx_level* level, const char* class_name) {
    for (uint32_t i = 0; i < level->table_counts[LUNX_CLIPS]; ++i)
        if (lunx_equal_(level->strings + level->clips[i].class_name, class_name))
            return i;
    return LUNX_NONE;
}

/* The mesh that is the same model in the clip of this name, or LUNX_NONE. */
static inline uint32_t lunx_find_clip(const lunx_level* level, uint32_t mesh, const char* name) {
    for (uint32_t i = 0; i < level->table_counts[LUNX_CLIPS] && mesh != LUNX_NONE; ++i)
        if (level->meshes[i].batches.first == level->meshes[mesh].batches.first &&
            lunx_equal_(level->strings + level->clips[i].name, name))
            return i;
    return LUNX_NONE;
}

static inline int lunx_is_animated_(const lunx_level* level, uint32_t mesh) {
    return level->clips != NULL && level->clips[mesh].frames > 0;
}

/* The milliseconds at which a clip reaches its last frame. To play it once, let its time stop there. */
static inline uint32_t lunx_clip_end(const lunx_level* level, uint32_t mesh) {
    if (!lunx_is_animated_(level, mesh))
        return 0;
    return (uint32_t)((uint64_t)(level->clips[mesh].frames - 1) * 1000 * LUNX_ONE / level->clips[mesh].rate);
}

/* ---- Drawing ---- */

/* Sets hardware light 3 and the material. What faces the light gets all of its colour, and what faces away half. */
static inline void lunx_load_light(const lunx_light* light) {
    const uint32_t light_3 = 3U << 30, grey = 0x421;
    const int32_t directed = (int32_t)(lunx_dot_(&light->direction, &light->direction) >> 20); /* 0 to 16 */
    const uint32_t diffuse = directed < 16 ? (uint32_t)directed : 16;
    uint32_t vector = light_3;
    for (int a = 0; a < 3; ++a) {
        const int32_t part = -light->direction.v[a] / 8;
        vector |= ((uint32_t)(part > 511 ? 511 : part) & 0x3FF) << 10 * a;
    }
    LUNX_COMMAND(LUNX_LIGHT_VECTOR_, vector);
    LUNX_COMMAND(LUNX_LIGHT_COLOR_, light_3 | light->color);
    LUNX_COMMAND(LUNX_DIF_AMB_, diffuse * grey | (31 - diffuse) * grey << 16);
    LUNX_COMMAND(LUNX_SPE_EMI_, 0);
}

/* Blends the two frames around a moment. The weights add up to 128, so one multiplication serves X and Y, and gives
 * what VTX_16 takes. Likewise a normal is three fields of six bits, which weights that add up to 16 take to ten. */
static inline void lunx_send_clip_(const lunx_level* level, const lunx_binding* bindings, uint32_t mesh, int alternate,
                                   uint32_t milliseconds) {
    const lunx_clip* clip = &level->clips[mesh];
    const lunx_range batches = level->meshes[mesh].batches;
    const uint64_t moment = ((uint64_t)milliseconds * clip->rate + 16000) / 32000; /* in 128ths of a frame */
    const uint32_t frame = (uint32_t)(moment >> 7) % clip->frames, count = clip->points.count;
    const uint32_t later = (uint32_t)moment & 127, earlier = 128 - later;
    const uint32_t* before = &level->points[clip->points.first + frame * count];
    const uint32_t* after = frame + 1 < clip->frames ? before + count : &level->points[clip->points.first];
    const uint32_t* normals = level->normals;
    for (uint32_t i = clip->corners.first, end = i + clip->corners.count; i < end; ++i) {
        const lunx_corner corner = level->corners[i];
        const uint32_t point = corner.what % LUNX_MOST_POINTS, start = corner.what >> 13 & 7;
        if (point >= (start == LUNX_NEW_BATCH ? batches.count : count))
            return;
        if (start == LUNX_NEW_BATCH) {
            const lunx_batch* batch = &level->batches[batches.first + point];
            lunx_bind_(batch, &bindings[lunx_texture_at(level, batch->texture, alternate, milliseconds)], 0);
            continue;
        }
        if (start != LUNX_SAME_SHAPE)
            LUNX_COMMAND(LUNX_BEGIN_VTXS_, start - 1);
        const uint32_t a = before[point], b = after[point];
        if (corner.what >> 31)
            LUNX_COMMAND(LUNX_COLOR_, corner.what >> 16 & 0x7FFF);
        else
            LUNX_COMMAND(LUNX_NORMAL_,
                         (normals[a >> 24] * (16 - later / 8) + normals[b >> 24] * (later / 8)) ^ 0x20080200);
        LUNX_COMMAND(LUNX_TEXCOORD_, corner.texel);
        LUNX_COMMAND(LUNX_VTX_16_, (a & 0xFF00FF) * earlier + (b & 0xFF00FF) * later);
        LUNX_COMMAND(LUNX_VTX_16_, (a >> 8 & 0xFF) * earlier + (b >> 8 & 0xFF) * later);
    }
}

static inline void lunx_scale_evenly_(uint32_t factor) {
    for (int a = 0; a < 3; ++a)
        LUNX_COMMAND(LUNX_MTX_SCALE_, factor);
}

/* As lunx_draw_mesh, for a mesh of another file, such as one with the models that every level uses. The bindings are
 * those of that `library`, which must have the level's `transform`. */
static inline void lunx_draw_mesh_of(const lunx_level* level, const lunx_level* library, const lunx_binding* bindings,
                                     uint32_t mesh, const lunx_pose* pose, const lunx_light* light,
                                     uint32_t milliseconds) {
    static const lunx_light white = {0x7FFF, {{0, 0, 0}}};
    const lunx_vec own_origin = {{0, 0, 0}};
    const uint32_t shift = level->header->vertex_shift;
    if (pose->absent || mesh == LUNX_NONE)
        return;
    lunx_load_light(light != NULL ? light : &white);
    lunx_push_pose_(level, pose, &own_origin);
    if (lunx_is_animated_(library, mesh)) {
        for (int a = 0; a < 3; ++a)
            LUNX_COMMAND(LUNX_MTX_TRANS_, (uint32_t)(library->clips[mesh].origin.v[a] >> shift));
        for (int a = 0; a < 3; ++a)
            LUNX_COMMAND(LUNX_MTX_SCALE_, (uint32_t)library->clips[mesh].step.v[a]);
        lunx_scale_evenly_((uint32_t)LUNX_ONE * LUNX_ONE / 128 >> shift);
        lunx_send_clip_(library, bindings, mesh, pose->alternate, milliseconds);
    } else {
        lunx_scale_evenly_((uint32_t)LUNX_ONE << library->meshes[mesh].vertex_shift >> shift);
        lunx_animate_batches_(library, bindings, library->meshes[mesh].batches, pose->alternate, milliseconds);
    }
    LUNX_COMMAND(LUNX_MTX_POP_, 1);
    LUNX_TEXTURE_CHANGED_();
}

/* Draws a mesh under the camera's matrices, with its origin at the pose's offset. NULL is a white, even light. A clip
 * is shown as it is at `milliseconds`, and begins again after its last frame. */
static inline void lunx_draw_mesh(const lunx_level* level, const lunx_binding* bindings, uint32_t mesh,
                                  const lunx_pose* pose, const lunx_light* light, uint32_t milliseconds) {
    lunx_draw_mesh_of(level, level, bindings, mesh, pose, light, milliseconds);
}

/* NOLINTEND(modernize-*, performance-enum-size, performance-no-int-to-ptr, bugprone-macro-parentheses) */

#endif
