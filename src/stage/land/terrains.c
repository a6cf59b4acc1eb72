/* Making terrains, for a host or from a scene. */
#include "stage/land/state.h"

#include "base/alloc.h"
#include "base/error.h"
#include "scene/land.h"
#include "stage/temporal/temporal.h"
#include "world/world.h"

#define NARROWEST_METRES 0.01F

/* Fills all of a ground but its field. */
static skirl_result take_looks(const skirl_terrain_desc *desc, skl_ground *ground,
                               skirl_error *error) {
    SKL_TRY(skl_check_vec3(error, "position", desc->position));
    SKL_TRY(skl_check_range(error, "turn", desc->turn, -SKL_MAX_MAGNITUDE, SKL_MAX_MAGNITUDE));
    SKL_TRY(skl_check_rows(skl_ground_rows, desc, error));
    skirl_grass_desc grass = skirl_grass_defaults();
    if (desc->grass) {
        SKL_TRY(skl_take_desc(error, "skirl_grass", desc->grass, &grass));
        SKL_TRY(skl_check_rows(skl_grass_rows, &grass, error));
    }
    ground->desc = *desc;
    ground->desc.heights = NULL;
    ground->desc.bareness = NULL;
    ground->desc.grass = NULL;
    ground->grass = grass;
    ground->has_grass = desc->grass != NULL;
    return SKIRL_OK;
}

static bool is_the_scenes(const struct skl_land *land, uint32_t slot) {
    for (uint32_t i = 0; i < land->scene_count; i++) {
        if (skl_handle_slot(land->scene_ids[i]) == slot) {
            return true;
        }
    }
    return false;
}

typedef struct tally {
    uint32_t grounds, hilly;
    uint64_t samples;
} tally;

static void count_in(tally *sum, bool has_heights, uint32_t columns, uint32_t rows) {
    sum->grounds++;
    sum->hilly += has_heights;
    sum->samples += has_heights ? (uint64_t)columns * rows : 0;
}

/* Of `sum` and the stage's grounds together. */
static skirl_result check_room(const skirl_stage *stage, tally sum, bool replaces_scene) {
    const skl_handles *grounds = &stage->land->grounds;
    for (uint32_t slot = 0; slot < grounds->slots; slot++) {
        const skl_ground *ground = skl_handles_at(grounds, slot);
        if (ground && !(replaces_scene && is_the_scenes(stage->land, slot))) {
            count_in(&sum, ground->has_heights, ground->field.columns, ground->field.rows);
        }
    }
    if (sum.grounds > SKIRL_MAX_TERRAINS || sum.hilly > SKIRL_MAX_HILLY_TERRAINS ||
        sum.samples > SKIRL_MAX_TERRAIN_SAMPLES) {
        return SKL_FAIL(&stage->world->error, SKIRL_ERROR_LIMIT,
                        "the stage would have %u terrains, %u of them with heights, and %.0f "
                        "samples; the limits are %d, %d and %d",
                        sum.grounds, sum.hilly, (double)sum.samples, SKIRL_MAX_TERRAINS,
                        SKIRL_MAX_HILLY_TERRAINS, SKIRL_MAX_TERRAIN_SAMPLES);
    }
    return SKIRL_OK;
}

static skirl_result check_shape(const skirl_terrain_desc *desc, skirl_error *error) {
    const skl_range_row rows[] = {
        {"columns", desc->columns, 2, SKIRL_MAX_HEIGHT_RESOLUTION},
        {"rows", desc->rows, 2, SKIRL_MAX_HEIGHT_RESOLUTION},
        {"a terrain's scale.x", desc->scale.x, NARROWEST_METRES, SKIRL_MAX_TERRAIN_METRES},
        {"a terrain's scale.y", desc->scale.y, 0, SKL_MAX_MAGNITUDE},
        {"a terrain's scale.z", desc->scale.z, NARROWEST_METRES, SKIRL_MAX_TERRAIN_METRES}};
    return skl_check_ranges(error, rows, SKL_COUNT(rows));
}

static skirl_result add_ground(skirl_stage *stage, const skirl_terrain_desc *desc, uint64_t hash,
                               uint64_t *id) {
    skirl_world *world = stage->world;
    skl_ground made = {.has_heights = desc->heights != NULL, .scene_hash = hash};
    SKL_TRY(check_shape(desc, &world->error));
    SKL_TRY(take_looks(desc, &made, &world->error));
    skirl_result result = skl_heights_fill(&made.field, desc, &world->allocator, &world->error);
    skl_ground *ground = result == SKIRL_OK ? skl_handles_add(&stage->land->grounds, id) : NULL;
    if (!ground) {
        skl_free(&world->allocator, made.field.words);
        return result == SKIRL_OK ? SKL_OUT_OF_MEMORY(&world->error, "a terrain") : result;
    }
    *ground = made;
    stage->land->has_new_fields = true;
    stage->land->version++;
    stage->history->edits++;
    return SKIRL_OK;
}

static void remove_ground(skirl_stage *stage, uint64_t id) {
    skl_ground *ground = skl_handles_find(&stage->land->grounds, id);
    skl_free(&stage->world->allocator, ground->field.words);
    skl_handles_remove(&stage->land->grounds, skl_handle_slot(id));
    stage->land->has_new_fields = true;
    stage->land->version++;
    stage->history->edits++;
}

