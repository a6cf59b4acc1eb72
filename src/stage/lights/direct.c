/* The passes that take light straight from the lamps. */
#include "stage/lights/lights.h"

#include "stage/figures/figures.h"
#include "stage/land/land.h"
#include "stage/screen/screen.h"
#include "stage/shadows/shadows.h"

#include "stage/lights/air.wgsl.h"
#include "stage/lights/direct.wgsl.h"
#include "stage/lights/heat.wgsl.h"

typedef struct light_cost {
    skirl_tier clusters;
    uint32_t beam_steps;
} light_cost;

static const light_cost costs[SKL_GRADES] = {
    [SKL_GRADE_DRAFT] = {SKIRL_TIER_MEDIUM, 0},  [SKL_GRADE_LOW] = {SKIRL_TIER_LOW, 3},
    [SKL_GRADE_MEDIUM] = {SKIRL_TIER_MEDIUM, 4}, [SKL_GRADE_HIGH] = {SKIRL_TIER_HIGH, 4},
    [SKL_GRADE_ULTRA] = {SKIRL_TIER_ULTRA, 5},
};

static bool wants_beams(const skirl_stage *stage) {
    return stage->set.sky.beams > 0 && costs[stage->grade].beam_steps > 0 &&
           skl_stage_has(stage, SKIRL_FEATURE_BEAMS);
}

void skl_stage_cluster_lights(skirl_stage *stage, skl_shot *shot) {
    struct skl_lighting *lighting = stage->lighting;
    skl_light_request request = {&lighting->store, stage->set.time, costs[stage->grade].clusters,
                                 !skl_stage_has(stage, SKIRL_FEATURE_CLUSTERS), wants_beams(stage)};
    if (stage->failure == SKIRL_OK) {
        stage->failure =
            skl_view_light_hosted(stage->world, shot->particles, &request, &lighting->lists);
    }
    if (stage->failure == SKIRL_OK && skl_stage_has_lamps(stage) && shot->sample == 0 &&
        !shot->is_mirror) {
        skl_gpu_copy(stage->gpu, lighting->lists.dropped, stage->counters,
                     SKL_COUNTER_DROPPED_LIGHTS * sizeof(uint32_t), sizeof(uint32_t));
    }
}

bool skl_stage_has_lamps(const skirl_stage *stage) {
    return stage->lighting->lists.count > 0;
}

bool skl_stage_has_beams(const skirl_stage *stage) {
    return wants_beams(stage) && skl_stage_has_lamps(stage);
}

static void add_lists(const skirl_stage *stage, skl_pass *pass) {
    pass->inputs[20] = SKL_UNIFORM(stage->lighting->lists.grid);
    pass->inputs[21] = SKL_BUFFER(SKL_SLOT_READ, stage->lighting->lists.quads.buffer);
    pass->inputs[21].slot.stages = SKL_FRAGMENT_STAGE;
}

void skl_stage_add_lights(const skirl_stage *stage, const skl_shot *shot, skl_pass *pass) {
    (void)shot;
    add_lists(stage, pass);
    pass->inputs[22] = SKL_UNIFORM(stage->lighting->binding);
}

static void fill_air(skirl_stage *stage, skl_shot *shot) {
    shot->air = skl_shot_image(stage, shot, "air", SKL_LIGHT_FORMAT, 2);
    skl_pass pass = {{"stage air", skl_stage_lights_air_wgsl,
                      .constants = {{"BEAM_STEPS", costs[stage->grade].beam_steps}}},
                     {SKL_UNIFORM(shot->view), SKL_UNIFORM(stage->sky_binding),
                      SKL_TEXELS(shot->depth), SKL_IMAGE(SKL_LIGHT_FORMAT, shot->air),
                      SKL_BUFFER(SKL_SLOT_READ, stage->lighting->lists.slabs.buffer)}};
    add_lists(stage, &pass);
    skl_stage_compute(stage, &pass, shot->air.width, shot->air.height);
}

static void show_heat(skirl_stage *stage, const skl_shot *shot) {
    skl_pass pass = {{"stage debug view", skl_stage_lights_heat_wgsl},
                     {[5] = SKL_IMAGE(SKL_LIGHT_FORMAT, stage->debug)}};
    skl_stage_add_gbuffer(shot, &pass);
    add_lists(stage, &pass);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}

void skl_stage_light_directly(skirl_stage *stage, skl_shot *shot) {
    if (!skl_stage_has_beams(stage)) {
        shot->air = stage->white;
    } else if (shot->sample == 0) {
        fill_air(stage, shot);
    }
    shot->direct = skl_shot_image(stage, shot, "direct light", SKL_LIGHT_FORMAT, 1);
    skl_pass pass = {{"stage direct light", skl_stage_lights_direct_wgsl,
                      .constants = {{"HAS_FABRIC", stage->cast->has_bodies[SKL_SOLID] ||
                                                       !skl_land_is_empty(stage)},
                                    {"HAS_LAMPS", skl_stage_has_lamps(stage)}}},
                     {[6] = SKL_TEXELS(shot->lamp_share),
                      SKL_TEXELS(shot->sun_share),
                      SKL_TEXELS(shot->openness),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, shot->direct)}};
    skl_stage_add_gbuffer(shot, &pass);
    skl_stage_add_lights(stage, shot, &pass);
    skl_stage_add_shadows(stage, &pass);
    skl_stage_add_imaged(stage, shot, &pass);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
    if (skl_stage_debugs(stage, shot, SKIRL_DEBUG_LIGHTS)) {
        show_heat(stage, shot);
    }
}
