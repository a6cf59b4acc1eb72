/* Baked surfaces, compared with the shapes that they were baked from. */
#include "fields/baking.h"
#include "fields/fixture.h"
#include "fields/solids.h"
#include "world/world.h"

#define RESOLUTION 32
#define CELL (2.0F / RESOLUTION) /* Each mesh is 2 m across. */

static const skirl_vec3 zero = {0, 0, 0};
static const skirl_vec3 ones = {1, 1, 1};

static const skl_collider_table *table_of(skirl_world *world) {
    test_ticks(world, 1);
    return skl_colliders_table(world->colliders);
}

static skl_nearness near_only_solid(const skl_collider_table *table, skirl_vec3 point) {
    assert_int_equal(table->shape_count, 1);
    return skl_solid_near(table->rows + skl_nodes_end(table->rows), zero, point, 1);
}

static float from_ball(skirl_vec3 p) {
    return skl_length(p) - 1;
}

static float from_ring(skirl_vec3 p) {
    return hypotf(hypotf(p.x, p.z) - 0.7F, p.y) - 0.3F;
}

static float from_cube(skirl_vec3 p) {
    return skl_box_surface(ones, p).gap;
}

/* A shell reaches a cell to each side of its triangles. */
static float from_bowl(skirl_vec3 p) {
    return (p.y < 0 ? fabsf(skl_length(p) - 1) : hypotf(hypotf(p.x, p.z) - 1, p.y)) - CELL;
}

/* The errors are in cells. Returns the mean of those near the surface. */
static double compare_with(const skirl_mesh *mesh, float (*exact)(skirl_vec3), double most_near) {
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    place_surface(world, bake_mesh(world, mesh, RESOLUTION), zero, ones);
    const skl_collider_table *table = table_of(world);
    uint64_t seed = 1;
    double sum = 0;
    double worst = 0;
    int near = 0;
    for (int i = 0; i < 40000; i++) {
        skirl_vec3 point = draw_vec3(&seed, -1.5F, 1.5F);
        skl_nearness found = near_only_solid(table, point);
        double error = fabsf(found.gap - exact(point)) / CELL;
        if (exact(point) > -CELL / 4 && exact(point) < 2 * CELL) {
            float left = exact(skl_add_scaled(point, found.normal, -found.gap)) / CELL;
            worst = fmax(worst, fmax(error, fabsf(left)));
            sum += error;
            near++;
        } else {
            assert_true(found.gap * exact(point) > 0 || fabsf(exact(point)) < most_near * CELL);
            assert_near(error, 0, 1 + 0.1 * fabsf(exact(point)) / CELL);
        }
    }
    print_message("mean error %.3f cells, worst %.3f\n", sum / near, worst);
    assert_near(worst, 0, most_near);
    skirl_world_destroy(world);
    return sum / near;
}

static void distances_are_those_of_the_exact_shapes(void **state) {
    (void)state;
    /* The ball's facets lie 0.016 cells inside it on average, and the spline takes as much. */
    assert_near(compare_with(ball_mesh(1), from_ball, 0.05), 0, 0.032);
    /* Its tube has a radius of 4.8 cells, of which the spline takes 0.026. */
    assert_near(compare_with(ring_mesh(0.7F, 0.3F), from_ring, 0.1), 0, 0.04);
    assert_near(compare_with(bowl_mesh(1), from_bowl, 0.2), 0, 0.05);
    /* The spline rounds its edges and corners off. */
    assert_near(compare_with(cube_mesh(1), from_cube, 0.6), 0, 0.03);
}

/* Two balls that overlap, one of them inside out and in it twice, with a fin of one triangle. */
static void overlaps_winding_and_fins_do_not_confuse_the_inside(void **state) {
    (void)state;
    static skirl_vec3 positions[8192];
    static uint32_t indices[65536];
    const skirl_mesh *ball = ball_mesh(0.5F);
    uint32_t vertices = ball->vertex_count;
    uint32_t corners = 3 * ball->triangle_count;
    for (uint32_t i = 0; i < vertices; i++) {
        positions[i] = positions[vertices + i] = ball->positions[i];
        positions[i].x -= 0.25F;
        positions[vertices + i].x += 0.25F;
    }
    for (uint32_t i = 0; i < corners; i++) {
        indices[i] = ball->indices[i];
        indices[corners + i] = indices[2 * corners + i] = vertices + ball->indices[corners - 1 - i];
    }
    const skirl_vec3 fin[] = {{-0.5F, 0, 0.01F}, {0.5F, 0, 0.01F}, {0, 1.5F, 0.01F}};
    for (uint32_t i = 0; i < 3; i++) {
        positions[2 * vertices + i] = fin[i];
        indices[3 * corners + i] = 2 * vertices + i;
    }
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_mesh both = {positions, NULL, 2 * vertices + 3, indices, corners + 1};
    place_surface(world, bake_mesh(world, &both, RESOLUTION), zero, ones);
    const skl_collider_table *table = table_of(world);
    for (int step = -5; step <= 5; step++) {
        assert_true(near_only_solid(table, (skirl_vec3){0.1F * (float)step, -0.1F, 0}).gap < -0.15);
    }
    assert_near(near_only_solid(table, (skirl_vec3){0.8F, 0, 0}).gap, 0.05, 0.1 * CELL);
    assert_near(near_only_solid(table, (skirl_vec3){0, 1, 0.11F}).gap, 0.1 - CELL, 0.2 * CELL);
    assert_true(near_only_solid(table, (skirl_vec3){0, 1, 0.01F}).gap < 0);
    skirl_world_destroy(world);
}

