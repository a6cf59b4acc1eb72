/* Bodies and their events in a whole world: its clock, its space, its hash and its device. */
#include "fixture.h"

#include "skirl/flexible.h"

#include <string.h>

#define TICKS 30
#define MOST_EVENTS 256

/* From metres with Y up to the host's space. */
static skirl_vec3 in_space(const skirl_world_desc *desc, skirl_vec3 v) {
    float units = desc->units_per_metre;
    bool has_z_up = desc->up_axis == SKIRL_UP_Z;
    float third = v.z * units * (has_z_up != desc->left_handed ? -1.0F : 1.0F);
    return has_z_up ? (skirl_vec3){v.x * units, third, v.y * units}
                    : (skirl_vec3){v.x * units, v.y * units, third};
}

/* A ball that bounces, a box that breaks and a rope that snaps, and sparks wherever anything lands.
 */
static skirl_world *busy_world(const skirl_world_desc *desc) {
    skirl_world *world = test_world_from(desc);
    add_ground(world, 0.5F);
    skirl_rigid_desc rigid = ball_at((skirl_vec3){-2, 0.5F, 0});
    rigid.velocity.x = 1;
    add_rigid(world, rigid);
    rigid.shape = SKIRL_PRIMITIVE_BOX;
    rigid.position.x = 2;
    rigid.spin.z = 1;
    rigid.fragment_count = 3;
    rigid.break_impulse = 0.5F;
    rigid.dust = 0.25F;
    add_rigid(world, rigid);
    skirl_rope_desc rope = skirl_rope_defaults();
    rope.start = (skirl_vec3){0, 1.5F, 0};
    rope.end = (skirl_vec3){0, 0.5F, 0};
    rope.segments = 4;
    rope.break_force = 5;
    rope.pins = &(skirl_pin){0};
    rope.pin_count = 1;
    assert_ok(world, skirl_rope_create(world, &rope, NULL));
    skirl_particles_desc sparks = test_burst(3);
    sparks.velocity.speed = (skirl_range){1, 2};
    add_reaction(world, reaction_to(SKIRL_EVENT_BODY_IMPACT, test_define(world, &sparks)));
    return world;
}

/* Handles differ from world to world. */
typedef struct history {
    struct happening {
        uint32_t type, tick, piece;
        float impulse;
        skirl_vec3 position, velocity, normal;
    } at[MOST_EVENTS];
    uint32_t count;
    uint64_t hash;
} history;

static void read_events(skirl_world *world, history *read) {
    for (skirl_event event = {.size = sizeof event}; skirl_world_next_event(world, &event);) {
        assert_true(read->count < MOST_EVENTS);
        read->at[read->count++] =
            (struct happening){event.type,     (uint32_t)event.tick, event.piece, event.impulse,
                               event.position, event.velocity,       event.normal};
    }
}

static void end_history(skirl_world *world, history *read) {
    read->hash = test_hash(world);
    read_events(world, read);
    skirl_world_destroy(world);
}

static history at_frame_rate(const skirl_world_desc *desc, int rate) {
    skirl_world *world = busy_world(desc);
    history read = {0};
    for (int frame = 0; frame < rate * TICKS / 60; frame++) {
        assert_ok(world, skirl_world_step(world, 1.0 / rate));
        read_events(world, &read);
    }
    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.ticks, TICKS);
    assert_true(stats.body_impact_events > 1 && stats.tear_events > 0 && stats.break_events == 1);
    end_history(world, &read);
    assert_int_equal(read.count, stats.body_impact_events + stats.slide_events + stats.tear_events +
                                     stats.break_events);
    return read;
}

static void events_and_state_are_the_same_at_any_frame_rate(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    history slow = at_frame_rate(&desc, 10);
    for (int rate = test_is_long() ? 30 : 144; rate <= 144; rate += 38) {
        desc.threads = 3;
        history other = at_frame_rate(&desc, rate);
        assert_int_equal(other.count, slow.count);
        assert_memory_equal(other.at, slow.at, sizeof slow.at);
        assert_int_equal(other.hash, slow.hash);
    }
}

static uint64_t hash_of_a_ball(skirl_backend backend, float x, float spin) {
    skirl_world *world = test_world(backend);
    skirl_rigid_desc desc = ball_at((skirl_vec3){x, 0, 0});
    desc.spin.y = spin;
    add_rigid(world, desc);
    test_ticks(world, 2);
    uint64_t hash = test_hash(world);
    skirl_world_destroy(world);
    return hash;
}

static void the_hash_follows_the_bodies(void **state) {
    skirl_backend backend = test_backend(state);
    uint64_t plain = hash_of_a_ball(backend, 0, 0);
    assert_int_equal(hash_of_a_ball(backend, 0, 0), plain);
    assert_int_not_equal(hash_of_a_ball(backend, 1.0e-3F, 0), plain);
    assert_int_not_equal(hash_of_a_ball(backend, 64, 0), plain);
    assert_int_not_equal(hash_of_a_ball(backend, 0, 1.0e-3F), plain);
}

static void check_vector(const skirl_world_desc *desc, skirl_vec3 given, skirl_vec3 metres,
                         float tolerance) {
    skirl_vec3 expected = in_space(desc, metres);
    assert_vec3(given, expected.x, expected.y, expected.z, tolerance * desc->units_per_metre);
}

