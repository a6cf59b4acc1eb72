/* Instances whose particles come from the spawn queue. */
#include "base/error.h"
#include "effects/state.h"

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
    skl_demand_change(effects, emitter, 1);
    return SKIRL_OK;
}

float skl_effects_intake_share(const skl_effects *effects, skirl_instance instance) {
    const skl_emitter *emitter = intake_of(effects, instance);
    return emitter ? skl_system_thinning(emitter->system, effects) : 0;
}

void skl_intakes_gather(skl_effects *effects, const skl_moment *moment) {
    const skl_spawns *spawns = moment->spawns;
    for (uint32_t i = 0; i < spawns->run_count; i++) {
        const skl_spawn_run *run = &spawns->runs[i];
        const skl_emitter *emitter = intake_of(effects, run->instance);
        if (!emitter) {
            continue;
        }
        skl_instance *instance = skl_handles_item(&effects->instances, emitter->instance);
        skl_system *system = emitter->system;
        skl_instance_keep(instance, system, moment->number, system->life_ticks);
        system->requests[system->next.request_count + system->next.intake_count++] =
            (skl_request){.first = run->first, .first_id = i, .emitter = instance->emitters[0]};
        system->next.most_queued += run->room;
    }
}
