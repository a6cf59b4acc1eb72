/* Every CPU kernel, on any threads, gives the bits that the reference gives. */
#include "base/processor.h"
#include "base/vector.h"
#include "support/particles.h"

#define PADDLE_TICKS 12
#define FLIGHT_TICKS 4

/* All that a run leaves for a host to see. */
typedef struct outcome {
    uint64_t hash;
    skirl_fluid_stats stats;
    skirl_vec3 force, torque;
} outcome;

typedef struct trial {
    skirl_world *world;
    skirl_fluid fluid;
    outcome found;
} trial;

typedef void scenario(trial *run);

/* A prime stride visits each task once, far out of order. */
static void run_shuffled(void (*task)(uint32_t, void *), void *context, uint32_t count,
                         void *user) {
    for (uint32_t i = 0; i < count; i++) {
        task((uint32_t)((i + 1) * 7919ULL % count), context);
    }
    *(uint32_t *)user += count;
}

static outcome play(scenario *scene, skirl_kernel kernel, uint32_t threads, skirl_tasks tasks) {
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    desc.kernel = kernel;
    desc.threads = threads;
    desc.tasks = tasks;
    trial run = {.world = test_world_from(&desc), .found.stats.size = sizeof run.found.stats};
    scene(&run);
    run.found.hash = test_hash(run.world);
    assert_ok(run.world, skirl_fluid_get_stats(run.world, run.fluid, &run.found.stats));
    skirl_world_destroy(run.world);
    return run.found;
}

static void assert_same(outcome found, const outcome *expected) {
    assert_int_equal(found.stats.particles, expected->stats.particles);
    assert_int_equal(found.stats.drained, expected->stats.drained);
    assert_int_equal(found.stats.escaped, expected->stats.escaped);
    assert_int_equal(found.stats.faded, expected->stats.faded);
    assert_int_equal(found.stats.clamps, expected->stats.clamps);
    assert_int_equal(found.stats.wet_blocks, expected->stats.wet_blocks);
    assert_int_equal(found.hash, expected->hash);
    assert_memory_equal(&found.force, &expected->force, sizeof found.force);
    assert_memory_equal(&found.torque, &expected->torque, sizeof found.torque);
}

/* Returns what all agree on. `tasks` gets the count that the host's hook was given. */
static outcome agreed_outcome(scenario *scene, uint32_t *tasks) {
    const skirl_tasks own = {0};
    outcome expected = play(scene, SKIRL_KERNEL_REFERENCE, 1, own);
    for (skirl_kernel kernel = SKIRL_KERNEL_SSE2; kernel <= SKIRL_KERNEL_NEON; kernel++) {
        if (skl_processor_runs(kernel)) {
            assert_same(play(scene, kernel, 1, own), &expected);
        }
    }
    assert_same(play(scene, SKIRL_KERNEL_AUTO, 2, own), &expected);
    assert_same(play(scene, SKIRL_KERNEL_AUTO, 5, own), &expected);
    assert_same(play(scene, SKIRL_KERNEL_AUTO, 1, (skirl_tasks){run_shuffled, tasks}), &expected);
    return expected;
}

static skirl_fluid_desc cube_of(uint32_t count) {
    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.particle_count = count;
    desc.position.y = 0.5F;
    desc.whitewater = 0;
    return desc;
}

static skirl_quat tilted(float half_tangent) {
    return skl_quat_normalize(
        (skirl_quat){0.3F * half_tangent, half_tangent, -0.5F * half_tangent, 1});
}

static skirl_collider add_collider(trial *run, skirl_primitive shape, skirl_vec3 position,
                                   skirl_vec3 scale, float tilt) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.shape = shape;
    desc.position = position;
    desc.rotation = tilted(tilt);
    desc.scale = scale;
    desc.feels_forces = true;
    skirl_collider collider;
    assert_ok(run->world, skirl_collider_create(run->world, &desc, &collider));
    return collider;
}

static void add_tap(trial *run, skirl_tap_type type, skirl_primitive shape, skirl_vec3 position) {
    skirl_tap_desc desc = skirl_tap_defaults();
    desc.type = type;
    desc.shape = shape;
    desc.position = position;
    desc.scale = (skirl_vec3){0.25F, 0.2F, 0.3F};
    desc.velocity.y = -2;
    assert_ok(run->world, skirl_tap_create(run->world, run->fluid, &desc, NULL));
}

