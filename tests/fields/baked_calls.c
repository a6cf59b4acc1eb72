/* The public calls on baked surfaces, and what effects do among them. */
#include "fields/baking.h"

#include <stdlib.h>

#define SPARKS 1000

static const skirl_vec3 zero = {0, 0, 0};
static const skirl_vec3 ones = {1, 1, 1};

static void bad_meshes_are_refused_by_name(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}};
    uint32_t indices[] = {0, 1, 2};
    skirl_mesh mesh = {corners, NULL, 3, indices, 1};
    skirl_distance_field_desc solid = skirl_distance_field_defaults();
    skirl_height_field_desc ground = skirl_height_field_defaults();
    skirl_surface made = {0};
    const skirl_result invalid = SKIRL_ERROR_INVALID;
    assert_refused(world, skirl_distance_field_create(world, &solid, &made), invalid, "mesh");
    assert_refused(world, skirl_height_field_create(world, &ground, &made), invalid, "heights");
    solid.mesh = ground.mesh = &mesh;
    assert_refused(world, skirl_distance_field_create(world, &solid, &made), invalid,
                   "mesh.positions[2]");
    assert_refused(world, skirl_height_field_create(world, &ground, &made), invalid,
                   "mesh.positions[2]");
    corners[2] = (skirl_vec3){2, 0, 0};
    assert_refused(world, skirl_distance_field_create(world, &solid, &made), invalid, "any area");
    corners[2] = (skirl_vec3){0, 1, 0};
    assert_refused(world, skirl_height_field_create(world, &ground, &made), invalid, "from above");
    indices[1] = 3;
    assert_refused(world, skirl_distance_field_create(world, &solid, &made), invalid,
                   "mesh.indices[1]");
    solid.resolution = SKIRL_MAX_DISTANCE_RESOLUTION + 1;
    assert_refused(world, skirl_distance_field_create(world, &solid, &made), invalid, "resolution");
    assert_int_equal(made.id, 0);
    skirl_world_destroy(world);
}

static void bad_heights_and_scales_are_refused_by_name(void **state) {
    skirl_world *world = test_world(test_backend(state));
    float heights[] = {0, 0, INFINITY, 0};
    skirl_height_field_desc ground = skirl_height_field_defaults();
    ground.heights = heights;
    ground.columns = 1;
    ground.rows = 2;
    skirl_collider_desc placed = skirl_collider_defaults();
    const skirl_result invalid = SKIRL_ERROR_INVALID;
    assert_refused(world, skirl_height_field_create(world, &ground, &placed.surface), invalid,
                   "columns");
    ground.columns = 2;
    assert_refused(world, skirl_height_field_create(world, &ground, &placed.surface), invalid,
                   "heights[2]");
    heights[2] = 0;
    assert_ok(world, skirl_height_field_create(world, &ground, &placed.surface));
    placed.scale.z = 0;
    assert_refused(world, skirl_collider_create(world, &placed, NULL), invalid, "scale");
    assert_ok(world, skirl_surface_destroy(world, placed.surface));
    placed.scale.z = 1;
    assert_refused(world, skirl_collider_create(world, &placed, NULL), SKIRL_ERROR_STALE_HANDLE,
                   "surface");
    assert_int_equal(skirl_surface_destroy(world, placed.surface), SKIRL_ERROR_STALE_HANDLE);
    skirl_world_destroy(world);
}

static void a_world_has_room_for_only_so_many_samples(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_height_field_desc ground = skirl_height_field_defaults();
    ground.columns = ground.rows = SKIRL_MAX_HEIGHT_RESOLUTION;
    float *heights = calloc((size_t)ground.columns * ground.rows, sizeof *heights);
    ground.heights = heights;
    skirl_surface last;
    for (int i = 0; i < 5; i++) {
        assert_ok(world, skirl_height_field_create(world, &ground, &last));
    }
    assert_refused(world, skirl_height_field_create(world, &ground, &last), SKIRL_ERROR_LIMIT,
                   "25165824");
    assert_ok(world, skirl_surface_destroy(world, last));
    assert_ok(world, skirl_height_field_create(world, &ground, &last));
    free(heights);
    skirl_world_destroy(world);
}

