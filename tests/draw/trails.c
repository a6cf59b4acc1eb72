/* Ribbons, and puffs that stretch along their path. */
#include "base/alloc.h"
#include "scenes.h"

static skirl_particles_desc ribbon(float spacing, float width) {
    skirl_particles_desc desc =
        still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_SOFT, width, (skirl_color){1, 1, 1, 0.6F});
    desc.max_particles = 1000;
    desc.emission = (skirl_emission){.rate_over_distance = 1 / spacing};
    desc.renderer.mode = SKIRL_RENDER_NONE;
    desc.ribbon.enabled = true;
    return desc;
}

static skirl_particles_desc stretched(float spacing, float width) {
    skirl_particles_desc desc = ribbon(spacing, width);
    desc.ribbon.enabled = false;
    desc.renderer.mode = SKIRL_RENDER_BILLBOARD;
    desc.renderer.stretch_along_path = true;
    return desc;
}

static void fly(skirl_world *world, skirl_instance instance, skirl_vec3 from, skirl_vec3 to,
                uint32_t ticks) {
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        skirl_vec3 place = skl_mix3(from, to, (float)tick / (float)ticks);
        assert_ok(world, skirl_instance_move(world, instance, place, SKL_NO_ROTATION));
        test_ticks(world, 1);
    }
}

static skirl_vec3 at_x(float x) {
    return (skirl_vec3){x, 0, 0};
}

static uint32_t column_at(const test_shot *shot, double x) {
    return (uint32_t)(shot->width / 2.0 + x * shot_pixels_per_metre(shot));
}

static double opacity_at(test_picture picture, const test_shot *shot, double x) {
    return picture_at(picture, column_at(shot, x), shot->height / 2).a;
}

static double column_opacity(test_picture picture, uint32_t column) {
    double sum = 0;
    for (uint32_t row = 0; row < picture.height; row++) {
        sum += picture_at(picture, column, row).a;
    }
    return sum;
}

static void a_ribbon_has_no_seams_and_runs_on_to_its_instance(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    const float spacings[] = {0.1F, 0.7F, 3};
    for (size_t i = 0; i < SKL_COUNT(spacings); i++) {
        skirl_particles_desc desc = ribbon(spacings[i], 1);
        skirl_world *world = host_world();
        fly(world, test_start(world, &desc, at_x(-10)), at_x(-10), at_x(7), 10);
        test_picture picture = host_take(world, &shot);
        for (uint32_t x = column_at(&shot, -6); x <= column_at(&shot, 6.4); x++) {
            assert_near(picture_at(picture, x, SHOT_HEIGHT / 2).a, 0.6, 0.01);
        }
        assert_near(opacity_at(picture, &shot, 7.7), 0, 0);
        picture_free(picture);
        skirl_world_destroy(world);
    }
}

static void a_ribbon_ends_at_its_instance_between_ticks(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc = ribbon(1.3F, 0.4F);
    skirl_world *world = host_world();
    skirl_instance instance = test_start(world, &desc, at_x(-8));
    fly(world, instance, at_x(-8), at_x(0), 2);
    assert_ok(world, skirl_instance_move(world, instance, at_x(8), SKL_NO_ROTATION));
    assert_ok(world, skirl_world_step_ticks(world, 1, 0.5F));
    test_picture picture = host_take(world, &shot);
    assert_near(opacity_at(picture, &shot, 3.7), 0.6, 0.01);
    assert_near(opacity_at(picture, &shot, 4.3), 0, 0);
    picture_free(picture);
    skirl_world_destroy(world);
}

static void a_teleport_breaks_the_ribbon(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc = ribbon(0.5F, 0.5F);
    skirl_world *world = host_world();
    skirl_instance instance = test_start(world, &desc, at_x(-7));
    fly(world, instance, at_x(-7), at_x(-2), 5);
    assert_ok(world, skirl_instance_teleport(world, instance, at_x(2), SKL_NO_ROTATION));
    for (int leg = 0; leg < 2; leg++) {
        test_ticks(world, 1);
        test_picture picture = host_take(world, &shot);
        assert_near(opacity_at(picture, &shot, -4), 0.6, 0.01);
        assert_near(opacity_at(picture, &shot, 0), 0, 0);
        assert_near(opacity_at(picture, &shot, 4), leg * 0.6, 0.01);
        picture_free(picture);
        fly(world, instance, at_x(2), at_x(7), 5);
    }
    skirl_world_destroy(world);
}

