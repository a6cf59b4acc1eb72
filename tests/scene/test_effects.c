/* Effects in a scene, as descs. */
#include "reading.h"

#include "base/embedded.h"
#include "effects/definition.h"
#include "scene/model.h"

static const skl_definition *definition_at(const skirl_scene *scene, uint32_t index) {
    assert_true(index < scene->definitions.count);
    return scene->definitions.items[index];
}

/* Its strings are gone. */
static skirl_particles_desc noted_desc(const char *text, const char *ids) {
    test_reading reading = test_read(text, NULL);
    assert_string_equal(reading.ids, ids);
    skirl_particles_desc desc = definition_at(reading.scene, 0)->desc.particles;
    skirl_scene_destroy(reading.scene);
    return desc;
}

static skirl_particles_desc first_desc(const char *text, const char *override) {
    test_reading reading = test_read(text, override);
    assert_string_equal(reading.messages, "");
    skirl_particles_desc desc = definition_at(reading.scene, 0)->desc.particles;
    skirl_scene_destroy(reading.scene);
    return desc;
}

static void reads_modules(void **state) {
    (void)state;
    skirl_particles_desc desc = first_desc(
        "vfx P @looping { maxParticles: 50 overflow: 'drop' simulation_space: local prewarm: "
        "500ms\n"
        "  lifetime { min: 2 max: 4 } start_size: [0.3, 0.1] start_color: #ff0000\n"
        "  emission { rate_over_time: 7 burst_count: 3 burst_interval: 0.5 duration: 9 }\n"
        "  shape { type: box scale: [4, 0, 2] emit_from: shell }\n"
        "  velocity { direction: [0, -1, 0] speed: 5 spread: 90 } inherit_velocity { multiplier: "
        "0.5 }\n"
        "  force { gravity: [0, -2, 0] wind: [1, 0, 0] turbulence: 0.25 drag: 3 }\n"
        "  noise { strength: 1 scroll_speed: 0.1 octaves: 2 } collision { bounce: 0.5 }\n"
        "  rotation_over_life { angular_velocity: [0, 0, 180] randomize: true }\n"
        "  renderer { material: 'glow_additive' render_mode: 'StretchedBillboard' } }",
        NULL);
    assert_int_equal(desc.max_particles, 50);
    assert_int_equal(desc.overflow, SKIRL_OVERFLOW_DROP);
    assert_true(desc.local_space && desc.shape.surface && desc.collision.enabled);
    assert_near(desc.prewarm, 0.5, 0);
    assert_near(desc.lifetime.max, 4, 0);
    assert_near(desc.start_size.min, 0.1, 1e-7);
    assert_near(desc.emission.rate, 7, 0);
    assert_near(desc.emission.duration, 0, 0);
    assert_vec3(desc.shape.size, 4, 0, 2);
    assert_near(desc.velocity.spread, SKL_PI / 2, 1e-6);
    assert_near(desc.velocity.inherit, 0.5, 0);
    assert_vec3(desc.force.acceleration, 1, -2, 0);
    assert_near(desc.noise.strength, 1.25, 0);
    assert_near(desc.angular_velocity.min, -SKL_PI, 1e-6);
    assert_int_equal(desc.renderer.mode, SKIRL_RENDER_STREAK);
    assert_int_equal(desc.renderer.blend, SKIRL_BLEND_ADDITIVE);
}

static void reads_curves(void **state) {
    (void)state;
    skirl_particles_desc desc = first_desc(
        "particles P { size_over_life { times: [0, 0.1, 1] curve: [0, 2, 1] mode: bezier }\n"
        "  color_over_life: ['#fff', '#f00', '#00000000'] }",
        NULL);
    assert_int_equal(desc.size_over_life.count, 3);
    assert_near(desc.size_over_life.times[1], 0.1, 1e-7);
    assert_true(desc.size_over_life.smooth);
    assert_near(desc.color_over_life.times[1], 0.5, 0);
    assert_near(desc.color_over_life.colors[2].a, 0, 0);

    test_reading many =
        test_read("particles P { size_over_life: [0,1,2,3,4,5,6,7,8,9,10,11] }", NULL);
    assert_string_equal(many.ids, "thinned 1:31;");
    assert_near(definition_at(many.scene, 0)->desc.particles.size_over_life.values[7], 11, 0);
    skirl_scene_destroy(many.scene);
}

