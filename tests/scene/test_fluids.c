/* Fluids in scenes: their keys, what is refused, and their taps and pushes in a world. */
#include "playing.h"

#include "base/alloc.h"
#include "scene/model.h"

#include <stdio.h>

#define FEW "particle_count: 1000 "
#define WEIGHTLESS "environment { gravity: 0 }\n"
#define ROOMY "boundary_min: -4 boundary_max: 4 "

static skl_scene_fluid fluid_of(const char *text, const char *override) {
    test_reading reading = test_read(text, override);
    assert_string_equal(reading.messages, "");
    assert_int_equal(reading.scene->fluids.count, 1);
    skl_scene_fluid fluid = *(const skl_scene_fluid *)reading.scene->fluids.items[0];
    skirl_scene_destroy(reading.scene);
    return fluid;
}

static skirl_fluid_stats stats_of(test_playing run, const char *name) {
    skirl_fluid_stats stats = {.size = sizeof stats};
    skirl_fluid fluid = test_entry(run.scene, name).selection.fluid;
    assert_ok(run.world, skirl_fluid_get_stats(run.world, fluid, &stats));
    return stats;
}

static void keys_may_be_written_in_every_way(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"object A { @fluid(type: gas, particle_count: 700, viscosity: 0.5, velocity: [1, 0, 0], "
         "color: red) }"},
        {"object A @fluid { type: 'Smoke' particleCount: 700 viscosity: 500cP velocity: [1, 0, 0] "
         "color: red }"},
        {"template T { @fluid { type: gas } fluidViscosity: 0.5 material { color: red } }\n"
         "group G { rotation: [0, 90, 0] orb A using T { @fluid(count: 700) velocity: [0, 0, 1] } "
         "}"},
        {"composition A { object A { @fluid(type: water, count: 700, viscosity: 0.5, color: red) "
         "color: blue "
         "velocity: [1, 0, 0] } }",
         "A.type=gas"},
        {"object A { @fluid(type: gas, count: 9, viscosity: 0.5) type: sphere color: red "
         "velocity: [1, 0, 0] }",
         "A.fluid.particleCount=700"},
    };
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        skl_scene_fluid fluid = fluid_of(cases[i][0], cases[i][1]);
        assert_int_equal(fluid.desc.type, SKIRL_FLUID_GAS);
        assert_int_equal(fluid.desc.particle_count, 700);
        assert_near(fluid.desc.viscosity, 0.5, 1e-6);
        assert_vec3(fluid.desc.velocity, 1, 0, 0);
        assert_near(fluid.look.color.r - fluid.look.color.b, 1, 1e-6);
    }
}

static void a_type_gives_way_to_the_files_keys(void **state) {
    (void)state;
    skl_scene_fluid honey = fluid_of("object A { @fluid(viscosity: 3, type: honey) }", NULL);
    assert_near(fluid_of("orb A { @fluid(density: 900kg/m3, type: oil) }", NULL).desc.rest_density,
                900, 0);
    assert_near(honey.desc.viscosity, 3, 0);
    assert_near(honey.desc.rest_density, 1420, 0);
    assert_near(honey.desc.whitewater, 0, 0);
    assert_true(honey.look.color.r > honey.look.color.b);
}

static void other_programs_spellings_are_understood(void **state) {
    (void)state;
    skl_scene_fluid pool = fluid_of(
        "object A { @fluid(color_deep: [0, 0, 1], color_shallow: [0, 1, 0], transparency: 0.75, "
        "splash_particles: false, render_mode: ssfr, grid_resolution: [20, 10, 12]) color: red "
        "scale: [4, 2, 2] }",
        NULL);
    assert_near(pool.look.color.b, 0.5, 0);
    assert_near(pool.look.color.r, 0, 0);
    assert_near(pool.look.absorption_color.g, 1, 0);
    assert_near(pool.look.absorption_distance, 3, 1e-5);
    assert_near(pool.desc.whitewater, 0, 0);
    assert_int_equal(pool.desc.grid_resolution, 20);
}

