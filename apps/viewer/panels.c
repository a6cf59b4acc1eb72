/* The overlay's panels: stats, pass times, an error, a passing message and the help. */
#include "viewer.h"

#include <inttypes.h>

#define STATS_LETTERS 24
#define MAX_STATS 24
#define MAX_SHOWN_PASSES 12
#define MAX_WRAPPED_LINES 6
#define HELP_LABEL_LETTERS 13
#define HELP_LETTERS 52

static int panel_height(int lines) {
    return (lines - 1) * LINE + LETTER + 2 * MARGIN;
}

/* A panel for so many letters and lines. Gives where its text starts. */
static SDL_Point open_panel(overlay_canvas *canvas, canvas_ink ink, SDL_Point corner, int letters,
                            int lines) {
    canvas_panel(
        canvas, ink,
        (SDL_Rect){corner.x, corner.y, letters * LETTER + 2 * MARGIN, panel_height(lines)});
    return (SDL_Point){corner.x + MARGIN, corner.y + MARGIN};
}

static int letters_across(const overlay_canvas *canvas) {
    return SDL_max((canvas->width - 4 * MARGIN) / LETTER, 1);
}

static int lines_between(int top, int bottom) {
    return (bottom - top - panel_height(0)) / LINE;
}

/* A name at the left, and its value at the right. */
static void draw_pair(overlay_canvas *canvas, SDL_Point at, const char *name, const char *value) {
    int letters = canvas_letters(value);
    canvas_text(canvas, INK_DIM, at.x, at.y, STATS_LETTERS - letters - 1, name);
    canvas_text(canvas, INK_TEXT, at.x + (STATS_LETTERS - letters) * LETTER, at.y, letters, value);
}

typedef struct stats_table {
    const char *names[MAX_STATS];
    char values[MAX_STATS][STATS_LETTERS];
    int count;
} stats_table;

PRINTS_AT(3) static void add_stat(stats_table *table, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    table->names[table->count] = name;
    vsnprintf(table->values[table->count++], sizeof table->values[0], format, arguments);
    va_end(arguments);
}

static void add_count(stats_table *table, const char *name, uint64_t count) {
    if (count > 0) {
        add_stat(table, name, "%" PRIu64, count);
    }
}

static void gather_stage(const scene_viewer *viewer, stats_table *table) {
    const skirl_stage_stats *stage = &viewer->meters.stage;
    if (stage->instances > 0) {
        add_stat(table, "props", "%u of %u", stage->drawn_instances, stage->instances);
    }
    add_count(table, "triangles", (uint64_t)stage->drawn_triangles + stage->terrain_triangles);
    add_count(table, "grass blades", stage->grass_blades);
    add_count(table, "lights", stage->lights);
    add_count(table, "dropped lights", stage->dropped_lights);
    add_stat(table, "stage memory", "%.1f MB", (double)stage->bytes / 1.0e6);
}

static void gather_stats(const scene_viewer *viewer, stats_table *table) {
    const scene_playback *playback = &viewer->playback;
    const frame_meters *meters = &viewer->meters;
    skirl_stats stats = stats_of(playback->world);
    uint64_t fluid_particles = 0;
    uint64_t bytes = stats.simulation_bytes + stats.body_bytes;
    skirl_scene_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; skirl_scene_get_entry(playback->scene, i, &entry); i++) {
        skirl_fluid_stats fluid = {.size = sizeof fluid};
        if (entry.selection.fluid.id &&
            skirl_fluid_get_stats(playback->world, entry.selection.fluid, &fluid) == SKIRL_OK) {
            fluid_particles += fluid.particles;
            bytes += fluid.bytes;
        }
    }
    if (viewer->is_paused) {
        add_stat(table, "tick", "%" PRIu64, playback->tick);
    } else {
        add_stat(table, "frames a second", "%.0f", 1 / meters->interval_seconds);
    }
    add_stat(table, "simulate", "%.1f ms", meters->simulate_seconds * SDL_MS_PER_SECOND);
    add_stat(table, "draw", "%.1f ms", meters->draw_seconds * SDL_MS_PER_SECOND);
    add_stat(table, "picture", "%ux%u", viewer->screen.picture.width,
             viewer->screen.picture.height);
    if (playback->stage_desc.debug_view != SKIRL_DEBUG_NONE) {
        add_stat(table, "view", "%s", skirl_debug_view_name(playback->stage_desc.debug_view));
    }
    add_stat(table, "tier", "%s, on %s", skirl_tier_name(stats.tier),
             stats.backend == SKIRL_BACKEND_GPU ? "GPU" : "CPU");
    add_stat(table, "particles", "%" PRIu64, stats.particles);
    add_count(table, "dropped", stats.dropped);
    add_count(table, "fluid particles", fluid_particles);
    add_count(table, "bodies", stats.bodies);
    add_count(table, "body particles", stats.body_particles);
    add_stat(table, "memory", "%.1f MB", (double)bytes / 1.0e6);
    add_count(table, "draw calls", meters->draw_calls);
    add_count(table, "dispatches", meters->dispatches);
    gather_stage(viewer, table);
}

