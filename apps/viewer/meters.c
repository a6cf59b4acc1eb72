#include "meters.h"

#define SMOOTHING_SECONDS 0.3
#define NEGLIGIBLE_SECONDS 1.0e-7

void meters_take_passes(frame_meters *meters, skirl_world *world) {
    skirl_stats stats = stats_of(world);
    meters->draw_calls = stats.draw_calls;
    meters->dispatches = stats.dispatches;
    skirl_pass_time timed[MAX_METERED_PASSES];
    uint32_t count = skirl_world_get_pass_times(world, timed, MAX_METERED_PASSES);
    for (uint32_t i = 0; i < count && i < MAX_METERED_PASSES; i++) {
        size_t at = 0;
        while (at < meters->pass_count && SDL_strcmp(meters->passes[at].name, timed[i].name) != 0) {
            at++;
        }
        if (at == meters->pass_count && at < MAX_METERED_PASSES) {
            meters->passes[meters->pass_count++] = (pass_meter){.name = timed[i].name};
        }
        if (at < meters->pass_count) {
            meters->passes[at].frame_seconds += timed[i].seconds;
        }
    }
}

void meters_take_stage(frame_meters *meters, skirl_stage *stage, bool is_moving) {
    double now = now_seconds();
    if (!is_moving || now - meters->stage_read_at > SMOOTHING_SECONDS) {
        meters->stage_read_at = now;
        meters->stage = (skirl_stage_stats){.size = sizeof meters->stage};
        (void)skirl_stage_get_stats(stage, &meters->stage);
    }
}

static int longest_first(const void *a, const void *b) {
    double first = ((const pass_meter *)a)->seconds;
    double second = ((const pass_meter *)b)->seconds;
    return (first < second) - (first > second);
}

static void approach(double *value, double target, double share) {
    *value += (target - *value) * share;
}

void meters_end_frame(frame_meters *meters, double interval, double simulating, double drawing) {
    double share = fmin(interval / SMOOTHING_SECONDS, 1);
    if (isfinite(interval)) {
        approach(&meters->interval_seconds, interval, meters->interval_seconds > 0 ? share : 1);
    }
    approach(&meters->simulate_seconds, simulating, share);
    approach(&meters->draw_seconds, drawing, share);
    for (size_t i = 0; i < meters->pass_count; i++) {
        approach(&meters->passes[i].seconds, meters->passes[i].frame_seconds, share);
        meters->passes[i].frame_seconds = 0;
    }
    SDL_qsort(meters->passes, meters->pass_count, sizeof meters->passes[0], longest_first);
    while (meters->pass_count > 0 &&
           meters->passes[meters->pass_count - 1].seconds < NEGLIGIBLE_SECONDS) {
        meters->pass_count--;
    }
}