static void a_fluids_object_is_neither_drawn_nor_solid(void **state) {
    (void)state;
    skirl_scene *scene = test_scene("object A { @fluid @collidable geometry: box color: blue }\n"
                                    "object Bare { @inflow geometry: cylinder } object Spout { "
                                    "@inflow @collidable color: red }");
    assert_false(test_object(scene, "A").visible);
    assert_false(test_object(scene, "Bare").visible);
    assert_true(test_object(scene, "Spout").visible);
    assert_int_equal(scene->solids.count, 0);
    skirl_scene_destroy(scene);
}

static void a_shown_tank_hugs_the_boundary(void **state) {
    (void)state;
    skirl_scene *scene = test_scene("object A { @fluid show_tank: true " ROOMY "}");
    skirl_scene_object part = {.size = sizeof part};
    uint32_t panes = 0;
    for (uint32_t i = 1; skirl_scene_get_object(scene, i, &part); i++) {
        float inner = skl_max(fabsf(part.position.x) - part.scale.x / 2,
                              skl_max(fabsf(part.position.y) - part.scale.y / 2,
                                      fabsf(part.position.z) - part.scale.z / 2));
        assert_true(part.is_copy && part.visible);
        assert_near(inner, 4.01, 0.01);
        panes += part.color.a < 1;
    }
    assert_int_equal(panes, 5);
    skirl_scene_destroy(scene);
}

static void the_automatic_view_takes_in_the_tank(void **state) {
    (void)state;
    skirl_scene *scene = test_scene("orb Pebble { scale: 0.1 }\n"
                                    "object A { @fluid position: [40, 0, 0] scale: [30, 2, 30] }");
    skirl_camera camera = {.size = sizeof camera};
    skirl_scene_get_camera(scene, &camera);
    assert_near(camera.look_at.x, 27, 10);
    assert_true(camera.position.z > 30);
    skirl_scene_destroy(scene);
}

static void an_open_liquid_is_watched_down_to_where_it_lands(void **state) {
    (void)state;
    skl_box reach = fluid_of("object Floor @collidable { geometry: plane scale: 20 }\n"
                             "object A { @fluid(boundary: open) position: [0, 2.5, 0] }",
                             NULL)
                        .reach;
    assert_vec3(reach.min, -2.5, 0, -2.5);
    assert_vec3(reach.max, 2.5, 3, 2.5);
}

static void bad_input_is_named_at_its_key(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"object A { @fluid\nboundary_min: 1 boundary_max: -1 }", "out-of-range 2:", "`boundary_m"},
        {"object A { @fluid\nboundary_min: 0 boundary_max: 0 }", "out-of-range 2:31;", "above"},
        {"object A { @fluid\nposition: 9 " ROOMY "}", "out-of-range 2:", "outside"},
        {"object A { @fluid(\ngrid_resolution: [8, 4000, 8]) }", "out-of-range 2:22;", "2000"},
        {"object A { @fluid(\ncount: 1e9) }", "out-of-range 2:8;", "16777216"},
        {"object A { @fluid(\nmax_particles: 5) }", "out-of-range 2:16;", "`max_particles`"},
        {"object A { @fluid\nscale: [1, 0, 1] }", "out-of-range 2:8;", "`scale"},
        {"object Pool { @fluid }\norb B { @inflow(fluid: Pol) }", "unknown-fluid 2:24;",
         "\"Pool\""},
        {"orb A { @fluid }\norb B { @inflow position: [9, 0, 0] }", "outside-boundary 2:9;",
         "[-0.5, -0.5, -0.5]"},
        {"orb A { @fluid }\ncue { repeat: 0.1 push { duration: 2 } }", "too-many 2:36;", "1.6 s"},
        {"orb B { @drain }", "unknown-fluid 1:9;", "has none"},
        {"orb A { @fluid } orb B { @fluid }\ncue { push { } }", "unknown-fluid 2:1;", "name one"},
        {"orb A { @fluid }\norb B { @inflow(velocity: 0) }", "out-of-range 2:27;", "zero"},
        {"orb A { @fluid }\norb B { @inflow(start: 2, stop: 1) }", "out-of-range 2:33;", "`start`"},
    };
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        test_reading reading = test_read(cases[i][0], NULL);
        assert_null(reading.scene);
        assert_contains(reading.ids, cases[i][1]);
        assert_contains(reading.messages, cases[i][2]);
    }
}

