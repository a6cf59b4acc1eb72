/* Reading one value, of each type. */
#include "schema/read.h"

#include "base/alloc.h"
#include "base/vector.h"
#include "schema/color.h"

#include <stdio.h>
#include <string.h>

#define BRIGHTEST 65504    /* The largest half float. */
#define BRIGHTEST_WHOLE 16 /* Whole numbers past this in a colour are bytes. */

typedef struct value_reader {
    skl_document *document;
    const skl_row *row;
    const char *key;         /* As the scene says it. */
    const skl_node *earlier; /* What last said this row, if the row keeps that. */
} value_reader;

static const struct {
    const char *names;
    const char *unit; /* That of the rows that take it. NULL: any. */
    double factor;
} units[] = {{"m", "m", 1},
             {"cm", "m", 0.01},
             {"mm", "m", 0.001},
             {"km", "m", 1000},
             {"s sec seconds", "s", 1},
             {"ms", "s", 0.001},
             {"min", "s", 60},
             {"deg degrees °", "°", 1},
             {"rad", "°", 180 / SKL_PI},
             {"deg/s °/s deg °", "°/s", 1},
             {"rad/s rad", "°/s", 180 / SKL_PI},
             {"m/s m", "m/s", 1},
             {"m/s2 m/s²", "m/s²", 1},
             {"Pa pa", "Pa", 1},
             {"kPa", "Pa", 1.0e3},
             {"MPa", "Pa", 1.0e6},
             {"GPa", "Pa", 1.0e9},
             {"Pa·s Pas", "Pa·s", 1},
             {"cP mPa·s mPas", "Pa·s", 0.001},
             {"kg/m3 kg/m³", "kg/m³", 1},
             {"kg", "kg", 1},
             {"g", "kg", 0.001},
             {"t", "kg", 1000},
             {"N", "N", 1},
             {"kN", "N", 1000},
             {"N·s Ns", "N·s", 1},
             {"hz Hz", "1/s", 1},
             {"%", NULL, 0.01},
             {"f x", NULL, 1}};

static const struct {
    const char *names;
    skirl_vec3 vector;
    uint32_t flag; /* That a row needs to take it. */
} headings[] = {{"up upward upwards", {0, 1, 0}, SKL_HEADING},
                {"down downward downwards", {0, -1, 0}, SKL_HEADING},
                {"right east", {1, 0, 0}, SKL_HEADING},
                {"left west", {-1, 0, 0}, SKL_HEADING},
                {"forward forwards front north", {0, 0, -1}, SKL_HEADING},
                {"back backward backwards south", {0, 0, 1}, SKL_HEADING},
                {"random outward radial all omni", {0, 0, 0}, SKL_ANY_HEADING}};

static const skl_choice truths[] = {{"true yes on 1", true}, {"false no off 0", false}, {0}};

/* An override that does not fit is an error, so nothing is skipped. */
static const char *outcome(const value_reader *reader, const skl_node *node) {
    return skl_is_override(reader->document, node->value_place) ? "" : "; this value is skipped";
}

/* Always false, for the caller to return. */
static bool skip(const value_reader *reader, const skl_node *node, const char *wanted) {
    if (node->kind == SKL_NODE_CODE) {
        skl_note_once(reader->document, node->value_place, "expression",
                      "`%.60s` needs %s; expressions are skipped", reader->key, wanted);
    } else {
        skl_note(reader->document, node->value_place, "wrong-type", "`%.60s` needs %s%s",
                 reader->key, wanted, outcome(reader, node));
    }
    return false;
}

static bool apply_unit(const value_reader *reader, const skl_node *node, const char *unit,
                       double *number) {
    const char *wanted = reader->row->unit ? reader->row->unit : "";
    if (*unit == ',') {
        skl_reject(reader->document, node->value_place, "comma-in-number",
                   "`%.60s` is %.40s; write a number with no comma, such as 1.5 or 10000",
                   reader->key, node->text);
        return false;
    }
    for (size_t i = 0; *unit && i < SKL_COUNT(units); i++) {
        if (skl_names_have(units[i].names, unit) &&
            (!units[i].unit || strcmp(units[i].unit, wanted) == 0)) {
            *number *= units[i].factor;
            return true;
        }
    }
    bool fits = *unit == '\0' || strcmp(unit, wanted) == 0;
    if (!fits) {
        skl_note(reader->document, node->value_place, "wrong-unit",
                 "`%.60s` needs a number%s%s, not %.40s%s", reader->key, *wanted ? " in " : "",
                 wanted, node->text, outcome(reader, node));
    }
    return fits;
}

