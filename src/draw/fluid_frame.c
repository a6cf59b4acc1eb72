/* The order of the passes that draw a view's fluids. */
#include "draw/fluids.h"

#include "base/alloc.h"
#include "draw/veil.h"
#include "fields/solids.h"
#include "fluid/drops_gpu.h"
#include "world/fluid_look.h"

/* Each iteration of the filter reaches this much farther over calm liquid, up to a limit. */
#define STRIDE_GROWTH 2.5F
#define LONGEST_STRIDE_VOXELS 8.0F

#define LINING_VOXELS 0.25F /* From the boundary. */

/* Only the GPU knows how many pixels lie on outlines. This guess decides how many threads share
 * them. */
#define PIXELS_PER_EDGE 32U

/* The passes that differ with what a fluid is drawn as. */
typedef struct fluid_passes {
    skl_pass deposit, gather, finish, trace, splat, shade, edges;
} fluid_passes;

static const fluid_passes passes_of[] = {
    [SKL_AS_LIQUID] = {SKL_PASS_LIQUID_DEPOSIT, SKL_PASS_LIQUID_GATHER, SKL_PASS_LIQUID_SLOPES,
                       SKL_PASS_LIQUID_TRACE, SKL_PASS_LIQUID_DROPS, SKL_PASS_LIQUID_SHADE,
                       SKL_PASS_LIQUID_EDGES},
    [SKL_AS_SMOKE] = {SKL_PASS_SMOKE_DEPOSIT, SKL_PASS_SMOKE_GATHER, SKL_PASS_SMOKE_SHADOWS,
                      SKL_PASS_SMOKE_TRACE, .shade = SKL_PASS_SMOKE_SHADE,
                      .edges = SKL_PASS_SMOKE_EDGES},
    [SKL_AS_PARTICLES] = {.splat = SKL_PASS_PARTICLE_SPLATS, .shade = SKL_PASS_PARTICLE_SHADE},
};

/* One fluid on its way into one view. */
typedef struct fluid_job {
    skirl_world *world;
    skl_gpu *gpu;
    skl_view *view;
    skl_fluid_outline *outline;
    skl_volume *volume;
    const fluid_passes *passes;
    skl_fluid_params params;
} fluid_job;

void skl_add_fluid_needs(const skl_fluids *fluids, skl_view_needs *needs) {
    for (uint32_t i = 0; skl_fluids_outline(fluids, i); i++) {
        const skl_fluid_outline *outline = skl_fluids_outline(fluids, i);
        needs->fluid_kinds |= 1U << skl_fluid_drawn_as(outline);
        needs->fluid_scale = skl_max(needs->fluid_scale, skl_fluid_look(outline).resolution_scale);
    }
}

static uint32_t end_of_cell(uint32_t pixel, uint32_t size) {
    return skl_min_u32(skl_divide_up(pixel, SKL_CELL_PIXELS) * SKL_CELL_PIXELS, size);
}

skl_uvec4 skl_view_fluid_pixels(const skirl_world *world, const skl_view *view) {
    skl_uvec4 all = {UINT32_MAX, UINT32_MAX, 0, 0};
    for (uint32_t i = 0; skl_fluids_outline(world->fluids, i); i++) {
        skl_fluid_params params;
        if (skl_fluid_describe(world, view, skl_fluids_outline(world->fluids, i), &params)) {
            skl_uvec4 own = params.pixels;
            all = (skl_uvec4){skl_min_u32(all.x, own.x), skl_min_u32(all.y, own.y),
                              skl_max_u32(all.z, own.z), skl_max_u32(all.w, own.w)};
        }
    }
    if (all.z == 0) {
        return (skl_uvec4){0};
    }
    return (skl_uvec4){all.x - all.x % SKL_CELL_PIXELS, all.y - all.y % SKL_CELL_PIXELS,
                       end_of_cell(all.z, view->params.width),
                       end_of_cell(all.w, view->params.height)};
}

static void dispatch_bricks(const fluid_job *job, skl_pass pass) {
    uint32_t groups = skl_min_u32(job->params.bricks.w, skl_gpu_max_groups(job->gpu));
    skl_view_dispatch(job->gpu, job->view, pass, groups, 1);
}

