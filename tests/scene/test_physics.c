/* Bodies that do what their scene files say, on both back ends. Each is shown beside a twin that
 * lacks the key in question, or against a closed form. */
#include "playing.h"

#include "skirl/skirl.h"

#include <stdlib.h>

#define FLOOR "object Floor @collidable { geometry: plane scale: [40, 1, 40] restitution: 0 }\n"
#define MARK "particles Mark { autoplay: false lifetime: 9 emission { burst_count: 5 } }\n"

static double least_distance(test_particles all, uint32_t first_end, uint32_t second_start) {
    double least = INFINITY;
    for (uint32_t i = 0; i < first_end; i++) {
        for (uint32_t j = second_start > i ? second_start : i + 1; j < all.count; j++) {
            const double *a = all.at[i].position;
            const double *b = all.at[j].position;
            least = fmin(least, hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]));
        }
    }
    return least;
}

/* Each sheet weighs 196 N, which hangs from the threads at two corners. */
static void cloth_tears_past_its_threshold_in_newtons(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state),
        MARK "template T { @cloth(resolution: 8, mass: 20, pin_corners: top) scale: [1, 2, 1] }\n"
             "object Weak using T { tear_threshold: 30 tear_effect: Mark }\n"
             "object Strong using T { tear_threshold: 1kN position: [3, 0, 0] }");
    assert_true(test_summary_at(run, "Weak", 0.8).centre[1] < -1.5);
    assert_near(test_summary_at(run, "Strong", 0.8).centre[1], 0, 0.15);
    skirl_summary marks = test_summary_at(run, "Mark", 0.8);
    assert_true(marks.count > 0 && marks.max[0] < 1.5);
    assert_int_equal(marks.count, 5 * test_stats(run.world).tear_events);
    test_finish(run);
}

/* Each load weighs 98 N, and pulls with twice that at most as the rope takes it up. */
static void a_rope_snaps_past_its_break_force(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state),
        "template Load { @physics(mass: 10) scale: 0.2 }\n"
        "template Cord { @rope(length: 1, segments: 6, mass: 0.5, attach_start: true) }\n"
        "orb A using Load { } object Weak using Cord { position: [0, 1, 0] attach_end: A "
        "break_force: 60 }\n"
        "orb B using Load { position: [3, 0, 0] }\n"
        "object Strong using Cord { position: [3, 1, 0] attach_end: B break_force: 300 }");
    assert_true(test_summary_at(run, "A", 0.7).centre[1] < -1);
    assert_near(test_summary_at(run, "B", 0.7).centre[1], 0, 0.03);
    test_finish(run);
}

/* The rope's pull is far less than what would tip the post. */
static void a_rope_and_a_chain_tied_to_one_place_leave_their_post_standing(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state),
        FLOOR "cylinder Post { @physics(mass: 80, friction: 0.7) position: [0, 2, 0]\n"
              "  scale: [0.5, 4, 0.5] }\n"
              "object Line { @rope(length: 7, segments: 12, damping: 0.2, attach_start: Post,\n"
              "  attach_end: [6, 3.5, 0.3]) position: [0, 3.5, 0.3] }\n"
              "object Chain { @chain(links: 12, link_length: 0.08, mass_per_link: 0.12,\n"
              "  attach_start: Post) position: [0, 3.5, 0] }");
    assert_true(test_summary_at(run, "Chain", 0.7).rms_speed < 0.2);
    assert_near(test_summary_at(run, "Post", 0.7).centre[2], 0, 0.01);
    test_finish(run);
}

static void a_soft_body_tears_past_its_strain(void **state) {
    /* Four times the volume would stretch its skin by 59%. */
    const char *const scenes[] = {
        "orb A { @soft_body_pro(pressure: 4, stiffness: 0.2, resolution: 5, tear_threshold: 0.1) }",
        "orb A { @soft_body_pro(pressure: 4, stiffness: 0.2, resolution: 5, tear_threshold: 3) }"};
    for (int is_tough = 0; is_tough < 2; is_tough++) {
        test_playing run = test_start_scene_on(test_backend(state), scenes[is_tough]);
        test_advance(run, 0.5);
        assert_int_equal(test_stats(run.world).tear_events == 0, is_tough);
        test_finish(run);
    }
}

/* After a fall of 0.8 m, stopping 10 kg takes 40 N·s. */
static void a_body_breaks_past_its_threshold_and_its_debris_goes(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state), FLOOR MARK
        "template T { @physics(mass: 10, restitution: 0) scale: 0.4\n"
        "  @destruction(fragment_count: 6, fragment_lifetime: 0.6, dust: false) }\n"
        "object Frail using T { position: [0, 1, 0] @destruction(impact_threshold: 25) }\n"
        "object Tough using T { position: [3, 1, 0] @destruction(impact_threshold: 60) }\n"
        "reaction { event: break effect: Mark }");
    assert_true(test_summary_at(run, "Frail", 0.6).count > 0);
    assert_int_equal(test_stats(run.world).break_events, 1);
    skirl_summary marks = test_summary_at(run, "Mark", 0.6);
    assert_int_equal(marks.count, 5);
    assert_near(marks.centre[0], 0, 0.6);
    assert_int_equal(test_summary_at(run, "Frail", 1.2).count, 0);
    assert_near(test_summary_at(run, "Tough", 1.2).centre[1], 0.2, 0.01);
    test_finish(run);
}

