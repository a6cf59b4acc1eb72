/* A host's lamps and the light of effects, with no stage. */
#include "body_tests.h"
#include "lamps.h"

#include "base/random.h"
#include "draw/view.h"
#include "skirl/snapshot.h"

#include <stdlib.h>
#include <string.h>

#define SNAPSHOT_BYTES ((size_t)1 << 22)
#define SMOKE_SHARE                                                                                \
    0.65 /* Of the light that falls on smoke, what it shows from an average side.                  \
          */

/* The quick run takes only the first. */
static size_t cases_of(size_t count) {
    return test_is_long() ? count : 1;
}

static test_shot dark_shot(skirl_draw_path path) {
    test_shot shot = shot_on_path(path);
    shot.set_light = only_lamps;
    return shot;
}

static skirl_color middle_of(skirl_world *world, const test_shot *shot) {
    test_picture picture = host_take(world, shot);
    skirl_color middle = picture_middle(picture);
    picture_free(picture);
    return middle;
}

static skirl_color lit_middle(skirl_world *world, skirl_light_desc lamp, const test_shot *shot) {
    skirl_lights group = add_lights(world, &lamp, 1);
    skirl_color middle = middle_of(world, shot);
    assert_ok(world, skirl_lights_destroy(world, group));
    return middle;
}

/* A white, matt sheet fills the view. It shows 1% more than its lux, as a highlight. */
static skirl_world *sheet_world(skirl_world_desc desc) {
    skirl_world *world = weightless_world(desc);
    skirl_body_look_desc look = skirl_body_look_defaults();
    look.color = WHITE;
    look.roughness = 1;
    assert_ok(world, skirl_body_set_look(world, add_sheet(world, ORIGIN, 20, 12), &look));
    test_ticks(world, 1);
    return world;
}

static skirl_world *cpu_sheet(void) {
    return sheet_world(host_world_desc(SKIRL_BACKEND_CPU));
}

static void cloth_takes_a_lamps_lux_by_the_inverse_square_law(void **state) {
    (void)state;
    skirl_world *world = cpu_sheet();
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    assert_near(middle_of(world, &shot).g, 0, 1.0e-6);
    for (int metres = 1; metres <= 8; metres *= 2) {
        skirl_light_desc lamp = lamp_at((skirl_vec3){0, 0, (float)metres}, 0);
        lamp.lumens = 800;
        double lux = 800 / (4 * SKL_PI * metres * metres);
        assert_near(lit_middle(world, lamp, &shot).g, 1.01 * lux, 0.005 * lux);
    }
    /* From behind, some comes through; and Skirl's own passes light it alike. */
    shot.uses_render = shot.skips_opaque = shot.skips_light = true;
    assert_near(lit_middle(world, lamp_at((skirl_vec3){0, 0, -2}, 4), &shot).g, 0.42, 0.01);
    skirl_world_destroy(world);
}

static void all_of_a_spots_lumens_fall_on_the_sheet(void **state) {
    (void)state;
    skirl_world *world = cpu_sheet();
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    shot.lens = LENS_ORTHOGRAPHIC;
    skirl_light_desc spot = lamp_at((skirl_vec3){0, 0, 3}, 0);
    spot.type = SKIRL_LIGHT_SPOT;
    spot.direction = (skirl_vec3){0, 0, -1};
    spot.angle = 1.6F;
    skirl_lights group = add_lights(world, &spot, 1);
    for (int i = 0; i < 3; i++) {
        spot.penumbra = 0.1F + 0.45F * (float)i;
        assert_ok(world, skirl_lights_set(world, group, &spot, 1));
        test_picture picture = host_take(world, &shot);
        double lumens = picture_light(picture).total / pow(shot_pixels_per_metre(&shot), 2);
        assert_near(lumens, 1.01 * spot.lumens, 0.01 * spot.lumens);
        picture_free(picture);
    }
    skirl_world_destroy(world);
}

static void a_tube_is_a_row_of_points(void **state) {
    (void)state;
    skirl_world *world = cpu_sheet();
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    skirl_light_desc tube = lamp_at((skirl_vec3){0, 0, 1}, 6);
    tube.type = SKIRL_LIGHT_TUBE;
    tube.direction = (skirl_vec3){1, 0, 0};
    tube.length = 6;
    double lux = 2 * 3 / sqrt(1 + 3 * 3); /* A candela a metre, from -3 to 3 m, 1 m away. */
    assert_near(lit_middle(world, tube, &shot).g, lux, 0.015 * lux);
    skirl_world_destroy(world);
}

