/* The inside of a view, shared by the files of this folder. docs/drawing.md walks through a frame.
 */
#ifndef SKL_DRAW_VIEW_H
#define SKL_DRAW_VIEW_H

#include "base/handles.h"
#include "draw/draw_shared.h"
#include "draw/figures.h"
#include "draw/fluid_shared.h"
#include "draw/lighting.h"
#include "effects/drawable_gpu.h"
#include "fields/colliders_gpu.h"
#include "gpu/sort.h"
#include "world/world.h"

/* What passes bind. */
typedef enum skl_resource {
    /* The view's own buffers. */
    SKL_LINKS,
    SKL_SPRITES,
    SKL_BOXES,
    SKL_UNSORTED, /* The sprites' keys, and later the tiles' entries. */
    SKL_ORDER,
    SKL_SPARE_ENTRIES,
    SKL_ENTRY_ENDS,
    SKL_TILE_STARTS,
    SKL_SPLIT,
    SKL_FLUID_LAYER,
    SKL_VEIL_SPANS,
    SKL_VEIL_TINTS,
    SKL_SPLATS,
    SKL_NOTES, /* The screen's cells, and a fluid's edges. */
    SKL_LIGHTS,
    SKL_LIGHT_SLABS,
    SKL_GLOW_SUMS,
    SKL_DROPPED,
    SKL_OWN_BUFFERS,
    /* Its own textures. */
    SKL_DEPTHS = SKL_OWN_BUFFERS,
    SKL_LAYER,
    SKL_BLOCK_RANGES,
    SKL_HAZE_DEPTHS,
    SKL_NEAR_HAZE,
    SKL_FAR_HAZE,
    SKL_TRACES,
    SKL_BODY_DEPTH, /* For solid bodies that no pass of the host's has drawn. */
    SKL_OWN_RESOURCES,
    /* Borrowed. */
    SKL_HOST_DEPTH = SKL_OWN_RESOURCES,
    SKL_HOST_COLOR,
    SKL_HOST_MASK,
    SKL_BACKDROP, /* The host's colour, or any texture if it gave none. */
    SKL_NOISE,
    SKL_NOISE_SAMPLER,
    SKL_SORTED_ENTRIES,
    SKL_PARAMS,
    SKL_BATCHES,
    SKL_PARTICLES,
    SKL_POOLS,
    SKL_EMITTERS,
    SKL_VOLUME_SAMPLER,
    SKL_LIGHT_GRID,
    SKL_GLOWS,
    SKL_HOSTS_SOURCES,
    SKL_RENDERERS_SOURCES,
    /* Of the fluid that is being drawn. */
    SKL_FLUID,
    SKL_FILTER_STEP,
    SKL_WALL_STEP,
    SKL_COLLIDERS,
    SKL_DROPS,
    SKL_SUMS,
    SKL_WET,
    SKL_BRICKS,
    SKL_FIELD,
    SKL_OTHER_GRID,
    SKL_RESOURCES
} skl_resource;

#define SKL_BODY_DEPTH_FORMAT WGPUTextureFormat_Depth32Float
#define SKL_OWN_TEXTURES (SKL_OWN_RESOURCES - SKL_OWN_BUFFERS)

