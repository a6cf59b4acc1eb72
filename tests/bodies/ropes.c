/* Ropes and chains against theory. */
#include "bodies/rig.h"

static skirl_rope_desc undamped_rope(skirl_vec3 end) {
    skirl_rope_desc desc = skirl_rope_defaults();
    desc.end = end;
    desc.damping = desc.wind_response = 0;
    return desc;
}

static skirl_body hang_ball(skirl_world *world, skirl_rope_desc *rope, float mass) {
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.shape = SKIRL_PRIMITIVE_SPHERE;
    desc.scale = (skirl_vec3){0.1F, 0.1F, 0.1F};
    desc.position = rope->end;
    desc.mass = mass;
    skirl_body ball;
    assert_ok(world, skirl_rigid_create(world, &desc, &ball));
    const skirl_pin pins[] = {{0}, {rope->segments, .body = ball}};
    rope->pins = pins;
    rope->pin_count = 2;
    rig_rope(world, rope);
    rope->pins = NULL;
    return ball;
}

/* From the times at which it crosses the middle, in so many half swings. */
static double period_of(skirl_world *world, skirl_body body, uint32_t halves) {
    const uint32_t stride = 3;
    double crossings[2] = {0};
    double last = 1;
    uint32_t found = 0;
    for (uint32_t tick = stride; found <= halves && tick < 600; tick += stride) {
        test_ticks(world, stride);
        double now = rig_look(world, body)->centre.x;
        if (now * last < 0) {
            crossings[found++ > 0] = (tick - stride * now / (now - last)) * TEST_TICK;
        }
        last = now;
    }
    return 2 * (crossings[1] - crossings[0]) / halves;
}

static void a_pendulum_has_its_period(void **state) {
    const float swing = 0.3F;
    skirl_world *world = rig_world(state, 0);
    skirl_rope_desc rope = undamped_rope((skirl_vec3){sinf(swing), -cosf(swing), 0});
    rope.segments = 8;
    rope.mass = 0.05F;
    skirl_body bob = hang_ball(world, &rope, 20);
    double period = 2 * SKL_PI * sqrt(1 / RIG_GRAVITY) * (1 + swing * swing / 16);
    double found = period_of(world, bob, 1);
    assert_near(found, period, 0.02 * period);
    skirl_world_destroy(world);
}

/* Bernoulli's hanging chain: ω = 2.405 √(g / L) / 2. */
static void a_bare_chain_swings_at_its_first_mode(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_rope_desc rope = undamped_rope((skirl_vec3){sinf(0.1F), -cosf(0.1F), 0});
    rope.is_chain = true;
    rope.segments = 10;
    rope.pins = &(skirl_pin){0};
    rope.pin_count = 1;
    double period = 4 * SKL_PI / 2.405 * sqrt(1 / RIG_GRAVITY);
    double found = period_of(world, rig_rope(world, &rope), 4);
    assert_near(found, period, 0.02 * period);
    skirl_world_destroy(world);
}

/* It starts straight, and one end is brought in, so that the solver finds the curve. */
static void hangs_as_a_catenary(void **state) {
    const double half_span = 1;
    const double parameter = 0.8;
    float length = (float)(2 * parameter * sinh(half_span / parameter));
    skirl_world *world = rig_world(state, 0);
    skirl_collider hand = rig_ball(world, (skirl_vec3){length, 1, 0}, 0.01F);
    skirl_rope_desc desc = undamped_rope((skirl_vec3){length, 0, 0});
    desc.segments = test_is_long() ? 100 : 16;
    desc.damping = 0.15F;
    desc.pins = (const skirl_pin[]){{0}, {desc.segments, hand}};
    desc.pin_count = 2;
    skirl_body rope = rig_rope(world, &desc);
    assert_ok(world, skirl_collider_move(world, hand, (skirl_vec3){2, 1, 0}, TEST_NO_TURN));
    assert_ok(world, skirl_world_step_ticks(world, 30, 1));
    test_ticks(world, 90);
    const rig_shot *shot = rig_look(world, rope);
    double sag = parameter * (cosh(half_span / parameter) - 1);
    for (uint32_t i = 0; i < shot->count; i++) {
        double height = parameter * (cosh((shot->at[i].x - half_span) / parameter) - 1) - sag;
        assert_near(shot->at[i].y, height, 0.02 * sag);
    }
    skirl_world_destroy(world);
}