static void a_colour_temperature_keeps_the_lumens(void **state) {
    (void)state;
    skirl_world *world = cpu_sheet();
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    skirl_light_desc lamp = lamp_at((skirl_vec3){0, 0, 1}, 1 / 1.01F);
    lamp.kelvin = 2856; /* CIE's illuminant A, at x = 0.4476 and y = 0.4074. */
    skirl_color warm = lit_middle(world, lamp, &shot);
    assert_near(warm.r, 1.845, 0.02);
    assert_near(warm.g, 0.826, 0.01);
    assert_near(warm.b, 0.233, 0.01);
    skirl_world_destroy(world);
}

static skirl_light_desc any_lamp(uint32_t index) {
    float draws[9];
    for (uint32_t i = 0; i < SKL_COUNT(draws); i++) {
        draws[i] = skl_random(index, i) - 0.5F;
    }
    skirl_light_desc lamp =
        lamp_at((skirl_vec3){18 * draws[0], 11 * draws[1], 1 + 2 * draws[2]}, 1);
    lamp.type = (skirl_light_type)(index % 3);
    lamp.direction = (skirl_vec3){draws[3], draws[4], draws[5] - 0.2F};
    lamp.range = 2 + 2 * draws[6];
    lamp.angle = 1.6F + 3 * draws[7];
    lamp.length = 2 + 3 * draws[8];
    return lamp;
}

/* A view's clusters cannot be turned off through the public calls. */
static void set_unclustered(const skirl_world *world, skirl_view view, bool is_unclustered) {
    const skl_drawing *drawing = world->drawing.state;
    skl_view *inside = skl_handles_item(&drawing->views, skl_handle_slot(view.id));
    inside->lighting.request.is_unclustered = is_unclustered;
}

static void clustered_equals_brute_force(void **state) {
    (void)state;
    enum { LAMPS = 301 };
    skirl_light_desc *lamps = calloc(LAMPS, sizeof *lamps);
    for (uint32_t i = 0; i < LAMPS; i++) {
        lamps[i] = any_lamp(i);
    }
    skirl_world *world = cpu_sheet();
    add_lights(world, lamps, LAMPS);
    free(lamps);
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    assert_ok(world, skirl_view_create(world, &shot.view, &shot.existing));
    for (uint32_t i = 0; i < 2 * cases_of(2); i++) {
        shot.lens = i % 2 == 0 ? LENS_PERSPECTIVE : LENS_ORTHOGRAPHIC;
        shot.eye = i >= 2 ? (skirl_vec3){0, 0, 9} : (skirl_vec3){-7, -2, 2};
        shot.width = i >= 2 ? SHOT_WIDTH : 67;
        set_unclustered(world, shot.existing, true);
        test_picture every = host_take(world, &shot);
        set_unclustered(world, shot.existing, false);
        test_picture clustered = host_take(world, &shot);
        assert_true(picture_light(every).total > 0.1 * shot.width * shot.height);
        assert_same_picture(clustered, every, 90);
        picture_free(every);
    }
    skirl_world_destroy(world);
}

/* The low tier has room for 64. The red ones are faint, and stand first and last. */
static void a_full_cluster_drops_the_faintest_and_counts_them(void **state) {
    (void)state;
    enum { ROOM = 64, FAINT = 10 };
    skirl_light_desc lamps[ROOM + FAINT];
    for (uint32_t i = 0; i < ROOM + FAINT; i++) {
        bool is_faint = i < FAINT / 2 || i >= ROOM + FAINT / 2;
        lamps[i] = lamp_at((skirl_vec3){0, 0, 2}, 4.0F / ROOM);
        lamps[i].color = is_faint ? (skirl_color){0.3F, 0, 0, 1} : (skirl_color){0, 1, 0, 1};
        lamps[i].range = 20;
    }
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    desc.tier = SKIRL_TIER_LOW;
    skirl_world *world = sheet_world(desc);
    skirl_lights group = add_lights(world, lamps, ROOM + FAINT);
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    assert_ok(world, skirl_view_create(world, &shot.view, &shot.existing));
    for (int frame = 0; frame < 2; frame++) {
        skirl_color middle = middle_of(world, &shot);
        assert_near(middle.g, 1.01, 0.005);
        assert_near(middle.r, 0, 1.0e-6);
    }
    uint64_t dropped = test_stats(world).dropped_lights;
    assert_true(dropped > 0 && dropped % FAINT == 0);

    assert_ok(world, skirl_lights_set(world, group, lamps, ROOM));
    assert_true(middle_of(world, &shot).r > 0.02F);
    skirl_world_destroy(world);
}

