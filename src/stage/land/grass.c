/* Grass. Blades stand in layers of jittered cells, each layer's twice as wide as the last's, and a
 * layer thins out blade by blade over an octave of distance. So density falls with its square, and
 * no blade moves with the camera. */
#include "stage/land/state.h"

#include "bodies/state.h"
#include "draw/figures.h"
#include "world/world.h"

#include "stage/land/grow.wgsl.h"
#include "stage/land/rank.wgsl.h"
#include "stage/land/sow.wgsl.h"

#define LAYERS 6U
#define FIRST_LAYER_SHARE 0.75F
#define USUAL_HALF_SPAN 0.83F /* Across a 50° view of 16:9. */
#define LEAST_ZOOM 0.5F
#define MOST_ZOOM 2.5F
#define CURVED_ROOM 4U /* Times `blades`. */
#define STRAIGHT_ROOM 12U
#define TALLEST_BLADE 2.7F /* Times its grass's height. */
#define LEAST_TILES 4096U
#define SMOOTHED_PIXELS 1.2F /* A blade is at least so wide with one sample... */
#define SAMPLED_PIXELS 0.7F  /* ...and with many. */

static const struct {
    uint32_t
        blades;   /* Density times the square of the dense reach. A view has about five times it. */
    float pixels; /* Blades are gone where they would be this high. */
} costs[SKL_GRADES] = {{0, 0}, {3000, 5}, {8000, 3}, {11000, 3}, {16000, 3}};

skl_stage_grass skl_grass_describe(const skirl_stage *stage, const skl_ground *ground) {
    const skirl_grass_desc *desc = &ground->grass;
    if (!ground->has_grass) {
        skirl_vec3 turf = skl_rgb(ground->desc.grass_color);
        return (skl_stage_grass){.color = turf, .tip_color = turf};
    }
    const skl_eye *eye = &stage->main.eye;
    float zoom = skl_clamp(sqrtf(USUAL_HALF_SPAN / eye->half_span.x), LEAST_ZOOM, MOST_ZOOM);
    skl_stage_grass grass = {skl_rgb(desc->color),
                             desc->height,
                             skl_rgb(desc->tip_color),
                             desc->width,
                             skl_rgb(desc->flower_color),
                             desc->flowers,
                             desc->clumping,
                             desc->stiffness,
                             desc->stalks,
                             1 / sqrtf(FIRST_LAYER_SHARE * desc->density)};
    if (costs[stage->grade].blades > 0 && skl_stage_has(stage, SKIRL_FEATURE_GRASS)) {
        float pixel = 2 * eye->half_span.y / (float)eye->height;
        grass.dense_reach = zoom * sqrtf((float)costs[stage->grade].blades / desc->density);
        grass.reach = skl_min(desc->height / (costs[stage->grade].pixels * pixel),
                              grass.dense_reach * (float)(1U << LAYERS));
    }
    return grass;
}

/* The box, along a ground's axes and from the camera, of all that the eye sees within a distance.
 */
static skl_box box_of_view(const skl_eye *eye, skl_vec2 turn, float distance) {
    skl_box box = {{0}};
    for (uint32_t corner = 0; corner < 4; corner++) {
        skirl_vec3 ray = skl_add_scaled(eye->forward, eye->right,
                                        corner & 1U ? eye->half_span.x : -eye->half_span.x);
        ray = skl_add_scaled(ray, eye->up, corner & 2U ? eye->half_span.y : -eye->half_span.y);
        ray = skl_scale(skl_onto_ground(turn, ray), distance);
        box = skl_box_union(box, (skl_box){ray, ray});
    }
    return box;
}

/* The first tile along one axis, and the last. `low` and `high` are from the camera. */
static skl_vec2 tiles_along(float camera, float low, float high, float half_size, float tile) {
    return (skl_vec2){floorf(skl_max(camera + low, -half_size) / tile),
                      floorf(skl_min(camera + high, half_size) / tile)};
}

