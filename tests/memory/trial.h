/* Runs a script of public calls once for each allocation that it makes, and fails that one. */
#ifndef TESTS_MEMORY_TRIAL_H
#define TESTS_MEMORY_TRIAL_H

#include "support/support.h"

/* What a failed call must leave as it was. */
typedef struct trial_state {
    uint64_t ticks, particles, spawned, instances, bodies, body_particles, shared, device_losses;
} trial_state;

typedef struct memory_trial {
    skirl_backend backend;
    skirl_allocator allocator;
    skirl_error error; /* For the calls that have no world. */
    /* These are destroyed after the script, and the world's hash is compared. */
    skirl_world *world;
    skirl_scene *scene;

    test_ledger ledger;
    long allocations_before;
    trial_state before;
} memory_trial;

/* Makes a call. If an allocation fails in it, checks that the call says so and has changed nothing,
 * and makes it again. */
#define ATTEMPT(trial, call)                                                                       \
    do {                                                                                           \
        trial_begin(trial);                                                                        \
    } while (trial_must_retry(trial, call, #call))
void trial_begin(memory_trial *trial);
bool trial_must_retry(memory_trial *trial, skirl_result result, const char *call);

/* Every run must end with the hash of one in which nothing fails, and with every block released. */
void fail_each_allocation(skirl_backend backend, void (*script)(memory_trial *trial));

/* Defines the test with_SCRIPT. */
#define TRIAL_TEST(script)                                                                         \
    static void with_##script(void **state) {                                                      \
        fail_each_allocation(test_backend(state), script);                                         \
    }

/* Parts of scripts. */
void trial_create_world(memory_trial *trial, skirl_device *device);
void trial_read_scene(memory_trial *trial, const char *text);
void trial_capture(memory_trial *trial);

/* Small scenes that between them have something of every kind. */
extern const char effects_scene[], fluid_scene[], bodies_scene[];

#endif
