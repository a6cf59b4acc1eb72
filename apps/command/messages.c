#include "messages.h"

#include "progress.h"

#include <stdarg.h>
#include <string.h>

#define MAX_MESSAGE_BYTES 8192
#define MAX_NAME_BYTES 32

/* Of a long line, this many characters are shown on each side of the column. */
#define CONTEXT_CHARACTERS 80U

/* Enough for a float's digits, and for a double's position far from the origin. */
#define JSON_DIGITS 15

static bool is_quiet;
static char last_message[MAX_MESSAGE_BYTES];

void messages_set_quiet(bool quiet) {
    is_quiet = quiet;
}

bool messages_are_quiet(void) {
    return is_quiet;
}

const char *messages_last(void) {
    return last_message;
}

static void print_part(FILE *stream, const char *text, size_t bytes) {
    const char delete_code = 0x7F;
    for (size_t i = 0; i < bytes; i++) {
        bool is_control = (unsigned char)text[i] < ' ' || text[i] == delete_code;
        putc(is_control ? ' ' : text[i], stream);
    }
}

void print_text(FILE *stream, const char *text) {
    print_part(stream, text, strlen(text));
}

static void print_message(const char *level, const char *format, va_list arguments) {
    vsnprintf(last_message, sizeof last_message, format, arguments);
    progress_erase();
    fprintf(stderr, "skirl: %s: ", level);
    print_text(stderr, last_message);
    putc('\n', stderr);
}

void print_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("error", format, arguments);
    va_end(arguments);
}

void print_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!is_quiet) {
        print_message("note", format, arguments);
    }
    va_end(arguments);
}

bool world_ok(const skirl_world *world, skirl_result result) {
    return result == SKIRL_OK || fail("%s", skirl_world_error(world)->message);
}

static const char *skip_characters(const char *text, uint32_t count) {
    for (uint32_t i = 0; i < count && *text; i++) {
        do {
            text++;
        } while ((*text & 0xC0) == 0x80); /* UTF-8's continuation bytes. */
    }
    return text;
}

static void print_source(const char *line, uint32_t column) {
    uint32_t before = column > 0 ? column - 1 : 0;
    uint32_t hidden = before > CONTEXT_CHARACTERS ? before - CONTEXT_CHARACTERS : 0;
    const char *start = skip_characters(line, hidden);
    const char *end = skip_characters(start, 2 * CONTEXT_CHARACTERS);
    if (!*start) {
        return; /* The line is empty, or the reader has cut it short of the column. */
    }
    fputs(hidden > 0 ? " ..." : "    ", stderr);
    print_part(stderr, start, (size_t)(end - start));
    fputs(*end ? "...\n" : "\n", stderr);
    if (column > 0) {
        fprintf(stderr, "    %*s^\n", (int)(before - hidden), "");
    }
}

void print_diagnostic(const char *file, const skirl_diagnostic *diagnostic) {
    if (is_quiet && !diagnostic->is_error) {
        return;
    }
    print_text(stderr, file);
    if (diagnostic->line > 0) {
        fprintf(stderr, ":%u:%u", diagnostic->line, diagnostic->column);
    }
    fputs(diagnostic->is_error ? ": error: " : ": note: ", stderr);
    print_text(stderr, diagnostic->message);
    putc('\n', stderr);
    if (diagnostic->source_line) {
        print_source(diagnostic->source_line, diagnostic->column);
    }
}

bool print_json(json_t *value) {
    if (!value) {
        return fail("the result has no JSON form: a text is not UTF-8, or a number is not finite");
    }
    json_dumpf(value, stdout, JSON_REAL_PRECISION(JSON_DIGITS));
    putchar('\n');
    json_decref(value);
    return true;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's, in which swapping two neighbours is also one edit. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[MAX_NAME_BYTES + 1][MAX_NAME_BYTES + 1] = {{0}};
    for (size_t i = 0; i <= MAX_NAME_BYTES; i++) {
        edits[i][0] = i;
        edits[0][i] = i;
    }
    for (size_t i = 1; i <= a_length; i++) {
        for (size_t j = 1; j <= b_length; j++) {
            size_t replaced = edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            edits[i][j] = least(replaced, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
            }
        }
    }
    return edits[a_length][b_length];
}

nearest_name nearest_to(const char *typed, size_t length) {
    return (nearest_name){.typed = typed, .length = length, .distance = length / 2 + 1};
}

void nearest_consider(nearest_name *nearest, const char *name) {
    if (nearest->length > MAX_NAME_BYTES || strlen(name) > MAX_NAME_BYTES) {
        return;
    }
    size_t distance = edit_distance(nearest->typed, nearest->length, name, strlen(name));
    if (distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}

void fail_unknown(const char *kind, const nearest_name *nearest) {
    int length = (int)nearest->length;
    if (nearest->name) {
        fail("there is no %s '%.*s'; did you mean '%s'?", kind, length, nearest->typed,
             nearest->name);
    } else {
        fail("there is no %s '%.*s'", kind, length, nearest->typed);
    }
}
