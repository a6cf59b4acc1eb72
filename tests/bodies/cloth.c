/* Cloth against theory. */
#include "bodies/rig.h"

#define MOST_ACROSS 128

static void falls_freely_with_any_substeps(void **state) {
    const uint32_t counts[] = {1, 7, test_is_long() ? 1000 : 200};
    for (size_t i = 0; i < 3; i++) {
        skirl_world *world = rig_world(state, counts[i]);
        skirl_cloth_desc desc = rig_sheet(4, 1);
        desc.position = (skirl_vec3){30, 100, -7};
        skirl_body cloth = rig_cloth(world, &desc);
        float start = rig_look(world, cloth)->centre.y;
        uint32_t ticks = counts[i] > 7 && !test_is_long() ? 6 : 30;
        test_ticks(world, ticks);
        double fall = RIG_GRAVITY / 2 * pow(ticks * TEST_TICK, 2);
        assert_near(start - rig_look(world, cloth)->centre.y, fall, 0.002 * fall + 1.0e-4);
        skirl_world_destroy(world);
    }
}

/* A sheet whose top is strained by ε grows by ε / 2 of its length. */
static void stretches_alike_at_any_resolution_and_substep(void **state) {
    const struct {
        uint32_t across, substeps;
        float mass;
    } cases[] = {{6, 0, 1}, {6, 24, 0.001F}, {16, 0, 50}, {40, 0, 1}, {40, 100, 0.01F}, {90, 0, 1}};
    for (size_t i = 0; i < (test_is_long() ? 6U : 3U); i++) {
        skirl_world *world = rig_world(state, cases[i].substeps);
        skirl_pin pins[MOST_ACROSS];
        skirl_cloth_desc desc = rig_sheet(cases[i].across, 1);
        desc.mass = cases[i].mass;
        desc.stiffness = 0.4F;
        desc.damping = 0.4F;
        rig_hang(&desc, pins);
        skirl_body cloth = rig_cloth(world, &desc);
        test_ticks(world, 45);
        double growth = 0.3 * pow(0.6, 4) / 2;
        assert_near(-rig_look(world, cloth)->low.y - 1, growth, 0.1 * growth);
        skirl_world_destroy(world);
    }
}

/* Peirce's cantilever: a strip that overhangs by twice its bending length droops by 43°. The
 * clamp is half way between the two pinned rows. */
static void bends_alike_at_any_resolution(void **state) {
    for (uint32_t cells = 8; cells <= (test_is_long() ? 32U : 8U); cells *= 2) {
        const float overhang = 0.4F;
        skirl_world *world = rig_world(state, 0);
        skirl_cloth_desc desc = rig_sheet(2, 0.2F);
        desc.rows = cells + 3;
        float spacing = overhang / ((float)desc.rows - 1.5F);
        desc.scale.z = spacing * (float)(desc.rows - 1);
        desc.position.z = desc.scale.z / 2 - spacing / 2;
        desc.bending = overhang / 2;
        desc.damping = 0.2F;
        desc.pins = (const skirl_pin[]){{0}, {1}, {2}, {3}};
        desc.pin_count = 4;
        skirl_body cloth = rig_cloth(world, &desc);
        test_ticks(world, 70);
        const rig_shot *shot = rig_look(world, cloth);
        skirl_vec3 tip = shot->at[shot->count - 1];
        assert_near(atan2f(-tip.y, tip.z) * 180 / SKL_PI, 43, 2);
        skirl_world_destroy(world);
    }
}

static void a_very_light_and_fine_cloth_settles(void **state) {
    skirl_world *world = rig_world(state, 0);
    rig_floor(world);
    rig_ball(world, (skirl_vec3){0, 0.02F, 0}, 0.04F);
    skirl_cloth_desc desc = rig_sheet(test_is_long() ? 64 : 12, 0.2F);
    desc.position.y = 0.08F;
    desc.mass = 1.0e-5F;
    desc.bending = 0.01F;
    skirl_body cloth = rig_cloth(world, &desc);
    test_ticks(world, test_is_long() ? 360 : 90);
    const rig_shot *shot = rig_look(world, cloth);
    assert_true(shot->fastest < 0.01);
    assert_true(shot->low.y > 0 && shot->low.y < 0.01);
    assert_near(shot->high.y, 0.063, 0.006);
    skirl_world_destroy(world);
}

