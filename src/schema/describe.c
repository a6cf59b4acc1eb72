#include "schema/describe.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void skl_page_print(skl_page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(page->text + page->length, page->capacity - page->length, format, arguments);
    va_end(arguments);
    page->length += strlen(page->text + page->length);
}

static void print_names(skl_page *page, const char *names) {
    for (const char *name = names; *name; name += *name == ' ') {
        skl_page_print(page, "%s`%.*s`", name == names ? "" : ", ", skl_name_length(name), name);
        name += skl_name_length(name);
    }
}

static void print_type(skl_page *page, const skl_row *row) {
    static const char *const words[] = {[SKL_NUMBER] = "number",
                                        [SKL_WHOLE] = "whole number",
                                        [SKL_BOOL] = "true or false",
                                        [SKL_NAME] = "name",
                                        [SKL_VECTOR] = "vector",
                                        [SKL_RANGE] = "range",
                                        [SKL_COLOR] = "colour",
                                        [SKL_NUMBERS] = "numbers",
                                        [SKL_COLORS] = "colours",
                                        [SKL_TIMES] = "numbers",
                                        [SKL_NODE] = ""};
    if (row->type == SKL_CHOICE) {
        char choices[256];
        skl_list_choices(row->choices, choices, sizeof choices);
        skl_page_print(page, "%s", choices);
        return;
    }
    skl_page_print(page, "%s", words[row->type]);
    if (row->max > row->min) {
        skl_page_print(page, row->type == SKL_WHOLE ? ", %.0f to %.0f" : ", %.8g to %.8g", row->min,
                       row->max);
    }
    if (row->unit) {
        skl_page_print(page, " %s", row->unit);
    }
}

static void print_floats(skl_page *page, const skl_row *row, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        if (isnan(values[i])) {
            return;
        }
    }
    count = count == 2 && values[0] == values[1] ? 1 : count;
    for (int i = 0; i < count; i++) {
        skl_page_print(page, "%s%.5g", i > 0 ? ", " : (count > 1 ? "[" : ""),
                       values[i] / skl_row_factor(row));
    }
    skl_page_print(page, "%s", count > 1 ? "]" : "");
}

static void print_choice(skl_page *page, const skl_choice *choice, int value) {
    while (choice->names && choice->value != value) {
        choice++;
    }
    if (choice->names) {
        skl_page_print(page, "%.*s", skl_name_length(choice->names), choice->names);
    }
}

static void print_default(skl_page *page, const skl_row *row, const void *field) {
    static const int floats[SKL_NODE + 1] = {
        [SKL_NUMBER] = 1, [SKL_RANGE] = 2, [SKL_VECTOR] = 3, [SKL_COLOR] = 4};
    if (row->type == SKL_WHOLE) {
        skl_page_print(page, "%u", *(const uint32_t *)field);
    } else if (row->type == SKL_BOOL) {
        skl_page_print(page, "%s", *(const bool *)field ? "true" : "false");
    } else if (row->type == SKL_CHOICE) {
        print_choice(page, row->choices, *(const int *)field);
    } else {
        print_floats(page, row, field, floats[row->type]);
    }
}

static void print_table(skl_page *page, const skl_row *module, const char *defaults) {
    const char *header = "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
    for (const skl_row *row = module->rows; row->names; row++) {
        if (row->type == SKL_MODULE) {
            continue;
        }
        skl_page_print(page, "%s| ", header);
        header = "";
        print_names(page, row->names);
        skl_page_print(page, " | ");
        print_type(page, row);
        skl_page_print(page, " | ");
        if (!(row->flags & SKL_NO_DEFAULT)) {
            print_default(page, row, defaults + row->offset);
        }
        skl_page_print(page, " | %s |\n", row->help);
    }
}

static void print_shortcuts(skl_page *page, const skl_shortcut *shortcuts) {
    skl_page_print(page, "\n| Without its module | Means |\n|---|---|\n");
    for (const skl_shortcut *shortcut = shortcuts; shortcut->names; shortcut++) {
        skl_page_print(page, "| ");
        print_names(page, shortcut->names);
        skl_page_print(page, " | `%s { %s }` |\n", shortcut->module, shortcut->key);
    }
}

static void describe(skl_page *page, const skl_row *module, const char *defaults, int depth) {
    skl_page_print(page, "\n%.*s ", depth, "######");
    print_names(page, module->names);
    skl_page_print(page, "\n\n%s\n", module->help);
    print_table(page, module, defaults);
    if (module->shortcuts) {
        print_shortcuts(page, module->shortcuts);
    }
    if (module->skipped) {
        skl_page_print(page, "\nSkipped, with a note: ");
        print_names(page, module->skipped);
        skl_page_print(page, ".\n");
    }
    for (const skl_row *row = module->rows; row->names; row++) {
        if (row->type == SKL_MODULE) {
            describe(page, row, defaults, depth + 1);
        }
    }
}

void skl_describe(skl_page *page, const skl_row *module, const void *defaults) {
    describe(page, module, defaults, 2);
}
