/* Something that the host moves once a step, as the ticks within that step see it. */
#ifndef SKL_BASE_MOTION_H
#define SKL_BASE_MOTION_H

#include "base/vector.h"

typedef struct skl_pose {
    skl_point position;
    skirl_quat rotation;
} skl_pose;

typedef struct skl_motion {
    skl_pose start, target; /* Where the host had it at each end of the step. */
    skl_pose before, now;   /* Where it was at each end of the latest tick. */
} skl_motion;

static inline skl_motion skl_motion_at(skl_pose pose) {
    return (skl_motion){pose, pose, pose, pose};
}

static inline skl_pose skl_pose_mix(skl_pose a, skl_pose b, double share) {
    return (skl_pose){skl_point_mix(a.position, b.position, share),
                      skl_quat_mix(a.rotation, b.rotation, (float)share)};
}

/* Runs a tick that ends at `share` of the way through the step. */
static inline void skl_motion_tick(skl_motion *motion, double share) {
    motion->before = motion->now;
    motion->now = share < 1 ? skl_pose_mix(motion->start, motion->target, share) : motion->target;
}

static inline void skl_motion_end_step(skl_motion *motion) {
    motion->start = motion->target;
}

static inline void skl_motion_shift_origin(skl_motion *motion, skl_point origin) {
    motion->start.position = skl_point_sub(motion->start.position, origin);
    motion->target.position = skl_point_sub(motion->target.position, origin);
    motion->before.position = skl_point_sub(motion->before.position, origin);
    motion->now.position = skl_point_sub(motion->now.position, origin);
}

#endif