static void the_rate_is_ten_only_if_nothing_else_emits(void **state) {
    (void)state;
    assert_near(first_desc("particles P { }", NULL).emission.rate, 10, 0);
    assert_near(first_desc("particles P { rate: 0 }", NULL).emission.rate, 0, 0);
    assert_near(
        first_desc("particles P @burst { emission { burst_count: 5 } }", NULL).emission.rate, 0, 0);
    assert_near(first_desc("particles P { rate_over_distance: 5 }", NULL).emission.rate, 0, 0);
    assert_near(first_desc("particles P { count: 60 lifetime: 2 }", NULL).emission.rate, 30, 0);
}

static void reads_flat_traits(void **state) {
    (void)state;
    skirl_particles_desc desc = first_desc(
        "template T { @gpu_particle(max_count: 900, emit_rate: 5, lifetime: -1) drag: 1 }\n"
        "object O using T { @particle(velocity: [0, 3, 4], cone_angle: 360) @particle(rate: 20)\n"
        "  rate: 1 drag: 2 emitter_shape: cone color: [1, 0.5, 0] opacity: 0.5 scale: 9 }",
        NULL);
    assert_int_equal(desc.max_particles, 900);
    assert_near(desc.emission.rate, 20, 0);
    assert_near(desc.force.drag, 2, 0);
    assert_near(desc.lifetime.min, SKIRL_MAX_LIFETIME, 0);
    assert_near(desc.velocity.speed.max, 5, 1e-6);
    assert_near(desc.velocity.spread, SKL_PI, 1e-6);
    assert_int_equal(desc.shape.type, SKIRL_SHAPE_CONE);
    assert_near(desc.start_color.g, 0.5, 0);
    assert_near(desc.start_color.a, 0.5, 0);

    desc = first_desc("object O { @particle(velocity: [3, 0, 0], lifetime_min: 4) }", "O.speed=7");
    assert_near(desc.velocity.speed.min, 7, 0);
    assert_near(desc.velocity.direction.x, 1, 0);
    assert_near(desc.lifetime.min, 4, 0);

    desc = first_desc("object O { @particle(color_start: #f00, color_end: #0000ff00) }", NULL);
    assert_near(desc.start_color.b, 1, 0);
    assert_near(desc.color_over_life.colors[0].r, 1, 1e-6);
    assert_near(desc.color_over_life.colors[1].a, 0, 0);
}

static void layers_are_variants_of_the_built_in_ones(void **state) {
    (void)state;
    skirl_particles_desc rain = first_desc("object R { @rain }", NULL);
    assert_int_equal(rain.ambient.seed, 5150);
    assert_int_equal(rain.ambient.count, 0);
    skirl_particles_desc red = first_desc(
        "object R { @rain(count: 99, radius: 4, height: 6, seed: 1, color: red) }", NULL);
    assert_int_equal(red.ambient.count, 99);
    assert_int_equal(red.ambient.seed, 1);
    assert_near(red.ambient.radius, 4, 0);
    assert_near(red.ambient.height.min, rain.ambient.height.min, 0);
    assert_near(red.ambient.height.max, 6, 0);
    assert_near(red.start_color.g, 0, 0);
    assert_near(red.start_color.a, rain.start_color.a, 0);
    assert_false(first_desc("object F { @fog(count: 0) }", NULL).ambient.enabled);
}

static void a_layer_fits_its_bounds(void **state) {
    (void)state;
    static const struct {
        const char *text;
        float radius, bottom, top;
    } cases[] = {{"orb R { @rain(area: 10) }", 5, 0, 18},
                 {"orb R { @rain(area: [10, 8]) }", 4, 0, 18},
                 {"orb R { @fog(size: [6, 3, 8]) }", 3, 0, 3},
                 {"orb R { @rain(bounds: [0, 1, 0, 4, 7, 4]) }", 2, 1, 7},
                 {"orb R { @rain(bounds: { min: [0, 1, 0], max: [4, 7, 4] }) }", 2, 1, 7},
                 {"orb R { @rain(boundary_min: [0, 1, 0]) boundary_max: [4, 7, 4] }", 2, 1, 7}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        skirl_ambient layer = first_desc(cases[i].text, NULL).ambient;
        assert_near(layer.radius, cases[i].radius, 0);
        assert_near(layer.height.min, cases[i].bottom, 0);
        assert_near(layer.height.max, cases[i].top, 0);
    }
    assert_near(first_desc("orb R { @fog(size: 2) }", NULL).start_size.max, 2, 0);
}

static void a_one_shot_stops(void **state) {
    (void)state;
    assert_near(noted_desc("vfx P @burst { rate: 9 }", "one-shot 1:7;").emission.duration, 5, 0);
    assert_near(noted_desc("vfx P { loop: false }", "one-shot 1:9;").emission.duration, 5, 0);
    assert_near(first_desc("vfx P @oneshot { duration: 2 }", NULL).emission.duration, 2, 0);
    assert_near(first_desc("vfx P @burst { }", "P.loop=true").emission.duration, 0, 0);
    skirl_emission counted = first_desc("vfx P @oneshot { count: 30 }", NULL).emission;
    assert_int_equal(counted.burst_count, 30);
    assert_near(counted.rate, 0, 0);
}

