/* The public calls on cloth, ropes and soft bodies. */
#include "bodies/flexible/web.h"
#include "world/world.h"

#define LEAST_SIZE 1.0e-4 /* Metres. */
#define MOST_SIZE 1.0e4
#define LEAST_MASS 1.0e-6
#define MOST_MASS 1.0e9
#define MOST_DENSITY 1.0e5
#define MOST_RESPONSE 10

static const skirl_material dull = {0.5F, 0, 0, 0};

void skirl_cloth_init(skirl_cloth_desc *desc, size_t size) {
    skirl_cloth_desc defaults = {.columns = 32,
                                 .rows = 32,
                                 .rotation = SKL_NO_ROTATION,
                                 .scale = {1, 1, 1},
                                 .mass = 1,
                                 .density = 1500,
                                 .stiffness = 0.8F,
                                 .bending = 0.05F,
                                 .damping = 0.01F,
                                 .wind_response = 0.5F,
                                 .absorbency = 1,
                                 .meets_bodies = true,
                                 .material = dull};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

void skirl_rope_init(skirl_rope_desc *desc, size_t size) {
    skirl_rope_desc defaults = {.end = {0, -1, 0},
                                .segments = 20,
                                .radius = 0.02F,
                                .stiffness = 0.9F,
                                .bending = 0.05F,
                                .damping = 0.01F,
                                .wind_response = 0.5F,
                                .meets_bodies = true,
                                .material = dull};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

void skirl_soft_init(skirl_soft_desc *desc, size_t size) {
    skirl_soft_desc defaults = {.shape = SKIRL_PRIMITIVE_SPHERE,
                                .resolution = 10,
                                .rotation = SKL_NO_ROTATION,
                                .scale = {1, 1, 1},
                                .mass = 1,
                                .stiffness = 0.5F,
                                .damping = 0.05F,
                                .pressure = 1,
                                .volume_conservation = 0.9F,
                                .meets_bodies = true,
                                .material = dull};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

/* Checks what each of the three has, and converts the velocity. */
static skirl_result take_shared(skirl_world *world, float stiffness, float damping,
                                skirl_material material, skirl_vec3 *velocity) {
    skirl_error *error = &world->error;
    SKL_TRY(skl_check_range(error, "stiffness", stiffness, 0, 1));
    SKL_TRY(skl_check_range(error, "damping", damping, 0, 1));
    SKL_TRY(skl_check_material(error, material));
    SKL_TRY(skl_check_vec3(error, "velocity", *velocity));
    *velocity = skl_vector_in(&world->space, *velocity);
    return SKIRL_OK;
}

static skirl_result take_mesh(skirl_world *world, const skirl_mesh *given, skirl_vec3 scale,
                              skl_mesh *mesh) {
    SKL_TRY(
        skl_mesh_in(&world->space, given, "mesh", scale, &world->allocator, mesh, &world->error));
    float size = 0;
    for (uint32_t i = 1; i < mesh->point_count; i++) {
        size = skl_max(size, skl_length(skl_sub(mesh->points[i], mesh->points[0])));
    }
    SKL_TRY(skl_check_range(&world->error, "the scaled mesh's size in metres", size, LEAST_SIZE,
                            MOST_SIZE));
    return skl_bodies_check_room(world->bodies, "mesh", mesh->point_count);
}

/* Converts a primitive's size. A cloth's has no height. */
static skirl_result take_size(skirl_world *world, bool has_height, skirl_vec3 *scale) {
    SKL_TRY(skl_check_vec3(&world->error, "scale", *scale));
    *scale = skl_size_in(&world->space, *scale);
    skirl_vec3 size = {fabsf(scale->x), fabsf(has_height ? scale->y : scale->x), fabsf(scale->z)};
    SKL_TRY(skl_check_range(&world->error, "scale, in metres,", skl_least(size), LEAST_SIZE,
                            MOST_SIZE));
    return skl_check_range(&world->error, "scale, in metres,", skl_peak(size), LEAST_SIZE,
                           MOST_SIZE);
}

skirl_result skirl_cloth_create(skirl_world *world, const skirl_cloth_desc *desc,
                                skirl_body *body) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    skirl_cloth_desc full = skirl_cloth_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_cloth", desc, &full));
    const skl_range_row rows[] = {{"columns", full.columns, 2, SKIRL_MAX_CLOTH_RESOLUTION},
                                  {"rows", full.rows, 2, SKIRL_MAX_CLOTH_RESOLUTION},
                                  {"mass", full.mass, LEAST_MASS, MOST_MASS},
                                  {"density", full.density, 1, MOST_DENSITY},
                                  {"bending", full.bending, 0, 1},
                                  {"wind_response", full.wind_response, 0, MOST_RESPONSE},
                                  {"tear_force", full.tear_force, 0, SKL_MAX_MAGNITUDE},
                                  {"thickness", full.thickness, 0, MOST_SIZE},
                                  {"absorbency", full.absorbency, 0, MOST_SIZE}};
    skl_pose pose;
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    SKL_TRY(take_shared(world, full.stiffness, full.damping, full.material, &full.velocity));
    SKL_TRY(skl_pose_in(&world->space, full.position, full.rotation, &pose, error));
    full.thickness /= world->space.units_per_metre;
    if (!full.mesh) {
        SKL_TRY(take_size(world, false, &full.scale));
        SKL_TRY(skl_bodies_check_room(world->bodies, "columns × rows", full.columns * full.rows));
    }
    skl_blueprint blueprint =
        skl_bodies_blueprint(world->bodies, SKIRL_BODY_CLOTH, pose, full.material);
    skl_mesh mesh = {0};
    skirl_result result = full.mesh ? take_mesh(world, full.mesh, full.scale, &mesh) : SKIRL_OK;
    if (result == SKIRL_OK) {
        result = skl_build_cloth(&blueprint, &full, full.mesh ? &mesh : NULL);
    }
    skl_mesh_free(&mesh);
    return skl_world_add_body(world, &blueprint, result, body);
}

skirl_result skirl_rope_create(skirl_world *world, const skirl_rope_desc *desc, skirl_body *body) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    const skl_space *space = &world->space;
    skirl_rope_desc full = skirl_rope_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_rope", desc, &full));
    SKL_TRY(skl_check_vec3(error, "start", full.start));
    SKL_TRY(skl_check_vec3(error, "end", full.end));
    skl_pose pose = {skl_point_in(space, full.start), SKL_NO_ROTATION};
    full.end = skl_point_offset(skl_point_in(space, full.end), pose.position);
    full.length /= space->units_per_metre;
    full.radius /= space->units_per_metre;
    const skl_range_row rows[] = {
        {"length, in metres,", full.length, 0, MOST_SIZE},
        {"length, or else from start to end,", fmaxf(full.length, skl_length(full.end)), LEAST_SIZE,
         MOST_SIZE},
        {"segments", full.segments, 1, SKIRL_MAX_ROPE_SEGMENTS},
        {"radius, in metres,", full.radius, LEAST_SIZE, MOST_SIZE},
        {"mass", full.mass, full.mass == 0 ? 0 : LEAST_MASS, MOST_MASS},
        {"density", full.density, full.density == 0 ? 0 : 1, MOST_DENSITY},
        {"bending", full.bending, 0, 1},
        {"wind_response", full.wind_response, 0, MOST_RESPONSE},
        {"break_force", full.break_force, 0, SKL_MAX_MAGNITUDE}};
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    SKL_TRY(take_shared(world, full.stiffness, full.damping, full.material, &full.velocity));
    skl_blueprint blueprint =
        skl_bodies_blueprint(world->bodies, SKIRL_BODY_ROPE, pose, full.material);
    return skl_world_add_body(world, &blueprint, skl_build_rope(&blueprint, &full, world->gravity),
                              body);
}

skirl_result skirl_soft_create(skirl_world *world, const skirl_soft_desc *desc, skirl_body *body) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    skirl_soft_desc full = skirl_soft_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_soft", desc, &full));
    const skl_range_row rows[] = {{"shape", full.shape, 0, SKIRL_PRIMITIVE_ICOSAHEDRON},
                                  {"resolution", full.resolution, 3, SKIRL_MAX_SOFT_RESOLUTION},
                                  {"mass", full.mass, LEAST_MASS, MOST_MASS},
                                  {"pressure", full.pressure, 0.1F, 10},
                                  {"volume_conservation", full.volume_conservation, 0, 1},
                                  {"tear_strain", full.tear_strain, 0, SKL_MAX_MAGNITUDE}};
    skl_pose pose;
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    SKL_TRY(take_shared(world, full.stiffness, full.damping, full.material, &full.velocity));
    SKL_TRY(skl_pose_in(&world->space, full.position, full.rotation, &pose, error));
    if (!full.mesh && full.shape == SKIRL_PRIMITIVE_PLANE) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "shape is a plane, which has no volume; make it cloth");
    }
    SKL_TRY(full.mesh ? SKIRL_OK : take_size(world, true, &full.scale));
    skl_blueprint blueprint =
        skl_bodies_blueprint(world->bodies, SKIRL_BODY_SOFT, pose, full.material);
    skl_mesh mesh = {&world->allocator};
    skirl_result result =
        full.mesh ? take_mesh(world, full.mesh, full.scale, &mesh)
                  : skl_make_shell(full.shape, full.scale, full.resolution, &mesh, error);
    result = result == SKIRL_OK ? skl_build_soft(&blueprint, &full, &mesh) : result;
    skl_mesh_free(&mesh);
    return skl_world_add_body(world, &blueprint, result, body);
}

static skirl_result place_pins(skirl_world *world, skirl_body body, skirl_vec3 position,
                               skirl_quat rotation, bool teleport) {
    SKL_ENTER(world);
    skl_pose pose;
    SKL_TRY(skl_pose_in(&world->space, position, rotation, &pose, &world->error));
    return skl_bodies_move_pins(world->bodies, body, pose, teleport);
}

skirl_result skirl_body_move_pins(skirl_world *world, skirl_body body, skirl_vec3 position,
                                  skirl_quat rotation) {
    return place_pins(world, body, position, rotation, false);
}

skirl_result skirl_body_teleport_pins(skirl_world *world, skirl_body body, skirl_vec3 position,
                                      skirl_quat rotation) {
    return place_pins(world, body, position, rotation, true);
}

skirl_result skirl_body_release_pins(skirl_world *world, skirl_body body, uint32_t first,
                                     uint32_t count) {
    SKL_ENTER(world);
    return skl_bodies_release_pins(world->bodies, body, (skl_span){first, count});
}
