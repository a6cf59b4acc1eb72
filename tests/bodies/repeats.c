/* What gives the same result twice, for cloth, ropes and soft bodies. */
#include "base/processor.h"
#include "bodies/rig.h"

/* The same on every processor, thread count and compiler. */
#define PINNED_HASH UINT64_C(0xdfa3747a01136dd9)
#define SECONDS 0.3

enum { FLAG, SHEET, ROPE, JELLY, BODIES };

/* A sheet of several patches falls on a jelly, and a rope on that. A flag flies apart from them,
 * and tears. */
static void add_busy_scene(skirl_world *world, skirl_vec3 at, skirl_body bodies[BODIES]) {
    test_box(world, skl_add(at, (skirl_vec3){0, -0.5F, 0}), (skirl_vec3){4, 1, 4});
    skirl_pin pins[8];
    skirl_cloth_desc cloth = rig_sheet(8, 1);
    rig_hang(&cloth, pins);
    cloth.position = skl_add(at, (skirl_vec3){0, 5, 0});
    cloth.tear_force = 1;
    bodies[FLAG] = rig_cloth(world, &cloth);
    cloth = rig_sheet(34, 2);
    cloth.wind_response = 0.5F;
    cloth.position = skl_add(at, (skirl_vec3){0, 0.625F, 0});
    bodies[SHEET] = rig_cloth(world, &cloth);
    skirl_rope_desc rope = skirl_rope_defaults();
    rope.start = skl_add(at, (skirl_vec3){-0.5F, 0.75F, 0});
    rope.end = skl_add(at, (skirl_vec3){0.5F, 0.75F, 0.125F});
    rope.mass = 0.1F;
    bodies[ROPE] = rig_rope(world, &rope);
    skirl_soft_desc soft = skirl_soft_defaults();
    soft.resolution = 5;
    soft.scale = (skirl_vec3){0.5F, 0.5F, 0.5F};
    soft.position = skl_add(at, (skirl_vec3){0, 0.25F, 0});
    bodies[JELLY] = rig_soft(world, &soft);
}

static uint64_t busy_hash(const skirl_world_desc *desc, int frames) {
    skirl_world *world = test_world_from(desc);
    skirl_body bodies[BODIES];
    add_busy_scene(world, (skirl_vec3){0}, bodies);
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(world, skirl_world_step(world, (SECONDS + 1.0e-6) / frames));
    }
    assert_true(test_stats(world).tears > 0);
    uint64_t hash = test_hash(world);
    skirl_world_destroy(world);
    return hash;
}

static void runs_give_the_same_bits_at_any_frame_rate(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    uint64_t hash = busy_hash(&desc, 9);
    assert_int_equal(busy_hash(&desc, 43), hash);
    if (desc.backend == SKIRL_BACKEND_GPU && test_is_long()) {
        skirl_device_desc narrow = skirl_device_defaults();
        narrow.max_groups = 2;
        assert_ok(NULL, skirl_device_open(&narrow, &desc.device, NULL));
        assert_int_equal(busy_hash(&desc, 9), hash);
        skirl_device_release(desc.device);
    }
}

static void every_kernel_and_thread_count_gives_the_pinned_bits(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    for (desc.kernel = SKIRL_KERNEL_REFERENCE; desc.kernel <= SKIRL_KERNEL_NEON; desc.kernel++) {
        desc.threads = desc.kernel;
        if (skl_processor_runs(desc.kernel)) {
            assert_int_equal(busy_hash(&desc, 9), PINNED_HASH);
        }
    }
}

static void busy_centres(skirl_backend backend, skirl_vec3 at, skirl_vec3 centres[BODIES]) {
    skirl_world *world = test_world(backend);
    skirl_body bodies[BODIES];
    add_busy_scene(world, at, bodies);
    test_ticks(world, 9);
    assert_ok(world, skirl_world_shift_origin(world, at));
    test_ticks(world, 9);
    for (int i = 0; i < BODIES; i++) {
        centres[i] = rig_look(world, bodies[i])->centre;
    }
    skirl_world_destroy(world);
}

static void the_back_ends_agree_even_far_from_the_origin(void **state) {
    skirl_vec3 here[BODIES];
    skirl_vec3 there[BODIES];
    busy_centres(SKIRL_BACKEND_CPU, (skirl_vec3){0}, here);
    busy_centres(test_backend(state), (skirl_vec3){100000, 0, -50000}, there);
    for (int i = 0; i < BODIES; i++) {
        assert_near(rig_distance(here[i], there[i]), 0, 0.001);
    }
}

static void ticks_allocate_nothing_and_all_is_given_back(void **state) {
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.allocator = test_counting_allocator(&ledger);
    skirl_world *world = test_world_from(&desc);
    skirl_body bodies[BODIES];
    add_busy_scene(world, (skirl_vec3){0}, bodies);
    long allocations = ledger.allocations;
    test_ticks(world, 3);
    assert_int_equal(ledger.allocations, allocations);
    skirl_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(runs_give_the_same_bits_at_any_frame_rate),
        TEST_ON_CPU(every_kernel_and_thread_count_gives_the_pinned_bits),
        TEST_SLOW_ON_GPU(the_back_ends_agree_even_far_from_the_origin),
        TEST_ON_BOTH(ticks_allocate_nothing_and_all_is_given_back),
    };
    return TEST_RUN(tests);
}