static void a_hollow_mesh_is_a_shell_of_its_thickness(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_distance_field_desc desc = skirl_distance_field_defaults();
    desc.mesh = ball_mesh(1);
    desc.resolution = RESOLUTION;
    desc.is_hollow = true;
    desc.thickness = 0.4F;
    skirl_surface surface;
    assert_ok(world, skirl_distance_field_create(world, &desc, &surface));
    place_surface(world, surface, zero, ones);
    const skl_collider_table *table = table_of(world);
    skl_contact contact;
    assert_true(skl_sweep(table, zero, zero, (skirl_vec3){9, 0, 0}, 0, &contact));
    assert_near(contact.position.x, 0.8, 0.1 * CELL);
    assert_true(skl_sweep(table, zero, (skirl_vec3){9, 0, 0}, zero, 0, &contact));
    assert_near(contact.position.x, 1.2, 0.1 * CELL);
    skirl_world_destroy(world);
}

/* Paths of any length, at any pose and uneven scale, against the primitive of the same shape. */
static void sweeps_meet_a_baked_ring_where_they_meet_a_torus(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_surface ring = bake_mesh(world, ring_mesh(0.375F, 0.125F), 48);
    uint64_t seed = 2;
    int hits = 0;
    int grazes = 0;
    for (int trial = 0; trial < 20; trial++) {
        skl_pose pose = draw_pose(&seed, trial % 2 ? 1000 : 1);
        skirl_vec3 centre = skl_point_to_vec3(pose.position);
        skirl_vec3 size = draw_vec3(&seed, 2, 5);
        skl_colliders *exact = new_colliders();
        add_collider(exact, SKIRL_PRIMITIVE_TORUS, pose, size);
        const skl_collider_table *known = tick_colliders(exact);
        size.x *= trial % 3 ? 1 : -1;
        skirl_collider baked = place_surface(world, ring, zero, size);
        assert_ok(world, skirl_collider_teleport(world, baked, centre, pose.rotation));
        const skl_collider_table *table = table_of(world);
        for (int i = 0; i < 500; i++) {
            skirl_vec3 aim = draw_vec3(&seed, -1.5F, 1.5F);
            skirl_vec3 way =
                skl_scale(skl_normalize(draw_vec3(&seed, -1, 1), ones), i % 2 ? 6 : 99);
            skl_contact is, should;
            bool hit = skl_sweep(table, centre, skl_sub(aim, way), skl_add(aim, way), 0, &is);
            bool due = skl_sweep(known, centre, skl_sub(aim, way), skl_add(aim, way), 0, &should);
            bool is_same = hit && due &&
                           skl_length(skl_sub(is.position, should.position)) < 0.03F &&
                           skl_dot(is.normal, should.normal) > 0.99F;
            hits += is_same;
            grazes += (hit || due) && !is_same;
            /* Only a path that grazes may differ. */
            assert_true(is_same || !due || -skl_dot(should.normal, way) < 0.4F * skl_length(way));
        }
        assert_ok(world, skirl_collider_destroy(world, baked));
        skl_colliders_destroy(exact);
    }
    print_message("%d hits, %d grazes\n", hits, grazes);
    assert_in_range(hits, 3000, 8000);
    assert_in_range(grazes, 0, hits / 20);
    skirl_world_destroy(world);
}

static float ground_at(const skl_collider_table *table, float x, float z, skirl_vec3 *normal) {
    skl_contact contact;
    assert_true(
        skl_sweep(table, zero, (skirl_vec3){x, 20, z}, (skirl_vec3){x, -20, z}, 0, &contact));
    *normal = contact.normal;
    return contact.position.y;
}