/* Gives its bottom. */
static int draw_stats(scene_viewer *viewer, int top, int bottom) {
    stats_table table = {0};
    gather_stats(viewer, &table);
    int count = SDL_min(table.count, lines_between(top, bottom) - 1);
    if (count < 1) {
        return top;
    }
    overlay_canvas *canvas = &viewer->canvas;
    SDL_Point at =
        open_panel(canvas, INK_PANEL, (SDL_Point){MARGIN, top}, STATS_LETTERS, count + 1);
    canvas_text(canvas, INK_ACCENT, at.x, at.y, STATS_LETTERS, viewer->name);
    for (int i = 0; i < count; i++) {
        at.y += LINE;
        draw_pair(canvas, at, table.names[i], table.values[i]);
    }
    return top + panel_height(count + 1);
}

static void draw_passes(scene_viewer *viewer, int top, int bottom) {
    const frame_meters *meters = &viewer->meters;
    overlay_canvas *canvas = &viewer->canvas;
    int count = SDL_min((int)meters->pass_count, MAX_SHOWN_PASSES);
    count = SDL_min(count, lines_between(top, bottom) - 1);
    if (count < 1) {
        return;
    }
    double total = 0;
    for (size_t i = 0; i < meters->pass_count; i++) {
        total += meters->passes[i].seconds;
    }
    SDL_Point at =
        open_panel(canvas, INK_PANEL, (SDL_Point){MARGIN, top}, STATS_LETTERS, count + 1);
    char value[STATS_LETTERS];
    snprintf(value, sizeof value, "%.2f ms", total * SDL_MS_PER_SECOND);
    canvas_text(canvas, INK_ACCENT, at.x, at.y, STATS_LETTERS, "GPU passes");
    draw_pair(canvas, at, "", value);
    for (int i = 0; i < count; i++) {
        const pass_meter *pass = &meters->passes[i];
        at.y += LINE;
        int length = (int)ceil(pass->seconds / total * STATS_LETTERS * LETTER);
        canvas_fill(canvas, INK_ACCENT_WASH, (SDL_Rect){at.x - 2, at.y - 1, length, LETTER + 2});
        snprintf(value, sizeof value, "%.2f", pass->seconds * SDL_MS_PER_SECOND);
        draw_pair(canvas, at, pass->name, value);
    }
}

/* How many letters of the text go on its first line, which ends at a space if it can. */
static int first_line_letters(const char *text, int letters) {
    int after_space = 0;
    for (int count = 1; count <= letters; count++) {
        after_space = SDL_StepUTF8(&text, NULL) == ' ' ? count : after_space;
        if (!*text) {
            return count;
        }
    }
    return after_space > 0 ? after_space : letters;
}

/* Gives the number of lines. With no canvas it only counts them. */
static int draw_wrapped(overlay_canvas *canvas, SDL_Point at, int letters, const char *text) {
    int lines = 0;
    for (; *text && lines < MAX_WRAPPED_LINES; lines++) {
        int count = first_line_letters(text, letters);
        if (canvas) {
            canvas_text(canvas, INK_TEXT, at.x, at.y + lines * LINE, count, text);
        }
        while (count-- > 0) {
            SDL_StepUTF8(&text, NULL);
        }
    }
    return lines;
}