static void add_push(trial *run) {
    skirl_push_desc desc = skirl_push_defaults();
    desc.position = (skirl_vec3){0.2F, 0.7F, 0.1F};
    desc.radius = 0.4F;
    desc.velocity.x = 1;
    desc.outward = 2;
    desc.spin.z = 4;
    desc.duration = 0.05F;
    assert_ok(run->world, skirl_fluid_push(run->world, run->fluid, &desc));
}

/* Sweeps and turns a thin board through the fluid. */
static void paddle(trial *run) {
    skirl_vec3 position = {-0.2F, 0.5F, 0};
    skirl_collider board =
        add_collider(run, SKIRL_PRIMITIVE_BOX, position, (skirl_vec3){0.004F, 0.9F, 0.6F}, 0);
    for (int tick = 1; tick <= PADDLE_TICKS; tick++) {
        position.x -= 0.03F;
        assert_ok(run->world,
                  skirl_collider_move(run->world, board, position, tilted(0.01F * (float)tick)));
        test_ticks(run->world, 1);
    }
    assert_ok(run->world,
              skirl_collider_get_force(run->world, board, &run->found.force, &run->found.torque));
}

static void busy_tank(trial *run) {
    skirl_fluid_desc desc = cube_of(4001);
    desc.max_particles = 4500;
    desc.viscosity = 2;
    assert_ok(run->world, skirl_fluid_create(run->world, &desc, &run->fluid));
    add_tap(run, SKIRL_TAP_INFLOW, SKIRL_PRIMITIVE_CYLINDER, (skirl_vec3){0.2F, 1.2F, -0.2F});
    add_tap(run, SKIRL_TAP_DRAIN, SKIRL_PRIMITIVE_BOX, (skirl_vec3){0.3F, 0, 0.3F});
    add_tap(run, SKIRL_TAP_DRAIN, SKIRL_PRIMITIVE_CONE, (skirl_vec3){0.3F, 0.1F, -0.3F});
    add_push(run);
    paddle(run);
}

static void a_busy_tank_is_the_same_everywhere(void **state) {
    (void)state;
    uint32_t tasks = 0;
    outcome agreed = agreed_outcome(busy_tank, &tasks);
    assert_true(agreed.stats.spawned > 4001);
    assert_true(agreed.stats.drained > 0);
    assert_true(agreed.force.x > 0);
    assert_true(tasks > agreed.stats.total_substeps);
}

/* Throws a fluid too fast for its substeps, and shuts a thin board on it at a sharp angle. */
static void slammed_wedge(trial *run) {
    skirl_fluid_desc desc = cube_of(1003);
    desc.max_substeps = 1;
    desc.velocity.x = 30;
    assert_ok(run->world, skirl_fluid_create(run->world, &desc, &run->fluid));
    skirl_vec3 position = {0, 0.9F, 0};
    skirl_collider lid =
        add_collider(run, SKIRL_PRIMITIVE_PLANE, position, (skirl_vec3){2, 1, 2}, 0.2F);
    for (int tick = 0; tick < PADDLE_TICKS; tick++) {
        position.y -= 0.075F;
        assert_ok(run->world, skirl_collider_move(run->world, lid, position, tilted(0.2F)));
        test_ticks(run->world, 1);
    }
    assert_ok(run->world,
              skirl_collider_get_force(run->world, lid, &run->found.force, &run->found.torque));
}

static void stops_and_clamps_agree(void **state) {
    (void)state;
    uint32_t tasks = 0;
    assert_true(agreed_outcome(slammed_wedge, &tasks).stats.clamps > 0);
}

static void fall_on_every_shape(trial *run) {
    skirl_fluid_desc desc = cube_of(1501);
    desc.boundary = SKIRL_BOUNDARY_OPEN;
    desc.boundary_min = (skirl_vec3){-0.6F, -0.3F, -0.6F};
    desc.boundary_max = (skirl_vec3){0.6F, 1.1F, 0.6F};
    desc.velocity.y = -2;
    assert_ok(run->world, skirl_fluid_create(run->world, &desc, &run->fluid));
    for (int shape = SKIRL_PRIMITIVE_BOX; shape <= SKIRL_PRIMITIVE_ICOSAHEDRON; shape++) {
        int row = shape / 3;
        skirl_vec3 position = {0.35F * (float)(shape % 3 - 1), 0, 0.35F * (float)(row - 1)};
        add_collider(run, (skirl_primitive)shape, position, (skirl_vec3){0.3F, 0.4F, 0.25F},
                     0.2F * (float)(shape % 2));
    }
    paddle(run);
}

