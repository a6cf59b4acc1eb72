/* Many lamps, a host's lamps, and the light of effects, in the stage. */
#include "photo.h"

#include "base/random.h"
#include "skirl/stage_environment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINE_BYTES 200
#define WALL                                                                                       \
    DARK "} object Wall { geometry: box scale: [30, 20, 1] position: [0, 0, -2] " MATT "}"         \
         "camera Front { position: [0, 0, 20] look_at: [0, 0, 0] fov: 30 }"

static skirl_stage_stats stats_of(const studio *room) {
    skirl_stage_stats stats = {.size = sizeof stats};
    assert_ok(room->world, skirl_stage_get_stats(room->stage, &stats));
    return stats;
}

/* Points, spots and tubes over a floor that runs far away, through mist and glass. */
static char *lamplit_field(uint32_t lamps, float metres) {
    static const char *const types[] = {"point", "spot", "tube"};
    char *text = calloc(lamps + 4, LINE_BYTES);
    int length = sprintf(text, "%s",
                         DARK "beams: 1 } camera Low { position: [0, 3, 9] look_at: [0, 0, -4] }"
                              "object Floor { geometry: plane scale: [400, 1, 400] " MATT "}"
                              "object Pane { geometry: box position: [1, 1, 3] opacity: 0.5 }");
    for (uint32_t i = 0; i < lamps; i++) {
        float draws[7];
        for (uint32_t channel = 0; channel < 7; channel++) {
            draws[channel] = skl_random(i, channel) - 0.5F;
        }
        length += sprintf(text + length,
                          "light L%u { type: %s position: [%.2f, %.2f, %.2f] lumens: 150 length: 3 "
                          "direction: [%.2f, -0.3, %.2f] range: %.2f angle: %.0f flicker: 0.3 }",
                          i, types[i % 3], metres * draws[0], 1.2F + 2 * draws[1],
                          10 + metres * (draws[2] - 0.5F), draws[3], draws[4], 3 + 3 * draws[5],
                          90 + 150 * draws[6]);
    }
    return text;
}

static void compare_with_brute_force(uint32_t lamps, float metres, skirl_tier tier) {
    char *text = lamplit_field(lamps, metres);
    studio room = open_studio(text, SKIRL_STAGE_QUICK, tier);
    free(text);
    photo clustered;
    photo every;
    take_photo(&room, 0.1, &clustered);
    assert_int_equal(stats_of(&room).lights, lamps + 1);
    assert_int_equal(stats_of(&room).dropped_lights, 0);
    assert_ok(room.world, skirl_stage_set_without(room.stage, SKIRL_FEATURE_CLUSTERS));
    take_photo(&room, 0.1, &every);
    close_studio(&room);
    assert_true(measure_rows(&every, 0, HEIGHT).sum > 0.02F * WIDTH * HEIGHT);
    assert_memory_equal(clustered.pixels, every.pixels, sizeof every.pixels);
}

static void clustered_equals_brute_force(void **state) {
    (void)state;
    compare_with_brute_force(200, 40, SKIRL_TIER_MEDIUM);
    if (test_is_long()) {
        compare_with_brute_force(1500, 120, SKIRL_TIER_MEDIUM);
    }
}

