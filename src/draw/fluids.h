/* Drawing a world's fluids. docs/fluid-drawing.md walks through it. */
#ifndef SKL_DRAW_FLUIDS_H
#define SKL_DRAW_FLUIDS_H

#include "draw/view.h"

/* volume.c */

/* Gives each of the world's fluids a volume, and releases those whose fluids have gone. */
skirl_result skl_volumes_follow(skirl_world *world);
void skl_volumes_release(skl_drawing *drawing);
skl_volume *skl_volume_of(skl_drawing *drawing, skirl_fluid fluid);

/* fluid_params.c */

/* One of SKL_AS_*. */
uint32_t skl_fluid_drawn_as(const skl_fluid_outline *outline);

/* False if the view cannot see it. Its `flags` and `texels` are left for the caller to finish. */
bool skl_fluid_describe(const skirl_world *world, const skl_view *view,
                        const skl_fluid_outline *outline, skl_fluid_params *params);

/* fluid_frame.c */

/* Adds what the world's fluids need of a view. */
void skl_add_fluid_needs(const skl_fluids *fluids, skl_view_needs *needs);

/* The cells round all the fluids in view: their first pixel, and the one past their last. */
skl_uvec4 skl_view_fluid_pixels(const skirl_world *world, const skl_view *view);

/* Leaves them in the view's fluid layer. */
void skl_view_record_fluids(skirl_world *world, skl_view *view);

#endif
