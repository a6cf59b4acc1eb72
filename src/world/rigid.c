/* The public calls that make and break rigid bodies, and weigh them. */
#include "bodies/rigid/piece_build.h"
#include "bodies/rigid/pieces.h"
#include "world/world.h"

#define LEAST_SIZE 1.0e-3 /* Metres, along its longest side. */
#define MOST_SIZE 1.0e4
#define MOST_SPIN 1.0e4 /* Radians a second. */

void skirl_rigid_init(skirl_rigid_desc *desc, size_t size) {
    skirl_rigid_desc defaults = {.rotation = SKL_NO_ROTATION,
                                 .scale = {1, 1, 1},
                                 .mass = 1,
                                 .material = {0.3F, 0, 0.3F, 0},
                                 .break_impulse = 10,
                                 .fragment_lifetime = 5,
                                 .dust = 1,
                                 .rolling_resistance = 0.01F};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result check_desc(const skirl_rigid_desc *desc, skirl_error *error) {
    const skl_range_row rows[] = {
        {"shape", desc->shape, SKIRL_PRIMITIVE_BOX, SKIRL_PRIMITIVE_ICOSAHEDRON},
        {"density", desc->density, desc->density > 0 ? 1.0e-3 : 0, 1.0e6},
        {"mass", desc->density > 0 ? 1 : desc->mass, 1.0e-6, SKL_MAX_MAGNITUDE},
        {"drag", desc->drag, 0, 1000},
        {"angular_drag", desc->angular_drag, 0, 1000},
        {"wind_response", desc->wind_response, 0, 10},
        {"fragment_count", desc->fragment_count, 0, SKIRL_MAX_FRAGMENTS},
        {"break_impulse", desc->break_impulse, 1.0e-6, SKL_MAX_MAGNITUDE},
        {"fragment_lifetime", desc->fragment_lifetime, 0, SKL_MAX_MAGNITUDE},
        {"dust", desc->dust, 0, 10},
        {"rolling_resistance", desc->rolling_resistance, 0, 1},
    };
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    SKL_TRY(skl_check_vec3(error, "scale", desc->scale));
    SKL_TRY(skl_check_vec3(error, "velocity", desc->velocity));
    SKL_TRY(skl_check_vec3(error, "spin", desc->spin));
    SKL_TRY(skl_check_range(error, "spin", skl_length(desc->spin), 0, MOST_SPIN));
    return skl_check_material(error, desc->material);
}

/* The desc is in Skirl's axes. */
static skirl_result check_size(const skirl_rigid_desc *desc, const skl_mesh *mesh,
                               skirl_error *error) {
    skirl_vec3 size = {fabsf(desc->scale.x), fabsf(desc->scale.y), fabsf(desc->scale.z)};
    size.y = desc->shape == SKIRL_PRIMITIVE_PLANE ? 0 : size.y;
    float longest = mesh ? 0 : skl_peak(size);
    for (uint32_t i = 0; mesh && i < mesh->point_count; i++) {
        longest = skl_max(longest, skl_length(skl_sub(mesh->points[i], mesh->points[0])));
    }
    return skl_check_range(error, "the size that scale gives, in metres,", longest, LEAST_SIZE,
                           MOST_SIZE);
}

skirl_result skirl_rigid_create(skirl_world *world, const skirl_rigid_desc *desc,
                                skirl_body *body) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    const skl_space *space = &world->space;
    skirl_rigid_desc full = skirl_rigid_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_rigid", desc, &full));
    SKL_TRY(check_desc(&full, error));
    skl_pose pose;
    SKL_TRY(skl_pose_in(space, full.position, full.rotation, &pose, error));
    skl_blueprint blueprint =
        skl_bodies_blueprint(world->bodies, SKIRL_BODY_RIGID, pose, full.material);
    skl_mesh welded = {0};
    const skl_mesh *mesh = full.mesh ? &welded : NULL;
    skirl_result result = mesh ? skl_mesh_in(space, full.mesh, "mesh", full.scale,
                                             blueprint.allocator, &welded, error)
                               : SKIRL_OK;
    full.scale = skl_size_in(space, full.scale);
    full.velocity = skl_vector_in(space, full.velocity);
    full.spin = skl_axis_in(space, full.spin);
    result = result == SKIRL_OK ? check_size(&full, mesh, error) : result;
    result = result == SKIRL_OK ? skl_build_rigid(&blueprint, &full, mesh) : result;
    skl_mesh_free(&welded);
    return skl_world_add_body(world, &blueprint, result, body);
}

skirl_result skirl_rigid_break(skirl_world *world, skirl_body body) {
    SKL_ENTER(world);
    return skl_break_body(world->bodies, body);
}

skirl_result skirl_collider_get_rigid_force(skirl_world *world, skirl_collider collider,
                                            skirl_vec3 *force, skirl_vec3 *torque) {
    SKL_ENTER(world);
    uint32_t sensor = 0;
    SKL_TRY(skl_colliders_find_sensor(world->colliders, collider.id, &sensor, &world->error));
    (void)skl_world_poll(world);
    skirl_vec3 felt[2];
    skl_get_piece_force(world->bodies, sensor, &felt[0], &felt[1]);
    if (force) {
        *force = skl_direction_out(&world->space, felt[0]);
    }
    if (torque) {
        *torque = skl_axis_out(&world->space, felt[1]);
    }
    return SKIRL_OK;
}