typedef enum skl_pass {
    SKL_PASS_DEPTH,
    SKL_PASS_DEPTH_MULTISAMPLED,
    SKL_PASS_LIGHT_GLOWS,
    SKL_PASS_LIGHT_PLACE,
    SKL_PASS_LIGHT_SLABS,
    SKL_PASS_LIGHT_CLUSTERS,
    SKL_PASS_LINK,
    SKL_PASS_PROJECT,
    SKL_PASS_LIGHT_SPRITES,
    SKL_PASS_SPLIT,
    SKL_PASS_HAZE_DEPTHS,
    SKL_PASS_HAZE_TILES,
    SKL_PASS_TILE_COUNT,
    SKL_PASS_TILE_PLAN,
    SKL_PASS_TILE_LIST,
    SKL_PASS_TILE_STARTS,
    SKL_PASS_TILES,
    SKL_PASS_SOFT_TILES,
    SKL_PASS_VEILED_TILES,
    SKL_PASS_HAZE_RASTER,
    SKL_PASS_FLUID_BRICKS,
    SKL_PASS_LIQUID_DEPOSIT,
    SKL_PASS_LIQUID_GATHER,
    SKL_PASS_LIQUID_FILTER,
    SKL_PASS_LIQUID_WALLS,
    SKL_PASS_LIQUID_SLOPES,
    SKL_PASS_LIQUID_TRACE,
    SKL_PASS_LIQUID_DROPS,
    SKL_PASS_LIQUID_SHADE,
    SKL_PASS_LIQUID_EDGES,
    SKL_PASS_SMOKE_DEPOSIT,
    SKL_PASS_SMOKE_GATHER,
    SKL_PASS_SMOKE_SHADOWS,
    SKL_PASS_SMOKE_TRACE,
    SKL_PASS_SMOKE_SHADE,
    SKL_PASS_SMOKE_EDGES,
    SKL_PASS_PARTICLE_SPLATS,
    SKL_PASS_PARTICLE_SHADE,
    /* These draw into the view's target. */
    SKL_PASS_OPAQUE_MESHES,
    SKL_PASS_MESHES,
    SKL_PASS_VEILED_MESHES,
    SKL_PASS_RASTER,
    SKL_PASS_VEILED_RASTER,
    SKL_PASS_COMPOSITE_FLUIDS,
    SKL_PASS_COMPOSITE_FLUID_SAMPLES,
    SKL_PASS_COMPOSITE_CELLS,
    SKL_PASS_COMPOSITE_HAZE,
    SKL_PASS_COMPOSITE_TILES,
    SKL_PASSES
} skl_pass;

/* The host's render passes have its depth attached, and Skirl's own have none. One of those
 * draws into the reactive mask, and has no bodies in it. */
typedef enum skl_pass_owner {
    SKL_HOSTS_PASS,
    SKL_OWN_PASS,
    SKL_MASK_PASS,
    SKL_PASS_OWNERS
} skl_pass_owner;

/* Each group of batches is drawn at once. */
typedef enum skl_group {
    SKL_GROUP_SPRITES, /* Ribbons too. */
    SKL_GROUP_SOLID_MESHES,
    SKL_GROUP_GLOWING_MESHES,
    SKL_GROUPS
} skl_group;

typedef struct skl_batches {
    skl_binding table;
    uint32_t count;
    uint64_t slots;
    uint64_t links;
    bool has_alpha;
    bool has_detail; /* Some of its sprites have a look other than soft. */
    bool has_soft;   /* Some of its sprites could go to the haze. */
    bool scatters;   /* Some take light. */
} skl_batches;

/* How much a view's storage must hold. */
typedef struct skl_view_needs {
    uint64_t slots;
    uint64_t links;
    uint32_t width, height;
    uint32_t fluid_kinds; /* A bit for each SKL_AS_*. */
    float fluid_scale;    /* The largest resolution_scale. */
    uint32_t body_forms;  /* A bit for each SKL_FIGURE_*. */
    skl_light_needs lights;
} skl_view_needs;

/* A count on the GPU, which is read back now and then. */
typedef struct skl_view_tally {
    skl_readback *readback;
    uint32_t known; /* What it was when it last arrived. */
    uint64_t next_stamp;
} skl_view_tally;

/* What suits a kind of adapter. */
typedef struct skl_tuning {
    uint32_t least_tiled_slots;  /* With fewer, a view takes the raster path. */
    uint32_t least_haze_rows;    /* With fewer across its shorter side, a view reduces nothing. */
    uint32_t most_body_vertices; /* Of one draw, unless its coarsest detail has more. */
} skl_tuning;

typedef enum skl_view_state {
    SKL_VIEW_WITHOUT_FRAME,
    SKL_VIEW_PAUSED,
    SKL_VIEW_AIMED
} skl_view_state;