static void stiff_cloth_rests_outside_two_spheres(void **state) {
    const skirl_vec3 centres[] = {{-0.22F, 0, 0}, {0.22F, 0, 0}};
    skirl_world *world = rig_world(state, 0);
    rig_ball(world, centres[0], 0.25F);
    rig_ball(world, centres[1], 0.25F);
    uint32_t long_side = test_backend(state) == SKIRL_BACKEND_CPU ? 128 : 40;
    skirl_cloth_desc desc = rig_sheet(test_is_long() ? long_side : 14, 1.4F);
    desc.position.y = 0.3F;
    desc.stiffness = 1;
    desc.bending = 0.1F;
    desc.damping = test_is_long() ? 0.02F : 0.1F;
    skirl_body cloth = rig_cloth(world, &desc);
    test_ticks(world, test_is_long() ? 720 : 180);
    const rig_shot *before = rig_look(world, cloth);
    test_ticks(world, 7);
    const rig_shot *shot = rig_look(world, cloth);
    for (uint32_t i = 0; i < shot->count; i++) {
        assert_true(fminf(rig_distance(shot->at[i], centres[0]),
                          rig_distance(shot->at[i], centres[1])) > 0.25);
        assert_near(rig_distance(shot->at[i], before->at[i]), 0, 0.001);
    }
    assert_true(shot->low.y < 0 && shot->high.y > 0.25);
    skirl_world_destroy(world);
}

/* A fine one has nets. Its mean stretch is taken down the middle. */
static void swings_alike_however_fine(void **state) {
    const uint32_t sides[] = {20, test_is_long() ? 128 : 66};
    float heights[2];
    for (int i = 0; i < 2; i++) {
        uint32_t side = sides[i];
        skirl_world *world = rig_world(state, 0);
        skirl_cloth_desc desc = rig_sheet(side, 2);
        desc.pins = (const skirl_pin[]){{0}, {side - 1}};
        desc.pin_count = 2;
        skirl_body cloth = rig_cloth(world, &desc);
        test_ticks(world, test_is_long() ? 40 : 16);
        const rig_shot *shot = rig_look(world, cloth);
        double length = 0;
        for (uint32_t at = side / 2; at + side < shot->count; at += side) {
            length += rig_distance(shot->at[at], shot->at[at + side]);
        }
        assert_near(length, 2, 0.02);
        assert_in_range(test_stats(world).body_substeps, 8, 10);
        heights[i] = shot->centre.y;
        skirl_world_destroy(world);
    }
    assert_near(heights[1], heights[0], 0.03 * -heights[0]);
}

/* A plate falls flat at the speed at which ρ C v² / 2 bears its weight. */
static void falls_flat_at_a_plates_terminal_speed(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_cloth_desc desc = rig_sheet(5, 1);
    desc.mass = 0.2F;
    desc.wind_response = 1;
    skirl_body cloth = rig_cloth(world, &desc);
    test_ticks(world, 45);
    double terminal = sqrt(2 * 0.2 * RIG_GRAVITY / (1.2 * 1.2));
    assert_near(-rig_look(world, cloth)->velocity.y, terminal, 0.06 * terminal);
    skirl_world_destroy(world);
}

static void a_tilted_sheet_has_lift(void **state) {
    skirl_world *world = rig_world(state, 0);
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, 0, 0}));
    const float attack = 0.3F;
    skirl_cloth_desc desc = rig_sheet(5, 1);
    desc.rotation = (skirl_quat){0, 0, sinf(attack / 2), cosf(attack / 2)};
    desc.velocity.x = 10;
    desc.mass = 100;
    desc.wind_response = 1;
    skirl_body cloth = rig_cloth(world, &desc);
    test_ticks(world, 6);
    skirl_vec3 velocity = rig_look(world, cloth)->velocity;
    double lift = 0.6 * 1.2 * 100 * sinf(attack) * cosf(attack);
    assert_near(velocity.y, lift / 100 * 0.1, 0.05 * lift / 100 * 0.1);
    assert_true(velocity.x < 10);
    skirl_world_destroy(world);
}

static void a_flag_streams_and_flutters(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_wind_desc wind = skirl_wind_defaults();
    wind.direction = (skirl_vec3){0, 0, 1};
    wind.strength = 12;
    assert_ok(world, skirl_wind_create(world, &wind, &(skirl_wind){0}));
    skirl_pin pins[MOST_ACROSS];
    skirl_cloth_desc desc = rig_sheet(10, 1);
    rig_hang(&desc, pins);
    desc.mass = 0.15F;
    desc.wind_response = 1;
    skirl_body cloth = rig_cloth(world, &desc);
    test_ticks(world, 60);
    const rig_shot *shot = rig_look(world, cloth);
    assert_true(shot->centre.z > 0.4 && shot->high.z < 1.02);
    assert_true(shot->fastest > 0.3);
    skirl_world_destroy(world);
}

