/* How crowds walk and flocks fly. */
#include "crowds/fixture.h"

#define RADIUS 0.25F /* The default. */
#define SPEED 1.5F
#define PACE_SPREAD 0.12 /* Each party likes a speed so near the crowd's. */
#define GLANCE 10U       /* Ticks between looks. */

static skirl_crowd_desc walkers(uint32_t count, float from_x, float width, float to_x) {
    skirl_crowd_desc desc = skirl_crowd_defaults();
    desc.agent_count = count;
    desc.position.x = from_x;
    desc.scale = (skirl_vec3){width, 0, width};
    desc.has_goal = true;
    desc.goal.x = to_x;
    return desc;
}

static skirl_crowd_desc flock(uint32_t count, float width) {
    skirl_crowd_desc desc = skirl_crowd_defaults();
    desc.mode = SKIRL_CROWD_FLOCK;
    desc.agent_count = count;
    desc.scale = (skirl_vec3){width, width, width};
    desc.speed = 4;
    desc.agent_radius = 0.1F;
    return desc;
}

static skirl_world *world_with_floor(void **state) {
    skirl_world *world = test_world(test_backend(state));
    add_floor(world);
    return world;
}

typedef struct block {
    skirl_vec3 centre, size;
} block;

static float gap_to(block box, skirl_vec3 place) {
    skirl_vec3 from = skl_sub(place, box.centre);
    return skl_length((skirl_vec3){skl_max(fabsf(from.x) - box.size.x / 2, 0),
                                   skl_max(fabsf(from.y) - box.size.y / 2, 0),
                                   skl_max(fabsf(from.z) - box.size.z / 2, 0)});
}

/* The nearest that agents came to each other, and to any of the blocks. */
typedef struct closest {
    float agents, blocks;
} closest;

static closest watch(skirl_world *world, uint32_t seconds, const block *blocks, uint32_t count) {
    closest seen = {INFINITY, INFINITY};
    for (uint32_t tick = 0; tick < 60 * seconds; tick += GLANCE) {
        test_ticks(world, GLANCE);
        test_particles all = look(world);
        seen.agents = skl_min(seen.agents, least_distance(all));
        for (uint32_t i = 0; i < all.count * count; i++) {
            seen.blocks =
                skl_min(seen.blocks, gap_to(blocks[i % count], place_of(all.at + i / count)));
        }
    }
    print_message("agents came within %.3f m of each other, and %.3f m of an obstacle\n",
                  seen.agents, seen.blocks);
    return seen;
}

static void a_walker_keeps_its_speed_and_stops_at_its_goal(void **state) {
    skirl_world *world = world_with_floor(state);
    skirl_crowd_desc desc = walkers(1, 0, 0, 5);
    skirl_body crowd = add_crowd(world, &desc);
    test_ticks(world, 90);
    assert_near(summary_of(world, crowd).rms_speed, SPEED, PACE_SPREAD * SPEED);
    test_ticks(world, 300);
    skirl_summary end = summary_of(world, crowd);
    assert_near(skl_length(skl_sub(centre_of(end), (skirl_vec3){5, RADIUS, 0})), 0, RADIUS / 2);
    assert_near(end.rms_speed, 0, 0.01);

    assert_ok(world, skirl_crowd_set_goal(world, crowd, &(skirl_vec3){5, 0, 50}));
    test_ticks(world, 90);
    assert_near(look(world).at->velocity.z, SPEED, PACE_SPREAD * SPEED);
    skirl_world_destroy(world);
}

static void a_loose_crowd_has_the_set_speed_at_any_tick_rate(void **state) {
    for (uint32_t rate = 20; rate <= 120; rate += 100) {
        skirl_world_desc world_desc = test_world_desc(test_backend(state));
        world_desc.tick_rate = (float)rate;
        skirl_world *world = test_world_from(&world_desc);
        skirl_crowd_desc desc = walkers(300, 0, 60, 1.0e4F);
        skirl_body crowd = add_crowd(world, &desc);
        test_ticks(world, 3 * rate / 2);
        double start = summary_of(world, crowd).centre[0];
        test_ticks(world, rate / 2);
        assert_near(2 * (summary_of(world, crowd).centre[0] - start), SPEED, 0.03 * SPEED);
        skirl_world_destroy(world);
    }
}