typedef struct skl_view {
    skirl_view_desc desc;
    skl_tuning tuning;
    /* By a renderer that draws bodies itself and reads the veil. Its frames are in metres and
     * Skirl's axes, whatever the world's are. */
    bool is_hosted;
    const skl_program *programs[SKL_PASS_OWNERS][SKL_PASSES];
    const skl_program *body_programs[SKL_MASK_PASS][SKL_CLARITIES][SKL_FIGURE_FORMS];
    const skl_program *depth_copy;
    skl_binding resources[SKL_RESOURCES];
    skl_texture textures[SKL_OWN_TEXTURES];

    /* From skirl_view_set_frame. */
    skl_view_state state;
    skl_point eye;
    skl_view_params params;

    /* From preparing. A stamp is that of the frame in which it was last done, or 0. */
    skl_batches groups[SKL_GROUPS];
    bool has_solid_bodies, has_blended_bodies;
    bool has_warned; /* That its solid bodies were not drawn. */
    uint64_t prepared_stamp;
    uint64_t opaque_stamp;
    bool has_lent_tiles; /* Its renderer blends their layer itself. */

    skl_view_lighting lighting;
    skl_view_tally overflows, dropped_lights;
} skl_view;

/* What a volume holds. */
typedef struct skl_volume_moment {
    uint64_t stamp;
    uint64_t version;
    float rewind_seconds;
    uint32_t iterations;
    skirl_vec3 to_sun;
} skl_volume_moment;

/* A fluid as a grid of voxels. */
typedef struct skl_volume {
    skirl_fluid fluid;        /* Zero if it is not in use. */
    skl_uvec4 voxels, bricks; /* Along each axis, and in all. */
    WGPUBuffer sums, wet, states;
    skl_texture grids[2];
    uint32_t field; /* Which grid is the field. The other holds its slopes or its light. */
    skl_volume_moment moment;
} skl_volume;

/* What a world's views share. */
typedef struct skl_drawing {
    skl_handles views;
    skl_view_needs pool_needs;
    skl_sorter sorter;
    skl_texture noise;
    skl_volume volumes[SKIRL_MAX_FLUIDS];
    skl_collider_copy colliders;
    skl_figures figures;
    skl_host_lights lights;
    const skl_program *mesh_buffers; /* Once the host has asked for it. */
} skl_drawing;

#define SKL_NEVER_TILED UINT32_MAX

static inline uint64_t skl_frame_stamp(const skl_gpu *gpu) {
    return skl_gpu_frame_number(gpu) + 1;
}

static inline bool skl_view_is_tiled(const skl_view *view) {
    return view->groups[SKL_GROUP_SPRITES].slots >= view->tuning.least_tiled_slots;
}

static inline bool skl_view_has_particles(const skl_view *view) {
    uint64_t slots = 0;
    for (skl_group group = 0; group < SKL_GROUPS; group++) {
        slots += view->groups[group].slots;
    }
    return slots > 0;
}

static inline uint32_t skl_view_body_forms(const skl_view *view, skl_view_needs needs) {
    return view->is_hosted ? 0 : needs.body_forms;
}

/* Whether it may have a depth to turn into metres: the host's, or its bodies'. */
static inline bool skl_view_needs_depths(const skl_view *view, skl_view_needs needs) {
    return view->desc.depth_format || skl_view_body_forms(view, needs) != 0;
}

static inline uint32_t skl_view_cells(uint32_t width, uint32_t height) {
    return skl_divide_up(width, SKL_CELL_PIXELS) * skl_divide_up(height, SKL_CELL_PIXELS);
}

/* The traces that lie across so many pixels. */
static inline uint32_t skl_fluid_texels(uint32_t pixels, float scale) {
    return skl_min_u32((uint32_t)ceilf((float)pixels * scale) + 1, pixels);
}

static inline bool skl_drawing_has_device(const skl_drawing *drawing) {
    return drawing->noise.view != NULL;
}

/* passes.c */

/* Compiles whichever passes it lacks, with those for the fluids and bodies that it needs. */
skirl_result skl_view_compile(skl_gpu *gpu, skl_view *view, skl_view_needs needs);

