/* It steps down after a second of slow frames, and up after five with room to spare. A step up that
 * fails teaches it what that tier costs, and it does not try again until that would fit. */
#include "world/governor.h"

#include "base/vector.h"

#define WINDOW_SECONDS 0.5
#define FEWEST_WINDOW_FRAMES 3
#define SLOW_SHARE 1.1F  /* Of the target. */
#define ROOMY_SHARE 0.9F /* That the next tier must be expected to fit in. */
#define USUAL_STEP_UP_FACTOR 1.2F
#define WINDOWS_TO_STEP_DOWN 2
#define WINDOWS_TO_STEP_UP 10
#define TRIAL_WINDOWS 20

static skirl_tier step_down(skl_governor *governor, skirl_tier tier, float cost) {
    if (governor->trial_windows > 0) {
        governor->step_up_factors[tier - 1] = cost / skl_max(governor->cost_before_trial, 1.0e-6F);
    }
    governor->trial_windows = 0;
    governor->slow_windows = 0;
    return tier - 1;
}

static skirl_tier step_up(skl_governor *governor, skirl_tier tier, float cost) {
    governor->trial_windows = TRIAL_WINDOWS;
    governor->cost_before_trial = cost;
    governor->roomy_windows = 0;
    return tier + 1;
}

/* A window is slow if most of its frames are, so that a hitch alone changes nothing. */
static skirl_tier judge_window(skl_governor *governor, skirl_tier tier) {
    float cost = (float)(governor->window_cost / governor->window_frames);
    float factor = skl_max(governor->step_up_factors[tier], USUAL_STEP_UP_FACTOR);
    bool is_slow = 2 * governor->slow_frames > governor->window_frames;
    bool is_roomy = cost * factor < governor->target * ROOMY_SHARE;
    governor->slow_windows = is_slow ? governor->slow_windows + 1 : 0;
    governor->roomy_windows = is_roomy ? governor->roomy_windows + 1 : 0;
    if (governor->slow_windows >= WINDOWS_TO_STEP_DOWN && tier > SKIRL_TIER_LOW) {
        return step_down(governor, tier, cost);
    }
    governor->trial_windows -= governor->trial_windows > 0;
    if (governor->roomy_windows >= WINDOWS_TO_STEP_UP && tier < governor->ceiling) {
        return step_up(governor, tier, cost);
    }
    return tier;
}

skirl_tier skl_governor_next(skl_governor *governor, skirl_tier tier, float seconds) {
    /* A host that waits for the display spends the target's time on a quicker frame too. */
    governor->window_seconds += skl_max(seconds, governor->target);
    governor->window_cost += seconds;
    governor->window_frames++;
    governor->slow_frames += seconds > governor->target * SLOW_SHARE;
    if (governor->window_seconds < WINDOW_SECONDS ||
        governor->window_frames < FEWEST_WINDOW_FRAMES) {
        return tier;
    }
    skirl_tier next = judge_window(governor, tier);
    governor->window_seconds = 0;
    governor->window_cost = 0;
    governor->window_frames = 0;
    governor->slow_frames = 0;
    return next;
}