static void holds_below_its_friction_angle_and_slides_above(void **state) {
    for (int is_steep = 0; is_steep < 2; is_steep++) {
        double slope = atan(0.5) + (is_steep ? 0.1 : -0.03);
        skirl_world *world = rig_world(state, 0);
        skirl_vec3 gravity = {(float)(RIG_GRAVITY * sin(slope)),
                              (float)(-RIG_GRAVITY * cos(slope))};
        rig_floor(world);
        skirl_cloth_desc desc = rig_sheet(6, 1);
        desc.thickness = 0.02F;
        desc.position.y = 0.01F;
        skirl_body cloth = rig_cloth(world, &desc);
        test_ticks(world, 6);
        assert_ok(world, skirl_world_set_gravity(world, gravity));
        test_ticks(world, 30);
        double slid = is_steep ? (gravity.x + 0.5 * gravity.y) / 2 * 0.25 : 0;
        assert_near(rig_look(world, cloth)->centre.x, slid, 0.02 * slid + 0.001);
        skirl_world_destroy(world);
    }
}

static void follows_what_it_is_pinned_to_until_released(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_collider rail = test_box(world, (skirl_vec3){0, 0, 0}, (skirl_vec3){1.2F, 0.3F, 0.3F});
    skirl_pin pins[MOST_ACROSS];
    skirl_cloth_desc desc = rig_sheet(8, 1);
    rig_hang(&desc, pins);
    skirl_body plain = rig_cloth(world, &desc);
    for (uint32_t i = 0; i < desc.pin_count; i++) {
        pins[i].collider = rail;
    }
    desc.meets_bodies = false;
    skirl_body attached = rig_cloth(world, &desc);
    for (int tick = 1; tick <= 20; tick++) {
        float way = 0.05F * (float)tick;
        assert_ok(world, skirl_collider_move(world, rail, (skirl_vec3){0, 0, way}, TEST_NO_TURN));
        assert_ok(world,
                  skirl_body_move_pins(world, plain, (skirl_vec3){0, -0.5F, -way}, desc.rotation));
        test_ticks(world, 1);
    }
    assert_near(rig_distance(rig_look(world, plain)->at[0], (skirl_vec3){-0.5F, 0, -1}), 0, 1.0e-4);
    const rig_shot *shot = rig_look(world, attached);
    assert_near(rig_distance(shot->at[0], (skirl_vec3){-0.5F, 0, 1}), 0, 1.0e-4);
    assert_near(rig_distance(shot->at[0], shot->at[8]), 1 / 7.0, 0.005);

    assert_ok(world, skirl_body_release_pins(world, plain, 0, UINT32_MAX));
    assert_ok(world, skirl_collider_destroy(world, rail));
    test_ticks(world, 40);
    assert_true(rig_look(world, plain)->high.y < -1);
    assert_true(rig_look(world, attached)->high.y < -1);
    skirl_world_destroy(world);
}

/* Each inner thread of the top row bears a column's weight. */
static void tears_when_a_thread_bears_too_much(void **state) {
    for (int is_weak = 0; is_weak < 2; is_weak++) {
        skirl_world *world = rig_world(state, 0);
        skirl_pin pins[MOST_ACROSS];
        skirl_cloth_desc desc = rig_sheet(9, 1);
        rig_hang(&desc, pins);
        desc.tear_force = (float)(RIG_GRAVITY / 8 * (is_weak ? 0.7 : 2.5));
        skirl_body cloth = rig_cloth(world, &desc);
        test_ticks(world, 45);
        assert_int_equal(rig_look(world, cloth)->low.y < -2, is_weak);
        skirl_world_destroy(world);
    }
}

static void one_sheet_lies_on_another(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_cloth_desc desc = rig_sheet(11, 1);
    desc.damping = 0.1F;
    desc.pins = (const skirl_pin[]){{0}, {10}, {110}, {120}};
    desc.pin_count = 4;
    skirl_body lower = rig_cloth(world, &desc);
    desc = rig_sheet(8, 0.5F);
    desc.mass = 0.3F;
    desc.position.y = 0.5F;
    skirl_body upper = rig_cloth(world, &desc);
    test_ticks(world, 60);
    float hollow = rig_look(world, lower)->at[60].y;
    float bottom = rig_look(world, upper)->low.y;
    assert_true(bottom > hollow + 0.03 && bottom < hollow + 0.15);
    skirl_world_destroy(world);
}

/* The least distance between particles that are not neighbours, in spacings, once it lies. */
static float least_gap_in_a_heap(void **state, bool self_collision) {
    const uint32_t columns = 4;
    skirl_world *world = rig_world(state, 0);
    rig_floor(world);
    skirl_cloth_desc desc = rig_sheet(columns, 0.15F);
    desc.rows = 25;
    desc.scale.z = 1.2F;
    desc.rotation = (skirl_quat){sinf(0.77F), 0, 0, cosf(0.77F)};
    desc.position.y = 0.65F;
    desc.damping = 0.05F;
    desc.self_collision = self_collision;
    skirl_body cloth = rig_cloth(world, &desc);
    test_ticks(world, 150);
    const rig_shot *shot = rig_look(world, cloth);
    float least = INFINITY;
    for (uint32_t i = 0; i < shot->count; i++) {
        for (uint32_t j = (i / columns + 2) * columns; j < shot->count; j++) {
            least = fminf(least, rig_distance(shot->at[i], shot->at[j]) / 0.05F);
        }
    }
    skirl_world_destroy(world);
    return least;
}

