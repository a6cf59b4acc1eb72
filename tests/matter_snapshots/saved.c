#include "base/random.h"
#include "matter_snapshots/plays.h"

#include <stdlib.h>

saved save_world(skirl_world *world, const skirl_scene *scene) {
    saved snapshot = {0};
    assert_ok(world, skirl_snapshot_request(world, scene));
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_snapshot_poll(world, NULL, 0, &snapshot.bytes));
    snapshot.data = malloc(snapshot.bytes);
    assert_ok(world, skirl_snapshot_poll(world, snapshot.data, snapshot.bytes, &snapshot.bytes));
    return snapshot;
}

void restore_world(skirl_world *world, skirl_scene *scene, saved snapshot) {
    assert_ok(world, skirl_snapshot_restore(world, scene, snapshot.data, snapshot.bytes));
}

/* Before each block: the try that it was made in. */
typedef union stamp {
    long tries;
    double alignment[2];
} stamp;

static void *allocate(size_t bytes, void *user) {
    trial *attempt = user;
    stamp *block = test_counting_allocator(NULL).allocate(sizeof *block + bytes, &attempt->ledger);
    if (!block) {
        return NULL;
    }
    block->tries = attempt->tries;
    attempt->lasting++;
    return block + 1;
}

static void release(void *memory, void *user) {
    trial *attempt = user;
    stamp *block = (stamp *)memory - 1;
    attempt->lasting -= block->tries == attempt->tries;
    test_counting_allocator(NULL).release(block, &attempt->ledger);
}

skirl_allocator trial_allocator(trial *attempt) {
    return (skirl_allocator){allocate, release, attempt};
}

/* Room that a failed restore has made stays, so the same place in turn is then another
 * allocation's. But some blocks are replaced in every try. */
#define MOST_REPEATS 24
bool restore_fails(skirl_world *world, saved snapshot, trial *attempt) {
    test_ledger *ledger = &attempt->ledger;
    attempt->tries++;
    attempt->lasting = 0;
    ledger->failing = ledger->allocations + attempt->passing + 1;
    skirl_result result = skirl_snapshot_restore(world, NULL, snapshot.data, snapshot.bytes);
    bool has_failed = ledger->allocations >= ledger->failing;
    ledger->failing = 0;
    assert_int_equal(result, has_failed ? SKIRL_ERROR_OUT_OF_MEMORY : SKIRL_OK);
    attempt->repeats = attempt->lasting > 0 ? attempt->repeats + 1 : 0;
    attempt->passing += attempt->repeats == 0 || attempt->repeats > MOST_REPEATS;
    return has_failed;
}

static void stir(uint64_t *hash, const void *from, const void *to) {
    for (const unsigned char *byte = from; byte < (const unsigned char *)to; byte++) {
        *hash = *hash << 32 | skl_hash_pair((uint32_t)*hash ^ *byte, (uint32_t)(*hash >> 32));
    }
}

static void stir_fluid(uint64_t *hash, skirl_world *world, skirl_fluid fluid) {
    skirl_fluid_stats stats = {sizeof stats};
    skirl_fluid_look_desc look = skirl_fluid_look_defaults();
    if (skirl_fluid_get_stats(world, fluid, &stats) == SKIRL_OK) {
        assert_ok(world, skirl_fluid_get_look(world, fluid, &look));
        stir(hash, &stats.boundary_min, &stats.bytes);
        stir(hash, &stats.particles, &stats.wet_blocks + 1);
        stir(hash, &look.display, &look.filter_iterations + 1);
    }
}

uint64_t play_outcome(const play *game) {
    skirl_world *world = game->world;
    uint64_t hash = test_hash(world);
    skirl_stats stats = test_stats(world);
    stir(&hash, &stats.bodies, &stats.body_substeps + 1);
    stir(&hash, &stats.body_clamps, &stats.break_events + 1);
    stir_fluid(&hash, world, game->pond);
    stir_fluid(&hash, world, game->smoke);
    skirl_vec3 forces[4];
    assert_ok(world, skirl_collider_get_force(world, game->floor, &forces[0], &forces[1]));
    assert_ok(world, skirl_collider_get_rigid_force(world, game->floor, &forces[2], &forces[3]));
    stir(&hash, forces, forces + 4);
    skirl_transform pose = {sizeof pose};
    if (skirl_rigid_get_transform(world, game->load, 0, &pose) == SKIRL_OK) {
        stir(&hash, &pose.position, &pose.is_asleep);
    }
    skirl_body_look_desc look = skirl_body_look_defaults();
    assert_ok(world, skirl_body_get_look(world, game->cloth, &look));
    stir(&hash, &look.color, &look.variety + 1);
    return hash;
}
