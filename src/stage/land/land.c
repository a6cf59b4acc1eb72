/* The land's state, and what each frame tells shaders of it. */
#include "stage/land/state.h"

#include "base/alloc.h"
#include "base/error.h"
#include "fields/wind.h"
#include "world/world.h"

#include <string.h>

skirl_result skl_land_create(skirl_stage *stage) {
    stage->land = skl_alloc(&stage->world->allocator, 1, sizeof *stage->land);
    if (!stage->land) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    stage->land->grounds =
        skl_handles_make(&stage->world->allocator, SKL_HANDLE_TERRAIN, sizeof(skl_ground));
    return SKIRL_OK;
}

void skl_land_release(skirl_stage *stage) {
    struct skl_land *land = stage->land;
    if (!land) {
        return;
    }
    for (uint32_t slot = 0; slot < land->grounds.slots; slot++) {
        const skl_ground *ground = skl_handles_at(&land->grounds, slot);
        skl_free(&stage->world->allocator, ground ? ground->field.words : NULL);
    }
    skl_handles_free(&land->grounds);
    skl_collider_copy_release(&land->colliders);
    skl_free(&stage->world->allocator, land->patches);
    skl_free(&stage->world->allocator, land);
}

uint64_t skl_land_version(const skirl_stage *stage) {
    return stage->land->version;
}

bool skl_land_is_empty(const skirl_stage *stage) {
    return stage->land->count == 0;
}

uint32_t skl_land_triangles(const skirl_stage *stage) {
    return stage->land->main.patch_count * 2 * SKL_PATCH_QUADS * SKL_PATCH_QUADS;
}

float skl_land_under_camera(const skirl_stage *stage, skirl_vec3 *albedo) {
    float nearest = INFINITY;
    *albedo = (skirl_vec3){0};
    for (uint32_t i = 0; i < stage->land->count; i++) {
        const skl_stage_ground *row = &stage->land->rows[i];
        float drop =
            row->camera.y - skl_heights_at(&stage->land->shown[i]->field, skl_camera_place(row));
        if (fabsf(row->camera.x) < row->half_size.x && fabsf(row->camera.z) < row->half_size.y &&
            drop > 0 && drop < nearest) {
            nearest = drop;
            *albedo = skl_mix3(row->grass.color, row->grass.tip_color, SKL_TURF_TIP_SHARE);
        }
    }
    return stage->set.camera.position.y - nearest;
}

/* All fields lie in one buffer, so that one pass serves them all. */
static void send_fields(skirl_stage *stage) {
    struct skl_land *land = stage->land;
    uint32_t words = 0;
    for (uint32_t slot = 0; slot < land->grounds.slots; slot++) {
        skl_ground *ground = skl_handles_at(&land->grounds, slot);
        if (ground) {
            ground->first_word = words;
            words += ground->field.word_count;
        }
    }
    bool is_new = false;
    land->words = skl_stage_buffer(stage, land, "terrain", words * sizeof(uint32_t), &is_new);
    if (!land->words || !(is_new || land->has_new_fields)) {
        return;
    }
    for (uint32_t slot = 0; slot < land->grounds.slots; slot++) {
        const skl_ground *ground = skl_handles_at(&land->grounds, slot);
        if (ground) {
            skl_gpu_fill_buffer(stage->gpu, land->words, ground->first_word * sizeof(uint32_t),
                                ground->field.words, ground->field.word_count * sizeof(uint32_t));
        }
    }
    land->has_new_fields = false;
}

static skl_stage_ground row_of(const skirl_stage *stage, const skl_ground *ground) {
    const skirl_terrain_desc *desc = &ground->desc;
    const skl_heights *field = &ground->field;
    skl_vec2 turn = {cosf(desc->turn), sinf(desc->turn)};
    skl_stage_ground row = {
        .camera = skl_onto_ground(turn, skl_sub(stage->set.camera.position, desc->position)),
        .highest = field->highest,
        .half_size = {field->size.x / 2, field->size.y / 2},
        .turn = turn,
        .columns = field->columns,
        .rows = field->rows,
        .first_word = ground->first_word,
        .first_level = ground->first_word + field->first_level,
        .soil_color = skl_rgb(desc->soil_color),
        .rock_slope = desc->rock_slope,
        .rock_color = skl_rgb(desc->rock_color),
        .rock_height = desc->rock_height,
        .water_level = desc->water_level,
        .wetness = desc->wetness,
        .grass = skl_grass_describe(stage, ground)};
    skl_patches_describe(field, &row);
    return row;
}

static void list_grounds(skirl_stage *stage, bool are_hilly) {
    struct skl_land *land = stage->land;
    for (uint32_t slot = 0; slot < land->grounds.slots; slot++) {
        const skl_ground *ground = skl_handles_at(&land->grounds, slot);
        if (ground && !ground->is_hidden &&
            (ground->field.highest > ground->field.lowest) == are_hilly) {
            land->shown[land->count] = ground;
            land->rows[land->count] = row_of(stage, ground);
            land->has_grass |= land->rows[land->count++].grass.reach > 0;
        }
    }
}

static const skl_lamp *brightest_sun(const skl_set *set) {
    const skl_lamp *sun = NULL;
    for (const skl_lamp *lamp = set->lamps; lamp < set->lamps + set->lamp_count; lamp++) {
        if (lamp->is_sun && skl_peak(lamp->intensity) > (sun ? skl_peak(sun->intensity) : 0)) {
            sun = lamp;
        }
    }
    return sun;
}

void skl_land_update(skirl_stage *stage) {
    struct skl_land *land = stage->land;
    const skirl_world *world = stage->world;
    land->count = 0;
    land->has_grass = false;
    land->horizons = (skl_texture){0};
    land->main = land->mirror = (skl_sight){0};
    memset(land->shadows, 0, sizeof land->shadows);
    if (land->grounds.count == 0) {
        return;
    }
    send_fields(stage);
    list_grounds(stage, true);
    const skl_lamp *sun = brightest_sun(&stage->set);
    land->frame = (skl_stage_land){.camera = stage->set.camera.position,
                                   .hilly_count = land->count,
                                   .to_sun = sun ? skl_scale(sun->direction, -1) : (skirl_vec3){0}};
    list_grounds(stage, false);
    double time = ((double)world->ticks - 1 + world->fraction) / world->tick_rate;
    skl_air_from_winds(&world->winds, time, world->origin, &land->frame.air);
    land->frame_binding = skl_gpu_upload(stage->gpu, &land->frame, sizeof land->frame);
    land->rows_binding = skl_gpu_upload(stage->gpu, land->rows, land->count * sizeof *land->rows);
    skl_horizons_update(stage, sun);
}

void skl_stage_add_land(const skirl_stage *stage, skl_pass *pass) {
    pass->inputs[28] = SKL_UNIFORM(stage->land->frame_binding);
    pass->inputs[29] = (skl_input){{SKL_SLOT_TABLE}, stage->land->rows_binding};
    pass->inputs[30] = SKL_BUFFER(SKL_SLOT_READ, stage->land->words);
}
