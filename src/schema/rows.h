/* Rows that describe a struct. Reading it from a scene, checking it and documenting it all work
 * from the same rows. */
#ifndef SKL_SCHEMA_ROWS_H
#define SKL_SCHEMA_ROWS_H

#include "skirl/base.h"
#include "text/words.h"

/* The most values in a row of type NUMBERS, COLORS or TIMES. */
#define SKL_MAX_ROW_VALUES 8

typedef enum skl_type {
    SKL_NUMBER, /* float */
    SKL_WHOLE,  /* uint32_t */
    SKL_BOOL,
    SKL_CHOICE, /* An enum. */
    SKL_NAME,   /* const char * */
    SKL_VECTOR,
    SKL_RANGE,
    SKL_COLOR,
    SKL_NUMBERS, /* float[], counted at `count_offset`. */
    SKL_COLORS,  /* skirl_color[], likewise. */
    SKL_TIMES,   /* Rising floats for another row's values, which set the count. */
    SKL_MODULE,  /* Rows of its own. A plain value goes to the first of them. */
    SKL_NODE     /* const skl_node *, for the caller to read. */
} skl_type;

enum {
    SKL_SCENE_ONLY = 1,  /* Not a field of the C struct, or a second spelling of one. */
    SKL_UPRIGHT = 2,     /* One number means only y, not all three axes. */
    SKL_FOREVER = 4,     /* In a scene, -1 means the largest value. */
    SKL_FULL_TURN = 8,   /* In a scene, a half-angle past 180° and up to 360° means every way. */
    SKL_SWITCHED = 16,   /* Naming this module sets its first row, a BOOL. */
    SKL_NO_DEFAULT = 32, /* The help says what happens without it. */
    SKL_HEADING = 64,    /* In a scene, this vector may be a word such as "up". */
    SKL_ANY_HEADING = 128, /* That word may be "random", which gives a zero vector. */
    SKL_KEEPS_RANGE = 256, /* One number leaves a range round it that another spelling gave. */
    SKL_MAY_BE_TRUTH = 512 /* In a scene, this number may be true or false, for 1 or 0. */
};

typedef struct skl_choice {
    const char *names; /* Separated by spaces; the first is the usual one. NULL ends a table. */
    int value;
} skl_choice;

/* A key of a module that may also stand beside that module. */
typedef struct skl_shortcut {
    const char *names; /* As a choice's. */
    const char *module;
    const char *key;
} skl_shortcut;

/* A table of rows ends with one that has no name. */
typedef struct skl_row {
    const char *names; /* As a choice's. The first is the C field's. */
    skl_type type;
    size_t offset; /* From the start of the outermost struct, in a module too. */
    const char *help;
    double min, max;  /* Of each number, in a scene's unit. */
    const char *unit; /* With "°" the struct holds radians. */
    uint32_t flags;
    const skl_choice *choices;
    size_t count_offset;
    size_t said_offset; /* If not 0, that of a `const skl_node *` which gets the node read. */

    /* For a MODULE. */
    const struct skl_row *rows;
    const skl_shortcut *shortcuts;
    const char *skipped;  /* Keys that other programs know, and that have no effect here. */
    uint32_t repeats;     /* If not 0, each block fills the next of an array, counted at
                           * `count_offset`... */
    size_t stride;        /* ...whose items are this far apart. */
    const void *defaults; /* An outermost struct as it starts, for the reference page. */
} skl_row;

/* The row with that name or alias, or NULL. */
const skl_row *skl_find_row(const skl_row *rows, const char *name);

/* Likewise a choice, however its name is cased. The name may be NULL. */
const skl_choice *skl_match_choice(const skl_choice *choices, const char *name);

/* Writes "a, b or c". */
void skl_list_choices(const skl_choice *choices, char *text, size_t capacity);

/* What a number in a scene is multiplied by on its way into the struct. */
double skl_row_factor(const skl_row *row);

/* Names the first field of `fields` that is outside its row's range. */
skirl_result skl_check_rows(const skl_row *rows, const void *fields, skirl_error *error);

#endif
