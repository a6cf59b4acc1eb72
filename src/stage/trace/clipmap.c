/* Places the clipmap's levels round the camera, and fills the bricks that have changed. */
#include "stage/trace/clipmap.h"

#include "base/alloc.h"
#include "base/error.h"
#include "bodies/state.h"
#include "world/world.h"

#include "stage/trace/fill.wgsl.h"
#include "stage/trace/mark.wgsl.h"
#include "stage/trace/review.wgsl.h"

#include <string.h>

#define FORMAT WGPUTextureFormat_RGBA8Unorm
#define READING_SLOT 13U
#define BRICK_HEIGHT (SKL_BRICK_LAYERS * SKL_LAYER_VOXELS)
#define EXPONENT_BIAS 127
#define BRICK_TEXELS (SKL_BRICK_WIDTH * SKL_BRICK_WIDTH * SKL_BRICK_LAYERS)
#define MOST_MARKERS 1024U /* Workgroups, for each level. */

/* The most bricks that a workgroup fills. With fewer, idle groups cost more; with many more,
 * lavapipe would cut the shader's loops short. */
#define BRICKS_IN_TURN 12U

#define MARGIN_VOXELS 3.0F /* Inside a level's edge, for filtering and for a ray's lift. */
#define LEAD_SHARE 0.5F    /* Of a level's half side: its middle is so far ahead of the camera. */
#define FINEST_SHARE 0.2F  /* Of the scene's scale: the finest level reaches at least so far. */
#define LEAST_VOXEL_METRES 1.0e-6F
#define LEAST_VOXEL_SHARE 0x1p-20F /* Of the camera's distance from the origin. */

/* Bricks across and up a level, and the levels. */
static const struct {
    uint32_t across, up, levels;
} sizes[SKL_GRADES] = {{0}, {8, 5, 5}, {14, 8, 5}, {18, 10, 6}, {22, 12, 6}};

static const skirl_vec3 brick_voxels = {SKL_BRICK_WIDTH, BRICK_HEIGHT, SKL_BRICK_WIDTH};

/* In a level's own voxels: what can be read of it either side of its middle, however it is
 * snapped, and that middle from the camera. */
typedef struct window {
    skirl_vec3 half, lead;
    int finest; /* The exponent of its voxel. */
} window;

skirl_result skl_trace_create(skirl_stage *stage) {
    stage->trace = skl_alloc(&stage->world->allocator, 1, sizeof *stage->trace);
    if (!stage->trace) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    stage->trace->occluders.still_version = UINT64_MAX;
    return SKIRL_OK;
}

void skl_trace_release(skirl_stage *stage) {
    if (stage->trace) {
        skl_occluders_release(&stage->trace->occluders, &stage->world->allocator);
    }
    skl_free(&stage->world->allocator, stage->trace);
}

skirl_result skl_trace_take_scene(skirl_stage *stage, const skirl_scene *scene) {
    return skl_leave_out_colliders(&stage->trace->occluders.colliders, stage->world, scene);
}

void skl_trace_update(skirl_stage *stage) {
    stage->trace->is_current = false;
    stage->trace->texture = (skl_texture){0};
}

uint32_t skl_trace_dropped(const skirl_stage *stage) {
    const skl_occluders *occluders = &stage->trace->occluders;
    return stage->trace->is_current ? occluders->dropped_stills + occluders->dropped_movers : 0;
}

static skirl_vec3 vector_of(skl_uvec4 counts) {
    return (skirl_vec3){(float)counts.x, (float)counts.y, (float)counts.z};
}

static skirl_vec3 inverse_of(skirl_vec3 value) {
    return (skirl_vec3){1 / value.x, 1 / value.y, 1 / value.z};
}

static double wrapped(double value, double period) {
    return value - period * floor(value / period);
}

static window window_of(const skirl_stage *stage, skl_uvec4 bricks) {
    const skirl_vec3 ones = {1, 1, 1};
    skirl_vec3 sure = skl_mul(skl_sub(vector_of(bricks), ones), skl_scale(brick_voxels, 0.5F));
    window made = {skl_add_scaled(sure, ones, -MARGIN_VOXELS)};
    made.lead = skl_mul(skl_scale(made.half, LEAD_SHARE), stage->main.eye.forward);
    float voxel = FINEST_SHARE * skl_scene_scale(stage) / (made.half.x * (1 + LEAD_SHARE));
    float least = LEAST_VOXEL_SHARE * skl_length(stage->set.camera.position) + LEAST_VOXEL_METRES;
    (void)frexpf(skl_max(voxel, least), &made.finest);
    return made;
}

static skl_level level_of(skirl_vec3 camera, const window *seen, skl_uvec4 bricks, int exponent) {
    float voxel = ldexpf(1, exponent);
    skirl_vec3 middle =
        skl_mul(skl_add_scaled(seen->lead, camera, 1 / voxel), inverse_of(brick_voxels));
    skirl_vec3 corner = skl_add_scaled(middle, vector_of(bricks), -0.5F);
    corner = (skirl_vec3){roundf(corner.x), roundf(corner.y), roundf(corner.z)};
    return (skl_level){corner,
                       voxel,
                       {(uint32_t)wrapped(corner.x, bricks.x),
                        (uint32_t)wrapped(corner.y, bricks.y),
                        (uint32_t)wrapped(corner.z, bricks.z)}};
}

