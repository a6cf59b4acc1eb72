/* The props: culled, drawn and turned into surfaces. */
#ifndef SKL_STAGE_GEOMETRY_GEOMETRY_H
#define SKL_STAGE_GEOMETRY_GEOMETRY_H

#include "stage/pass.h"

#define SKL_MAX_CULLED_MAPS (SKL_MAX_PROP_DRAWS / 2)

skirl_result skl_geometry_create(skirl_stage *stage);
void skl_geometry_release(skirl_stage *stage);

/* Once a frame, before anything is drawn. */
void skl_geometry_update(skirl_stage *stage);

/* Clears the shot's depth and G-buffer, and fills them with the props and the land. */
void skl_geometry_fill_gbuffer(skirl_stage *stage, skl_shot *shot);

bool skl_geometry_has_glass(const skirl_stage *stage);

/* Culling comes first, outside the render pass, and replaces the lists of the one before. A map
 * with no eye is left out. */
void skl_geometry_cull(skirl_stage *stage, const skl_layer_pass *pass); /* Coverage or glass. */
void skl_geometry_cull_maps(skirl_stage *stage, const skl_layer_pass *passes, uint32_t count);
void skl_geometry_draw(skirl_stage *stage, const skl_layer_pass *pass);

#endif
