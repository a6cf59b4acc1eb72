#include "effects/drawable.h"

#include "effects/state.h"

/* Rewinding a whole tick must not take a particle born at its start to before its birth. */
#define MOST_REWIND 0.9999F

skl_drawable skl_drawable_of(const skl_system *system, uint32_t most) {
    return (skl_drawable){&system->desc, system->pool.capacity, most, system->shown};
}

void skl_effects_visit_pools(const skl_effects *effects,
                             void (*visit)(const skl_drawable *pool, void *user), void *user) {
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        const skl_system *system = effects->systems[slot];
        if (system) {
            skl_drawable pool = skl_drawable_of(system, system->pool.capacity);
            visit(&pool, user);
        }
    }
}

skl_drawn_moment skl_effects_moment(const skl_effects *effects, float fraction) {
    float rewind = skl_min(1 - fraction, MOST_REWIND) * effects->tick.header.seconds;
    return (skl_drawn_moment){effects->system_slots, effects->emitters.slots, rewind};
}

skl_drawn_emitter skl_effects_drawn_emitter(const skl_effects *effects, uint32_t slot,
                                            skl_point eye, float fraction) {
    const skl_emitter *emitter = skl_emitter_at(effects, slot);
    if (!emitter || !emitter->system) {
        return (skl_drawn_emitter){.scale = 1};
    }
    const skl_instance *instance = skl_handles_item(&effects->instances, emitter->instance);
    const skl_motion *motion = &instance->motion;
    /* A host that does not interpolate draws its own object where it last moved it. */
    skl_pose pose = effects->host_interpolates ? skl_pose_mix(motion->before, motion->now, fraction)
                                               : motion->target;
    skl_drawn_emitter drawn = {
        .anchor = skl_point_offset(emitter->anchor, eye),
        .scale = instance->scale,
        .turn = SKL_NO_ROTATION,
        .color = emitter->color,
        .head = skl_point_offset(emitter->is_laid ? emitter->trail_end : pose.position, eye),
        .newest_id = emitter->next_id - 1,
        .flags = instance->shown,
        .thinning = skl_system_thinning(emitter->system, effects)};
    if ((instance->emits || emitter->is_laid) && instance->state != SKL_STOPPED &&
        !instance->has_jumped) {
        drawn.flags |= SKL_DRAWN_HEAD;
    }
    if (emitter->system->desc.local_space) {
        drawn.anchor = skl_point_offset(pose.position, eye);
        drawn.turn = skl_quat_mul(pose.rotation, skl_quat_inverse(emitter->facing));
        drawn.flags |= skl_quat_equal(pose.rotation, emitter->facing) ? 0 : SKL_DRAWN_TURNS;
    }
    return drawn;
}

bool skl_effects_cpu_pool(const skl_effects *effects, uint32_t slot, skl_cpu_pool *pool) {
    const skl_system *system = effects->systems[slot];
    if (!system || system->most == 0) {
        return false;
    }
    const uint32_t *memory = skl_solver_cpu_memory(effects->solver);
    *pool = (skl_cpu_pool){skl_drawable_of(system, system->most), &system->pool.appearance,
                           memory + system->place.first_word,
                           system->has_looks ? memory + system->place.looks_word : NULL};
    return true;
}
