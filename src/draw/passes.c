/* The table of drawing's passes: each one's shader, and what it binds. */
#include "draw/view.h"

#include "base/error.h"

#include "draw/composite_haze.wgsl.h"
#include "draw/composite_tiles.wgsl.h"
#include "draw/depth.wgsl.h"
#include "draw/depth_multisampled.wgsl.h"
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

/* What a view must have for a pass to be compiled. */
enum {
    NEEDS_DEPTH = 1,
    NEEDS_ONE_SAMPLE = 2,
    NEEDS_SAMPLES = 4,
    NEEDS_HAZE = 8,
    NEEDS_TILES = 16,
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
    pass_slot slots[SKL_MAX_SLOTS - 1]; /* After the view's parameters. */
    skl_constant constant;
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
#define TILES READS(SPLIT), READS(SORTED_ENTRIES), READS(TILE_STARTS), READS(SPRITES), HAZE, \
    LOADS(DEPTHS), NOISE, STORES(LAYER, RGBA16Float)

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
        {TILES}, {"ONLY_SOFT", false}},
    [SKL_PASS_SOFT_TILES] = {"tiles", skl_draw_tiles_wgsl, NEEDS_TILES,
        {TILES}, {"ONLY_SOFT", true}},
    [SKL_PASS_OPAQUE_MESHES] = {"opaque meshes", skl_draw_mesh_wgsl, 0,
        {POOLS, LOADS(DEPTHS)}, {"TESTS_DEPTH", false}},
    [SKL_PASS_MESHES] = {"meshes", skl_draw_mesh_wgsl, 0,
        {POOLS, LOADS(DEPTHS)}, {"TESTS_DEPTH", true}},
    [SKL_PASS_RASTER] = {"raster", skl_draw_raster_wgsl, 0,
        {READS(ORDER), READS(SPRITES), LOADS(DEPTHS), NOISE}},
    [SKL_PASS_COMPOSITE_HAZE] = {"composite haze", skl_draw_composite_haze_wgsl, NEEDS_HAZE,
        {HAZE, LOADS(DEPTHS)}},
    [SKL_PASS_COMPOSITE_TILES] = {"composite tiles", skl_draw_composite_tiles_wgsl, NEEDS_TILES,
        {LOADS(LAYER)}},
};
/* clang-format on */

static uint32_t needs_met(const skl_view *view) {
    const skirl_view_desc *desc = &view->desc;
    return (desc->depth_format ? NEEDS_DEPTH : 0) |
           (desc->sample_count > 1 ? NEEDS_SAMPLES : NEEDS_ONE_SAMPLE) |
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
    skl_program_desc desc = {row->label, row->source, {{SKL_SLOT_UNIFORM}}, {row->constant}};
    for (uint32_t i = 0; row->slots[i].kind != SKL_SLOT_END; i++) {
        desc.slots[i + 1] = (skl_slot){row->slots[i].kind, row->slots[i].format};
    }
    if (pass == SKL_PASS_HAZE_RASTER) {
        desc.targets[0] = WGPUTextureFormat_RGBA16Float;
        desc.targets[1] = WGPUTextureFormat_RGBA16Float;
        desc.blending = SKL_BLEND_OVER;
    } else if (pass >= SKL_PASS_OPAQUE_MESHES) {
        add_target(&view->desc, pass, owner, &desc);
    }
    return skl_gpu_program(gpu, &desc, &view->programs[owner][pass]);
}

skirl_result skl_view_compile(skl_gpu *gpu, skl_view *view) {
    for (skl_pass pass = 0; pass < SKL_PASSES; pass++) {
        if ((rows[pass].needs & ~needs_met(view)) == 0) {
            SKL_TRY(compile_pass(gpu, view, pass, SKL_HOSTS_PASS));
            SKL_TRY(compile_pass(gpu, view, pass, SKL_OWN_PASS));
        }
    }
    return SKIRL_OK;
}

void skl_view_bind(const skl_view *view, skl_pass pass, skl_binding bindings[SKL_MAX_SLOTS]) {
    bindings[0] = view->resources[SKL_PARAMS];
    for (uint32_t i = 0; rows[pass].slots[i].kind != SKL_SLOT_END; i++) {
        bindings[i + 1] = view->resources[rows[pass].slots[i].resource];
    }
}