/* With the lamp at a right angle, where the lobe of g gives (1 - g²) / (1 + g²)^1.5. */
static void sprites_scatter_by_their_albedo(void **state) {
    test_shot shot = dark_shot(test_path(state));
    skirl_light_desc lamp = lamp_at((skirl_vec3){0, 4, 0}, 16);
    double shown = SMOKE_SHARE * 0.9375 / pow(1.0625, 1.5);
    const skirl_color grey = {0.5F, 0.5F, 0.5F, 1};
    const struct {
        skirl_blend blend;
        skirl_color albedo;
        double added;
    } cases[] = {{SKIRL_BLEND_ALPHA, {0}, 0.5 * shown},
                 {SKIRL_BLEND_ALPHA, {0, 0, 0, 1}, 0},
                 {SKIRL_BLEND_ADDITIVE, {0}, 0},
                 {SKIRL_BLEND_ADDITIVE, WHITE, shown}};
    for (size_t i = 0; i < cases_of(SKL_COUNT(cases)); i++) {
        skirl_particles_desc desc = still_particle(cases[i].blend, SKIRL_LOOK_DISC, 0.6F, grey);
        desc.renderer.albedo = cases[i].albedo;
        skirl_world *world = world_with(&desc, ORIGIN);
        assert_near(lit_middle(world, lamp, &shot).g, 0.5 + cases[i].added, 0.005);
        skirl_world_destroy(world);
    }
}

static void smoke_glows_on_the_side_of_a_lamp(void **state) {
    test_shot shot = dark_shot(test_path(state));
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_PUFF, 4, WHITE);
    desc.start_rotation = (skirl_range){1, 1};
    skirl_world *world = world_with(&desc, ORIGIN);
    skirl_light_desc lamps[] = {lamp_at((skirl_vec3){-4.2F, 4.2F, 0}, 36),
                                lamp_at((skirl_vec3){4.2F, -4.2F, 0}, 36)};
    skirl_lights group = add_lights(world, lamps, 1);
    test_light lit[SKL_COUNT(lamps)];
    for (size_t i = 0; i < SKL_COUNT(lamps); i++) {
        lamps[i].color = (skirl_color){0, 1, 0, 1};
        assert_ok(world, skirl_lights_set(world, group, &lamps[i], 1));
        test_picture picture = host_take(world, &shot);
        lit[i] = picture_light(picture);
        assert_near(picture_middle(picture).r, 0, 1.0e-6);
        assert_in_range(100 * picture_middle(picture).g, 20, 90);
        picture_free(picture);
    }
    assert_true(lit[0].x < lit[1].x - 2);
    assert_true(lit[0].y < lit[1].y - 2);
    skirl_world_destroy(world);
}

static void a_mesh_particle_takes_a_lamp(void **state) {
    (void)state;
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_SOFT, 1, WHITE);
    desc.renderer.mode = SKIRL_RENDER_MESH;
    skirl_world *world = world_with(&desc, ORIGIN);
    /* No face of an icosahedron leans more than 38° from a line through it to its centre. */
    assert_in_range(100 * lit_middle(world, lamp_at((skirl_vec3){0, 0, 20.4F}, 400), &shot).g, 78,
                    101);
    skirl_world_destroy(world);
}

