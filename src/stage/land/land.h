/* Terrain and grass. */
#ifndef SKL_STAGE_LAND_LAND_H
#define SKL_STAGE_LAND_LAND_H

#include "stage/pass.h"

skirl_result skl_land_create(skirl_stage *stage);
void skl_land_release(skirl_stage *stage);

/* Replaces the last scene's terrains and lawns. Those with the same heights are kept. */
skirl_result skl_land_show_scene(skirl_stage *stage, const skirl_scene *scene);

/* It changes whenever a terrain comes, goes or moves. */
uint64_t skl_land_version(const skirl_stage *stage);

/* Otherwise the G-buffer has fabric in it: turf and blades. */
bool skl_land_is_empty(const skirl_stage *stage);

/* The height in the world and the colour of the nearest turf straight below the camera. With none
 * they are minus infinity and black. */
float skl_land_under_camera(const skirl_stage *stage, skirl_vec3 *albedo);

/* Of the camera's view in the last frame. */
uint32_t skl_land_triangles(const skirl_stage *stage);

/* Once a frame, before anything is drawn. */
void skl_land_update(skirl_stage *stage);

/* Shadows, coverage, or for the opaque layer the shot's `seen` and depth. Culling comes first,
 * outside the render pass. */
void skl_land_cull(skirl_stage *stage, const skl_layer_pass *pass);
void skl_land_draw(skirl_stage *stage, const skl_layer_pass *pass);

/* Fills the G-buffer where `seen` is terrain or grass. */
void skl_land_resolve(skirl_stage *stage, const skl_shot *shot);

/* Sets the shot's `sun_share`. */
void skl_land_shade_sun(skirl_stage *stage, skl_shot *shot);

#endif
