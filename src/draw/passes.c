/* The table of drawing's passes: each one's shader, and what it binds. */
#include "draw/view.h"

#include "base/error.h"

#include "draw/composite_cells.wgsl.h"
#include "draw/composite_fluid_samples.wgsl.h"
#include "draw/composite_fluids.wgsl.h"
#include "draw/composite_haze.wgsl.h"
#include "draw/composite_tiles.wgsl.h"
#include "draw/depth.wgsl.h"
#include "draw/depth_multisampled.wgsl.h"
#include "draw/fluid_edges.wgsl.h"
#include "draw/fluid_shade.wgsl.h"
#include "draw/fluid_splat.wgsl.h"
#include "draw/fluid_trace.wgsl.h"
#include "draw/haze_depths.wgsl.h"
#include "draw/haze_raster.wgsl.h"
#include "draw/haze_tiles.wgsl.h"
#include "draw/light_clusters.wgsl.h"
#include "draw/light_glows.wgsl.h"
#include "draw/light_place.wgsl.h"
#include "draw/light_slabs.wgsl.h"
#include "draw/light_sprites.wgsl.h"
#include "draw/link.wgsl.h"
#include "draw/mesh.wgsl.h"
#include "draw/project.wgsl.h"
#include "draw/raster.wgsl.h"
#include "draw/split.wgsl.h"
#include "draw/tile_count.wgsl.h"
#include "draw/tile_list.wgsl.h"
#include "draw/tile_plan.wgsl.h"
#include "draw/tile_starts.wgsl.h"
#include "draw/tiles.wgsl.h"
#include "draw/volume_bricks.wgsl.h"
#include "draw/volume_deposit.wgsl.h"
#include "draw/volume_filter.wgsl.h"
#include "draw/volume_finish.wgsl.h"
#include "draw/volume_gather.wgsl.h"
#include "draw/volume_walls.wgsl.h"

/* What a view must have for a pass to be compiled. */
enum {
    NEEDS_DEPTH = 1,
    NEEDS_ONE_SAMPLE = 2,
    NEEDS_SAMPLES = 4,
    NEEDS_HAZE = 8,
    NEEDS_TILES = 16,
    NEEDS_FLUID = 32,
    NEEDS_FINE_LIQUIDS = 64,
    NEEDS_LIGHTS = 128,
    NEEDS_FIRST_KIND = 256,
    NEEDS_LIQUID = NEEDS_FIRST_KIND << SKL_AS_LIQUID,
    NEEDS_SMOKE = NEEDS_FIRST_KIND << SKL_AS_SMOKE,
    NEEDS_PARTICLES = NEEDS_FIRST_KIND << SKL_AS_PARTICLES,
};

/* What a pass does with the view's lights, which have slots of their own. */
typedef enum light_use {
    NO_LIGHTS,
    TAKES_LIGHTS, /* It is compiled again when there first are any. */
    READS_LIGHTS,
    WRITES_LIGHTS
} light_use;

typedef struct pass_slot {
    skl_resource resource;
    skl_slot_kind kind;
    WGPUTextureFormat format;
} pass_slot;

typedef struct pass_row {
    const char *label;
    const unsigned char *source;
    uint32_t needs;
    pass_slot slots[SKL_MAX_SLOTS]; /* After the view's parameters. */
    skl_constant constants[2];
    light_use lights;
} pass_row;