/* Fills `bindings` for a pass, from the view's resources. */
void skl_view_bind(const skl_view *view, skl_pass pass, skl_binding bindings[SKL_MAX_SLOTS]);

void skl_view_dispatch(skl_gpu *gpu, const skl_view *view, skl_pass pass, uint32_t x, uint32_t y);

/* For passes whose threads stride on until their list ends. */
void skl_view_dispatch_over(skl_gpu *gpu, const skl_view *view, skl_pass pass, uint64_t items);

/* storage.c */

/* Sets the sizes in `params` for a view of so many pixels. */
void skl_view_measure(uint32_t width, uint32_t height, skl_view_params *params);

/* Replaces whatever is too small or far too large. On failure the view is as it was. */
skirl_result skl_view_fit(skl_gpu *gpu, skl_view *view, skl_view_needs needs);

/* Whether that would succeed. It changes nothing. */
skirl_result skl_view_can_fit(skl_gpu *gpu, const skl_view *view, skl_view_needs needs);
void skl_view_release_storage(skl_view *view);
uint32_t skl_view_tile_list_capacity(const skl_view *view, uint64_t slots);

/* batches.c */

/* What the pools would need if all were full. */
skl_view_needs skl_pool_needs(const skl_effects *effects);

/* Uploads the pools' tables and the view's batches. */
void skl_view_gather(skirl_world *world, skl_view *view);

/* frame.c. These record, so the world's gpu must be open. */

void skl_view_record_light(skirl_world *world, skl_view *view);
void skl_view_record_opaque(skirl_world *world, skl_view *view, WGPURenderPassEncoder pass);
void skl_view_record_prepare(skirl_world *world, skl_view *view);
void skl_view_record_draw(skirl_world *world, skl_view *view, WGPURenderPassEncoder pass,
                          skl_pass_owner owner);
void skl_view_record_render(skirl_world *world, skl_view *view, WGPUTextureView color);

/* light_frame.c */

/* Once the rest of `needs` is known. */
void skl_add_light_needs(const skirl_world *world, skl_view_needs *needs);
bool skl_view_needs_lights(const skl_view *view, skl_view_needs needs);

/* Sets how many its storage is to hold when it is next fitted, and lists the bytes for that. */
void skl_view_count_lights(const skirl_world *world, skl_view *view, skl_view_needs needs);
void skl_view_list_light_bytes(const skl_view *view, skl_view_needs needs,
                               uint64_t bytes[SKL_OWN_BUFFERS]);

void skl_view_gather_glows(skirl_world *world, skl_view *view, const skl_drawables *pools);
void skl_view_cluster_lights(skirl_world *world, skl_view *view);

/* body_frame.c */

/* `has_lights` is as for the view's other passes. */
skirl_result skl_view_compile_bodies(skl_gpu *gpu, skl_view *view, uint32_t forms, bool has_lights);
void skl_view_draw_bodies(const skirl_world *world, const skl_view *view,
                          WGPURenderPassEncoder encoder, skl_pass_owner owner, skl_clarity clarity);

/* Draws the solid ones in a pass of its own, and leaves their depth and the host's together in
 * SKL_BODY_DEPTH. */
void skl_view_render_bodies(const skirl_world *world, const skl_view *view,
                            WGPURenderPassColorAttachment color);

/* drawing.c */

/* Fails unless the world has a device that works. `what` is the thing that needs it. */
skirl_result skl_drawing_need_device(skirl_world *world, const char *what);

/* Makes what the world's views share, if this is its first. */
skirl_result skl_drawing_attach(skirl_world *world);

/* Sizes it for the pools as they are now, at its present width and height. */
skirl_result skl_view_fit_pools(skirl_world *world, skl_view *view);

/* Makes all that a view has on the world's device, and releases it. */
skirl_result skl_view_adopt_device(skirl_world *world, skl_view *view);
void skl_view_release_device(skl_view *view);

/* The view holds a reference to each of these. Either may be NULL. */
void skl_view_hold_particles(skl_view *view, skl_binding particles);
void skl_view_hold_texture(skl_view *view, skl_resource resource, WGPUTextureView texture);

#endif
