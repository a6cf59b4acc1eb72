/* A vertex of the stock shapes, for the shaders that place them. */
#ifndef SKL_DRAW_SHAPE_SHARED_H
#define SKL_DRAW_SHAPE_SHARED_H

#include "base/vector.h"

/* The parts of an agent. */
#define SKL_PART_TRUNK 0U
#define SKL_PART_HEAD 1U
#define SKL_PART_ARM 2U
#define SKL_PART_LEG 3U
#define SKL_PART_WING 4U
#define SKL_PART_BEAK 5U

/* A walker's joints, in its radii above its soles. */
#define SKL_HIP_HEIGHT 2.6F
#define SKL_SHOULDER_HEIGHT 4.15F
#define SKL_WRIST_HEIGHT 2.75F

typedef struct skl_shape_vertex {
    skirl_vec3 position;
    float cap; /* 1 or -1 on a capsule's or a link's ends, which move apart without stretching. */
    skirl_vec3 normal;
    uint32_t face; /* The same for all of a smooth piece. */
    skl_vec2 uv;
    uint32_t part;
    uint32_t padding;
} skl_shape_vertex;

#endif