/* A level's slot follows from its voxel alone, so a change of scale keeps all levels but one. */
static skl_clipmap place_levels(const skirl_stage *stage, skl_refill *refill) {
    skirl_vec3 camera = stage->set.camera.position;
    window seen = window_of(stage, refill->bricks);
    uint32_t count = refill->bricks.w;
    uint32_t first_slot = (uint32_t)wrapped(seen.finest, count);
    for (uint32_t i = 0; i < count; i++) {
        refill->levels[(first_slot + i) % count] =
            level_of(camera, &seen, refill->bricks, seen.finest + (int)i);
    }
    float coarsest = ldexpf(1, seen.finest + (int)count - 1);
    skirl_vec3 voxels = skl_mul(vector_of(refill->bricks), brick_voxels);
    skirl_vec3 period = skl_scale(voxels, coarsest);
    uint32_t layers = refill->bricks.y * SKL_BRICK_LAYERS;
    return (skl_clipmap){.per_metre_up = inverse_of(skl_add(seen.half, seen.lead)),
                         .finest = ldexpf(1, seen.finest),
                         .per_metre_down = inverse_of(skl_sub(seen.half, seen.lead)),
                         .coarsest = coarsest,
                         .phase = {remainderf(camera.x, period.x), remainderf(camera.y, period.y),
                                   remainderf(camera.z, period.z)},
                         .slot_offset = (float)((int)first_slot - seen.finest - EXPONENT_BIAS),
                         .per_voxel = inverse_of(voxels),
                         .layers = (float)layers,
                         .per_layer = 1.0F / (float)(layers * count)};
}

/* What a refill's passes bind. */
typedef struct refill_work {
    skl_binding refill;
    WGPUBuffer states, due, still_texels;
} refill_work;

static void run_groups(skirl_stage *stage, const skl_pass *pass, uint32_t across, uint32_t up) {
    skl_stage_compute(stage, pass, across * SKL_STAGE_GROUP, up * SKL_STAGE_GROUP);
}

static void mark_movers(skirl_stage *stage, const refill_work *work, const skl_refill *refill) {
    uint32_t movers = refill->count - refill->still_count;
    if (movers == 0) {
        return;
    }
    skl_pass mark = {{"stage clipmap", skl_stage_trace_mark_wgsl},
                     {SKL_UNIFORM(work->refill),
                      SKL_BUFFER(SKL_SLOT_READ, stage->trace->occluders.buffer),
                      SKL_BUFFER(SKL_SLOT_WRITE, work->states)}};
    run_groups(stage, &mark, skl_min_u32(movers, MOST_MARKERS), refill->bricks.w);
}

static void review_bricks(skirl_stage *stage, const refill_work *work, uint32_t bricks) {
    const skl_occluders *occluders = &stage->trace->occluders;
    skl_pass review = {{"stage clipmap", skl_stage_trace_review_wgsl},
                       {SKL_UNIFORM(work->refill), SKL_BUFFER(SKL_SLOT_READ, occluders->buffer),
                        SKL_BUFFER(SKL_SLOT_READ, occluders->cluster_buffer),
                        SKL_BUFFER(SKL_SLOT_WRITE, work->states),
                        SKL_BUFFER(SKL_SLOT_WRITE, work->due)}};
    run_groups(stage, &review, skl_divide_up(bricks, SKL_REFILL_GROUP), 1);
}

static void fill_bricks(skirl_stage *stage, const refill_work *work, uint32_t bricks) {
    const skl_occluders *occluders = &stage->trace->occluders;
    bool has_hulls = occluders->pieces.plane_count > 0;
    bool has_baked = occluders->colliders.row_count > 0;
    bool has_meshes = occluders->fields.sample_count > 0;
    skl_input unread = SKL_BUFFER(SKL_SLOT_READ, occluders->cluster_buffer);
    skl_pass fill = {
        {"stage clipmap", skl_stage_trace_fill_wgsl,
         .constants = {{"HAS_HULLS", has_hulls},
                       {"HAS_BAKED", has_baked},
                       {"HAS_MESHES", has_meshes}}},
        {SKL_UNIFORM(work->refill),
         SKL_BUFFER(SKL_SLOT_READ, occluders->buffer),
         SKL_BUFFER(SKL_SLOT_READ, occluders->cluster_buffer),
         SKL_BUFFER(SKL_SLOT_READ, work->due),
         has_hulls ? SKL_BUFFER(SKL_SLOT_READ, occluders->pieces.plane_buffer) : unread,
         has_baked ? (skl_input){{SKL_SLOT_READ}, occluders->baked} : unread,
         has_meshes ? SKL_BUFFER(SKL_SLOT_READ, occluders->fields.buffer) : unread,
         SKL_BUFFER(SKL_SLOT_WRITE, work->still_texels),
         {{SKL_SLOT_VOLUME_IMAGE, FORMAT}, {.texture = stage->trace->texture.view}}}};
    run_groups(stage, &fill, skl_divide_up(bricks, BRICKS_IN_TURN), 1);
}

