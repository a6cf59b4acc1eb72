/* From a picture in linear light to pixels. */
#ifndef SKL_STAGE_FILM_FILM_H
#define SKL_STAGE_FILM_FILM_H

#include "stage/pass.h"

void skl_stage_develop(skirl_stage *stage, skl_packing packing);

#endif