static void lamps_keep_to_the_hosts_axes_units_and_origin(void **state) {
    (void)state;
    static const skirl_vec3 before_it[] = {{0, -2, 0}, {0, 0, -2}, {0, 200, 0}};
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    skirl_particles_desc disc = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_DISC, 0.4F, WHITE);
    disc.renderer.albedo = WHITE;
    disc.renderer.intensity = 0;
    for (size_t i = 0; host_take_space(i, &desc, &shot); i++) {
        skirl_world *world = test_world_from(&desc);
        skirl_light_desc lamp = lamp_at(before_it[i], 4);
        lamp.range *= desc.units_per_metre;
        add_lights(world, &lamp, 1);
        skirl_effect effect;
        assert_ok(world, skirl_particles_create(world, &disc, &effect));
        test_play(world, effect, ORIGIN);
        test_ticks(world, 1);
        /* From in front, the lobe gives (1 - g) / (1 + g)². */
        shot.eye = (skirl_vec3){0, 0, SHOT_METRES};
        shot.target = ORIGIN;
        assert_near(middle_of(world, &shot).g, SMOKE_SHARE * 0.48, 0.005);
        assert_ok(world,
                  skirl_world_shift_origin(world, (skirl_vec3){-50 * desc.units_per_metre, 0, 0}));
        shot.eye.x = shot.target.x = 50;
        assert_near(middle_of(world, &shot).g, SMOKE_SHARE * 0.48, 0.005);
        skirl_world_destroy(world);
    }
}

/* Ten unseen particles 2 m before the sheet, which give it a lux between them. */
static skirl_particles_desc embers(uint32_t max_lights) {
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_SOFT, 1, WHITE);
    desc.renderer.mode = SKIRL_RENDER_NONE;
    desc.max_particles = desc.emission.burst_count = 10;
    desc.light = (skirl_cast_light){(float)(4 * SKL_PI * 0.4), WHITE, .range = 100,
                                    .max_lights = max_lights};
    return desc;
}

static void particles_cast_their_lumens_and_fade(void **state) {
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    const struct {
        uint32_t max_lights;
        double lux;
    } cases[] = {{0, 1}, {16, 1}, {3, 0.3}};
    for (size_t i = 0; i < cases_of(SKL_COUNT(cases)); i++) {
        skirl_world *world = sheet_world(host_world_desc(test_backend(state)));
        skirl_particles_desc desc = embers(cases[i].max_lights);
        desc.lifetime = (skirl_range){1, 1};
        desc.light.decay = 2;
        skirl_effect effect;
        assert_ok(world, skirl_particles_create(world, &desc, &effect));
        test_play(world, effect, (skirl_vec3){0, 0, 2});
        test_ticks(world, 30);
        assert_near(middle_of(world, &shot).g, 1.01 * cases[i].lux * exp(-1),
                    0.04 * cases[i].lux * exp(-1));
        test_ticks(world, 35);
        assert_near(middle_of(world, &shot).g, 0, 1.0e-6);
        skirl_world_destroy(world);
    }
}

static void a_light_follows_its_particles(void **state) {
    (void)state;
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    skirl_world *world = cpu_sheet();
    skirl_particles_desc desc = embers(0);
    desc.velocity = (skirl_velocity){.direction = {1, 0, 0}, .speed = {4, 4}};
    desc.light.range = 2;
    skirl_effect effect;
    assert_ok(world, skirl_particles_create(world, &desc, &effect));
    test_play(world, effect, (skirl_vec3){0, 0, 1});
    test_ticks(world, 30);
    test_picture picture = host_take(world, &shot);
    double pixels = shot_pixels_per_metre(&shot);
    assert_near(picture_light(picture).x, 0.5 * SHOT_WIDTH + 2 * pixels, 0.1 * pixels);
    picture_free(picture);
    skirl_world_destroy(world);
}

static void a_fires_light_flickers_and_survives_a_snapshot(void **state) {
    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    skirl_world *world = sheet_world(host_world_desc(test_backend(state)));
    play_named(world, "fire", (skirl_vec3){30, 0, 20});
    play_named(world, "fire", (skirl_vec3){5, 0, 3});
    test_ticks(world, 5);
    test_picture before = host_take(world, &shot);
    skirl_color middle = picture_middle(before);
    assert_true(middle.r > 0.05F && middle.r > 2 * middle.g && middle.g > 2 * middle.b);

    size_t bytes = SNAPSHOT_BYTES;
    void *saved = malloc(bytes);
    assert_ok(world, skirl_snapshot_save(world, NULL, saved, bytes, &bytes));
    test_ticks(world, 8);
    assert_true(fabsf(middle_of(world, &shot).r / middle.r - 1) > 0.01F);
    skirl_world_destroy(world);

    skirl_world_desc desc = host_world_desc(test_backend(state));
    world = test_world_from(&desc);
    assert_ok(world, skirl_snapshot_restore(world, NULL, saved, bytes));
    test_picture after = host_take(world, &shot);
    assert_memory_equal(after.pixels, before.pixels, sizeof middle * SHOT_WIDTH * SHOT_HEIGHT);
    picture_free(before);
    picture_free(after);
    free(saved);
    skirl_world_destroy(world);
}