/* Returns its tiles. */
static uint32_t order_plot(skl_stage_plot *plot, skl_vec2 columns, skl_vec2 rows, skirl_vec3 gaze) {
    if (columns.y < columns.x || rows.y < rows.x) {
        return 0;
    }
    bool goes_along_x = fabsf(gaze.x) > fabsf(gaze.z);
    plot->onward =
        goes_along_x ? (skl_vec2){copysignf(1, gaze.x), 0} : (skl_vec2){0, copysignf(1, gaze.z)};
    plot->corner = (skl_vec2){plot->onward.x < 0 ? columns.y : columns.x,
                              plot->onward.y < 0 ? rows.y : rows.x};
    uint32_t across = (uint32_t)(columns.y - columns.x) + 1;
    uint32_t down = (uint32_t)(rows.y - rows.x) + 1;
    plot->line_tiles = goes_along_x ? down : across;
    return across * down;
}

static uint32_t lay_plot(const skirl_stage *stage, const skl_eye *eye, skl_stage_plot *plot) {
    const skl_stage_ground *row = &stage->land->rows[plot->ground];
    const skl_heights *field = &stage->land->shown[plot->ground]->field;
    float scale = (float)(1U << plot->layer);
    float reach = skl_min(2 * scale * row->grass.dense_reach, row->grass.reach);
    skl_vec2 span = skl_heights_span(field, skl_camera_place(row), reach);
    float above = skl_max(skl_max(row->camera.y - span.y, span.x - row->camera.y), 0);
    if (above >= reach) {
        return 0;
    }
    float margin = (TALLEST_BLADE + 1) * row->grass.height;
    /* Clumping may draw a blade in from farther off, by less than its height. */
    float level = sqrtf(reach * reach - above * above) + row->grass.height;
    float tile = SKL_GRASS_TILE * row->grass.spacing * scale;
    skl_box box = box_of_view(eye, row->turn, reach);
    skl_vec2 columns = tiles_along(row->camera.x, skl_max(box.min.x - margin, -level),
                                   skl_min(box.max.x + margin, level), row->half_size.x, tile);
    skl_vec2 rows = tiles_along(row->camera.z, skl_max(box.min.z - margin, -level),
                                skl_min(box.max.z + margin, level), row->half_size.y, tile);
    return order_plot(plot, columns, rows, skl_onto_ground(row->turn, eye->forward));
}

/* The coarsest layer comes first: if there is no room for all, it is fine ones that are dropped. */
static skl_binding lay_plots(skirl_stage *stage, const skl_eye *eye, skl_stage_sowing *sowing) {
    skl_stage_plot plots[SKIRL_MAX_TERRAINS * LAYERS];
    for (uint32_t layer = LAYERS; layer-- > 0;) {
        for (uint32_t ground = 0; ground < stage->land->count; ground++) {
            skl_stage_plot *plot = &plots[sowing->plot_count];
            *plot = (skl_stage_plot){sowing->tile_count, ground, layer};
            uint32_t tiles = lay_plot(stage, eye, plot);
            sowing->tile_count += tiles;
            sowing->plot_count += tiles > 0;
        }
    }
    return skl_gpu_upload(stage->gpu, plots, sowing->plot_count * sizeof *plots);
}

/* Lists the solid rigid primitives, and gives the table of their poses. */
static skl_binding list_treaders(skirl_stage *stage, skl_stage_sowing *sowing) {
    const skirl_world *world = stage->world;
    if (!skl_figures_any(world, SKL_SOLID)) {
        return skl_gpu_upload(stage->gpu, &(skl_piece_pose){0}, sizeof(skl_piece_pose));
    }
    const skl_figures *figures = skl_world_figures(world);
    for (uint32_t shape = 0; shape < SKL_PRIMITIVES; shape++) {
        const skl_figure_group *group = &figures->groups[SKL_SOLID][SKL_FIGURE_FORMS + shape];
        for (uint32_t i = 0; i < group->count && sowing->treader_count < SKL_MOST_TREADERS; i++) {
            const skl_figure *figure = &figures->list[group->first + i];
            float rounding = shape == SKIRL_PRIMITIVE_BOX ? 0 : skl_least(figure->half_size);
            sowing->treaders[sowing->treader_count++] = (skl_stage_treader){
                figure->half_size, figure->first_owner, rounding, skl_length(figure->half_size)};
        }
    }
    sowing->body_origin = skl_point_offset(
        world->bodies->anchor, skl_point_add((skl_point){0}, stage->set.camera.position));
    skl_binding bindings[SKL_FIGURE_SLOTS];
    skl_figures_bind(world, bindings);
    return bindings[SKL_FIGURE_POSES];
}