static skirl_selection drop_pebble(skirl_world *world, skirl_vec3 position) {
    skirl_particles_desc pebble = test_burst(1);
    pebble.force.gravity_modifier = 1;
    pebble.collision = (skirl_collision){.enabled = true, .dampen = 1, .radius = 0.05F};
    return (skirl_selection){.instance = test_start(world, &pebble, position)};
}

static float level(float x, float z) {
    return 1 + 0 * x * z;
}

/* Surfaces come and go under pebbles that rest on others, so their samples move in the buffer. */
static void samples_last_as_long_as_a_collider_has_them(void **state) {
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.allocator = test_counting_allocator(&ledger);
    skirl_world *world = test_world_from(&desc);
    skirl_surface table = bake_ground(world, level, 5);
    place_surface(world, table, zero, ones);
    place_surface(world, table, (skirl_vec3){5, 0, 0}, (skirl_vec3){1, 2, 1});
    assert_ok(world, skirl_surface_destroy(world, table));
    skirl_selection low = drop_pebble(world, (skirl_vec3){0, 1.1F, 0});
    skirl_selection high = drop_pebble(world, (skirl_vec3){5, 2.1F, 0});
    long blocks = 0;
    for (uint32_t round = 0; round < 6; round++) {
        skirl_surface other = bake_ground(world, hills, 20 - round);
        skirl_collider passing = place_surface(world, other, (skirl_vec3){-5, 0, 0}, ones);
        test_ticks(world, 3);
        long allocations = ledger.allocations;
        assert_ok(world, skirl_collider_move(world, passing, (skirl_vec3){-6, 0, 0}, TEST_NO_TURN));
        test_ticks(world, 1);
        assert_true(round == 0 || ledger.allocations == allocations);
        assert_ok(world, skirl_surface_destroy(world, other));
        assert_ok(world, skirl_collider_destroy(world, passing));
        test_ticks(world, 3);
        assert_near(test_summary(world, low).centre[1], 1.05, 3e-4);
        assert_near(test_summary(world, high).centre[1], 2.05, 3e-4);
        assert_true(round < 2 || ledger.blocks == blocks);
        blocks = ledger.blocks;
    }
    skirl_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

static float ramp(float x, float z) {
    return 100 + 40 * x + 20 * z;
}

static void surfaces_are_in_the_hosts_space(void **state) {
    for (int hand = 0; hand < 2; hand++) {
        skirl_world_desc centimetres = test_world_desc(test_backend(state));
        centimetres.up_axis = SKIRL_UP_Z;
        centimetres.left_handed = hand;
        centimetres.units_per_metre = 100;
        skirl_world *world = test_world_from(&centimetres);
        place_surface(world, bake_ground(world, ramp, 9), zero, (skirl_vec3){1000, 2000, 2});
        /* A triangle off to one side of its own origin, with cells of 5 cm. */
        const skirl_vec3 corners[] = {{0, 100, 50}, {100, 100, 50}, {0, 200, 50}};
        skirl_mesh shelf = {corners, NULL, 3, (uint32_t[]){0, 1, 2}, 1};
        place_surface(world, bake_mesh(world, &shelf, 20), (skirl_vec3){3000, 0, 0}, ones);
        skirl_selection on_ramp = drop_pebble(world, (skirl_vec3){250, 500, 260});
        skirl_selection on_shelf = drop_pebble(world, (skirl_vec3){3030, 130, 90});
        test_ticks(world, 30);
        assert_near(test_summary(world, on_ramp).centre[2], 2 * ramp(0.25F, 0.25F) + 5, 0.1);
        assert_near(test_summary(world, on_shelf).centre[2], 50 + 5 + 5, 0.2);
        skirl_world_destroy(world);
    }
}

static skirl_effect throw_sparks(skirl_world *world, skirl_vec3 from, float speed, float bounce) {
    skirl_particles_desc sparks = test_burst(SPARKS);
    sparks.velocity.speed = (skirl_range){speed / 10, speed};
    sparks.velocity.spread = (float)SKL_PI;
    sparks.force.gravity_modifier = 1;
    sparks.collision = (skirl_collision){.enabled = true, .bounce = bounce};
    skirl_effect effect = test_define(world, &sparks);
    test_play(world, effect, from);
    return effect;
}

/* They go up to 80 cells in a tick, and the shell is two thick. Then it is carried off and spun. */
static void fast_sparks_stay_in_a_moving_shell(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_distance_field_desc desc = skirl_distance_field_defaults();
    desc.mesh = ball_mesh(1);
    desc.resolution = 32;
    desc.is_hollow = true;
    skirl_surface surface;
    assert_ok(world, skirl_distance_field_create(world, &desc, &surface));
    skirl_collider shell = place_surface(world, surface, zero, ones);
    skirl_effect sparks = throw_sparks(world, (skirl_vec3){0.3F, 0.2F, 0}, 300, 0.7F);
    test_ticks(world, 20);
    skirl_vec3 centre = zero;
    for (int tick = 1; tick <= (test_is_long() ? 400 : 60); tick++) {
        float angle = 0.05F * (float)tick;
        centre = (skirl_vec3){10 * sinf(angle), 0.1F * (float)tick, 0};
        assert_ok(world, skirl_collider_move(world, shell, centre,
                                             (skirl_quat){sinf(angle), 0, 0, cosf(angle)}));
        test_ticks(world, 1);
    }
    test_particles all = test_capture(world, sparks);
    assert_int_equal(all.count, SPARKS);
    double farthest = 0;
    for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
        const double *p = at->position;
        farthest = fmax(farthest, hypot(hypot(p[0] - centre.x, p[1] - centre.y), p[2]));
    }
    assert_near(farthest, 1 - 2.0 / 32, 0.005);
    free(all.at);
    skirl_world_destroy(world);
}

