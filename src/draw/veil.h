/* What a view's fluids hide, for a renderer that blends things of its own among them. */
#ifndef SKL_DRAW_VEIL_H
#define SKL_DRAW_VEIL_H

#include "base/vector.h"
#include "gpu/record.h"

/* veil.wgsl reads these. With no fluid in view they are all zero. */
typedef struct skl_veil {
    WGPUBuffer spans, tints;
    skl_uvec4 pixels; /* The first that they hold, and the one past the last. */
} skl_veil;

/* A view that keeps its veil in every frame, even with no sprites to need it, and that leaves the
 * bodies to its renderer. */
skirl_result skl_view_create_hosted(skirl_world *world, const skirl_view_desc *desc,
                                    skirl_view *view);

/* What the world's effects may give a view to draw in this frame. */
typedef struct skl_view_contents {
    bool has_solid_meshes;
    bool has_blended;
} skl_view_contents;

/* The world's gpu must be open. */
skl_view_contents skl_view_contents_of(skirl_world *world, skirl_view view);

/* Of a view that is prepared: the premultiplied layer of its tiles, which the caller must then put
 * over what the view draws. It may be larger than the frame. Zeros if there is none to lend. */
skl_texture skl_view_lend_tiles(skirl_world *world, skirl_view view);

/* Likewise. */
skl_veil skl_view_veil(skirl_world *world, skirl_view view);

#endif