static void a_range_for_one_value_gives_its_middle(void **state) {
    (void)state;
    skirl_emission burst =
        noted_desc("vfx P { burst_count: [10, 20] }", "one-value 1:22;").emission;
    assert_int_equal(burst.burst_count, 15);
    assert_near(burst.rate, 0, 0);
    assert_near(first_desc("vfx P { }", "P.rate=[50,100]").emission.rate, 75, 0);
}

static void a_range_of_speeds_survives_one_within_it(void **state) {
    (void)state;
    const char *both = "vfx P { start_speed: [3, 8] velocity { speed: 5 } }";
    assert_near(first_desc(both, NULL).velocity.speed.max, 8, 0);
    assert_near(first_desc(both, "P.start_speed=4").velocity.speed.max, 4, 0);
    assert_near(first_desc("vfx P { start_speed: [3, 8] speed: 9 }", NULL).velocity.speed.min, 9,
                0);
    assert_near(first_desc("vfx P { speed: [3, 8] speed: 5 }", NULL).velocity.speed.max, 5, 0);
}

static void reads_words_for_directions(void **state) {
    (void)state;
    skirl_velocity launch =
        first_desc("vfx P { direction: 'Down' velocity: [2, 4] }", NULL).velocity;
    assert_vec3(launch.direction, 0, -1, 0);
    assert_near(launch.speed.max, 4, 0);
    assert_near(launch.spread, 0, 0);
    assert_near(first_desc("vfx P { direction: random }", NULL).velocity.spread, SKL_PI, 1e-6);
}

static void reads_starts_and_ends(void **state) {
    (void)state;
    skirl_particles_desc desc =
        first_desc("vfx P { size: { start: 0.5, end: 2 } color: { start: red, end: blue }\n"
                   "  opacity: { start: 0.5, end: 0.25 } }",
                   NULL);
    assert_near(desc.start_size.max * desc.size_over_life.values[0], 0.5, 1e-6);
    assert_near(desc.start_size.max * desc.size_over_life.values[1], 2, 1e-6);
    assert_near(desc.color_over_life.colors[1].b, 1, 1e-6);
    assert_near(desc.start_color.a * desc.color_over_life.colors[0].a, 0.5, 0);
    assert_near(desc.start_color.a * desc.color_over_life.colors[1].a, 0.25, 0);
    desc = first_desc("vfx P { size: { start: 0, end: 2 } color: { r: 0, g: 1, b: 0 } }", NULL);
    assert_near(desc.start_size.max * desc.size_over_life.values[1], 2, 1e-6);
    assert_near(desc.start_color.r, 0, 0);
}

static void spread_is_an_angle_or_a_width(void **state) {
    (void)state;
    assert_near(first_desc("orb O { @particle(spread: 90) }", NULL).velocity.spread, SKL_PI / 2,
                1e-6);
    assert_near(first_desc("object O { type: particles spread: 3 }", NULL).shape.radius, 1.5, 0);
    const char *plume = "orb O { @particle(velocity: [0, 3, 0], spread: 8) }";
    assert_near(noted_desc(plume, "spread-width 1:40;").shape.radius, 4, 0);
    assert_near(first_desc(plume, "O.spread=90deg").velocity.spread, SKL_PI / 2, 1e-6);
}

static void starts_from_a_preset(void **state) {
    (void)state;
    skirl_particles_desc smoke = first_desc("orb O @particle_system { preset: 'NS_Steam' }", NULL);
    assert_int_equal(smoke.renderer.look, SKIRL_LOOK_PUFF);
    assert_near(smoke.emission.rate, 30, 0);
    skirl_particles_desc fire =
        first_desc("orb O { @particle_emitter(type: fire, rate: 7) }", NULL);
    assert_int_equal(fire.renderer.look, SKIRL_LOOK_FLAME);
    assert_near(fire.emission.rate, 7, 0);
    assert_true(first_desc("vfx P { type: sparks }", NULL).emission.rate > 0);
    assert_int_equal(first_desc("orb O { @particle('rain', count: 5) }", NULL).ambient.count, 5);
}