/* clang-format off */
#define READS(name) {SKL_##name, SKL_SLOT_READ}
#define WRITES(name) {SKL_##name, SKL_SLOT_WRITE}
#define LOADS(name) {SKL_##name, SKL_SLOT_TEXELS}
#define STORES(name, format) {SKL_##name, SKL_SLOT_IMAGE, WGPUTextureFormat_##format}
#define TABLE(name) {SKL_##name, SKL_SLOT_TABLE}
#define POOLS TABLE(BATCHES), TABLE(PARTICLES), TABLE(POOLS), TABLE(EMITTERS)
#define HAZE LOADS(HAZE_DEPTHS), LOADS(NEAR_HAZE), LOADS(FAR_HAZE)
#define NOISE {SKL_NOISE, SKL_SLOT_TEXTURE}, {SKL_NOISE_SAMPLER, SKL_SLOT_SAMPLER}
#define VEIL READS(VEIL_SPANS), READS(VEIL_TINTS)
#define CELLS READS(NOTES), READS(SPLIT)
#define VEILED {"IS_VEILED", true}
#define MESHES POOLS, LOADS(DEPTHS), VEIL
#define RASTER READS(ORDER), READS(SPRITES), LOADS(DEPTHS), NOISE, VEIL
#define TILES READS(SPLIT), READS(SORTED_ENTRIES), READS(TILE_STARTS), READS(SPRITES), HAZE, \
    LOADS(DEPTHS), NOISE, STORES(LAYER, RGBA16Float), VEIL, READS(FLUID_LAYER), WRITES(NOTES)

#define FLUID {SKL_FLUID, SKL_SLOT_UNIFORM}
#define VOLUME(name) {SKL_##name, SKL_SLOT_VOLUME}
#define LINEAR {SKL_VOLUME_SAMPLER, SKL_SLOT_SAMPLER}
#define VOXELS FLUID, READS(BRICKS), \
    {SKL_OTHER_GRID, SKL_SLOT_VOLUME_IMAGE, WGPUTextureFormat_RGBA16Float}
#define RAYS FLUID, READS(BRICKS), VOLUME(FIELD), VOLUME(OTHER_GRID), LINEAR, LOADS(DEPTHS), NOISE
#define PIXELS RAYS, LOADS(BACKDROP), WRITES(FLUID_LAYER), WRITES(VEIL_SPANS), \
    WRITES(VEIL_TINTS), WRITES(SPLATS), WRITES(NOTES)

/* A pass that is compiled once for each kind of fluid. */
#define AS(kind, label, shader, ...) FLUID_PASS(NO_LIGHTS, kind, label, shader, __VA_ARGS__)
#define LIT_AS(kind, label, shader, ...) FLUID_PASS(TAKES_LIGHTS, kind, label, shader, __VA_ARGS__)
#define FLUID_PASS(lights, kind, label, shader, ...) {label, skl_draw_##shader##_wgsl, \
    NEEDS_##kind, {__VA_ARGS__}, {{"DRAWN_AS", SKL_AS_##kind}}, lights}
#define DEPOSIT(kind) AS(kind, "fluid deposit", volume_deposit, \
    FLUID, TABLE(DROPS), WRITES(SUMS), WRITES(WET), WRITES(BRICKS))
#define GATHER(kind) AS(kind, "fluid gather", volume_gather, VOXELS, READS(SUMS))
#define FINISH(kind, label) AS(kind, label, volume_finish, \
    VOXELS, VOLUME(FIELD), LINEAR, WRITES(SUMS), WRITES(WET))
#define TRACE(kind) LIT_AS(kind, "fluid trace", fluid_trace, \
    RAYS, STORES(TRACES, RGBA32Uint), WRITES(NOTES))
#define SPLAT(kind) AS(kind, "fluid splat", fluid_splat, \
    FLUID, TABLE(DROPS), VOLUME(FIELD), LINEAR, WRITES(SPLATS))
#define SHADE(kind) LIT_AS(kind, "fluid shade", fluid_shade, \
    PIXELS, {SKL_TRACES, SKL_SLOT_TEXELS_UINT})