/* Discs cannot fill more than 0.91 of the ground, and a throng of people has 2 or more a m². */
static void a_throng_gathers_without_overlap_and_stands_still(void **state) {
    skirl_world *world = world_with_floor(state);
    uint32_t count = test_is_long() ? 400 : 60;
    float width = 1.2F * sqrtf((float)count);
    skirl_crowd_desc desc = walkers(count, -width, width, 0);
    skirl_body crowd = add_crowd(world, &desc);
    assert_true(watch(world, test_is_long() ? 30 : 10, NULL, 0).agents >= 1.98F * RADIUS);
    test_ticks(world, 60 * (test_is_long() ? 240 : 120)); /* Latecomers shuffle round its edge. */
    skirl_summary end = summary_of(world, crowd);
    double across = (end.max[0] - end.min[0] + end.max[2] - end.min[2]) / 2;
    print_message("%.2f a square metre, at %.4f m/s\n", count / (0.785 * across * across),
                  end.rms_speed);
    /* Latecomers do not push, so it gathers on the near side of a goal that it covers. */
    assert_true(end.max[0] > 0);
    assert_near(end.centre[0], -across / 4, across / 4);
    assert_true(count / (0.785 * across * across) > 1.5);
    assert_near(end.rms_speed, 0, 0.02 * SPEED);
    skirl_world_destroy(world);
}

static void two_crowds_pass_through_each_other(void **state) {
    skirl_world *world = world_with_floor(state);
    skirl_crowd_desc desc = walkers(30, -4, 6, 1000);
    skirl_body eastward = add_crowd(world, &desc);
    desc = walkers(30, 4, 6, -1000);
    skirl_body westward = add_crowd(world, &desc);
    assert_true(watch(world, 10, NULL, 0).agents >= 1.98F * RADIUS);
    assert_true(summary_of(world, eastward).min[0] > summary_of(world, westward).max[0]);
    skirl_world_destroy(world);
}

static void walkers_find_their_way_out_of_a_dead_end(void **state) {
    static const block walls[] = {
        {{0, 1, 0}, {0.2F, 2, 4}}, {{-1, 1, 2}, {2, 2, 0.2F}}, {{-1, 1, -2}, {2, 2, 0.2F}}};
    skirl_world *world = world_with_floor(state);
    for (uint32_t i = 0; i < 3; i++) {
        test_box(world, walls[i].centre, walls[i].size);
    }
    skirl_crowd_desc desc = walkers(12, -3, 3, 8);
    skirl_body crowd = add_crowd(world, &desc);
    closest seen = watch(world, 16, walls, 3);
    assert_true(seen.agents >= 1.9F * RADIUS);
    assert_true(seen.blocks >= 0.98F * RADIUS);
    assert_true(summary_of(world, crowd).min[0] > 0);
    skirl_world_destroy(world);
}

/* The rubble is rigid pieces, whose own particles are left out of the looks. */
static void walkers_part_round_rubble(void **state) {
    static const block rubble[] = {{{0, 0.5F, 0}, {1, 1, 1.5F}},
                                   {{0.3F, 0.4F, 1.4F}, {0.8F, 0.8F, 0.8F}}};
    skirl_world *world = world_with_floor(state);
    for (uint32_t i = 0; i < 2; i++) {
        skirl_rigid_desc piece = skirl_rigid_defaults();
        piece.position = rubble[i].centre;
        piece.scale = rubble[i].size;
        assert_ok(world, skirl_rigid_create(world, &piece, NULL));
    }
    skirl_crowd_desc desc = walkers(12, -2.5F, 3, 1000);
    skirl_body crowd = add_crowd(world, &desc);
    float nearest = INFINITY;
    for (uint32_t tick = 0; tick < 510; tick += GLANCE) {
        test_ticks(world, GLANCE);
        test_particles all = look(world);
        for (const skirl_particle *at = all.at + all.count - 12; at < all.at + all.count; at++) {
            nearest = skl_min(nearest, gap_to(rubble[0], place_of(at)));
            nearest = skl_min(nearest, gap_to(rubble[1], place_of(at)));
        }
    }
    assert_near(nearest, 1.5 * RADIUS, 0.55 * RADIUS);
    assert_true(summary_of(world, crowd).min[0] > 0.7);
    skirl_world_destroy(world);
}

static float hill_height(float x) {
    return 0.6F + 0.6F * cosf(x * 0.628319F);
}

