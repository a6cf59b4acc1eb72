/* The window, its surface, and the device that Skirl borrows. Every world shares that device, so a
 * pipeline is compiled only once. */
#ifndef VIEWER_DISPLAY_H
#define VIEWER_DISPLAY_H

#include "basics.h"
#include "skirl/webgpu.h"

typedef struct window_display {
    SDL_Window *window;
    SDL_MetalView metal_view;
    WGPUInstance instance;
    WGPUSurface surface;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    skirl_device *lent;
    skirl_device_info info;

    WGPUTextureFormat format;
    uint32_t width, height; /* Pixels. */
    bool is_configured;
    double refused_since; /* When the surface stopped giving textures; else 0. */
    char fault[256];      /* What has gone wrong with the device, which is the end. */
} window_display;

/* Close it even if this fails. The size is in the desktop's units, or zero for the usual one. */
bool display_open(window_display *display, const char *title, const uint32_t size[2]);
void display_close(window_display *display);

/* False after printing why, if the device or the surface is of no more use. */
bool display_is_sound(const window_display *display);

/* surface.c */

bool surface_create(window_display *display);

/* Takes the window's size. */
void surface_measure(window_display *display);

bool surface_is_hidden(const window_display *display);

/* The texture to draw in and present, or NULL if there is none just now. */
WGPUTexture surface_acquire(window_display *display);

#endif
