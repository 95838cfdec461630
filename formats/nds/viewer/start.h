/* What levelc puts between the viewer and the level. */
#ifndef VIEWER_START_H
#define VIEWER_START_H

#include "formats/lunx/runtime/lunx.h"

struct viewer_start {
    int32_t is_set; /* otherwise the viewer goes to the player start */
    lunx_vec eye;
    int32_t yaw, pitch;
};

#endif
