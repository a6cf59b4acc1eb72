/* What drawing's shaders share with C. Positions are relative to the eye, in Skirl's own axes, and
 * a depth is metres along the view: from the eye, or from an orthographic view's near plane. */
#ifndef SKL_DRAW_DRAW_SHARED_H
#define SKL_DRAW_DRAW_SHARED_H

#include "base/vector.h"
#include "draw/look_shared.h"
#include "gpu/sort_shared.h"

#define SKL_DRAW_THREADS 256U
#define SKL_STRIP_PIXELS 4U /* A thread takes so many pixels, one above the other. */
#define SKL_TILE_WIDTH 16U
#define SKL_TILE_HEIGHT 32U
#define SKL_CELL_PIXELS 32U /* Two tiles. A composite with fluids may leave such a square out. */
#define SKL_HAZE_PATCH_NODES 8U /* The side of the square that one workgroup shades. */
#define SKL_NOISE_TEXELS 256U
#define SKL_NOISE_SLOPE_RANGE 24.0F /* Per period. The texture holds slopes up to this. */

/* The bit where a sprite's sort key starts; flags lie below it. */
#define SKL_DEPTH_KEY_BIT 8U

typedef struct skl_camera {
    skl_mat4 to_clip;
    skl_mat4 to_screen;   /* To (x w, y w, depth, w), with x and y in pixels. */
    skl_mat4 from_screen; /* From (x w, y w, depth, 1). */
    /* The depth of p = (x, y, the depth buffer's value, 1) is p.depth_over / p.depth_under. */
    skl_vec4 depth_over;
    skl_vec4 depth_under;
    skirl_vec3 right;
    float perspective; /* 1, or 0 if it is orthographic. */
    skirl_vec3 up;
    float near_depth;
    skirl_vec3 forward;
    float pixel_metres; /* The size of a pixel where w is 1. */
    skirl_vec3 to_sun;
    float cleared_depth; /* The depth buffer's value where nothing was drawn. */
    skirl_color sun_color;
    skirl_color ambient_color;
    skirl_color sky_color;
    skirl_color horizon_color;
} skl_camera;

#define SKL_VIEW_SORTS 1U   /* Some sprites are alpha-blended. */
#define SKL_VIEW_REDUCES 2U /* Large soft sprites go to the haze. */
#define SKL_VIEW_HAS_DEPTH 4U
#define SKL_VIEW_MULTISAMPLED 8U
#define SKL_VIEW_HAS_COLOR 16U
#define SKL_VIEW_MERGES_FLUIDS 32U /* Its tiles may take in its fluids' layer. */

typedef struct skl_view_params {
    skl_camera camera;
    uint32_t width;
    uint32_t height;
    uint32_t tiles_across;
    uint32_t tiles_down;
    uint32_t haze_step; /* Pixels between the haze's nodes. */
    uint32_t nodes_across;
    uint32_t nodes_down;
    uint32_t flags;
    uint32_t tile_list_capacity;
    uint32_t chunks; /* The workgroups that count tiles. */
    uint32_t cells_across;
    uint32_t serial;        /* Counts the times that it was prepared. */
    skl_uvec4 fluid_pixels; /* The first that fluids may cover, and the one past the last. */
} skl_view_params;

/* A batch's form is a skirl_render_mode, or this. */
#define SKL_FORM_BILLBOARD 0U
#define SKL_FORM_STREAK 1U
#define SKL_FORM_HORIZONTAL 2U
#define SKL_FORM_MESH 3U
#define SKL_FORM_RIBBON 4U

/* A sprite's look is a skirl_look, or that of a piece of ribbon. */
#define SKL_LOOK_SOFT 0U
#define SKL_LOOK_DISC 1U
#define SKL_LOOK_SPARK 2U
#define SKL_LOOK_RING 3U
#define SKL_LOOK_PUFF 4U
#define SKL_LOOK_FLAME 5U
#define SKL_LOOK_RIBBON 6U
#define SKL_LOOK_LIT_PUFF 7U /* One that lamps shine on. */

#define SKL_MESH_BOX 0U
#define SKL_MESH_OCTAHEDRON 1U
#define SKL_MESH_ICOSAHEDRON 2U

#define SKL_BATCH_ADDITIVE 1U
#define SKL_BATCH_STRETCHES 2U   /* Its sprites reach their neighbours along a trail. */
#define SKL_BATCH_LINKS 4U       /* It fills its pool's table of trail links. */
#define SKL_BATCH_SCATTERS 8U    /* It shows the light of lamps... */
#define SKL_BATCH_HAS_ALBEDO 16U /* ...by its albedo, and not by its particles' colours. */

/* One pool, drawn in one form. Each of its particles has a slot among all those of the view. */
typedef struct skl_batch {
    uint32_t first_slot;
    uint32_t slots;
    uint32_t pool;
    uint32_t first_link; /* Its pool's table has SKL_LINKS_PER_SLOT words for each slot. */
    uint32_t form;
    uint32_t look; /* Or its mesh. */
    uint32_t flags;
    float intensity;
    float softness;
    float length_scale;
    float speed_scale;
    float ribbon_width;
    float ribbon_opacity;
    float ribbon_lifetime;
    float longest_life; /* Seconds. A particle that lives longer looks as if it did not. */
    uint32_t pieces;    /* Slots for each particle: more than 1 on a trail that the tier thins. */
    float albedo[3];
    float glint;
} skl_batch;

#define SKL_LINKS_PER_SLOT 2U

/* A flat quad as the screen sees it (see sprite.wgsl). Pairs and colours are half floats. */
typedef struct skl_sprite {
    skl_uvec4 place;   /* Its centre's x and y; the pairs that turn pixels into u and into v. */
    skl_vec4 depth;    /* At its centre; the relative change along u and v; 1 / fading distance. */
    skl_uvec4 surface; /* Red and green; blue and opacity; its style; its detail. */
} skl_sprite;

/* How the sprites are divided, in their order from front to back: the haze takes the first, tiles
 * the next, and hardware raster the rest. */
typedef struct skl_split {
    skl_uvec4 haze_draw; /* Arguments of indirect draws. */
    skl_uvec4 raster_draw;
    skl_uvec4 composite_draw;
    uint32_t haze_end;
    uint32_t tile_entries;
    uint32_t overflows; /* Frames, ever, whose tile list was too short. */
    uint32_t padding;
    uint32_t chunk_ends[SKL_SORT_MAX_CHUNKS]; /* Tile entries, up to the end of each chunk. */
} skl_split;

#endif
