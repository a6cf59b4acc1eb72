/* A gas as smoke, and the views of particles. */
#include "fluid_pool.h"
#include "lamps.h"

#define CLOUD_METRES 3.0F
#define SMOKE_LEFT 0.6F /* After a metre. */

/* A cube of black smoke that hangs before white. */
static test_pool open_cloud(skirl_backend backend, float lifetime) {
    skirl_world_desc world = host_world_desc(backend);
    world.gravity = ORIGIN;
    skirl_fluid_desc desc = pool_desc();
    desc.type = SKIRL_FLUID_GAS;
    desc.position = ORIGIN;
    desc.scale = (skirl_vec3){CLOUD_METRES, CLOUD_METRES, CLOUD_METRES};
    desc.boundary_min = (skirl_vec3){-3, -3, -3};
    desc.boundary_max = (skirl_vec3){3, 3, 3};
    desc.lifetime = lifetime;
    desc.turbulence = 0;
    test_pool pool = pool_open_in(&world, &desc);
    pool.look.absorption_color = (skirl_color){SMOKE_LEFT, SMOKE_LEFT, SMOKE_LEFT, 1};
    pool.shot.background = WHITE;
    pool_aim(&pool, 0, SHOT_METRES);
    return pool;
}

/* The mean over the middle of the cloud, which eddies make uneven. */
static double metres_of_smoke(const test_pool *pool) {
    enum { REACH = 7 };
    test_picture picture = pool_take(pool);
    double sum = 0;
    for (uint32_t y = SHOT_HEIGHT / 2 - REACH; y <= SHOT_HEIGHT / 2 + REACH; y++) {
        for (uint32_t x = SHOT_WIDTH / 2 - REACH; x <= SHOT_WIDTH / 2 + REACH; x++) {
            sum += logf(picture_at(picture, x, y).g) / logf(SMOKE_LEFT);
        }
    }
    picture_free(picture);
    return sum / ((2 * REACH + 1) * (2 * REACH + 1));
}

static void smoke_absorbs_up_to_the_hosts_geometry(void **state) {
    test_pool pool = open_cloud(test_backend(state), 0);
    assert_near(metres_of_smoke(&pool), CLOUD_METRES, 0.15);
    const test_block wall = {{0, 0, -0.5F}, {100, 100, 1}, WHITE};
    pool.shot.blocks = &wall;
    pool.shot.block_count = 1;
    assert_near(metres_of_smoke(&pool), CLOUD_METRES / 2, 0.15);
    pool_close(&pool);
}

static void smoke_fades_over_its_life(void **state) {
    (void)state;
    test_pool pool = open_cloud(SKIRL_BACKEND_CPU, 0.5F);
    double young = metres_of_smoke(&pool);
    test_ticks(pool.world, 15);
    assert_near(metres_of_smoke(&pool) / young, 0.3, 0.2);
    test_ticks(pool.world, 30);
    assert_near(metres_of_smoke(&pool), 0, 0);
    pool_close(&pool);
}

static void sun_on_the_right(skirl_frame_desc *frame) {
    no_light(frame);
    frame->sun_color = WHITE;
    frame->to_sun = (skirl_vec3){1, 0, 0};
}

static void sun_on_the_left(skirl_frame_desc *frame) {
    sun_on_the_right(frame);
    frame->to_sun.x = -1;
}

/* Two eyes in one frame, each with a sun of its own. */
static void smoke_shadows_itself(void **state) {
    (void)state;
    test_pool pool = open_cloud(SKIRL_BACKEND_CPU, 0);
    pool.look.color = WHITE;
    pool.look.absorption_distance = 0.3F;
    assert_ok(pool.world, skirl_fluid_set_look(pool.world, pool.fluid, &pool.look));
    pool.shot.background = BLACK;
    test_shot shots[] = {pool.shot, pool.shot};
    shots[0].set_light = sun_on_the_right;
    shots[1].set_light = sun_on_the_left;
    test_picture pictures[2];
    host_take_all(pool.world, shots, 2, pictures);
    uint32_t aside = (uint32_t)shot_pixels_per_metre(&pool.shot);
    for (uint32_t i = 0; i < 2; i++) {
        float sides[] = {picture_at(pictures[i], SHOT_WIDTH / 2 + aside, SHOT_HEIGHT / 2).g,
                         picture_at(pictures[i], SHOT_WIDTH / 2 - aside, SHOT_HEIGHT / 2).g};
        assert_true(sides[i] > 0.3F);
        assert_true(sides[i] > 2 * sides[1 - i]);
        picture_free(pictures[i]);
    }
    pool_close(&pool);
}