static void too_many_fluids_or_taps_are_refused(void **state) {
    (void)state;
    static const char *const repeated[][2] = {{"orb { @fluid }\n", "too-many 65:1;"},
                                              {"orb { @drain }\n", "too-many 18:7;"}};
    for (size_t i = 0; i < SKL_COUNT(repeated); i++) {
        char text[2048];
        int length = snprintf(text, sizeof text, "orb A { @fluid }\n");
        for (int line = 0; line < SKIRL_MAX_FLUIDS; line++) {
            length += snprintf(text + length, sizeof text - (size_t)length, "%s", repeated[i][0]);
        }
        assert_string_equal(test_read(text, NULL).ids, repeated[i][1]);
    }
}

static void what_is_not_followed_to_the_letter_is_noted(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"object A { @fluid(bulk_modulus: 2.2GPa) }", "softened 1:33;"},
        {"object A { @fluid }", "softened 1:12;", "A.bulk_modulus=2e9"},
        {"object A { @fluid(grid_resolution: 1000) }", "grid-changed 1:36;"},
        {"object A { @fluid }\nobject B { @fluid position: [0, 5, 0] }", "hanging-tank 2:12;"},
        {"object A { @fluid position: [0, 5, 0] }\nobject B { @collidable }", "hanging-tank 1:12;"},
        {"object A { @fluid(count: 2000) scale: [9, 0.01, 9] }", "too-coarse 1:26;"},
        {"object A { @fluid }\norb B { @inflow scale: 0.001 }", "too-coarse 2:9;"},
        {"object A { @fluid geometry: plane }", "stand-in 1:12;"},
        {"object A { @fluid geometry: 'jug.glb' }", "stand-in 1:29;"},
        {"object A { @fluid(viscocity: 1) }", "unknown-key 1:19;"},
        {"group G { velocity: 1 object A { @fluid } }", "skipped-key 1:34;"},
        {"object A { @fluid }\norb B { @drain position: [9, 0, 0] }", "outside-boundary 2:9;"},
    };
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        test_reading reading = test_read(cases[i][0], cases[i][2]);
        assert_string_equal(reading.ids, cases[i][1]);
        assert_non_null(reading.scene);
        skirl_scene_destroy(reading.scene);
    }
}

static void a_fluid_fills_its_shape_round_later_colliders(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "group G { position: [10, 0, 0] scale: 2 object A { @fluid(" FEW ") @particle } }\n"
        "object Block @collidable { position: [9, 0, 0] scale: [2, 4, 4] }");
    skirl_summary water = test_summary_at(run, "A", 0);
    assert_string_equal(test_entry(run.scene, "A").kind, "fluid");
    assert_string_equal(test_entry(run.scene, "A.particle").kind, "effect");
    assert_int_equal(water.count, 1000);
    assert_true(water.min[0] >= 10 && water.max[0] <= 11);
    assert_near(stats_of(run, "A").boundary_min.y, -1, 1e-4);
    test_finish(run);
}

static void an_inflow_pours_its_area_times_its_speed_while_open(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "object A { @fluid(" FEW ") scale: [4, 1, 4] }\n"
        "object Tap { @inflow(start: 0.25, stop: 0.75) velocity: [0, -4, 0] position: [0, 6, 0] }");
    assert_int_equal(test_summary_at(run, "A", 0.25).count, 1000);
    skirl_summary later = test_summary_at(run, "A", 1);
    assert_near(test_object(run.scene, "Tap").position.y, 6, 0);
    /* Each particle stands for 16 m³ / 1000, and 2 m³ were poured. */
    assert_near(later.count, 1125, 15);
    assert_int_equal(later.dropped, 0);
    test_finish(run);
}

static void a_moving_inflow_fills_an_empty_fluid_along_its_way(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        WEIGHTLESS "object A { @fluid(count: 0, max_particles: 2000) scale: 2 " ROOMY "}\n"
                   "object Tap { @inflow(velocity: [0, -1, 0]) velocity: [3, 0, 0] scale: 0.5 }");
    assert_int_equal(test_summary_at(run, "A", 0).count, 0);
    skirl_summary trail = test_summary_at(run, "A", 1);
    assert_near(trail.min[0], 0, 0.6);
    assert_near(trail.max[0], 3, 0.6);
    test_finish(run);
}

