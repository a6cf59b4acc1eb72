/* The overlay's pixels, drawn by SDL's software renderer. Its unit is the dot of SDL's built-in
 * font, which is larger on a denser display. */
#ifndef VIEWER_CANVAS_H
#define VIEWER_CANVAS_H

#include "display.h"

#define LETTER 8 /* Dots, each way. */
#define LINE 12
#define MARGIN 8

typedef enum canvas_ink {
    INK_PANEL,
    INK_FAULT_PANEL,
    INK_WASH,
    INK_DARK,
    INK_DIM,
    INK_TEXT,
    INK_ACCENT,
    INK_ACCENT_WASH,
    INK_WARNING,
    INK_FAULT
} canvas_ink;

typedef struct overlay_canvas {
    SDL_Surface *pixels;
    SDL_Renderer *renderer;
    int width, height;
    float dots_a_point; /* Takes the mouse's place to the canvas. */
} overlay_canvas;

/* Fits it to the window, and clears it. */
bool canvas_begin(overlay_canvas *canvas, const window_display *display);
const SDL_Surface *canvas_end(overlay_canvas *canvas);
void canvas_release(overlay_canvas *canvas);

void canvas_fill(overlay_canvas *canvas, canvas_ink ink, SDL_Rect box);

/* With rounded corners. */
void canvas_panel(overlay_canvas *canvas, canvas_ink ink, SDL_Rect box);
void canvas_ring(overlay_canvas *canvas, canvas_ink ink, SDL_Point centre, int radius);

/* At most so many letters of UTF-8. */
void canvas_text(overlay_canvas *canvas, canvas_ink ink, int x, int y, int letters,
                 const char *text);

int canvas_letters(const char *text);

#endif