static void walkers_follow_a_height_field(void **state) {
    enum { COLUMNS = 81, LENGTH = 20 };
    float heights[2 * COLUMNS];
    for (uint32_t i = 0; i < 2 * COLUMNS; i++) {
        heights[i] = hill_height(LENGTH * ((float)(i % COLUMNS) / (COLUMNS - 1) - 0.5F));
    }
    skirl_world *world = test_world(test_backend(state));
    skirl_height_field_desc field = skirl_height_field_defaults();
    field.columns = COLUMNS;
    field.rows = 2;
    field.heights = heights;
    skirl_collider_desc ground = skirl_collider_defaults();
    ground.scale = (skirl_vec3){LENGTH, 1, LENGTH};
    assert_ok(world, skirl_height_field_create(world, &field, &ground.surface));
    assert_ok(world, skirl_collider_create(world, &ground, &(skirl_collider){0}));
    skirl_crowd_desc desc = walkers(9, -4, 3, 1000);
    desc.position.y = 2;
    skirl_body crowd = add_crowd(world, &desc);
    for (uint32_t tick = 0; tick < 300; tick += GLANCE) {
        test_ticks(world, GLANCE);
        test_particles all = look(world);
        for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
            assert_near(at->position[1] - RADIUS, hill_height((float)at->position[0]), 0.02);
        }
    }
    assert_true(summary_of(world, crowd).min[0] > 0);
    skirl_world_destroy(world);
}

static void walkers_start_on_whatever_ground_there_is(void **state) {
    skirl_world *world = test_world(test_backend(state));
    test_box(world, (skirl_vec3){0, -0.1F, 0}, (skirl_vec3){8, 0.2F, 8});
    test_box(world, (skirl_vec3){8, 1.4F, 0}, (skirl_vec3){8, 0.2F, 8});
    test_box(world, (skirl_vec3){0, 1, 2}, (skirl_vec3){2, 2, 2});
    skirl_crowd_desc desc = walkers(100, 0, 16, 0);
    skirl_body crowd = add_crowd(world, &desc);
    assert_true(summary_of(world, crowd).max[0] > 4);
    test_particles all = look(world);
    for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
        assert_near(at->position[1] - RADIUS, at->position[0] > 4 ? 1.5 : 0, 0.01);
        assert_near(at->position[2], 0, 4);
    }
    skirl_world_destroy(world);
}

static void a_moving_wall_pushes_walkers_before_it(void **state) {
    skirl_world *world = world_with_floor(state);
    skirl_collider wall = test_box(world, (skirl_vec3){-2, 1, 0}, (skirl_vec3){0.2F, 2, 40});
    skirl_crowd_desc desc = walkers(9, 0, 3, 0);
    desc.goal_weight = 0;
    skirl_body crowd = add_crowd(world, &desc);
    for (uint32_t tick = 1; tick <= 120; tick++) {
        skirl_vec3 position = {(float)tick / 30 - 2, 1, 0};
        assert_ok(world, skirl_collider_move(world, wall, position, TEST_NO_TURN));
        test_ticks(world, 1);
    }
    assert_true(summary_of(world, crowd).min[0] >= 2.1 + 0.98 * RADIUS);
    skirl_world_destroy(world);
}

static void agents_that_start_at_one_place_part_gently(void **state) {
    static const skirl_vec3 positions[20] = {{0}};
    skirl_world *world = test_world(test_backend(state));
    skirl_crowd_desc desc = walkers(20, 0, 0, 0);
    desc.positions = positions;
    desc.goal_weight = 0;
    skirl_body crowd = add_crowd(world, &desc);
    for (uint32_t tick = 0; tick < 180; tick += GLANCE) {
        test_ticks(world, GLANCE);
        assert_true(summary_of(world, crowd).rms_speed < 2 * SPEED);
    }
    assert_true(least_distance(look(world)) >= 2 * RADIUS);
    skirl_world_destroy(world);
}

/* Of a flock that is left to its three rules. */
typedef struct formation {
    float order;      /* Vicsek's: the length of the mean heading. */
    float neighbours; /* Within the avoidance radius, on average. */
    float spacing;    /* To the nearest, likewise. */
} formation;

