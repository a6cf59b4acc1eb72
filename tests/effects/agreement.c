/* One busy scene gives the same state at any frame rate, thread count and instruction set, and
 * nearly the same on the GPU. */
#include "support/particles.h"

#include <stdlib.h>

#define PINNED_HASH 0xDA17E6D2E4D6E20FU

static void add_fountain(skirl_world *world) {
    skirl_particles_desc spray = test_burst(0);
    spray.name = "spray";
    spray.lifetime = (skirl_range){0.2F, 0.4F};
    spray.velocity = (skirl_velocity){.direction = {0, 1, 0}, .speed = {1, 2}, .rise = {0.2F, 1}};
    test_define(world, &spray);

    skirl_particles_desc desc = test_burst(500);
    desc.emission.rate = 3000;
    desc.emission.burst_interval = 0.3F;
    desc.lifetime = (skirl_range){0.5F, 2};
    desc.shape.type = SKIRL_SHAPE_CONE;
    desc.velocity.speed = (skirl_range){2, 5};
    desc.force.gravity_modifier = 1;
    desc.collision = (skirl_collision){.enabled = true, .bounce = 0.5F, .dampen = 0.1F};
    desc.sub_emitters[0] = (skirl_sub_emitter){"spray", SKIRL_TRIGGER_DEATH, 2, true, 0.5F, 0.1F};
    test_start(world, &desc, (skirl_vec3){0, 1, 0});
    test_box(world, (skirl_vec3){0, -0.5F, 0}, (skirl_vec3){60, 1, 60});
}

static void add_smoke(skirl_world *world, bool carries) {
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate = 2000;
    desc.max_particles = 5000;
    desc.prewarm = 1;
    desc.shape.type = SKIRL_SHAPE_SPHERE;
    desc.force = (skirl_force){.acceleration = {0, 1, 0}, .drag = 0.7F, .wind_response = 0.5F};
    desc.noise = (skirl_noise){0.5F, 0.4F, {0.1F, 0.2F, 0}, 3, carries};
    skirl_effect effect = test_define(world, &desc);
    skirl_play_desc play = skirl_play_defaults();
    for (int i = 0; i < 2; i++) {
        play.position = (skirl_vec3){-4.0F * (float)i, 3, 7};
        play.scale = 1.5F + (float)i;
        assert_ok(world, skirl_effect_play(world, effect, &play, NULL));
    }
}

static void add_mist(skirl_world *world) {
    skirl_particles_desc desc = skirl_particles_defaults();
    desc.ambient = (skirl_ambient){true, 1000, 7, 50, {1, 30}, 0.5F, -0.01F, 0.01F};
    desc.noise.strength = 0.3F;
    desc.noise.frequency = 0.1F;
    desc.force.wind_response = 0;
    test_start(world, &desc, (skirl_vec3){0, 0, 0});
}

static skirl_world *run_scene(const skirl_world_desc *desc, int frame_rate) {
    skirl_world *world = test_world_from(desc);
    skirl_wind_desc wind = skirl_wind_defaults();
    wind.strength = 2;
    wind.radius = 12;
    wind.gust_frequency = 0.7F;
    wind.gust_strength = 1;
    assert_ok(world, skirl_wind_create(world, &wind, NULL));
    add_fountain(world);
    add_smoke(world, false);
    add_smoke(world, true);
    add_mist(world);
    for (int frame = 0; frame < frame_rate; frame++) {
        assert_ok(world, skirl_world_step(world, 1.0 / frame_rate));
    }
    return world;
}

static uint64_t hash_of_scene(const skirl_world_desc *desc, int frame_rate) {
    skirl_world *world = run_scene(desc, frame_rate);
    uint64_t hash = test_hash(world);
    skirl_world_destroy(world);
    return hash;
}

static void the_frame_rate_changes_nothing(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    uint64_t hash = hash_of_scene(&desc, 60);
    assert_int_equal(hash_of_scene(&desc, 30), hash);
    assert_int_equal(hash_of_scene(&desc, 144), hash);
}

static void the_seed_changes_the_state(void **state) {
    (void)state;
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    desc.seed = 1;
    assert_int_not_equal(hash_of_scene(&desc, 60), PINNED_HASH);
}

static void every_kernel_gives_the_pinned_state(void **state) {
    (void)state;
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    int kernels = 0;
    for (desc.kernel = SKIRL_KERNEL_REFERENCE; desc.kernel <= SKIRL_KERNEL_NEON; desc.kernel++) {
        skirl_world *world = NULL;
        if (skirl_world_create(&desc, &world, NULL) == SKIRL_OK) {
            skirl_world_destroy(world);
            assert_int_equal(hash_of_scene(&desc, 60), PINNED_HASH);
            kernels++;
        }
    }
    assert_true(kernels >= 2);
}

static void run_backwards(void (*task)(uint32_t, void *), void *context, uint32_t count,
                          void *user) {
    *(uint32_t *)user += count;
    while (count-- > 0) {
        task(count, context);
    }
}

static void every_thread_count_gives_the_pinned_state(void **state) {
    (void)state;
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    for (desc.threads = 2; desc.threads <= 8; desc.threads += 3) {
        assert_int_equal(hash_of_scene(&desc, 60), PINNED_HASH);
    }
    uint32_t tasks = 0;
    desc.tasks = (skirl_tasks){run_backwards, &tasks};
    assert_int_equal(hash_of_scene(&desc, 60), PINNED_HASH);
    assert_true(tasks > 0);
}

/* The tolerance is the one in docs/design.md. A bounce that falls on the other side of a tick's end
 * moves a particle by up to a tick's travel. */
static void the_gpu_agrees_with_the_cpu(void **state) {
    skirl_world_desc descs[] = {test_world_desc(SKIRL_BACKEND_CPU),
                                test_world_desc(test_backend(state))};
    test_particles all[2];
    skirl_stats stats[2];
    for (size_t i = 0; i < 2; i++) {
        skirl_world *world = run_scene(&descs[i], 60);
        all[i] = test_capture(world, (skirl_effect){0});
        stats[i] = test_stats(world);
        skirl_world_destroy(world);
    }
    assert_int_equal(stats[1].spawned, stats[0].spawned);
    assert_int_equal(stats[1].dropped, stats[0].dropped);
    assert_int_equal(all[1].count, all[0].count);
    uint32_t apart = 0;
    for (uint32_t i = 0; i < all[0].count; i++) {
        const skirl_particle *cpu = &all[0].at[i];
        const skirl_particle *gpu = &all[1].at[i];
        assert_int_equal(gpu->id, cpu->id);
        assert_near(gpu->size, cpu->size, 1e-3 * cpu->size);
        assert_near(gpu->color.g, cpu->color.g, 1e-6);
        double gap =
            hypot(hypot(gpu->position[0] - cpu->position[0], gpu->position[1] - cpu->position[1]),
                  gpu->position[2] - cpu->position[2]);
        assert_near(gap, 0, 0.1);
        apart += gap > 1e-3;
    }
    assert_true(apart <= all[0].count / 1000);
    free(all[0].at);
    free(all[1].at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(the_frame_rate_changes_nothing),
        cmocka_unit_test(the_seed_changes_the_state),
        cmocka_unit_test(every_kernel_gives_the_pinned_state),
        cmocka_unit_test(every_thread_count_gives_the_pinned_state),
        TEST_ON_GPU(the_gpu_agrees_with_the_cpu),
    };
    return TEST_RUN(tests);
}
