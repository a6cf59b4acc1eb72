#include "support/particles.h"

#include <stdlib.h>

skirl_particles_desc test_burst(uint32_t count) {
    skirl_particles_desc desc = skirl_particles_defaults();
    desc.emission.burst_count = count;
    desc.lifetime = (skirl_range){10, 10};
    desc.velocity.speed = (skirl_range){0, 0};
    return desc;
}

skirl_effect test_define(skirl_world *world, const skirl_particles_desc *desc) {
    skirl_effect effect = {0};
    assert_ok(world, skirl_particles_create(world, desc, &effect));
    return effect;
}

skirl_instance test_play(skirl_world *world, skirl_effect effect, skirl_vec3 position) {
    skirl_play_desc desc = skirl_play_defaults();
    desc.position = position;
    skirl_instance instance = {0};
    assert_ok(world, skirl_effect_play(world, effect, &desc, &instance));
    return instance;
}

skirl_instance test_start(skirl_world *world, const skirl_particles_desc *desc,
                          skirl_vec3 position) {
    return test_play(world, test_define(world, desc), position);
}

skirl_collider test_box(skirl_world *world, skirl_vec3 position, skirl_vec3 size) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.position = position;
    desc.scale = size;
    skirl_collider collider = {0};
    assert_ok(world, skirl_collider_create(world, &desc, &collider));
    return collider;
}

void test_ticks(skirl_world *world, uint32_t ticks) {
    enum { AT_ONCE = 1000 };
    for (; ticks > AT_ONCE; ticks -= AT_ONCE) {
        assert_ok(world, skirl_world_step_ticks(world, AT_ONCE, 1));
    }
    assert_ok(world, skirl_world_step_ticks(world, ticks, 1));
}

skirl_stats test_stats(skirl_world *world) {
    assert_ok(world, skirl_world_wait(world));
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    return stats;
}

skirl_summary test_summary(skirl_world *world, skirl_selection selection) {
    assert_ok(world, skirl_capture_request(world));
    assert_ok(world, skirl_world_wait(world));
    skirl_summary summary = {.size = sizeof summary};
    assert_ok(world, skirl_capture_summary(world, selection, &summary));
    return summary;
}

uint64_t test_hash(skirl_world *world) {
    assert_ok(world, skirl_capture_request(world));
    assert_ok(world, skirl_world_wait(world));
    uint64_t hash = 0;
    assert_ok(world, skirl_capture_hash(world, &hash));
    return hash;
}

static void keep(const skirl_particle *particle, void *user) {
    test_particles *particles = user;
    particles->at[particles->count++] = *particle;
}

test_particles test_capture(skirl_world *world, skirl_effect effect) {
    skirl_selection selection = {.effect = effect};
    uint64_t count = test_summary(world, selection).count;
    test_particles particles = {calloc(count + 1, sizeof *particles.at), 0};
    assert_non_null(particles.at);
    assert_ok(world, skirl_capture_visit(world, selection, keep, &particles));
    return particles;
}
