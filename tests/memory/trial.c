#include "trial.h"

#include <string.h>

static trial_state state_of(skirl_world *world) {
    skirl_stats stats = {0};
    if (world) {
        skirl_result waited = skirl_world_wait(world);
        assert_true(waited == SKIRL_OK || waited == SKIRL_ERROR_DEVICE_LOST);
        skirl_world_get_stats(world, &stats);
    }
    return (trial_state){stats.ticks,
                         stats.particles,
                         stats.spawned,
                         stats.instances,
                         stats.bodies,
                         stats.body_particles,
                         skirl_shared_count(world),
                         stats.device_losses};
}

void trial_begin(memory_trial *trial) {
    trial->before = state_of(trial->world);
    trial->allocations_before = trial->ledger.allocations;
    trial->error = (skirl_error){SKIRL_OK};
}

bool trial_must_retry(memory_trial *trial, skirl_result result, const char *call) {
    long failing = trial->ledger.failing;
    bool has_failed = trial->allocations_before < failing && failing <= trial->ledger.allocations;
    const skirl_error *error =
        trial->error.result != SKIRL_OK ? &trial->error : skirl_world_error(trial->world);
    if (result != (has_failed ? SKIRL_ERROR_OUT_OF_MEMORY : SKIRL_OK)) {
        fail_msg("with allocation %ld failing, %s gave \"%s\": %s", failing, call,
                 skirl_result_name(result), error->message);
    }
    if (!has_failed) {
        return false;
    }
    if (error->result != result || !strstr(error->message, "out of memory")) {
        fail_msg("with allocation %ld failing, %s said \"%s\"", failing, call, error->message);
    }
    trial_state before = trial->before;
    trial_begin(trial);
    if (memcmp(&before, &trial->before, sizeof before) != 0) {
        fail_msg("with allocation %ld failing, %s changed the world", failing, call);
    }
    return true;
}

void trial_create_world(memory_trial *trial, skirl_device *device) {
    skirl_world_desc desc = test_world_desc(trial->backend);
    desc.allocator = trial->allocator;
    desc.body_substeps = 1;
    desc.device = device ? device : desc.device;
    ATTEMPT(trial, skirl_world_create(&desc, &trial->world, &trial->error));
}

void trial_read_scene(memory_trial *trial, const char *text) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = text;
    desc.length = strlen(text);
    desc.allocator = trial->allocator;
    ATTEMPT(trial, skirl_scene_read(&desc, &trial->scene, &trial->error));
}

void trial_capture(memory_trial *trial) {
    ATTEMPT(trial, skirl_capture_request(trial->world));
    ATTEMPT(trial, skirl_world_wait(trial->world));
    ATTEMPT(trial, skirl_capture_poll(trial->world));
}

typedef struct run_outcome {
    long allocations;
    uint64_t hash;
} run_outcome;

static run_outcome run(skirl_backend backend, void (*script)(memory_trial *), long failing) {
    memory_trial trial = {.backend = backend, .ledger.failing = failing};
    trial.allocator = test_counting_allocator(&trial.ledger);
    script(&trial);
    run_outcome outcome = {.allocations = trial.ledger.allocations};
    trial.ledger.failing = 0;
    if (trial.world) {
        trial_capture(&trial);
        assert_ok(trial.world, skirl_capture_hash(trial.world, &outcome.hash));
    }
    skirl_scene_destroy(trial.scene);
    skirl_world_destroy(trial.world);
    if (trial.ledger.blocks != 0) {
        fail_msg("with allocation %ld failing, %ld blocks leak", failing, trial.ledger.blocks);
    }
    return outcome;
}

void fail_each_allocation(skirl_backend backend, void (*script)(memory_trial *trial)) {
    run_outcome whole = run(backend, script, 0);
    assert_true(whole.allocations > 0);
    for (long failing = 1; failing <= whole.allocations; failing++) {
        if (run(backend, script, failing).hash != whole.hash) {
            fail_msg("with allocation %ld failing, the world ends in another state", failing);
        }
    }
}
