/* Saving a world on the CPU and restoring it, as a game with rollback does. */
#include "command/messages.h"
#include "command/session.h"
#include "run.h"

#include <stdlib.h>
#include <string.h>

/* Past the longest life of the case's particles. */
#define SETTLING_TICKS 130
#define ROLLBACK_TICKS 8

/* Two moments take turns, so that each restore has something to change. */
typedef struct rollback {
    skirl_world *world;
    unsigned char *moments[2], *saved;
    size_t lengths[2], capacity;
    uint32_t turn;
} rollback;

static bool save(const rollback *game, unsigned char *buffer, size_t *bytes) {
    return world_ok(game->world,
                    skirl_snapshot_save(game->world, NULL, buffer, game->capacity, bytes));
}

static bool restore_and_save(void *context) {
    rollback *game = context;
    size_t bytes = 0;
    game->turn ^= 1;
    return world_ok(game->world,
                    skirl_snapshot_restore(game->world, NULL, game->moments[game->turn],
                                           game->lengths[game->turn])) &&
           save(game, game->saved, &bytes);
}

static bool copy_twice(void *context) {
    rollback *game = context;
    game->turn ^= 1;
    memcpy(game->saved, game->moments[game->turn], game->lengths[game->turn]);
    memcpy(game->moments[game->turn], game->saved, game->lengths[game->turn]);
    return true;
}

static bool time_rollback(bench_run *run, bench_result *result) {
    rollback game = {run->scene.world};
    size_t bytes = 0;
    if (!save(&game, NULL, &bytes)) {
        return false;
    }
    game.capacity = 2 * bytes;
    game.saved = calloc(3, game.capacity);
    if (!game.saved) {
        return fail("out of memory for snapshots");
    }
    game.moments[0] = game.saved + game.capacity;
    game.moments[1] = game.saved + 2 * game.capacity;
    bool is_ok = save(&game, game.moments[0], &game.lengths[0]) &&
                 run_frames(run, ROLLBACK_TICKS) &&
                 save(&game, game.moments[1], &game.lengths[1]) &&
                 time_calls(&(timed_work){restore_and_save, &game}, &result->value) &&
                 time_calls(&(timed_work){copy_twice, &game}, &result->baseline_value);
    result->particles = session_stats(game.world).particles;
    result->details[0] = (bench_detail){"bytes", "Bytes in a snapshot", (double)bytes};
    free(game.saved);
    return is_ok;
}

bool measure_snapshot(const bench_settings *settings, bench_result *result) {
    result->baseline = "copying its bytes twice";
    skirl_world_desc desc = one_thread_desc(settings, SKIRL_KERNEL_AUTO);
    bench_run run;
    bool is_ok = run_start(&run, settings, &desc, result->of) && run_frames(&run, SETTLING_TICKS) &&
                 time_rollback(&run, result);
    run_stop(&run);
    return is_ok;
}