static formation form_up(void **state, float separation, float alignment, float cohesion) {
    skirl_world *world = test_world(test_backend(state));
    skirl_crowd_desc desc = flock(100, 3);
    desc.goal_weight = 0;
    desc.separation_weight = separation;
    desc.alignment_weight = alignment;
    desc.cohesion_weight = cohesion;
    add_crowd(world, &desc);
    test_ticks(world, 120);
    test_particles all = look(world);
    skirl_vec3 heading = {0, 0, 0};
    formation found = {0};
    for (const skirl_particle *a = all.at; a < all.at + all.count; a++) {
        float nearest = INFINITY;
        for (const skirl_particle *b = all.at; b < all.at + all.count; b++) {
            float distance = a == b ? INFINITY : skl_length(skl_sub(place_of(a), place_of(b)));
            found.neighbours += (float)(distance < desc.avoidance_radius) / (float)all.count;
            nearest = skl_min(nearest, distance);
        }
        found.spacing += nearest / (float)all.count;
        heading = skl_add_scaled(heading, a->velocity, 1 / skl_length(a->velocity));
    }
    found.order = skl_length(heading) / (float)all.count;
    print_message("order %.3f, %.1f neighbours, %.2f m apart\n", found.order, found.neighbours,
                  found.spacing);
    skirl_world_destroy(world);
    return found;
}

static void each_of_a_flock_s_rules_does_its_part(void **state) {
    formation free = form_up(state, 0, 0, 0);
    formation aligned = form_up(state, 0, 2, 0);
    formation cohering = form_up(state, 0, 2, 2);
    formation spaced = form_up(state, 3, 2, 2);
    assert_true(1 - aligned.order < (1 - free.order) / 4);
    assert_true(cohering.neighbours > 1.5F * aligned.neighbours);
    assert_true(spaced.spacing > 1.5F * cohering.spacing);
}

static void a_flock_wheels_about_its_goal_and_misses_a_tower(void **state) {
    static const block tower = {{6, 0, 0}, {2, 60, 2}};
    skirl_world *world = test_world(test_backend(state));
    test_box(world, tower.centre, tower.size);
    skirl_crowd_desc desc = flock(60, 3);
    desc.has_goal = true;
    desc.goal = (skirl_vec3){14, 0, 0};
    skirl_body birds = add_crowd(world, &desc);
    closest seen = watch(world, 4, &tower, 1);
    assert_true(seen.agents >= 1.8F * desc.agent_radius);
    assert_true(seen.blocks >= 0.98F * desc.agent_radius);

    /* It overshoots by a second's flight, and turns in a circle of about that radius. */
    for (int second = 0; second < 5; second++) {
        test_ticks(world, 60);
        skirl_summary now = summary_of(world, birds);
        assert_near(now.rms_speed, desc.speed, 0.15 * desc.speed);
        assert_near(skl_length(skl_sub(centre_of(now), desc.goal)), 0, 3 * desc.speed);
    }
    skirl_world_destroy(world);
}

static void fill_with_walkers_and_birds(skirl_world *world) {
    add_floor(world);
    test_box(world, (skirl_vec3){0, 1, 0}, (skirl_vec3){3, 2, 3});
    skirl_crowd_desc desc = walkers(1000, 0, 24, 0);
    desc.has_goal = false;
    add_crowd(world, &desc);
    desc = flock(500, 5);
    desc.position.y = 3;
    add_crowd(world, &desc);
}

static void crowds_repeat_to_the_bit(void **state) {
    assert_repeats(test_backend(state), fill_with_walkers_and_birds, 10);
}

static void the_back_ends_agree(void **state) {
    (void)state;
    assert_back_ends_agree(fill_with_walkers_and_birds, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_walker_keeps_its_speed_and_stops_at_its_goal),
        TEST_SLOW_ON_GPU(a_loose_crowd_has_the_set_speed_at_any_tick_rate),
        TEST_SLOW_ON_GPU(a_throng_gathers_without_overlap_and_stands_still),
        TEST_ON_BOTH(two_crowds_pass_through_each_other),
        TEST_SLOW_ON_GPU(walkers_find_their_way_out_of_a_dead_end),
        TEST_SLOW_ON_GPU(walkers_part_round_rubble),
        TEST_ON_BOTH(walkers_follow_a_height_field),
        TEST_ON_CPU(walkers_start_on_whatever_ground_there_is),
        TEST_ON_BOTH(a_moving_wall_pushes_walkers_before_it),
        TEST_SLOW_ON_GPU(agents_that_start_at_one_place_part_gently),
        TEST_SLOW_ON_GPU(each_of_a_flock_s_rules_does_its_part),
        TEST_ON_BOTH(a_flock_wheels_about_its_goal_and_misses_a_tower),
        TEST_ON_BOTH(crowds_repeat_to_the_bit),
        TEST_ON_GPU(the_back_ends_agree),
    };
    return TEST_RUN(tests);
}