static const pass_row rows[SKL_PASSES] = {
    [SKL_PASS_DEPTH] = {"depth", skl_draw_depth_wgsl, NEEDS_DEPTH | NEEDS_ONE_SAMPLE,
        {LOADS(HOST_DEPTH), STORES(DEPTHS, R32Float), STORES(BLOCK_RANGES, RG32Float)}},
    [SKL_PASS_DEPTH_MULTISAMPLED] = {"depth", skl_draw_depth_multisampled_wgsl,
        NEEDS_DEPTH | NEEDS_SAMPLES,
        {{SKL_HOST_DEPTH, SKL_SLOT_TEXELS_MULTISAMPLED}, STORES(DEPTHS, RG32Float),
         STORES(BLOCK_RANGES, RG32Float)}},
    [SKL_PASS_LIGHT_GLOWS] = {"effect lights", skl_draw_light_glows_wgsl, NEEDS_LIGHTS,
        {TABLE(GLOWS), TABLE(PARTICLES), TABLE(POOLS), TABLE(EMITTERS), WRITES(GLOW_SUMS)},
        .lights = WRITES_LIGHTS},
    [SKL_PASS_LIGHT_PLACE] = {"place lights", skl_draw_light_place_wgsl, NEEDS_LIGHTS,
        {TABLE(GLOWS), TABLE(HOSTS_SOURCES), TABLE(RENDERERS_SOURCES), TABLE(EMITTERS),
         WRITES(GLOW_SUMS), WRITES(DROPPED)}, .lights = WRITES_LIGHTS},
    [SKL_PASS_LIGHT_SLABS] = {"light slabs", skl_draw_light_slabs_wgsl, NEEDS_LIGHTS,
        {WRITES(LIGHT_SLABS)}, .lights = READS_LIGHTS},
    [SKL_PASS_LIGHT_CLUSTERS] = {"light clusters", skl_draw_light_clusters_wgsl, NEEDS_LIGHTS,
        {READS(LIGHT_SLABS), WRITES(DROPPED)}, .lights = WRITES_LIGHTS},
    [SKL_PASS_LIGHT_SPRITES] = {"light sprites", skl_draw_light_sprites_wgsl, NEEDS_LIGHTS,
        {POOLS, READS(UNSORTED), WRITES(SPRITES)}, .lights = TAKES_LIGHTS},
    [SKL_PASS_LINK] = {"link trails", skl_draw_link_wgsl, 0,
        {POOLS, WRITES(LINKS)}},
    [SKL_PASS_PROJECT] = {"project", skl_draw_project_wgsl, 0,
        {POOLS, READS(LINKS), WRITES(SPRITES), WRITES(BOXES), WRITES(UNSORTED)}},
    [SKL_PASS_SPLIT] = {"split", skl_draw_split_wgsl, 0,
        {READS(ORDER), WRITES(SPLIT)}},
    [SKL_PASS_HAZE_DEPTHS] = {"haze depths", skl_draw_haze_depths_wgsl, NEEDS_HAZE,
        {LOADS(BLOCK_RANGES), STORES(HAZE_DEPTHS, RG32Float)}},
    [SKL_PASS_HAZE_TILES] = {"haze", skl_draw_haze_tiles_wgsl, NEEDS_HAZE | NEEDS_TILES,
        {READS(SPLIT), READS(ORDER), READS(SPRITES), LOADS(BLOCK_RANGES),
         STORES(NEAR_HAZE, RGBA16Float), STORES(FAR_HAZE, RGBA16Float),
         STORES(HAZE_DEPTHS, RG32Float)}},
    [SKL_PASS_HAZE_RASTER] = {"haze", skl_draw_haze_raster_wgsl, NEEDS_HAZE,
        {READS(SPLIT), READS(ORDER), READS(SPRITES), LOADS(HAZE_DEPTHS)}},
    [SKL_PASS_TILE_COUNT] = {"tile count", skl_draw_tile_count_wgsl, NEEDS_TILES,
        {READS(ORDER), WRITES(SPLIT), WRITES(ENTRY_ENDS), READS(BOXES)}},
    [SKL_PASS_TILE_PLAN] = {"tile plan", skl_draw_tile_plan_wgsl, NEEDS_TILES,
        {READS(ORDER), WRITES(SPLIT), READS(ENTRY_ENDS)}},
    [SKL_PASS_TILE_LIST] = {"tile list", skl_draw_tile_list_wgsl, NEEDS_TILES,
        {READS(ORDER), READS(SPLIT), READS(ENTRY_ENDS), READS(BOXES), READS(SPRITES),
         WRITES(UNSORTED)}},
    [SKL_PASS_TILE_STARTS] = {"tile starts", skl_draw_tile_starts_wgsl, NEEDS_TILES,
        {READS(SORTED_ENTRIES), WRITES(TILE_STARTS)}},
    [SKL_PASS_TILES] = {"tiles", skl_draw_tiles_wgsl, NEEDS_TILES,
        {TILES}, {{"ONLY_SOFT", false}}},
    [SKL_PASS_SOFT_TILES] = {"tiles", skl_draw_tiles_wgsl, NEEDS_TILES,
        {TILES}, {{"ONLY_SOFT", true}}},
    [SKL_PASS_VEILED_TILES] = {"tiles", skl_draw_tiles_wgsl, NEEDS_TILES | NEEDS_FLUID,
        {TILES}, {{"ONLY_SOFT", false}, VEILED}},
    [SKL_PASS_FLUID_BRICKS] = {"fluid bricks", skl_draw_volume_bricks_wgsl, NEEDS_FLUID,
        {FLUID, READS(WET), WRITES(BRICKS)}},
    [SKL_PASS_LIQUID_DEPOSIT] = DEPOSIT(LIQUID),
    [SKL_PASS_LIQUID_GATHER] = GATHER(LIQUID),
    [SKL_PASS_LIQUID_FILTER] = {"fluid filter", skl_draw_volume_filter_wgsl, NEEDS_LIQUID,
        {VOXELS, VOLUME(FIELD), LINEAR, {SKL_FILTER_STEP, SKL_SLOT_UNIFORM}}},
    [SKL_PASS_LIQUID_WALLS] = {"fluid walls", skl_draw_volume_walls_wgsl, NEEDS_LIQUID,
        {VOXELS, VOLUME(FIELD), READS(SUMS), TABLE(COLLIDERS), {SKL_WALL_STEP, SKL_SLOT_UNIFORM}}},
    [SKL_PASS_LIQUID_SLOPES] = FINISH(LIQUID, "fluid slopes"),
    [SKL_PASS_LIQUID_TRACE] = TRACE(LIQUID),
    [SKL_PASS_LIQUID_DROPS] = SPLAT(LIQUID),
    [SKL_PASS_LIQUID_SHADE] = SHADE(LIQUID),
    [SKL_PASS_LIQUID_EDGES] = {"fluid edges", skl_draw_fluid_edges_wgsl,
        NEEDS_LIQUID | NEEDS_FINE_LIQUIDS, {PIXELS}, {{"DRAWN_AS", SKL_AS_LIQUID}}, TAKES_LIGHTS},
    [SKL_PASS_SMOKE_DEPOSIT] = DEPOSIT(SMOKE),
    [SKL_PASS_SMOKE_GATHER] = GATHER(SMOKE),
    [SKL_PASS_SMOKE_SHADOWS] = FINISH(SMOKE, "fluid shadows"),
    [SKL_PASS_SMOKE_TRACE] = TRACE(SMOKE),
    [SKL_PASS_SMOKE_SHADE] = SHADE(SMOKE),
    [SKL_PASS_SMOKE_EDGES] = LIT_AS(SMOKE, "fluid edges", fluid_edges, PIXELS),
    [SKL_PASS_PARTICLE_SPLATS] = SPLAT(PARTICLES),
    [SKL_PASS_PARTICLE_SHADE] = SHADE(PARTICLES),
    [SKL_PASS_OPAQUE_MESHES] = {"opaque meshes", skl_draw_mesh_wgsl, 0,
        {MESHES}, {{"TESTS_DEPTH", false}}, TAKES_LIGHTS},
    [SKL_PASS_MESHES] = {"meshes", skl_draw_mesh_wgsl, 0,
        {MESHES}, {{"TESTS_DEPTH", true}}, TAKES_LIGHTS},
    [SKL_PASS_VEILED_MESHES] = {"meshes", skl_draw_mesh_wgsl, NEEDS_FLUID,
        {MESHES}, {{"TESTS_DEPTH", true}, VEILED}, TAKES_LIGHTS},
    [SKL_PASS_RASTER] = {"raster", skl_draw_raster_wgsl, 0,
        {RASTER}},
    [SKL_PASS_VEILED_RASTER] = {"raster", skl_draw_raster_wgsl, NEEDS_FLUID,
        {RASTER}, {VEILED}},
    [SKL_PASS_COMPOSITE_FLUIDS] = {"composite fluids", skl_draw_composite_fluids_wgsl,
        NEEDS_FLUID | NEEDS_ONE_SAMPLE, {CELLS, READS(FLUID_LAYER)}},
    [SKL_PASS_COMPOSITE_FLUID_SAMPLES] = {"composite fluids",
        skl_draw_composite_fluid_samples_wgsl, NEEDS_FLUID | NEEDS_SAMPLES,
        {CELLS, READS(FLUID_LAYER), READS(VEIL_SPANS), LOADS(DEPTHS)}},
    [SKL_PASS_COMPOSITE_CELLS] = {"composite tiles", skl_draw_composite_cells_wgsl,
        NEEDS_TILES | NEEDS_FLUID, {CELLS, LOADS(LAYER)}},
    [SKL_PASS_COMPOSITE_HAZE] = {"composite haze", skl_draw_composite_haze_wgsl, NEEDS_HAZE,
        {HAZE, LOADS(DEPTHS)}},
    [SKL_PASS_COMPOSITE_TILES] = {"composite tiles", skl_draw_composite_tiles_wgsl, NEEDS_TILES,
        {LOADS(LAYER)}},
};
/* clang-format on */