static bool has_scrolled(const skl_refill *refill) {
    for (uint32_t i = 0; i < refill->bricks.w; i++) {
        const skl_level *before = &refill->levels_before[i];
        if (before->voxel != refill->levels[i].voxel ||
            skl_length(skl_sub(before->corner, refill->levels[i].corner)) > 0) {
            return true;
        }
    }
    return false;
}

static void refill_levels(skirl_stage *stage, skl_refill *refill, bool is_lost) {
    struct skl_trace *trace = stage->trace;
    uint32_t bricks = refill->bricks.x * refill->bricks.y * refill->bricks.z * refill->bricks.w;
    refill_work work = {
        .states = skl_stage_buffer(stage, trace, "bricks", bricks * sizeof(skl_brick_state), NULL),
        .due = skl_stage_buffer(stage, trace, "due bricks", (1 + bricks) * sizeof(uint32_t), NULL)};
    bool kept_stills = trace->keeps_stills;
    trace->keeps_stills =
        refill->still_count > 0 && (kept_stills || refill->count > refill->still_count);
    refill->keeps_stills = trace->keeps_stills;
    uint64_t texels = trace->keeps_stills ? (uint64_t)bricks * BRICK_TEXELS : 1;
    work.still_texels =
        skl_stage_buffer(stage, trace, "still clipmap", texels * sizeof(uint32_t), NULL);
    if (!is_lost && trace->keeps_stills == kept_stills) {
        memcpy(refill->levels_before, trace->levels, sizeof refill->levels);
    }
    if (stage->failure == SKIRL_OK && (has_scrolled(refill) || trace->occluders.may_have_moved)) {
        work.refill = skl_gpu_upload(stage->gpu, refill, sizeof *refill);
        skl_gpu_clear(stage->gpu, work.due, 0, sizeof(uint32_t));
        skl_pose_pieces(stage, &trace->occluders, work.refill);
        mark_movers(stage, &work, refill);
        review_bricks(stage, &work, bricks);
        fill_bricks(stage, &work, bricks);
    }
    memcpy(trace->levels, refill->levels, sizeof trace->levels);
}

static void bring_up_to_date(skirl_stage *stage) {
    struct skl_trace *trace = stage->trace;
    const skl_occluders *occluders = &trace->occluders;
    skl_occluders_gather(stage, &trace->occluders);
    uint32_t across = sizes[stage->grade].across;
    skl_refill refill = {
        .bricks = {across, sizes[stage->grade].up, across, sizes[stage->grade].levels},
        .still_count = occluders->still_count,
        .first_piece = occluders->count,
        .count = occluders->count + occluders->pieces.count,
        .first_group = occluders->first_group,
        .anchor = skl_point_to_vec3(stage->world->bodies->anchor),
        .fraction = stage->world->fraction};
    if (refill.count == 0 || stage->failure != SKIRL_OK) {
        return;
    }
    bool is_new = false;
    skl_texture_desc desc = {"clipmap",
                             across * SKL_BRICK_WIDTH,
                             across * SKL_BRICK_WIDTH,
                             FORMAT,
                             SKL_COMPUTED,
                             .depth = refill.bricks.y * SKL_BRICK_LAYERS * refill.bricks.w};
    trace->texture = skl_stage_texture(stage, trace, &desc, &is_new);
    skl_clipmap reading = place_levels(stage, &refill);
    trace->reading = skl_gpu_upload(stage->gpu, &reading, sizeof reading);
    refill_levels(stage, &refill, is_new || occluders->are_stills_new || trace->is_spoilt);
}

static void add_slots(skirl_stage *stage, skl_pass *pass, skl_binding reading, skl_texture texels) {
    pass->inputs[READING_SLOT] = SKL_UNIFORM(reading);
    pass->inputs[READING_SLOT + 1] = SKL_TEXTURE(SKL_SLOT_VOLUME, texels);
    pass->inputs[READING_SLOT + 2] = (skl_input){
        {SKL_SLOT_SAMPLER}, {.sampler = skl_gpu_sampler(stage->gpu, WGPUAddressMode_Repeat)}};
}

bool skl_stage_add_clipmap(skirl_stage *stage, skl_pass *pass) {
    struct skl_trace *trace = stage->trace;
    if (!trace->is_current && sizes[stage->grade].levels > 0) {
        trace->is_current = true;
        bring_up_to_date(stage);
        trace->is_spoilt = stage->failure != SKIRL_OK;
    }
    if (trace->texture.view) {
        add_slots(stage, pass, trace->reading, trace->texture);
    }
    return trace->texture.view != NULL;
}

void skl_stage_add_no_clipmap(skirl_stage *stage, skl_pass *pass) {
    skl_texture_desc desc = {"no clipmap", 1, 1, FORMAT, SKL_COMPUTED, .depth = 1};
    add_slots(stage, pass, skl_gpu_upload(stage->gpu, &(skl_clipmap){0}, sizeof(skl_clipmap)),
              skl_stage_texture(stage, stage->trace, &desc, NULL));
}
