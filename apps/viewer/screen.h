/* What the window shows: the stage's last picture, stretched, under the overlay. The picture is
 * kept, so a change to the overlay alone costs no render. */
#ifndef VIEWER_SCREEN_H
#define VIEWER_SCREEN_H

#include "display.h"

#define SCREEN_FORMAT WGPUTextureFormat_BGRA8Unorm

typedef struct screen_layer {
    WGPUTexture texture;
    WGPUTextureView view;
    uint32_t width, height;
} screen_layer;

typedef struct window_screen {
    WGPURenderPipeline pipeline;
    WGPUSampler sampler;
    screen_layer picture, overlay;
} window_screen;

void screen_open(window_screen *screen, const window_display *display);
void screen_close(window_screen *screen);

/* Where the stage draws, in SCREEN_FORMAT. */
WGPUTexture screen_picture(window_screen *screen, const window_display *display, uint32_t width,
                           uint32_t height);

/* The overlay is premultiplied BGRA. False if the window took no frame just now. */
bool screen_present(window_screen *screen, window_display *display, const SDL_Surface *overlay);

#endif