static uint32_t needs_met(const skl_view *view, skl_view_needs needs) {
    const skirl_view_desc *desc = &view->desc;
    return (needs.fluid_kinds ? NEEDS_FLUID : 0) | needs.fluid_kinds * NEEDS_FIRST_KIND |
           (skl_view_needs_depths(view, needs) ? NEEDS_DEPTH : 0) |
           (desc->sample_count > 1 ? NEEDS_SAMPLES : NEEDS_ONE_SAMPLE) |
           (view->lighting.is_compiled || skl_view_needs_lights(view, needs) ? NEEDS_LIGHTS : 0) |
           (desc->plain_liquids ? 0 : NEEDS_FINE_LIQUIDS) |
           (desc->reduce_soft_sprites ? NEEDS_HAZE : 0) |
           (view->tuning.least_tiled_slots != SKL_NEVER_TILED ? NEEDS_TILES : 0);
}

static void add_target(const skirl_view_desc *view, skl_pass pass, skl_pass_owner owner,
                       skl_program_desc *desc) {
    bool is_mask = owner == SKL_MASK_PASS;
    desc->targets[0] = is_mask ? WGPUTextureFormat_R8Unorm : view->color_format;
    desc->blending = SKL_BLEND_OVER;
    desc->samples = is_mask ? 1 : view->sample_count;
    if (owner == SKL_HOSTS_PASS || pass == SKL_PASS_OPAQUE_MESHES) {
        desc->depth_format = view->depth_format;
    }
    if (pass == SKL_PASS_OPAQUE_MESHES) {
        desc->blending = SKL_BLEND_NONE;
        desc->writes_depth = true;
        desc->depth_compare =
            view->reversed_depth ? WGPUCompareFunction_Greater : WGPUCompareFunction_Less;
    }
}

