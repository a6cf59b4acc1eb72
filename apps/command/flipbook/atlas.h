/* A grid of frames in one picture, in rows from the top left. */
#ifndef APPS_FLIPBOOK_ATLAS_H
#define APPS_FLIPBOOK_ATLAS_H

#include <stdbool.h>
#include <stdint.h>

/* On each side of a cell, this share fades to nothing, so that no cell shows in its neighbour. */
#define ATLAS_RIM_SHARE 0.07F

typedef struct frame_atlas {
    uint32_t grid[2]; /* Columns and rows. */
    uint32_t cell[2]; /* Pixels. */
    float *pixels;    /* Linear and premultiplied. */
} frame_atlas;

/* Adds a share of a frame, which is like the atlas's own pixels, to a cell. */
void atlas_add(frame_atlas *atlas, uint32_t cell, const float *frame, float share);

/* Makes such pixels of sRGB ones whose alpha is not premultiplied. */
void atlas_decode(const uint8_t *bytes, float *frame, uint32_t pixel_count);

bool atlas_write_png(const frame_atlas *atlas, const char *path);

#endif