static void fit_buffers(skirl_stage *stage, const skl_stage_sowing *sowing) {
    struct skl_land *land = stage->land;
    uint64_t vertices = (uint64_t)sowing->most_curved * SKL_CURVED_VERTICES +
                        (uint64_t)sowing->most_straight * SKL_STRAIGHT_VERTICES;
    land->blades = skl_stage_buffer(
        stage, land, "blades",
        (sowing->most_curved + sowing->most_straight) * sizeof(skl_stage_blade), NULL);
    land->blade_vertices =
        skl_stage_buffer(stage, land, "blade vertices", vertices * sizeof(skl_land_vertex), NULL);
    land->blade_draws = skl_stage_buffer(stage, land, "blade draws", sizeof(skl_uvec4[2]), NULL);
}

bool skl_grass_grow(skirl_stage *stage, const skl_shot *shot) {
    struct skl_land *land = stage->land;
    skl_stage_sowing sowing = {
        .most_curved = CURVED_ROOM * costs[stage->grade].blades,
        .most_straight = STRAIGHT_ROOM * costs[stage->grade].blades,
        .fraction = stage->world->fraction,
        .least_pixels = stage->quality == SKIRL_STAGE_QUICK ? SMOOTHED_PIXELS : SAMPLED_PIXELS};
    skl_input plots = {{SKL_SLOT_TABLE}, lay_plots(stage, &shot->eye, &sowing)};
    fit_buffers(stage, &sowing);
    WGPUBuffer tiles = skl_stage_buffer(
        stage, land, "grass tiles",
        skl_room_for(sowing.tile_count, LEAST_TILES) * sizeof(skl_stage_tile), NULL);
    if (sowing.tile_count == 0 || stage->failure != SKIRL_OK) {
        return false;
    }
    skl_input poses = {{SKL_SLOT_TABLE}, list_treaders(stage, &sowing)};
    skl_binding colliders = skl_collider_copy_update(&land->colliders, stage->gpu,
                                                     skl_colliders_table(stage->world->colliders));
    skl_input table = SKL_UNIFORM(skl_gpu_upload(stage->gpu, &sowing, sizeof sowing));
    uint32_t across = skl_min_u32(sowing.tile_count, SKL_GRASS_TILE_ROW) * SKL_STAGE_GROUP;
    uint32_t down = skl_divide_up(sowing.tile_count, SKL_GRASS_TILE_ROW) * SKL_STAGE_GROUP;

    skl_pass sow = {{"stage grass", skl_stage_land_sow_wgsl},
                    {SKL_UNIFORM(shot->view), table, plots, SKL_BUFFER(SKL_SLOT_WRITE, tiles)}};
    skl_stage_add_land(stage, &sow);
    skl_stage_compute(stage, &sow, across, down);
    skl_pass rank = {{"stage grass", skl_stage_land_rank_wgsl},
                     {table, SKL_BUFFER(SKL_SLOT_WRITE, tiles),
                      SKL_BUFFER(SKL_SLOT_WRITE, land->blade_draws),
                      SKL_BUFFER(SKL_SLOT_WRITE, stage->counters)}};
    skl_stage_compute(stage, &rank, 1, 1);
    skl_pass grow = {{"stage grass", skl_stage_land_grow_wgsl},
                     {SKL_UNIFORM(shot->view),
                      table,
                      plots,
                      SKL_BUFFER(SKL_SLOT_READ, tiles),
                      {{SKL_SLOT_READ}, colliders},
                      poses,
                      SKL_BUFFER(SKL_SLOT_WRITE, land->blades),
                      SKL_BUFFER(SKL_SLOT_WRITE, land->blade_vertices)}};
    skl_stage_add_land(stage, &grow);
    skl_stage_compute(stage, &grow, across, down);
    return true;
}