static void a_hosts_lamps_shine_and_the_faintest_of_too_many_are_dropped(void **state) {
    (void)state;
    enum { ROOM = 128, FAINT = 7 };
    studio room = open_studio(WALL, SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    skirl_light_desc lamps[ROOM + FAINT];
    for (uint32_t i = 0; i < ROOM + FAINT; i++) {
        lamps[i] = skirl_light_defaults();
        lamps[i].position.z = 0.5F;
        lamps[i].candela = 40.0F / ROOM; /* 10 lux on the wall, in all. */
        lamps[i].color = i < FAINT ? (skirl_color){0.3F, 0, 0, 1} : (skirl_color){0, 1, 0, 1};
        lamps[i].range = 12;
    }
    skirl_lights group;
    assert_ok(room.world, skirl_lights_create(room.world, ROOM + FAINT, &group));
    assert_ok(room.world, skirl_lights_set(room.world, group, lamps, ROOM + FAINT));
    photo picture;
    take_photo(&room, 0, &picture);
    skirl_vec3 light = light_at(&picture, (skirl_vec3){0, 0, -1.5F});
    assert_near(light.y, 10 * 0.5 * SKIRL_VALUE_PER_NIT / SKL_PI, 0.012);
    assert_near(light.x, 0, 0.0005);
    skirl_stage_stats stats = stats_of(&room);
    assert_int_equal(stats.lights, ROOM + FAINT + 1);
    assert_true(stats.dropped_lights > 0 && stats.dropped_lights % FAINT == 0);

    assert_ok(room.world, skirl_stage_set_debug_view(room.stage, SKIRL_DEBUG_LIGHTS));
    take_photo(&room, 0, &picture);
    assert_true(skl_least(light_at(&picture, (skirl_vec3){0, 0, -1.5F})) > 0.9F);

    assert_ok(room.world, skirl_lights_set(room.world, group, lamps, 2));
    take_photo(&room, 0, &picture);
    light = light_at(&picture, (skirl_vec3){0, 0, -1.5F});
    assert_true(light.z > 0.3F && light.x < 0.01F);
    assert_int_equal(stats_of(&room).dropped_lights, 0);
    close_studio(&room);
}

/* lavapipe ends a thread's loops after 65,535 turns. A tiny picture has few clusters to fill. */
static void the_brightest_outlast_the_most_lights_in_one_cluster(void **state) {
    (void)state;
    enum { SIDE = 8, ROOM = 128 };
    studio room = open_studio(WALL, SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    assert_ok(room.world, skirl_stage_resize(room.stage, SIDE, SIDE));
    assert_ok(room.world, skirl_stage_show_scene(room.stage, room.scene));
    skirl_light_desc *lamps = calloc(SKIRL_MAX_LIGHTS, sizeof *lamps);
    for (uint32_t i = 0; i < SKIRL_MAX_LIGHTS; i++) {
        lamps[i] = skirl_light_defaults();
        lamps[i].position.z = 8.5F;
        lamps[i].candela = 0.001F;
        lamps[i].range = 100;
    }
    const uint32_t bright[] = {ROOM - 1, SKIRL_MAX_LIGHTS / 2, SKIRL_MAX_LIGHTS - 1};
    for (int i = 0; i < 3; i++) {
        lamps[bright[i]].candela = 1000; /* 10 lux on the wall. */
        lamps[bright[i]].color = (skirl_color){i == 0, i == 1, i == 2, 1};
    }
    skirl_lights group;
    assert_ok(room.world, skirl_lights_create(room.world, SKIRL_MAX_LIGHTS, &group));
    assert_ok(room.world, skirl_lights_set(room.world, group, lamps, SKIRL_MAX_LIGHTS));
    free(lamps);
    photo picture;
    assert_ok(room.world, skirl_stage_render(room.stage, (uint8_t *)picture.pixels));
    uint32_t dropped = stats_of(&room).dropped_lights;
    close_studio(&room);
    assert_true(dropped > 0 && dropped % (SKIRL_MAX_LIGHTS - ROOM) == 0);
    skirl_vec3 light = pixel_light(&picture, SIDE * SIDE / 2 + SIDE / 2, 0);
    assert_near(skl_least(light), 10 * 0.5 * SKIRL_VALUE_PER_NIT / SKL_PI, 0.015);
}

/* A lamp and some sparks, off every axis. `place` is in the world's own axes and units. */
static void shoot_in_space(skirl_world_desc desc, skirl_vec3 place, photo *picture) {
    desc.device = test_device();
    desc.draws = true;
    studio room = {test_world_from(&desc), read_scene(WALL)};
    skirl_stage_desc stage = skirl_stage_defaults();
    stage.width = WIDTH;
    stage.height = HEIGHT;
    stage.quality = SKIRL_STAGE_DRAFT;
    assert_ok(room.world, skirl_scene_start(room.scene, room.world));
    assert_ok(room.world, skirl_stage_create(room.world, &stage, &room.stage));
    skirl_light_desc lamp = skirl_light_defaults();
    lamp.position = place;
    lamp.candela = 40;
    skirl_lights group;
    assert_ok(room.world, skirl_lights_create(room.world, 1, &group));
    assert_ok(room.world, skirl_lights_set(room.world, group, &lamp, 1));
    skirl_effect hit;
    assert_ok(room.world, skirl_effect_find(room.world, "hit", &hit));
    place.x = -place.x;
    assert_ok(room.world, skirl_effect_play_at(room.world, hit, place));
    take_photo(&room, 0.1, picture);
    close_studio(&room);
}

static void the_worlds_axes_and_units_change_no_pixel(void **state) {
    (void)state;
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    photo usual;
    shoot_in_space(desc, (skirl_vec3){4, 2, 0.5F}, &usual);
    assert_near(green_at(&usual, (skirl_vec3){4, 2, -1.5F}), 0.21, 0.02);
    desc.up_axis = SKIRL_UP_Z;
    desc.left_handed = true;
    desc.units_per_metre = 100;
    photo other;
    shoot_in_space(desc, (skirl_vec3){400, 50, 200}, &other);
    assert_memory_equal(usual.pixels, other.pixels, sizeof usual.pixels);
}

#define ROOFED_FLOOR                                                                               \
    "environment { ambient_light: 0 }" FROM_ABOVE MATT_FLOOR                                       \
    "object Roof { geometry: box position: [0, 1, 0] " MATT "}"

static void compare_with_scenes_light(const skirl_light_desc *light, const char *keys) {
    photo said;
    shoot(&said, SKIRL_STAGE_QUICK, ROOFED_FLOOR "light Key { %s cast_shadows: true }", keys);
    studio room = open_studio(ROOFED_FLOOR, SKIRL_STAGE_QUICK, SKIRL_TIER_ULTRA);
    assert_ok(room.world, skirl_stage_set_key_lights(room.stage, light, 1));
    photo given;
    take_photo(&room, 0.1, &given);
    skirl_lights group;
    assert_ok(room.world, skirl_lights_create(room.world, 1, &group));
    assert_int_equal(skirl_lights_set(room.world, group, light, 1), SKIRL_ERROR_INVALID);
    assert_non_null(strstr(skirl_world_error(room.world)->message, "skirl_stage_set_key_lights"));
    close_studio(&room);
    const skirl_vec3 lit = {-2, 0, 0};
    float expected = green_at(&said, lit);
    assert_true(expected > 0.05F);
    assert_near(green_at(&given, lit), expected, 0.02 * expected);
    assert_true(green_at(&given, (skirl_vec3){1.2F, 0, 0}) < 0.2F * expected);
}

static void a_hosts_key_lights_shine_and_cast_shadows_as_a_scenes_do(void **state) {
    (void)state;
    skirl_light_desc light = skirl_light_defaults();
    light.type = SKIRL_LIGHT_DIRECTIONAL;
    light.direction = (skirl_vec3){1, -1, 0};
    light.lux = 100000;
    light.kelvin = 4000;
    light.cast_shadows = true;
    compare_with_scenes_light(&light,
                              "type: directional direction: [1, -1, 0] lux: 100000 kelvin: 4000");
    light.type = SKIRL_LIGHT_SPOT;
    light.position = (skirl_vec3){-5, 6, 0};
    light.candela = 500;
    light.angle = (float)(SKL_PI / 2);
    compare_with_scenes_light(&light, "type: spot position: [-5, 6, 0] direction: [1, -1, 0] "
                                      "candela: 500 kelvin: 4000 angle: 90 penumbra: 0.5");
}

static void refusals_read_well(void **state) {
    (void)state;
    studio room = open_studio(WALL, SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    const skirl_error *error = skirl_world_error(room.world);
    skirl_light_desc light = skirl_light_defaults();
    skirl_stage_set_key_lights(room.stage, &light, UINT32_MAX);
    assert_string_equal(error->message, "count is 4294967295; it must be from 0 to 12");
    light.flicker = -0.01F;
    skirl_stage_set_key_lights(room.stage, &light, 1);
    assert_string_equal(error->message, "lights[0]: flicker is -0.01; it must be from 0 to 1");
    light.flicker = 1.0000001F;
    skirl_stage_set_key_lights(room.stage, &light, 1);
    assert_non_null(strstr(error->message, "flicker is 1.0000001"));
    skirl_stage *none = NULL;
    skirl_stage_create(room.world, NULL, &none);
    assert_string_equal(error->message, "the skirl_stage_desc is NULL");
    close_studio(&room);
}

static void a_flash_lights_a_wall_and_fades(void **state) {
    (void)state;
    studio room = open_studio(WALL "cue { time: 0.2 effect: hit position: [-5, 0, 0] power: 10 }",
                              SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    const skirl_vec3 beside = {-2.5F, -1.5F, -1.5F};
    static const double times[] = {0.1, 0.25, 0.45, 1.6};
    skirl_vec3 seen[4];
    for (int i = 0; i < 4; i++) {
        photo picture;
        take_photo(&room, times[i], &picture);
        seen[i] = light_at(&picture, beside);
    }
    close_studio(&room);
    assert_near(seen[0].x, 0, 0.0005);
    assert_true(seen[1].x > 0.05F && seen[1].x > 1.5F * seen[1].y);
    assert_true(seen[2].x > 0.002F && seen[2].x < 0.5F * seen[1].x);
    assert_near(seen[3].x, 0, 0.0005);
}

static void a_moving_lamp_moves_among_still_ones(void **state) {
    (void)state;
    studio room = open_studio(
        WALL "light Still { type: point position: [0, 3, -0.5] candela: 10 range: 3 }"
             "light Moving { type: point position: [-4, -2, -0.5] velocity: [8, 0, 0] candela: 10 "
             "range: 3 }",
        SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    for (int second = 0; second <= 1; second++) {
        photo picture;
        take_photo(&room, second, &picture);
        float still = green_at(&picture, (skirl_vec3){0, 3, -1.5F});
        float x = second == 0 ? -4 : 4;
        assert_near(still, 0.19, 0.02);
        assert_near(green_at(&picture, (skirl_vec3){x, -2, -1.5F}), still, 0.01);
        assert_near(green_at(&picture, (skirl_vec3){-x, -2, -1.5F}), 0, 0.0005);
    }
    close_studio(&room);
}

static void the_default_sun_gives_way_to_a_hosts_lights(void **state) {
    (void)state;
    studio room = open_studio("environment { ambient_light: 0 }" FROM_ABOVE MATT_FLOOR,
                              SKIRL_STAGE_DRAFT, SKIRL_TIER_ULTRA);
    skirl_light_desc distant = skirl_light_defaults();
    distant.position.x = 1000;
    skirl_lights group;
    assert_ok(room.world, skirl_lights_create(room.world, 1, &group));
    float floors[2];
    for (uint32_t count = 0; count < 2; count++) {
        assert_ok(room.world, skirl_lights_set(room.world, group, &distant, count));
        photo picture;
        take_photo(&room, 0, &picture);
        floors[count] = green_at(&picture, (skirl_vec3){0});
    }
    close_studio(&room);
    assert_true(floors[0] > 0.1F && floors[1] < 0.1F * floors[0]);
}

/* A point's is in closed form, and a spot's is summed in steps. */
static void a_wide_spot_glows_in_the_air_as_a_point_does(void **state) {
    (void)state;
    float glows[2];
    for (int i = 0; i < 2; i++) {
        photo picture;
        shoot(&picture, SKIRL_STAGE_QUICK,
              DARK "beams: 1 } camera Front { position: [0, 0, 100] look_at: [0, 0, 0] fov: 4 }"
                   "light Lamp { type: %s position: [0, 0, 0] direction: [1, 0, 0] angle: 180 "
                   "penumbra: 0 candela: 1000 range: 4 }",
              i == 0 ? "point" : "spot");
        glows[i] = green_at(&picture, (skirl_vec3){1.5F, 0, 0});
        assert_true((green_at(&picture, (skirl_vec3){-1.5F, 0, 0}) > 0.001F) == (i == 0));
        assert_near(green_at(&picture, (skirl_vec3){4.3F, 0, 0}), 0, 0.0005);
    }
    assert_true(glows[0] > 0.1F);
    assert_near(glows[1], glows[0], 0.2 * glows[0]);
}

static float rain_under(const char *lamp) {
    photo picture;
    shoot(&picture, SKIRL_STAGE_DRAFT,
          DARK "} object Rain { @rain { count: 3000 color: [0, 0, 0] } }"
               "camera Front { position: [0, 5, 12] look_at: [0, 5, 0] }"
               "light Lamp { type: spot position: [0, 9, 0] direction: [0, -1, 0] %s }",
          lamp);
    blob rain = measure_rows(&picture, 0, HEIGHT);
    assert_true(rain.sum == 0 || rain.spread.x < 0.1F * WIDTH);
    return rain.sum;
}

static void rain_shows_only_in_a_lamps_cone(void **state) {
    (void)state;
    assert_near(rain_under("lumens: 0"), 0, 0.01);
    assert_true(rain_under("lumens: 5000 angle: 60") > 1);
}

int test_clusters(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clustered_equals_brute_force),
        cmocka_unit_test(a_hosts_lamps_shine_and_the_faintest_of_too_many_are_dropped),
        cmocka_unit_test(the_brightest_outlast_the_most_lights_in_one_cluster),
        cmocka_unit_test(the_worlds_axes_and_units_change_no_pixel),
        cmocka_unit_test(a_hosts_key_lights_shine_and_cast_shadows_as_a_scenes_do),
        cmocka_unit_test(refusals_read_well),
        cmocka_unit_test(a_flash_lights_a_wall_and_fades),
        cmocka_unit_test(a_moving_lamp_moves_among_still_ones),
        cmocka_unit_test(the_default_sun_gives_way_to_a_hosts_lights),
        cmocka_unit_test(a_wide_spot_glows_in_the_air_as_a_point_does),
        cmocka_unit_test(rain_shows_only_in_a_lamps_cone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