static bool check_number(const value_reader *reader, const skl_node *node, double *number) {
    const skl_row *row = reader->row;
    bool means_most = ((row->flags & SKL_FOREVER) && *number == -1) ||
                      ((row->flags & SKL_FULL_TURN) && *number > 180 && *number <= 360);
    *number = means_most ? row->max : *number;
    if (*number >= row->min && *number <= row->max) {
        return true;
    }
    skl_reject(reader->document, node->value_place,
               isfinite(*number) ? "out-of-range" : "not-finite",
               "`%.60s` is %.40s; it must be %sfrom %.10g to %.10g%s%s", reader->key, node->text,
               isfinite(*number) ? "" : "a finite number ", row->min, row->max,
               row->unit && skl_row_factor(row) == 1 ? " " : "", row->unit ? row->unit : "");
    return false;
}

/* In the struct's unit. */
static bool read_number(const value_reader *reader, const skl_node *node, double *number) {
    const char *unit = node->kind == SKL_NODE_TEXT ? skl_parse_number(node->text, number) : NULL;
    if (!unit && node->kind == SKL_NODE_TEXT && (reader->row->flags & SKL_MAY_BE_TRUTH)) {
        const skl_choice *truth = skl_match_choice(truths, node->text);
        *number = truth ? truth->value : 0;
        unit = truth ? "" : NULL;
    }
    if (!unit) {
        return skip(reader, node, "a number");
    }
    if (!apply_unit(reader, node, unit, number) || !check_number(reader, node, number)) {
        return false;
    }
    *number *= skl_row_factor(reader->row);
    return true;
}

static bool read_float(const value_reader *reader, const skl_node *node, float *value) {
    double number = 0;
    if (!read_number(reader, node, &number)) {
        return false;
    }
    *value = (float)number;
    return true;
}

static bool is_pair_of_ends(const skl_node *node) {
    if (skl_count_children(node) != 2) {
        return false;
    }
    return node->kind == SKL_NODE_LIST
               ? !node->first->key
               : skl_node_is(node->first, "min max") && skl_node_is(node->first->next, "min max");
}

/* For a key that holds one number, though the scene may give a range. */
static bool read_middle(const value_reader *reader, const skl_node *node, double *number) {
    if (!is_pair_of_ends(node)) {
        return read_number(reader, node, number);
    }
    double other = 0;
    if (!read_number(reader, node->first, number) ||
        !read_number(reader, node->first->next, &other)) {
        return false;
    }
    *number = (*number + other) / 2;
    *number = reader->row->type == SKL_WHOLE ? floor(*number + 0.5) : *number;
    if (!skl_is_override(reader->document, node->value_place)) {
        skl_note(reader->document, node->value_place, "one-value",
                 "`%.60s` takes one value, so the middle of this range is used: %.8g", reader->key,
                 *number / skl_row_factor(reader->row));
    }
    return true;
}

static bool read_scalar(const value_reader *reader, const skl_node *node, void *field) {
    double number = 0;
    if (!read_middle(reader, node, &number)) {
        return false;
    }
    if (reader->row->type == SKL_WHOLE) {
        *(uint32_t *)field = (uint32_t)floor(number + 0.5);
    } else {
        *(float *)field = (float)number;
    }
    return true;
}

/* The children in order, or by their `names`. Those that are left out keep their values. */
static bool read_components(const value_reader *reader, const skl_node *node,
                            const char *const *names, uint32_t count, float *values) {
    bool is_read = true;
    uint32_t ordinal = 0;
    for (const skl_node *child = node->first; child; child = child->next) {
        uint32_t index = child->key ? 0 : ordinal++;
        while (child->key && index < count && !skl_node_is(child, names[index])) {
            index++;
        }
        if (index < count) {
            is_read = read_float(reader, child, &values[index]) && is_read;
        } else {
            skl_note(reader->document, child->place, "unknown-key",
                     "`%.60s` has no %.60s; it takes `%.*s` to `%.*s`", reader->key,
                     child->key ? child->key : "more numbers", skl_name_length(names[0]), names[0],
                     skl_name_length(names[count - 1]), names[count - 1]);
        }
    }
    return is_read;
}

static bool read_heading(const value_reader *reader, const skl_node *node, skirl_vec3 *vector) {
    char word[16];
    skl_as_key(node->text, word, sizeof word);
    for (size_t i = 0; i < SKL_COUNT(headings); i++) {
        if ((reader->row->flags & headings[i].flag) && skl_names_have(headings[i].names, word)) {
            *vector = headings[i].vector;
            return true;
        }
    }
    return skip(reader, node,
                reader->row->flags & SKL_HEADING
                    ? "a vector [x, y, z], or up, down, left, right, forward or back"
                    : "a vector [x, y, z]");
}