/* The device compiles equal programs once, so owners share all that does not differ. */
static skirl_result compile_pass(skl_gpu *gpu, skl_view *view, skl_pass pass, skl_pass_owner owner,
                                 bool has_lights) {
    const pass_row *row = &rows[pass];
    skl_program_desc desc = {
        row->label, row->source, {{SKL_SLOT_UNIFORM}}, {row->constants[0], row->constants[1]}};
    for (uint32_t i = 0; row->slots[i].kind != SKL_SLOT_NONE; i++) {
        desc.slots[i + 1] = (skl_slot){row->slots[i].kind, row->slots[i].format};
    }
    if (pass == SKL_PASS_LIQUID_SHADE) {
        desc.constants[1] = (skl_constant){"IS_PLAIN", view->desc.plain_liquids};
    } else if (pass == SKL_PASS_HAZE_RASTER) {
        desc.targets[0] = WGPUTextureFormat_RGBA16Float;
        desc.targets[1] = WGPUTextureFormat_RGBA16Float;
        desc.blending = SKL_BLEND_OVER;
    } else if (pass >= SKL_PASS_OPAQUE_MESHES) {
        add_target(&view->desc, pass, owner, &desc);
    }
    if (row->lights != NO_LIGHTS) {
        desc.slots[SKL_LIGHT_GRID_SLOT].kind = SKL_SLOT_UNIFORM;
        desc.slots[SKL_LIGHT_QUADS_SLOT].kind =
            row->lights == WRITES_LIGHTS ? SKL_SLOT_WRITE : SKL_SLOT_READ;
    }
    skl_constant *unused = desc.constants;
    while (unused->name) {
        unused++;
    }
    if (owner == SKL_MASK_PASS) {
        *unused++ = (skl_constant){"IS_MASK", true};
    }
    *unused = (skl_constant){row->lights == TAKES_LIGHTS ? "HAS_LIGHTS" : NULL, has_lights};
    return skl_gpu_program(gpu, &desc, &view->programs[owner][pass]);
}

