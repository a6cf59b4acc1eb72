/* Light from round about: the sky, the mirror, reflections and the bounce. */
#ifndef SKL_STAGE_SCREEN_SCREEN_H
#define SKL_STAGE_SCREEN_SCREEN_H

#include "stage/pass.h"

skirl_result skl_floors_create(skirl_stage *stage);
void skl_floors_release(skirl_stage *stage);

/* Once a frame: sets `has_mirror`, `floor_height` and the sky's `bounce`. */
void skl_floors_choose(skirl_stage *stage);

/* Takes the mirror's shot, if there is one. */
void skl_stage_shoot_mirror(skirl_stage *stage);

/* Sets the constants of imaged.wgsl. */
void skl_stage_add_imaged(const skirl_stage *stage, const skl_shot *shot, skl_pass *pass);

/* Fills the shot's `lit`, from its G-buffer and its direct light. */
void skl_stage_compose(skirl_stage *stage, const skl_shot *shot);

#endif
