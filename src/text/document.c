#include "text/document.h"

#include "text/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NOTES 1000U
#define MAX_ERRORS 100U
#define MAX_MESSAGE_BYTES 400
#define MAX_SHOWN_BYTES 1024
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct remark {
    uint32_t place;
    uint32_t number;
    bool is_error;
    const char *id;
    const char *message;
} remark;

/* A place in the file, which only moves forward. */
typedef struct file_cursor {
    uint32_t place;
    uint32_t line_start;
    uint32_t line;
    uint32_t column;
} file_cursor;

/* Messages and lines quote the file, and end up in terminals and in JSON. */
static void make_printable(char *text) {
    while (*text) {
        size_t bytes = skl_character_bytes(text);
        if (bytes == 0 || ((unsigned char)*text < ' ' && *text != '\t')) {
            *text = '?';
        }
        text += bytes ? bytes : 1;
    }
}

static bool is_new(skl_document *document, uint32_t place, const char *message) {
    char key[MAX_MESSAGE_BYTES + 16];
    (void)snprintf(key, sizeof key, "%u %s", place, message);
    if (skl_table_find(&document->made, key)) {
        return false;
    }
    char *kept = skl_store_text(&document->store, key, strlen(key));
    if (kept) {
        skl_table_set(&document->store, &document->made, kept, kept);
    }
    return true;
}

static void keep(skl_document *document, remark made) {
    made.number = document->remarks.count;
    made.message = skl_store_text(&document->store, made.message, strlen(made.message));
    remark *kept = skl_list_add(&document->store, &document->remarks, sizeof *kept);
    if (kept) {
        *kept = made;
    }
}

static void add_remark(skl_document *document, remark made, bool is_once, const char *format,
                       va_list arguments) {
    made.is_error = made.is_error || skl_is_override(document, made.place);
    uint32_t *count = made.is_error ? &document->error_count : &document->note_count;
    uint32_t limit = made.is_error ? MAX_ERRORS : MAX_NOTES;
    if (*count > limit) {
        return;
    }
    char message[MAX_MESSAGE_BYTES];
    (void)vsnprintf(message, sizeof message, format, arguments);
    make_printable(message);
    if (!is_new(document, is_once && !made.is_error ? SKL_NOWHERE : made.place, message)) {
        return;
    }
    if (++*count > limit) {
        (void)snprintf(message, sizeof message, "there are more than %u %s; the rest are left out",
                       limit, made.is_error ? "errors" : "notes");
        made.id = "left-out";
        made.place = SKL_NOWHERE;
    }
    made.message = message;
    keep(document, made);
}

#define ADD_REMARK(is_an_error, is_once)                                                           \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    remark made = {.place = place, .is_error = (is_an_error), .id = id};                           \
    add_remark(document, made, is_once, format, arguments);                                        \
    va_end(arguments)

void skl_note(skl_document *document, uint32_t place, const char *id, const char *format, ...) {
    ADD_REMARK(false, false);
}

void skl_note_once(skl_document *document, uint32_t place, const char *id, const char *format,
                   ...) {
    ADD_REMARK(false, true);
}

void skl_reject(skl_document *document, uint32_t place, const char *id, const char *format, ...) {
    ADD_REMARK(true, false);
}

bool skl_is_override(const skl_document *document, uint32_t place) {
    return place > document->file_length && place != SKL_NOWHERE;
}

bool skl_document_failed(const skl_document *document) {
    return document->error_count > 0 || document->store.is_exhausted;
}

bool skl_wants_note(skl_document *document, uint32_t place, const char *topic, bool is_once) {
    if (skl_is_override(document, place)) {
        return document->error_count <= MAX_ERRORS && is_new(document, place, topic);
    }
    return document->note_count <= MAX_NOTES &&
           is_new(document, is_once ? SKL_NOWHERE : place, topic);
}

