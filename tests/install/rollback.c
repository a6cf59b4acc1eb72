/* Plays effects and prints what comes of them, which must not depend on the core that it links.
 *
 *     rollback save|restore FILE
 *
 * It saves half-way, or starts from what was saved. */
#include <skirl/skirl.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define HALF_TICKS 20
#define EYE_DISTANCE 20

static bool play(skirl_world *world, const char *name) {
    skirl_play_desc desc = skirl_play_defaults();
    skirl_effect effect;
    return skirl_effect_find(world, name, &effect) == SKIRL_OK &&
           skirl_effect_play(world, effect, &desc, NULL) == SKIRL_OK;
}

static bool run_first_half(skirl_world *world, const char *path) {
    return play(world, "explosion") && play(world, "fire") && play(world, "rain") &&
           skirl_world_step_ticks(world, HALF_TICKS, 1) == SKIRL_OK &&
           skirl_snapshot_save_file(world, NULL, path) == SKIRL_OK;
}

static bool run_second_half(skirl_world *world, skirl_lists *lists) {
    skirl_lists_frame_desc frame = skirl_lists_frame_defaults();
    frame.width = frame.height = 512;
    frame.view[14] = -EYE_DISTANCE;
    frame.projection[0] = frame.projection[5] = 1.0F / EYE_DISTANCE;
    frame.projection[10] = -0.5F / EYE_DISTANCE;
    for (int tick = 0; tick < HALF_TICKS; tick++) {
        if (skirl_world_step_ticks(world, 1, 1) != SKIRL_OK ||
            skirl_lists_fill(world, &frame, lists) != SKIRL_OK) {
            return false;
        }
    }
    uint64_t hash = 0;
    if (skirl_capture_request(world) != SKIRL_OK || skirl_capture_hash(world, &hash) != SKIRL_OK) {
        return false;
    }
    printf("%016" PRIx64 ", %" PRIu32 " sprites\n", hash, lists->sprite_count);
    return lists->sprite_count > 0;
}

int main(int count, char **arguments) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.tier = SKIRL_TIER_ULTRA;
    desc.threads = 1;
    skirl_world *world = NULL;
    if (count != 3 || skirl_world_create(&desc, &world, NULL) != SKIRL_OK) {
        return 2;
    }
    const char *path = arguments[2];
    skirl_lists_desc room = skirl_lists_defaults();
    skirl_lists *lists = NULL;
    bool is_ok = strcmp(arguments[1], "save") == 0
                     ? run_first_half(world, path)
                     : skirl_snapshot_restore_file(world, NULL, path) == SKIRL_OK;
    is_ok = is_ok && skirl_lists_create(world, &room, &lists) == SKIRL_OK &&
            run_second_half(world, lists);
    if (!is_ok) {
        puts(skirl_world_error(world)->message);
    }
    skirl_lists_destroy(lists);
    skirl_world_destroy(world);
    return !is_ok;
}