/* Two trails share a pool, above and below the origin. */
static void random_deaths_leave_no_holes_and_no_stray_segments(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc = ribbon(0.2F, 0.6F);
    desc.name = "trail";
    desc.lifetime = (skirl_range){0.5F, 1.5F};
    skirl_world *world = host_world();
    const skirl_vec3 starts[] = {{-8, 3, 0}, {-8, -3, 0}};
    skirl_instance trails[] = {test_start(world, &desc, starts[0]),
                               play_named(world, "trail", starts[1])};
    for (int tick = 1; tick <= 75; tick++) {
        for (size_t i = 0; i < SKL_COUNT(trails); i++) {
            skirl_vec3 place = skl_add(starts[i], at_x(0.2F * (float)tick));
            assert_ok(world, skirl_instance_move(world, trails[i], place, SKL_NO_ROTATION));
        }
        test_ticks(world, 1);
    }
    test_picture picture = host_take(world, &shot);
    for (uint32_t x = 1; x < column_at(&shot, 6.5); x++) {
        assert_true(column_opacity(picture, x) >= column_opacity(picture, x - 1) - 0.01);
        for (uint32_t y = SHOT_HEIGHT / 2 - 20; y < SHOT_HEIGHT / 2 + 20; y++) {
            assert_near(picture_at(picture, x, y).a, 0, 0);
        }
    }
    assert_true(column_opacity(picture, column_at(&shot, 6)) > 3);
    assert_near(column_opacity(picture, column_at(&shot, 0)), 0, 0);
    picture_free(picture);
    skirl_world_destroy(world);
}

/* The thinnest column of the smoke alone, over the mean of the columns within 20 m of it. */
static double evenness(const char *effect, skirl_tier tier, skirl_draw_path path) {
    test_shot shot = shot_on_path(path);
    shot.width = 4 * SHOT_WIDTH;
    shot.eye.z = 45;
    skirl_world *world = host_world();
    assert_ok(world, skirl_world_set_tier(world, tier));
    skirl_instance instance = play_named(world, effect, at_x(-150));
    assert_ok(world, skirl_instance_show(world, instance, SKIRL_SHOW_PARTICLES));
    fly(world, instance, at_x(-150), at_x(150), 45);
    test_picture picture = host_take(world, &shot);
    uint32_t reach = column_at(&shot, 20) - column_at(&shot, 0);
    double least = 1;
    for (uint32_t x = column_at(&shot, -100); x < column_at(&shot, 100); x++) {
        double round_it = 0;
        for (uint32_t other = x - reach; other < x + reach; other++) {
            round_it += column_opacity(picture, other) / (2 * reach);
        }
        assert_true(round_it > 0.5);
        least = fmin(least, column_opacity(picture, x) / round_it);
    }
    picture_free(picture);
    skirl_world_destroy(world);
    return least;
}

static void smoke_trails_have_no_gaps_at_any_tier(void **state) {
    for (skirl_tier tier = SKIRL_TIER_LOW; tier <= SKIRL_TIER_ULTRA; tier++) {
        assert_near(evenness("contrail", tier, test_path(state)), 1, 0.5);
        assert_near(evenness("exhaust", tier, test_path(state)), 1, 0.5);
    }
}

static void stretched_puffs_stay_between_the_ends_of_their_path(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc = stretched(3, 0.5F);
    skirl_world *world = host_world();
    fly(world, test_start(world, &desc, at_x(-4)), at_x(-4), at_x(3), 10);
    test_picture picture = host_take(world, &shot);
    assert_true(opacity_at(picture, &shot, 0.5) > 0.1);
    assert_near(opacity_at(picture, &shot, 3.2), 0, 0);
    assert_near(opacity_at(picture, &shot, -6.5), 0, 0);
    picture_free(picture);
    skirl_world_destroy(world);
}

