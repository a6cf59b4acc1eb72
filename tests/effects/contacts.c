/* Collisions, and the sub-emitters and events that particles set off. */
#include "support/particles.h"

#include "world/world.h"

#include <stdlib.h>

#define ABOVE ((skirl_vec3){0, 2, 0})

static skirl_world *world_with_floor(void **state) {
    skirl_world *world = test_world(test_backend(state));
    test_box(world, (skirl_vec3){0, -0.5F, 0}, (skirl_vec3){100, 1, 100});
    return world;
}

static skirl_particles_desc falling(uint32_t count) {
    skirl_particles_desc desc = test_burst(count);
    desc.force.gravity_modifier = 1;
    desc.collision.enabled = true;
    return desc;
}

static skirl_effect define_child(skirl_world *world, const char *name) {
    skirl_particles_desc desc = test_burst(0);
    desc.name = name;
    return test_define(world, &desc);
}

static void a_bounce_gives_back_its_share_of_the_speed(void **state) {
    skirl_world *world = world_with_floor(state);
    skirl_particles_desc desc = falling(1);
    desc.collision.bounce = 0.7F;
    test_start(world, &desc, ABOVE);
    /* It lands in tick 38. Changing velocity before position costs the rise half a tick's travel.
     */
    double speed = 0.7 * 9.81 * 38 * TEST_TICK;
    double height = speed * speed / (2 * 9.81) - speed * TEST_TICK / 2;
    test_ticks(world, 65);
    assert_near(test_summary(world, (skirl_selection){0}).max[1], height, 2e-3);
    test_ticks(world, 235);
    skirl_summary rest = test_summary(world, (skirl_selection){0});
    assert_near(rest.max[1], 0, 1e-3);
    assert_near(rest.rms_speed, 0, 1e-6);
    skirl_world_destroy(world);
}

static void with_no_dampening_a_resting_particle_slides_on(void **state) {
    skirl_world *world = world_with_floor(state);
    skirl_particles_desc desc = falling(1);
    desc.collision.bounce = 0;
    desc.velocity = (skirl_velocity){.direction = {1, 0, 0}, .speed = {3, 3}};
    test_start(world, &desc, ABOVE);
    test_ticks(world, 180);
    skirl_summary summary = test_summary(world, (skirl_selection){0});
    assert_near(summary.centre[0], 9, 3 * TEST_TICK);
    assert_near(summary.centre[1], 0, 1e-3);
    assert_int_equal(test_stats(world).impacts, 1);
    skirl_world_destroy(world);
}

static void a_rising_collider_lifts_what_rests_on_it(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_collider lift = test_box(world, (skirl_vec3){0, 1, 0}, (skirl_vec3){4, 0.02F, 4});
    skirl_particles_desc desc = falling(50);
    desc.collision.bounce = 0;
    desc.shape.type = SKIRL_SHAPE_CIRCLE;
    test_start(world, &desc, ABOVE);
    test_ticks(world, 60);
    assert_ok(world, skirl_collider_move(world, lift, (skirl_vec3){0, 6, 0}, TEST_NO_TURN));
    test_ticks(world, 60);
    skirl_summary summary = test_summary(world, (skirl_selection){0});
    assert_near(summary.min[1], 6.01, 2e-3);
    assert_near(summary.max[1], 6.01, 2e-3);
    skirl_world_destroy(world);
}

/* The tray goes further in a tick than the particle does over it. */
static void what_slides_on_a_moving_tray_stops_at_its_rim(void **state) {
    const float speed = 12;
    skirl_world *world = test_world(test_backend(state));
    skirl_collider tray = test_box(world, (skirl_vec3){0, -0.5F, 0}, (skirl_vec3){4, 1, 4});
    skirl_collider rim = test_box(world, (skirl_vec3){0.5F, 0, 0}, (skirl_vec3){0.002F, 1, 4});
    skirl_particles_desc desc = falling(1);
    desc.collision.bounce = 0;
    desc.velocity = (skirl_velocity){.direction = {1, 0, 0}, .speed = {speed + 1, speed + 1}};
    test_start(world, &desc, (skirl_vec3){0, 0.01F, 0});
    assert_ok(world, skirl_collider_move(world, tray, (skirl_vec3){speed, -0.5F, 0}, TEST_NO_TURN));
    assert_ok(world,
              skirl_collider_move(world, rim, (skirl_vec3){speed + 0.5F, 0, 0}, TEST_NO_TURN));
    test_ticks(world, 60);
    skirl_summary summary = test_summary(world, (skirl_selection){0});
    assert_near(summary.centre[0], speed + 0.499, 5e-4);
    assert_near(summary.centre[1], 0, 1e-3);
    skirl_world_destroy(world);
}

static uint32_t count_events(skirl_world *world, skirl_event_type type, skirl_instance instance) {
    uint32_t count = 0;
    for (skirl_event event = {.size = sizeof event}; skirl_world_next_event(world, &event);) {
        if (event.type == type) {
            assert_int_equal(event.instance.id, instance.id);
            assert_near(event.position.y, 0, 1e-3);
            count++;
        }
    }
    return count;
}

