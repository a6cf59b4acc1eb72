/* The public calls on fluids. */
#include "base/alloc.h"
#include "world/seeds.h"
#include "world/world.h"

#define MOST_PUSH_SECONDS 60

static const skl_space own_space = {SKIRL_UP_Y, false, 1};

static skl_box box_between(skirl_vec3 a, skirl_vec3 b) {
    return skl_box_union((skl_box){a, a}, (skl_box){b, b});
}

/* All but the positions and velocities. */
static skirl_result request_from(const skl_space *space, const skirl_fluid_desc *given,
                                 skl_fluid_request *request, skirl_error *error) {
    skirl_fluid_desc *desc = &request->desc;
    *desc = skirl_fluid_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_fluid", given, desc));
    SKL_TRY(skl_check_fluid_desc(desc, error));
    skirl_vec3 position = desc->positions ? desc->positions[0] : desc->position;
    SKL_TRY(skl_pose_in(space, position, desc->rotation, &request->pose, error));
    request->has_boundary = skl_fluid_has_boundary(desc);
    skl_point centre = request->pose.position;
    skl_box boundary =
        box_between(skl_point_offset(skl_point_in(space, desc->boundary_min), centre),
                    skl_point_offset(skl_point_in(space, desc->boundary_max), centre));
    desc->boundary_min = boundary.min;
    desc->boundary_max = boundary.max;
    desc->scale = skl_size_in(space, desc->scale);
    desc->velocity = skl_vector_in(space, desc->velocity);
    desc->spacing /= space->units_per_metre;
    return SKIRL_OK;
}

/* Points the request at converted copies, in memory that the caller frees. */
static skirl_result convert_particles(const skl_space *space, const skirl_allocator *allocator,
                                      skl_fluid_request *request, skirl_vec3 **memory,
                                      skirl_error *error) {
    skirl_fluid_desc *desc = &request->desc;
    if (!desc->positions) {
        return SKIRL_OK;
    }
    skirl_vec3 *positions = skl_alloc(allocator, desc->particle_count, 2 * sizeof *positions);
    if (!positions) {
        return SKL_OUT_OF_MEMORY(error, "a fluid's particles");
    }
    skirl_vec3 *velocities = desc->velocities ? positions + desc->particle_count : NULL;
    for (uint32_t i = 0; i < desc->particle_count; i++) {
        positions[i] =
            skl_point_offset(skl_point_in(space, desc->positions[i]), request->pose.position);
        if (velocities) {
            velocities[i] = skl_vector_in(space, desc->velocities[i]);
        }
    }
    desc->positions = positions;
    desc->velocities = velocities;
    *memory = positions;
    return SKIRL_OK;
}

skirl_result skirl_fluid_check(const skirl_fluid_desc *desc, skirl_vec3 gravity,
                               skirl_fluid_stats *stats, skirl_error *error) {
    const skirl_allocator allocator = {0};
    skl_fluid_request request;
    skirl_vec3 *copies = NULL;
    SKL_TRY(skl_check_vec3(error, "gravity", gravity));
    SKL_TRY(request_from(&own_space, desc, &request, error));
    SKL_TRY(convert_particles(&own_space, &allocator, &request, &copies, error));
    skirl_fluid_stats full;
    skirl_result result = skl_foresee_fluid(&request, gravity, &full, error);
    skl_free(&allocator, copies);
    if (result == SKIRL_OK && stats) {
        skl_give_struct(stats, stats->size, &full, sizeof full);
    }
    return result;
}

skirl_result skirl_fluid_create(skirl_world *world, const skirl_fluid_desc *desc,
                                skirl_fluid *fluid) {
    SKL_ENTER(world);
    skl_fluid_request request;
    skirl_vec3 *copies = NULL;
    SKL_TRY(skl_world_check_device(world));
    SKL_TRY(request_from(&world->space, desc, &request, &world->error));
    SKL_TRY(convert_particles(&world->space, &world->allocator, &request, &copies, &world->error));
    skl_colliders_settle(world->colliders, 1 / world->tick_rate);
    skl_seed_counts seeds = skl_world_seed_counts(world);
    skirl_fluid made = {0};
    skirl_result result =
        skl_fluids_add(world->fluids, &request, skl_colliders_table(world->colliders), &made);
    skl_free(&world->allocator, copies);
    SKL_TRY(result);
    result = skl_world_add_whitewater(world, made);
    result = result == SKIRL_OK ? skl_world_refit_matter(world) : result;
    result = result == SKIRL_OK ? skl_world_refit_views(world) : result;
    if (result != SKIRL_OK) {
        (void)skirl_fluid_destroy(world, made);
        skl_world_rewind_seeds(world, seeds);
    } else if (fluid) {
        *fluid = made;
    }
    return result;
}

