/* Frames: where a block stands within its parent, and how it moves. */
#ifndef SKL_SCENE_FRAMES_H
#define SKL_SCENE_FRAMES_H

#include "base/vector.h"

/* Cameras, lights and whatever faces along a path look down -Z. */
#define SKL_FORWARD ((skirl_vec3){0, 0, -1})

typedef enum skl_ease {
    SKL_EASE_LINEAR,
    SKL_EASE_SMOOTH,
    SKL_EASE_IN,
    SKL_EASE_OUT,
    SKL_EASE_STEP
} skl_ease;

typedef struct skl_key {
    double time;
    skirl_vec3 value;
    skl_ease ease; /* Of the way to this key. */
    uint32_t cuts; /* Jumps up to and including this key. */
} skl_key;

typedef struct skl_track {
    skl_key *keys;
    uint32_t count;
} skl_track;

typedef enum skl_channel {
    SKL_CHANNEL_POSITION,
    SKL_CHANNEL_ROTATION,
    SKL_CHANNEL_LOOK_AT,
    SKL_CHANNEL_HEADING,
    SKL_CHANNEL_FOV, /* In x. */
    SKL_CHANNEL_COUNT
} skl_channel;

/* Tracks on one clock: a `@path` or a `@keyframes`. */
typedef struct skl_animation {
    skl_track tracks[SKL_CHANNEL_COUNT];
    double delay;
    double duration;
    double period; /* 0 if it does not loop. */
    bool vanishes; /* Outside its duration. */
} skl_animation;

/* A frame in the world, at one time. */
typedef struct skl_placement {
    skirl_vec3 position;
    skirl_quat rotation;
    skirl_vec3 scale;
    skirl_vec3 aim; /* The point that it looks at, if it has one; else x is NaN. */
    float fov;      /* NaN unless it is animated. */
    bool is_hidden;
    bool has_vanished;
    uint64_t leg; /* It changes whenever the frame jumps. */
} skl_placement;

typedef struct skl_frame {
    const struct skl_frame *parent;
    skirl_vec3 position;
    skirl_vec3 rotation; /* About x, y and z, as three.js orders them: z is applied first. */
    skirl_vec3 scale;
    skirl_vec3 velocity;
    skirl_vec3 look_at;   /* As `aim`. */
    skirl_vec3 direction; /* Likewise. */
    const struct skl_frame *target;
    bool is_visible;
    bool has_position;
    bool has_rotation;
    bool moves;
    const skl_animation *path;
    const skl_animation *keyframes;
    skl_placement world;
} skl_frame;

/* Its parent must be posed first. */
void skl_frame_pose(skl_frame *frame, double time);

/* Of a posed frame: it changes whenever its place, its aim or its field of view jumps. */
uint64_t skl_frame_cuts(const skl_frame *frame, double time);

/* A point within a frame, in the world. */
skirl_vec3 skl_frame_point(const skl_frame *frame, skirl_vec3 point);

/* A size along axes that are turned by `rotation` within a frame, in the world. */
skirl_vec3 skl_frame_size(const skl_frame *frame, skirl_quat rotation, skirl_vec3 size);

/* The point that a camera or a light looks at; `fallback` if the scene does not say. */
skirl_vec3 skl_frame_aim(const skl_frame *frame, skirl_vec3 fallback);

skirl_quat skl_euler_rotation(skirl_vec3 angles);

#endif