static void dispatch_rectangle(const fluid_job *job, skl_pass pass, skl_uvec4 rectangle) {
    skl_view_dispatch(job->gpu, job->view, pass,
                      skl_divide_up(rectangle.z - rectangle.x, SKL_FLUID_GROUP_WIDTH),
                      skl_divide_up(rectangle.w - rectangle.y, SKL_FLUID_GROUP_HEIGHT));
}

/* A pass reads one of the volume's grids and writes the other. */
static void bind_grids(const fluid_job *job) {
    const skl_volume *volume = job->volume;
    job->view->resources[SKL_FIELD].texture = volume->grids[volume->field].view;
    job->view->resources[SKL_OTHER_GRID].texture = volume->grids[1 - volume->field].view;
}

static void remake_field(const fluid_job *job, skl_pass pass) {
    dispatch_bricks(job, pass);
    job->volume->field = 1 - job->volume->field;
    bind_grids(job);
}

static void filter_field(const fluid_job *job, uint32_t iterations) {
    float stride = 1;
    for (uint32_t i = 0; i < iterations; i++) {
        const skl_filter_step steps[] = {
            {{1, 0, 0}, stride}, {{0, 0, 1}, stride}, {{0, 1, 0}, stride}};
        for (size_t axis = 0; axis < SKL_COUNT(steps); axis++) {
            job->view->resources[SKL_FILTER_STEP] =
                skl_gpu_upload(job->gpu, &steps[axis], sizeof steps[axis]);
            remake_field(job, SKL_PASS_LIQUID_FILTER);
        }
        stride = skl_min(stride * STRIDE_GROWTH, LONGEST_STRIDE_VOXELS);
    }
}

/* A floor or a pane that only lines the boundary has no side within it to be dry. */
static bool has_thin_wall(const fluid_job *job, const skl_vec4 *colliders, skirl_vec3 corner) {
    skl_box walls = job->outline->walls;
    skirl_vec3 inset = skl_scale(job->params.voxel, LINING_VOXELS);
    skirl_vec3 low = skl_add(corner, inset);
    skirl_vec3 high = skl_sub(skl_add(corner, skl_sub(walls.max, walls.min)), inset);
    uint32_t node = SKL_FIRST_NODE_ROW;
    const skl_vec4 *leaf = NULL;
    while ((leaf = skl_next_leaf(colliders, &node, skl_nodes_end(colliders), low, high))) {
        float thickness = skl_solid_thickness(skl_leaf_solid(colliders, leaf));
        if (thickness < SKL_THIN_WALL_VOXELS * job->params.voxel.y) {
            return true;
        }
    }
    return false;
}

static void cut_at_thin_walls(const fluid_job *job) {
    skl_drawing *drawing = job->world->drawing.state;
    const skl_collider_table *table = skl_colliders_table(job->world->colliders);
    skl_wall_step step = {.share = 1 - job->params.rewind_seconds * job->world->tick_rate};
    skl_split_point(skl_point_add(job->outline->corner, job->outline->walls.min), &step.corner,
                    &step.corner_error);
    if (has_thin_wall(job, table->rows, step.corner)) {
        skl_binding *resources = job->view->resources;
        resources[SKL_COLLIDERS] = skl_collider_copy_update(&drawing->colliders, job->gpu, table);
        resources[SKL_WALL_STEP] = skl_gpu_upload(job->gpu, &step, sizeof step);
        remake_field(job, SKL_PASS_LIQUID_WALLS);
    }
}

/* The first view of a frame fills the volume for all. A gas is lit anew if the sun differs. */
static void fill_volume(const fluid_job *job, bool is_liquid) {
    skl_volume *volume = job->volume;
    uint32_t iterations = is_liquid ? skl_fluid_look(job->outline).filter_iterations : 0;
    skl_volume_moment now = {
        skl_frame_stamp(job->gpu), job->outline->version, job->params.rewind_seconds,
        job->view->desc.plain_liquids ? skl_min_u32(iterations, 1) : iterations,
        job->view->params.camera.to_sun};
    skl_volume_moment held = volume->moment;
    bool is_current = now.stamp == held.stamp && now.version == held.version &&
                      now.rewind_seconds == held.rewind_seconds &&
                      now.iterations == held.iterations;
    if (!is_current) {
        skl_view_dispatch_over(job->gpu, job->view, job->passes->deposit, job->outline->most);
        skl_view_dispatch_over(job->gpu, job->view, SKL_PASS_FLUID_BRICKS, volume->bricks.w);
        remake_field(job, job->passes->gather);
        if (is_liquid) {
            filter_field(job, now.iterations);
            cut_at_thin_walls(job);
        }
    }
    volume->moment = now;
    if (!is_current || (!is_liquid && skl_length(skl_sub(now.to_sun, held.to_sun)) > 0)) {
        dispatch_bricks(job, job->passes->finish);
    }
}

