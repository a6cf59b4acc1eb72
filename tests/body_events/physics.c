/* The events of real bodies, against theory. */
#include "fixture.h"

#include "skirl/flexible.h"
#include "skirl/rigid.h"

#define GRAVITY 9.81

static void a_bounce_has_the_impulse_of_its_restitution(void **state) {
    const double mass = 2, drop = 0.8, restitution = 0.5;
    skirl_world *world = test_world(test_backend(state));
    skirl_collider ground = add_ground(world, 0.5F);
    skirl_rigid_desc desc = ball_at((skirl_vec3){1, (float)drop + BALL_RADIUS, 2});
    desc.mass = (float)mass;
    desc.material = (skirl_material){.restitution = (float)restitution, .id = 7};
    skirl_body ball = add_rigid(world, desc);
    test_ticks(world, 56);

    const event_list *events = take_events(world);
    assert_int_equal(events->count, 2);
    double speed = sqrt(2 * GRAVITY * drop);
    double time = speed / GRAVITY;
    for (uint32_t i = 0; i < events->count; i++) {
        const skirl_event *event = &events->at[i];
        assert_int_equal(event->type, SKIRL_EVENT_BODY_IMPACT);
        assert_int_equal(event->body.id, ball.id);
        assert_int_equal(event->collider.id, ground.id);
        assert_int_equal(event->material, 7);
        assert_int_equal(event->other_material, GROUND_MATERIAL);
        assert_near(event->impulse, mass * (1 + restitution) * speed, 0.05 * mass * speed);
        assert_near((double)event->tick, time / TEST_TICK + 0.5, 1.5);
        assert_vec3(event->velocity, 0, -speed, 0, 0.05 * speed);
        assert_vec3(event->normal, 0, 1, 0, 1.0e-3);
        assert_vec3(event->position, 1, 0, 2, 0.05);
        speed *= restitution;
        time += 2 * speed / GRAVITY;
    }
    skirl_world_destroy(world);
}

static void two_bodies_meet_in_one_event_with_their_reduced_mass(void **state) {
    skirl_world *world = test_world(test_backend(state));
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, 0, 0}));
    skirl_body balls[2];
    for (uint32_t i = 0; i < 2; i++) {
        skirl_rigid_desc desc = ball_at((skirl_vec3){(float)i, 0, 0});
        desc.velocity.x = i ? -1 : 3;
        desc.mass = i ? 6 : 2;
        desc.material = (skirl_material){.restitution = 0.4F, .id = 20 + i};
        balls[i] = add_rigid(world, desc);
    }
    test_ticks(world, 20);
    const event_list *events = take_events(world);
    assert_int_equal(events->count, 1);
    skirl_event event = events->at[0];
    uint32_t own = event.body.id == balls[1].id;
    assert_int_equal(event.body.id, balls[own].id);
    assert_int_equal(event.other_body.id, balls[!own].id);
    assert_int_equal(event.material, 20 + own);
    assert_int_equal(event.other_material, 20 + !own);
    assert_near(event.impulse, 1.4 * 4 * (2.0 * 6 / 8), 0.2);
    assert_vec3(event.normal, own ? 1 : -1, 0, 0, 1.0e-3);
    assert_vec3(event.velocity, own ? -4 : 4, 0, 0, 0.1);
    skirl_world_destroy(world);
}

static void the_friction_of_a_slide_adds_up_to_its_momentum(void **state) {
    const float mass = 3, speed = 2.5F, friction = 0.4F;
    skirl_world *world = test_world(test_backend(state));
    add_ground(world, friction);
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.scale = (skirl_vec3){0.6F, 0.2F, 0.6F};
    desc.position.y = 0.1F;
    desc.velocity.x = speed;
    desc.mass = mass;
    desc.material = (skirl_material){.friction = friction};
    add_rigid(world, desc);
    test_ticks(world, 50);
    const event_list *events = take_events(world);
    double sum = 0;
    for (uint32_t i = 0; i < events->count; i++) {
        assert_int_equal(events->at[i].type, SKIRL_EVENT_SLIDE);
        assert_true(events->at[i].velocity.x > 0);
        sum += events->at[i].impulse;
    }
    double each = friction * mass * GRAVITY * TEST_TICK;
    assert_near(events->at[events->count / 2].impulse, each, 0.05 * each);
    assert_near(sum, mass * speed, 0.1 * mass * speed);
    test_ticks(world, 20);
    assert_int_equal(take_events(world)->count, 0);
    skirl_world_destroy(world);
}

