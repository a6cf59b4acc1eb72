/* What the command prints. Notes and errors go to stderr, and results to stdout. */
#ifndef APPS_MESSAGES_H
#define APPS_MESSAGES_H

#include "skirl/skirl.h"

#include <jansson.h>
#include <stdio.h>

/* Marks a function whose argument at that place, from 1, is a format for those after it. */
#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTS_AT(place) __attribute__((format(printf, place, (place) + 1)))
#else
#define PRINTS_AT(place)
#endif
#define PRINTS PRINTS_AT(1)

void messages_set_quiet(bool quiet);
bool messages_are_quiet(void);

PRINTS void print_error(const char *format, ...);
PRINTS void print_note(const char *format, ...);

/* What one of those two last printed. */
const char *messages_last(void);

static inline bool failed(void) {
    return false;
}

/* Prints an error and is false. A macro, so that static analysis sees that. */
#define fail(...) (print_error(__VA_ARGS__), failed())

/* Whether a call on the world succeeded. If not, it prints why. */
bool world_ok(const skirl_world *world, skirl_result result);

/* With the line, and a caret under the column. */
void print_diagnostic(const char *file, const skirl_diagnostic *diagnostic);

/* Text from a user's file, without the control characters that would steer a terminal. */
void print_text(FILE *stream, const char *text);

/* Takes the reference. NULL, from a failure to build it, is an error. */
bool print_json(json_t *value);

/* The known name that is most like a mistyped one. */
typedef struct nearest_name {
    const char *typed;
    size_t length;
    const char *name; /* NULL until one is near enough. */
    size_t distance;
} nearest_name;

nearest_name nearest_to(const char *typed, size_t length);
void nearest_consider(nearest_name *nearest, const char *name);
void fail_unknown(const char *kind, const nearest_name *nearest);

#endif