static void shade_edges(const fluid_job *job) {
    skl_uvec4 pixels = job->params.pixels;
    uint32_t expected = (pixels.z - pixels.x) * (pixels.w - pixels.y) / PIXELS_PER_EDGE + 1;
    uint32_t groups = skl_divide_up(expected, SKL_EDGE_THREADS / SKL_EDGE_SAMPLES);
    skl_view_dispatch(job->gpu, job->view, job->passes->edges,
                      skl_min_u32(groups, skl_gpu_max_groups(job->gpu)), 1);
}

static void bind_fluid(const fluid_job *job) {
    skl_binding *resources = job->view->resources;
    resources[SKL_DROPS] = skl_fluid_drops(job->outline, job->gpu);
    resources[SKL_FLUID] = skl_gpu_upload(job->gpu, &job->params, sizeof job->params);
    resources[SKL_SUMS].buffer = job->volume->sums;
    resources[SKL_WET].buffer = job->volume->wet;
    resources[SKL_BRICKS].buffer = job->volume->states;
    bind_grids(job);
}

static void record_fluid(const fluid_job *job, uint32_t drawn_as) {
    bind_fluid(job);
    if (drawn_as != SKL_AS_PARTICLES) {
        fill_volume(job, drawn_as == SKL_AS_LIQUID);
        dispatch_rectangle(job, job->passes->trace, job->params.texels);
    }
    if (drawn_as != SKL_AS_SMOKE) {
        skl_view_dispatch_over(job->gpu, job->view, job->passes->splat, job->outline->most);
    }
    dispatch_rectangle(job, job->passes->shade, job->params.pixels);
    if (drawn_as == SKL_AS_SMOKE || (drawn_as == SKL_AS_LIQUID && !job->view->desc.plain_liquids)) {
        shade_edges(job);
    }
}

/* The traces that lie round those pixels. */
static skl_uvec4 texels_round(skl_uvec4 pixels, float scale) {
    return (skl_uvec4){(uint32_t)((float)pixels.x * scale), (uint32_t)((float)pixels.y * scale),
                       skl_fluid_texels(pixels.z, scale), skl_fluid_texels(pixels.w, scale)};
}

static bool needs_veil(const skirl_world *world, const skl_view *view) {
    return view->is_hosted || view->has_blended_bodies || skl_view_has_particles(view) ||
           view->desc.sample_count > 1 || skl_fluids_outline(world->fluids, 1);
}

/* The first writes every pixel of the layer, and the others blend with what is there. */
void skl_view_record_fluids(skirl_world *world, skl_view *view) {
    bool is_first = true;
    for (uint32_t i = 0; skl_fluids_outline(world->fluids, i); i++) {
        fluid_job job = {world, world->gpu, view, skl_fluids_outline(world->fluids, i)};
        if (!skl_fluid_describe(world, view, job.outline, &job.params)) {
            continue;
        }
        uint32_t drawn_as = skl_fluid_drawn_as(job.outline);
        job.volume = skl_volume_of(world->drawing.state, job.outline->handle);
        job.passes = &passes_of[drawn_as];
        job.params.pixels = is_first ? view->params.fluid_pixels : job.params.pixels;
        job.params.texels = texels_round(job.params.pixels, job.params.scale);
        job.params.flags |=
            (is_first ? SKL_FLUID_IS_FIRST : 0) | (needs_veil(world, view) ? SKL_FLUID_VEILS : 0);
        record_fluid(&job, drawn_as);
        is_first = false;
    }
}

skl_veil skl_view_veil(skirl_world *world, skirl_view view) {
    const skl_drawing *drawing = world->drawing.state;
    const skl_view *found = skl_handles_item(&drawing->views, skl_handle_slot(view.id));
    if (found->params.fluid_pixels.z == 0) {
        return (skl_veil){0};
    }
    return (skl_veil){found->resources[SKL_VEIL_SPANS].buffer,
                      found->resources[SKL_VEIL_TINTS].buffer, found->params.fluid_pixels};
}
