#include "scene/frames.h"

#include "base/maths.h"
#include "schema/read.h"

#define AIM_DISTANCE 10   /* Metres to the point that stands for a direction. */
#define TIME_SLACK 1.0e-6 /* Seconds: a key's time is a float, and a tick's is not. */

/* What the animations change. */
typedef struct local_pose {
    skirl_vec3 channels[SKL_CHANNEL_COUNT];
    bool has_vanished;
    uint64_t leg;
} local_pose;

static skirl_quat turn_about(skirl_vec3 axis, float angle) {
    if (angle == 0) { /* Most are, and each moving frame asks in every tick. */
        return SKL_NO_ROTATION;
    }
    skirl_vec3 part = skl_scale(axis, (float)skl_sin(angle / 2.0));
    return (skirl_quat){part.x, part.y, part.z, (float)skl_cos(angle / 2.0)};
}

skirl_quat skl_euler_rotation(skirl_vec3 angles) {
    skirl_quat about_x = turn_about((skirl_vec3){1, 0, 0}, angles.x);
    skirl_quat about_y = turn_about((skirl_vec3){0, 1, 0}, angles.y);
    skirl_quat about_z = turn_about((skirl_vec3){0, 0, 1}, angles.z);
    return skl_quat_mul(about_x, skl_quat_mul(about_y, about_z));
}

/* By half-angle identities, from the cosine and sine of a whole angle. */
static skirl_quat turn_by(skirl_vec3 axis, float cosine, float sine) {
    bool is_acute = cosine >= 0;
    skirl_vec3 part = skl_scale(axis, is_acute ? sine : 1 - cosine);
    return skl_quat_normalize((skirl_quat){part.x, part.y, part.z, is_acute ? 1 + cosine : sine});
}

/* Turns SKL_FORWARD to a direction, and keeps level. */
static skirl_quat facing(skirl_vec3 direction) {
    skirl_vec3 unit = skl_normalize(direction, SKL_FORWARD);
    skirl_vec3 flat = {unit.x, 0, unit.z};
    skirl_vec3 level = skl_normalize(flat, SKL_FORWARD);
    skirl_quat yaw = turn_by((skirl_vec3){0, 1, 0}, -level.z, -level.x);
    return skl_quat_mul(yaw, turn_by((skirl_vec3){1, 0, 0}, skl_length(flat), unit.y));
}

static float eased(skl_ease ease, float share) {
    switch (ease) {
    case SKL_EASE_SMOOTH:
        return share * share * (3 - 2 * share);
    case SKL_EASE_IN:
        return share * share;
    case SKL_EASE_OUT:
        return share * (2 - share);
    case SKL_EASE_STEP:
        return 0;
    default:
        return share;
    }
}

/* The last key that is not after the time, or else the first. */
static const skl_key *key_at(const skl_track *track, double time) {
    uint32_t low = 0;
    uint32_t high = track->count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (track->keys[middle].time <= time + TIME_SLACK) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &track->keys[low];
}

static skirl_vec3 sample(const skl_track *track, double time) {
    const skl_key *from = key_at(track, time);
    const skl_key *to = from + 1;
    if (to == track->keys + track->count || time <= from->time) {
        return from->value;
    }
    float share = (float)((time - from->time) / (to->time - from->time));
    return skl_mix3(from->value, to->value, eased(to->ease, share));
}

static uint64_t count_jumps(const skl_track *positions, double time, double laps) {
    const skl_key *last = &positions->keys[positions->count - 1];
    bool is_closed = skl_length(skl_sub(last->value, positions->keys[0].value)) == 0;
    return (uint64_t)laps * (last->cuts + !is_closed) + key_at(positions, time)->cuts;
}

uint64_t skl_frame_cuts(const skl_frame *frame, double time) {
    uint64_t cuts = frame->world.leg + (frame->target ? frame->target->world.leg : 0);
    const skl_animation *keyframes = frame->keyframes;
    if (!keyframes) {
        return cuts;
    }
    time -= keyframes->delay;
    time = time > 0 && keyframes->period > 0 ? fmod(time, keyframes->period) : time;
    for (int channel = SKL_CHANNEL_ROTATION; channel < SKL_CHANNEL_COUNT; channel++) {
        const skl_track *track = &keyframes->tracks[channel];
        cuts += track->count > 0 ? (uint64_t)key_at(track, time)->cuts << 32U : 0;
    }
    return cuts;
}

