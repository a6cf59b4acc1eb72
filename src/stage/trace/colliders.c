/* Lists the world's colliders as occluders. */
#include "stage/trace/occluders.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "fields/sampled.h"
#include "fields/solids.h"
#include "scene/changes.h"
#include "scene/solids.h"
#include "world/world.h"

#include <string.h>

#define BAKED_ROWS (SKL_SOLID_ROWS + SKL_GRID_ROWS)

_Static_assert(SKL_FORM_HULL > SKL_FORM_DISTANCES, "a hull is none of the colliders' forms");

/* A primitive is taken as the prop that is drawn. */
static bool is_left_out(const skl_scene_solid *solid) {
    const skirl_scene_object *object = solid->object;
    return solid->is_primitive || !object->visible || !solid->finish->cast_shadows ||
           !skl_look_occludes(object->color.a, skl_rgb(object->emissive),
                              solid->finish->pattern != SKL_PATTERN_NONE);
}

skirl_result skl_leave_out_colliders(skl_taken_colliders *taken, skirl_world *world,
                                     const skirl_scene *scene) {
    uint64_t upheavals = skl_colliders_table(world->colliders)->upheavals;
    if (taken->scene_identity == skl_scene_identity(scene) && taken->upheavals == upheavals) {
        return SKIRL_OK;
    }
    taken->version = 0;
    for (uint32_t slot = 0; slot < taken->left_out_capacity; slot++) {
        taken->left_out[slot] = 0;
    }
    skl_scene_solid solid;
    for (uint32_t i = 0; skl_scene_get_solid(scene, i, &solid); i++) {
        uint32_t slot = skl_handle_slot(solid.collider.id);
        if (!SKL_RESERVE(&world->allocator, taken->left_out, taken->left_out_capacity, slot + 1)) {
            return SKL_OUT_OF_MEMORY(&world->error, "the stage's occluders");
        }
        taken->left_out[slot] = is_left_out(&solid) ? solid.collider.id : 0;
    }
    taken->scene_identity = skl_scene_identity(scene);
    taken->upheavals = upheavals;
    return SKIRL_OK;
}

static skl_occluder occluder_of_solid(const skl_vec4 *solid) {
    skirl_quat rotation = skl_row_rotation(solid[SKL_SOLID_ROTATION]);
    skirl_vec3 centre = skl_row_vector(solid[SKL_SOLID_CENTRE]);
    skl_form form = {(uint32_t)solid[SKL_SOLID_CENTRE].w,
                     skl_row_vector(solid[SKL_SOLID_HALF_SIZE]), solid[SKL_SOLID_HALF_SIZE].w};
    if (skl_is_sampled(solid)) {
        const skl_vec4 *grid = skl_solid_grid(solid);
        centre = skl_add(centre, skl_rotate(rotation, skl_row_vector(grid[SKL_GRID_CENTRE])));
        form.half_size = skl_row_vector(grid[SKL_GRID_HALF_SIZE]);
    }
    return skl_occluder_of(form, centre, rotation);
}

static bool keep_rows(skl_taken_colliders *taken, const skl_vec4 *solid,
                      const skirl_allocator *allocator) {
    if (!SKL_RESERVE(allocator, taken->rows, taken->row_capacity, taken->row_count + BAKED_ROWS)) {
        return false;
    }
    skl_vec4 *rows = taken->rows + taken->row_count;
    memcpy(rows, solid, SKL_SOLID_ROWS * sizeof *rows);
    memcpy(rows + SKL_SOLID_ROWS, skl_solid_grid(solid), SKL_GRID_ROWS * sizeof *rows);
    rows[SKL_SOLID_NAME].y = SKL_SOLID_ROWS;
    taken->row_count += BAKED_ROWS;
    return true;
}

bool skl_take_colliders(skl_occluders *occluders, const skirl_world *world) {
    skl_taken_colliders *taken = &occluders->colliders;
    const skl_collider_table *table = skl_colliders_table(world->colliders);
    taken->count = 0;
    taken->row_count = 0;
    taken->takings++;
    for (size_t i = 0; i < table->shape_count; i++) {
        const skl_vec4 *solid = table->rows + skl_nodes_end(table->rows) + i * SKL_SOLID_ROWS;
        uint32_t slot = (uint32_t)solid[SKL_SOLID_NAME].x;
        uint64_t id = skl_colliders_id_as_of(world->colliders, slot, (uint32_t)table->upheavals);
        if (id == 0 || (slot < taken->left_out_capacity && taken->left_out[slot] == id)) {
            continue;
        }
        skl_occluder *occluder = &occluders->list[occluders->still_count + taken->count++];
        *occluder = occluder_of_solid(solid);
        if (skl_is_sampled(solid)) {
            occluder->first_row = taken->row_count;
            occluder->bounds.tag =
                skl_hash_pair((uint32_t)(id ^ id >> 32), (uint32_t)table->shelf->version);
            if (!keep_rows(taken, solid, &world->allocator)) {
                return false;
            }
        }
    }
    taken->version = table->version;
    return true;
}

skl_binding skl_bind_baked(skl_taken_colliders *taken, const skirl_world *world) {
    if (taken->row_count == 0) {
        skl_collider_copy_release(&taken->copy);
        return (skl_binding){0};
    }
    skl_collider_table baked = {.rows = taken->rows,
                                .row_count = taken->row_count,
                                .version = taken->takings,
                                .shelf = skl_colliders_table(world->colliders)->shelf};
    return skl_collider_copy_update(&taken->copy, world->gpu, &baked);
}