/* The mask has one sample, whatever the picture has. */
static skirl_result compile_mask(skl_gpu *gpu, skl_view *view, uint32_t met) {
    met = (met | NEEDS_ONE_SAMPLE) & ~(uint32_t)NEEDS_SAMPLES;
    for (skl_pass pass = SKL_PASS_MESHES; pass < SKL_PASSES; pass++) {
        if (!view->programs[SKL_MASK_PASS][pass] && (rows[pass].needs & ~met) == 0) {
            SKL_TRY(compile_pass(gpu, view, pass, SKL_MASK_PASS, false));
        }
    }
    return SKIRL_OK;
}

skirl_result skl_view_compile(skl_gpu *gpu, skl_view *view, skl_view_needs needs) {
    uint32_t met = needs_met(view, needs);
    bool has_lights = (met & NEEDS_LIGHTS) != 0;
    for (skl_pass pass = 0; pass < SKL_PASSES; pass++) {
        bool is_stale =
            rows[pass].lights == TAKES_LIGHTS && has_lights != view->lighting.is_compiled;
        if (view->programs[SKL_OWN_PASS][pass] ? is_stale : (rows[pass].needs & ~met) == 0) {
            SKL_TRY(compile_pass(gpu, view, pass, SKL_HOSTS_PASS, has_lights));
            SKL_TRY(compile_pass(gpu, view, pass, SKL_OWN_PASS, has_lights));
        }
    }
    SKL_TRY(view->desc.reactive_mask ? compile_mask(gpu, view, met) : SKIRL_OK);
    SKL_TRY(skl_view_compile_bodies(gpu, view, skl_view_body_forms(view, needs), has_lights));
    view->lighting.is_compiled = has_lights;
    return SKIRL_OK;
}

void skl_view_bind(const skl_view *view, skl_pass pass, skl_binding bindings[SKL_MAX_SLOTS]) {
    bindings[0] = view->resources[SKL_PARAMS];
    bindings[SKL_LIGHT_GRID_SLOT] = view->resources[SKL_LIGHT_GRID];
    bindings[SKL_LIGHT_QUADS_SLOT] = view->resources[SKL_LIGHTS];
    for (uint32_t i = 0; rows[pass].slots[i].kind != SKL_SLOT_NONE; i++) {
        bindings[i + 1] = view->resources[rows[pass].slots[i].resource];
    }
}

void skl_view_dispatch(skl_gpu *gpu, const skl_view *view, skl_pass pass, uint32_t x, uint32_t y) {
    skl_binding bindings[SKL_MAX_SLOTS];
    skl_view_bind(view, pass, bindings);
    skl_gpu_dispatch(gpu, view->programs[SKL_OWN_PASS][pass], bindings, x, y);
}

void skl_view_dispatch_over(skl_gpu *gpu, const skl_view *view, skl_pass pass, uint64_t items) {
    uint32_t groups = skl_divide_up((uint32_t)items, SKL_DRAW_THREADS);
    skl_view_dispatch(gpu, view, pass, skl_min_u32(groups, skl_gpu_max_groups(gpu)), 1);
}