static bool read_vector(const value_reader *reader, const skl_node *node, skirl_vec3 *vector) {
    static const char *const axes[] = {"x width", "y height", "z depth"};
    float values[3] = {skl_is_said(*vector) ? vector->x : 0, vector->y, vector->z};
    double number = 0;
    if (node->kind == SKL_NODE_TEXT && !skl_parse_number(node->text, &number)) {
        return read_heading(reader, node, vector);
    }
    if (node->kind == SKL_NODE_TEXT) {
        if (!read_float(reader, node, &values[1])) {
            return false;
        }
        values[0] = values[2] = reader->row->flags & SKL_UPRIGHT ? 0 : values[1];
    } else if (!node->first) {
        return skip(reader, node, "a vector [x, y, z]");
    } else if (!read_components(reader, node, axes, 3, values)) {
        return false;
    }
    *vector = (skirl_vec3){values[0], values[1], values[2]};
    return true;
}

static bool leaves_range(const value_reader *reader, const skl_node *node, skirl_range range,
                         float value) {
    return (reader->row->flags & SKL_KEEPS_RANGE) && reader->earlier &&
           !skl_node_is(reader->earlier, reader->key) &&
           !skl_is_override(reader->document, node->value_place) && value >= range.min &&
           value <= range.max;
}

/* Three numbers are a vector, such as a spin about one axis, and the largest counts. */
static bool read_range(const value_reader *reader, const skl_node *node, skirl_range *range) {
    static const char *const ends[] = {"min from", "max to"};
    float values[2] = {range->min, range->max};
    uint32_t count = skl_count_children(node);
    if (node->kind == SKL_NODE_TEXT || (node->kind == SKL_NODE_LIST && count == 1)) {
        if (!read_float(reader, count ? node->first : node, &values[0])) {
            return false;
        }
        if (leaves_range(reader, node, *range, values[0])) {
            return true;
        }
        values[1] = values[0];
    } else if (node->kind == SKL_NODE_LIST && count == 3) {
        skirl_vec3 axes = {0};
        if (!read_vector(reader, node, &axes)) {
            return false;
        }
        float largest = fabsf(axes.x) > fabsf(axes.y) ? axes.x : axes.y;
        values[0] = values[1] = fabsf(axes.z) > fabsf(largest) ? axes.z : largest;
    } else if (count == 0) {
        return skip(reader, node, "a number or [least, most]");
    } else if (!read_components(reader, node, ends, 2, values)) {
        return false;
    }
    *range = (skirl_range){fminf(values[0], values[1]), fmaxf(values[0], values[1])};
    return true;
}

static bool are_bytes(const float channels[3]) {
    float largest = 0;
    for (int i = 0; i < 3; i++) {
        largest = channels[i] == floorf(channels[i]) ? skl_max(largest, channels[i]) : INFINITY;
    }
    return largest > BRIGHTEST_WHOLE && largest <= 255;
}

static bool read_color(const value_reader *reader, const skl_node *node, skirl_color *color) {
    static const char *const names[] = {"r red", "g green", "b blue", "a alpha"};
    static const skl_row channel = {.max = BRIGHTEST};
    if (node->kind == SKL_NODE_TEXT && skl_parse_color(node->text, color)) {
        return true;
    }
    if (skl_count_children(node) < 3) {
        return skip(reader, node, "a colour, such as \"#ff8800\" or [1, 0.25, 0]");
    }
    float values[4] = {0, 0, 0, 1};
    value_reader channels = {reader->document, &channel, reader->key};
    if (!read_components(&channels, node, names, 4, values)) {
        return false;
    }
    bool is_bytes = are_bytes(values);
    for (int i = 0; is_bytes && i < 3; i++) {
        values[i] = skl_srgb_byte_to_linear(values[i]);
    }
    values[3] /= is_bytes && values[3] > 1 ? 255.0F : 1.0F;
    if (values[3] > 1) {
        skl_reject(reader->document, node->value_place, "out-of-range",
                   "the alpha of `%.60s` is %g; it must be from 0 to 1", reader->key, values[3]);
        return false;
    }
    *color = (skirl_color){values[0], values[1], values[2], values[3]};
    return true;
}

