#include "text/words.h"

#include "base/vector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MINUS_SIGN "\xE2\x88\x92"
#define MAX_DIGITS 40
#define EXACT_DIGITS 15 /* In a double. */
#define MAX_EXPONENT 100000000L
#define MAX_COMPARED 63
#define SHORTEST_STEM 3      /* Letters at the start of a word that stand for all of it. */
#define FARTHEST_ALIKE 0.34F /* As skl_nearest's distance. */

int skl_hex_digit(char letter) {
    if (skl_is_digit(letter)) {
        return letter - '0';
    }
    char lower = skl_to_lower(letter);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

size_t skl_starts_with(const char *text, const char *prefix) {
    size_t length = 0;
    for (; prefix[length]; length++) {
        if (skl_to_lower(text[length]) != prefix[length]) {
            return 0;
        }
    }
    return length;
}

/* The Unicode Standard, table 3-7. */
size_t skl_character_bytes(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) {
        return 0;
    }
    size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    unsigned lead = (unsigned)bytes[0] << 8 | bytes[1];
    bool is_excluded = (lead >= 0xE080 && lead < 0xE0A0) || (lead >= 0xEDA0 && lead < 0xEE00) ||
                       (lead >= 0xF080 && lead < 0xF090) || lead >= 0xF490;
    return is_excluded ? 0 : length;
}

static const char *parse_non_finite(const char *text, double *value) {
    size_t length = skl_starts_with(text, "infinity");
    length = length ? length : skl_starts_with(text, "inf");
    *value = length ? INFINITY : NAN;
    length = length ? length : skl_starts_with(text, "nan");
    return length && !skl_is_letter(text[length]) && text[length] != '_' ? text + length : NULL;
}

static const char *parse_hex(const char *text, double *value) {
    for (*value = 0; skl_hex_digit(*text) >= 0; text++) {
        *value = *value * 16 + skl_hex_digit(*text);
    }
    return text;
}

static const char *parse_exponent(const char *text, long *exponent) {
    if (skl_to_lower(text[0]) != 'e') {
        return text;
    }
    const char *digit = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!skl_is_digit(*digit)) {
        return text;
    }
    long size = 0;
    for (; skl_is_digit(*digit); digit++) {
        size = size < MAX_EXPONENT ? size * 10 + (*digit - '0') : size;
    }
    *exponent += text[1] == '-' ? -size : size;
    return digit;
}

/* Both parts are exact, so their quotient is rounded as strtod would (Clinger, 1990). */
static double short_decimal(const char *digits, size_t count, long exponent) {
    double whole = 0;
    double power = 1;
    for (size_t i = 0; i < count; i++) {
        whole = whole * 10 + (digits[i] - '0');
    }
    for (; exponent < 0; exponent++) {
        power *= 10;
    }
    return whole / power;
}

/* strtod is given digits and an exponent only, since the locale decides its decimal point. */
static const char *parse_decimal(const char *text, double *value) {
    char digits[MAX_DIGITS + 24] = "0";
    size_t count = 1;
    long exponent = 0;
    bool is_fraction = false;
    for (;; text++) {
        if (*text == '.' && !is_fraction && text[1] != '.') {
            is_fraction = true;
        } else if (skl_is_digit(*text) && count < MAX_DIGITS) {
            digits[count] = *text;
            count += count > 1 || *text != '0';
            exponent -= is_fraction;
        } else if (skl_is_digit(*text)) {
            exponent += !is_fraction;
        } else if (*text != '_' || !skl_is_digit(text[1])) {
            break;
        }
    }
    text = parse_exponent(text, &exponent);
    if (count <= EXACT_DIGITS && exponent <= 0 && exponent >= -EXACT_DIGITS) {
        *value = short_decimal(digits, count, exponent);
        return text;
    }
    (void)snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
    *value = strtod(digits, NULL);
    return text;
}

const char *skl_parse_number(const char *text, double *value) {
    size_t minus = *text == '-' ? 1 : skl_starts_with(text, MINUS_SIGN);
    text += *text == '+' ? 1 : minus;
    const char *rest = NULL;
    if (skl_starts_with(text, "0x") && skl_hex_digit(text[2]) >= 0) {
        rest = parse_hex(text + 2, value);
    } else if (skl_is_digit(text[text[0] == '.'])) {
        rest = parse_decimal(text, value);
    } else {
        rest = parse_non_finite(text, value);
    }
    *value = minus ? -*value : *value;
    return rest;
}

void skl_to_snake_case(const char *name, size_t length, char *snake, size_t capacity) {
    size_t used = 0;
    for (size_t i = 0; i < length && used + 1 < capacity; i++) {
        bool follows_small = i > 0 && skl_is_letter(name[i - 1]) && !skl_is_capital(name[i - 1]);
        if (skl_is_capital(name[i]) && follows_small && used + 2 < capacity) {
            snake[used++] = '_';
        }
        snake[used++] = (char)(name[i] == '-' || name[i] == ' ' ? '_' : skl_to_lower(name[i]));
    }
    snake[used] = '\0';
}