static void smoke_glows_near_a_lamp(void **state) {
    (void)state;
    test_pool pool = open_cloud(SKIRL_BACKEND_CPU, 0);
    pool.look.color = WHITE;
    pool.shot.background = BLACK;
    pool.shot.set_light = only_lamps;
    assert_near(pool_middle(&pool).g, 0, 1.0e-6);
    skirl_light_desc lamp = lamp_at((skirl_vec3){3, 0, 0}, 9);
    add_lights(pool.world, &lamp, 1);
    test_picture picture = pool_take(&pool);
    uint32_t aside = (uint32_t)shot_pixels_per_metre(&pool.shot);
    assert_in_range(100 * picture_middle(picture).g, 25, 80);
    assert_true(picture_at(picture, SHOT_WIDTH / 2 + aside, SHOT_HEIGHT / 2).g >
                2 * picture_at(picture, SHOT_WIDTH / 2 - aside, SHOT_HEIGHT / 2).g);
    picture_free(picture);
    pool_close(&pool);
}

static void a_pole_before_smoke_has_no_halo(void **state) {
    (void)state;
    const test_block poles[] = {{{0.3F, 0, 4}, {0.07F, 9, 0.07F}, WHITE},
                                {{-0.6F, 0, 0}, {0.5F, 9, 0.5F}, WHITE}};
    test_pool pool = open_cloud(SKIRL_BACKEND_CPU, 0);
    pool.shot.blocks = poles;
    pool.shot.block_count = SKL_COUNT(poles);
    test_picture half = pool_take(&pool);
    pool.look.resolution_scale = 1;
    test_picture full = pool_take(&pool);
    for (uint32_t x = SHOT_WIDTH / 2 - 10; x <= SHOT_WIDTH / 2 + 10; x++) {
        assert_near(picture_at(half, x, SHOT_HEIGHT / 2).g, picture_at(full, x, SHOT_HEIGHT / 2).g,
                    0.05);
    }
    picture_free(half);
    picture_free(full);
    pool_close(&pool);
}

/* From -1 for the palette's blue end to 1 for its red one, over some rows. */
static double warmth(test_picture picture, uint32_t first_row, uint32_t end_row) {
    double red = 0;
    double blue = 0;
    double all = 0;
    for (uint32_t i = first_row * picture.width; i < end_row * picture.width; i++) {
        red += picture.pixels[i].r;
        blue += picture.pixels[i].b;
        all += picture.pixels[i].r + picture.pixels[i].g + picture.pixels[i].b;
    }
    assert_true(all > 10);
    return (red - blue) / all;
}

static void particles_show_their_pressure_and_their_speed(void **state) {
    skirl_world_desc world = host_world_desc(test_backend(state));
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open_in(&world, &desc);
    test_ticks(pool.world, 10);
    pool.shot.lens = LENS_ORTHOGRAPHIC;
    pool_aim(&pool, 0, 4);
    uint32_t top = SHOT_HEIGHT / 2;
    uint32_t layer = (uint32_t)(POOL_SPACING * shot_pixels_per_metre(&pool.shot));
    uint32_t bottom = top + (uint32_t)(POOL_DEPTH * shot_pixels_per_metre(&pool.shot));
    pool.look.display = SKIRL_DISPLAY_PRESSURE;
    test_picture picture = pool_take(&pool);
    assert_true(warmth(picture, top, top + layer) < -0.5);
    assert_true(warmth(picture, bottom - layer, bottom) > 0.5);
    picture_free(picture);

    pool.look.display = SKIRL_DISPLAY_SPEED;
    picture = pool_take(&pool);
    assert_true(warmth(picture, 0, SHOT_HEIGHT) < -0.9);
    picture_free(picture);
    skirl_push_desc push = skirl_push_defaults();
    push.radius = 100;
    push.velocity.y = 6;
    assert_ok(pool.world, skirl_fluid_push(pool.world, pool.fluid, &push));
    test_ticks(pool.world, 2);
    picture = pool_take(&pool);
    assert_true(warmth(picture, 0, SHOT_HEIGHT) > 0.5);
    picture_free(picture);
    pool_close(&pool);
}

int test_smoke(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(smoke_absorbs_up_to_the_hosts_geometry),
        cmocka_unit_test(smoke_fades_over_its_life),
        cmocka_unit_test(smoke_shadows_itself),
        cmocka_unit_test(smoke_glows_near_a_lamp),
        cmocka_unit_test(a_pole_before_smoke_has_no_halo),
        TEST_ON_BOTH(particles_show_their_pressure_and_their_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
