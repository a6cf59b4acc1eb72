/* Effect definitions: their checks, and the built-in ones. */
#ifndef SKL_EFFECTS_DEFINITION_H
#define SKL_EFFECTS_DEFINITION_H

#include "skirl/effects.h"
#include "skirl/particles.h"

/* Each names the first field that is outside its range. */
skirl_result skl_particles_validate(const skirl_particles_desc *desc, skirl_error *error);
skirl_result skl_effect_validate(const skirl_effect_desc *desc, skirl_error *error);

/* Takes a definition, whose strings last for the call. */
typedef struct skl_definition_sink {
    skirl_result (*particles)(const skirl_particles_desc *desc, void *user);
    skirl_result (*group)(const skirl_effect_desc *desc, void *user);
    void *user;
} skl_definition_sink;

/* Reads the one built-in `particles` or `effect` block of that name into the sink, and returns what
 * the sink does. SKIRL_ERROR_NOT_FOUND, with the nearest name, if there is none. */
skirl_result skl_builtin_define(const char *name, const skirl_allocator *allocator,
                                const skl_definition_sink *sink, skirl_error *error);

#endif
