/* Runs of live frames, in linear light. */
#ifndef TESTS_STAGE_REEL_H
#define TESTS_STAGE_REEL_H

#include "photo.h"

#define PIXELS_A_METRE 51.56F /* At z = 0, FROM_FRONT. */

/* Evenly lit, with nothing that would spread light from pixel to pixel. Its braces are open. */
#define EVEN_LIGHT                                                                                 \
    "light Off { intensity: 0 } "                                                                  \
    "environment { background: [0, 0, 0] ambient_light: 1 bloom: 0 vignette: 0 "

/* Any grey is then within the range of a pixel's neighbours, so clipping can hide no ghost. */
#define STRIPED "color: [0.8, 0.8, 0.8] pattern_color: [0, 0, 0] roughness: 1 pattern: stripes "
#define STRIPED_WALL                                                                               \
    "object Wall { geometry: box position: [0, 0, -3] scale: [9, 9, 1] " STRIPED                   \
    "pattern_size: 0.1 }"

typedef struct exposure {
    skirl_color pixels[HEIGHT][WIDTH];
} exposure;

/* With none of the features that light a scene. The desc is that of `reel_desc`, or like it. */
skirl_stage_desc reel_desc(skirl_stage_quality quality);
studio open_reel(const char *text, skirl_stage_desc desc);

void expose(const studio *room, double time, exposure *picture);

/* Frames from `first` to `last`, both included. The picture is the last. */
void roll(const studio *room, double frame_rate, int first, int last, exposure *picture);

/* Over a box of pixels, from its first to the one past its last, in green. */
typedef struct difference {
    float sum, mean_size, most;
} difference;

difference compare(const exposure *picture, const exposure *reference, skl_uvec4 box);

#define ALL_PIXELS ((skl_uvec4){0, 0, WIDTH, HEIGHT})

/* In a picture of SKIRL_DEBUG_MOTION: pixels to the right and down, since the frame before. */
skl_vec2 motion_at(const exposure *picture, int x, int y);

#endif
