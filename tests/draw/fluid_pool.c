#include "fluid_pool.h"

#include <stdlib.h>

/* clang-format off */
static const test_block furniture[] = {
    {{0, -1.5F, 0},        {30, 1, 30},          {0.5F, 0.5F, 0.5F, 1}},
    {{-1, -1.5F, -1},      {2, 1.01F, 2},        {0.9F, 0.9F, 0.9F, 1}},
    {{1, -1.5F, 1},        {2, 1.01F, 2},        {0.1F, 0.1F, 0.1F, 1}},
    {{0.8F, 0, -0.5F},     {0.5F, 2, 0.5F},      {0.8F, 0.2F, 0.1F, 1}},
    {{-0.9F, 1, 2.6F},     {0.04F, 4, 0.04F},    {0.9F, 0.9F, 0.1F, 1}},
};
/* clang-format on */

skirl_fluid_desc pool_desc(void) {
    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.particle_count = POOL_PARTICLES;
    desc.position = (skirl_vec3){0, -POOL_DEPTH / 2, 0};
    desc.scale = (skirl_vec3){POOL_SIDE, POOL_DEPTH, POOL_SIDE};
    desc.whitewater = 0;
    return desc;
}

void no_light(skirl_frame_desc *frame) {
    frame->sun_color = BLACK;
    frame->ambient_color = BLACK;
}

void white_sky(skirl_frame_desc *frame) {
    no_light(frame);
    frame->sky_color = WHITE;
    frame->horizon_color = WHITE;
}

void white_ambient(skirl_frame_desc *frame) {
    no_light(frame);
    frame->ambient_color = WHITE;
    frame->sky_color = BLACK;
    frame->horizon_color = BLACK;
}

test_pool pool_open_in(const skirl_world_desc *world, const skirl_fluid_desc *desc) {
    test_pool pool = {test_world_from(world), .look = skirl_fluid_look_defaults(),
                      .shot = shot_on_path(SKIRL_PATH_RASTER)};
    assert_ok(pool.world, skirl_fluid_create(pool.world, desc, &pool.fluid));
    pool.look.color = BLACK;
    pool.look.absorption_color = POOL_LEFT;
    pool.look.absorption_distance = 1;
    pool.shot.gives_color = true;
    pool.shot.set_light = no_light;
    pool_aim(&pool, 35, 6);
    return pool;
}

test_pool pool_open(const skirl_fluid_desc *desc) {
    skirl_world_desc world = host_world_desc(SKIRL_BACKEND_CPU);
    return pool_open_in(&world, desc);
}

void pool_furnish(test_pool *pool) {
    pool->look = skirl_fluid_look_defaults();
    pool->shot.set_light = NULL;
    pool->shot.background = (skirl_color){0.3F, 0.4F, 0.6F, 1};
    pool->shot.blocks = furniture;
    pool->shot.block_count = SKL_COUNT(furniture);
}

void pool_close(const test_pool *pool) {
    skirl_world_destroy(pool->world);
}

test_picture pool_take(const test_pool *pool) {
    assert_ok(pool->world, skirl_fluid_set_look(pool->world, pool->fluid, &pool->look));
    test_picture picture = host_take(pool->world, &pool->shot);
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        skirl_color pixel = picture.pixels[i];
        assert_true(isfinite(pixel.r + pixel.g + pixel.b + pixel.a));
    }
    return picture;
}

skirl_color pool_middle(const test_pool *pool) {
    test_picture picture = pool_take(pool);
    skirl_color middle = picture_middle(picture);
    picture_free(picture);
    return middle;
}

void pool_aim(test_pool *pool, double degrees, float metres) {
    double radians = degrees * SKL_PI / 180;
    pool->shot.eye = (skirl_vec3){0, metres * (float)sin(radians), metres * (float)cos(radians)};
    pool->shot.target = ORIGIN;
}

double bent_cosine(double cosine, double from, double to) {
    double sine = from / to * sqrt(1 - cosine * cosine);
    return sine < 1 ? sqrt(1 - sine * sine) : 0;
}

double reflectance(double cosine, double from, double to) {
    double bent = bent_cosine(cosine, from, to);
    double across = (from * cosine - to * bent) / (from * cosine + to * bent);
    double along = (to * cosine - from * bent) / (to * cosine + from * bent);
    return (across * across + along * along) / 2;
}

/* test_calls comes last: it releases the device that the groups share. */
int main(void) {
    cmocka_set_test_filter(getenv("SKIRL_TEST_FILTER"));
    int failures = test_optics() + test_outlines() + test_order() + test_smoke() + test_hosts();
    return test_calls() || failures != 0;
}
