/* From a picture in linear light to pixels. */
#ifndef SKL_STAGE_FILM_FILM_H
#define SKL_STAGE_FILM_FILM_H

#include "stage/pass.h"

/* A picture with halvings down to a few pixels. */
skl_pyramid skl_stage_halvings(skirl_stage *stage, const void *owner, const char *label,
                               uint32_t width, uint32_t height);
void skl_stage_fill_pyramid(skirl_stage *stage, const skl_pyramid *pyramid);

void skl_stage_develop(skirl_stage *stage, bool is_linear);

#endif
