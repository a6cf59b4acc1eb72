#include "canvas.h"

#define PIXELS_A_DOT 1.5F /* On a display of ordinary density. */
#define FEWEST_DOTS_ACROSS 640.0F
#define FEWEST_DOTS_DOWN 360.0F
#define MAX_LINE_BYTES 1024
#define RING_SIDES 48

static const SDL_Color inks[] = {
    [INK_PANEL] = {14, 17, 23, 216},     [INK_FAULT_PANEL] = {64, 12, 16, 240},
    [INK_WASH] = {255, 255, 255, 36},    [INK_DARK] = {14, 17, 23, 255},
    [INK_DIM] = {146, 156, 172, 255},    [INK_TEXT] = {236, 239, 244, 255},
    [INK_ACCENT] = {104, 196, 255, 255}, [INK_ACCENT_WASH] = {104, 196, 255, 72},
    [INK_WARNING] = {255, 196, 84, 255}, [INK_FAULT] = {255, 128, 120, 255},
};

/* A whole or half number, as window.wgsl expects. It is less where the panels would not fit. */
static float pixels_a_dot(const window_display *display) {
    float wanted = roundf(2 * PIXELS_A_DOT * SDL_GetWindowDisplayScale(display->window));
    float fitting = floorf(2 * fminf((float)display->width / FEWEST_DOTS_ACROSS,
                                     (float)display->height / FEWEST_DOTS_DOWN));
    return fmaxf(fminf(wanted, fitting) / 2, 1);
}

void canvas_release(overlay_canvas *canvas) {
    if (canvas->renderer) {
        SDL_DestroyRenderer(canvas->renderer);
    }
    SDL_DestroySurface(canvas->pixels);
    *canvas = (overlay_canvas){0};
}

bool canvas_begin(overlay_canvas *canvas, const window_display *display) {
    float scale = pixels_a_dot(display);
    int width = (int)ceilf((float)display->width / scale);
    int height = (int)ceilf((float)display->height / scale);
    if (width != canvas->width || height != canvas->height) {
        canvas_release(canvas);
        canvas->pixels = SDL_CreateSurface(width, height, SDL_PIXELFORMAT_BGRA32);
        canvas->renderer = canvas->pixels ? SDL_CreateSoftwareRenderer(canvas->pixels) : NULL;
        if (!canvas->renderer) {
            return fail("cannot draw the overlay: %s", SDL_GetError());
        }
        canvas->width = width;
        canvas->height = height;
    }
    canvas->dots_a_point = SDL_GetWindowPixelDensity(display->window) / scale;
    /* Blending onto nothing leaves colours premultiplied. */
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 0);
    SDL_RenderClear(canvas->renderer);
    return true;
}

const SDL_Surface *canvas_end(overlay_canvas *canvas) {
    SDL_FlushRenderer(canvas->renderer);
    return canvas->pixels;
}

static void dip(overlay_canvas *canvas, canvas_ink ink) {
    SDL_SetRenderDrawColor(canvas->renderer, inks[ink].r, inks[ink].g, inks[ink].b, inks[ink].a);
}

void canvas_fill(overlay_canvas *canvas, canvas_ink ink, SDL_Rect box) {
    if (box.w > 0 && box.h > 0) {
        SDL_FRect area;
        SDL_RectToFRect(&box, &area);
        dip(canvas, ink);
        SDL_RenderFillRect(canvas->renderer, &area);
    }
}

void canvas_panel(overlay_canvas *canvas, canvas_ink ink, SDL_Rect box) {
    for (int row = 0; row < 2; row++) {
        int inset = 2 - row;
        SDL_Rect top = {box.x + inset, box.y + row, box.w - 2 * inset, 1};
        canvas_fill(canvas, ink, top);
        canvas_fill(canvas, ink, (SDL_Rect){top.x, box.y + box.h - 1 - row, top.w, 1});
    }
    canvas_fill(canvas, ink, (SDL_Rect){box.x, box.y + 2, box.w, box.h - 4});
}

void canvas_ring(overlay_canvas *canvas, canvas_ink ink, SDL_Point centre, int radius) {
    SDL_FPoint points[RING_SIDES + 1];
    for (int i = 0; i <= RING_SIDES; i++) {
        float angle = 2 * SDL_PI_F * (float)i / RING_SIDES;
        points[i] = (SDL_FPoint){roundf((float)centre.x + (float)radius * cosf(angle)),
                                 roundf((float)centre.y + (float)radius * sinf(angle))};
    }
    dip(canvas, ink);
    SDL_RenderLines(canvas->renderer, points, RING_SIDES + 1);
}

void canvas_text(overlay_canvas *canvas, canvas_ink ink, int x, int y, int letters,
                 const char *text) {
    char line[MAX_LINE_BYTES];
    char *end = line;
    const char *last_room = line + sizeof line - 5; /* For a letter of four bytes, and the end. */
    for (int i = 0; i < letters && *text && end <= last_room; i++) {
        end = SDL_UCS4ToUTF8(SDL_StepUTF8(&text, NULL), end);
    }
    *end = '\0';
    dip(canvas, ink);
    SDL_RenderDebugText(canvas->renderer, (float)x, (float)y, line);
}

int canvas_letters(const char *text) {
    return (int)SDL_utf8strlen(text);
}