static float slope(float x, float z) {
    return 3 * x - 2 * z;
}

static void a_slope_is_exact_out_to_its_edges_and_has_sides(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    place_surface(world, bake_ground(world, slope, 2), zero, (skirl_vec3){10, 1, -20});
    const skl_collider_table *table = table_of(world);
    skirl_vec3 upright = skl_normalize((skirl_vec3){-0.3F, 1, -0.1F}, zero);
    uint64_t seed = 3;
    for (int i = 0; i < 1000; i++) {
        skirl_vec3 at = draw_vec3(&seed, -0.4999F, 0.4999F);
        skirl_vec3 normal;
        assert_near(ground_at(table, 10 * at.x, -20 * at.z, &normal), slope(at.x, at.z), 3e-4);
        assert_near(skl_length(skl_sub(normal, upright)), 0, 1e-4);
    }
    skl_contact contact;
    assert_true(skl_sweep(table, zero, (skirl_vec3){9, 0, 0}, zero, 0, &contact));
    assert_near(contact.position.x, 5, 3e-4);
    assert_true(skl_sweep(table, zero, (skirl_vec3){0, -9, 0}, zero, 0, &contact));
    assert_near(contact.position.y, -2.5 - 1, 3e-4);
    assert_false(skl_colliders_under(table, (skirl_vec3){5.1F, 9, 0}));
    assert_true(skl_colliders_under(table, (skirl_vec3){4.9F, 9, 0}));
    skirl_world_destroy(world);
}

/* A low, fast path meets the first hill in its way. */
static void hills_stop_every_path_that_dips_into_them(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    place_surface(world, bake_ground(world, hills, 129), zero, (skirl_vec3){10, 1, 10});
    const skl_collider_table *table = table_of(world);
    const float blur = 0.003F; /* An eighth of a cell squared, times the curvature each way. */
    uint64_t seed = 4;
    int hits = 0;
    for (int i = 0; i < 2000; i++) {
        skirl_vec3 from = draw_vec3(&seed, -4.9F, 4.9F);
        skirl_vec3 to = draw_vec3(&seed, -4.9F, 4.9F);
        from.y = hills(from.x / 10, from.z / 10) + draw_between(&seed, 0.01F, 1);
        to.y = draw_between(&seed, -1, 2);
        skl_contact contact;
        if (skl_sweep(table, zero, from, to, 0, &contact)) {
            to = contact.position;
            assert_near(to.y, hills(to.x / 10, to.z / 10), blur);
            hits++;
        }
        for (int step = 0; step < 100; step++) {
            skirl_vec3 at = skl_mix3(from, to, (float)step / 100);
            assert_true(at.y > hills(at.x / 10, at.z / 10) - 2 * blur);
        }
    }
    assert_in_range(hits, 500, 1800);
    skirl_world_destroy(world);
}

static void a_mesh_gives_the_ground_that_is_seen_from_above(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_height_field_desc desc = skirl_height_field_defaults();
    desc.mesh = ring_mesh(0.7F, 0.3F);
    desc.columns = 129;
    desc.rows = 100;
    skirl_surface surface;
    assert_ok(world, skirl_height_field_create(world, &desc, &surface));
    place_surface(world, surface, (skirl_vec3){0, 2, 0}, ones);
    const skl_collider_table *table = table_of(world);
    uint64_t seed = 5;
    for (int i = 0; i < 2000; i++) {
        skirl_vec3 at = draw_vec3(&seed, -0.99F, 0.99F);
        float off = fabsf(hypotf(at.x, at.z) - 0.7F);
        skirl_vec3 normal;
        float height = ground_at(table, at.x, at.z, &normal) - 2;
        if (fabsf(off - 0.3F) > 0.05F) {
            assert_near(height, off < 0.3F ? sqrtf(0.09F - off * off) : -0.3F, 0.004);
        }
    }
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_are_those_of_the_exact_shapes),
        cmocka_unit_test(overlaps_winding_and_fins_do_not_confuse_the_inside),
        cmocka_unit_test(a_hollow_mesh_is_a_shell_of_its_thickness),
        cmocka_unit_test(sweeps_meet_a_baked_ring_where_they_meet_a_torus),
        cmocka_unit_test(a_slope_is_exact_out_to_its_edges_and_has_sides),
        cmocka_unit_test(hills_stop_every_path_that_dips_into_them),
        cmocka_unit_test(a_mesh_gives_the_ground_that_is_seen_from_above),
    };
    return TEST_RUN(tests);
}