static void copy_text(skl_document *document, const skirl_scene_desc *desc, size_t total) {
    size_t mark = desc->length >= 3 && memcmp(desc->text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    document->text = skl_store_take(&document->store, total + 1, 1);
    if (!document->text) {
        return;
    }
    document->file_length = (uint32_t)(desc->length - mark);
    document->length = document->file_length;
    if (desc->length > 0) {
        memcpy(document->text, desc->text + mark, document->file_length);
    }
    for (uint32_t i = 0; i < desc->override_count; i++) {
        size_t length = strlen(desc->overrides[i]);
        memcpy(document->text + document->length + 1, desc->overrides[i], length);
        document->length += (uint32_t)length + 1;
    }
}

void skl_document_open(skl_document *document, const skirl_scene_desc *desc) {
    *document = (skl_document){.store = {.allocator = desc->allocator}};
    size_t total = desc->length;
    for (uint32_t i = 0; i < desc->override_count && total <= SKIRL_MAX_SCENE_BYTES; i++) {
        total += strlen(desc->overrides[i]) + 1;
    }
    if (total > SKIRL_MAX_SCENE_BYTES) {
        skl_reject(document, SKL_NOWHERE, "too-large",
                   "the scene is larger than the limit of %u MiB", SKIRL_MAX_SCENE_BYTES >> 20);
    } else if (desc->length > 0 && memchr(desc->text, 0, desc->length)) {
        skl_reject(document, SKL_NOWHERE, "not-utf8",
                   "the file has zero bytes, so it is UTF-16 or binary; save the scene as UTF-8");
    } else {
        copy_text(document, desc, total);
    }
}

void skl_document_close(skl_document *document) {
    skl_store_free(&document->store);
}

static int compare_remarks(const void *first, const void *second) {
    const remark *a = *(void *const *)first;
    const remark *b = *(void *const *)second;
    if (a->place != b->place) {
        return a->place < b->place ? -1 : 1;
    }
    return a->number < b->number ? -1 : 1;
}

static void advance(file_cursor *cursor, const char *text, uint32_t place) {
    for (; cursor->place < place; cursor->place++) {
        const char *at = text + cursor->place;
        if (skl_is_line_end(at[0]) && !(at[0] == '\r' && at[1] == '\n')) {
            cursor->line++;
            cursor->line_start = cursor->place + 1;
            cursor->column = 1;
        } else if (((unsigned char)at[0] & 0xC0) != 0x80) {
            cursor->column++;
        }
    }
}

uint32_t skl_line_of(const skl_document *document, uint32_t place) {
    file_cursor cursor = {.line = 1};
    advance(&cursor, document->text, place < document->file_length ? place : document->file_length);
    return cursor.line;
}

static void copy_line(const char *line, char shown[MAX_SHOWN_BYTES]) {
    size_t length = 0;
    for (; length + 1 < MAX_SHOWN_BYTES && !skl_is_line_end(line[length]); length++) {
        shown[length] = line[length];
    }
    shown[length] = '\0';
    make_printable(shown);
}

static skirl_result result_of(const char *id) {
    if (skl_starts_with(id, "too-")) {
        return SKIRL_ERROR_LIMIT;
    }
    bool is_syntax =
        skl_starts_with(id, "unclosed-") || skl_names_have("stray-bracket not-utf8", id);
    return is_syntax ? SKIRL_ERROR_SYNTAX : SKIRL_ERROR_INVALID;
}

static skirl_result fail_with(const skirl_diagnostic *diagnostic, skirl_error *error) {
    skirl_result result = result_of(diagnostic->id);
    if (diagnostic->line > 0) {
        return SKL_FAIL(error, result, "%u:%u: %s", diagnostic->line, diagnostic->column,
                        diagnostic->message);
    }
    return SKL_FAIL(error, result, "%s", diagnostic->message);
}

skirl_result skl_document_report(skl_document *document, const skirl_scene_desc *desc,
                                 skirl_error *error) {
    if (document->store.is_exhausted) {
        return SKL_OUT_OF_MEMORY(error, "a scene");
    }
    if (document->remarks.count > 1) {
        qsort((void *)document->remarks.items, document->remarks.count, sizeof(void *),
              compare_remarks);
    }
    skirl_result result = SKIRL_OK;
    file_cursor cursor = {.line = 1, .column = 1};
    for (uint32_t i = 0; i < document->remarks.count; i++) {
        const remark *made = document->remarks.items[i];
        char shown[MAX_SHOWN_BYTES] = "";
        skirl_diagnostic diagnostic = {made->is_error, made->id, 0, 0, made->message, shown};
        if (made->place != SKL_NOWHERE) {
            advance(&cursor, document->text, made->place);
            copy_line(document->text + cursor.line_start, shown);
            diagnostic.line = skl_is_override(document, made->place) ? 0 : cursor.line;
            diagnostic.column = cursor.column;
        }
        if (desc->report) {
            desc->report(&diagnostic, desc->user);
        }
        if (made->is_error && result == SKIRL_OK) {
            result = fail_with(&diagnostic, error);
        }
    }
    return result;
}