static void every_shape_is_met_alike(void **state) {
    (void)state;
    uint32_t tasks = 0;
    assert_true(agreed_outcome(fall_on_every_shape, &tasks).stats.escaped > 0);
}

static void smoke_in_wind(trial *run) {
    skirl_fluid_desc desc = cube_of(2003);
    desc.type = SKIRL_FLUID_GAS;
    desc.max_particles = 2500;
    desc.lifetime = 0.18F;
    assert_ok(run->world, skirl_fluid_create(run->world, &desc, &run->fluid));
    skirl_wind_desc wind = skirl_wind_defaults();
    wind.radius = 1;
    assert_ok(run->world, skirl_wind_create(run->world, &wind, NULL));
    add_tap(run, SKIRL_TAP_INFLOW, SKIRL_PRIMITIVE_SPHERE, (skirl_vec3){0.2F, 1.2F, -0.2F});
    add_push(run);
    paddle(run);
}

static void a_gas_is_the_same_everywhere(void **state) {
    (void)state;
    uint32_t tasks = 0;
    outcome agreed = agreed_outcome(smoke_in_wind, &tasks);
    assert_true(agreed.stats.faded > 0);
    assert_true(agreed.stats.particles > 0);
}

static void add_rise(const skirl_particle *particle, void *sum) {
    *(double *)sum += particle->velocity.y;
}

/* All kernels share the sort. One particle that it lost for a tick would show in this sum. */
static void assert_in_free_fall(const trial *run, const skirl_fluid_desc *desc) {
    skirl_selection all = {.fluid = run->fluid};
    assert_int_equal(test_summary(run->world, all).count, desc->particle_count);
    double rise = 0;
    assert_ok(run->world, skirl_capture_visit(run->world, all, add_rise, &rise));
    double gain = skirl_world_defaults().gravity.y * TEST_TICK;
    assert_near(rise, desc->particle_count * (desc->velocity.y + FLIGHT_TICKS * gain),
                fabs(gain) / 2);
}

/* Clusters of 1 to 17 particles, so that a block's count ends on every lane, and so many lone ones
 * that the grid runs out of pages. */
static void scattered_drops(trial *run, uint32_t clusters) {
    enum { SIDE = 12, LARGEST = 17 };
    skirl_vec3 positions[SIDE * SIDE * SIDE + LARGEST * LARGEST];
    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.particle_count = 0;
    for (uint32_t cluster = 0; cluster < clusters; cluster++) {
        const uint32_t site[] = {cluster % SIDE, cluster / SIDE % SIDE, cluster / (SIDE * SIDE)};
        for (uint32_t i = 0; i <= (cluster < LARGEST ? cluster : 0); i++) {
            const uint32_t steps[] = {24 * site[0] + i % 3, 24 * site[1] + i / 3 % 3,
                                      24 * site[2] + i / 9};
            positions[desc.particle_count++] =
                skl_scale((skirl_vec3){(float)steps[0], (float)steps[1], (float)steps[2]}, 0.05F);
        }
    }
    desc.positions = positions;
    desc.spacing = 0.05F;
    desc.velocity = (skirl_vec3){3, 1, -2};
    desc.boundary_min = (skirl_vec3){-1, -1, -1};
    desc.boundary_max = (skirl_vec3){14, 14, 14};
    desc.max_substeps = 4;
    desc.whitewater = 0;
    assert_ok(run->world, skirl_fluid_create(run->world, &desc, &run->fluid));
    test_ticks(run->world, FLIGHT_TICKS);
    assert_in_free_fall(run, &desc);
}

static void few_drops(trial *run) {
    scattered_drops(run, 300);
}

static void too_many_drops(trial *run) {
    scattered_drops(run, 12 * 12 * 12);
}

static void blocks_that_do_not_fill_their_lanes_agree(void **state) {
    (void)state;
    uint32_t tasks = 0;
    assert_int_equal(agreed_outcome(few_drops, &tasks).stats.grid_overflows, 0);
}

static void blocks_without_pages_agree(void **state) {
    (void)state;
    uint32_t tasks = 0;
    assert_true(agreed_outcome(too_many_drops, &tasks).stats.grid_overflows > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_tank_is_the_same_everywhere),
        cmocka_unit_test(stops_and_clamps_agree),
        cmocka_unit_test(every_shape_is_met_alike),
        cmocka_unit_test(a_gas_is_the_same_everywhere),
        cmocka_unit_test(blocks_that_do_not_fill_their_lanes_agree),
        cmocka_unit_test(blocks_without_pages_agree),
    };
    return TEST_RUN(tests);
}