static void a_sheet_lands_with_its_momentum(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_collider ground = add_ground(world, 0.5F);
    skirl_cloth_desc desc = skirl_cloth_defaults();
    desc.columns = desc.rows = 6;
    desc.thickness = 0.02F;
    desc.position.y = 0.5F;
    desc.mass = 2;
    desc.wind_response = 0;
    desc.material.id = 5;
    skirl_body sheet;
    assert_ok(world, skirl_cloth_create(world, &desc, &sheet));
    test_ticks(world, 40);
    const event_list *events = take_events(world);
    assert_int_equal(events->count, 1);
    double momentum = desc.mass * sqrt(2 * GRAVITY * 0.49);
    assert_int_equal(events->at[0].type, SKIRL_EVENT_BODY_IMPACT);
    assert_int_equal(events->at[0].body.id, sheet.id);
    assert_int_equal(events->at[0].collider.id, ground.id);
    assert_int_equal(events->at[0].material, 5);
    assert_int_equal(events->at[0].other_material, GROUND_MATERIAL);
    assert_near(events->at[0].impulse, momentum, 0.1 * momentum);
    skirl_world_destroy(world);
}

/* Each hangs under its own weight. */
static void only_the_rope_that_is_too_weak_snaps(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_body ropes[2];
    for (int i = 0; i < 2; i++) {
        skirl_rope_desc desc = skirl_rope_defaults();
        desc.start.x = desc.end.x = (float)i;
        desc.segments = 8;
        desc.mass = 10;
        desc.break_force = i ? 50 : 400;
        desc.pins = &(skirl_pin){0};
        desc.pin_count = 1;
        assert_ok(world, skirl_rope_create(world, &desc, &ropes[i]));
    }
    test_ticks(world, 20);
    const event_list *events = take_events(world);
    assert_int_equal(events->count, 1);
    assert_int_equal(events->at[0].type, SKIRL_EVENT_TEAR);
    assert_int_equal(events->at[0].body.id, ropes[1].id);
    assert_vec3(events->at[0].position, 1, -0.25, 0, 0.3);
    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.tear_events, 1);
    assert_true(stats.tears > 0);
    skirl_world_destroy(world);
}

static void only_a_blow_past_its_threshold_breaks_a_body(void **state) {
    skirl_world *world = test_world(test_backend(state));
    add_ground(world, 0.5F);
    skirl_body balls[2];
    for (int i = 0; i < 2; i++) {
        skirl_rigid_desc desc = ball_at((skirl_vec3){3.0F * (float)i, BALL_RADIUS + 0.05F, 0});
        desc.velocity.y = -5;
        desc.mass = 2;
        desc.material.restitution = 0;
        desc.fragment_count = 4;
        desc.break_impulse = i ? 8 : 12;
        balls[i] = add_rigid(world, desc);
    }
    test_ticks(world, 10);
    const event_list *events = take_events(world);
    assert_int_equal(count_events(events, SKIRL_EVENT_BREAK), 1);
    skirl_event event = first_event(events, SKIRL_EVENT_BREAK);
    assert_int_equal(event.body.id, balls[1].id);
    assert_near(event.impulse, 9.25, 1.25);
    assert_vec3(event.position, 3, 0, 0, 1.5 * BALL_RADIUS);
    assert_int_equal(test_stats(world).break_events, 1);
    skirl_world_destroy(world);
}

static skirl_summary dust_of_a_wall(skirl_backend backend, float dust) {
    skirl_world *world = test_world(backend);
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.position = (skirl_vec3){100, 1, 0};
    desc.scale = (skirl_vec3){8, 2, 0.2F};
    desc.is_anchored = true;
    desc.fragment_count = 16;
    desc.dust = dust;
    skirl_body wall = add_rigid(world, desc);
    test_ticks(world, 1);
    assert_int_equal(test_stats(world).spawned, 0);
    assert_ok(world, skirl_rigid_break(world, wall));
    test_ticks(world, 1);
    skirl_effect effect;
    assert_ok(world, skirl_effect_find(world, "dust", &effect));
    skirl_summary summary = summary_of(world, effect);
    skirl_world_destroy(world);
    return summary;
}

static void a_break_raises_dust_in_the_shape_of_the_body(void **state) {
    skirl_summary usual = dust_of_a_wall(test_backend(state), 1);
    assert_true(usual.count > 100);
    assert_near(usual.centre[0], 100, 1);
    assert_near(usual.max[0] - usual.min[0], 8, 1.5);
    assert_true(usual.max[2] - usual.min[2] < 2);
    assert_int_equal(dust_of_a_wall(test_backend(state), 2).count, 2 * usual.count);
    assert_int_equal(dust_of_a_wall(test_backend(state), 0).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_bounce_has_the_impulse_of_its_restitution),
        TEST_ON_BOTH(two_bodies_meet_in_one_event_with_their_reduced_mass),
        TEST_ON_BOTH(the_friction_of_a_slide_adds_up_to_its_momentum),
        TEST_ON_BOTH(a_sheet_lands_with_its_momentum),
        TEST_ON_BOTH(only_the_rope_that_is_too_weak_snaps),
        TEST_ON_BOTH(only_a_blow_past_its_threshold_breaks_a_body),
        TEST_ON_BOTH(a_break_raises_dust_in_the_shape_of_the_body),
    };
    return TEST_RUN(tests);
}
