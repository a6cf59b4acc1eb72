/* The bar along the bottom: the timeline, over a row of buttons. */
#include "viewer.h"

#define ROW 16
#define PADDING 4
#define GAP 10 /* Between groups of buttons. */
#define SHORTEST_TIMELINE_SECONDS 10.0
#define LEAST_DOTS_A_MARK 24
#define CLOCK_LETTERS 8

SDL_Point mouse_on_canvas(const scene_viewer *viewer) {
    float scale = viewer->canvas.dots_a_point;
    return (SDL_Point){(int)(viewer->mouse.at.x * scale), (int)(viewer->mouse.at.y * scale)};
}

static int place_of(const scene_viewer *viewer, double time) {
    double share = fmin(time / viewer->timeline_seconds, 1);
    return viewer->timeline.x + (int)round(share * viewer->timeline.w);
}

static void draw_marks(scene_viewer *viewer, int y) {
    const scene_playback *playback = &viewer->playback;
    int spacing = 1; /* Seconds. */
    while (spacing * viewer->timeline.w < LEAST_DOTS_A_MARK * viewer->timeline_seconds) {
        spacing *= spacing == 1 ? 5 : 2;
    }
    for (int time = 0; time <= viewer->timeline_seconds; time += spacing) {
        canvas_fill(&viewer->canvas, INK_WASH, (SDL_Rect){place_of(viewer, time), y + 5, 1, 3});
    }
    int last_x = -1;
    for (size_t i = 0; i < playback->gestures.count; i++) {
        int x = place_of(viewer, (double)playback->gestures.items[i].tick / playback->tick_rate);
        if (x != last_x) {
            canvas_fill(&viewer->canvas, INK_WARNING, (SDL_Rect){x, y - 4, 2, 3});
        }
        last_x = x;
    }
}

static void draw_timeline(scene_viewer *viewer, SDL_Rect box) {
    overlay_canvas *canvas = &viewer->canvas;
    const scene_playback *playback = &viewer->playback;
    if (viewer->mouse.drag != DRAG_SCRUB) { /* Its scale must not change under the mouse. */
        double lengths = fmax(viewer->furthest / SHORTEST_TIMELINE_SECONDS, 1);
        viewer->timeline_seconds = SHORTEST_TIMELINE_SECONDS * exp2(ceil(log2(lengths)));
    }
    char text[MAX_TEXT_BYTES];
    snprintf(text, sizeof text, playback->time < 1000 ? "%7.3fs" : "%7.1fs", playback->time);
    canvas_text(canvas, INK_TEXT, box.x, box.y + PADDING, CLOCK_LETTERS, text);
    int end = LETTER * snprintf(text, sizeof text, "%.0fs", viewer->timeline_seconds) + PADDING;
    canvas_text(canvas, INK_DIM, box.x + box.w - end, box.y + PADDING, CLOCK_LETTERS, text);

    int left = CLOCK_LETTERS * LETTER + GAP;
    viewer->timeline = (SDL_Rect){box.x + left, box.y, box.w - left - end - GAP, box.h};
    if (viewer->timeline.w <= 0) {
        return;
    }
    SDL_Rect track = {viewer->timeline.x, box.y + ROW / 2 - 2, viewer->timeline.w, 4};
    canvas_fill(canvas, INK_WASH, track);
    track.w = place_of(viewer, viewer->furthest) - track.x;
    canvas_fill(canvas, INK_ACCENT_WASH, track);
    track.w = place_of(viewer, playback->time) - track.x;
    canvas_fill(canvas, INK_ACCENT, track);
    draw_marks(viewer, track.y);
    canvas_panel(canvas, INK_TEXT,
                 (SDL_Rect){place_of(viewer, playback->goal) - 3, box.y + 2, 6, 12});
}

/* What is left of the row. A button that does not fit is left out. */
typedef struct button_row {
    scene_viewer *viewer;
    int x, y, end;
} button_row;

static void add_label(button_row *row, canvas_ink ink, const char *label, int letters) {
    if (row->x + letters * LETTER + 2 * PADDING <= row->end) {
        int x = row->x + PADDING + (letters - canvas_letters(label)) * LETTER / 2;
        canvas_text(&row->viewer->canvas, ink, SDL_max(x, row->x + PADDING), row->y + PADDING,
                    letters, label);
    }
    row->x += letters * LETTER + 2 * PADDING + 2;
}

static void add_button(button_row *row, const char *label, int letters, SDL_Keycode key,
                       bool is_on) {
    scene_viewer *viewer = row->viewer;
    SDL_Rect box = {row->x, row->y, letters * LETTER + 2 * PADDING, ROW};
    if (box.x + box.w <= row->end && viewer->button_count < MAX_BUTTONS) {
        SDL_Point mouse = mouse_on_canvas(viewer);
        canvas_ink off = SDL_PointInRect(&mouse, &box) ? INK_ACCENT_WASH : INK_WASH;
        canvas_panel(&viewer->canvas, is_on ? INK_ACCENT : off, box);
        viewer->buttons[viewer->button_count++] = (bar_button){box, key};
    }
    add_label(row, is_on ? INK_DARK : INK_TEXT, label, letters);
}

static void add_word(button_row *row, const char *label, SDL_Keycode key, bool is_on) {
    add_button(row, label, canvas_letters(label), key, is_on);
}

static void draw_buttons(scene_viewer *viewer, SDL_Rect box) {
    const int effect_letters = 12;
    const int help_dots = 4 * LETTER + 2 * PADDING;
    button_row row = {viewer, box.x + box.w - help_dots, box.y, box.x + box.w};
    add_word(&row, "help", SDLK_H, viewer->shows_help);
    row = (button_row){viewer, box.x, box.y, row.end - help_dots - GAP};

    char text[MAX_TEXT_BYTES];
    add_button(&row, viewer->is_paused ? "play" : "pause", 5, SDLK_SPACE, viewer->is_paused);
    add_word(&row, "-", SDLK_DOWN, false);
    snprintf(text, sizeof text, viewer->speed < 1 ? "1/%.0f" : "%.0fx",
             fmax(viewer->speed, 1 / viewer->speed));
    add_label(&row, viewer->speed == 1 ? INK_TEXT : INK_WARNING, text, 4);
    add_word(&row, "+", SDLK_UP, false);
    row.x += GAP;
    for (int tool = 0; tool < TOOL_COUNT; tool++) {
        add_word(&row, tool_names[tool], SDLK_1 + (SDL_Keycode)tool, (int)viewer->tool == tool);
    }
    add_button(&row, viewer->effect, effect_letters, SDLK_X, false);
    row.x += GAP;
    snprintf(text, sizeof text, "%s tier", skirl_tier_name(viewer->playback.world_desc.tier));
    add_button(&row, text, 11, SDLK_T, false);
    add_button(&row, quality_names[viewer->playback.stage_desc.quality], 5, SDLK_V, false);
    if (viewer->rig.is_free) {
        row.x += GAP;
        add_word(&row, "scene camera", SDLK_C, false);
    }
}

int bar_draw(scene_viewer *viewer) {
    overlay_canvas *canvas = &viewer->canvas;
    int height = 2 * ROW + 3 * PADDING;
    SDL_Rect bar = {MARGIN, canvas->height - MARGIN - height, canvas->width - 2 * MARGIN, height};
    canvas_panel(canvas, INK_PANEL, bar);
    SDL_Rect row = {bar.x + PADDING, bar.y + PADDING, bar.w - 2 * PADDING, ROW};
    draw_timeline(viewer, row);
    row.y += ROW + PADDING;
    draw_buttons(viewer, row);
    return bar.y;
}