static void cues_break_and_blast_bodies(void **state) {
    test_playing run =
        test_start_scene_on(test_backend(state),
                            "environment { gravity: 0 }\n"
                            "object Wall @destructible { dust: 0 }\n"
                            "orb Ball @physics { position: [9, 0, 0] }\n"
                            "cue { time: 0.1 break: Wall }\n"
                            "cue { time: 0.1 position: [8, 0, 0] blast { radius: 4 outward: 5 } }");
    test_advance(run, 0.1);
    assert_int_equal(test_stats(run.world).break_events, 0);
    assert_near(test_summary_at(run, "Ball", 0.3).centre[0], 10, 0.02);
    assert_int_equal(test_stats(run.world).break_events, 1);
    test_finish(run);
}

/* At 3 m/s on a friction of 0.5, it stops after v² / 2μg = 0.92 m. */
static void impacts_and_sliding_set_off_their_effects(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state), FLOOR MARK
        "particles Skid { autoplay: false lifetime: 9 velocity { speed: 0 } emission { "
        "burst_count: 1 } }\n"
        "template T { @physics(mass: 4, friction: 0.5, restitution: 0) scale: [0.4, 0.2, 0.4] }\n"
        "object Sled using T { position: [0, 0.1, 0] velocity: [3, 0, 0] slide_effect: Skid }\n"
        "object Drop using T { position: [5, 0.6, 0]\n"
        "  reaction { event: impact effect: Mark least_impulse: 5 } }");
    assert_near(test_summary_at(run, "Sled", 0.8).centre[0], 0.92, 0.05);
    skirl_summary skids = test_summary_at(run, "Skid", 0.8);
    assert_true(skids.count > 3 && skids.max[0] - skids.min[0] > 0.5 && skids.max[0] < 1.2);
    skirl_summary marks = test_summary_at(run, "Mark", 0.8);
    assert_int_equal(marks.count, 5);
    assert_near(marks.centre[0], 5, 1);
    test_finish(run);
}

/* One cloth in two parts: the upper falls on the lower, which is pinned flat. */
static void self_collision_keeps_cloth_from_passing_through_itself(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state),
        "template T { @cloth(pin_vertices: [0, 1, 2, 3, 4, 5, 6, 7, 8], thickness: 0.08) scale: "
        "0.1\n"
        "  vertices: [-1,0,-1, 0,0,-1, 1,0,-1, -1,0,0, 0,0,0, 1,0,0, -1,0,1, 0,0,1, 1,0,1,\n"
        "             -0.5,1.5,-0.5, 0.5,1.5,-0.5, 0.5,1.5,0.5, -0.5,1.5,0.5]\n"
        "  faces: [[0, 3, 4, 1], [1, 4, 5, 2], [3, 6, 7, 4], [4, 7, 8, 5], [9, 12, 11, 10]] }\n"
        "object Solid using T { self_collision: true }\n"
        "object Ghost using T { position: [3, 0, 0] }");
    assert_true(test_summary_at(run, "Ghost", 0.6).min[1] < -1);
    test_particles solid = test_particles_at(run, "Solid", 0.6);
    for (uint32_t i = 9; i < solid.count; i++) {
        assert_true(solid.at[i].position[1] > 0);
    }
    assert_true(least_distance(solid, 9, 9) > 0.07);
    free(solid.at);
    test_finish(run);
}

static void a_crowd_parts_round_an_obstacle_and_keeps_apart(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state),
        FLOOR "cylinder Pillar @collidable { position: [0, 1, 0] scale: [2, 2, 2] }\n"
              "object Walkers { @crowd_sim(max_agents: 40, speed: 3, goal: [19, 0, 0])\n"
              "  position: [-4, 0.5, 0] scale: [4, 1, 5] }");
    uint32_t passing[2] = {0};
    for (int step = 1; step <= 16; step++) {
        test_particles all = test_particles_at(run, "Walkers", step * 0.25);
        for (uint32_t i = 0; i < all.count; i++) {
            const double *at = all.at[i].position;
            assert_true(hypot(at[0], at[2]) > 1.2); /* An agent's radius is 0.25. */
            passing[at[2] > 0] += fabs(at[0]) < 0.5;
        }
        assert_true(least_distance(all, all.count, 0) > 0.4);
        free(all.at);
    }
    assert_true(passing[0] >= 10 && passing[1] >= 10);
    assert_true(test_summary_at(run, "Walkers", 4).centre[0] > 3);
    test_finish(run);
}

