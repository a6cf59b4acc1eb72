/* From a host's matrices, in its own axes and units, to what the shaders use. */
#ifndef SKL_DRAW_CAMERA_H
#define SKL_DRAW_CAMERA_H

#include "draw/draw_shared.h"
#include "skirl/webgpu.h"
#include "world/space.h"

/* Checks the frame's matrices and light first. Its width and height must not be 0. */
skirl_result skl_camera_from_frame(const skl_space *space, const skirl_frame_desc *frame,
                                   bool reversed_depth, skl_camera *camera, skl_point *eye,
                                   skirl_error *error);

#endif