static bool read_choice(const value_reader *reader, const skl_node *node, const skl_choice *choices,
                        int *value) {
    const skl_choice *choice =
        skl_match_choice(choices, node->kind == SKL_NODE_TEXT ? node->text : NULL);
    if (!choice) {
        char wanted[256];
        skl_list_choices(choices, wanted, sizeof wanted);
        return skip(reader, node, wanted);
    }
    *value = choice->value;
    return true;
}

/* A trait with no settings, such as `@visible`, is true. */
static bool read_bool(const value_reader *reader, const skl_node *node, bool *value) {
    int truth = node->kind == SKL_NODE_TRAIT && !node->first;
    if (!truth && !read_choice(reader, node, truths, &truth)) {
        return false;
    }
    *value = truth;
    return true;
}

static bool read_element(const value_reader *reader, const skl_node *node, float *values,
                         uint32_t index) {
    if (reader->row->type == SKL_COLORS) {
        return read_color(reader, node, (skirl_color *)values + index);
    }
    if (!read_float(reader, node, values + index)) {
        return false;
    }
    if (reader->row->type == SKL_TIMES && index > 0 && values[index] < values[index - 1]) {
        skl_reject(reader->document, node->value_place, "out-of-range",
                   "`%.60s` has %g after %g; they must rise", reader->key, values[index],
                   values[index - 1]);
        return false;
    }
    return true;
}

/* A list that is too long is thinned evenly, with both its ends kept. */
static bool read_array(const value_reader *reader, const skl_node *node, char *fields) {
    const skl_row *row = reader->row;
    uint32_t given = node->kind == SKL_NODE_LIST ? skl_count_children(node) : 0;
    uint32_t count = skl_min_u32(given, SKL_MAX_ROW_VALUES);
    if (count == 0) {
        return skip(reader, node,
                    row->type == SKL_COLORS ? "a list of colours" : "a list of numbers");
    }
    if (count < given) {
        skl_note(reader->document, node->value_place, "thinned",
                 "`%.60s` has %u keys; only %u of them are used", reader->key, given, count);
    }
    float values[SKL_MAX_ROW_VALUES * 4];
    for (size_t i = 0; i < SKL_COUNT(values); i++) {
        values[i] = row->type == SKL_TIMES ? NAN : 0;
    }
    uint32_t taken = 0;
    uint64_t ordinal = 0;
    for (const skl_node *child = node->first; child; child = child->next, ordinal++) {
        bool is_kept = ordinal * (count - 1) >= (uint64_t)taken * (given - 1);
        if (is_kept && !read_element(reader, child, values, taken++)) {
            return false;
        }
    }
    size_t item_bytes = row->type == SKL_COLORS ? sizeof(skirl_color) : sizeof(float);
    memcpy(fields + row->offset, values, SKL_MAX_ROW_VALUES * item_bytes);
    if (row->type != SKL_TIMES) {
        memcpy(fields + row->count_offset, &count, sizeof count);
    }
    return true;
}

static bool read_name(const value_reader *reader, const skl_node *node, const char **name) {
    if (node->kind != SKL_NODE_TEXT) {
        return skip(reader, node, "a name");
    }
    *name = node->text;
    return true;
}

static bool read_field(const value_reader *reader, const skl_node *node, char *fields) {
    void *field = fields + reader->row->offset;
    switch (reader->row->type) {
    case SKL_NUMBER:
    case SKL_WHOLE:
        return read_scalar(reader, node, field);
    case SKL_BOOL:
        return read_bool(reader, node, field);
    case SKL_CHOICE:
        return read_choice(reader, node, reader->row->choices, field);
    case SKL_NAME:
        return read_name(reader, node, (const char **)field);
    case SKL_VECTOR:
        return read_vector(reader, node, field);
    case SKL_RANGE:
        return read_range(reader, node, field);
    case SKL_COLOR:
        return read_color(reader, node, field);
    case SKL_NODE:
        *(const skl_node **)field = node;
        return true;
    default:
        return read_array(reader, node, fields);
    }
}

bool skl_read_value(skl_document *document, const skl_row *row, const skl_node *node,
                    void *fields) {
    char name[64];
    if (!node->key) {
        (void)snprintf(name, sizeof name, "%.*s", skl_name_length(row->names), row->names);
    }
    const skl_node **said =
        row->said_offset ? (const skl_node **)(void *)((char *)fields + row->said_offset) : NULL;
    value_reader reader = {document, row, node->key ? node->key : name, said ? *said : NULL};
    if (node->kind == SKL_NODE_TRAIT && skl_count_children(node) == 1 && !node->first->key) {
        node = node->first;
    }
    bool is_read = read_field(&reader, node, fields);
    if (is_read && said) {
        *said = node;
    }
    return is_read;
}