#define LOOP_METRES 15.0

static skirl_vec3 on_loop(double turns) {
    return (skirl_vec3){(float)(LOOP_METRES * cos(2 * SKL_PI * turns)),
                        (float)(LOOP_METRES * sin(2 * SKL_PI * turns)), 0};
}

/* The opacity in each twelfth of the loop, and the farthest that any of it lies from the loop. */
typedef struct loop_smoke {
    double sectors[12];
    double stray_metres;
} loop_smoke;

static loop_smoke smoke_round_loop(test_picture picture, const test_shot *shot) {
    loop_smoke smoke = {0};
    for (uint32_t row = 0; row < picture.height; row++) {
        for (uint32_t column = 0; column < picture.width; column++) {
            double x = (column + 0.5 - picture.width / 2.0) / shot_pixels_per_metre(shot);
            double y = (picture.height / 2.0 - row - 0.5) / shot_pixels_per_metre(shot);
            double opacity = picture_at(picture, column, row).a;
            smoke.sectors[(int)floor(6 * atan2(y, x) / SKL_PI + 12) % 12] += opacity;
            if (opacity > 0.02) {
                smoke.stray_metres = fmax(smoke.stray_metres, fabs(hypot(x, y) - LOOP_METRES));
            }
        }
    }
    return smoke;
}

/* The low tier lays a puff every 20 m, under five to a turn. Chords would pass 3.2 m inside it. */
static void a_contrail_follows_a_tight_loop_at_any_tier(void **state) {
    (void)state;
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    shot.eye.z = 50;
    for (skirl_tier tier = SKIRL_TIER_LOW; tier <= SKIRL_TIER_ULTRA; tier++) {
        skirl_world *world = host_world();
        assert_ok(world, skirl_world_set_tier(world, tier));
        skirl_instance craft = play_named(world, "contrail", on_loop(0));
        for (int tick = 0; tick < 36; tick++) {
            fly(world, craft, on_loop(tick / 24.0), on_loop((tick + 1) / 24.0), 1);
        }
        test_picture picture = host_take(world, &shot);
        loop_smoke smoke = smoke_round_loop(picture, &shot);
        assert_near(smoke.stray_metres, 0, 2.5);
        for (size_t i = 0; i < SKL_COUNT(smoke.sectors); i++) {
            assert_true(smoke.sectors[i] > 10);
        }
        picture_free(picture);
        skirl_world_destroy(world);
    }
}

static void a_dying_trail_fades_from_its_tail_without_dashes(void **state) {
    (void)state;
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    skirl_particles_desc desc = stretched(0.4F, 1);
    desc.lifetime = (skirl_range){1, 2};
    desc.color_over_life =
        (skirl_gradient){.count = 2, .times = {0, 1}, .colors = {WHITE, {1, 1, 1, 0}}};
    skirl_world *world = host_world();
    fly(world, test_start(world, &desc, at_x(-8)), at_x(-8), at_x(8), 100);
    test_picture picture = host_take(world, &shot);
    for (uint32_t x = 1; x < column_at(&shot, 6); x++) {
        assert_true(column_opacity(picture, x) >= 0.98 * column_opacity(picture, x - 1));
    }
    assert_true(column_opacity(picture, column_at(&shot, 6)) > 3);
    picture_free(picture);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_PATHS(a_ribbon_has_no_seams_and_runs_on_to_its_instance),
        TEST_ON_PATHS(a_ribbon_ends_at_its_instance_between_ticks),
        TEST_ON_PATHS(a_teleport_breaks_the_ribbon),
        TEST_ON_PATHS(random_deaths_leave_no_holes_and_no_stray_segments),
        TEST_ON_PATHS(stretched_puffs_stay_between_the_ends_of_their_path),
        cmocka_unit_test(a_contrail_follows_a_tight_loop_at_any_tier),
        cmocka_unit_test(a_dying_trail_fades_from_its_tail_without_dashes),
        TEST_ON_PATHS(smoke_trails_have_no_gaps_at_any_tier),
    };
    return TEST_RUN(tests);
}
