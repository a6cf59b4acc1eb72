/* The order of a snapshot's sections, and the world's own. */
#include "fields/archive.h"
#include "world/world.h"

#define SPACE(member) SKL_FIELD(skl_space, member)
SKL_LAYOUT(space_layout, skl_space, 12, SPACE(up_axis), SPACE(left_handed), SPACE(units_per_metre));

/* These answer for their own members, or are not saved. */
#define PARTS_BYTES                                                                                \
    (sizeof(skl_spawns) + sizeof(skl_whitewater[SKIRL_MAX_FLUIDS]) + sizeof(skl_reactions) +       \
     sizeof(skl_shared_buffer) + sizeof(skl_drawing_hooks) + sizeof(skl_events))

#define WORLD(member) SKL_FIELD(skirl_world, member)
SKL_LAYOUT(world_layout, skirl_world, PARTS_BYTES + 1680, WORLD(origin), WORLD(gravity),
           WORLD(seed), WORLD(tick_rate), WORLD(max_ticks_per_step), WORLD(ticks), WORLD(ticks_due),
           WORLD(fraction), WORLD(seconds_given_up), WORLD(tier), WORLD(is_governed),
           WORLD(tier_changes));

#define GOVERNOR(member) SKL_FIELD(skl_governor, member)
SKL_LAYOUT(governor_layout, skl_governor, 72, GOVERNOR(target), GOVERNOR(ceiling),
           GOVERNOR(window_seconds), GOVERNOR(window_cost), GOVERNOR(window_frames),
           GOVERNOR(slow_frames), GOVERNOR(slow_windows), GOVERNOR(roomy_windows),
           GOVERNOR(trial_windows), GOVERNOR(cost_before_trial), GOVERNOR(step_up_factors));

#define BUDGETS(member) SKL_FIELD(skirl_budgets, member)
SKL_LAYOUT(budgets_layout, skirl_budgets, 24, BUDGETS(rain), BUDGETS(fog), BUDGETS(burst),
           BUDGETS(rate));

/* A host's calls would silently mean something else in another space. */
static void archive_space(skl_archive *archive, const skl_space *own) {
    skl_space saved = *own;
    if (skl_archive_local(archive, &space_layout, &saved) &&
        (saved.up_axis != own->up_axis || saved.left_handed != own->left_handed ||
         saved.units_per_metre != own->units_per_metre)) {
        archive->result = SKL_FAIL(archive->error, SKIRL_ERROR_INVALID,
                                   "the snapshot is of a world with up_axis %c, left_handed %s and "
                                   "units_per_metre %.8g; restore it into one with the same",
                                   saved.up_axis == SKIRL_UP_Y ? 'Y' : 'Z',
                                   saved.left_handed ? "true" : "false", saved.units_per_metre);
    }
}

static bool has_sound_clock(const skirl_world *world) {
    const skl_range_row rows[] = {
        {"", world->tick_rate, 1, SKL_MOST_TICK_RATE},
        {"", world->max_ticks_per_step, 1, SKL_MOST_TICKS_PER_STEP},
        {"", world->ticks_due, -1, 1},
        {"", world->tier, SKIRL_TIER_LOW, SKIRL_TIER_ULTRA},
        {"", world->governor.ceiling, SKIRL_TIER_LOW, SKIRL_TIER_ULTRA},
    };
    return skl_check_ranges(NULL, rows, SKL_COUNT(rows)) == SKIRL_OK;
}

static void archive_clock(skl_archive *archive, skirl_world *world) {
    skirl_tier tier = world->tier;
    skl_archive_section(archive, "WRLD");
    archive_space(archive, &world->space);
    skl_archive_record(archive, &world_layout, world);
    skl_archive_record(archive, &governor_layout, &world->governor);
    for (skirl_tier each = SKIRL_TIER_LOW; each <= SKIRL_TIER_ULTRA; each++) {
        skl_archive_record(archive, &budgets_layout, &world->budgets[each]);
    }
    skl_archive_check(archive, has_sound_clock(world), "the clock or the tier");
    if (world->tier != tier) {
        SKL_ARCHIVE_SET(archive, world->tier_reason, const char *, "it was restored");
    }
}

void skl_archive_world(skl_archive *archive, skirl_world *world) {
    archive_clock(archive, world);
    skl_archive_colliders(archive, world->colliders);
    skl_archive_winds(archive, &world->winds);
    skl_archive_effects(archive, world->effects, world->tick_rate, world->seed);
    skl_world_archive_matter(world, archive);
}
