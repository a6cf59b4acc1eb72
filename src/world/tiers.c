/* Quality tiers and their budgets. */
#include "world/world.h"

#include <string.h>

#define LONGEST_FRAME 3600

static const skirl_budgets usual_budgets[SKL_TIERS] = {
    [SKIRL_TIER_LOW] = {.rain = 0, .fog = 0, .burst = 300, .rate = 0.2F},
    [SKIRL_TIER_MEDIUM] = {.rain = 2000, .fog = 0, .burst = 600, .rate = 0.4F},
    [SKIRL_TIER_HIGH] = {.rain = 5000, .fog = 2500, .burst = 1000, .rate = 0.65F},
    [SKIRL_TIER_ULTRA] = {.rain = 8000, .fog = 4000, .burst = 1500, .rate = 1},
};

typedef struct choice {
    skirl_tier tier;
    const char *reason;
} choice;

static choice suited_tier(const skirl_world *world) {
    static const choice by_adapter[] = {
        [SKIRL_ADAPTER_SOFTWARE] = {SKIRL_TIER_LOW, "the adapter is software"},
        [SKIRL_ADAPTER_INTEGRATED] = {SKIRL_TIER_HIGH, "the adapter is an integrated GPU"},
        [SKIRL_ADAPTER_DISCRETE] = {SKIRL_TIER_ULTRA, "the adapter is a discrete GPU"},
    };
    if (!world->gpu) {
        return (choice){SKIRL_TIER_HIGH, "there is no adapter to judge by"};
    }
    skirl_device_info info = {.size = sizeof info};
    skirl_device_get_info(skl_gpu_device(world->gpu), &info);
    if (info.kind != SKIRL_ADAPTER_SOFTWARE && strstr(info.graphics_api, "GL")) {
        return (choice){SKIRL_TIER_MEDIUM, "the adapter has only OpenGL"};
    }
    return by_adapter[info.kind];
}

void skl_world_start_tiers(skirl_world *world, const skirl_world_desc *desc) {
    memcpy(world->budgets, usual_budgets, sizeof usual_budgets);
    world->governor.target = desc->target_frame_time;
}

static void take_tier(skirl_world *world, choice chosen) {
    if (world->tier != SKIRL_TIER_AUTO && world->tier != chosen.tier) {
        skl_event changed = {
            {.type = SKIRL_EVENT_TIER_CHANGED, .tick = world->ticks, .tier = chosen.tier},
            world->origin};
        skl_events_push(&world->events, &changed);
        world->tier_changes++;
    }
    world->tier = chosen.tier;
    world->tier_reason = chosen.reason;
}

void skl_world_choose_tier(skirl_world *world, skirl_tier tier) {
    world->is_governed = tier == SKIRL_TIER_AUTO;
    take_tier(world, world->is_governed ? suited_tier(world) : (choice){tier, "it was asked for"});
    world->governor = (skl_governor){.target = world->governor.target, .ceiling = world->tier};
}

skirl_result skirl_world_set_tier(skirl_world *world, skirl_tier tier) {
    SKL_ENTER(world);
    SKL_TRY(skl_check_range(&world->error, "tier", tier, SKIRL_TIER_AUTO, SKIRL_TIER_ULTRA));
    skl_world_choose_tier(world, tier);
    return SKIRL_OK;
}

static skirl_result check_budgets_call(skirl_world *world, skirl_tier tier,
                                       const skirl_budgets *budgets) {
    SKL_ENTER(world);
    SKL_TRY(skl_check_range(&world->error, "tier", tier, SKIRL_TIER_LOW, SKIRL_TIER_ULTRA));
    SKL_TRY(SKL_REQUIRE(&world->error, budgets));
    return SKIRL_OK;
}

skirl_result skirl_world_get_budgets(skirl_world *world, skirl_tier tier, skirl_budgets *budgets) {
    SKL_TRY(check_budgets_call(world, tier, budgets));
    skl_give_struct(budgets, budgets->size, &world->budgets[tier], sizeof *budgets);
    return SKIRL_OK;
}

skirl_result skirl_world_set_budgets(skirl_world *world, skirl_tier tier,
                                     const skirl_budgets *budgets) {
    SKL_TRY(check_budgets_call(world, tier, budgets));
    SKL_TRY(skl_check_range(&world->error, "budgets.size", (double)budgets->size,
                            sizeof budgets->size + 1, sizeof *budgets));
    skirl_budgets old = world->budgets[tier];
    skirl_budgets full = old;
    memcpy(&full, budgets, budgets->size);
    SKL_TRY(skl_check_range(&world->error, "budgets.rain", full.rain, 0, SKIRL_MAX_PARTICLES));
    SKL_TRY(skl_check_range(&world->error, "budgets.fog", full.fog, 0, SKIRL_MAX_PARTICLES));
    SKL_TRY(skl_check_range(&world->error, "budgets.burst", full.burst, 0, SKIRL_MAX_PARTICLES));
    SKL_TRY(skl_check_range(&world->error, "budgets.rate", full.rate, 0, 1));
    world->budgets[tier] = full;
    skirl_result result = skl_effects_fit_layers(world->effects);
    if (result != SKIRL_OK) {
        world->budgets[tier] = old;
    }
    return result;
}

skirl_result skirl_world_report_frame_time(skirl_world *world, float seconds) {
    SKL_ENTER(world);
    SKL_TRY(skl_check_range(&world->error, "seconds", seconds, 0, LONGEST_FRAME));
    skirl_tier next = world->is_governed ? skl_governor_next(&world->governor, world->tier, seconds)
                                         : world->tier;
    if (next != world->tier) {
        take_tier(world, (choice){next, next < world->tier ? "frames took longer than the target"
                                                           : "frames had time to spare"});
        skl_world_log(world, SKIRL_LOG_NOTE, world->tier_reason);
    }
    return SKIRL_OK;
}
