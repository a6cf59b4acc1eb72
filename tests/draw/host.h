/* A small game engine: it draws blocks, and has Skirl draw among them in its own frame. */
#ifndef TESTS_DRAW_HOST_H
#define TESTS_DRAW_HOST_H

#include "base/vector.h"
#include "gpu/record.h"
#include "picture.h"

typedef struct test_block {
    skl_vec4 centre, size;
    skirl_color color;
} test_block;

typedef enum test_lens { LENS_PERSPECTIVE, LENS_INFINITE, LENS_ORTHOGRAPHIC } test_lens;

/* The lens is 50° high. An orthographic one matches it at the distance of `target`. */
typedef struct test_shot {
    skirl_view_desc view;
    uint32_t width, height;
    skirl_vec3 eye, target; /* In Skirl's own space, as the blocks are. */
    test_lens lens;
    const test_block *blocks;
    uint32_t block_count;
    skirl_color background;
    /* Rows of the matrix from the host's space to Skirl's, if the world was given one. */
    skirl_vec3 from_host[3];
    skirl_device *device; /* The host's. NULL is the shared one. */
    bool skips_opaque;    /* It never calls skirl_view_draw_opaque. */
    bool skips_light;     /* Or skirl_view_light. */
    bool uses_render;     /* It calls skirl_view_render in place of prepare and draw. */
    skirl_view existing;  /* If not zero, this view is used and kept, in place of a new one. */
    bool keeps_tuning;    /* Otherwise the view reduces soft sprites, however small it is. */
    bool gives_color;     /* It lets Skirl read its opaque picture. */
    bool takes_mask;      /* The picture is the reactive mask, in red. */
    void (*set_light)(skirl_frame_desc *frame);
    void (*before_draw)(skirl_world *world); /* Called inside the last pass. */
} test_shot;

/* Odd sizes put a pixel's centre on the axis, and leave part of a tile at each edge. */
#define SHOT_WIDTH 161U
#define SHOT_HEIGHT 91U
#define SHOT_METRES 10.0F
#define SHOT_NEAR_METRES 0.1F

/* On a black background, from SHOT_METRES along +z toward the origin. */
test_shot shot_on_path(skirl_draw_path path);

/* Where the camera looks. */
double shot_pixels_per_metre(const test_shot *shot);

skirl_frame_desc shot_frame(const test_shot *shot);

/* The unit direction in which a pixel's centre is seen through a perspective lens. */
skirl_vec3 shot_sight(const test_shot *shot, uint32_t x, uint32_t y);

/* One frame. All the views are prepared before the first is drawn. */
void host_take_all(skirl_world *world, const test_shot *shots, uint32_t count,
                   test_picture *pictures);
test_picture host_take(skirl_world *world, const test_shot *shot);

/* An ultra world on the shared device. */
skirl_world_desc host_world_desc(skirl_backend backend);
skirl_world *host_world(void);

/* Other axes and units that a host may have. This sets the `index`th, or returns false. */
bool host_take_space(size_t index, skirl_world_desc *desc, test_shot *shot);

/* The shared device's WebGPU device, lent anew without the right to submit. */
skirl_device *host_lend_device(void);

/* Another device, which can blend into RGBA32Float. */
skirl_device *host_open_exact_device(void);

/* A test that takes its path from `test_path(state)`, listed once for each. */
skirl_draw_path test_path(void **state);
extern skirl_draw_path test_paths[2];
#define TEST_ON_PATH(function, name, index)                                                        \
    { #function " (" name ")", function, NULL, NULL, &test_paths[index] }
#define TEST_ON_PATHS(function)                                                                    \
    TEST_ON_PATH(function, "raster", 0), TEST_ON_PATH(function, "tiles", 1)

#endif
