/* The public calls on baked surfaces. */
#include "skirl/fields.h"

#include "base/alloc.h"
#include "world/world.h"

#define LEAST_DISTANCE_RESOLUTION 4
#define LEAST_DEPTH 1.0e-4 /* Metres. */

static const skirl_vec3 ones = {1, 1, 1};

void skirl_height_field_init(skirl_height_field_desc *desc, size_t size) {
    skirl_height_field_desc defaults = {.columns = 64, .rows = 64, .depth = 1};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

void skirl_distance_field_init(skirl_distance_field_desc *desc, size_t size) {
    skirl_distance_field_desc defaults = {.resolution = 64};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result bake_ground(const skl_space *space, const skl_oven *oven,
                                const skirl_height_field_desc *desc, skl_samples *samples) {
    float depth = desc->depth / space->units_per_metre;
    if (desc->heights) {
        return skl_bake_heights(oven, desc->heights, desc->columns, desc->rows,
                                skl_vector_in(space, ones), depth, samples);
    }
    skl_mesh mesh;
    skirl_result result =
        skl_mesh_in(space, desc->mesh, "mesh", ones, oven->allocator, &mesh, oven->error);
    if (result == SKIRL_OK) {
        result = skl_bake_top(oven, &mesh, desc->columns, desc->rows, depth, samples);
    }
    skl_mesh_free(&mesh);
    return result;
}

skirl_result skirl_height_field_create(skirl_world *world, const skirl_height_field_desc *desc,
                                       skirl_surface *surface) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    skirl_height_field_desc full = skirl_height_field_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_height_field", desc, &full));
    SKL_TRY(SKL_REQUIRE(error, surface));
    const skl_range_row ranges[] = {
        {"columns", full.columns, 2, SKIRL_MAX_HEIGHT_RESOLUTION},
        {"rows", full.rows, 2, SKIRL_MAX_HEIGHT_RESOLUTION},
        {"depth", full.depth, LEAST_DEPTH * world->space.units_per_metre, SKL_MAX_MAGNITUDE},
    };
    SKL_TRY(skl_check_ranges(error, ranges, SKL_COUNT(ranges)));
    if (!full.heights == !full.mesh) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "a height field needs heights or a mesh, and not both");
    }
    skl_shelf *shelf = skl_colliders_shelf(world->colliders);
    skl_oven oven = skl_shelf_oven(shelf, error);
    skl_samples samples = {0};
    skirl_result baked = bake_ground(&world->space, &oven, &full, &samples);
    return skl_shelf_add(shelf, &samples, baked, &surface->id, error);
}

skirl_result skirl_distance_field_create(skirl_world *world, const skirl_distance_field_desc *desc,
                                         skirl_surface *surface) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    skirl_distance_field_desc full = skirl_distance_field_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_distance_field", desc, &full));
    SKL_TRY(SKL_REQUIRE(error, surface));
    const skl_range_row ranges[] = {
        {"resolution", full.resolution, LEAST_DISTANCE_RESOLUTION, SKIRL_MAX_DISTANCE_RESOLUTION},
        {"thickness", full.thickness, 0, SKL_MAX_MAGNITUDE},
    };
    SKL_TRY(skl_check_ranges(error, ranges, SKL_COUNT(ranges)));
    skl_shelf *shelf = skl_colliders_shelf(world->colliders);
    skl_oven oven = skl_shelf_oven(shelf, error);
    skl_samples samples = {0};
    skl_mesh mesh;
    skirl_result baked =
        skl_mesh_in(&world->space, full.mesh, "mesh", ones, oven.allocator, &mesh, error);
    if (baked == SKIRL_OK) {
        baked = skl_bake_distances(&oven, &mesh, full.resolution,
                                   full.thickness / world->space.units_per_metre, full.is_hollow,
                                   &samples);
    }
    skl_mesh_free(&mesh);
    return skl_shelf_add(shelf, &samples, baked, &surface->id, error);
}

skirl_result skirl_surface_destroy(skirl_world *world, skirl_surface surface) {
    SKL_ENTER(world);
    return skl_shelf_release(skl_colliders_shelf(world->colliders), surface.id, &world->error);
}
