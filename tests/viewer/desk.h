/* A desk for the viewer: an X server of its own, an empty folder, and a user's hands. Every wait is
 * for a condition, and fails only after two minutes. */
#ifndef TESTS_VIEWER_DESK_H
#define TESTS_VIEWER_DESK_H

#include "support/support.h"

#include <SDL3/SDL.h>
#include <jansson.h>
#include <sys/types.h>

#define WINDOW_WIDTH 320
#define WINDOW_HEIGHT 180
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

void desk_open(void);
void desk_close(void);

void desk_write(const char *path, const char *text);

/* Runs xdotool. The words are split at spaces. Places are the window's. */
void desk_do(const char *words);

/* Waits until so many of the box's pixels, in percent, are of the colour, or at most so many. */
typedef enum desk_color { RED, GREEN, BLUE, YELLOW, WHITE, MAROON } desk_color;
void desk_await_least(SDL_Rect box, desk_color color, int percent);
void desk_await_most(SDL_Rect box, desk_color color, int percent);
bool desk_is_color(const uint8_t rgb[3], desk_color color);

/* A run of the skirl command. What it prints on stderr goes to a file. */
typedef struct desk_program {
    pid_t pid;
    int out;
    json_t *line;
    char errors[32];
} desk_program;

/* `settings` are "NAME=value", or "NAME" to take one out of the environment. It may be NULL. */
desk_program program_start(const char *const *arguments, const char *const *settings);

/* Skips to the next line with that event, or with NULL takes any. It lasts until the next call. */
json_t *program_await(desk_program *program, const char *event);

/* Waits for its window, and puts that at the top left, with the keyboard. */
void program_take_window(desk_program *program);

/* Limits the files that it writes, as a full disk would. 0 lifts the limit. */
void program_limit_files(const desk_program *program, unsigned long bytes);

/* All so far. It lasts until the next call. */
const char *program_errors(const desk_program *program);

/* Waits, and gives its exit status. It must not have been killed. */
int program_end(desk_program *program);

#endif