static void a_hundred_impacts_make_a_hundred_events_at_any_frame_rate(void **state) {
    static const int frame_rates[] = {10, 30, 60, 144};
    for (size_t i = 0; i < sizeof frame_rates / sizeof frame_rates[0]; i++) {
        skirl_world *world = world_with_floor(state);
        skirl_effect splash = define_child(world, "splash");
        skirl_particles_desc desc = falling(100);
        desc.shape.type = SKIRL_SHAPE_SPHERE;
        desc.collision.lifetime_loss = 1;
        desc.report_impacts = true;
        desc.sub_emitters[0] = (skirl_sub_emitter){"splash", SKIRL_TRIGGER_COLLISION, 3};
        skirl_instance instance = test_start(world, &desc, ABOVE);
        for (int frame = 0; frame < frame_rates[i]; frame++) {
            assert_ok(world, skirl_world_step(world, 1.0 / frame_rates[i]));
        }
        skirl_summary splashes = test_summary(world, (skirl_selection){.effect = splash});
        assert_int_equal(splashes.count, 300);
        assert_near(splashes.min[1], 0, 1e-3);
        assert_near(splashes.max[1], 0, 1e-3);
        assert_int_equal(test_stats(world).impacts, 100);
        assert_int_equal(count_events(world, SKIRL_EVENT_IMPACT, instance), 100);
        skirl_world_destroy(world);
    }
}

static void events_past_the_queue_are_counted(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(10000);
    desc.lifetime = (skirl_range){0.1F, 0.3F};
    desc.report_deaths = true;
    skirl_play_desc play = skirl_play_defaults();
    play.keep = true;
    skirl_instance instance;
    assert_ok(world, skirl_effect_play(world, test_define(world, &desc), &play, &instance));
    test_ticks(world, 30);
    assert_int_equal(test_stats(world).events_dropped, 10000 - 8192);
    assert_int_equal(count_events(world, SKIRL_EVENT_DEATH, instance), 8192);
    skirl_world_destroy(world);
}

/* Steps in one frame share a report, as do those that a busy GPU has fallen behind. */
static void an_event_keeps_its_place_across_a_shift_of_origin(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(1);
    desc.lifetime = (skirl_range){0.02F, 0.02F};
    desc.velocity.speed = (skirl_range){0, 0};
    desc.report_deaths = true;
    test_start(world, &desc, (skirl_vec3){3, 0, 0});
    assert_ok(world, world->gpu ? skl_gpu_open(world->gpu) : SKIRL_OK);
    test_ticks(world, 4);
    assert_ok(world, skirl_world_shift_origin(world, (skirl_vec3){100, 0, 0}));
    test_start(world, &desc, (skirl_vec3){-97, 0, 0});
    test_ticks(world, 4);
    assert_ok(world, world->gpu ? skl_gpu_close(world->gpu) : SKIRL_OK);
    assert_ok(world, skirl_world_wait(world));
    int deaths = 0;
    for (skirl_event event = {sizeof event}; skirl_world_next_event(world, &event);) {
        if (event.type == SKIRL_EVENT_DEATH) {
            assert_near(event.position.x, -97, 1e-3);
            deaths++;
        }
    }
    assert_int_equal(deaths, 2);
    skirl_world_destroy(world);
}

static void births_and_deaths_have_children_that_inherit(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_effect flash = define_child(world, "flash");
    skirl_effect ember = define_child(world, "ember");
    skirl_particles_desc desc = test_burst(5000);
    desc.lifetime = (skirl_range){0.2F, 0.5F};
    desc.velocity.speed = (skirl_range){4, 4};
    desc.start_color = (skirl_color){1, 0.25F, 0, 1};
    desc.start_size = (skirl_range){3, 3};
    desc.sub_emitters[0] = (skirl_sub_emitter){"flash", SKIRL_TRIGGER_BIRTH, 1};
    desc.sub_emitters[2] = (skirl_sub_emitter){"ember", SKIRL_TRIGGER_DEATH, 2, true, 0.5F, 0.25F};
    skirl_instance instance = test_start(world, &desc, ABOVE);
    test_ticks(world, 60);

    assert_true(skirl_instance_is_alive(world, instance));
    assert_int_equal(test_summary(world, (skirl_selection){.effect = flash}).count, 5000);
    test_particles embers = test_capture(world, ember);
    assert_int_equal(embers.count, 10000);
    for (const skirl_particle *p = embers.at; p < embers.at + embers.count; p++) {
        assert_near(p->size, 1.5, 0);
        assert_near(p->color.g, 0.25, 0.01);
        assert_near(p->velocity.y, 1, 1e-6);
        assert_near(p->position[1], 2 + 4 * (1 - p->age) + p->age, 1e-4);
    }
    free(embers.at);
    skirl_world_destroy(world);
}

static void a_system_can_be_its_own_child_within_its_pool(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(1);
    desc.name = "cell";
    desc.max_particles = 1000;
    desc.lifetime = (skirl_range){0.1F, 0.1F};
    desc.sub_emitters[0] = (skirl_sub_emitter){"cell", SKIRL_TRIGGER_DEATH, 2};
    skirl_instance instance = test_start(world, &desc, ABOVE);
    test_ticks(world, 120);
    assert_int_equal(test_stats(world).particles, 1000);
    assert_ok(world, skirl_instance_destroy(world, instance));
    test_ticks(world, 1);
    assert_int_equal(test_stats(world).particles, 0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_bounce_gives_back_its_share_of_the_speed),
        TEST_ON_BOTH(with_no_dampening_a_resting_particle_slides_on),
        TEST_ON_BOTH(a_rising_collider_lifts_what_rests_on_it),
        TEST_ON_BOTH(what_slides_on_a_moving_tray_stops_at_its_rim),
        TEST_ON_BOTH(a_hundred_impacts_make_a_hundred_events_at_any_frame_rate),
        TEST_ON_BOTH(events_past_the_queue_are_counted),
        TEST_ON_BOTH(an_event_keeps_its_place_across_a_shift_of_origin),
        TEST_ON_BOTH(births_and_deaths_have_children_that_inherit),
        TEST_ON_BOTH(a_system_can_be_its_own_child_within_its_pool),
    };
    return TEST_RUN(tests);
}