static void a_slack_rope_starts_at_rest(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_rope_desc desc = undamped_rope((skirl_vec3){2, 0.7F, 1});
    desc.length = 4;
    desc.is_chain = true;
    desc.pins = (const skirl_pin[]){{0}, {desc.segments}};
    desc.pin_count = 2;
    skirl_body rope = rig_rope(world, &desc);
    test_ticks(world, 1);
    float low = rig_look(world, rope)->low.y;
    test_ticks(world, 15);
    assert_true(low < -1);
    assert_near(rig_look(world, rope)->low.y, low, 0.03);
    skirl_world_destroy(world);
}

static void hardly_stretches_under_a_thousand_times_its_weight(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_rope_desc rope = undamped_rope((skirl_vec3){2, 0, 0});
    rope.segments = 12;
    rope.mass = 0.5F;
    skirl_body load = hang_ball(world, &rope, 500);
    float lowest = 0;
    for (int i = 0; i < 12; i++) {
        test_ticks(world, 5);
        skirl_vec3 centre = rig_look(world, load)->centre;
        assert_true(skl_length(centre) < 2 * 1.005);
        lowest = fminf(lowest, centre.y);
    }
    assert_true(lowest < -1.95);
    skirl_world_destroy(world);
}

/* A load that is let go on a taut rope pulls with up to twice its weight. */
static void snaps_under_more_than_it_bears(void **state) {
    for (int is_weak = 0; is_weak < 2; is_weak++) {
        skirl_world *world = rig_world(state, 0);
        skirl_rope_desc rope = undamped_rope((skirl_vec3){0, -1, 0});
        rope.segments = 8;
        rope.break_force = (float)(50 * RIG_GRAVITY * (is_weak ? 0.9 : 2.3));
        skirl_body load = hang_ball(world, &rope, 50);
        test_ticks(world, 40);
        float height = rig_look(world, load)->centre.y;
        assert_true(is_weak ? height < -2 : height > -1.03);
        skirl_world_destroy(world);
    }
}

static void its_load_falls_when_it_is_destroyed(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_rigid_desc crate = skirl_rigid_defaults();
    crate.position.y = -1.5F;
    skirl_body load;
    assert_ok(world, skirl_rigid_create(world, &crate, &load));
    skirl_rope_desc desc = skirl_rope_defaults();
    desc.segments = 6;
    desc.pins = (const skirl_pin[]){{0}, {6, .body = load}};
    desc.pin_count = 2;
    skirl_body rope = rig_rope(world, &desc);
    test_ticks(world, 60);
    assert_near(rig_look(world, load)->centre.y, -1.5, 0.005);
    assert_ok(world, skirl_body_destroy(world, rope));
    test_ticks(world, 30);
    assert_true(rig_look(world, load)->centre.y < -2.6);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_pendulum_has_its_period),
        TEST_SLOW_ON_GPU(a_bare_chain_swings_at_its_first_mode),
        TEST_ON_BOTH(hangs_as_a_catenary),
        TEST_ON_BOTH(a_slack_rope_starts_at_rest),
        TEST_SLOW_ON_GPU(hardly_stretches_under_a_thousand_times_its_weight),
        TEST_ON_BOTH(snaps_under_more_than_it_bears),
        TEST_SLOW_ON_GPU(its_load_falls_when_it_is_destroyed),
    };
    return TEST_RUN(tests);
}
