/* The public call on grains. */
#include "bodies/grains/grains.h"
#include "base/alloc.h"
#include "world/world.h"

#define LEAST_SIZE 1.0e-3 /* Metres. */
#define MOST_SIZE 1.0e3
#define MOST_DENSITY 1.0e5

void skirl_grains_init(skirl_grains_desc *desc, size_t size) {
    skirl_grains_desc defaults = {.particle_count = 2000,
                                  .shape = SKIRL_PRIMITIVE_BOX,
                                  .rotation = SKL_NO_ROTATION,
                                  .scale = {1, 1, 1},
                                  .viscosity = 0.05F,
                                  .cohesion = 0.1F,
                                  .material = {0.6F, 0, 0, 0}};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

/* Converts all but its pose. */
static skirl_result take_grains(skirl_world *world, skirl_grains_desc *desc) {
    skirl_error *error = &world->error;
    SKL_TRY(skl_check_vec3(error, "scale", desc->scale));
    SKL_TRY(skl_check_vec3(error, "velocity", desc->velocity));
    SKL_TRY(skl_check_material(error, desc->material));
    skirl_vec3 size = skl_size_in(&world->space, desc->scale);
    desc->scale = (skirl_vec3){fabsf(size.x), fabsf(size.y), fabsf(size.z)};
    desc->velocity = skl_vector_in(&world->space, desc->velocity);
    const skl_range_row rows[] = {
        {"type", desc->type, SKIRL_GRAINS_LIQUID, SKIRL_GRAINS_SAND},
        {"particle_count", desc->particle_count, 1, SKIRL_MAX_BODY_PARTICLES},
        {"shape", desc->shape, 0, SKIRL_PRIMITIVE_ICOSAHEDRON},
        {"scale, in metres,", skl_least(desc->scale), LEAST_SIZE, MOST_SIZE},
        {"scale, in metres,", skl_peak(desc->scale), LEAST_SIZE, MOST_SIZE},
        {"density", desc->density, desc->density == 0 ? 0 : 1, MOST_DENSITY},
        {"viscosity", desc->viscosity, 0, 1},
        {"cohesion", desc->cohesion, 0, 1}};
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    if (desc->shape == SKIRL_PRIMITIVE_PLANE) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "shape is a plane, which holds no grains");
    }
    return skl_bodies_check_room(world->bodies, "particle_count", desc->particle_count);
}

skirl_result skirl_grains_create(skirl_world *world, const skirl_grains_desc *desc,
                                 skirl_body *body) {
    SKL_ENTER(world);
    skirl_grains_desc full = skirl_grains_defaults();
    skl_pose pose;
    SKL_TRY(skl_take_desc(&world->error, "skirl_grains", desc, &full));
    SKL_TRY(take_grains(world, &full));
    SKL_TRY(skl_pose_in(&world->space, full.position, full.rotation, &pose, &world->error));
    skl_colliders_settle(world->colliders, 1 / world->tick_rate);
    skl_blueprint blueprint =
        skl_bodies_blueprint(world->bodies, SKIRL_BODY_GRAINS, pose, full.material);
    skirl_result built =
        skl_build_grains(&blueprint, &full, skl_colliders_table(world->colliders), world->gravity);
    return skl_world_add_body(world, &blueprint, built, body);
}