static void refuse(skirl_world *world, skirl_lights group, skirl_light_desc bad,
                   const char *words) {
    skirl_light_desc lamps[] = {lamp_at(ORIGIN, 1), bad};
    assert_int_equal(skirl_lights_set(world, group, lamps, 2), SKIRL_ERROR_INVALID);
    assert_non_null(strstr(skirl_world_error(world)->message, words));
}

static void bad_lights_are_refused_and_change_nothing(void **state) {
    (void)state;
    skirl_world *world = cpu_sheet();
    const skirl_light_desc good[] = {lamp_at((skirl_vec3){0, 0, 2}, 1),
                                     lamp_at((skirl_vec3){0, 0, 2}, 3)};
    skirl_lights first = add_lights(world, good, 2);
    skirl_lights group = add_lights(world, good, 2);
    skirl_light_desc bad = good[0];
    bad.position.y = NAN;
    refuse(world, group, bad, "lights[1]: position is");
    bad = good[0];
    bad.lumens = -1;
    refuse(world, group, bad, "lights[1]: lumens is -1");
    bad = good[0];
    bad.kelvin = 500;
    refuse(world, group, bad, "kelvin is 500; it must be from 1000 to 15000");
    bad = good[0];
    bad.angle = 45;
    refuse(world, group, bad, "angle is 45");
    refuse(world, group, (skirl_light_desc){0}, "lights[1]");
    assert_int_equal(skirl_lights_set(world, group, good, 3), SKIRL_ERROR_INVALID);
    assert_int_equal(skirl_lights_set(world, group, NULL, 1), SKIRL_ERROR_INVALID);
    skirl_lights more;
    assert_int_equal(skirl_lights_create(world, SKIRL_MAX_LIGHTS - 3, &more), SKIRL_ERROR_LIMIT);

    test_shot shot = dark_shot(SKIRL_PATH_RASTER);
    assert_near(middle_of(world, &shot).g, 2.02, 0.01);
    assert_ok(world, skirl_lights_destroy(world, first));
    assert_int_equal(skirl_lights_destroy(world, first), SKIRL_ERROR_STALE_HANDLE);
    assert_near(middle_of(world, &shot).g, 1.01, 0.005);
    assert_ok(world, skirl_lights_set(world, group, good, 1));
    assert_near(middle_of(world, &shot).g, 1.01 / 4, 0.002);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cloth_takes_a_lamps_lux_by_the_inverse_square_law),
        cmocka_unit_test(all_of_a_spots_lumens_fall_on_the_sheet),
        cmocka_unit_test(a_tube_is_a_row_of_points),
        cmocka_unit_test(a_colour_temperature_keeps_the_lumens),
        cmocka_unit_test(clustered_equals_brute_force),
        cmocka_unit_test(a_full_cluster_drops_the_faintest_and_counts_them),
        TEST_ON_PATHS(sprites_scatter_by_their_albedo),
        TEST_ON_PATHS(smoke_glows_on_the_side_of_a_lamp),
        cmocka_unit_test(a_mesh_particle_takes_a_lamp),
        TEST_ON_LONG_CPU(lamps_keep_to_the_hosts_axes_units_and_origin),
        TEST_SLOW_ON_GPU(particles_cast_their_lumens_and_fade),
        cmocka_unit_test(a_light_follows_its_particles),
        TEST_SLOW_ON_GPU(a_fires_light_flickers_and_survives_a_snapshot),
        cmocka_unit_test(bad_lights_are_refused_and_change_nothing),
    };
    return TEST_RUN(tests);
}