const char *skl_as_key(const char *name, char *key, size_t capacity) {
    skl_to_snake_case(name, name ? strlen(name) : 0, key, capacity);
    return key;
}

int skl_name_length(const char *names) {
    int length = 0;
    while (names[length] != ' ' && names[length] != '\0') {
        length++;
    }
    return length;
}

static const char *next_name(const char *names, size_t length) {
    return names + length + (names[length] == ' ');
}

/* The reader spends most of its time here, so it looks only where the first letter fits. */
bool skl_names_have_span(const char *names, const char *name, size_t length) {
    const char *at = names && length > 0 && *name ? strchr(names, *name) : NULL;
    for (; at; at = strchr(at + 1, *name)) {
        if (at > names && at[-1] != ' ') {
            continue;
        }
        size_t same = 1;
        while (same < length && at[same] != '\0' && at[same] == name[same]) {
            same++;
        }
        if ((same == length || name[same] == '\0') && (size_t)skl_name_length(at) == same) {
            return true;
        }
    }
    return false;
}

bool skl_names_have(const char *names, const char *name) {
    return name && skl_names_have_span(names, name, SIZE_MAX);
}

static const char *next_word(const char *name) {
    name += strcspn(name, "_");
    return name + (*name == '_');
}

bool skl_names_have_word_of(const char *names, const char *name) {
    while (*name && !skl_names_have_span(names, name, strcspn(name, "_"))) {
        name = next_word(name);
    }
    return *name != '\0';
}

static bool has_stem(const char *name, const char *word) {
    size_t length = strcspn(word, "_");
    for (; *name; name = next_word(name)) {
        size_t own = strcspn(name, "_");
        size_t shorter = own < length ? own : length;
        if (shorter >= SHORTEST_STEM && strncmp(name, word, shorter) == 0) {
            return true;
        }
    }
    return false;
}

/* The share of the letters of `name` that are in words which `other` has too, in any order. */
static float shared_part(const char *name, const char *other) {
    size_t shared = 0;
    size_t all = 0;
    for (; *name && all < MAX_COMPARED; name = next_word(name)) {
        all += strcspn(name, "_");
        shared += has_stem(other, name) ? strcspn(name, "_") : 0;
    }
    return all > 0 ? (float)shared / (float)all : 0;
}

/* Levenshtein's distance, where swapping two neighbours is one edit. */
static uint32_t count_edits(const char *a, const char *b, uint32_t b_length) {
    uint32_t rows[3][MAX_COMPARED + 1] = {{0}};
    for (uint32_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    uint32_t i = 1;
    for (; i <= MAX_COMPARED && a[i - 1]; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= b_length; j++) {
            uint32_t replaced = above[j - 1] + (skl_to_lower(a[i - 1]) != skl_to_lower(b[j - 1]));
            row[j] = skl_min_u32(replaced, skl_min_u32(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = skl_min_u32(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
        }
    }
    return rows[(i - 1) % 3][b_length];
}

static void offer(skl_nearest *nearest, const char *name, size_t length) {
    uint32_t compared = length < MAX_COMPARED ? (uint32_t)length : MAX_COMPARED;
    char wanted[MAX_COMPARED + 1];
    (void)snprintf(wanted, sizeof wanted, "%.*s", MAX_COMPARED, nearest->wanted);
    skl_nearest offered = {.wanted = nearest->wanted, .edits = count_edits(wanted, name, compared)};
    memcpy(offered.name, name, compared);
    uint32_t longer = skl_max_u32(skl_max_u32(compared, (uint32_t)strlen(wanted)), 1);
    float shared = (shared_part(wanted, offered.name) + shared_part(offered.name, wanted)) / 2;
    offered.distance = (float)offered.edits / (float)longer * (1 - 0.75F * shared);
    bool is_close = skl_nearest_is_close(&offered);
    bool is_nearer =
        is_close == skl_nearest_is_close(nearest) ? offered.distance < nearest->distance : is_close;
    if (!nearest->name[0] || is_nearer) {
        *nearest = offered;
    }
}

void skl_nearest_offer(skl_nearest *nearest, const char *name) {
    offer(nearest, name, strlen(name));
}

void skl_nearest_offer_list(skl_nearest *nearest, const char *names) {
    while (names && *names) {
        size_t length = (size_t)skl_name_length(names);
        offer(nearest, names, length);
        names = next_name(names, length);
    }
}

bool skl_nearest_is_close(const skl_nearest *nearest) {
    return nearest->name[0] && nearest->edits <= 1 + strlen(nearest->name) / 6;
}

bool skl_nearest_is_alike(const skl_nearest *nearest) {
    return skl_nearest_is_close(nearest) ||
           (nearest->name[0] && nearest->distance < FARTHEST_ALIKE);
}
