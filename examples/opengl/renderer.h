/* A very small engine: a floor, Skirl's lists over it in linear light, and a pass to the screen. */
#ifndef EXAMPLE_RENDERER_H
#define EXAMPLE_RENDERER_H

#include "gl.h"

#include <skirl/draw_lists.h>

typedef struct renderer {
    float sky[3], lines[3]; /* The floor's colour runs from the sky's to that of its lines. */
    GLuint floor, screen;
    GLuint programs[3]; /* For each skirl_draw_kind. */
    GLuint sprite_array, vertex_array, empty_array;
    GLuint buffers[3];
    GLuint textures[3];
    GLuint opaque_target, blend_target;
    uint32_t width, height;
} renderer;

/* Sets SDL's error if it fails. What it makes lasts as long as the context. */
bool renderer_start(renderer *to, const skirl_atlas *atlas);

/* Leaves the linear picture bound. */
void renderer_draw(renderer *to, const skirl_lists_frame_desc *frame, const skirl_lists *lists);

/* Brings that picture to the window. */
void renderer_show(const renderer *from);

#endif