skirl_result skirl_fluid_destroy(skirl_world *world, skirl_fluid fluid) {
    SKL_ENTER(world);
    skl_world_remove_whitewater(world, fluid);
    return skl_fluids_remove(world->fluids, fluid);
}

skirl_result skirl_fluid_get_stats(skirl_world *world, skirl_fluid fluid,
                                   skirl_fluid_stats *stats) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, stats));
    (void)skl_world_poll(world);
    skirl_fluid_stats full;
    SKL_TRY(skl_fluids_get_stats(world->fluids, fluid, &full));
    skl_box boundary = box_between(skl_vector_out(&world->space, full.boundary_min),
                                   skl_vector_out(&world->space, full.boundary_max));
    full.boundary_min = boundary.min;
    full.boundary_max = boundary.max;
    full.cell_size *= world->space.units_per_metre;
    full.spacing *= world->space.units_per_metre;
    full.top_speed *= world->space.units_per_metre;
    skl_give_struct(stats, stats->size, &full, sizeof full);
    return SKIRL_OK;
}

static skirl_result take_tap(skirl_world *world, const skirl_tap_desc *given, skirl_tap_desc *desc,
                             skl_pose *pose) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    *desc = skirl_tap_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_tap", given, desc));
    SKL_TRY(skl_check_range(error, "type", desc->type, SKIRL_TAP_INFLOW, SKIRL_TAP_DRAIN));
    SKL_TRY(skl_check_range(error, "shape", desc->shape, 0, SKIRL_PRIMITIVE_ICOSAHEDRON));
    SKL_TRY(skl_check_vec3(error, "scale", desc->scale));
    SKL_TRY(skl_check_vec3(error, "velocity", desc->velocity));
    desc->scale = skl_size_in(&world->space, desc->scale);
    desc->velocity = skl_vector_in(&world->space, desc->velocity);
    return skl_pose_in(&world->space, desc->position, desc->rotation, pose, error);
}

skirl_result skirl_tap_create(skirl_world *world, skirl_fluid fluid, const skirl_tap_desc *desc,
                              skirl_tap *tap) {
    skirl_tap_desc full;
    skl_pose pose;
    skirl_tap unwanted;
    SKL_TRY(take_tap(world, desc, &full, &pose));
    return skl_fluids_add_tap(world->fluids, fluid, &full, pose, tap ? tap : &unwanted);
}

skirl_result skirl_tap_set(skirl_world *world, skirl_tap tap, const skirl_tap_desc *desc) {
    skirl_tap_desc full;
    skl_pose pose;
    SKL_TRY(take_tap(world, desc, &full, &pose));
    return skl_fluids_set_tap(world->fluids, tap, &full, pose);
}

skirl_result skirl_tap_destroy(skirl_world *world, skirl_tap tap) {
    SKL_ENTER(world);
    return skl_fluids_remove_tap(world->fluids, tap);
}

skirl_result skirl_fluid_push(skirl_world *world, skirl_fluid fluid, const skirl_push_desc *desc) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    const skl_space *space = &world->space;
    skirl_push_desc full = skirl_push_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_push", desc, &full));
    SKL_TRY(skl_check_vec3(error, "position", full.position));
    SKL_TRY(skl_check_range(error, "radius", full.radius, 1.0e-6, SKL_MAX_MAGNITUDE));
    SKL_TRY(skl_check_vec3(error, "velocity", full.velocity));
    SKL_TRY(skl_check_range(error, "outward", full.outward, -SKL_MAX_MAGNITUDE, SKL_MAX_MAGNITUDE));
    SKL_TRY(skl_check_vec3(error, "spin", full.spin));
    SKL_TRY(skl_check_range(error, "duration", full.duration, 0, MOST_PUSH_SECONDS));
    full.radius /= space->units_per_metre;
    full.velocity = skl_vector_in(space, full.velocity);
    full.outward /= space->units_per_metre;
    full.spin = skl_axis_in(space, full.spin);
    return skl_fluids_push(world->fluids, fluid, &full, skl_point_in(space, full.position));
}

skirl_result skirl_collider_get_force(skirl_world *world, skirl_collider collider,
                                      skirl_vec3 *force, skirl_vec3 *torque) {
    SKL_ENTER(world);
    uint32_t sensor = 0;
    SKL_TRY(skl_colliders_find_sensor(world->colliders, collider.id, &sensor, &world->error));
    (void)skl_world_poll(world);
    skirl_vec3 own_force;
    skirl_vec3 own_torque;
    skl_fluids_get_reaction(world->fluids, sensor, &own_force, &own_torque);
    if (force) {
        *force = skl_direction_out(&world->space, own_force);
    }
    if (torque) {
        *torque = skl_axis_out(&world->space, own_torque);
    }
    return SKIRL_OK;
}
