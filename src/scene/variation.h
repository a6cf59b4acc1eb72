/* Variables, formulas and chance: what makes one copy of a block differ from the next. */
#ifndef SKL_SCENE_VARIATION_H
#define SKL_SCENE_VARIATION_H

#include "scene/reader.h"

/* A number, unless it has a node: then it is that text, list or block. */
typedef struct skl_value {
    double number;
    const skl_node *node;
} skl_value;

/* The random numbers of one key of one block. */
typedef struct skl_draws {
    uint32_t seed, count;
} skl_draws;

/* formulas.c. False if it is not a formula that Skirl knows, or after a note. */
bool skl_evaluate(skl_reader *reader, const skl_block *block, uint32_t place, skl_draws *draws,
                  skl_value *value);

/* variables.c. A name is given without its `$`. */
uint32_t skl_seed_with_name(uint32_t seed, const char *name);
bool skl_go_deeper(skl_reader *reader, uint32_t place); /* Raises formula_depth, or stops. */
void skl_define_number(skl_reader *reader, skl_block *block, const char *name, double number);
void skl_define_variables(skl_reader *reader, skl_block *block);
bool skl_find_variable(skl_reader *reader, const skl_block *block, const char *name, uint32_t place,
                       skl_value *value);

/* Replaces the formulas in the block's items that have one of these keys, or in all for NULL. */
void skl_vary_items(skl_reader *reader, skl_block *block, const char *keys);

/* False if its `@chance` or its `@if` leaves it out. */
bool skl_is_chosen(skl_reader *reader, skl_block *block);
void skl_describe_chance(skl_page *page);

/* lettering.c. It is centred, and its letters are 1 high. NULL if there is none to draw. */
const skl_stroke *skl_write_text(skl_reader *reader, const skl_node *text, bool is_vertical,
                                 uint32_t *count);

#endif
