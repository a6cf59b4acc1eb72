#include "schema/rows.h"

#include "base/vector.h"

#include <stdio.h>
#include <string.h>

const skl_row *skl_find_row(const skl_row *rows, const char *name) {
    for (const skl_row *row = rows; row->names; row++) {
        if (skl_names_have(row->names, name)) {
            return row;
        }
    }
    return NULL;
}

const skl_choice *skl_match_choice(const skl_choice *choices, const char *name) {
    char key[64];
    skl_as_key(name, key, sizeof key);
    for (const skl_choice *choice = choices; choice->names; choice++) {
        if (skl_names_have(choice->names, key)) {
            return choice;
        }
    }
    return NULL;
}

void skl_list_choices(const skl_choice *choices, char *text, size_t capacity) {
    text[0] = '\0';
    for (const skl_choice *choice = choices; choice->names; choice++) {
        const char *joint = choice[1].names ? ", " : " or ";
        size_t used = strlen(text);
        (void)snprintf(text + used, capacity - used, "%s%.*s", choice == choices ? "" : joint,
                       skl_name_length(choice->names), choice->names);
    }
}

double skl_row_factor(const skl_row *row) {
    return row->unit && strstr(row->unit, "°") ? SKL_PI / 180 : 1;
}