static void a_drain_takes_only_the_fluid_that_it_names(void **state) {
    (void)state;
    test_playing run =
        test_start_scene("template T { @fluid(" FEW ") scale: 4 }\n"
                         "object A using T { } object B using T { }\n"
                         "object Sink { @drain(B) scale: [8, 4, 8] position: [0, -2, 0] }");
    assert_int_equal(test_summary_at(run, "A", 0.1).count, 1000);
    uint64_t left = test_summary_at(run, "B", 0.1).count;
    assert_near(left, 500, 110); /* A layer of particles. */
    assert_int_equal(stats_of(run, "B").drained, 1000 - left);
    test_finish(run);
}

static void a_cue_pushes_at_its_time_and_again_after_a_rewind(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        WEIGHTLESS
        "object A { @fluid(" FEW ROOMY ") }\n"
        "cue { time: 0.25 rotation: [0, 0, 90] push { radius: 9 velocity: [2, 0, 0] } }");
    for (int round = 0; round < 2; round++) {
        assert_near(test_summary_at(run, "A", 0.25).centre[1], 0, 0.02);
        assert_near(test_summary_at(run, "A", 0.75).centre[1], 1, 0.05);
        assert_ok(run.world, skirl_scene_start(run.scene, run.world));
    }
    test_finish(run);
}

static void the_state_does_not_depend_on_how_time_is_advanced(void **state) {
    (void)state;
    static const char text[] =
        "object A { @fluid(" FEW ") scale: 4 }\n"
        "orb Tap { @inflow(start: 0.1, stop: 0.3, velocity: -4) position: [0, 3, 0] }\n"
        "cue { time: 0.15 repeat: 0.2 push { outward: 2 radius: 2 } }";
    uint64_t hashes[2] = {0};
    for (int i = 0; i < 2; i++) {
        test_playing run = test_start_scene(text);
        for (int step = 1; step < 23 * i; step++) {
            test_advance(run, step / 46.0);
        }
        test_summary_at(run, "A", 0.5);
        assert_ok(run.world, skirl_capture_hash(run.world, &hashes[i]));
        test_finish(run);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_fluid_that_cannot_be_made_is_named_and_undone(void **state) {
    (void)state;
    skirl_scene *scene = test_scene("object First { @fluid(" FEW ") position: 9 }\n"
                                    "object Buried { @fluid(" FEW ") }\n"
                                    "object Rock @collidable { scale: 5 }");
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    assert_refused(world, skirl_scene_start(scene, world), SKIRL_ERROR_INVALID,
                   "line 2, \"Buried\"");
    assert_int_equal(test_summary(world, (skirl_selection){0}).count, 0);
    test_finish((test_playing){scene, world});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_may_be_written_in_every_way),
        cmocka_unit_test(a_type_gives_way_to_the_files_keys),
        cmocka_unit_test(other_programs_spellings_are_understood),
        cmocka_unit_test(a_fluids_object_is_neither_drawn_nor_solid),
        cmocka_unit_test(a_shown_tank_hugs_the_boundary),
        cmocka_unit_test(the_automatic_view_takes_in_the_tank),
        cmocka_unit_test(an_open_liquid_is_watched_down_to_where_it_lands),
        cmocka_unit_test(bad_input_is_named_at_its_key),
        cmocka_unit_test(too_many_fluids_or_taps_are_refused),
        cmocka_unit_test(what_is_not_followed_to_the_letter_is_noted),
        cmocka_unit_test(a_fluid_fills_its_shape_round_later_colliders),
        cmocka_unit_test(an_inflow_pours_its_area_times_its_speed_while_open),
        cmocka_unit_test(a_moving_inflow_fills_an_empty_fluid_along_its_way),
        cmocka_unit_test(a_drain_takes_only_the_fluid_that_it_names),
        cmocka_unit_test(a_cue_pushes_at_its_time_and_again_after_a_rewind),
        cmocka_unit_test(the_state_does_not_depend_on_how_time_is_advanced),
        cmocka_unit_test(a_fluid_that_cannot_be_made_is_named_and_undone),
    };
    return TEST_RUN(tests);
}