static void animate(const skl_animation *animation, double time, local_pose *pose) {
    time -= animation->delay;
    double laps = time > 0 && animation->period > 0 ? floor(time / animation->period) : 0;
    time -= laps * animation->period;
    for (int channel = 0; channel < SKL_CHANNEL_COUNT; channel++) {
        if (animation->tracks[channel].count > 0) {
            pose->channels[channel] = sample(&animation->tracks[channel], time);
        }
    }
    if (animation->tracks[SKL_CHANNEL_POSITION].count > 0) {
        pose->leg += count_jumps(&animation->tracks[SKL_CHANNEL_POSITION], time, laps);
    }
    pose->has_vanished |=
        animation->vanishes && (time < -TIME_SLACK || time > animation->duration + TIME_SLACK);
}

static local_pose pose_within_parent(const skl_frame *frame, double time) {
    local_pose pose = {.channels = {[SKL_CHANNEL_POSITION] = frame->position,
                                    [SKL_CHANNEL_ROTATION] = frame->rotation,
                                    [SKL_CHANNEL_LOOK_AT] = frame->look_at,
                                    [SKL_CHANNEL_HEADING] = frame->direction,
                                    [SKL_CHANNEL_FOV] = SKL_UNSAID_VECTOR}};
    if (frame->keyframes) {
        animate(frame->keyframes, time, &pose);
    }
    if (frame->path) {
        animate(frame->path, time, &pose);
    }
    skirl_vec3 *position = &pose.channels[SKL_CHANNEL_POSITION];
    *position = skl_add_scaled(*position, frame->velocity, (float)time);
    return pose;
}

void skl_frame_pose(skl_frame *frame, double time) {
    static const skl_frame origin = {.world = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
    const skl_frame *parent = frame->parent ? frame->parent : &origin;
    local_pose pose = pose_within_parent(frame, time);
    skirl_vec3 position = pose.channels[SKL_CHANNEL_POSITION];
    skirl_vec3 look_at = pose.channels[SKL_CHANNEL_LOOK_AT];
    skirl_vec3 heading =
        skl_is_said(look_at) ? skl_sub(look_at, position) : pose.channels[SKL_CHANNEL_HEADING];
    skirl_quat rotation = skl_euler_rotation(pose.channels[SKL_CHANNEL_ROTATION]);
    if (skl_is_said(heading)) {
        rotation = skl_quat_mul(facing(heading), rotation);
    }
    frame->world = (skl_placement){
        .position = skl_frame_point(parent, position),
        .rotation = skl_quat_normalize(skl_quat_mul(parent->world.rotation, rotation)),
        .scale = skl_frame_size(parent, rotation, frame->scale),
        .aim = skl_frame_point(parent, look_at),
        .fov = pose.channels[SKL_CHANNEL_FOV].x,
        .is_hidden = parent->world.is_hidden || pose.has_vanished || !frame->is_visible,
        .has_vanished = parent->world.has_vanished || pose.has_vanished,
        .leg = parent->world.leg + pose.leg};
}

skirl_vec3 skl_frame_point(const skl_frame *frame, skirl_vec3 point) {
    const skl_placement *world = &frame->world;
    return skl_add(world->position, skl_rotate(world->rotation, skl_mul(world->scale, point)));
}

/* Shear is left out: each axis only takes on the length that the frame gives it. */
skirl_vec3 skl_frame_size(const skl_frame *frame, skirl_quat rotation, skirl_vec3 size) {
    skirl_vec3 scale = frame->world.scale;
    if (scale.x == scale.y && scale.y == scale.z) {
        return skl_scale(size, scale.x);
    }
    if (skl_quat_equal(rotation, SKL_NO_ROTATION)) {
        return skl_mul(size, scale);
    }
    skirl_vec3 stretch = {skl_length(skl_mul(scale, skl_rotate(rotation, (skirl_vec3){1, 0, 0}))),
                          skl_length(skl_mul(scale, skl_rotate(rotation, (skirl_vec3){0, 1, 0}))),
                          skl_length(skl_mul(scale, skl_rotate(rotation, (skirl_vec3){0, 0, 1})))};
    return skl_mul(size, stretch);
}

skirl_vec3 skl_frame_aim(const skl_frame *frame, skirl_vec3 fallback) {
    const skl_placement *world = &frame->world;
    if (skl_is_said(world->aim)) {
        return world->aim;
    }
    if (frame->target) {
        return frame->target->world.position;
    }
    skirl_vec3 ahead = skl_rotate(world->rotation, SKL_FORWARD);
    return frame->has_rotation ? skl_add_scaled(world->position, ahead, AIM_DISTANCE) : fallback;
}