/* The part of the line round its column, over a caret. */
static void draw_source(overlay_canvas *canvas, SDL_Point at, int letters,
                        const scene_remark *error) {
    const char *text = error->source_line;
    int before = (int)error->column - 1;
    for (; before > letters * 3 / 4 && *text; before--) {
        SDL_StepUTF8(&text, NULL);
    }
    canvas_text(canvas, INK_WARNING, at.x, at.y, letters, text);
    if (before >= 0 && *text) {
        canvas_text(canvas, INK_FAULT, at.x + before * LETTER, at.y + LINE, 1, "^");
    }
}

/* Gives its bottom. */
static int draw_error(scene_viewer *viewer) {
    overlay_canvas *canvas = &viewer->canvas;
    const scene_remark *error = &viewer->error;
    int letters = letters_across(canvas);
    int lines = 1 + draw_wrapped(NULL, (SDL_Point){0}, letters, error->message);
    int all_lines = lines + (error->source_line[0] ? 2 : 0);
    SDL_Rect box = {MARGIN, MARGIN, canvas->width - 2 * MARGIN, panel_height(all_lines)};
    SDL_Point at = {box.x + MARGIN, box.y + MARGIN};
    canvas_panel(canvas, INK_FAULT_PANEL, box);
    char heading[MAX_TEXT_BYTES];
    snprintf(heading, sizeof heading, error->line > 0 ? "Error in %s, line %u" : "Error in %s",
             viewer->name, error->line);
    canvas_text(canvas, INK_FAULT, at.x, at.y, letters, heading);
    draw_wrapped(canvas, (SDL_Point){at.x, at.y + LINE}, letters, error->message);
    draw_source(canvas, (SDL_Point){at.x, at.y + lines * LINE}, letters, error);
    return box.y + box.h;
}

static void draw_toast(scene_viewer *viewer, int bottom) {
    overlay_canvas *canvas = &viewer->canvas;
    int letters = SDL_min(canvas_letters(viewer->toast), letters_across(canvas));
    int lines = draw_wrapped(NULL, (SDL_Point){0}, letters, viewer->toast);
    SDL_Point corner = {canvas->width - 3 * MARGIN - letters * LETTER,
                        bottom - panel_height(lines)};
    draw_wrapped(canvas, open_panel(canvas, INK_PANEL, corner, letters, lines), letters,
                 viewer->toast);
}

static void draw_help(overlay_canvas *canvas, int bottom) {
    int lines = 0;
    for (const key_row *row = key_rows; row->label; row++) {
        lines += row->help != NULL;
    }
    SDL_Point corner = {SDL_max((canvas->width - HELP_LETTERS * LETTER) / 2 - MARGIN, 0),
                        SDL_max((bottom - panel_height(lines)) / 2, 0)};
    SDL_Point at = open_panel(canvas, INK_DARK, corner, HELP_LETTERS, lines);
    for (const key_row *row = key_rows; row->label; row++) {
        if (row->help) {
            canvas_text(canvas, INK_ACCENT, at.x, at.y, HELP_LABEL_LETTERS, row->label);
            canvas_text(canvas, INK_TEXT, at.x + HELP_LABEL_LETTERS * LETTER, at.y,
                        HELP_LETTERS - HELP_LABEL_LETTERS, row->help);
            at.y += LINE;
        }
    }
}

/* How far the tool reaches. */
static void draw_reach(scene_viewer *viewer) {
    float share = viewer->mouse.radius / camera_span_at(&viewer->rig, viewer->mouse.point);
    float radius = fminf(share, 1) * (float)viewer->canvas.height;
    canvas_ring(&viewer->canvas, INK_TEXT, mouse_on_canvas(viewer), (int)radius);
}

/* An error shows even when the overlay is hidden. */
void panels_draw(scene_viewer *viewer) {
    viewer->button_count = 0;
    viewer->timeline = (SDL_Rect){0};
    int top = MARGIN + (viewer->error.message[0] ? draw_error(viewer) : 0);
    int bottom = (viewer->hides_overlay ? viewer->canvas.height : bar_draw(viewer)) - MARGIN;
    if (!viewer->hides_overlay && !viewer->hides_stats && !viewer->shows_help) {
        draw_passes(viewer, draw_stats(viewer, top, bottom) + MARGIN, bottom);
    }
    if (!viewer->hides_overlay && viewer->mouse.is_holding) {
        draw_reach(viewer);
    }
    if (!viewer->hides_overlay && viewer->toast[0]) {
        draw_toast(viewer, bottom);
    }
    if (viewer->shows_help) {
        draw_help(&viewer->canvas, bottom);
    }
}