/* A ball hits a wall 100 km out, after the host has moved its origin there. On the GPU the event is
 * still on its way when the origin moves again. */
static void check_space(skirl_world_desc desc) {
    const float far = 1.0e5F;
    desc.gravity.y = 0;
    skirl_world *world = test_world_from(&desc);
    skirl_vec3 size = in_space(&desc, (skirl_vec3){8, 8, 1});
    test_box(world, in_space(&desc, (skirl_vec3){far, 0, 2}),
             (skirl_vec3){size.x, fabsf(size.y), fabsf(size.z)});
    skirl_rigid_desc ball = ball_at(in_space(&desc, (skirl_vec3){far, 1, 1}));
    float diameter = 2 * BALL_RADIUS * desc.units_per_metre;
    ball.scale = (skirl_vec3){diameter, diameter, diameter};
    ball.velocity = in_space(&desc, (skirl_vec3){0, 0, 3});
    ball.material.restitution = 0.5F;
    add_rigid(world, ball);
    skirl_particles_desc mark = test_burst(1);
    skirl_effect effect = test_define(world, &mark);
    add_reaction(world, reaction_to(SKIRL_EVENT_BODY_IMPACT, effect));
    test_ticks(world, 2);
    assert_ok(world, skirl_world_shift_origin(world, in_space(&desc, (skirl_vec3){far, 0, 0})));
    test_ticks(world, 8);
    assert_ok(world, skirl_world_shift_origin(world, in_space(&desc, (skirl_vec3){-3, 0, 0})));

    const event_list *events = take_events(world);
    assert_int_equal(events->count, 1);
    const skirl_vec3 place = {3, 1, 1.5F};
    check_vector(&desc, events->at[0].position, place, 0.05F);
    check_vector(&desc, events->at[0].velocity, (skirl_vec3){0, 0, 3}, 0.05F);
    check_vector(&desc, events->at[0].normal, (skirl_vec3){0, 0, -1 / desc.units_per_metre},
                 1.0e-3F / desc.units_per_metre);
    assert_near(events->at[0].impulse, 1.5 * 3, 0.1);
    skirl_summary marks = summary_of(world, effect);
    assert_int_equal(marks.count, 1);
    check_vector(
        &desc, (skirl_vec3){(float)marks.centre[0], (float)marks.centre[1], (float)marks.centre[2]},
        place, 0.05F);
    skirl_world_destroy(world);
}

static void events_are_in_the_hosts_space_as_it_is_now(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    check_space(desc);
    desc.up_axis = SKIRL_UP_Z;
    check_space(desc);
    desc.left_handed = true;
    desc.units_per_metre = 100;
    check_space(desc);
}

static void check_recovery(skirl_device *next) {
    skirl_device_desc own = skirl_device_defaults();
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_GPU);
    assert_ok(NULL, skirl_device_open(&own, &desc.device, NULL));
    skirl_world *world = busy_world(&desc);
    test_ticks(world, TICKS);
    skirl_stats before = test_stats(world);
    skirl_event broken = first_event(take_events(world), SKIRL_EVENT_BREAK);
    assert_ok(world, skirl_capture_request(world));
    skirl_device_report_lost(desc.device);
    skirl_device_release(desc.device);
    skirl_rigid_desc refused = skirl_rigid_defaults();
    assert_int_equal(skirl_rigid_create(world, &refused, NULL), SKIRL_ERROR_DEVICE_LOST);
    assert_ok(world, skirl_world_recover(world, next));

    skirl_transform whole = {.size = sizeof whole};
    assert_ok(world, skirl_rigid_get_transform(world, broken.body, 0, &whole));
    assert_vec3(whole.position, 2, 0.5, 0, 1.0e-5);
    assert_near(whole.scale, 1, 0);
    test_ticks(world, TICKS);
    skirl_stats after = test_stats(world);
    assert_int_equal(after.backend, next ? SKIRL_BACKEND_GPU : SKIRL_BACKEND_CPU);
    assert_int_equal(after.bodies_restarted, 3);
    assert_int_equal(after.lost, before.particles);
    assert_int_equal(after.break_events, 2);
    assert_int_equal(after.tear_events, 2 * before.tear_events);
    assert_near((double)after.spawned, 2.0 * (double)before.spawned, 0.25 * (double)before.spawned);
    skirl_event again = first_event(take_events(world), SKIRL_EVENT_BREAK);
    assert_int_equal(again.body.id, broken.body.id);
    assert_near((double)again.tick, (double)broken.tick + TICKS, 1);
    skirl_world_destroy(world);
}

static void bodies_start_again_on_a_new_device(void **state) {
    (void)state;
    check_recovery(test_device());
}

static void bodies_start_again_on_the_cpu(void **state) {
    (void)state;
    check_recovery(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(events_and_state_are_the_same_at_any_frame_rate),
        TEST_ON_BOTH(the_hash_follows_the_bodies),
        TEST_ON_BOTH(events_are_in_the_hosts_space_as_it_is_now),
        TEST_ON_GPU(bodies_start_again_on_a_new_device),
        TEST_ON_LONG_GPU(bodies_start_again_on_the_cpu),
    };
    return TEST_RUN(tests);
}
