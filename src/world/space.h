/* Conversions between the host's axes and units and Skirl's own. */
#ifndef SKL_WORLD_SPACE_H
#define SKL_WORLD_SPACE_H

#include "base/error.h"
#include "base/mesh.h"
#include "base/motion.h"
#include "skirl/world.h"

typedef struct skl_space {
    skirl_up_axis up_axis;
    bool left_handed;
    float units_per_metre;
} skl_space;

/* "In" is from the host to Skirl. A vector is scaled to metres, and a direction is not. A size has
 * its axes exchanged as a vector's are, and keeps its signs. */
skirl_vec3 skl_direction_in(const skl_space *space, skirl_vec3 direction);
skirl_vec3 skl_vector_in(const skl_space *space, skirl_vec3 vector);
skirl_vec3 skl_size_in(const skl_space *space, skirl_vec3 size);
skirl_vec3 skl_axis_in(const skl_space *space, skirl_vec3 axis); /* Of a turn. */
skl_point skl_point_in(const skl_space *space, skirl_vec3 position);

/* Checks `position` and `rotation` first. */
skirl_result skl_convert_pose(const skl_space *space, skirl_vec3 position, skirl_quat rotation,
                              skl_pose *pose, skirl_error *error);

/* The same, but quick for the thousands of moves that need neither an error nor a conversion. */
static inline skirl_result skl_pose_in(const skl_space *space, skirl_vec3 position,
                                       skirl_quat rotation, skl_pose *pose, skirl_error *error) {
    skirl_vec3 axis = {rotation.x, rotation.y, rotation.z};
    bool is_unit = fabsf(skl_dot(axis, axis) + rotation.w * rotation.w - 1) < 0.5F;
    bool is_near = skl_dot(position, position) < SKL_MAX_MAGNITUDE;
    if (is_unit && is_near && space->up_axis == SKIRL_UP_Y && !space->left_handed &&
        space->units_per_metre == 1) {
        *pose = (skl_pose){{position.x, position.y, position.z}, skl_quat_normalize(rotation)};
        return SKIRL_OK;
    }
    return skl_convert_pose(space, position, rotation, pose, error);
}

/* Checks a host's mesh, which `field` names in errors, and makes a welded copy in Skirl's axes,
 * scaled about its own origin. Free the copy with skl_mesh_free, whatever the result. */
skirl_result skl_mesh_in(const skl_space *space, const skirl_mesh *given, const char *field,
                         skirl_vec3 scale, const skirl_allocator *allocator, skl_mesh *mesh,
                         skirl_error *error);

skirl_vec3 skl_direction_out(const skl_space *space, skirl_vec3 direction);
skirl_vec3 skl_axis_out(const skl_space *space, skirl_vec3 axis);
skirl_vec3 skl_vector_out(const skl_space *space, skirl_vec3 vector);
skl_point skl_point_out(const skl_space *space, skl_point point);

#endif