static void a_trait_has_looks_of_its_own(void **state) {
    (void)state;
    skirl_particles_desc desc =
        first_desc("object O { @particle color: #f80 scale: [4, 2, 6] }", NULL);
    assert_int_equal(desc.renderer.blend, SKIRL_BLEND_ADDITIVE);
    assert_vec3(desc.shape.size, 4, 2, 6);
    assert_int_equal(first_desc("orb O { @particle(color: gray) }", NULL).renderer.blend,
                     SKIRL_BLEND_ALPHA);
    desc = first_desc("emitter#fog { color: #f80 @particle(rate: 100) }", NULL);
    assert_near(desc.emission.rate, 100, 0);
    assert_int_equal(desc.renderer.blend, SKIRL_BLEND_ALPHA);
}

static void reads_groups(void **state) {
    (void)state;
    skirl_scene *scene =
        test_scene("effect 'bang' { play { system: 'bits', count { base: 8, per_power: 0.5, max: "
                   "22 }, speed: [1, 2] }\n"
                   "  play { system: 'smoke' count: 3 takes_color: false } } particles bits { }");
    const skirl_part *parts = definition_at(scene, 1)->desc.group.parts;
    assert_string_equal(parts[0].system, "bits");
    assert_int_equal(parts[0].count_max, 22);
    assert_near(parts[0].count_per_power, 0.5, 0);
    assert_int_equal(parts[1].count_base, 3);
    assert_false(parts[1].takes_color);
    skirl_scene_destroy(scene);
}

static void overrides_win(void **state) {
    (void)state;
    const char *block =
        "particles 'My.Sparks' { emission { rate: 5 } sub_emitter { system: smoke } }";
    assert_near(first_desc(block, "My.Sparks.rate=80").emission.rate, 80, 0);
    assert_near(first_desc(block, "My.Sparks.emission.rateOverTime = 9").emission.rate, 9, 0);
    assert_near(first_desc(block, "My.Sparks.color=#00ff00").start_color.r, 0, 0);
    assert_near(first_desc(block, "My.Sparks.lifetime=[2,3]").lifetime.max, 3, 0);
    assert_int_equal(first_desc(block, "My.Sparks.sub_emitter.count=4").sub_emitters[0].count, 4);
    const char *object = "template T { @rain(count: 5) } object R using T { }";
    assert_int_equal(first_desc(object, "R.count=7").ambient.count, 7);
    assert_int_equal(first_desc(object, "R.rain.count=8").ambient.count, 8);
    assert_int_equal(first_desc(object, "T.count=9").ambient.count, 9);

    test_reading moon = test_read("", "environment.gravity=-1.62");
    assert_near(skl_scene_environment(moon.scene)->gravity.y, -1.62, 1e-6);
    skirl_scene_destroy(moon.scene);
}

static skirl_result count_particles(const skirl_particles_desc *desc, void *count) {
    ++*(int *)count;
    return skl_particles_validate(desc, NULL);
}

static skirl_result count_group(const skirl_effect_desc *desc, void *count) {
    ++*(int *)count;
    return skl_effect_validate(desc, NULL);
}

static void built_in_effects_have_no_notes(void **state) {
    (void)state;
    int count = 0;
    skl_definition_sink sink = {count_particles, count_group, &count};
    skirl_allocator allocator = {0};
    skirl_error error;
    for (uint32_t i = 0; skirl_builtin_effect_name(i); i++) {
        assert_int_equal(
            skl_builtin_define(skirl_builtin_effect_name(i), &allocator, &sink, &error), SKIRL_OK);
        assert_int_equal(count, i + 1);
        skirl_scene_destroy(test_scene(skl_builtin_effects[i].text));
    }
    assert_int_equal(skl_builtin_define("contrial", &allocator, &sink, &error),
                     SKIRL_ERROR_NOT_FOUND);
    assert_contains(error.message, "\"contrail\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_modules),
                                       cmocka_unit_test(reads_curves),
                                       cmocka_unit_test(the_rate_is_ten_only_if_nothing_else_emits),
                                       cmocka_unit_test(reads_flat_traits),
                                       cmocka_unit_test(layers_are_variants_of_the_built_in_ones),
                                       cmocka_unit_test(a_layer_fits_its_bounds),
                                       cmocka_unit_test(a_one_shot_stops),
                                       cmocka_unit_test(a_range_for_one_value_gives_its_middle),
                                       cmocka_unit_test(a_range_of_speeds_survives_one_within_it),
                                       cmocka_unit_test(reads_words_for_directions),
                                       cmocka_unit_test(reads_starts_and_ends),
                                       cmocka_unit_test(spread_is_an_angle_or_a_width),
                                       cmocka_unit_test(starts_from_a_preset),
                                       cmocka_unit_test(a_trait_has_looks_of_its_own),
                                       cmocka_unit_test(reads_groups),

                                       cmocka_unit_test(overrides_win),
                                       cmocka_unit_test(built_in_effects_have_no_notes)};
    return TEST_RUN(tests);
}