static void sparks_never_get_under_hills(void **state) {
    const float width = 40;
    skirl_world *world = test_world(test_backend(state));
    place_surface(world, bake_ground(world, hills, 129), zero, (skirl_vec3){width, 3, width});
    skirl_effect sparks = throw_sparks(world, (skirl_vec3){-5, 0, 0}, 12, 0.2F);
    int lying = 0;
    for (int look = 0; look < (test_is_long() ? 50 : 12); look++) {
        test_ticks(world, 10);
        test_particles all = test_capture(world, sparks);
        lying = 0;
        for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
            float x = (float)at->position[0] / width;
            float z = (float)at->position[2] / width;
            double over = at->position[1] - 3 * hills(x, z);
            assert_true(over > -0.01 || at->position[1] < -4 || fmaxf(fabsf(x), fabsf(z)) > 0.5F);
            assert_true(at->position[1] > -4 || look >= 12);
            lying += fabs(over) < 0.01;
        }
        free(all.at);
    }
    assert_true(lying > SPARKS / 4);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_CPU(bad_meshes_are_refused_by_name),
        TEST_ON_CPU(bad_heights_and_scales_are_refused_by_name),
        TEST_ON_CPU(a_world_has_room_for_only_so_many_samples),
        TEST_ON_BOTH(samples_last_as_long_as_a_collider_has_them),
        TEST_ON_BOTH(surfaces_are_in_the_hosts_space),
        TEST_ON_BOTH(fast_sparks_stay_in_a_moving_shell),
        TEST_ON_BOTH(sparks_never_get_under_hills),
    };
    return TEST_RUN(tests);
}
