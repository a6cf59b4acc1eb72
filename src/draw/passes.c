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
    NEEDS_FIRST_KIND = 128,
    NEEDS_LIQUID = NEEDS_FIRST_KIND << SKL_AS_LIQUID,
    NEEDS_SMOKE = NEEDS_FIRST_KIND << SKL_AS_SMOKE,
    NEEDS_PARTICLES = NEEDS_FIRST_KIND << SKL_AS_PARTICLES,
};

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
#define AS(kind, label, shader, ...) \
    {label, skl_draw_##shader##_wgsl, NEEDS_##kind, {__VA_ARGS__}, {{"DRAWN_AS", SKL_AS_##kind}}}
#define DEPOSIT(kind) AS(kind, "fluid deposit", volume_deposit, \
    FLUID, TABLE(DROPS), WRITES(SUMS), WRITES(WET), WRITES(BRICKS))
#define GATHER(kind) AS(kind, "fluid gather", volume_gather, VOXELS, READS(SUMS))
#define FINISH(kind, label) AS(kind, label, volume_finish, \
    VOXELS, VOLUME(FIELD), LINEAR, WRITES(SUMS), WRITES(WET))
#define TRACE(kind) AS(kind, "fluid trace", fluid_trace, \
    RAYS, STORES(TRACES, RGBA32Uint), WRITES(NOTES))
#define SPLAT(kind) AS(kind, "fluid splat", fluid_splat, \
    FLUID, TABLE(DROPS), VOLUME(FIELD), LINEAR, WRITES(SPLATS))
#define SHADE(kind) AS(kind, "fluid shade", fluid_shade, PIXELS, {SKL_TRACES, SKL_SLOT_TEXELS_UINT})

static const pass_row rows[SKL_PASSES] = {
    [SKL_PASS_DEPTH] = {"depth", skl_draw_depth_wgsl, NEEDS_DEPTH | NEEDS_ONE_SAMPLE,
        {LOADS(HOST_DEPTH), STORES(DEPTHS, R32Float), STORES(BLOCK_RANGES, RG32Float)}},
    [SKL_PASS_DEPTH_MULTISAMPLED] = {"depth", skl_draw_depth_multisampled_wgsl,
        NEEDS_DEPTH | NEEDS_SAMPLES,
        {{SKL_HOST_DEPTH, SKL_SLOT_TEXELS_MULTISAMPLED}, STORES(DEPTHS, RG32Float),
         STORES(BLOCK_RANGES, RG32Float)}},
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
        NEEDS_LIQUID | NEEDS_FINE_LIQUIDS, {PIXELS}, {{"DRAWN_AS", SKL_AS_LIQUID}}},
    [SKL_PASS_SMOKE_DEPOSIT] = DEPOSIT(SMOKE),
    [SKL_PASS_SMOKE_GATHER] = GATHER(SMOKE),
    [SKL_PASS_SMOKE_SHADOWS] = FINISH(SMOKE, "fluid shadows"),
    [SKL_PASS_SMOKE_TRACE] = TRACE(SMOKE),
    [SKL_PASS_SMOKE_SHADE] = SHADE(SMOKE),
    [SKL_PASS_SMOKE_EDGES] = AS(SMOKE, "fluid edges", fluid_edges, PIXELS),
    [SKL_PASS_PARTICLE_SPLATS] = SPLAT(PARTICLES),
    [SKL_PASS_PARTICLE_SHADE] = SHADE(PARTICLES),
    [SKL_PASS_OPAQUE_MESHES] = {"opaque meshes", skl_draw_mesh_wgsl, 0,
        {MESHES}, {{"TESTS_DEPTH", false}}},
    [SKL_PASS_MESHES] = {"meshes", skl_draw_mesh_wgsl, 0,
        {MESHES}, {{"TESTS_DEPTH", true}}},
    [SKL_PASS_VEILED_MESHES] = {"meshes", skl_draw_mesh_wgsl, NEEDS_FLUID,
        {MESHES}, {{"TESTS_DEPTH", true}, VEILED}},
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
           (desc->plain_liquids ? 0 : NEEDS_FINE_LIQUIDS) |
           (desc->reduce_soft_sprites ? NEEDS_HAZE : 0) |
           (view->tuning.least_tiled_slots != SKL_NEVER_TILED ? NEEDS_TILES : 0);
}

static void add_target(const skirl_view_desc *view, skl_pass pass, skl_pass_owner owner,
                       skl_program_desc *desc) {
    desc->targets[0] = view->color_format;
    desc->blending = SKL_BLEND_OVER;
    desc->samples = view->sample_count;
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
static skirl_result compile_pass(skl_gpu *gpu, skl_view *view, skl_pass pass,
                                 skl_pass_owner owner) {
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
    return skl_gpu_program(gpu, &desc, &view->programs[owner][pass]);
}

skirl_result skl_view_compile(skl_gpu *gpu, skl_view *view, skl_view_needs needs) {
    for (skl_pass pass = 0; pass < SKL_PASSES; pass++) {
        bool is_needed = (rows[pass].needs & ~needs_met(view, needs)) == 0;
        if (is_needed && !view->programs[SKL_OWN_PASS][pass]) {
            SKL_TRY(compile_pass(gpu, view, pass, SKL_HOSTS_PASS));
            SKL_TRY(compile_pass(gpu, view, pass, SKL_OWN_PASS));
        }
    }
    return skl_view_compile_bodies(gpu, view, skl_view_body_forms(view, needs));
}

void skl_view_bind(const skl_view *view, skl_pass pass, skl_binding bindings[SKL_MAX_SLOTS]) {
    bindings[0] = view->resources[SKL_PARAMS];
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
