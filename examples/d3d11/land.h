/* The game's own scenery and camera: islands at dusk. X is right, Y up and Z away, in metres. */
#ifndef LAND_H
#define LAND_H

#include <skirl/draw_lists.h>

#define SCREEN_WIDTH 1280
#define SCREEN_HEIGHT 720

#define LAND_COLUMNS 110
#define LAND_ROWS 230
#define LAND_VERTICES (6 * LAND_COLUMNS * LAND_ROWS)

typedef struct land_vertex {
    skirl_vec3 position, color;
} land_vertex;

/* Below 0 it is under the sea. */
float land_height(float x, float z);

/* Lit triangles of the land, the sea and the sky. */
void land_build(land_vertex vertices[LAND_VERTICES]);

/* The camera and the light, as Skirl takes them. */
skirl_lists_frame_desc land_camera(void);

#endif
