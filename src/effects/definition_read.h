/* A scene's `particles` and `effect` blocks as descs: start a draft, read its module's keys into
 * it, then finish it. */
#ifndef SKL_EFFECTS_DEFINITION_READ_H
#define SKL_EFFECTS_DEFINITION_READ_H

#include "effects/definition_rows.h"
#include "schema/read.h"

#define SKL_PARTICLES_KEYWORDS "particles emitter vfx particle_system"

void skl_particles_draft_start(skl_particles_draft *draft, const char *name);

/* The same, with the keys to be read over a finished desc. */
void skl_particles_draft_start_from(skl_particles_draft *draft, const skirl_particles_desc *base);

/* Works what the scene said into the desc. If that is not valid, it is an error at `place`. */
void skl_particles_draft_finish(skl_document *document, uint32_t place, skl_particles_draft *draft);

void skl_effect_draft_start(skl_effect_draft *draft, const char *name);

#endif
