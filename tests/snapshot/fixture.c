#include "fixture.h"

#include "archive/container.h"

#include <stdlib.h>
#include <string.h>

test_snapshot snapshot_of(skirl_world *world, const skirl_scene *scene) {
    size_t needed = 0;
    assert_ok(world, skirl_snapshot_save(world, scene, NULL, 0, &needed));
    test_snapshot made = {malloc(needed)};
    assert_non_null(made.data);
    assert_ok(world, skirl_snapshot_save(world, scene, made.data, needed, &made.bytes));
    assert_int_equal(made.bytes, needed);
    return made;
}

test_snapshot snapshot_copy(test_snapshot snapshot) {
    test_snapshot copy = {calloc(snapshot.bytes + 8, 1), snapshot.bytes};
    assert_non_null(copy.data);
    memcpy(copy.data, snapshot.data, snapshot.bytes);
    return copy;
}

void snapshot_restore(skirl_world *world, skirl_scene *scene, test_snapshot snapshot) {
    assert_ok(world, skirl_snapshot_restore(world, scene, snapshot.data, snapshot.bytes));
}

void assert_saves(skirl_world *world, const skirl_scene *scene, test_snapshot expected) {
    test_snapshot now = snapshot_of(world, scene);
    size_t at = sizeof(skl_header);
    while (at < now.bytes && at < expected.bytes && now.data[at] == expected.data[at]) {
        at++;
    }
    if (at < now.bytes || now.bytes != expected.bytes) {
        fail_msg("the snapshots differ at byte %lu of %lu", (unsigned long)at,
                 (unsigned long)expected.bytes);
    }
    free(now.data);
}

/* Effects and bodies report from the GPU each in their own time, so events are summed. */
uint64_t outcome_of(skirl_world *world) {
    skirl_stats stats = test_stats(world);
    const uint64_t counts[] = {
        stats.ticks,  stats.tier,        stats.instances,   stats.particles,     stats.spawned,
        stats.deaths, stats.dropped,     stats.lost,        stats.impacts,       stats.tier_changes,
        stats.bodies, stats.tear_events, stats.body_clamps, stats.events_dropped};
    uint64_t outcome = skl_checksum(counts, sizeof counts, test_hash(world));
    skirl_event event = {.size = sizeof event};
    while (skirl_world_next_event(world, &event)) {
        const uint64_t names[] = {event.type, event.tick, event.effect.id, event.instance.id,
                                  event.body.id};
        outcome += skl_checksum(&event.position, sizeof event.position,
                                skl_checksum(names, sizeof names, 0));
    }
    return outcome;
}

skirl_scene *read_everything(void) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.path = TEST_FOLDER "/version1.holo";
    skirl_scene *scene = NULL;
    skirl_error error;
    if (skirl_scene_read(&desc, &scene, &error) != SKIRL_OK) {
        fail_msg("%s", error.message);
    }
    return scene;
}