static void its_folds_keep_apart_with_self_collision(void **state) {
    assert_true(least_gap_in_a_heap(state, false) < 0.5);
    assert_true(least_gap_in_a_heap(state, true) > 0.9);
}

static void a_hammock_catches_a_ball_of_twenty_times_its_mass(void **state) {
    const uint32_t side = test_backend(state) == SKIRL_BACKEND_CPU ? 32 : 16;
    skirl_world *world = rig_world(state, 0);
    skirl_cloth_desc desc = rig_sheet(side, 2);
    desc.pins = (const skirl_pin[]){{0}, {side - 1}, {side * (side - 1)}, {side * side - 1}};
    desc.pin_count = 4;
    rig_cloth(world, &desc);
    skirl_body ball = rig_rigid(world, SKIRL_PRIMITIVE_SPHERE, 0.4F, 1.5F, 20);
    test_ticks(world, 32);
    for (int i = 0; i < 4; i++) {
        test_ticks(world, 8);
        assert_near(rig_look(world, ball)->centre.y, 0.25, 0.5);
    }
    skirl_world_destroy(world);
}

/* It is laid in the very plane of a floor that has no thickness. */
static void a_rug_lies_between_a_floor_and_a_crate(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_collider_desc floor = skirl_collider_defaults();
    floor.shape = SKIRL_PRIMITIVE_PLANE;
    floor.scale = (skirl_vec3){4, 1, 4};
    assert_ok(world, skirl_collider_create(world, &floor, NULL));
    skirl_cloth_desc desc = rig_sheet(12, 0.8F);
    desc.mass = 0.15F;
    desc.thickness = 0.04F;
    skirl_body rug = rig_cloth(world, &desc);
    skirl_body crate = rig_rigid(world, SKIRL_PRIMITIVE_BOX, 0.4F, 0.3F, 20);
    test_ticks(world, 30);
    assert_near(rig_look(world, rug)->low.y, 0.02, 0.001);
    assert_near(rig_look(world, crate)->centre.y, 0.24, 0.01);
    skirl_world_destroy(world);
}

static void sleeps_and_is_woken(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_collider floor = rig_floor(world);
    skirl_cloth_desc desc = rig_sheet(5, 1);
    desc.position.y = 0.05F;
    skirl_body cloth = rig_cloth(world, &desc);
    test_ticks(world, 50);
    assert_true(rig_look(world, cloth)->fastest == 0);

    skirl_blast_desc blast = skirl_blast_defaults();
    blast.radius = 10;
    blast.velocity.y = 2;
    assert_ok(world, skirl_bodies_blast(world, &blast));
    test_ticks(world, 6);
    assert_near(rig_look(world, cloth)->velocity.y, 2 - RIG_GRAVITY / 10, 0.03);
    test_ticks(world, 65);
    assert_true(rig_look(world, cloth)->fastest == 0);

    assert_ok(world, skirl_collider_destroy(world, floor));
    test_ticks(world, 6);
    assert_near(rig_look(world, cloth)->velocity.y, -RIG_GRAVITY / 10, 0.03);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(falls_freely_with_any_substeps),
        TEST_ON_BOTH(stretches_alike_at_any_resolution_and_substep),
        TEST_ON_BOTH(bends_alike_at_any_resolution),
        TEST_SLOW_ON_GPU(a_very_light_and_fine_cloth_settles),
        TEST_SLOW_ON_GPU(stiff_cloth_rests_outside_two_spheres),
        TEST_ON_BOTH(swings_alike_however_fine),
        TEST_ON_BOTH(falls_flat_at_a_plates_terminal_speed),
        TEST_ON_BOTH(a_tilted_sheet_has_lift),
        TEST_ON_BOTH(a_flag_streams_and_flutters),
        TEST_ON_BOTH(holds_below_its_friction_angle_and_slides_above),
        TEST_ON_BOTH(follows_what_it_is_pinned_to_until_released),
        TEST_ON_BOTH(tears_when_a_thread_bears_too_much),
        TEST_ON_BOTH(one_sheet_lies_on_another),
        TEST_SLOW_ON_GPU(its_folds_keep_apart_with_self_collision),
        TEST_SLOW_ON_GPU(a_hammock_catches_a_ball_of_twenty_times_its_mass),
        TEST_ON_BOTH(a_rug_lies_between_a_floor_and_a_crate),
        TEST_ON_BOTH(sleeps_and_is_woken),
    };
    return TEST_RUN(tests);
}
