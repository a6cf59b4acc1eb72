#include "world/space.h"

#include <string.h>

/* The host's x is always Skirl's. Its up axis is Skirl's y, and its third is Skirl's z or -z. */
static double third_axis_sign(const skl_space *space) {
    return (space->up_axis == SKIRL_UP_Z) != space->left_handed ? -1 : 1;
}

static skl_point axes_in(const skl_space *space, skirl_vec3 v, double units) {
    bool z_up = space->up_axis == SKIRL_UP_Z;
    double third = (z_up ? v.y : v.z) * third_axis_sign(space);
    return (skl_point){v.x / units, (z_up ? v.z : v.y) / units, third / units};
}

static skl_point axes_out(const skl_space *space, skl_point p, double units) {
    double third = p.z * third_axis_sign(space) * units;
    return space->up_axis == SKIRL_UP_Z ? (skl_point){p.x * units, third, p.y * units}
                                        : (skl_point){p.x * units, p.y * units, third};
}

/* A mirror reverses the sense of a rotation. */
static double rotation_sign(const skl_space *space) {
    return space->left_handed ? -1 : 1;
}

skirl_vec3 skl_direction_in(const skl_space *space, skirl_vec3 direction) {
    return skl_point_to_vec3(axes_in(space, direction, 1));
}

skirl_vec3 skl_vector_in(const skl_space *space, skirl_vec3 vector) {
    return skl_point_to_vec3(skl_point_in(space, vector));
}

skirl_vec3 skl_size_in(const skl_space *space, skirl_vec3 size) {
    skirl_vec3 turned = skl_vector_in(space, size);
    turned.z *= (float)third_axis_sign(space);
    return turned;
}

skirl_vec3 skl_axis_in(const skl_space *space, skirl_vec3 axis) {
    return skl_point_to_vec3(axes_in(space, axis, rotation_sign(space)));
}

skl_point skl_point_in(const skl_space *space, skirl_vec3 position) {
    return axes_in(space, position, space->units_per_metre);
}

skirl_result skl_convert_pose(const skl_space *space, skirl_vec3 position, skirl_quat rotation,
                              skl_pose *pose, skirl_error *error) {
    SKL_TRY(skl_check_vec3(error, "position", position));
    SKL_TRY(skl_check_quat(error, "rotation", rotation));
    skirl_vec3 axis = skl_axis_in(space, (skirl_vec3){rotation.x, rotation.y, rotation.z});
    pose->position = skl_point_in(space, position);
    pose->rotation = skl_quat_normalize((skirl_quat){axis.x, axis.y, axis.z, rotation.w});
    return SKIRL_OK;
}

skirl_result skl_mesh_in(const skl_space *space, const skirl_mesh *given, const char *field,
                         skirl_vec3 scale, const skirl_allocator *allocator, skl_mesh *mesh,
                         skirl_error *error) {
    *mesh = (skl_mesh){.allocator = allocator};
    SKL_TRY(skl_check_vec3(error, "scale", scale));
    SKL_TRY(skl_check_mesh(given, field, error));
    if (!skl_mesh_reserve(mesh, given->vertex_count, given->triangle_count)) {
        return SKL_OUT_OF_MEMORY(error, field);
    }
    for (size_t i = 0; i < given->vertex_count; i++) {
        skl_vec2 uv =
            given->uvs ? (skl_vec2){given->uvs[2 * i], given->uvs[2 * i + 1]} : (skl_vec2){0, 0};
        mesh->vertices[i] =
            (skl_mesh_vertex){skl_vector_in(space, skl_mul(given->positions[i], scale)), uv,
                              .part = given->parts ? given->parts[i] : 0};
    }
    memcpy(mesh->triangles, given->indices, given->triangle_count * sizeof *mesh->triangles);
    return skl_mesh_weld(mesh, field, error);
}

skirl_vec3 skl_direction_out(const skl_space *space, skirl_vec3 direction) {
    return skl_point_to_vec3(
        axes_out(space, (skl_point){direction.x, direction.y, direction.z}, 1));
}

skirl_vec3 skl_axis_out(const skl_space *space, skirl_vec3 axis) {
    return skl_scale(skl_direction_out(space, axis), (float)rotation_sign(space));
}

skirl_vec3 skl_vector_out(const skl_space *space, skirl_vec3 vector) {
    return skl_point_to_vec3(skl_point_out(space, (skl_point){vector.x, vector.y, vector.z}));
}

skl_point skl_point_out(const skl_space *space, skl_point point) {
    return axes_out(space, point, space->units_per_metre);
}
