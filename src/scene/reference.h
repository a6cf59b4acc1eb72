/* The reference page of every key that a scene can have. */
#ifndef SKL_SCENE_REFERENCE_H
#define SKL_SCENE_REFERENCE_H

#include "schema/describe.h"

void skl_describe_scene_keys(skl_page *page);

#endif
