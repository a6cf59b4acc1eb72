/* The viewer's state, and the parts that share it. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "camera.h"
#include "canvas.h"
#include "meters.h"
#include "playback.h"
#include "resolution.h"
#include "screen.h"
#include "watch.h"

#define MAX_BUTTONS 16
#define MAX_TEXT_BYTES 1024

typedef enum mouse_tool { TOOL_ORBIT, TOOL_STIR, TOOL_PULL, TOOL_FIRE, TOOL_COUNT } mouse_tool;

typedef enum drag_kind {
    DRAG_NONE,
    DRAG_ORBIT,
    DRAG_LOOK,
    DRAG_PAN,
    DRAG_SCRUB,
    DRAG_TOOL
} drag_kind;

typedef struct mouse_state {
    SDL_FPoint at; /* In the window's points. */
    drag_kind drag;
    Uint8 button; /* That began the drag. */
    bool has_moved;
    /* Once a tool has met something, it moves in a plane through that point. */
    bool is_holding;
    skirl_vec3 point, normal;
    float radius;
} mouse_state;

/* It does what its key does. */
typedef struct bar_button {
    SDL_Rect box;
    SDL_Keycode key;
} bar_button;

/* A note or an error, kept for the screen. Its message is empty if there is none. */
typedef struct scene_remark {
    uint32_t line, column;
    char message[MAX_TEXT_BYTES];
    char source_line[MAX_TEXT_BYTES];
} scene_remark;

typedef struct scene_viewer {
    const command_options *options;
    const char *name; /* The scene's, without its folder. */
    file_watch watch;
    window_display display;
    window_screen screen;
    overlay_canvas canvas;
    scene_playback playback;
    camera_rig rig;
    picture_resolution resolution;
    frame_meters meters;

    bool is_hidden; /* As the news last had it. */
    bool is_paused;
    bool is_seeking; /* The clock waits until the playback has reached its goal. */
    double speed;
    double furthest; /* Of the times that it has been to. */

    mouse_state mouse;
    mouse_tool tool;
    char effect[MAX_EFFECT_NAME_BYTES];
    uint32_t held_flights, begun_flights; /* A bit for each key that flies. */

    bool hides_overlay, hides_stats, shows_help;
    scene_remark error, note;
    char toast[MAX_TEXT_BYTES];
    double toast_until;
    bar_button buttons[MAX_BUTTONS];
    size_t button_count;
    SDL_Rect timeline;
    double timeline_seconds;

    bool must_render, must_present, must_quit;
    bool is_settling;             /* A live picture would gain from being drawn again. */
    int shown_level, still_level; /* The picture is drawn again, finer, while these differ. */
    double frame_at, rendered_at;
    double saved_at; /* When a file was saved that is yet to be shown; else 0. */
    json_t *news;
} scene_viewer;

/* frame.c */

/* False after printing why. */
bool viewer_run(scene_viewer *viewer);

/* Gives the stage the scene, the camera and the size. */
bool viewer_set_stage(scene_viewer *viewer, int level);

/* scene.c */

/* NULL after printing why, and keeping that for the screen. */
skirl_scene *viewer_read_scene(scene_viewer *viewer);
void viewer_reload(scene_viewer *viewer);

/* Where a scene plays from. */
double viewer_start_time(const scene_viewer *viewer);
void viewer_seek(scene_viewer *viewer, double time);

/* Plays the scene again from nothing, up to that time. */
void viewer_replay(scene_viewer *viewer, double time);

/* Pauses, and shows the error that was last printed. */
void viewer_halt(scene_viewer *viewer);

/* keys.c */

/* Keys that share a line of help have it in their first row. A row with no label ends them. */
typedef struct key_row {
    const char *label, *help;
    SDL_Keycode key;
    void (*run)(scene_viewer *viewer, int argument);
    int argument;
    bool repeats;
} key_row;

extern const key_row key_rows[];

void keys_press(scene_viewer *viewer, SDL_Keycode key, bool is_repeat);

/* input.c */
void input_handle(scene_viewer *viewer, const SDL_Event *event);
void input_fly(scene_viewer *viewer, double seconds);

/* tools.c */
extern const char *const tool_names[TOOL_COUNT];

/* What is under the mouse. Where nothing is, its position is as deep as the camera looks. */
bool tools_pick(scene_viewer *viewer, skirl_stage_hit *hit);
void tools_drag(scene_viewer *viewer);
void tools_release(scene_viewer *viewer);
void tools_choose_effect(scene_viewer *viewer, int step);

/* screenshot.c */
void screenshot_take(scene_viewer *viewer, int unused);

/* panels.c, bar.c */
void panels_draw(scene_viewer *viewer);

/* Gives its top. */
int bar_draw(scene_viewer *viewer);
SDL_Point mouse_on_canvas(const scene_viewer *viewer);

/* news.c */

/* A line on the screen, for a few seconds. */
PRINTS_AT(2) void news_toast(scene_viewer *viewer, const char *format, ...);

/* For --json. It takes `details`, which may be NULL. */
void news_add(scene_viewer *viewer, const char *event, json_t *details);

/* Prints them, once the window shows what they tell of. */
void news_print(scene_viewer *viewer);

#endif
