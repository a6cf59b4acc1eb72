/* An emitter's particles are stored from an anchor that stays near them, so that floats keep slow
 * motion smooth anywhere in the world. */
#include "base/noise.h"
#include "effects/state.h"

/* In metres. A float this far out still has steps of 4 µm. */
#define LEASH 32.0
/* The host's puffs may lie anywhere, and an anchor that chased each would blur the rest. */
#define ORDERS_LEASH 1024.0

/* In the effect's metres. Noise jumps for an emitter that crosses a multiple of this. */
#define NOISE_ANCHOR_PERIOD 4096.0

/* Whole leashes, which floats hold exactly. */
static inline skirl_vec3 rebase(skl_emitter *emitter, skl_point focus, double leash) {
    skl_point away = skl_point_sub(emitter->anchor, focus);
    if (fabs(away.x) < leash && fabs(away.y) < leash && fabs(away.z) < leash) {
        return (skirl_vec3){0, 0, 0};
    }
    skl_point shift = {leash * trunc(away.x / leash), leash * trunc(away.y / leash),
                       leash * trunc(away.z / leash)};
    emitter->anchor = skl_point_sub(emitter->anchor, shift);
    return skl_point_to_vec3(shift);
}

static void follow(const skl_instance *instance, skl_emitter *emitter, skl_emitter_frame *frame) {
    const skirl_particles_desc *desc = &emitter->system->desc;
    const skl_pose *now = &instance->motion.now;
    if (desc->local_space) {
        if (!skl_quat_equal(now->rotation, emitter->facing)) {
            frame->turn =
                skl_quat_normalize(skl_quat_mul(now->rotation, skl_quat_inverse(emitter->facing)));
            frame->flags |= SKL_EMITTER_TURNS;
        }
        emitter->anchor = now->position;
        emitter->facing = now->rotation;
    } else if (desc->ambient.enabled) {
        frame->shift = skl_point_offset(emitter->anchor, now->position);
        emitter->anchor = now->position;
    } else if (emitter->has_orders) {
        frame->shift =
            rebase(emitter, emitter->last_order, emitter->spawned ? ORDERS_LEASH : LEASH);
    } else if ((instance->emits || instance->takes_bursts) && instance->state != SKL_STOPPED &&
               !emitter->is_laid) {
        frame->shift = rebase(emitter, now->position, LEASH);
    }
    frame->flags |= skl_dot(frame->shift, frame->shift) > 0 ? SKL_EMITTER_SHIFTS : 0;
}

void skl_emitter_follow(const skl_effects *effects, const skl_instance *instance,
                        skl_emitter *emitter, const skl_moment *moment, skl_emitter_frame *frame) {
    if (!instance->begun) {
        *frame = (skl_emitter_frame){.scale = instance->scale,
                                     .color = emitter->color,
                                     .speed = emitter->speed,
                                     .instance_low = (uint32_t)instance->handle.id,
                                     .instance_high = (uint32_t)(instance->handle.id >> 32)};
    }
    frame->flags = emitter->spawned == 0 ? SKL_EMITTER_FRESH : 0;
    frame->shift = (skirl_vec3){0, 0, 0};
    follow(instance, emitter, frame);

    frame->anchor = skl_point_to_vec3(emitter->anchor);
    if (!instance->begun || (frame->flags & SKL_EMITTER_SHIFTS) ||
        emitter->system->desc.local_space) {
        skl_point place = skl_point_sum(emitter->anchor, effects->origin);
        skl_point own_place = skl_point_mix((skl_point){0, 0, 0}, place, 1.0 / instance->scale);
        frame->altitude = (float)place.y;
        frame->noise_anchor = skl_wrap_place(own_place, NOISE_ANCHOR_PERIOD);
    }
    if (emitter->system->family_has_floor &&
        !skl_colliders_under(moment->colliders, skl_point_to_vec3(instance->motion.now.position))) {
        frame->flags |= SKL_EMITTER_OVER_VOID;
    }
}
