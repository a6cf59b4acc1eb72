#include "crowds/fixture.h"

void add_floor(skirl_world *world) {
    test_box(world, (skirl_vec3){0, -1, 0}, (skirl_vec3){400, 2, 400});
}

skirl_body add_crowd(skirl_world *world, const skirl_crowd_desc *desc) {
    skirl_body body = {0};
    assert_ok(world, skirl_crowd_create(world, desc, &body));
    return body;
}

skirl_body add_grains(skirl_world *world, const skirl_grains_desc *desc) {
    skirl_body body = {0};
    assert_ok(world, skirl_grains_create(world, desc, &body));
    return body;
}

test_particles look(skirl_world *world) {
    static test_particles last;
    free(last.at);
    last = test_capture(world, (skirl_effect){0});
    return last;
}

skirl_summary summary_of(skirl_world *world, skirl_body body) {
    return test_summary(world, (skirl_selection){.body = body});
}

skirl_vec3 place_of(const skirl_particle *particle) {
    const double *position = particle->position;
    return (skirl_vec3){(float)position[0], (float)position[1], (float)position[2]};
}

skirl_vec3 centre_of(skirl_summary summary) {
    const double *centre = summary.centre;
    return (skirl_vec3){(float)centre[0], (float)centre[1], (float)centre[2]};
}

float least_distance(test_particles all) {
    float least = INFINITY;
    for (uint32_t i = 0; i < all.count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            least = skl_min(least, skl_length(skl_sub(place_of(all.at + i), place_of(all.at + j))));
        }
    }
    return least;
}

void assert_repeats(skirl_backend backend, void (*fill)(skirl_world *world), uint32_t ticks) {
    uint64_t hashes[2];
    for (uint32_t run = 0; run < 2; run++) {
        skirl_world_desc desc = test_world_desc(backend);
        desc.threads = 1 + 2 * run;
        skirl_world *world = test_world_from(&desc);
        fill(world);
        uint64_t start = test_hash(world);
        test_ticks(world, ticks);
        hashes[run] = test_hash(world);
        assert_true(hashes[run] != start);
        skirl_world_destroy(world);
    }
    assert_true(hashes[0] == hashes[1]);
}

void assert_back_ends_agree(void (*fill)(skirl_world *world), uint32_t ticks) {
    test_particles all[2];
    for (int i = 0; i < 2; i++) {
        skirl_world *world = test_world(test_backends[i]);
        fill(world);
        test_ticks(world, ticks);
        all[i] = test_capture(world, (skirl_effect){0});
        skirl_world_destroy(world);
    }
    for (uint32_t i = 0; i < all[0].count; i++) {
        assert_near(skl_length(skl_sub(place_of(all[0].at + i), place_of(all[1].at + i))), 0, 1e-3);
    }
    free(all[0].at);
    free(all[1].at);
}