static bool is_equal(skirl_vec3 a, skirl_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static skirl_result set_ground(skirl_stage *stage, skl_ground *ground, skirl_terrain_desc desc,
                               bool is_hidden) {
    bool moves = !is_equal(ground->desc.position, desc.position) ||
                 ground->desc.turn != desc.turn || ground->is_hidden != is_hidden;
    desc.scale = ground->desc.scale;
    SKL_TRY(take_looks(&desc, ground, &stage->world->error));
    ground->is_hidden = is_hidden;
    stage->land->version += moves && ground->has_heights;
    return SKIRL_OK;
}

static skirl_result take_desc(skirl_stage *stage, const skirl_terrain_desc *desc,
                              skirl_terrain_desc *full) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    *full = skirl_terrain_defaults();
    return skl_take_desc(&stage->world->error, "skirl_terrain", desc, full);
}

skirl_result skirl_terrain_create(skirl_stage *stage, const skirl_terrain_desc *desc,
                                  skirl_terrain *terrain) {
    skirl_terrain_desc full;
    SKL_TRY(take_desc(stage, desc, &full));
    SKL_TRY(SKL_REQUIRE(&stage->world->error, terrain));
    SKL_TRY(check_shape(&full, &stage->world->error));
    tally sum = {0};
    count_in(&sum, full.heights != NULL, full.columns, full.rows);
    SKL_TRY(check_room(stage, sum, false));
    return add_ground(stage, &full, 0, &terrain->id);
}

static skirl_result find(skirl_stage *stage, skirl_terrain terrain, skl_ground **ground) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    *ground = skl_handles_find(&stage->land->grounds, terrain.id);
    if (!*ground || is_the_scenes(stage->land, skl_handle_slot(terrain.id))) {
        return SKL_FAIL(&stage->world->error, SKIRL_ERROR_STALE_HANDLE,
                        "the terrain is gone, or is not this stage's");
    }
    return SKIRL_OK;
}

skirl_result skirl_terrain_set(skirl_stage *stage, skirl_terrain terrain,
                               const skirl_terrain_desc *desc) {
    skirl_terrain_desc full;
    skl_ground *ground = NULL;
    SKL_TRY(take_desc(stage, desc, &full));
    SKL_TRY(find(stage, terrain, &ground));
    skl_ground before = *ground;
    SKL_TRY(set_ground(stage, ground, full, false));
    skl_history_compare(stage, &before, ground, sizeof before);
    return SKIRL_OK;
}

skirl_result skirl_terrain_destroy(skirl_stage *stage, skirl_terrain terrain) {
    skl_ground *ground = NULL;
    SKL_TRY(find(stage, terrain, &ground));
    remove_ground(stage, terrain.id);
    return SKIRL_OK;
}

/* The ground that the last scene had at this index, if it has the same field. */
static uint64_t kept_id(const struct skl_land *land, uint32_t index, const skl_scene_land *given) {
    const skl_ground *old =
        index < land->scene_count ? skl_handles_find(&land->grounds, land->scene_ids[index]) : NULL;
    bool is_same =
        old && old->scene_hash == given->hash && is_equal(old->desc.scale, given->desc.scale);
    return is_same ? land->scene_ids[index] : 0;
}

/* Of two lists of ids, removes the grounds that only the first has. */
static void remove_others(skirl_stage *stage, const uint64_t *ids, uint32_t count,
                          const uint64_t *kept) {
    for (uint32_t i = 0; i < count; i++) {
        if (ids[i] != 0 && ids[i] != kept[i]) {
            remove_ground(stage, ids[i]);
        }
    }
}

skirl_result skl_land_show_scene(skirl_stage *stage, const skirl_scene *scene) {
    struct skl_land *land = stage->land;
    skl_scene_land given;
    tally sum = {0};
    while (skl_scene_get_land(scene, sum.grounds, &given)) {
        count_in(&sum, given.desc.heights != NULL, given.desc.columns, given.desc.rows);
    }
    SKL_TRY(check_room(stage, sum, true));
    uint64_t ids[SKIRL_MAX_TERRAINS] = {0};
    skirl_result result = SKIRL_OK;
    for (uint32_t i = 0; result == SKIRL_OK && skl_scene_get_land(scene, i, &given); i++) {
        ids[i] = kept_id(land, i, &given);
        result = ids[i] ? SKIRL_OK : add_ground(stage, &given.desc, given.hash, &ids[i]);
        if (result == SKIRL_OK) {
            result = set_ground(stage, skl_handles_find(&land->grounds, ids[i]), given.desc,
                                given.is_hidden);
        }
    }
    if (result != SKIRL_OK) {
        remove_others(stage, ids, sum.grounds, land->scene_ids);
        return result;
    }
    remove_others(stage, land->scene_ids, land->scene_count, ids);
    for (uint32_t i = 0; i < SKIRL_MAX_TERRAINS; i++) {
        land->scene_ids[i] = ids[i];
    }
    land->scene_count = sum.grounds;
    return SKIRL_OK;
}
