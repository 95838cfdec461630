/* lunx.h: draws a .lunx level on a Nintendo DS and collides with it. C99, no SDK, no floats, no allocation.
 *
 *     lunx_level level;
 *     if (lunx_open(&level, bytes, size) != LUNX_OK) ...
 *     lunx_upload_textures(&level, bindings, 0, 0);
 *     lunx_start_fog(&level);
 *     for (;;) {
 *         lunx_camera camera = lunx_look(&level, eye, yaw, pitch);
 *         lunx_render(&level, &camera, bindings, poses, milliseconds, &view);
 *         ... swap the buffers, with the W-buffer on ...
 *     }
 *
 * Positions are Q19.12, as libnds's f32, and stay within LUNX_REACH. docs/lunx.md specifies the file. */
#ifndef LUNX_H
#define LUNX_H

#include "lunx/collision.h"
#include "lunx/meshes.h"

#endif
