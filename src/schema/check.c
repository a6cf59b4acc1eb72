/* Checking a struct that C code has filled. */
#include "schema/rows.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

#define FIELD_NAME_BYTES 96

/* One row of one struct. */
typedef struct checked_field {
    const skl_row *row;
    const char *fields;
    char name[FIELD_NAME_BYTES]; /* As C spells it: "sub_emitters[1].count". */
} checked_field;

static skirl_result check_module(const skl_row *rows, const char *fields, const char *prefix,
                                 skirl_error *error);

static uint32_t whole_at(const checked_field *field, size_t offset) {
    uint32_t value = 0;
    memcpy(&value, field->fields + offset, sizeof value);
    return value;
}

static const float *floats_of(const checked_field *field) {
    return (const float *)(const void *)(field->fields + field->row->offset);
}

/* The limits are rounded as the field is, so that a float of the limit itself passes. */
static skirl_result check_floats(const checked_field *field, uint32_t count, skirl_error *error) {
    double factor = skl_row_factor(field->row);
    float min = (float)(field->row->min * factor);
    float max = (float)(field->row->max * factor);
    for (uint32_t i = 0; i < count; i++) {
        SKL_TRY(skl_check_range(error, field->name, floats_of(field)[i], min, max));
    }
    return SKIRL_OK;
}

static skirl_result check_rising(const checked_field *field, uint32_t count, skirl_error *error) {
    SKL_TRY(check_floats(field, count, error));
    const float *values = floats_of(field);
    for (uint32_t i = 1; i < count; i++) {
        if (values[i] < values[i - 1]) {
            return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                            "%s has %.8g after %.8g; the smaller must come first", field->name,
                            values[i], values[i - 1]);
        }
    }
    return SKIRL_OK;
}

static skirl_result check_colors(const checked_field *field, uint32_t count, skirl_error *error) {
    const skirl_color *colors = (const skirl_color *)floats_of(field);
    for (uint32_t i = 0; i < count; i++) {
        SKL_TRY(skl_check_color(error, field->name, colors[i]));
    }
    return SKIRL_OK;
}

static skirl_result check_choice(const checked_field *field, skirl_error *error) {
    int value = (int)whole_at(field, field->row->offset);
    for (const skl_choice *choice = field->row->choices; choice->names; choice++) {
        if (choice->value == value) {
            return SKIRL_OK;
        }
    }
    char choices[256];
    skl_list_choices(field->row->choices, choices, sizeof choices);
    return SKL_FAIL(error, SKIRL_ERROR_INVALID, "%s is %d; it must be %s", field->name, value,
                    choices);
}

static skirl_result check_array(const checked_field *field, skirl_error *error) {
    uint32_t count = whole_at(field, field->row->count_offset);
    if (count > SKL_MAX_ROW_VALUES) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "%s has a count of %u; it must be from 0 to %d",
                        field->name, count, SKL_MAX_ROW_VALUES);
    }
    switch (field->row->type) {
    case SKL_COLORS:
        return check_colors(field, count, error);
    case SKL_TIMES:
        return check_rising(field, count, error);
    default:
        return check_floats(field, count, error);
    }
}

/* An item of an array is unused while its first row, a name, is NULL. */
static skirl_result check_modules(const checked_field *field, skirl_error *error) {
    const skl_row *row = field->row;
    char prefix[FIELD_NAME_BYTES + 16];
    if (row->repeats == 0) {
        (void)snprintf(prefix, sizeof prefix, "%s.", field->name);
        return check_module(row->rows, field->fields, prefix, error);
    }
    for (uint32_t i = 0; i < row->repeats; i++) {
        const char *item = field->fields + i * row->stride;
        const char *name = NULL;
        memcpy((void *)&name, item + row->rows[0].offset, sizeof name);
        if (name) {
            (void)snprintf(prefix, sizeof prefix, "%s[%u].", field->name, i);
            SKL_TRY(check_module(row->rows, item, prefix, error));
        }
    }
    return SKIRL_OK;
}

static skirl_result check_field(const checked_field *field, skirl_error *error) {
    const skl_row *row = field->row;
    switch (row->type) {
    case SKL_NUMBER:
        return check_floats(field, 1, error);
    case SKL_WHOLE:
        return skl_check_range(error, field->name, whole_at(field, row->offset), row->min,
                               row->max);
    case SKL_CHOICE:
        return check_choice(field, error);
    case SKL_VECTOR:
        return check_floats(field, 3, error);
    case SKL_RANGE:
        return check_rising(field, 2, error);
    case SKL_COLOR:
        return check_colors(field, 1, error);
    case SKL_NUMBERS:
    case SKL_COLORS:
    case SKL_TIMES:
        return check_array(field, error);
    case SKL_MODULE:
        return check_modules(field, error);
    default:
        return SKIRL_OK;
    }
}

static skirl_result check_module(const skl_row *rows, const char *fields, const char *prefix,
                                 skirl_error *error) {
    for (const skl_row *row = rows; row->names; row++) {
        if (row->flags & SKL_SCENE_ONLY) {
            continue;
        }
        checked_field field = {.row = row, .fields = fields};
        (void)snprintf(field.name, sizeof field.name, "%.48s%.*s", prefix,
                       skl_name_length(row->names), row->names);
        SKL_TRY(check_field(&field, error));
    }
    return SKIRL_OK;
}

skirl_result skl_check_rows(const skl_row *rows, const void *fields, skirl_error *error) {
    return check_module(rows, fields, "", error);
}