/* They start flying every way. Once they have wheeled after it, they go as far as it does. */
static void a_flock_follows_its_leader_through_the_air(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state), "object Leader { velocity: [0, 2, 4] }\n"
                             "object Birds { @flock(count: 30, speed: 5.5, goal: Leader) }");
    skirl_summary formed = test_summary_at(run, "Birds", 3);
    skirl_summary later = test_summary_at(run, "Birds", 6);
    assert_near(later.centre[0] - formed.centre[0], 0, 3);
    assert_near(later.centre[1] - formed.centre[1], 6, 3);
    assert_near(later.centre[2] - formed.centre[2], 12, 3);
    test_finish(run);
}

/* The hopper is an open pyramid, point down, with sides at 45°. Its hull would hold the ball at
 * the rim. Its shell is two cells thick, and a ball of radius r rests √2 (r + a cell) up. */
static void a_mesh_collides_as_its_distance_field(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state),
        "template Hopper { @collidable(resolution: 64, friction: 0.1, restitution: 0)\n"
        "  vertices: [0,0,0, -1,1,-1, 1,1,-1, 1,1,1, -1,1,1] faces: [0,1,2, 0,2,3, 0,3,4, 0,4,1] "
        "}\n"
        "template Ball { @physics(restitution: 0, drag: 2) scale: 0.5 }\n"
        "object Still using Hopper { } orb A using Ball { position: [0.2, 0.8, 0.1] }\n"
        "object Lift using Hopper { position: [5, 0, 0] velocity: [0, 0.5, 0] }\n"
        "orb B using Ball { position: [5, 0.6, 0] }");
    double rest = sqrt(2) * (0.25 + 2.0 / 64);
    skirl_summary still = test_summary_at(run, "A", 1.5);
    assert_near(still.centre[1], rest, 0.05);
    assert_near(hypot(still.centre[0], still.centre[2]), 0, 0.05);
    assert_near(test_summary_at(run, "B", 1.5).centre[1], rest + 0.75, 0.05);
    test_finish(run);
}

static void cloth_lies_on_a_height_field(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state),
        "object Roof @collidable { heights: [[0, 1, 0], [0, 1, 0]] scale: [4, 0.5, 4] friction: 1 "
        "}\n"
        "object Sheet { @cloth(resolution: 9, mass: 4, thickness: 0.02, friction: 1, bending: 0)\n"
        "  position: [0, 0.55, 0] scale: 2 }");
    test_particles all = test_particles_at(run, "Sheet", 1);
    for (uint32_t i = 0; i < all.count; i++) {
        assert_near(all.at[i].position[1], 0.51 - fabs(all.at[i].position[0]) / 4, 0.03);
    }
    free(all.at);
    test_finish(run);
}

/* A column of 0.2 × 0.3 × 0.2 m falls into a tray of 0.4 × 0.3 m, where it is 0.1 m deep. Sand from
 * the same column stays heaped at its end. */
static void a_position_based_liquid_finds_its_level_and_sand_does_not(void **state) {
    test_playing run = test_start_scene_on(
        test_backend(state),
        FLOOR "template Tray {\n"
              "  cube End @collidable { instances { count: 2 spacing: [0.6, 0, 0] } position: "
              "[-0.3, 0.5, 0] scale: [0.2, 1, 1] }\n"
              "  cube Side @collidable { instances { count: 2 spacing: [0, 0, 0.5] } position: [0, "
              "0.5, -0.25] scale: [1, 1, 0.2] } }\n"
              "template Column { @grains(particle_count: 324) position: [-0.1, 0.15, 0] scale: "
              "[0.2, 0.3, 0.2] }\n"
              "group Wet using Tray { object Water using Column { @grains(type: liquid, viscosity: "
              "0.3) } }\n"
              "group Dry using Tray { position: [0, 0, 3] object Sand using Column { } }");
    skirl_summary water = test_summary_at(run, "Water", 1.5);
    assert_int_equal(water.count, 324);
    assert_near(water.centre[1], 0.05, 0.01);
    assert_near(water.centre[0], 0, 0.02);
    assert_true(test_summary_at(run, "Sand", 1.5).centre[0] < -0.03);
    test_finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(cloth_tears_past_its_threshold_in_newtons),
        TEST_ON_BOTH(a_rope_snaps_past_its_break_force),
        TEST_ON_BOTH(a_rope_and_a_chain_tied_to_one_place_leave_their_post_standing),
        TEST_ON_BOTH(a_soft_body_tears_past_its_strain),
        TEST_ON_BOTH(a_body_breaks_past_its_threshold_and_its_debris_goes),
        TEST_ON_BOTH(cues_break_and_blast_bodies),
        TEST_ON_BOTH(impacts_and_sliding_set_off_their_effects),
        TEST_ON_BOTH(self_collision_keeps_cloth_from_passing_through_itself),
        TEST_ON_BOTH(a_crowd_parts_round_an_obstacle_and_keeps_apart),
        TEST_ON_BOTH(a_flock_follows_its_leader_through_the_air),
        TEST_ON_BOTH(a_mesh_collides_as_its_distance_field),
        TEST_ON_BOTH(cloth_lies_on_a_height_field),
        TEST_ON_BOTH(a_position_based_liquid_finds_its_level_and_sand_does_not),
    };
    return TEST_RUN(tests);
}
