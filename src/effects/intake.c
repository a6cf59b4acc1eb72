/* Instances whose particles come from the spawn queue. */
#include "base/error.h"
#include "effects/state.h"

/* What a part with no burst count gives: its emission over so long a time, and so long a way. */
#define BURST_SECONDS 0.25F
#define BURST_METRES 0.25F

/* A full run of these still has a count that fits. */
#define LARGEST_BURST 65536.0F

/* A pool that sizes itself makes room for a burst so often, in seconds. */
#define USUAL_BURST_INTERVAL 0.05F

static skl_emitter *intake_of(const skl_effects *effects, skirl_instance handle) {
    const skl_instance *instance = skl_effects_instance(effects, handle);
    bool takes = instance && instance->state == SKL_RUNNING;
    return takes ? skl_emitter_at(effects, instance->emitters[0]) : NULL;
}

skirl_result skl_effects_open_intake(skl_effects *effects, const skl_intake_desc *desc,
                                     skirl_instance *instance) {
    skirl_effect effect;
    SKL_TRY(skl_effects_find_with_births(effects, desc->effect, &effect));
    /* With a seed of its own it leaves those of the host's plays as they are. */
    skirl_play_desc play = {.scale = desc->scale, .seed = 1};
    skl_pose pose = {desc->position, SKL_NO_ROTATION};
    SKL_TRY(skl_effects_play(effects, effect, &play, pose, instance));
    skl_emitter *emitter = intake_of(effects, *instance);
    skl_demand_change(effects, emitter, -1);
    emitter->emission.rate = desc->usual_rate;
    return skl_demand_change(effects, emitter, 1);
}

float skl_effects_intake_share(const skl_effects *effects, skirl_instance instance) {
    const skl_emitter *emitter = intake_of(effects, instance);
    return emitter ? skl_system_thinning(emitter->system, effects) : 0;
}

static uint32_t burst_count_of(const skirl_emission *emission) {
    float seconds =
        emission->duration > 0 ? skl_min(emission->duration, BURST_SECONDS) : BURST_SECONDS;
    float count = emission->burst_count > 0
                      ? (float)emission->burst_count
                      : emission->rate * seconds + emission->rate_over_distance * BURST_METRES;
    return (uint32_t)skl_min(ceilf(count), LARGEST_BURST);
}

static skirl_result prepare_parts(skl_effects *effects, const skl_burst_intake_desc *desc) {
    skl_effect *effect = NULL;
    SKL_TRY(skl_effect_link(effects, desc->effect, &effect));
    for (uint32_t i = 0; i < effect->part_count; i++) {
        if (effect->systems[i]->desc.ambient.enabled) {
            return SKL_FAIL(effects->world.error, SKIRL_ERROR_INVALID,
                            "effect has an ambient layer, which has no births");
        }
        SKL_TRY(desc->scales_sizes ? skl_pool_need_looks(effects, effect->systems[i]) : SKIRL_OK);
    }
    return SKIRL_OK;
}

skirl_result skl_effects_open_burst_intake(skl_effects *effects, const skl_burst_intake_desc *desc,
                                           skirl_instance *instance) {
    SKL_TRY(prepare_parts(effects, desc));
    /* It is played to learn what each part would emit, and then kept from doing so. */
    skirl_play_desc play = {.scale = desc->scale, .seed = 1, .keep = true, .emits = true};
    skl_pose pose = {desc->position, SKL_NO_ROTATION};
    SKL_TRY(skl_effects_play(effects, desc->effect, &play, pose, instance));
    skl_instance *made = skl_effects_instance(effects, *instance);
    made->emits = false;
    made->takes_bursts = true;
    for (uint32_t i = 0; i < made->emitter_count; i++) {
        skl_emitter *emitter = skl_emitter_at(effects, made->emitters[i]);
        skl_demand_change(effects, emitter, -1);
        emitter->emission = (skirl_emission){.burst_count = burst_count_of(&emitter->emission),
                                             .burst_interval = USUAL_BURST_INTERVAL};
        if (skl_demand_change(effects, emitter, 1) != SKIRL_OK) {
            skl_instance_remove(effects, made);
            return SKIRL_ERROR_OUT_OF_MEMORY;
        }
    }
    return SKIRL_OK;
}

static void add_intake(skl_effects *effects, skl_instance *instance, uint32_t part,
                       const skl_moment *moment, uint32_t run) {
    const skl_emitter *emitter = skl_emitter_at(effects, instance->emitters[part]);
    skl_system *system = emitter->system;
    skl_request intake = {.kind = SKL_INTAKE_SPAWNS,
                          .first = moment->spawns->runs[run].first,
                          .volley_size = 1,
                          .first_id = run,
                          .emitter = instance->emitters[part]};
    if (instance->takes_bursts) {
        uint32_t count = emitter->emission.burst_count;
        intake.kind = SKL_INTAKE_BURSTS;
        intake.first_place = skl_point_offset(instance->motion.now.position, emitter->anchor);
        intake.count = part * (uint32_t)LARGEST_BURST;
        intake.volley_size =
            count > 0 ? skl_thinned_burst(count, skl_system_thinning(system, effects)) : 0;
        intake.inherit = system->desc.velocity.inherit;
    }
    skl_instance_keep(instance, system, moment->number, system->life_ticks);
    system->requests[system->next.request_count + system->next.intake_count++] = intake;
    system->next.most_queued += (uint64_t)moment->spawns->runs[run].room * intake.volley_size;
}

void skl_intakes_gather(skl_effects *effects, const skl_moment *moment) {
    const skl_spawns *spawns = moment->spawns;
    for (uint32_t run = 0; run < spawns->run_count; run++) {
        if (intake_of(effects, spawns->runs[run].instance)) {
            skl_instance *instance = skl_effects_instance(effects, spawns->runs[run].instance);
            uint32_t parts = instance->takes_bursts ? instance->emitter_count : 1;
            for (uint32_t part = 0; part < parts; part++) {
                add_intake(effects, instance, part, moment, run);
            }
        }
    }
}
