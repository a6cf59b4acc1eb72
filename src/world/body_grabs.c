/* The public calls on grabs. */
#include "world/world.h"

#define LEAST 1.0e-6
#define MOST_SPEED 100.0 /* m/s */
#define MOST_STRENGTH 1.0e4

void skirl_grab_init(skirl_grab_desc *desc, size_t size) {
    skirl_grab_desc defaults = {.reach = 0.25F, .radius = 0.05F, .max_speed = 8, .strength = 60};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_grab_create(skirl_world *world, const skirl_grab_desc *desc, skirl_grab *grab) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    float units = world->space.units_per_metre;
    skirl_grab_desc full = skirl_grab_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_grab", desc, &full));
    SKL_TRY(SKL_REQUIRE(error, grab));
    SKL_TRY(skl_check_vec3(error, "position", full.position));
    const skl_range_row rows[] = {{"reach", full.reach, LEAST, SKL_MAX_MAGNITUDE},
                                  {"radius", full.radius, LEAST, SKL_MAX_MAGNITUDE},
                                  {"max_speed", full.max_speed, LEAST, MOST_SPEED * units},
                                  {"strength", full.strength, LEAST, MOST_STRENGTH}};
    SKL_TRY(skl_check_ranges(error, rows, sizeof rows / sizeof *rows));
    SKL_TRY(skl_world_check_device(world));
    full.reach /= units;
    full.radius /= units;
    full.max_speed /= units;
    return skl_bodies_add_grab(world->bodies, &full, skl_point_in(&world->space, full.position),
                               grab);
}

skirl_result skirl_grab_move(skirl_world *world, skirl_grab grab, skirl_vec3 position) {
    SKL_ENTER(world);
    SKL_TRY(skl_check_vec3(&world->error, "position", position));
    return skl_bodies_move_grab(world->bodies, grab, skl_point_in(&world->space, position));
}

skirl_result skirl_grab_destroy(skirl_world *world, skirl_grab grab) {
    SKL_ENTER(world);
    return skl_bodies_remove_grab(world->bodies, grab);
}
