/* Names and numbers as people spell them, whatever the locale. */
#ifndef SKL_TEXT_WORDS_H
#define SKL_TEXT_WORDS_H

#include "skirl/base.h"

static inline bool skl_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline bool skl_is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static inline char skl_to_lower(char letter) {
    return (char)(skl_is_capital(letter) ? letter - 'A' + 'a' : letter);
}

static inline bool skl_is_letter(char letter) {
    return skl_to_lower(letter) >= 'a' && skl_to_lower(letter) <= 'z';
}

static inline bool skl_is_line_end(char letter) {
    return letter == '\n' || letter == '\r' || letter == '\0';
}

/* From 0 to 15, or -1. */
int skl_hex_digit(char letter);

/* The length of `prefix` if the text starts with it, in either case; else 0. */
size_t skl_starts_with(const char *text, const char *prefix);

/* The bytes in the UTF-8 character that starts there, or 0 if it is not one. */
size_t skl_character_bytes(const char *text);

/* Reads a number, which may not be finite. Returns what follows it, or NULL if none starts there.
 */
const char *skl_parse_number(const char *text, double *value);

/* Writes a name in snake_case, cut to fit. Twice its length and one more always fits. */
void skl_to_snake_case(const char *name, size_t length, char *snake, size_t capacity);

/* The same for a name that may be NULL, which gives an empty key. Returns `key`. */
const char *skl_as_key(const char *name, char *key, size_t capacity);

/* A list of names is one string, separated by spaces. It may be NULL. */
bool skl_names_have(const char *names, const char *name);
bool skl_names_have_span(const char *names, const char *name, size_t length);

/* Whether any word of a snake_case name is in the list. */
bool skl_names_have_word_of(const char *names, const char *name);

/* The length of a list's first name. */
int skl_name_length(const char *names);

/* Finds which of the names offered is spelt most like the one wanted. Set only `wanted`. */
typedef struct skl_nearest {
    const char *wanted;
    char name[64]; /* Empty until one is offered. */
    uint32_t edits;
    float distance; /* From 0 for the same name to 1 for one with nothing in common. */
} skl_nearest;

void skl_nearest_offer(skl_nearest *nearest, const char *name);
void skl_nearest_offer_list(skl_nearest *nearest, const char *names);

/* Whether it is near enough to be a slip of the keyboard. */
bool skl_nearest_is_close(const skl_nearest *nearest);

/* Whether it is close, or has enough in common to be what was meant. */
bool skl_nearest_is_alike(const skl_nearest *nearest);

#endif
