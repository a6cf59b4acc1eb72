/* Anti-aliasing: where a shot's samples fall, and how they become its picture. */
#ifndef SKL_STAGE_TEMPORAL_TEMPORAL_H
#define SKL_STAGE_TEMPORAL_TEMPORAL_H

#include "stage/pass.h"

skirl_result skl_history_create(skirl_stage *stage);
void skl_history_release(skirl_stage *stage);

/* Once a frame, when the camera's eye is set: sets `elapsed` and that shot's `samples`. */
void skl_history_begin(skirl_stage *stage);

/* Sets the eye's jitter, and gives the sample's place among all of them, from 0 to 1. */
float skl_stage_place_sample(const skirl_stage *stage, skl_shot *shot);

/* Whether the shot is one sample, whose edges skl_stage_smooth_edges takes from `lit` to `picture`.
 */
bool skl_stage_has_coverage(const skirl_stage *stage, const skl_shot *shot);
void skl_stage_smooth_edges(skirl_stage *stage, const skl_shot *shot);

/* Adds `lit` to the mean of several samples, which ends in `picture`. */
void skl_stage_accumulate(skirl_stage *stage, const skl_shot *shot);

#endif
